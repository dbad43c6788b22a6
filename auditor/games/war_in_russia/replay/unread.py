"""What a line that could not be read may have changed, going by the keywords that it nearly has.

Such a line is an error that its writer must mend, so too much doubt costs little, and too little accuses wrongly.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache

from auditor.games.war_in_russia import facts
from auditor.games.war_in_russia.reader.lines import with_colon
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.words import Side
from auditor.kit import EVERYTHING, TURN, Fact, name_key

ANY_CHANGE = (facts.PLOTS, facts.PROVOCATION, *facts.OF_UNITS)

# By its keyword, what a clause may change of its unit, and what any other line may change.
_CLAUSES: dict[str, Sequence[Fact]] = {
    **dict.fromkeys(("at", "expected", "move", "march to", "rail to", "retreats", "reached"), (facts.POSITION,)),
    "plot": (facts.PLOTS,),
    **dict.fromkeys(("static", "interdict", "attack", "airfield", "bomb"), (facts.PROVOCATION,)),
    **dict.fromkeys(("has", "transfer", "air groups"), (facts.TROOPS, facts.AIR_GROUPS)),
    **dict.fromkeys(("under", "change"), (facts.PARENT,)),
    **dict.fromkeys(("reported", "relieved"), (facts.FATE,)),
    **dict.fromkeys(("cannot", "waives"), (facts.EXCUSES,)),
    **dict.fromkeys(("special", "air supply"), ()),
    **dict.fromkeys(("rename", "disbanded", "destroyed", "eliminated", "surrendered", "beyond"), ANY_CHANGE),
}
_LINES: dict[str, Sequence[Fact]] = {
    **dict.fromkeys(("river", "swamp", "mountain", "rail", "bridge", "elsewhere"), (facts.TERRAIN,)),
    "grid": (facts.GRID,),
    "edge": (facts.EAST_EDGE,),
    "city": (facts.CITIES, facts.CONTROL),
    "region": (facts.REGIONS, facts.PROVOCATION),
    "mod": (facts.MOD,),
    "first side": (facts.FIRST_SIDE,),
    "holds": (facts.CONTROL, facts.POSITION),
    **dict.fromkeys(("captures", "report"), (facts.CAPTURES, facts.CONTROL, facts.PROVOCATION)),
    "factories": (facts.FACTORIES,),
    **dict.fromkeys(("provoked", "perhaps"), (facts.PROVOCATION,)),
    "send": (facts.TROOPS, facts.AIR_GROUPS, facts.PARENT, facts.POSITION),
    **dict.fromkeys(("combat", "save"), (TURN,)),  # they decide when the orders and the turn end
}
_OF_HEADING = ("turn", "round", "week")
_OF_DECLARATION = re.compile(r"\b(?:corps|korps|army|hq|front)\b")
_WORD = re.compile(r"(?:march|rail) to\b|air groups?|air supply|first side|[^\W\d]+")
_RECIPIENT = re.compile(r"\btransfer.*?\bto ([^;]+)")
_LIKENESS = 0.8
_MOST_WORDS = 100  # a longer line is not worth guessing at


def hidden_by(text: str, game: State) -> list[Fact]:
    text = name_key(text)
    words = _WORD.findall(text)
    if len(words) > _MOST_WORDS or text.count(":") > 1 or any(map(is_heading_word, words)):
        return [EVERYTHING]
    head, colon, body = (with_colon(text) or text).partition(":")
    if not all(names := [name.strip() for name in head.split(",")] if colon else []):
        return [EVERYTHING]
    units = [unit for name in names for unit in _units_called(name, game)]
    if any(units) or _keywords(body, tuple(_CLAUSES)) or _OF_DECLARATION.search(body):
        return list(_hidden_by_clauses(body, units, game))
    hidden = [fact for keyword in _keywords(" ".join(words[:2]), tuple(_LINES)) for fact in _LINES[keyword]]
    return hidden or [EVERYTHING]


def is_heading_word(word: str) -> bool:
    return _nearest(word, _OF_HEADING, 0.75) is not None and len(word) <= len("round")


def changed_facts(unit: Unit | None, changed: Iterable[Fact], game: State) -> Iterator[Fact]:
    """A unit's parts of these facts, and all that follows from where it stands. None is a unit not yet named."""
    sides = [unit.side] if unit and unit.side else list(Side)
    for fact in changed:
        if fact is facts.PLOTS:
            yield fact.of(game.side, unit)
        elif unit and fact is not facts.PROVOCATION:
            yield fact.of(unit)
        if fact is facts.POSITION:
            yield from (part for side in sides for part in (facts.CONTROL.of(side), facts.ARRIVALS.of(side, unit)))
        may_provoke = fact is facts.POSITION or (fact is facts.PROVOCATION and game.side is Side.SOVIET)
        if may_provoke and Side.SOVIET in sides:
            yield facts.PROVOCATION


def _hidden_by_clauses(body: str, units: list[Unit | None], game: State) -> Iterator[Fact]:
    changed = {fact for keyword in _keywords(body, tuple(_CLAUSES)) for fact in _CLAUSES[keyword]}
    openings = [word for clause in body.split(";") for word in _WORD.findall(clause)[:1] or clause.split()[:1]]
    if not (openings and all(_nearest(word, tuple(_CLAUSES)) for word in openings)):
        changed = set(ANY_CHANGE)
    for unit in units:
        yield from changed_facts(unit, changed, game)
    if facts.TROOPS in changed and re.search(r"\bto\b|\btransfer", body):
        names = _RECIPIENT.findall(body)
        recipients = [game.unit(name) for name in names]
        for fact in (facts.TROOPS, facts.AIR_GROUPS):
            yield from map(fact.of, recipients) if names and all(recipients) else [fact]


def _units_called(name: str, game: State) -> list[Unit | None]:
    """Either side's, or else one whose name this may misspell. None is a unit that the log has not named."""
    units: list[Unit | None] = [unit for side in Side if (unit := game.units.find(name, side, None))]
    return units or [None, game.units.alike(name, *Side, None)]


def _keywords(text: str, known: tuple[str, ...]) -> list[str]:
    return [keyword for word in _WORD.findall(text) if (keyword := _nearest(word, known))]


@lru_cache(maxsize=4096)
def _nearest(word: str, known: tuple[str, ...], likeness: float = _LIKENESS) -> str | None:
    return next(iter(get_close_matches(word[:20], known, n=1, cutoff=likeness)), None)
