"""Turns a phase's moves into the question that the search answers."""

from collections import Counter
from collections.abc import Mapping

from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.sea.holds import MOST_UNITS, Cargo, Hull, Hulls, Limits, Load
from auditor.games.axis_and_allies.sea.search import Board, Deed, Land, Sail, T


class Shipping:
    """The map's ships and troops, as the search wants them."""

    def __init__(self, game: State) -> None:
        units = game.map.units.values()
        self._game = game
        self.capacities = {unit.name: unit.transport_capacity for unit in units if unit.sea and unit.transport_capacity}
        self.sizes = {unit.name: unit.transport_cost for unit in units if unit.land and unit.transport_cost}
        self.names = self.capacities.keys() | self.sizes.keys()

    def limits(self, phase: str | None) -> Limits:
        """Those of the edition, and those that the map's options have TripleA enforce."""
        edition, flag = self._game.edition, self._game.map.options.flag
        in_assault = edition.known and phase == Phase.COMBAT_MOVE
        return Limits(
            one_beach=in_assault or edition.one_beach or flag("WW2V2") or flag("Transport Restricted Unload"),
            stays=True,
            guests_wait=True,
            no_loading_after_battle=edition.strict_transports or flag("WW2V3"),
            no_ferrying_after_battle=flag("WW2V2"),
        )

    def hulls(self, units: Mapping[str, int], *, allied: bool = False, fought: bool = False) -> Hulls:
        kinds = sorted(units.keys() & self.capacities.keys())
        return _repeated([Hull(name, self.capacities[name], allied, fought) for name in kinds], units)

    def cargo(self, units: Mapping[str, int], beach: str = "", *, fresh: bool = False) -> Load:
        kinds = sorted(units.keys() & self.sizes.keys())
        return _repeated([Cargo(name, self.sizes[name], beach, fresh) for name in kinds], units)

    def deeds(self, move: Move) -> list[Deed]:
        origin, destination, at_sea = move.origin, move.destination, self._game.at_sea
        if at_sea(origin) and at_sea(destination):
            return [Sail(origin, destination, self.hulls(move.units), self.cargo(move.units))]
        largest_first = sorted(self.cargo(move.units, fresh=True), key=lambda unit: -unit.size)
        if at_sea(origin):
            return [Land(origin, unit.name, destination) for unit in largest_first]
        return [Board(destination, unit) for unit in largest_first]

    def hulls_in(self, zone: str, fought: Counter[str]) -> Hulls:
        """The ships of the mover's side that lie in a zone now, of which these have been in a battle."""
        game, player = self._game, self._game.turn.player
        own = game.now.units_of(zone, player)
        veterans = own & fought
        hulls = [*self.hulls(own - veterans), *self.hulls(veterans, fought=True)]
        for (owner, name), count in game.now.stack(zone).items():
            if owner != player and name in self.capacities and game.allied(player, owner):
                hulls += self.hulls({name: count}, allied=True)
        return tuple(sorted(hulls))


def _repeated(kinds: list[T], counts: Mapping[str, int]) -> tuple[T, ...]:
    """A count in a log is the opponent's word, so it is cut off just past what the search takes on."""
    members: tuple[T, ...] = ()
    for kind in kinds:
        members += (kind,) * min(counts[kind.name], MOST_UNITS + 1)
    return members
