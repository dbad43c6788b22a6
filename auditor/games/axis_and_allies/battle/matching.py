"""Can a round's hits and a side's casualties be paired off?

Not every hit can fall on every unit, so this is a matching problem. There are few kinds of hit, which makes
Hall's condition cheap to test on every set of them. If each side of the matching can be covered, both can be at once.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import Unit
from auditor.games.axis_and_allies.events import Volley
from auditor.kit import Doubt, Rule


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


class HitsTaken(NamedTuple):
    """How many hits the casualties among one kind of unit account for."""

    unit: Unit
    least: int
    most: int


def unpaid(hits: Sequence[Hits], taken: Sequence[HitsTaken]) -> list[Hits]:
    """The fewest groups of hits for which there are not enough casualties."""
    for chosen in _choices([group for group in hits if group.least]):
        reach = frozenset().union(*(group.reach for group in chosen))
        if sum(group.least for group in chosen) > sum(each.most for each in taken if each.unit in reach):
            return chosen
    return []


def unexplained(hits: Sequence[Hits], taken: Sequence[HitsTaken]) -> list[HitsTaken]:
    """The fewest casualties for which there are not enough hits."""
    owed = [each for each in taken if each.least]
    if not owed:
        return []
    for chosen in ([], *_choices(hits)):
        elsewhere = frozenset().union(*(group.reach for group in hits if group not in chosen))
        confined = [each for each in owed if each.unit not in elsewhere]
        if sum(each.least for each in confined) > sum(group.most for group in chosen):
            return confined
    return []


def _choices(hits: Sequence[Hits]) -> Iterator[list[Hits]]:
    reaches = list(dict.fromkeys(group.reach for group in hits))
    for size in range(1, len(reaches) + 1):
        for chosen in combinations(reaches, size):
            yield [group for group in hits if group.reach in chosen]
