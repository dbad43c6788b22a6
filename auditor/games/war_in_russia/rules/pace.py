"""How far a corps may plot: the game's own limits, and house rules 10 and 13."""

from collections.abc import Iterator

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.routes import Plotted
from auditor.games.war_in_russia.rules import other_reading
from auditor.games.war_in_russia.rules import plotting as plots
from auditor.games.war_in_russia.rules.plotting import legal_plot, pointing, slot_past_infantry_pace
from auditor.games.war_in_russia.settings import MOBILE, NON_MOBILE
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import OrdersEnd, TurnEnd
from auditor.games.war_in_russia.units import Unit
from auditor.games.war_in_russia.words import Formation
from auditor.kit import Check, Details, Finding, Setting, counted, did_you_mean, listed

LENGTH = HOUSE_RULES.rule(
    "wir/plot-length",
    source="the game's own rule",
    summary="a plot has five slots, and an infantry corps moves in two of them",
    explanation="The game allows no more, so such a line is likely a slip of typing. Pauses and static attacks are not moves.",
    settings=[plots.SLOTS],
)
MOTORIZED = HOUSE_RULES.rule(
    "wir/minor-motorized-plot",
    source="house rule 10",
    summary="a minor ally's motorized corps plots only 2 moves if it has any infantry",
    explanation="""
        The Possum mod gives Hungary, Romania and Italy one such corps each, and the log must say `mod Possum`. Any
        non-mobile division counts as infantry, and cavalry does not. Divisions are counted when the plot is ordered;
        infantry that joins afterwards needs a ruling.
    """,
    settings=[plots.MINOR_MOTORIZED],
)
COUNT_AT = Setting(
    "count_divisions",
    "at end of orders",
    "When the divisions are counted.",
    choices=("at end of orders", "when plotted"),
)
ARMOUR = HOUSE_RULES.rule(
    "wir/armour-mix",
    source="house rule 13",
    summary="an armoured corps plots over 2 moves only with 2 mobile divisions for each other one",
    explanation="""
        Divisions are counted when the orders end, so infantry that joins after the plot counts. Brigades, regiments and
        battalions count on neither side. A corps with no divisions passes.
    """,
    settings=[plots.MOBILE_NEEDED, plots.PANZER_BRIGADE, COUNT_AT],
)


def _too_far(plotted: Plotted, game: State, slot: int) -> Details:
    return pointing(plotted, game, slot, "one move too many", legal_plot(plotted, game))


def _moves(plotted: Plotted) -> str:
    return f"{plotted.unit.name} plots {counted(plotted.order.moves, 'move')}"


@LENGTH.on(Plotted)
def limit_length(plotted: Plotted, game: State, check: Check) -> Iterator[Finding]:
    order, unit, slots = plotted.order, plotted.unit, check[plots.SLOTS]
    on_foot = unit.kind is Formation.INFANTRY or (unit.kind is Formation.MOTORIZED and game.is_possum is False)
    slot = slot_past_infantry_pace(order.digits, game) if on_foot else None
    if slot is not None and slot < slots:
        allowed = check[plots.INFANTRY_MOVES]
        yield check.violation(
            order, f"{_moves(plotted)}, but an infantry corps has {allowed}", **_too_far(plotted, game, slot)
        )
    elif len(order.digits) > slots:
        details = pointing(plotted, game, slots, "one slot too many", legal_plot(plotted, game))
        yield check.violation(order, f"{unit.name}'s plot fills {len(order.digits)} slots of {slots}", **details)


@MOTORIZED.on(Plotted)
def limit_motorized(plotted: Plotted, game: State, check: Check) -> Iterator[Finding]:
    unit = plotted.unit
    if unit.kind is not Formation.MOTORIZED or game.is_possum is False:
        return
    if (slot := slot_past_infantry_pace(plotted.order.digits, game)) is None:
        return
    mobile = plots.is_all_mobile(unit, game)
    if mobile is False:
        details = _too_far(plotted, game, slot)
        details["help"] += other_reading(plots.MINOR_MOTORIZED, "rule 13") if plots.has_the_mix(unit, game) else ""
        slow = counted(plots.mix_of(unit, game).slow, "infantry division")
        yield check.violation(plotted.order, f"{_moves(plotted)} with {slow} in it", **details)
    elif mobile is None:
        yield from _ask_for_divisions(plotted, game, check, slot)
    else:
        check.notes(list[Plotted]).append(plotted)
    if mobile is not False and game.is_possum is None and check.first_time("mod"):
        details = pointing(plotted, game, slot, "") | Details(help="add `mod Possum`")
        message = f"{_moves(plotted)}, as only the Possum mod allows, but the log names no mod"
        yield check.unverified(plotted.order, message, **details)


