from inspect import cleandoc

import pytest


@pytest.fixture(scope="session")
def classic(audit):
    """Audit the lines of a Classic log. They start at line 2."""
    return lambda lines, **options: audit("game Axis & Allies Classic\n" + cleandoc(lines), **options)


@pytest.fixture(scope="session")
def broken(classic):
    """The rules that a log breaks, without `aa/`, and any error's message."""

    def run(lines, rules=(), **settings):
        findings = classic(lines, rules=rules, settings=settings).findings
        serious = (finding for finding in findings if finding.verdict in ("violation", "error"))
        return [f.rule.removeprefix("aa/") if f.verdict == "violation" else f.message for f in serious]

    return run
