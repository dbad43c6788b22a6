from inspect import cleandoc

import pytest


@pytest.fixture(scope="session")
def play(audit):
    """Audit a typed log of 1914, under the house rules unless `rules` says otherwise. Its lines may be joined by |."""

    def run(log, rules=("1914",), **settings):
        text = "game Axis & Allies 1914\n" + cleandoc(log).replace(" | ", "\n") + "\n"
        return audit(text.encode(), rules=rules, **settings)

    return run


@pytest.fixture(scope="session")
def verdicts():
    """A report's findings as `rule` for a violation, and else `verdict rule`."""

    def listed(report):
        names = ((finding.verdict, finding.rule.removeprefix("aa/")) for finding in report.findings)
        return [name if verdict == "violation" else f"{verdict} {name}" for verdict, name in names]

    return listed
