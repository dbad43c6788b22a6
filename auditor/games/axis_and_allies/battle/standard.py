"""The tables of the base game, as the board and its options give them, and what on a map they cannot express."""

from auditor.games.axis_and_allies.battle.armies import OFF_THE_COAST, Role, Unit
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import (
    AIRCRAFT,
    EVERY_TARGET,
    RETURN_FIRE,
    Profile,
    Situation,
    Tables,
    Wave,
    Who,
    amendments,
)
from auditor.games.axis_and_allies.board import Support, UnitType
from auditor.games.axis_and_allies.events import Raid

_UNSET = ("", "false", "0", "-1")
_UNIT_OPTIONS = ("mayOverStackAA", "willNotFireIfPresent", "damageableAA")


def tables_for(field: Battlefield) -> Tables:
    tables = Tables(lambda unit, situation: _printed(field, unit, situation))
    if field.is_battle:
        tables.supports += [(support, None) for support in field.board.supports]
        _submarines(tables, field)
        _bombardment(tables, field)
        _retreats(tables, field)
        rounds = field.board.options.number("Sea Battle Rounds" if field.at_sea else "Land Battle Rounds", -1)
    else:
        rounds = field.board.options.number("Air Battle Rounds", 1) if field.is_air_battle else 1
    tables.last_round = (rounds, None) if rounds > 0 else None
    tables.set(None, Who(roles=[Role.CARGO]), dice=0, hit_points=0)
    tables.set(None, Who(roles=[Role.BYSTANDER, Role.AIRLIFT]), optional=True)
    if field.is_raid:
        tables.set(None, Who(roles=[Role.ESCORT]), optional=True)
    for amend in amendments(field.game.terms):
        amend(tables, field)
    return tables


def _printed(field: Battlefield, unit: Unit, situation: Situation) -> Profile:
    profile = _ordinary(field, unit, situation)
    return profile if situation.aim in ("", AIRCRAFT) else profile._replace(dice=0)


def _ordinary(field: Battlefield, unit: Unit, situation: Situation) -> Profile:
    stats, attacking = field.stats(unit), situation.side == "attacker"
    hit_points = 0 if stats.infrastructure else stats.hit_points
    if not field.traits.shows_options and unit.type in field.observed.two_hit:
        hit_points = max(2, hit_points)
    if not attacking and (stats.aa_in_raid if field.is_raid else stats.aa_in_battle and field.is_battle):
        return _gun(field, stats, situation, hit_points)
    if not field.is_battle:
        strength = stats.air_attack if attacking else stats.air_defense
        return Profile(strength=strength if field.is_air_battle else 0, hit_points=hit_points)
    dice = stats.attack_rolls if attacking else stats.defense_rolls
    best_die = dice > 1 and (field.option("LHTR Heavy Bombers") or not field.traits.shows_options)
    marine = attacking and stats.options.text("isMarine", "0").lower() not in ("0", "false")  # stronger from the sea
    strength = stats.attack if attacking else stats.defense
    return Profile(strength=strength, dice=dice, inexact=best_die or marine, hit_points=hit_points)


def _gun(field: Battlefield, stats: UnitType, situation: Situation, hit_points: int) -> Profile:
    shots = stats.options.number("maxAAattacks", -1)
    targets = stats.options.names("targetsAA") or field.types(lambda unit: unit.air)
    return Profile(
        strength=stats.aa_strength,
        dice=int(situation.first_round),
        per_target=shots if shots >= 0 else EVERY_TARGET,
        wave=Wave.GUNS,
        preemptive=True,
        targets=Who(types=targets),
        # An engine's guns are aa/battle-flak's to miss, and an air battle may cut a typed raid in two.
        optional=field.traits.enforced or (field.is_raid and any(isinstance(f.opening, Raid) for f in field.earlier)),
        hit_points=hit_points,
    )


