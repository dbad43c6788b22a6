"""Artillery in a land battle, and against aircraft."""

from auditor.games.axis_and_allies import ARTILLERY_RULES
from auditor.games.axis_and_allies.battle.armies import AFIELD, types_of
from auditor.games.axis_and_allies.battle.course import by_type
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.tables import Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.events import Loss
from auditor.games.axis_and_allies.rules.artillery import AA_GUN, ARTILLERY, PACK
from auditor.games.axis_and_allies.rules.artillery.landings import amphibious_assault
from auditor.games.axis_and_allies.rules.artillery.piece import ORDINARY_UNIT, REPLACES_AA
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.kit import Setting

_clause = clauses(ARTILLERY_RULES, "Baker, basic artillery rules")

ATTACK = Setting("attack", 2, "The highest face on which attacking artillery hits.")
DEFENCE = Setting("defence", 2, "The highest face on which defending artillery hits.")
_ONE_FALLS = ("Russia loses 1 inf", "Russia rolls 1 inf: 5")
COMBAT_VALUE = _clause(
    "aa/artillery-combat-value",
    summary="artillery rolls one die, and hits on a 2",
    explanation="That holds in attack and in defence.",
    settings=[ATTACK, DEFENCE],
)
_GUNS = ("Germany rolls 1 art: 4", "Russia rolls 1 art: 5")
_INFANTRY = ("Germany rolls 2 inf: 3 4", "Russia rolls 2 inf: 5 6")
FIRE_ORDER = _clause(
    "aa/artillery-fire-order",
    summary="in each round attacking artillery fires first, then defending artillery, then the rest",
    explanation="""
        A dice server rolls all of one side and then all of the other. The order of such a round is not judged, only
        the number of its dice.
    """,
)
ATTACKER_PREEMPTIVE = _clause(
    "aa/artillery-attacker-preemptive",
    summary="units that attacking artillery hits do not fire",
    explanation="That goes for defending artillery too.",
)
LOSSES = Setting(
    "artillery-losses",
    "owner-chooses",
    "Which attackers fall to defending artillery.",
    choices=("owner-chooses", "unfired-first"),
)
DEFENDER_PREEMPTIVE = _clause(
    "aa/artillery-defender-preemptive",
    summary="units that defending artillery hits are removed before the other attackers fire",
    explanation="The attacker picks the loss, and may pick artillery that has already fired.",
    settings=[LOSSES],
)
ONCE = _clause(
    "aa/artillery-once-per-round",
    summary="artillery fires once in a round",
    explanation="Having fired first, it does not fire again with the other units.",
)
IN_RAIDS = Setting(
    "sbr-artillery",
    "first",
    "Whether artillery fires before the bombs fall, or at the same moment.",
    choices=("first", "simultaneous"),
)
_BOMBS = "UK bombs with 3 bmb: 1 2 3"
ANTI_AIR = clauses(ARTILLERY_RULES, "Baker, artillery as antiaircraft guns")(
    "aa/artillery-anti-air",
    summary="against aircraft, each artillery still rolls one die a round, and hits on a 2",
    explanation="""
        In a battle it is the unit's one shot, and the attacker picks the loss. A raid is one round, in which the
        artillery fires before the bombs fall. Rockets are launched from artillery, at the range that `aa/rockets` sets.
    """,
    settings=[IN_RAIDS],
)


@amends_battles(PACK)
def artillery_fire(tables: Tables, scene: Scene) -> None:
    if scene.at_sea or scene.is_air_battle:
        return
    both = Who(types=[ARTILLERY])
    attacking, defending = Who(types=[ARTILLERY], side="attacker"), Who(types=[ARTILLERY], side="defender")
    tables.set(REPLACES_AA, Who(types=[AA_GUN]), dice=0)
    tables.set(ORDINARY_UNIT, both, hit_points=1)
    tables.set(ONCE, both, volleys=1)
    if scene.is_raid:
        first = scene[IN_RAIDS] == "first"
        tables.set(ANTI_AIR, defending, strength=scene[DEFENCE], dice=1, preemptive=first)
        return
    aircraft = any(scene.stats(unit).air for unit in scene.armies["attacker"])
    tables.set(COMBAT_VALUE, attacking, strength=scene[ATTACK], dice=1)
    tables.set(COMBAT_VALUE, defending, strength=scene[DEFENCE])
    tables.set(ANTI_AIR if aircraft else COMBAT_VALUE, defending, dice=1)
    tables.set(FIRE_ORDER, attacking, wave=Wave.ATTACKING_ARTILLERY)
    tables.set(FIRE_ORDER, defending, wave=Wave.DEFENDING_ARTILLERY)
    tables.set(ATTACKER_PREEMPTIVE, attacking, preemptive=True)
    tables.set(DEFENDER_PREEMPTIVE, defending, preemptive=True)
    if scene[LOSSES] == "unfired-first":
        _spare_the_guns(tables, scene)
    amphibious_assault(tables, scene)


def _spare_the_guns(tables: Tables, scene: Scene) -> None:
    """While a type that has yet to fire outlives the battle, the hits must fall on such units."""
    lost = by_type(scene.course.share(scene.course.all(Loss), "attacker").items())
    unfired = types_of({unit: n for unit, n in scene.armies["attacker"].items() if unit.role in AFIELD}) - lost
    if unfired.keys() - {ARTILLERY}:
        others = Who(types=scene.types(lambda unit: unit.name != ARTILLERY))
        tables.set(DEFENDER_PREEMPTIVE, Who(types=[ARTILLERY], side="defender"), targets=others)
