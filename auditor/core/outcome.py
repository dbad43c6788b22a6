"""The one word for a whole audit."""

from collections.abc import Iterable
from enum import StrEnum

from auditor.core.findings import Verdict


class Outcome(StrEnum):
    """The first that holds is the outcome. A violation leads, so that adding an unreadable file cannot bury one."""

    BROKEN = "broken"
    UNREAD = "unread"  # wholly or in part
    RULING = "ruling"
    PARTIAL = "partial"
    CLEAN = "clean"  # all that this kind of input can show was checked


_BY_VERDICT = {
    Verdict.VIOLATION: Outcome.BROKEN,
    Verdict.ERROR: Outcome.UNREAD,
    Verdict.RULING: Outcome.RULING,
    Verdict.UNVERIFIED: Outcome.PARTIAL,
    Verdict.NOTICE: Outcome.CLEAN,
}


def outcome_of(verdicts: Iterable[Verdict], *others: Outcome) -> Outcome:
    """The gravest of what these verdicts come to, and of the other outcomes."""
    reached = {*(_BY_VERDICT[verdict] for verdict in verdicts), *others}
    return next((outcome for outcome in Outcome if outcome in reached), Outcome.CLEAN)
