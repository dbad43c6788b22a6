"""What the rest of a typed turn says about its aircraft and passengers."""

from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import State
from auditor.kit import Event


def flies_on(game: State, flight: Event, name: str | None) -> bool:
    """Whether a later line of the turn moves such aircraft on from where this flight ends."""
    if not isinstance(flight, Move):
        return False
    return any(name in move.units for move in game.ahead.moves_from(flight.destination, after=flight))


def walks_for_a_passenger(game: State, move: Move, name: str) -> bool:
    """Whether this march needs a unit that began the turn here and has been carried off since.

    The replay, which takes the reading kindest to each move, would put a newcomer aboard in its place.
    """
    leg = next((leg for leg in game.turn.legs[move] if leg.unit.name == name), None)
    if leg is None or leg.able < leg.count or leg.distance < leg.full_range:
        return False
    began, there = (position.count(move.origin, game.turn.player, name) for position in (game.turn.start, game.now))
    doubted = any(position.doubt(UNITS.of(move.origin, name)) for position in (game.turn.start, game.now))
    return not doubted and leg.full_range == 1 and there >= leg.count > began - game.turn.departed[move.origin, name]
