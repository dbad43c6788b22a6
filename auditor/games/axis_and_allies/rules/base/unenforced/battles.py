"""The order in which battles are fought."""

from auditor.games.axis_and_allies.events import Battle, Lineup, Phase, Raid
from auditor.games.axis_and_allies.facts import MOVES
from auditor.games.axis_and_allies.replay import Engagement, PhaseEnd, Table
from auditor.games.axis_and_allies.rules.base.kinds import is_facility
from auditor.games.axis_and_allies.rules.base.turn_queries import fought, landings, was_mauled
from auditor.games.axis_and_allies.rules.base.unenforced import applies, general_rule
from auditor.kit import Breach, Check, Lapse, Remarks

SEQUENCE = general_rule(
    "aa/battle-sequence",
    summary="bombing raids come first, then amphibious assaults, then all other battles",
    explanation="""
        From Anniversary on; earlier editions leave the order to the attacker. An assault includes the sea battle in
        the zone that it is made from. A battle against nobody, or against transports and AA guns alone, may come at
        any time, since TripleA settles those itself. So may one whose troops may have been sunk or turned back at
        sea. It is reported once a turn, and as a notice, since the dice are the same in any order. A raid that follows
        the battle for its own territory is a violation, and under the pack `axis-and-allies-strict` any breach is.
    """,
)
_RAID, _ASSAULT, _OTHER = range(3)
_KINDS = ("bombing raid on", "amphibious assault at", "battle in")
_HELPLESS = {"transport", "aaGun"}


@SEQUENCE.on(PhaseEnd)
def fight_in_order(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase != Phase.COMBAT or not applies(game, check) or not game.edition.battles_in_order:
        return
    if not game.turn.shows(Phase.COMBAT_MOVE):
        check.not_checked("the log does not show which battles were amphibious")
        return
    assaults = {(zone, move.destination) for zone, move in landings(game)}
    amphibious = {place for assault in assaults for place in assault}
    called_off = {beach for zone, beach in assaults if was_mauled(game, {zone})}
    done: list[tuple[int, str]] = []
    lapse = None
    for fight in game.turn.fights:
        territory = fight.opening.territory
        if isinstance(fight.opening, Raid):
            rank = _RAID
        elif isinstance(fight.opening, Battle) and territory not in called_off and _is_contested(fight, game):
            rank = _ASSAULT if territory in amphibious else _OTHER
        else:
            continue
        if before := [each for each in done if each[0] > rank]:
            here = [each for each in before if each[1] == territory]
            earlier, place = max(here or before, key=lambda each: each[0])
            message = f"the {_KINDS[rank]} {territory} is fought after the {_KINDS[earlier]} {place}"
            help = "fight raids first, then amphibious assaults, then the rest"
            if here:  # The battle may have taken away what would have fired at the raid.
                yield Breach(fight.opening, message, help, rests_on=[MOVES.of(territory)])
                return
            lapse = lapse or Lapse(fight.opening, message, help, rests_on=[MOVES.of(territory)])
        done += [(rank, territory)] * ((rank, territory) not in done)
    yield from filter(None, [lapse])


def _is_contested(fight: Engagement, game: Table) -> bool:
    sides = [
        [name for units in lineup.forces.values() for name in units if not is_facility(game, name)]
        for lineup in fight.of(Lineup)
    ]
    return fought(fight) and len(sides) > 1 and not any(_HELPLESS.issuperset(side) for side in sides)
