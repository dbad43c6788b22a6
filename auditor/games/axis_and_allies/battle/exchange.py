"""One combat round, from one reading of how both sides stood at its start."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, product
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import Armies, Army, Role, Unit, types_of, undamaged
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.faults import named
from auditor.games.axis_and_allies.battle.fire import Fire
from auditor.games.axis_and_allies.battle.firing import Hits
from auditor.games.axis_and_allies.battle.log import ENEMY, SIDES, Round
from auditor.games.axis_and_allies.battle.losses import LossCheck
from auditor.games.axis_and_allies.battle.outcomes import Outcome, implied_by, outcomes
from auditor.games.axis_and_allies.battle.tables import EVERY_TARGET, RETURN_FIRE, Tables, Wave
from auditor.games.axis_and_allies.events import Loss, Retreat, Side, Volley
from auditor.games.axis_and_allies.rules.base.battles import RESULT
from auditor.kit import Breach, Missing, Remark, Remarks


class Reading(NamedTuple):
    """One way in which the fight may have gone so far."""

    armies: Armies
    faults: tuple[Remark, ...] = ()
    hit_numbers: Mapping[Volley, tuple[int, ...]] = {}


class Exchange:
    def __init__(
        self, field: Battlefield, tables: Tables, current: Round, before: Reading, *, losses_known: bool
    ) -> None:
        self.field, self.round, self.before, self.losses_known = field, current, before, losses_known
        self.fire = {side: Fire(field, tables, current, side, before.armies) for side in SIDES}
        self.rolled = bool(current.all(Volley))
        self.hits = {side: [*self.fire[side].hits, *self._unlogged_hits(side)] for side in SIDES}
        for side in SIDES:
            self.hits[side] += self._automatic_hits(side)
        attack, defence = self.fire.values()
        self.faults = (*before.faults, *attack.faults, *defence.faults, *self._order())  # whatever the losses
        self.hit_numbers = {**before.hit_numbers, **attack.hit_numbers, **defence.hit_numbers}

    def readings(self) -> Iterator[Reading]:
        for pair in product(*map(self._outcomes, SIDES)):
            outcome = dict(zip(SIDES, pair, strict=True))
            faults = [fault for side in SIDES for fault in self._judge(side, outcome[side], outcome[ENEMY[side]])]
            yield Reading({side: outcome[side].left for side in SIDES}, (*self.faults, *faults), self.hit_numbers)

    def _outcomes(self, side: Side) -> list[Outcome]:
        field, result = self.field, self.field.log.result
        found = outcomes(self.fire[side])
        sums_up = self.rolled and self.losses_known and not field.traits.states_consequences
        if result and sums_up and self.round.number == field.log.rounds[-1].number:
            return [reading for outcome in found for reading in implied_by(result, outcome, field, side)]
        return found

    def _judge(self, side: Side, own: Outcome, enemy: Outcome) -> Remarks:
        # A loss too many leaves too few to retreat, so the losses are judged first.
        losses_were_there = all(isinstance(fault.at, Retreat) for fault in own.faults)
        if losses_were_there and self.losses_known and (self.rolled or not self.field.values_known):
            faults = list(LossCheck(self.fire[side], own, self.hits[ENEMY[side]]).faults())
            yield from faults or self._silent(side, own, enemy)
        yield from own.faults
        if own.withdrawn and not self.field.traits.enforced:
            yield from self._retreat(side, own)

    def is_unfinished(self) -> bool:
        """Whether some units have a first strike, and others that are not lost have yet to fire."""
        waves, waiting = set(), False
        for side, fire in self.fire.items():
            waves |= {fire.profile(unit).wave for unit in fire.army if fire.profile(unit).fires}
            due = {unit: count for unit, count in self._obliged(side).items() if fire.reach(fire.profile(unit))}
            gone = self.field.log.by_type([*self.round.all(Loss), *self.round.all(Retreat)], side)
            waiting |= not fire.nameless and bool(types_of(due) - fire.fired - gone)
        return waiting and len(waves) > 1

    def _obliged(self, side: Side) -> Army:
        fire = self.fire[side]
        return Counter({u: n for u, n in fire.army.items() if (p := fire.profile(u)).fires and not p.optional})

    def _unlogged_hits(self, side: Side) -> Iterator[Hits]:
        """A typed log may leave dice out. If it gives only the opening shots, its losses may span many rounds."""
        fire = self.fire[side]
        if not self.field.traits.owes_dice or fire.nameless:
            return
        one_round = any(group.profile.wave == Wave.GENERAL for each in self.fire.values() for group in each.groups)
        for unit, count in fire.army.items():
            profile = fire.profile(unit)
            if unit.type not in fire.fired and profile.fires and not (profile.optional and fire.volleys):
                most = count * profile.dice if one_round and not profile.per_target else EVERY_TARGET
                yield fire.hits_of(profile, 0, most)

    def _automatic_hits(self, side: Side) -> Iterator[Hits]:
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

    def _cannot_be_wasted(self, side: Side, hits: Hits, stopped: int) -> int:
        """Several may have flown at one ship. Each ship that fired at them was a target, though."""
        enemy = self.fire[ENEMY[side]]
        types = {unit.type for unit in hits.reach}
        at_kamikazes = (group for group in enemy.groups if group.profile.wave < Wave.KAMIKAZES)
        targeted = sum(group.count for group in at_kamikazes if group.type in types)
        frailest = min((enemy.profile(unit).hit_points - unit.hits for unit in hits.reach), default=0)
        return max(frailest, targeted - stopped)

    def _silent(self, side: Side, own: Outcome, enemy: Outcome) -> Remarks:
        """Units that had a target, and were not yet dead, and did not fire."""
        fire = self.fire[side]
        if fire.nameless or types_of(fire.army).items() <= fire.fired.items():
            return
        due = self._obliged(side)
        for name, count in (types_of(due) - fire.fired - types_of(own.withdrawn)).items():
            unit = next(unit for unit in due if unit.type == name)
            profile = fire.profile(unit)
            targets = {undamaged(target) for target in (fire.enemy if profile.per_target else enemy.survivors)}
            reach = {undamaged(target) for target in fire.reach(profile) if target.role != Role.BYSTANDER}
            count -= min(types_of(own.lost)[name], self._struck_first(side, unit, own))
            if count <= 0 or not reach & targets or (profile.per_target and fire.fired[name]):
                continue
            at = fire.volleys[-1] if fire.volleys else self.round.events[0]
            message = f"no dice are rolled for {named({name: count})} of {fire.name} in round {self.round.number}"
            help = "add their dice; a unit that is hit still fires in that round, unless it was struck first"
            clause = profile.clause("wave", "strength") if types_of(own.lost)[name] else None
            if not self.field.traits.owes_dice or name in fire.fired:
                yield Breach(at, message, help, rule=clause, rests_on=[self.field.unseen_losses(self.round)])
            else:
                yield Missing(at, message, help, rule=clause)

    def _struck_first(self, side: Side, unit: Unit, own: Outcome) -> int:
        fire = self.fire[side]
        wave = fire.profile(unit).wave
        early = (group for group in self.hits[ENEMY[side]] if self._lands_before(group, wave))
        seats = sum(count * fire.profile(carrier).seats for carrier, count in own.lost.items())
        return seats + sum(group.most for group in early if any(other.type == unit.type for other in group.reach))

    def _lands_before(self, hits: Hits, wave: int) -> bool:
        firing = hits.volley.units or {} if hits.volley else {}
        bombards = not self.field.at_sea and any(self.field.board.units[name].sea for name in firing)
        flak = hits.volley is not None and hits.volley.purpose == "aa"  # even from a gun that should not have fired
        earlier = hits.wave is not None and hits.wave < wave
        return flak or earlier or (bombards and self.field.game.option(RETURN_FIRE) is None)

    def _order(self) -> Remarks:
        """A dice server rolls one side and then the other, so the order says something only if they take turns."""
        log, volleys = self.field.log, self.round.all(Volley)
        if self.field.traits.enforced or len(list(groupby(volleys, log.firing_side))) <= len(SIDES):
            return
        groups = [group for side in SIDES for group in self.fire[side].groups if group.sound]
        for late, early in product(groups, groups):
            clause, side = early.profile.clause("wave"), log.firing_side(early.volley)
            targets = {unit.type for unit in self.fire[side].reach(early.profile)}
            opposed = log.firing_side(late.volley) != side and late.type in targets
            swapped = volleys.index(late.volley) < volleys.index(early.volley)
            if clause and opposed and swapped and early.profile.wave < late.profile.wave:
                message = f"the {late.volley.player} roll for their {late.type} before the enemy's {early.type}"
                yield Breach(late.volley, f"{message}, which fires first in each round", rule=clause)
                return

    def _losses_listed(self, side: Side) -> bool:
        """Where they are not, those that a retreat leaves out may be the dead."""
        unscathed = self.rolled and not any(group.most for group in self.hits[ENEMY[side]])
        return unscathed or bool(self.field.log.all(Loss))

    def _retreat(self, side: Side, own: Outcome) -> Remarks:
        fire, stats = self.fire[side], self.field.stats
        lines = self.round.all(Retreat)
        at = next((line for line in lines if self.field.log.side_of(line.player) == side), lines[0])
        fighting = (unit for unit in own.withdrawn if fire.profile(unit).hit_points)
        if stuck := {unit: own.withdrawn[unit] for unit in fighting if not fire.profile(unit).may_retreat}:
            clause = fire.profile(next(iter(stuck))).clause("may_retreat")
            why = "only the attacker may retreat" if side == "defender" else "there is no retreat from a landing"
            why = f"{named(types_of(stuck))} cannot leave this battle" if clause else why
            yield Breach(at, f"{fire.name} withdraw {named(types_of(own.withdrawn))}, but {why}", rule=clause or RESULT)
        elif self._losses_listed(side) and any(not (stats(u).submarine or stats(u).air) for u in own.withdrawn):
            free = (u for u in own.left if fire.profile(u).may_retreat and fire.profile(u).hit_points)
            if stay := {u: own.left[u] for u in free if not stats(u).air and not fire.profile(u).shielded}:
                message = f"{fire.name} leave {named(types_of(stay))} in the battle, but attackers retreat all together"
                yield Breach(at, message, rule=RESULT, rests_on=[self.field.unseen_losses(self.round)])
