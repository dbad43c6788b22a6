"""What is certain about the spaces on a route. A space that is in doubt is never called hostile or neutral."""

from collections.abc import Callable

from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import OWNER, UNITS
from auditor.games.axis_and_allies.replay import Leg, State, shortest_route


def is_neutral(game: State, space: str) -> bool:
    return not game.at_sea(space) and game.now.owners.get(space) is None and not game.now.doubt(OWNER.of(space))


def is_hostile(game: State, space: str) -> bool:
    """Enemy land, or a sea zone with enemy ships."""
    now, player = game.now, game.turn.player
    if not game.at_sea(space):
        owner = now.owners.get(space)
        return owner is not None and game.at_war(player, owner) and not now.doubt(OWNER.of(space))
    return any(
        game.at_war(player, owner) and (unit := game.unit(name)) and unit.sea and not now.doubt(UNITS.of(space, name))
        for owner, name in now.stack(space)
    )


def unavoidable(game: State, move: Move, leg: Leg, barred: Callable[[str], bool]) -> list[str]:
    """The barred spaces that a leg enters: on its stated route, or on the shortest if none in range avoids them all."""
    entered = [space for space in (leg.route or ())[1:] if barred(space)]
    if move.route or not entered or game.board is None:
        return entered
    mover = game.mover(leg.unit)

    def may_step(here: str, there: str) -> bool:
        return not (barred(there) or mover.barrier(here, there) or (here != move.origin and mover.halt(here)))

    detour = shortest_route(game.board, move.origin, move.destination, may_step)
    return [] if detour and len(detour) - 1 <= max(leg.movement) else entered
