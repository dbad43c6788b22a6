"""A league's limits on the bid. They differ from one event to the next, so every one is a setting."""

from collections import Counter
from typing import NamedTuple

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Adjustment, Edit, Fight, Move, Phase, Placement, Purchase, Treasury
from auditor.games.axis_and_allies.replay import Amendment, State, Table, amends
from auditor.games.axis_and_allies.replay.continuity import begins_game
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN, NO_MAP
from auditor.games.axis_and_allies.rules.base.kinds import type_key
from auditor.games.axis_and_allies.rules.base.powers import side_of, with_partner
from auditor.games.axis_and_allies.wording import money, units_text
from auditor.kit import Breach, Check, Event, Query, Record, Remarks, Setting, counted

SIZE = Setting[int | None]("size", None, "The most that a side's bid may be worth, units and cash together.", kind=int)
RECEIVER = Setting("receiver", "either", "The side that gets the bid.", choices=("either", "Axis", "Allies"))
PER_TERRITORY = Setting[int | None]("per-territory", None, "The most bid units in one territory or sea zone.", kind=int)
PLACES = Setting(
    "places",
    "anywhere",
    "Where bid units may go. `own-land`: on the power's own land, and at sea only where it has ships. "
    "`with-own-units`: only where the power has units at the start.",
    choices=("anywhere", "own-land", "with-own-units"),
    answers=("anywhere", "on the power's own land, and at sea where it has ships", "only where it has units"),
)
BANNED = Setting[tuple[str, ...]](
    "banned", (), 'Unit types that may not be bid: `"bomber"`, or for one power alone `"Chinese artillery"`.'
)
LIMITS = BASE_RULES.rule(
    "aa/bid-limits",
    source="a league's own rules",
    summary="a bid keeps to the league's limits on its size, side, places and unit types",
    explanation="""
        No limit applies until it is set. The bid is what the bid steps show, with any units and money that edits add
        before the game's first move. An edit after the first purchase may be a correction instead, so what rests on
        one is a ruling. A side's bid may be split among its powers. A turn summary leaves the bid steps out, so they
        take a save or the whole game's history.
    """,
    settings=[SIZE, RECEIVER, PER_TERRITORY, PLACES, BANNED],
    example_settings={"aa/bid-limits.per-territory": 1},
)


class _Share(NamedTuple):
    """One line of a bid."""

    at: Event
    player: str
    territory: str | None
    units: Counter[str]
    cash: int
    late: bool
    """Added by an edit once play had begun."""


class _Bid(list[_Share]):
    closed = False


@amends("axis-and-allies")
class _GatherTheBid(Amendment):
    def after(self, event: Event, game: State) -> None:
        bid = game.notes(_Bid)
        if bid.closed:
            return
        bid.closed = isinstance(event, Move | Fight)
        if event.phase == Phase.BID or (isinstance(event, Edit) and _is_opening(game)):
            _add_shares(bid, event, game)


def _add_shares(bid: _Bid, event: Event, game: State) -> None:
    player, late = event.player or game.turn.player, bool(game.turn.of(Purchase, Phase.PURCHASE))
    match event.change if isinstance(event, Edit) else event:
        case Placement(territory=territory, units=units):
            bid.append(_Share(event, player, territory, Counter(units), 0, late))
        case Purchase(balance=int(kept), phase=Phase.BID) if kept:
            bid.append(_Share(event, player, None, Counter(), kept, late=False))
        case Treasury(player=str(power), before=int(before), balance=balance) if isinstance(event, Edit):
            bid.append(_Share(event, power, None, Counter(), balance - before, late))
        case Adjustment() as change if isinstance(event, Edit):
            _take_back(bid, change)
            for owner, units in (change.added or {}).items():
                bid.append(_Share(event, owner, change.territory, Counter(units), 0, late))


def _is_opening(game: State) -> bool:
    if game.board:
        return begins_game(game.board, game.record.events) and len(game.turns) <= 1
    return all((turn.round, turn.player) == (1, game.edition.first_player) for turn in game.turns)


def _take_back(bid: _Bid, change: Adjustment) -> None:
    for owner, units in (change.removed or {}).items():
        removed = Counter(units)
        for index, share in enumerate(bid):
            if (share.player, share.territory) == (owner, change.territory):
                bid[index], removed = share._replace(units=share.units - removed), removed - share.units


