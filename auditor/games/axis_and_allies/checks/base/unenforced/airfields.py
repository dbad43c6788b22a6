"""Where the mover's aircraft are, and the land and the carriers on which they could come down."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.checks.base.unenforced.decks import Deck, Zones
from auditor.games.axis_and_allies.checks.base.unenforced.neutrality import (
    NEUTRAL_POWERS,
    unseen_attack,
    was_attacked,
)
from auditor.games.axis_and_allies.checks.base.unenforced.this_turn import surely_moved
from auditor.games.axis_and_allies.events import Battle, Move, Phase, Purchase, Retreat
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import State, routes_from
from auditor.games.axis_and_allies.replay.moves import full_range
from auditor.games.axis_and_allies.replay.state import most


class Flight(NamedTuple):
    """One aircraft that has no land within reach."""

    territory: str
    unit: str
    left: int
    zones: Zones


def may_be_field(game: State, territory: str) -> bool:
    """Whether aircraft may land here, as far as is known."""
    assert game.board is not None
    now, player = game.now, game.turn.player
    if game.at_sea(territory) or territory in game.turn.conquered:
        return False
    owner = now.owners.get(territory)
    if now.doubt("owner", territory) or now.doubt("relationships"):
        return True
    relationship = game.board.relationship(now, player, owner)
    if owner in NEUTRAL_POWERS and relationship.stance == "allied":
        return was_attacked(game, territory) or unseen_attack(game, territory) is not None
    permitted = relationship.options.text("canLandAirUnitsOnOwnedLand").lower()
    return permitted == "true" or (permitted != "false" and relationship.stance == "allied")


def aloft(game: State) -> Iterator[tuple[str, UnitType, Counter[int]]]:
    """The mover's aircraft that are not on a field, counted by the most movement that they have left."""
    player = game.turn.player
    for territory, stack in game.now.units.items():
        for (owner, name), count in stack.items():
            if owner != player or not (count and (unit := game.unit(name)) and unit.air):
                continue
            moved = most(game.turn.moved.get((territory, name)) or Counter(), count)
            if game.at_sea(territory):
                yield territory, unit, moved + Counter({full_range(game, territory, unit): count - moved.total()})
            elif moved:
                yield territory, unit, moved


def without_field(game: State, territory: str, unit: UnitType, left: int, attacked: set[str]) -> Flight | None:
    """None if the aircraft can reach land. Land that is `attacked` is not friendly, whatever else is in doubt."""
    assert game.board is not None
    mover, zones = game.mover(unit), []
    routes = routes_from(game.board, territory, lambda here, there: not mover.barrier(here, there))
    for *_, space in takewhile(lambda route: len(route) - 1 <= left, routes):
        if game.at_sea(space):
            zones.append(space)
        elif space not in attacked and may_be_field(game, space):
            return None
    return Flight(territory, unit.name, left, frozenset(zones if unit.carrier_cost is not None else ()))


def decks(game: State, *, proven: bool = False) -> list[Deck]:
    """The carriers of the mover's side, less the places that allies' aircraft take.

    Every sea battle still to come is taken as won. With `proven`, a carrier goes only where it certainly can.
    """
    return [deck for zone in game.now.units if game.at_sea(zone) for deck in decks_in(game, zone, proven=proven)]


def decks_in(game: State, zone: str, *, proven: bool = False) -> Iterator[Deck]:
    player = game.turn.player
    friends = {piece: count for piece, count in game.now.stack(zone).items() if game.allied(player, piece.owner)}
    afloat = [deck for piece, count in friends.items() for deck in _carriers(game, zone, piece, count, proven)]
    guests = sum(
        n for (owner, name), n in friends.items() if owner != player and (unit := game.unit(name)) and unit.air
    )
    # It is not known whose deck a guest is on: at best the one that can do least, and at worst the most.
    for deck in sorted(afloat, key=lambda deck: len(deck.zones), reverse=proven):
        yield Deck(max(0, deck.places - guests), deck.zones)
        guests = max(0, guests - deck.places)


