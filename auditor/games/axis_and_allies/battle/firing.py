"""One side as it stands ready to fire in one round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from auditor.games.axis_and_allies.battle.armies import Army, Role, Unit, types_of
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.dice import Ranks, Shooter
from auditor.games.axis_and_allies.battle.log import ENEMY, Round
from auditor.games.axis_and_allies.battle.matching import Hits
from auditor.games.axis_and_allies.battle.tables import KAMIKAZE, Profile, Tables, Who
from auditor.games.axis_and_allies.events import Loss, Side, Volley
from auditor.games.axis_and_allies.facts import TECHS
from auditor.kit import Breach, Doubt, Remark, Rule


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
    def __init__(self, field: Battlefield, tables: Tables, current: Round, side: Side, army: Army, enemy: Army) -> None:
        self.field, self.tables, self.round, self.side = field, tables, current, side
        self.army, self.enemy = army, enemy
        self.situation = tables.situation(side, current.number, army, enemy)
        self.enemy_situation = tables.situation(ENEMY[side], current.number, enemy, army)
        self.faults: list[Remark] = []
        self.hit_numbers: dict[Volley, tuple[int, ...]] = {}
        self._victims = [(unit, tables.profile(unit, self.enemy_situation)) for unit in enemy]
        self._reaches: dict[Who, frozenset[Unit]] = {}
        outpaced = any(profile.preemptive for _, profile in self._victims)
        self.fallen = field.log.by_type(current.all(Loss), side) if outpaced else None
        """Those that may have been killed before this side fired, and so have given no support."""
        self._ranks: dict[str, Ranks] = {}

    @property
    def name(self) -> str:
        """`the Germans`, or `the British and Russians`."""
        return self.field.log.name(self.side, (unit.owner for unit in self.army if unit.role != Role.CARGO))

    def profile(self, unit: Unit, aim: str = "") -> Profile:
        return self.tables.profile(unit, self.situation._replace(aim=aim) if aim else self.situation)

    def ranks(self, aim: str) -> Ranks:
        if aim not in self._ranks:
            situation = self.situation._replace(aim=aim) if aim else self.situation
            self._ranks[aim] = Ranks(self.field, self.tables, self.army, situation)
        return self._ranks[aim]

    def reach(self, profile: Profile) -> frozenset[Unit]:
        """The enemy units that a hit of this kind may fall on."""
        targets = profile.targets
        if targets not in self._reaches:
            self._reaches[targets] = frozenset(
                unit
                for unit, victim in self._victims
                if victim.hit_points
                and targets.includes(unit)
                and (not victim.shielded or unit.role in (targets.roles or ()))
            )
        return self._reaches[targets]

    def sure_reach(self, profile: Profile) -> frozenset[Unit]:
        return frozenset(filter((profile.sure_targets or profile.targets).includes, self.reach(profile)))

    def pooled_hits(self, profiles: Sequence[Profile], least: int, most: int, volley: Volley) -> Hits:
        """Hits that units of any of these kinds may have scored."""
        reach = frozenset[Unit]().union(*map(self.reach, profiles))
        return Hits(least, most, reach, volley, binding=reach.intersection(*map(self.sure_reach, profiles)))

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
        self, rule: Rule, at: Volley, message: str, types: Sequence[str] = (), doubt: Doubt | None = None
    ) -> None:
        """Note a fault. It rests on the technologies, if one would change any of these `types`."""
        if techs := self.tech_doubt(types):
            message += ", unless by a technology"
        self.faults.append(Breach(at, message, rule=rule, rests_on=[techs, doubt]))

    def tech_doubt(self, types: Sequence[str]) -> Doubt | None:
        board = self.field.board
        for unit in self.army:
            if unit.type in types and (doubt := self.field.game.now.doubt(TECHS.of(unit.owner))):
                plain, best = board.unit(unit.type), board.unit(unit.type, frozenset(board.techs))
                supported = any(s.doubled_by_tech and unit.type in s.receivers for s in board.supports)
                improved = replace(best, movement=plain.movement) != plain
                if improved or supported or unit.type in self.tables.tech_dependent:
                    return doubt
        return None