@LIMITS.on(Move, Fight, Record)
def hold_to_the_limits(_: object, game: Table, check: Check) -> Remarks:
    bid = game.notes(_Bid)
    if bid.closed or all(check[setting] == setting.default for setting in LIMITS.settings):
        return
    shares = [share for share in bid if share.units or share.cash]
    if not shares and not game.log.shows_bids:
        check.not_checked(BIDS_UNSEEN)
    certain = list(_faults([share for share in shares if not share.late], game, check))
    yield from certain
    for fault in _faults(shares, game, check):
        if fault not in certain:
            help = f"check that the edits after the first purchase belong to the bid; {fault.help}"
            yield Query(fault.at, fault.message, help, territory=fault.territory)


def _faults(shares: list[_Share], game: Table, check: Check) -> Remarks:
    for side in ("Axis", "Allies"):
        own = [share for share in shares if side_of(game, share.player) == side]
        keeps_cash = sum(share.cash for share in own) > 0
        gains = [share for share in own if share.units or (keeps_cash and share.cash > 0)]
        if gains and check[RECEIVER] not in ("either", side):
            message = f"the {gains[0].player} get a bid, which goes to the {check[RECEIVER]}"
            yield Breach(gains[0].at, message, f"take the bid back, or agree on another {RECEIVER.key}")
        elif gains:
            yield from _within_size(side, own, game, check)
    placed: Counter[str | None] = Counter()
    for share in (share for share in shares if share.units):
        yield from _allowed_types(share, check)
        yield from _allowed_place(share, game, check)
        before, most = placed[share.territory], check[PER_TERRITORY]
        placed[share.territory] += share.units.total()
        if share.territory and most is not None and before <= most < placed[share.territory]:
            units = counted(placed[share.territory], "unit")
            message = f"the bid puts {units} in {share.territory}, and {most} may go there"
            yield Breach(
                share.at, message, f"spread the bid out, or raise {PER_TERRITORY.key}", territory=share.territory
            )


def _within_size(side: str, shares: list[_Share], game: Table, check: Check) -> Remarks:
    size, worth = check[SIZE], 0
    if size is None:
        return
    for share in shares:
        worth += share.cash
        for name, count in share.units.items():
            if (price := _price(name, share.player, game)) is None:
                check.not_checked(f"the map has no price for {name}" if game.board else NO_MAP)
            worth += (price or 0) * count
    if worth > size:
        message = f"the bid of the {side} is worth {money(worth, game)}, and the limit is {size}"
        yield Breach(shares[-1].at, message, f"give up {worth - size}; the limit is {SIZE.key}")


def _price(name: str, player: str, game: Table) -> int | None:
    lists = (game.board.prices(game.now, player), *game.board.price_lists.values()) if game.board else ()
    return next((prices[name] for prices in lists if name in prices), None)


def _allowed_types(share: _Share, check: Check) -> Remarks:
    banned = {type_key(str(name)) for name in check[BANNED]}
    if units := {
        name: n for name, n in share.units.items() if banned & {type_key(name), type_key(f"{share.player} {name}")}
    }:
        message = f"the {share.player} bid {units_text(units)}, which the league does not allow"
        yield Breach(share.at, message, f"bid other units, or take these off {BANNED.key}", territory=share.territory)


def _allowed_place(share: _Share, game: Table, check: Check) -> Remarks:
    territory, player, setup = share.territory, share.player, game.board and game.board.setup
    if check[PLACES] == "anywhere" or territory is None:
        return
    if not setup:
        check.not_checked("the map at hand does not give this game's set-up" if game.board else NO_MAP)
        return
    own = with_partner(player)
    if check[PLACES] == "own-land" and not game.at_sea(territory):
        fault = None if setup.owners.get(territory) in own else "which is not theirs"
    else:
        fault = None if any(setup.count(territory, power) for power in own) else "where they have no unit at the start"
    if fault:
        message = f"the {player} bid {units_text(share.units)} in {territory}, {fault}"
        yield Breach(share.at, message, f"place them elsewhere, or agree on other {PLACES.key}", territory=territory)
