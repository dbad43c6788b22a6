"""Corps and HQs: what is known of each, and how to find one by name or by place."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from auditor.games.war_in_russia.words import SIDES, Formation, Side, Troop, is_division, nation_named, side_of
from auditor.kit import Hex, Located, Spellings, name_key

Hexes = tuple[Hex, ...]

_BLOCK = 8  # units are filed by square blocks of this many hexes a side
_BOTH_SIDES = tuple(Side)


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    """XXIV Pz. and XXIV Pz are one unit, since a line's closing full stop may or may not be the name's."""
    return name_key(name).removesuffix(".")


@dataclass(eq=False, slots=True)
class Unit:
    """A corps or an HQ. It keeps its identity through a rename. What the log has not said is None."""

    name: str
    side: Side | None = None
    nation: str | None = None
    kind: Formation | None = None
    parent: "Unit | None" = None
    former_names: list[str] = field(default_factory=list)
    gone: bool = False

    hex: Hex | None = None  # where the log shows it to be
    expected: Hex | None = None  # where it should be, if only that is known
    whereabouts: Hexes = ()  # every hex at which it is or may be
    stated_expected: Hex | None = None  # an `expected at` that no plot has outdated; any other is our own guess
    sightings: int = 0  # how often the log has said where it is

    troops: Counter[Troop] = field(default_factory=Counter)
    troops_complete: bool = False  # otherwise `troops` is only what it is known to have been given
    air_groups: Counter[str] | None = None
    air_groups_stated: Located | None = None

    beyond_urals: bool = False
    waived_shelter: bool = False
    cut_off: bool = False
    attacked: bool = False

    @property
    def is_hq(self) -> bool:
        return self.kind is Formation.HQ

    @property
    def is_corps(self) -> bool | None:
        return None if self.kind is None else self.kind is not Formation.HQ

    @property
    def divisions(self) -> dict[str, int] | None:
        """Its divisions by kind; None unless the log has listed them all."""
        return self.known_divisions() if self.troops_complete else None

    def known_divisions(self) -> dict[str, int]:
        counts: dict[str, int] = {}
        for troop, count in self.troops.items():
            if count and is_division(troop.kind):
                counts[troop.kind] = counts.get(troop.kind, 0) + count
        return counts

    def nations(self) -> set[str]:
        """Its own nation and those of its parts."""
        parts = (troop.nation for troop, count in self.troops.items() if count)
        return {nation for nation in (self.nation, *parts) if nation}

    def give_up(self, troop: Troop, count: int) -> Counter[Troop]:
        """Take troops out, and say whose they are. Its own nation's go first where the order names none."""
        taken: Counter[Troop] = Counter()
        for held in sorted(self.troops, key=lambda held: held.nation not in (None, self.nation)):
            nation = held.nation or self.nation
            if held.kind == troop.kind and troop.nation in (None, nation):
                share = min(self.troops[held], count - taken.total())
                self.troops[held] -= share
                taken[Troop(held.kind, nation)] += share
        if short := count - taken.total():
            taken[Troop(troop.kind, troop.nation or self.nation)] += short
            if is_division(troop.kind):  # the last `has` must be out of date
                self.troops, self.troops_complete = Counter(), False
        return +taken


