"""What every report opens with: its outcome, and what that is worth."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.core.coverage import Opening, Use
from auditor.core.events import Unread
from auditor.core.findings import Verdict
from auditor.core.ledger import unread
from auditor.core.outcome import Outcome
from auditor.core.report import Report
from auditor.core.wording import counted, listed
from auditor.reports.phrases import safe

TITLES = {
    Outcome.BROKEN: "Rules broken",
    Outcome.UNREAD: "Not fully audited",
    Outcome.RULING: "Needs a ruling",
    Outcome.PARTIAL: "Partly checked",
    Outcome.CLEAN: "Clean",
}

_MOST_OPENINGS = 5
_CAUSES = {
    "input/mismatched-files": "the files are out of order, or not of one game",
    "input/bad-pack": "the rules cannot be used",
}
_WITHOUT_A_GAP = {Use.RAN: "Ran", Use.IDLE: "Had nothing to check", Use.FOREIGN: "For other editions"}


class Statement(NamedTuple):
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"


def sentence(report: Report) -> str:
    """The whole audit in one line."""
    return f"{headline(report)} {detail(report)}".rstrip()


def headline(report: Report) -> str:
    if report.record is None:
        causes = (_CAUSES[finding.rule] for finding in report.findings if finding.rule in _CAUSES)
        return f"Not audited: {next(causes, 'the input could not be read')}."
    counts, outcome = report.counts, report.outcome
    found = {
        Verdict.VIOLATION: counted(counts[Verdict.VIOLATION], "violation"),
        Verdict.ERROR: counted(counts[Verdict.ERROR], "error"),
        Verdict.RULING: f"{counted(counts[Verdict.RULING], 'point')} for a ruling",
        Verdict.UNVERIFIED: f"{counted(counts[Verdict.UNVERIFIED], 'point')} unverified",
    }
    if outcome is Outcome.RULING:
        found[Verdict.RULING] = f"{counted(counts[Verdict.RULING], 'point')} to settle"
    points = listed(words for verdict, words in found.items() if counts[verdict])
    opening = f"{TITLES[outcome]}: {points}." if points else f"{TITLES[outcome]}."
    if outcome in (Outcome.BROKEN, Outcome.UNREAD):
        return opening
    waived = sum(finding.waived is not None for finding in report.findings)
    where = " in that part" if outcome is Outcome.PARTIAL else ""
    return f"{opening} No violation found{where}{f', apart from {waived} waived' if waived else ''}."


def detail(report: Report) -> str:
    """What the report is narrowed to, or else what its files prove."""
    if report.dispute:
        return safe(f"This report covers only {report.dispute.title}.")
    proved = report.record.assurance(report.findings) if report.record and report.exit_status() == 0 else None
    return safe(proved or "")


def coverage(report: Report) -> list[Statement]:
    """In a player's words, and each gap with the one thing that would close it."""
    checked, openings, limits = report.coverage
    lines = [Statement("Checked", f"{', '.join(checked)}.")] if checked else []
    if len(openings) > _MOST_OPENINGS:
        openings = [*openings[: _MOST_OPENINGS - 1], _joined(openings[_MOST_OPENINGS - 1 :])]
    named: set[str] = set()
    for opening in openings:
        lines.append(_not_checked(_without(named, opening)))
        named.update(opening.topics, opening.in_part)
    if passed_over := _unread(report):
        lines.append(Statement("Not checked", passed_over))
    if limits:
        lines.append(Statement("Outside this audit", f"{'; '.join(map(_limit, limits))}."))
    return [Statement(label, safe(text)) for label, text in lines]


def _unread(report: Report) -> str:
    """Such lines are named even where no rule was seen to need them."""
    record = report.record
    lines = [each for each in report.events if isinstance(each, Unread) and record and not record.is_accepted(each)]
    if not lines or any(gap.cause.endswith(unread(lines[0]).reason) for gap in report.gaps):
        return ""
    return f"{counted(len(lines), 'line')} that could not be read. The errors say what to mend."


def _without(named: set[str], opening: Opening) -> Opening:
    """A topic that two things hold up is named once, as long as the second has another to show for itself."""
    whole, partly = ([topic for topic in each if topic not in named] for each in (opening.topics, opening.in_part))
    return opening._replace(topics=whole, in_part=partly) if whole or partly else opening


def _not_checked(opening: Opening) -> Statement:
    whole, partly = listed(opening.topics), listed(opening.in_part)
    text = f"{whole} (and in part {partly})" if whole and partly else whole or partly
    if len(opening.causes) == 1:
        text += f", because {opening.causes[0].rstrip('.')}"
    if remedy := opening.remedy:
        text += f". {remedy[0].upper()}{remedy[1:]}"
    return Statement("Not checked" if whole else "Not checked in full", text if text.endswith("?") else f"{text}.")


def _joined(openings: Sequence[Opening]) -> Opening:
    whole = list(dict.fromkeys(topic for each in openings for topic in each.topics))
    partly = list(dict.fromkeys(topic for each in openings for topic in each.in_part))
    return Opening(whole, partly, [], "the HTML report gives the reasons, as does --verbose", [])


def _limit(limit: Opening) -> str:
    return listed([*limit.topics, *limit.in_part]) + (f" ({limit.remedy})" if limit.remedy else "")


def by_rule(report: Report, *, only_gaps: bool = False) -> Iterator[Statement]:
    """The coverage at length, in which every rule in force is named."""
    yield from (Statement("Not checked", line) for line in gaps_by_cause(report))
    with_a_gap = {gap.rule for gap in report.gaps}
    for use, label in () if only_gaps else _WITHOUT_A_GAP.items():
        if rules := [rule for rule, each in report.uses.items() if each.use is use and rule not in with_a_gap]:
            yield Statement(label, safe(", ".join(rules)))


def gaps_by_cause(report: Report) -> list[str]:
    """A line for each, with the rules that it stopped."""
    by_cause: dict[str, dict[str, None]] = {}
    for gap in report.gaps:
        cause = gap.reason.partition(", because ")[2] if gap.part else gap.reason
        by_cause.setdefault(cause, {})[f"{gap.rule} ({gap.part})" if gap.part else gap.rule] = None
    return [safe(f"{listed(rules)}: {cause}") for cause, rules in by_cause.items()]
