"""The report for a terminal."""

from collections.abc import Iterator

from auditor.core.evidence import Differences
from auditor.core.findings import Finding, Verdict
from auditor.core.report import Report
from auditor.reports import phrases
from auditor.reports.phrases import safe

_BOLD, _DIM, _GREEN = "1", "2", "1;32"
_COLOURS = {
    Verdict.ERROR: "1;35",
    Verdict.VIOLATION: "1;31",
    Verdict.RULING: "1;33",
    Verdict.UNVERIFIED: "1;36",
    Verdict.NOTICE: "1;34",
}


def render(report: Report, *, colour: bool = False) -> str:
    lines = []
    for table in report.dispute.tables() if report.dispute else ():
        lines += [*phrases.table(table), ""]
    lines += [line for finding in report.findings for line in (*finding_lines(finding, colour=colour), "")]
    lines += [_paint(line, _DIM, colour) for line in (*phrases.inputs(report), *phrases.terms(report))]
    if report.not_checked:
        lines += ["Not checked:", *(f"  {line}" for line in phrases.not_checked(report))]
    worst = phrases.worst(report)
    lines.append(
        _paint(phrases.verdict(report), _GREEN if worst in (None, Verdict.NOTICE) else _COLOURS[worst], colour)
    )
    return "\n".join(lines) + "\n"


def finding_lines(finding: Finding, *, colour: bool = False) -> Iterator[str]:
    tint = _COLOURS[finding.verdict]
    heading = _paint(f"{finding.verdict}[{safe(finding.rule)}]", tint, colour)
    yield f"{heading}: {_paint(safe(finding.message), _BOLD, colour)}"
    margin = " " * len(str(finding.line or ""))
    if finding.file:
        moment = phrases.moment(finding) if finding.line is None else ""
        yield f"{margin}--> {phrases.place(finding)}{f', {moment}' if moment else ''}"
    if excerpt := phrases.excerpt(finding):
        yield f"{margin} |"
        yield f"{finding.line or ''} | {excerpt}"
        yield f"{margin} | {_paint(f'{excerpt.carets()} {safe(finding.label)}'.rstrip(), tint, colour)}"
    if isinstance(finding.evidence, Differences):
        yield from (f"{margin} | {row}" for row in phrases.table(finding.evidence))
    yield from (f"{margin} = {note}" for note in phrases.notes(finding))


def _paint(text: str, code: str, colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if colour else text
