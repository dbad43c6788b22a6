"""A flight may be written with only some of its spaces, and with its way home."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.reader.context import Context, Flight
from auditor.games.axis_and_allies.typed import Declaration


def hops(context: Context, whole: Move, stops: Sequence[str]) -> tuple[Move, ...]:
    """One move for each stretch whose spaces are all named, and one with no route for each gap between them."""
    stretches: list[list[str]] = []
    joined = False
    for here, there in pairwise(stops):
        borders = there in context.board.territories[here].neighbours
        if joined and borders:
            stretches[-1].append(there)
        else:
            stretches.append([here, there])
        joined = borders
    if stretches == [list(stops)] and stops[-1] == whole.destination:
        return (whole,)
    moves = [_along(context, whole, stretch) for stretch in stretches]
    return (*(replace(move, mission=None, target=None) for move in moves[:-1]), moves[-1])


def _along(context: Context, whole: Move, stops: Sequence[str]) -> Move:
    named = stops[1] in context.board.territories[stops[0]].neighbours
    return replace(whole, origin=stops[0], destination=stops[-1], route=tuple(stops) if named else None)


def note(context: Context, whole: Move, stops: Sequence[str]) -> None:
    """Divide the flight just emitted at its gaps, and keep it in case a battle shows that it stopped on its way."""
    moves = hops(context, whole, stops)
    context.amendments.append((whole, moves))
    context.now.moves += moves
    if whole.phase == Phase.COMBAT_MOVE and len(stops) > 2:
        context.now.flights += (Flight(moves, tuple(stops)),)


def stop_over(context: Context, site: str, fighting: Mapping[str, int]) -> None:
    """`1 ftr Rus > Ukr > Kar` is an attack and a landing, once the battle in Ukraine needs that fighter."""
    now = context.now
    for flight in _through(context, site):
        there = sum((Counter(move.units) for move in now.moves if move.destination == site), Counter[str]())
        there -= sum((Counter(move.units) for move in now.moves if move.origin == site), Counter[str]())
        whole = flight.moves[-1]
        if (Counter(fighting) - there).keys() & whole.units.keys():
            out = hops(context, whole, flight.stops[: flight.stops.index(site, 1) + 1])
            home = Declaration(
                **whole.where(), topic="landing", origin=site, territory=whole.destination, units=whole.units
            )
            context.amendments += [(move, (*out, home) if move is whole else ()) for move in flight.moves]
            now.moves = (*(move for move in now.moves if move not in flight.moves), *out)
            now.flights = tuple(other for other in now.flights if other is not flight)


def _through(context: Context, site: str) -> Iterator[Flight]:
    return (flight for flight in context.now.flights if site in flight.stops[1:-1])
