"""Finds the sea zones of a crossing that is written with only its two coasts, such as `2 inf UK > Norway`."""

from itertools import product

from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.replay import shortest_route

_LONGEST_SLIP = 3
"""A move by land of up to this many spaces may be a miscount, so it is no crossing unless a transport says so."""


def route_of(log: Log, origin: str, destination: str, *, reach: int, afloat: bool) -> list[str] | None:
    """None unless it must have gone by sea, and only one way fits.

    `reach` is how far the troops can walk, and `afloat` says that the line names a ship.
    """
    board, is_water = log.board, log.is_water
    if is_water(origin) or is_water(destination):
        return None
    walk = None if afloat else shortest_route(board, origin, destination, lambda here, there: not is_water(there))
    if walk and len(walk) - 1 <= reach:
        return None
    ways = _voyages(log, origin, destination)
    if not ways and not (walk and len(walk) - 1 <= _LONGEST_SLIP):
        ways = _shortest_ways(log, origin, destination, afloat=afloat)
    return [origin, *ways[0], destination] if len(ways) == 1 else None


def _coast(log: Log, land: str) -> set[str]:
    return set(filter(log.is_water, log.board.territories[land].neighbours))


def _voyages(log: Log, origin: str, destination: str) -> list[tuple[str, ...]]:
    """The routes of this turn's transports from the one coast to the other."""
    ways = {
        move.route or (move.origin, move.destination)
        for move in log.turn.moves
        if any(log.board.units[unit].transport_capacity for unit in move.units)
        and move.origin in _coast(log, origin)
        and move.destination in _coast(log, destination)
    }
    return sorted(ways)


def _shortest_ways(log: Log, origin: str, destination: str, *, afloat: bool) -> list[tuple[str, ...]]:
    """A ship that the line names takes the nearest way. One that a later line may move could take any in range."""
    starts, ends = _coast(log, origin), _coast(log, destination)
    if shared := starts & ends:
        return [(zone,) for zone in sorted(shared)]
    ways: dict[tuple[str, ...], int] = {way: _sailing(log, *way) for way in product(sorted(starts), sorted(ends))}
    longest = min(ways.values(), default=0) if afloat else log.board.units["transport"].movement
    return [way for way, length in ways.items() if length <= longest] or list(ways)


def _sailing(log: Log, start: str, end: str) -> int:
    route = shortest_route(log.board, start, end, lambda here, there: log.is_water(there))
    return len(route) - 1 if route else len(log.board.territories)


def with_harbours(log: Log, route: list[str]) -> list[str]:
    """`EUS > North Sea > UK` leaves out the zone in which the troops board. Add it, and the like at the other end."""
    for _ in range(2):
        land, zone = route[:2]
        coast = _coast(log, land) if log.is_water(zone) and not log.is_water(land) else set()
        if coast and zone not in coast:
            route = [land, min(sorted(coast), key=lambda harbour: _sailing(log, harbour, zone)), *route[1:]]
        route = route[::-1]
    return route


def station(log: Log, zone: str, beach: str) -> str:
    """Where ships that lie in a zone go to support a landing."""
    coast = sorted(_coast(log, beach))
    used = [move.origin for move in log.turn.moves if move.destination == beach and move.origin in coast]
    return min(used or coast, key=lambda harbour: _sailing(log, zone, harbour), default=beach)
