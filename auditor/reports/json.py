"""The report for programs. Fields may be added, never renamed."""

import json
from collections.abc import Iterable
from typing import Any

from auditor.core.coverage import Opening, Use
from auditor.core.digest import Digest
from auditor.core.events import as_json
from auditor.core.report import Report
from auditor.reports.digest import digests
from auditor.reports.privacy import masked, withheld_in

SCHEMA = 1


def render(report: Report) -> str:
    return written(document(report))


def written(document: dict[str, Any]) -> str:
    for finding in document["findings"]:
        finding["excerpt"] = finding["excerpt"] and masked(finding["excerpt"])
    return json.dumps(withheld_in(document), indent=2) + "\n"


def document(report: Report) -> dict[str, Any]:
    dispute = report.dispute
    narrowed = dispute and {
        "turn": dispute.turn,
        "territory": dispute.territory,
        "position": as_json(dispute.position),
        "events": as_json(dispute.events),
    }
    return {
        "schema": SCHEMA,
        "findings": as_json(report.findings),
        "digest": digest(digests(report)),
        "summary": {
            "outcome": report.outcome.value,
            "coverage": coverage(report),
            "counts": report.counts,
            "packs": report.packs,
            "settings": as_json(report.settings),
            "fingerprint": report.fingerprint,
            "not_checked": [entry._asdict() for entry in report.not_checked],
            "inputs": [entry._asdict() for entry in report.inputs],
            "version": report.version,
        },
    } | ({"dispute": narrowed} if narrowed else {})


def digest(told: Iterable[Digest]) -> list[dict[str, Any]]:
    return [{"title": each.title, "lines": each.lines} for each in told]


def coverage(report: Report) -> dict[str, Any]:
    def entry(opening: Opening) -> dict[str, Any]:
        topics, in_part, reasons, help, rules = opening
        return {"topics": topics, "in_part": in_part, "reasons": reasons, "help": help, "rules": rules}

    checked, openings, limits = report.coverage
    return {
        "checked": checked,
        "gaps": list(map(entry, openings)),
        "limits": list(map(entry, limits)),
        "rules": {use.value: [rule for rule, each in report.uses.items() if each.use is use] for use in Use},
    }
