"""The tables of the base game, as the board and its options give them."""

from auditor.games.axis_and_allies.battle.armies import Role, Unit
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import (
    AIRCRAFT,
    EVERY_TARGET,
    Profile,
    Situation,
    Tables,
    Wave,
    Who,
    amendments,
)
from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Raid

_SHIPS_OFF_THE_COAST = (Role.OFFSHORE, Role.ENGAGED)


def tables_for(field: Battlefield) -> Tables:
    tables = Tables(lambda unit, situation: _printed(field, unit, situation))
    if field.is_battle:
        tables.supports += [(support, None) for support in field.board.supports]
        _submarines(tables, field)
        _bombardment(tables, field)
        _retreats(tables, field)
    _onlookers(tables, field)
    _limit_rounds(tables, field)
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
    return Profile(
        strength=stats.attack if attacking else stats.defense,
        dice=dice,
        inexact=best_die or marine,
        hit_points=hit_points,
    )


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
        # The engine silences guns for reasons of its own, and an air battle may cut a typed raid in two.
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
    tables.set(None, Who(roles=_SHIPS_OFF_THE_COAST), dice=0, optional=True, shielded=True)
    techs = field.game.now.techs_of(field.attacker)
    able = field.types(lambda unit: field.board.unit(unit.name, techs).bombards)
    # A summary does not say whether the victims fire back, and most maps let the players choose.
    immediate = not field.option("Naval Bombard Casualties Return Fire")
    troops = sum(n for unit, n in field.armies["attacker"].items() if field.board.units[unit.type].land)
    tables.set(
        None,
        Who(roles=[Role.OFFSHORE], types=able, first_round=True, aim=""),
        dice=1,
        wave=Wave.BOMBARDMENT,
        preemptive=immediate,
        limit=troops if field.option("Shore Bombard Per Ground Unit Restricted") else None,
    )


def _retreats(tables: Tables, field: Battlefield) -> None:
    tables.set(None, Who(side="defender", types=field.types(lambda unit: not unit.submarine)), may_retreat=False)
    if field.landings:
        stuck = [Role.LANDED] if field.option("Partial Amphibious Retreat") else None
        ground = field.types(lambda unit: not unit.air)
        tables.set(None, Who(side="attacker", roles=stuck, types=ground), may_retreat=False)


def _onlookers(tables: Tables, field: Battlefield) -> None:
    tables.set(None, Who(roles=[Role.CARGO]), dice=0, hit_points=0)
    tables.set(None, Who(roles=[Role.BYSTANDER, Role.AIRLIFT]), optional=True)
    if field.is_raid:
        tables.set(None, Who(roles=[Role.ESCORT]), optional=True)


def _limit_rounds(tables: Tables, field: Battlefield) -> None:
    options = field.board.options
    if field.is_battle:
        rounds = options.number("Sea Battle Rounds" if field.at_sea else "Land Battle Rounds", -1)
    else:
        rounds = options.number("Air Battle Rounds", 1) if field.is_air_battle else 1
    tables.last_round = (rounds, None) if rounds > 0 else None
