"""Gathers the findings of one rule, so that thirty of a kind do not hide the one that matters."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from auditor.core.findings import Finding, Verdict
from auditor.core.wording import listed
from auditor.reports.phrases import safe

_ROOM = 20  # for repeats that get a line of their own, in a whole report
_MOST_PLACES = 30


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
            places = list(dict.fromkeys(self._place(each, briefly=True) for each in rest))
            shown = [*places[:_MOST_PLACES], *(["elsewhere"] if places[_MOST_PLACES:] else [])]
            lines.append(f"{'and ' if told else ''}{len(rest)} more, at {listed(shown)}")
        return list(map(safe, lines))

    def _place(self, finding: Finding, *, briefly: bool = False) -> str:
        file = finding.file and finding.file != self.first.file and PurePath(finding.file).name
        round = finding.round is not None and f"round {finding.round}"
        event = finding.event is not None and not (briefly and round) and f"event {finding.event}"
        within = [f"line {finding.line}"] if finding.line else [round, finding.player, event]
        return " ".join(part for part in (file, *within) if part) or "the same place"


def grouped(findings: Iterable[Finding], *, verbose: bool = False) -> list[Group]:
    """The gravest first. In the `verbose` form each finding stands alone, in reading order."""
    if verbose:
        return [Group(finding) for finding in findings]
    alike: dict[tuple[object, ...], list[Finding]] = {}
    for finding in findings:
        alike.setdefault((finding.rule, finding.verdict, finding.waiver), []).append(finding)
    by_weight = sorted(alike.values(), key=lambda each: list(Verdict).index(each[0].verdict))
    room = max(2, _ROOM // max(1, sum(len(each) > 1 for each in by_weight)))
    return [Group(first, others, room if len(others) <= room else room - 1) for first, *others in by_weight]
