"""The report for a forum that takes BBCode."""

import re
from collections.abc import Iterable

from auditor.core.evidence import Differences
from auditor.core.findings import Verdict
from auditor.core.outcome import Outcome
from auditor.core.report import Report
from auditor.reports import forum, phrases
from auditor.reports.repeats import Group

_COLOURS = {
    Verdict.ERROR: "purple",
    Verdict.VIOLATION: "red",
    Verdict.RULING: "darkorange",
    Verdict.UNVERIFIED: "teal",
    Verdict.NOTICE: "gray",
}
_OF_OUTCOME = {
    Outcome.BROKEN: _COLOURS[Verdict.VIOLATION],
    Outcome.UNREAD: _COLOURS[Verdict.ERROR],
    Outcome.RULING: _COLOURS[Verdict.RULING],
    Outcome.PARTIAL: "slategray",
    Outcome.CLEAN: "green",
}
# BBCode has no escape that all forums share, so brackets from a log become their full-width twins.
_BRACKETS = str.maketrans("[]", "\uff3b\uff3d")
_HTML_TAG = re.compile(r"<(?=[A-Za-z/!])")


def escape(text: object) -> str:
    return _HTML_TAG.sub("\uff1c", phrases.safe(text).translate(_BRACKETS))


class BBCode:
    def title(self, text: str, outcome: Outcome) -> list[str]:
        return [f"[b][color={_OF_OUTCOME[outcome]}]{escape(text)}[/color][/b]", ""]

    def heading(self, text: str) -> list[str]:
        return [f"[b]{escape(text)}[/b]", ""]

    def headline(self, group: Group) -> list[str]:
        finding, times = group.first, group.times and f", {group.times}"
        verdict = f"[color={_COLOURS[finding.verdict]}][b]{finding.verdict.capitalize()}{times}[/b][/color]"
        return [f"{verdict} ({escape(finding.rule)}): {escape(phrases.quoted(finding.message))}", ""]

    def code(self, lines: list[str]) -> list[str]:
        return ["[code]" + "\n".join(map(escape, lines)) + "[/code]", ""]

    def table(self, rows: Differences) -> list[str]:
        return self.code(phrases.table(rows))

    def bullets(self, lines: Iterable[str]) -> list[str]:
        return ["[list]", *(f"[*]{escape(phrases.quoted(line))}" for line in lines), "[/list]", ""]


def render(report: Report, *, verbose: bool = False) -> str:
    return forum.render(report, BBCode(), verbose=verbose)
