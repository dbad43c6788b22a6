"""Troops that are landing share the fate of their transport, and TripleA's log counts them at sea, ashore, or both."""

from auditor.games.axis_and_allies.events import Result
from auditor.games.axis_and_allies.facts import OWNER, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay.state import State


class Beaches:
    def __init__(self, game: State) -> None:
        self._game = game
        self._unsure: dict[tuple[str, str], None] = {}  # beach and unit type, as an ordered set

    def disturb(self, zone: str, piece: Piece) -> None:
        """Call when units in a battle are about to sink or retreat."""
        game, unit = self._game, self._game.unit(piece.type)
        if not game.log.states_consequences or piece.owner != game.turn.player or unit is None or not game.at_sea(zone):
            return
        if not (unit.land or unit.transport_capacity):
            return
        for move in game.turn.moves_from(zone):
            if game.at_sea(move.destination):
                continue
            for name in (name for name in move.units if (cargo := game.unit(name)) and cargo.land):
                reason = f"the log does not say which {name} went with the transports in {zone}"
                still_aboard = [zone] if game.now.count(zone, piece.owner, name) else []
                game.put_in_doubt(UNITS, reason, move.destination, *still_aboard, unit=name)
                self._unsure[move.destination, name] = None

    def call_off(self, zone: str) -> None:
        """Call when a battle is over. If it left no ship to land from, the troops that were landing take nothing."""
        game, player = self._game, self._game.turn.player
        afloat = (name for owner, name in game.now.stack(zone) if game.allied(player, owner))
        if not self._unsure or any(
            (ship := game.unit(name)) and ship.sea and ship.transport_capacity for name in afloat
        ):
            return
        for beach, name in self._unsure if game.at_sea(zone) else ():
            if beach in game.turn.destinations.get(zone, ()):
                # The log may have listed them as lost already, so it is those who came another way that are counted.
                others = sum(move.units.get(name, 0) for move in game.turn.moves_into(beach) if move.origin != zone)
                others += game.turn.start.count(beach, player, name)
                game.destroy(beach, player, {name: max(0, game.now.count(beach, player, name) - others)})

    def settle(self) -> None:
        """The outcome ashore tells who is there: the survivors if the land fell, and else nobody."""
        game, player = self._game, self._game.turn.player
        contested = game.board is not None and game.board.options.number("Land Battle Rounds", -1) > 0
        for beach, name in self._unsure if not contested else ():
            results = [
                result for result in game.turn.of(Result) if (result.territory, result.winner) == (beach, player)
            ]
            if results and results[-1].survivors is not None:
                ashore = results[-1].survivors.get(name, 0)
            elif game.at_war(player, game.now.owners.get(beach)) and not game.now.doubt(OWNER.of(beach)):
                ashore = 0
            else:
                continue
            surplus = game.now.count(beach, player, name) - ashore
            game.destroy(beach, player, {name: max(0, surplus)})
            game.now.add(beach, player, {name: -surplus})
            game.ledger.withdraw(UNITS.of(beach, name))
