"""A module a format, each with `render(report) -> str`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auditor.core.report import Report

FORMATS = ("text", "json", "sarif", "markdown", "bbcode", "html")


def render(report: "Report", format: str = "text") -> str:
    if format not in FORMATS:
        raise ValueError(f"the formats are {', '.join(FORMATS)}")
    return str(import_module(f"{__name__}.{format}").render(report))
