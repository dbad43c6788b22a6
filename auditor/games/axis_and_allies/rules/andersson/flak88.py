"""88s: German AA guns that fire at armor."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.examples import east_europe
from auditor.games.axis_and_allies.battle.faults import Fault, Topic
from auditor.games.axis_and_allies.battle.overflights import overflights
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.tables import AIRCRAFT, EVERY_TARGET, Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.boards.classic import ASSAULT_GUNS
from auditor.games.axis_and_allies.events import Phase, Step, Volley
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.andersson.options import BENEFITS, PACK
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.games.axis_and_allies.typed import Declaration
from auditor.kit import Check, Finding, Setting

GROUP, _SOURCE = "flak88", "Andersson, 88s"
_GUN, _ARMOR, _OWNER = "aaGun", "armour", "Germans"
_clause = clauses(ANDERSSON_RULES, _SOURCE)


def _tanks(*lines: str, attackers: str = "2 arm") -> str:
    return east_europe(attackers, "2 inf, 1 aa", *lines)


_AT_ARMOR = "Germany rolls aa at armor: 3 4"
_MISSES = ("Russia rolls 2 arm: 5 6", "Germany rolls 2 inf: 4 5")
_MISSES_WITH_AIR = ("Russia rolls 2 arm: 5 6; 1 ftr: 6", "Germany rolls 2 inf: 4 5")

GERMANY_ONLY = _clause(
    "aa/flak88-germany-only",
    summary="only a defending German AA gun fires at armor",
    explanation="A gun that Germany has captured counts as German.",
    group="flak88",
)
DECLARATION = Setting(
    "flak88-declaration",
    "by-first-shot",
    "Whether the gun's first shot declares its target, or an `aims` line is needed to fire at armor.",
    choices=("by-first-shot", "explicit"),
)
MODE_DECLARED = _clause(
    "aa/flak88-mode-declared",
    summary="the choice between armor and aircraft is made in the first round",
    explanation="""
        Write `Germany aims aa at armor`, or let the gun's first-round shot say it. A gun that does neither is an
        anti-aircraft gun for that battle.
    """,
    settings=[DECLARATION],
    group="flak88",
)
OVERFLIGHT_BINDS = Setting(
    "flak88-overflight-binds",
    False,
    "Whether a gun that has fired at passing aircraft this turn must keep to aircraft.",
)
MODE_FIXED = _clause(
    "aa/flak88-mode-fixed",
    summary="the gun keeps to armor, or to aircraft, for the whole battle",
    explanation="Having fired at aircraft that only flew over does not bind it.",
    settings=[OVERFLIGHT_BINDS],
    group="flak88",
)
DICE = _clause(
    "aa/flak88-dice",
    summary="the gun rolls a die for each attacking armor in every round, or for each aircraft once",
    explanation="The armor is counted afresh in each round.",
    group="flak88",
)
HIT = Setting("flak88-hit", 1, "The highest face on which an 88 destroys an armor.")
_ONE_DOWN = ("Russia loses 1 arm", "Russia rolls 1 arm: 5", "Germany rolls 2 inf: 4 5")
HIT_NUMBER = _clause(
    "aa/flak88-hit-number",
    summary="an 88 destroys an armor on a 1",
    explanation="The text gives no number, so the AA gun's own is used. Its hits fall on armor only.",
    settings=[HIT],
    group="flak88",
)
ALONE = Setting("flak88-alone-fires", False, "Whether a gun with no other defenders fires before it is captured.")
NO_RETURN_FIRE = _clause(
    "aa/flak88-no-return-fire",
    summary="armor that an 88 hits does not fire",
    explanation="So the gun fires first in each round. One that stands alone is captured without a battle.",
    settings=[ALONE],
    group="flak88",
)


@amends_battles(PACK, GROUP)
def eighty_eights(tables: Tables, scene: Scene) -> None:
    if not scene.is_battle or scene.at_sea:
        return
    tables.set(GERMANY_ONLY, Who(types=[_GUN], aim=_ARMOR), dice=0)
    guns = Who(side="defender", types=[_GUN], owners=[_OWNER])
    if not any(map(guns.includes, scene.armies["defender"])):
        return
    mode, objection = _mode(scene)
    tables.set(DICE, replace(guns, first_round=False), dice=0)
    tables.set(objection.clause if objection else DICE, guns, volleys=1)
    if objection:
        tables.objections.append(objection)
        tables.set(DICE, replace(guns, aim=AIRCRAFT), dice=1)
    alone = all(scene.stats(unit).infrastructure for unit in scene.armies["defender"])
    for aim in (_ARMOR, "") if mode == _ARMOR else (_ARMOR,):
        firing = replace(guns, aim=aim)
        tables.set(DICE, firing, dice=1, per_target=EVERY_TARGET, optional=objection is not None)
        tables.set(HIT_NUMBER, firing, strength=scene[HIT], targets=Who(types=[_ARMOR]))
        tables.set(NO_RETURN_FIRE, firing, wave=Wave.GUNS, preemptive=True)
        if alone and not scene[ALONE]:
            tables.set(NO_RETURN_FIRE, firing, dice=0)


def _mode(scene: Scene) -> tuple[str, Fault | None]:
    """What the gun fires at in this battle, and the first line that goes against that."""
    aims = scene.declared("aim")
    shots = [volley for volley in scene.course.dice if volley.purpose == "aa"]
    lines = [line for line in scene.course.events if isinstance(line, Volley | Declaration) and line in (*aims, *shots)]
    if not lines:
        return AIRCRAFT, None
    first = lines[0]
    no_aircraft = not any(scene.stats(unit).air for unit in scene.armies["attacker"])
    mode = first.target or (_ARMOR if no_aircraft and scene.game.typed else AIRCRAFT)
    if mode == _ARMOR and (first.combat_round or 1) > 1:
        message = f"the gun is first turned on armor in round {first.combat_round}"
        return AIRCRAFT, Fault(Topic.ORDER, first, message, clause=MODE_DECLARED)
    if mode == _ARMOR and scene[DECLARATION] == "explicit" and first not in aims:
        help = "put `Germany aims aa at armor` before its dice"
        return mode, Fault(Topic.ORDER, first, "the gun fires at armor undeclared", help, MODE_DECLARED)
    if (
        mode == _ARMOR
        and scene[OVERFLIGHT_BINDS]
        and scene.territory in (s.territory for s in overflights(scene.game.turn))
    ):
        message = "the gun fires at armor, having fired at passing aircraft in this turn"
        return mode, Fault(Topic.ORDER, first, message, clause=MODE_FIXED)
    for line in lines:
        if line.target in {_ARMOR, AIRCRAFT} - {mode}:
            message = f"the gun is turned on {line.target}, having been aimed at {mode}"
            return mode, Fault(Topic.ORDER, line, message, clause=MODE_FIXED)
    return mode, None


_OPENING = "game Axis & Allies Classic\n{}round 1, Russia\nbuy 8 inf"
PAIRING = ANDERSSON_RULES.rule(
    "aa/flak88-pairing",
    source=_SOURCE,
    summary="88s should be in play if Russia starts with Assault Guns",
    explanation="The author advises this for balance, so it is a notice about the settings and nobody's fault.",
    group="assault-guns",
    example_settings={f"{PACK}.{GROUP}": False},
)


@PAIRING.on(Step)
def advise_pairing(step: Step, game: Table, check: Check) -> Iterator[Finding]:
    if step.phase in (Phase.SETUP, Phase.BID) or check.terms.has(PACK, GROUP) or not check.first_time():
        return
    if check[BENEFITS] or (step.round == 1 and ASSAULT_GUNS in game.now.techs_of("Russians")):
        message = "Russia starts with Assault Guns, but Germany has no 88s to answer them"
        yield check.notice(step, message, help=f"set {PACK}.{GROUP}=true")
