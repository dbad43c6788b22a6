"""What can still be made out of a line that could not be read."""

import re
from collections.abc import Container, Iterable

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.events import Description
from auditor.games.russian_campaign.geography import hex_name
from auditor.games.russian_campaign.replay.roster import Roster
from auditor.games.russian_campaign.replay.units import TRAITS, key_of
from auditor.kit import EVERYTHING, Event, Fact, UnitKey, did_you_mean

_LONGEST_LINE = 300
_LONGEST_NAME = 8  # in words, as in the grammar
_HEX = r"\b[a-z]{1,2}\d{1,2}\b"
_SUBJECTS = re.compile(rf"\W*+([\w ,.'/()-]+?) *(?::|(?={_HEX} *->? *{_HEX}))(.*)", re.IGNORECASE)
_OF_TIME = re.compile(r"\b(?:19\d\d|turn|imp\w*|weather|mud|snow)\b", re.IGNORECASE)
_OF_ATTACK = re.compile(r"\b(?:vs?|die|rolled|takes|barrage|stuka|av)\b|\b\d+-1\b", re.IGNORECASE)
_OF_UNIT = re.compile(rf"\b(?:at|to) +{_HEX}|{_HEX} *->? *{_HEX}|\b(?:infantry|armou?r|battlegroup)\b", re.IGNORECASE)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "june", "jul", "aug", "sep", "oct", "nov", "dec")
_WEATHER = ("weather", "clear", "light", "mud", "snow")
_HEADING_WORDS = (*_MONTHS, *_WEATHER, "turn", "impulse", "german", "axis", "soviet", "russian")


def hidden_facts(text: str, known_names: Container[UnitKey], units: Roster) -> list[Fact]:
    """A line hides less than everything only if it is plainly an attack, or plainly about certain units."""
    match = len(text) <= _LONGEST_LINE and not _OF_TIME.search(text) and _SUBJECTS.fullmatch(text)
    if not match:
        return [EVERYTHING]
    subjects = [name.strip() for name in re.split(r",|\band\b", re.sub(r"\([^()]*\)", "", match[1]))]
    hexes, rest = list(map(hex_name, subjects)), match[2]
    names = {key for name in _possible_names(text) for key in units.keys_of(name)}
    hidden = [facts.ORDERS, facts.UNITS_IN_PLAY, *map(facts.DESCRIPTIONS.of, names)]
    if all(hexes) and _OF_ATTACK.search(rest):
        return [*hidden, facts.POSITIONS, *map(facts.BATTLES.of, hexes)]
    if _OF_ATTACK.search(rest):
        return [EVERYTHING]
    if all(key_of(name) in known_names for name in subjects):
        return [*hidden, *map(facts.POSITIONS.of, names)]
    if _OF_UNIT.search(rest) and all(re.fullmatch(r"\w*\d\w*", name) for name in subjects):
        return [*hidden, facts.POSITIONS]  # a name that occurs nowhere else may be any unit's, misspelt
    return [EVERYTHING]


def names_in(events: Iterable[Event]) -> set[UnitKey]:
    """The keys of all the units that these events name."""
    names = set()
    for event in events:
        names |= {getattr(event, "unit", None), getattr(event, "alias", None)}
        names |= {*getattr(event, "attackers", ()), *getattr(event, "defenders", ())}
    return {key_of(name) for name in names if name}


def gives_only_a_side(event: Event) -> bool:
    """Whether it is a description such as `Jul/Aug: Soviet`, which has the shape of a heading."""
    if not isinstance(event, Description) or not (event.side or event.nation in ("German", "Soviet")):
        return False
    return not any(getattr(event, trait) for trait in TRAITS if trait != "nation")


def is_misspelt_heading(remark: str) -> bool:
    """Whether a remark in a chat has a number and the words of a heading, with one of them wrong."""
    words = re.findall(r"[a-z]+", remark.lower()) if len(remark) < 80 and re.search(r"\d", remark) else []
    strangers = [word for word in words if word not in _HEADING_WORDS]
    return len(strangers) == 1 and bool(len(words) > 3 or did_you_mean(strangers[0], _HEADING_WORDS))


def _possible_names(text: str) -> set[str]:
    words = [word.rstrip(".") for word in re.findall(r"\w[\w.'/*-]*", text)]
    lengths = range(1, _LONGEST_NAME + 1)
    return {" ".join(words[start : start + length]) for start in range(len(words)) for length in lengths}
