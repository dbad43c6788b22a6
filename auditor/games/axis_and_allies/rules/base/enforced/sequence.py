"""The order of turns and phases, bids, and positions restated along the way."""

from auditor.games.axis_and_allies.events import Battle, Capture, Income, Phase, Placement, Purchase, Research, Step
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.replay.accounts import costs
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.enforced import classic_without_engine, without_engine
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

PHASE_ORDER = base_rule(
    "aa/phase-order",
    summary="a turn runs through purchase, combat moves, combat, other moves, placement and income, in that order",
    explanation="""
        For typed logs. A phase may be left out, but none may come back: units are bought before anything moves, and
        every combat move is made before the first battle. Research and purchase count as one phase.

        Every attack is fought out in the combat phase, and in Classic a sea battle before the landing that depends on
        it. One whose end the log does not give is unverified, and what stands in that territory is in doubt from then
        on.
    """,
)


@PHASE_ORDER.on(Step, when=without_engine)
def keep_phases_in_order(step: Step, game: Table, check: Check) -> Remarks:
    earlier = game.turn.of(Step) if step.phase in _RANKS else []
    if earlier and _RANKS.get(earlier[-1].phase, 0) > _RANKS[step.phase]:
        late, early = step.name.lower(), earlier[-1].name.lower()
        message = f"the {step.player} go back to the {late} phase after the {early} phase has begun"
        yield Breach(step, message, f"this belongs above line {earlier[-1].line}")


@PHASE_ORDER.on(Battle, when=classic_without_engine)
def clear_the_sea_first(battle: Battle, game: Table, check: Check) -> Remarks:
    zone, turn = battle.territory, game.turn
    if not game.at_sea(zone):
        return
    beaches = {move.destination for move in turn.moves_from(zone) if troops(game, move.units)}
    fought = [earlier for earlier in turn.of(Battle) if earlier.territory in beaches]
    if ashore := next((earlier for earlier in fought if not game.at_sea(earlier.territory)), None):
        message = f"the battle in {zone} comes after the landing from there in {ashore.territory}"
        yield Breach(battle, message, f"the sea battle is fought first: put it above line {ashore.line}")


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
