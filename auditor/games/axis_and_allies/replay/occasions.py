"""The topics on which something happened, so that a report claims to have checked no others."""

from collections.abc import Sequence

from auditor.games.axis_and_allies import events as ev
from auditor.games.axis_and_allies.replay.state import State
from auditor.games.axis_and_allies.usual_units import AIRCRAFT, SHIPS
from auditor.kit import Event

_KINDS = {
    "battles": (ev.Fight,),
    "dice against losses": (ev.Fight,),
    "money": (ev.Purchase, ev.Income, ev.Repair, ev.Research, ev.Payment, ev.Treasury),
    "moves": (ev.Move, ev.Capture),
    "placement": (ev.Placement, ev.Unplaced),
    "research": (ev.Research, ev.Technology),
    "victory": (ev.Victory,),
}


def occasions(events: Sequence[Event], game: State) -> dict[str, bool]:
    kinds = set(map(type, events))
    moves = [event for event in events if isinstance(event, ev.Move)]
    return {topic: any(issubclass(kind, wanted) for kind in kinds) for topic, wanted in _KINDS.items()} | {
        "aircraft": any(_flies(name, game) for move in moves for name in move.units),
        "bids": any(each.phase == ev.Phase.BID for each in events if isinstance(each, ev.Purchase | ev.Placement)),
        "politics": ev.Relationship in kinds or any(_may_be_political(move, game) for move in moves),
        "transports": any(_carries(move, game) for move in moves),
    }


def _flies(name: str, game: State) -> bool:
    return unit.air if (unit := game.unit(name)) else name in AIRCRAFT


def _carries(move: ev.Move, game: State) -> bool:
    def is_troop(name: str) -> bool:
        return unit.land if (unit := game.unit(name)) else name not in AIRCRAFT | SHIPS

    is_by_sea = any(map(game.at_sea, move.route or (move.origin, move.destination)))
    return bool(move.cargo) or "transport" in move.units or (is_by_sea and any(map(is_troop, move.units)))


def _may_be_political(move: ev.Move, game: State) -> bool:
    """Classic's only politics are its neutrals."""
    if not (game.edition.classic_rules and game.board and game.board.setup):
        return True
    owners, places = game.board.setup.owners, move.route or (move.destination,)
    return any(not game.at_sea(place) and owners.get(place) not in game.board.players for place in places)
