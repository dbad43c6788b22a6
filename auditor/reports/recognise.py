"""Knows the auditor's own reports, which may be written over, and which quote turns but are none."""

import re

from auditor.core.errors import UnreadableFile
from auditor.core.sources import Source

GENERATOR = "pbem-auditor report"

_VERDICT = (
    r"(?:(?:Clean\. )?No violation found|Rules broken|Needs a ruling|Partly checked|Not (?:fully )?audited"
    r"|(?:Clean: )?\d+ games? audited)\b"
)
_TEXT_START = r"(?:error|violation|ruling|unverified|notice)\[\S+\]: |Input: |Game  |Where  |[^\n]{1,200}  Before\n"
_START = re.compile(
    rf"""<!doctype html>\s*<html[^>]*><head><meta charset="utf-8"><meta name="generator" content="{GENERATOR}">"""
    r"""|\{\s*"schema": \d+,\s*"findings": |\{\s*"\$schema": [^\n]*sarif[\s\S]{1,200}"pbem-auditor\""""
    rf"|(?:### |\[b\](?:\[color=\w+\])?)?{_VERDICT}|{_TEXT_START}"
)
_END = re.compile(
    rf"{_VERDICT}|.*</html>$|\}}$|- (?:Rules|Input|Setting|Not checked|help): |"
    r"- also at |- (?:and )?\d+ more: |\| |\[/list\]$"
)
# A report quotes a turn's lines but never its opening, so no turn can be passed off as one.
_TURN_START = re.compile(r"^[> ]*+(?:game [^\n]*\n[>\s]*+(?:turn|round|rules) |Game History\s*+Round: )", re.I | re.M)


def is_report(source: Source) -> bool:
    if source.data.startswith((b"\x1f\x8b", b"PK\x03\x04")):  # a save is slow to try as text
        return False
    try:
        text = source.text.strip()
    except UnreadableFile:
        return False
    return bool(_START.match(text) and _END.match(text.rpartition("\n")[2]) and not _TURN_START.search(text))
