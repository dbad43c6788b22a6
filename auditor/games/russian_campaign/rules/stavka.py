"""Replacing STAVKA, and the replacement points from which it is paid."""

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.calendar import TURNS_A_YEAR, turn_name, turns_in_year_of
from auditor.games.russian_campaign.events import Move, Position
from auditor.games.russian_campaign.replay.moments import Entry, Turn
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.rules import base_rule, other_reading, recalled, rule_11_3
from auditor.kit import Breach, Check, Missing, Notice, Query, Remarks, Setting, counted, listed

LIMIT = Setting("limit", 1, "Times that STAVKA may be replaced in a year.")
YEAR = Setting(
    "stavka-year",
    "calendar",
    "What a year is.",
    choices=("calendar", "rolling-six-turns"),
    answers=("January to December", "any six turns running"),
)
AFTER_SURRENDER = Setting("stavka-after-surrender", False, "Whether STAVKA may return after it has surrendered.")
ONCE_A_YEAR = rule_11_3(
    "trc/stavka-once-per-year",
    summary="STAVKA may be replaced {limit:once|# times} {stavka-year:a year|in any six turns}, when it is off the map",
    explanation="""
        The year is the calendar year. That a unit which surrenders is gone for good is not confirmed, so replacing a
        surrendered STAVKA asks for a ruling.
    """,
    settings=[LIMIT, YEAR, AFTER_SURRENDER],
)


@ONCE_A_YEAR.on(Entry)
def replace_stavka(entry: Entry, game: State, check: Check) -> Remarks:
    line, stavka, turn = entry.replacement, entry.unit, game.clock.turn
    if not stavka.is_stavka:
        return
    if turn is None:
        yield Missing(line, "the year in which STAVKA is replaced is not known", facts.ADD_HEADING, once="date")
        return
    year = turns_in_year_of(turn)
    turns = game.replaced_in.get(stavka, [])
    earlier = [then for then in turns if (then in year if check[YEAR] == "calendar" else turn - then < TURNS_A_YEAR)]
    check.knows(facts.EARLIER_TURNS)
    if len(earlier) >= check[LIMIT]:
        after = f", after {listed(map(turn_name, earlier))}" if earlier else ""
        message = f"STAVKA is replaced in {turn_name(turn)}{after}; the limit is {check[LIMIT]} a year"
        yield Breach(line, message, "leave it off the map until the year is out")
    elif stavka.status == "on map":
        help = "if it was lost, say so first: `STAVKA: eliminated`"
        yield Breach(line, "STAVKA is replaced while it is still on the map", help, rests_on=[stavka.position])
    elif stavka.status == "surrendered" and game.units.is_sure(stavka) and not check[AFTER_SURRENDER]:
        yield Query(line, "STAVKA is replaced although it surrendered", other_reading(AFTER_SURRENDER))
    elif stavka.status is None:
        yield Missing(line, "the log does not show that STAVKA was lost", "add `STAVKA: eliminated` above", once="loss")


@ONCE_A_YEAR.on(Move, Position)
def bring_back_stavka(line: Move | Position, game: State, check: Check) -> Remarks:
    stavka = game.unit(line.unit)
    if stavka and stavka.is_stavka and stavka.is_lost:
        help = "log its return in the turn in which it happened: `STAVKA: replaced at Moscow for 1`"
        yield Missing(line, "STAVKA is back on the map, but the log has no replacement of it", help)


COST = Setting("cost", 1, "Replacement points that STAVKA costs.")
STAVKA_COST = rule_11_3(
    "trc/stavka-cost",
    summary="replacing STAVKA costs {cost:one replacement point|# replacement points}",
    explanation="""
        The point comes out of the turn's total, which the log states, since workers, Archangel and bids all add to it.
    """,
    settings=[COST],
)

PER_FACTOR = Setting("points-per-factor", 1, "Points that a combat factor costs, where the log gives no cost.")
POINTS = base_rule(
    "trc/replacement-points",
    summary="a side spends no more replacement points than it has",
    explanation="""
        Checked in a turn for which the log states the points. A unit with no stated cost is priced by its combat
        factor, which is not confirmed and so asks for a ruling. In a turn that replaces STAVKA, trc/stavka-cost speaks.
    """,
    settings=[PER_FACTOR],
)


@STAVKA_COST.on(Entry)
def price_stavka(entry: Entry, game: State, check: Check) -> Remarks:
    paid, price = entry.replacement.cost, check[COST]
    if entry.unit.is_stavka and paid is not None and paid != price:
        message = f"STAVKA is replaced for {counted(paid, 'point')}, but it costs {price}"
        yield (Breach if paid < price else Notice)(entry.replacement, message, f"write `for {price}`")


@STAVKA_COST.on(Turn)
def pay_for_stavka(turn: Turn, game: State, check: Check) -> Remarks:
    stavka = next((entry for entry in turn.entries if entry.unit.is_stavka), None)
    if stavka and turn.points is None:
        message = "the points from which STAVKA is paid are not given"
        help = "add a line such as `replacement points 10` to the turn"
        yield Missing(stavka.replacement, message, help, once="points")
    elif stavka and (stavka.replacement.cost is None or stavka.replacement.cost >= check[COST]):
        yield from _add_up(turn, check)


@POINTS.on(Turn)
def pay_for_others(turn: Turn, game: State, check: Check) -> Remarks:
    if not any(entry.unit.is_stavka for entry in turn.entries):
        yield from _add_up(turn, check)


def _add_up(turn: Turn, check: Check) -> Remarks:
    if turn.points is None or not turn.entries:
        return
    points, last = turn.points, turn.entries[-1].replacement
    costs = {entry.unit: check[COST] if entry.unit.is_stavka else entry.replacement.cost for entry in turn.entries}
    unpriced = [unit for unit, cost in costs.items() if cost is None]
    stated = sum(filter(None, costs.values()))
    priced = stated + sum(unit.combat_factor or 0 for unit in unpriced) * check[PER_FACTOR]
    names = listed(unit.name for unit in costs)
    message = f"replacing {names} takes {counted(priced, 'point')}, but the turn has {points}"
    rests_on = [facts.DATE, facts.ORDERS]
    if stated > points:
        yield Breach(last, message, "replace fewer or weaker units", rests_on=rests_on)
    elif priced > points:
        rests_on += [fact for unit in unpriced for fact in unit.traits("combat_factor")]
        message += ", if each is priced by its combat factor"
        yield Query(last, message, recalled(PER_FACTOR), rests_on=rests_on)
    elif unknown := [unit.name for unit in unpriced if unit.combat_factor is None]:
        help = "end each replacement with its cost, as in `replaced at Moscow for 5`"
        yield Missing(last, f"the cost of replacing {listed(unknown)} is not given", help, once="cost")
