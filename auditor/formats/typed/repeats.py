"""Finds the lines that a typed log repeats from an earlier one.

A file may be saved twice, a reply may quote the turn before, and a log may be sent again as it grows. Lines are
compared as text, since what a reader makes of a turn that is played twice is not to be trusted.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from auditor.core.events import Event, Unread
from auditor.core.record import turn_openers
from auditor.core.sources import Source, name_key
from auditor.formats.typed.log import statements

Skipped = dict[str, set[int]]  # for each file, the numbers of such lines


class _Log:
    def __init__(self, source: Source, events: Sequence[Event]) -> None:
        lines = list(statements(source))
        self.numbers = [line.number for line in lines]
        self.texts = [name_key(line.text) for line in lines]
        read = {event.line for event in events if not isinstance(event, Unread)}
        by_turn = groupby(turn_openers(events), lambda opener: (opener.round, opener.player))
        headings = {next(openers).line for _, openers in by_turn}
        self._is_read = [number in read for number in self.numbers]
        self.is_quoted = [source.lines[number - 1].lstrip().startswith(">") for number in self.numbers]
        orders = {event.line for event in events if not (isinstance(event, Unread) or event.opens_turn)}
        own = (index for index, number in enumerate(self.numbers) if number in orders and not self.is_quoted[index])
        self.last_own = max(own, default=None)
        self.starts = [index for index, number in enumerate(self.numbers) if number in headings]

    def turns(self) -> Iterator[list[str]]:
        """Each one's statements, from its heading to the last that was read."""
        for start, end in pairwise([*self.starts, len(self.texts)]):
            last = max((index for index in range(start, end) if self._is_read[index]), default=start)
            yield self.texts[start : last + 1]

    def quotations(self, said_before: Container[str]) -> Iterator[int]:
        """In a reply: the quoted lines of an earlier file, and the older message at its foot."""
        for index, text in enumerate(self.texts if self.last_own is not None else ()):
            if self.is_quoted[index] and (text in said_before or index > (self.last_own or 0)):
                yield index

    def repeated(self, start: int, old: Sequence[str]) -> range:
        """The statements from here that tell an old turn again. One that parts from it is new throughout."""
        pairs = zip(self.texts[start : start + len(old)], old, strict=False)
        end = start + sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        following = next((index for index in range(end, len(self.texts)) if self._is_read[index]), None)
        is_over = end > start + 1 and (following is None or following in self.starts)
        return range(start, end if end - start == len(old) or is_over else start)


def repeats(sources: Sequence[Source], events: Sequence[Event]) -> Skipped:
    by_file = {file: list(group) for file, group in groupby(events, lambda event: event.file)}
    told: defaultdict[str, list[list[str]]] = defaultdict(list)  # by heading
    earlier: list[_Log] = []
    skipped: Skipped = {}
    said: set[str] = set()
    for source in sources if len(sources) > 1 or any("\n>" in source.text for source in sources) else ():
        log = _Log(source, by_file.get(source.name, []))
        old = {
            at
            for start, text in enumerate(log.texts)
            for turn in told.get(text, ())
            for at in log.repeated(start, turn)
        }
        # The map above a repeated turn is a repeat too. Above a new turn it is a restatement, which counts.
        head = min(old, default=0)
        old.update(range(head) if any(log.texts[:head] == other.texts[:head] for other in earlier) else ())
        old.update(range(len(log.texts)) if any(log.texts == other.texts for other in earlier) else ())
        old.update(log.quotations(said))
        said.update(log.texts)
        if old:
            skipped[source.name] = {log.numbers[index] for index in old}
        earlier.append(log)
        for turn in log.turns():
            if any(map(str.isdigit, turn[0])) and turn not in told[turn[0]]:  # `Germany` may head any round's turn
                told[turn[0]].append(turn)
    return skipped
