"""Fills in what a typed log may leave out, or records that it is not known."""

from collections.abc import Iterator

from auditor.games.axis_and_allies.events import (
    Capture,
    Damage,
    Fight,
    Income,
    Loss,
    Move,
    Phase,
    Placement,
    Purchase,
    Result,
    Step,
    Treasury,
)
from auditor.games.axis_and_allies.facts import OWNER, UNITS
from auditor.games.axis_and_allies.replay import Amendment, Engagement, PhaseEnd, Question, State, amends, implied
from auditor.games.axis_and_allies.replay.accounts import MONEY_RULE, costs, land_income
from auditor.games.axis_and_allies.rules.base.kinds import seas_around
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.unsaid import aircraft, defenders, outcomes, positions, shipping
from auditor.kit import Event, Terms, Unread

_AFTER_MOVES = (Phase.PLACEMENT, Phase.INCOME)
_AFTER_COMBAT = (Phase.NONCOMBAT_MOVE, *_AFTER_MOVES)


@amends("axis-and-allies")
class _Omissions(Amendment):
    only_unenforced = True

    def __init__(self, terms: Terms) -> None:
        super().__init__(terms)
        self._stated: list[Event] = []

    def implied(self, moment: object, game: State) -> Iterator[Event]:
        match moment:
            case Event(phase=Phase.SETUP):
                self._stated.append(moment)
            case Unread() if self._stated:  # or laying the position out would settle what this line put in doubt
                self._stated.append(moment)
            case PhaseEnd(step=Step(phase=Phase.SETUP)) if not (game.turns and moment.finished):
                yield from self._lay_out(game)
            case Step():
                yield from self._begin_phase(moment, game)
            case PhaseEnd():
                yield from _end_phase(moment, game)
            case Loss() | Damage() if game.edition.classic_rules:
                yield from defenders.share_out(game, moment)
            case Treasury() if _includes_income(moment, game):
                yield from _income(moment, game)
            case Move():
                yield from shipping.before_move(game, moment)
            case Capture():
                outcomes.before_capture(game, moment.territory)
            case Result():
                yield from outcomes.before_result(game, _fight_so_far(game), moment)
            case Engagement():
                yield from outcomes.after_battle(game, moment)
                defenders.doubt_survivors(game, moment)

    def _lay_out(self, game: State) -> Iterator[Event]:
        stated, self._stated = self._stated, []
        yield from positions.lay_out(game, stated)

    def _begin_phase(self, step: Step, game: State) -> Iterator[Event]:
        if game.edition.classic_rules and game.turns[1:] and game.turn is game.turns[-1] and not game.turn.of(Step):
            before = set(game.ledger.entries(UNITS))
            aircraft.doubt_unlanded(game, game.turns[-2])
            for entry in game.ledger.entries(UNITS):
                if entry not in before:
                    game.turn.start.ledger.doubt(*entry)
        if self._stated:
            # Only now is it known whether turns were skipped, and so whether the position could have been foreseen.
            yield from self._lay_out(game)
            game.turn.start = game.now.copy()
        if step.phase in _AFTER_COMBAT and not any(map(game.turn.shows, _AFTER_COMBAT)):
            yield from outcomes.unfought(game)
            if not game.turn.shows(Phase.COMBAT):
                # An unopposed landing takes its territory when combat ends, even where none was logged.
                yield from implied.after_typed_phase(game, Phase.COMBAT)
        if step.phase in _AFTER_MOVES and game.edition.classic_rules:
            yield from aircraft.land_as_noted(game)


def _end_phase(end: PhaseEnd, game: State) -> Iterator[Event]:
    phase = end.step.phase
    if phase == Phase.BID:
        yield from _rest_of_bid(game)
    elif phase in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE):
        if not game.edition.noncombat_phase:
            yield from aircraft.fly_on_as_noted(game)
        yield from shipping.after_phase(game, phase)
        yield from aircraft.follow_carriers(game, phase)
    elif phase == Phase.INCOME:
        _unplaced(game)
        yield from _income(end.step, game)


def _fight_so_far(game: State) -> Engagement:
    events, opening = game.turn.events, game.turn.of(Fight)[-1]
    return Engagement(opening, tuple(events[events.index(opening) + 1 :]))


def _rest_of_bid(game: State) -> Iterator[Event]:
    """What a bid does not spend is kept as cash, unless the log says how much is."""
    lines = list(zip(game.turn.of(Declaration), game.turn.of(Purchase), strict=False))
    for bid, purchase in lines if all(purchase.balance is None for _, purchase in lines) else ():
        if (left := (bid.amount or 0) - sum(costs(game, purchase)[:1])) > 0:
            yield Income(**purchase.where(), amount=left, source="bid")


def _unplaced(game: State) -> None:
    player = game.turn.player
    if not (game.turn.of(Placement) or game.turn.shows(Phase.PLACEMENT)):
        for unit in +game.now.unplaced[player]:
            reason = f"the log does not say where the {player} placed their {unit} in round {game.turn.round}"
            reason += "; add each `place` line"
            game.put_in_doubt(UNITS, reason, *_building_sites(game, unit), unit=unit)


def _building_sites(game: State, name: str) -> list[str]:
    units, held = game.map.units, list(game.now.territories_of(game.turn.player))
    factories = [land for land in held if any(units[piece.type].factory for piece in game.now.stack(land))]
    if units[name].sea:
        return sorted(seas_around(game, factories))
    return held if units[name].construction else factories


def _includes_income(cash: Treasury, game: State) -> bool:
    """Whether this is the cash that a turn ends with, in a log that does not say what was collected."""
    player = game.turn.player
    if cash.player != player or cash.phase not in _AFTER_COMBAT:
        return False
    if any(isinstance(event, Income) for event in game.ahead.turns.get((cash.round, player), ())):
        return False
    before = game.now.money.get(player)
    return cash.balance >= sum(land_income(game, player).values()) if before is None else cash.balance > before


def _income(at: Event, game: State) -> Iterator[Event]:
    player = game.turn.player
    if any(income.source == "territory" for income in game.turn.of(Income)):
        return
    if game.now.doubt(OWNER):
        game.now.forget_money(f"the log does not say what the {player} collected; add each `collect` line", player)
    elif game.map.holds_capital(game.now, player):
        worth = Income(**at.where(), amount=sum(land_income(game, player).values()))
        yield Income(**at.where(), amount=game.house.limit(Question(MONEY_RULE, worth, game), worth.amount))
