"""Turns each line of a log into an event."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from auditor.kit import Event, Line, LineParser, Notation, Record, Tree, Where
from skirmish.events import March, Position, Turn

_LABELS = {"NAME": "a name", "NUMBER": "a number"}
_PARSER = LineParser[Tree[Any]](Path(__file__).with_name("skirmish.lark"), labels=_LABELS)


class Reader:
    def __init__(self, record: Record) -> None:
        self._turn = Where()

    def where(self, line: Line) -> Where:
        return {**self._turn, "file": line.file, "line": line.number}

    def read(self, line: Line) -> Iterator[Event]:
        statement = _PARSER.parse(line.text)
        first, second = map(str, statement.children)
        if statement.data == "turn":
            self._turn = Where(round=int(first), player=second)
            yield Turn(**self.where(line))
        else:
            event = March if statement.data == "march" else Position
            yield event(unit=first, milestone=int(second), **self.where(line))


NOTATION = Notation(reader=Reader, first_log="game Skirmish\nGuard at 1\nturn 1, Red\n# Guard marches to 3\n")
