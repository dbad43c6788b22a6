"""One movement phase, where an army may be left, and when the Americans may march."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from auditor.games.axis_and_allies.events import Adjustment, Battle, Move, Phase
from auditor.games.axis_and_allies.facts import LINES, MAP, UNITS
from auditor.games.axis_and_allies.replay import Amendment, PhaseEnd, State, Table, Turn, TurnEnd, amends
from auditor.games.axis_and_allies.rules.base.ww1 import base_rule
from auditor.games.axis_and_allies.unsaid.aircraft import fights_in, landing_notes
from auditor.games.axis_and_allies.unsaid.shipping import bulk, friendly, room, troops
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import AMERICANS, ARMY, CAPITALS, FIGHTER, INFANTRY, SHIPS
from auditor.games.axis_and_allies.ww1.land import contested, doubt_about, enemies
from auditor.games.axis_and_allies.ww1.rules import breach_unless_variant, is_1914, unenforced_1914, unfinished
from auditor.kit import Breach, Check, Event, Query, Remarks, Setting, counted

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


@ONE_MOVEMENT.on(PhaseEnd, when=is_1914)
def move_before_combat(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    turn = game.turn
    late = turn.of(Move, Phase.NONCOMBAT_MOVE) if end.step.phase == Phase.NONCOMBAT_MOVE else []
    if late and turn.fights:
        more = f", and make {counted(len(late) - 1, 'more move')}" if late[1:] else ""
        move = f"{units_text(late[0].units)} from {late[0].origin} to {late[0].destination}"
        message = f"after combat the {turn.player} move {move}{more}"
        help = "make every move in the first Combat Move step; the second is only for edits"
        if _were_kept_out(late, turn):
            yield Query(late[0], message, "this may only bring in units that were not to attack", once=turn)
        else:
            yield breach_unless_variant(game)(late[0], message, help, once=turn)


def _were_kept_out(late: list[Move], turn: Turn) -> bool:
    """The map's notes have players keep their units out of contested land until combat is over, to avoid a battle."""
    attacked = {fight.opening.territory for fight in turn.fights}
    ways_back = {(move.destination, move.origin) for move in turn.of(Move, Phase.COMBAT_MOVE)}

    def may_be_contested(move: Move) -> bool:
        if doubt_about(turn.start, move.destination):
            return turn.edited or (move.origin, move.destination) in ways_back
        return contested(turn.start, move.destination)

    return all(move.destination not in attacked and may_be_contested(move) for move in late)


NEEDS_INFANTRY = base_rule(
    "aa/army-needs-infantry",
    summary="a move may not leave artillery, tanks or fighters in a territory with none of their power's infantry",
    explanation="""
        It is judged when all of the turn's moves are made, and infantry that is placed there later in the turn will
        do. An army that loses its last infantry in battle is not reported.
    """,
)


@NEEDS_INFANTRY.on(TurnEnd, when=is_1914)
def keep_infantry_with_guns(end: TurnEnd, game: Table, check: Check) -> Remarks:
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
        if not check.knows(MAP, doubt_about(turn.start, territory), doubt_about(game.now, territory)):
            continue
        army = armies[territory]
        army.update(turn.start.units_of(territory, player))
        guns = {unit: army[unit] for unit in ARMY if army[unit] > 0}
        if not guns or army[INFANTRY] or game.at_sea(territory) or territory in raised:
            continue
        if not game.now.count(territory, player, INFANTRY):
            message = f"the {player} leave {units_text(guns)} in {territory} with no infantry"
            help = "every army needs at least one infantry of its own power"
            help += "; see this turn's edits" if turn.edited else ""
            kind = Query if turn.edited else breach_unless_variant(game)
            yield kind(move, message, help, territory=territory, rests_on=[LINES, unfinished(turn)])


FIGHTER_LANDING = base_rule(
    "aa/fighter-landing",
    summary="a fighter ends its move on land, or aboard a transport",
    explanation="""
        For typed logs. It may fly over the sea, and there are no carriers. On land it needs infantry with it, which is
        for `aa/army-needs-infantry` to judge.

        A note such as `(land Prussia)` is the rest of the flight, unless a later move takes the fighter on. Nothing
        moves after combat, so a note on a fighter that fights and survives is a ruling.
    """,
)


@FIGHTER_LANDING.on(TurnEnd, when=unenforced_1914)
def come_down_on_land(end: TurnEnd, game: Table, check: Check) -> Remarks:
    now, player = game.now, end.turn.player
    flights = {move.destination: move for move in end.turn.of(Move) if FIGHTER in move.units}
    for zone, flight in flights.items():
        fighters = now.count(zone, player, FIGHTER)
        if not (fighters and game.at_sea(zone) and check.knows(UNITS.of(zone))):
            continue
        convoy = friendly(game, now.stack(zone))
        if bulk(game, troops(game, convoy)) <= room(game, convoy) < bulk(game, convoy):
            message = f"the {player} leave {counted(fighters, FIGHTER)} over {zone}, with no room on a transport"
            help = "end the flight on land"
            yield Breach(flight, message, help, territory=zone, rests_on=[LINES, unfinished(end.turn)])


@FIGHTER_LANDING.on(TurnEnd, when=unenforced_1914)
def stay_after_fighting(end: TurnEnd, game: Table, check: Check) -> Remarks:
    for note in landing_notes(end.turn):
        site = note.origin or ""
        noted = FIGHTER in (note.units or {}) and note.territory != site
        if noted and fights_in(game, site, [FIGHTER]) and game.now.count(site, end.turn.player, FIGHTER):
            message = f"a fighter that fights in {site} cannot fly on to {note.territory}: nothing moves after combat"
            yield Query(note, message, f"it is taken to stay in {site}; drop the note", territory=site)


AT_WAR_FROM = Setting("round", 4, "The first round in which the United States is at war without being attacked.")
US_ENTRY = base_rule(
    "aa/us-entry",
    summary=(
        "until round {round}, or until they are attacked, the Americans keep their army at home and start no battle"
    ),
    explanation="""
        For typed logs; TripleA's map enforces it. That map is the only source for it, so a breach is a ruling.
    """,
    settings=[AT_WAR_FROM],
    looks_back=True,
)


class _America:
    attacked = False


@amends("axis-and-allies")
class _AttacksOnAmerica(Amendment):
    only_unenforced = True

    def implied(self, moment: object, game: State) -> Iterable[Event]:
        if isinstance(moment, Battle) and is_1914(game):
            defenders = enemies(game.now, moment.territory, game.turn.player, (*ARMY, *SHIPS))
            game.notes(_America).attacked |= AMERICANS in defenders
        return ()


@US_ENTRY.on(Move, Battle, when=unenforced_1914)
def stay_out_of_the_war(event: Move | Battle, game: Table, check: Check) -> Remarks:
    if game.turn.player != AMERICANS or game.notes(_America).attacked or (event.round or 0) >= check[AT_WAR_FROM]:
        return
    if isinstance(event, Battle) or (event.origin == CAPITALS[AMERICANS] and not event.units.keys().isdisjoint(ARMY)):
        help = f"unless attacked, they wait until round {check[AT_WAR_FROM]} ({AT_WAR_FROM.key})"
        yield Query(event, f"the Americans go to war in round {event.round}", help, once="at war")
