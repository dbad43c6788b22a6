"""One combat round, from one reading of how both sides stood at its start."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, product
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import Army, Role, Unit, types_of
from auditor.games.axis_and_allies.battle.casualties import Casualties
from auditor.games.axis_and_allies.battle.course import ENEMY, SIDES, Round
from auditor.games.axis_and_allies.battle.fates import Fate, fates, implied_by
from auditor.games.axis_and_allies.battle.faults import Fault, Topic, named
from auditor.games.axis_and_allies.battle.fire import Fire
from auditor.games.axis_and_allies.battle.matching import Hits
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.tables import EVERY_TARGET, Tables, Wave
from auditor.games.axis_and_allies.events import Loss, Retreat, Side, Volley
from auditor.kit import counter

Armies = Mapping[Side, Army]


class Reading(NamedTuple):
    """One way in which the fight may have gone so far."""

    armies: Armies
    faults: tuple[Fault, ...] = ()
    hit_numbers: Mapping[Volley, tuple[int, ...]] = {}


class Exchange:
    def __init__(self, scene: Scene, tables: Tables, current: Round, before: Reading, *, losses_known: bool) -> None:
        self.scene, self.round, self.before, self.losses_known = scene, current, before, losses_known
        armies = before.armies
        self.fire = {side: Fire(scene, tables, current, side, armies[side], armies[ENEMY[side]]) for side in SIDES}
        self.rolled = bool(current.all(Volley))
        self.hits = {side: [*self.fire[side].hits, *self._unlogged_hits(side)] for side in SIDES}
        for side in SIDES:
            self.hits[side] += self._automatic_hits(side)

    def readings(self) -> Iterator[Reading]:
        common = [*self.before.faults, *(fault for side in SIDES for fault in self.fire[side].faults), *self._order()]
        numbers = {**self.before.hit_numbers, **self.fire["attacker"].hit_numbers, **self.fire["defender"].hit_numbers}
        for pair in product(*map(self._fates, SIDES)):
            fate = dict(zip(SIDES, pair, strict=True))
            faults = [fault for side in SIDES for fault in self._judge(side, fate[side], fate[ENEMY[side]])]
            yield Reading({side: fate[side].left for side in SIDES}, (*common, *faults), numbers)

    def _fates(self, side: Side) -> list[Fate]:
        scene, result = self.scene, self.scene.course.result
        found = fates(scene, self.round, side, self.fire[side].army, self.fire[side].profile)
        if scene.game.typed and result and self.rolled and self.round is scene.course.rounds[-1]:
            return [reading for fate in found for reading in implied_by(result, fate, scene, side)]
        return found

    def _judge(self, side: Side, own: Fate, enemy: Fate) -> Iterator[Fault]:
        yield from own.faults
        if self.rolled and self.losses_known and not own.faults:
            casualties = list(Casualties(self.fire[side], own, self.hits[ENEMY[side]]).faults())
            yield from casualties or self._silent(side, own, enemy)
        if self.scene.game.typed and own.withdrawn:
            yield from self._retreat(side, own)

    def _idle(self, side: Side) -> Army:
        """The units that could fire, and of whose type the log has no dice."""
        fire = self.fire[side]
        return Counter({u: n for u, n in fire.army.items() if u.type not in fire.fired and fire.profile(u).fires})

    def _unlogged_hits(self, side: Side) -> Iterator[Hits[Unit]]:
        """A typed log may leave dice out. If it gives only the opening shots, its losses may span many rounds."""
        fire = self.fire[side]
        if not self.scene.game.typed or fire.nameless:
            return
        one_round = any(group.profile.wave == Wave.GENERAL for each in self.fire.values() for group in each.groups)
        for unit, count in self._idle(side).items():
            profile = fire.profile(unit)
            if not (profile.optional and fire.volleys):
                yield fire.hits_of(
                    profile, 0, count * profile.dice if one_round and not profile.per_target else EVERY_TARGET
                )

    def _automatic_hits(self, side: Side) -> Iterator[Hits[Unit]]:
        fire = self.fire[side]
        for unit, count in fire.army.items():
            if (profile := fire.profile(unit)).automatic:
                flak = [group for group in self.hits[ENEMY[side]] if unit in group.reach]
                shared = any(len(group.reach) > 1 for group in flak)
                least = count - sum(group.most for group in flak)
                most = count - (0 if shared else sum(group.least for group in flak))
                hits = fire.hits_of(profile, max(0, least), max(0, most))
                hits = hits._replace(least=min(hits.least, self._cannot_be_wasted(side, hits, count - least)))
                cancelled = next((group.victims_clause for group in flak if group.least), None)
                yield hits._replace(clause_if_more=cancelled or profile.clause("automatic"))

    def _cannot_be_wasted(self, side: Side, hits: Hits[Unit], stopped: int) -> int:
        """Several may have flown at one ship. Each ship that fired at them was a target, though."""
        enemy = self.fire[ENEMY[side]]
        types = {unit.type for unit in hits.reach}
        targeted = sum(
            group.count for group in enemy.groups if group.type in types and group.profile.wave < Wave.KAMIKAZES
        )
        frailest = min((enemy.profile(unit).hit_points - unit.hits for unit in hits.reach), default=0)
        return max(frailest, targeted - stopped)

    def _silent(self, side: Side, own: Fate, enemy: Fate) -> Iterator[Fault]:
        """Units that had a target, and were not yet dead, and did not fire."""
        fire, typed = self.fire[side], self.scene.game.typed
        if fire.nameless or types_of(fire.army).items() <= fire.fired.items():
            return
        due = counter({u: n for u, n in fire.army.items() if (p := fire.profile(u)).fires and not p.optional})
        for name, count in (types_of(due) - fire.fired - types_of(own.withdrawn)).items():
            unit = next(unit for unit in due if unit.type == name)
            profile = fire.profile(unit)
            targets = {target._replace(hits=0) for target in (fire.enemy if profile.per_target else enemy.survivors)}
            reach = {target._replace(hits=0) for target in fire.reach(profile) if target.role != Role.BYSTANDER}
            count -= min(types_of(own.lost)[name], self._struck_first(side, unit, own))
            if count <= 0 or not reach & targets or (profile.per_target and fire.fired[name]):
                continue
            at = fire.volleys[-1] if fire.volleys else self.round.events[0]
            message = f"no dice are rolled for {named({name: count})} of {fire.name} in round {self.round.number}"
            help = "add their dice; a unit that is hit still fires in that round, unless it was struck first"
            clause = profile.clause("wave", "strength") if types_of(own.lost)[name] else None
            yield Fault(Topic.DICE, at, message, help, clause, proven=not typed or name in fire.fired)

    def _struck_first(self, side: Side, unit: Unit, own: Fate) -> int:
        fire = self.fire[side]
        wave = fire.profile(unit).wave
        early = (group for group in self.hits[ENEMY[side]] if self._lands_before(group, wave))
        seats = sum(count * fire.profile(carrier).seats for carrier, count in own.lost.items())
        return seats + sum(group.most for group in early if any(other.type == unit.type for other in group.reach))

    def _lands_before(self, hits: Hits[Unit], wave: int) -> bool:
        # Whether the victims of a bombardment fire back is an option of the game, which a summary does not show.
        firing = hits.volley.units or {} if hits.volley else {}
        bombards = not self.scene.at_sea and any(self.scene.board.units[name].sea for name in firing)
        flak = hits.volley is not None and hits.volley.purpose == "aa"  # even from a gun that should not have fired
        return flak or (bombards and self.scene.from_summary) or (hits.wave is not None and hits.wave < wave)

    def _order(self) -> Iterator[Fault]:
        """A dice server rolls one side and then the other, so the order says something only if they take turns."""
        course, volleys = self.scene.course, self.round.all(Volley)
        if not self.scene.game.typed or len(list(groupby(volleys, course.firing_side))) <= len(SIDES):
            return
        groups = [group for side in SIDES for group in self.fire[side].groups if group.sound]
        for late, early in product(groups, groups):
            clause, side = early.profile.clause("wave"), course.firing_side(early.volley)
            targets = {unit.type for unit in self.fire[side].reach(early.profile)}
            opposed = course.firing_side(late.volley) != side and late.type in targets
            swapped = volleys.index(late.volley) < volleys.index(early.volley)
            if clause and opposed and swapped and early.profile.wave < late.profile.wave:
                message = f"the {late.volley.player} roll for their {late.type} before the enemy's {early.type}"
                yield Fault(Topic.ORDER, late.volley, f"{message}, which fires first in each round", clause=clause)
                return

    def _losses_listed(self, side: Side) -> bool:
        """Where they are not, those that a retreat leaves out may be the dead."""
        unscathed = self.rolled and not any(group.most for group in self.hits[ENEMY[side]])
        return unscathed or bool(self.scene.course.all(Loss))

    def _retreat(self, side: Side, own: Fate) -> Iterator[Fault]:
        fire, stats = self.fire[side], self.scene.stats
        lines = self.round.all(Retreat)
        at = next((line for line in lines if self.scene.course.side_of(line.player) == side), lines[0])
        fighting = (unit for unit in own.withdrawn if fire.profile(unit).hit_points)
        if stuck := {unit: own.withdrawn[unit] for unit in fighting if not fire.profile(unit).may_retreat}:
            clause = fire.profile(next(iter(stuck))).clause("may_retreat")
            why = "only the attacker may retreat" if side == "defender" else "there is no retreat from a landing"
            why = f"{named(types_of(stuck))} cannot leave this battle" if clause else why
            yield Fault(
                Topic.RESULT, at, f"{fire.name} withdraw {named(types_of(own.withdrawn))}, but {why}", clause=clause
            )
        elif self._losses_listed(side) and any(not (stats(u).submarine or stats(u).air) for u in own.withdrawn):
            free = (u for u in own.left if fire.profile(u).may_retreat and fire.profile(u).hit_points)
            if stay := {u: own.left[u] for u in free if not stats(u).air and not fire.profile(u).shielded}:
                message = f"{fire.name} leave {named(types_of(stay))} in the battle, but attackers retreat all together"
                yield Fault(Topic.RESULT, at, message)
