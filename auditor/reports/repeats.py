"""Gathers the findings of one rule, so that thirty of a kind do not hide the one that matters."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from auditor.core.findings import Finding, Verdict
from auditor.core.wording import listed
from auditor.reports.phrases import moment, safe

_BY_WEIGHT = (Verdict.VIOLATION, Verdict.ERROR, Verdict.RULING, Verdict.UNVERIFIED, Verdict.NOTICE)
_ROOM = 20  # for repeats that get a line of their own, in a whole report
_MOST_PLACES = 40


class Group(NamedTuple):
    first: Finding
    others: Sequence[Finding] = ()
    room: int = 0  # how many of the others get a line of their own

    @property
    def times(self) -> str:
        return f"{len(self.others) + 1} times" if self.others else ""

    def repeats(self) -> list[str]:
        """Where the others are, the first of them with their messages."""
        told, rest = self.others[: self.room], self.others[self.room :]
        lines = [f"also at {self._place(each)}: {each.message}" for each in told]
        if rest:
            lines.append(f"{'and ' if told else ''}{len(rest)} more: {self._places(rest)}")
        return list(map(safe, lines))

    def _place(self, finding: Finding) -> str:
        within = f"line {finding.line}" if finding.line else moment(finding)
        return ", ".join(filter(None, (self._other_file(finding), within))) or "the same place"

    def _places(self, findings: Sequence[Finding]) -> str:
        """`lines 3, 7 and 9`, or `Japanese, rounds 2 and 4; British, round 3`."""
        numbers: dict[tuple[str, str], dict[int | None, None]] = {}
        for each in findings[:_MOST_PLACES]:
            owner = ", ".join(filter(None, (self._other_file(each), None if each.line else each.player)))
            unit, number = (
                ("line", each.line) if each.line else ("round", each.round) if each.round else ("event", each.event)
            )
            numbers.setdefault((owner, unit), {})[number] = None
        places = []
        for (owner, unit), found in numbers.items():
            known = [number for number in found if number is not None]
            where = f"{unit}{'s' * (len(known) > 1)} {listed(known)}" if known else ""
            places.append(", ".join(filter(None, (owner, where))) or "the same place")
        return "; ".join([*places, *(["and later"] if findings[_MOST_PLACES:] else [])])

    def _other_file(self, finding: Finding) -> str:
        return PurePath(finding.file).name if finding.file and finding.file != self.first.file else ""


def weight(finding: Finding) -> int:
    """Sorts the gravest first."""
    return _BY_WEIGHT.index(finding.verdict)


def grouped(findings: Iterable[Finding], *, verbose: bool = False) -> list[Group]:
    """The gravest first. In the `verbose` form each finding stands alone, in reading order."""
    if verbose:
        return [Group(finding) for finding in findings]
    alike: dict[tuple[object, ...], list[Finding]] = {}
    for finding in findings:
        alike.setdefault((finding.rule, finding.verdict, finding.waiver), []).append(finding)
    by_weight = sorted(alike.values(), key=lambda each: weight(each[0]))
    room = max(2, _ROOM // max(1, sum(len(each) > 1 for each in by_weight)))
    return [Group(first, others, room if len(others) <= room else room - 1) for first, *others in by_weight]
