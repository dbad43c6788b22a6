"""The tables of the base game, as the board and its options give them."""

from auditor.games.axis_and_allies.battle.armies import Role, Unit
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.tables import (
    AIRCRAFT,
    EVERY_TARGET,
    Moment,
    Profile,
    Tables,
    Wave,
    Who,
    amendments,
)
from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Raid

_SHIPS_OFF_THE_COAST = (Role.OFFSHORE, Role.ENGAGED)


def tables_for(scene: Scene) -> Tables:
    tables = Tables(lambda unit, moment: _printed(scene, unit, moment))
    if scene.is_battle:
        tables.supports += [(support, None) for support in scene.board.supports]
        _submarines(tables, scene)
        _bombardment(tables, scene)
        _retreats(tables, scene)
    _onlookers(tables, scene)
    _limit_rounds(tables, scene)
    for amend in amendments(scene.game.terms):
        amend(tables, scene)
    return tables


def _printed(scene: Scene, unit: Unit, moment: Moment) -> Profile:
    profile = _ordinary(scene, unit, moment)
    return profile if moment.aim in ("", AIRCRAFT) else profile._replace(dice=0)


def _ordinary(scene: Scene, unit: Unit, moment: Moment) -> Profile:
    stats, attacking = scene.stats(unit), moment.side == "attacker"
    hit_points = 0 if stats.infrastructure else stats.hit_points
    if scene.from_summary and unit.type in scene.habits.two_hit:
        hit_points = max(2, hit_points)
    if not attacking and (stats.aa_in_raid if scene.is_raid else stats.aa_in_battle and scene.is_battle):
        return _gun(scene, stats, moment, hit_points)
    if not scene.is_battle:
        strength = stats.air_attack if attacking else stats.air_defense
        return Profile(strength=strength if scene.is_air_battle else 0, hit_points=hit_points)
    dice = stats.attack_rolls if attacking else stats.defense_rolls
    best_die = dice > 1 and (scene.option("LHTR Heavy Bombers") or scene.from_summary)
    marine = attacking and stats.options.text("isMarine", "0").lower() not in ("0", "false")  # stronger from the sea
    return Profile(
        strength=stats.attack if attacking else stats.defense,
        dice=dice,
        inexact=best_die or marine,
        hit_points=hit_points,
    )


def _gun(scene: Scene, stats: UnitType, moment: Moment, hit_points: int) -> Profile:
    shots = stats.options.number("maxAAattacks", -1)
    targets = stats.options.names("targetsAA") or scene.types(lambda unit: unit.air)
    return Profile(
        strength=stats.aa_strength,
        dice=int(moment.first_round),
        per_target=shots if shots >= 0 else EVERY_TARGET,
        wave=Wave.GUNS,
        preemptive=True,
        targets=Who(types=targets),
        # The engine silences guns for reasons of its own, and an air battle may cut a typed raid in two.
        optional=not scene.game.typed or (scene.is_raid and any(isinstance(f.opening, Raid) for f in scene.earlier)),
        hit_points=hit_points,
    )


def _submarines(tables: Tables, scene: Scene) -> None:
    submarines = scene.types(lambda unit: unit.submarine)
    if not (scene.at_sea and submarines):
        return
    destroyers, everything = scene.types(lambda unit: unit.destroyer), scene.types(lambda unit: True)
    aircraft = scene.types(lambda unit: unit.air)
    revised = scene.option("WW2V2")
    both_strike = revised or scene.option("Defending Subs Sneak Attack")
    tables.set(None, Who(types=submarines), targets=Who(types=everything - aircraft))
    if revised:
        tables.set(None, Who(types=submarines), wave=Wave.SUBMARINES)
    striking = Who(types=submarines, side=None if both_strike else "attacker", no_enemy=destroyers)
    tables.set(None, striking, wave=Wave.SUBMARINES, preemptive=True)
    if scene.option("Air Attack Sub Restricted"):
        tables.set(None, Who(types=aircraft, no_friend=destroyers), targets=Who(types=everything - submarines))


def _bombardment(tables: Tables, scene: Scene) -> None:
    if not scene.beaches:
        return
    tables.set(None, Who(roles=_SHIPS_OFF_THE_COAST), dice=0, optional=True, shielded=True)
    techs = scene.game.now.techs_of(scene.attacker)
    able = scene.types(lambda unit: scene.board.unit(unit.name, techs).bombards)
    # A summary does not say whether the victims fire back, and most maps let the players choose.
    immediate = not scene.option("Naval Bombard Casualties Return Fire")
    troops = sum(n for unit, n in scene.armies["attacker"].items() if scene.board.units[unit.type].land)
    tables.set(
        None,
        Who(roles=[Role.OFFSHORE], types=able, first_round=True, aim=""),
        dice=1,
        wave=Wave.BOMBARDMENT,
        preemptive=immediate,
        limit=troops if scene.option("Shore Bombard Per Ground Unit Restricted") else None,
    )


def _retreats(tables: Tables, scene: Scene) -> None:
    tables.set(None, Who(side="defender", types=scene.types(lambda unit: not unit.submarine)), may_retreat=False)
    if scene.landings:
        stuck = [Role.LANDED] if scene.option("Partial Amphibious Retreat") else None
        ground = scene.types(lambda unit: not unit.air)
        tables.set(None, Who(side="attacker", roles=stuck, types=ground), may_retreat=False)


def _onlookers(tables: Tables, scene: Scene) -> None:
    tables.set(None, Who(roles=[Role.CARGO]), dice=0, hit_points=0)
    tables.set(None, Who(roles=[Role.BYSTANDER, Role.AIRLIFT]), optional=True)
    if scene.is_raid:
        tables.set(None, Who(roles=[Role.ESCORT]), optional=True)


def _limit_rounds(tables: Tables, scene: Scene) -> None:
    options = scene.board.options
    if scene.is_battle:
        rounds = options.number("Sea Battle Rounds" if scene.at_sea else "Land Battle Rounds", -1)
    else:
        rounds = options.number("Air Battle Rounds", 1) if scene.is_air_battle else 1
    tables.last_round = (rounds, None) if rounds > 0 else None
