"""One side's turn with its tallies, and the moments that the replay derives from it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.games.war_in_russia.events import AirMission, Combat, Move, Order, Plot, Save, StaticAttack, Turn
from auditor.games.war_in_russia.replay.chart import Town
from auditor.games.war_in_russia.replay.rations import Rations
from auditor.games.war_in_russia.replay.routes import Plotted
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.words import Side, Troop
from auditor.kit import Doubt, Event, Hex, Unread, name_key

GROUND = "ground"  # the kind of an attack that is no air mission
_SIDE_IN_FRONT = re.compile(r"^(?:axis|soviet|russian) ")

# How many attacks or missions there were of each kind. One that counts here only because of where a unit stands is
# filed with the doubt about that, if there is any.
Tally = dict[tuple[str, Doubt | None], int]


class Target(NamedTuple):
    """What an order is aimed at. A unit's hex is given only where the log shows it."""

    name: str
    hex: Hex | None = None
    unit: Unit | None = None
    town: Town | None = None
    doubt: Doubt | None = None  # about whether the unit is at that hex


class Flight(NamedTuple):
    """An air mission, which the turn has counted already."""

    order: AirMission
    hq: Unit
    target: Target


class Attack(NamedTuple):
    """A static attack, or an air mission other than supply. The turn has counted it already."""

    order: AirMission | StaticAttack
    unit: Unit
    target: Target


class Assault(NamedTuple):
    """A step of a plot into the hex of an enemy corps. The turn has counted it already."""

    plotted: Plotted
    slot: int
    target: Target


class Transferred(NamedTuple):
    """Troops are about to pass between two units. Each has the nation that the log shows for it."""

    order: Order
    source: Unit
    destination: Unit
    troops: Counter[Troop]


@dataclass(eq=False)
class PlayerTurn:
    line: Turn
    side: Side
    number: int
    fought: bool = False
    saves: int = 0
    early_saves: list[Save] = field(default_factory=list)  # those before the combat phase
    plotted: list[Plotted] = field(default_factory=list)  # every plot since the turn began or its orders ended
    plots: dict[Unit, Plotted] = field(default_factory=dict)  # those whose outcome the log has not yet given
    moves: dict[Unit, Move] = field(default_factory=dict)  # each unit's last
    origins: dict[Unit, Hex | None] = field(default_factory=dict)  # where those units began
    stuck: set[Unit] = field(default_factory=set)  # HQs that are said to have no retreat
    rations: defaultdict[Unit, Rations] = field(default_factory=lambda: defaultdict(Rations))
    flights: list[Flight] = field(default_factory=list)
    _tallies: defaultdict[Hashable, Tally] = field(default_factory=lambda: defaultdict(dict))
    _targets: dict[Hashable, Hashable] = field(default_factory=dict)

    @property
    def is_saved(self) -> bool:
        """Whether it has had the save that ends it."""
        return self.saves > len(self.early_saves)

    def missions(self, hq: Unit, target: Target | None = None) -> Tally:
        """Those that an HQ has flown, in all or on one target."""
        return self._tallies[hq, target and self._identity(target)]

    def attacks(self, target: Target | Hex) -> Tally:
        return self._tallies[("on", self._identity(target)) if isinstance(target, Target) else ("in", target)]

    def count_flight(self, flight: Flight) -> None:
        order, hq, target = flight
        self.flights.append(flight)
        _add(self.missions(hq), order.mission, None)
        _add(self.missions(hq, target), order.mission, target.doubt if order.hex else None)

    def count_attack(self, order: AirMission | StaticAttack | Plot, target: Target) -> None:
        kind = order.mission if isinstance(order, AirMission) else GROUND
        by_name = not isinstance(order, Plot) and order.hex is None
        _add(self.attacks(target), kind, None if by_name else target.doubt)
        if target.hex:
            _add(self.attacks(target.hex), kind, target.doubt if by_name else None)

    def _identity(self, target: Target) -> Hashable:
        """A name that the log has not yet described stays one target when it is declared later in the turn."""
        thing = target.unit or target.town or target.hex
        if thing not in self._targets:
            name = _SIDE_IN_FRONT.sub("", name_key(target.name))
            if not (target.hex or (target.unit and target.unit.nation)):
                self._targets.setdefault(name, name)
            if thing is None:
                return name
            self._targets[thing] = self._targets.get(name, thing)
        return self._targets[thing]


def _add(tally: Tally, kind: str, doubt: Doubt | None) -> None:
    tally[kind, doubt] = tally.get((kind, doubt), 0) + 1


class OrdersEnd(NamedTuple):
    """The combat phase is about to run, or a turn that logs none is over."""

    turn: PlayerTurn


class TurnEnd(NamedTuple):
    turn: PlayerTurn
    is_last: bool


def split_turns(
    events: Sequence[Event], may_be_heading: Callable[[Unread], bool]
) -> Iterator[tuple[list[Event], list[Event]]]:
    """Pair each turn's events with the statements that follow it. The first pair is the set-up, and has no turn.

    A roster that stands after a turn's closing save, or at the head of the next file, is about the turn to come. If
    orders follow it with no heading but a line that could not be read, that line is taken for one.
    """
    inside: list[Event] = []
    after: list[Event] = []
    fought = closed = False
    for event in events:
        if after and inside and isinstance(event, Order):
            lost = next((line for line in after if isinstance(line, Unread) and may_be_heading(line)), None)
            if lost:
                yield inside, []
                inside, fought, closed = [Turn(file=lost.file, line=lost.line)], False, False
        if isinstance(event, Turn):
            if inside and not fought and _same_turn(inside[0], event):
                inside += [*after, event]
            else:
                yield inside, after
                inside, fought, closed = [event], False, False
            after = []
        elif inside and (isinstance(event, Order) or not (closed or after or event.file != inside[-1].file)):
            inside += [*after, event]
            after = []
            fought = fought or isinstance(event, Combat)
            closed = closed or (fought and isinstance(event, Save))
        else:
            after.append(event)
    yield inside, after


def _same_turn(first: Event, second: Turn) -> bool:
    is_alike = (first.file, first.round, first.player) == (second.file, second.round, second.player)
    return is_alike and first.round is not None
