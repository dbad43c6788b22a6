"""Typed events: what a reader makes of a file, and what a replay and its rules are given."""

from dataclasses import dataclass, fields, is_dataclass
from datetime import date
from enum import Enum
from typing import Any, ClassVar, TypedDict


class Where(TypedDict, total=False):
    """The fields of `Located`, to pass on as `**where`."""

    file: str
    line: int | None
    column: int | None
    round: int | None
    phase: str | None
    event: int | None
    player: str | None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Located:
    """A place in the input. In a binary file `line` is None, and `event` counts along its history."""

    file: str
    line: int | None = None
    column: int | None = None
    round: int | None = None
    phase: str | None = None
    event: int | None = None
    player: str | None = None

    def __repr__(self) -> str:
        """Only the fields that are given. Written once here, since making one for each event slows every start."""
        given = ((each.name, getattr(self, each.name)) for each in fields(self))
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in given if value is not None)})"

    def where(self) -> Where:
        return Where(
            file=self.file,
            line=self.line,
            column=self.column,
            round=self.round,
            phase=self.phase,
            event=self.event,
            player=self.player,
        )


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Event(Located):
    """One thing that happened. A fact that the format cannot tell is None.

    The first line of a subclass's docstring, its `kind` and its fields are public: `auditor events`
    prints them and a group's own rules name them. Events compare by identity, so that two alike stay two.
    """

    kind: ClassVar[str] = "event"
    opens_turn: ClassVar[bool] = False  # whether it says whose turn it is, in its `round` and `player`
    derived: ClassVar[tuple[str, ...]] = ()  # properties that are published beside the fields


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Unread(Event):
    """A line that could not be read, and so may hide anything."""

    kind = "unread"
    text: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Roll(Event):
    """Dice rolled by `player`."""

    kind = "roll"
    faces: tuple[int, ...] | None = None
    dice: int | None = None  # how many were rolled; under Low Luck 0 or 1
    sides: int = 6
    sides_known: bool = True  # False where the file does not say what kind of die it was
    hits: int | None = None
    expected_hits: float | None = None
    strengths: tuple[int, ...] | None = None  # for each die, the highest face that hits
    description: str | None = None  # what the dice were for, in the file's words


def as_json(value: Any) -> Any:
    """Turn events, findings and their parts into plain JSON values."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, set | frozenset):
        return [as_json(item) for item in sorted(value)]
    if isinstance(value, date):
        return value.isoformat()
    if is_dataclass(value):
        names = [field.name for field in fields(value) if not field.name.startswith("_")]
        kind = ["kind"] if hasattr(value, "kind") else []
        return {name: as_json(getattr(value, name)) for name in (*kind, *names, *getattr(value, "derived", ()))}
    return value
