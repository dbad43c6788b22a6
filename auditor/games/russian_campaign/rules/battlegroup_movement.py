"""Where a battlegroup may go: its first retreat, enemy zones of control, and stacks."""

from dataclasses import replace
from typing import NamedTuple

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.calendar import enemy_of
from auditor.games.russian_campaign.events import Journey
from auditor.games.russian_campaign.replay.moments import Movement, MovementEnd, Survival, Withdrawal
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.rules import (
    ADD_GRID,
    battlegroup_rule,
    describe,
    gravest,
    other_reading,
    recalled,
    undescribed,
)
from auditor.kit import Breach, Check, Doubt, Missing, Query, Remarks, Setting, absent, counted, listed


class _Contact(NamedTuple):
    """A step into an enemy's zone of control."""

    step: int
    zone: str  # in words
    enemy: Unit | None = None  # None where the log itself marks the hex
    on_every_grid: bool = True
    is_sure: bool = True


def _hexes(line: Journey) -> list[str]:
    return [step.hex for step in line.steps if step.hex]


def _enemies_along(line: Journey, unit: Unit, game: State) -> list[Unit]:
    """The unit's enemies that may stand on a path or beside it."""
    enemies = game.units.around(_hexes(line), enemy_of(unit.side)) if unit.side else []
    if isinstance(line, facts.Unlogged) and line.spare:  # it may have been there before them
        return [enemy for enemy in enemies if not game.stays.came_later(enemy, unit)]
    return enemies


def _stale_enemy(unit: Unit, game: State) -> Doubt | None:
    """An enemy whose hex is in doubt may stand beside any path."""
    enemies = game.units.on_map(enemy_of(unit.side)) if unit.side else ()
    doubts = (game.ledger.about(enemy.position) for enemy in enemies if enemy.is_combat_unit)
    return next(filter(None, doubts), None)


def _contacts(line: Journey, unit: Unit, game: State) -> list[_Contact]:
    """The surest comes first. An HQ, a leader or a worker may have no zone of control, so it is left out."""
    found, enemies = [], _enemies_along(line, unit, game)
    for index, step in enumerate(line.steps):
        if step.enemy_zoc:
            found.append(_Contact(index, f"an enemy ZOC at {step.hex}" if step.hex else "an enemy ZOC"))
        for enemy in enemies:
            if step.hex and enemy.hex and enemy.is_combat_unit:
                span, zone = game.map.distance(step.hex, enemy.hex), f"the ZOC of {enemy.name} at {step.hex}"
                if span.most <= 1:
                    found.append(_Contact(index, zone, enemy, is_sure=game.units.is_sure(enemy)))
                elif span.least <= 1 and step.enemy_zoc is None:
                    found.append(_Contact(index, zone, enemy, on_every_grid=False, is_sure=False))
    return sorted(found, key=lambda contact: not contact.is_sure)


HEXES = Setting("hexes", 2, "Hexes that a new battlegroup is retreated.")
ZOC_BLOCKS = Setting("zoc-blocks-retreat", True, "Whether a retreat may not enter an enemy zone of control.")
RETREAT = battlegroup_rule(
    "trc/battlegroup-retreat",
    summary="a battlegroup survives only if it can retreat, and the attacker moves it {hexes:one hex|# hexes}",
    explanation="""
        A path through an enemy unit, or out of a hex that the log calls surrounded, is a violation. That no unit may
        retreat into an enemy zone of control is not confirmed, so for an SS battlegroup it asks for a ruling; for the
        others trc/battlegroup-no-enemy-zoc speaks. The attacker is taken to have chosen the path unless the log
        says `by defender`.
    """,
    settings=[HEXES, ZOC_BLOCKS],
)


@RETREAT.on(Survival)
def retreat_the_remnant(survival: Survival, game: State, check: Check) -> Remarks:
    line, group, parent, battle = survival
    if line.surrounded or "no retreat" in (game.impulse.causes.get(parent), *(battle.excuses if battle else ())):
        message = f"{group.name} survives, although it has no way to retreat"
        yield Breach(line, message, "take it off the map", rests_on=[facts.BATTLES])
    elif line.chosen_by == "defender":
        message = f"the defender chose the retreat of {group.name}"
        yield Breach(line, message, "the attacker moves a new battlegroup")
    elif not (line.origin and line.destination):
        message = f"the retreat of {group.name} is not given"
        yield Missing(line, message, "add its path, as in `retreats Q16-Q15-Q14`", once=group)
    else:
        yield from gravest([*_length(line, line.origin, group, game, check), *_obstacles(survival, game, check)], check)


