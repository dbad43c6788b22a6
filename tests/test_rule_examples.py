"""Every rule's own examples, run through the real parser."""

import pytest

from auditor import examples
from auditor.catalog import all_rules

RULES = all_rules()


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.legal or rule.illegal], ids=lambda rule: rule.id)
def test_the_legal_example_breaks_nothing_and_the_illegal_one_is_caught(rule):
    assert rule.legal
    assert rule.illegal
    assert list(examples.faults(rule, [rule.pack])) == []
