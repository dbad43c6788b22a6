"""The Russian Revolution is always in force, pays nobody, and counts as a captured capital."""

from collections.abc import Iterable

from auditor.games.axis_and_allies.events import Adjustment, Edit, Move, Payment, Phase, Purchase, Treasury
from auditor.games.axis_and_allies.facts import LINES
from auditor.games.axis_and_allies.replay import Amendment, PhaseEnd, Question, State, Table, TurnEnd, amends
from auditor.games.axis_and_allies.rules.base.money import MONEY
from auditor.games.axis_and_allies.rules.base.ww1.endings import VICTORY
from auditor.games.axis_and_allies.rules.house_1914 import PACK, clauses
from auditor.games.axis_and_allies.rules.house_1914.edits import Explained, explain, gain
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.wording import money
from auditor.games.axis_and_allies.ww1 import CENTRAL, GERMANS, MOSCOW, RUSSIANS
from auditor.games.axis_and_allies.ww1.land import side_of
from auditor.games.axis_and_allies.ww1.lookahead import declared
from auditor.games.axis_and_allies.ww1.revolution import (
    MOSCOW_COUNTS,
    REVOLUTION_RULE,
    RUSSIA,
    Revolution,
    break_out,
    settle,
    unrest,
)
from auditor.games.axis_and_allies.ww1.rules import unfinished
from auditor.kit import Breach, Check, Event, Notice, Query, Remarks, Rule, Setting

_clause = clauses("Russian Revolution", "revolution")

