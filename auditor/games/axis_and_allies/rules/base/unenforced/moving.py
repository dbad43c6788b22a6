"""Which phase a move belongs in: a combat move is made for combat, and is a unit's only move."""

from collections import Counter

from auditor.games.axis_and_allies.events import Battle, Move, Phase, Retreat, Step
from auditor.games.axis_and_allies.facts import OWNER, RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.replay import Amendment, PhaseEnd, State, Table, amends
from auditor.games.axis_and_allies.replay.moves import pieces_moved
from auditor.games.axis_and_allies.rules.base.doubts import answerable, moves_at, unknown_position, unseen_bid
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, domain, only
from auditor.games.axis_and_allies.rules.base.turn_queries import (
    claimants,
    fought,
    landings,
    surely_moved,
    won_from_enemy,
)
from auditor.games.axis_and_allies.rules.base.unenforced import applies, general_rule
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Event, Remarks

IDLE = general_rule(
    "aa/idle-combat-move",
    summary="a move that leads to no combat belongs in the non-combat move",
    explanation="""
        Off unless a pack turns it on, since most players let this pass. A combat move may also blitz and come back,
        leave a sea zone that holds enemy ships, load for an assault, or bring ships to the zone that a landing is made
        from.
    """,
    example_settings={"aa/idle-combat-move.enabled": True},
)


@IDLE.on(PhaseEnd)
def move_for_combat(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    moves = game.turn.of(Move, Phase.COMBAT_MOVE) if end.step.phase == Phase.COMBAT_MOVE else []
    if not (moves and applies(game, check) and check.knows(unknown_position(game))):
        return
    beaches, blitzes = {zone for zone, _ in landings(game)}, set(claimants(game).values())
    last_to_leave = {(move.origin, name): index for index, move in enumerate(moves) for name in move.units}
    for index, move in enumerate(moves):
        goes_on = any(last_to_leave.get((move.destination, name), 0) > index for name in move.units)
        loads = at_sea(game, move.destination) and not at_sea(game, move.origin) and only(game, move.units, "land")
        takes_land = not game.turn.conquered.isdisjoint(move.route) if move.route else move in blitzes
        hostile = any(_may_be_hostile(game, space) for space in (move.origin, move.destination))
        if goes_on or loads or takes_land or hostile or move.destination in beaches:
            continue
        if rule := answerable(IDLE, move, game):
            message = f"the combat move of {units_text(move.units)} to {move.destination} leads to no combat"
            help = "make it in the non-combat move"
            yield Breach(move, message, help, rule=rule, territory=move.destination, rests_on=moves_at(move))


def _may_be_hostile(game: Table, space: str) -> bool:
    start, player = game.turn.start, game.turn.player
    if start.doubt(RELATIONSHIPS) or start.doubt((UNITS if game.at_sea(space) else OWNER).of(space)):
        return True
    if game.at_sea(space):
        return any(game.at_war(player, owner) for owner, _ in (*start.stack(space), *game.now.stack(space)))
    return game.at_war(player, start.owners.get(space))


TWICE = general_rule(
    "aa/moved-twice",
    summary="a land or sea unit that made a combat move, or fought, stays put in the non-combat move",
    explanation="""
        Units are counted, not named: it is a violation only if more of a kind leave a place than stood idle there or
        came to it after combat. With no position this is still known of land just taken and of the site of a sea
        battle, where nobody stood idle. Cargo and aircraft are not counted.
    """,
)


class _Spent:
    """Who had moved or fought when the non-combat move began, and has not left since."""

    def __init__(self) -> None:
        self.units: Counter[tuple[str, str]] = Counter()
        self.everyone: set[str] = set()
        """The places where no unit stood idle."""
        self.arrivals: Counter[tuple[str, str]] = Counter()
        """The units that have come to those places since, less those that have left."""


@amends("axis-and-allies")
class _CountTheSpent(Amendment):
    def after(self, event: Event, game: State) -> None:
        if event.phase != Phase.NONCOMBAT_MOVE:
            return
        spent, turn = game.notes(_Spent), game.turn
        if isinstance(event, Step) and len(turn.of(Step, Phase.NONCOMBAT_MOVE)) == 1:
            battles = (fight.opening for fight in turn.fights if isinstance(fight.opening, Battle) and fought(fight))
            # Allies' ships stay out of a battle, but they cannot be moved either.
            sea_battles = {battle.territory for battle in battles if at_sea(game, battle.territory)}
            spent.units, spent.everyone = surely_moved(game), won_from_enemy(game) | sea_battles
            spent.arrivals.clear()
        elif isinstance(event, Move):
            for name, count in event.units.items():
                origin = (event.origin, name)
                spent.arrivals[origin] -= count
                spent.arrivals[event.destination, name] += count
                spent.units[origin] = min(spent.units[origin], game.now.count(event.origin, turn.player, name))


@TWICE.on(Move)
def move_once(move: Move, game: Table, check: Check) -> Remarks:
    if move.phase != Phase.NONCOMBAT_MOVE or not applies(game, check):
        return
    check.knows(unknown_position(game))  # without it, only the places where nobody stood idle are checked
    spent, origin, player = game.notes(_Spent), move.origin, game.turn.player
    if origin not in spent.everyone and not any(spent.units[origin, name] for name in move.units):
        return
    if any(leg.able < leg.count for leg in game.turn.legs[move]):
        return  # aa/move-range has it
    for (owner, name), count in pieces_moved(game, move).items():
        if owner != player or domain(game, name) != ("sea" if at_sea(game, origin) else "land"):
            continue
        there = game.now.count(origin, player, name)
        if origin in spent.everyone and name != "aaGun":
            idle, bid = spent.arrivals[origin, name], None
        elif spent.units[origin, name] and check.knows(UNITS.of(origin, name)):
            idle, bid = there - spent.units[origin, name], unseen_bid(game, origin, player)
        else:
            continue
        if count > max(idle, 0) and (count <= there or not game.now.known):
            retreated = any(retreat.destination == origin for retreat in game.turn.of(Retreat))
            did = "moved, fought or retreated" if retreated else "moved or fought"
            held = f"where only {idle} had not yet {did}" if idle > 0 else f"where every {name} had already {did}"
            message = f"the {player} move {unit_count(count, name)} out of {origin}, {held}"
            help = "only aircraft move both before and after combat"
            if rule := answerable(TWICE, move, game, name, places=[origin]):
                yield Breach(move, message, help, rule=rule, territory=origin, rests_on=[bid, *moves_at(move)])
            return
