"""House rules 7 and 12: heavy tank factories, and reports of captured factories."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.chart import Town
from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.events import Capture, Factories, Report
from auditor.games.war_in_russia.rules import accuse, other_reading
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import OrdersEnd, TurnEnd
from auditor.games.war_in_russia.words import UNTYPED, Side, report_line, with_factories
from auditor.kit import Check, Differences, Finding, Record, Setting, counted, listed

HEAVY_MODELS = HOUSE_RULES.setting(
    Setting("heavy_tanks", ("Tiger", "King Tiger", "KV", "IS", "JS"), "Models of tank that are heavy.")
)
LIGHTER_MODELS = HOUSE_RULES.setting(
    Setting(
        "lighter_tanks",
        ("Pz-II", "Pz-38", "Pz-III", "Pz-IV", "Panther", "BT", "T-26", "T-60", "T-70", "T-34"),
        "Models of tank that are light or medium, unless they are listed as heavy.",
    ),
)
ROUNDING = Setting("rounding", "down", "How an odd number of lighter factories is halved.", choices=("down", "up"))
RATIO = Setting("lighter_per_heavy", 2, "Light or medium tank factories that are needed for each heavy one.")
HEAVY = HOUSE_RULES.rule(
    "wir/heavy-tank-factories",
    source="house rule 7",
    summary="a side has at most 1 heavy tank factory for every 2 light or medium ones",
    explanation="""
        The rule says "rounded up", but its example (7 allow 3) rounds down, and the example is followed. Factories are
        counted by number as the orders end; assault guns and tank destroyers are left out. An excess that comes from
        factories being captured is a notice, and must be put right in the owner's following turn.
    """,
    settings=[ROUNDING, RATIO],
)

NOTICE_BY = Setting("factory_notice_by", 1, "In which of the loser's turns after the capture the report falls due.")
DUTY = Setting("duty", "soviet only", "Who must report lost factories.", choices=("soviet only", "mutual"))
REPORTS = HOUSE_RULES.rule(
    "wir/factory-report",
    source="house rule 12",
    summary="the Soviet player reports the type and number of factories that are captured",
    explanation="""
        The rule sets no deadline; the end of the next Soviet turn is taken. The type is the category, such as tank,
        aircraft or artillery. A city with no factories needs no report. If the capture does not say what was taken, or
        the turn in which the report falls due is not given, it is unverified.
    """,
    settings=[NOTICE_BY, DUTY],
)

_NOT_TANKS = re.compile(
    r"assault gun|destroyer|stug|\bsu-?\d|jagd|artillery|aircraft|plane|fighter|bomber|industry|recon"
)


def _weight(product: str, game: State) -> str | None:
    """Heavy, lighter or other; None for what may be a tank of either class."""
    if _NOT_TANKS.search(product):
        return "other"
    if stated := re.search(r"\b(?:(heavy)|light|medium)\b", product):
        return "heavy" if stated[1] else "lighter"
    for weight, models in (("heavy", game.terms[HEAVY_MODELS]), ("lighter", game.terms[LIGHTER_MODELS])):
        for model in models:
            letters = "[ -]?".join(re.findall(r"[^\W_]+", str(model).lower()))
            if re.match(rf"{letters}(?:[a-hj-n]|s)?(?![a-z])", product):
                return weight
    return None


def _by_weight(factories: dict[str, int], game: State) -> Counter[str | None]:
    weights: Counter[str | None] = Counter()
    for product, count in factories.items():
        weights[_weight(product, game)] += count
    return weights


@dataclass
class _Industry:
    """One side's tank factories, between one statement of them and the next."""

    judged: Factories | None = None
    heavy: int | None = None
    lost: int = 0  # captured factories that may have built light or medium tanks
    lost_untold: Capture | Report | None = None
    grace: int | None = None  # the turn in which an involuntary excess was noticed


