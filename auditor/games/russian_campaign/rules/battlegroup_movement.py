"""Where a battlegroup may go: its first retreat, enemy zones of control, and stacks."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.games.russian_campaign import SECOND_EDITION, facts
from auditor.games.russian_campaign.events import Journey, Step
from auditor.games.russian_campaign.moments import Movement, MovementEnd, Survival, Withdrawal
from auditor.games.russian_campaign.rules.battlegroup_creation import SOURCE
from auditor.games.russian_campaign.rules.common import (
    ADD_GRID,
    describe,
    gravest,
    other_reading,
    recalled,
    undescribed,
)
from auditor.games.russian_campaign.state import State
from auditor.games.russian_campaign.units import Unit
from auditor.kit import Breach, Check, Missing, Query, Remark, Remarks, Setting, absent, counted, listed

_NO_COMBAT_UNITS = ("hq", "leader", "worker")


class _Contact(NamedTuple):
    """A step into an enemy's zone of control."""

    step: int
    enemy: Unit | None  # None where the log itself marks the hex
    on_every_grid: bool
    is_sure: bool

    def place(self, steps: Sequence[Step]) -> str:
        where = f" at {steps[self.step].hex}" if steps[self.step].hex else ""
        return f"the ZOC of {self.enemy.name}{where}" if self.enemy else f"an enemy ZOC{where}"


def _contacts(steps: Sequence[Step], enemies: list[Unit], game: State) -> list[_Contact]:
    """The surest comes first. An HQ, a leader or a worker may have no zone of control, so it is left out."""
    found = []
    for index, step in enumerate(steps):
        if step.enemy_zoc:
            found.append(_Contact(index, None, on_every_grid=True, is_sure=True))
        for enemy in enemies:
            if step.hex and enemy.hex and enemy.type not in _NO_COMBAT_UNITS:
                span = game.map.distance(step.hex, enemy.hex)
                if span.most <= 1 or (span.least <= 1 and step.enemy_zoc is None):
                    found.append(_Contact(index, enemy, span.most <= 1, span.most <= 1 and game.units.is_sure(enemy)))
    return sorted(found, key=lambda contact: not contact.is_sure)


