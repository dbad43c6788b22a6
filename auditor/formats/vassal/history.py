"""The steps of a game's logs in one run, each counted once."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from auditor.formats.vassal import chat, undos
from auditor.formats.vassal.commands import Step
from auditor.formats.vassal.continuity import Junction, join
from auditor.formats.vassal.logfile import LogFile
from auditor.formats.vassal.overlap import is_talk


class History:
    """Takes the steps over from the logs, so that each can be let go once it has become events."""

    def __init__(self, logs: Sequence[LogFile]) -> None:
        self.logs = logs
        self.steps: list[Step] = []
        self.lengths = [len(log.steps) for log in logs]
        self.numbers = array("I")  # each step's number in its own file
        self.spans: list[range] = []  # the steps that each log adds
        self.junctions: list[Junction] = []
        for index, log in enumerate(logs):
            copies: set[int] = set()
            if index:
                junction, copies = join(logs[index - 1], log, self.steps)
                self.junctions.append(junction)
            self.spans.append(range(len(self.steps), len(self.steps) + len(log.steps) - len(copies)))
            self.steps += (step for at, step in enumerate(log.steps) if at not in copies)
            self.numbers.extend(at + 1 for at in range(len(log.steps)) if at not in copies)
        for log in logs:
            log.steps.clear()
        self.undos = undos.targets(self.steps)
        cut_off = (
            index
            for log, junction in enumerate(self.junctions)
            if junction.stop
            for index in self.after(log, junction.stop.step)
        )
        dropped = {index for index in cut_off if not is_talk(self.steps[index])}
        kept = {undo: target for undo, target in self.undos.items() if undo not in dropped}
        self.cancelled = undos.cancelled(kept) | dropped
        self._targets = set(self.undos.values())

    def after(self, log: int, step: int) -> range:
        """The indexes of a log's steps that follow the one of this number."""
        span = self.spans[log]
        return range(bisect_right(self.numbers, step, span.start, span.stop), span.stop)

    def release(self, index: int) -> None:
        """Forget a step that has become events, unless an undo points back to it."""
        if index not in self._targets:
            self.steps[index] = ()

    def remarks(self) -> Iterator[tuple[str, str]]:
        """What the players typed, and did not take back, each with its file."""
        for log, span in zip(self.logs, self.spans, strict=True):
            for step in (self.steps[index] for index in span if index not in self.cancelled):
                yield from (
                    (log.name, said.text) for part in step if isinstance(part, str) and (said := chat.typed(part))
                )
