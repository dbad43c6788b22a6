"""A typed log may move a transport and leave its cargo unsaid, or the cargo and leave the transport unsaid."""

from collections import Counter
from collections.abc import Iterator, Mapping

from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import State
from auditor.kit import Event


def room(game: State, units: Mapping[str, int]) -> int:
    """How much the transports among these units hold, in infantry."""
    return sum(unit.transport_capacity * count for name, count in units.items() if (unit := game.unit(name)))


def bulk(game: State, units: Mapping[str, int]) -> int:
    """How much room the freight among these units takes up."""
    return sum(
        (unit.transport_cost or 0) * count for name, count in freight(game, units).items() if (unit := game.unit(name))
    )


def troops(game: State, units: Mapping[str, int]) -> dict[str, int]:
    return {name: count for name, count in units.items() if (unit := game.unit(name)) and unit.land}


def freight(game: State, units: Mapping[str, int]) -> dict[str, int]:
    return {name: count for name, count in units.items() if (unit := game.unit(name)) and unit.freight}


def friendly(game: State, stack: Mapping[Piece, int]) -> Counter[str]:
    """The units of the mover's side in a stack, by type."""
    units: Counter[str] = Counter()
    for (owner, name), count in stack.items():
        if game.allied(game.turn.player, owner):
            units[name] += count
    return units


def zones_of(game: State, move: Move) -> list[str]:
    """The sea zones that a move touches or, with no route given, may have touched."""
    near = [game.map.territories[end].neighbours for end in (move.origin, move.destination)]
    return list(filter(game.at_sea, move.route or (move.origin, *sorted(near[0] & near[1]), move.destination)))


def voyages(game: State) -> list[Move]:
    """This turn's moves of transports."""
    return [move for move in game.turn.of(Move) if room(game, move.units)]


def before_move(game: State, move: Move) -> Iterator[Event]:
    """Troops that leave a sea zone which they were never said to reach came with a transport that did."""
    if not game.at_sea(move.origin) or not (wanted := freight(game, move.units)):
        return
    if Counter(wanted) - friendly(game, game.now.stack(move.origin)):
        yield from _bring(game, Counter(wanted), move.origin, voyages(game))


def _bring(game: State, wanted: Counter[str], port: str, sailed: list[Move]) -> Iterator[Event]:
    """Fetch troops along the voyages that ended in a zone, and along those that led up to them."""
    player = game.turn.player
    for index, voyage in enumerate(sailed):
        for zone in zones_of(game, voyage) if voyage.destination == port else ():
            missing = wanted - friendly(game, game.now.stack(port))
            if zone == port or not missing:
                continue
            if zone == voyage.origin:
                yield from _bring(game, missing, zone, [leg for leg in sailed[:index] if leg.destination == zone])
            if aboard := missing & game.now.units_of(zone, player):
                yield _sail(voyage, zone, {player: dict(aboard)})


def after_phase(game: State, phase: str | None) -> Iterator[Event]:
    moves = game.turn.of(Move, phase)
    crossings = [move for move in moves if move.cargo == move.units and game.at_sea(move.origin)]
    sailed = {frozenset(zones_of(game, voyage)) for voyage in voyages(game)} if crossings else set()
    for crossing in crossings:
        if not any({crossing.origin, crossing.destination} <= zones for zones in sailed):
            for voyage in _ships_for(game, crossing):
                sailed.add(frozenset(zones_of(game, voyage)))
                yield voyage
    for zone in dict.fromkeys(zone for move in moves if room(game, move.units) for zone in zones_of(game, move)):
        yield from _cargo_left_in(game, zone)


def _ships_for(game: State, crossing: Move) -> Iterator[Move]:
    ends = (crossing.origin, crossing.destination)
    needed = sum(bulk(game, move.units) for move in game.turn.moves_from(ends[0]) if move.destination == ends[1])
    for name, count in game.now.units_of(crossing.origin, game.turn.player).items():
        if (unit := game.unit(name)) and unit.transport_capacity:
            ships = {name: min(count, -(-needed // unit.transport_capacity))}
            yield Move(**crossing.where(), units=ships, origin=ends[0], destination=ends[1], route=crossing.route)
            return


def _cargo_left_in(game: State, zone: str) -> Iterator[Event]:
    there = friendly(game, game.now.stack(zone))
    gone = [voyage for voyage in voyages(game) if voyage.destination != zone and zone in zones_of(game, voyage)]
    if not gone or bulk(game, there) <= room(game, there):
        return
    ports = list(dict.fromkeys(voyage.destination for voyage in gone))
    if room(game, there) or len(ports) > 1:
        for name in freight(game, there):
            reason = f"the log does not say which troops sailed from {zone}"
            game.put_in_doubt(UNITS, f"{reason}; name each transport's cargo in its move", zone, *ports, unit=name)
        return
    owners = {piece.owner for piece in game.now.stack(zone) if game.allied(game.turn.player, piece.owner)}
    aboard = {owner: freight(game, game.now.units_of(zone, owner)) for owner in sorted(owners)}
    yield _sail(gone[0], zone, {owner: units for owner, units in aboard.items() if units})


def _sail(voyage: Move, zone: str, forces: dict[str, dict[str, int]]) -> Move:
    units = dict(sum(map(Counter, forces.values()), Counter[str]()))
    route = (zone, voyage.destination) if zone != voyage.origin else voyage.route
    return Move(
        **voyage.where(),
        units=units,
        cargo=units,
        owners=forces,
        origin=zone,
        destination=voyage.destination,
        route=route,
    )
