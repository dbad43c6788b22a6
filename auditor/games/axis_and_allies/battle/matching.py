"""Can a round's hits and a side's casualties be paired off?

Not every hit can fall on every unit, so this is a matching problem. There are few kinds of hit, which makes
Hall's condition cheap to test on every set of them. If each side of the matching can be covered, both can be at once.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

from auditor.games.axis_and_allies.events import Volley
from auditor.kit import Rule

U = TypeVar("U", bound=Hashable)


class Hits(NamedTuple, Generic[U]):
    """The hits of one group of dice."""

    least: int
    most: int
    reach: frozenset[U]  # the units on which they may fall
    volley: Volley | None = None
    wave: int | None = None  # set if the victims are gone before any later wave fires
    automatic: bool = False
    targets_clause: Rule | None = None
    victims_clause: Rule | None = None
    clause_if_more: Rule | None = None  # to be named if more hits were counted than these
    clause_if_fewer: Rule | None = None
    doubt: str | None = None  # why a technology might have changed their number
    needs: str = ""  # what the dice had to show, in words


class Toll(NamedTuple, Generic[U]):
    """How many hits the casualties among one kind of unit account for."""

    unit: U
    least: int
    most: int


def unpaid(hits: Sequence[Hits[U]], tolls: Sequence[Toll[U]]) -> list[Hits[U]]:
    """The fewest groups of hits for which there are not enough casualties."""
    for chosen in _choices([group for group in hits if group.least]):
        reach = frozenset().union(*(group.reach for group in chosen))
        if sum(group.least for group in chosen) > sum(toll.most for toll in tolls if toll.unit in reach):
            return chosen
    return []


def unexplained(hits: Sequence[Hits[U]], tolls: Sequence[Toll[U]]) -> list[Toll[U]]:
    """The fewest casualties for which there are not enough hits."""
    owed = [toll for toll in tolls if toll.least]
    if not owed:
        return []
    for chosen in ([], *_choices(hits)):
        elsewhere = frozenset().union(*(group.reach for group in hits if group not in chosen))
        confined = [toll for toll in owed if toll.unit not in elsewhere]
        if sum(toll.least for toll in confined) > sum(group.most for group in chosen):
            return confined
    return []


def _choices(hits: Sequence[Hits[U]]) -> Iterator[list[Hits[U]]]:
    reaches = list(dict.fromkeys(group.reach for group in hits))
    for size in range(1, len(reaches) + 1):
        for chosen in combinations(reaches, size):
            yield [group for group in hits if group.reach in chosen]
