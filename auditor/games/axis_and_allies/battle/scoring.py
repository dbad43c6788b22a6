"""How many hits a volley makes, by its faces, by its strength or under Low Luck."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import types_of
from auditor.games.axis_and_allies.battle.faults import between, named
from auditor.games.axis_and_allies.battle.firing import Firing, Group, Hits, Shooter, strengths, units_in
from auditor.games.axis_and_allies.battle.nameless import hits_by_strength
from auditor.games.axis_and_allies.battle.tables import EVERY_TARGET, Profile
from auditor.games.axis_and_allies.events import Volley
from auditor.games.axis_and_allies.rules.base.battles import HITS
from auditor.kit import Rule, counted, listed


class Span(NamedTuple):
    least: int
    most: int

    def holds(self, number: int) -> bool:
        return self.least <= number <= self.most


_ANY = Span(0, EVERY_TARGET)


def _total(spans: Sequence[Span]) -> Span:
    return Span(*map(sum, zip(*spans, strict=True))) if spans else Span(0, 0)


def _total_strength(shooters: Iterable[Shooter]) -> int:
    return sum([shooter.strength * shooter.dice for shooter in shooters])


class Scoring:
    def __init__(self, firing: Firing, volley: Volley, groups: list[Group]) -> None:
        self.firing, self.volley, self.groups = firing, volley, groups
        self.units = units_in(groups)
        self.sides = firing.field.board.dice_sides
        self.low_luck = firing.field.low_luck(volley)
        self.shooters = [shooter for group in groups for shooter in group.best]
        self.inexact = any(shooter.profile.inexact for shooter in self.shooters)
        # Under Low Luck the number of dice says nothing. Units that may not fire at all are at fault either way.
        few = (volley.dice or 0) <= 1 or bool(self.low_luck and volley.purpose == "aa")
        barred = (shooter.profile.strength and not shooter.profile.dice for shooter in self.shooters)
        self.by_low_luck = self.low_luck is not False and few and not any(barred)

    def hits(self) -> Iterator[Hits]:
        spans = [self._by_faces([group], group.faces) for group in self.groups]
        sound = all(group.sound for group in self.groups)
        span = _total(spans)
        if sound and self.by_low_luck:
            span = self._by_low_luck(span)
            spans = [Span(0, span.most)] * len(spans)
        elif sound:
            span = self._by_dice(span)
        claimed = self.volley.hits
        if claimed is not None and sound and not span.holds(claimed) and not self._enough(claimed, span):
            message = f"{counted(claimed, 'hit is', 'hits are')} counted, where the dice give {between(*span, 'hit')}"
            clause = _nearest_clause(self.groups, over=claimed > span.most)
            self.firing.fault(clause or HITS, self.volley, f"{message}: {_needs(self.groups)}", self.units)
        return self._shared_out(spans, span if claimed is None else Span(claimed, claimed))

    def _enough(self, claimed: int, span: Span) -> bool:
        """A player may stop counting once no enemy is left to hit."""
        firing = self.firing
        lives = sum(firing.enemy[unit] * (profile.hit_points - unit.hits) for unit, profile in firing.victims)
        return not firing.field.traits.enforced and 0 < lives <= claimed < span.least

    def _by_faces(self, groups: Sequence[Group], faces: Sequence[int] | None) -> Span:
        if not all(group.sound for group in groups):
            return Span(0, len(faces) if faces else self.volley.dice or EVERY_TARGET)
        if groups[0].profile.per_target:
            best = worst = [groups[0].best[0].strength] * (self.volley.dice or self.firing.dice_due(groups)[1])
        else:
            best = strengths(shooter for group in groups for shooter in group.best)
            worst = strengths(shooter for group in groups for shooter in group.worst) if faces else []
        if not faces:
            shared = None if self.firing.field.traits.enforced or self.inexact else self.volley.faces
            return Span(0, most_hits(shared, best) if shared else len(best))
        return Span(0 if self.inexact else _fewest_hits(faces, worst), most_hits(faces, best))

    def _by_dice(self, span: Span) -> Span:
        volley = self.volley
        if self.inexact:
            return span
        if not self._strength_holds(sum(volley.strengths) if volley.strengths else None):
            return _ANY
        if volley.faces and volley.strengths:
            hits = hits_by_strength(volley)
            return Span(hits, hits)
        self._note_hit_numbers()
        # Faces that are not told apart by unit may go to any of them.
        return self._by_faces(self.groups, volley.faces) if volley.faces and not volley.groups else span

    def _power(self) -> Span:
        """What the strengths of the dice add up to."""
        firing, volley = self.firing, self.volley
        if guns := [group for group in self.groups if group.profile.per_target]:
            dice = firing.dice_due(guns) if self.by_low_luck else (volley.dice or 0,) * 2
            each = [shooter.strength for group in guns for shooter in group.best]
            return Span(min(each) * dice[0], max(each) * dice[1])
        weakest = (shooter for group in self.groups for shooter in group.worst)
        least = _total_strength(shooter for shooter in weakest if volley.units or not shooter.profile.optional)
        most = _total_strength(self.shooters)
        rolling, counts = self.units, types_of(firing.army)
        others = counts.keys() - rolling.keys()
        whole = volley.units and rolling.items() <= counts.items()
        if whole and not any(others & support.receivers for support, _ in firing.tables.supports):
            # Support that two types compete for counts once.
            ranks = firing.ranks(volley)
            if sum(map(ranks.supported, rolling)) > 1:
                most = _total_strength(shooter for shooter in ranks.everyone() if shooter.unit.type in rolling)
            least = min(least, most) if firing.fallen else most
        return Span(least, most)

    def _strength_holds(self, stated: int | None) -> bool:
        """Compare the strength that the record states, or implies by its expected hits."""
        if stated is None and self.volley.expected_hits is not None:
            stated = round(self.volley.expected_hits * self.sides)
        if stated is None or (power := self._power()).holds(stated):
            return True
        due = f"{power.most}" if power.least == power.most else f"{power.least} to {power.most}"
        message = f"the dice for {named(self.units)} have a total strength of {stated}"
        rule = next((shooter.clause for shooter in self.shooters if shooter.clause), HITS)
        self.firing.fault(
            rule, self.volley, f"{message}, where the rules give {due}: {_needs(self.groups)}", self.units
        )
        return False

    def _by_low_luck(self, by_dice: Span) -> Span:
        volley, power = self.volley, self._power()
        if self.inexact:
            return Span(0, max(by_dice.most, ceil(power.most / self.sides)))
        whole, rest = divmod(power.most, self.sides)
        exact = power.least == power.most
        stated = whole * self.sides + volley.strengths[0] % self.sides if exact and volley.strengths else None
        if not self._strength_holds(stated):
            return _ANY
        if self.firing.tech_doubt(self.units) and (volley.hits or 0) > power.most // self.sides:
            exact = False
        if not exact or not (self.low_luck or whole == 0):
            span = Span(power.least // self.sides, ceil(power.most / self.sides))
            return span if self.low_luck else Span(min(span.least, by_dice.least), max(span.most, by_dice.most))
        self.firing.hit_numbers[volley] = (self.sides,) * whole + ((rest,) if rest else ())
        if rest and volley.faces:
            hits = whole + (volley.faces[0] <= rest)
            return Span(hits, hits)
        return Span(whole, whole + bool(rest))

    def _note_hit_numbers(self) -> None:
        """Tell the dice statistics what each die needed, where that is certain."""
        power, volley = self._power(), self.volley
        if power.least != power.most or self.firing.tech_doubt(self.units):
            return
        if self.groups[0].profile.per_target:
            needed = [self.shooters[0].strength] * (volley.dice or 0)
        elif _total_strength(self.shooters) == power.most:
            needed = [strength for group in self.groups for strength in strengths(group.best)]
        else:
            everyone = self.firing.ranks(volley).everyone()
            needed = strengths(shooter for shooter in everyone if shooter.unit.type in (volley.units or {}))
        if needed and volley.dice in (None, len(needed)):
            self.firing.hit_numbers[volley] = tuple(needed)

    def _shared_out(self, spans: list[Span], scored: Span) -> Iterator[Hits]:
        """Divide the hits between the volley's kinds of fire, as far as the log tells them apart."""
        kinds: dict[Hits, list[int]] = {}
        profiles = [group.profile if group.profile.fires else Profile() for group in self.groups]
        for index, group in enumerate(self.groups):
            if group.best[0].dice or not group.sound:
                kinds.setdefault(self.firing.hits_of(profiles[index], 0, 0, self.volley), []).append(index)
        whole, pooled = _total(spans), None
        if len(kinds) > 1:
            pooled = self.firing.pooled_hits([profiles[first] for first, *_ in kinds.values()], *scored, self.volley)
            pooled = pooled._replace(doubt=self.firing.tech_doubt(self.units))
        for kind, members in kinds.items():
            least, most = scored
            if pooled:
                own = _total([spans[index] for index in members])
                least, most = max(0, least - (whole.most - own.most)), max(0, most - (whole.least - own.least))
                if whole.holds(scored.least) and whole.holds(scored.most):
                    least, most = max(least, own.least), min(most, own.most)
            hits = kind._replace(least=least, most=most, pooled=None if self.volley.groups else pooled)
            if self.volley.hits is None:
                dice = [self.groups[index] for index in members]
                hits = hits._replace(
                    clause_if_more=_nearest_clause(dice, over=True),
                    clause_if_fewer=_nearest_clause(dice, over=False),
                    needs=_needs(dice),
                    doubt=self.firing.tech_doubt(units_in(dice)),
                )
            yield hits


