"""The report for a terminal."""

from collections.abc import Iterable, Iterator

from auditor.core.digest import Digest
from auditor.core.evidence import Differences
from auditor.core.findings import Finding, Verdict
from auditor.core.outcome import Outcome
from auditor.core.report import Report
from auditor.reports import phrases, verdict
from auditor.reports.digest import digests
from auditor.reports.phrases import safe
from auditor.reports.repeats import Group, grouped

_BOLD, _DIM = "1", "2"
_COLOURS = {
    Verdict.ERROR: "1;35",
    Verdict.VIOLATION: "1;31",
    Verdict.RULING: "1;33",
    Verdict.UNVERIFIED: "1;36",
    Verdict.NOTICE: "1;34",
}
_OF_OUTCOME = {
    Outcome.BROKEN: _COLOURS[Verdict.VIOLATION],
    Outcome.UNREAD: _COLOURS[Verdict.ERROR],
    Outcome.RULING: _COLOURS[Verdict.RULING],
    Outcome.PARTIAL: _COLOURS[Verdict.NOTICE],
    Outcome.CLEAN: "1;32",
}


def render(report: Report, *, colour: bool = False, verbose: bool = False) -> str:
    """The verdict closes the report too, since a terminal shows its end."""
    outcome = report.outcome
    coverage = (f"{_paint(f'{label}:', _BOLD, colour)} {text}" for label, text in verdict.coverage(report))
    foot = (*(verdict.by_rule(report) if verbose else ()), *phrases.foot(report, verbose=verbose))
    blocks = [
        (title(verdict.headline(report), outcome, colour=colour), *coverage),
        *map(phrases.table, report.dispute.tables() if report.dispute else ()),
        *finding_blocks(report.findings, colour=colour, verbose=verbose),
        *digest_blocks(digests(report), colour=colour),
        (*(_paint(str(line), _DIM, colour) for line in foot), title(verdict.sentence(report), outcome, colour=colour)),
    ]
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def title(text: str, outcome: Outcome, *, colour: bool) -> str:
    return _paint(text, _OF_OUTCOME[outcome], colour)


def finding_blocks(findings: Iterable[Finding], *, colour: bool = False, verbose: bool = False) -> list[list[str]]:
    return [list(_lines(group, colour)) for group in grouped(findings, verbose=verbose)]


def digest_blocks(told: Iterable[Digest], *, colour: bool) -> Iterator[list[str]]:
    for heading, lines, _ in told:
        yield [_paint(heading, _BOLD, colour), *(f"  {label}: {text}" for label, text in lines.items())]


def finding_lines(finding: Finding, *, colour: bool = False) -> Iterator[str]:
    return _lines(Group(finding), colour)


def _lines(group: Group, colour: bool) -> Iterator[str]:
    finding = group.first
    tint = _COLOURS[finding.verdict]
    heading = _paint(f"{finding.verdict}[{safe(finding.rule)}]", tint, colour)
    times = group.times and _paint(f" ({group.times})", tint, colour)
    yield f"{heading}{times}: {_paint(safe(finding.message), _BOLD, colour)}"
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
    yield from (f"{margin} = {note}" for note in (*phrases.notes(finding), *group.repeats()))


def _paint(text: str, code: str, colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if colour else text
