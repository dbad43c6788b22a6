"""Reads logs that carry what they mean: under each line, a comment for each of its events, or for its error.

The mails in mails/ are model-written, by models that had seen no grammar. Their greetings and banter are left out, and
the comments are model-labelled.
"""

from collections import defaultdict

import pytest

from auditor.core.events import as_json

_PLACE_IN_FILE = ("kind", "file", "line", "column", "round", "phase")
_FOLLOWS_FROM_THE_REST = ("attacker", "side", "sides", "dice", "strengths", "route", "owners", "blockaded", "source")


def _shown(value):
    if isinstance(value, dict):
        return ", ".join(f"{n} {key}" if isinstance(n, int) else f"{key} ({_shown(n)})" for key, n in value.items())
    if isinstance(value, list | tuple):
        return ("; " if isinstance(value[0], list | tuple) else " ").join(map(_shown, value))
    return str(value)


def _told(event):
    fields = {key: value for key, value in as_json(event).items() if value is not None and not isinstance(value, bool)}
    hidden = [*_PLACE_IN_FILE, *_FOLLOWS_FROM_THE_REST]
    hidden += ["units", "faces"] if "groups" in fields else ["units"] if "forces" in fields else []
    details = (f"{key} {_shown(value)}" for key, value in fields.items() if key not in hidden)
    return f"{event.kind}: {' | '.join(details)}"


@pytest.fixture(scope="session")
def meanings(audit):
    """By line number, the events of a log's lines and their errors."""

    def read(log):
        report, found = audit(log.encode()), defaultdict(list)
        for event in report.record.events:
            found[event.line] += [] if event.kind == "unread" else [_told(event)]
        for finding in report.findings:
            found[finding.line] += [f"error: {finding.message}"] if finding.verdict == "error" else []
        return found

    return read
