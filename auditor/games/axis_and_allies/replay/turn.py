"""The ledger of one power's turn."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from auditor.games.axis_and_allies.events import Move, Phase, Step
from auditor.games.axis_and_allies.position import Position
from auditor.kit import Event

if TYPE_CHECKING:
    from auditor.games.axis_and_allies.replay.moments import Engagement
    from auditor.games.axis_and_allies.replay.moves import Leg

E = TypeVar("E", bound=Event)


@dataclass(eq=False)
class Turn:
    """What has happened so far in a turn. A bid is a turn of its own, and so is all that precedes the first."""

    player: str
    round: int | None
    start: Position
    """The position when the turn began."""
    bid: bool = False
    events: list[Event] = field(default_factory=list)
    """All that have been applied, with the captures that the log implies and does not print."""
    fights: list["Engagement"] = field(default_factory=list)
    """Those that are over."""
    legs: dict[Move, list["Leg"]] = field(default_factory=dict)
    """How the units of each move got there."""
    conquered: set[str] = field(default_factory=set)
    """Territories taken from an enemy, whoever received them."""
    moved: dict[tuple[str, str], Counter[int]] = field(default_factory=dict)
    """For a territory and a unit type, how many of the player's units came there with each amount of movement left.

    Where it is open which units made a move, those that left and those that stayed are both credited with the most
    movement that they could have. Units beyond these have not moved.
    """
    counted: set[tuple[str, str]] = field(default_factory=set)
    """The keys of `moved` for which a battle has shown that no unmoved unit is there, whatever else is in doubt."""
    edited: bool = False
    finished: bool = False
    """Whether the log has shown the turn to its end."""
    _index: defaultdict[tuple[object, ...], list[Any]] = field(default_factory=lambda: defaultdict(list))

    def add(self, event: Event) -> None:
        self.events.append(event)
        for phase in {None, event.phase}:
            for kind in type(event).__mro__[:-2]:  # up to Event
                self._index[kind, phase].append(event)
            if isinstance(event, Move):
                self._index["from", event.origin, phase].append(event)
                self._index["into", event.destination, phase].append(event)

    def of(self, kind: type[E], phase: str | None = None) -> list[E]:
        """The turn's events of one kind: `turn.of(Move, Phase.COMBAT_MOVE)`, `turn.of(Purchase)`."""
        return list(self._index.get((kind, phase), ()))

    def moves_from(self, origin: str, phase: str | None = None) -> list[Move]:
        return list(self._index.get(("from", origin, phase), ()))

    def moves_into(self, destination: str, phase: str | None = None) -> list[Move]:
        return list(self._index.get(("into", destination, phase), ()))

    def shows(self, phase: Phase) -> bool:
        return (Step, phase) in self._index
