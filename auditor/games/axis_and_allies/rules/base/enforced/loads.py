"""What transports may carry. `voyages` follows them through a record that states every load."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.facts import LINES, MAP, UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Question, Table
from auditor.games.axis_and_allies.replay.house import UNLIMITED
from auditor.games.axis_and_allies.replay.moves import has_lift
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable, moves_at, unseen_bid
from auditor.games.axis_and_allies.rules.base.kinds import count_transports, only, types_of
from auditor.games.axis_and_allies.rules.base.turn_queries import landings, unmoved
from auditor.games.axis_and_allies.unsaid.flights import walks_for_a_passenger
from auditor.games.axis_and_allies.unsaid.shipping import bulk, freight, friendly, room, troops, zones_of
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Missing, Remarks, counted, listed

_ONE_MOVE = "troops that have moved cannot board in the same turn"
ONE_BEACH = "all that one transport unloads in a turn goes into one territory"

TRANSPORTS = base_rule(
    "aa/transport-load",
    summary="a transport carries one load a turn, and its troops do not walk in that turn",
    explanation="""
        A load is 2 infantry or one other land unit in Classic, any 2 units in 1914, and one land unit and an infantry
        elsewhere; the sizes come from the map. Troops board from the coast on which they began the turn, and stay where
        they land. Nothing but a transport carries troops over water, and nothing carries them over land.

        Which ship takes which unit need not be said, and it is a violation only if no way of sharing them out is legal.
        In a typed log, all the troops that pass through a sea zone in a turn must fit on the friendly transports that
        do. In TripleA's records the ships are followed move by move, and it is unverified if there are too many ways
        to try. With a map and no position, only the load that a ship's move lists is checked.
    """,
)
UNLOADING = base_rule(
    "aa/transport-unloading",
    summary="a transport unloads into one territory, and then stays where it is",
    explanation="""
        With a map and the position. In Classic a transport may unload into two territories after combat, and in a
        typed log only its assaults are checked. Troops that board an ally's transport land in a later turn. As for
        `aa/transport-load`, it is a violation only if no way of sharing out the troops among the ships is legal.
    """,
    checked_by=TRANSPORTS,
)


def _leaves_ships_unsaid(game: Table) -> bool:
    return not game.log.states_consequences


@TRANSPORTS.on(Move, needs=[MAP])
def board_from_the_coast(move: Move, game: Table, check: Check) -> Remarks:
    if move.mission in ("airlift", "entrain") or (game.log.states_consequences and not _may_involve_ships(move, game)):
        return
    afoot = (unit.name for unit in types_of(game, troops(game, move.units)) if not has_lift(game, move, unit))
    soldiers = {name: move.units[name] for name in afoot}
    if not (soldiers and (fault := _fault(move, soldiers, game, check))):
        return
    if rule := answerable(TRANSPORTS, move, game, *soldiers):
        doubts = [unseen_bid(game, move.origin, game.turn.player), *moves_at(move)] if game.log.enforced else []
        yield Breach(move, *fault, rule=rule, once=(move.file, move.line, move.event), rests_on=doubts)


def _may_involve_ships(move: Move, game: Table) -> bool:
    """Whether it is a boarding, or a march from a coast where troops have boarded."""
    ports = (move.destination, *game.turn.destinations.get(move.origin, ()))
    return not game.at_sea(move.origin) and any(map(game.at_sea, ports))


def _fault(move: Move, soldiers: Mapping[str, int], game: Table, check: Check) -> tuple[str, str] | None:
    """The message and the help."""
    route, who = move.route or (move.origin, move.destination), units_text(soldiers)
    wet = [game.at_sea(space) for space in route]
    if not any(wet):
        if carried := troops(game, move.cargo or {}):
            return f"nothing in this move can carry {units_text(carried)}", "let them walk"
        sailed = any(map(game.at_sea, game.turn.destinations.get(move.origin, ())))
        counted_on = (name for name in soldiers if sailed and not _reinforced(move.origin, name, game))
        if twice := [name for name in counted_on if walks_for_a_passenger(game, move, name)]:
            return f"more {twice[0]} sails or walks from {move.origin} than began the turn there", _ONE_MOVE
        return None
    if all(wet):
        ships = only(game, move.units, "sea")
        if ships and not _fits(move, {**soldiers, **ships}, game):
            return f"{units_text(ships)} cannot carry {who}", f"a transport holds {game.edition.transport_load}"
        return None
    if len(route) > 2:
        return f"{who} cannot both walk and go by sea in one turn", "board from the coast, and stop on the beach"
    for name, count in soldiers.items() if not wet[0] else ():
        if game.map.units[name].transport_cost is None:
            return f"{unit_count(count, name)} cannot be shipped", "leave it ashore"
        there, fresh = game.now.count(move.origin, game.turn.player, name), unmoved(game, move.origin, name)
        if fresh is not None and there >= count > fresh and check.knows(UNITS.of(move.origin, name)):
            message = f"{unit_count(count, name)} cannot board from {move.origin}, where only {fresh}"
            return f"{message} began the turn and stayed", _ONE_MOVE
    return None


def _reinforced(land: str, name: str, game: Table) -> bool:
    """Whether an edit or a trigger has put such units there in this turn."""
    if not game.log.enforced:
        return False
    turn = game.turn
    came = sum(move.units.get(name, 0) for move in turn.moves_into(land)) - turn.departed[land, name]
    return game.now.count(land, turn.player, name) > turn.start.count(land, turn.player, name) + came


@TRANSPORTS.on(PhaseEnd, when=_leaves_ships_unsaid)
def fit_on_the_transports(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase not in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE):
        return
    traffic, last = _traffic(game, end.step.phase)
    for zone, move in last.items():
        yield from _overloaded(zone, move, traffic[zone] + friendly(game, game.turn.start.stack(zone)), game, check)


def _traffic(game: Table, phase: str | None = None) -> tuple[defaultdict[str, Counter[str]], dict[str, Move]]:
    """By sea zone, the troops and transports that enter it in this turn, and the last move of troops in a phase."""
    traffic: defaultdict[str, Counter[str]] = defaultdict(Counter)
    last: dict[str, Move] = {}
    for move in game.turn.of(Move):
        aboard = troops(game, move.units) | freight(game, move.cargo or {})
        shipped = aboard if move.mission not in ("airlift", "entrain") else {}
        if not (shipped or room(game, move.units)):
            continue
        zones = zones_of(game, move) if game.at_sea(move.origin) or game.at_sea(move.destination) else []
        for zone in zones:
            if zone != move.origin:
                # Troops are counted only where they must have been, and transports wherever they may have been.
                sure = move.route or zone == move.destination
                traffic[zone].update({name: count for name, count in move.units.items() if room(game, {name: 1})})
                traffic[zone].update(shipped if sure else {})
                if shipped and sure and move.phase == phase:
                    last[zone] = move
    return traffic, last


def _fits(move: Move, units: Mapping[str, int], game: Table) -> bool:
    """A house rule may also limit how many of a type one transport takes."""
    ships = count_transports(game, units)
    return bulk(game, units) <= room(game, units) and all(
        count <= ships * game.house.limit(Question(TRANSPORTS.id, move, game, name), UNLIMITED)
        for name, count in troops(game, units).items()
    )


def _overloaded(zone: str, move: Move, units: Counter[str], game: Table, check: Check) -> Remarks:
    if _fits(move, units, game):
        return
    if doubt := game.turn.start.doubt(UNITS.of(zone)):
        check.not_checked(f"the room on transports was not always checked, because {doubt.told()}")
    elif rule := answerable(TRANSPORTS, move, game, *troops(game, units)):
        ships = count_transports(game, units)
        fleet = f"only {counted(ships, 'friendly transport')}" if ships else "no friendly transport"
        message = f"this turn puts {units_text(freight(game, units))} through {zone}, and {fleet}"
        help = f"a transport holds {game.edition.transport_load}" if ships else "add the transport's move"
        once = (move.file, move.line, move.event)
        yield Breach(move, message, help, rule=rule, once=once, territory=zone, rests_on=[LINES])


@UNLOADING.on(PhaseEnd, when=lambda game: _leaves_ships_unsaid(game) and game.edition.classic_rules)
def assault_one_beach(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    assaults = list(landings(game)) if end.step.phase == Phase.COMBAT_MOVE else []
    traffic = _traffic(game)[0] if assaults[1:] else {}
    for zone, last in dict(assaults).items() if traffic else ():
        moves = [move for origin, move in assaults if origin == zone]
        units = traffic[zone] + friendly(game, game.turn.start.stack(zone))
        beaches = {move.destination for move in moves}
        if len(beaches) < 2 or not _fits(last, units, game) or not check.knows(game.turn.start.doubt(UNITS.of(zone))):
            continue
        yield from _share_out(zone, moves, units, game)


def _share_out(zone: str, assaults: list[Move], ships: Counter[str], game: Table) -> Remarks:
    """Few turns come this far, and the rest are spared these imports."""
    from auditor.games.axis_and_allies.sea.holds import Limits, TooHard, fits
    from auditor.games.axis_and_allies.sea.manifest import Shipping

    shipping, last = Shipping(game), assaults[-1]
    cargo = sorted(unit for move in assaults for unit in shipping.cargo(move.units, move.destination))
    try:
        if not fits(shipping.hulls(ships), tuple(cargo), Limits(one_beach=True)):
            beaches = listed(dict.fromkeys(move.destination for move in assaults))
            fleet = counted(count_transports(game, ships), "transport")
            message = f"the assaults on {beaches} take more than the {fleet} in {zone}"
            yield Breach(last, message, ONE_BEACH, territory=zone, rests_on=[LINES])
    except TooHard:
        yield Missing(last, f"too many troops land from {zone} to try every load", "count the transports there")
