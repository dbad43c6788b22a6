"""What the checks on saves share: where a finding goes, how sure it can be, and how long."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from auditor.core.check import Check
from auditor.core.evidence import Differences
from auditor.core.ledger import Doubt
from auditor.core.wording import listed
from auditor.formats.triplea.save.model import Change, Entry, UnknownChange

T = TypeVar("T")

_MOST_REPORTED = 100
_MOST_IN_A_SENTENCE = 4
_MOST_IN_A_TABLE = 200
_ACT = re.compile(r"[^:]{1,2000}? (?:buy|spend|collect|moved from|placed in) |Battle in ")  # a trigger's has a colon


def turns_in(entries: Sequence[Entry], last: Entry | None = None) -> list[Entry]:
    """The first event of each turn up to `last`.

    A save is loaded at the end of the turn before, or made at the start of the turn after. Neither makes that turn
    one of these, unless nobody acted at all.
    """
    acted = {(entry.phase.round, entry.phase.player) for entry in entries if _ACT.match(entry.text)}
    firsts: dict[tuple[int, str], Entry] = {}
    for entry in entries:
        phase = entry.phase
        counts = (phase.round, phase.player) in acted if acted else not (entry.is_load and "EndTurn" in phase.delegate)
        if phase.player and counts:
            firsts.setdefault((phase.round, phase.player), entry)
        if entry is last:
            break
    return list(firsts.values())


def unknown_classes(changes: Iterable[Change]) -> list[str]:
    return sorted({change.java_class for change in changes if isinstance(change, UnknownChange)})


def doubt_from(changes: Iterable[Change]) -> Doubt | None:
    unknown = unknown_classes(changes)
    return Doubt(f"a change of a kind that cannot be read ({shortened(unknown)}) may explain it") if unknown else None


def at_most(items: Iterable[T], check: Check) -> Iterator[T]:
    """The first so many things to report. Each costs a pass over the history, and a save could hold any number."""
    for count, item in enumerate(items):
        if count == _MOST_REPORTED:
            check.not_checked(f"only the first {_MOST_REPORTED} differences of a kind were followed up")
            return
        yield item


def shortened(items: Sequence[object]) -> str:
    if len(items) <= _MOST_IN_A_SENTENCE:
        return listed(items)
    return listed([*items[: _MOST_IN_A_SENTENCE - 1], f"{len(items) - _MOST_IN_A_SENTENCE + 1} more"])


def table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> Differences:
    shown = tuple(rows[:_MOST_IN_A_TABLE])
    if left_out := len(rows) - len(shown):
        shown += ((f"and {left_out} more", *[""] * (len(headings) - 1)),)
    return Differences(headings=headings, rows=shown)
