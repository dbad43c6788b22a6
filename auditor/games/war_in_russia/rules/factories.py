"""House rules 7 and 12: heavy tank factories, and reports of captured factories."""

import re
from collections import Counter

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.events import Report
from auditor.games.war_in_russia.facts import CAPTURES, FACTORIES, FIRST_SIDE
from auditor.games.war_in_russia.replay import industry
from auditor.games.war_in_russia.replay.industry import DUTY, ROUNDING, Loss, Stocktake, heavy_allowed, weight
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.turns import TurnEnd
from auditor.games.war_in_russia.rules import other_reading
from auditor.games.war_in_russia.words import UNTYPED, Side, report_line, with_factories
from auditor.kit import Breach, Check, Differences, Doubt, Missing, Notice, Remarks, Spellings, counted, listed

HEAVY = HOUSE_RULES.rule(
    "wir/heavy-tank-factories",
    source="house rule 7",
    summary=(
        "a side has at most 1 heavy tank factory for every {lighter_per_heavy:light or medium one|# light or medium"
        " ones}"
    ),
    explanation="""
        The rule says "rounded up", but its example (7 allow 3) rounds down, and the example is followed. Factories are
        counted by number as the orders end; assault guns and tank destroyers are left out. An excess that comes from
        factories being captured is a notice, and must be put right in the owner's following turn.
    """,
    settings=[ROUNDING, industry.RATIO],
)

REPORTS = HOUSE_RULES.rule(
    "wir/factory-report",
    source="house rule 12",
    summary="{duty:the Soviet player|the loser} reports the type and number of factories that are captured",
    explanation="""
        The rule sets no deadline; the end of the next Soviet turn is taken. The type is the category, such as tank,
        aircraft or artillery. A city with no factories needs no report. If the capture does not say what was taken, or
        the turn in which the report falls due is not given, it is unverified.
    """,
    settings=[industry.NOTICE_BY, DUTY],
)

_TYPES = ("tank", "panzer", "assault gun", "aircraft", "plane", "fighter", "bomber")
_AIRCRAFT = re.compile(r"\b(?:air(?:craft|planes?)?|planes?|fighters?|bombers?)\b")
_TANKS = re.compile(r"\b(?:tanks?|panzers?|assault guns?)\b")


@HEAVY.on(TurnEnd)
def note_unstated_factories(end: TurnEnd, game: State, check: Check) -> Remarks:
    check.knows(FACTORIES.of(end.turn.side))
    yield from ()


@HEAVY.on(Stocktake, needs=[FACTORIES, CAPTURES])
def limit_heavy_factories(stock: Stocktake, game: State, check: Check) -> Remarks:
    stated, heavy, terms = stock.stated, stock.heavy, game.terms
    if heavy + stock.unknown <= heavy_allowed(stock.lighter, terms):
        return
    lighter = stock.lighter + stock.unknown
    if heavy <= (most := heavy_allowed(lighter, terms)):
        models = tuple(product for product in stated.factories if weight(product, terms) is None)
        lists = f"{industry.HEAVY_MODELS.key} or {industry.LIGHTER_MODELS.key}"
        help = f"write light, medium or heavy, or add the model to {lists}"
        yield Missing(stated, f"the class of {listed(map(repr, models))} is not known", help, once=models)
        return
    heavies = counted(heavy, "heavy tank factory", "heavy tank factories")
    message = f"the {stated.side} side has {heavies}, but its {lighter} light or medium allow {most}"
    help = "convert a heavy factory to a lighter tank"
    if stock.grace is not None:
        yield Notice(stated, f"{message}, after losing factories", f"{help} by turn {stock.grace + 1}")
        return
    help += other_reading(ROUNDING, "up") if heavy <= heavy_allowed(lighter, terms, "up") else ""
    message += ", and the turn for putting that right is over" if stock.is_overdue else ""
    forced = None
    if loss := stock.lost_untold:
        ask = f"add to the capture of {loss.city} which factories were taken"
        forced = Doubt(f"the loss of {loss.city} may have forced that", ask)
    yield Breach(stated, message, help, rests_on=[forced, FACTORIES.of(stated.side)], player=stated.side.value)


