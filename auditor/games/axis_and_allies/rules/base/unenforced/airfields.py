"""Where the mover's aircraft are, and the land and the carriers on which they could come down."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Battle, Phase, Purchase, Retreat, Step
from auditor.games.axis_and_allies.facts import DAMAGE, OWNER, RELATIONSHIPS, UNITS, UNPLACED
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import State, routes_from
from auditor.games.axis_and_allies.replay.moves import full_range
from auditor.games.axis_and_allies.replay.state import most
from auditor.games.axis_and_allies.rules.base.kinds import seas_around, units_in
from auditor.games.axis_and_allies.rules.base.turn_queries import surely_moved, whole_turn
from auditor.games.axis_and_allies.rules.base.unenforced.carrier_matching import Deck, Zones
from auditor.games.axis_and_allies.rules.base.unenforced.neutrality import (
    NEUTRAL_POWERS,
    open_to_aircraft,
    still_neutral,
    unseen_attack,
    was_attacked,
)
from auditor.kit import Doubt

MOST_OF_A_KIND = 200
"""A count in a log is the opponent's word, so no list is made longer than this from one."""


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
    if now.doubt(OWNER.of(territory)) or now.doubt(RELATIONSHIPS):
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
    routes = routes_from(
        game.board, territory, lambda here, there: not mover.barrier(here, there) or _may_be_open(game, there)
    )
    for *_, space in takewhile(lambda route: len(route) - 1 <= left, routes):
        if game.at_sea(space):
            zones.append(space)
        elif space not in attacked and may_be_field(game, space):
            return None
    return Flight(territory, unit.name, left, frozenset(zones if unit.carrier_cost is not None else ()))


def _may_be_open(game: State, territory: str) -> bool:
    """Players make by edit the legal flights that TripleA refuses."""
    return bool(
        open_to_aircraft(game, territory) or (still_neutral(game, territory) and unseen_attack(game, territory))
    )


def decks(game: State, *, proven: bool = False) -> list[Deck]:
    """The carriers of the mover's side, less the places that allies' aircraft take.

    Every sea battle still to come is taken as won. With `proven`, a carrier goes only where it certainly can.
    """
    moved = surely_moved(game)
    return [deck for zone in filter(game.at_sea, game.now.units) for deck in _decks_in(game, zone, moved, proven)]


def places_in(game: State, zone: str) -> int:
    """The room for the mover's aircraft on the carriers that are in a zone now."""
    return sum(deck.places for deck in _decks_in(game, zone, surely_moved(game), proven=False))


def _decks_in(game: State, zone: str, moved: Counter[tuple[str, str]], proven: bool) -> Iterator[Deck]:
    player = game.turn.player
    afloat: list[Deck] = []
    guests = capacity = 0
    for piece, count in game.now.stack(zone).items():
        unit = game.unit(piece.type)
        if unit is None or not (unit.air or unit.carrier_capacity) or not game.allied(player, piece.owner):
            continue
        if unit.carrier_capacity:
            afloat += _carriers(game, zone, piece, unit, count, moved[zone, piece.type], proven)
            capacity += unit.carrier_capacity * count
        elif piece.owner != player:
            guests += count
    # It is not known whose deck a guest is on: at best a damaged one or the one that can do least, at worst the most.
    if not proven:
        guests = max(0, guests - (capacity - sum(deck.places for deck in afloat)))
    for deck in sorted(afloat, key=lambda deck: len(deck.zones), reverse=proven):
        yield Deck(max(0, deck.places - guests), deck.zones)
        guests = max(0, guests - deck.places)


def _carriers(game: State, zone: str, piece: Piece, unit: UnitType, count: int, moved: int, proven: bool) -> list[Deck]:
    if "unitsMayNotLandOnCarrier" in unit.options.names("whenCombatDamaged"):
        unsure = game.now.doubt(DAMAGE.of(zone, piece.type))
        count -= (count if proven else 0) if unsure else game.now.hits_on(zone, piece)
    fought = any(battle.territory == zone for battle in game.turn.of(Battle))
    if proven:
        retreated = any(retreat.destination == zone for retreat in game.turn.of(Retreat))
        moved = count if retreated else units_in(game.turn.moves_into(zone))[piece.type]
    idle = 0 if fought or piece.owner != game.turn.player else max(0, count - moved)
    sailing = [Deck(unit.carrier_capacity, _sailing_range(game, zone, unit, proven))] * idle if idle else []
    return sailing + [Deck(unit.carrier_capacity, frozenset({zone}))] * (count - idle)


def _sailing_range(game: State, zone: str, unit: UnitType, proven: bool) -> Zones:
    assert game.board is not None
    mover, player = game.mover(unit), game.turn.player

    def surely_open(there: str) -> bool:
        enemies = any(game.at_war(player, owner) for owner, _ in game.now.stack(there))
        return not (enemies or game.now.doubt(UNITS.of(there)))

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


def _still_to_place(game: State, builder: str) -> Counter[str]:
    """On a map that puts the combat move first, the purchase is still to come."""
    units = Counter(game.now.unplaced.get(builder))
    if not game.turn.shows(Phase.PURCHASE):
        for event in whole_turn(game, builder):
            if isinstance(event, Purchase) and event.phase == Phase.PURCHASE:
                units.update(event.units)
    return units


def new_decks(game: State) -> list[Deck]:
    """The carriers that are bought and not yet placed."""
    found = []
    for builder in builders(game):
        for name, count in _still_to_place(game, builder).items():
            if (unit := game.unit(name)) and unit.carrier_capacity:
                found += [Deck(unit.carrier_capacity, _slipways(game, builder))] * min(count, MOST_OF_A_KIND)
    return found


def unseen_carrier(game: State, builder: str, zones: Collection[str]) -> Doubt | None:
    """Why a power may place a carrier in one of these zones that the log does not show."""
    if _slipways(game, builder).isdisjoint(zones):
        return None
    if doubt := game.now.doubt(UNPLACED.of(builder)):
        return doubt
    events = whole_turn(game, builder)
    steps_over = [event.phase for event in events if isinstance(event, Step)][:-1]
    if Phase.PURCHASE in steps_over or any(isinstance(e, Purchase) and e.phase == Phase.PURCHASE for e in events):
        return None
    return Doubt(f"the log does not show the purchase of the {builder}, which may hold a carrier")


def _slipways(game: State, builder: str) -> Zones:
    """The sea zones in which a power could place a ship."""
    assert game.board is not None
    return frozenset(seas_around(game, (land for land in game.board.territories if _may_build(game, builder, land))))


def _may_build(game: State, builder: str, land: str) -> bool:
    if game.at_sea(land) or land in game.turn.conquered:
        return False
    units = map(game.unit, game.now.units_of(land, builder))
    return any(unit and unit.factory for unit in units) or not game.now.known
