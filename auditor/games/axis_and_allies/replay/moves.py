"""Whose units a move takes, how far they go, and how much movement they have left."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse, takewhile

from auditor.games.axis_and_allies.board import UnitType, has_tech
from auditor.games.axis_and_allies.events import Capture, Edit, Fight, Gap, Move, Step
from auditor.games.axis_and_allies.facts import OWNER, TECHS, UNITS
from auditor.games.axis_and_allies.position import Piece, Position, pieces_of
from auditor.games.axis_and_allies.replay.routes import Route
from auditor.games.axis_and_allies.replay.state import Question, State, least, most
from auditor.games.axis_and_allies.replay.turn import Leg
from auditor.kit import Event, Unread

RANGE_RULE = "aa/move-range"
# A technology, the option of the units that carry, and the options (new and old) of those that are carried.
_LIFTS = (
    ("paratroopers", "isAirTransport", ("isAirTransportable", "isParatroop")),
    ("mechanizedInfantry", "isLandTransport", ("isLandTransportable", "isInfantry", "isMechanized")),
)


def pieces_moved(game: State, move: Move, *, edited: bool = False) -> Counter[Piece]:
    """Whose units move: the mover's own, and when those run out, an ally's that can be aboard."""
    if move.owners is not None:
        return pieces_of(move.owners)
    player, stack = move.player or game.turn.player, game.now.stack(move.origin)
    pieces: Counter[Piece] = Counter()
    for name, wanted in move.units.items():
        own = Piece(player, name)
        pieces[own] = wanted
        for piece in _others(game, move, name, edited=edited) if wanted > stack.get(own, 0) else ():
            pieces[piece] = min(stack[piece], pieces[own] - stack.get(own, 0))
            pieces[own] -= pieces[piece]
    return +pieces


def _others(game: State, move: Move, name: str, *, edited: bool) -> list[Piece]:
    player = move.player or game.turn.player
    if not edited and not _aboard_ship(game, move, name):
        return []
    others = (piece for piece in game.now.stack(move.origin) if piece.type == name and piece.owner != player)
    return [piece for piece in others if edited or not game.at_war(player, piece.owner)]


def _aboard_ship(game: State, move: Move, name: str) -> bool:
    unit = game.unit(name)
    if unit is None or unit.sea or not (game.at_sea(move.origin) and game.at_sea(move.destination)):
        return False
    ships = [ship for other in move.units if (ship := game.unit(other)) and ship.sea]
    if not unit.freight:
        return unit.carrier_cost is not None and any(ship.carrier_capacity for ship in ships)
    return any(ship.transport_capacity for ship in ships)


def plan(game: State, move: Move, following: Iterable[Event] = ()) -> list[Leg]:
    """The legs of a move that is about to be made. `following` are the events after it."""
    waypoints = _waypoints(game, move, following)
    if not all(map(game.space, (move.origin, move.destination, *(move.route or ()), *waypoints))):
        return []
    legs = []
    for (owner, name), total in pieces_moved(game, move).items():
        unit = game.unit(name)
        count = total - (move.cargo or {}).get(name, 0) if unit and unit.freight else total
        if unit is None or owner != game.turn.player or count <= 0 or _rides(game, move, unit):
            continue
        question = Question(RANGE_RULE, move, game, name)
        if game.house.permits(question):
            continue
        full = game.house.limit(question, full_range(game, move.origin, unit))
        taken = waypoints if not unit.air else ()
        route, obstacle = _route(game, move, unit, taken)
        legs.append(Leg(unit, count, route, obstacle, full, movement_left(game, move.origin, name, full, count), taken))
    return legs


def _waypoints(game: State, move: Move, following: Iterable[Event]) -> list[str]:
    """The territories that TripleA prints as taken on a move's way."""
    if move.route or not game.log_at(move).drops_lines:
        return []
    under = takewhile(lambda event: not isinstance(event, Move | Step | Fight | Edit | Gap | Unread), following)
    taken = [event.territory for event in under if isinstance(event, Capture)]
    # Freeing a capital hands back distant lands too.
    if any(space.capital_of for space in map(game.space, taken) if space):
        held = {name: game.now.owners.get(name) for name in taken if not game.now.doubt(OWNER.of(name))}
        taken = [name for name, owner in held.items() if owner and game.at_war(game.turn.player, owner)]
    return [name for name in taken if name != move.destination]


def _rides(game: State, move: Move, unit: UnitType) -> bool:
    """Whether units of this type may be passengers, who spend no movement."""
    if unit.air:
        # Aircraft of unknown ownership on a moving carrier may be an ally's.
        unsure = _others(game, move, unit.name, edited=False) or game.now.doubt(UNITS.of(move.origin, unit.name))
        return move.owners is None and _aboard_ship(game, move, unit.name) and bool(unsure)
    if unit.sea:
        return False
    return _aboard_ship(game, move, unit.name) or _shipped(game, move, unit) or has_lift(game, move, unit)


def _shipped(game: State, move: Move, unit: UnitType) -> bool:
    """Loading and landing are one step each. A typed log may write a whole crossing as one move."""
    if unit.transport_cost is None:
        return False
    if move.route and len(move.route) > 2:
        return not game.log.enforced and any(map(game.at_sea, move.route))
    adjacent = move.destination in game.map.territories[move.origin].neighbours
    return adjacent and game.at_sea(move.origin) != game.at_sea(move.destination)