def most_hits(faces: Sequence[int], needed: Sequence[int]) -> int:
    """The hits, if each face is given to the unit that makes the best of it."""
    hits, left = 0, sorted(faces)
    for strength in sorted(needed):
        if hits < len(left) and left[hits] <= strength:
            hits += 1
    return hits


def _fewest_hits(faces: Sequence[int], needed: Sequence[int]) -> int:
    """The hits, if each face is given to the unit that makes the worst of it."""
    misses, left = 0, sorted(faces, reverse=True)
    for strength in sorted(needed, reverse=True):
        if misses < len(left) and left[misses] > strength:
            misses += 1
    return len(left) - misses


def _needs(groups: Sequence[Group]) -> str:
    """`armour hits on 3 and infantry hits on 1`."""
    return listed(_need(group) for group in groups if group.best[0].dice)


def _need(group: Group) -> str:
    values = Counter(shooter.strength for shooter in group.best if shooter.dice)
    if len(values) == 1:
        return f"{'damaged ' * bool(group.best[0].unit.hits)}{group.type} hits on {next(iter(values))}"
    return f"{group.type} hits on " + " or ".join(f"{strength} ({count})" for strength, count in values.items())


def _nearest_clause(groups: Sequence[Group], *, over: bool) -> Rule | None:
    """The clause behind the die that came nearest to falling the other way."""
    near: list[tuple[float, bool, Rule | None]] = []
    for group in groups:
        faces = group.faces or group.volley.faces or ()
        for strength, clause in dict.fromkeys((s.strength, s.clause) for s in (*group.best, *group.worst) if s.dice):
            gaps = [abs(face - strength - 0.5) for face in faces if (face > strength) == over]
            near.append((min(gaps, default=EVERY_TARGET), clause is None, clause))
    return min(near, key=lambda entry: entry[:2])[2] if near else None
