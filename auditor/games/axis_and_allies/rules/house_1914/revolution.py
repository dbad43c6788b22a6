"""The Russian Revolution is always in force, pays nobody, and counts as a captured capital."""

from collections.abc import Iterable, Iterator

from auditor.games.axis_and_allies.events import Adjustment, Edit, Move, Payment, Phase, Purchase, Treasury
from auditor.games.axis_and_allies.replay import Amendment, PhaseEnd, Question, State, Table, TurnEnd, amends
from auditor.games.axis_and_allies.rules.base.money import MONEY
from auditor.games.axis_and_allies.rules.base.ww1.endings import VICTORY
from auditor.games.axis_and_allies.rules.house_1914 import PACK, clauses
from auditor.games.axis_and_allies.rules.house_1914.edits import explain
from auditor.games.axis_and_allies.typed import Declaration
from auditor.games.axis_and_allies.wording import money
from auditor.games.axis_and_allies.ww1 import CENTRAL, GERMANS, MOSCOW, RUSSIANS
from auditor.games.axis_and_allies.ww1.land import side_of
from auditor.games.axis_and_allies.ww1.lookahead import declared, script
from auditor.games.axis_and_allies.ww1.revolution import (
    MOSCOW_COUNTS,
    REVOLUTION_RULE,
    RUSSIA,
    Revolution,
    break_out,
    settle,
    unrest,
)
from auditor.games.axis_and_allies.ww1.rules import neglect
from auditor.kit import Check, Event, Finding, Rule, Setting, Unread

_clause = clauses("Russian Revolution")
_RIPE = """
    setup
    Belarus: Germany, 2 inf
    Livonia: Germany, 2 inf
    Ukraine: Austria, 2 inf
    Poland: Russia, 1 inf, 3 German inf
    {position}
    round 4, Russia
    collect 15
    {ending}
"""

MAY_DECLINE = Setting("may-decline", False, "Whether the Central Powers may decline the Revolution, once and for good.")
MANDATORY = _clause(
    "aa/revolution-mandatory",
    summary="the Revolution happens whenever its conditions hold, and Russia then takes no more turns",
    explanation="""
        The conditions, and their settings, are those of `aa/russian-revolution`. A typed log says `Russian Revolution`
        at the end of Russia's turn. TripleA goes on giving Russia turns, in which it may then neither buy nor move.
    """,
    settings=[MAY_DECLINE],
    group="revolution",
)
TO_THE_BANK = _clause(
    "aa/revolution-treasury-to-bank",
    summary="at the Revolution Russia's money goes to the bank, and to no player",
    explanation="A typed log need not say so. An ordinary capture of Moscow still pays the captor.",
    checked_by=MONEY,
    group="revolution",
)
AS_CAPITAL = _clause(
    "aa/revolution-counts-as-capital",
    summary="after the Revolution, Moscow counts as one capital captured by the Central Powers",
    explanation="""
        It counts for good, and for victory alone: nobody collects its income. The other capital must still be Paris or
        London.
    """,
    checked_by=VICTORY,
    group="revolution",
)


@amends(PACK, "revolution")
class AlwaysInForce(Amendment):
    def limit(self, question: Question, value: int) -> int:
        counts = (question.rule, question.territory) == (VICTORY.id, MOSCOW) and self.terms.in_force(AS_CAPITAL.id)
        return 1 if counts and question.game.notes(Revolution).outbreak else value

    def clause(self, question: Question) -> Rule | None:
        game, event = question.game, question.event
        revolution = game.notes(Revolution)
        if question.rule == REVOLUTION_RULE:
            return MANDATORY
        if revolution.outbreak and question.rule == VICTORY.id and getattr(event, "side", None) == CENTRAL:
            return AS_CAPITAL
        if revolution.outbreak and revolution.treasury and isinstance(event, Treasury) and event.before is not None:
            known = game.now.money.get(event.player or "")
            return TO_THE_BANK if known is not None and event.before - known == revolution.treasury else None
        return None

    def implied(self, moment: object, game: State) -> Iterable[Event]:
        """Where the conditions hold, the Revolution needs no word on TripleA, nor in a log that leaves Russia out."""
        ends_turn = isinstance(moment, PhaseEnd) and moment.step.phase == Phase.INCOME
        late_edit = isinstance(moment, Edit) and moment.phase in (Phase.NONCOMBAT_MOVE, Phase.PLACEMENT, Phase.INCOME)
        revolution = game.notes(Revolution)
        if not (ends_turn or late_edit) or game.turn.player != RUSSIANS or revolution.outbreak or revolution.declined:
            return ()
        revolution.unrest, at = unrest(game), game.turn.events[-1]
        if not (revolution.unrest.met and self.terms.in_force(MANDATORY.id)) or _answered_next(game):
            return ()
        if game.typed and (_russia_is_left_out(game) or game.turn.of(Unread, Phase.INCOME)):
            break_out(game, at)
            return settle(game, at)
        if not game.typed and not self.terms[MAY_DECLINE]:
            break_out(game, at)
        return ()


