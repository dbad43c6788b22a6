"""One side's casualties in one round, held against the enemy's hits and against its own fire."""

from collections import Counter
from collections.abc import Iterator, Sequence

from auditor.games.axis_and_allies.battle.armies import Army, Role, Unit, types_of
from auditor.games.axis_and_allies.battle.fates import Fate
from auditor.games.axis_and_allies.battle.faults import Fault, Topic, between, named
from auditor.games.axis_and_allies.battle.fire import Fire
from auditor.games.axis_and_allies.battle.matching import Hits, Toll, unexplained, unpaid
from auditor.kit import Event, Rule, counted, counter, listed

_NEVER_OBLIGED = (Role.BYSTANDER, Role.AIRLIFT, Role.OFFSHORE, Role.ENGAGED)


class Casualties:
    def __init__(self, fire: Fire, fate: Fate, hits: Sequence[Hits[Unit]]) -> None:
        """`fire` is this side's own, and `hits` are the enemy's."""
        self.fire, self.fate, self.hits = fire, fate, hits
        self.scene, self.side, self.number = fire.scene, fire.side, fire.round.number
        # Only what is hit before it unloads takes its riders with it.
        early = {_fresh(unit) for group in hits if group.most and group.wave is not None for unit in group.reach}
        laden = (unit for unit in fate.lost if _fresh(unit) in early and fire.profile(unit).riders)
        self.carriers = counter({unit: fate.lost[unit] for unit in laden} if early else None)

    def faults(self) -> Iterator[Fault]:
        yield from self._riders_lost()
        yield from self._expended()
        mismatch = self._against_hits()
        yield from [mismatch] if mismatch else self._fired_when_dead()

    def _line(self) -> Event:
        own = [line for line in self.fire.round.harm if self.scene.course.share([line], self.side)]
        dice = [group.volley for group in self.hits if group.volley and group.most]
        result = filter(None, [self.scene.course.result] if self.fate.implied else [])
        return next(iter([*own, *result, *reversed(dice), *self.fire.round.events]))

    def _cost(self, unit: Unit) -> int:
        return max(0, self.fire.profile(unit).hit_points - unit.hits)

    def _tolls(self) -> list[Toll[Unit]]:
        drowned, room = self._drowned()
        tolls = [Toll(_fresh(unit), count, count) for unit, count in self.fate.damaged.items()]
        for unit, count in self.fate.lost.items():
            most = count * self._cost(unit)
            least = 0 if self._needs_no_hit(unit) else most
            if self._rides(unit):
                sure, possible = min(count, drowned), min(count, room)
                least, most, drowned, room = max(0, least - possible), most - sure, drowned - sure, room - possible
            tolls.append(Toll(_fresh(unit), least, most))
        absorbing = ((unit, n * self.fire.profile(unit).absorbs) for unit, n in self.fire.army.items())
        return tolls + [Toll(_fresh(unit), 0, spare) for unit, spare in absorbing if spare]

    def _needs_no_hit(self, unit: Unit) -> bool:
        if self.fire.profile(unit).expended or unit.role == Role.BYSTANDER:
            return True
        # What cannot fire is swept away once nothing that can is left beside it.
        stats = self.scene.stats
        guards = (other for other in self.fate.left if not stats(other).submarine and other.role != Role.CARGO)
        defenceless = self.scene.option("Transport Casualties Restricted")
        return defenceless and not self._armed(unit) and not any(map(self._armed, guards))

    def _armed(self, unit: Unit) -> bool:
        profile = self.fire.profile(unit)
        return profile.fires and not profile.per_target

    def _against_hits(self) -> Fault | None:
        if not (self.fate.lost or self.fate.damaged or any(group.least for group in self.hits)):
            return None
        tolls = self._tolls()
        hits = [group._replace(reach=frozenset(map(_fresh, group.reach))) for group in self.hits]
        targets = {_fresh(unit) for unit in self.fate.survivors if self._must_take_hits(unit)}
        if missing := unpaid([group for group in hits if group.reach & targets], tolls):
            return self._too_few(missing)
        if surplus := unexplained(hits, tolls):
            return self._too_many(surplus, hits, tolls)
        return None

    def _must_take_hits(self, unit: Unit) -> bool:
        return unit.role not in _NEVER_OBLIGED and not self.fire.profile(unit).expended

    def _outcome(self) -> str:
        damaged = f" and have {named(types_of(self.fate.damaged))} damaged" if self.fate.damaged else ""
        return f"lose {named(types_of(self.fate.lost))}{damaged}"

    def _too_few(self, missing: list[Hits[Unit]]) -> Fault:
        reach = frozenset().union(*(group.reach for group in missing))
        strays = [unit for unit in self.fate.lost + self.fate.damaged if _fresh(unit) not in reach and self._cost(unit)]
        shields = [self.fire.profile(unit).clause("shielded") for unit in strays]
        automatic = [group for group in missing if group.automatic]
        if automatic:
            clauses = [automatic[0].targets_clause if len(missing) == 1 else automatic[0].victims_clause]
        elif strays and all(unit in self.carriers for unit in strays):
            clauses = [self.fire.profile(unit).clause("riders") for unit in strays]
        elif strays:
            clauses = [*shields, *(group.targets_clause for group in missing)]
        else:
            spared = [self.fire.profile(unit) for unit in self.fate.survivors if _fresh(unit) in reach]
            sturdy = spared if all(profile.hit_points > 1 for profile in spared) else []
            clauses = [*(group.clause_if_fewer for group in missing), *(each.clause("hit_points") for each in sturdy)]
        least, most = sum(group.least for group in missing), sum(group.most for group in missing)
        message = f"in round {self.number} {self.fire.name} take {between(least, most, 'hit')}"
        if strays:
            message += f" that can fall only on {listed(sorted(_names(reach)), 'or')},"
        help = "list each loss, and each ship that is damaged, in the round in which it is hit"
        help += "; troops that are lost aboard pay for no hit" if self.carriers else ""
        message += f" but {self._outcome()}{'' if strays else _needs(missing)}"
        return Fault(Topic.LOSSES, self._line(), message, help, _first(clauses))

    def _too_many(self, surplus: list[Toll[Unit]], hits: list[Hits[Unit]], tolls: list[Toll[Unit]]) -> Fault:
        units = [unit for unit in self.fate.lost + self.fate.damaged if _fresh(unit) in {toll.unit for toll in surplus}]
        reaching = [group for group in hits if any(toll.unit in group.reach for toll in surplus)]
        scored, owed = sum(group.most for group in reaching), sum(toll.least for toll in surplus)
        sturdy = [unit for unit in units if unit in self.fate.lost and self._cost(unit) > 1]
        elsewhere = [group for group in hits if group not in reaching and group.most]
        message = f"in round {self.number} {self.fire.name} {self._outcome()}"
        last = self.fire.tables.last_round
        proven = not self.fate.implied or (last is not None and self.number >= last[0])
        if sturdy and owed - sum(self.fate.lost[unit] for unit in sturdy) <= scored:
            clause = self.fire.profile(sturdy[0]).clause("hit_points")
            message += f" to {counted(scored, 'hit')}, but it takes two to sink an undamaged {sturdy[0].type}"
            # Whether ships take two hits is an option of the game, which a summary does not show.
            proven &= bool(clause) or not self.scene.from_summary or sturdy[0].type in self.scene.habits.two_hit
        elif not reaching or (elsewhere and sum(toll.least for toll in tolls) <= sum(group.most for group in hits)):
            shields = [self.fire.profile(unit).clause("shielded") for unit in units]
            clause = _first([*shields, *(group.targets_clause for group in elsewhere)])
            message += f", but only {scored} of the hits" if scored else ", but none of the hits"
            message += f" can fall on {listed(sorted({unit.type for unit in units}), 'or')}"
        else:
            clause = _first([group.clause_if_more for group in reaching])
            message += f", but the dice give only {counted(scored, 'hit')}" if scored else ", but the dice give no hit"
            message += _needs(reaching)
            if doubt := next((group.doubt for group in reaching if group.doubt), None):
                message += f", unless by a technology; that cannot be told, because {doubt}"
                proven = False
        help = "if dice were left out, add them, each round under its own `round` line" if self.scene.game.typed else ""
        return Fault(Topic.LOSSES, self._line(), message, help, clause, proven)

    def _fired_when_dead(self) -> Iterator[Fault]:
        """Hits that land before a wave must fall on units that did not fire in it or after it."""
        if not any(group.least and group.wave is not None for group in self.hits):
            return
        groups = [group for group in self.fire.groups if group.sound and group.best[0].dice]
        for wave in sorted({group.profile.wave for group in groups}):
            late = [group for group in groups if group.profile.wave >= wave]
            fired = sum((Counter({group.type: group.count}) for group in late), Counter[str]())
            early = [
                group._replace(reach=frozenset(Unit("", name) for name in _names(group.reach)))
                for group in self.hits
                if group.wave is not None and group.wave < wave and _names(group.reach) & fired.keys()
            ]
            if missing := unpaid(early, self._silent_tolls(fired)) if early else []:
                reach = {name for group in missing for name in _names(group.reach)}
                suspects = [group for group in late if group.type in reach]
                first = next((group for group in suspects if group.type in types_of(self.fate.lost)), suspects[0])
                hits, what = (
                    sum(group.least for group in missing),
                    named({t: n for t, n in fired.items() if t in reach}),
                )
                message = f"{self.fire.name} roll for {what} in round {self.number}"
                message += f" after taking {counted(hits, 'hit')} whose victims do not fire back"
                clause = _first([group.victims_clause for group in reversed(missing)])
                help = "take those losses off first, and roll only for the units that are left"
                yield Fault(Topic.ORDER, first.volley, message, help, clause)
                return

    def _silent_tolls(self, fired: Counter[str]) -> list[Toll[Unit]]:
        idle, room = types_of(self.fire.army) - fired, Counter[str]()
        for unit, count in self.fate.lost.items():
            room[unit.type] += count * max(0, self._cost(unit) - 1)
        room += types_of(self.fate.damaged) + (types_of(self.fate.lost) & idle)
        for unit, count in self.fire.army.items():
            room[unit.type] += count * self.fire.profile(unit).absorbs
        return [Toll(Unit("", name), 0, count) for name, count in room.items()]

    def _expended(self) -> Iterator[Fault]:
        spared = counter({unit: n for unit, n in self.fate.survivors.items() if self.fire.profile(unit).expended})
        if spared:
            clause = self.fire.profile(next(iter(spared))).clause("expended")
            message = f"{named(types_of(spared))} should be lost in making the attack, hit or miss"
            yield Fault(Topic.LOSSES, self._line(), message, "list it among this round's losses", clause)

    def _rides(self, unit: Unit) -> bool:
        return any((riders := self.fire.profile(carrier).riders) and riders.includes(unit) for carrier in self.carriers)

    def _seats(self, army: Army) -> int:
        return sum(count * self.fire.profile(unit).seats for unit, count in army.items())

    def _loads(self, army: Army) -> list[int]:
        loads = ([self.scene.stats(unit).transport_cost or 1] * n for unit, n in army.items() if self._rides(unit))
        return sorted((load for each in loads for load in each), reverse=True)

    def _drowned(self) -> tuple[int, int]:
        """The fewest and the most riders that can have been lost with their carriers."""
        if not self.carriers:
            return 0, 0
        loads, seats, fewest = self._loads(self.fire.army), self._seats(self.fate.survivors), 0
        while sum(loads[fewest:]) > seats:
            fewest += 1
        return fewest, self._seats(self.carriers)

    def _riders_lost(self) -> Iterator[Fault]:
        if not self.carriers:
            return
        afoot = types_of({unit: count for unit, count in self.fire.army.items() if not self._rides(unit)})
        riders = {unit.type: unit for unit in self.fire.army if self._rides(unit)}
        fighting = Counter({riders[name]: n for name, n in (self.fire.fired - afoot).items() if name in riders})
        for troops, verb in ((fighting, "firing"), (self.fate.survivors, "ashore")):
            if sum(self._loads(troops)) > self._seats(self.fate.survivors):
                what = named(types_of({unit: count for unit, count in troops.items() if self._rides(unit)}))
                message = f"{self.fire.name} lose {named(types_of(self.carriers))}, yet have {what} {verb}"
                clause = self.fire.profile(next(iter(self.carriers))).clause("riders")
                help = "list the troops aboard among the losses, and roll no dice for them"
                yield Fault(Topic.LOSSES, self._line(), f"{message}, more than the rest could carry", help, clause)
                return


def _fresh(unit: Unit) -> Unit:
    """A unit is the same target before and after it is damaged."""
    return unit._replace(hits=0) if unit.hits else unit


def _names(units: frozenset[Unit]) -> set[str]:
    return {unit.type for unit in units}


def _needs(hits: Sequence[Hits[Unit]]) -> str:
    needs = "; ".join(dict.fromkeys(group.needs for group in hits if group.needs))
    return f" ({needs})" if needs else ""


def _first(clauses: Sequence[Rule | None]) -> Rule | None:
    return next(filter(None, clauses), None)
