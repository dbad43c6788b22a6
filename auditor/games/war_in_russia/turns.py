"""One side's turn, and the moments that the replay derives from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.games.war_in_russia.chart import Town
from auditor.games.war_in_russia.events import AirMission, Combat, Move, Order, Save, StaticAttack, Turn
from auditor.games.war_in_russia.routes import Plotted
from auditor.games.war_in_russia.units import Unit
from auditor.games.war_in_russia.words import Side, Troop
from auditor.kit import Event, Hex, Located


@dataclass(eq=False)
class PlayerTurn:
    line: Turn
    side: Side
    number: int
    fought: bool = False
    saves: int = 0
    plots: dict[Unit, Plotted] = field(default_factory=dict)  # those whose outcome the log has not yet given
    lost_plots: set[Unit] = field(default_factory=set)  # units with a plot that could not be read
    moves: dict[Unit, Move] = field(default_factory=dict)  # each unit's last
    origins: dict[Unit, Hex | None] = field(default_factory=dict)  # where those units began
    stuck: set[Unit] = field(default_factory=set)  # HQs that are said to have no retreat
    missions: list[AirMission] = field(default_factory=list)

    @property
    def doubt(self) -> Located | None:
        """The turn's own line, if its side or number could not be read and is our guess."""
        return self.line if self.line.player is None or self.line.round is None else None


class OrdersEnd(NamedTuple):
    """The combat phase is about to run, or a turn that logs none is over."""

    turn: PlayerTurn


class TurnEnd(NamedTuple):
    turn: PlayerTurn
    is_last: bool


class Target(NamedTuple):
    """What an order is aimed at. A unit's hex is given only where the log shows it."""

    name: str
    hex: Hex | None = None
    unit: Unit | None = None
    town: Town | None = None


class Attack(NamedTuple):
    """A static attack, or an air mission other than supply."""

    order: AirMission | StaticAttack
    unit: Unit
    target: Target


class Transferred(NamedTuple):
    """Troops are about to pass between two units. Each has the nation that the log shows for it."""

    order: Order
    source: Unit
    destination: Unit
    troops: Counter[Troop]
    held_before: dict[str, int] | None  # the source's divisions


def split_turns(events: Sequence[Event]) -> Iterator[tuple[list[Event], list[Event]]]:
    """Pair each turn's events with the facts that follow it. The first pair is the set-up, and has no turn.

    A roster that stands after a turn's closing save, or at the head of the next file, is about the turn to come.
    """
    inside: list[Event] = []
    after: list[Event] = []
    fought = closed = False
    for event in events:
        if isinstance(event, Turn):
            if inside and not fought and _same_turn(inside[0], event):
                inside += [*after, event]
            else:
                yield inside, after
                inside, fought, closed = [event], False, False
            after = []
        elif inside and (isinstance(event, Order) or not (closed or after or event.file != inside[-1].file)):
            inside += [*after, event] if after else [event]
            after = []
            fought = fought or isinstance(event, Combat)
            closed = closed or (fought and isinstance(event, Save))
        else:
            after.append(event)
    yield inside, after


def _same_turn(first: Event, second: Turn) -> bool:
    return first.round is not None and (first.file, first.round, first.player) == (
        second.file,
        second.round,
        second.player,
    )