def _industries() -> dict[Side, _Industry]:
    return {side: _Industry() for side in Side}


@HEAVY.on(Capture, Report)
def note_losses(loss: Capture | Report, game: State, check: Check) -> Iterator[Finding]:
    if isinstance(loss, Report) and not game.unlogged_capture(loss):
        return
    industry = check.notes(_industries)[loss.side.enemy if isinstance(loss, Capture) else game.side]
    if loss.factories is None:
        industry.lost_untold = loss
    else:
        weights = _by_weight(loss.factories, game)
        industry.lost += weights["lighter"] + weights[None]
    yield from ()


@HEAVY.on(OrdersEnd, TurnEnd)
def limit_heavy_factories(end: OrdersEnd | TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    for side, industry in check.notes(_industries).items():
        stated = game.factories.get(side)
        is_overdue = industry.grace is not None and end.turn.side is side and end.turn.number > industry.grace
        if stated and (stated is not industry.judged or is_overdue):
            yield from _judge_ratio(stated, industry, is_overdue, game, check)
        elif not stated and end.turn.side is side:
            check.not_checked(f"no `factories` line gives the {side} tank factories")


@HEAVY.on(Record)
def judge_closing_statements(_: Record, game: State, check: Check) -> Iterator[Finding]:
    for side, stated in game.factories.items():
        if stated is not (industry := check.notes(_industries)[side]).judged:
            yield from _judge_ratio(stated, industry, False, game, check)


def _allowed(lighter: int, check: Check, rounding: str | None = None) -> int:
    whole, rest = divmod(lighter, max(check[RATIO], 1))
    return whole + bool(rest and (rounding or check[ROUNDING]) == "up")


def _judge_ratio(stated: Factories, was: _Industry, is_overdue: bool, game: State, check: Check) -> Iterator[Finding]:
    weights, turn = _by_weight(stated.factories, game), game.turn
    heavy, lighter, unknown = weights["heavy"], weights["lighter"], weights[None]
    now = check.notes(_industries)[stated.side] = _Industry(judged=stated, heavy=heavy)
    if heavy + unknown <= _allowed(lighter, check):
        return
    if heavy <= _allowed(lighter + unknown, check):
        models = tuple(product for product in stated.factories if _weight(product, game) is None)
        if check.first_time(models):
            help = f"write light, medium or heavy, or add the model to {HEAVY_MODELS.key} or {LIGHTER_MODELS.key}"
            yield check.unverified(stated, f"the class of {listed(map(repr, models))} is not known", help=help)
        return
    most = _allowed(lighter + unknown, check)
    heavies = counted(heavy, "heavy tank factory", "heavy tank factories")
    message = f"the {stated.side} side has {heavies}, but its {lighter + unknown} light or medium allow {most}"
    help = "convert a heavy factory to a lighter tank"
    none_added = was.heavy is None or heavy <= was.heavy
    was_forced = was.grace is not None or (was.lost and heavy <= _allowed(lighter + unknown + was.lost, check))
    if turn and none_added and was_forced and not is_overdue:
        now.grace = was.grace or turn.number + (turn.side is not stated.side and turn.side is not game.first_side)
        yield check.notice(stated, f"{message}, after losing factories", help=f"{help} by turn {now.grace + 1}")
    elif none_added and was.lost_untold and not is_overdue:
        help = f"add to the capture of {was.lost_untold.city} which factories were taken"
        yield check.unverified(stated, f"{message}, perhaps through no fault of its own", help=help)
    else:
        help += other_reading(ROUNDING, "up") if heavy <= _allowed(lighter + unknown, check, "up") else ""
        message += ", and the turn for putting that right is over" if is_overdue else ""
        yield accuse(check, stated, message, unless=game.doubts.on(Topic.FACTORIES), help=help)


@dataclass
class _Loss:
    capture: Capture
    due: int | None  # the half-turn; None for a capture in the set-up
    reports: list[Report] = field(default_factory=list)


@dataclass
class _Losses:
    open: dict[Town, _Loss] = field(default_factory=dict)
    closed: set[Town] = field(default_factory=set)


@REPORTS.on(Capture)
def open_duty(capture: Capture, game: State, check: Check) -> Iterator[Finding]:
    if capture.side is Side.SOVIET and check[DUTY] != "mutual":
        return
    losses, town = check.notes(_Losses), game.chart.name_town(capture.city)
    if capture.factories == {} or (capture.factories is None and town in losses.open):
        losses.closed.add(town)
        return
    due = None
    if turn := game.turn:
        due = game.half_turn(turn.number, turn.side) + 2 * max(check[NOTICE_BY], 1) - (turn.side is capture.side)
    losses.open[town] = _Loss(capture, due)
    yield from ()


@REPORTS.on(Report)
def note_report(report: Report, game: State, check: Check) -> Iterator[Finding]:
    losses, town = check.notes(_Losses), game.chart.name_town(report.city)
    if town in losses.open:
        losses.open[town].reports.append(report)
    elif town not in losses.closed and (game.side is Side.SOVIET or check[DUTY] == "mutual"):
        help = f"give the turn with `{game.side.enemy} captures {town.name} with ... factories`, or check the spelling"
        yield check.unverified(report, f"the log shows no capture of {town.name} to compare this with", help=help)


@REPORTS.on(TurnEnd)
def judge_reports(end: TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    losses, now = check.notes(_Losses), game.half_turn(end.turn.number, end.turn.side)
    for town, loss in list(losses.open.items()):
        if loss.reports or end.is_last or (loss.due is not None and loss.due <= now):
            del losses.open[town]
            losses.closed.add(town)
            yield from _judge_loss(loss, end, now, game, check)


def _judge_loss(loss: _Loss, end: TurnEnd, now: int, game: State, check: Check) -> Iterator[Finding]:
    capture, taken = loss.capture, loss.capture.factories
    if taken is None:
        message = f"the log does not say which factories were captured with {capture.city}"
        help = f"write `{capture.side} captures {capture.city} with 2 tank factories`, or `with no factories`"
        at = loss.reports[-1] if loss.reports else end.turn.line if loss.due == now else capture
        yield check.unverified(at, message, help=help)
        return
    line = f"`{report_line(capture.city, taken)}`"
    doubt = game.doubts.on(Topic.REPORT) or end.turn.doubt or game.doubts.on(Topic.TURN_ORDER)
    if loss.reports and (wrong := _mismatch(taken, loss.reports, game)):
        report = loss.reports[-1]
        message = (
            f"{capture.city} fell{with_factories(taken)}, but is reported lost{with_factories(report.factories or {})}"
        )
        yield accuse(check, report, message, unless=doubt, help=f"write {line}", evidence=wrong)
    elif loss.due == now and not loss.reports:
        message = f"the factories lost with {capture.city} in turn {capture.round} are not reported"
        yield accuse(check, end.turn.line, message, unless=doubt, help=f"add {line} to this turn")
    elif loss.due is not None and loss.due != now and (loss.due < now or not loss.reports):
        number, side = game.turn_at(loss.due)
        message = f"the report on {capture.city}'s factories falls due in {side} turn {number}, which is not given"
        yield check.unverified(capture, message, help=f"give that turn too; it needs {line}")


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


def _by_category(factories: dict[str, int], game: State) -> Counter[str]:
    categories: Counter[str] = Counter()
    for product, count in factories.items():
        if re.search(r"\b(?:air(?:craft|planes?)?|planes?|fighters?|bombers?)\b", product):
            product = "aircraft"
        elif re.search(r"\b(?:tanks?|panzers?|assault guns?)\b", product) or _weight(product, game) in (
            "heavy",
            "lighter",
        ):
            product = "tank"
        categories[product] += count
    return categories
