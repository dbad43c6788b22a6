"""Global: crossing, overflying and claiming neutral countries."""

from collections.abc import Callable

from auditor.games.axis_and_allies.events import Capture, Move, Phase
from auditor.games.axis_and_allies.replay import Leg, PhaseEnd, Table
from auditor.games.axis_and_allies.rules.base.doubts import moves_at, unknown_position
from auditor.games.axis_and_allies.rules.base.kinds import only, troops_in
from auditor.games.axis_and_allies.rules.base.turn_queries import claimants, sound_legs, within
from auditor.games.axis_and_allies.rules.base.unenforced import global_rule, in_global
from auditor.games.axis_and_allies.rules.base.unenforced.neutrality import (
    claimed,
    is_vichy,
    still_neutral,
    unseen_attack,
    was_attacked,
)
from auditor.games.axis_and_allies.unsaid.spaces import unavoidable
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Query, Remarks, listed

PASSAGE = global_rule(
    "aa/neutral-passage",
    summary="troops stop in a friendly neutral, even in the turn in which it joins, unless it has been attacked",
    explanation="""
        For Global. The neutral's own army stays put in that turn too. With no stated route, it is a violation only if
        every way within range leads through such a country. Whether one was ever attacked takes a save, or every turn
        since the first.
    """,
)


@PASSAGE.on(PhaseEnd, when=in_global)
def stop_in_the_neutral(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase != Phase.NONCOMBAT_MOVE:
        return
    closed = {territory: capture for territory, capture in claimed(game).items() if not was_attacked(game, territory)}
    if not closed:
        return
    under = claimants(game)
    claimed_by = {territory: under.get(capture) for territory, capture in closed.items()}
    for move in game.turn.of(Move, Phase.NONCOMBAT_MOVE):
        troops = only(game, move.units, "land")
        if troops and (crossed := _crossed_by_land(move, claimed_by, game)):
            verb = "move on from" if crossed == move.origin else "move through"
            message = f"{units_text(troops)} cannot {verb} {crossed}, which was neutral when the turn began"
            help = "end the move there; it is open from the next turn"
            rests_on = [unseen_attack(game, crossed), *moves_at(move, crossed)]
            yield Breach(move, message, help, territory=crossed, rests_on=rests_on)


def _crossed_by_land(move: Move, closed: dict[str, Move | None], game: Table) -> str | None:
    """`closed` has, for each neutral that joins in this turn, the move under which that is printed."""

    def barred(space: str) -> bool:
        return space in closed and space != move.destination

    if move.origin in closed:
        return move.origin
    passed = [territory for territory, claimant in closed.items() if barred(territory) and claimant is move]
    for leg in game.turn.legs.get(move, ()):
        passed += unavoidable(game, move, leg, barred) if leg.unit.land else []
    return next(iter(passed), None)


OVERFLIGHT = global_rule(
    "aa/neutral-overflight",
    summary="aircraft do not fly over a neutral that has never been attacked",
    explanation="""
        For Global, with a map and the position. An attack in the same turn opens it. With no stated route, it is a
        violation only if every way within range crosses such a neutral. Vichy France may be overflown.
        A save states the route, which TripleA picks unless the player does; it is a ruling if a legal one is as short.
    """,
)


@OVERFLIGHT.on(PhaseEnd, when=in_global)
def fly_round_neutrals(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase not in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE):
        return
    flights = [move for move in game.turn.of(Move, end.step.phase) if only(game, move.units, "air")]
    if flights and check.knows(unknown_position(game)):
        joined = claimed(game)
        for move in flights:
            yield from _overflown(move, joined, game)


def _overflown(move: Move, joined: dict[str, Capture], game: Table) -> Remarks:
    def barred(space: str) -> bool:
        neutral = space != move.destination and (space in joined or still_neutral(game, space))
        return neutral and not (is_vichy(game, space) or was_attacked(game, space))

    for leg in sound_legs(game, move):
        if leg.unit.air and (crossed := unavoidable(game, move, leg, barred)):
            aircraft = unit_count(leg.count, leg.unit.name)
            message = f"{aircraft} cannot fly over {listed(crossed)}, which nobody has attacked"
            message += "" if move.route else f", and no other way to {move.destination} is within range"
            if move.route and _has_way_as_short(move, leg, barred, game):
                help = "a legal route is as short, so this gained nothing; TripleA may have picked it"
                yield Query(move, message, help, territory=crossed[0])
            else:
                rests_on = [unseen_attack(game, crossed[0]), *moves_at(move, crossed[0])]
                yield Breach(move, message, "fly round it", territory=crossed[0], rests_on=rests_on)
            return


def _has_way_as_short(move: Move, leg: Leg, barred: Callable[[str], bool], game: Table) -> bool:
    barrier = game.mover(leg.unit).barrier
    reach = within(game, move.origin, leg.distance, lambda here, there: not (barred(there) or barrier(here, there)))
    return move.destination in dict(reach)


CLAIM = global_rule(
    "aa/neutral-claim",
    summary="an AA gun alone cannot claim a friendly neutral",
    explanation="For Global. A land unit that can attack must enter it in the same turn, in whatever order.",
)


@CLAIM.on(PhaseEnd, when=in_global)
def claim_with_troops(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase != Phase.NONCOMBAT_MOVE:
        return
    joined = claimed(game)
    under = claimants(game) if joined else {}
    for territory, capture in joined.items():
        moves = [move for move in game.turn.of(Move) if move.destination == territory or move is under.get(capture)]
        troops = troops_in(game, moves)
        if troops and not any(unit.attack if (unit := game.unit(name)) else name != "aaGun" for name in troops):
            message = f"the {game.turn.player} claim {territory} with nothing but {units_text(troops)}"
            help, rests_on = "send a land unit that can attack", moves_at(moves[0], territory)
            yield Breach(moves[0], message, help, territory=territory, rests_on=rests_on)