@MOTORIZED.on(OrdersEnd, TurnEnd)
def query_late_infantry(end: OrdersEnd | TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    pending = check.notes(list[Plotted])
    for plotted in pending:
        slot = slot_past_infantry_pace(plotted.order.digits, game)
        if slot is not None and plots.is_all_mobile(plotted.unit, game) is False:
            message = f"{_moves(plotted)}, and is given infantry before it moves"
            yield check.ruling(plotted.order, message, **_too_far(plotted, game, slot))
    pending.clear()


@ARMOUR.on(Plotted)
def note_long_plot(plotted: Plotted, game: State, check: Check) -> Iterator[Finding]:
    if check[COUNT_AT] == "when plotted" or game.current.fought:
        yield from _judge_mix(plotted, game, check)
    else:
        check.notes(list[Plotted]).append(plotted)


@ARMOUR.on(OrdersEnd)
def judge_mixes(end: OrdersEnd, game: State, check: Check) -> Iterator[Finding]:
    pending = check.notes(list[Plotted])
    for plotted in pending:
        yield from _judge_mix(plotted, game, check)
    pending.clear()


def _judge_mix(plotted: Plotted, game: State, check: Check) -> Iterator[Finding]:
    unit = plotted.unit
    if unit.kind not in (Formation.ARMOURED, None) or unit.gone:
        return
    if (slot := slot_past_infantry_pace(plotted.order.digits, game)) is None:
        return
    enough = plots.has_the_mix(unit, game)
    if enough is False:
        mobile, slow, _ = plots.mix_of(unit, game)
        needed = plots.mobile_needed(slow, check[plots.MOBILE_NEEDED])
        held = f"{mobile} mobile and {counted(slow, 'non-mobile division')}"
        message = f"{_moves(plotted)} with {held}; that takes {needed} mobile"
        details = _too_far(plotted, game, slot)
        details["help"] += other_reading(plots.MOBILE_NEEDED, "X+1") if plots.has_the_mix(unit, game, "X+1") else ""
        yield check.violation(plotted.order, message, **details)
    elif enough is None or unit.kind is None:
        yield from _ask_for_divisions(plotted, game, check, slot)


def _ask_for_divisions(plotted: Plotted, game: State, check: Check, slot: int) -> Iterator[Finding]:
    unknown = tuple(plots.mix_of(plotted.unit, game).unknown)
    if check.first_time(plotted.unit, unknown):
        reason, help = _lacking(plotted.unit, unknown, game)
        details = pointing(plotted, game, slot, "") | Details(help=help)
        yield check.unverified(plotted.order, f"{_moves(plotted)}, but {reason}", **details)


def _lacking(unit: Unit, unknown: tuple[str, ...], game: State) -> tuple[str, str]:
    if unit.kind is None:
        has = "" if unit.troops_complete else "; has 2 panzer, 1 motorized"
        nation = unit.nation or ("Soviet" if unit.side == "Soviet" else "German")
        return "the log does not say what it is", f"add `{unit.name}: {nation} armoured corps{has}` or the like"
    if not unit.troops_complete:
        return "the log does not list its divisions", f"add `{unit.name}: has 2 panzer, 1 motorized` or the like"
    near = did_you_mean(unknown[0], [*game.terms[MOBILE], *game.terms[NON_MOBILE]])
    kinds = listed(f"'{kind}'" for kind in unknown)
    return (
        f"it is not known whether {kinds} is mobile",
        near or f"name the kind, or add it to {MOBILE.key} or {NON_MOBILE.key}",
    )
