"""Replacing STAVKA, and the replacement points from which it is paid."""

from collections.abc import Iterator

from auditor.games.russian_campaign import SECOND_EDITION
from auditor.games.russian_campaign.calendar import TURNS_A_YEAR, first_day, turn_name
from auditor.games.russian_campaign.events import Move, Position
from auditor.games.russian_campaign.moments import Entry, TurnEnd
from auditor.games.russian_campaign.rules.common import (
    ADD_HEADING,
    accuse,
    ask,
    note_missing_turns,
    other_reading,
    recalled,
)
from auditor.games.russian_campaign.state import State
from auditor.kit import Check, Finding, Setting, counted, listed

_RETURNS = "STAVKA: eliminated\nreplacement points 10\nSTAVKA: replaced at Moscow for 1"
_HEADING = "Jan/Feb 1943, snow, Soviet impulse 1"

LIMIT = Setting("limit", 1, "Times that STAVKA may be replaced in a year.")
YEAR = Setting("stavka-year", "calendar", "What a year is.", choices=("calendar", "rolling-six-turns"))
AFTER_SURRENDER = Setting("stavka-after-surrender", False, "Whether STAVKA may return after it has surrendered.")
ONCE_A_YEAR = SECOND_EDITION.rule(
    "trc/stavka-once-per-year",
    source="rule 11.3",
    summary="STAVKA may be replaced once a year, when it is off the map",
    explanation="""
        The year is the calendar year. That a unit which surrenders is gone for good is not confirmed, so replacing a
        surrendered STAVKA asks for a ruling.
    """,
    settings=[LIMIT, YEAR, AFTER_SURRENDER],
)


@ONCE_A_YEAR.on(Entry)
def replace_stavka(entry: Entry, game: State, check: Check) -> Iterator[Finding]:
    line, stavka, turn = entry.replacement, entry.unit, game.clock.turn
    if not stavka.is_stavka:
        return
    if turn is None:
        yield from ask(check, line, "the year in which STAVKA is replaced is not known", ADD_HEADING)
        return
    turns: list[int] = check.notes(list)
    rolling = check[YEAR] != "calendar"
    year = first_day(turn).year
    counted_turns = [
        then for then in turns if (turn - then < TURNS_A_YEAR if rolling else first_day(then).year == year)
    ]
    turns.append(turn)
    note_missing_turns(game, check, "Soviet", "STAVKA may have been replaced already")
    if len(counted_turns) >= check[LIMIT]:
        earlier = f", after {listed(map(turn_name, counted_turns))}" if counted_turns else ""
        message = f"STAVKA is replaced in {turn_name(turn)}{earlier}; the limit is {check[LIMIT]} a year"
        yield check.violation(line, message, help="leave it off the map until the year is out")
    elif stavka.status == "on map":
        help = "if it was lost, say so first: `STAVKA: eliminated`"
        yield accuse(check, line, "STAVKA is replaced while it is still on the map", stavka, help=help)
    elif stavka.status == "surrendered" and not stavka.in_doubt and not check[AFTER_SURRENDER]:
        yield check.ruling(line, "STAVKA is replaced although it surrendered", help=other_reading(AFTER_SURRENDER))
    elif stavka.status is None:
        yield from ask(check, line, "the log does not show that STAVKA was lost", "add `STAVKA: eliminated` above")


@ONCE_A_YEAR.on(Move, Position)
def bring_back_stavka(line: Move | Position, game: State, check: Check) -> Iterator[Finding]:
    stavka = game.unit(line.unit)
    if stavka and stavka.is_stavka and stavka.is_lost:
        help = "log its return in the turn in which it happened: `STAVKA: replaced at Moscow for 1`"
        yield check.unverified(line, "STAVKA is back on the map, but the log has no replacement of it", help=help)


COST = Setting("cost", 1, "Replacement points that STAVKA costs.")
STAVKA_COST = SECOND_EDITION.rule(
    "trc/stavka-cost",
    source="rule 11.3",
    summary="replacing STAVKA costs one replacement point",
    explanation="""
        The point comes out of the turn's total, which the log states, since workers, Archangel and bids all add to it.
    """,
    settings=[COST],
)

PER_FACTOR = Setting("points-per-factor", 1, "Points that a combat factor costs, where the log gives no cost.")
POINTS = SECOND_EDITION.rule(
    "trc/replacement-points",
    source="the base game",
    summary="a side spends no more replacement points than it has",
    explanation="""
        Checked in a turn for which the log states the points. A unit with no stated cost is priced by its combat
        factor, which is not confirmed and so asks for a ruling. In a turn that replaces STAVKA, trc/stavka-cost speaks.
    """,
    settings=[PER_FACTOR],
)


@STAVKA_COST.on(Entry)
def price_stavka(entry: Entry, game: State, check: Check) -> Iterator[Finding]:
    paid, price = entry.replacement.cost, check[COST]
    if entry.unit.is_stavka and paid is not None and paid != price:
        message = f"STAVKA is replaced for {counted(paid, 'point')}, but it costs {price}"
        say = check.violation if paid < price else check.notice
        yield say(entry.replacement, message, help=f"write `for {price}`")


@STAVKA_COST.on(TurnEnd)
def pay_for_stavka(_: TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    stavka = next((entry for entry in game.entries if entry.unit.is_stavka), None)
    if stavka and game.points is None:
        message = "the points from which STAVKA is paid are not given"
        yield from ask(check, stavka.replacement, message, "add a line such as `replacement points 10` to the turn")
    elif stavka and (stavka.replacement.cost is None or stavka.replacement.cost >= check[COST]):
        yield from _add_up(game, check)


@POINTS.on(TurnEnd)
def pay_for_others(_: TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    if not any(entry.unit.is_stavka for entry in game.entries):
        yield from _add_up(game, check)


def _add_up(game: State, check: Check) -> Iterator[Finding]:
    if game.points is None or not game.entries:
        return
    last = game.entries[-1].replacement
    costs = {entry.unit: check[COST] if entry.unit.is_stavka else entry.replacement.cost for entry in game.entries}
    unpriced = [unit for unit, cost in costs.items() if cost is None]
    stated = sum(filter(None, costs.values()))
    priced = stated + sum(unit.combat_factor or 0 for unit in unpriced) * check[PER_FACTOR]
    names = listed(unit.name for unit in costs)
    message = f"replacing {names} takes {counted(priced, 'point')}, but the turn has {game.points}"
    if priced > game.points and (game.unread_this_turn or game.clock.turn is None):
        yield check.unverified(last, f"{message}, unless the log leaves something out", help=ADD_HEADING)
    elif stated > game.points:
        yield check.violation(last, message, help="replace fewer or weaker units")
    elif priced > game.points:
        yield check.ruling(last, f"{message}, if each is priced by its combat factor", help=recalled(PER_FACTOR))
    elif unknown := [unit.name for unit in unpriced if unit.combat_factor is None]:
        message = f"the cost of replacing {listed(unknown)} is not given"
        yield from ask(check, last, message, "end each replacement with its cost, as in `replaced at Moscow for 5`")
