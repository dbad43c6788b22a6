"""The verdict as a receipt has it. Proving a receipt compares this sentence, so it is part of the format."""

from auditor.core.coverage import Use
from auditor.core.findings import Verdict
from auditor.core.report import Report
from auditor.core.wording import counted, listed


def verdict_of(report: Report) -> str:
    if report.record is None:
        return "Not audited: the input could not be read."
    counts = report.counts
    still_open = {Verdict.RULING: "for a ruling", Verdict.UNVERIFIED: "unverified"}
    points = [f"{counted(counts[each], 'point')} {words}" for each, words in still_open.items() if counts[each]]
    violations = counted(counts[Verdict.VIOLATION], "violation")
    if counts[Verdict.ERROR]:
        return f"Not fully audited: {listed([counted(counts[Verdict.ERROR], 'error'), violations, *points])}."
    if counts[Verdict.VIOLATION]:
        return f"Rules broken: {listed([violations, *points])}."
    if points:
        return f"No violation found, but {listed(points)}."
    if not report.events:
        return "No violation found, but the input holds no play to audit."
    waived = sum(finding.waived is not None for finding in report.findings)
    ending = f", apart from {waived} waived." if waived else "."
    return "No violation found" + (" in what could be checked" if _has_gaps(report) else "") + ending


def _has_gaps(report: Report) -> bool:
    """Rules that never run on a typed log do not count: a new one would make every honest receipt untrue."""
    stopped = {rule for rule, each in report.uses.items() if each.use is Use.STOPPED}
    return any(not (gap.is_limit and gap.rule in stopped) for gap in report.gaps)
