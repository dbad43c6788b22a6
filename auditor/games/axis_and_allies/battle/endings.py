"""How a fight ends: who is said to have won a battle, and what the bombers of a raid rolled."""

from collections import Counter

from auditor.games.axis_and_allies.battle import totals
from auditor.games.axis_and_allies.battle.armies import FIGHTING, Armies, Army, Role, types_of
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.faults import between, named
from auditor.games.axis_and_allies.battle.tables import Situation, Tables
from auditor.games.axis_and_allies.events import Capture, Loss
from auditor.games.axis_and_allies.facts import TECHS
from auditor.games.axis_and_allies.rules.base.battles import BOMBS, RESULT
from auditor.kit import Breach, Missing, Remarks, counted


def faults(field: Battlefield, tables: Tables, left: Armies) -> Remarks:
    if field.is_raid:
        yield from _bombs(field, tables, left["attacker"])
    elif field.is_battle and field.traits.enforced:
        yield from totals.at_the_end(field, left)
    elif field.is_battle:
        yield from _result(field, tables, left)


def _result(field: Battlefield, tables: Tables, left: Armies) -> Remarks:
    log = field.log
    captures = [capture for capture in log.all(Capture) if capture.territory == field.territory]
    result, attackers, defenders = log.result, left["attacker"], types_of(field.fighting(left["defender"]))
    won = result is not None and result.winner is not None and log.side_of(result.winner) == "attacker"
    at = result or next(iter(captures), None)
    if at is None:
        return
    if (won or captures) and defenders and log.dice:
        message = f"the dice and losses that are given leave {named(defenders)} defending {field.territory}"
        yield Missing(at, message, "add the rounds that are missing", rule=RESULT)
    if captures and not any(field.stats(unit).land for unit in attackers if unit.role in FIGHTING):
        message = f"{field.territory} is taken with no land unit left, and aircraft cannot capture"
        yield Breach(at, message, rule=RESULT)
    elif result and result.survivors and result.winner:
        standing = types_of(left[log.side_of(result.winner)])
        captured = field.types(lambda unit: unit.infrastructure)
        if extra := (Counter(result.survivors) - standing).keys() - captured:
            actual = named({name: standing[name] for name in extra})
            claimed = named({name: result.survivors[name] for name in extra})
            spoils = (unit for unit in field.armies["defender"] if won and unit.type in extra)
            clause = next((tables.profile(unit, Situation("defender")).clause("hit_points") for unit in spoils), None)
            message = f"the {result.winner} end with {claimed}, but their losses leave {actual}"
            yield Breach(result, message, rule=clause or RESULT)


def _bombs(field: Battlefield, tables: Tables, left: Army) -> Remarks:
    volleys, bombings = field.log.bomb_dice, field.log.bombings
    faces = [face for volley in volleys for face in volley.faces or ()]
    if not faces:
        if bombings and field.traits.owes_dice:
            message = f"the bombers' dice over {field.territory} are not given"
            yield Missing(bombings[0], message, "add them, as in `UK bombs with 1 bmb: 4`", rule=BOMBS)
        return
    guns = [tables.profile(unit, Situation("defender")) for unit in field.armies["defender"]]
    simultaneous = any(gun.fires and not gun.preemptive for gun in guns)
    aircraft = field.armies["attacker"] if simultaneous else left
    bombers = Counter({unit: count for unit, count in aircraft.items() if field.stats(unit).strategic_bomber})
    most = sum(count * field.stats(unit).attack_rolls for unit, count in bombers.items())
    least = sum(n * field.stats(unit).attack_rolls for unit, n in bombers.items() if unit.role == Role.RAIDER)
    if field.option("Low Luck for Bombing and Territory Damage") or field.option("LHTR Heavy Bombers"):
        least = 0
    if not least <= len(faces) <= most:
        doubt = field.game.now.doubt(TECHS.of(field.attacker))
        clauses = (gun.clause("preemptive") for gun in guns)
        clause = next(filter(None, clauses), None) if field.log.all(Loss) and len(faces) > most else None
        message = f"{counted(len(faces), 'die is', 'dice are')} rolled for damage, where {named(types_of(bombers))}"
        message += f" got through and {between(least, most, 'die is', 'dice are')} due"
        yield Breach(volleys[0], message, rule=clause or BOMBS, rests_on=[doubt if bombers else None])
    top = max((_top_face(field, name) for name in types_of(bombers)), default=max(faces))
    if max(faces) > top and not (field.option("LHTR Heavy Bombers") and max(faces) == top + 1):
        yield Breach(volleys[0], f"a bomber's die shows {max(faces)}, and can give {top} at most", rule=BOMBS)


def _top_face(field: Battlefield, name: str) -> int:
    options = field.board.units[name].options
    sides = max(options.number("bombingMaxDieSides", -1), field.board.dice_sides)
    return sides + max(0, options.number("bombingBonus"))
