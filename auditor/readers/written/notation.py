"""What each game's typed log must provide."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from auditor.core.events import Event, Where
from auditor.core.findings import Finding
from auditor.core.record import Record


class Line(NamedTuple):
    """One statement. Its comment is cut off and any quoting blanked, so that columns are the file's own."""

    file: str
    number: int
    text: str


class LineReader(Protocol):
    """Reads the lines of one campaign in order, and remembers the turn that they fall in."""

    def read(self, line: Line) -> Iterable[Event | Finding]:
        """The line's events. Raises LineError if it cannot be read."""

    def where(self, line: Line) -> Where:
        """The line's place, with the turn and player that are current."""


class Notation(NamedTuple):
    game: str
    first_log: str  # what `auditor new` prints
    reader: Callable[[Record], LineReader]  # may read the record's terms, and set its setup or first events
    turn_order: Callable[[Record], tuple[str, ...]]
    is_order: Callable[[Event], bool]  # whether an event is play, even under no turn's heading
    either_may_begin: bool = False  # so that two logs of one turn do not show which is the older
    public_rules: tuple[str, ...] = ()  # those that a sealed turn's public lines are enough to judge
    answering_rules: tuple[str, ...] = ()  # those of them whose lines are published only in answer to a notice
