"""The result of an audit."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from auditor.core.coverage import Coverage, RuleUse, coverage
from auditor.core.events import Event
from auditor.core.findings import Finding, Verdict
from auditor.core.gaps import Gap, NotChecked
from auditor.core.outcome import Outcome, outcome_of
from auditor.core.record import Record, Replay
from auditor.core.sources import Source
from auditor.version import __version__

if TYPE_CHECKING:
    from auditor.core.dispute import Dispute


class Input(NamedTuple):
    file: str
    sha256: str | None  # None for a log that is kept secret


@dataclass(kw_only=True)
class Report:
    findings: list[Finding]
    inputs: list[Input] = field(default_factory=list)
    packs: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)  # those that differ from the built-in packs'
    fingerprint: str = ""
    gaps: list[Gap] = field(default_factory=list)
    uses: dict[str, RuleUse] = field(default_factory=dict)  # of every rule in force
    version: str = __version__
    sources: list[Source] = field(default_factory=list)  # the inputs, with mails unpacked
    record: Record | None = None  # None if nothing could be read
    replay: Replay | None = None
    dispute: "Dispute | None" = None  # set if the report is narrowed to one turn or territory
    tells_secrets: bool = False  # whether even a typed log gets its digest

    @property
    def events(self) -> list[Event]:
        return self.record.events if self.record else []

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(finding.verdict for finding in self.findings)
        return {verdict.value: found[verdict] for verdict in Verdict}

    @property
    def not_checked(self) -> list[NotChecked]:
        return list(dict.fromkeys(NotChecked(gap.rule, gap.reason) for gap in self.gaps))

    @property
    def coverage(self) -> Coverage:
        return coverage(self.uses, self.gaps)

    @property
    def outcome(self) -> Outcome:
        is_whole = all(gap.is_limit for gap in self.gaps)
        return outcome_of((each.verdict for each in self.findings), Outcome.CLEAN if is_whole else Outcome.PARTIAL)

    def exit_status(self, *, strict: bool = False) -> int:
        return exit_status(Counter(finding.verdict for finding in self.findings), strict=strict)


def exit_status(counts: Counter[Verdict], *, strict: bool) -> int:
    if counts[Verdict.ERROR]:
        return 2
    failing = (Verdict.VIOLATION, Verdict.RULING, Verdict.UNVERIFIED) if strict else (Verdict.VIOLATION,)
    return 1 if any(counts[verdict] for verdict in failing) else 0
