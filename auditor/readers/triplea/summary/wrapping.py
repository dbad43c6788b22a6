"""Joins the lines that a mail program broke.

A name takes any words, so two lines often parse as one when they are not one. A join therefore needs a sign of a
wrap besides, or a damaged line would vanish into its neighbour.
"""

from collections.abc import Iterator, Sequence

from auditor.readers.triplea.summary.lines import Line
from auditor.readers.triplea.summary.syntax import parse

_NARROWEST = 30  # no mail program wraps shorter lines
_WIDEST_USUAL = 80
_SLACK = 6  # quoting a wrapped mail again leaves its lines a little uneven
_MOST_PIECES = 40
_CONNECTORS = (",", " and", ";", ":")


def unwrap(lines: Sequence[Line]) -> list[Line]:
    mended = list(_mend_broken(lines))
    widths = [len(piece.masked.rstrip()) for line in mended if parse(line.text) for piece in line.pieces]
    surely = len(mended) < len(lines)
    if not widths or not (surely or 2 * _NARROWEST <= max(widths) <= _WIDEST_USUAL):
        return mended
    return _mend_cut_short(mended, max(widths), surely)


def _mend_broken(lines: Sequence[Line]) -> Iterator[Line]:
    """Join to a line that cannot be read as many of the next as make it readable."""
    index = 0
    while index < len(lines):
        line = whole = lines[index]
        if line.width + _next_word(lines, index) >= _NARROWEST and not parse(line.text):
            for rest in lines[index + 1 : index + _MOST_PIECES]:
                if not _may_continue(whole, rest):
                    break
                whole = whole.joined(rest)
                if parse(whole.text):
                    line = whole
                    break
        yield line
        index += len(line.pieces)


def _next_word(lines: Sequence[Line], index: int) -> int:
    return len(lines[index + 1].text.partition(" ")[0]) + 1 if index + 1 < len(lines) else 0


def _may_continue(line: Line, rest: Line) -> bool:
    if rest.after_blank or rest.depth > line.depth or rest.indent > max(line.indent, 1):
        return False
    alone = parse(rest.text)
    if alone is None or (rest.indent == 0 and line.indent > 1 and alone.data != "trailer"):
        return True
    return line.text.endswith(_CONNECTORS) or (alone.data == "unusual_trigger" and rest.indent == 0)


def _mend_cut_short(lines: list[Line], width: int, surely: bool) -> list[Line]:
    """A line that ends in a name can be read with half of it, so join what follows if it could not have fitted."""
    mended = lines[:1]
    for rest in lines[1:]:
        line = mended[-1]
        full = line.width + 1 + len(rest.text.partition(" ")[0]) > width - (_SLACK if surely else 0)
        outdented = rest.indent == 0 and line.indent > 1
        plausible = surely or line.text.startswith(("COMMENT:", "TripleA")) or _ends_a_name(rest.text)
        if full and plausible and (outdented or not parse(rest.text)) and _may_continue(line, rest):
            whole = line.joined(rest)
            if parse(line.text) and parse(whole.text):
                mended[-1] = whole
                continue
        mended.append(rest)
    return mended


def _ends_a_name(text: str) -> bool:
    words = text.split()
    return len(words) <= 3 and not words[-1][0].islower()
