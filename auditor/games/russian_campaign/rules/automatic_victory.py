"""What the units of a 10-1 attack may not do afterwards."""

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.events import Position
from auditor.games.russian_campaign.replay.moments import Appearance, Battle, Impulse, Movement
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.rules import rule_16_2
from auditor.kit import Breach, Check, Missing, Query, Remarks, Setting, listed

_STAY = "it must stay where it is until the next impulse"

NO_MOVE = rule_16_2(
    "trc/av-no-further-move",
    summary="units in an attack at {av-odds}-1 move no further in that impulse",
    explanation="""
        Not even into the emptied hex, through which other units may pass. An attack counts if it is marked `AV` or its
        odds reach {av-odds}-1, with a Stuka's or a barrage's shift. Lines are taken in the order written, but a path
        into the hex attacked comes after the attack wherever it stands.
    """,
)


@NO_MOVE.on(Movement)
def move_after_victory(movement: Movement, game: State, check: Check) -> Remarks:
    move, unit, origin = movement
    won = _victories(unit, game)
    if not won or (isinstance(move, facts.Unlogged) and game.is_approach(movement, won[0])):
        return
    message = f"{unit.name} moves after its automatic victory at {won[0].attack.target}"
    kind, help = Breach, _STAY
    if game.is_approach(movement, won[0]):
        kind, help = Query, "this looks like the move that led up to the attack: if so, write it above the attack"
    rests_on = [facts.IMPULSE, won[0].fact, facts.really_moved(move)]
    evidence = game.map.picture(origin, move.steps, 0)
    yield kind(move, message, help, rests_on=rests_on, once=(unit, won[0]), evidence=evidence)


@NO_MOVE.on(Appearance)
def turn_up_elsewhere(seen: Appearance, game: State, check: Check) -> Remarks:
    """A unit with no known hex fought from one beside the target, so any other hex means a move."""
    line, unit = seen
    if not (isinstance(line, Position) and line.hex) or game.units.standing_at(unit):
        return
    for battle in _victories(unit, game):
        targets = battle.attack.hexes
        if targets and not any(1 in game.map.distances(line.hex, target) for target in targets):
            message = (
                f"{unit.name} is at {line.hex} after its automatic victory at {battle.attack.target}, so it has moved"
            )
            yield Query(line, message, _STAY, rests_on=[facts.IMPULSE, facts.GRID, battle.fact], once=(unit, battle))


@NO_MOVE.on(Battle)
def move_before_victory(battle: Battle, game: State, check: Check) -> Remarks:
    """The hex was held until the attack, so a path into it runs on after the attack, wherever it is written."""
    for unit in battle.attackers if battle.is_av else ():
        if trespass := game.trespass(unit, battle):
            (move, _, origin), step = trespass
            message = f"{unit.name} moves into {move.steps[step].hex}, which its own automatic victory empties"
            rests_on = [facts.IMPULSE, battle.fact, facts.really_moved(move)]
            evidence = game.map.picture(origin, move.steps, step)
            help = "it must stop next to that hex until the next impulse"
            yield Breach(move, message, help, rests_on=rests_on, once=(unit, battle), evidence=evidence)


def _victories(unit: Unit, game: State) -> list[Battle]:
    return [battle for battle in game.impulse.battles_of.get(unit, ()) if battle.is_av and unit in battle.attackers]


SIDES = Setting("av-sides", "both", "Who may win a battle automatically.", choices=("both", "axis"))
NO_ATTACK = rule_16_2(
    "trc/av-no-further-attack",
    summary="units in an attack at {av-odds}-1 make no other attack in that impulse",
    explanation="""
        That bars a second automatic victory too. The ban ends with the impulse, so they may fight again in the second.
        Either side may make such an attack.
    """,
    settings=[SIDES],
)


@NO_ATTACK.on(Battle)
def attack_after_victory(battle: Battle, game: State, check: Check) -> Remarks:
    attack = battle.attack
    if attack.automatic and game.clock.side == "Soviet" and check[SIDES] == "axis":
        message = f"the Soviet attack on {attack.target} is won automatically, which only the Axis may do"
        yield Breach(
            attack,
            message,
            f"roll for it, since your rules allow this only to the Axis ({SIDES.key})",
            once=(battle, "side"),
        )
    clashes = {
        unit.name: other
        for unit in battle.attackers
        for other in game.impulse.battles_of.get(unit, ())
        if other is not battle and unit in other.attackers and (other.is_av or battle.is_av)
    }
    if clashes:
        other = next(iter(clashes.values()))
        victory, second = (other, battle) if other.is_av else (battle, other)
        both = f"the automatic victory at {victory.attack.target} and in the attack on {second.attack.target}"
        message = f"{listed(clashes)} took part in {both}, in one impulse"
        rests_on = [facts.IMPULSE, battle.fact, other.fact]
        yield Breach(attack, message, "make the other attack with other units", rests_on=rests_on, once=battle)


@NO_ATTACK.on(Impulse)
def name_the_attackers(impulse: Impulse, game: State, check: Check) -> Remarks:
    battles = impulse.fought
    unnamed = [battle for battle in battles if not battle.attackers]
    if unnamed and any(battle.is_av for battle in battles) and (len(battles) > 1 or impulse.moves):
        attack = unnamed[0].attack
        message = f"the units that attack {attack.target} are not named, and this impulse has an automatic victory"
        yield Missing(attack, message, "name them, as in `K14: 39Pz, 41Pz v 3A, 10-1`", once="attackers")
