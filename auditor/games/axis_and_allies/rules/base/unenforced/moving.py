"""Which phase a move belongs in: a combat move is made for combat, and is a unit's only move."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Battle, Capture, Move, Phase, Retreat, Step
from auditor.games.axis_and_allies.facts import OWNER, RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Table
from auditor.games.axis_and_allies.replay.moves import pieces_moved
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN
from auditor.games.axis_and_allies.rules.base.unenforced.editions import GENERAL, applies
from auditor.games.axis_and_allies.rules.base.unenforced.kinds import at_sea, domain, only
from auditor.games.axis_and_allies.rules.base.unenforced.proof import breach, has_position
from auditor.games.axis_and_allies.rules.base.unenforced.this_turn import (
    fought,
    landings,
    net_arrivals,
    surely_moved,
    whole_turn,
    won_from_enemy,
)
from auditor.games.axis_and_allies.rules.base.units import may_hold_bid
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Check, Finding

IDLE = BASE_RULES.rule(
    "aa/idle-combat-move",
    source=GENERAL,
    summary="a move that leads to no combat belongs in the non-combat move",
    explanation="""
        Off unless a pack turns it on, since most players let this pass. A combat move may also blitz and come back,
        leave a sea zone that holds enemy ships, load for an assault, or bring ships to the zone that a landing is made
        from.
    """,
    example_settings={"aa/idle-combat-move.enabled": True},
)


@IDLE.on(PhaseEnd)
def move_for_combat(end: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    if end.step.phase != Phase.COMBAT_MOVE:
        return
    moves = game.turn.of(Move, Phase.COMBAT_MOVE)
    if not (moves and applies(game, check) and has_position(game, check)):
        return
    beaches = {zone for zone, _ in landings(game)}
    for index, move in enumerate(moves):
        goes_on = any(
            later.origin == move.destination and later.units.keys() & move.units for later in moves[index + 1 :]
        )
        loads = at_sea(game, move.destination) and not at_sea(game, move.origin) and only(game, move.units, "land")
        ends = (move.origin, move.destination)
        if goes_on or loads or move.destination in beaches or any(_may_be_hostile(game, end) for end in ends):
            continue
        if not _takes_land(move, moves[index + 1 :], game):
            message = f"the combat move of {units_text(move.units)} to {move.destination} leads to no combat"
            yield from breach(check, game, move, message, "make it in the non-combat move", territory=move.destination)


def _may_be_hostile(game: Table, space: str) -> bool:
    start, player = game.turn.start, game.turn.player
    if start.doubt(RELATIONSHIPS) or (
        start.doubt(UNITS.of(space)) if game.at_sea(space) else start.doubt(OWNER.of(space))
    ):
        return True
    if game.at_sea(space):
        return any(game.at_war(player, owner) for owner, _ in (*start.stack(space), *game.now.stack(space)))
    return game.at_war(player, start.owners.get(space))


def _takes_land(move: Move, later: list[Move], game: Table) -> bool:
    """Whether it is a blitz through enemy land into friendly land."""
    if move.route:
        return any(space in game.turn.conquered for space in move.route)
    events = game.turn.events
    under = events[events.index(move) : events.index(later[0]) if later else None]
    return any(isinstance(event, Capture) for event in under)


TWICE = BASE_RULES.rule(
    "aa/moved-twice",
    source=GENERAL,
    summary="a land or sea unit that made a combat move, or fought, stays put in the non-combat move",
    explanation="""
        Units are counted, not named: it is a violation only if more of a kind leave a place than stood idle there or
        came to it after combat. With no position this is still known of land just taken and of the site of a sea
        battle, where nobody stood idle. Cargo and aircraft are not counted.
    """,
)


@dataclass
class _Spent:
    """Who had moved or fought when the non-combat move began."""

    units: Counter[tuple[str, str]] = field(default_factory=Counter)
    everyone: set[str] = field(default_factory=set)
    """The places where no unit stood idle."""


@TWICE.on(Step)
def count_the_spent(step: Step, game: Table, check: Check) -> tuple[()]:
    if step.phase == Phase.NONCOMBAT_MOVE and not game.turn.shows(Phase.NONCOMBAT_MOVE):
        spent, turn = check.notes(_Spent), game.turn
        left = {
            event.origin
            for event in whole_turn(game, turn.player)
            if isinstance(event, Move) and event.phase == step.phase
        }
        spent.units = Counter(
            {(place, name): surely_moved(game, place, name) for place, name in turn.moved if place in left}
        )
        battles = (fight for fight in turn.fights if isinstance(fight.opening, Battle) and fought(fight))
        at_sea_sites = {fight.opening.territory for fight in battles if at_sea(game, fight.opening.territory)}
        # Allies' ships stay out of a battle, but they cannot be moved either.
        spent.everyone = won_from_enemy(game) | at_sea_sites
    return ()


@TWICE.on(Move)
def move_once(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if move.phase != Phase.NONCOMBAT_MOVE or not applies(game, check):
        return
    has_position(game, check)
    spent, origin, player = check.notes(_Spent), move.origin, game.turn.player
    if origin not in spent.everyone and not any(spent.units[origin, name] for name in move.units):
        return
    if any(leg.able < leg.count for leg in game.turn.legs[move]):
        return  # aa/move-range has it
    for (owner, name), count in pieces_moved(game, move).items():
        if owner != player or domain(game, name) != ("sea" if at_sea(game, origin) else "land"):
            continue
        there = game.now.count(origin, player, name)
        if origin in spent.everyone and name != "aaGun":
            idle, doubt = net_arrivals(game.turn.of(Move, Phase.NONCOMBAT_MOVE), origin)[name], None
        elif spent.units[origin, name] and not game.now.doubt(UNITS.of(origin, name)):
            idle = there - spent.units[origin, name]
            doubt = BIDS_UNSEEN if may_hold_bid(game, origin, player) else None
        else:
            continue
        if count > max(idle, 0) and (count <= there or not game.now.known):
            spent.units[origin, name] = max(0, there - count)
            yield from _report(move, name, count, max(idle, 0), doubt, game, check)
            return


def _report(
    move: Move, name: str, count: int, idle: int, doubt: str | None, game: Table, check: Check
) -> Iterator[Finding]:
    retreated = any(retreat.destination == move.origin for retreat in game.turn.of(Retreat))
    did = "moved, fought or retreated" if retreated else "moved or fought"
    held = f"where only {idle} had not yet {did}" if idle else f"where every {name} had already {did}"
    message = f"the {game.turn.player} move {unit_count(count, name)} out of {move.origin}, {held}"
    help = "only aircraft move both before and after combat"
    yield from breach(check, game, move, message, help, doubt=doubt, unit=name, territory=move.origin)
