"""How a log joins the one before it: pieces that moved between the two, and a log that takes over midway."""

from collections.abc import Sequence

from auditor.catalog import VASSAL
from auditor.core.check import Check
from auditor.core.events import Located
from auditor.core.evidence import Differences
from auditor.core.ledger import Doubt
from auditor.core.record import Replay
from auditor.core.remarks import Breach, Notice, Query, Remarks
from auditor.core.wording import counted, listed
from auditor.formats.vassal.continuity import Change, Junction
from auditor.formats.vassal.facts import EARLIER_LOG, ORDER
from auditor.formats.vassal.record import VassalRecord
from auditor.formats.vassal.rules.dice import rolls_text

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
)
INTERRUPTED = VASSAL.rule(
    "vassal/interrupted",
    source="fair play",
    summary="a log may be stopped midway to react, but dice that were seen stand",
    explanation="""
    The defender steps through the attacker's log, stops where he wants to react, and records his own. That is fair
    play, so a notice names the step. The steps after it are dropped, and no rule judges them.

    Whoever stops a log can have stepped on first and seen its dice, so it is a ruling where a roll is dropped. If the
    later log replays none of the earlier, only the pieces show where it starts; a roll made while they stood so may or
    may not have been dropped, which is unverified.
    """,
)
_HELP = "agree whether the dice stand when play reaches that point again"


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


@INTERRUPTED.on(VassalRecord)
def name_the_step(record: VassalRecord, replay: Replay, check: Check) -> Remarks:
    for earlier, later, step, steps, dropped_rolls, doubtful_rolls in record.interruptions:
        at, message = Located(file=later), f"this log interrupts {earlier} after step {step} of {steps}"
        if rolls := dropped_rolls or doubtful_rolls:
            doubt = None if dropped_rolls else Doubt("the pieces stood alike before and after that roll")
            message += f"{' or sooner' if doubt else ''}, which throws away the roll of {rolls_text(rolls)}"
            yield Query(at, message, _HELP, rests_on=[doubt])
        else:
            yield Notice(at, f"{message}; the steps after it are dropped, and hold no dice")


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