def _answered_next(game: State) -> bool:
    """Germany may be the one to announce it, at the head of its own turn."""
    following = script(game).get((game.turn.round, GERMANS), ())
    return bool(declared(following, "revolution") or declared(following, "revolution-declined"))


def _russia_is_left_out(game: State) -> bool:
    turns, coming = script(game), (game.turn.round or 0) + 1
    return (coming, GERMANS) in turns and (coming, RUSSIANS) not in turns


@MANDATORY.on(TurnEnd)
def let_it_happen(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    revolution, turn = game.notes(Revolution), end.turn
    test, outbreak = revolution.unrest, revolution.outbreak
    if turn.player != RUSSIANS or not turn.shows(Phase.INCOME) or test is None or revolution.declined:
        return
    if outbreak:
        if not isinstance(outbreak, Declaration) and check.first_time("announced"):
            yield check.notice(end.last, f"the Russian Revolution breaks out: {test.reason}")
    elif test.met is False or _answered_next(game):
        return
    elif test.met is None and not test.disputed:
        check.not_checked(test.reason)
    elif test.disputed and check.first_time("disputed"):
        help = f"no source says whether that is enough; agree on {MOSCOW_COUNTS.key}"
        yield check.ruling(end.last, f"the Revolution may be due: {test.reason}", help=help)
    elif test.met and game.typed and check.first_time("due"):
        help = "end Russia's turn with `Russian Revolution`" + (
            ", or `Revolution declined`" if check[MAY_DECLINE] else ""
        )
        yield neglect(check, game, end.last, f"the Revolution is due and does not happen: {test.reason}", help=help)


@MANDATORY.on(Declaration)
def refuse_no_revolution(line: Declaration, game: Table, check: Check) -> Iterator[Finding]:
    if line.topic == "revolution-declined" and not check[MAY_DECLINE]:
        help = f"under the house rules it is automatic, unless {MAY_DECLINE.key} is true"
        yield check.violation(line, "the Central Powers decline the Revolution", help=help)


@MANDATORY.on(Purchase, Move)
def keep_russia_out(event: Purchase | Move, game: Table, check: Check) -> Iterator[Finding]:
    outbreak = game.notes(Revolution).outbreak
    if game.typed or not (outbreak and event.player == RUSSIANS and event.units) or event.round == outbreak.round:
        return
    if check.first_time("played on"):
        message = f"the Russians play on after the Revolution of round {outbreak.round}"
        yield check.violation(event, message, help="Russia buys and moves nothing; edit its money to 0")


@MANDATORY.on(Edit)
def withdraw_the_army(edit: Edit, game: Table, check: Check) -> Iterator[Finding]:
    change = edit.change
    abroad = (
        isinstance(change, Adjustment) and list(change.removed or ()) == [RUSSIANS] and change.territory not in RUSSIA
    )
    if abroad and game.notes(Revolution).outbreak:
        yield from explain([edit], "the end of Russia's units abroad, at the Revolution", (), game, check)


@TO_THE_BANK.on(Payment, Edit)
def pay_the_bank(event: Payment | Edit, game: Table, check: Check) -> Iterator[Finding]:
    revolution, help = game.notes(Revolution), "it goes to the bank"
    change = event.change if isinstance(event, Edit) else event
    if revolution.outbreak is None:
        return
    if isinstance(change, Payment) and change.player == RUSSIANS and change.to and change.reason == "revolution":
        message = f"the {change.to} receive {money(change.amount, game)} of Russia's at the Revolution"
        yield check.violation(event, message, help=help)
    elif isinstance(change, Treasury) and change.player == RUSSIANS and change.balance == 0:
        revolution.treasury = change.before or revolution.treasury
        yield from explain([event], "the return of Russia's money to the bank, at the Revolution", (), game, check)
    elif isinstance(change, Treasury) and side_of(change.player) == CENTRAL and change.before is not None:
        gain = change.balance - change.before
        soon = (event.round or 0) <= (revolution.outbreak.round or 0) + 1
        if soon and gain > 0 and gain in (revolution.treasury, game.now.money.get(RUSSIANS)):
            fault = check.violation(event, f"the {change.player} receive Russia's {money(gain, game)}", help=help)
            yield from explain([event], "", [fault], game, check)
