"""Divisions as a mail lists them: by count, "2 panzer, 1 motorized", or by name, "3 Pz, 4 Pz, 10 Mot"."""

import re
from collections import Counter

from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.words import DIVISIONS, Troop, nation_in, troop_named

_FULLEST_CORPS = 8  # divisions
_ORDINAL = r"\d(?:st|nd|rd|th|\.)|\b(?:first|second|third|\w+th|[ivxl]+)\b"
_COUNT = r"\d ?x|^(?:\w+ )?(?:an?|one|two|three|four|five|six|seven|eight|nine|ten)\b|(?:div|ion|er|ade|up|ent|bde)s$"
_NUMBER = re.compile(r"\d+(?:st|nd|rd|th|\.| ?x\b|x)?|" + r"\b(?:an?|one|two|three|four|five|six|seven|eight|nine|ten"
    r"|first|second|third|\w+th|[ivxl]+)\b", re.IGNORECASE)  # fmt: skip
_MOTORIZED_BY_NAME = r"^(?:ss )?(?:gd\b|gro|ls*ah|leib|das|reich|toten|[wv]iking|[trw]$)"
_SHORT = r"pz|mot\b|geb\b"  # as the German divisions are named
_INITIALS = {
    "id": "infantry",
    "rd": "rifle",
    "pd": "panzer",
    "cd": "cavalry",
    "gds": "guards",
    "siberian": "rifle",
    "mobile": "motorized",
    "tk": "tank",
    "jg": "jaeger",
    "geb": "mountain",
    "gebirgs": "mountain",
    "alpine": "mountain",
    "infanterie": "infantry",
}


def is_division(phrase: Phrase) -> bool:
    """Whether its words show it to be no corps."""
    is_small = phrase.says(r"div|brigade|bde|regiment|battalion|\bbns?$|groups?$| [irpc]d$")
    return phrase.kind == "TROOP" and (is_small or phrase.says(_COUNT) or phrase.says(_MOTORIZED_BY_NAME))


def is_bare_count(phrase: Phrase) -> bool:
    """As "4 rifle" is."""
    is_bare = phrase.kind == "TROOP" and phrase.says(r"^\d ?[a-z]+\.?$") and phrase.number <= _FULLEST_CORPS
    return is_bare and troop_of(phrase).kind in DIVISIONS


def is_one_on_foot(phrase: Phrase) -> bool:
    is_one = not phrase.others and (phrase.number == 1 or _is_named(phrase))
    return is_one and troop_of(phrase).kind in ("infantry", "rifle", "mountain")


def troop_of(phrase: Phrase) -> Troop:
    if phrase.says(_MOTORIZED_BY_NAME) and not phrase.says("regiment|brigade"):
        return Troop("motorized", nation_in(phrase.text))
    words = [_INITIALS.get(word, word) for word in re.findall(r"\w+", _NUMBER.sub(" ", phrase.text).lower())]
    troop = troop_named(" ".join(words))
    if _NUMBER.search(phrase.text) or troop.kind in DIVISIONS:
        return troop
    kind = troop_named(troop.kind.partition(" ")[2]).kind  # what follows its own name, as in "Torino Mot Division"
    return Troop(kind, troop.nation)


def counts_of(items: list[Phrase], *, is_whole_corps: bool) -> dict[str, int]:
    """Raises Unclear where "3 Pz" may be three divisions or the 3rd."""
    named = [item for item in items if _is_named(item)]
    bare = [item for item in items if item not in named and not item.says(_COUNT)]
    kinds = [troop_of(item) for item in bare]
    is_too_many = sum(item.number for item in bare) > _FULLEST_CORPS and (
        named or any(item.says(_SHORT) for item in bare)
    )
    if len(set(kinds)) < len(kinds) or is_too_many or any(item.number > _FULLEST_CORPS for item in bare):
        named += bare
    elif doubtful := [item for item in bare if item.number > 1]:
        is_short = doubtful[0].says(r"pz|mot\b|mtn|inf\b|cav\b")
        if named or sum(item.number for item in bare) > _FULLEST_CORPS or (is_short and not is_whole_corps):
            item, kind = doubtful[0], troop_of(doubtful[0])
            message = f"'{item.text}' may be so many divisions, or the name of one"
            raise item.unclear(message, f"{item.number} {kind} divisions", f"1 {kind} division")
    counts: Counter[str] = Counter()
    for item in items:
        counts[str(troop_of(item))] += 1 if item in named else item.number
    return dict(counts)


def _is_named(item: Phrase) -> bool:
    is_one = item.says(r"(?:division|brigade| [irpc]d|(?:pz|panzer|mot)\W*div)$") and not item.says(_COUNT)
    return is_one or item.says(_ORDINAL) or not _NUMBER.search(item.text)
