"""What rules are given: the moments that the replay works out from the events, and the state of the campaign."""

import datetime
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.games.russian_campaign import events, facts, settings
from auditor.games.russian_campaign.calendar import Clock, Side, Weather, first_day
from auditor.games.russian_campaign.geography import Map
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.replay.cities import CityTest
from auditor.games.russian_campaign.replay.units import Roster, Status, Unit
from auditor.kit import Doubt, Event, Fact, Grid, Located, Record, Replay


@dataclass(eq=False)
class Battle:
    """Rules are given it as a moment, once its attack is declared and whenever a later line adds to that."""

    attack: events.Attack
    turn: int | None
    attackers: list[Unit] = field(default_factory=list)
    defenders: list[Unit] = field(default_factory=list)
    at_av_odds: bool = False
    result: events.Result | None = None
    excuses: set[str] = field(default_factory=set)
    remnant_hexes: list[str | None] = field(default_factory=list)  # where each of its battlegroups came from
    before: dict[Unit, tuple[Status, str | None, Doubt | None]] = field(default_factory=dict)  # to undo a result

    @property
    def units(self) -> list[Unit]:
        return [*self.attackers, *self.defenders]

    @property
    def fact(self) -> Fact:
        """What the log says of it, over all its lines."""
        return facts.BATTLES.of(*self.attack.hexes[:1])

    @property
    def odds(self) -> Odds | None:
        """The odds before support: as stated, or else from the stated totals."""
        attack = self.attack
        if attack.odds:
            return Odds.read(attack.odds)
        if attack.attack_factors and attack.defence_factors and not attack.doubled:
            return Odds.of(attack.attack_factors, attack.defence_factors)
        return None

    @property
    def final_odds(self) -> Odds | None:
        return Odds.read(self.attack.shifted_odds) if self.attack.shifted_odds else self.odds

    @property
    def is_av(self) -> bool:
        """Whether it is the 10-1 attack that binds its units for the rest of the impulse."""
        return self.attack.automatic or self.at_av_odds

    @property
    def won_without_a_die(self) -> bool:
        return self.is_av and (self.result is None or self.result.die is None)

    @property
    def applied(self) -> events.Code | None:
        return self.result.applied if self.result else None

    @property
    def took_dr(self) -> bool:
        """Whether a DR was applied in place of the result rolled."""
        return self.result is not None and self.applied == "DR" and self.result.rolled not in (None, "DR")


class Appearance(NamedTuple):
    """A line names a unit. A description has been applied; a move or a position has not."""

    event: Event
    unit: Unit


class Movement(NamedTuple):
    """A unit is about to move."""

    move: events.Move
    unit: Unit
    origin: str | None


class Withdrawal(NamedTuple):
    """Units are about to retreat. The `retreat` has the origin that the replay worked out."""

    retreat: events.Retreat
    units: list[Unit]
    battle: Battle | None


class Casualty(NamedTuple):
    """A line names a unit as lost, in a battle or otherwise."""

    loss: events.Loss
    unit: Unit
    battle: Battle | None


class Survival(NamedTuple):
    """A battlegroup is about to come out of a destroyed unit. The `remnant` starts from the hex attacked."""

    remnant: events.Remnant
    battlegroup: Unit
    parent: Unit | None
    battle: Battle | None


class Entry(NamedTuple):
    """A replacement is about to enter. `hosts` are the battlegroup that it names, or else those in its hex."""

    replacement: events.Replacement
    unit: Unit
    hex: str | None
    hosts: list[Unit]


class Merger(NamedTuple):
    """Battlegroups are about to combine."""

    combination: events.Combination
    battlegroups: list[Unit]
    corps: Unit


class MovementEnd:
    """The impulse's units have stopped moving."""


@dataclass
class Impulse:
    """What has happened so far in the current impulse. It is a moment once the log has no more to say of it."""

    start: Located | None = None
    in_combat: bool = False
    battles: dict[int, Battle] = field(default_factory=dict)
    battles_of: dict[Unit, list[Battle]] = field(default_factory=dict)
    moves: dict[Unit, list[Movement]] = field(default_factory=dict)
    arrivals: dict[str, Event] = field(default_factory=dict)  # the last line that put a unit in each hex
    entries: list[Entry] = field(default_factory=list)
    mergers: list[Merger] = field(default_factory=list)
    removed: set[Unit] = field(default_factory=set)
    taken_from: dict[str | None, list[Unit]] = field(default_factory=dict)  # removed or replaced, by hex
    causes: dict[Unit | None, str | None] = field(default_factory=dict)  # of losses, where their lines give one


@dataclass
class Turn:
    """What has happened so far in this side's turn. It is a moment once the log has no more to say of it."""

    points: int | None = None  # for replacements
    entries: list[Entry] = field(default_factory=list)
    remnants: Counter[str | Battle] = field(default_factory=Counter)  # by the hex they came from, or else the battle
    city_line: events.Cities | None = None  # unless play has gone on since


class GameResult(NamedTuple):
    winner: Side
    reason: str  # "forfeit" or "resignation"
    turn: int | None
    at: Located


class State(Replay):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.clock = Clock()
        self.map = Map()
        self.units = Roster(self.ledger)
        self.impulse = Impulse()
        self.turn = Turn()
        self.barrages: list[Battle] = []
        self.replaced_in: dict[Unit, list[int]] = {}  # the turns in which each unit has returned
        self.used_up: dict[Unit, Entry] = {}  # battlegroups, with the replacement that took each one's place
        self.city_tests: dict[int, CityTest] = {}
        self.result: GameResult | None = None
        self.stated_grid: Grid | None = None

    @property
    def date(self) -> datetime.date | None:
        """The first day of the current turn."""
        return None if self.clock.turn is None else first_day(self.clock.turn)

    @property
    def weather(self) -> Weather | None:
        return self.clock.weather

    def unit(self, name: str) -> Unit | None:
        """The unit of this name; of two, the moving side's."""
        return self.units.find(name, self.clock.side)

    def barrage_turns(self, year: int) -> list[int]:
        return [battle.turn for battle in self.barrages if battle.turn and first_day(battle.turn).year == year]

    @property
    def results_table(self) -> dict[Odds, list[str]]:
        return {Odds.read(odds): cells for odds, cells in self.terms[settings.RESULTS_TABLE].items()}
