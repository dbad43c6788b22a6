"""What has happened in one power's turn, and the moments that rules see besides its events."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Fight, Move, Phase, Step
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay.routes import Route
from auditor.kit import Event

E = TypeVar("E", bound=Event)


@dataclass(slots=True, eq=False)
class Leg:
    """The part of a move that the mover's units of one type make under their own power."""

    unit: UnitType
    count: int
    route: Route | None
    """The stated route, or else a shortest legal one. None if there is no such thing."""
    obstacle: str | None
    """What forbids the stated route."""
    full_range: int
    movement: Counter[int]
    """The units that could have made it, counted by the most movement that they had left."""
    taken: Sequence[str] = ()
    """The territories that TripleA prints as taken on the way, in a log that gives no route."""

    @property
    def distance(self) -> int:
        return len(self.route) - 1 if self.route else 0

    @property
    def able(self) -> int:
        """How many units had the movement for it."""
        return sum(count for left, count in self.movement.items() if left >= self.distance)


class Engagement(NamedTuple):
    """A whole battle, raid or air battle. It comes before any of its events, while the position is still untouched."""

    opening: Fight
    events: tuple[Event, ...]

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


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
    fights: list[Engagement] = field(default_factory=list)
    """Those that are over."""
    legs: dict[Move, list[Leg]] = field(default_factory=dict)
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
    departed: Counter[tuple[str, str]] = field(default_factory=Counter)
    """For a territory and a unit type, how many the turn's moves have taken from there."""
    destinations: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Where the moves from each territory went."""
    edited: bool = False
    finished: bool = False
    """Whether the log has shown the turn to its end."""
    _index: defaultdict[tuple[object, ...], list[Any]] = field(default_factory=lambda: defaultdict(list))

    def add(self, event: Event) -> None:
        self.events.append(event)
        if isinstance(event, Move):
            self.departed.update({(event.origin, name): count for name, count in event.units.items()})
            self.destinations[event.origin].add(event.destination)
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


class PhaseEnd(NamedTuple):
    """A phase is over, or the log stops in it. All of its events have been applied."""

    step: Step
    last: Event
    finished: bool
    """False if the log stops or breaks off here, so that more may have followed."""


class TurnEnd(NamedTuple):
    """A turn is over, or the log stops in it; `turn.finished` tells which. Unplaced units are still in hand."""

    turn: Turn
    last: Event
