"""Every rule's own examples, run through the real parser."""

import re

import pytest

from auditor import examples
from auditor.catalog import all_rules
from auditor.choosing import terms_of
from auditor.reports.rulebook import explanation

RULES = all_rules()


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.legal or rule.illegal], ids=lambda rule: rule.id)
def test_the_legal_example_breaks_nothing_and_the_illegal_one_is_caught(rule):
    assert rule.legal
    assert rule.illegal
    assert list(examples.faults(rule, [rule.pack])) == []


def test_explain_shows_both_examples_of_every_rule():
    terms = {pack: terms_of([pack]) for pack in {rule.pack for rule in RULES}}
    for rule in RULES:
        assert re.search(r"\nLegal.*\n  \S(?s:.*)\nIllegal.*\n  \S", explanation(rule, terms[rule.pack])), rule.id
