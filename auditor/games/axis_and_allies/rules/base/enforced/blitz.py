"""Where troops and ships must stop in the combat move."""

from collections.abc import Callable, Mapping

from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.facts import MAP, OWNER, RELATIONSHIPS, TECHS, UNITS
from auditor.games.axis_and_allies.replay import Leg, Table
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import moves_at
from auditor.games.axis_and_allies.rules.base.enforced import in_second_world_war
from auditor.games.axis_and_allies.rules.base.kinds import units_in
from auditor.games.axis_and_allies.rules.base.turn_queries import sound_legs, unmoved
from auditor.games.axis_and_allies.unsaid.spaces import is_hostile, is_neutral, unavoidable
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Doubt, Fact, Remarks, listed

BLITZ = base_rule(
    "aa/blitz",
    summary="armor may blitz only through enemy land that is empty; troops and ships stop where they meet the enemy",
    explanation="""
        With a map and the position. Armor takes an undefended enemy territory on its way. In Classic it may go on past
        a lone complex or AA gun; in later editions it stops at those, and at a base. It stops in a neutral, unless the
        map says otherwise. Only units that the map lets blitz do so, such as mechanized infantry with a tank each.

        A route through defenders is a fault of `aa/move-range`; this rule catches the same thing written as two moves.
        Where no route is given, it is a violation only if the log shows the territory taken on the way, or no other
        way is within range.
    """,
)


@BLITZ.on(Move, needs=[MAP], when=in_second_world_war)
def stop_at_the_enemy(move: Move, game: Table, check: Check) -> Remarks:
    for leg in game.turn.legs[move] if move.phase == Phase.COMBAT_MOVE else ():
        may_pass = leg.distance > 1 or (move.origin, leg.unit.name) in game.turn.moved
        if leg.unit.air or not may_pass or leg not in sound_legs(game, move):
            continue
        if fault := _goes_on(move, leg, game, check) or _passes(move, leg, game):
            message = f"{unit_count(leg.count, leg.unit.name)} cannot {fault}"
            yield Breach(move, message, "end the move there", rests_on=excuses(move, game))
            return


def _goes_on(move: Move, leg: Leg, game: Table, check: Check) -> str | None:
    """The fault of units that have come to a space where they must stop, and leave it."""
    origin, unit = move.origin, leg.unit
    fresh = unmoved(game, origin, unit.name)
    if fresh is None or leg.count <= fresh or not check.knows(UNITS.of(origin, unit.name)):
        return None
    if reason := game.mover(unit).halt(origin):
        return f"go on from {origin}, as {reason}"
    entered = game.turn.moves_into(origin, Phase.COMBAT_MOVE)
    came = unit.land and (origin in game.turn.conquered or is_hostile(game, origin))
    if came and (why := _stops_a_blitz(game, origin) or _cannot_blitz(game, unit, units_in(entered))):
        return f"blitz through {origin}, {why}"
    return f"blitz through {origin}, which is neutral" if unit.land and _is_closed_neutral(game, origin) else None


def _passes(move: Move, leg: Leg, game: Table) -> str | None:
    """The fault of troops that pass through a territory where they must stop."""
    if not leg.unit.land or leg.distance < 2:
        return None
    if neutrals := crossed(move, leg, game, _is_closed_neutral):
        return f"blitz through {listed(neutrals, 'or')}, which is neutral"
    if guarded := crossed(move, leg, game, _stops_a_blitz):
        return f"blitz through {guarded[0]}, {_stops_a_blitz(game, guarded[0])}"
    if (why := _cannot_blitz(game, leg.unit, move.units)) and (enemy := crossed(move, leg, game, is_hostile)):
        return f"blitz through {enemy[0]}, {why}"
    return None


def _is_closed_neutral(game: Table, land: str) -> bool:
    """TripleA hands a neutral over as soon as it is entered."""
    start = game.turn.start
    taken = land in game.turn.conquered and start.owners.get(land) is None and not start.doubt(OWNER.of(land))
    return (taken or is_neutral(game, land)) and not game.map.options.flag("Neutrals Are Blitzable")


def _stops_a_blitz(game: Table, land: str) -> str | None:
    """Names the enemy's factories, bases and guns there, in editions where they matter. They may be captured by now."""
    flag, turn = game.map.options.flag, game.turn
    if not (flag("WW2V2") or flag("Blitz Through Factories And AA Restricted")):
        return None
    found = {
        name: count
        for (owner, name), count in sorted(game.now.stack(land).items())
        if (unit := game.map.units.get(name))
        and unit.infrastructure
        and (land in turn.conquered or game.at_war(turn.player, owner))
        and not game.now.doubt(UNITS.of(land, name))
    }
    return f"where the enemy had {units_text(found)}" if found else None


def _cannot_blitz(game: Table, unit: UnitType, company: Mapping[str, int]) -> str | None:
    if unit.blitzes or game.now.doubt(TECHS.of(game.turn.player)):
        return None
    leaders = [row[1] for row in unit.options.rows("receivesAbilityWhenWith") if row[0] == "canBlitz" and row[1:]]
    if sum(company.get(leader, 0) for leader in leaders) >= company.get(unit.name, 0):
        return None
    return f"without one {listed(leaders, 'or')} each" if leaders else "as such a unit stops in enemy land"


def crossed(move: Move, leg: Leg, game: Table, barred: Callable[[Table, str], object]) -> list[str]:
    """The barred spaces that a leg certainly passes through."""
    taken = [space for space in leg.taken if barred(game, space)]
    return taken or unavoidable(game, move, leg, lambda space: space != move.destination and bool(barred(game, space)))


def excuses(move: Move, game: Table) -> list[Fact | Doubt | None]:
    """What may have made a move legal, in a record that can be edited and of a map that can have rules of its own."""
    reason = game.map.unmodelled.get("movement")
    return [*moves_at(move), RELATIONSHIPS, Doubt(reason) if reason else None] if game.log.enforced else []
