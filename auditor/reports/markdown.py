"""The report for a forum or a mail that takes Markdown."""

import re
from collections.abc import Iterator

from auditor.core.evidence import Differences
from auditor.core.findings import Finding
from auditor.core.report import Report
from auditor.reports import phrases

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# Besides markup: what forums turn into links, mentions and smileys.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#!$@]|:(?=\S)|(?<=www)\.|^[-+]")


def escape(text: object) -> str:
    return _MARKUP.sub(lambda mark: _ENTITIES.get(mark[0], f"\\{mark[0]}"), phrases.safe(text))


def code_block(lines: list[str], language: str = "") -> list[str]:
    """The fence is longer than any run of backticks within, so that nothing can close it early."""
    longest = max((len(run) for line in lines for run in re.findall("`+", line)), default=0)
    fence = "`" * max(3, longest + 1)
    return [fence + language, *lines, fence]


def render(report: Report) -> str:
    lines = [f"## {escape(phrases.verdict(report))}", ""]
    lines += [line for finding in report.findings for line in _finding(finding)]
    if report.not_checked:
        lines += ["**Not checked**", "", *(f"- {escape(line)}" for line in phrases.not_checked(report)), ""]
    lines += ["**Audited**", "", *(f"- {escape(line)}" for line in (*phrases.inputs(report), *phrases.terms(report)))]
    return "\n".join(lines) + "\n"


def _finding(finding: Finding) -> Iterator[str]:
    yield f"**{finding.verdict.capitalize()}** ({escape(finding.rule)}): {escape(finding.message)}"
    yield ""
    if excerpt := phrases.excerpt(finding):
        yield from code_block([str(excerpt), f"{excerpt.carets()} {phrases.safe(finding.label)}".rstrip()])
        yield ""
    if isinstance(finding.evidence, Differences):
        headings, rows = finding.evidence.headings, finding.evidence.rows
        yield f"| {' | '.join(map(escape, headings))} |"
        yield "|" + "---|" * len(headings)
        yield from (f"| {' | '.join(map(escape, row))} |" for row in rows)
        yield ""
    yield from (f"- {escape(line)}" for line in (phrases.whereabouts(finding), *phrases.notes(finding)) if line)
    yield ""
