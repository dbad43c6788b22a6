"""Where an attacker may retreat."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.games.axis_and_allies.events import Move, Phase, Retreat
from auditor.games.axis_and_allies.facts import MAP, MOVES
from auditor.games.axis_and_allies.replay import Leg, Table
from auditor.games.axis_and_allies.rules.base.doubts import answerable
from auditor.games.axis_and_allies.rules.base.kinds import Domain, at_sea, domain, only, units_in
from auditor.games.axis_and_allies.rules.base.turn_queries import within
from auditor.games.axis_and_allies.rules.base.unenforced import applies, general_rule
from auditor.kit import Breach, Check, Doubt, Remarks, listed

RETREAT = general_rule(
    "aa/retreat-route",
    summary="attackers retreat to a neighbouring space through which one of them came",
    explanation="""
        It must be a land or sea unit that came that way; in Classic an aircraft will do. Where the log gives no route,
        any shortest one counts, and a retreat that only a longer way round would allow is unverified. Submarines that
        withdraw on their own are not held to this.
    """,
)
_ONE_SPACE = {"infantry", "artillery", "marine"}
_LONGER_WAY = Doubt("a unit may have gone the longer way through it, which only the save shows")


@RETREAT.on(Retreat)
def go_back_the_same_way(retreat: Retreat, game: Table, check: Check) -> Remarks:
    site, refuge, turn = retreat.territory, retreat.destination, game.turn
    if refuge is None or refuge == site or not applies(game, check) or not turn.shows(Phase.COMBAT_MOVE):
        return
    arrivals = turn.moves_into(site, Phase.COMBAT_MOVE)
    surface: Domain = "sea" if at_sea(game, site) else "land"
    leaving = retreat.units or units_in(arrivals)
    fleeing = [name for name in leaving if domain(game, name) == surface and name != "submarine"]
    attacker = turn.player in (retreat.forces or [retreat.player])
    if not (attacker and fleeing) or at_sea(game, refuge) != at_sea(game, site):
        return
    leaders: list[Domain] = [surface, "air"] if game.edition.aircraft_open_retreat else [surface]
    if only(game, units_in(arrivals), *leaders).keys() - _ONE_SPACE and not check.knows(MAP):
        return
    ways: dict[str, bool] = {}
    for move in arrivals:
        for space, direct in _ways_in(move, game):
            if at_sea(game, space) == (surface == "sea"):
                ways[space] = ways.get(space, False) or direct
    if ways.get(refuge) or not (rule := answerable(RETREAT, retreat, game)):
        return
    legal = sorted(space for space, direct in ways.items() if direct)
    message = f"the {turn.player} retreat from {site} to {refuge}, and no attacker came from there"
    help = f"they may retreat to {listed(legal, 'or')}" if legal else "none of them came from a space to retreat to"
    doubt = _LONGER_WAY if refuge in ways else None
    yield Breach(retreat, message, help, rule=rule, once=(turn, site), rests_on=[doubt, MOVES.of(site)])


def _ways_in(move: Move, game: Table) -> Iterator[tuple[str, bool]]:
    """Each space from which a move may have entered its battle, and whether that is on a shortest way."""
    legs = [leg for leg in game.turn.legs.get(move, ()) if not leg.unit.air or game.edition.aircraft_open_retreat]
    if not legs and not only(game, move.units, "land", "sea"):
        return
    if move.route or game.board is None or move.destination not in game.board.territories:
        yield (move.route[-2] if move.route and len(move.route) > 1 else move.origin), True
        return
    neighbours = game.board.territories[move.destination].neighbours
    if move.origin in neighbours:
        yield move.origin, True
    for leg in legs:
        for space, distance in _approaches(move, leg, game):
            if space in neighbours:
                yield space, distance < leg.distance or move.origin == move.destination


def _approaches(move: Move, leg: Leg, game: Table) -> Iterator[tuple[str, int]]:
    """Each space through which a leg could have passed with a step to spare, and its distance."""
    terrain, before = game.mover(leg.unit, terrain_only=True), replace(game.mover(leg.unit), position=game.turn.start)
    if game.turn.edited:
        before = terrain  # what stood in the way when the turn began may have been gone
    most = max(*leg.movement, leg.distance) - 1
    return within(game, move.origin, most, lambda here, there: not (terrain.barrier(here, there) or before.halt(there)))
