"""The units in a fight. A log counts them by type alone, so which of them fell can be an open question."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple, TypeVar

from auditor.games.axis_and_allies.events import Side
from auditor.games.axis_and_allies.position import Piece

T = TypeVar("T")

MOST_READINGS = 200


class TooManyReadings(Exception):
    """The log leaves more open than is worth following."""


def capped(readings: Iterable[T]) -> list[T]:
    found = list(islice(readings, MOST_READINGS + 1))
    if len(found) > MOST_READINGS:
        raise TooManyReadings
    return found


class Role(StrEnum):
    """How a unit came to the fight."""

    PLAIN = "plain"
    LANDED = "landed"  # from the sea
    DROPPED = "dropped"  # from a bomber
    AIRLIFT = "airlift"  # the bomber that carried it
    KAMIKAZE = "kamikaze"
    RAIDER = "raider"
    ESCORT = "escort"
    OFFSHORE = "offshore"  # a ship off the coast of a landing
    ENGAGED = "engaged"  # the same, after a sea battle there
    CARGO = "cargo"
    BYSTANDER = "bystander"  # it is there, and the log does not show whether it takes part


OFF_THE_COAST = (Role.OFFSHORE, Role.ENGAGED)
FIGHTING = frozenset(Role) - {*OFF_THE_COAST, Role.CARGO, Role.BYSTANDER, Role.AIRLIFT}  # to the end


class Unit(NamedTuple):
    owner: str
    type: str
    role: Role = Role.PLAIN
    hits: int = 0
    aim: str = ""  # the type of ship at which a kamikaze flies

    @property
    def piece(self) -> Piece:
        return Piece(self.owner, self.type)


Army = Counter[Unit]
Armies = Mapping[Side, Army]


def undamaged(unit: Unit) -> Unit:
    """A unit is the same target before and after it is damaged."""
    return unit._replace(hits=0) if unit.hits else unit


def types_of(army: Mapping[Unit, int] | Mapping[Piece, int]) -> Counter[str]:
    found: Counter[str] = Counter()
    for unit, count in army.items():
        found[unit.type] = found.get(unit.type, 0) + count
    return found


def selections(army: Army, among: Sequence[Unit], count: int) -> Iterator[Army]:
    """Every way to take `count` units of these kinds."""
    if count == 0:
        yield Counter()
    elif among:
        first, *others = among
        room = sum(army[unit] for unit in others)
        for share in range(min(count, army[first]), max(0, count - room) - 1, -1):
            for rest in selections(army, others, count - share):
                yield rest + Counter({first: share})


def wounded(units: Army) -> Army:
    return Counter({unit._replace(hits=unit.hits + 1): count for unit, count in units.items()})


def spread(units: Army, hits: int, each: int) -> Iterator[Army]:
    """Every way for these units to bear so many hits, with no more than `each` on one."""
    if hits == 0:
        yield units
        return
    for struck in range(-(-hits // each), min(hits, units.total()) + 1) if each else ():
        for chosen in selections(units, list(units), struck):
            for worse in spread(wounded(chosen), hits - struck, each - 1):
                yield units - chosen + worse
