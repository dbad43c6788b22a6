"""The layout that the Markdown and BBCode reports share."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from auditor.core.digest import Digest
from auditor.core.evidence import Differences
from auditor.core.findings import Finding
from auditor.core.outcome import Outcome
from auditor.core.report import Report
from auditor.reports import phrases, verdict
from auditor.reports.digest import digests
from auditor.reports.repeats import Group, grouped


class Markup(Protocol):
    """Each function escapes what it is given, and ends its block with an empty line."""

    def title(self, text: str, outcome: Outcome) -> list[str]: ...
    def heading(self, text: str) -> list[str]: ...
    def headline(self, group: Group) -> list[str]: ...
    def code(self, lines: list[str]) -> list[str]: ...
    def table(self, rows: Differences) -> list[str]: ...
    def bullets(self, lines: Iterable[str]) -> list[str]: ...


def render(report: Report, markup: Markup, *, verbose: bool = False) -> str:
    lines = markup.title(verdict.headline(report), report.outcome)
    if worth := [str(line) for line in (verdict.detail(report), *verdict.coverage(report)) if line]:
        lines += markup.bullets(worth)
    for table in report.dispute.tables() if report.dispute else ():
        lines += markup.table(table)
    lines += findings_lines(report.findings, markup, verbose=verbose)
    lines += digest_lines(digests(report), markup)
    foot = (*map(str, verdict.by_rule(report) if verbose else ()), *phrases.foot(report, verbose=verbose))
    lines += [*markup.heading("Audited"), *markup.bullets(foot)] if foot else []
    return "\n".join(lines)


def digest_lines(told: Iterable[Digest], markup: Markup) -> Iterator[str]:
    for title, lines, _ in told:
        yield from markup.heading(title)
        yield from markup.bullets(f"{label}: {text}" for label, text in lines.items())


def findings_lines(findings: Iterable[Finding], markup: Markup, *, verbose: bool = False) -> list[str]:
    return [line for group in grouped(findings, verbose=verbose) for line in _lines(group, markup)]


def _lines(group: Group, markup: Markup) -> Iterator[str]:
    finding = group.first
    yield from markup.headline(group)
    if excerpt := phrases.excerpt(finding):
        yield from markup.code([str(excerpt), f"{excerpt.carets()} {phrases.safe(finding.label)}".rstrip()])
    if isinstance(finding.evidence, Differences):
        yield from markup.table(finding.evidence)
    yield from markup.bullets(filter(None, (phrases.whereabouts(finding), *phrases.notes(finding), *group.repeats())))
