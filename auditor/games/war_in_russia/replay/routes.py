"""Walks a plot over the map, under each grid that the map may have."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from auditor.games.war_in_russia.events import Plot, Term
from auditor.games.war_in_russia.replay.chart import Chart
from auditor.games.war_in_russia.replay.units import Unit
from auditor.kit import Doubt, Grid, Hex, Maybe, listed

PAUSE, STATIC = "0", "S"
LONGEST_WALK = 12  # slots; the game has five, and what lies far beyond them is only too long
_GROUND = {term: frozenset({term} - {"clear"}) for term in ("clear", "river", "bridge", "swamp", "mountain")}
_RIVER, _BRIDGE = _GROUND["river"], _GROUND["bridge"]


class Step(NamedTuple):
    """One move of a plot, with what is known of the hex that it enters."""

    slot: int
    hex: Hex | None
    ground: frozenset[str] | None  # a river that is crossed by its rail bridge is "bridge" here
    enemy: Maybe

    def has(self, terrain: str) -> Maybe:
        return None if self.ground is None else terrain in self.ground


class Route(NamedTuple):
    grid: Grid
    steps: tuple[Step, ...]


class Dispute(NamedTuple):
    """A term of `through` that the map contradicts."""

    slot: int
    hex: Hex
    term: Term
    map_says: str
    about_river: bool


class Plotted(NamedTuple):
    """A plot as ordered. Rules may subscribe to it."""

    order: Plot
    unit: Unit
    start: Hex | None
    start_doubt: Doubt | None
    routes: tuple[Route, ...]  # one for each different path that the grids give
    disputes: tuple[Dispute, ...]

    def as_told(self) -> Route:
        """The route by the words of `through` alone, which no doubt about the map or the start can touch."""
        return Route(self.routes[0].grid, _told(tuple(step.slot for step in self.routes[0].steps), self.order.through))

    def as_stated(self) -> "Plotted":
        """With no start, if that was only our guess at where an earlier plot ended. A guess clears no plot."""
        if self.start in (None, self.unit.hex, self.unit.stated_expected):
            return self
        return self._replace(start=None, routes=(self.as_told(),))


def headings(digits: str, directions: Mapping[str, str]) -> tuple[tuple[int, str], ...]:
    """The slot and compass direction of each move."""
    return tuple(
        [
            (slot, directions.get(digit, ""))
            for slot, digit in enumerate(digits[:LONGEST_WALK])
            if digit not in (PAUSE, STATIC)
        ]
    )


@lru_cache(maxsize=16384)
def _next_hex(grid: Grid, hex: Hex, direction: str) -> Hex | None:
    found = grid.step(hex, direction)
    return found if found and min(found) >= 0 else None


def _path(grid: Grid, start: Hex, moves: Sequence[tuple[int, str]]) -> tuple[Hex | None, ...]:
    hex: Hex | None = start
    return tuple([hex := hex and _next_hex(grid, hex, direction) for _, direction in moves])


def walk(
    order: Plot,
    unit: Unit,
    start_doubt: Doubt | None,
    moves: Sequence[tuple[int, str]],
    chart: Chart,
    is_enemy: Callable[[Hex], Maybe],
) -> Plotted:
    start, grids = unit.hex or unit.expected, chart.grids
    slots = tuple([slot for slot, _ in moves])
    if start is None:
        return Plotted(order, unit, None, start_doubt, (Route(grids[0], _told(slots, order.through)),), ())
    paths: dict[tuple[Hex | None, ...], Grid] = {}
    for grid in grids:
        paths.setdefault(_path(grid, start, moves), grid)
    enemies = {hex: hex and is_enemy(hex) for hex in set().union(*paths)}
    routes = [Route(grid, _mapped(slots, start, path, chart, enemies)) for path, grid in paths.items()]
    disputes: tuple[Dispute, ...] = ()
    if order.through:
        disputes = () if start_doubt else _disputes(routes, order.through, chart)
        routes = [Route(grid, tuple(map(_blend, steps, order.through))) for grid, steps in routes]
    return Plotted(order, unit, start, start_doubt, tuple(routes), disputes)


@lru_cache(maxsize=1024)
def _told(slots: tuple[int, ...], terms: tuple[Term, ...] | None) -> tuple[Step, ...]:
    if terms is None:
        return tuple(Step(slot, None, None, None) for slot in slots)
    return tuple(Step(slot, None, _GROUND[term.terrain], term.enemy) for slot, term in zip(slots, terms, strict=False))


def _mapped(
    slots: tuple[int, ...], start: Hex, path: tuple[Hex | None, ...], chart: Chart, enemies: Mapping[Hex | None, Maybe]
) -> tuple[Step, ...]:
    steps = []
    for index, hex in enumerate(path):
        ground = hex and chart.obstacles(hex)
        if hex and ground and "river" in ground:
            origin, onward = (start, *path)[index], (*path, None)[index + 1]
            ground = ground - _RIVER | _BRIDGE if chart.bridges(origin, hex, onward) else ground
        steps.append(Step(slots[index], hex, ground, enemies[hex]))
    return tuple(steps)


def _blend(step: Step, term: Term) -> Step:
    """A term is preferred to the map, which still adds what one word cannot say: a river in a swamp, or its bridge."""
    told = _GROUND[term.terrain]
    ground = step.ground if step.ground and _fits(term, step.ground) else told
    if told == _BRIDGE:
        ground = ground - _RIVER | _BRIDGE
    return Step(step.slot, step.hex, ground, step.enemy if term.enemy is None else term.enemy)


def _fits(term: Term, ground: frozenset[str]) -> bool:
    if term.terrain in ("river", "bridge"):
        return bool(ground & (_RIVER | _BRIDGE))
    return not ground if term.terrain == "clear" else term.terrain in ground


def _disputes(routes: Sequence[Route], terms: Sequence[Term], chart: Chart) -> tuple[Dispute, ...]:
    """Only a term that is wrong under every grid is disputed."""
    found = []
    for term, *steps in zip(terms, *(route.steps for route in routes), strict=False):
        objections = [_objection(term, step, chart) for step in steps]
        if all(objections):
            step = steps[0]
            about_river = term.terrain in ("river", "bridge") or bool(step.has("river") or step.has("bridge"))
            found.append(Dispute(step.slot, step.hex, term, objections[0], about_river))
    return tuple(found)


def _objection(term: Term, step: Step, chart: Chart) -> str:
    if step.hex and step.ground is not None:
        if not _fits(term, step.ground):
            return listed(sorted(step.ground)) or "clear"
        if term.terrain == "bridge" and "river" in step.ground and (chart.complete or chart.has_bridge(step.hex)):
            return "a river with no rail bridge along this plot"
    if None not in (term.enemy, step.enemy) and term.enemy != step.enemy:
        return "enemy ground" if step.enemy else "friendly ground"
    return ""
