"""Artillery in a land battle, and against aircraft."""

from auditor.games.axis_and_allies import ARTILLERY_RULES
from auditor.games.axis_and_allies.battle.armies import FIGHTING, types_of
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.rules.artillery import AA_GUN, ARTILLERY
from auditor.games.axis_and_allies.rules.artillery.landings import amphibious_assault
from auditor.games.axis_and_allies.rules.artillery.piece import ORDINARY_UNIT, REPLACES_AA
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.kit import Setting

_clause = clauses(ARTILLERY_RULES, "Baker, basic artillery rules")

ATTACK = Setting("attack", 2, "The highest face on which attacking artillery hits.")
DEFENCE = Setting("defence", 2, "The highest face on which defending artillery hits.")
COMBAT_VALUE = _clause(
    "aa/artillery-combat-value",
    summary="artillery rolls one die, and hits on a {attack} in attack and a {defence} in defence",
    explanation="That holds in attack and in defence.",
    settings=[ATTACK, DEFENCE],
)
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
    answers=("those that their owner chooses", "first those that have not fired"),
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
    answers=("before", "at the same moment"),
)
ANTI_AIR = clauses(ARTILLERY_RULES, "Baker, artillery as antiaircraft guns")(
    "aa/artillery-anti-air",
    summary="against aircraft, each artillery still rolls one die a round, and hits as it does on land",
    explanation="""
        In a battle it is the unit's one shot, and the attacker picks the loss. A raid is one round, in which the
        artillery fires before the bombs fall. Rockets are launched from artillery, at the range that `aa/rockets` sets.
    """,
    settings=[IN_RAIDS],
)


@amends_battles(ARTILLERY_RULES.name)
def artillery_fire(tables: Tables, field: Battlefield) -> None:
    if field.at_sea or field.is_air_battle:
        return
    both = Who(types=[ARTILLERY])
    attacking, defending = Who(types=[ARTILLERY], side="attacker"), Who(types=[ARTILLERY], side="defender")
    tables.set(REPLACES_AA, Who(types=[AA_GUN]), dice=0)
    tables.set(ORDINARY_UNIT, both, hit_points=1)
    tables.set(ONCE, both, volleys=1)
    if field.is_raid:
        first = field[IN_RAIDS] == "first"
        tables.set(ANTI_AIR, defending, strength=field[DEFENCE], dice=1, preemptive=first)
        return
    aircraft = any(field.stats(unit).air for unit in field.armies["attacker"])
    tables.set(COMBAT_VALUE, attacking, strength=field[ATTACK], dice=1)
    tables.set(COMBAT_VALUE, defending, strength=field[DEFENCE])
    tables.set(ANTI_AIR if aircraft else COMBAT_VALUE, defending, dice=1)
    tables.set(FIRE_ORDER, attacking, wave=Wave.ATTACKING_ARTILLERY)
    tables.set(FIRE_ORDER, defending, wave=Wave.DEFENDING_ARTILLERY)
    tables.set(ATTACKER_PREEMPTIVE, attacking, preemptive=True)
    tables.set(DEFENDER_PREEMPTIVE, defending, preemptive=True)
    if field[LOSSES] == "unfired-first":
        _spare_the_guns(tables, field)
    amphibious_assault(tables, field)


def _spare_the_guns(tables: Tables, field: Battlefield) -> None:
    """While a type that has yet to fire outlives the battle, the hits must fall on such units."""
    lost = field.log.lost("attacker")
    unfired = types_of({unit: n for unit, n in field.armies["attacker"].items() if unit.role in FIGHTING}) - lost
    if unfired.keys() - {ARTILLERY}:
        others = Who(types=field.types(lambda unit: unit.name != ARTILLERY))
        tables.set(DEFENDER_PREEMPTIVE, Who(types=[ARTILLERY], side="defender"), targets=others)