def _length(line: Journey, origin: str, group: Unit, game: State, check: Check) -> Remarks:
    name, due, (*way, end) = group.name, check[HEXES], _hexes(line)
    lengths = game.map.distances(origin, *way, end)
    evidence = game.map.picture(origin, line.steps, len(line.steps) - 1)
    if due not in lengths:
        hexes = min(lengths, key=lambda length: abs(length - len(line.steps)))
        message = f"{name} is retreated {counted(hexes, 'hex', 'hexes')}, from {origin} to {end}, and not {due}"
        help = f"retreat it exactly {due} hexes"
        yield Breach(line, message, help, rests_on=[facts.GRID, facts.BATTLES], evidence=evidence)
    elif due not in game.map.distances(origin, end):
        message = f"{name} doubles back, and ends its retreat at {end}, fewer than {due} hexes from {origin}"
        yield Query(line, message, "the rules do not say whether a retreat may", evidence=evidence)
    elif len(line.steps) != due and set(lengths) != {due}:
        yield Missing(line, f"whether {end} is {due} hexes from {origin} depends on the grid", ADD_GRID, once="grid")


def _is_ss(group: Unit, parent: Unit | None) -> bool:
    return (group.service or (parent.service if parent else None)) == "SS"


def _blockers(line: Journey, unit: Unit, game: State) -> list[tuple[int, Unit]]:
    """The enemies that stand on a path, each with its step."""
    enemies = _enemies_along(line, unit, game)
    return [(index, enemy) for index, step in enumerate(line.steps) for enemy in enemies if enemy.hex == step.hex]


def _obstacles(survival: Survival, game: State, check: Check) -> Remarks:
    line, group, parent, _ = survival
    contacts = _contacts(line, parent or group, game) if check[ZOC_BLOCKS] and _is_ss(group, parent) else []
    if blockers := _blockers(line, parent or group, game):
        index, enemy = blockers[0]
        message = f"{group.name} is retreated into {enemy.hex}, which {enemy.name} holds"
        evidence = game.map.picture(line.origin, line.steps, index)
        yield Breach(line, message, "choose another path", rests_on=[enemy.position], evidence=evidence)
    elif contacts and contacts[0].is_sure:
        evidence = game.map.picture(line.origin, line.steps, contacts[0].step)
        yield Query(line, f"{group.name} is retreated into {contacts[0].zone}", recalled(ZOC_BLOCKS), evidence=evidence)


ESCORTED = Setting("battlegroup-zoc-escorted", False, "Whether a friendly unit in the hex lets a battlegroup enter.")
NO_ENEMY_ZOC = battlegroup_rule(
    "trc/battlegroup-no-enemy-zoc",
    summary=(
        "only an SS battlegroup may enter an enemy zone of control{battlegroup-zoc-escorted:, unless a friendly unit"
        " is there|}"
    ),
    explanation="""
        A zone of control is the six hexes around an enemy combat unit whose hex the log gives, or any hex of the path
        marked `(zoc)`. Friendly units in the hex do not help. It is no offence when the enemy moves next to a
        battlegroup. The ban holds in a retreat too.
    """,
    settings=[ESCORTED],
)


@NO_ENEMY_ZOC.on(Movement)
def move_near_the_enemy(movement: Movement, game: State, check: Check) -> Remarks:
    move, group, origin = movement
    if not group.battlegroup or group.service == "SS":
        return
    enemies = game.units.on_map(enemy_of(group.side)) if group.side else ()
    if remarks := list(_enter(replace(move, origin=origin), group, None, game, check)):
        yield from remarks
    elif facts.really_moved(move) or (move.steps and all(step.enemy_zoc is not None for step in move.steps)):
        return
    elif not (move.steps and all(step.hex for step in move.steps) and any(map(game.units.sure_hex, enemies))):
        help = "give its path and the nearest enemy's hex, or mark each hex `(no zoc)`"
        yield Missing(move, f"whether {group.name} comes next to an enemy is not known", help, once="enemies")
    elif move.by == "land" and (origin is None or game.map.distance(origin, *_hexes(move)).least > len(move.steps)):
        message = f"the hexes that {group.name} crosses on its way to {move.destination} are not given"
        yield Missing(move, message, "write a battlegroup's whole path, as in `K10-K11-K12`", once="path")


