"""The parts of a save, each of which can be unreadable by itself."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import Enum

from auditor.core.ledger import Fact
from auditor.formats.triplea.save.limits import UnknownForm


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


class GapLog(dict[Part, str]):
    """Keeps what cannot be read of a save from costing more than the part that it belongs to."""

    def note(self, reason: str, *parts: Part) -> None:
        for part in parts:
            self.setdefault(part, reason)

    @contextmanager
    def reading(self, *parts: Part) -> Iterator[None]:
        """Leaves the block at an absent field or an unknown class, and notes that these parts have a gap."""
        try:
            yield
        except UnknownForm as error:
            self.note(error.detail, *parts)
