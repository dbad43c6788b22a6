"""Assault guns and SS Panzers in battle."""

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import Tables, Who, amends_battles
from auditor.games.axis_and_allies.board import Support
from auditor.games.axis_and_allies.boards.classic import ASSAULT_GUNS, SS_PANZER
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.kit import Setting

_clause = clauses(ANDERSSON_RULES, "Andersson, assault guns", "assault-guns")


ATTACK = Setting("attack", 2, "The highest face on which supported infantry hits.")
MATCHED = Setting("infantry", 1, "Infantry that each armor supports.")
SUPPORT = _clause(
    "aa/assault-guns-support",
    summary="with Assault Guns, each attacking armor raises one infantry's attack to 2",
    explanation="""
        The pairs are counted afresh in each round. Where the infantry roll together, any of the dice may be the
        supported ones; write `2 inf @2` to say which.
    """,
    settings=[ATTACK, MATCHED],
)
DEFENCE = Setting("defence", 3, "The highest face on which armor hits in defence, with Assault Guns.")
ARMOR_DEFENCE = _clause(
    "aa/assault-guns-armor-defence",
    summary="with Assault Guns, armor defends on a 3",
    explanation="All of that power's armor is improved at once and for nothing. Other powers' armor defends on a 2.",
    settings=[DEFENCE],
)
NOT_SS = _clause(
    "aa/assault-guns-not-ss",
    summary="SS Panzers are not assault guns",
    explanation="They support no infantry, and their defence is not raised.",
)


@amends_battles(ANDERSSON_RULES.name, "assault-guns")
def assault_guns(tables: Tables, field: Battlefield) -> None:
    units = field.board.units
    if not field.is_battle or not {"armour", "infantry"} <= units.keys():
        return
    owners = frozenset(player for player in field.board.players if ASSAULT_GUNS in field.game.now.techs_of(player))
    tables.tech_dependent |= {"armour", "infantry"}
    tables.set(ARMOR_DEFENCE, Who(side="defender", types=["armour"]), strength=units["armour"].defense)
    tables.set(ARMOR_DEFENCE, Who(side="defender", types=["armour"], owners=owners), strength=field[DEFENCE])
    if field.attacker in owners:
        bonus = field[ATTACK] - units["infantry"].attack
        support = Support("armour", frozenset({"infantry"}), bonus=bonus, number=field[MATCHED], kind=ASSAULT_GUNS)
        tables.supports.append((support, NOT_SS if field.count("attacker", SS_PANZER) else SUPPORT))


SS_ATTACK = Setting("attack", 4, "The highest face on which an SS Panzer hits in attack.")
SS_DEFENCE = Setting("defence", 5, "The highest face on which it hits in defence.")
SS_VALUES = clauses(ANDERSSON_RULES, "Andersson, SS Panzers", "ss-panzers")(
    "aa/ss-combat-values",
    summary="an SS Panzer attacks on a 4 and defends on a 5",
    explanation="Each rolls one die.",
    settings=[SS_ATTACK, SS_DEFENCE],
)


@amends_battles(ANDERSSON_RULES.name, "ss-panzers")
def ss_panzers(tables: Tables, field: Battlefield) -> None:
    if field.is_battle:
        tables.set(SS_VALUES, Who(side="attacker", types=[SS_PANZER]), strength=field[SS_ATTACK])
        tables.set(SS_VALUES, Who(side="defender", types=[SS_PANZER]), strength=field[SS_DEFENCE])
