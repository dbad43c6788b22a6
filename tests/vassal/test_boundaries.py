"""Where a finding about a VASSAL log changes what it says."""

import pytest

from tests.vassal.recorder import piece, roll, seats, undo, vlog


def row_of(count, y):
    return [*seats(), *(piece(number, f"Corps {number}", 50 * number, y) for number in range(1, count + 1))]


@pytest.mark.parametrize(("count", "ending"), [(8, "Corps 7 and Corps 8"), (9, "Corps 8 and 1 other piece")])
def test_eight_changed_pieces_are_named_and_the_rest_counted(audit, count, ending):
    (finding,) = audit(vlog(row_of(count, 50)), vlog(row_of(count, 100))).findings
    assert finding.message.endswith(f"{ending} changed off the record")
    assert len(finding.evidence.rows) == count


@pytest.mark.parametrize(("logs", "is_compared"), [(1, False), (2, True)])
def test_positions_are_compared_from_the_second_log_on(audit, logs, is_compared):
    report = audit(*(vlog(row_of(1, 50), [roll(number + 1)]) for number in range(logs)))
    assert ("vassal/position-changed" not in dict(report.not_checked)) == is_compared


def test_an_undone_roll_is_laid_to_its_roller_with_both_results(audit):
    (finding,) = audit(vlog(row_of(1, 50), [roll(1, "Blue"), undo(roll(1, "Blue")), roll(6, "Blue")])).findings
    assert finding.player == "Blue"
    assert finding.evidence.rows == (("undone", "1", "1d6", "1"), ("rolled afterwards", "3", "1d6", "6"))
