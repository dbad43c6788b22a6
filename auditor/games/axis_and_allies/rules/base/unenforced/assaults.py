"""Global: landings from an ally's transport, and paratroops."""

from collections.abc import Iterator

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Table
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN
from auditor.games.axis_and_allies.rules.base.unenforced.editions import GLOBAL_NOTES
from auditor.games.axis_and_allies.rules.base.unenforced.kinds import troops_in
from auditor.games.axis_and_allies.rules.base.unenforced.proof import breach, has_position
from auditor.games.axis_and_allies.rules.base.unenforced.scrambling import scramblers
from auditor.games.axis_and_allies.rules.base.unenforced.this_turn import landings
from auditor.games.axis_and_allies.rules.base.units import may_hold_bid
from auditor.games.axis_and_allies.typed.shipping import bulk, friendly, room
from auditor.kit import Check, Finding, listed

ESCORT = BASE_RULES.rule(
    "aa/unescorted-landing",
    source=GLOBAL_NOTES,
    summary="an assault from an ally's transport needs an escort if the defender could scramble",
    explanation="""
        For Global, with a map and the position. Any warship or aircraft of the attacker's own in the zone is an escort.
        The troops are taken to be on the attacker's own transports as far as those have room.
    """,
    has_examples=False,
)


@ESCORT.on(PhaseEnd)
def escort_the_ally(end: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    if game.edition.name != "global" or end.step.phase != Phase.COMBAT_MOVE:
        return
    player, assaults = game.turn.player, list(landings(game))
    if not (assaults and has_position(game, check)):
        return
    for zone, move in dict(assaults).items():
        own = game.now.units_of(zone, player)
        ships = {name: count for name, count in own.items() if (unit := game.unit(name)) and not unit.land}
        troops = troops_in(game, (other for beach, other in assaults if beach == zone))
        escorted = any((unit := game.unit(name)) and (unit.attack or unit.defense) for name in ships)
        if escorted or not room(game, ships) < bulk(game, troops) <= room(game, friendly(game, game.now.stack(zone))):
            continue
        if bases := scramblers(game, zone, proven=True):
            message = (
                f"the {player} land from an ally's transport in {zone} with no escort, "
                f"and the defender could scramble from {listed(bases)}"
            )
            doubt = game.now.doubt(UNITS.of(zone))
            reason = doubt.told() if doubt else BIDS_UNSEEN if may_hold_bid(game, zone, player) else None
            yield from breach(check, game, move, message, "send a warship or an aircraft", doubt=reason, territory=zone)


PARATROOPS = BASE_RULES.rule(
    "aa/paratroop-targets",
    source=GLOBAL_NOTES,
    summary="the paratroops from one air base all attack the same territory",
    explanation="For Global. These are the moves of the Airborne Attack Move.",
)


@PARATROOPS.on(Move)
def drop_in_one_place(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if game.edition.name != "global" or game.step is None or "airborne" not in game.step.name.lower():
        return
    first = check.notes(dict[tuple[object, str], str]).setdefault((game.turn, move.origin), move.destination)
    if first != move.destination:
        message = f"paratroops from {move.origin} attack both {first} and {move.destination}"
        yield from breach(check, game, move, message, "send them all to one of the two", territory=move.destination)
