"""Every rule's own examples, run through the real parser."""

import pytest

from auditor.catalog import all_rules

WITH_EXAMPLES = [pytest.param(rule, id=rule.id) for rule in all_rules() if rule.legal or rule.illegal]


def findings(audit, rule, log):
    return audit(log.encode(), rules=[rule.pack], settings=rule.example_settings).findings


@pytest.mark.parametrize("rule", WITH_EXAMPLES)
def test_the_legal_example_breaks_no_rule(audit, rule):
    found = findings(audit, rule, rule.legal)
    assert [f.message for f in found if f.verdict in ("violation", "error")] == []
    assert [f.message for f in found if f.rule == rule.id and f.verdict != "notice"] == []


@pytest.mark.parametrize("rule", WITH_EXAMPLES)
def test_the_illegal_example_is_caught_by_its_rule(audit, rule):
    found = findings(audit, rule, rule.illegal)
    when_legal = {f.verdict for f in findings(audit, rule, rule.legal) if f.rule == rule.id}
    assert [f.message for f in found if f.verdict == "error"] == []
    assert {f.verdict for f in found if f.rule == rule.id} - when_legal - {"unverified"}