def _submarines(tables: Tables, field: Battlefield) -> None:
    submarines = field.types(lambda unit: unit.submarine)
    if not (field.at_sea and submarines):
        return
    destroyers, everything = field.types(lambda unit: unit.destroyer), field.types(lambda unit: True)
    aircraft = field.types(lambda unit: unit.air)
    revised = field.option("WW2V2")
    both_strike = revised or field.option("Defending Subs Sneak Attack")
    tables.set(None, Who(types=submarines), targets=Who(types=everything - aircraft))
    if revised:
        tables.set(None, Who(types=submarines), wave=Wave.SUBMARINES)
    striking = Who(types=submarines, side=None if both_strike else "attacker", no_enemy=destroyers)
    tables.set(None, striking, wave=Wave.SUBMARINES, preemptive=True)
    if field.option("Air Attack Sub Restricted"):
        tables.set(None, Who(types=aircraft, no_friend=destroyers), targets=Who(types=everything - submarines))


def _bombardment(tables: Tables, field: Battlefield) -> None:
    if not field.beaches:
        return
    tables.set(None, Who(roles=OFF_THE_COAST), dice=0, optional=True, shielded=True)
    techs = field.game.now.techs_of(field.attacker)
    able = field.types(lambda unit: field.board.unit(unit.name, techs).bombards)
    immediate = field.game.option(RETURN_FIRE) is False
    troops = sum(n for unit, n in field.armies["attacker"].items() if field.board.units[unit.type].land)
    limit = troops if field.option("Shore Bombard Per Ground Unit Restricted") else None
    ships = Who(roles=[Role.OFFSHORE], types=able, first_round=True, aim="")
    tables.set(None, ships, dice=1, wave=Wave.BOMBARDMENT, preemptive=immediate, limit=limit)


def _retreats(tables: Tables, field: Battlefield) -> None:
    tables.set(None, Who(side="defender", types=field.types(lambda unit: not unit.submarine)), may_retreat=False)
    if field.landings:
        stuck = [Role.LANDED] if field.option("Partial Amphibious Retreat") else None
        ground = field.types(lambda unit: not unit.air)
        tables.set(None, Who(side="attacker", roles=stuck, types=ground), may_retreat=False)


def beyond_the_model(field: Battlefield) -> str | None:
    """The board knows of those that touch a whole game. The rest matter only where their units fight."""
    board = field.board
    if "battle" in board.unmodelled:
        return board.unmodelled["battle"]
    if field.unknown:
        return None
    present = sorted({unit.type for army in field.armies.values() for unit in army})
    oddities = [f"gives {name} {what}" for name in present if (what := _odd_unit(board.units[name], field))]
    givers = (support.giver for support in board.supports if support.giver in present and _odd_support(support))
    oddities += [f"gives {name} support of a special kind" for name in givers]
    surprise = board.attached("Rules", field.attacker).flag("dominatingFirstRoundAttack")
    if surprise and field.log.opening.round in (None, 1):
        oddities.append("has a surprise attack in the first round")
    return f"{board.name} {oddities[0]}, which is not modelled" if oddities else None


def _odd_unit(unit: UnitType, field: Battlefield) -> str | None:
    options = unit.options
    if options.flag("isFirstStrike") and not unit.submarine:
        return "a first strike"
    if not (unit.aa_in_raid if field.is_raid else unit.aa_in_battle):
        return None
    if options.number("attackAAmaxDieSides", -1) not in (-1, 0, field.board.dice_sides):
        return "dice of its own"
    return next((f"the option {name}" for name in _UNIT_OPTIONS if options.text(name).lower() not in _UNSET), None)


def _odd_support(support: Support) -> bool:
    """Support that gives dice, weakens the enemy, or stacks."""
    options = support.options
    stacks = options.text("bonusType").rpartition(":")[0] not in ("", "1")
    return stacks or bool({*options.names("dice"), *options.names("faction")} - {"strength", "allied"})
