"""The report as SARIF 2.1.0, which code hosts show beside the lines of a turn kept in git."""

import json
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from auditor.core.findings import Finding, Verdict
from auditor.core.report import Report
from auditor.reports import phrases, verdict

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {
    Verdict.ERROR: "error",
    Verdict.VIOLATION: "error",
    Verdict.RULING: "warning",
    Verdict.UNVERIFIED: "note",
    Verdict.NOTICE: "note",
}
# In a SARIF message, square brackets make links and braces make placeholders.
_PLAIN = str.maketrans({"[": "\\[", "]": "\\]", "\\": "\\\\", "{": "{{", "}": "}}"})


def render(report: Report, sentence: str | None = None) -> str:
    """`sentence` is the verdict, if the report is of several games."""
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run(report, sentence)]}, indent=2) + "\n"


def run(report: Report, sentence: str | None) -> dict[str, Any]:
    clauses = {finding.rule: finding.clause or finding.rule for finding in report.findings}
    rules = [{"id": rule, "shortDescription": _message(clause)} for rule, clause in clauses.items()]
    skipped = [{"level": "note", "message": _message(f"not checked: {line}")} for line in verdict.gaps_by_cause(report)]
    hashes = {_uri(entry.file): entry.sha256 for entry in report.inputs if entry.sha256}
    return {
        "tool": {"driver": {"name": "pbem-auditor", "version": report.version, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not report.counts[Verdict.ERROR], "toolExecutionNotifications": skipped}
        ],
        "artifacts": [{"location": {"uri": uri}, "hashes": {"sha-256": digest}} for uri, digest in hashes.items()],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding) for finding in report.findings],
        "properties": {
            "outcome": report.outcome.value,
            "verdict": sentence or verdict.sentence(report),
            "coverage": list(map(str, verdict.coverage(report))),
            "terms": phrases.terms(report),
        },
    }


def _result(finding: Finding) -> dict[str, Any]:
    where = phrases.moment(finding) if finding.line is None else ""
    parts = (f"{finding.verdict}: {finding.message}", where, finding.help and f"help: {finding.help}")
    player = finding.player and phrases.safe(finding.player)
    result: dict[str, Any] = {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.verdict],
        "message": _message("; ".join(part for part in parts if part)),
        "properties": {"verdict": finding.verdict.value, "round": finding.round, "player": player},
    }
    if finding.file:
        location = {"artifactLocation": {"uri": _uri(finding.file)}, **_region(finding)}
        result["locations"] = [{"physicalLocation": location}]
    if finding.waiver:
        result["suppressions"] = [{"kind": "external", "justification": phrases.safe(finding.waiver)}]
    return result


def _region(finding: Finding) -> dict[str, Any]:
    if not finding.line:
        return {}
    region = {"startLine": finding.line}
    if finding.column:
        region["startColumn"] = finding.column
        if finding.width:
            region["endColumn"] = finding.column + finding.width
    return {"region": region}


def _message(text: str) -> dict[str, str]:
    return {"text": phrases.safe(text).translate(_PLAIN)}


def _uri(file: str) -> str:
    path = PurePath(phrases.safe(file))
    return path.as_uri() if path.is_absolute() else quote(path.as_posix())
