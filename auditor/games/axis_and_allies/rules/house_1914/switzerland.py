"""Switzerland raises six units, and is worth no more for it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.boards import ww1
from auditor.games.axis_and_allies.events import Adjustment, Edit, Income, Lineup, Units
from auditor.games.axis_and_allies.facts import LINES
from auditor.games.axis_and_allies.replay import Amendment, PhaseEnd, Question, State, Table, TurnEnd, amends
from auditor.games.axis_and_allies.replay.accounts import land_income
from auditor.games.axis_and_allies.rules.base.money import MONEY
from auditor.games.axis_and_allies.rules.house_1914 import PACK, clauses
from auditor.games.axis_and_allies.rules.house_1914.edits import Explained, explain, total
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import ARTILLERY, AUSTRIANS, INFANTRY, SWITZERLAND
from auditor.games.axis_and_allies.ww1.land import contested, side_of
from auditor.games.axis_and_allies.ww1.neutrals import MOBILIZATION_RULE, Musters
from auditor.games.axis_and_allies.ww1.rules import unfinished
from auditor.kit import Breach, Check, Doubt, Event, Remarks, Rule, Setting, Terms

_clause = clauses("Swiss mobilization", "switzerland")
_PRINTED = {INFANTRY: 1, ARTILLERY: 1}
_EARLIER_BATTLE = Doubt("this may not be its first battle", "add a save, or the earlier turns")

MEN = Setting("infantry", 5, "The infantry that Switzerland raises.")
GUNS = Setting("artillery", 1, "The artillery that Switzerland raises.")
MOBILIZATION = _clause(
    "aa/swiss-mobilization",
    summary="when Switzerland is entered, it raises {infantry} infantry and {artillery} artillery against the invader",
    explanation="""
        It does so once in a game, and not for a flight that only passes over. A typed log says `Switzerland mobilizes
        5 inf, 1 art`, or shows that army in the battle. On TripleA the missing infantry must be edited in before the
        first battle there.
    """,
    settings=[MEN, GUNS],
)
WORTH = Setting("value", 1, "What Switzerland pays.")
INCOME = _clause(
    "aa/swiss-income",
    summary="Switzerland is worth {value:# IPC|# IPCs}",
    explanation="""
        Like any territory it pays nothing while it is contested. A wrong income is reported here when Switzerland
        would account for it, and otherwise under `aa/money`.
    """,
    settings=[WORTH],
    checked_by=MONEY,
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


def _due(terms: Terms) -> Counter[str]:
    return +Counter({INFANTRY: terms[MEN], ARTILLERY: terms[GUNS]})


def _too_weak(army: Units, check: Check) -> str:
    return f"Switzerland defends with {units_text(army) or 'nothing'}, in place of {units_text(_due(check.terms))}"


@MOBILIZATION.on(TurnEnd)
def call_up_the_swiss(end: TurnEnd, game: Table, check: Check) -> Remarks:
    muster = game.notes(Musters).raised.get(SWITZERLAND)
    if muster is None or muster.entry not in end.turn.legs:
        return
    help = f"write `Switzerland mobilizes {units_text(_due(check.terms))}`"
    if muster.shown_by is None:
        message = f"the {end.turn.player} enter Switzerland, and the log does not mobilize it"
        yield Breach(muster.entry, message, help, territory=SWITZERLAND, rests_on=[LINES, unfinished(end.turn)])
    elif muster.units != muster.due:
        yield Breach(muster.shown_by, _too_weak(muster.units, check), help, territory=SWITZERLAND, rests_on=[LINES])
    elif side_of(muster.patron) == side_of(end.turn.player):
        message = f"Switzerland mobilizes for the {muster.patron}, on the side of its invader"
        yield Breach(muster.shown_by, message, "name a power of the other side", territory=SWITZERLAND)


@dataclass
class _Garrison:
    """On TripleA, the Swiss army until its first battle."""

    army: Counter[str] = field(default_factory=lambda: Counter(_PRINTED))
    edits: list[Event] = field(default_factory=list)
    """Those that no levy accounts for yet."""
    levies: dict[object, list[Event]] = field(default_factory=dict)
    """The edits that raised the army, by the moment at which they are judged."""
    first_battle: Lineup | None = None


@amends(PACK, "switzerland")
class _Levies(Amendment):
    def implied(self, moment: object, game: State) -> Iterable[Event]:
        garrison = game.notes(_Garrison)
        if garrison.first_battle or game.log.declares_house_actions:
            return ()
        match moment:
            case Edit(change=Adjustment() as change) if change.territory == SWITZERLAND:
                garrison.edits.append(moment)
                garrison.army += total((change.added or {}).values())
                garrison.army -= total((change.removed or {}).values())
            case PhaseEnd() if garrison.edits and garrison.army == _due(self.terms):
                self._close_levy(garrison, moment, game)
            case Lineup(side="defender") if moment.territory == SWITZERLAND:
                garrison.first_battle = moment
                if _shows_every_battle(game) or total(moment.forces.values()) == _due(self.terms):
                    self._close_levy(garrison, moment, game)
        return ()

    def _close_levy(self, garrison: _Garrison, moment: object, game: State) -> None:
        game.notes(Explained).update(garrison.edits)
        garrison.levies[moment], garrison.edits = garrison.edits, []


def _shows_every_battle(game: State) -> bool:
    opens_game = (game.turns[0].round, game.turns[0].player) == (1, AUSTRIANS)
    return opens_game and (game.turn.start.known or game.setup.whole_game or len(game.turns) == 1)


@MOBILIZATION.on(PhaseEnd)
def explain_the_levy(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if edits := game.notes(_Garrison).levies.get(end):
        yield from explain(edits, f"the Swiss mobilization, to {units_text(_due(check.terms))}")


@MOBILIZATION.on(Lineup)
def meet_the_swiss(lineup: Lineup, game: Table, check: Check) -> Remarks:
    garrison = game.notes(_Garrison)
    if lineup is not garrison.first_battle:
        return
    army = total(lineup.forces.values())
    doubt = None if _shows_every_battle(game) else _EARLIER_BATTLE
    if army == _due(check.terms):
        yield from explain(garrison.levies[lineup], f"the Swiss mobilization, to {units_text(army)}")
    elif not (doubt and any(map(side_of, lineup.forces))):  # a power's units there show that it was entered before
        help = "add the missing units in edit mode before the battle"
        yield Breach(lineup, _too_weak(army, check), help, player=game.turn.player, rests_on=[doubt])
