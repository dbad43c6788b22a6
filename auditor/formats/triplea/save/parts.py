"""The parts of a save, each of which can be unreadable by itself, and what an audit then goes without."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import NamedTuple

from auditor.core.ledger import Fact


class Part(Enum):
    """Each value completes "this save does not show ..."."""

    UNITS = "where the units are"
    UNIT_OWNERS = "whose the units are"
    DAMAGE = "the damage on units"
    OWNERS = "who owns the territories"
    MONEY = "the players' money"
    TECHS = "the players' technologies"
    RELATIONSHIPS = "who is at war with whom"
    PRICES = "the prices"
    OPTIONS = "the game's options"
    BORDERS = "the borders"
    VALUES = "the values of units and territories"
    MAP = "all of the map's rules"
    MOVES = "which units moved, and by what route"
    DICE = "the faces of the dice"

    @property
    def fact(self) -> Fact:
        return Fact(f"what the save shows of {self.value}")


Gaps = Mapping[Part, str]  # for each part that could not be read, the first reason met


class Gap(NamedTuple):
    part: Part
    file: str
    reason: str


def first_gaps(files: Iterable[tuple[str, Gaps]]) -> list[Gap]:
    """For each part, the first file that lacks it."""
    found: dict[Part, Gap] = {}
    for file, gaps in files:
        for part, reason in gaps.items():
            found.setdefault(part, Gap(part, file, reason))
    return list(found.values())
