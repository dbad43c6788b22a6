"""What the revolt costs Britain, and why its allies cannot help."""

from collections.abc import Iterable

from auditor.games.axis_and_allies.events import (
    Adjustment,
    Edit,
    Income,
    Move,
    Phase,
    Placement,
    Purchase,
    Step,
    Treasury,
)
from auditor.games.axis_and_allies.facts import LINES, MONEY, UNITS
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import Amendment, PhaseEnd, Question, State, Table, Turn, TurnEnd, amends
from auditor.games.axis_and_allies.replay.accounts import MONEY_RULE, land_income
from auditor.games.axis_and_allies.rules.base import money as base_money
from auditor.games.axis_and_allies.rules.house_1914 import PACK
from auditor.games.axis_and_allies.rules.house_1914.edits import (
    Explained,
    breach_or_query,
    change_of,
    explain,
    forgotten,
)
from auditor.games.axis_and_allies.rules.house_1914.ireland import clause
from auditor.games.axis_and_allies.rules.house_1914.ireland.revolt import Revolt, german_troops, irish_turn, is_active
from auditor.games.axis_and_allies.wording import money, units_text
from auditor.games.axis_and_allies.ww1 import ALLIES, ARMY, BRITISH, CENTRAL, GERMANS, IRELAND
from auditor.games.axis_and_allies.ww1.land import contested, doubt_about, enemies, side_of, strength
from auditor.kit import Breach, Check, Doubt, Event, Missing, Query, Remarks, Rule, Setting, counted

OVERFLIGHT = Setting("overflight", True, "Whether the other Allies' fighters may pass over Ireland.")
NO_OTHER_ALLIES = clause(
    "aa/ireland-no-other-allies",
    summary="of the Allies, only the British may have land or air units in Ireland",
    explanation="That holds before a revolt and after it. Another Ally's transports may land British troops there.",
    settings=[OVERFLIGHT],
)
MOST = Setting("cap", 8, "The most that Britain pays in a turn.")
COUNTS = Setting("counts", "central-powers", "Whose units count.", choices=("central-powers", "german-only"))
NEEDS_REVOLT = Setting("needs-revolt", True, "Whether tribute is due only once Ireland has revolted.")
TRIBUTE = clause(
    "aa/ireland-tribute",
    summary=(
        "while Ireland is contested or lost, Britain pays Germany 1 IPC a turn for each {counts:enemy|German} unit"
        " there, up to {cap}"
    ),
    explanation="""
        Write `pay 3 tribute` in Britain's purchase phase. All land and air units of the Central Powers count, rebels
        included. Britain pays what it has, and owes no debt. On TripleA it is a pair of edits in Britain's turn.
    """,
    settings=[MOST, COUNTS, NEEDS_REVOLT],
)
CONTROL = Setting(
    "control",
    "germany",
    "Who gets Ireland when Germany's ally takes it.",
    choices=("germany", "captor"),
    answers=("Germany", "the captor"),
)
GERMAN_INCOME = clause(
    "aa/ireland-german-income",
    summary="Ireland is Germany's, and pays it, once Britain has lost it and it is not contested",
    explanation="""
        That holds whichever Central Power took it. A wrong income is reported here when Ireland would account for it,
        and otherwise under `aa/money`.
    """,
    settings=[CONTROL],
    checked_by=base_money.MONEY,
    looks_back=True,
)


@NO_OTHER_ALLIES.on(Move, Placement, Edit)
def keep_out(event: Move | Placement | Edit, game: Table, check: Check) -> Remarks:
    change, player = change_of(event), event.player or game.turn.player
    crossed = (change.route or ())[1:] if isinstance(change, Move) and not check[OVERFLIGHT] else ()
    if isinstance(change, Move) and IRELAND in (change.destination, *crossed):
        # An edit may move anyone's units, and a summary does not say whose.
        forces = change.owners or ({player: change.units} if change is event else {})
    elif isinstance(change, Placement) and change.territory == IRELAND:
        forces = {player: change.units}
    elif isinstance(change, Adjustment) and change.territory == IRELAND:
        forces = change.added or {}
    else:
        return
    for owner, units in forces.items():
        army = {unit: count for unit, count in units.items() if unit in ARMY}
        if army and side_of(owner) == ALLIES and owner != BRITISH:
            message = f"the {owner} put {units_text(army)} in Ireland"
            line = event.file, event.line or event
            yield Breach(event, message, "only the British may go there", territory=IRELAND, once=line)


def tribute(game: State, position: Position, revolted: bool | None) -> int | None:
    """What Britain owes as its turn begins, whether or not it has so much. None where that is not known."""
    live = is_active(game, revolted) if game.terms[NEEDS_REVOLT] or revolted else True
    if live is False:
        return 0
    if position.doubt(UNITS.of(IRELAND)):
        return None
    owners = [GERMANS] if game.terms[COUNTS] == "german-only" else enemies(position, IRELAND, BRITISH)
    due = min(game.terms[MOST], strength(position, IRELAND, owners))
    return None if due and live is None else due


