"""One side as it stands ready to fire in one round: the dice that its units roll, and what each needs and can hit."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import Armies, Army, Role, Unit, types_of
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.log import ENEMY, Round
from auditor.games.axis_and_allies.battle.tables import KAMIKAZE, Profile, Situation, Tables, Who
from auditor.games.axis_and_allies.board import Support, has_tech
from auditor.games.axis_and_allies.events import Loss, Side, Volley
from auditor.games.axis_and_allies.facts import TECHS
from auditor.kit import Breach, Doubt, Remark, Rule, listed


class Shooter(NamedTuple):
    """One unit about to fire, with its support counted in."""

    unit: Unit
    profile: Profile
    strength: int
    clause: Rule | None  # the one that set its strength
    dice: int

    @classmethod
    def of(cls, unit: Unit, profile: Profile, strength: int, clause: Rule | None) -> "Shooter":
        return cls(unit, profile, strength, clause, profile.dice if strength > 0 and not profile.automatic else 0)


def strengths(shooters: Iterable[Shooter]) -> list[int]:
    """One for each die, highest first."""
    return sorted([strength for _, _, needed, _, dice in shooters for strength in (needed,) * dice], reverse=True)


class Ranks:
    """One side's units in one round, each with its strength."""

    def __init__(self, field: Battlefield, tables: Tables, army: Army, situation: Situation) -> None:
        self._field, self._army = field, army
        self._plain: dict[str, list[Shooter]] = {}
        for unit, count in army.items():
            profile = tables.profile(unit, situation)
            shooter = Shooter.of(unit, profile, profile.strength, profile.clause("strength"))
            self._plain.setdefault(unit.type, []).extend([shooter] * count)
        self._supports = [
            (support, clause)
            for support, clause in tables.supports
            if (support.on_attack if situation.side == "attacker" else support.on_defense)
            and not situation.aim
            and (clause or support.giver in self._plain)
        ]
        self._receivers = {name for support, _ in self._supports for name in support.receivers}

    def supported(self, name: str) -> bool:
        return name in self._receivers

    def rivals(self, name: str) -> list[Shooter]:
        """The units of other types that compete for support."""
        return [s for other, alike in self._plain.items() if other != name and other in self._receivers for s in alike]

    def of_type(self, name: str, *, favoured: bool, fallen: Counter[str] | None = None) -> list[Shooter]:
        """Those of one type, strongest first. They have first call on support if `favoured`, and else the last."""
        alike = self._plain.get(name, [])
        if self.supported(name):
            rivals = self.rivals(name)
            queue = self._supported(alike + rivals if favoured else rivals + alike, fallen)
            alike = [shooter for shooter in queue if shooter.unit.type == name]
        return sorted(alike, key=attrgetter("dice", "strength"), reverse=True)

    def everyone(self) -> list[Shooter]:
        return self._supported([shooter for shooters in self._plain.values() for shooter in shooters], None)

    def _supported(self, queue: list[Shooter], fallen: Counter[str] | None) -> list[Shooter]:
        served: set[tuple[int, str]] = set()
        for support, clause in self._supports:
            spare = self._supply(support, fallen[support.giver] if fallen else 0)
            if spare <= 0 and not clause:
                continue
            for index, shooter in enumerate(queue):
                if shooter.unit.type not in support.receivers or (index, support.kind) in served:
                    continue
                if shooter.profile.supportable and shooter.profile.dice:
                    if spare <= 0 and not clause:
                        break
                    bonus = support.bonus if spare > 0 else 0
                    strength = max(0, min(shooter.strength + bonus, self._field.board.dice_sides))
                    queue[index] = Shooter.of(shooter.unit, shooter.profile, strength, clause or shooter.clause)
                    if spare > 0:
                        served.add((index, support.kind))
                    spare -= 1
        return queue

    def _supply(self, support: Support, fallen: int) -> int:
        supply = -fallen * support.number
        for unit, count in self._army.items():
            if unit.type == support.giver and (support.players is None or unit.owner in support.players):
                techs = self._field.game.now.techs_of(unit.owner)
                doubled = support.doubled_by_tech and has_tech(techs, "improvedArtillerySupport")
                supply += count * support.number * (2 if doubled else 1)
        return supply


class Hits(NamedTuple):
    """The hits of one group of dice."""

    least: int
    most: int
    reach: frozenset[Unit]  # the units on which they may fall
    volley: Volley | None = None
    wave: int | None = None  # set if the victims are gone before any later wave fires
    automatic: bool = False
    targets_clause: Rule | None = None
    victims_clause: Rule | None = None
    clause_if_more: Rule | None = None  # to be named if more hits were counted than these
    clause_if_fewer: Rule | None = None
    doubt: Doubt | None = None  # why a technology might have changed their number
    needs: str = ""  # what the dice had to show, in words
    binding: frozenset[Unit] | None = None  # if not all of `reach`, the units that must take them while one is left
    pooled: "Hits | None" = None  # the whole volley's hits, where it is open how many of them are these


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


