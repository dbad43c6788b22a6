"""Lines that were pasted with no heading: one battle, or one phase. Their shapes tell the step, and often its power."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from auditor.formats.triplea.summary.lines import Line
from auditor.formats.triplea.summary.syntax import parse, shape_of
from auditor.games.axis_and_allies.events import Phase


class Kind(NamedTuple):
    name: str
    phase: Phase


_PURCHASE = Kind("Purchase Units", Phase.PURCHASE)
_RESEARCH = Kind("Research Technology", Phase.RESEARCH)
_MOVES = Kind("Moves", Phase.OTHER)  # nothing tells a combat move from another
_CHANGES = Kind("Changes", Phase.OTHER)
_POLITICS = Kind("Politics", Phase.POLITICS)
_COMBAT = Kind("Combat", Phase.COMBAT)
_PLACEMENT = Kind("Place Units", Phase.PLACEMENT)
_INCOME = Kind("Turn Complete", Phase.INCOME)
_OPENS = {
    **dict.fromkeys(("buy", "repair"), _PURCHASE),
    **dict.fromkeys(("research", "activate"), _RESEARCH),
    "action_cost": _POLITICS,
    "move": _MOVES,
    **dict.fromkeys(("battle", "raid", "air_battle", "scramble", "lineup", "combat_roll"), _COMBAT),
    **dict.fromkeys(("placed", "consumed"), _PLACEMENT),
    **dict.fromkeys(("collect", "objective", "convoy_roll"), _INCOME),
}
_OF_ANY_STEP = ("EDIT: ", "Trigger ")
_BY_THE_MOVER = {"buy", "repair", "research", "take", "collect", "objective", "raiders"}


class Excerpt(NamedTuple):
    kind: Kind
    player: str | None
    lines: list[Line]


def opens_excerpt(line: Line) -> bool:
    return bool(_kind_of(line) or (line.text.startswith(_OF_ANY_STEP) and parse(line.text)))


def _kind_of(line: Line) -> Kind | None:
    shape = shape_of(line.text)
    return _POLITICS if shape == "note" and " Action: " in line.text else _OPENS.get(shape)


def excerpts(lines: Sequence[Line]) -> Iterator[Excerpt]:
    """The lines cut wherever another step, or another power's, begins. The first must open one."""
    current: Excerpt | None = None
    for line in lines:
        kind, player = _kind_of(line), _mover(line)
        if current and kind is _MOVES and current.kind is _PLACEMENT:
            kind = _PLACEMENT  # fighters that are put on a new carrier
        if current is None or (kind and (kind is not current.kind or _differ(player, current.player))):
            yield from [current] if current else []
            # A battle's heading comes before the line that names its attacker.
            heading = [current.lines.pop()] if current and kind is current.kind and _heads_battle(current) else []
            current = Excerpt(kind or _CHANGES, None, heading)
        current.lines.append(line)
        current = current._replace(player=current.player or player)
    yield from [current] if current else []


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


def _heads_battle(excerpt: Excerpt) -> bool:
    return len(excerpt.lines) > 1 and excerpt.lines[-1].text.startswith("Battle in ")


def _mover(line: Line) -> str | None:
    """The power whose turn it is, if the line says."""
    statement = parse(line.text)
    parts: list[Any] = statement.children if statement else []
    if statement and statement.data == "lineup":
        return next((str(player) for player, role, _ in parts if role == " attack"), None)
    return str(parts[0]) if statement and (statement.data in _BY_THE_MOVER or _kind_of(line) is _POLITICS) else None
