"""Who may attack whom, and how often."""

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.replay.moments import Battle, Impulse
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.rules import base_rule
from auditor.kit import Check, Query, Remarks, listed

_SECOND_IMPULSE = "if this is the second impulse, put its heading above"

ADJACENT = base_rule(
    "trc/attack-positions",
    summary="attackers stand next to the hex that they attack, and all who stand in it defend",
    explanation="""
        It is checked for units whose hexes are sure. An attack from afar asks for a ruling, since a move may be missing
        from the log. So does a defender that cannot have reached the hex, or a combat unit there that no attack names.
    """,
)


@ADJACENT.on(Impulse)
def attack_from_afar(impulse: Impulse, game: State, check: Check) -> Remarks:
    for battle in impulse.fought:
        if not battle.attackers or any(None in hexes for hexes in battle.stations.values()):
            check.not_checked("the log does not give the hex of every unit that attacks", "name and place each")
        # One that has passed through the hex of its automatic victory breaks another clause.
        afar = [unit for unit in game.too_far_to_attack(battle) if not (battle.is_av and game.trespass(unit, battle))]
        if not (afar and check.knows(facts.ORDERS, battle.fact)):
            continue
        where = listed(f"{unit.name} at {battle.stations[unit][-1]}" for unit in afar)
        message = f"{battle.attack.target} is attacked from further off than the next hex, by {where}"
        help = f"if a move is missing from the log, add it above the attack: `{afar[0].name}: move to HEX`"
        yield Query(battle.attack, message, help, rests_on=[facts.GRID, None if battle.attack.hexes else facts.PLACES])


@ADJACENT.on(Battle)
def find_the_defenders(battle: Battle, game: State, check: Check) -> Remarks:
    attack = battle.attack
    for unit in battle.defenders if attack.hexes else ():
        place = game.units.standing_at(unit)
        if place and place not in attack.hexes and not _may_have_come(unit, place, attack.hexes, game):
            message = f"{unit.name} is attacked at {attack.target}, but the log has it at {place}"
            help = f"correct the hex or, if it has moved, have its owner say so: `{unit.name}: at {attack.hexes[0]}`"
            yield Query(attack, message, help, once=(battle, unit))


def _may_have_come(unit: Unit, place: str, hexes: tuple[str, ...], game: State) -> bool:
    spare, distance = game.stays.spare_impulses(unit), min(game.map.distance(place, each).least for each in hexes)
    return spare > 0 and (unit.movement_factor is None or distance <= spare * unit.movement_factor)


@ADJACENT.on(Impulse)
def leave_out_a_defender(impulse: Impulse, game: State, check: Check) -> Remarks:
    for battle in impulse.fought:
        left_out = [unit for unit in battle.left_out if unit.is_combat_unit and unit not in impulse.battles_of]
        if names := list(dict.fromkeys(unit.name for unit in left_out)):
            message = f"the defence of {battle.attack.target} leaves out {listed(names)}, which the log has there too"
            help = "name every unit in the hex, or log the move that took it away"
            yield Query(battle.attack, message, help, rests_on=[battle.fact, facts.ORDERS])


ONCE = base_rule(
    "trc/one-attack",
    summary="a hex is rolled for once in an impulse, and a unit fights once",
    explanation="""
        A second die for one hex, or a second attack by or on one unit, asks for a ruling, since a heading may be
        missing. For the units of a 10-1 attack, trc/av-no-further-attack speaks.
    """,
)


@ONCE.on(Impulse)
def fight_twice(impulse: Impulse, game: State, check: Check) -> Remarks:
    resolved_at: dict[str, Battle] = {}
    fought_by: dict[Unit, Battle] = {}
    for battle in impulse.fought:
        attack, message = battle.attack, None
        keys = battle.places if battle.outcome or battle.result else ()
        again = [unit for unit in battle.units if unit in fought_by and not _is_bound(unit, battle, fought_by[unit])]
        if first := next((resolved_at[key] for key in keys if key in resolved_at), None):
            message = f"{attack.target} is rolled for twice in one impulse: {_told(first)}, and then {_told(battle)}"
        elif again:
            first = fought_by[again[0]]
            names = listed(unit.name for unit in again if fought_by[unit] is first)
            message = f"{names} fought at {first.attack.target} and again at {attack.target}, in one impulse"
        if first and message:
            rests_on = [facts.IMPULSE, battle.fact, first.fact]
            yield Query(attack, message, f"the first attack stands; {_SECOND_IMPULSE}", rests_on=rests_on)
        resolved_at |= dict.fromkeys(keys, battle)
        fought_by |= dict.fromkeys(battle.units, battle)


def _is_bound(unit: Unit, *battles: Battle) -> bool:
    return unit in battles[0].attackers and any(battle.is_av for battle in battles)


def _told(battle: Battle) -> str:
    die = f"die {battle.result.die}" if battle.result and battle.result.die else None
    return ", ".join(filter(None, (die, battle.outcome)))
