"""One movement phase, where an army may be left, and when the Americans may march."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from auditor.games.axis_and_allies.events import Adjustment, Battle, Move, Phase
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Table, Turn, TurnEnd
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.games.axis_and_allies.rules.base.ww1 import base_rule
from auditor.games.axis_and_allies.typed.shipping import bulk, friendly, room, troops
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import AMERICANS, ARMY, CAPITALS, FIGHTER, INFANTRY, SHIPS
from auditor.games.axis_and_allies.ww1.land import contested, enemies, unsure
from auditor.games.axis_and_allies.ww1.rules import breach, in_1914, neglect
from auditor.kit import Check, Finding, Setting, counted

_SUMMARY = """
    TripleA Turn Summary for game: World War I 1914, version: 1.0
    Game History
        Round: 2
            Combat Move - Germans
                6 infantry moved from Silesia to Poland
                {}
            Combat - Germans
                Battle in Poland
                    Germans attack with 6 infantry
                    Russians defend with 3 infantry
                    Russians and Germans reach a stalemate
                    . Battle score for attacker is 0
                    Casualties for Germans: 1 infantry
                    Casualties for Russians: 1 infantry
            Combat Move - Germans
                {}
"""
_RESERVES = "3 infantry moved from Berlin to Silesia"
ONE_MOVEMENT = base_rule(
    "aa/one-movement-phase",
    summary="in 1914 everything moves before combat",
    explanation="""
        TripleA's map has a second "Combat Move" step after the battles, which its notes reserve for edits. A move in
        it is made with the dice already seen, so it is reported if the turn had a battle. A move into contested land
        that was not attacked is a ruling, since the map has players keep such units out until combat is over. In a
        typed log the same fault is `aa/phase-order`'s.
    """,
)


@in_1914(ONE_MOVEMENT, PhaseEnd)
def move_before_combat(end: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    turn = game.turn
    late = turn.of(Move, Phase.NONCOMBAT_MOVE) if end.step.phase == Phase.NONCOMBAT_MOVE else []
    if late and turn.fights and check.first_time(turn):
        more = f", and make {counted(len(late) - 1, 'more move')}" if late[1:] else ""
        move = f"{units_text(late[0].units)} from {late[0].origin} to {late[0].destination}"
        message = f"after combat the {turn.player} move {move}{more}"
        help = "make every move in the first Combat Move step; the second is only for edits"
        if all(_kept_out(move, turn) for move in late):
            yield check.ruling(late[0], message, help="this may only bring in units that were not to attack")
        else:
            yield breach(check, game, late[0], message, help=help)


def _kept_out(move: Move, turn: Turn) -> bool:
    """The map's notes have players keep their units out of contested land until combat is over, to avoid a battle."""
    goal = move.destination
    if any(fight.opening.territory == goal for fight in turn.fights):
        return False
    if not unsure(turn.start, goal):
        return contested(turn.start, goal)
    return turn.edited or _there_and_back(move, turn)


def _there_and_back(move: Move, turn: Turn) -> bool:
    out = turn.of(Move, Phase.COMBAT_MOVE)
    return any((first.origin, first.destination) == (move.destination, move.origin) for first in out)


NEEDS_INFANTRY = base_rule(
    "aa/army-needs-infantry",
    summary="a move may not leave artillery, tanks or fighters in a territory with none of their power's infantry",
    explanation="""
        It is judged when all of the turn's moves are made, and infantry that is placed there later in the turn will
        do. An army that loses its last infantry in battle is not reported.
    """,
)


@in_1914(NEEDS_INFANTRY, TurnEnd)
def keep_infantry_with_guns(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    turn, player = end.turn, end.turn.player
    armies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    cause: dict[str, Move] = {}
    for move in turn.of(Move):
        own = move.units if move.owners is None else move.owners.get(player, {})
        armies[move.origin].subtract(own)
        armies[move.destination].update(own)
        cause |= {move.origin: move} if INFANTRY in own else {}
        cause |= {move.destination: move} if any(unit in ARMY and unit != INFANTRY for unit in own) else {}
    raised = {change.territory for change in turn.of(Adjustment) if player in (change.added or {})}
    for territory, move in cause.items():
        if reason := unsure(turn.start, territory) or unsure(game.now, territory):
            check.not_checked(reason if game.board else NO_MAP)
            continue
        army = armies[territory]
        army.update(turn.start.units_of(territory, player))
        guns = {unit: army[unit] for unit in ARMY if army[unit] > 0}
        if not guns or army[INFANTRY] or game.at_sea(territory) or territory in raised:
            continue
        if not game.now.count(territory, player, INFANTRY):
            message = f"the {player} leave {units_text(guns)} in {territory} with no infantry"
            help = "every army needs at least one infantry of its own power"
            if not turn.finished:
                yield check.unverified(move, message, help=f"{help}; the turn is not over", territory=territory)
            elif turn.edited:
                yield check.ruling(move, message, help=f"{help}; see this turn's edits", territory=territory)
            else:
                yield breach(check, game, move, message, help=help, territory=territory)


FIGHTER_LANDING = base_rule(
    "aa/fighter-landing",
    summary="a fighter ends its move on land, or aboard a transport",
    explanation="""
        For typed logs. It may fly over the sea, and there are no carriers. On land it needs infantry with it, which is
        for `aa/army-needs-infantry` to judge.
    """,
)


@in_1914(FIGHTER_LANDING, TurnEnd, typed=True)
def come_down_on_land(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    now, player = game.now, end.turn.player
    flights = {move.destination: move for move in end.turn.of(Move) if FIGHTER in move.units}
    for zone, flight in flights.items():
        fighters = now.count(zone, player, FIGHTER)
        if not (fighters and game.at_sea(zone)):
            continue
        convoy = friendly(game, now.stack(zone))
        if doubt := now.doubt(UNITS.of(zone)):
            check.not_checked(doubt.told())
        elif bulk(game, troops(game, convoy)) <= room(game, convoy) < bulk(game, convoy):
            message = f"the {player} leave {counted(fighters, FIGHTER)} over {zone}, with no room on a transport"
            yield neglect(check, game, flight, message, help="end the flight on land", territory=zone)


AT_WAR_FROM = Setting("round", 4, "The first round in which the United States is at war without being attacked.")
US_ENTRY = base_rule(
    "aa/us-entry",
    summary="until round 4, or until they are attacked, the Americans keep their army at home and start no battle",
    explanation="""
        For typed logs; TripleA's map enforces it. That map is the only source for it, so a breach is a ruling.
    """,
    settings=[AT_WAR_FROM],
)


@in_1914(US_ENTRY, Move, Battle, typed=True)
def stay_out_of_the_war(event: Move | Battle, game: Table, check: Check) -> Iterator[Finding]:
    player, home = game.turn.player, CAPITALS[AMERICANS]
    if player != AMERICANS:
        kinds = (*ARMY, *SHIPS)
        if isinstance(event, Battle) and AMERICANS in enemies(game.now, event.territory, player, kinds):
            check.first_time("at war")
        return
    abroad = isinstance(event, Battle) or (event.origin == home and not event.units.keys().isdisjoint(ARMY))
    if abroad and (event.round or 0) < check[AT_WAR_FROM] and check.first_time("at war"):
        help = f"unless attacked, they wait until round {check[AT_WAR_FROM]} ({AT_WAR_FROM.key})"
        yield check.ruling(event, f"the Americans go to war in round {event.round}", help=help)
