"""The tables that the checker reads: for any unit in any round, how it fires and how it dies.

A row picks out units with a `Who` and sets some of their values; the last row to set a value wins. Each value
remembers the clause that set it, so that a finding can name it.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from auditor.games.axis_and_allies.battle.armies import Role, Unit
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.board import Support
from auditor.games.axis_and_allies.events import Side
from auditor.kit import Remark, Rule, Terms

EVERY_TARGET = 1_000_000
RETURN_FIRE = "Naval Bombard Casualties Return Fire"
AIRCRAFT, KAMIKAZE = "aircraft", "kamikaze"  # what dice may be aimed at, besides a unit type


class Wave(IntEnum):
    """The order of fire within a round. Units of one wave fire at the same moment."""

    AT_KAMIKAZES = 10
    KAMIKAZES = 20
    GUNS = 30
    BOMBARDMENT = 40
    SUBMARINES = 50
    ATTACKING_ARTILLERY = 60
    DEFENDING_ARTILLERY = 70
    LATE_BOMBARDMENT = 80
    INTERCEPTORS = 90
    GENERAL = 100


class Situation(NamedTuple):
    """The circumstances in which a unit's values are asked for."""

    side: Side
    first_round: bool = True
    aim: str = ""  # what the dice are declared to be aimed at; empty for ordinary fire
    friends: frozenset[str] = frozenset()  # the unit types on each side as the round begins
    enemies: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Who:
    """A choice of units. A field left out matches all."""

    side: Side | None = None
    types: Collection[str] | None = None
    owners: Collection[str] | None = None
    roles: Collection[Role] | None = None
    damaged: bool | None = None
    bound_for: Collection[str] | None = None  # a kamikaze's target
    first_round: bool | None = None
    aim: str | None = None
    no_friend: Collection[str] = ()  # only while the unit's own side has none of these types
    no_enemy: Collection[str] = ()

    def includes(self, unit: Unit) -> bool:
        return (
            (self.types is None or unit.type in self.types)
            and (self.roles is None or unit.role in self.roles)
            and (self.owners is None or unit.owner in self.owners)
            and (self.bound_for is None or unit.aim in self.bound_for)
            and self.damaged in (None, unit.hits > 0)
        )

    def applies(self, unit: Unit, situation: Situation) -> bool:
        return (
            self.side in (None, situation.side)
            and self.includes(unit)
            and self.first_round in (None, situation.first_round)
            and self.aim in (None, situation.aim)
            and situation.friends.isdisjoint(self.no_friend)
            and situation.enemies.isdisjoint(self.no_enemy)
        )


class Profile(NamedTuple):
    """One unit's values at one moment."""

    strength: int = 0  # the highest face that hits
    dice: int = 1
    per_target: int = 0  # if set, one die at each target instead, up to so many a gun
    inexact: bool = False  # its hits cannot be worked out, as when only its best die counts
    automatic: bool = False  # one hit with no die
    wave: int = Wave.GENERAL
    preemptive: bool = False  # its victims are gone before any later wave fires
    targets: Who = Who()
    sure_targets: Who | None = None  # with no map, those of its targets that it can hit in every edition
    limit: int | None = None  # how many of its type may fire in this way
    volleys: int = 1  # how often it fires in a round
    optional: bool = False  # it may hold its fire
    supportable: bool = True
    hit_points: int = 1  # 0 for what is never a casualty
    spare_hits: int = 0  # with no map, the further hits that it takes in some editions
    absorbs: int = 0  # hits that it may cancel in each round, unharmed
    shielded: bool = False  # only fire whose targets name its role can hit it
    expended: bool = False  # it is lost in this round, hit or not
    seats: int = 0  # room for `riders`, who are lost with it
    riders: Who | None = None
    may_retreat: bool = True
    clauses: Mapping[str, Rule | None] = {}

    @property
    def fires(self) -> bool:
        return self.dice > 0 and self.strength > 0 and not self.automatic

    def clause(self, *values: str) -> Rule | None:
        """The house clause that set the first of these values to have one."""
        for value in values:
            if clause := self.clauses.get(value):
                return clause
        return None


class Tables:
    def __init__(self, printed: Callable[[Unit, Situation], Profile]) -> None:
        self.supports: list[tuple[Support, Rule | None]] = []
        self.last_round: tuple[int, Rule | None] | None = None
        self.faults: list[Remark] = []  # what a rule finds in how the fight was set up
        self.void = False
        self.tech_dependent: set[str] = set()  # unit types whose values a technology would change
        self._printed = printed
        self._watched: set[str] = set()
        self._rows: list[tuple[Rule | None, Who, Mapping[str, Any]]] = []
        self._profiles: dict[tuple[Unit, Situation], Profile] = {}

    def set(self, clause: Rule | None, who: Who, **values: object) -> None:
        """Add a row of `Profile` values. A house clause may set a value to what it was, so as to answer for it."""
        self._rows.append((clause, who, values))
        self._profiles.clear()
        self._watched.update(who.no_friend, who.no_enemy)

    def set_aside(self, fault: Remark) -> None:
        """Note a fault that leaves the dice with nothing to be judged by."""
        self.faults.append(fault)
        self.void = True

    @property
    def damage_clauses(self) -> list[Rule | None]:
        """Those under which damage changes how a unit fires."""
        return [clause for clause, who, _ in self._rows if who.damaged is not None]

    def situation(self, side: Side, number: int, friends: Iterable[Unit], enemies: Iterable[Unit]) -> Situation:
        """Only the types that some row asks about are kept, so that most rounds share their profiles."""
        if not self._watched:
            return Situation(side, number <= 1)
        ours, theirs = (frozenset(u.type for u in army if u.type in self._watched) for army in (friends, enemies))
        return Situation(side, number <= 1, "", ours, theirs)

    def profile(self, unit: Unit, situation: Situation) -> Profile:
        profile = self._profiles.get((unit, situation))
        if profile is None:
            changes: dict[str, Any] = {}
            clauses: dict[str, Rule | None] = {}
            for clause, who, values in self._rows:
                if who.applies(unit, situation):
                    changes |= values
                    clauses |= dict.fromkeys(values, clause)
            printed = self._printed(unit, situation)
            profile = self._profiles[unit, situation] = printed._replace(clauses=clauses, **changes)
        return profile


Amend = Callable[[Tables, Battlefield], None]
_AMENDMENTS: list[tuple[str, str | None, Amend]] = []


def amends_battles(pack: str, group: str | None = None) -> Callable[[Amend], Amend]:
    """Have a function add its rows to the tables of every fight, while this pack and group are in force."""

    def register(amend: Amend) -> Amend:
        _AMENDMENTS.append((pack, group, amend))
        return amend

    return register


def amendments(terms: Terms) -> list[Amend]:
    """The base game's come first, so that a house rule has the last word."""
    ordered = sorted(_AMENDMENTS, key=lambda entry: entry[0] != "axis-and-allies")
    return [amend for pack, group, amend in ordered if terms.has(pack, group)]
