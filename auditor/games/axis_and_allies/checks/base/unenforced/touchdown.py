"""Where aircraft end the turn, and whether those that were lost could have been saved."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.core.engine import Check
from auditor.core.findings import Finding
from auditor.core.rules import rule
from auditor.core.wording import counted
from auditor.games.axis_and_allies.checks.base.unenforced import airfields
from auditor.games.axis_and_allies.checks.base.unenforced.decks import Deck, most_landed
from auditor.games.axis_and_allies.checks.base.unenforced.editions import GENERAL, GLOBAL_NOTES, applies
from auditor.games.axis_and_allies.checks.base.unenforced.examples import GLOBAL, summaries
from auditor.games.axis_and_allies.checks.base.unenforced.kinds import at_sea, only
from auditor.games.axis_and_allies.checks.base.unenforced.neutrality import (
    claimed,
    still_neutral,
    unseen_attack,
    was_attacked,
)
from auditor.games.axis_and_allies.checks.base.unenforced.proof import breach, has_position, muddle
from auditor.games.axis_and_allies.checks.base.unenforced.this_turn import net_arrivals, won_from_enemy
from auditor.games.axis_and_allies.checks.base.units import may_hold_bid
from auditor.games.axis_and_allies.events import Loss, Move, Phase, Placement, Step
from auditor.games.axis_and_allies.replay import PhaseEnd, Table, TurnEnd
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN
from auditor.games.axis_and_allies.typed.examples import examples
from auditor.games.axis_and_allies.wording import units_text

PLACE = rule(
    "aa/landing-place",
    source=GENERAL,
    summary="aircraft end the turn on land that was friendly when it began, or on a carrier with room",
    explanation="""
        Land taken in this turn is no landing place. An aircraft that flies to a wrong place after combat and stays
        there is a violation. One that the log simply leaves where it fought is unverified, as a line may be missing.
    """,
    **examples(
        """
        setup
        Ukraine: Germany, empty
        round 1, Russia
        combat move
        1 inf Cau > Ukr
        noncombat move
        1 ftr Russia > {}
        """,
        legal="Cau",
        illegal="Ukr",
    ),
)
NEUTRAL = rule(
    "aa/neutral-landing",
    source=GLOBAL_NOTES,
    summary="no aircraft lands in a friendly neutral, even in the turn in which it joins, unless it has been attacked",
    explanation="For Global. Whether it was ever attacked takes a save, or every turn since the first.",
    checked_by=PLACE,
    **summaries(
        GLOBAL,
        """
        Non Combat Move - Germans
        1 infantry moved from Norway to Finland
        Germans take Finland from Neutral_Axis
        1 fighter moved from Germany to {}
        """,
        legal="Norway",
        illegal="Finland",
    ),
)


def _crashes(game: Table) -> list[Loss]:
    """The mover's aircraft that were removed for want of a landing place."""
    losses = (loss for loss in game.turn.of(Loss) if loss.cause == "no_landing" and loss.territory)
    return [
        loss for loss in losses if loss.phase != Phase.COMBAT and game.turn.player in (loss.forces or [loss.player])
    ]


def _crashed_in(game: Table, territory: str) -> Counter[str]:
    return sum((Counter(loss.units) for loss in _crashes(game) if loss.territory == territory), Counter())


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
        came = +only(game, net_arrivals(moves, territory), "air") - _crashed_in(game, territory)
        if at_sea(game, territory):
            yield from _on_deck(territory, move, game, check)
        elif territory in joined or (
            still_neutral(game, territory) and game.allied(turn.player, game.now.owners[territory])
        ):
            yield from _in_neutral(territory, move, came, game, check.under(NEUTRAL))
        elif territory in won or (game.board and game.now.known and not airfields.may_be_field(game, territory)):
            why = "was taken in this turn" if territory in won else "is not friendly"
            yield from _on_wrong_land(territory, why, move, came, game, check)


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
    return Counter({name: n for name, n in aircraft.items() if not game.now.doubt("units", territory, name)})


