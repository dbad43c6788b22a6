"""A name in the notation is free text, so it may have swallowed more: `bomb Minsk and Kiev`, `bomb Minsk again`."""

import re
from collections.abc import Iterator

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.statements import Drafts, UnitLine
from auditor.games.war_in_russia.words import UNTYPED

# These change what an order says, so a name that has one is never taken as it stands.
_TURNS_THE_SENSE = (
    r"not?|never|except|instead|unless|if|or|but|will|would|maybe|cancel\w*|then|next|last|tomorrow|again|once|thrice"
    r"|turns?|weeks?|ago|soon|later|eventually|when|almost|should|perhaps|possibly|probably|hopefully"
    r"|too|also|plot(?:s|ted)?|bomb(?:s|ed)|marche[sd]|attack(?:s|ed)?|\d+ (?:missions|sorties|raids)"
)
_ADDS_TO_IT = (
    r"and|plus|with|w|by|from|at|to|into|for|via|on|in|near|only|after|before|so|as|because|my|our|your|is|has|each|missions?"
    r"|airfields?|factor(?:y|ies)|hex|now|today|this|same|it|them"
)
_LEADS_IN = r"^(?:correction|update|edit|oops|sorry|actually|note|p\.?s\.?|plans?|finally|lastly|first|later|orders?)$"
_HIDES_MORE = re.compile(rf"\b(?:{_TURNS_THE_SENSE})\b|{_LEADS_IN}", re.IGNORECASE)
_SECOND_NAME = re.compile(r"\b(?:and|plus) .*\d|\w{4}\. .*\d", re.IGNORECASE)
_RUNS_ON = re.compile(
    rf"\b(?:{_TURNS_THE_SENSE}|{_ADDS_TO_IT})\b|[()&+>\u2192!?]|\w{{4}}\. |^\d+\. (?!\w*(?:armee|korps))| - | x\d"
    r"|^(?:\d+\.\d+\.?|[a-h]\.|\[\d+\]|(?:step|order|item) \d+\.?) "  # the line's own number
    rf"|^(?:side|player|air|static attacks?|interdictions?)$|{_LEADS_IN}",
    re.IGNORECASE,
)
_ENDS_IN_A_VERB = re.compile(r"[A-Z\d].* (?![ck]orps|guards|motori|mechani|armou?red)[a-z]{3,}(?:s|ed|ing)$")
_NAMES_IT = (ev.Rename, ev.Alias, ev.City, ev.Region, ev.Mod, ev.Turn, ev.Plot)
_HEX_BEFORE_COLON = re.compile(r"[^:]*?[^\d\s,:][^:,]*?\d,\d[^:]*:")
_NUMBERED_DIVISIONS = re.compile(
    r"\bhas +\d+ *(\w+)[^;]*?\b(?:9|\d\d+) *\1\b|\bhas [^;]*\b\d\d+ *(?:pz|mot)\b", re.IGNORECASE
)


def runs_on(name: str) -> bool:
    return _RUNS_ON.search(name) is not None


def hides_more(name: str) -> bool:
    return _HIDES_MORE.search(name) is not None or _SECOND_NAME.search(name) is not None


def doubtful_names(parsed: Drafts | UnitLine, text: str) -> list[str]:
    if not isinstance(parsed, UnitLine):
        return list(filter(runs_on, _names(parsed)))
    if _HEX_BEFORE_COLON.match(text[:200]) or _NUMBERED_DIVISIONS.search(text[:200]):
        return [text]
    is_declared = any(draft.event is ev.Declaration and "formation" in draft.fields for draft in parsed.clauses)
    subjects = [] if is_declared else [name for name in parsed.names if runs_on(name) or _ENDS_IN_A_VERB.match(name)]
    return [*subjects, *filter(runs_on, _names(parsed.clauses))]


def _names(drafts: Drafts) -> Iterator[str]:
    for event, _, fields in drafts:
        for field, value in fields.items() if event not in _NAMES_IT else ():
            if event is ev.Send and field == "unit" and not re.search(r"\bfrom\b", value, re.IGNORECASE):
                continue  # it is a description: "Romanian 5th Division with a German battalion"
            if field in ("target", "destination", "hq", "city", "unit"):
                yield value
            elif isinstance(value, dict) or field == "cities":
                yield from (name for name in value if name != UNTYPED)
