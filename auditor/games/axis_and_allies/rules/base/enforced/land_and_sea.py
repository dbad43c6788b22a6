"""What troops and ships may enter outside combat, and what they take."""

from auditor.games.axis_and_allies.events import Battle, Capture, Move, Phase
from auditor.games.axis_and_allies.facts import LINES, MAP, MOVES, UNITS
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable, unknown_position
from auditor.games.axis_and_allies.rules.base.enforced import in_second_world_war
from auditor.games.axis_and_allies.rules.base.enforced.blitz import crossed, excuses
from auditor.games.axis_and_allies.rules.base.kinds import only, types_of
from auditor.games.axis_and_allies.rules.base.turn_queries import sound_legs
from auditor.games.axis_and_allies.sea.hostility import blockers
from auditor.games.axis_and_allies.unsaid.outcomes import fighting
from auditor.games.axis_and_allies.unsaid.spaces import is_hostile, is_neutral
from auditor.kit import Breach, Check, Missing, Remarks

NONCOMBAT = base_rule(
    "aa/noncombat-move",
    summary="after combat, troops and ships move only through friendly spaces; an AA gun moves only then",
    explanation="""
        With a map and the position. Entering enemy or neutral land, even if it is empty, or a sea zone with enemy
        ships, is a combat move. Where the map says so, enemy submarines and transports may be ignored, and a submarine
        may join or pass the enemy. Aircraft may pass over the enemy after combat, and no gun fires at them. In a typed
        log, a move with no heading above it counts as a combat move until the turn's first battle.
    """,
)


@NONCOMBAT.on(Move, needs=[MAP], when=in_second_world_war)
def keep_out_of_combat(move: Move, game: Table, check: Check) -> Remarks:
    if move.mission == "airlift" or not (game.space(move.origin) and game.space(move.destination)):
        return
    if move.phase == Phase.COMBAT_MOVE:
        aboard = game.at_sea(move.origin) and game.at_sea(move.destination)
        if not aboard and any(unit.noncombat_only for unit in types_of(game, move.units)):
            help = "move it after combat" if game.log.enforced else "put it under `noncombat move`"
            yield Breach(move, "an AA gun cannot make a combat move", help, rests_on=excuses(move, game))
        return
    barred = _barred(move, game) if move.phase == Phase.NONCOMBAT_MOVE else None
    if barred and (rule := answerable(NONCOMBAT, move, game, places=[barred])):
        state = "neutral" if is_neutral(game, barred) else "held by the enemy"
        message = f"{barred} is {state}, and may not be entered after combat"
        help = "make this a combat move, before the first battle"
        yield Breach(move, message, help, rule=rule, territory=barred, rests_on=excuses(move, game))


def _barred(move: Move, game: Table) -> str | None:
    grounded = [leg for leg in sound_legs(game, move) if not leg.unit.air]
    landing = game.at_sea(move.origin) and not game.at_sea(move.destination) and only(game, move.units, "land")
    flag = game.map.options.flag
    joining = [leg for leg in grounded if not (leg.unit.submarine and flag("Subs Can End NonCombat Move With Enemies"))]
    if (joining or landing) and _closed(game, move.destination):
        return move.destination
    # Which ships a submarine may pass is for aa/move-range to say.
    passing = (leg for leg in grounded if leg.distance > 1 and not (leg.unit.submarine and game.log.enforced))
    return next((space for leg in passing for space in crossed(move, leg, game, _closed)), None)


def _closed(game: Table, space: str) -> bool:
    return bool(blockers(game, space)) if game.at_sea(space) else is_hostile(game, space) or is_neutral(game, space)


CAPTURE = base_rule(
    "aa/capture",
    summary="a territory is taken without a battle only by troops that enter it and find no defender",
    explanation="""
        A land unit must have entered or crossed the territory. Aircraft take nothing. A typed log need not state such
        a capture at all.
    """,
)


@CAPTURE.on(Capture, needs=[MAP], when=in_second_world_war)
def take_with_troops(capture: Capture, game: Table, check: Check) -> Remarks:
    territory, turn = capture.territory, game.turn
    if any(battle.territory == territory for battle in turn.of(Battle)):
        return
    if game.log.enforced and not _taken_by_a_move(capture, game):
        return
    if not check.knows(LINES, unknown_position(game)):
        return
    moves = turn.of(Move)[-1:] if game.log.enforced else turn.of(Move)  # TripleA prints it under its own move
    if not any(only(game, move.units, "land") and _may_enter(move, territory, game) for move in moves):
        if not game.now.count(territory, turn.player) or turn.moves_into(territory):
            message = f"the {turn.player} take {territory}, which none of their land units has entered"
            doubts = [MOVES.of(territory) if game.log.enforced else None]
            yield Breach(capture, message, "add the move above this line; aircraft take nothing", rests_on=doubts)
    elif not game.log.enforced and fighting(game, territory, enemy=True) and check.knows(UNITS.of(territory)):
        message = f"{territory} is defended, and the log has no battle for it"
        yield Missing(capture, message, f"put `battle {territory}` above this line")


def _taken_by_a_move(capture: Capture, game: Table) -> bool:
    """TripleA uses the same words for sea zones, for land that is handed back, and for captures that it prints late."""
    moving = capture.phase in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE)
    land = game.space(capture.territory) and not game.at_sea(capture.territory)
    return bool(moving and land and is_hostile(game, capture.territory))


def _may_enter(move: Move, territory: str, game: Table) -> bool:
    passes = {move.origin, move.destination} <= game.map.territories[territory].neighbours
    return move.destination == territory or (territory in move.route if move.route else passes)
