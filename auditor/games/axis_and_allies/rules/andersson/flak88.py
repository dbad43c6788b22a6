"""88s: German AA guns that fire at armor."""

from dataclasses import replace

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.battlefield import Battlefield, overflights
from auditor.games.axis_and_allies.battle.nameless import is_nameless
from auditor.games.axis_and_allies.battle.tables import AIRCRAFT, EVERY_TARGET, Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.boards.classic import ASSAULT_GUNS
from auditor.games.axis_and_allies.events import Phase, Step, Volley
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.andersson.options import BENEFITS
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.kit import Breach, Check, Notice, Remark, Remarks, Setting

GROUP, _SOURCE = "flak88", "Andersson, 88s"
_GUN, _ARMOR, _OWNER = "aaGun", "armour", "Germans"
_clause = clauses(ANDERSSON_RULES, _SOURCE, GROUP)


GERMANY_ONLY = _clause(
    "aa/flak88-germany-only",
    summary="only a defending German AA gun fires at armor",
    explanation="A gun that Germany has captured counts as German.",
)
DECLARATION = Setting(
    "flak88-declaration",
    "by-first-shot",
    "Whether the gun's first shot declares its target, or an `aims` line is needed to fire at armor.",
    choices=("by-first-shot", "explicit"),
    answers=("the first shot does", "a line is needed"),
)
MODE_DECLARED = _clause(
    "aa/flak88-mode-declared",
    summary="the choice between armor and aircraft is made in the first round",
    explanation="""
        Write `Germany aims aa at armor`, or let the gun's first-round shot say it. A gun that does neither is an
        anti-aircraft gun for that battle.
    """,
    settings=[DECLARATION],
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
)
DICE = _clause(
    "aa/flak88-dice",
    summary="the gun rolls a die for each attacking armor in every round, or for each aircraft once",
    explanation="The armor is counted afresh in each round.",
)
HIT = Setting("flak88-hit", 1, "The highest face on which an 88 destroys an armor.")
HIT_NUMBER = _clause(
    "aa/flak88-hit-number",
    summary="an 88 destroys an armor on a {flak88-hit}",
    explanation="The text gives no number, so the AA gun's own is used. Its hits fall on armor only.",
    settings=[HIT],
)
ALONE = Setting("flak88-alone-fires", False, "Whether a gun with no other defenders fires before it is captured.")
NO_RETURN_FIRE = _clause(
    "aa/flak88-no-return-fire",
    summary="armor that an 88 hits does not fire",
    explanation="So the gun fires first in each round. One that stands alone is captured without a battle.",
    settings=[ALONE],
)


@amends_battles(ANDERSSON_RULES.name, GROUP)
def eighty_eights(tables: Tables, field: Battlefield) -> None:
    if not field.is_battle or field.at_sea:
        return
    tables.set(GERMANY_ONLY, Who(types=[_GUN], aim=_ARMOR), dice=0)
    guns = Who(side="defender", types=[_GUN], owners=[_OWNER])
    if not any(map(guns.includes, field.armies["defender"])):
        return
    mode, fault = _mode(field)
    tables.set(DICE, replace(guns, first_round=False), dice=0)
    tables.set(fault.rule if fault else DICE, guns, volleys=1)
    if fault:
        tables.faults.append(fault)
        tables.set(DICE, replace(guns, aim=AIRCRAFT), dice=1)
    alone = all(field.stats(unit).infrastructure for unit in field.armies["defender"])
    for aim in (_ARMOR, "") if mode == _ARMOR else (_ARMOR,):
        firing = replace(guns, aim=aim)
        tables.set(DICE, firing, dice=1, per_target=EVERY_TARGET, optional=fault is not None)
        tables.set(HIT_NUMBER, firing, strength=field[HIT], targets=Who(types=[_ARMOR]))
        tables.set(NO_RETURN_FIRE, firing, wave=Wave.GUNS, preemptive=True)
        if alone and not field[ALONE]:
            tables.set(NO_RETURN_FIRE, firing, dice=0)


def _is_the_guns(volley: Volley, field: Battlefield) -> bool:
    """Dice that name no unit are the gun's if they are aimed, or if no other defender hits on that number."""
    if volley.side != "defender" or not is_nameless(volley):
        return volley.purpose == "aa"
    others = {field.stats(unit).defense for unit in field.armies["defender"]}
    return volley.target is not None or field[HIT] in set(volley.strengths or ()) - others


def _mode(field: Battlefield) -> tuple[str, Remark | None]:
    """What the gun fires at in this battle, and the first line that goes against that."""
    aims = field.declared("aim")
    shots = [volley for volley in field.log.dice if _is_the_guns(volley, field)]
    lines = [line for line in field.log.events if isinstance(line, Volley | Declaration) and line in (*aims, *shots)]
    if not lines:
        return AIRCRAFT, None
    first = lines[0]
    no_aircraft = not any(field.stats(unit).air for unit in field.armies["attacker"])
    mode = first.target or (_ARMOR if no_aircraft and field.traits.declares_house_actions else AIRCRAFT)
    if mode == _ARMOR and field.log.round_of(first) > 1:
        message = f"the gun is first turned on armor in round {field.log.round_of(first)}"
        return AIRCRAFT, Breach(first, message, rule=MODE_DECLARED)
    if mode == _ARMOR and field[DECLARATION] == "explicit" and first not in aims:
        help = "put `Germany aims aa at armor` before its dice"
        return mode, Breach(first, "the gun fires at armor undeclared", help, rule=MODE_DECLARED)
    overflown = (shot.territory for shot in overflights(field.game.turn))
    if mode == _ARMOR and field[OVERFLIGHT_BINDS] and field.territory in overflown:
        message = "the gun fires at armor, having fired at passing aircraft in this turn"
        return mode, Breach(first, message, rule=MODE_FIXED)
    for line in lines:
        if line.target in {_ARMOR, AIRCRAFT} - {mode}:
            message = f"the gun is turned on {line.target}, having been aimed at {mode}"
            return mode, Breach(line, message, rule=MODE_FIXED)
    return mode, None


PAIRING = ANDERSSON_RULES.rule(
    "aa/flak88-pairing",
    source=_SOURCE,
    summary="88s should be in play if Russia starts with Assault Guns",
    explanation="The author advises this for balance, so it is a notice about the settings and nobody's fault.",
    group="assault-guns",
    example_settings={f"{ANDERSSON_RULES.name}.{GROUP}": False},
    looks_back=True,
)


@PAIRING.on(Step)
def advise_pairing(step: Step, game: Table, check: Check) -> Remarks:
    if step.phase in (Phase.SETUP, Phase.BID) or check.terms.has(ANDERSSON_RULES.name, GROUP):
        return
    if check[BENEFITS] or (step.round == 1 and ASSAULT_GUNS in game.now.techs_of("Russians")):
        message = "Russia starts with Assault Guns, but Germany has no 88s to answer them"
        yield Notice(step, message, f"set {ANDERSSON_RULES.name}.{GROUP}=true", once=PAIRING)
