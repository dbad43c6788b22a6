"""Where the mover's aircraft are, and the land and the carriers on which they could come down."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Battle, Phase, Purchase, Retreat, Step
from auditor.games.axis_and_allies.facts import DAMAGE, OWNER, RELATIONSHIPS, UNITS, UNPLACED
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.replay.moves import full_range
from auditor.games.axis_and_allies.replay.state import most
from auditor.games.axis_and_allies.rules.base.kinds import seas_around, types_of, units_in
from auditor.games.axis_and_allies.rules.base.turn_queries import surely_moved, whole_turn, within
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
    now, player = game.now, game.turn.player
    if game.at_sea(territory) or territory in game.turn.conquered:
        return False
    owner = now.owners.get(territory)
    if now.doubt(OWNER.of(territory)) or now.doubt(RELATIONSHIPS):
        return True
    relationship = game.map.relationship(now, player, owner)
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
    barrier, zones = game.mover(unit).barrier, []
    reach = within(game, territory, left, lambda here, there: not barrier(here, there) or _may_be_open(game, there))
    for space, _ in reach:
        if game.at_sea(space):
            zones.append(space)
        elif space not in attacked and may_be_field(game, space):
            return None
    return Flight(territory, unit.name, left, frozenset(zones if unit.carrier_cost is not None else ()))


def _may_be_open(game: State, territory: str) -> bool:
    """Players make by edit the legal flights that TripleA refuses."""
    unseen = still_neutral(game, territory) and unseen_attack(game, territory)
    return bool(unseen or open_to_aircraft(game, territory))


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
    mover, player = game.mover(unit), game.turn.player

    def may_step(here: str, there: str) -> bool:
        if mover.barrier(here, there):
            return False
        if not proven:
            return not mover.halt(there) or game.now.count(there, player) > 0
        enemies = any(game.at_war(player, owner) for owner, _ in game.now.stack(there))
        return not (enemies or game.now.doubt(UNITS.of(there)))

    movement = unit.movement if proven else full_range(game, zone, unit)
    return frozenset(space for space, _ in within(game, zone, movement, may_step))


def lands_on_new_carriers(game: State) -> bool:
    flag = game.map.options.flag
    return flag("Land existing fighters on new carriers") or flag("LHTR Carrier production rules")


def builders(game: State) -> list[str]:
    """The mover, and any power whose new units become the mover's, as UK_Pacific's become British."""
    player, board = game.turn.player, game.map
    partners = (other for other in board.players if player in board.attached("Player", other).names("giveUnitControl"))
    return [player, *partners]


def _purchases(game: State, builder: str) -> list[Purchase]:
    events = whole_turn(game, builder)
    return [event for event in events if isinstance(event, Purchase) and event.phase == Phase.PURCHASE]


def new_decks(game: State) -> list[Deck]:
    """The carriers that are bought and not yet placed."""
    found = []
    for builder in builders(game):
        # On a map that puts the combat move first, the purchase is still to come.
        to_come = units_in(() if game.turn.shows(Phase.PURCHASE) else _purchases(game, builder))
        for name, count in (Counter(game.now.unplaced.get(builder)) + to_come).items():
            if (unit := game.unit(name)) and unit.carrier_capacity:
                found += [Deck(unit.carrier_capacity, _slipways(game, builder))] * min(count, MOST_OF_A_KIND)
    return found


def unseen_carrier(game: State, builder: str, zones: Collection[str]) -> Doubt | None:
    """Why a power may place a carrier in one of these zones that the log does not show."""
    if _slipways(game, builder).isdisjoint(zones):
        return None
    if doubt := game.now.doubt(UNPLACED.of(builder)):
        return doubt
    steps_over = [event.phase for event in whole_turn(game, builder) if isinstance(event, Step)][:-1]
    if Phase.PURCHASE in steps_over or _purchases(game, builder):
        return None
    return Doubt(f"the log does not show the purchase of the {builder}, which may hold a carrier")


def _slipways(game: State, builder: str) -> Zones:
    """The sea zones in which a power could place a ship."""
    now = game.now
    lands = (land for land in game.map.territories if not (game.at_sea(land) or land in game.turn.conquered))
    if now.known:
        lands = (land for land in lands if any(unit.factory for unit in types_of(game, now.units_of(land, builder))))
    return frozenset(seas_around(game, lands))
