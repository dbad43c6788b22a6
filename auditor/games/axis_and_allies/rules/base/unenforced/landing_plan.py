"""An aircraft may attack only if it could land afterwards."""

from collections import Counter
from collections.abc import Iterator, Set

from auditor.games.axis_and_allies.events import Move, Note, Phase
from auditor.games.axis_and_allies.facts import OWNER, RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Question, Table
from auditor.games.axis_and_allies.replay.state import least
from auditor.games.axis_and_allies.rules.base.doubts import (
    UNSEEN_BID,
    answerable,
    moves_at,
    unknown_position,
    unseen_bid,
)
from auditor.games.axis_and_allies.rules.base.kinds import only, seas_around
from auditor.games.axis_and_allies.rules.base.turn_queries import linked
from auditor.games.axis_and_allies.rules.base.unenforced import airfields, applies, general_rule
from auditor.games.axis_and_allies.rules.base.unenforced.airfields import Flight
from auditor.games.axis_and_allies.rules.base.unenforced.carrier_matching import Deck, most_landed
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Doubt, Remarks, counted, listed

LANDING = general_rule(
    "aa/aircraft-landing",
    summary="every aircraft that attacks must have a possible landing place",
    explanation="""
        When the combat move ends, there must be one plan that lands all the aircraft: on land that has been friendly
        all turn, or on carriers. Every battle is taken as won without loss. A carrier that has made no combat move
        may sail to meet them, but to one zone only; an ally's stays where it is, and a damaged one in Global has no
        deck. Carriers bought in this turn count from Anniversary on, except in Path to Victory.

        An aircraft with no stated route is taken to have flown the shortest. A flight that is legal only by edit
        counts, such as to a neutral that has been attacked. A kamikaze needs no landing place.
    """,
)
_CARRIER_RANGE = 3  # from a naval base


