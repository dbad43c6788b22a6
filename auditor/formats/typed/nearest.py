"""Finds the line, nearest to one that cannot be read, that would be. It is only ever offered, and never played."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice, pairwise

from auditor.core.errors import LineError
from auditor.core.findings import Finding, Verdict
from auditor.core.notation import Line, Notation
from auditor.core.record import Record
from auditor.formats.typed.log import bare, read_line

Fault = Callable[[str], LineError | None]  # why a line would not be read

_MOST_OFFERS = 30  # in one audit, since each search is many parses
_MOST_REHEARSED = 100  # lines
_LONGEST = 200  # characters
_MOST_FAULTS = 3  # in one line
_MOST_TRIES = 40  # for each of them
_SMALL_WORDS = (":", "to", "at", "from", "in")  # to add any other would be to guess
_WORD = re.compile(r"[^\W\d]+(?:'[^\W\d]+)?|\d+|\S")
_QUOTED = re.compile(r"(?<!found )(?<!\w)'([^' ][^']*)'(?!\w| is )")
_NEGATION = re.compile(r"\b(?:no|not|never|except|instead|unless|if|or|cancel\w*)\b|n't\b", re.IGNORECASE)


def with_nearest_lines(findings: Sequence[Finding], record: Record, notation: Notation) -> list[Finding]:
    """The findings, with that line in the help of the latest errors."""
    errors = [each for each in findings if each.rule == "input/unreadable-line" and each.file in record.texts]
    helped = {error: _with_nearest(error, record, notation) for error in errors[-_MOST_OFFERS:]}
    return [helped.get(finding, finding) for finding in findings]


def _with_nearest(error: Finding, record: Record, notation: Notation) -> Finding:
    text = _statement(record, error.file, error.line)
    if len(text) > _LONGEST or "` or `" in error.help:  # Of two readings, neither is the nearer.
        return error
    line = _nearest(text, _rehearsal(error, record, notation), notation.keywords)
    if line is None or f"`{line}`" in error.help:
        return error
    lead = f"{error.help} The" if error.help.endswith("?") else f"{error.help}; the" if error.help else "the"
    return replace(error, help=f"{lead} nearest line that can be read is `{line}`")


def _statement(record: Record, file: str | None, line: int | None) -> str:
    return bare(record.texts[file or ""][line - 1]) if line else ""


def _rehearsal(error: Finding, record: Record, notation: Notation) -> Fault:
    """Tries lines on a reader of their own, which has read the turn's lines above the error."""
    scratch = Record(game=record.game, terms=record.terms)
    reader, file = notation.reader(scratch), error.file or ""

    def fault(text: str) -> LineError | None:
        scratch.findings.clear()
        read_line(reader, Line(file, error.line or 0, text), scratch)
        found = next((each for each in scratch.findings if each.verdict is Verdict.ERROR), None)
        return LineError(found.message, found.column or 1, width=found.width or 1, help=found.help) if found else None

    for line in _turn_above(error, record)[:_MOST_REHEARSED]:
        fault(_statement(record, file, line))
    return fault


def _turn_above(error: Finding, record: Record) -> list[int | None]:
    turn = error.file, error.round, error.player
    events = (event for event in record.events if (event.file, event.round, event.player) == turn)
    return list(dict.fromkeys(event.line for event in events if (event.line or 0) < (error.line or 0)))


def _nearest(text: str, fault: Fault, keywords: Sequence[str]) -> str | None:
    """Mends one fault at a time, each time keeping the change that lets the most of the line be read."""
    error = fault(text)
    if error is None:
        return None
    for _ in range(_MOST_FAULTS):
        best = text, error
        for changed in islice(dict.fromkeys(_changes(text, error, keywords)), _MOST_TRIES):
            if (later := fault(changed)) is None:
                return " ".join(changed.split())
            if _unread(changed, later) < min(_unread(*best), _unread(text, error) - error.width - 1):
                best = changed, later
        if best[1] is error:
            break
        text, error = best
    return _with_remark(text, error, fault)


def _unread(text: str, error: LineError) -> int:
    return len(text.rstrip()) - error.column


def _changes(text: str, error: LineError, keywords: Sequence[str]) -> Iterator[str]:
    """The likeliest first: two words in the wrong order, a misspelt word, and a missing mark or small word."""
    words, start = list(_WORD.finditer(text)), error.column - 1
    wanted = _QUOTED.findall(error.message)
    known = {keyword.lower(): keyword for keyword in (*keywords, *filter(str.isalpha, wanted))}
    for first, second in pairwise(words):
        if f"{second[0]} {first[0]}".lower() in (*known, *wanted):
            yield f"{text[: first.start()]}{second[0]} {first[0]}{text[second.end() :]}"
    yield from _as_suggested(text, error)
    for word in words:
        if len(word[0]) > 2 and word[0].lower() not in known:
            for near in get_close_matches(word[0].lower(), known, n=1, cutoff=0.65):
                yield f"{text[: word.start()]}{known[near]}{text[word.end() :]}"
    gaps = [start, *[word.start() for word in reversed(words[1:]) if word.start() < start][:2]]
    for small in filter(_SMALL_WORDS.__contains__, wanted):
        yield from (f"{text[:gap].rstrip()}{' ' * small.isalpha()}{small} {text[gap:]}" for gap in gaps)


def _as_suggested(text: str, error: LineError) -> Iterator[str]:
    """With each spelling that the error itself suggests. One of two words may stand for one typed word, or two."""
    start, end = error.column - 1, error.column - 1 + error.width
    following = _WORD.search(text, end)
    for spelling in _QUOTED.findall(error.help) if error.help.startswith("did you mean") else ():
        if following and get_close_matches(following[0].lower(), spelling.lower().split()[1:]):
            yield f"{text[:start]}{spelling}{text[following.end() :]}"
        yield f"{text[:start]}{spelling}{text[end:]}"


def _with_remark(text: str, error: LineError, fault: Fault) -> str | None:
    """The line with its end as a comment, unless that end may reverse the rest or hold an order's figures."""
    for word in reversed([word for word in _WORD.finditer(text) if word.start() < error.column][-3:]):
        kept, rest = text[: word.start()].rstrip(" ,;-("), text[word.start() :]
        may_matter = _NEGATION.search(rest) or any(map(str.isdigit, rest)) or len(kept.split()) < 2
        if rest[0].isalpha() and not may_matter and fault(kept) is None:
            return f"{' '.join(kept.split())} # {' '.join(rest.rstrip(')').split())}"
    return None
