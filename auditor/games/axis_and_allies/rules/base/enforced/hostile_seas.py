"""Troops do not board or land where the enemy holds the sea."""

from collections import Counter
from collections.abc import Mapping

from auditor.games.axis_and_allies.events import Capture, Lineup, Move, Phase, Result, Step, Volley
from auditor.games.axis_and_allies.facts import RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import PhaseEnd, Table
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable, moves_at, unknown_position, unseen_bid
from auditor.games.axis_and_allies.rules.base.enforced import in_second_world_war
from auditor.games.axis_and_allies.rules.base.kinds import only, troops_in, types_of
from auditor.games.axis_and_allies.rules.base.turn_queries import fought, landings, was_mauled, whole_turn
from auditor.games.axis_and_allies.sea.hostility import blockers, enemy_ships, is_plain_transport
from auditor.games.axis_and_allies.unsaid.shipping import friendly, room
from auditor.games.axis_and_allies.unsaid.spaces import is_hostile
from auditor.games.axis_and_allies.usual_units import USUAL
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Doubt, Remarks, listed

HOSTILE = base_rule(
    "aa/hostile-sea",
    summary="troops land only once the sea zone is clear of the enemy",
    explanation="""
        For TripleA. A landing goes ahead only if the sea battle is won, also against aircraft that scramble. Submarines
        and transports do not count where the map lets a fleet ignore them, nor do submarines that have dived. Troops
        whose landing is called off are no fault: it is a violation only if they fight ashore, or take the territory.
        A sea battle that was lost shows in the text alone; one that was left out takes a map and the position.

        From Anniversary on, troops do not board in a hostile zone either, unless the war began in this turn. In Global
        an enemy submarine stops an assault that has no warship with it.
    """,
)
_AFTER_COMBAT = (Phase.NONCOMBAT_MOVE, Phase.PLACEMENT, Phase.INCOME)


