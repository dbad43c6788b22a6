"""The tables that may follow a printed history."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from auditor.formats.triplea.summary.lines import Line
from auditor.formats.triplea.summary.syntax import Statement, decimal, parse_trailer

_MOST_PIECES = 6


class Differential(NamedTuple):
    """Hits less expected hits, over the post."""

    label: str  # "Germans regular" or "Germans AA"; in 1.9 a power, or "AA fire in ..."
    value: float
    line: Line


class Production(NamedTuple):
    player: str
    money: int
    line: Line


class Trailers(NamedTuple):
    """Only the tables that a rule checks. The dice statistics cover a session, and count some dice twice."""

    differentials: list[Differential]
    production: list[Production]


def read_trailers(lines: Sequence[Line]) -> Trailers:
    found = Trailers([], [])
    for line, statement in _rows(lines):
        parts: list[Any] = statement.children
        if statement.data == "differential":
            found.differentials.append(Differential(str(parts[0]), decimal(parts[1]), line))
        else:
            found.production.append(Production(str(parts[0]), int(parts[1].partition(" / ")[2]), line))
    return found


def _rows(lines: Sequence[Line]) -> Iterator[tuple[Line, Statement]]:
    """Each row, joined with the longest run of wrapped lines that still reads as one."""
    for index, line in enumerate(lines):
        if line.text == "Dice Statistics:":
            return
        readings = [line] if " : " in line.text else []
        for rest in lines[index + 1 : index + _MOST_PIECES] if readings else ():
            if rest.after_blank or " : " in rest.text:
                break
            readings.append(readings[-1].joined(rest))
        rows = ((whole, parse_trailer(whole.text)) for whole in reversed(readings))
        yield from [(whole, row) for whole, row in rows if row][:1]
