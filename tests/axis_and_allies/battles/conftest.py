import pytest

from auditor.games.axis_and_allies.rules.base.battles import BATTLE


@pytest.fixture(scope="session")
def battle_findings(audit):
    """The findings of the battle checker and its house clauses, and any error in the input."""

    def run(*logs, **options):
        report = audit(*logs, **options)
        ours = {rule.id for rule in report.record.terms.rules if BATTLE in (rule, rule.checked_by)}
        return [f for f in report.findings if f.rule in ours or f.verdict == "error"]

    return run
