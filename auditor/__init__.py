"""Audits turns of wargames played by e-mail or forum against the players' house rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from auditor.version import __version__

if TYPE_CHECKING:
    from auditor.api import audit, render
    from auditor.core.findings import Finding, Verdict
    from auditor.core.report import Report
    from auditor.core.sources import Source

__all__ = ["Finding", "Report", "Source", "Verdict", "__version__", "audit", "render"]

# Imported on first use, so that `auditor --help` does not wait for Lark.
_HOMES = {
    "audit": "api",
    "render": "api",
    "Finding": "core.findings",
    "Verdict": "core.findings",
    "Report": "core.report",
    "Source": "core.sources",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'auditor' has no attribute '{name}'")
    return getattr(import_module(f"auditor.{_HOMES[name]}"), name)