@HOSTILE.on(PhaseEnd, when=lambda game: game.log.states_consequences and in_second_world_war(game))
def win_the_sea_first(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if not (game.turn.of(Move, Phase.COMBAT_MOVE) and _ends_the_fighting(end, game)):
        return
    if assaults := list(landings(game)):
        check.knows(unknown_position(game))  # without it, only the sea battles that the log shows are looked at
    closed = {zone: why for zone in dict(assaults) if (why := _why_closed(zone, game))}
    stopped = {move: zone for zone, move in assaults if zone in closed}
    for beach, move in {move.destination: move for move in stopped}.items():
        zone = stopped[move]
        others = troops_in(game, (other for other in game.turn.moves_into(beach) if other not in stopped))
        others += only(game, game.turn.start.units_of(beach, game.turn.player), "land")
        if _went_ashore(zone, beach, others, game) and (rule := answerable(HOSTILE, move, game)):
            message = f"the {game.turn.player} land in {beach} from {zone}, {closed[zone]}"
            help = "win the sea battle first; otherwise the troops stay aboard"
            yield Breach(move, message, help, rule=rule, territory=zone, rests_on=moves_at(move, zone))


def _ends_the_fighting(end: PhaseEnd, game: Table) -> bool:
    if end.step.phase != Phase.COMBAT_MOVE:
        return end.step.phase == Phase.COMBAT and not game.turn.shows(Phase.NONCOMBAT_MOVE)
    phases = {event.phase for event in whole_turn(game, game.turn.player) if isinstance(event, Step)}
    return Phase.COMBAT not in phases and not phases.isdisjoint(_AFTER_COMBAT)


def _why_closed(zone: str, game: Table) -> str | None:
    battles = [fight for fight in game.turn.fights if fight.opening.territory == zone]
    results = [result for fight in battles for result in fight.of(Result) if result.territory == zone]
    if results and results[-1].winner not in (None, game.turn.player) and _any_warship(results[-1].survivors, game):
        return f"though the {results[-1].winner} won the battle there"
    if game.board is None:
        return None
    if ships := blockers(game, zone):
        return f"past {_named(ships, zone, game)}, {'still afloat after the' if battles else 'with no sea'} battle"
    if battles and not game.now.doubt(UNITS.of(zone)) and not room(game, friendly(game, game.now.stack(zone))):
        return "though the battle there left them no transport"
    return None


def _any_warship(units: Mapping[str, int] | None, game: Table) -> bool:
    """Whether a ship among these is one that no edition ignores."""
    kinds = game.board.units if game.board else USUAL
    return any((unit := kinds.get(name)) and unit.sea and unit.attack and not unit.submarine for name in units or ())


def _named(ships: list[Piece], zone: str, game: Table) -> str:
    return listed(f"{unit_count(game.now.stack(zone)[ship], ship.type)} of the {ship.owner}" for ship in ships)


def _went_ashore(zone: str, beach: str, others: Counter[str], game: Table) -> bool:
    """Whether more troops fought for a territory, or took it, than the `others` that could be there."""
    turn, seen = game.turn, Counter[str]()
    # After losses at sea, only the log's own word shows that the land was taken.
    stated = (event.territory for event in whole_turn(game, turn.player) if isinstance(event, Capture))
    taken = beach in turn.conquered and (beach in stated or not was_mauled(game, {zone}))
    for fight in turn.fights:
        if fight.opening.territory != beach or not (fought(fight) or taken):
            continue
        for event in fight.events:
            match event:
                case Lineup(side="attacker"):
                    seen |= Counter(event.forces.get(turn.player))
                case Volley(player=turn.player, purpose="combat"):
                    seen |= Counter(event.units)
                case Result(winner=turn.player):
                    seen |= Counter(event.survivors)
    return bool(only(game, seen, "land") - others) or (taken and not others)


@HOSTILE.on(Move, when=lambda game: game.board and game.board.options.flag("WW2V3"))
def work_in_friendly_seas(move: Move, game: Table, check: Check) -> Remarks:
    boards = game.at_sea(move.destination)
    if boards == game.at_sea(move.origin) or not (soldiers := only(game, move.units, "land")):
        return
    zone, doubt = move.destination if boards else move.origin, None
    if not boards and move.phase == Phase.COMBAT_MOVE:
        ships, doubt = _unopposed_submarines(move, game), _unseen_escort(zone, game)
        help = "send a warship with the transport"
    else:
        ships = [ship for ship in blockers(game, zone) if not (boards and _lets_troops_board(ship, game))]
        help = "use a sea zone with no enemy warship"
    if ships and (rule := answerable(HOSTILE, move, game, *soldiers)):
        message = f"{units_text(soldiers)} cannot {'board in' if boards else 'land from'} {zone}"
        message += f", past {_named(ships, zone, game)}"
        yield Breach(move, message, help, rule=rule, once=(game.turn, zone), rests_on=[doubt, *moves_at(move)])


def _lets_troops_board(ship: Piece, game: Table) -> bool:
    start = game.turn.start
    old_enemy = game.map.at_war(start, game.turn.player, ship.owner) and not start.doubt(RELATIONSHIPS)
    return not old_enemy or game.map.options.flag("Units Can Load In Hostile Sea Zones")


def _unopposed_submarines(landing: Move, game: Table) -> list[Piece]:
    zone = landing.origin
    if not game.map.options.flag("Submarines Prevent Unescorted Amphibious Assaults"):
        return []
    submarines = [ship for ship, unit in enemy_ships(game, zone).items() if unit.submarine]
    if not (submarines and is_hostile(game, landing.destination)):
        return []
    later = (move for move in game.ahead.moves_into(zone, after=landing) if move.phase == landing.phase)
    own = [*game.now.units_of(zone, game.turn.player), *(name for move in later for name in move.units)]
    return [] if any(unit.sea and not is_plain_transport(unit) for unit in types_of(game, own)) else submarines


def _unseen_escort(zone: str, game: Table) -> Doubt | None:
    return game.now.doubt(UNITS.of(zone)) or unseen_bid(game, zone, game.turn.player)
