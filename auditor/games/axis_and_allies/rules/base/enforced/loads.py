"""What transports and carriers may carry."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.facts import LINES, UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Question, Table
from auditor.games.axis_and_allies.replay.house import UNLIMITED
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable
from auditor.games.axis_and_allies.rules.base.enforced import without_engine
from auditor.games.axis_and_allies.rules.base.kinds import count_transports, only
from auditor.games.axis_and_allies.rules.base.turn_queries import unmoved
from auditor.games.axis_and_allies.unsaid.flights import walks_for_a_passenger
from auditor.games.axis_and_allies.unsaid.shipping import bulk, freight, friendly, room, troops, zones_of
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Remarks, counted

_ONE_MOVE = "troops that have moved cannot board in the same turn"

TRANSPORTS = base_rule(
    "aa/transport-load",
    summary="a transport carries one load a turn, and its troops do not walk in that turn",
    explanation="""
        For typed logs. A load is 2 infantry or one other land unit in Classic, and any 2 units in 1914.

        In each sea zone, all the troops that pass through it in a turn must fit on the friendly
        transports that do. Which ship takes which unit need not be said. Troops board from the coast on which they
        began the turn, and stay where they land. Nothing but a transport carries troops over water, and nothing
        carries them over land.
    """,
)


@TRANSPORTS.on(Move, when=without_engine)
def board_from_the_coast(move: Move, game: Table, check: Check) -> Remarks:
    if move.mission in ("airlift", "entrain") or not (soldiers := troops(game, move.units)):
        return
    if (fault := _fault(move, soldiers, game, check)) and (rule := answerable(TRANSPORTS, move, game, *soldiers)):
        yield Breach(move, *fault, rule=rule, once=(move.file, move.line))


def _fault(move: Move, soldiers: Mapping[str, int], game: Table, check: Check) -> tuple[str, str] | None:
    """The message and the help."""
    route, who = move.route or (move.origin, move.destination), units_text(soldiers)
    wet = [game.at_sea(space) for space in route]
    if not any(wet):
        if carried := troops(game, move.cargo or {}):
            return f"nothing in this move can carry {units_text(carried)}", "let them walk"
        sailed = any(map(game.at_sea, game.turn.destinations.get(move.origin, ())))
        if sailed and (twice := [name for name in soldiers if walks_for_a_passenger(game, move, name)]):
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


@TRANSPORTS.on(PhaseEnd, when=without_engine)
def fit_on_the_transports(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    turn = game.turn
    if end.step.phase not in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE):
        return
    traffic: defaultdict[str, Counter[str]] = defaultdict(Counter)
    last: dict[str, Move] = {}
    for move in turn.of(Move):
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
                if shipped and sure and move.phase == end.step.phase:
                    last[zone] = move
    for zone, move in last.items():
        yield from _overloaded(zone, move, traffic[zone] + friendly(game, turn.start.stack(zone)), game, check)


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
        yield Breach(move, message, help, rule=rule, once=(move.file, move.line), territory=zone, rests_on=[LINES])


CARRIERS = base_rule(
    "aa/carrier-load",
    summary="a carrier holds 2 fighters, and no bomber",
    explanation="""
        For typed logs. It is checked when a move names the aircraft that a ship carries. Whether every aircraft has
        somewhere to land at the end of the turn is another rule's matter.
    """,
)


@CARRIERS.on(Move, when=without_engine)
def fit_on_the_decks(move: Move, game: Table, check: Check) -> Remarks:
    cargo = Counter(move.cargo)
    planes = {name: count for name, count in cargo.items() if (unit := game.unit(name)) and not unit.freight}
    if not planes or game.board is None:
        return
    kinds, carriers = game.board.units, Counter(move.units) - cargo
    decks = sum(kinds[name].carrier_capacity * count for name, count in carriers.items())
    if sum((kinds[name].carrier_cost or decks + 1) * count for name, count in planes.items()) > decks:
        message = f"{units_text(carriers)} cannot carry {units_text(planes)}"
        yield Breach(move, message, "a carrier holds 2 fighters, and nothing else")
