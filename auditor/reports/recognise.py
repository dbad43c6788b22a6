"""Knows the auditor's own reports, which may be written over, and which quote turns but are none."""

import re

from auditor.core.errors import UnreadableFile
from auditor.core.sources import Source

GENERATOR = "pbem-auditor report"

_VERDICT = r"(?:No violation found|Rules broken|Not (?:fully )?audited|\d+ games? audited)\b"
_TEXT_START = r"(?:error|violation|ruling|unverified|notice)\[\S+\]: |Input: |Game  |Where  |[^\n]{1,200}  Before\n"
_START = re.compile(
    rf"""<!doctype html>\s*<html[^>]*><head><meta charset="utf-8"><meta name="generator" content="{GENERATOR}">"""
    r"""|\{\s*"schema": \d+,\s*"findings": |\{\s*"\$schema": [^\n]*sarif[\s\S]{1,200}"pbem-auditor\""""
    rf"|(?:### |\[b\]){_VERDICT}|(?P<text>{_TEXT_START})"
)
# A report quotes a turn's lines but never its first, so no turn can be passed off as one.
_TURN_START = re.compile(r"^[> ]*+(?:game [^\n]*\n[> ]*+(?:turn|round|rules) |Game History\s*+Round: )", re.I | re.M)


def is_report(source: Source) -> bool:
    try:
        text = source.text.strip()
    except UnreadableFile:
        return False
    start = _START.match(text)
    if start is None or _TURN_START.search(text):
        return False
    return not start["text"] or re.match(_VERDICT, text.rpartition("\n")[2]) is not None
