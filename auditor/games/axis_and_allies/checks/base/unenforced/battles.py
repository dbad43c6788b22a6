"""The order in which battles are fought, and where an attacker may retreat."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from auditor.core.engine import Check
from auditor.core.findings import Finding
from auditor.core.rules import rule
from auditor.core.wording import listed
from auditor.games.axis_and_allies.checks.base.unenforced.editions import GENERAL, applies, has_later_rules
from auditor.games.axis_and_allies.checks.base.unenforced.examples import GLOBAL, summaries
from auditor.games.axis_and_allies.checks.base.unenforced.kinds import Domain, at_sea, domain, only
from auditor.games.axis_and_allies.checks.base.unenforced.proof import breach
from auditor.games.axis_and_allies.checks.base.unenforced.this_turn import fought, landings
from auditor.games.axis_and_allies.events import Battle, Lineup, Move, Phase, Raid, Retreat
from auditor.games.axis_and_allies.replay import Engagement, Leg, PhaseEnd, Table, routes_from
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.games.axis_and_allies.typed.examples import examples

SEQUENCE = rule(
    "aa/battle-sequence",
    source=GENERAL,
    summary="bombing raids come first, then amphibious assaults, then all other battles",
    explanation="""
        From Anniversary on, and under the tournament rules for Revised; earlier editions leave the order to the
        attacker. An assault includes the sea battle in the zone that it is made from. A battle against nobody, or
        against transports and AA guns alone, may come at any time, since TripleA settles those itself. It is reported
        once a turn.
    """,
    **summaries(
        GLOBAL,
        """
        Combat Move - Germans
        1 infantry moved from {} to Vyborg
        1 infantry moved from Poland to Baltic States
        Combat - Germans
        Battle in Baltic States
        Germans attack with 1 infantry
        Russians defend with 1 infantry
        Russians win with 1 infantry remaining. Battle score for attacker is -3
        Casualties for Germans: 1 infantry
        Battle in Vyborg
        Germans attack with 1 infantry
        Russians defend with 1 infantry
        Russians win with 1 infantry remaining. Battle score for attacker is -3
        Casualties for Germans: 1 infantry
        """,
        legal="Finland",
        illegal="115 Sea Zone",
    ),
)
_KINDS = ("bombing raid on", "amphibious assault at", "battle in")
_HELPLESS = {"transport", "aaGun", "airfield", "harbour"}


@SEQUENCE.on(PhaseEnd)
def fight_in_order(end: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    if end.step.phase != Phase.COMBAT or not applies(game, check) or not has_later_rules(game):
        return
    if not game.turn.shows(Phase.COMBAT_MOVE):
        check.not_checked("the log does not show which battles were amphibious")
        return
    amphibious = {place for zone, move in landings(game) for place in (zone, move.destination)}
    furthest = (0, "")
    for fight in game.turn.fights:
        territory = fight.opening.territory
        if not (isinstance(fight.opening, Raid) or (isinstance(fight.opening, Battle) and _is_contested(fight))):
            continue
        rank = 0 if isinstance(fight.opening, Raid) else 1 if territory in amphibious else 2
        if rank < furthest[0]:
            message = f"the {_KINDS[rank]} {territory} is fought after the {_KINDS[furthest[0]]} {furthest[1]}"
            help = "fight raids first, then amphibious assaults, then the rest"
            yield from breach(check, game, fight.opening, message, help, territory=territory)
            return
        if rank > furthest[0]:
            furthest = (rank, territory)


def _is_contested(fight: Engagement) -> bool:
    sides = [
        [name for units in lineup.forces.values() for name in units if not name.startswith("factory")]
        for lineup in fight.of(Lineup)
    ]
    return fought(fight) and len(sides) > 1 and not any(_HELPLESS.issuperset(side) for side in sides)


RETREAT = rule(
    "aa/retreat-route",
    source=GENERAL,
    summary="attackers retreat to a neighbouring space through which one of them came",
    explanation="""
        It must be a land or sea unit that came that way; in Classic an aircraft will do. Where the log gives no route,
        any shortest one counts, and a retreat that only a longer way round would allow is unverified. Submarines that
        withdraw on their own are not held to this.
    """,
    **examples(
        """
        setup
        round 1, Russia
        combat move
        3 inf Kar > Ukr
        battle Ukr
        Russia rolls 3 inf: 4 5 6
        Germany rolls 3 inf: 4 5 6; 2 arm: 5 6; 1 ftr: 6
        Russia retreats to {}
        """,
        legal="Kar",
        illegal="Cau",
    ),
)
_ONE_SPACE = {"infantry", "artillery", "marine"}


@RETREAT.on(Retreat)
def go_back_the_same_way(retreat: Retreat, game: Table, check: Check) -> Iterator[Finding]:
    site, refuge, turn = retreat.territory, retreat.destination, game.turn
    if refuge in (None, site) or not applies(game, check) or not turn.shows(Phase.COMBAT_MOVE):
        return
    assert refuge is not None
    arrivals = [move for move in turn.of(Move, Phase.COMBAT_MOVE) if move.destination == site]
    surface: Domain = "sea" if at_sea(game, site) else "land"
    leaving = retreat.units or {name: count for move in arrivals for name, count in move.units.items()}
    fleeing = [name for name in leaving if domain(game, name) == surface and name != "submarine"]
    if (
        turn.player not in (retreat.forces or [retreat.player])
        or not fleeing
        or at_sea(game, refuge) != (surface == "sea")
    ):
        return
    if game.board is None and any(only(game, move.units, surface).keys() - _ONE_SPACE for move in arrivals):
        check.not_checked(NO_MAP)
        return
    ways: dict[str, bool] = {}
    for move in arrivals:
        for space, direct in _ways_in(move, game):
            if at_sea(game, space) == (surface == "sea"):
                ways[space] = ways.get(space, False) or direct
    if ways.get(refuge) or not check.first_time(turn, site):
        return
    legal = sorted(space for space, direct in ways.items() if direct)
    message = f"the {turn.player} retreat from {site} to {refuge}, and no attacker came from there"
    help = f"they may retreat to {listed(legal, 'or')}" if legal else "none of them came from a space to retreat to"
    doubt = "a unit may have gone the longer way through it, which only the save shows" if refuge in ways else None
    yield from breach(check, game, retreat, message, help, doubt=doubt, territory=site)


def _ways_in(move: Move, game: Table) -> Iterator[tuple[str, bool]]:
    """Each space from which a move may have entered its battle, and whether that is on a shortest way."""
    legs = [leg for leg in game.turn.legs.get(move, ()) if not leg.unit.air or game.edition == "classic"]
    if not legs and not only(game, move.units, "land", "sea"):
        return
    if move.route or game.board is None or move.destination not in game.board.territories:
        yield (move.route[-2] if move.route and len(move.route) > 1 else move.origin), True
        return
    neighbours = game.board.territories[move.destination].neighbours
    if move.origin in neighbours:
        yield move.origin, True
    for leg in legs:
        for space, distance in _approaches(move, leg, game).items():
            if space in neighbours:
                yield space, distance < leg.distance or move.origin == move.destination


def _approaches(move: Move, leg: Leg, game: Table) -> dict[str, int]:
    """The distance to each space through which a leg could have passed, with a step to spare."""
    assert game.board is not None
    terrain, before = game.mover(leg.unit, terrain_only=True), replace(game.mover(leg.unit), position=game.turn.start)
    routes = routes_from(
        game.board, move.origin, lambda here, there: not (terrain.barrier(here, there) or before.halt(there))
    )
    movement = max(*leg.movement, leg.distance)
    return {route[-1]: len(route) - 1 for route in takewhile(lambda route: len(route) <= movement, routes)}
