"""The sentences that every format of report shares."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from auditor.core.evidence import Differences, Route
from auditor.core.findings import Finding, Verdict
from auditor.core.report import Report
from auditor.core.settings import shown
from auditor.core.wording import counted, listed
from auditor.reports.privacy import masked, withheld

EXCERPT_WIDTH = 110

# Control characters and those that reorder text could redraw a terminal, or disguise a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NOT_CHECKED = re.compile(" (?:was|were) not checked$")
_MOST_RULES_NAMED = 24
_CAUSES = {
    "input/mismatched-files": "the files are out of order, or not of one game",
    "input/bad-pack": "the rules cannot be used",
}


def safe(text: object) -> str:
    """Text from a log, fit to stand on one line of any output, and to be shown to an opponent."""
    return _UNSAFE.sub("\ufffd", withheld(str(text)))


def verdict(report: Report) -> str:
    """The whole audit in one line."""
    ending = None
    if report.dispute:
        ending = f"This report covers only {report.dispute.title}."
    elif report.record and report.exit_status() == 0:
        ending = report.record.assurance(report.findings)
    return headline(report) + (safe(f" {ending}") if ending else "")


def headline(report: Report) -> str:
    """The verdict's first sentence."""
    counts = report.counts
    if report.record is None:
        causes = (_CAUSES[finding.rule] for finding in report.findings if finding.rule in _CAUSES)
        return f"Not audited: {next(causes, 'the input could not be read')}."
    open_points = [
        words
        for number, words in (
            (counts[Verdict.RULING], f"{counted(counts[Verdict.RULING], 'point')} for a ruling"),
            (counts[Verdict.UNVERIFIED], f"{counted(counts[Verdict.UNVERIFIED], 'point')} unverified"),
        )
        if number
    ]
    violations = counted(counts[Verdict.VIOLATION], "violation")
    if counts[Verdict.ERROR]:
        return f"Not fully audited: {listed([counted(counts[Verdict.ERROR], 'error'), violations, *open_points])}."
    if counts[Verdict.VIOLATION]:
        return f"Rules broken: {listed([violations, *open_points])}."
    if open_points:
        return f"No violation found, but {listed(open_points)}."
    if not report.record.events:
        return "No violation found, but the input holds no play to audit."
    waived = sum(finding.waived is not None for finding in report.findings)
    ending = f", apart from {waived} waived." if waived else "."
    return "No violation found" + (" in what could be checked" if report.not_checked else "") + ending


def worst(report: Report) -> Verdict | None:
    return next((each for each in Verdict if report.counts[each]), None)


def place(finding: Finding) -> str:
    """`turn5.turn:12:15`, or for a binary file its name alone."""
    parts = (finding.file, finding.line, finding.line and finding.column)
    return safe(":".join(str(part) for part in parts if part))


def moment(finding: Finding) -> str:
    """`round 2, Germans, combat move`, with the event's number where there is no line."""
    parts = (
        finding.round is not None and f"round {finding.round}",
        finding.player,
        finding.phase and finding.phase.replace("_", " "),
        finding.line is None and finding.event is not None and f"event {finding.event}",
    )
    return safe(", ".join(part for part in parts if part))


def whereabouts(finding: Finding) -> str:
    """`turn5.turn, line 12, round 5, Axis`."""
    return safe(
        ", ".join(part for part in (finding.file, finding.line and f"line {finding.line}", moment(finding)) if part)
    )


def notes(finding: Finding) -> Iterator[str]:
    """What stands under a finding: its route, its clause, the fix and any waiver."""
    if isinstance(finding.evidence, Route):
        yield safe(f"{finding.evidence.caption or 'route'}: {' > '.join(finding.evidence.territories)}")
    if finding.clause:
        yield safe(finding.clause)
    if finding.help:
        yield safe(f"help: {finding.help}")
    if finding.waiver:
        yield safe(f"waived {finding.waived}: {finding.waiver}")


class Excerpt(NamedTuple):
    """A finding's line, cut to fit, in the three parts that its mark divides it into."""

    before: str
    marked: str
    after: str

    def __str__(self) -> str:
        return "".join(self)

    def carets(self) -> str:
        return " " * _cells(self.before) + "^" * max(_cells(self.marked), 1)


def excerpt(finding: Finding, *, whole: bool = False) -> Excerpt | None:
    if finding.excerpt is None:
        return None
    line = safe(masked(finding.excerpt))
    indent = len(line) - len(line.lstrip())
    start = max((finding.column or 1) - 1, indent)
    end = start + finding.width if finding.width else len(line)
    room = len(line) + 1 if whole else EXCERPT_WIDTH
    first = max(indent, min(start - room // 2, len(line) - room))
    last = first + room
    end = min(max(end, start + 1), last)
    before = ("..." if first > indent else "") + line[first:start].ljust(start - first)
    return Excerpt(before, line[start:end], line[end:last] + ("..." if line[last:] else ""))


def _cells(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else not unicodedata.combining(char) for char in text)


def table(differences: Differences) -> list[str]:
    """The rows, headings first, padded into columns."""
    rows = [[safe(cell) for cell in row] for row in (differences.headings, *differences.rows)]
    widths = [max(len(row[column]) for row in rows if column < len(row)) for column in range(max(map(len, rows)))]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False)).rstrip() for row in rows]


def not_checked(report: Report) -> list[str]:
    """A line for each reason, with the rules that it stopped."""
    by_reason: dict[str, list[str]] = {}
    for rule, reason in report.not_checked:
        part, _, cause = reason.rpartition(", because ")
        by_reason.setdefault(cause, []).append(f"{rule} ({_NOT_CHECKED.sub('', part)})" if part else rule)
    lines = []
    for reason, rules in by_reason.items():
        more = len(rules) - _MOST_RULES_NAMED
        named = [*rules[:_MOST_RULES_NAMED], f"{more} more"] if more > 1 else rules
        lines.append(safe(f"{listed(named)}: {reason}"))
    return lines


def terms(report: Report) -> list[str]:
    """The packs and settings in force, with the fingerprint by which two players can compare them."""
    if not report.fingerprint:
        return []
    changes = [f"{key} = {value if isinstance(value, str) else shown(value)}" for key, value in report.settings.items()]
    packs = f"Rules: {', '.join(report.packs)} (fingerprint {report.fingerprint})"
    return [safe(line) for line in (packs, *(f"Setting: {change}" for change in changes))]


def inputs(report: Report) -> list[str]:
    return [safe(f"Input: {entry.file} (SHA-256 {entry.sha256 or 'withheld'})") for entry in report.inputs]
