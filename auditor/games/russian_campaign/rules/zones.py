"""Enemy units and their zones of control, for any unit that moves or retreats."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.calendar import enemy_of
from auditor.games.russian_campaign.events import Journey, Step
from auditor.games.russian_campaign.geography import locate, name_of
from auditor.games.russian_campaign.replay.moments import Movement, Withdrawal
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.routes import shortest
from auditor.games.russian_campaign.rules import ADD_GRID, base_rule, recalled
from auditor.kit import Check, Grid, Hex, Query, Remarks, Setting, counted

_FURTHEST = 12  # hexes searched for a way round, if the log gives no smaller movement factor

STOPS = Setting("stops", True, "Whether a unit stops on entering a zone, and may not go straight to another.")
PINS = Setting("pins", True, "Whether a unit that starts the second impulse in a zone may not move.")
BLOCKS_RETREAT = Setting("blocks-retreat", True, "Whether a retreat may not enter a zone.")
ZONES = base_rule(
    "trc/zones-of-control",
    summary="a unit enters no enemy's hex, stops in an enemy zone of control, and retreats into none",
    explanation="""
        It may not go straight from one zone to another, nor leave one in the second impulse. A zone is the six hexes
        around an enemy combat unit whose hex is sure, or a hex marked `(zoc)`. A unit that an automatic victory removes
        in this impulse has none. Where a path leaves hexes out, any way within the movement factor will do that enemies
        and mountains leave open. The rule is not confirmed, so it asks for a ruling, and only about what is wrong on
        every possible grid.
    """,
    settings=[STOPS, PINS, BLOCKS_RETREAT],
)


class _Fault(NamedTuple):
    step: int
    deed: str  # follows the unit's name
    help: str


class Front:
    """A unit's enemies, on one grid."""

    def __init__(self, game: State, unit: Unit, grid: Grid, *, settled: bool = False) -> None:
        """With `settled`, only those that the log has followed all along, and that came before the unit did."""
        self.grid, self._game, self._unit, self._settled = grid, game, unit, settled
        self._zones: dict[Hex, Unit | None] = {}

    def holder(self, cell: Hex) -> Unit | None:
        return next(filter(self._counts, self._game.units.in_cell(cell)), None)

    def zone(self, cell: Hex) -> Unit | None:
        if cell not in self._zones:
            self._zones[cell] = next(filter(None, map(self.holder, self.grid.neighbours(cell))), None)
        return self._zones[cell]

    def way(self, start: Hex, end: Hex, most: int, *, zones: bool) -> int | None:
        def may_step(here: Hex, onward: Hex) -> bool:
            return not (self.holder(onward) or (zones and self.zone(here) and self.zone(onward)))

        def stops(cell: Hex) -> bool:
            return bool(zones and self.zone(cell)) or (is_lowlander and terrain.get(name_of(cell)) == "mountain")

        is_lowlander, terrain = self._unit.type not in (None, "mountain", "leader"), self._game.map.terrain
        return shortest(self.grid, start, end, most, may_step, stops)

    def has_retreat(self, start: Hex, hexes: int, end: Hex | None = None) -> bool:
        reached = {start}
        for distance in range(1, min(hexes, _FURTHEST) + 1):
            ring = {cell for last in reached for cell in self.grid.neighbours(last)}
            ring = {cell for cell in ring if self.grid.distance(start, cell) == distance}
            reached = {cell for cell in ring if not (self.holder(cell) or self.zone(cell))}
        return end in reached if end else bool(reached)

    def _counts(self, other: Unit) -> bool:
        game, side = self._game, self._unit.side
        if not (side and other.side == enemy_of(side) and other.is_combat_unit) or other.hex in game.impulse.overrun:
            return False
        return game.units.is_sure(other) and not (self._settled and game.stays.spare_impulses(other))


@ZONES.on(Movement)
def move_among_enemies(movement: Movement, game: State, check: Check) -> Remarks:
    move, unit, origin = movement
    if move.reported or unit.is_lost:
        return
    fronts = (Front(game, unit, grid, settled=isinstance(move, facts.Unlogged)) for grid in game.map.grids)
    faults = [next(_faults(movement, front, game, check), None) for front in fronts]
    yield from _report(faults, move, origin, unit, game, check)


def _report(
    faults: list[_Fault | None], line: Journey, origin: str | None, unit: Unit, game: State, check: Check
) -> Remarks:
    if faults[0] and all(faults):
        step, deed, help = faults[0]
        evidence = game.map.picture(origin, line.steps, step)
        yield Query(
            line,
            f"{unit.name} {deed}",
            help,
            rests_on=[facts.GRID],
            once=(line.file, line.line, unit),
            evidence=evidence,
        )
    elif any(faults):
        check.not_checked("whether some paths cross an enemy zone of control depends on the grid", ADD_GRID)


