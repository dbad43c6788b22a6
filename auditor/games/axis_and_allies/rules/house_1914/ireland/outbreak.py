"""How a revolt is brought on: by Germany's money and a die, or by its troops."""

from collections.abc import Iterator

from auditor.games.axis_and_allies.events import Battle, Edit, Move, Phase
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import State, Table, TurnEnd
from auditor.games.axis_and_allies.rules.house_1914.edits import explain, forgotten
from auditor.games.axis_and_allies.rules.house_1914.ireland import COST, clause
from auditor.games.axis_and_allies.rules.house_1914.ireland.ledger import Die, Ledger, Page, german_troops
from auditor.games.axis_and_allies.wording import money
from auditor.games.axis_and_allies.ww1 import GERMANS, IRELAND, SHIPS, TROOPS
from auditor.games.axis_and_allies.ww1.land import strength
from auditor.games.axis_and_allies.ww1.rules import neglect
from auditor.kit import Check, Finding, Setting, Unread, counted

_GERMANY = "setup\nround 1, Germany\n"

MAX_DICE = Setting("max-dice", 1, "The most dice that Germany may buy in a turn.")
INVESTMENT = clause(
    "aa/ireland-investment",
    summary="in its purchase phase Germany may pay 3 IPCs for one die, to stir up Ireland",
    explanation="""
        Write `invest 3: 5 +1`, with the die and its bonus. "A total of 3" is read as one die a turn. On TripleA, an
        edit that takes that sum from Germany in its purchase step is the investment.
    """,
    settings=[COST, MAX_DICE],
    group="ireland",
)
NO_CARRY_OVER = clause(
    "aa/ireland-no-carry-over",
    summary="the die is rolled in the turn in which it is paid for",
    explanation="Money that is not rolled for is lost, and a failure earns no bonus later.",
    group="ireland",
)
BONUS = Setting("bonus", 1, "What German ships next to Ireland add to the die.")
WATERS = Setting("zones", ("SZ 3", "SZ 7", "SZ 8"), "The sea zones next to Ireland.")
SHIP_BONUS = clause(
    "aa/ireland-ship-bonus",
    summary="any German ship next to Ireland adds 1 to the die",
    explanation="""
        Submarines count, so the two that start in SZ 7 earn it. More ships add no more, and an ally's add nothing.
        The ships must be there in the purchase phase. A log that states no bonus is given the right one.
    """,
    settings=[BONUS, WATERS],
    group="ireland",
)
TARGET = Setting("target", 6, "What the die and its bonus must reach.")
EXACT = Setting("exact", False, "Whether a total above the target fails.")
REVOLT_ROLL = clause(
    "aa/ireland-revolt-roll",
    summary="Ireland revolts if the die and its bonus reach 6, and not otherwise",
    explanation="A 6 with the bonus revolts too. TripleA does not record this die, so there it is unverified.",
    settings=[TARGET, EXACT],
    group="ireland",
)
BY_LANDING = clause(
    "aa/ireland-revolt-by-landing",
    summary="Ireland revolts if a German land unit is there at the end of a German turn",
    explanation="""
        A fighter will not do, nor an ally's troops, nor troops that die in the landing. The revolt comes after the
        turn's battles. The text has a footnote mark here, and no footnote.
    """,
    group="ireland",
)
ONE_REVOLT = clause(
    "aa/ireland-one-revolt",
    summary="Ireland revolts only once in a game",
    explanation="""
        If Germany lands there after the revolt was crushed, tribute and new rebels resume, without the first two.
        Paying for a die after the revolt gets a notice. A position says `Ireland has revolted`, or `no revolt`.
    """,
    group="ireland",
)


def page_of(end: TurnEnd, game: State) -> Page:
    page = game.notes(Ledger).page
    return page if page.turn is end.turn else Page(end.turn)


def bonus_due(position: Position, game: State) -> int | None:
    """None where it is not known."""
    zones = game.terms[WATERS]
    if any(strength(position, zone, [GERMANS], SHIPS) and not position.doubt(UNITS.of(zone)) for zone in zones):
        return game.terms[BONUS]
    return None if any(position.doubt(UNITS.of(zone)) for zone in zones) else 0