HEXES = Setting("hexes", 2, "Hexes that a new battlegroup is retreated.")
ZOC_BLOCKS = Setting("zoc-blocks-retreat", True, "Whether a retreat may not enter an enemy zone of control.")
RETREAT = SECOND_EDITION.rule(
    "trc/battlegroup-retreat",
    source=SOURCE,
    summary="a battlegroup survives only if it can retreat, and the attacker moves it two hexes",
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
    line, group, parent, origin, battle = survival
    loss = game.impulse.casualties.get(parent) if parent else None
    steps = _retreat_steps(survival)
    if line.surrounded or (battle and "no retreat" in battle.excuses) or (loss and loss.cause == "no retreat"):
        message = f"{group.name} survives, although it has no way to retreat"
        yield Breach(line, message, "take it off the map", rests_on=[facts.BATTLES])
    elif line.chosen_by == "defender":
        message = f"the defender chose the retreat of {group.name}"
        yield Breach(line, message, "the attacker moves a new battlegroup")
    elif not (origin and line.destination):
        message = f"the retreat of {group.name} is not given"
        yield Missing(line, message, "add its path, as in `retreats Q16-Q15-Q14`", once=group)
    else:
        found = (_length(survival, origin, steps, game, check), _obstacle(survival, steps, game, check))
        if remark := gravest(found, game):
            yield remark


def _retreat_steps(survival: Survival) -> tuple[Step, ...]:
    """The hexes entered, whether or not the path starts with the hex attacked."""
    line = survival.remnant
    return line.steps if line.origin in (None, survival.origin) else (Step(hex=line.origin), *line.steps)


def _length(survival: Survival, origin: str, steps: Sequence[Step], game: State, check: Check) -> Remark | None:
    line, name, due = survival.remnant, survival.battlegroup.name, check[HEXES]
    route = [origin, *(step.hex for step in steps if step.hex)]
    lengths, direct = game.map.distances(*route), game.map.distances(origin, route[-1])
    evidence = game.map.picture(origin, steps, len(steps) - 1)
    if due not in lengths:
        hexes = min(lengths, key=lambda length: abs(length - len(steps)))
        message = f"{name} is retreated {counted(hexes, 'hex', 'hexes')}, from {origin} to {route[-1]}, and not {due}"
        rests_on = [facts.GRID, facts.BATTLES]
        return Breach(line, message, f"retreat it exactly {due} hexes", rests_on=rests_on, evidence=evidence)
    if due not in direct:
        message = f"{name} doubles back, and ends its retreat at {route[-1]}, fewer than {due} hexes from {origin}"
        return Query(line, message, "the rules do not say whether a retreat may", evidence=evidence)
    if len(steps) != due and set(lengths) != {due}:
        return Missing(
            line, f"whether {route[-1]} is {due} hexes from {origin} depends on the grid", ADD_GRID, once="grid"
        )
    return None


def _enemies_of_remnant(survival: Survival, game: State) -> list[Unit]:
    return game.enemies_along(_retreat_steps(survival), survival.parent or survival.battlegroup)


def _is_ss(survival: Survival) -> bool:
    group, parent = survival.battlegroup, survival.parent
    return (group.service or (parent.service if parent else None)) == "SS"


def _obstacle(survival: Survival, steps: Sequence[Step], game: State, check: Check) -> Remark | None:
    line, group, _, origin, _ = survival
    enemies = _enemies_of_remnant(survival, game)
    for index, step in enumerate(steps):
        if blocker := next((enemy for enemy in enemies if enemy.hex == step.hex), None):
            message = f"{group.name} is retreated into {step.hex}, which {blocker.name} holds"
            evidence = game.map.picture(origin, steps, index)
            return Breach(line, message, "choose another path", rests_on=[blocker.position], evidence=evidence)
    contacts = _contacts(steps, enemies, game) if check[ZOC_BLOCKS] and _is_ss(survival) else []
    if contacts and contacts[0].is_sure:
        message = f"{group.name} is retreated into {contacts[0].place(steps)}"
        evidence = game.map.picture(origin, steps, contacts[0].step)
        return Query(line, message, recalled(ZOC_BLOCKS), evidence=evidence)
    return None


ESCORTED = Setting("battlegroup-zoc-escorted", False, "Whether a friendly unit in the hex lets a battlegroup enter.")
NO_ENEMY_ZOC = SECOND_EDITION.rule(
    "trc/battlegroup-no-enemy-zoc",
    source=SOURCE,
    summary="only an SS battlegroup may enter an enemy zone of control",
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
    if remark := _enter(move, group, origin, move.steps, game, check):
        yield remark
    elif move.reported or (move.steps and all(step.enemy_zoc is not None for step in move.steps)):
        return
    elif not (move.steps and all(step.hex for step in move.steps) and game.has_placed_enemies(group)):
        help = "give its path and the nearest enemy's hex, or mark each hex `(no zoc)`"
        yield Missing(move, f"whether {group.name} comes next to an enemy is not known", help, once="enemies")
    elif move.by == "land" and (origin is None or game.map.distance(origin, *_names(move)).least > len(move.steps)):
        message = f"the hexes that {group.name} crosses on its way to {move.destination} are not given"
        yield Missing(move, message, "write a battlegroup's whole path, as in `K10-K11-K12`", once="path")


def _names(journey: Journey) -> list[str]:
    return [step.hex for step in journey.steps if step.hex]


@NO_ENEMY_ZOC.on(Survival)
def survive_near_the_enemy(survival: Survival, game: State, check: Check) -> Remarks:
    line, group, parent, origin, _ = survival
    steps, enemies = _retreat_steps(survival), _enemies_of_remnant(survival, game)
    is_blocked = any(enemy.hex == step.hex for enemy in enemies for step in steps)  # which is another clause's fault
    if not (_is_ss(survival) or is_blocked) and (remark := _enter(line, group, origin, steps, game, check, parent)):
        yield remark


@NO_ENEMY_ZOC.on(Withdrawal)
def retreat_near_the_enemy(withdrawal: Withdrawal, game: State, check: Check) -> Remarks:
    line, units, origin, _ = withdrawal
    for group in units:
        may_be_the_loss = len(units) > 1 and not game.units.is_sure(group)
        is_bound = group.battlegroup and group.service != "SS" and not may_be_the_loss
        if is_bound and (remark := _enter(line, group, origin, line.steps, game, check)):
            yield remark


def _enter(
    line: Journey,
    group: Unit,
    origin: str | None,
    steps: Sequence[Step],
    game: State,
    check: Check,
    parent: Unit | None = None,
) -> Remark | None:
    """A new battlegroup is what its parent was, unless the log says otherwise."""
    like = group if group.nation or parent is None else parent
    contacts = _contacts(steps, game.enemies_along(steps, parent or group), game)
    path = [step.hex for step in steps if step.hex] if contacts else []
    friends = {unit.hex for unit in game.units.in_hexes(path, like.side) if unit is not group}
    contact = next((each for each in contacts if not (check[ESCORTED] and steps[each.step].hex in friends)), None)
    if contact is None:
        return None
    if not contact.on_every_grid:
        message = f"whether {group.name} enters {contact.place(steps)} depends on the grid"
        return Missing(line, message, ADD_GRID, once="grid")
    rests_on = [*group.traits("service"), *(parent or group).traits("service"), facts.really_moved(line)]
    if like.nation is None and like.side != "Soviet":
        rests_on.append(absent(f"the nation of {group.name} is not given", describe(group, "German SS battlegroup")))
    if contact.enemy:
        rests_on += [contact.enemy.position, *contact.enemy.traits("type"), facts.GRID]
    if check[ESCORTED]:
        rests_on.append(facts.UNITS_IN_PLAY)
    message = f"{group.name} enters {contact.place(steps)}, which only an SS battlegroup may do"
    help = "keep it two hexes from the enemy" + f"; {other_reading(ESCORTED)}" * (steps[contact.step].hex in friends)
    return Breach(line, message, help, rests_on=rests_on, evidence=game.map.picture(origin, steps, contact.step))


CORPS = Setting("corps", 3, "Corps that may stack in a hex.")
WITH_ARMY = Setting("with-army", 2, "Units that may stack in a hex if one of them is an army.")
STACKING = SECOND_EDITION.rule(
    "trc/battlegroup-stacking",
    source=SOURCE,
    summary="a battlegroup stacks as a corps",
    explanation="""
        Stacks that hold a battlegroup are counted when movement ends, from the units that the log puts there.
        Headquarters, leaders and workers are free. The limits of 3 corps, or 2 units with an army, are not confirmed,
        so a larger stack asks for a ruling.
    """,
    settings=[CORPS, WITH_ARMY],
)


@STACKING.on(MovementEnd)
def count_stacks(_: MovementEnd, game: State, check: Check) -> Remarks:
    stacks: dict[tuple[str, str | None], list[Unit]] = {}
    for unit in game.units.in_hexes(game.impulse.arrivals, game.clock.side):
        if unit.hex and game.units.is_sure(unit) and unit.type not in _NO_COMBAT_UNITS:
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