def _never_landed(territory: str, left: Counter[str], move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if game.turn.finished and not muddle(game):
        message = f"the log does not say where {units_text(left)} landed from {territory}"
        yield check.unverified(move, message, help="add the move after combat, or the loss", territory=territory)


def _on_deck(zone: str, move: Move, game: Table, check: Check) -> Iterator[Finding]:
    now, player, own = game.now, game.turn.player, _certain_aircraft(game, zone)
    if game.board is None or not own or now.doubt("units", zone) or now.doubt("relationships"):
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
    if not game.turn.finished and not game.typed:
        doubt = "the log stops before the end of the turn"
    help = f"land {surplus} of them elsewhere"
    yield from breach(check, game, move, message, help, doubt=doubt, unit=next(iter(ashore or own)), territory=zone)


RESCUE = rule(
    "aa/aircraft-abandoned",
    source=GENERAL,
    summary="aircraft that survive combat must be landed if they can be",
    explanation="""
        An aircraft may be lost for want of a landing place only if no plan would have saved more of them. It is a
        violation where the carriers alone could have done so, by sailing to where the aircraft ended. Where an aircraft
        would have had to fly elsewhere it is a ruling, since its true route may have left it less range.
    """,
    **examples(
        """
        setup
        round 1, Japan
        combat move
        1 ftr Manchuria > Japan SZ > Okinawa SZ > Wake SZ > Hawaii SZ
        battle Hawaii SZ
        Japan wins with 1 ftr
        noncombat move
        {}
        """,
        legal="1 ac, 1 ftr Caroline SZ > Hawaii SZ",
        illegal="Japan loses 1 ftr in Hawaii SZ to no fuel",
    ),
)


@dataclass
class _Chances:
    """What could still be done when the non-combat move began."""

    step: Step | None = None
    doomed: int = 0
    """The aircraft that no plan saves, even with the most range that they may have."""
    decks: list[Deck] = field(default_factory=list)
    """Where the carriers could certainly go."""
    at_sea: list[str] = field(default_factory=list)
    """For each aircraft that ended its move at sea, the zone."""


def _loses_aircraft(game: Table, step: Step, check: Check) -> bool:
    """Looks ahead, since plans are costly and few turns need one."""
    turns = check.notes(set[tuple[int | None, str | None]])
    if check.first_time("looked ahead"):
        losses = (event for event in game.record.events if isinstance(event, Loss) and event.cause == "no_landing")
        turns.update((loss.round, loss.player) for loss in losses)
    return (step.round, step.player) in turns


@RESCUE.on(Step)
def weigh_the_chances(step: Step, game: Table, check: Check) -> tuple[()]:
    opens = step.phase == Phase.NONCOMBAT_MOVE and not game.turn.shows(Phase.NONCOMBAT_MOVE)
    if opens and _loses_aircraft(game, step, check) and applies(game, check) and has_position(game, check):
        chances = check.notes(_Chances)
        flights = [
            flight.zones
            for territory, unit, movement in airfields.aloft(game)
            for left in movement.elements()
            if (flight := airfields.without_field(game, territory, unit, left, set()))
        ]
        chances.step, chances.decks, chances.at_sea = step, airfields.decks(game, proven=True), []
        chances.doomed = len(flights) - most_landed(flights, chances.decks).at_least
    return ()


@RESCUE.on(PhaseEnd)
def count_those_at_sea(end: PhaseEnd, game: Table, check: Check) -> tuple[()]:
    chances = check.notes(_Chances)
    if end.step.phase == Phase.NONCOMBAT_MOVE and chances.step:
        groups = [(zone, unit.name, movement.total()) for zone, unit, movement in airfields.aloft(game)]
        groups += [(loss.territory or "", name, n) for loss in _crashes(game) for name, n in loss.units.items()]
        chances.at_sea = [zone for zone, name, n in groups if _fits_deck(game, zone, name) for _ in range(min(n, 200))]
    return ()


def _fits_deck(game: Table, zone: str, name: str) -> bool:
    unit = game.unit(name)
    return game.at_sea(zone) and unit is not None and unit.carrier_cost is not None


@RESCUE.on(TurnEnd)
def save_what_can_be_saved(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    chances, crashes = check.notes(_Chances), _crashes(game)
    if chances.step is None or chances.step.player != end.turn.player:
        return
    chances.step = None
    if not crashes or (game.board and game.board.options.flag("Kamikaze Airplanes")):
        return
    lost = sum((Counter(loss.units) for loss in crashes), Counter[str]())
    ditched = sum(
        n for loss in crashes for name, n in loss.units.items() if _fits_deck(game, loss.territory or "", name)
    )
    built = [
        Deck(unit.carrier_capacity * count, frozenset({placement.territory}))
        for placement in end.turn.of(Placement)
        for name, count in placement.units.items()
        if (unit := game.unit(name)) and airfields.lands_on_new_carriers(game)
    ]
    best = most_landed([frozenset({zone}) for zone in chances.at_sea], chances.decks + built).at_least
    at, what = crashes[0], f"the {end.turn.player} lose {units_text(lost)} for want of a landing place"
    if (saved := best - (len(chances.at_sea) - ditched)) > 0:
        doubt = next((doubt.reason for doubt in game.now.doubts if game.at_sea(doubt.where)), None)
        message, help = f"{what}, though carriers were free to pick up {saved}", "move a carrier to them"
        yield from breach(check, game, at, message, help, doubt=doubt, territory=at.territory)
    elif (saved := lost.total() - chances.doomed) > 0:
        message = f"{what}, though {saved} could have landed if they flew to their battles by the shortest way"
        yield check.ruling(at, message, help="an aircraft that can be saved must be; check the range that it had left")