@TRIBUTE.on(TurnEnd)
def pay_tribute(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish, turn = irish_turn(game), end.turn
    lines = [payment.line for payment in irish.tributes]
    if not lines and (turn.player != BRITISH or turn.bid):
        return
    owed, paid = tribute(game, turn.start, irish.revolted), sum(payment.amount for payment in irish.tributes)
    cash, breach = turn.start.money.get(BRITISH), breach_or_query(game)
    stated = [line for line in lines if not isinstance(line, Edit)]
    due = owed if owed is None or cash is None else min(owed, max(0, cash))
    if stray := next((line for line in stated if {line.player, turn.player} != {BRITISH}), None):
        message = f"the {stray.player} pay tribute in the turn of the {turn.player}"
        yield breach(stray, message, "Britain pays it, at the start of its own turn")
    elif due is None:
        doubt = doubt_about(turn.start, IRELAND) or irish.doubt
        assert doubt
        check.not_checked(doubt.told())
        if paid > check[MOST]:
            yield breach(lines[-1], f"the British pay {paid} in tribute, and the most is {check[MOST]}")
        elif lines:
            yield Missing(lines[0], f"the tribute cannot be checked, because {doubt.told()}", "add the earlier turns")
    elif due and not lines:
        if turn.finished or any(event.phase != Phase.PURCHASE for event in turn.events):
            message = f"the British do not pay Germany the {money(due, game)} due for Ireland"
            help = f"begin the turn with `pay {due} tribute`"
            yield forgotten(game, turn.events[0], message, help, _may_be_penniless(turn))
    elif paid != due:
        units = counted(strength(turn.start, IRELAND, enemies(turn.start, IRELAND, BRITISH)), "enemy unit")
        help = (
            f"Ireland has {units}, and the most is {check[MOST]}"
            if owed
            else f"pay no tribute until it is due; see {NEEDS_REVOLT.key}"
        )
        message = f"the British pay {money(paid, game)} in tribute, and owe {due}"
        # They may have had no more, or have paid the rest in another line.
        rests_on = [turn.start.doubt(MONEY.of(BRITISH)), LINES] if paid < due else []
        yield (Query if _excusable(owed, turn, game) else Breach)(lines[-1], message, help, rests_on=rests_on)
    elif astray := next((payment for payment in irish.tributes if payment.amount and payment.to != GERMANS), None):
        payee = f"the {astray.to}" if astray.to else "the bank"
        yield breach(astray.line, f"the British pay their tribute to {payee}", "it goes to Germany")
    elif late := next((line for line in stated if line.phase != Phase.PURCHASE), None):
        yield breach(late, "the British pay their tribute after their purchase phase", "move this line up")
    else:
        yield from explain(lines, "Britain's tribute for Ireland")


def _may_be_penniless(turn: Turn) -> Doubt | None:
    """Britain pays only what it has. A purchase, or a stated balance, shows that it had something."""
    balances = (line.balance for line in turn.of(Treasury, Phase.PURCHASE))
    solvent = any(purchase.units for purchase in turn.of(Purchase)) or any(balance > 0 for balance in balances)
    return None if solvent else turn.start.doubt(MONEY.of(BRITISH))


def _excusable(owed: int | None, turn: Turn, game: Table) -> bool:
    """Whether a wrong sum may be Germany's fault, or be put right by an edit."""
    if game.log.declares_house_actions:
        # Germany has left out the revolt that its landing brought on.
        return not owed and german_troops(turn.start) > 0
    sums = [edit for edit in turn.of(Edit) if isinstance(edit.change, Treasury) and edit.change.player == BRITISH]
    return not owed or len(sums) > 1


def _held_for_germany(game: State) -> bool:
    now, owner = game.now, game.now.owners.get(IRELAND)
    taken = side_of(owner) == CENTRAL and owner != GERMANS and game.terms[CONTROL] == "germany"
    return taken and not (contested(now, IRELAND) or doubt_about(now, IRELAND))


def _hands_over(edit: Edit, game: State) -> bool:
    """Whether an edit gives Germany an Ireland that Britain has lost."""
    change, now = edit.change, game.now
    if not (isinstance(change, Adjustment) and (change.territory, change.owner) == (IRELAND, GERMANS)):
        return False
    lost = game.notes(Revolt).revolted or enemies(now, IRELAND, BRITISH)
    return bool(lost) and not (doubt_about(now, IRELAND) or enemies(now, IRELAND, GERMANS))


@amends(PACK, "ireland")
class GermanIreland(Amendment):
    def implied(self, moment: object, game: State) -> Iterable[Event]:
        if isinstance(moment, Edit) and _hands_over(moment, game):
            game.notes(Explained).add(moment)
        at = moment.last if isinstance(moment, PhaseEnd) else moment if isinstance(moment, Step) else None
        unsaid = not game.log.states_consequences and self.terms.in_force(GERMAN_INCOME.id)
        if at and unsaid and _held_for_germany(game):
            return [Adjustment(**at.where(), territory=IRELAND, owner=GERMANS, cause="control")]
        return ()

    def clause(self, question: Question) -> Rule | None:
        game, income = question.game, question.event
        if not (question.rule == MONEY_RULE and isinstance(income, Income) and game.board and income.player):
            return None
        lands, worth = land_income(game, income.player), game.board.territories[IRELAND].value
        surplus = income.amount - sum(lands.values())
        if IRELAND in lands:
            return GERMAN_INCOME if income.player == GERMANS and surplus == -worth else None
        claims = game.now.count(IRELAND, income.player) or income.player == BRITISH
        return GERMAN_INCOME if claims and surplus == worth else None


@GERMAN_INCOME.on(Edit)
def hand_it_over(edit: Edit, game: Table, check: Check) -> Remarks:
    if _hands_over(edit, game):
        yield from explain([edit], "the passing of Ireland to Germany")


@GERMAN_INCOME.on(Income, when=lambda game: game.log.states_consequences)
def pay_germany(income: Income, game: Table, check: Check) -> Remarks:
    if side_of(income.player) != CENTRAL or income.player == GERMANS or not check.knows(doubt_about(game.now, IRELAND)):
        return
    if income.player == game.now.owners.get(IRELAND) and _held_for_germany(game):
        message = f"the {income.player} collect for Ireland, which is Germany's"
        yield Breach(income, message, f"give it to Germany by edit, or set {CONTROL.key}", once="paid to another")
