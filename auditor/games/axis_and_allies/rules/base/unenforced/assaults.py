"""Global: landings from an ally's transport, and paratroops."""

from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Table
from auditor.games.axis_and_allies.rules.base.doubts import moves_at, unknown_position, unseen_bid
from auditor.games.axis_and_allies.rules.base.kinds import only, troops_in, types_of
from auditor.games.axis_and_allies.rules.base.tallies import Tallies, is_airborne
from auditor.games.axis_and_allies.rules.base.turn_queries import landings
from auditor.games.axis_and_allies.rules.base.unenforced import global_rule, in_global
from auditor.games.axis_and_allies.rules.base.unenforced.scrambling import scramblers
from auditor.games.axis_and_allies.unsaid.shipping import bulk, friendly, room
from auditor.kit import Breach, Check, Remarks, listed

ESCORT = global_rule(
    "aa/unescorted-landing",
    summary="an assault from an ally's transport needs an escort if the defender could scramble",
    explanation="""
        For Global, with a map and the position. Any warship or aircraft of the attacker's own in the zone is an escort.
        The troops are taken to be on the attacker's own transports as far as those have room.
    """,
)


@ESCORT.on(PhaseEnd, when=in_global)
def escort_the_ally(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    player, assaults = game.turn.player, list(landings(game)) if end.step.phase == Phase.COMBAT_MOVE else []
    if not (assaults and check.knows(unknown_position(game))):
        return
    for zone, move in dict(assaults).items():
        ships = only(game, game.now.units_of(zone, player), "sea", "air")
        troops = troops_in(game, (other for beach, other in assaults if beach == zone))
        escorted = any(unit.attack or unit.defense for unit in types_of(game, ships))
        if escorted or not room(game, ships) < bulk(game, troops) <= room(game, friendly(game, game.now.stack(zone))):
            continue
        if bases := scramblers(game, zone, proven=True):
            message = (
                f"the {player} land from an ally's transport in {zone} with no escort, "
                f"and the defender could scramble from {listed(bases)}"
            )
            rests_on = [UNITS.of(zone), unseen_bid(game, zone, player), *moves_at(move, zone)]
            yield Breach(move, message, "send a warship or an aircraft", territory=zone, rests_on=rests_on)


PARATROOPS = global_rule(
    "aa/paratroop-targets",
    summary="the paratroops from one air base all attack the same territory",
    explanation="For Global. These are the moves of the Airborne Attack Move.",
)


@PARATROOPS.on(Move, when=in_global)
def drop_in_one_place(move: Move, game: Table, check: Check) -> Remarks:
    first = game.notes(Tallies).first_drop.get((game.turn, move.origin), move.destination)
    if first != move.destination and is_airborne(game):
        message = f"paratroops from {move.origin} attack both {first} and {move.destination}"
        help = "send them all to one of the two"
        yield Breach(move, message, help, territory=move.destination, rests_on=moves_at(move))
