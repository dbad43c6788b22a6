"""Pieces that moved between one log and the next."""

from collections.abc import Sequence

from auditor.catalog import VASSAL
from auditor.core.check import Check
from auditor.core.events import Located
from auditor.core.evidence import Differences
from auditor.core.ledger import Doubt
from auditor.core.record import Replay
from auditor.core.remarks import Breach, Remarks
from auditor.core.wording import counted, listed
from auditor.formats.vassal.continuity import Change, Junction
from auditor.formats.vassal.facts import EARLIER_LOG, ORDER
from auditor.formats.vassal.record import VassalRecord

_MOST_NAMED = 8

POSITION_CHANGED = VASSAL.rule(
    "vassal/position-changed",
    source="fair play",
    summary="a log starts where the last one ended",
    explanation="""
    The earlier log is played to its end, and each piece's map and position are compared with the start of the next. A
    difference means that a piece was moved, added or removed while nothing was being recorded. Steps that replay the
    opponent's log are allowed for, and so are counters that were refreshed. Hidden pieces are counted, never named.
    Which side of a counter is up, and its other markings, are not compared.

    If the later file bears the earlier date, the files may be out of order, and the finding is a ruling. Where the log
    does not show whether a piece went along with a stack, it is unverified.
    """,
    has_examples=False,
)


@POSITION_CHANGED.on(VassalRecord, needs=[EARLIER_LOG])
def compare_logs(record: VassalRecord, replay: Replay, check: Check) -> Remarks:
    for junction in record.junctions:
        earlier = junction.earlier
        unsure = Doubt(f"{earlier} does not show for certain where each ended", "compare the positions in VASSAL")
        for doubt in (None, unsure):
            if changes := [change for change in junction.changes if change.certain == (doubt is None)]:
                yield Breach(
                    Located(file=junction.later),
                    f"this log does not start where {earlier} ended: {_pieces(changes)} changed off the record",
                    _advice(junction),
                    rests_on=[ORDER.of(junction.later), doubt],
                    evidence=_table(changes),
                )


def _advice(junction: Junction) -> str:
    if junction.same_start:
        cause = "the turn was recorded twice, or not stepped through to its end"
        return f"it starts where {junction.earlier} started: {cause}"
    return "if a log between these two is missing, give it too; otherwise ask why the pieces changed"


def _pieces(changes: Sequence[Change]) -> str:
    names = [change.name for change in changes if change.name is not None]
    words = names[:_MOST_NAMED]
    if len(names) > _MOST_NAMED:
        words.append(counted(len(names) - _MOST_NAMED, "other piece"))
    if len(changes) > len(names):
        words.append(counted(len(changes) - len(names), "hidden piece"))
    return listed(words)


def _table(changes: Sequence[Change]) -> Differences | None:
    rows = tuple((change.name, change.before, change.after) for change in changes if change.name is not None)
    return Differences(headings=("Piece", "Before", "After"), rows=rows) if rows else None
