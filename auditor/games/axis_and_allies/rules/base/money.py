"""Balances, prices and income."""

from collections import Counter
from collections.abc import Iterator, Sequence

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.board import Board, has_tech
from auditor.games.axis_and_allies.events import (
    Edit,
    Income,
    Payment,
    Phase,
    Purchase,
    Repair,
    Research,
    Treasury,
    pointing,
)
from auditor.games.axis_and_allies.facts import OWNER, TECHS, UNITS
from auditor.games.axis_and_allies.replay import Question, Table
from auditor.games.axis_and_allies.replay.accounts import costs, land_income, price_lists
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN, NO_MAP
from auditor.games.axis_and_allies.wording import money, units_text
from auditor.kit import Check, Event, Finding, listed

_TURN = """
    TripleA Turn Summary for game: World War II Classic, version: 2.0
    Game History
        Round: 2
            Purchase Units - Russians
                Russians buy 9 infantry; Remaining resources: 2 PUs;
            Place Units - Russians
                9 infantry placed in Russia
            Turn Complete - Russians
                Russians collect 27 PUs; end with {} PUs
"""
MONEY = BASE_RULES.rule(
    "aa/money",
    source="base rules",
    summary="a power pays the listed prices, collects what its land is worth, and spends only what it has",
    explanation="""
        Every balance must follow from the one before it, within a turn and from turn to turn. With a map, a purchase
        must cost its price and a power with no capital collects nothing; with the position too, the income must be
        the worth of the territories held. Taking a capital yields all of its owner's money.

        A raid's line in a TripleA summary names no victim. Where the position does not tell who it was, a shortfall
        up to the raid's cost is unverified. So is extra money in the first round, where bids are not shown.
        Whether a national objective was met is not checked.
    """,
)


class _Books:
    """After a wrong figure, the next line may follow from either it or the right one."""

    def __init__(self) -> None:
        self.overstated: Counter[str] = Counter()
        self.opened: set[str] = set()


@MONEY.on(Purchase)
def pay_for_units(purchase: Purchase, game: Table, check: Check) -> Iterator[Finding]:
    player, bought = purchase.player or game.turn.player, units_text(purchase.units) or "nothing"
    prices = costs(game, purchase) if purchase.units else [0]
    if not prices:
        yield from _not_priced(purchase, player, game, check)
    if purchase.cost is not None:
        if prices and purchase.cost not in prices:
            message = f"the {player} pay {purchase.cost} for {bought}, and the price is {prices[0]}"
            yield from _breach(purchase, game, check, message, f"pay {prices[0]}, or change the purchase")
        prices = [purchase.cost, *prices]
    if purchase.phase == Phase.BID:
        return
    if prices:
        yield from _balance(
            purchase, purchase.balance, [-price for price in prices], f"buy {bought} for {prices[0]}", game, check
        )
    elif purchase.balance is not None:
        yield from _paid_something(purchase, purchase.balance, f"buy {bought}", game, check)


def _not_priced(purchase: Purchase, player: str, game: Table, check: Check) -> Iterator[Finding]:
    lists = price_lists(game, player)
    if not lists:
        check.not_checked(f"prices were not checked, because {_no_tables(game)}")
        return
    unsold = listed(name for name in purchase.units if name not in lists[0])
    message = f"the {player} buy {unsold}, which the map does not sell to them"
    if game.printed(purchase):
        # A summary does not show the game's options, and some of them add units.
        yield check.unverified(purchase, message, help="add a save, which shows the options of this game")
    else:
        yield from _breach(purchase, game, check, message, f"they can buy {listed(sorted(lists[0]), 'or')}")


@MONEY.on(Repair)
def pay_for_repairs(repair: Repair, game: Table, check: Check) -> Iterator[Finding]:
    if repair.cost is not None:
        yield from _balance(repair, repair.balance, [-repair.cost], f"pay {repair.cost} for repairs", game, check)
    elif repair.balance is not None:
        if prices := _repair_costs(repair, game):
            changes = [-price for price in prices]
            yield from _balance(repair, repair.balance, changes, f"make repairs for {prices[0]}", game, check)
        else:
            yield from _paid_something(repair, repair.balance, "make repairs", game, check)