def aim_of(volley: Volley) -> str:
    return KAMIKAZE if volley.purpose == "kamikaze" else volley.target or ""


def units_in(groups: Sequence[Group]) -> dict[str, int]:
    return {group.type: group.count for group in groups}


class Firing:
    def __init__(self, field: Battlefield, tables: Tables, current: Round, side: Side, armies: Armies) -> None:
        self.field, self.tables, self.round, self.side = field, tables, current, side
        self.army, self.enemy = army, enemy = armies[side], armies[ENEMY[side]]
        self.situation = tables.situation(side, current.number, army, enemy)
        self.faults: list[Remark] = []
        self.hit_numbers: dict[Volley, tuple[int, ...]] = {}
        theirs = tables.situation(ENEMY[side], current.number, enemy, army)
        self.victims = [(unit, tables.profile(unit, theirs)) for unit in enemy]
        self._reaches: dict[Who, frozenset[Unit]] = {}
        outpaced = any(profile.preemptive for _, profile in self.victims)
        self.fallen = field.log.by_type(current.all(Loss), side) if outpaced else None
        """Those that may have been killed before this side fired, and so have given no support."""
        self._ranks: dict[str, Ranks] = {}

    @property
    def name(self) -> str:
        """`the Germans`, or `the British and Russians`."""
        owners = {unit.owner for unit in self.army if unit.role != Role.CARGO}
        return f"the {listed([self.field.attacker] if self.side == 'attacker' else sorted(owners)) or 'defenders'}"

    def profile(self, unit: Unit, aim: str = "") -> Profile:
        return self.tables.profile(unit, self.situation._replace(aim=aim) if aim else self.situation)

    def ranks(self, volley: Volley) -> Ranks:
        if (aim := aim_of(volley)) not in self._ranks:
            situation = self.situation._replace(aim=aim) if aim else self.situation
            self._ranks[aim] = Ranks(self.field, self.tables, self.army, situation)
        return self._ranks[aim]

    def reach(self, profile: Profile) -> frozenset[Unit]:
        """The enemy units that a hit of this kind may fall on."""
        targets = profile.targets
        if targets not in self._reaches:
            self._reaches[targets] = frozenset(
                unit
                for unit, victim in self.victims
                if victim.hit_points
                and targets.includes(unit)
                and (not victim.shielded or unit.role in (targets.roles or ()))
            )
        return self._reaches[targets]

    def pooled_hits(self, profiles: Sequence[Profile], least: int, most: int, volley: Volley) -> Hits:
        """Hits that units of any of these kinds may have scored."""
        reach = frozenset[Unit]().union(*map(self.reach, profiles))
        sure = (filter((each.sure_targets or each.targets).includes, self.reach(each)) for each in profiles)
        return Hits(least, most, reach, volley, binding=reach.intersection(*sure))

    def hits_of(self, profile: Profile, least: int, most: int, volley: Volley | None = None) -> Hits:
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

    def dice_due(self, groups: Sequence[Group]) -> tuple[int, int]:
        guns = [group for group in groups if group.profile.per_target and group.best[0].dice]
        others = [group for group in groups if not group.profile.per_target]
        unnamed = not groups[0].volley.units
        least = sum(s.dice for group in others for s in group.worst if not (unnamed and s.profile.optional))
        most = sum(shooter.dice for group in others for shooter in group.best)
        if guns:
            # A log may name one gun for all that stand there.
            fewest = sum(group.profile.per_target * group.count for group in guns)
            shots = sum(group.profile.per_target * types_of(self.army)[group.type] for group in guns)
            targets = self.reach(guns[0].profile)
            least += min(fewest, sum(self.enemy[unit] for unit in targets if unit.role != Role.BYSTANDER))
            most += min(shots, sum(self.enemy[unit] for unit in targets))
        return least, most

    def fault(
        self, rule: Rule, at: Volley, message: str, types: Container[str] = (), doubt: Doubt | None = None
    ) -> None:
        """Note a fault. It rests on the technologies, if one would change any of these `types`."""
        if techs := self.tech_doubt(types):
            message += ", unless by a technology"
        self.faults.append(Breach(at, message, rule=rule, rests_on=[techs, doubt]))

    def tech_doubt(self, types: Container[str]) -> Doubt | None:
        board = self.field.board
        for unit in self.army:
            if unit.type in types and (doubt := self.field.game.now.doubt(TECHS.of(unit.owner))):
                plain, best = board.unit(unit.type), board.unit(unit.type, frozenset(board.techs))
                supported = any(s.doubled_by_tech and unit.type in s.receivers for s in board.supports)
                improved = replace(best, movement=plain.movement) != plain
                if improved or supported or unit.type in self.tables.tech_dependent:
                    return doubt
        return None