MAY_DECLINE = Setting("may-decline", False, "Whether the Central Powers may decline the Revolution, once and for good.")
MANDATORY = _clause(
    "aa/revolution-mandatory",
    summary=(
        "the Revolution happens whenever its conditions hold{may-decline: and the Central Powers do not decline it|},"
        " and Russia then takes no more turns"
    ),
    explanation="""
        The conditions, and their settings, are those of `aa/russian-revolution`. A typed log says `Russian Revolution`
        at the end of Russia's turn. TripleA goes on giving Russia turns, in which it may then neither buy nor move.
    """,
    settings=[MAY_DECLINE],
    looks_back=True,
)
TO_THE_BANK = _clause(
    "aa/revolution-treasury-to-bank",
    summary="at the Revolution Russia's money goes to the bank, and to no player",
    explanation="A typed log need not say so. An ordinary capture of Moscow still pays the captor.",
    checked_by=MONEY,
)
AS_CAPITAL = _clause(
    "aa/revolution-counts-as-capital",
    summary="after the Revolution, Moscow counts as one capital captured by the Central Powers",
    explanation="""
        It counts for good, and for victory alone: nobody collects its income. The other capital must still be Paris or
        London.
    """,
    checked_by=VICTORY,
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
        if game.log.declares_house_actions:
            if _russia_is_left_out(game) or game.now.doubt(LINES.of(Phase.INCOME)):
                break_out(game, at)
                return settle(game, at)
        elif not self.terms[MAY_DECLINE]:
            break_out(game, at)
        return ()

    def after(self, event: Event, game: State) -> None:
        revolution = game.notes(Revolution)
        if not (isinstance(event, Edit) and revolution.outbreak):
            return
        if isinstance(event.change, Treasury) and _empties_treasury(event):
            revolution.treasury = event.change.before or revolution.treasury
        if _empties_treasury(event) or _withdraws_army(event) or _plunder(event, game):
            game.notes(Explained).add(event)


def _withdraws_army(edit: Edit) -> bool:
    change = edit.change
    return (
        isinstance(change, Adjustment) and list(change.removed or ()) == [RUSSIANS] and change.territory not in RUSSIA
    )


def _empties_treasury(edit: Edit) -> bool:
    return isinstance(edit.change, Treasury) and (edit.change.player, edit.change.balance) == (RUSSIANS, 0)


def _plunder(edit: Edit, game: State) -> int:
    """Russia's money, if this edit gives just that to a Central Power soon after the Revolution."""
    revolution, power = game.notes(Revolution), edit.change.player if edit.change else None
    amount = gain(edit, power) if side_of(power) == CENTRAL else 0
    soon = revolution.outbreak and (edit.round or 0) <= (revolution.outbreak.round or 0) + 1
    return amount if soon and amount > 0 and amount in (revolution.treasury, game.now.money.get(RUSSIANS)) else 0


def _answered_next(game: State) -> bool:
    """Germany may be the one to announce it, at the head of its own turn."""
    following = game.ahead.turns.get((game.turn.round, GERMANS), ())
    return bool(declared(following, "revolution") or declared(following, "revolution-declined"))


def _russia_is_left_out(game: State) -> bool:
    turns, coming = game.ahead.turns, (game.turn.round or 0) + 1
    return (coming, GERMANS) in turns and (coming, RUSSIANS) not in turns


@MANDATORY.on(TurnEnd)
def let_it_happen(end: TurnEnd, game: Table, check: Check) -> Remarks:
    revolution, turn = game.notes(Revolution), end.turn
    test, outbreak = revolution.unrest, revolution.outbreak
    if turn.player != RUSSIANS or not turn.shows(Phase.INCOME) or test is None or revolution.declined:
        return
    if outbreak:
        if not isinstance(outbreak, Declaration):
            yield Notice(end.last, f"the Russian Revolution breaks out: {test.reason}", once="announced")
    elif test.met is False or _answered_next(game):
        return
    elif test.met is None and not test.disputed:
        check.not_checked(test.reason)
    elif test.disputed:
        help = f"no source says whether that is enough; agree on {MOSCOW_COUNTS.key}"
        yield Query(end.last, f"the Revolution may be due: {test.reason}", help, once="disputed")
    elif game.log.declares_house_actions:
        message = f"the Revolution is due and does not happen: {test.reason}"
        help = "end Russia's turn with `Russian Revolution`"
        help += ", or `Revolution declined`" if check[MAY_DECLINE] else ""
        yield Breach(end.last, message, help, rests_on=[LINES, unfinished(turn)], once="due")


@MANDATORY.on(Declaration)
def refuse_no_revolution(line: Declaration, game: Table, check: Check) -> Remarks:
    if line.topic == "revolution-declined" and not check[MAY_DECLINE]:
        help = f"under the house rules it is automatic, unless {MAY_DECLINE.key} is true"
        yield Breach(line, "the Central Powers decline the Revolution", help)


@MANDATORY.on(Purchase, Move, when=lambda game: game.log.enforced)
def keep_russia_out(event: Purchase | Move, game: Table, check: Check) -> Remarks:
    """An engine goes on giving Russia turns. Elsewhere the turn itself is the fault."""
    outbreak = game.notes(Revolution).outbreak
    if outbreak and event.player == RUSSIANS and event.units and event.round != outbreak.round:
        message = f"the Russians play on after the Revolution of round {outbreak.round}"
        yield Breach(event, message, "Russia buys and moves nothing; edit its money to 0", once="played on")


@MANDATORY.on(Edit)
def withdraw_the_army(edit: Edit, game: Table, check: Check) -> Remarks:
    if game.notes(Revolution).outbreak and _withdraws_army(edit):
        yield from explain([edit], "the end of Russia's units abroad, at the Revolution")


@TO_THE_BANK.on(Payment, Edit)
def pay_the_bank(event: Payment | Edit, game: Table, check: Check) -> Remarks:
    if game.notes(Revolution).outbreak is None:
        return
    if isinstance(event, Payment):
        if event.player == RUSSIANS and event.to and event.reason == "revolution":
            message = f"the {event.to} receive {money(event.amount, game)} of Russia's at the Revolution"
            yield Breach(event, message, "it goes to the bank")
    elif _empties_treasury(event):
        yield from explain([event], "the return of Russia's money to the bank, at the Revolution")
    elif event.change and (amount := _plunder(event, game)):
        yield Breach(event, f"the {event.change.player} receive Russia's {money(amount, game)}", "it goes to the bank")