def _repair_costs(repair: Repair, game: Table) -> Sequence[int]:
    board, units, player = game.board, repair.units or {}, repair.player or game.turn.player
    if not units:
        return [0]
    if board is None or "money" in board.unmodelled or not units.keys() <= board.repair_prices.keys():
        return []
    full = sum(points * board.repair_prices[name] for name, points in units.items())
    if has_tech(game.now.techs_of(player), "increasedFactoryProduction") or game.now.doubt(TECHS.of(player)):
        return range(full, full // 2 - 1, -1)[:1000]
    return [full]


@MONEY.on(Research)
def pay_for_research(research: Research, game: Table, check: Check) -> Iterator[Finding]:
    player, cost = research.player or game.turn.player, research.cost
    if game.board is None:
        shares_bill = game.edition.name in ("global", "other")
    else:
        shares_bill = "helpPayTechCost" in game.board.attached("Player", player)
        price = game.board.attached("Tech", player).number("techCost", 5)
        due = None if research.dice is None else research.dice * price
        if cost is not None and (cost != due if due is not None else price and cost % price):
            message = f"the {player} pay {cost} for research, and each die costs {price}"
            yield from _breach(research, game, check, message, f"pay {price} for each die")
        cost = due if cost is None else cost
    if cost is not None and not shares_bill:
        yield from _balance(research, None, [-cost], f"spend {cost} on research", game, check)


@MONEY.on(Payment)
def pay(payment: Payment, game: Table, check: Check) -> Iterator[Finding]:
    player, amount = payment.player or game.turn.player, payment.amount
    if payment.reason == "capital":
        yield from _balance(payment, 0, [-amount], f"lose {amount} with their capital", game, check)
        return
    due = payment.due
    if due is None and payment.reason == "neutrality" and game.board and not game.printed(payment):
        due = game.board.options.number("neutralCharge")
    if due is not None and amount < due:
        message = (
            f"the {player} pay {amount} of the {money(due, game)} due for entering {payment.territory or 'a neutral'}"
        )
        yield from _breach(payment, game, check, message, "a power that cannot pay in full may not enter a neutral")
    else:
        yield from _balance(payment, None, [-amount], f"pay {amount}", game, check)


@MONEY.on(Income)
def collect(income: Income, game: Table, check: Check) -> Iterator[Finding]:
    player, amounts = income.player or game.turn.player, [income.amount]
    due = _due(income, player, game, check)
    if due is not None and due != income.amount:
        yield from _breach(pointing(income, "amount"), game, check, *_wrong_income(income, player, due, game))
        amounts.append(due)
    if income.amount < 0 and game.now.money.get(player, 0) + income.amount < 0 and not game.typed:
        amounts.append(-game.now.money.get(player, 0))  # TripleA prints a penalty in full, and takes what there is
    yield from _balance(income, income.balance, amounts, f"collect {income.amount}", game, check)
    if due is not None and due != income.amount and income.balance is not None and player in game.now.money:
        check.notes(_Books).overstated[player] = income.balance - game.now.money[player] - due


def _due(income: Income, player: str, game: Table, check: Check) -> int | None:
    if income.source == "bid":
        return next((purchase.balance for purchase in reversed(game.turn.of(Purchase, Phase.BID))), None)
    if income.source != "territory":
        return None
    board = game.board
    if board is None or "money" in board.unmodelled:
        check.not_checked(f"income from territory was not checked, because {_no_tables(game)}")
        return None
    if doubt := game.now.doubt(OWNER) or (_contests_matter(board) and game.now.doubt(UNITS)):
        check.not_checked(f"income from territory was not checked, because {doubt.told()}")
        return None
    if not board.holds_capital(game.now, player) or any(e.source == "territory" for e in game.turn.of(Income)):
        return 0
    worth = game.house.limit(Question(MONEY.id, income, game), sum(land_income(game, player).values()))
    return worth - income.blockaded


def _contests_matter(board: Board) -> bool:
    return board.options.flag("Contested Territories Produce No Income")


def _wrong_income(income: Income, player: str, due: int, game: Table) -> tuple[str, str]:
    """The message and the help."""
    claim = f"the {player} collect {money(income.amount, game)}"
    if income.source == "bid" or game.board is None:
        return f"the {player} keep {income.amount} of their bid, and left {due} unused", f"keep {due}"
    if not game.board.holds_capital(game.now, player):
        return f"{claim} without holding their capital", "a power collects nothing until its capital is freed"
    if any(earlier.source == "territory" for earlier in game.turn.of(Income)):
        return f"{claim}, having collected once in this turn already", "remove one of the two lines"
    lands = ", ".join(f"{name} {value}" for name, value in sorted(land_income(game, player).items()) if value)
    blockade = f" after {income.blockaded} lost to blockades" if income.blockaded else ""
    return f"{claim}, and their territories pay {due}{blockade}", f"they hold {lands or 'nothing of value'}"


@MONEY.on(Treasury, Edit)
def restate(event: Treasury | Edit, game: Table, check: Check) -> Iterator[Finding]:
    change = event.change if isinstance(event, Edit) else event
    if isinstance(change, Treasury) and change.before is not None:
        yield from _balance(change, change.before, [0], "", game, check)
        check.notes(_Books).overstated.pop(change.player or "", None)


def _balance(
    event: Event, stated: int | None, changes: Sequence[int], doing: str, game: Table, check: Check
) -> Iterator[Finding]:
    """Hold a stated balance against the last one. `changes` are the amounts that are in order, the likeliest first."""
    player, books = event.player or game.turn.player, check.notes(_Books)
    before, may_have_bid = game.now.money.get(player), game.bids_unseen and player not in books.opened
    slip = books.overstated[player]
    if stated is not None:
        books.opened.add(player)
        books.overstated.pop(player, None)
    if before is None:
        return
    if stated is None:
        if max(before, before - slip) + max(changes) < 0 and max(changes) < 0:
            message = f"the {player} {doing}, and have only {money(before, game)}"
            yield from _mismatch(event, game, check, message, "spend no more than is in hand", may_have_bid)
        return
    if stated >= 0 and any(stated - change in (before, before - slip) for change in changes):
        return
    right, event = before + changes[0], pointing(event, "balance" if doing else "before")
    had = f"the {player} had {money(before, game)}"
    message = f"{had} and {doing}, which leaves {right}, not {stated}" if doing else f"{had}, not {stated}"
    if right < 0:
        message = f"{had}, too little to {doing}"
    if stated >= 0 and any(0 < before + change - stated <= game.possible_losses[player] for change in changes):
        help = "a raid, or spending that the log does not show, may account for it; add the earlier turns or a save"
        yield check.unverified(event, message, help=help, player=player)
        return
    books.overstated[player] = stated - right
    help = f"the balance should be {right}" if right >= 0 else "spend no more than is in hand"
    yield from _mismatch(event, game, check, message, help, may_have_bid and stated > right)


def _paid_something(event: Purchase | Repair, stated: int, doing: str, game: Table, check: Check) -> Iterator[Finding]:
    """With no price to go by, all that is certain is that buying does not pay."""
    player, books = event.player or game.turn.player, check.notes(_Books)
    before, slip = game.now.money.get(player), books.overstated.pop(player, 0)
    may_have_bid = game.bids_unseen and player not in books.opened
    books.opened.add(player)
    # Some maps sell for other resources than money.
    least = 1 if game.edition.name != "other" and isinstance(event, Purchase) and event.units else 0
    if before is not None and stated > max(before, before - slip) - least:
        message = f"the {player} had {money(before, game)} and {doing}, yet have {stated} left"
        help = "compare it with the end of their last turn"
        yield from _mismatch(pointing(event, "balance"), game, check, message, help, may_have_bid)
        books.overstated[player] = stated - before


def _mismatch(event: Event, game: Table, check: Check, message: str, help: str, may_be_bid: bool) -> Iterator[Finding]:
    if note := game.unread_income.get(event.player or game.turn.player):
        line = f"line {note.line}" if note.line else f"event {note.event}"
        yield check.unverified(event, message, help=f"{line} of {note.file} is not understood, and may account for it")
    elif may_be_bid:
        yield check.unverified(event, message, help=f"the rest may be left from a bid, but {BIDS_UNSEEN}")
    else:
        yield from _breach(event, game, check, message, help)


def _breach(event: Event, game: Table, check: Check, message: str, help: str) -> Iterator[Finding]:
    units: list[str | None] = [*event.units] if isinstance(event, Purchase) else []
    judges = [game.house.judge(check, Question(MONEY.id, event, game, unit)) for unit in units or [None]]
    if judge := next((judge for judge in judges if judge is not check), check):
        yield judge.violation(event, message, help=help)


def _no_tables(game: Table) -> str:
    return game.board.unmodelled.get("money", "the map gives no prices") if game.board else NO_MAP
