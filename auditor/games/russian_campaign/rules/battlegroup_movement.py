"""Where a battlegroup may go: its first retreat, enemy zones of control, and stacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from auditor.games.russian_campaign import SECOND_EDITION
from auditor.games.russian_campaign.events import Journey, Step
from auditor.games.russian_campaign.moments import Movement, MovementEnd, Survival, Withdrawal
from auditor.games.russian_campaign.rules.battlegroup_creation import SOURCE
from auditor.games.russian_campaign.rules.common import (
    ADD_GRID,
    accuse,
    ask,
    describe,
    other_reading,
    recalled,
)
from auditor.games.russian_campaign.state import State
from auditor.games.russian_campaign.units import Unit
from auditor.kit import Check, Finding, Setting, counted, listed

_NO_COMBAT_UNITS = ("hq", "leader", "worker")


class _Contact(NamedTuple):
    """A step into an enemy's zone of control."""

    step: int
    enemy: Unit | None  # None where the log itself marks the hex
    on_every_grid: bool

    @property
    def is_sure(self) -> bool:
        return self.on_every_grid and not (self.enemy and self.enemy.in_doubt)

    def place(self, steps: Sequence[Step]) -> str:
        where = f" at {steps[self.step].hex}" if steps[self.step].hex else ""
        return f"the ZOC of {self.enemy.name}{where}" if self.enemy else f"an enemy ZOC{where}"


def _contacts(steps: Sequence[Step], enemies: list[Unit], game: State) -> list[_Contact]:
    """The surest comes first. An HQ, a leader or a worker may have no zone of control, so it is left out."""
    found = []
    for index, step in enumerate(steps):
        if step.enemy_zoc:
            found.append(_Contact(index, None, True))
        for enemy in enemies:
            if step.hex and enemy.hex and enemy.type not in _NO_COMBAT_UNITS:
                span = game.map.distance(step.hex, enemy.hex)
                if span.most <= 1 or (span.least <= 1 and step.enemy_zoc is None):
                    found.append(_Contact(index, enemy, span.most <= 1))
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
def retreat_the_remnant(survival: Survival, game: State, check: Check) -> Iterator[Finding]:
    line, group, parent, origin, battle = survival
    loss = game.impulse.casualties.get(parent) if parent else None
    steps = _retreat_steps(survival)
    if line.surrounded or (battle and "no retreat" in battle.excuses) or (loss and loss.cause == "no retreat"):
        message = f"{group.name} survives, although it has no way to retreat"
        yield check.violation(line, message, help="take it off the map")
    elif line.chosen_by == "defender":
        message = f"the defender chose the retreat of {group.name}"
        yield check.violation(line, message, help="the attacker moves a new battlegroup")
    elif not (origin and line.destination):
        message = f"the retreat of {group.name} is not given"
        yield from ask(check, line, message, "add its path, as in `retreats Q16-Q15-Q14`", group)
    else:
        yield from _length(survival, origin, steps, game, check) or _obstacles(survival, steps, game, check)


def _retreat_steps(survival: Survival) -> tuple[Step, ...]:
    """The hexes entered, whether or not the path starts with the hex attacked."""
    line = survival.remnant
    return line.steps if line.origin in (None, survival.origin) else (Step(hex=line.origin), *line.steps)


def _length(survival: Survival, origin: str, steps: Sequence[Step], game: State, check: Check) -> list[Finding]:
    line, name, due = survival.remnant, survival.battlegroup.name, check[HEXES]
    route = [origin, *(step.hex for step in steps if step.hex)]
    lengths, direct = game.map.distances(*route), game.map.distances(origin, route[-1])
    evidence = game.map.picture(origin, steps, len(steps) - 1)
    if due not in lengths:
        hexes = min(lengths, key=lambda length: abs(length - len(steps)))
        message = f"{name} is retreated {counted(hexes, 'hex', 'hexes')}, from {origin} to {route[-1]}, and not {due}"
        return [check.violation(line, message, help=f"retreat it exactly {due} hexes", evidence=evidence)]
    if due not in direct:
        message = f"{name} doubles back, and ends its retreat at {route[-1]}, fewer than {due} hexes from {origin}"
        return [check.ruling(line, message, help="the rules do not say whether a retreat may", evidence=evidence)]
    if len(steps) != due and set(lengths) != {due}:
        return list(ask(check, line, f"whether {route[-1]} is {due} hexes from {origin} depends on the grid", ADD_GRID))
    return []


def _enemies_of_remnant(survival: Survival, game: State) -> list[Unit]:
    return game.enemies_along(_retreat_steps(survival), survival.parent or survival.battlegroup)


def _is_ss(survival: Survival) -> bool:
    group, parent = survival.battlegroup, survival.parent
    return (group.service or (parent.service if parent else None)) == "SS"


def _obstacles(survival: Survival, steps: Sequence[Step], game: State, check: Check) -> list[Finding]:
    line, group, _, origin, _ = survival
    enemies = _enemies_of_remnant(survival, game)
    for index, step in enumerate(steps):
        if blocker := next((enemy for enemy in enemies if enemy.hex == step.hex), None):
            message = f"{group.name} is retreated into {step.hex}, which {blocker.name} holds"
            evidence = game.map.picture(origin, steps, index)
            return [accuse(check, line, message, blocker, help="choose another path", evidence=evidence)]
    contacts = _contacts(steps, enemies, game) if check[ZOC_BLOCKS] and _is_ss(survival) else []
    if contacts and contacts[0].is_sure:
        message = f"{group.name} is retreated into {contacts[0].place(steps)}"
        evidence = game.map.picture(origin, steps, contacts[0].step)
        return [check.ruling(line, message, help=recalled(ZOC_BLOCKS), evidence=evidence)]
    return []


