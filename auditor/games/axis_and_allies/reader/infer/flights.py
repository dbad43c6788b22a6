"""A flight may be written with only some of its spaces, and with its way home."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.reader.turn import Flight
from auditor.games.axis_and_allies.typed_events import Declaration


def fly(log: Log, whole: Move, stops: Sequence[str]) -> None:
    """Divide a flight at its gaps, and keep it as a draft in case a battle shows that it stopped on its way."""
    moves = tuple(map(log.add, _hops(log, whole, stops)))
    log.turn.moves += moves
    if whole.phase == Phase.COMBAT_MOVE and len(stops) > 2:
        log.turn.flights += (Flight(moves, tuple(stops)),)


def stop_over(log: Log, site: str, fighting: Mapping[str, int]) -> None:
    """`1 ftr Rus > Ukr > Kar` is an attack and a landing, once the battle in Ukraine needs that fighter."""
    turn = log.turn
    for flight in [flight for flight in turn.flights if site in flight.stops[1:-1]]:
        there = turn.arrivals(site)
        there -= sum((Counter(move.units) for move in turn.moves if move.origin == site), Counter[str]())
        *first, last = flight.moves
        if (Counter(fighting) - there).keys() & last.units.keys():
            out = _hops(log, last, flight.stops[: flight.stops.index(site, 1) + 1])
            home = Declaration(
                **last.where(), topic="landing", origin=site, territory=last.destination, units=last.units
            )
            for move in first:
                log.complete(move)
            log.complete(last, *out, home)
            turn.moves = (*(move for move in turn.moves if move not in flight.moves), *out)
            turn.flights = tuple(other for other in turn.flights if other is not flight)


def _hops(log: Log, whole: Move, stops: Sequence[str]) -> list[Move]:
    """One move for each stretch whose spaces are all named, and one with no route for each gap between them."""
    moves: list[Move] = []
    for here, there in pairwise(stops):
        borders = there in log.board.territories[here].neighbours
        if borders and moves and (route := moves[-1].route):
            moves[-1] = replace(moves[-1], destination=there, route=(*route, there))
        else:
            moves.append(replace(whole, origin=here, destination=there, route=(here, there) if borders else None))
    return [*(replace(move, mission=None, target=None) for move in moves[:-1]), moves[-1]]
