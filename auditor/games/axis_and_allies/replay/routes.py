"""The one route search. A doubtful fact never blocks a route, so "there is none" is always proof."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from auditor.games.axis_and_allies.board import Board, UnitType
from auditor.games.axis_and_allies.facts import OWNER, RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.position import Position

Route = tuple[str, ...]
"""The spaces of a move, its origin first."""


def routes_from(board: Board, origin: str, may_step: Callable[[str, str], bool]) -> Iterator[Route]:
    """One shortest route to each space that can be reached, nearest first, starting with the origin itself."""
    seen = {origin}
    routes: list[Route] = [(origin,)]
    yield routes[0]
    for route in routes:
        here = route[-1]
        for there in sorted(board.territories[here].neighbours - seen):
            if may_step(here, there):
                seen.add(there)
                routes.append((*route, there))
                yield routes[-1]


def shortest_route(board: Board, origin: str, destination: str, may_step: Callable[[str, str], bool]) -> Route | None:
    if destination in board.territories[origin].neighbours and may_step(origin, destination):
        return origin, destination
    return next((route for route in routes_from(board, origin, may_step) if route[-1] == destination), None)


@dataclass(slots=True, eq=False)
class Mover:
    """Where one player's units of one type can go under their own power."""

    board: Board
    position: Position
    player: str
    unit: UnitType
    conquered: Collection[str] = ()
    """Land taken from the enemy this turn, which opens no canal yet."""
    terrain_only: bool = False
    """Ignore who holds what and who stands where."""
    options_known: bool = True
    """False if the players may have set other options than the map's, which a summary does not show."""

    def route(self, origin: str, destination: str) -> Route | None:
        """A shortest legal route, however long."""
        return shortest_route(self.board, origin, destination, self._steps_from(origin))

    def reach(self, origin: str, movement: int) -> dict[str, int]:
        """The distance to every space within this much movement."""
        found = {}
        for route in routes_from(self.board, origin, self._steps_from(origin)):
            if len(route) - 1 > movement:
                break
            found[route[-1]] = len(route) - 1
        return found

    def fault(self, route: Route) -> str | None:
        """What forbids this very route, if anything does. Its length is not judged."""
        for index, (here, there) in enumerate(pairwise(route)):
            if there not in self.board.territories[here].neighbours:
                return f"{here} does not border {there}"
            if reason := (index and self.halt(here)) or self.barrier(here, there):
                return reason
        return None

    def barrier(self, here: str, there: str) -> str | None:
        """What forbids the step between two neighbours."""
        space = self.board.territories[there]
        if space.impassable:
            return f"{there} is impassable"
        if not self.unit.air and space.water != self.unit.sea:
            return f"{there} is {'a sea zone' if space.water else 'land'}"
        if self.terrain_only:
            return None
        return self._closed_canal(here, there) or (None if space.water else self._closed_border(there))

    def halt(self, space: str) -> str | None:
        """What makes a unit that enters this space stop there."""
        if self.unit.air or self.terrain_only:
            return None
        position = self.position
        for owner, name in position.stack(space):
            if (
                owner != self.player
                and self.board.at_war(position, self.player, owner)
                and self._blocked_by(self.board.units.get(name))
                and not (position.doubt(UNITS.of(space, name)) or position.doubt(RELATIONSHIPS))
            ):
                return f"the {owner} have {name} in {space}"
        return None

    def _steps_from(self, origin: str) -> Callable[[str, str], bool]:
        return lambda here, there: not (self.barrier(here, there) or (here != origin and self.halt(here)))

    def _blocked_by(self, enemy: UnitType | None) -> bool:
        if enemy is None or enemy.infrastructure:
            return False
        if not self.unit.sea:
            return True
        flag = self.board.options.flag
        submerges = not self.options_known or flag("Submersible Subs") or flag("WW2V2") or flag("WW2V3")
        if self.unit.options.flag("canMoveThroughEnemies") or (self.unit.submarine and submerges):
            return enemy.destroyer
        # A log need not show that a submarine is submerged, so one that may be is never in the way.
        if enemy.submarine:
            return not (submerges or flag("Ignore Sub In Movement"))
        if enemy.transport_capacity and not enemy.attack:
            return not flag("Ignore Transport In Movement")
        return enemy.sea and not enemy.options.flag("canBeMovedThroughByEnemies")

    def _closed_canal(self, here: str, there: str) -> str | None:
        reason = None
        for canal in self.board.canals:
            if here in canal.between and there in canal.between:
                shut = sorted(land for land in canal.land if self._denies_passage(land))
                if not shut or self.unit.name in canal.exempt:
                    return None
                reason = f"the {canal.name} is closed, as {shut[0]} has not been in friendly hands all turn"
        return reason

    def _denies_passage(self, land: str) -> bool:
        if self.position.doubt(OWNER.of(land)) or self.position.doubt(RELATIONSHIPS):
            return False
        relationship = self.board.relationship(self.position, self.player, self.position.owners.get(land))
        return land in self.conquered or not _permits(
            relationship.options.text("canMoveThroughCanals"), relationship.stance == "allied"
        )

    def _closed_border(self, land: str) -> str | None:
        owner = self.position.owners.get(land)
        if owner == self.player:
            return None
        relationship = self.board.relationship(self.position, self.player, owner)
        option = "canMoveAirUnitsOverOwnedLand" if self.unit.air else "canMoveLandUnitsOverOwnedLand"
        if owner is None and self.board.options.flag("Neutrals Are Impassable"):
            reason = f"{land} is neutral and may not be entered"
        elif not _permits(relationship.options.text(option), relationship.stance != "neutral"):
            reason = f"{land} belongs to the {owner}, who do not let the {self.player} in"
        else:
            return None
        return None if self.position.doubt(OWNER.of(land)) or self.position.doubt(RELATIONSHIPS) else reason


def _permits(option: str, by_default: bool) -> bool:
    """A relationship's option is "true", "false", or left to follow from its stance."""
    return {"true": True, "false": False}.get(option.lower(), by_default)
