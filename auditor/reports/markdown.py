"""The report for a forum or a mail that takes Markdown."""

import re
from collections.abc import Iterable

from auditor.core.evidence import Differences
from auditor.core.outcome import Outcome
from auditor.core.report import Report
from auditor.reports import forum, phrases
from auditor.reports.repeats import Group

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# Besides markup: what forums turn into links, mentions and smileys.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#!$@]|:(?=\S)|(?<=www)\.|^[-+]")


def escape(text: object) -> str:
    return _MARKUP.sub(lambda mark: _ENTITIES.get(mark[0], f"\\{mark[0]}"), phrases.quoted(phrases.safe(text)))


class Markdown:
    def title(self, text: str, outcome: Outcome) -> list[str]:
        return self.heading(text)

    def heading(self, text: str) -> list[str]:
        return [f"### {escape(text)}", ""]

    def headline(self, group: Group) -> list[str]:
        finding, times = group.first, group.times and f", {group.times}"
        return [f"**{finding.verdict.capitalize()}{times}** ({escape(finding.rule)}): {escape(finding.message)}", ""]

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


def render(report: Report, *, verbose: bool = False) -> str:
    return forum.render(report, Markdown(), verbose=verbose)
