"""Follows defending aircraft from their base to a sea battle and back. The log gives their number, not their kind."""

from typing import NamedTuple

from auditor.games.axis_and_allies.events import Landing, Scramble
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay.state import State


class _Flight(NamedTuple):
    base: str
    zone: str
    piece: Piece
    number: int


class Scrambles:
    def __init__(self, game: State) -> None:
        self._game = game
        self.orders: list[Scramble] = []
        self._flights: list[_Flight] = []
        self.landings: list[Landing] = []

    def bases(self, zone: str) -> list[str]:
        """Where aircraft have scrambled from, to defend this sea zone."""
        return [order.origin for order in self.orders if order.territory == zone]

    def launch(self, zone: str, piece: Piece, wanted: int) -> int:
        """Bring the aircraft that a line-up shows from their bases, and return how many came."""
        game, unit = self._game, self._game.unit(piece.type)
        if unit is None or not unit.air:
            return 0
        orders = [order for order in self.orders if order.territory == zone and game.now.stack(order.origin).get(piece)]
        if len({order.origin for order in orders}) > 1 and any(order.units is None for order in orders):
            reason = f"the log does not say from which base each {piece.type} scrambled to {zone}"
            game.put_in_doubt(UNITS, reason, *(order.origin for order in orders), unit=piece.type)
        flown = 0
        for base in dict.fromkeys(order.origin for order in orders):
            room = sum(
                order.units.get(piece.type, 0) if order.units else order.count
                for order in orders
                if order.origin == base
            )
            if all(order.units is None for order in orders):
                room -= sum(flight.number for flight in self._flights if (flight.base, flight.zone) == (base, zone))
            if (number := min(wanted - flown, room, game.now.stack(base).get(piece, 0))) > 0:
                game.carry(base, zone, piece, number)
                self._flights.append(_Flight(base, zone, piece, number))
                flown += number
        return flown

    def return_to_base(self) -> None:
        for zone in dict.fromkeys(flight.zone for flight in self._flights):
            flights = [flight for flight in self._flights if flight.zone == zone]
            landings = [landing for landing in self.landings if landing.origin == zone]
            if landings and len({flight.piece for flight in flights}) == 1:
                for landing in landings:
                    self._game.carry(zone, landing.destination, flights[0].piece, landing.count)
            else:
                for flight in flights:
                    self._fly_home(flight, alone=sum(other.piece == flight.piece for other in flights) == 1)

    def _fly_home(self, flight: _Flight, *, alone: bool) -> None:
        game, (base, zone, piece, number) = self._game, flight
        there, on_deck = game.now.stack(zone).get(piece, 0), game.turn.start.stack(zone).get(piece, 0)
        if not there or game.board is None:
            return
        if base in game.turn.conquered or not alone or (on_deck and there < on_deck + number):
            reason = f"the log does not say where each {piece.type} that scrambled to {zone} landed"
            around = space.neighbours if (space := game.space(zone)) else ()
            game.put_in_doubt(UNITS, reason, zone, *sorted(around), unit=piece.type)
        if base not in game.turn.conquered:
            game.carry(zone, base, piece, min(number, there))
