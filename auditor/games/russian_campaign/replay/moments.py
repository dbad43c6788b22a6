"""The moments that the replay works out from the events, and gives to the rules."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.games.russian_campaign import events, facts
from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.replay.units import Status, Unit
from auditor.kit import Doubt, Event, Fact, Located, name_key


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
    as_resolved: events.Attack | None = None  # its declaration when the die fell, or when it was won without one
    stations: dict[Unit, list[str | None]] = field(default_factory=dict)  # each hex that an attacker may attack from
    left_out: list[Unit] = field(default_factory=list)  # enemies that surely stand in its hexes and are not named
    withdrawals: list["Withdrawal"] = field(default_factory=list)
    losses: dict[Unit, Event] = field(default_factory=dict)  # those that a line names, with that line

    def force(self, role: events.Role) -> list[Unit]:
        return self.attackers if role == "attacker" else self.defenders

    def is_named(self, role: events.Role) -> bool:
        """Whether the log names that side's units, so that there are no others."""
        return bool(self.attack.attackers if role == "attacker" else self.attack.defenders)

    @property
    def units(self) -> list[Unit]:
        return [*self.attackers, *self.defenders]

    def hex_of(self, unit: Unit) -> str | None:
        """Where it fought from, if that is sure."""
        if unit in self.attackers:
            return self.stations.get(unit, [None])[-1]
        if len(self.attack.hexes) == 1:
            return self.attack.hexes[0]
        _, place, _ = self.before.get(unit, (None, None, None))
        return place if place in self.attack.hexes else None

    @property
    def places(self) -> tuple[str, ...]:
        """Its hexes, or its target where that is no hex."""
        return self.attack.hexes or (name_key(self.attack.target),)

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

    def reaches(self, to_one: int) -> bool:
        return self.final_odds is not None and self.final_odds >= Odds(to_one - 1)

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
    def outcome(self) -> events.Code | None:
        """The result applied, with an automatic victory as a DE."""
        return self.applied or ("DE" if self.won_without_a_die else None)

    @property
    def unspoken_dr(self) -> "Withdrawal | None":
        """The retreat by which the defenders take a DR for a C or an EX, where the log does not say that they do."""
        retreats = [each for each in self.withdrawals if each.retreat.role == "defender"]
        if not retreats or self.applied not in ("C", "EX"):
            return None
        by_name = {unit for each in retreats if each.retreat.unit for unit in each.units}
        none_lost = self.is_named("defender") and by_name >= set(self.defenders) and not by_name & self.losses.keys()
        return retreats[-1] if self.applied == "C" or none_lost else None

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
    """Units are about to retreat. The `retreat` has the origin and the role that the replay worked out."""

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


class Standoff(NamedTuple):
    """A line has a unit in this hex, and the log has not given the retreat that it owes."""

    line: Event
    unit: Unit
    hex: str
    battle: Battle


@dataclass(eq=False)
class Debt:
    """A result has cost one side a unit, and the log has not said which. It is evaded once all have turned up."""

    battle: Battle
    role: events.Role
    unseen: set[Unit]
    last_seen: Event | None = None


class MovementEnd:
    """The impulse's units have stopped moving."""


@dataclass
class Impulse:
    """What has happened so far in the current impulse. It is a moment once the log has no more to say of it."""

    start: Located | None = None
    is_repeated: bool = False  # play had already gone past it
    has_orders: bool = False
    in_combat: bool = False
    battles: dict[int, Battle] = field(default_factory=dict)  # by number; one that is restated may have several
    battles_at: dict[str, list[Battle]] = field(default_factory=dict)  # by each of their `places`
    overrun: set[str] = field(default_factory=set)  # the hexes that its automatic victories empty, sooner or later
    battles_of: dict[Unit, list[Battle]] = field(default_factory=dict)
    moves: dict[Unit, list[Movement]] = field(default_factory=dict)
    arrivals: dict[str, Event] = field(default_factory=dict)  # the last line that put a unit in each hex
    entries: list[Entry] = field(default_factory=list)
    debts: list[Debt] = field(default_factory=list)  # evaded in it
    mergers: list[Merger] = field(default_factory=list)
    removed: set[Unit] = field(default_factory=set)
    taken_from: dict[str | None, list[Unit]] = field(default_factory=dict)  # removed or replaced, by hex
    causes: dict[Unit | None, str | None] = field(default_factory=dict)  # of losses, where their lines give one

    @property
    def fought(self) -> list[Battle]:
        return list(dict.fromkeys(self.battles.values()))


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
