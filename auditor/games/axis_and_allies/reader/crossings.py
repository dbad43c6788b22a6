"""Finds the sea zones of a crossing that is written with only its two coasts, such as `2 inf UK > Norway`."""

from itertools import product

from auditor.games.axis_and_allies.reader.context import Context
from auditor.games.axis_and_allies.replay import shortest_route

_LONGEST_SLIP = 3
"""A move by land of up to this many spaces may be a miscount, so it is no crossing unless a transport says so."""


def route_of(context: Context, origin: str, destination: str, *, reach: int, afloat: bool) -> list[str] | None:
    """None unless it must have gone by sea, and only one way fits.

    `reach` is how far the troops can walk, and `afloat` says that the line names a ship.
    """
    board, is_water = context.board, context.is_water
    if is_water(origin) or is_water(destination):
        return None
    walk = None if afloat else shortest_route(board, origin, destination, lambda here, there: not is_water(there))
    if walk and len(walk) - 1 <= reach:
        return None
    ways = _voyages(context, origin, destination)
    if not ways and not (walk and len(walk) - 1 <= _LONGEST_SLIP):
        ways = _shortest_ways(context, origin, destination, afloat=afloat)
    return [origin, *ways[0], destination] if len(ways) == 1 else None


def _coast(context: Context, land: str) -> set[str]:
    return set(filter(context.is_water, context.board.territories[land].neighbours))


def _voyages(context: Context, origin: str, destination: str) -> list[tuple[str, ...]]:
    """The routes of this turn's transports from the one coast to the other."""
    ways = {
        move.route or (move.origin, move.destination)
        for move in context.now.moves
        if any(context.board.units[unit].transport_capacity for unit in move.units)
        and move.origin in _coast(context, origin)
        and move.destination in _coast(context, destination)
    }
    return sorted(ways)


def _shortest_ways(context: Context, origin: str, destination: str, *, afloat: bool) -> list[tuple[str, ...]]:
    """A ship that the line names takes the nearest way. One that a later line may move could take any in range."""
    starts, ends = _coast(context, origin), _coast(context, destination)
    if shared := starts & ends:
        return [(zone,) for zone in sorted(shared)]
    ways: dict[tuple[str, ...], int] = {way: _sailing(context, *way) for way in product(sorted(starts), sorted(ends))}
    longest = min(ways.values(), default=0) if afloat else context.board.units["transport"].movement
    return [way for way, length in ways.items() if length <= longest] or list(ways)


def _sailing(context: Context, start: str, end: str) -> int:
    route = shortest_route(context.board, start, end, lambda here, there: context.is_water(there))
    return len(route) - 1 if route else len(context.board.territories)


def with_harbours(context: Context, route: list[str]) -> list[str]:
    """`EUS > North Sea > UK` leaves out the zone in which the troops board. Add it, and the like at the other end."""
    for _ in range(2):
        land, zone = route[:2]
        coast = _coast(context, land) if context.is_water(zone) and not context.is_water(land) else set()
        if coast and zone not in coast:
            route = [land, min(sorted(coast), key=lambda harbour: _sailing(context, harbour, zone)), *route[1:]]
        route = route[::-1]
    return route


def station(context: Context, zone: str, beach: str) -> str:
    """Where ships that lie in a zone go to support a landing."""
    coast = sorted(_coast(context, beach))
    used = [move.origin for move in context.now.moves if move.destination == beach and move.origin in coast]
    return min(used or coast, key=lambda harbour: _sailing(context, zone, harbour), default=beach)
