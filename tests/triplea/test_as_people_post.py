"""Summaries as today's engines print them, and as people paste them."""

import pytest

from tests.triplea.test_summary_rules import STEPS, TURN, found, kinds, post

OBJECTIVE = "Trigger Germans 1: Germans met a national objective for an additional 5 {0}; end with {1} {0}"


def breaches(report):
    return [(finding.rule, finding.verdict) for finding in report.findings if finding.verdict != "unverified"]


def ending_with(*lines):
    return TURN + "\n".join(lines)


@pytest.mark.parametrize("money", ["PUs", "Optional[PUs]"])
def test_a_triggers_income_counts(audit, money):
    assert breaches(audit(ending_with(OBJECTIVE.format(money, 48), OBJECTIVE.format("PUs", 53)))) == []
    assert breaches(audit(ending_with(OBJECTIVE.format(money, 49)))) == [("aa/money", "violation")]


def test_an_income_that_is_not_understood_is_not_missed_from_the_balance(audit):
    report = audit(ending_with(OBJECTIVE.format("Resource{PUs}", 48), OBJECTIVE.format("PUs", 53)))
    [finding] = found(report, "aa/money")
    assert (finding.verdict, "is not understood" in finding.message) == ("unverified", True)


def test_a_notification_keeps_its_line_breaks(audit):
    report = audit(ending_with("Note to players Germans: <body>Winter comes.<br>Dress warmly.</body>"))
    assert breaches(report) == []
    assert found(report, "triplea/incomplete") == []


@pytest.mark.parametrize("expected", ["1.50", "1,50", "\u0661\u066b\u0665\u0660"])
def test_expected_hits_are_read_in_any_locale(audit, expected):
    assert kinds(audit(TURN.replace("1.50", expected)), "roll")[0].expected_hits == 1.5


@pytest.mark.parametrize("step", STEPS)
def test_a_phase_with_no_heading_is_an_incomplete_summary(audit, step):
    report = audit("\n".join(STEPS[step]))
    assert breaches(report) == []
    assert [finding.verdict for finding in found(report, "triplea/incomplete")] == ["unverified"]
    assert len(report.record.events) > len(STEPS[step]) // 2


def test_a_battle_with_no_heading_is_still_checked(audit):
    report = audit("\n".join(STEPS["Combat"]).replace("1/3 hits", "0/3 hits"))
    assert ("aa/battle-arithmetic", "violation") in breaches(report)


def test_troops_that_a_trigger_raises_may_attack(audit):
    turn, flight = post(game="World War II Revised"), STEPS["Combat Move"][1]
    raised = "Trigger Partisans: Germans has 1 fighter placed in Karelia S.S.R."
    assert found(audit(turn.replace(flight, "")), "aa/units-not-there")
    assert not found(audit(turn.replace(flight, raised)), "aa/units-not-there")


def test_the_second_half_of_a_british_turn_is_not_held_to_the_save_before(audit, shared):
    game = shared / "triplea/modern/2.6_global_pbem"
    assert breaches(audit(game / "t05-r1-Chinese.tsvg", game / "t06-r1-British.post.txt")) == []
