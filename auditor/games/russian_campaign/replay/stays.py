"""How long each unit has stood in its hex, counted in the impulses that have gone by."""

from collections import Counter

from auditor.games.russian_campaign.calendar import Clock, Side
from auditor.games.russian_campaign.replay.units import Unit


class Stays:
    def __init__(self) -> None:
        self.ended: Counter[Side | None] = Counter()  # each side's impulses
        self._accounted: dict[Unit, int] = {}  # how many of its side's impulses lie behind its hex
        self._arrived: dict[Unit, Counter[Side | None]] = {}

    def end_impulse(self, clock: Clock) -> None:
        if clock.side:
            self.ended = self.ended + Counter({clock.side: 1 if clock.impulse else 2})

    def arrive(self, unit: Unit) -> None:
        self._arrived[unit] = self.ended
        self.account_for(unit)

    def account_for(self, unit: Unit, *, this_impulse_too: bool = False) -> None:
        self._accounted[unit] = self.ended[unit.side] + this_impulse_too

    def spare_impulses(self, unit: Unit) -> int:
        """The past impulses in which it may have moved with no word in the log."""
        return max(self.ended[unit.side] - self._accounted.get(unit, 0), 0)

    def came_later(self, enemy: Unit, unit: Unit) -> bool:
        """Whether the enemy took its hex after such an impulse of the unit's."""
        return enemy in self._arrived and self._arrived[enemy][unit.side] > self._accounted.get(unit, 0)
