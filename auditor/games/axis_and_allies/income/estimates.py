"""A number, or a truth as 0 or 1, with the bounds that the doubts about it leave."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from auditor.games.axis_and_allies.rules.base.doubts import UNSEEN_BID
from auditor.kit import Doubt, contested

MANY = 10**6

UNSEEN_OPTIONS = Doubt("a summary does not show the options of its game", "add a save of this game")
CHANGED_OPTIONS = contested("the options can be changed whenever a save is loaded", "compare it with the save before")
UNPRINTED = Doubt("a trigger that fires between two posts may account for it", "add a save of this turn")
REMOTE = (UNSEEN_BID, UNSEEN_OPTIONS, CHANGED_OPTIONS, UNPRINTED)
"""These hang over every honest turn too. They weaken an accusation, and are not worth a word where all adds up."""


class Estimate(NamedTuple):
    value: int
    """As the replay has it."""
    least: int
    most: int
    doubt: Doubt | None = None
    """Why the bounds differ. With none, anything between them is right."""
    why: str = ""
    """The fact that decides the value."""

    @property
    def is_firm(self) -> bool:
        """Whether there is no particular reason to distrust the value."""
        return self.doubt is None or self.doubt in REMOTE

    def at_least(self, threshold: int) -> "Estimate":
        return _bounded(self.value >= threshold, self.least >= threshold, self.most >= threshold, [self], self.why)

    def negated(self) -> "Estimate":
        return Estimate(1 - self.value, 1 - self.most, 1 - self.least, self.doubt, self.why)

    def times(self, other: "Estimate") -> "Estimate":
        why = other.why if self.value else self.why
        return _bounded(self.value * other.value, self.least * other.least, self.most * other.most, [self, other], why)


@lru_cache(maxsize=1024)
def sure(value: int, why: str = "") -> Estimate:
    return Estimate(int(value), int(value), int(value), None, why)


def doubted(value: int, doubt: Doubt | None, why: str = "", most: int = 1) -> Estimate:
    """With a doubt, it may be anything from nothing to `most`."""
    return Estimate(int(value), 0, most, doubt, why) if doubt else sure(value, why)


def total(parts: Sequence[Estimate], why: str = "") -> Estimate:
    value = least = most = 0
    for part in parts:
        value, least, most = value + part.value, least + part.least, most + part.most
    return _bounded(value, least, most, parts, why)


def between(low: int, high: int, truths: Sequence[Estimate]) -> Estimate:
    """Whether the number of those that hold is within these limits."""
    count = total(truths)
    too_few = count.value < low
    deciding = (truth for truth in truths if bool(truth.value) != too_few and truth.why)
    why = min(deciding, key=lambda truth: truth.least != truth.most, default=count).why
    surely, possibly = low <= count.least and count.most <= high, count.least <= high and low <= count.most
    return _bounded(low <= count.value <= high, surely, possibly, truths, why)


def all_of(truths: Sequence[Estimate]) -> Estimate:
    return between(len(truths), len(truths), truths)


def any_of(truths: Sequence[Estimate]) -> Estimate:
    return between(1, MANY, truths)


def _bounded(value: int, least: int, most: int, parts: Iterable[Estimate], why: str) -> Estimate:
    if least == most:
        return sure(value, why)
    doubts = [part.doubt for part in parts if part.doubt]
    gravest = max(doubts, key=lambda doubt: (doubt not in REMOTE, doubt.standing), default=None)
    return Estimate(int(value), int(least), int(most), gravest, why)
