"""What the VASSAL reader hands to the audit."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from auditor.core.digest import Digest
from auditor.core.findings import Finding
from auditor.core.record import Record, Replay
from auditor.formats.vassal.continuity import Junction
from auditor.formats.vassal.digest import digest
from auditor.formats.vassal.events import ButtonRoll, Undo


class TakeBack(NamedTuple):
    """One run of undos that went back over dice."""

    at: Undo
    rolls: list[ButtonRoll]  # those undone or, if none was, the last one seen
    rolls_undone: bool
    moves: list[str]  # what was done before those dice and taken back after them


class Interruption(NamedTuple):
    """A log that takes over from a step of the one before it, whose later steps are thereby dropped."""

    earlier: str
    later: str
    step: int
    steps: int  # how many the earlier log has
    dropped_rolls: list[ButtonRoll]
    doubtful_rolls: list[ButtonRoll]  # those that may lie on either side of the stop


@dataclass(kw_only=True)
class VassalRecord(Record):
    junctions: list[Junction] = field(default_factory=list)
    interruptions: list[Interruption] = field(default_factory=list)
    take_backs: list[TakeBack] = field(default_factory=list)
    statements: dict[tuple[str | None, int | None], str] = field(default_factory=dict)  # by file and step

    def digest(self, replay: Replay) -> Sequence[Digest]:
        last = self.events[-1].file if self.events else ""
        return [digest(last, [event for event in self.events if event.file == last])] if last else []

    def review(self, finding: Finding) -> Finding | None:
        """A notation takes a step for a line. Put that right, and show what was typed."""
        if finding.line is not None:
            finding = replace(finding, line=None, event=finding.line)
        typed = self.statements.get((finding.file, finding.event))
        return replace(finding, excerpt=typed) if typed and not finding.excerpt else finding
