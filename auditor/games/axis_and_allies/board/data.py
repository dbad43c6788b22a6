"""A map as plain data, in TripleA's vocabulary, whatever it was read from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.games.axis_and_allies.position import Position

Value = str | int | bool


class MapError(ValueError):
    """The map contradicts itself, or holds a value that makes no sense."""


class Options:
    """Named values as a map writes them. A name may repeat, and a value may be a list joined by colons.

    An option's count goes before its value: `Options([("givesMovement", "1:fighter")])`. Names ignore case.
    """

    __slots__ = ("_values",)

    def __init__(self, values: Mapping[str, Value] | Iterable[tuple[str, Value]] = ()) -> None:
        self._values: dict[str, list[str]] = {}
        for name, value in values.items() if isinstance(values, Mapping) else values:
            text = str(value).lower() if isinstance(value, bool) else str(value)
            self._values.setdefault(name.lower(), []).append(text)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and self._values == other._values

    def __repr__(self) -> str:
        return f"Options({list(self.items())})"

    def items(self) -> Iterator[tuple[str, str]]:
        """Every value with its name, which is in lower case."""
        return ((name, value) for name, values in self._values.items() for value in values)

    def text(self, name: str, default: str = "") -> str:
        values = self._values.get(name.lower())
        return values[-1] if values else default

    def flag(self, name: str, default: bool = False) -> bool:
        values = self._values.get(name.lower())
        return value.lower() == "true" if values and (value := values[-1].strip()) else default

    def number(self, name: str, default: int = 0) -> int:
        value = self.text(name).strip()
        return _whole_number(name, value) if value else default

    def rows(self, name: str) -> list[list[str]]:
        """Each value of a repeated option, split at its colons."""
        return [value.split(":") for value in self._values.get(name.lower(), ()) if value]

    def names(self, name: str) -> tuple[str, ...]:
        """All the members of a list, however many options it is spread over."""
        return tuple(member for row in self.rows(name) for member in row)

    def amounts(self, name: str) -> dict[str, int]:
        """Values of the form `2:fighter:bomber`, as a number for each name."""
        return {member: _whole_number(name, row[0]) for row in self.rows(name) for member in row[1:]}


def _whole_number(name: str, value: str) -> int:
    try:
        return int(value)
    except ValueError:
        raise MapError(f'the option {name} should be a whole number, and is "{value[:40]}"') from None


class Attachment(NamedTuple):
    """Options attached to a unit type, territory, player, relationship type or technology."""

    kind: str
    """The class without "Attachment": Unit, Territory, Canal, UnitSupport, Player, Rules, Tech, TechAbility..."""
    name: str
    to: str
    options: Options


class Step(NamedTuple):
    """One phase of the sequence of play."""

    name: str
    player: str | None
    delegate: str
    """The class that runs it, without its package: PurchaseDelegate, MoveDelegate, EndTurnDelegate..."""
    display: str = ""


class Offer(NamedTuple):
    """One line of a price list."""

    costs: Mapping[str, int]
    """By resource; money is "PUs"."""
    results: Mapping[str, int]
    """Units bought; in a repair list, points of damage mended."""


@dataclass
class MapData:
    """All that a map says. Only `name`, `territories`, `borders` and `players` are needed for a board."""

    name: str
    version: str = ""
    dice_sides: int = 6
    territories: dict[str, bool] = field(default_factory=dict)
    """Whether each is water."""
    borders: list[tuple[str, str]] = field(default_factory=list)
    players: list[str] = field(default_factory=list)
    alliances: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of player and alliance."""
    steps: list[Step] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    """A unit type exists by having a Unit attachment."""
    price_lists: dict[str, list[Offer]] = field(default_factory=dict)
    """TripleA's production frontiers. A player buys from the one that the position names, or else "production"."""
    repair_lists: dict[str, list[Offer]] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    editable: frozenset[str] = frozenset()
    """The options that players may change for their own game, in lower case."""
    setup: Position | None = None
    """The position before the first turn, if it is known."""
