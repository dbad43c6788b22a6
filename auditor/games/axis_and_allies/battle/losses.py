"""One side's casualties in one round, held against the enemy's hits and against its own fire.

Not every hit can fall on every unit, so this is a matching problem. There are few kinds of hit, which makes
Hall's condition cheap to test on every set of them. If each side of the matching can be covered, both can be at once.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import OFF_THE_COAST, Army, Role, Unit, types_of, undamaged
from auditor.games.axis_and_allies.battle.faults import between, in_doubt, named
from auditor.games.axis_and_allies.battle.fire import Fire
from auditor.games.axis_and_allies.battle.firing import Hits
from auditor.games.axis_and_allies.battle.outcomes import Outcome
from auditor.games.axis_and_allies.rules.base.battles import LOSSES, ORDER
from auditor.kit import Breach, Doubt, Event, Remark, Remarks, Rule, counted, listed

_NEVER_OBLIGED = (Role.BYSTANDER, Role.AIRLIFT, *OFF_THE_COAST)


class HitsTaken(NamedTuple):
    """How many hits the casualties among one kind of unit account for."""

    unit: Unit
    least: int
    most: int


def _unpaid(hits: Sequence[Hits], taken: Sequence[HitsTaken]) -> list[Hits]:
    """The fewest groups of hits for which there are not enough casualties."""
    for chosen in _choices([group for group in hits if group.least]):
        reach = _reach(chosen)
        if sum(group.least for group in chosen) > sum(each.most for each in taken if each.unit in reach):
            return chosen
    return []


def _unexplained(hits: Sequence[Hits], taken: Sequence[HitsTaken]) -> list[HitsTaken]:
    """The fewest casualties for which there are not enough hits."""
    owed = [each for each in taken if each.least]
    if not owed:
        return []
    for chosen in ([], *_choices(hits)):
        elsewhere = _reach([group for group in hits if group not in chosen])
        confined = [each for each in owed if each.unit not in elsewhere]
        if sum(each.least for each in confined) > sum(group.most for group in chosen):
            return confined
    return []


def _reach(hits: Sequence[Hits]) -> frozenset[Unit]:
    return frozenset().union(*(group.reach for group in hits))


def _choices(hits: Sequence[Hits]) -> Iterator[list[Hits]]:
    reaches = list(dict.fromkeys(group.reach for group in hits))
    for size in range(1, len(reaches) + 1):
        for chosen in combinations(reaches, size):
            yield [group for group in hits if group.reach in chosen]


class LossCheck:
    def __init__(self, fire: Fire, outcome: Outcome, hits: Sequence[Hits]) -> None:
        """`fire` is this side's own, and `hits` are the enemy's."""
        self.fire, self.outcome, self.hits = fire, outcome, hits
        self.field, self.side, self.number = fire.field, fire.side, fire.round.number
        # Only what is hit before it unloads takes its riders with it.
        early = {undamaged(unit) for group in hits if group.most and group.wave is not None for unit in group.reach}
        laden = (unit for unit in outcome.lost if undamaged(unit) in early and fire.profile(unit).riders)
        self.carriers = Counter({unit: outcome.lost[unit] for unit in laden} if early else None)

    def faults(self) -> Remarks:
        yield from self._riders_lost()
        yield from self._expended()
        if fault := self._against_hits() or self._fired_when_dead(self.hits) or self._may_have_fired_when_dead():
            yield fault

    def _line(self) -> Event:
        log = self.field.log
        own = [line for line in self.fire.round.harm if log.share([line], self.side)]
        dice = [group.volley for group in self.hits if group.volley and group.most]
        if not self.field.values_known:
            # Losses that the closing summary confirms are less likely to have been altered than the dice.
            dice = dice or [group.volley for group in self.hits if group.volley]
            if dice and log.share(log.losses, self.side) == log.share(log.summary, self.side):
                return dice[-1]
        result = filter(None, [log.result] if self.outcome.implied else [])
        return next(iter([*own, *result, *reversed(dice), *self.fire.round.events]))

    def _cost(self, unit: Unit, spare_hits: int = 0) -> int:
        """The hits that it takes to destroy it."""
        hit_points = self.fire.profile(unit).hit_points
        return hit_points and max(1, hit_points + spare_hits - unit.hits)

    def _taken(self) -> list[HitsTaken]:
        drowned, room = self._drowned()
        profile, damaged = self.fire.profile, self.outcome.damaged.items()
        taken = [HitsTaken(undamaged(unit), n, n * max(1, profile(unit).spare_hits)) for unit, n in damaged]
        for unit, count in self.outcome.lost.items():
            least = 0 if self._needs_no_hit(unit) else count * self._cost(unit)
            most = count * self._cost(unit, profile(unit).spare_hits)
            if self._rides(unit):
                sure, possible = min(count, drowned), min(count, room)
                least, most, drowned, room = max(0, least - possible), most - sure, drowned - sure, room - possible
            taken.append(HitsTaken(undamaged(unit), least, most))
        absorbing = ((unit, n * self.fire.profile(unit).absorbs) for unit, n in self.fire.army.items())
        return taken + [HitsTaken(undamaged(unit), 0, spare) for unit, spare in absorbing if spare]

    def _needs_no_hit(self, unit: Unit) -> bool:
        if self.fire.profile(unit).expended or unit.role == Role.BYSTANDER:
            return True
        # What cannot fire is swept away once nothing that can is left beside it.
        stats = self.field.stats
        guards = (other for other in self.outcome.left if not stats(other).submarine and other.role != Role.CARGO)
        defenceless = self.field.option("Transport Casualties Restricted")
        return defenceless and not self._armed(unit) and not any(map(self._armed, guards))

    def _armed(self, unit: Unit) -> bool:
        profile = self.fire.profile(unit)
        return profile.fires and not profile.per_target

    def _against_hits(self) -> Remark | None:
        if not (self.outcome.lost or self.outcome.damaged or any((group.pooled or group).least for group in self.hits)):
            return None
        pools = dict.fromkeys(group.pooled for group in self.hits if group.pooled)
        by_volley = [*(group for group in self.hits if not group.pooled), *pools]
        return self._mismatch(self.hits) or (self._mismatch(by_volley) if pools else None)

    def _mismatch(self, hits: Sequence[Hits]) -> Remark | None:
        taken = self._taken()
        targets = {u for u in self.outcome.survivors if not (u.role in _NEVER_OBLIGED or self.fire.profile(u).expended)}
        if self.outcome.damaged or any(unit.hits for unit in self.fire.army):
            targets, hits = set(map(undamaged, targets)), [_whatever_the_damage(group) for group in hits]
        binding = [group for group in hits if targets & (group.reach if group.binding is None else group.binding)]
        if missing := _unpaid(binding, taken):
            return self._too_few(missing)
        if surplus := _unexplained(hits, taken):
            return self._too_many(surplus, hits, taken)
        return None

    def _outcome(self) -> str:
        damaged = f" and have {named(types_of(self.outcome.damaged))} damaged" if self.outcome.damaged else ""
        return f"lose {named(types_of(self.outcome.lost))}{damaged}"

    def _too_few(self, missing: list[Hits]) -> Breach:
        reach = _reach(missing)
        strays = [unit for unit in self.outcome.struck if undamaged(unit) not in reach and self._cost(unit)]
        shields = [self.fire.profile(unit).clause("shielded") for unit in strays]
        automatic = [group for group in missing if group.automatic]
        if automatic:
            clauses = [automatic[0].targets_clause if len(missing) == 1 else automatic[0].victims_clause]
        elif strays and all(unit in self.carriers for unit in strays):
            clauses = [self.fire.profile(unit).clause("riders") for unit in strays]
        elif strays:
            clauses = [*shields, *(group.targets_clause for group in missing)]
        else:
            spared = [self.fire.profile(unit) for unit in self.outcome.survivors if undamaged(unit) in reach]
            sturdy = spared if all(profile.hit_points > 1 for profile in spared) else []
            clauses = [*(group.clause_if_fewer for group in missing), *(each.clause("hit_points") for each in sturdy)]
        least, most = sum(group.least for group in missing), sum(group.most for group in missing)
        message = f"in round {self.number} {self.fire.name} take {between(least, most, 'hit')}"
        if strays:
            message += f" that can fall only on {listed(sorted(_names(reach)), 'or')},"
        help = "list each loss, and each ship that is damaged, in the round in which it is hit"
        help += "; troops that are lost aboard pay for no hit" if self.carriers else ""
        message += f" but {self._outcome()}{'' if strays else _needs(missing)}"
        return Breach(self._line(), message, help, rule=_first(clauses) or LOSSES)

    def _too_many(self, surplus: list[HitsTaken], hits: Sequence[Hits], taken: list[HitsTaken]) -> Breach:
        units = [unit for unit in self.outcome.struck if undamaged(unit) in {each.unit for each in surplus}]
        reaching = [group for group in hits if any(each.unit in group.reach for each in surplus)]
        scored, owed = sum(group.most for group in reaching), sum(each.least for each in surplus)
        sturdy = [unit for unit in units if unit in self.outcome.lost and self._cost(unit) > 1]
        elsewhere = [group for group in hits if group not in reaching and group.most]
        message = f"in round {self.number} {self.fire.name} {self._outcome()}"
        last = self.fire.tables.last_round
        doubts: list[Doubt | None] = []
        if self.outcome.implied and (last is None or self.number < last[0]):
            doubts.append(Doubt("the result may sum up further rounds"))
        if sturdy and owed - sum(self.outcome.lost[unit] for unit in sturdy) <= scored:
            clause = self.fire.profile(sturdy[0]).clause("hit_points")
            message += f" to {counted(scored, 'hit')}, but it takes two to sink an undamaged {sturdy[0].type}"
            if not (clause or self.field.traits.shows_options or sturdy[0].type in self.field.observed.two_hit):
                doubts.append(Doubt("a summary does not show whether the game has two-hit ships", "add the save"))
        elif not reaching or (elsewhere and sum(each.least for each in taken) <= sum(group.most for group in hits)):
            shields = [self.fire.profile(unit).clause("shielded") for unit in units]
            clause = _first([*shields, *(group.targets_clause for group in elsewhere)])
            message += f", but only {scored} of the hits" if scored else ", but none of the hits"
            message += f" can fall on {listed(sorted({unit.type for unit in units}), 'or')}"
        else:
            clause = _first([group.clause_if_more for group in reaching])
            message += f", but the dice give only {counted(scored, 'hit')}" if scored else ", but the dice give no hit"
            message += _needs(reaching)
            if doubt := next((group.doubt for group in reaching if group.doubt), None):
                message += ", unless by a technology"
                doubts.append(doubt)
        advice = "if dice were left out, add them, each round under its own `round` line"
        help = advice if self.field.traits.owes_dice else ""
        return Breach(self._line(), message, help, rule=clause or LOSSES, rests_on=doubts)

    def _may_have_fired_when_dead(self) -> Remark | None:
        """Where first-strike units roll together with others, the hits may have been theirs."""
        if self.field.traits.enforced or not any(group.pooled for group in self.hits):
            return None
        fault = self._fired_when_dead([g._replace(least=g.most) if g.pooled else g for g in self.hits])
        help = "give each type its own dice, as in `1 art: 2; 3 inf: 1 4 6`"
        return fault and in_doubt(fault, Doubt("the enemy's dice do not show which of its units scored", help))

    def _fired_when_dead(self, hits: Sequence[Hits]) -> Remark | None:
        """Hits that land before a wave must fall on units that did not fire in it or after it."""
        if not any(group.least and group.wave is not None for group in hits):
            return None
        groups = [group for group in self.fire.groups if group.sound and group.best[0].dice]
        for wave in sorted({group.profile.wave for group in groups}):
            late = [group for group in groups if group.profile.wave >= wave]
            fired = sum((Counter({group.type: group.count}) for group in late), Counter[str]())
            early = [
                group._replace(reach=frozenset(Unit("", name) for name in _names(group.reach)))
                for group in hits
                if group.wave is not None and group.wave < wave and _names(group.reach) & fired.keys()
            ]
            if missing := _unpaid(early, self._taken_by_idle(fired)) if early else []:
                reach = _names(_reach(missing))
                suspects = [group for group in late if group.type in reach]
                first = next((group for group in suspects if group.type in types_of(self.outcome.lost)), suspects[0])
                scored = sum(group.least for group in missing)
                what = named({name: count for name, count in fired.items() if name in reach})
                message = f"{self.fire.name} roll for {what} in round {self.number}"
                message += f" after taking {counted(scored, 'hit')} whose victims do not fire back"
                clause = _first([group.victims_clause for group in reversed(missing)])
                help = "take those losses off first, and roll only for the units that are left"
                return Breach(first.volley, message, help, rule=clause or ORDER)
        return None

    def _taken_by_idle(self, fired: Counter[str]) -> list[HitsTaken]:
        idle, room = types_of(self.fire.army) - fired, Counter[str]()
        for unit, count in self.outcome.lost.items():
            room[unit.type] += count * max(0, self._cost(unit) - 1)
        room += types_of(self.outcome.damaged) + (types_of(self.outcome.lost) & idle)
        for unit, count in self.fire.army.items():
            room[unit.type] += count * self.fire.profile(unit).absorbs
        return [HitsTaken(Unit("", name), 0, count) for name, count in room.items()]

    def _expended(self) -> Remarks:
        spared = Counter({unit: n for unit, n in self.outcome.survivors.items() if self.fire.profile(unit).expended})
        if spared:
            clause = self.fire.profile(next(iter(spared))).clause("expended")
            message = f"{named(types_of(spared))} should be lost in making the attack, hit or miss"
            yield Breach(self._line(), message, "list it among this round's losses", rule=clause or LOSSES)

    def _rides(self, unit: Unit) -> bool:
        return any((riders := self.fire.profile(carrier).riders) and riders.includes(unit) for carrier in self.carriers)

    def _seats(self, army: Army) -> int:
        return sum(count * self.fire.profile(unit).seats for unit, count in army.items())

    def _loads(self, army: Army) -> list[int]:
        loads = ([self.field.stats(unit).transport_cost or 1] * n for unit, n in army.items() if self._rides(unit))
        return sorted((load for each in loads for load in each), reverse=True)

    def _drowned(self) -> tuple[int, int]:
        """The fewest and the most riders that can have been lost with their carriers."""
        if not self.carriers:
            return 0, 0
        loads, seats, fewest = self._loads(self.fire.army), self._seats(self.outcome.survivors), 0
        while sum(loads[fewest:]) > seats:
            fewest += 1
        return fewest, self._seats(self.carriers)

    def _riders_lost(self) -> Remarks:
        if not self.carriers:
            return
        afoot = types_of({unit: count for unit, count in self.fire.army.items() if not self._rides(unit)})
        riders = {unit.type: unit for unit in self.fire.army if self._rides(unit)}
        fighting = Counter({riders[name]: n for name, n in (self.fire.fired - afoot).items() if name in riders})
        for troops, verb in ((fighting, "firing"), (self.outcome.survivors, "ashore")):
            if sum(self._loads(troops)) > self._seats(self.outcome.survivors):
                what = named(types_of({unit: count for unit, count in troops.items() if self._rides(unit)}))
                message = f"{self.fire.name} lose {named(types_of(self.carriers))}, yet have {what} {verb}"
                clause = self.fire.profile(next(iter(self.carriers))).clause("riders")
                help = "list the troops aboard among the losses, and roll no dice for them"
                yield Breach(self._line(), f"{message}, more than the rest could carry", help, rule=clause or LOSSES)
                return


def _whatever_the_damage(hits: Hits) -> Hits:
    binding = hits.binding and frozenset(map(undamaged, hits.binding))
    return hits._replace(reach=frozenset(map(undamaged, hits.reach)), binding=binding)


def _names(units: frozenset[Unit]) -> set[str]:
    return {unit.type for unit in units}


def _needs(hits: Sequence[Hits]) -> str:
    needs = "; ".join(dict.fromkeys(group.needs for group in hits if group.needs))
    return f" ({needs})" if needs else ""


def _first(clauses: Sequence[Rule | None]) -> Rule | None:
    return next(filter(None, clauses), None)