@INVESTMENT.on(TurnEnd)
def invest(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    page = page_of(end, game)
    if page.investments or page.dice:
        events = [event for payment in page.investments for event in payment.events]
        yield from explain(events, "Germany's investment in an Irish revolt", _spending(page, game, check), game, check)


def _spending(page: Page, game: Table, check: Check) -> Iterator[Finding]:
    lines = [*(payment.events[0] for payment in page.investments), *(die.volley for die in page.dice)]
    paid, dice = sum(payment.amount for payment in page.investments), _dice(page)
    cost, most, at = check[COST], check[MAX_DICE], lines[0]
    # An edit of this kind may be some other correction.
    verdict = check.violation if game.typed else check.ruling
    if stray := next((line for line in lines if game.turn.player != GERMANS or line.player != GERMANS), None):
        message = f"the {stray.player} invest in Ireland in the turn of the {game.turn.player}"
        yield verdict(stray, message, help="only Germany may, in its own purchase phase")
    elif late := next((line for line in lines if line.phase != Phase.PURCHASE), None):
        yield verdict(late, "the Germans invest in Ireland after their purchase phase", help="move this line up")
    elif paid > most * cost or dice > most:
        message = f"the Germans pay {money(paid, game)} and roll {counted(dice, 'die', 'dice')} for Ireland"
        yield verdict(
            at, message, help=f"the most is {most * cost} for {counted(most, 'die', 'dice')} ({MAX_DICE.key})"
        )
    elif (paid % cost if cost else paid) or (paid and dice * cost > paid):
        message = f"the Germans pay {money(paid, game)} for {counted(max(1, dice), 'die', 'dice')}"
        yield verdict(at, message, help=f"each costs {cost}")
    elif cost and not paid and not (game.notes(_Unrolled).paid and check.terms.in_force(NO_CARRY_OVER.id)):
        yield neglect(check, game, at, "the Germans roll for Ireland without paying", help=f"add `invest {cost}`")


def _dice(page: Page) -> int:
    return sum(die.volley.dice or 0 for die in page.dice)


class _Unrolled:
    paid: int | None = None
    """The last round in which Germany paid and rolled no die."""


@NO_CARRY_OVER.on(TurnEnd)
def roll_at_once(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    page, unrolled = page_of(end, game), game.notes(_Unrolled)
    if page.dice and not page.investments and unrolled.paid:
        message = f"the Germans roll in round {end.turn.round} for what they paid in round {unrolled.paid}"
        yield neglect(check, game, page.dice[0].volley, message, help="the money was lost; pay again for this die")
    if page.dice or page.investments:
        unrolled.paid = None if page.dice else end.turn.round


@SHIP_BONUS.on(TurnEnd)
def count_the_ships(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    for volley, claimed in page_of(end, game).dice:
        due, zones = bonus_due(end.turn.start, game), ", ".join(check[WATERS])
        if claimed is None or claimed == due:
            continue
        if due is None and claimed in (0, check[BONUS]):
            message = "it is not known whether a German ship lies next to Ireland"
            yield check.unverified(volley, message, help=f"state the position of {zones}")
        else:
            why = f"ships there add {check[BONUS]} in all" if due != 0 else f"no German ship began the turn in {zones}"
            yield check.violation(volley, f"the Germans add {claimed} to the die for Ireland", help=why)


def _succeeds(die: Die, game: Table, check: Check) -> bool | None:
    """By the bonus that the log claims, which is another clause's to judge. None if an unknown bonus decides."""
    due = bonus_due(game.turn.start, game) if die.bonus is None else die.bonus
    faces, target = die.volley.faces or (), check[TARGET]
    results = {
        any(face + bonus == target or (face + bonus > target and not check[EXACT]) for face in faces)
        for bonus in ([0, check[BONUS]] if due is None else [due])
    }
    return results.pop() if len(results) == 1 else None


def _landed(page: Page, game: Table) -> bool | None:
    """Whether German troops other than this turn's rebels are in Ireland as Germany's turn ends."""
    if game.turn.player != GERMANS:
        return False
    if game.now.doubt(UNITS.of(IRELAND)):
        return None
    landings = (m for m in game.turn.of(Move) if m.destination == IRELAND and not m.units.keys().isdisjoint(TROOPS))
    came = any(landings) or german_troops(game.turn.start) > 0 or (not game.typed and game.turn.edited)
    return came and german_troops(game.now) > game.notes(Ledger).rebels.least


@REVOLT_ROLL.on(TurnEnd)
def follow_the_die(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    page = page_of(end, game)
    if page.revolted or not (page.dice or page.investments):
        return
    results = [_succeeds(die, game, check) for die in page.dice]
    if page.outbreak and _landed(page, game):
        return
    if not page.dice:
        if game.typed or page.outbreak:
            help = "write it as in `invest 3: 5 +1`" if game.typed else "ask for the dice server's mail"
            yield check.unverified(page.investments[0].events[0], "the die for Ireland is not given", help=help)
    elif True in results:
        if not page.outbreak and page.revolted is False:
            at, help = page.dice[results.index(True)].volley, "add `Ireland revolts: 2 rebels`"
            yield neglect(check, game, at, f"the die reaches {check[TARGET]}, and Ireland does not revolt", help=help)
    elif None in results:
        message = "whether Ireland revolts turns on a bonus that is not known"
        yield check.unverified(page.dice[0].volley, message, help="state it, as in `invest 3: 5 +1`")
    elif page.outbreak and not end.turn.of(Unread):
        (volley, claimed), due = page.dice[-1], bonus_due(end.turn.start, game)
        roll = f"{max(volley.faces or [0])} +{(due or 0) if claimed is None else claimed}"
        help = f"it takes {'exactly ' if check[EXACT] else ''}{check[TARGET]}"
        yield check.violation(page.outbreak, f"Ireland revolts on a roll of {roll}", help=help)


@BY_LANDING.on(TurnEnd)
def rise_for_the_germans(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    page, turn = page_of(end, game), end.turn
    if page.revolted or not (page.outbreak or turn.player == GERMANS):
        return
    landed = _landed(page, game)
    if page.outbreak is None:
        if landed is None or (landed and page.revolted is None):
            check.not_checked("it is not known what stands in Ireland, or whether it has revolted")
        elif landed and turn.finished and check.first_time("due"):
            message = "German troops end the turn in Ireland, and it does not revolt"
            yield forgotten(check, game, end.last, message, "add `Ireland revolts: 2 rebels`")
        return
    at = page.outbreak
    failed = page.dice and all(_succeeds(die, game, check) is False for die in page.dice)
    if (page.investments or page.dice) and not (failed and landed):
        return
    if landed is None or turn.of(Unread):
        message = "the log does not show what makes Ireland revolt"
        yield check.unverified(at, message, help="state what stands in Ireland" if game.typed else "add a save")
    elif not landed:
        verdict = check.ruling if isinstance(at, Edit) else check.violation
        help = "it takes a die, or a German land unit there at the end of Germany's turn"
        yield verdict(at, "Ireland revolts with no die rolled, and no German land unit there", help=help)
    elif any(isinstance(e, Battle) and e.territory == IRELAND for e in turn.events[turn.events.index(at) :]):
        help = "move this line below the battle: the rebels rise at the end of the turn"
        yield check.violation(at, "Ireland revolts before the landing has been fought", help=help)


@ONE_REVOLT.on(TurnEnd)
def revolt_once(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    page = page_of(end, game)
    if page.outbreak and page.revolted:
        yield check.violation(page.outbreak, "Ireland revolts for the second time", help="it does so once in a game")
    elif page.outbreak and page.revolted is None:
        help = "add `no revolt` to the position" if game.typed else "add a save"
        yield check.unverified(page.outbreak, "the log does not show whether Ireland has revolted before", help=help)
    elif page.revolted and page.investments:
        yield check.notice(page.investments[0].events[0], "Ireland has had its one revolt, so this money buys nothing")