ESCORTED = Setting("battlegroup-zoc-escorted", False, "Whether a friendly unit in the hex lets a battlegroup enter.")
_APPROACH = """
    Jul/Aug 1943, clear, German impulse 1
    3Gd: Soviet Guards infantry 7-4; at K14
    KG1: German infantry battlegroup 1-4; at K10
"""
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
def move_near_the_enemy(movement: Movement, game: State, check: Check) -> Iterator[Finding]:
    move, group, origin = movement
    if not group.battlegroup or group.service == "SS":
        return
    enemies = game.enemies_along(move.steps, group)
    found = list(_enter(move, group, origin, move.steps, enemies, game, check))
    yield from found
    if found or move.reported or (move.steps and all(step.enemy_zoc is not None for step in move.steps)):
        return
    if not (enemies or game.has_placed_enemies(group)) or not move.steps or not all(step.hex for step in move.steps):
        message = f"whether {group.name} comes next to an enemy is not known"
        yield from ask(check, move, message, "give its path and the nearest enemy's hex, or mark each hex `(no zoc)`")
    elif move.by == "land" and (origin is None or game.map.distance(origin, *_names(move)).least > len(move.steps)):
        message = f"the hexes that {group.name} crosses on its way to {move.destination} are not given"
        yield from ask(check, move, message, "write a battlegroup's whole path, as in `K10-K11-K12`")


def _names(journey: Journey) -> list[str]:
    return [step.hex for step in journey.steps if step.hex]


@NO_ENEMY_ZOC.on(Survival)
def survive_near_the_enemy(survival: Survival, game: State, check: Check) -> Iterator[Finding]:
    line, group, parent, origin, _ = survival
    steps, enemies = _retreat_steps(survival), _enemies_of_remnant(survival, game)
    if not _is_ss(survival) and not any(enemy.hex == step.hex for enemy in enemies for step in steps):
        known = group if group.nation or parent is None else replace(group, nation=parent.nation, side=parent.side)
        yield from _enter(line, known, origin, steps, enemies, game, check)


@NO_ENEMY_ZOC.on(Withdrawal)
def retreat_near_the_enemy(withdrawal: Withdrawal, game: State, check: Check) -> Iterator[Finding]:
    line = withdrawal.retreat
    for group in withdrawal.units:
        if (
            group.battlegroup
            and group.service != "SS"
            and (line.unit or not group.in_doubt or len(withdrawal.units) == 1)
        ):
            enemies = game.enemies_along(line.steps, group)
            yield from _enter(line, group, withdrawal.origin, line.steps, enemies, game, check)


def _enter(
    line: Journey,
    group: Unit,
    origin: str | None,
    steps: Sequence[Step],
    enemies: list[Unit],
    game: State,
    check: Check,
) -> Iterator[Finding]:
    contacts = _contacts(steps, enemies, game)
    if not contacts:
        return
    path = [step.hex for step in steps if step.hex]
    friends = {unit.hex for unit in game.units.in_hexes(path, group.side) if unit.name != group.name}
    if check[ESCORTED]:
        contacts = [contact for contact in contacts if steps[contact.step].hex not in friends]
    for contact in contacts[:1]:
        message = f"{group.name} enters {contact.place(steps)}, which only an SS battlegroup may do"
        evidence = game.map.picture(origin, steps, contact.step)
        if not contact.on_every_grid:
            message = f"whether {group.name} enters {contact.place(steps)} depends on the grid"
            yield from ask(check, line, message, ADD_GRID)
        elif group.nation is None and group.side != "Soviet":
            yield check.unverified(line, message, help=describe(group, "German SS battlegroup"), evidence=evidence)
        else:
            help = "keep it two hexes from the enemy" + f"; {other_reading(ESCORTED)}" * (
                steps[contact.step].hex in friends
            )
            yield accuse(check, line, message, *filter(None, [contact.enemy]), help=help, evidence=evidence)


CORPS = Setting("corps", 3, "Corps that may stack in a hex.")
WITH_ARMY = Setting("with-army", 2, "Units that may stack in a hex if one of them is an army.")
_STACK = "Jul/Aug 1943, clear, German impulse 1\n{}: German infantry 4-4; at K11\nKG1 (German battlegroup 1-4) K10-K11"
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
def count_stacks(_: MovementEnd, game: State, check: Check) -> Iterator[Finding]:
    stacks: dict[tuple[str, str | None], list[Unit]] = {}
    for unit in game.units.in_hexes(game.impulse.arrivals, game.clock.side):
        if unit.hex and not unit.in_doubt and unit.type not in _NO_COMBAT_UNITS:
            stacks.setdefault((unit.hex, unit.side), []).append(unit)
    for (place, side), stack in stacks.items():
        if not any(unit.battlegroup for unit in stack):
            continue
        line, names = game.impulse.arrivals[place], listed(unit.name for unit in stack)
        large = [unit for unit in stack if side == "Soviet" and not unit.battlegroup and unit.size != "corps"]
        limit = WITH_ARMY if any(unit.size == "army" for unit in large) else CORPS
        if len(stack) > check[limit] and check.first_time(place, *stack):
            message = f"{names} stack in {place}; a battlegroup counts as a corps, and the limit is {check[limit]}"
            yield check.ruling(line, message, help=recalled(limit))
        elif large and limit is CORPS and len(stack) > check[WITH_ARMY]:
            message = f"{names} stack in {place}, which is too many if {large[0].name} is an army"
            yield from ask(check, line, message, describe(large[0], "corps"))