@REPORTS.on(Report)
def ask_for_the_capture(report: Report, game: State, check: Check) -> Remarks:
    town = game.chart.town(report.city)
    if town not in game.losses.towns and (game.side is Side.SOVIET or check[DUTY] == "mutual"):
        city = town.name if town else report.city
        help = f"give the turn with `{game.side.enemy} captures {city} with ... factories`, or check the spelling"
        yield Missing(report, f"the log shows no capture of {city} to compare this with", help)


@REPORTS.on(Loss, needs=[CAPTURES, FIRST_SIDE])
def judge_loss(loss: Loss, game: State, check: Check) -> Remarks:
    turn, now, capture, taken = game.current, game.now, loss.capture, loss.capture.factories
    if taken is None:
        message = f"the log does not say which factories were captured with {capture.city}"
        help = f"write `{capture.side} captures {capture.city} with 2 tank factories`, or `with no factories`"
        yield Missing(loss.reports[-1] if loss.reports else turn.line if loss.due == now else capture, message, help)
        return
    line = f"`{report_line(capture.city, taken)}`"
    if loss.reports and (wrong := _mismatch(taken, loss.reports, game)):
        told = with_factories(loss.reports[-1].factories or {})
        message = f"{capture.city} fell{with_factories(taken)}, but is reported lost{told}"
        yield Breach(loss.reports[-1], message, f"write {line}", evidence=wrong, rests_on=[_slip(taken, loss, game)])
    elif loss.due == now and not loss.reports:
        message = f"the factories lost with {capture.city} in turn {capture.round} are not reported"
        yield Breach(turn.line, message, f"add {line} to this turn")
    elif loss.due is not None and loss.due != now and (loss.due < now or not loss.reports):
        number, side = game.turn_at(loss.due)
        message = f"the report on {capture.city}'s factories falls due in {side} turn {number}, which is not given"
        yield Missing(capture, message, f"give that turn too; it needs {line}")


def _mismatch(taken: dict[str, int], reports: list[Report], game: State) -> Differences | None:
    """A report may be corrected by a later one, or given in parts."""
    truth, told = _by_category(taken, game), [_by_category(report.factories or {}, game) for report in reports]
    for version in (told[-1], sum(told, Counter[str]())):
        if UNTYPED in truth and UNTYPED not in version and truth.total() == version.total():
            return None
        if version == truth:
            return None
    rows = tuple((kind, str(truth[kind]), str(told[-1][kind])) for kind in {**truth, **told[-1]})
    return Differences(headings=("Factories", "Captured", "Reported"), rows=rows)


def _slip(taken: dict[str, int], loss: Loss, game: State) -> Doubt | None:
    """Where the numbers agree, the types may differ only by a slip of typing in the capture or in a report."""
    told = [report.factories or {} for report in loss.reports]
    totals = [sum(factories.values()) for factories in told]
    kinds = [kind for factories in (taken, *told) for kind in _by_category(factories, game)]
    spellings = Spellings[str]()
    for kind in (*_TYPES, *kinds) if sum(taken.values()) in (totals[-1], sum(totals)) else ():
        if meant := spellings.meant_by(kind):
            return Doubt(f"'{kind}' and '{meant}' may be one type", "correct the spelling")
        spellings.add(kind, kind)
    return None


def _by_category(factories: dict[str, int], game: State) -> Counter[str]:
    categories: Counter[str] = Counter()
    for product, count in factories.items():
        if _AIRCRAFT.search(product):
            product = "aircraft"
        elif _TANKS.search(product) or weight(product, game.terms) in ("heavy", "lighter"):
            product = "tank"
        categories[product] += count
    return categories
