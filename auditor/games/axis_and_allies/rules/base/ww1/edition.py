"""Plays out what 1914 leaves unsaid, and keeps each edition's house rules to that edition."""

from collections.abc import Iterable, Iterator
from typing import Any

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Adjustment, Income, Move, Payment, Phase, Step, Treasury, Volley
from auditor.games.axis_and_allies.replay import Amendment, Engagement, PhaseEnd, Question, State, Table, amends
from auditor.games.axis_and_allies.replay.accounts import MONEY_RULE
from auditor.games.axis_and_allies.replay.moves import RANGE_RULE
from auditor.games.axis_and_allies.rules.base.enforced.house_only import HOUSE_ONLY
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.unsaid import shipping
from auditor.games.axis_and_allies.ww1 import AUSTRIANS, RUSSIANS, SIDES, control, neutrals, revolution
from auditor.games.axis_and_allies.ww1.land import contested
from auditor.games.axis_and_allies.ww1.rules import is_1914, unenforced_1914
from auditor.kit import BadPack, Breach, Check, Event, Remarks

_CLASSIC_PACKS = ("classic-andersson", "classic-artillery")


@amends("axis-and-allies")
class WorldWar1(Amendment):
    _opened = False

    def board(self, board: Board) -> Board:
        if board.edition.great_war_rules:
            self._refuse_classic_packs()
        return board

    def _refuse_classic_packs(self) -> None:
        for pack in filter(self.terms.has, _CLASSIC_PACKS):
            help = "leave it out; the house rules for this game are the pack 1914"
            raise BadPack(f"{pack} is for Axis & Allies Classic, and this game is Axis & Allies 1914", help=help)

    def permits(self, question: Question) -> bool:
        entrains = isinstance(question.event, Move) and question.event.mission == "entrain"
        return entrains and question.rule == RANGE_RULE and is_1914(question.game)

    def limit(self, question: Question, value: int) -> int:
        """No source says who is paid for Russian land that was contested at the Revolution, so any claim stands."""
        game, income = question.game, question.event
        if not (game.retired and game.board and question.rule == MONEY_RULE and isinstance(income, Income)):
            return value
        shared = (n for n in revolution.RUSSIA if contested(game.now, n) and game.now.count(n, income.player))
        return max(value, min(income.amount, value + sum(game.board.territories[name].value for name in shared)))

    def implied(self, moment: object, game: State) -> Iterable[Event]:
        if not self._opened:
            self._opened = True
            if is_1914(game) or (not (game.board or game.setup.name) and _has_its_powers(game)):
                self._refuse_classic_packs()
        return _unsaid(moment, game) if is_1914(game) and not game.log.states_consequences else ()

    def facts(self, game: State) -> dict[str, Any]:
        if not is_1914(game):
            return {}
        fronts = sorted(name for name in game.now.units if not game.at_sea(name) and contested(game.now, name))
        return {"contested": fronts, "revolution": game.notes(revolution.Revolution).outbreak is not None}


def _has_its_powers(game: State) -> bool:
    """A game's history, unlike a turn summary, does not give its name."""
    powers = {event.player for event in game.record.events if isinstance(event, Step) and event.player}
    return AUSTRIANS in powers and powers <= SIDES.keys()


def _unsaid(moment: object, game: State) -> Iterator[Event]:
    match moment:
        case Move():
            yield from neutrals.before_entry(game, moment)
        case Volley(purpose="mines", phase=Phase.COMBAT_MOVE):
            # A transport that only its troops' move implies must have sailed before it can be mined.
            yield from shipping.after_phase(game, Phase.COMBAT_MOVE)
        case Engagement():
            yield from control.after_battle(game, moment)
        case Step(phase=Phase.PURCHASE) if not game.turn.shows(Phase.PURCHASE):
            yield from _begin_turn(moment, game)
        case Step(phase=Phase.INCOME):
            control.doubt_unplaced(game)
        case PhaseEnd():
            yield from _end_phase(moment, game)
        case Treasury(balance=0) if moment.player == RUSSIANS:
            yield from revolution.settle(game, moment)
        case Declaration(topic="revolution"):
            revolution.break_out(game, moment)
        case Declaration(topic="revolution-declined"):
            game.notes(revolution.Revolution).declined = True


def _begin_turn(step: Step, game: State) -> Iterator[Event]:
    neutrals.claim_armies(game)
    control.doubt_repairs(game)
    yield from revolution.settle(game, step)
    if game.turn.player in game.retired:
        # The turn itself is the fault, so its spending is not a second one.
        reason = f"the log does not say what the {game.turn.player} spent or collected"
        game.now.forget_money(f"{reason}; add each `buy` and `collect` line", game.turn.player)


def _end_phase(end: PhaseEnd, game: State) -> Iterator[Event]:
    phase = end.step.phase
    if phase == Phase.COMBAT_MOVE:
        yield from control.after_mines(game)
    if phase in (Phase.COMBAT_MOVE, Phase.COMBAT):
        left = (move.origin for move in game.turn.of(Move))
        fought = (fight.opening.territory for fight in game.turn.fights)
        yield from control.pass_control(game, dict.fromkeys([*left, *fought]), end.last)
    if phase == Phase.INCOME and game.turn.player == RUSSIANS:
        game.notes(revolution.Revolution).unrest = revolution.unrest(game)
    if phase in (Phase.INCOME, Phase.PURCHASE):
        yield from revolution.settle(game, end.last)


@HOUSE_ONLY.on(Move, Payment, Volley, Declaration, Adjustment, when=unenforced_1914)
def need_the_house_rules(event: Event, game: Table, check: Check) -> Remarks:
    match event:
        case Move(mission="entrain"):
            name = "entraining"
        case (
            Payment(reason="tribute" | "investment")
            | Volley(purpose="revolt")
            | Adjustment(cause="rebels")
            | Declaration(topic="revolt")
        ):
            name = "revolt in Ireland"
        case _:
            return
    if not check.terms.has("1914"):
        help = "add `rules 1914` if you play with it"
        yield Breach(event, f"the rules in force have no {name}", help, once=(game.turn, name))
