"""Whether a unit can get from one hex to another, where its path leaves hexes out."""

from collections.abc import Callable
from heapq import heappop, heappush

from auditor.kit import Grid, Hex

Step = Callable[[Hex, Hex], bool]


def shortest(grid: Grid, start: Hex, end: Hex, most: int, may_step: Step, stops: Callable[[Hex], bool]) -> int | None:
    """The fewest steps, if there is a way in `most`. Only the last may be into a hex that `stops` the unit."""
    best, frontier = {start: 0}, [(grid.distance(start, end), 0, start)]
    while frontier:
        estimate, behind, cell = heappop(frontier)  # `behind` is negative, to try the furthest advanced first
        if estimate > most:
            break
        if cell == end:
            return estimate
        if cell != start and stops(cell):
            continue
        for onward in grid.neighbours(cell):
            if 1 - behind < best.get(onward, most + 1) and may_step(cell, onward):
                best[onward] = 1 - behind
                heappush(frontier, (1 - behind + grid.distance(onward, end), behind - 1, onward))
    return None
