"""Hex names, and as much of the map as the log has stated."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.events import Step
from auditor.kit import Grid, Hex, HexCell, HexPath, name_key

GRIDS = (Grid.ODD_ROWS_EAST, Grid.EVEN_ROWS_EAST, Grid.SLANTING_EAST, Grid.SLANTING_WEST)
GROUND = ("clear", "mountain", "woods", "swamp", "city")  # a hex is of one of these
_HEX_NAME = re.compile(r"(([A-Z])\2{0,2})(\d{1,2})")


@lru_cache(maxsize=4096)
def locate(name: str) -> Hex:
    """A is row 1, and after Z come AA, BB and CC."""
    match = _HEX_NAME.fullmatch(name)
    assert match, "readers put only hex names in events"
    return Hex(int(match[3]), (len(match[1]) - 1) * 26 + ord(match[2]) - ord("A") + 1)


def name_of(cell: Hex) -> str:
    repeats, letter = divmod(cell.y - 1, 26)
    return f"{chr(ord('A') + letter) * (repeats + 1)}{cell.x}"


def hex_name(text: str) -> str | None:
    """The one spelling of a hex's name, or None if the text names no hex."""
    match = _HEX_NAME.fullmatch(text.strip().upper())
    return match and f"{match[1]}{int(match[3])}"


class Span(NamedTuple):
    """A distance, which has a range while the grid is unknown."""

    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.least}" if self.least == self.most else f"{self.least} to {self.most}"


@dataclass
class Map:
    grid: Grid | None = None
    terrain: dict[str, str] = field(default_factory=dict)
    told_by: dict[str, Side] = field(default_factory=dict)  # for terrain that one side gave in the course of play
    cities: dict[str, str] = field(default_factory=dict)  # the hex of each, by its name's key
    major_cities: set[str] = field(default_factory=set)
    minor_cities: set[str] = field(default_factory=set)
    entry_hexes: dict[Side, set[str]] = field(default_factory=dict)

    @property
    def grids(self) -> Sequence[Grid]:
        """Those that the map may have."""
        return [self.grid] if self.grid else GRIDS

    def distances(self, *route: str) -> list[int]:
        """The length of the shortest way along these hexes, on each grid that the map may have."""
        cells = [locate(name) for name in route]
        return [sum(map(grid.distance, cells, cells[1:])) for grid in self.grids]

    def distance(self, *route: str) -> Span:
        lengths = self.distances(*route)
        return Span(min(lengths), max(lengths))

    def city(self, name: str | None) -> str | None:
        return self.cities.get(name_key(name or ""))

    def terrain_of(self, step: Step) -> str | None:
        """A river or the map's edge says nothing of the ground."""
        mapped = self.terrain.get(step.hex or "")
        return step.terrain if step.terrain in GROUND else mapped or step.terrain

    def picture(self, origin: str | None, steps: Sequence[Step], fault: int) -> HexPath | None:
        """A path as evidence, where `fault` is an index into `steps`."""
        path = [Step(hex=origin), *steps] if origin else list(steps)
        names = [step.hex for step in path if step.hex]
        if not names or len(names) < len(path):
            return None
        lengths = self.distances(*names)
        grid = self.grid or GRIDS[lengths.index(min(lengths))]
        cells = tuple(
            HexCell(x=locate(name).x, y=locate(name).y, label=name, terrain=self.terrain_of(step))
            for name, step in zip(names, path, strict=True)
        )
        return HexPath(grid=grid.value, cells=cells, fault=fault + bool(origin))
