"""The dice that a number of units roll, and what each needs to hit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import Army, Unit
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import Profile, Situation, Tables
from auditor.games.axis_and_allies.board import Support, has_tech
from auditor.kit import Rule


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


def total_strength(shooters: Iterable[Shooter]) -> int:
    return sum([shooter.strength * shooter.dice for shooter in shooters])


def most_hits(faces: Sequence[int], needed: Sequence[int]) -> int:
    """The hits, if each face is given to the unit that makes the best of it."""
    hits, left = 0, sorted(faces)
    for strength in sorted(needed):
        if hits < len(left) and left[hits] <= strength:
            hits += 1
    return hits


def fewest_hits(faces: Sequence[int], needed: Sequence[int]) -> int:
    """The hits, if each face is given to the unit that makes the worst of it."""
    misses, left = 0, sorted(faces, reverse=True)
    for strength in sorted(needed, reverse=True):
        if misses < len(left) and left[misses] > strength:
            misses += 1
    return len(left) - misses


class Ranks:
    """One side's units in one round, each with its strength."""

    def __init__(self, field: Battlefield, tables: Tables, army: Army, situation: Situation) -> None:
        self._scene, self._army = field, army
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
                    strength = max(0, min(shooter.strength + bonus, self._scene.board.dice_sides))
                    queue[index] = Shooter.of(shooter.unit, shooter.profile, strength, clause or shooter.clause)
                    if spare > 0:
                        served.add((index, support.kind))
                    spare -= 1
        return queue

    def _supply(self, support: Support, fallen: int) -> int:
        supply = -fallen * support.number
        for unit, count in self._army.items():
            if unit.type == support.giver and (support.players is None or unit.owner in support.players):
                techs = self._scene.game.now.techs_of(unit.owner)
                doubled = support.doubled_by_tech and has_tech(techs, "improvedArtillerySupport")
                supply += count * support.number * (2 if doubled else 1)
        return supply
