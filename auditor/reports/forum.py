"""The layout that the Markdown and BBCode reports share."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from auditor.core.evidence import Differences
from auditor.core.findings import Finding
from auditor.core.report import Report
from auditor.reports import phrases


class Markup(Protocol):
    """Each function escapes what it is given, and ends its block with an empty line."""

    def heading(self, text: str) -> list[str]: ...
    def headline(self, finding: Finding) -> list[str]: ...
    def code(self, lines: list[str]) -> list[str]: ...
    def table(self, rows: Differences) -> list[str]: ...
    def bullets(self, lines: Iterable[str]) -> list[str]: ...


def render(report: Report, markup: Markup) -> str:
    lines = markup.heading(phrases.verdict(report))
    for table in report.dispute.tables() if report.dispute else ():
        lines += markup.table(table)
    lines += [line for finding in report.findings for line in finding_lines(finding, markup)]
    if report.not_checked:
        lines += [*markup.heading("Not checked"), *markup.bullets(phrases.not_checked(report))]
    lines += [*markup.heading("Audited"), *markup.bullets([*phrases.inputs(report), *phrases.terms(report)])]
    return "\n".join(lines)


def finding_lines(finding: Finding, markup: Markup) -> Iterator[str]:
    yield from markup.headline(finding)
    if excerpt := phrases.excerpt(finding):
        yield from markup.code([str(excerpt), f"{excerpt.carets()} {phrases.safe(finding.label)}".rstrip()])
    if isinstance(finding.evidence, Differences):
        yield from markup.table(finding.evidence)
    yield from markup.bullets(line for line in (phrases.whereabouts(finding), *phrases.notes(finding)) if line)
