"""The order of turns and phases, bids, and positions restated along the way."""

import re
from itertools import dropwhile, islice, takewhile

from auditor.games.axis_and_allies.events import (
    Battle,
    Capture,
    Fight,
    Income,
    Move,
    Phase,
    Placement,
    Purchase,
    Research,
    Step,
)
from auditor.games.axis_and_allies.facts import MOVES, UNITS
from auditor.games.axis_and_allies.replay import Engagement, Table
from auditor.games.axis_and_allies.replay.accounts import costs
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.enforced import in_second_world_war, without_engine
from auditor.games.axis_and_allies.rules.base.turn_queries import fought, whole_turn
from auditor.games.axis_and_allies.typed_events import Declaration, Restatement, Unsettled
from auditor.games.axis_and_allies.unsaid.shipping import troops
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Event, Missing, Remarks

# Research and purchase are two halves of one phase.
_RANKS: dict[str | None, int] = {
    Phase.RESEARCH: 1,
    Phase.PURCHASE: 1,
    Phase.COMBAT_MOVE: 2,
    Phase.COMBAT: 3,
    Phase.NONCOMBAT_MOVE: 4,
    Phase.PLACEMENT: 5,
    Phase.INCOME: 6,
}
_DELEGATES = ("Purchase", "Move", "Battle", "Place", "EndTurn")

PHASE_ORDER = base_rule(
    "aa/phase-order",
    summary="a turn runs through purchase, combat moves, combat, other moves, placement and income, in that order",
    explanation="""
        A phase may be left out, but none may come back: units are bought before anything moves, and every combat move
        is made before the first battle. Research and purchase count as one phase. A TripleA map may put the purchase
        after the combat move, so there it need only come before the battles.

        Every attack is fought out in the combat phase, and a sea battle before the landing that depends on it. One
        whose end a typed log does not give is unverified, and what stands in that territory is in doubt from then on.
    """,
)


@PHASE_ORDER.on(Step, when=lambda game: without_engine(game) or in_second_world_war(game))
def keep_phases_in_order(step: Step, game: Table, check: Check) -> Remarks:
    ranks = _ranks(game)
    earlier = [other for other in game.turn.of(Step) if other.phase in ranks] if step.phase in ranks else []
    if not earlier or ranks[earlier[-1].phase] <= ranks[step.phase]:
        return
    if game.log.enforced and not (step.round and _holds_play(step, game) and _has_usual_phases(game)):
        return
    late, early = step.name.lower(), earlier[-1].name.lower()
    message = f"the {step.player} go back to the {late} phase after the {early} phase has begun"
    place = f"above line {earlier[-1].line}" if earlier[-1].line else f"before the {early} phase"
    yield Breach(step, message, f"this belongs {place}")


def _ranks(game: Table) -> dict[str | None, int]:
    if not game.log.enforced:
        return _RANKS
    # Maps differ on when research is done, and on whether units are bought before the combat move or after it.
    ranks = {phase: rank for phase, rank in _RANKS.items() if phase != Phase.RESEARCH}
    return ranks | {Phase.PURCHASE: _RANKS[Phase.COMBAT_MOVE]}


def _has_usual_phases(game: Table) -> bool:
    """A variant may keep its edition's name and have a turn of its own."""
    steps = [step for step in game.board.steps if step.player == game.turn.player] if game.board else []
    played = (kind for step in steps if "Bid" not in step.delegate for kind in _DELEGATES if kind in step.delegate)
    return bool(re.fullmatch("(Purchase|Move)*(Battle)?(Move)?(Place)*(EndTurn)*", "".join(played)))


def _holds_play(step: Step, game: Table) -> bool:
    """A heading with nothing under it but edits and remarks is no phase played."""
    following = dropwhile(lambda event: event is not step, whole_turn(game, game.turn.player))
    under = takewhile(lambda event: not isinstance(event, Step), islice(following, 1, None))
    return any(isinstance(event, Move | Fight | Purchase | Placement) for event in under)


@PHASE_ORDER.on(Engagement, when=in_second_world_war)
def clear_the_sea_first(fight: Engagement, game: Table, check: Check) -> Remarks:
    battle, zone, turn = fight.opening, fight.opening.territory, game.turn
    if not (isinstance(battle, Battle) and game.at_sea(zone)):
        return
    beaches = {move.destination for move in turn.moves_from(zone) if troops(game, move.units)}
    before = [
        other for other in turn.fights if other.opening.territory in beaches and isinstance(other.opening, Battle)
    ]
    if game.log.enforced:  # TripleA settles at once a battle in which nobody can fire
        before = list(filter(fought, before)) if fought(fight) else []
    if ashore := next((other.opening for other in before if not game.at_sea(other.opening.territory)), None):
        message = f"the battle in {zone} comes after the landing from there in {ashore.territory}"
        help = "the sea battle is fought first" + (f": put it above line {ashore.line}" if ashore.line else "")
        yield Breach(battle, message, help, rests_on=[MOVES.of(zone) if game.log.enforced else None])


