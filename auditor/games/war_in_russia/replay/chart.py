"""The map, as far as the log has described it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from auditor.games.war_in_russia.events import Area, Plot
from auditor.games.war_in_russia.replay.units import Roster
from auditor.games.war_in_russia.settings import GRID, GRIDS, LENINGRAD, hex_at
from auditor.games.war_in_russia.words import OBSTACLES, Side
from auditor.kit import Grid, Hex, Maybe, Spellings, Terms, name_key, unanimous


class HexSet:
    """Hexes as one bit mask a row, so that neither a rectangle's width nor their number slows a look-up."""

    def __init__(self) -> None:
        self._rows: dict[int, int] = {}

    def __contains__(self, hex: Hex) -> bool:
        return bool(self._rows.get(hex.y, 0) >> hex.x & 1)

    def mark(self, areas: Iterable[Area], present: bool = True) -> None:
        for area in areas:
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
    def __init__(self, terms: Terms, units: Roster) -> None:
        self._terms, self._units = terms, units
        self.stated_grid: Grid | None = None
        self.east_edge: int | None = None
        self.complete = False
        self.terrain: defaultdict[str, HexSet] = defaultdict(HexSet)
        self.bridges: defaultdict[Hex, set[frozenset[Hex]]] = defaultdict(set)
        self._regions: dict[str, HexSet] = {}
        self.held = {side: HexSet() for side in Side}  # as each hex was last given
        self.fresh = {side: HexSet() for side in Side}  # given since that side's last turn that the log does not show
        self.unsettled: dict[Hex, set[Plot]] = {}  # for each hex, the unconfirmed plots that may have taken it
        self.towns: dict[str, Town] = {}
        self.newcomers: list[Town] = []  # first mentioned since the replay last looked
        self.spellings = Spellings[Town]()
        self.towns_at: dict[Hex, Town] = {}
        self.place_town("Leningrad", hex_at(terms[LENINGRAD]))

    @property
    def grids(self) -> tuple[Grid, ...]:
        """The grids that the map may have. What the players agreed in their pack outranks one player's log."""
        if (setting := self._terms[GRID]) != GRID.default:
            return (Grid(setting),)
        return (self.stated_grid,) if self.stated_grid else GRIDS

    def within(self, reach: int, a: Hex, b: Hex) -> Maybe:
        return unanimous(grid.distance(a, b) <= reach for grid in self.grids)

    def obstacles(self, hex: Hex) -> frozenset[str] | None:
        """Which of river, swamp and mountain a hex has; None if the map is silent."""
        found = frozenset([name for name, hexes in self.terrain.items() if name in OBSTACLES and hex in hexes])
        return found if found or self.complete else None

    def follows_bridge(self, origin: Hex | None, river: Hex, onward: Hex | None) -> bool:
        """Whether the step in, and any step out, follow one rail line."""
        return any(origin in ends and (onward is None or onward in ends) for ends in self.bridges.get(river, ()))

    def is_key_point(self, hex: Hex) -> Maybe:
        return hex in self.towns_at or hex in self.terrain.get("rail", ()) or (False if self.complete else None)

    def add_region(self, name: str, areas: Iterable[Area]) -> None:
        self._regions.setdefault(_region_key(name), HexSet()).mark(areas)

    def region(self, name: str) -> HexSet | None:
        return self._regions.get(_region_key(name))

    def town(self, name: str) -> Town | None:
        return self.towns.get(name_key(name))

    def name_town(self, name: str) -> Town:
        if (town := self.town(name)) is None:
            town = self.towns[name_key(name)] = Town(name)
            self.newcomers.append(town)
            self.spellings.add(name, town)
        return town

    def place_town(self, name: str, hex: Hex) -> None:
        town = self.name_town(name)
        if town.hex and self.towns_at.get(town.hex) is town:
            del self.towns_at[town.hex]
        if town.holder and not town.hex:
            self.give(Area.between(hex, hex), town.holder)
        town.hex, self.towns_at[hex] = hex, town

    def holder(self, hex: Hex, *, as_last_known: bool = False) -> Side | None:
        """Who holds a hex; None if nobody is said to, or if a plot that was never confirmed may have taken it."""
        if corps := self._units.corps_holding(hex):
            return corps.side
        if as_last_known or hex not in self.unsettled:
            for side, held in self.held.items():
                if hex in held:
                    return side
        return None

    def give(self, area: Area, side: Side) -> None:
        self.held[side].mark([area])
        self.held[side.enemy].mark([area], present=False)
        for hexes in self.fresh.values():
            hexes.mark([area])
        columns, rows = range(area.west, area.east + 1), range(area.north, area.south + 1)
        if len(columns) * len(rows) <= len(self.unsettled):
            settled = [Hex(x, y) for x in columns for y in rows]
        else:
            settled = [hex for hex in self.unsettled if hex.x in columns and hex.y in rows]
        for hex in settled:
            self.unsettled.pop(hex, None)

    def withdraw(self, hex: Hex, claim: Plot) -> None:
        claims = self.unsettled.get(hex, set())
        claims.discard(claim)
        if not claims:
            self.unsettled.pop(hex, None)


@lru_cache(maxsize=64)
def _region_key(name: str) -> str:
    return " ".join(word for word in re.findall(r"\w+", name_key(name)) if word not in ("the", "river"))