def has_lift(game: State, move: Move, unit: UnitType) -> bool:
    """Paratroops ride in bombers or fly from an air base, and mechanized infantry ride on tanks."""
    if game.step and "airborne" in game.step.name.lower():
        return True
    player, flag = game.turn.player, unit.options.flag
    for tech, lift, passenger in _LIFTS:
        if not (has_tech(game.now.techs_of(player), tech) or game.now.doubt(TECHS.of(player))):
            continue
        carriers = (other for name in move.units if (other := game.unit(name)))
        if any(map(flag, passenger)) and any(other.options.flag(lift) for other in carriers):
            return True
    return False


def _route(game: State, move: Move, unit: UnitType, waypoints: Sequence[str]) -> tuple[Route | None, str | None]:
    # TripleA prints a step's edits before all of its moves, so it is open what stood in the way at the time.
    edited = game.turn.edited and not game.log_at(move).in_order
    mover = game.mover(unit, terrain_only=edited)
    if move.route:
        return move.route, mover.fault(move.route)
    route = mover.route(move.origin, move.destination)
    for waypoint in waypoints:
        there, onward = mover.route(move.origin, waypoint), mover.route(waypoint, move.destination)
        detour = there and onward and there + onward[1:]
        route = route and detour and max(route, detour, key=len)
    return route, None


def full_range(game: State, territory: str, unit: UnitType, *, proven: bool = False) -> int:
    """The movement of a unit that starts its turn here: at the most, or with `proven` as far as the log shows."""
    board, player = game.map, game.turn.player
    if not proven and game.now.doubt(TECHS.of(player)) and any("Technology" in step.delegate for step in board.steps):
        unit = board.unit(unit.name, frozenset({"longRangeAir"}))
    bonus = 0
    for base, amount in board.movement_givers.get(unit.name, {}).items():
        coast = filterfalse(game.at_sea, board.territories[territory].neighbours) if unit.sea else ()
        sites = [site for site in (territory, *coast) if not game.at_sea(site) or board.units[base].sea]
        if any(_may_hold(game, site, base, proven=proven) for site in sites):
            bonus = max(bonus, amount)
    return unit.movement + bonus


def _may_hold(game: State, site: str, base: str, *, proven: bool) -> bool:
    def stands(position: Position) -> bool:
        owners = [owner for owner, name in position.stack(site) if name == base]
        return bool(owners) and not all(game.at_war(game.turn.player, owner) for owner in owners)

    if stands(game.turn.start) or (site not in game.turn.conquered and stands(game.now)):
        return True
    if not game.turn.start.doubt(UNITS.of(site, base)):
        return False
    setup = game.board and game.board.setup
    return not proven or bool(setup and setup.count(site, unit=base))


def movement_left(game: State, territory: str, unit: str, full: int, at_least: int = 0) -> Counter[int]:
    """The mover's units of a type in a territory, counted by the most movement that they may have left.

    `full` is the range of one that has not moved. If more than the known units are wanted, the rest are taken as such.
    """
    there = max(game.now.count(territory, game.turn.player, unit), at_least)
    moved = game.turn.moved.get((territory, unit))
    if not moved:
        return Counter({full: there} if there else None)
    unmoved = there - moved.total()
    if game.now.doubt(UNITS.of(territory, unit)) and (territory, unit) not in game.turn.counted:
        unmoved = max(unmoved, at_least)
    return moved + Counter({full: unmoved})


def apply_move(game: State, move: Move, legs: Sequence[Leg], *, edited: bool = False) -> None:
    pieces = pieces_moved(game, move, edited=edited)
    measured = {leg.unit.name: leg for leg in legs}
    for piece, count in pieces.items():
        if move.owners is None:
            _doubt_owner(game, move, piece.type, edited=edited)
        if piece.owner == game.turn.player:
            _spend_movement(game, move, piece.type, count, measured.get(piece.type), edited=edited)
    for piece, count in pieces.items():
        damaged = None if move.damaged is None else move.damaged.get(piece.type, 0)
        game.carry(move.origin, move.destination, piece, count, damaged)


def _doubt_owner(game: State, move: Move, name: str, *, edited: bool) -> None:
    others = _others(game, move, name, edited=edited)
    owners = len(others) + bool(game.now.count(move.origin, game.turn.player, name))
    if owners > 1 and move.units[name] < game.now.count(move.origin, unit=name):
        reason = f"the log does not say whose {name} moved from {move.origin} to {move.destination}"
        reason += "; say whose units move"
        game.put_in_doubt(UNITS, reason, move.origin, move.destination, unit=name)


def _spend_movement(game: State, move: Move, name: str, count: int, leg: Leg | None, *, edited: bool) -> None:
    unit, moved = game.unit(name), game.turn.moved
    if unit is None or not game.space(move.origin):
        return
    full = leg.full_range if leg else full_range(game, move.origin, unit)
    distance = leg.distance if leg else 0
    leaving: Mapping[int, int] = {full: count}
    if (move.origin, name) in moved:
        pool = movement_left(game, move.origin, name, full, count)
        moved[move.origin, name] &= pool - least(pool, count, distance)
        leaving = most(pool, count)
    # Troops that have landed from a ship go no further.
    landed = not edited and unit.land and game.at_sea(move.origin) and not game.at_sea(move.destination)
    arrived = moved.setdefault((move.destination, name), Counter())
    for left, number in leaving.items():
        arrived[0 if landed else max(0, left - distance)] += number
