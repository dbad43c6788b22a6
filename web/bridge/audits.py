"""`check`, `new` and `next`, for the page."""

from collections.abc import Sequence
from typing import Any

from auditor import api
from auditor.core.errors import AuditError
from auditor.core.findings import Finding, Verdict
from auditor.core.report import Report
from auditor.readers.written import TITLES
from auditor.reports import phrases
from web.bridge.files import File, among, source


def audit(formats: Sequence[str] = (), **request: Any) -> dict[str, Any]:
    report = _report(**request)
    headline, worst = phrases.headline(report), phrases.worst(report)
    return {
        "headline": headline,
        "detail": phrases.verdict(report).removeprefix(headline).strip(),
        "tone": "clean" if worst in (None, Verdict.NOTICE) else worst,
        "read": report.record is not None,
        "marks": [_mark(finding) for finding in report.findings],
        "notChecked": phrases.not_checked(report),
        "reports": {format: _rendered(report, format) for format in formats},
    }


def _rendered(report: Report, format: str) -> str:
    """Only the page's own screen shows the whole log."""
    return api.render(report, "html", whole_log=True) if format == "screen" else api.render(report, format)


def first_log(game: str) -> str:
    return next(title for title in TITLES if title.id == game).notation().first_log


def next_log(**request: Any) -> str:
    report = _report(**request)
    if report.replay is None:
        error = next(finding for finding in report.findings if finding.verdict is Verdict.ERROR)
        raise AuditError(error.message, file=error.file, line=error.line, help=error.help)
    return "\n".join(map(phrases.safe, report.replay.next_turn().split("\n")))


def _report(
    files: Sequence[File], rules: Sequence[str] = (), packs: Sequence[File] = (), map: File | None = None, **scope: Any
) -> Report:
    """`rules` are names: of built-in packs, or of the player's own `packs`."""
    with among([*packs, map] if map else packs):
        return api.audit([source(file) for file in files], rules, map=map["name"] if map else None, **scope)


def _mark(finding: Finding) -> dict[str, Any]:
    names = ("rule", "verdict", "file", "line", "column", "width")
    words = {"message": phrases.safe(finding.message), "notes": list(phrases.notes(finding))}
    return {name: getattr(finding, name) for name in names} | words
