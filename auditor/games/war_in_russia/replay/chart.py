"""The map, as far as the log has described it."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from auditor.games.war_in_russia.events import Area
from auditor.games.war_in_russia.replay.spelling import Spellings
from auditor.games.war_in_russia.settings import GRID, GRIDS, LENINGRAD, hex_at
from auditor.games.war_in_russia.words import Side
from auditor.kit import Grid, Hex, Maybe, Terms, name_key, unanimous

OBSTACLES = ("river", "swamp", "mountain")


class HexSet:
    """Hexes as one bit mask a row, so that neither a rectangle's width nor their number slows a look-up."""

    def __init__(self) -> None:
        self._rows: dict[int, int] = {}

    def __contains__(self, hex: Hex) -> bool:
        return bool(self._rows.get(hex.y, 0) >> hex.x & 1)

    def mark(self, area: Area, present: bool = True) -> None:
        mask = (1 << area.east + 1) - (1 << area.west)
        for y in range(area.north, area.south + 1):
            row = self._rows.get(y, 0)
            self._rows[y] = row | mask if present else row & ~mask


@dataclass(eq=False)
class Town:
    name: str
    hex: Hex | None = None
    holder: Side | None = None  # remembered until the log says where the city lies
    fall_is_logged: bool = False


class Chart:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self.stated_grid: Grid | None = None
        self.east_edge: int | None = None
        self.complete = False
        self._terrain: defaultdict[str, HexSet] = defaultdict(HexSet)
        self._obstacles: dict[Hex, frozenset[str]] = {}
        self._bridges: defaultdict[Hex, set[frozenset[Hex]]] = defaultdict(set)
        self._regions: dict[str, HexSet] = {}
        self._held = {side: HexSet() for side in Side}
        self._unsettled: dict[Hex, set[Hashable]] = {}  # for each hex, the unconfirmed plots that may have taken it
        self.towns: dict[str, Town] = {}
        self.newcomers: list[Town] = []  # first mentioned since the replay last looked
        self.spellings = Spellings[Town]()
        self._towns_at: dict[Hex, Town] = {}
        self.place_town("Leningrad", hex_at(terms[LENINGRAD]))

    @property
    def grids(self) -> tuple[Grid, ...]:
        """The grids that the map may have. What the players agreed in their pack outranks one player's log."""
        if (setting := self._terms[GRID]) != GRID.default:
            return (Grid(setting),)
        return (self.stated_grid,) if self.stated_grid else GRIDS

    @property
    def has_terrain(self) -> bool:
        return self.complete or bool(self._terrain)

    def within(self, reach: int, a: Hex, b: Hex) -> Maybe:
        return unanimous(grid.distance(a, b) <= reach for grid in self.grids)

    def add_terrain(self, terrain: str, areas: Iterable[Area]) -> None:
        self._obstacles.clear()
        for area in areas:
            self._terrain[terrain].mark(area)

    def add_bridge(self, bank: Hex, river: Hex, far_bank: Hex) -> None:
        self._bridges[river].add(frozenset((bank, far_bank)))
        self.add_terrain("river", [Area.between(river, river)])
        self.add_terrain("rail", [Area.between(hex, hex) for hex in (bank, river, far_bank)])

    def obstacles(self, hex: Hex) -> frozenset[str] | None:
        """Which of river, swamp and mountain a hex has; None if the map is silent."""
        found = self._obstacles.get(hex)
        if found is None:
            found = self._obstacles[hex] = frozenset(name for name in OBSTACLES if self._has(name, hex))
        return found if found or self.complete else None

    def has_bridge(self, river: Hex) -> bool:
        return river in self._bridges

    def bridges(self, origin: Hex | None, river: Hex, onward: Hex | None) -> bool:
        """Whether the step in, and any step out, follow one rail line."""
        return any(origin in ends and (onward is None or onward in ends) for ends in self._bridges.get(river, ()))

    def is_key_point(self, hex: Hex) -> Maybe:
        if hex in self._towns_at or self._has("rail", hex):
            return True
        return False if self.complete else None

    def _has(self, terrain: str, hex: Hex) -> bool:
        return terrain in self._terrain and hex in self._terrain[terrain]

    def add_region(self, name: str, areas: Iterable[Area]) -> None:
        region = self._regions.setdefault(_region_key(name), HexSet())
        for area in areas:
            region.mark(area)

    def region(self, name: str) -> HexSet | None:
        return self._regions.get(_region_key(name)) if self._regions else None

    def town(self, name: str) -> Town | None:
        return self.towns.get(name_key(name))

    def town_at(self, hex: Hex) -> Town | None:
        return self._towns_at.get(hex)

    def name_town(self, name: str) -> Town:
        if (town := self.town(name)) is None:
            town = self.towns[name_key(name)] = Town(name)
            self.newcomers.append(town)
            self.spellings.add(name, town)
        return town

    def place_town(self, name: str, hex: Hex) -> None:
        town = self.name_town(name)
        if town.hex and self._towns_at.get(town.hex) is town:
            del self._towns_at[town.hex]
        if town.holder and not town.hex:
            self.give(Area.between(hex, hex), town.holder)
        town.hex, self._towns_at[hex] = hex, town

    def holder(self, hex: Hex) -> Side | None:
        """Who holds a hex; None if nobody is said to, or if a plot that was never confirmed may have taken it."""
        return None if hex in self._unsettled else self.last_holder(hex)

    def last_holder(self, hex: Hex) -> Side | None:
        for side, held in self._held.items():
            if hex in held:
                return side
        return None

    def give(self, area: Area, side: Side) -> None:
        self._held[side].mark(area)
        self._held[side.enemy].mark(area, present=False)
        if not self._unsettled:
            return
        columns, rows = range(area.west, area.east + 1), range(area.north, area.south + 1)
        if len(columns) * len(rows) <= len(self._unsettled):
            settled = [Hex(x, y) for x in columns for y in rows]
        else:
            settled = [hex for hex in self._unsettled if hex.x in columns and hex.y in rows]
        for hex in settled:
            self._unsettled.pop(hex, None)

    def unsettle(self, hex: Hex, claim: Hashable) -> None:
        self._unsettled.setdefault(hex, set()).add(claim)

    def withdraw(self, hex: Hex, claim: Hashable) -> None:
        claims = self._unsettled.get(hex, set())
        claims.discard(claim)
        if not claims:
            self._unsettled.pop(hex, None)

    def is_unsettled(self, hex: Hex) -> bool:
        return hex in self._unsettled


@lru_cache(maxsize=64)
def _region_key(name: str) -> str:
    return " ".join(word for word in re.findall(r"\w+", name_key(name)) if word not in ("the", "river"))