@NO_ENEMY_ZOC.on(Survival)
def survive_near_the_enemy(survival: Survival, game: State, check: Check) -> Remarks:
    line, group, parent, _ = survival
    if not (_is_ss(group, parent) or _blockers(line, parent or group, game)):  # a blocked path is another clause's
        yield from _enter(line, group, parent, game, check)


@NO_ENEMY_ZOC.on(Withdrawal)
def retreat_near_the_enemy(withdrawal: Withdrawal, game: State, check: Check) -> Remarks:
    line, units, _ = withdrawal
    for group in units:
        may_be_the_loss = len(units) > 1 and not game.units.is_sure(group)
        if group.battlegroup and group.service != "SS" and not may_be_the_loss:
            yield from _enter(line, group, None, game, check)


def _enter(line: Journey, group: Unit, parent: Unit | None, game: State, check: Check) -> Remarks:
    """A new battlegroup is what its parent was, unless the log says otherwise."""
    like, steps = group if group.nation or parent is None else parent, line.steps
    friends = {unit.hex for unit in game.units.in_hexes(_hexes(line), like.side) if unit is not group}
    contacts = _contacts(line, parent or group, game)
    contact = next((each for each in contacts if not (check[ESCORTED] and steps[each.step].hex in friends)), None)
    if contact is None:
        if any(step.enemy_zoc is None for step in steps):
            check.knows(_stale_enemy(parent or group, game))
        return
    if not contact.on_every_grid:
        yield Missing(line, f"whether {group.name} enters {contact.zone} depends on the grid", ADD_GRID, once="grid")
        return
    rests_on = [*group.traits("service"), *(parent or group).traits("service"), facts.really_moved(line)]
    if like.nation is None and like.side != "Soviet":
        rests_on.append(absent(f"the nation of {group.name} is not given", describe(group, "German SS battlegroup")))
    if contact.enemy:
        rests_on += [contact.enemy.position, *contact.enemy.traits("type"), facts.GRID]
    if check[ESCORTED]:
        rests_on.append(facts.UNITS_IN_PLAY)
    message = f"{group.name} enters {contact.zone}, which only an SS battlegroup may do"
    help = "keep it two hexes from the enemy" + f"; {other_reading(ESCORTED)}" * (steps[contact.step].hex in friends)
    yield Breach(line, message, help, rests_on=rests_on, evidence=game.map.picture(line.origin, steps, contact.step))


CORPS = Setting("corps", 3, "Corps that may stack in a hex.")
WITH_ARMY = Setting("with-army", 2, "Units that may stack in a hex if one of them is an army.")
STACKING = battlegroup_rule(
    "trc/battlegroup-stacking",
    summary="a battlegroup stacks as a corps",
    explanation="""
        Stacks that hold a battlegroup are counted when movement ends, from the units that the log puts there.
        Headquarters, leaders and workers are free. The limits of {corps} corps, or {with-army} units with an army, are
        not confirmed, so a larger stack asks for a ruling.
    """,
    settings=[CORPS, WITH_ARMY],
)


@STACKING.on(MovementEnd)
def count_stacks(_: MovementEnd, game: State, check: Check) -> Remarks:
    stacks: dict[tuple[str, str | None], list[Unit]] = {}
    for unit in game.units.in_hexes(game.impulse.arrivals, game.clock.side):
        if unit.hex and game.units.is_sure(unit) and unit.is_combat_unit:
            stacks.setdefault((unit.hex, unit.side), []).append(unit)
    for (place, side), stack in stacks.items():
        if not any(unit.battlegroup for unit in stack):
            continue
        line, names = game.impulse.arrivals[place], listed(unit.name for unit in stack)
        large = [unit for unit in stack if side == "Soviet" and not unit.battlegroup and unit.size != "corps"]
        limit = WITH_ARMY if any(unit.size == "army" for unit in large) else CORPS
        if len(stack) > check[limit]:
            message = f"{names} stack in {place}; a battlegroup counts as a corps, and the limit is {check[limit]}"
            yield Query(line, message, recalled(limit), once=(place, *stack))
        elif large and limit is CORPS and len(stack) > check[WITH_ARMY]:
            message = f"{names} stack in {place}, which is too many if {large[0].name} is an army"
            yield undescribed(line, message, large[0], "corps")
