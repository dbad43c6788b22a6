"""How a fight ends: who is said to have won a battle, and what the bombers of a raid rolled."""

from collections import Counter
from collections.abc import Iterator, Mapping

from auditor.games.axis_and_allies.battle.armies import AFIELD, Army, Role, types_of
from auditor.games.axis_and_allies.battle.faults import Fault, Topic, between, named
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.tables import Moment, Tables
from auditor.games.axis_and_allies.events import Bombing, Capture, Loss, Side, Volley
from auditor.games.axis_and_allies.facts import TECHS
from auditor.kit import counted


def faults(scene: Scene, tables: Tables, left: Mapping[Side, Army]) -> Iterator[Fault]:
    if scene.is_raid:
        guns = (tables.profile(unit, Moment("defender")) for unit in scene.armies["defender"])
        simultaneous = any(gun.fires and not gun.preemptive for gun in guns)
        yield from _bombs(scene, tables, scene.armies["attacker"] if simultaneous else left["attacker"])
    elif scene.is_battle and scene.game.typed:
        yield from _result(scene, tables, left)


def opposed(scene: Scene) -> bool:
    return bool(_fighting(scene, scene.armies["defender"]))


def _fighting(scene: Scene, army: Army) -> Counter[str]:
    return types_of({u: n for u, n in army.items() if u.role in AFIELD and not scene.stats(u).infrastructure})


def _result(scene: Scene, tables: Tables, left: Mapping[Side, Army]) -> Iterator[Fault]:
    course = scene.course
    captures = [capture for capture in course.all(Capture) if capture.territory == scene.territory]
    result, attackers, defenders = course.result, left["attacker"], _fighting(scene, left["defender"])
    won = result is not None and result.winner is not None and course.side_of(result.winner) == "attacker"
    at = result or next(iter(captures), None)
    if at is None:
        return
    if (won or captures) and defenders and course.dice:
        message = f"the dice and losses that are given leave {named(defenders)} defending {scene.territory}"
        yield Fault(Topic.RESULT, at, message, "add the rounds that are missing", proven=False)
    if captures and not any(scene.stats(unit).land for unit in attackers if unit.role in AFIELD):
        yield Fault(Topic.RESULT, at, f"{scene.territory} is taken with no land unit left, and aircraft cannot capture")
    elif result and result.survivors and result.winner:
        standing = types_of(left[course.side_of(result.winner)])
        captured = scene.types(lambda unit: unit.infrastructure)
        if extra := (Counter(result.survivors) - standing).keys() - captured:
            actual = named({name: standing[name] for name in extra})
            claimed = named({name: result.survivors[name] for name in extra})
            spoils = (unit for unit in scene.armies["defender"] if won and unit.type in extra)
            clause = next((tables.profile(unit, Moment("defender")).clause("hit_points") for unit in spoils), None)
            message = f"the {result.winner} end with {claimed}, but their losses leave {actual}"
            yield Fault(Topic.RESULT, result, message, clause=clause)


def _bombs(scene: Scene, tables: Tables, aircraft: Army) -> Iterator[Fault]:
    volleys = [volley for volley in scene.course.all(Volley) if volley.purpose == "bombing"]
    faces = [face for volley in volleys for face in volley.faces or ()]
    bombings = [bombing for bombing in scene.course.all(Bombing) if not bombing.rocket]
    if not faces:
        if scene.game.typed and bombings:
            message = f"the bombers' dice over {scene.territory} are not given"
            yield Fault(Topic.BOMBS, bombings[0], message, "add them, as in `UK bombs with 1 bmb: 4`", proven=False)
        return
    bombers = Counter({unit: count for unit, count in aircraft.items() if scene.stats(unit).strategic_bomber})
    most = sum(count * scene.stats(unit).attack_rolls for unit, count in bombers.items())
    least = sum(n * scene.stats(unit).attack_rolls for unit, n in bombers.items() if unit.role == Role.RAIDER)
    if scene.option("Low Luck for Bombing and Territory Damage") or scene.option("LHTR Heavy Bombers"):
        least = 0
    if not least <= len(faces) <= most:
        doubt = scene.game.now.doubt(TECHS.of(scene.attacker))
        clauses = (tables.profile(unit, Moment("defender")).clause("preemptive") for unit in scene.armies["defender"])
        clause = next(filter(None, clauses), None) if scene.course.all(Loss) and len(faces) > most else None
        message = f"{counted(len(faces), 'die is', 'dice are')} rolled for damage, where {named(types_of(bombers))}"
        message += f" got through and {between(least, most, 'die is', 'dice are')} due"
        yield Fault(Topic.BOMBS, volleys[0], message, clause=clause, proven=not (doubt and bombers))
    top = max((_top_face(scene, name) for name in types_of(bombers)), default=max(faces))
    if max(faces) > top and not (scene.option("LHTR Heavy Bombers") and max(faces) == top + 1):
        yield Fault(Topic.BOMBS, volleys[0], f"a bomber's die shows {max(faces)}, and can give {top} at most")


def _top_face(scene: Scene, name: str) -> int:
    options = scene.board.units[name].options
    sides = max(options.number("bombingMaxDieSides", -1), scene.board.dice_sides)
    return sides + max(0, options.number("bombingBonus"))
