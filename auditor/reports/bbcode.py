"""The report for a forum that takes BBCode."""

import re
from collections.abc import Iterable, Iterator

from auditor.core.evidence import Differences
from auditor.core.findings import Finding, Verdict
from auditor.core.report import Report
from auditor.reports import phrases

_COLOURS = {
    Verdict.ERROR: "purple",
    Verdict.VIOLATION: "red",
    Verdict.RULING: "darkorange",
    Verdict.UNVERIFIED: "teal",
    Verdict.NOTICE: "gray",
}
# BBCode has no escape that all forums share, so brackets from a log become their full-width twins.
_BRACKETS = str.maketrans("[]", "\uff3b\uff3d")
_HTML_TAG = re.compile(r"<(?=[A-Za-z/!])")


def escape(text: object) -> str:
    return _HTML_TAG.sub("\uff1c", phrases.safe(text).translate(_BRACKETS))


def render(report: Report) -> str:
    lines = [f"[b]{escape(phrases.verdict(report))}[/b]", ""]
    lines += [line for finding in report.findings for line in _finding(finding)]
    if report.not_checked:
        lines += ["[b]Not checked[/b]", *_list(phrases.not_checked(report))]
    lines += ["[b]Audited[/b]", *_list([*phrases.inputs(report), *phrases.terms(report)])]
    return "\n".join(lines) + "\n"


def _finding(finding: Finding) -> Iterator[str]:
    verdict = f"[color={_COLOURS[finding.verdict]}][b]{finding.verdict.capitalize()}[/b][/color]"
    yield f"{verdict} ({escape(finding.rule)}): {escape(finding.message)}"
    if excerpt := phrases.excerpt(finding):
        yield _code([str(excerpt), f"{excerpt.carets()} {finding.label}".rstrip()])
    if isinstance(finding.evidence, Differences):
        yield _code(phrases.table(finding.evidence))
    yield from _list(line for line in (phrases.whereabouts(finding), *phrases.notes(finding)) if line)


def _code(lines: Iterable[str]) -> str:
    return "[code]" + "\n".join(map(escape, lines)) + "[/code]"


def _list(lines: Iterable[str]) -> list[str]:
    return ["[list]", *(f"[*]{escape(line)}" for line in lines), "[/list]"]
