"""Balanced Mod and Path to Victory: guerrillas, marines, plunder and the price of bombers."""

from collections import Counter
from collections.abc import Mapping

from auditor.games.axis_and_allies.events import Adjustment, Move, Payment, Phase, Purchase
from auditor.games.axis_and_allies.facts import MONEY, MOVES, UNITS
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.base.doubts import moves_at, unseen_bid
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, domain, only
from auditor.games.axis_and_allies.rules.base.tallies import Tallies
from auditor.games.axis_and_allies.rules.base.turn_queries import net_arrivals
from auditor.games.axis_and_allies.rules.base.unenforced import balanced_rule, in_balanced
from auditor.games.axis_and_allies.unsaid.shipping import friendly
from auditor.games.axis_and_allies.wording import money, units_text
from auditor.kit import Breach, Check, Remarks

GUERRILLAS = balanced_rule(
    "aa/guerrillas",
    summary="Chinese guerrillas rise only inland where the Axis have no land unit, and stay there for that turn",
    explanation="""
        For Balanced Mod and Path to Victory. An AA gun is no garrison. A guerrilla that moves after combat is reported
        by `aa/moved-twice`.
    """,
)


def _is_rising(change: Adjustment) -> bool:
    return change.cause == "trigger" and change.added == {"Chinese": {"infantry": 1}}


@GUERRILLAS.on(Adjustment, when=in_balanced)
def rise_where_unguarded(change: Adjustment, game: Table, check: Check) -> Remarks:
    territory, now = change.territory or "", game.now
    if not (_is_rising(change) and game.board and territory in game.board.territories):
        return
    garrison = [
        name
        for owner, name in now.stack(territory)
        if game.at_war("Chinese", owner) and domain(game, name) == "land" and game.board.units[name].attack
        if not now.doubt(UNITS.of(territory, name))
    ]
    coastal = any(map(game.at_sea, game.board.territories[territory].neighbours))
    if garrison or coastal:
        why = f"the Axis have {garrison[0]} there" if garrison else "it is on the coast"
        message = f"a guerrilla cannot rise in {territory}: {why}"
        yield Breach(change, message, "remove it by edit", rests_on=[MOVES.of(territory)])


@GUERRILLAS.on(Move, when=in_balanced)
def stay_where_they_rose(move: Move, game: Table, check: Check) -> Remarks:
    if game.turn.player != "Chinese" or move.phase != Phase.COMBAT_MOVE:
        return
    rose = any(change.territory == move.origin and _is_rising(change) for change in game.turn.of(Adjustment))
    if rose and move.units.get("infantry", 0) > max(0, net_arrivals(game, move.origin)["infantry"]):
        message = f"the guerrilla that rose in {move.origin} in this turn moves to {move.destination}"
        help = "it may move from China's next turn on"
        yield Breach(move, message, help, territory=move.origin, rests_on=moves_at(move))


MARINES = balanced_rule(
    "aa/marines",
    summary="a cruiser or a battleship carries one marine, and no other land unit",
    explanation="""
        For Balanced Mod and Path to Victory. The troops that sail with a fleet must fit on it, two to a transport at
        most. With the position, so must those in a zone where troops board. A ship may bombard for another assault than
        its marine's.
    """,
)
_WARSHIPS = ("cruiser", "battleship")


def _overloaded(units: Mapping[str, int], game: Table) -> bool:
    warships, marines = sum(units.get(name, 0) for name in _WARSHIPS), units.get("marine", 0)
    left_over = only(game, units, "land").total() - min(warships, marines)
    return bool(warships) and left_over > 2 * units.get("transport", 0)


@MARINES.on(Move, when=in_balanced)
def carry_one_marine(move: Move, game: Table, check: Check) -> Remarks:
    zone, boards = move.destination, not at_sea(game, move.origin)
    if not (at_sea(game, zone) and only(game, move.units, "land")) or (boards and not check.knows(UNITS.of(zone))):
        return
    units, bid = Counter(move.units), None
    if boards:
        units += friendly(game, game.now.stack(zone))
        bid = unseen_bid(game, zone, game.turn.player)
    if _overloaded(units, game):
        ships = {name: count for name, count in units.items() if name in (*_WARSHIPS, "transport")}
        message = f"{units_text(ships)} cannot carry {units_text(only(game, units, 'land'))}"
        help, fleet = "a cruiser or a battleship carries one marine", (game.turn, zone if boards else move.origin)
        yield Breach(move, message, help, once=fleet, territory=zone, rests_on=[bid, *moves_at(move)])


PLUNDER = balanced_rule(
    "aa/plunder-once",
    summary="a capital is plundered once; when it falls again, its money is destroyed",
    explanation="For Balanced Mod and Path to Victory. The log must show both captures.",
)


@PLUNDER.on(Payment, when=in_balanced)
def plunder_once(payment: Payment, game: Table, check: Check) -> Remarks:
    first = game.notes(Tallies).first_plunder.get(payment.player)
    if first and payment.reason == "capital" and payment.to and payment.amount:
        message = (
            f"the {payment.to} take {money(payment.amount, game)} from the capital of the {payment.player}, "
            f"which already fell in round {first.round}"
        )
        yield Breach(payment, message, "take the money off by edit", rests_on=[game.ledger.about_whole(MOVES)])


BOMBER_PRICE = balanced_rule(
    "aa/bomber-price",
    summary="a bomber costs 14 from version 4.0 of Balanced Mod, and 12 before it",
    explanation="""
        The game's name is the same in both, so this goes by the version that the summary states. It is for a map of
        another version, or none; with the right map, `aa/money` knows the price. With no map, only a purchase of
        nothing but bombers can be priced.
    """,
)
_OLD_PRICE, _NEW_PRICE = 12, 14


@BOMBER_PRICE.on(Purchase, when=lambda game: game.edition.bomber_price_by_version)
def pay_for_bombers(purchase: Purchase, game: Table, check: Check) -> Remarks:
    board, player, bombers = game.board, game.turn.player, purchase.units.get("bomber")
    major = (game.setup.version or "").partition(".")[0]
    if not (bombers and major.isdecimal()) or (board and "money" not in board.unmodelled):
        return
    prices, before = board.prices(game.now, player) if board else {}, game.now.money.get(player)
    others = {name: count for name, count in purchase.units.items() if name != "bomber"}
    if before is None or purchase.balance is None or not others.keys() <= prices.keys() or game.possible_losses[player]:
        return
    paid = before - purchase.balance - sum(prices[name] * count for name, count in others.items())
    if int(major) >= 4 and paid == bombers * _OLD_PRICE:
        message = (
            f"the {player} pay {_OLD_PRICE} for a bomber, which costs {_NEW_PRICE} in version {game.setup.version}"
        )
        help = f"pay {money(bombers * (_NEW_PRICE - _OLD_PRICE), game)} more"
        yield Breach(purchase, message, help, rests_on=[MONEY.of(player)])
