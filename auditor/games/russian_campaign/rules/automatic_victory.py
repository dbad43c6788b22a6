"""What the units of a 10-1 attack may not do afterwards."""

from collections.abc import Iterator

from auditor.games.russian_campaign import SECOND_EDITION
from auditor.games.russian_campaign.battles import Battle
from auditor.games.russian_campaign.moments import ImpulseEnd, Movement
from auditor.games.russian_campaign.rules.common import ADD_HEADING, accuse, ask
from auditor.games.russian_campaign.state import State
from auditor.kit import Check, Finding, Setting, listed

_VICTORY = "Jul/Aug 1941, clear, German impulse 1\nK14: 39Pz, 41Pz, 56Pz, 57Pz v 3A, 30-3 = 10-1, AV"

NO_MOVE = SECOND_EDITION.rule(
    "trc/av-no-further-move",
    source="rule 16.2",
    summary="units in a 10-1 attack move no further in that impulse",
    explanation="""
        Not even into the emptied hex, through which other units may pass. An attack counts if it is marked `AV` or
        its odds reach 10-1, with a Stuka's or a barrage's shift. Lines are taken in the order written.
    """,
)


@NO_MOVE.on(Movement)
def move_after_victory(movement: Movement, game: State, check: Check) -> Iterator[Finding]:
    move, unit, origin = movement
    won = [battle for battle in game.impulse.battles_of.get(unit, ()) if battle.is_av and unit in battle.attackers]
    if not won or not check.first_time(unit, won[0]):
        return
    message = f"{unit.name} moves after its 10-1 attack on {won[0].attack.target}"
    evidence = game.map.picture(origin, move.steps, 0)
    if game.clock.impulse is None:
        yield check.unverified(move, f"{message}, perhaps in the same impulse", help=ADD_HEADING)
    elif _is_the_approach(movement, won[0], game):
        help = "this looks like the move that led up to the attack: if so, write it above the attack"
        yield check.ruling(move, message, help=help, evidence=evidence)
    else:
        yield accuse(check, move, message, help="it must stay where it is until the next impulse", evidence=evidence)


def _is_the_approach(movement: Movement, battle: Battle, game: State) -> bool:
    start, end, targets = movement.origin, movement.move.destination, battle.attack.hexes
    if not (start and end and targets) or movement.unit in game.impulse.moves:
        return False
    was_away = all(game.map.distance(start, target).least > 1 for target in targets)
    return was_away and any(1 in game.map.distances(end, target) for target in targets)


SIDES = Setting("av-sides", "both", "Who may win a battle automatically.", choices=("both", "axis"))
NO_ATTACK = SECOND_EDITION.rule(
    "trc/av-no-further-attack",
    source="rule 16.2",
    summary="units in a 10-1 attack make no other attack in that impulse",
    explanation="""
        That bars a second 10-1 attack too. The ban ends with the impulse, so they may fight again in the second.
        Either side may make such an attack.
    """,
    settings=[SIDES],
)


@NO_ATTACK.on(Battle)
def attack_after_victory(battle: Battle, game: State, check: Check) -> Iterator[Finding]:
    attack = battle.attack
    if attack.automatic and game.clock.side == "Soviet" and check[SIDES] == "axis" and check.first_time(battle, "side"):
        message = f"the Soviet attack on {attack.target} is won automatically, which only the Axis may do"
        yield check.violation(attack, message, help=f"roll for it, since {SIDES.key} is axis")
    clashes = {
        unit.name: other
        for unit in battle.attackers
        for other in game.impulse.battles_of.get(unit, ())
        if other is not battle and unit in other.attackers and (other.is_av or battle.is_av)
    }
    if clashes and check.first_time(battle):
        other = next(iter(clashes.values()))
        victory, second = (other, battle) if other.is_av else (battle, other)
        message = (
            f"{listed(clashes)} took part in the 10-1 attack on {victory.attack.target} "
            f"and in the attack on {second.attack.target}"
        )
        if game.clock.impulse is None:
            yield check.unverified(attack, f"{message}, perhaps in the same impulse", help=ADD_HEADING)
        else:
            yield check.violation(attack, f"{message}, in one impulse", help="make the other attack with other units")


@NO_ATTACK.on(ImpulseEnd)
def name_the_attackers(_: ImpulseEnd, game: State, check: Check) -> Iterator[Finding]:
    battles = list(game.impulse.battles.values())
    unnamed = [battle for battle in battles if not battle.attackers]
    victories = [battle for battle in battles if battle.is_av]
    if victories and unnamed and (len(battles) > 1 or game.impulse.moves):
        attack = unnamed[0].attack
        message = f"the units that attack {attack.target} are not named, and this impulse has a 10-1 attack"
        yield from ask(check, attack, message, "name them, as in `K14: 39Pz, 41Pz v 3A, 10-1`")