def _carriers(game: State, zone: str, piece: Piece, count: int, proven: bool) -> list[Deck]:
    unit = game.unit(piece.type)
    if unit is None or not unit.carrier_capacity:
        return []
    if "unitsMayNotLandOnCarrier" in unit.options.names("whenCombatDamaged"):
        unsure = game.now.doubt("damage", zone, piece.type)
        count -= (count if proven else 0) if unsure else game.now.hits.get(zone, Counter())[piece]
    fought = any(battle.territory == zone for battle in game.turn.of(Battle))
    arrivals = sum(move.units.get(piece.type, 0) for move in game.turn.of(Move) if move.destination == zone)
    retreats = any(retreat.destination == zone for retreat in game.turn.of(Retreat))
    moved = (count if retreats else arrivals) if proven else surely_moved(game, zone, piece.type)
    idle = 0 if fought or piece.owner != game.turn.player else max(0, count - moved)
    sailing = [Deck(unit.carrier_capacity, _sailing_range(game, zone, unit, proven))] * idle if idle else []
    return sailing + [Deck(unit.carrier_capacity, frozenset({zone}))] * (count - idle)


def _sailing_range(game: State, zone: str, unit: UnitType, proven: bool) -> Zones:
    assert game.board is not None
    mover, player = game.mover(unit), game.turn.player

    def surely_open(there: str) -> bool:
        enemies = any(game.at_war(player, owner) for owner, _ in game.now.stack(there))
        return not (enemies or game.now.doubt("units", there))

    def may_be_open(there: str) -> bool:
        return not mover.halt(there) or game.now.count(there, player) > 0

    is_open: Callable[[str], bool] = surely_open if proven else may_be_open
    movement = unit.movement if proven else full_range(game, zone, unit)
    routes = routes_from(game.board, zone, lambda here, there: not mover.barrier(here, there) and is_open(there))
    return frozenset(route[-1] for route in takewhile(lambda route: len(route) - 1 <= movement, routes))


def lands_on_new_carriers(game: State) -> bool:
    assert game.board is not None
    flag = game.board.options.flag
    return flag("Land existing fighters on new carriers") or flag("LHTR Carrier production rules")


def builders(game: State) -> list[str]:
    """The mover, and any power whose new units become the mover's, as UK_Pacific's become British."""
    assert game.board is not None
    player, attached = game.turn.player, game.board.attached
    return [
        player,
        *(other for other in game.board.players if player in attached("Player", other).names("giveUnitControl")),
    ]


def later_purchases(game: State) -> list[Purchase]:
    """Those still to come in this turn, on a map that puts the combat move first."""
    if game.turn.shows(Phase.PURCHASE):
        return []
    powers = builders(game)
    purchases = (event for event in game.record.events if isinstance(event, Purchase) and event.phase == Phase.PURCHASE)
    return [purchase for purchase in purchases if purchase.round == game.turn.round and purchase.player in powers]


def new_decks(game: State) -> list[Deck]:
    """The carriers that are bought and not yet placed."""
    assert game.board is not None
    found = []
    for builder in builders(game):
        bought = [Counter(purchase.units) for purchase in later_purchases(game) if purchase.player == builder]
        for name, count in sum(bought, Counter(game.now.unplaced.get(builder))).items():
            if (unit := game.unit(name)) and unit.carrier_capacity:
                yards = [land for land in game.board.territories if _may_build(game, builder, land)]
                coast = {zone for land in yards for zone in game.board.territories[land].neighbours}
                found += [Deck(unit.carrier_capacity, frozenset(filter(game.at_sea, coast)))] * min(count, 50)
    return found


def _may_build(game: State, builder: str, land: str) -> bool:
    if game.at_sea(land) or land in game.turn.conquered:
        return False
    units = map(game.unit, game.now.units_of(land, builder))
    return any(unit and unit.factory for unit in units) or not game.now.known
