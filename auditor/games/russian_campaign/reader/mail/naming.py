"""Works out which units a mail means by `24, 47 Pz`, `the 52nd` or `they`."""

import re
from collections.abc import Iterator, Sequence

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.drafts import Draft, draft
from auditor.games.russian_campaign.reader.mail.words import Phrase
from auditor.games.russian_campaign.reader.memory import Memory, number_in
from auditor.games.russian_campaign.reader.phrases import Fields, fault
from auditor.kit import listed, offset_of, token_at, unit_key

_SHORT_TRAITS = {
    "rum": "rumanian",
    "rom": "rumanian",
    "hun": "hungarian",
    "hung": "hungarian",
    "fin": "finnish",
    "ita": "italian",
    "ital": "italian",
    "rus": "soviet",
    "mot": "motorized",
    "tk": "tank",
    "armie": "army",
}


def names(mentions: Sequence[Phrase], memory: Memory, side: Side | None, likely: Sequence[str] = ()) -> list[str]:
    """`likely` are the units of the battle in hand, which a bare number means before any other."""
    found: list[str] = []
    shared = ""  # the `Pz` of `24, 47 Pz`
    for mention in reversed(mentions):
        name = phrases.tidy(mention.token)
        if mention.kind == "NUMBER" and not shared and (ally := re.fullmatch(r"([^\W\d]+ )\d+\w*", mentions[0].token)):
            name = ally[1] + name  # the `Rum` of `Rum 4, 5`
        elif mention.kind == "NUMBER":
            name = _numbered(mention, shared, memory, side, likely)
        else:
            _refuse_count(mention, memory, likely, is_alone=len(mentions) == 1)
            name = re.sub(r"(?i)(?<=arm)ies$", "y", name[len(_side_in(mention)) :])
            ending = re.fullmatch(r"\d+(?:st|nd|rd|th)?(\D+)", name, re.IGNORECASE)
            shared = ending[1] if ending else ""
        found.append(name)
    return found[::-1]


def is_count(mention: Phrase) -> bool:
    return mention.says(r"^\d+ .*(panzers|tanks|armies)$")


def _refuse_count(mention: Phrase, memory: Memory, likely: Sequence[str], *, is_alone: bool) -> None:
    """`2 panzers` is a count. So may `2 corps` be, unless the log shows a unit of that name."""
    is_new = not (
        memory.knows(mention.token) or mention.having("RATIO") or number_in(mention.token) in map(number_in, likely)
    )
    is_common_noun = re.fullmatch(r"[1-4] (corps|army|infantry|armou?r|cavalry)", mention.token)
    if (is_alone and is_count(mention)) or (is_new and is_common_noun):
        help = "name each unit, with an ordinal or its factors: `2nd Corps`, `2 Corps (4-4)`"
        raise fault(mention.token, f"'{mention.token}' may be a count, or a name", help)


def _numbered(mention: Phrase, shared: str, memory: Memory, side: Side | None, likely: Sequence[str]) -> str:
    whole, number = mention.token.rstrip(".") + shared, number_in(mention.token) or ""
    if shared and (memory.knows(whole) or not mention.says("[a-z]")):
        return whole
    known = [name for name in likely if number_in(name) == number] or memory.numbered(number, side)
    known = [name for name in known if not any(other.lower().startswith(f"{name.lower()} ") for other in known)]
    if len(set(known)) > 1:
        raise fault(mention.token, f"'{mention.token}' may be {listed(known, 'or')}", f"write {listed(known, 'or')}")
    if not (known or shared or mention.says("[a-z]") or mention.having("RATIO")):
        raise fault(mention.token, f"no unit so far is numbered {number}", f"give its whole name, as in `{number} Inf`")
    return known[0] if known else whole


def _side_in(mention: Phrase) -> str:
    """The `German` of `German 9 Inf` describes the unit, while the `Rumanian` of `Rumanian 4th Army` names it."""
    found = re.match(r"(german|soviet|russian) (?=\d+\w* ?[a-z]{3}|\d+ ?(?!st|nd|rd|th)[a-z])", mention.text)
    return found[0] if found and mention.kind == "UNIT" else ""


def of_kind(mention: Phrase, units: Sequence[str]) -> list[str]:
    """Those of these units that `the Guards` or `your panzers` may mean."""
    said = unit_key(re.sub(r"(?<!s)s\b", "", mention.text.replace("armies", "army"))).words
    return [unit for unit in units if said - {"corps", "army"} <= unit_key(unit).words]


def traits(mention: Phrase) -> Fields:
    """The fields of a `Description`, from the words and factors that go with a unit."""
    fields: Fields = {}
    words = [token_at("WORD", _side_in(mention), offset_of(mention.token))]
    for part in [mention] * (mention.kind == "GROUP") + mention.having("KIND", "GROUP", "SIDE"):
        for word in re.findall(r"[a-z]+", part.text):
            spellings = (_SHORT_TRAITS.get(each, each) for each in (word, word.removesuffix("s")))
            known = next((each for each in spellings if each in phrases.TRAITS), "unit")
            words.append(token_at("WORD", known, offset_of(part.token)))
        fields |= {"battlegroup": True} if part.kind == "GROUP" else {}
    for part in mention.having("RATIO", "STRENGTH"):
        fields |= zip(("combat_factor", "movement_factor"), part.figures, strict=False)
    return phrases.description(words) | fields


def described(mentions: Sequence[Phrase], units: Sequence[str], side: Side | None = None) -> Iterator[Draft]:
    for mention, unit in zip([*mentions] * (len(units) if len(mentions) == 1 else 1), units, strict=False):
        shares = mentions[-1].having("PRONOUN") and not mention.parts  # as in `30 and 54 Inf (both 4-4)`
        if fields := traits(mentions[-1] if shares else mention):
            yield draft(events.Description, mention.token, unit=unit, side=side, **fields)
