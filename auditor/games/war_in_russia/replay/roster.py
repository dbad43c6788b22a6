"""Finds a corps or an HQ by any spelling of any of its names, or by its place."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product

from auditor.games.war_in_russia.replay.units import Hexes, Unit
from auditor.games.war_in_russia.words import SIDES, Formation, Side, nation_named, side_of
from auditor.kit import Hex, Names, UnitKey, unit_key

_BLOCK = 8  # units are filed by square blocks of this many hexes a side
_BOTH_SIDES = tuple(Side)


class Roster:
    def __init__(self, is_another: Callable[[str, Unit], bool]) -> None:
        """`is_another` is asked whether a new name is a new unit's, where it may also stand for a known one."""
        self.all: dict[Unit, None] = {}  # an ordered set
        self.newcomers: list[Unit] = []  # first mentioned since the replay last looked
        self._is_another = is_another
        self._names = {side: Names[Unit]() for side in (*Side, None)}
        self._gone = {side: Names[Unit]() for side in (*Side, None)}
        self._synonyms: dict[UnitKey, str] = {}
        self._mentions = 0
        self._hqs: dict[Unit, None] = {}  # all that have been taken for one
        self._blocks: dict[tuple[Side | None, int, int], dict[Unit, None]] = defaultdict(dict)

    def find(self, name: str, *sides: Side | None) -> Unit | None:
        """The unit of the first of these sides that has one so called. "Soviet 4th Army" names its own side."""
        for side in sides:
            if unit := self._names[side].find(name):
                return unit
        side, nation, rest = split_owner(name)
        unit = self._names[side].find(rest) if side and side in sides else None
        return unit if unit and (nation is None or unit.nation in (None, nation)) else None

    def alike(self, name: str, *sides: Side | None) -> Unit | None:
        """Of the units that a name may stand for, the one that was last mentioned."""
        units = (unit for side in sides for unit in self._names[side].alike(name))
        return max(units, key=lambda unit: unit.last_mention, default=None)

    def forerunner(self, unit: Unit) -> Unit | None:
        """If the log has just named this unit for the first time: the last one of its name that is gone."""
        return self._gone[unit.side].find(unit.name) if unit in self.newcomers else None

    def claim(self, name: str, side: Side | None) -> Unit:
        """That side's unit of this name, which is new if the log has not mentioned it."""
        unit = self.find(name, side, None) or self._under_another_name(name, side) or self._enlist(name, side)
        if unit.side is None and side:
            self._assign(unit, side)
        self._mentions += 1
        unit.last_mention = self._mentions
        return unit

    def declare(self, name: str, side: Side | None, nation: str | None, kind: Formation | None) -> None:
        """A declaration may start a new unit: under a name that one has given up, or beside one of another sort."""
        if (unit := self._names[side].find(name)) is None:
            return
        if unit_key(name) in map(unit_key, unit.former_names) and unit_key(name) != unit_key(unit.name):
            self._names[side].remove(name)
        elif (
            self._names[side].as_spelt(name) is None and not unit.may_be(nation, kind) and self._is_another(name, unit)
        ):
            self._enlist(name, side)

    def expect_aliases(self, pairs: Iterable[tuple[str, str]]) -> None:
        """These names will be declared to be one unit's, and may be used before that."""
        self._synonyms = {unit_key(name): other for pair in pairs for name, other in (pair, pair[::-1])}

    def add_name(self, unit: Unit, name: str) -> None:
        names = self._names[unit.side]
        if names.find(name) not in (None, unit):
            names.remove(name)
        names.add(name, unit)
        unit.names[name] = None

    def rename(self, unit: Unit, name: str) -> None:
        """The old name still finds it, until a new unit is declared under that name."""
        unit.former_names.append(unit.name)
        unit.name = name
        self.add_name(unit, name)

    def remove(self, unit: Unit) -> None:
        unit.last_seen = unit.whereabouts
        self.place(unit, None)
        unit.gone, unit.cut_off = True, False
        self.all.pop(unit, None)
        self._gone[unit.side].remove(unit.name)
        self._gone[unit.side].add(unit.name, unit)
        self._forget_names(unit)

    def _under_another_name(self, name: str, side: Side | None) -> Unit | None:
        sides = (side, None) if side else self._names
        synonym = self._synonyms.get(unit_key(name))
        unit = self.find(synonym, *sides) if synonym else None
        if unit is None and (other := self.alike(name, *sides)) and not self._is_another(name, other):
            unit = other
        if unit:
            self.add_name(unit, name)
        return unit

    def _enlist(self, name: str, side: Side | None) -> Unit:
        unit = Unit(name, side, names={name: None})
        unit.namesake = self._gone[side].find(name) or next(iter(self._gone[side].alike(name)), None)
        self._names[side].add(name, unit)
        if synonym := self._synonyms.get(unit_key(name)):
            unit.names[synonym] = None  # a rule may know it by that name
        self.all[unit] = None
        self.newcomers.append(unit)
        return unit

    def _assign(self, unit: Unit, side: Side) -> None:
        """File a unit again, under the side that it turns out to have."""
        hex, expected, whereabouts = unit.hex, unit.expected, unit.whereabouts
        self.place(unit, None)
        self._forget_names(unit)
        unit.side = side
        for name in unit.names:
            self._names[side].add(name, unit)
        self.place(unit, hex, expected, whereabouts)

    def _forget_names(self, unit: Unit) -> None:
        for name in unit.names:
            if self._names[unit.side].find(name) is unit:
                self._names[unit.side].remove(name)

    def as_hq(self, unit: Unit) -> Unit:
        """Only an HQ has air groups, an airfield or corps under it, so a unit of no stated kind is taken for one."""
        unit.kind = unit.kind or Formation.HQ
        self._hqs[unit] = None
        return unit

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


def split_owner(name: str) -> tuple[Side | None, str | None, str]:
    """The side and the nation that a name begins with, as "the Soviet 4th Army" does, and the rest of it."""
    first, _, rest = name.lower().removeprefix("the ").partition(" ")
    nation = nation_named(first)
    side = side_of(nation) if nation else SIDES.get(first)
    return (side, nation, rest) if side and rest else (None, None, name)