@LANDING.on(PhaseEnd)
def plan_the_landings(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase != Phase.COMBAT_MOVE or not applies(game, check):
        return
    sorties = [move for move in game.turn.of(Move, Phase.COMBAT_MOVE) if only(game, move.units, "air")]
    if not sorties:
        return
    check.knows(unknown_position(game))  # with the map alone, the distances are still checked
    if game.board is None or game.board.options.flag("Kamikaze Airplanes"):
        return
    flights = list(_needing_decks(game))
    if not flights:
        return
    decks = airfields.decks(game) + (airfields.new_decks(game) if _counts_new_carriers(game) else [])
    for group in _rivals(flights, decks):
        landed = most_landed([flight.zones for flight in group], decks)
        kinds = set(group)
        moves = [move for move in sorties if any(_flies(move, flight) for flight in kinds)]
        if landed.at_most < len(group) and moves:
            yield from _report(group, landed.at_most, moves, game)
        elif landed.at_least < len(group) and moves:
            check.not_checked("one turn has too many ways to land its aircraft for all of them to be tried")


def _counts_new_carriers(game: Table) -> bool:
    return airfields.lands_on_new_carriers(game) and game.edition.new_carriers_count


def _flies(move: Move, flight: Flight) -> bool:
    return move.destination == flight.territory and flight.unit in move.units


def _needing_decks(game: Table) -> Iterator[Flight]:
    attacked: set[str] = set()
    if game.now.doubt(OWNER) and not game.now.known:
        attacked = {move.destination for move in game.turn.of(Move) if only(game, move.units, "land")}
    for territory, unit, movement in airfields.aloft(game):
        arrivals = [move for move in game.turn.moves_into(territory, Phase.COMBAT_MOVE) if unit.name in move.units]
        exempt = sum(
            move.units[unit.name]
            for move in arrivals
            if move.mission == "kamikaze" or game.house.permits(Question(LANDING.id, move, game, unit.name, territory))
        )
        unseen = 0 if game.now.known else _unseen_range(game, arrivals, unit.name)
        for left, count in (movement - least(movement, exempt)).items():
            if flight := airfields.without_field(game, territory, unit, max(0, left - unseen), attacked):
                yield from [flight] * min(count, airfields.MOST_OF_A_KIND)


def _unseen_range(game: Table, arrivals: list[Move], name: str) -> int:
    """The range that the replay allows for a base or a technology, with no position to show either."""
    legs = [leg for move in arrivals for leg in game.turn.legs[move] if leg.unit.name == name]
    return max((leg.full_range - leg.unit.movement for leg in legs), default=0)


def _rivals(flights: list[Flight], decks: list[Deck]) -> list[list[Flight]]:
    """The aircraft in groups that compete for the same carriers."""
    wants: dict[Flight, Set[object]] = {}
    for flight in dict.fromkeys(flights):
        usable = {index for index, deck in enumerate(decks) if deck.places and deck.zones & flight.zones}
        wants[flight] = usable or {flight.territory}
    return [[flight for flight in flights if wants[flight] & group] for group in linked(wants.values())]


def _report(group: list[Flight], places: int, moves: list[Move], game: Table) -> Remarks:
    last = moves[-1]
    if places:
        message = f"{counted(len(group), 'aircraft', 'aircraft')} depend on {counted(places, 'carrier place')}"
    else:
        units = units_text(Counter(flight.unit for flight in group))
        left = counted(max(flight.left for flight in group), "move")
        message = f"{units} in {last.destination} cannot reach friendly land or a carrier with {left} left"
    if places or len(moves) > 1:
        message += ": " + listed(
            f"{unit_count(count, name)} from {move.origin} to {move.destination}"
            for move in moves
            for name, count in move.units.items()
            if any(flight.unit == name and _flies(move, flight) for flight in group)
        )
    help = f"keep {len(group) - places} of them back, or have a carrier free to meet them"
    unit = next(flight.unit for flight in group if _flies(last, flight))
    if rule := answerable(LANDING, last, game, unit):
        rests_on = [_doubt(group, game), *moves_at(last)]
        yield Breach(last, message, help, rule=rule, territory=last.destination, rests_on=rests_on)


def _doubt(group: list[Flight], game: Table) -> Doubt | None:
    """Why there may be fewer aircraft, or more carriers, than the position shows."""
    if reason := game.map.unmodelled.get("movement"):
        return Doubt(reason)
    if any(note.topic == "kamikaze_move" for note in game.turn.of(Note)):
        return Doubt("TripleA allowed a kamikaze move, which takes an option that the players may have agreed on")
    doubts = (game.now.doubt(UNITS.of(flight.territory, flight.unit)) for flight in group)
    zones = {zone for flight in group for zone in flight.zones}
    return next(filter(None, doubts), None) or (_unseen_decks(zones, game) if zones else None)


def _unseen_decks(zones: set[str], game: Table) -> Doubt | None:
    """Why a carrier that the position does not show may reach one of these zones."""
    now, near = game.now, seas_around(game, zones, _CARRIER_RANGE)
    kinds = [name for name, unit in game.map.units.items() if unit.carrier_capacity or unit.carrier_cost]
    doubts = [now.doubt(RELATIONSHIPS), *(now.doubt(UNITS.of(zone, name)) for zone in sorted(near) for name in kinds)]
    if _counts_new_carriers(game):
        doubts += [airfields.unseen_carrier(game, builder, zones) for builder in airfields.builders(game)]
    return next(filter(None, doubts), UNSEEN_BID if _may_have_bid_carrier(zones, near, game) else None)


def _may_have_bid_carrier(zones: set[str], near: set[str], game: Table) -> bool:
    """An ally's would have to lie within the aircraft's reach; the mover's own could sail there."""
    board, player = game.board, game.turn.player
    if not (game.bids_unseen and board and (setup := board.setup)):
        return False
    return any(unseen_bid(game, zone, player) for zone in zones) or any(
        setup.count(zone, player)
        or any(setup.owners.get(land) == player for land in board.territories[zone].neighbours)
        for zone in near
    )
