"""Switzerland raises six units, and is worth no more for it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.boards import ww1
from auditor.games.axis_and_allies.events import Adjustment, Edit, Income, Lineup, Units
from auditor.games.axis_and_allies.replay import Amendment, PhaseEnd, Question, Table, TurnEnd, amends
from auditor.games.axis_and_allies.replay.accounts import land_income
from auditor.games.axis_and_allies.rules.base.money import MONEY
from auditor.games.axis_and_allies.rules.house_1914 import PACK, clauses
from auditor.games.axis_and_allies.rules.house_1914.edits import explain
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import ARTILLERY, AUSTRIANS, INFANTRY, SWITZERLAND
from auditor.games.axis_and_allies.ww1.land import contested, side_of
from auditor.games.axis_and_allies.ww1.neutrals import MOBILIZATION_RULE, Musters
from auditor.games.axis_and_allies.ww1.rules import neglect
from auditor.kit import Check, Event, Finding, Rule, Setting

_clause = clauses("Swiss mobilization")
_PRINTED = {INFANTRY: 1, ARTILLERY: 1}

MEN = Setting("infantry", 5, "The infantry that Switzerland raises.")
GUNS = Setting("artillery", 1, "The artillery that Switzerland raises.")
MOBILIZATION = _clause(
    "aa/swiss-mobilization",
    summary="when Switzerland is entered, it raises 5 infantry and 1 artillery against the invader",
    explanation="""
        It does so once in a game, and not for a flight that only passes over. A typed log says `Switzerland mobilizes
        5 inf, 1 art`, or shows that army in the battle. On TripleA the missing infantry must be edited in before the
        first battle there.
    """,
    settings=[MEN, GUNS],
    group="switzerland",
)
WORTH = Setting("value", 1, "What Switzerland pays.")
INCOME = _clause(
    "aa/swiss-income",
    summary="Switzerland is still worth 1 IPC",
    explanation="""
        Like any territory it pays nothing while it is contested. A wrong income is reported here when Switzerland
        would account for it, and otherwise under `aa/money`.
    """,
    settings=[WORTH],
    checked_by=MONEY,
    group="switzerland",
)


@amends(PACK, "switzerland")
class Militia(Amendment):
    def board(self, board: Board) -> Board:
        if board.name != ww1.board().name:
            return board
        swiss = replace(board.territories[SWITZERLAND], value=self.terms[WORTH])
        return replace(board, territories={**board.territories, SWITZERLAND: swiss})

    def limit(self, question: Question, value: int) -> int:
        if self.clause(question) is MOBILIZATION and self.terms.in_force(MOBILIZATION.id):
            return self.terms[MEN if question.unit == INFANTRY else GUNS]
        return value

    def clause(self, question: Question) -> Rule | None:
        game, income = question.game, question.event
        if (question.rule, question.territory) == (MOBILIZATION_RULE, SWITZERLAND):
            return MOBILIZATION
        if not (question.rule == MONEY.id and isinstance(income, Income) and game.board and income.player):
            return None
        lands, worth, army = land_income(game, income.player), self.terms[WORTH], self.terms[MEN] + self.terms[GUNS]
        claimed = income.amount - sum(value for name, value in lands.items() if name != SWITZERLAND)
        if SWITZERLAND in lands:
            # The base game ties a neutral's army to its value, which tempts a player to raise the one with the other.
            return INCOME if claimed != worth and claimed in (army // 2, army) else None
        there = contested(game.now, SWITZERLAND) and game.now.count(SWITZERLAND, income.player)
        return INCOME if there and claimed == worth else None


def _due(check: Check) -> Units:
    return {unit: count for unit, count in ((INFANTRY, check[MEN]), (ARTILLERY, check[GUNS])) if count}


def _too_weak(army: Units, check: Check) -> str:
    return f"Switzerland defends with {units_text(army) or 'nothing'}, in place of {units_text(_due(check))}"


@MOBILIZATION.on(TurnEnd)
def call_up_the_swiss(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    muster = game.notes(Musters).raised.get(SWITZERLAND)
    if muster is None or muster.entry not in end.turn.legs:
        return
    help = f"write `Switzerland mobilizes {units_text(_due(check))}`"
    if muster.shown_by is None:
        message = f"the {end.turn.player} enter Switzerland, and the log does not mobilize it"
        yield neglect(check, game, muster.entry, message, help=help, territory=SWITZERLAND)
    elif muster.units != muster.due:
        yield check.violation(muster.shown_by, _too_weak(muster.units, check), help=help, territory=SWITZERLAND)
    elif side_of(muster.patron) == side_of(end.turn.player):
        message = f"Switzerland mobilizes for the {muster.patron}, on the side of its invader"
        yield check.violation(muster.shown_by, message, help="name a power of the other side", territory=SWITZERLAND)


@dataclass
class _Garrison:
    """On TripleA, the Swiss army until its first battle."""

    army: Counter[str] = field(default_factory=lambda: Counter(_PRINTED))
    edits: list[Event] = field(default_factory=list)
    fought: bool = False


@MOBILIZATION.on(Edit)
def note_the_levy(edit: Edit, game: Table, check: Check) -> Iterator[Finding]:
    garrison, change = check.notes(_Garrison), edit.change
    if isinstance(change, Adjustment) and change.territory == SWITZERLAND and not garrison.fought:
        garrison.edits.append(edit)
        for units in (change.added or {}).values():
            garrison.army += Counter(units)
        for units in (change.removed or {}).values():
            garrison.army -= Counter(units)
    yield from ()


@MOBILIZATION.on(PhaseEnd)
def explain_the_levy(_: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    garrison = check.notes(_Garrison)
    if garrison.edits and garrison.army == Counter(_due(check)):
        yield from explain(garrison.edits, f"the Swiss mobilization, to {units_text(_due(check))}", (), game, check)
        garrison.edits = []


@MOBILIZATION.on(Lineup)
def meet_the_swiss(lineup: Lineup, game: Table, check: Check) -> Iterator[Finding]:
    garrison = check.notes(_Garrison)
    if game.typed or garrison.fought or (lineup.territory, lineup.side) != (SWITZERLAND, "defender"):
        return
    garrison.fought, start = True, game.turn.start
    army = dict(sum(map(Counter, lineup.forces.values()), Counter[str]()))
    opens_game = (game.turns[0].round, game.turns[0].player) == (1, AUSTRIANS)
    first = opens_game and (start.known or game.setup.whole_game or len(game.turns) == 1)
    findings = []
    if army != _due(check) and first:
        help = "add the missing units in edit mode before the battle"
        findings.append(check.violation(lineup, _too_weak(army, check), help=help, player=game.turn.player))
    elif army != _due(check) and not any(map(side_of, lineup.forces)):
        help = "that is wrong if this is its first battle; add a save, or the earlier turns"
        findings.append(check.unverified(lineup, _too_weak(army, check), help=help))
    if first or army == _due(check):
        yield from explain(garrison.edits, f"the Swiss mobilization, to {units_text(army)}", findings, game, check)
    else:
        yield from findings
    garrison.edits = []
