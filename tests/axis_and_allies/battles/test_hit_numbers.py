"""What each die needed is worked out by the replay, so the dice statistics do not depend on the rules in force."""

import pytest

from auditor.catalog import all_rules
from auditor.dice.throws import throws
from auditor.games.axis_and_allies.battle import review
from auditor.games.axis_and_allies.rules.base.battles import BATTLE
from tests.axis_and_allies.battles.short_logs import karelia

DICE = "Germany rolls 3 inf: 2 5 6 = 1 hit; 1 arm: 4 = 0 hits", "Russia rolls 2 inf: 4 5 = 0 hits", "Russia loses 1 inf"
LOG = karelia("3 inf, 1 arm", "2 inf", *DICE, given=["Germany has Assault Guns"])
PACKS = ("axis-and-allies", "classic-andersson")
BATTLE_RULES = [rule.id for rule in all_rules() if BATTLE in (rule, rule.checked_by) and rule.pack in PACKS]


def chances(audit, off):
    report = audit(LOG, rules=["classic-andersson"], settings={f"{rule}.enabled": False for rule in off})
    return [throw.odds and throw.odds.chances for throw in throws(report.record, report.replay)]


@pytest.mark.parametrize(
    "off", [[], BATTLE_RULES, *([rule] for rule in BATTLE_RULES)], ids=lambda off: "".join(off[:2])
)
def test_the_statistics_are_the_same_with_battle_rules_off(audit, off):
    assert chances(audit, off) == [(2 / 6, 1 / 6, 1 / 6, 3 / 6), (2 / 6, 2 / 6)]


def test_a_battle_is_followed_once_for_the_rules_and_the_statistics(audit, monkeypatch):
    followed, follow = [], review.follow
    monkeypatch.setattr(review, "follow", lambda *arguments: followed.append(1) or follow(*arguments))
    assert all(chances(audit, []))
    assert len(followed) == 1