@PHASE_ORDER.on(Unsettled)
def fight_every_attack(attack: Unsettled, game: Table, check: Check) -> Remarks:
    message = f"the log does not say how the attack on {attack.territory} ended"
    help = "under its `battle` line give the losses, a retreat, or a result such as `Germany wins with 2 arm`"
    yield Missing(attack, message, help)


TURN_ORDER = base_rule(
    "aa/turn-order",
    summary="the powers take their turns in order, and each acts only in its own",
    explanation="""
        For typed logs. A turn may not come twice, or after one that it precedes. A log may skip turns, but then the
        position is not known until it is stated again. A turn that is sent in several mails may repeat its heading.
    """,
)


@TURN_ORDER.on(Step, when=without_engine)
def keep_turns_in_order(step: Step, game: Table, check: Check) -> Remarks:
    if not (game.board and game.turns[1:] and game.turn is game.turns[-1] and not game.turn.of(Step)):
        return
    order = game.board.turn_order
    before, now = ((turn.round or 0, order.index(turn.player)) for turn in game.turns[-2:])
    if now <= before:
        last = game.turns[-2]
        message = f"the {step.player} take their turn of round {step.round} after that of the {last.player}"
        help = "correct the round, or give the files oldest first"
        yield Breach(step, f"{message} in round {last.round}", help)


@TURN_ORDER.on(Purchase, Research, Placement, Income, Capture, when=without_engine)
def act_in_own_turn(event: Event, game: Table, check: Check) -> Remarks:
    player, mover = event.player, game.turn.player
    if player == mover or (isinstance(event, Capture) and game.allied(player, mover)):
        return
    message = f"this is the turn of the {mover}, in which the {player} can only defend"
    yield Breach(event, message, "put a `round` line for their own turn above it", once=(event.file, event.line))


BID = base_rule(
    "aa/bid",
    summary="a bid buys no more than its amount, and goes on its own side's land or among its ships",
    explanation="""
        For typed logs. What is bought and what is kept as cash may together come to the bid. Clubs differ on further
        limits, such as one unit to a territory; a group's own pack can add them.
    """,
)


@BID.on(Purchase, when=without_engine)
def spend_the_bid(purchase: Purchase, game: Table, check: Check) -> Remarks:
    bids = game.turn.of(Declaration, Phase.BID)
    if not (bids and (prices := costs(game, purchase))):
        return
    amount, spent = bids[-1].amount, prices[0] + (purchase.balance or 0)
    if amount is None:
        yield Missing(purchase, "the size of the bid is not said", f"write `bids {spent}:` before the units")
    elif spent > amount:
        kept = f" and keep {purchase.balance}" if purchase.balance else ""
        message = f"the {purchase.player} buy {units_text(purchase.units) or 'nothing'} for {prices[0]}{kept}"
        yield Breach(purchase, f"{message}, from a bid of {amount}", f"give up {spent - amount} IPCs' worth")


@BID.on(Placement, when=without_engine)
def place_the_bid(placement: Placement, game: Table, check: Check) -> Remarks:
    territory, player = placement.territory, placement.player
    if placement.phase != Phase.BID or not check.knows(UNITS.of(territory)):
        return
    afloat = game.at_sea(territory)
    holders = [piece.owner for piece in game.now.stack(territory)] if afloat else [game.now.owners.get(territory)]
    if any(game.at_war(player, holder) for holder in holders):
        message = f"the {player} put part of their bid in {territory}, which their side does not hold"
        yield Breach(placement, message, "place it on friendly land, or in a sea zone with no enemy")
    elif not afloat and any((unit := game.unit(name)) and unit.sea for name in placement.units):
        yield Breach(placement, f"the {player} put a ship in {territory}", "name a sea zone")


POSITION = base_rule(
    "aa/position-differs",
    summary="a position that a log restates is the one that the turns before it lead to",
    explanation="""
        For typed logs. A `position` may be stated between turns, to settle a doubt or to head a new file. Whatever
        the earlier turns have fixed must then agree with it. The log's word is taken from there on.
    """,
)


@POSITION.on(Restatement)
def restate_truly(change: Restatement, game: Table, check: Check) -> Remarks:
    message = f"the position gives {change.subject} {change.stated}, and the turns before it leave {change.replayed}"
    help = "correct this line, or add the move that is missing above it"
    yield Breach(change, message, help, once=(change.file, change.line, change.subject))
