"""Whether some ships can hold some cargo, with no unit split between two of them."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

MOST_UNITS = 150
_MOST_FILLINGS = 5_000


class TooHard(Exception):
    """The question has more possible answers than can be tried."""


class Hull(NamedTuple):
    name: str
    capacity: int
    allied: bool = False
    fought: bool = False


class Cargo(NamedTuple):
    """A unit that is aboard, or has landed in this turn. It takes up its room until the turn is over."""

    name: str
    size: int
    beach: str = ""
    fresh: bool = False
    """It boarded in this phase."""


class Limits(NamedTuple):
    """What a transport may not do, besides carrying more than it holds."""

    one_beach: bool = False
    stays: bool = False
    """It does not sail once it has unloaded."""
    guests_wait: bool = False
    """Troops do not board an ally's transport and leave it in one turn."""
    no_loading_after_battle: bool = False
    no_ferrying_after_battle: bool = False
    """One that fought may load or unload, and not both."""


Hulls = tuple[Hull, ...]
Load = tuple[Cargo, ...]


@lru_cache(maxsize=4096)
def fits(hulls: Hulls, cargo: Load, limits: Limits) -> bool:
    """Both are sorted. Raises TooHard rather than guess."""
    if len(hulls) > MOST_UNITS:
        raise TooHard
    if sum(map(attrgetter("size"), cargo)) > sum(map(attrgetter("capacity"), hulls)):
        return False
    if len(hulls) <= 1:
        return not cargo or (bool(hulls) and _may_carry(hulls[0], cargo, limits))
    if len(cargo) > MOST_UNITS:
        raise TooHard
    # Units with a beach come first, as they have the fewest places.
    hardest_first = sorted(cargo, key=attrgetter("beach", "size", "fresh"), reverse=True)
    if _first_fit(hulls, hardest_first):
        return True
    return _Packer(limits).packs(hulls, tuple(unit._replace(name="") for unit in hardest_first))


def _first_fit(hulls: Hulls, cargo: list[Cargo]) -> bool:
    """Whether it is enough to put each unit on the first ship with room that no limit touches. It nearly always is."""
    rooms = [hull.capacity for hull in hulls if not (hull.allied or hull.fought)]
    beaches = [""] * len(rooms)
    for _, size, beach, _ in cargo:
        for ship, room in enumerate(rooms):
            if size <= room and (not beach or beaches[ship] in ("", beach)):
                rooms[ship], beaches[ship] = room - size, beaches[ship] or beach
                break
        else:
            return False
    return True


def _may_carry(hull: Hull, load: Load, limits: Limits) -> bool:
    landed = [unit for unit in load if unit.beach]
    boarded = any(unit.fresh for unit in load)
    if limits.one_beach and len({unit.beach for unit in landed}) > 1:
        return False
    if limits.guests_wait and hull.allied and any(unit.fresh for unit in landed):
        return False
    return not (
        hull.fought and boarded and (limits.no_loading_after_battle or (limits.no_ferrying_after_battle and landed))
    )


class _Packer:
    """Fills one ship at a time, each time the one that takes the first unit left."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._hopeless: set[tuple[Hulls, Load]] = set()
        self._tried = 0

    def packs(self, hulls: Hulls, cargo: Load) -> bool:
        if not cargo:
            return True
        if (hulls, cargo) in self._hopeless or self._too_much(hulls, cargo):
            return False
        for hull in dict.fromkeys(hulls):
            place = hulls.index(hull)
            others = hulls[:place] + hulls[place + 1 :]
            if any(self.packs(others, rest) for rest in self._fillings(hull, cargo[:1], cargo[1:], 0)):
                return True
        self._hopeless.add((hulls, cargo))
        return False

    def _too_much(self, hulls: Hulls, cargo: Load) -> bool:
        largest = max((hull.capacity for hull in hulls), default=0)
        sizes = [unit.size for unit in cargo]
        if sum(sizes) > sum(hull.capacity for hull in hulls) or sum(2 * size > largest for size in sizes) > len(hulls):
            return True
        by_beach = Counter[str]()
        for unit in cargo if self._limits.one_beach else ():
            by_beach[unit.beach] += unit.size
        landed = (size for beach, size in by_beach.items() if beach)
        return sum(-(-size // max(largest, 1)) for size in landed) > len(hulls)

    def _fillings(self, hull: Hull, load: Load, rest: Load, start: int) -> Iterator[Load]:
        """What stays ashore once this load is topped up in each way, the fullest first."""
        room = hull.capacity - sum(unit.size for unit in load)
        if room < 0 or not _may_carry(hull, load, self._limits):
            return
        self._tried += 1
        if self._tried > _MOST_FILLINGS:
            raise TooHard
        for index in range(start, len(rest)):
            if rest[index].size <= room and (index == start or rest[index] != rest[index - 1]):
                yield from self._fillings(hull, (*load, rest[index]), rest[:index] + rest[index + 1 :], index)
        yield rest
