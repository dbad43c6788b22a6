"""Runs a rule's examples through the real parser."""

from collections.abc import Iterator, Sequence

from auditor.api import audit
from auditor.choosing import PackSource
from auditor.core.findings import Finding, Verdict
from auditor.core.rules import Rule
from auditor.core.sources import Source


def faults(rule: Rule, packs: Sequence[PackSource]) -> Iterator[str]:
    """Each way in which the examples fail to show the rule; nothing if they hold."""
    legal, illegal = (_findings(log, rule, packs) for log in (rule.legal, rule.illegal))
    for finding in legal:
        accuses = finding.verdict in (Verdict.VIOLATION, Verdict.ERROR)
        if accuses or (finding.rule == rule.id and finding.verdict is not Verdict.NOTICE):
            yield f"the legal example gets {_described(finding)}"
    yield from (f"the illegal example gets {_described(each)}" for each in illegal if each.verdict is Verdict.ERROR)
    when_legal, when_illegal = ({each.verdict for each in found if each.rule == rule.id} for found in (legal, illegal))
    too_weak = set() if rule.only_doubts else {Verdict.UNVERIFIED}
    if rule.illegal and not when_illegal - when_legal - too_weak:
        yield "the illegal example does not break the rule"


def _findings(log: str | None, rule: Rule, packs: Sequence[PackSource]) -> list[Finding]:
    return audit(Source("example", log.encode()), packs, rule.example_settings).findings if log else []


def _described(finding: Finding) -> str:
    line = f" at line {finding.line}" if finding.line else ""
    return f"{finding.verdict}[{finding.rule}]{line}: {finding.message}"
