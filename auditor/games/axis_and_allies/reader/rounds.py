"""Tells the combat rounds of a battle apart where the log does not number them."""

from collections.abc import Collection
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Side


class Rounds(NamedTuple):
    """The combat round in progress, and who has fired in it."""

    number: int = 1
    numbered: bool = False
    """Once the log numbers a round, only a whole new exchange begins another with no number."""
    fired: frozenset[tuple[str | None, str, str]] = frozenset()
    """Power, purpose and unit type."""
    ordinary: tuple[Side, ...] = ()
    """The sides that have fired units with no first shot, in order."""
    last: Side | None = None
    """The side that last fired, or None if losses have been taken since."""

    def after_volley(
        self, side: Side, power: str | None, purpose: str, units: Collection[str], *, early: bool, unanswered: bool
    ) -> "Rounds":
        """A round is over when units fire again after a reply, or when both sides have fired and the first resumes.

        `early` units fire before the rest. Where fire may go `unanswered`, no reply is waited for.
        """
        shots = frozenset((power, purpose, unit) for unit in units)
        replied = self.last != side or unanswered or (early and len(self.ordinary) == 2)
        yet_to_fire = not early and side not in self.ordinary
        again = bool(shots & self.fired) and replied and not yet_to_fire
        resumes = len(self.ordinary) == 2 and self.ordinary[0] == side
        over = (again and resumes and not early) if self.numbered else (again or resumes)
        now = Rounds(self.number + 1, self.numbered) if over else self
        ordinary = now.ordinary if early or side in now.ordinary else (*now.ordinary, side)
        return now._replace(fired=now.fired | shots, ordinary=ordinary, last=side)

    def after_heading(self, number: int) -> "Rounds":
        """A second mail may repeat the number of the round in hand."""
        return self._replace(numbered=True) if number == self.number else Rounds(number, numbered=True)

    def after_losses(self) -> "Rounds":
        return self._replace(last=None)
