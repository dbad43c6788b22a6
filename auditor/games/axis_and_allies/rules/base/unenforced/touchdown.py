"""Where aircraft end the turn."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Lineup, Move, Phase, Result
from auditor.games.axis_and_allies.facts import RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.replay import Table, TurnEnd
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN
from auditor.games.axis_and_allies.rules.base.unenforced import airfields
from auditor.games.axis_and_allies.rules.base.unenforced.editions import GENERAL, GLOBAL_NOTES, applies
from auditor.games.axis_and_allies.rules.base.unenforced.kinds import at_sea, only
from auditor.games.axis_and_allies.rules.base.unenforced.neutrality import (
    claimed,
    still_neutral,
    unseen_attack,
    was_attacked,
)
from auditor.games.axis_and_allies.rules.base.unenforced.proof import breach, has_position, muddle
from auditor.games.axis_and_allies.rules.base.unenforced.this_turn import crashed_in, net_arrivals, won_from_enemy
from auditor.games.axis_and_allies.rules.base.units import may_hold_bid
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Check, Finding, counted

PLACE = BASE_RULES.rule(
    "aa/landing-place",
    source=GENERAL,
    summary="aircraft end the turn on land that was friendly when it began, or on a carrier with room",
    explanation="""
        Land taken in this turn is no landing place. An aircraft that flies to a wrong place after combat and stays
        there is a violation, and so is one that TripleA's whole turn leaves on the land that it helped to take. One
        that is otherwise left where it fought is unverified, as a line may be missing.
    """,
)
NEUTRAL = BASE_RULES.rule(
    "aa/neutral-landing",
    source=GLOBAL_NOTES,
    summary="no aircraft lands in a friendly neutral, even in the turn in which it joins, unless it has been attacked",
    explanation="For Global. Whether it was ever attacked takes a save, or every turn since the first.",
    checked_by=PLACE,
)


@PLACE.on(TurnEnd)
def come_down(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    turn = end.turn
    if turn.bid or not (turn.finished or turn.shows(Phase.NONCOMBAT_MOVE)) or not applies(game, check):
        return
    # An airlift has clauses of its own on where it may go.
    moves = [move for move in turn.of(Move, Phase.NONCOMBAT_MOVE) if move.mission != "airlift"]
    last = {move.destination: move for move in turn.of(Move) if only(game, move.units, "air")}
    if game.board and game.now.known:
        last = {move.origin: move for move in moves if _has_deck(game, move)} | last
    elif last:
        has_position(game, check)
    won, joined = won_from_enemy(game), claimed(game)
    for territory, move in last.items():
        if at_sea(game, territory):
            yield from _on_deck(territory, move, game, check)
        elif territory in joined or _is_friendly_neutral(territory, game):
            yield from _in_neutral(territory, move, _came(territory, moves, game), game, check.under(NEUTRAL))
        elif territory in won:
            came = _came(territory, moves, game) or _victors_left(territory, moves, game)
            yield from _on_wrong_land(territory, "was taken in this turn", move, came, game, check)
        elif game.board and game.now.known and not airfields.may_be_field(game, territory):
            yield from _on_wrong_land(territory, "is not friendly", move, _came(territory, moves, game), game, check)


def _is_friendly_neutral(territory: str, game: Table) -> bool:
    return still_neutral(game, territory) and game.allied(game.turn.player, game.now.owners[territory])


def _came(territory: str, moves: list[Move], game: Table) -> Counter[str]:
    """The aircraft that flew there after combat, and neither flew on nor were removed."""
    return only(game, net_arrivals(moves, territory), "air") - crashed_in(game, territory)


def _victors_left(territory: str, moves: list[Move], game: Table) -> Counter[str]:
    """The aircraft that lived through the battle there and stayed. Only TripleA is sure to tell of every move."""
    turn = game.turn
    left = Counter[str]()
    if game.typed or not (turn.finished and turn.shows(Phase.NONCOMBAT_MOVE)):
        return left
    for fight in turn.fights:
        results = [
            result for result in fight.of(Result) if (result.territory, result.winner) == (territory, turn.player)
        ]
        lineups = [lineup for lineup in fight.of(Lineup) if lineup.side == "attacker"]
        if results and lineups:
            left = Counter(results[-1].survivors) & Counter(lineups[0].forces.get(turn.player))
    left.update(net_arrivals(moves, territory))
    return only(game, left, "air") - crashed_in(game, territory)


def _has_deck(game: Table, move: Move) -> bool:
    return any((unit := game.unit(name)) and unit.carrier_capacity for name in move.units)


def _in_neutral(territory: str, move: Move, came: Counter[str], game: Table, check: Check) -> Iterator[Finding]:
    if came and not was_attacked(game, territory):
        message = f"{units_text(came)} cannot land in {territory}, which was neutral when the turn began"
        help = "land elsewhere; it is a landing place from the turn after it joins"
        yield from breach(check, game, move, message, help, doubt=unseen_attack(game, territory), territory=territory)


def _on_wrong_land(
    territory: str, why: str, move: Move, came: Counter[str], game: Table, check: Check
) -> Iterator[Finding]:
    if came:
        message = f"{units_text(came)} cannot land in {territory}, which {why}"
        help = "land on a carrier, or on land that has been friendly all turn"
        yield from breach(check, game, move, message, help, unit=next(iter(came)), territory=territory)
    elif left := _certain_aircraft(game, territory):
        yield from _never_landed(territory, left, move, game, check)


def _certain_aircraft(game: Table, territory: str) -> Counter[str]:
    aircraft = only(game, game.now.units_of(territory, game.turn.player), "air")
    for move in game.turn.of(Move):
        if move.mission == "kamikaze" and move.destination == territory:
            aircraft -= Counter(move.units)
    return Counter({name: n for name, n in aircraft.items() if not game.now.doubt(UNITS.of(territory, name))})


def _never_landed(territory: str, left: Counter[str], move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if game.turn.finished and not muddle(game):
        message = f"the log does not say where {units_text(left)} landed from {territory}"
        yield check.unverified(move, message, help="add the move after combat, or the loss", territory=territory)


def _on_deck(zone: str, move: Move, game: Table, check: Check) -> Iterator[Finding]:
    now, player, own = game.now, game.turn.player, _certain_aircraft(game, zone)
    if game.board is None or not own or now.doubt(UNITS.of(zone)) or now.doubt(RELATIONSHIPS):
        return
    places = sum(deck.places for deck in airfields.decks_in(game, zone))
    ashore = Counter({name: n for name, n in own.items() if game.board.units[name].carrier_cost is None})
    surplus = ashore.total() + max(0, own.total() - ashore.total() - places)
    waiting = airfields.lands_on_new_carriers(game) and any(zone in deck.zones for deck in airfields.new_decks(game))
    if not surplus or waiting:
        return
    if move.phase != Phase.NONCOMBAT_MOVE:
        yield from _never_landed(zone, own, move, game, check)
        return
    room = f"carriers have {counted(places, 'place')} for them" if places else "no carrier has room for them"
    message = f"the {player} leave {units_text(ashore or own)} in {zone}, "
    message += "though no carrier can take them" if ashore else f"where {room}"
    doubt = BIDS_UNSEEN if may_hold_bid(game, zone, player) and not ashore else None
    if airfields.lands_on_new_carriers(game) and not ashore:
        for partner in airfields.builders(game)[1:]:  # they place after the mover's turn has ended
            doubt = doubt or airfields.unseen_carrier(game, partner, {zone})
    if not game.turn.finished and not game.typed:
        doubt = "the log stops before the end of the turn"
    help = f"land {surplus} of them elsewhere"
    yield from breach(check, game, move, message, help, doubt=doubt, unit=next(iter(ashore or own)), territory=zone)
