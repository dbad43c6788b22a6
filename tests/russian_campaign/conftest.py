"""Logs are written as lines joined by ` | `, without the `game` line."""

import pytest


@pytest.fixture(scope="session")
def play(audit):
    def run(*logs, **settings):
        texts = ["\n".join(["game The Russian Campaign II", *log.split(" | ")]).encode() for log in logs]
        return audit(*texts, **settings)

    return run


@pytest.fixture(scope="session")
def verdicts(play):
    """What one rule says of a log that reads without error. Settings may leave out their rule's id."""

    def run(rule, log, settings=None):
        keyed = {key if "." in key else f"trc/{rule}.{key}": value for key, value in (settings or {}).items()}
        findings = play(log, settings=keyed).findings
        assert [finding.message for finding in findings if finding.verdict == "error"] == []
        return " ".join(finding.verdict for finding in findings if finding.rule == f"trc/{rule}")

    return run
