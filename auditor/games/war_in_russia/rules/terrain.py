"""House rules 3 and 4: mountains, swamps and rivers in enemy hands."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.facts import CONTROL, KIND, TERRAIN, TROOPS, WEATHER
from auditor.games.war_in_russia.replay.field import NO_GRID
from auditor.games.war_in_russia.replay.routes import Dispute, Plotted, Step
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.rules import other_reading
from auditor.games.war_in_russia.rules import plotting as plots
from auditor.games.war_in_russia.rules.plotting import Fault, legal_plot, pointing, replot
from auditor.kit import Breach, Check, Doubt, Fact, Maybe, Missing, Query, Remarks, unanimous

ROUGH = HOUSE_RULES.rule(
    "wir/rough-terrain-stop",
    source="house rule 3",
    summary="a corps stops on entering an enemy mountain or swamp; swamps freeze in snow",
    explanation="""
        Only pauses and static attacks may follow that step. Control is taken as it stands when the plot is ordered.
        Swamps count as clear in snow and blizzard; mountains never do. An infantry corps passes through mountains if it
        has a mountain division, and as many of them as of all other non-mobile divisions. A `through` term that the map
        contradicts needs a ruling.
    """,
    settings=[plots.ROUGH_ENTRY, plots.INFANTRY_MEANS, plots.EXEMPTION_FOR],
)
RIVER = HOUSE_RULES.rule(
    "wir/river-crossing",
    source="house rule 4",
    summary="crossing an enemy river costs one plot, unless by rail bridge or in snow",
    explanation="""
        Each crossing needs a pause (0) of its own, anywhere earlier in the plot. River hexes that are entered one after
        the other are one crossing. A rail bridge counts only where the log shows it, and only if the step in and any
        step out follow that line. Rivers count as clear in snow and blizzard. A `through` term that the map contradicts
        needs a ruling.
    """,
    settings=[plots.RIVER_PAUSE, plots.RIVER_TRIGGER, plots.ADJACENT_RIVERS, plots.STATIC_PAUSES],
)

_THROUGH = "or add `through` and a term for each move, such as `through enemy river, clear`"


class _Gap(NamedTuple):
    """A fact that the log lacks. It is asked for once for each key."""

    key: Hashable
    reason: str
    help: str


class _Judged(NamedTuple):
    found: Maybe
    fault: Fault  # under the grid that is worst for the plot
    as_told: bool  # whether `through` alone proves it


@ROUGH.on(Plotted)
def stop_in_rough_terrain(plotted: Plotted, game: State, check: Check) -> Remarks:
    plotted = plotted.as_stated()
    yield from _query_disputes(plotted, game, about_river=False)
    if len(plotted.routes[0].steps) < 2 or _is_open_going(plotted, check):
        return
    unit = plotted.unit
    mountaineer = plots.is_mountaineer(unit, game)
    if unit.kind is None and check[plots.EXEMPTION_FOR] == "infantry corps" and _outruns_infantry(plotted, game):
        mountaineer = False
    judged = _judge(plotted, game, lambda steps: plots.rough_fault(steps, game.frozen, mountaineer, game))
    step, slot = judged.fault.step, judged.fault.slot
    if step is None:
        return
    is_swamp = step.has("swamp") and not game.frozen
    if not judged.found:
        gap = _ground_gap(plotted, step, game) or _last_gap(plotted, judged, game, is_swamp=bool(is_swamp))
        yield _ask(plotted, step, "may have to stop in a mountain or swamp", gap, game)
        return
    where = f"the enemy {'swamp' if is_swamp else 'mountain'}{_at(step, judged)}"
    message, label = f"{unit.name} moves on after entering {where}", "the corps must have stopped before this step"
    if slot == step.slot:
        message, label = f"{unit.name} enters {where} after another move", "this must be the plot's only move"
    rests_on = [] if judged.as_told else _map_facts(plotted, game)
    rests_on += [WEATHER] if is_swamp else [KIND.of(unit), TROOPS.of(unit)]
    legal = legal_plot(plotted, game, stop_before=slot)
    yield Breach(
        plotted.order, message, replot(legal), rests_on=rests_on, **pointing(plotted, game, slot, label, legal)
    )


@RIVER.on(Plotted)
def pause_for_rivers(plotted: Plotted, game: State, check: Check) -> Remarks:
    plotted = plotted.as_stated()
    yield from _query_disputes(plotted, game, about_river=True)
    if game.frozen or _is_open_going(plotted, check):
        return
    digits = plotted.order.digits
    judged = _judge(plotted, game, lambda steps: plots.river_fault(digits, steps, game))
    step = judged.fault.step
    if step is None:
        return
    if not judged.found:
        yield _ask(
            plotted, step, "may need a pause for a river", _ground_gap(plotted, step, game) or _grid_gap(plotted), game
        )
        return
    its_own = " of its own" if "0" in digits[: step.slot] else ""
    message = f"{plotted.unit.name} crosses the enemy river{_at(step, judged)} without a pause{its_own}"
    help = replot(legal := legal_plot(plotted, game))
    if not any(plots.river_fault(digits, route.steps, game, "also inside").found for route in plotted.routes):
        help += other_reading(plots.RIVER_PAUSE, "also inside")
    rests_on = [WEATHER, *([] if judged.as_told else _map_facts(plotted, game))]
    pointer = pointing(plotted, game, step.slot, "this step enters the river", legal)
    yield Breach(
        plotted.order, message, help, rests_on=rests_on, once=None if game.weather else game.current, **pointer
    )


def _map_facts(plotted: Plotted, game: State) -> list[Fact | Doubt | None]:
    """What it rests on that a plot enters such ground, where only the map says so."""
    return [plotted.start_doubt, TERRAIN, CONTROL.of(plotted.unit.side), game.field.grid_doubt]


def _is_open_going(plotted: Plotted, check: Check) -> bool:
    """Whether every step is known to be over clear or friendly ground, as most are."""
    if plotted.start and plotted.start_doubt:
        check.not_checked("some plots were walked from where a corps is only expected to be")
    for route in plotted.routes:
        for step in route.steps:
            if step.enemy is not False and (step.ground or step.ground is None):
                return False
    return True


def _outruns_infantry(plotted: Plotted, game: State) -> bool:
    return plots.slot_past_infantry_pace(plotted.order.digits, game) is not None


def _at(step: Step, judged: _Judged) -> str:
    return f" at {step.hex}" if step.hex and not judged.as_told else ""


def _judge(plotted: Plotted, game: State, fault_in: Callable[[Sequence[Step]], Fault]) -> _Judged:
    """Judge the moves that the game has slots for. A disputed step supports no accusation."""
    disputed = {dispute.slot for dispute in plotted.disputes}
    most = game.terms[plots.SLOTS]

    def judge(steps: Sequence[Step]) -> Fault:
        if disputed:
            steps = [step._replace(enemy=False) if step.slot in disputed else step for step in steps]
        return fault_in(steps[:most])

    faults = [judge(route.steps) for route in plotted.routes]
    worst = faults[0] if len(faults) == 1 else max(faults, key=lambda fault: (False, None, True).index(fault.found))
    if worst.found is False:
        return _Judged(False, worst, as_told=False)
    found = unanimous(fault.found for fault in faults)
    if plotted.order.through and (told := judge(plotted.as_told().steps)).found:
        if plotted.start is None or plotted.start_doubt:
            return _Judged(True, told, as_told=True)
        return _Judged(found, worst, as_told=bool(found))
    return _Judged(found, worst, as_told=False)


def _ground_gap(plotted: Plotted, step: Step, game: State) -> _Gap | None:
    """The first thing about the ground that the log would have to add."""
    unit = plotted.unit
    if step.ground is not None and step.enemy is None and plotted.start is None:
        help = "put `enemy` or `friendly` before the term"
        return _Gap(plotted.order, "the log does not say who holds that hex", help)
    if step.ground is None and not game.chart.has_terrain and plotted.start is None:
        return _Gap("map", "the log has no map", f"give the map and where the corps is, {_THROUGH}")
    if step.ground is None and plotted.start is None:
        reason = "no line says where its last plot ended" if unit.expected else "the log does not say where it starts"
        return _Gap(("start", unit, unit.sightings), reason, f"add `{unit.name}: at X,Y`, {_THROUGH}")
    if step.ground is None:
        help = f"list the rivers, swamps and mountains and add `elsewhere clear`, {_THROUGH}"
        return _Gap(("terrain", unit), f"the map does not give the terrain of {step.hex or 'that hex'}", help)
    if step.enemy is None:
        help = f"add `Soviet holds {step.hex}` or `Axis holds {step.hex}`"
        if step.hex and game.chart.is_unsettled(step.hex):
            return _Gap((step.hex, unit), f"an earlier plot may have taken {step.hex}", f"{help}, or that `reached`")
        return _Gap((step.hex, unit), f"the log does not say who holds {step.hex}", help)
    return None


def _grid_gap(plotted: Plotted) -> _Gap:
    return _Gap(("grid", plotted.unit), NO_GRID.reason, NO_GRID.help)


def _last_gap(plotted: Plotted, judged: _Judged, game: State, *, is_swamp: bool) -> _Gap:
    """What leaves a stop open, where the ground is known."""
    if judged.fault.found:
        return _grid_gap(plotted)
    if is_swamp and (weather := game.ledger.lacks(WEATHER)):
        return _Gap(game.current, weather.reason, weather.help)
    unit = plotted.unit
    help = f"add `{unit.name}: NATION infantry corps; has 2 mountain, 1 infantry` or the like"
    return _Gap(("divisions", unit), "the log does not show whether it has mountain divisions enough", help)


def _ask(plotted: Plotted, step: Step, risk: str, gap: _Gap, game: State) -> Missing:
    message = f"{plotted.unit.name} {risk}, but {gap.reason}"
    return Missing(plotted.order, message, gap.help, once=gap.key, **pointing(plotted, game, step.slot, ""))


def _query_disputes(plotted: Plotted, game: State, *, about_river: bool) -> Remarks:
    for dispute in plotted.disputes:
        if dispute.about_river == about_river and not _is_frozen_over(dispute, game):
            control = {True: "enemy ", False: "friendly ", None: ""}[dispute.term.enemy]
            term = f"{control}{dispute.term.terrain}"
            message = f"the plot calls {dispute.hex} {term}, but the map has {dispute.map_says} there"
            help = "agree which is right, and correct the term or the map"
            pointer = pointing(plotted, game, dispute.slot, "the plot and the map differ on this step")
            yield Query(plotted.order, message, help, rests_on=_map_facts(plotted, game), **pointer)


def _is_frozen_over(dispute: Dispute, game: State) -> bool:
    """The rules themselves call a frozen river or swamp clear."""
    return bool(game.frozen) and dispute.term.terrain == "clear" and dispute.map_says in ("river", "swamp", "bridge")
