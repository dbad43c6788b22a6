"""One side's fire in one round: who rolled, how many dice, and how many hits that makes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from auditor.core.rules import Rule
from auditor.core.wording import counted, listed
from auditor.games.axis_and_allies.battle.armies import Army, Role, Unit, types_of
from auditor.games.axis_and_allies.battle.course import ENEMY, Round, by_type
from auditor.games.axis_and_allies.battle.dice import Ranks, Shooter, fewest_hits, most_hits, strengths
from auditor.games.axis_and_allies.battle.faults import Fault, Topic, between, named
from auditor.games.axis_and_allies.battle.matching import Hits
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.tables import EVERY_TARGET, KAMIKAZE, Moment, Profile, Tables
from auditor.games.axis_and_allies.events import Loss, Side, Volley

_ROUNDING = 0.011  # expected hits are printed to two places
_UNSURE = (Role.BYSTANDER,)


@dataclass(slots=True)
class Group:
    """The units of one type in one volley."""

    volley: Volley
    type: str
    count: int
    faces: tuple[int, ...] | None
    best: list[Shooter]  # which units they are at best, and at worst
    worst: list[Shooter]
    sound: bool = True  # False once a fault has been found in it

    @property
    def profile(self) -> Profile:
        return self.best[0].profile


class Fire:
    def __init__(self, scene: Scene, tables: Tables, current: Round, side: Side, army: Army, enemy: Army) -> None:
        self.scene, self.tables, self.round, self.side = scene, tables, current, side
        self.army, self.enemy = army, enemy
        self.moment = Moment(side, current.number, "", frozenset(types_of(army)), frozenset(types_of(enemy)))
        self.enemy_moment = Moment(ENEMY[side], current.number, "", self.moment.enemies, self.moment.friends)
        self.faults: list[Fault] = []
        self.hits: list[Hits[Unit]] = []
        self.groups: list[Group] = []
        self.fired: Counter[str] = Counter()
        self.hit_numbers: dict[Volley, tuple[int, ...]] = {}
        self.volleys = scene.course.volleys(current, side)
        self._ranks: dict[str, Ranks] = {}
        self._lost = by_type(scene.course.share(current.all(Loss), side).items())
        for volley in self.volleys:
            self._judge(volley)

    def profile(self, unit: Unit, aim: str = "") -> Profile:
        return self.tables.profile(unit, self.moment._replace(aim=aim))

    def reach(self, profile: Profile) -> frozenset[Unit]:
        """The enemy units that a hit of this kind may fall on."""
        return frozenset(
            unit
            for unit in self.enemy
            if profile.targets.includes(unit)
            and (victim := self.tables.profile(unit, self.enemy_moment)).hit_points
            and (not victim.shielded or unit.role in (profile.targets.roles or ()))
        )

    def hits_of(self, profile: Profile, least: int, most: int, volley: Volley | None = None) -> Hits[Unit]:
        return Hits(
            least,
            most,
            self.reach(profile),
            volley,
            wave=profile.wave if profile.preemptive else None,
            automatic=profile.automatic,
            targets_clause=profile.clause("targets"),
            victims_clause=profile.clause("preemptive"),
        )

    def _fault(self, topic: Topic, at: Volley, message: str, clause: Rule | None, types: Sequence[str]) -> None:
        doubt = self._tech_doubt(types)
        if doubt:
            message += f", unless by a technology; that cannot be told, because {doubt}"
        self.faults.append(Fault(topic, at, message, clause=clause, proven=not doubt))

    def _tech_doubt(self, types: Sequence[str]) -> str | None:
        board = self.scene.board
        improvable = self.tables.tech_dependent.union(*(s.receivers for s in board.supports if s.doubled_by_tech))
        for unit in self.army:
            if unit.type in types and (doubt := self.scene.game.now.doubt("techs", unit.owner)):
                plain, best = board.unit(unit.type), board.unit(unit.type, frozenset(board.techs))
                if unit.type in improvable or replace(best, movement=plain.movement) != plain:
                    return doubt.reason
        return None

    def _judge(self, volley: Volley) -> None:
        aim = KAMIKAZE if volley.purpose == "kamikaze" else volley.target or ""
        if aim not in self._ranks:
            self._ranks[aim] = Ranks(self.scene, self.tables, self.army, self.moment._replace(aim=aim))
        ranks = self._ranks[aim]
        groups = [self._group(volley, ranks, aim, *part) for part in self._parts(volley, aim)]
        self.groups += groups
        if not groups and not (volley.dice or volley.hits):
            return
        if not groups:
            self._fault(Topic.DICE, volley, f"the {self.side} has no unit here that could roll these dice", None, ())
            self.hits.append(self.hits_of(Profile(), 0, volley.hits or volley.dice or 0, volley))
            return
        low_luck = self.scene.low_luck(volley)
        if all(group.sound for group in groups) and not _by_low_luck(volley, groups, low_luck):
            self._count_dice(volley, groups)
        self._count_hits(volley, groups, ranks, low_luck)

    def _parts(self, volley: Volley, aim: str) -> Iterator[tuple[str, int, tuple[int, ...] | None]]:
        """Each unit type in a volley, how many of it fire, and their faces if those are told apart."""
        units = volley.units or self._implied(volley, aim)
        for name, count in units.items():
            if volley.purpose == "combat" and not self.scene.game.typed and self.scene.board.units[name].aa_in_battle:
                continue  # TripleA lists the guns again with the others, though they roll nothing then
            rolled = [faces for unit, _, faces in volley.groups or () if unit == name]
            if rolled and all(rolled):
                yield name, count, sum(rolled, ())
            else:
                yield name, count, volley.faces if len(units) == 1 and volley.faces else None

    def _implied(self, volley: Volley, aim: str) -> Counter[str]:
        """TripleA does not name the units that fire at aircraft, or in an air battle."""
        guns = volley.purpose == "aa"
        able = {u: n for u, n in self.army.items() if (p := self.profile(u, aim)).fires and bool(p.per_target) == guns}
        if guns and not able:
            able = {unit: n for unit, n in self.army.items() if self.profile(unit).per_target} or {Unit("", "aaGun"): 1}
        return types_of({unit: count for unit, count in able.items() if unit.type in self.scene.board.units})

    def _group(
        self, volley: Volley, ranks: Ranks, aim: str, name: str, count: int, faces: tuple[int, ...] | None
    ) -> Group:
        best = ranks.of_type(name, favoured=True)
        fallen = self._lost if self._outpaced() else None
        worst = ranks.of_type(name, favoured=False, fallen=fallen)
        if not best:
            absent = Unit(volley.player or "", name)
            best = worst = [Shooter(absent, self.profile(absent, aim), 0, None)]
            message = f"dice are rolled for {named({name: count})}, but the {self.side} has none in this fight"
            self._fault(Topic.DICE, volley, message, best[0].profile.clause("dice"), ())
            return Group(volley, name, count, faces, best, worst, sound=False)
        able = [shooter for shooter in worst if shooter.dice]
        group = Group(volley, name, count, faces, best[:count], (able if len(able) >= count else worst)[-count:])
        self._count_units(group, best)
        return group

    def _outpaced(self) -> bool:
        """Whether the enemy can kill before this side fires, and so take away support."""
        return any(self.tables.profile(unit, self.enemy_moment).preemptive for unit in self.enemy)

    def _count_units(self, group: Group, present: list[Shooter]) -> None:
        name, profile, before = group.type, group.profile, self.fired[group.type]
        if profile.per_target and not (self.scene.game.typed or group.volley.units):
            before = 0  # the engine may roll once for each target of a raid
        self.fired[name] = before + group.count
        what, where = named({name: self.fired[name]}), f"in round {self.round.number}"
        if self.fired[name] > len(present) and before:
            message, clause = f"{name} dice are rolled twice {where}, for {what} of {len(present)}", "volleys"
        elif group.count > len(present):
            message, clause = f"dice are rolled for {what} {where}, when the {self.side} has {len(present)}", "volleys"
        elif profile.limit is not None and group.count > profile.limit:
            message, clause = f"dice are rolled for {what} {where}, when only {profile.limit} may fire so", "limit"
        else:
            return
        group.sound = False
        self._fault(
            Topic.DICE, group.volley, message, profile.clause(clause) if before or clause == "limit" else None, ()
        )

    def _dice_due(self, groups: Sequence[Group]) -> tuple[int, int]:
        guns = [group for group in groups if group.profile.per_target and group.best[0].dice]
        others = [group for group in groups if not group.profile.per_target]
        unnamed = not groups[0].volley.units
        least = sum(s.dice for g in others for s in g.worst if not (unnamed and s.profile.optional))
        most = sum(shooter.dice for group in others for shooter in group.best)
        if guns:
            # A log names one gun for all that stand there.
            shots = sum(group.profile.per_target * types_of(self.army)[group.type] for group in guns)
            targets = self.reach(guns[0].profile)
            sure = (unit for unit in targets if unit.role not in _UNSURE)
            fewest = sum(group.profile.per_target * group.count for group in guns)
            least += min(fewest, sum(self.enemy[unit] for unit in sure))
            most += min(shots, sum(self.enemy[unit] for unit in targets))
        return least, most

    def _count_dice(self, volley: Volley, groups: list[Group]) -> None:
        apart = all(group.faces is not None for group in groups)
        for batch in [[group] for group in groups] if apart else [groups]:
            rolled = len(batch[0].faces or ()) if apart else volley.dice
            least, most = self._dice_due(batch)
            if rolled is None and (most or not (volley.hits or self.scene.game.typed)):
                continue
            if rolled is not None and (least <= rolled <= most or self._rolls_one_of_several(batch, rolled, most)):
                continue
            shooters = [shooter for group in batch for shooter in group.best]
            silenced = [shooter for shooter in shooters if not shooter.dice and shooter.profile.clause("dice")]
            clause = (silenced or shooters)[0].profile.clause(*(("dice",) if silenced else ("per_target", "dice")))
            what, types = named({group.type: group.count for group in batch}), [group.type for group in batch]
            dice = f"{counted(rolled, 'die is', 'dice are')} rolled" if rolled is not None else "dice are rolled"
            due = f"{between(least, most, 'die is', 'dice are')} due" if most else "none may be"
            why = _why_silent(silenced[0].unit) if silenced else ""
            self._fault(
                Topic.DICE, volley, f"{dice} for {what} in round {self.round.number}, where {due}{why}", clause, types
            )
            for group in batch:
                group.sound = False

    def _rolls_one_of_several(self, groups: Sequence[Group], rolled: int, most: int) -> bool:
        """How many dice a heavy bomber rolls is an option, which a summary does not show."""
        heavy = sum(shooter.dice > 1 for group in groups for shooter in group.best)
        return self.scene.from_summary and heavy > 0 and abs(rolled - most) <= heavy

    def _count_hits(self, volley: Volley, groups: list[Group], ranks: Ranks, low_luck: bool | None) -> None:
        sound = all(group.sound for group in groups)
        ranges = [self._hit_range(group) for group in groups]
        least, most = sum(low for low, _ in ranges), sum(high for _, high in ranges)
        if sound and _by_low_luck(volley, groups, low_luck):
            least, most = self._low_luck_range(volley, groups, ranks, low_luck, (least, most))
            ranges = [(0, most)] * len(groups)
        elif sound:
            sound = self._compare_strengths(volley, groups, ranks)
            if volley.strengths and volley.faces and len(volley.strengths) == len(volley.faces) and not _loose(groups):
                least = most = sum(face <= needed for face, needed in zip(volley.faces, volley.strengths, strict=True))
            self._note_hit_numbers(volley, groups, ranks)
        if volley.hits is not None:
            if sound and not least <= volley.hits <= most:
                self._miscounted(volley, groups, least, most)
            least = most = volley.hits
        self._share_out(volley, groups, ranges, least, most)

    def _hit_range(self, group: Group) -> tuple[int, int]:
        faces, volley = group.faces, group.volley
        if not group.sound:
            return 0, len(faces) if faces is not None else volley.dice or EVERY_TARGET
        if group.profile.per_target:
            best = worst = [group.best[0].strength] * (
                len(faces) if faces else volley.dice or self._dice_due([group])[1]
            )
        else:
            best, worst = strengths(group.best), strengths(group.worst)
        if faces is None:
            return 0, len(best)
        return 0 if group.profile.best_die else fewest_hits(faces, worst), most_hits(faces, best)

    def _power(self, volley: Volley, groups: Sequence[Group], ranks: Ranks) -> tuple[int, int]:
        """The least and the most that the strengths of a volley's dice can add up to."""
        if guns := [group for group in groups if group.profile.per_target]:
            dice = self._dice_due(guns) if (volley.dice or 0) <= 1 else (volley.dice or 0,) * 2
            each = [shooter.strength for group in guns for shooter in group.best]
            return min(each) * dice[0], max(each) * dice[1]
        least = sum(
            sum(strengths(s for s in group.worst if volley.units or not s.profile.optional)) for group in groups
        )
        most = sum(sum(strengths(group.best)) for group in groups)
        everyone, counts = ranks.everyone(), types_of(self.army)
        if {group.type: group.count for group in groups}.items() <= counts.items() and volley.units:
            # Support that two types compete for counts once, provided that all who could have it are rolling.
            others = {shooter.unit.type for shooter in everyone} - {group.type for group in groups}
            if not any(others & support.receivers for support, _ in self.tables.supports):
                most = sum(strengths(shooter for shooter in everyone if shooter.unit.type not in others))
                least = min(least, most) if self._outpaced() and self._lost else most
        return least, most

    def _compare_strengths(self, volley: Volley, groups: list[Group], ranks: Ranks) -> bool:
        sides = self.scene.board.dice_sides
        if _loose(groups) or (volley.strengths is None and volley.expected_hits is None):
            return True
        least, most = self._power(volley, groups, ranks)
        stated = sum(volley.strengths) if volley.strengths else (volley.expected_hits or 0) * sides
        if volley.strengths and len(volley.strengths) != volley.dice:
            return True
        if least - _ROUNDING * sides <= stated <= most + _ROUNDING * sides:
            return True
        self._wrong_strength(volley, groups, round(stated), least, most)
        return False

    def _wrong_strength(self, volley: Volley, groups: list[Group], stated: int, least: int, most: int) -> None:
        clause = next((shooter.clause for group in groups for shooter in group.best if shooter.clause), None)
        what = named({group.type: group.count for group in groups})
        due = f"{most}" if least == most else f"{least} to {most}"
        message = f"the dice of {what} are counted with a total strength of {stated}, where the rules give {due}"
        self._fault(Topic.HITS, volley, message, clause, [group.type for group in groups])

    def _low_luck_range(
        self, volley: Volley, groups: list[Group], ranks: Ranks, certain: bool | None, rolled: tuple[int, int]
    ) -> tuple[int, int]:
        sides = self.scene.board.dice_sides
        least, most = self._power(volley, groups, ranks)
        if _loose(groups):
            least = 0
        elif volley.expected_hits is not None:
            stated = round(volley.expected_hits * sides)
            if not least <= stated <= most:
                self._wrong_strength(volley, groups, stated, least, most)
                return 0, EVERY_TARGET
        if least == most and volley.strengths and volley.strengths[0] not in (most, most % sides):
            self._wrong_strength(volley, groups, most - most % sides + volley.strengths[0], least, most)
            return 0, EVERY_TARGET
        if not certain and not (least == most and most < sides):
            return min(rolled[0], least // sides), max(rolled[1], ceil(most / sides))
        if least != most:
            return least // sides, ceil(most / sides)
        whole, rest = divmod(most, sides)
        self.hit_numbers[volley] = (sides,) * whole + ((rest,) if rest else ())
        if rest and volley.faces:
            return (whole + (volley.faces[0] <= rest),) * 2
        return whole, whole + bool(rest)

    def _note_hit_numbers(self, volley: Volley, groups: list[Group], ranks: Ranks) -> None:
        least, most = self._power(volley, groups, ranks)
        if least != most or _loose(groups) or self._tech_doubt([group.type for group in groups]):
            return
        if groups[0].profile.per_target:
            needed = [groups[0].best[0].strength] * (volley.dice or 0)
        elif sum(sum(strengths(group.best)) for group in groups) == most:
            needed = [strength for group in groups for strength in strengths(group.best)]
        else:
            needed = strengths(s for s in ranks.everyone() if s.unit.type in (volley.units or {}))
        if needed and volley.dice in (None, len(needed)):
            self.hit_numbers[volley] = tuple(needed)

    def _miscounted(self, volley: Volley, groups: list[Group], least: int, most: int) -> None:
        over = (volley.hits or 0) > most
        needs = listed(dict.fromkeys(_needs(group) for group in groups if group.best[0].dice))
        message = f"{counted(volley.hits or 0, 'hit is', 'hits are')} counted, where the dice give"
        message += f" {between(least, most, 'hit')}" + (f": {needs}" if needs else "")
        self._fault(Topic.HITS, volley, message, _nearest_clause(groups, over), [group.type for group in groups])

    def _share_out(
        self, volley: Volley, groups: list[Group], ranges: list[tuple[int, int]], least: int, most: int
    ) -> None:
        """Divide a volley's hits between its kinds of fire, as far as the log lets them be told apart."""
        kinds: dict[Hits[Unit], list[int]] = {}
        for index, group in enumerate(groups):
            if group.best[0].dice or not group.sound:
                profile = group.profile if group.sound or group.profile.fires else Profile()
                kinds.setdefault(self.hits_of(profile, 0, 0, volley), []).append(index)
        for kind, members in kinds.items():
            own = [sum(ranges[index][end] for index in members) for end in (0, 1)]
            rest = [sum(pair[end] for pair in ranges) - own[end] for end in (0, 1)]
            low, high = (least, most) if len(kinds) == 1 else (max(0, least - rest[1]), max(0, most - rest[0]))
            if len(kinds) > 1 and own[0] + rest[0] <= least and most <= own[1] + rest[1]:
                low, high = max(low, own[0]), min(high, own[1])
            dice = [groups[index] for index in members] if volley.hits is None else []
            more, fewer = _nearest_clause(dice, over=True), _nearest_clause(dice, over=False)
            self.hits.append(replace(kind, least=low, most=high, clause_if_more=more, clause_if_fewer=fewer))


def _by_low_luck(volley: Volley, groups: Sequence[Group], low_luck: bool | None) -> bool:
    """Whether the count of dice says nothing. Units that may not fire at all are at fault either way."""
    barred = any(not s.profile.dice and s.profile.strength for group in groups for s in group.best)
    return (
        low_luck is not False and ((volley.dice or 0) <= 1 or bool(low_luck and volley.purpose == "aa")) and not barred
    )


def _loose(groups: Sequence[Group]) -> bool:
    return any(shooter.profile.best_die for group in groups for shooter in group.best)


def _why_silent(unit: Unit) -> str:
    return f", since a {unit.type} among them is damaged" if unit.hits else ""


def _needs(group: Group) -> str:
    values = Counter(shooter.strength for shooter in group.best if shooter.dice)
    if len(values) == 1:
        return f"{group.type} hits on {next(iter(values))}"
    return listed(f"{count} {group.type} on {strength}" for strength, count in values.items())


def _nearest_clause(groups: Sequence[Group], over: bool) -> Rule | None:
    """The clause behind the die that came nearest to falling the other way."""
    near: list[tuple[float, bool, Rule | None]] = []
    for group in groups:
        for strength, clause in dict.fromkeys((s.strength, s.clause) for s in (*group.best, *group.worst) if s.dice):
            gaps = [abs(face - strength - 0.5) for face in group.faces or () if (face > strength) == over]
            near.append((min(gaps, default=EVERY_TARGET), clause is None, clause))
    return min(near, key=lambda entry: entry[:2])[2] if near else None
