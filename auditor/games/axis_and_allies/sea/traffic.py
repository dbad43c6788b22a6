"""Gathers a phase's loads, voyages and landings, with what lay in each sea zone before them."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from auditor.games.axis_and_allies.events import Adjustment, Edit, Lineup, Move, Phase, Retreat
from auditor.games.axis_and_allies.facts import RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.rules.base.kinds import types_of, units_in
from auditor.games.axis_and_allies.rules.base.turn_queries import fought, linked, was_mauled
from auditor.games.axis_and_allies.sea.manifest import Shipping
from auditor.games.axis_and_allies.sea.search import Convoy
from auditor.games.axis_and_allies.unsaid.shipping import friendly
from auditor.kit import worst


class Traffic:
    def __init__(self, game: State) -> None:
        self._game = game
        self._moves: list[tuple[Move, set[str]]] = []
        self.before: dict[str, Convoy] = {}
        self.unknown: dict[str, str | None] = {}
        """The zones that cannot be followed, with the reason unless another rule gives it."""

    @cached_property
    def shipping(self) -> Shipping:
        return Shipping(self._game)

    def add(self, move: Move, zones: set[str]) -> None:
        """Call before a move that touches these sea zones is made."""
        game, shipping = self._game, self.shipping
        if not (shipped := shipping.names & move.units.keys()):
            return
        if game.at_sea(move.origin) and game.at_sea(move.destination) and shipped.isdisjoint(shipping.capacities):
            self.unknown |= dict.fromkeys(zones)  # troops with no ship are for aa/move-range
            return
        self._moves.append((move, zones))
        for zone in zones - self.before.keys():
            self._survey(zone)
        if move.origin in zones and any(move.units[name] > self._movable(move.origin, name) for name in shipped):
            self.unknown.setdefault(move.origin, None)  # aa/units-not-there has it

    def voyages(self, phase: str | None) -> Iterator[tuple[list[str], list[Move]]]:
        """Each set of sea zones that the moves join, with those moves, if any troops are concerned."""
        self.unknown |= {zone: f"{zone} was edited" for zone in self._edited(phase)}
        for zones in linked(zones for _, zones in self._moves):
            moves = [move for move, touched in self._moves if touched <= zones]
            laden = any(self.before[zone].cargo for zone in zones)
            if laden or any(self.shipping.sizes.keys() & move.units for move in moves):
                yield sorted(zones), moves

    def _survey(self, zone: str) -> None:
        game, shipping = self._game, self.shipping
        cargo = list(shipping.cargo(friendly(game, game.now.stack(zone))))
        landings = [move for move in game.turn.moves_from(zone) if not game.at_sea(move.destination)]
        if landings and not was_mauled(game, {zone}):
            cargo += [unit for move in landings for unit in shipping.cargo(move.units, move.destination)]
        self.before[zone] = Convoy(zone, shipping.hulls_in(zone, self._veterans(zone)), tuple(sorted(cargo)))
        facts = [UNITS.of(zone, name) for name in sorted(shipping.names)] if game.now.doubt(UNITS.of(zone)) else []
        if doubt := worst(map(game.now.doubt, (*facts, RELATIONSHIPS))):
            self.unknown[zone] = doubt.told()

    def _movable(self, zone: str, name: str) -> int:
        game = self._game
        if name in self.shipping.capacities:
            return game.now.count(zone, game.turn.player, name)
        return friendly(game, game.now.stack(zone))[name]

    def _veterans(self, zone: str) -> Counter[str]:
        """The mover's units that came through a battle in a zone, or retreated to it, and have not left."""
        game, turn, veterans = self._game, self._game.turn, Counter[str]()
        for fight in turn.fights:
            retreats = [retreat for retreat in fight.of(Retreat) if retreat.destination]
            if fight.opening.territory == zone and fought(fight) and not retreats:
                sides = {lineup.side: lineup.forces for lineup in fight.of(Lineup)}
                # Transports that only look on while defenceless ships are sunk are given the benefit of the doubt.
                if any(unit.defense for units in sides.get("defender", {}).values() for unit in types_of(game, units)):
                    veterans.update(sides.get("attacker", {}).get(turn.player))
            for retreat in retreats:
                if retreat.destination == zone:
                    veterans.update(retreat.forces.get(turn.player) if retreat.forces else retreat.units)
        return veterans and veterans - units_in(turn.moves_from(zone, Phase.NONCOMBAT_MOVE))

    def _edited(self, phase: str | None) -> Iterator[str]:
        for edit in self._game.turn.of(Edit, phase):
            if isinstance(edit.change, Move):
                yield from (edit.change.origin, edit.change.destination)
            elif isinstance(edit.change, Adjustment) and edit.change.territory:
                yield edit.change.territory
