"""The defender stops the attacker's log midway, and records his own from there."""

import pytest

from tests.vassal.recorder import move, piece, roll, say, vlog
from tests.vassal.test_rules import ADVANCE, ENDED, FIRST, FOLLOW, TURN, found, of_kind, position

REACTION = [say("I fire first", "Blue"), roll(6, "Blue")]
MOVES_ONLY = vlog(position(), [ADVANCE, FOLLOW, move(1, "39 Pz", (3, 3), (5, 5))])


@pytest.mark.parametrize(("start", "replayed"), [(position((150, 150)), []), (position(), [ADVANCE])])
def test_the_step_is_named_and_nobody_is_accused(audit, start, replayed):
    report = audit(MOVES_ONLY, vlog(start, [*replayed, *REACTION]))
    assert found(report) == [("vassal/interrupted", "notice")]
    assert "interrupts log1 after step 1 of 3" in report.findings[0].message
    assert [event.unit for event in of_kind(report, "move")] == ["39 Pz"]


def test_a_roll_that_is_thrown_away_needs_a_ruling(audit):
    report = audit(FIRST, vlog(position(), [*TURN[:3], *REACTION]))
    assert found(report) == [("vassal/interrupted", "ruling")]
    assert "after step 3 of 5, which throws away the roll of 5" in report.findings[0].message


def test_a_roll_on_either_side_of_the_stop_is_unverified(audit):
    report = audit(vlog(position(), [ADVANCE, roll(3), FOLLOW]), vlog(position((150, 150)), REACTION))
    assert found(report) == [("vassal/interrupted", "unverified")]


def test_talk_after_the_last_move_is_not_cut_off(audit):
    first = vlog(position(), [ADVANCE, FOLLOW, say("over to you")])
    assert audit(first, vlog(position(), [ADVANCE, FOLLOW, *REACTION])).findings == []


def test_the_attacker_goes_on_from_the_reaction(audit):
    report = audit(MOVES_ONLY, vlog(position((150, 150)), REACTION), vlog(position((150, 150)), [FOLLOW]), vlog(ENDED))
    assert found(report) == [("vassal/interrupted", "notice")]


@pytest.mark.parametrize("replayed", [True, False])
def test_an_interruption_hides_no_piece_that_was_slipped_in(audit, replayed):
    start = [*(position() if replayed else position((150, 150))), piece(3, "Tiger", 1, 2)]
    report = audit(MOVES_ONLY, vlog(start, [ADVANCE] * replayed + REACTION))
    assert ("vassal/position-changed", "violation") in found(report)


def test_a_log_that_ignores_the_whole_turn_is_no_interruption(audit):
    assert found(audit(MOVES_ONLY, vlog(position(), REACTION))) == [("vassal/position-changed", "violation")]


def test_the_reply_given_first_is_refused(audit):
    [finding] = audit(vlog(position(), [*TURN, *REACTION]), FIRST).findings
    assert (finding.verdict, "wrong order" in finding.message) == ("error", True)
