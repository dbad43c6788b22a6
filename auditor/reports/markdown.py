"""The report for a forum or a mail that takes Markdown."""

import re
from collections.abc import Iterable

from auditor.core.evidence import Differences
from auditor.core.findings import Finding
from auditor.core.report import Report
from auditor.reports import forum, phrases

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# Besides markup: what forums turn into links, mentions and smileys.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#!$@]|:(?=\S)|(?<=www)\.|^[-+]")


def escape(text: object) -> str:
    return _MARKUP.sub(lambda mark: _ENTITIES.get(mark[0], f"\\{mark[0]}"), phrases.safe(text))


class Markdown:
    def heading(self, text: str) -> list[str]:
        return [f"### {escape(text)}", ""]

    def headline(self, finding: Finding) -> list[str]:
        return [f"**{finding.verdict.capitalize()}** ({escape(finding.rule)}): {escape(finding.message)}", ""]

    def code(self, lines: list[str]) -> list[str]:
        """The fence is longer than any run of backticks within, so that nothing can close it early."""
        longest = max((len(run) for line in lines for run in re.findall("`+", line)), default=0)
        fence = "`" * max(3, longest + 1)
        return [fence, *lines, fence, ""]

    def table(self, rows: Differences) -> list[str]:
        headings, *body = (f"| {' | '.join(map(escape, row))} |" for row in (rows.headings, *rows.rows))
        return [headings, "|" + "---|" * len(rows.headings), *body, ""]

    def bullets(self, lines: Iterable[str]) -> list[str]:
        return [*(f"- {escape(line)}" for line in lines), ""]


def render(report: Report) -> str:
    return forum.render(report, Markdown())
