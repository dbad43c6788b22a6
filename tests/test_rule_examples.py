"""Every rule's own examples, run through the real parser."""

import pytest

from auditor import examples
from auditor.catalog import all_rules
from auditor.core import rules
from auditor.core.packs.agreement import DEFINITION_KEYS, SCOPE_KEYS

RULES = all_rules()


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.legal or rule.illegal], ids=lambda rule: rule.id)
def test_the_legal_example_breaks_nothing_and_the_illegal_one_is_caught(rule):
    assert rule.legal
    assert rule.illegal
    assert list(examples.faults(rule, [rule.pack])) == []


def test_no_setting_takes_a_name_that_packs_reserve():
    reserved = {*SCOPE_KEYS, *DEFINITION_KEYS, "when", "enabled", "verdict"}
    assert [setting.key for rule in RULES for setting in rule.settings if setting.name in reserved] == []


def test_every_rule_is_listed_once():
    assert sorted(rule.id for rule in all_rules()) == sorted(rules.RULES)


def test_a_rule_that_no_pack_lists_is_refused():
    with pytest.raises(ValueError, match="no pack in rules/ lists wir/stray"):
        rules.rule("wir/stray", source="", summary="", explanation="", legal=None, illegal=None)
