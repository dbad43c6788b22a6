"""The events of a VASSAL log, for any module. `event` is the number of the step, and nothing hidden is in them."""

from collections import Counter
from dataclasses import dataclass

from auditor.core.events import Event, Roll


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Log(Event):
    """A VASSAL log or save begins."""

    kind = "log"
    module: str | None = None
    module_version: str | None = None
    steps: int
    copied_steps: int = 0  # those that replay the log before, and give no events


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Move(Event):
    """A piece or a stack is dragged. Only the two ends are recorded."""

    kind = "move"
    derived = ("units", "route")
    unit: str  # as reported: `?` for a masked piece, and a stack's names with commas between
    origin: str
    destination: str

    @property
    def units(self) -> dict[str, int]:
        return dict(Counter(self.unit.split(", ")))

    @property
    def route(self) -> tuple[str, ...] | None:
        return None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Created(Event):
    """A new piece is put on a map."""

    kind = "created"
    unit: str
    destination: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class ButtonRoll(Roll):
    """Dice rolled by `player` with one of the module's buttons."""

    total: int | None = None  # where the button reports no single faces
    undone: bool = False  # it was seen all the same, so it counts in the statistics


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Chat(Event):
    """A player's remark, which may imitate any other line and so proves nothing."""

    kind = "chat"
    text: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Report(Event):
    """Any other line that the module wrote in the chat window."""

    kind = "report"
    text: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Undo(Event):
    """A step is taken back."""

    kind = "undo"
    step: int | None = None  # which one, if it is in this file
    text: str = ""  # what that step had reported
