"""A move needs a legal route within the units' range."""

from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import MAP
from auditor.games.axis_and_allies.replay import Leg, Question, Table
from auditor.games.axis_and_allies.replay.moves import full_range
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable, unknown_position, unseen_bid
from auditor.games.axis_and_allies.rules.base.kinds import seas_around
from auditor.games.axis_and_allies.rules.base.turn_queries import sound_legs
from auditor.games.axis_and_allies.unsaid.shipping import friendly, room
from auditor.games.axis_and_allies.wording import unit_count
from auditor.kit import Breach, Check, Doubt, Missing, Remarks, Route, counted

RANGE = base_rule(
    "aa/move-range",
    summary="a move needs a legal route that is within what is left of the units' range",
    explanation="""
        Range comes from the map, with technology and air and naval bases, and is spent over the whole turn. A route may
        not cross impassable land, a closed canal, the land of a power that does not allow it, or (except by air) a
        space with enemy units that block it.

        Where the log gives no route, the shortest legal one is assumed, and where several units could have made a move,
        the one that suits the mover. So a violation means that no reading of the turn is legal. Cargo spends no
        movement. In a turn with edits TripleA prints lines out of order, and only the distance is judged.
    """,
)


@RANGE.on(Move, needs=[MAP])
def stay_in_range(move: Move, game: Table, check: Check) -> Remarks:
    if reason := game.map.unmodelled.get("movement"):
        check.not_checked(reason)
        return
    if doubt := unknown_position(game):
        check.not_checked(f"distances were checked, but not what stood in the way, because {doubt.told()}")
    legs, sound = game.turn.legs[move], sound_legs(game, move)
    leg = next((leg for leg in legs if leg not in sound), None)
    if leg is None:
        yield from _needs_unseen_bonus(move, legs, game)
    elif rule := answerable(RANGE, move, game, leg.unit.name):
        message, help, route = _explain(move, leg, game)
        excuse = _excuse(move, leg, game)
        yield Breach(move, message, help, rule=rule, evidence=route, territory=move.destination, rests_on=[excuse])


def _explain(move: Move, leg: Leg, game: Table) -> tuple[str, str, Route | None]:
    """The message, the help and the evidence."""
    cannot = f"{unit_count(leg.count, leg.unit.name)} cannot move from {move.origin} to {move.destination}"
    if leg.route and leg.obstacle:
        return f"{cannot} that way: {leg.obstacle}", "take another route", _picture(leg.route, None, game)
    mover, left = game.mover(leg.unit), max(leg.movement)
    direct = None if move.route else game.mover(leg.unit, terrain_only=True).route(move.origin, move.destination)
    if direct and (leg.route is None or len(direct) - 1 <= left < leg.distance) and (fault := mover.fault(direct)):
        around = f"the way round is {counted(leg.distance, 'space')}" if leg.route else "there is no way round"
        return f"{cannot}: {fault}", around, _picture(direct, None, game)
    if leg.route is None:
        way = "by air" if leg.unit.air else "by sea" if leg.unit.sea else "by land"
        help = "troops board and leave a transport in a sea zone next to them" if leg.unit.land else "check both names"
        return f"{cannot}: there is no route {way}", help, None
    far = f"{cannot}, which is {counted(leg.distance, 'space')}"
    if leg.distance > leg.full_range:
        help = f"the {'route' if move.route else 'shortest route'} is {' > '.join(leg.route)}"
        return f"{far}: the range is {leg.full_range}", help, _picture(leg.route, leg.full_range + 1, game)
    spent = f"only {leg.able} there can still go that far" if leg.able else f"the most movement left there is {left}"
    help = f"its range of {leg.full_range} is for all of a unit's moves in the turn together"
    return f"{far}: after earlier moves {spent}", help, _picture(leg.route, None if leg.able else left + 1, game)


def _picture(route: tuple[str, ...], fault: int | None, game: Table) -> Route:
    return Route(territories=route, fault=fault, seas=tuple(filter(game.at_sea, route)))


def _excuse(move: Move, leg: Leg, game: Table) -> Doubt | None:
    """What the log may have left out, that would make the move legal."""
    in_range = leg.route and not leg.obstacle and leg.distance <= leg.full_range
    if in_range and (bid := unseen_bid(game, move.origin, game.turn.player)):
        return bid
    if not game.log.states_consequences and leg.unit.land and not move.route and _transport_near(move, game):
        return Doubt("a transport is near", "if they went by transport, name the sea zones in the route")
    return None


def _transport_near(move: Move, game: Table) -> bool:
    start, end = (seas_around(game, [place]) - {place} for place in (move.origin, move.destination))
    ships = [unit for unit in game.map.units.values() if unit.sea and unit.transport_capacity]
    reach = seas_around(game, start, max((ship.movement for ship in ships), default=0))
    return bool(reach & end) and any(room(game, friendly(game, game.now.stack(zone))) for zone in start | end)


def _needs_unseen_bonus(move: Move, legs: list[Leg], game: Table) -> Remarks:
    for leg in legs:
        if leg.distance <= leg.unit.movement:
            continue
        proven = full_range(game, move.origin, leg.unit, proven=True)
        if leg.distance > game.house.limit(Question(RANGE.id, move, game, leg.unit.name), proven):
            message = (
                f"the move of {unit_count(leg.count, leg.unit.name)} from {move.origin} to {move.destination} is "
                f"{leg.distance} spaces, which takes a technology or a base that the log does not show"
            )
            yield Missing(move, message, "add an earlier save, or the earlier turns")
            return