def _faults(movement: Movement, front: Front, game: State, check: Check) -> Iterator[_Fault]:
    move, unit, origin = movement
    for index, step in enumerate(move.steps):
        if step.hex and (enemy := front.holder(locate(step.hex))):
            help = f"go round it or, if {enemy.name} is no longer there, log its move or its loss first"
            yield _Fault(index, f"enters {step.hex}, which {enemy.name} holds", help)
    is_unlogged = isinstance(move, facts.Unlogged)
    if move.by != "land" or (isinstance(move, facts.Unlogged) and move.spare):
        return
    pinned_by = front.zone(locate(origin)) if origin else None
    is_own_impulse = unit.side == game.clock.side
    if pinned_by and check[PINS] and is_own_impulse and game.clock.impulse == 2 and unit not in game.impulse.moves:
        yield _Fault(0, f"leaves the ZOC of {pinned_by.name} at {origin} in the second impulse", recalled(PINS))
    # Another clause keeps most battlegroups out of zones altogether.
    zones = check[STOPS] and not (unit.battlegroup and unit.service != "SS" and not is_unlogged)
    has_stopped = game.clock.impulse and any(leg.move.by == "land" for leg in game.impulse.moves.get(unit, ()))
    if zones and pinned_by and has_stopped:
        yield _Fault(0, f"moves on after entering the ZOC of {pinned_by.name} at {origin}", recalled(STOPS))
    yield from _along(
        [Step(hex=origin), *move.steps], unit, front, zones=zones, only_ends=not move.origin and len(move.steps) == 1
    )


def _along(path: list[Step], unit: Unit, front: Front, *, zones: bool, only_ends: bool) -> Iterator[_Fault]:
    """With `only_ends`, even a move to the next hex may have gone the long way round."""
    factor = min(_FURTHEST if unit.movement_factor is None else unit.movement_factor, _FURTHEST)
    cells = [locate(step.hex) if step.hex else None for step in path]
    lengths = [front.grid.distance(start, end) if start and end else 1 for start, end in pairwise(cells)]
    slack = factor - sum(lengths)

    def zone_at(index: int) -> str | None:
        cell, place = cells[index], f" at {path[index].hex}" * bool(path[index].hex)
        if cell and (enemy := front.zone(cell)):
            return f"the ZOC of {enemy.name}{place}"
        return f"an enemy ZOC{place}" if path[index].enemy_zoc else None

    for index, (start, end) in enumerate(pairwise(cells)):
        here = zone_at(index) if zones else None
        if here and index:
            yield _Fault(index, f"moves on after entering {here}", recalled(STOPS))
        elif here and lengths[index] == 1 and not (only_ends and slack > 0) and (there := zone_at(index + 1)):
            yield _Fault(index, f"goes straight from {here} into {there}", recalled(STOPS))
        elif start and end and (lengths[index] > 1 or only_ends) and slack >= 0:  # one too long is another rule's
            steps = front.way(start, end, lengths[index] + slack, zones=zones)
            if steps is None:
                ends = f"from {path[index].hex} to {path[index + 1].hex} within {counted(factor, 'hex', 'hexes')}"
                help = "if there is one, write the whole path, as in `K10-K11-K12`"
                yield _Fault(index, f"has no way {ends} that enemy units, their ZOCs and mountains leave open", help)
            else:
                slack -= steps - lengths[index]


@ZONES.on(Withdrawal)
def retreat_among_enemies(withdrawal: Withdrawal, game: State, check: Check) -> Remarks:
    line, units, _ = withdrawal
    unit = next((unit for unit in units if not unit.battlegroup or unit.service == "SS"), None)
    if unit and check[BLOCKS_RETREAT]:
        faults = [next(_obstacles(line, Front(game, unit, grid)), None) for grid in game.map.grids]
        yield from _report(faults, line, line.origin, unit, game, check)


def _obstacles(line: Journey, front: Front) -> Iterator[_Fault]:
    help = f"choose another path; {recalled(BLOCKS_RETREAT)}"
    for index, step in enumerate(line.steps):
        if step.hex and (enemy := front.holder(locate(step.hex))):
            yield _Fault(index, f"retreats into {step.hex}, which {enemy.name} holds", help)
        elif step.hex and (enemy := front.zone(locate(step.hex))):
            yield _Fault(index, f"retreats into the ZOC of {enemy.name} at {step.hex}", help)
        elif step.enemy_zoc:
            yield _Fault(index, "retreats into an enemy ZOC", help)
    if line.origin and line.destination and len(line.steps) == 1:
        start, end = locate(line.origin), locate(line.destination)
        if front.grid.distance(start, end) == 2 and not front.has_retreat(start, 2, end):
            yield _Fault(0, f"can retreat to {line.destination} only through an enemy's hex or ZOC", help)