class Roster:
    def __init__(self) -> None:
        self.all: dict[Unit, None] = {}  # an ordered set
        self.newcomers: list[Unit] = []  # first mentioned since the replay last looked
        self.spellings = Spellings[Unit]()
        self._named: dict[tuple[Side | None, str], Unit] = {}
        self._hqs: dict[Unit, None] = {}  # all that have been taken for one
        self._blocks: dict[tuple[Side | None, int, int], dict[Unit, None]] = defaultdict(dict)

    def find(self, name: str, *sides: Side | None) -> Unit | None:
        """The unit of the first of these sides that has one so called. "Soviet 4th Army" names its own side."""
        key = _key(name)
        for side in sides:
            if unit := self._named.get((side, key)):
                return unit
        first, _, rest = key.partition(" ")
        nation = nation_named(first)
        side = side_of(nation) if nation else SIDES.get(first)
        unit = self._named.get((side, rest)) if side and side in sides else None
        return unit if unit and (nation is None or unit.nation in (None, nation)) else None

    def claim(self, name: str, side: Side | None) -> Unit:
        """That side's unit of this name, which is new if the log has not mentioned it."""
        unit = self.find(name, side, None)
        if unit is None:
            unit = self._named[side, _key(name)] = Unit(name, side)
            self.all[unit] = None
            self.newcomers.append(unit)
            self.spellings.add(name, unit)
        elif unit.side is None and side:
            hex, expected, whereabouts = unit.hex, unit.expected, unit.whereabouts
            self.place(unit, None)  # to be filed again, under its side
            self._named.pop((None, _key(unit.name)), None)
            unit.side, self._named[side, _key(unit.name)] = side, unit
            self.place(unit, hex, expected, whereabouts)
        return unit

    def as_hq(self, unit: Unit) -> Unit:
        """Only an HQ has air groups, an airfield or corps under it, so a unit of no stated kind is taken for one."""
        unit.kind = unit.kind or Formation.HQ
        self._hqs[unit] = None
        return unit

    def rename(self, unit: Unit, name: str) -> None:
        """The old name still finds it, until a new unit is declared under that name."""
        unit.former_names.append(unit.name)
        self.spellings.add(name, unit)
        unit.name, self._named[unit.side, _key(name)] = name, unit

    def free_former_name(self, name: str, side: Side | None) -> None:
        unit = self._named.get((side, _key(name)))
        if unit and _key(unit.name) != _key(name):
            del self._named[side, _key(name)]

    def remove(self, unit: Unit) -> None:
        self.place(unit, None)
        unit.gone, unit.cut_off = True, False
        self.all.pop(unit, None)
        for name in (unit.name, *unit.former_names):
            if self._named.get((unit.side, _key(name))) is unit:
                del self._named[unit.side, _key(name)]

    def place(self, unit: Unit, hex: Hex | None, expected: Hex | None = None, whereabouts: Hexes = ()) -> None:
        for x, y in unit.whereabouts:
            self._blocks[unit.side, x // _BLOCK, y // _BLOCK].pop(unit, None)
        unit.hex, unit.expected = hex, expected
        unit.sightings += bool(hex)
        unit.whereabouts = (hex,) if hex else whereabouts or ((expected,) if expected else ())
        for x, y in unit.whereabouts:
            self._blocks[unit.side, x // _BLOCK, y // _BLOCK][unit] = None

    def hqs(self, *sides: Side | None) -> list[Unit]:
        return [unit for side in sides for unit in self._hqs if unit.side is side and unit.is_hq and not unit.gone]

    def at(self, hex: Hex, side: Side | None) -> list[Unit]:
        """That side's units that are stated to be at a hex."""
        return [unit for unit in self._blocks.get((side, hex.x // _BLOCK, hex.y // _BLOCK), ()) if unit.hex == hex]

    def corps_holding(self, hex: Hex) -> Unit | None:
        for side in _BOTH_SIDES:
            for unit in self._blocks.get((side, hex.x // _BLOCK, hex.y // _BLOCK), ()):
                if unit.hex == hex and unit.is_corps:
                    return unit
        return None

    def around(self, hex: Hex, reach: int, side: Side | None) -> list[Unit]:
        """That side's units that may be within so many columns and rows of a hex."""
        columns, rows = (range(max(at - reach, 0) // _BLOCK, min(at + reach, 999) // _BLOCK + 1) for at in hex)
        found: dict[Unit, None] = {}
        for block in product([side], columns, rows):
            for unit in self._blocks.get(block, ()):
                for x, y in unit.whereabouts:
                    if abs(x - hex.x) <= reach and abs(y - hex.y) <= reach:
                        found[unit] = None
        return list(found)
