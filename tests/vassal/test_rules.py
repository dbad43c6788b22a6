import io
import json
import zipfile

import pytest

from auditor.core.events import as_json
from tests.vassal import samples
from tests.vassal.recorder import (
    PASSWORDS,
    change,
    move,
    piece,
    restack,
    roll,
    say,
    seats,
    shift,
    stack,
    undo,
    vlog,
)


def position(panzer=(50, 50), army=(100, 100), **more):
    return [*seats(), piece(1, "39 Pz", *panzer, **more), piece(2, "4th Army", *army)]


ADVANCE = move(1, "39 Pz", (1, 1), (3, 3))
FOLLOW = move(2, "4th Army", (2, 2), (4, 4))
TURN = [say("hello"), ADVANCE, roll(3), FOLLOW, roll(5)]
FIRST = vlog(position(), TURN)
ENDED = position((150, 150), (200, 200))


def found(report):
    return [(finding.rule, finding.verdict) for finding in report.findings]


def of_kind(report, kind):
    return [event for event in report.record.events if event.kind == kind]


@pytest.mark.parametrize(
    "how", [{}, {"brackets": False}, {"brackets": False, "word": "DESHACER"}, {"word": "RÜCKGÄNGIG"}]
)
def test_an_undone_roll_is_shown_with_the_next(audit, how):
    report = audit(vlog(position(), [roll(1), undo(roll(1), **how), roll(4, "Blue"), roll(6)]))
    (finding,) = report.findings
    assert (finding.rule, finding.verdict, finding.event) == ("vassal/undo-after-roll", "ruling", 2)
    assert finding.message == "Red rolled 1 (1d6, step 1), which was undone, and then rolled 6 (1d6, step 4)"
    assert [(r.faces, r.undone) for r in of_kind(report, "roll")] == [((1,), True), ((4,), False), ((6,), False)]


def test_a_run_of_undos_is_one_finding(audit):
    report = audit(vlog(position(), [ADVANCE, roll(1), undo(roll(1)), undo(ADVANCE)]))
    (finding,) = report.findings
    assert "together with '39 Pz moves A1 → C3', and did not roll again" in finding.message
    assert of_kind(report, "move") == []


@pytest.mark.parametrize("step", [ADVANCE, ADVANCE[:1]])
def test_a_move_taken_back_after_dice(audit, step):
    (finding,) = audit(vlog(position(), [step, roll(2), undo(step)])).findings
    assert "taken back after the roll of 2" in finding.message


def test_an_undo_of_a_roll_that_is_not_in_the_log(audit):
    assert found(audit(vlog(position(), [undo(roll(2))]))) == [("vassal/undo-after-roll", "ruling")]


@pytest.mark.parametrize(
    "steps",
    [[ADVANCE, undo(ADVANCE), roll(2)], [roll(2), ADVANCE, undo(ADVANCE)], [say("hi"), roll(2), undo(say("hi"))]],
)
def test_an_undo_with_no_dice_between_is_innocent(audit, steps):
    report = audit(vlog(position(), steps))
    assert (report.findings, of_kind(report, "move")) == ([], [])


def test_undoing_an_undo_brings_the_move_back(audit):
    report = audit(vlog(position(), [ADVANCE, undo(ADVANCE), FOLLOW, undo(FOLLOW), undo(undo(ADVANCE))]))
    assert [event.unit for event in of_kind(report, "move")] == ["39 Pz"]


@pytest.mark.parametrize(
    ("start", "steps"),
    [
        (ENDED, []),
        (ENDED, TURN[4:]),
        (position(), TURN),
        (position((150, 150)), TURN[2:]),
        (position(), [say("let me see", "Blue"), *TURN[:3], say("ouch", "Blue"), *TURN[3:]]),
        (position(), [*TURN[:3], undo(roll(3)), undo(ADVANCE), *TURN[1:]]),
    ],
)
def test_copied_steps_count_once(audit, start, steps):
    report = audit(FIRST, vlog(start, [*steps, roll(6, "Blue")]))
    assert report.findings == []
    assert [event.faces for event in of_kind(report, "roll")] == [(3,), (5,), (6,)]
    assert len(of_kind(report, "move")) == 2
    assert all(0 <= log.copied_steps < log.steps for log in of_kind(report, "log"))


def test_a_player_may_act_in_the_middle_of_the_replay(audit):
    report = audit(FIRST, vlog(position(), [*TURN[:2], roll(6, "Blue"), *TURN[2:]]))
    assert (report.findings, len(of_kind(report, "roll"))) == ([], 3)


def test_a_log_may_replay_two_earlier_ones(audit):
    second = [move(1, "39 Pz", (3, 3), (5, 5)), roll(1, "Blue")]
    report = audit(FIRST, vlog(ENDED, second), vlog(position(), [*TURN, *second, roll(2)]))
    assert (report.findings, len(of_kind(report, "roll"))) == ([], 4)


def test_a_like_roll_is_no_copy(audit):
    assert len(of_kind(audit(FIRST, vlog(ENDED, [roll(3), roll(5)])), "roll")) == 4


def test_undoing_the_opponents_roll_after_replaying_it(audit):
    (finding,) = audit(FIRST, vlog(position(), [*TURN, undo(roll(5)), roll(1, "Blue")])).findings
    assert (finding.rule, finding.file) == ("vassal/undo-after-roll", "log2")


@pytest.mark.parametrize(
    ("start", "steps", "row"),
    [
        (position((150, 150), (9, 9)), [], ("4th Army", "Main Map at pixel 200,200", "Main Map at pixel 9,9")),
        (ENDED[:-1], [], ("4th Army", "Main Map at pixel 200,200", "not on any map")),
        ([*ENDED, piece(3, "Tiger", 1, 2)], [], ("Tiger", "not on any map", "Main Map at pixel 1,2")),
        ([*position(), piece(3, "Tiger", 1, 2)], TURN, ("Tiger", "not on any map", "Main Map at pixel 1,2")),
    ],
)
def test_a_change_off_the_record_names_the_piece(audit, start, steps, row):
    (finding,) = audit(FIRST, vlog(start, steps)).findings
    assert (finding.rule, finding.verdict, finding.file) == ("vassal/position-changed", "violation", "log2")
    assert row[0] in finding.message
    assert finding.evidence.rows == (row,)


@pytest.mark.parametrize(
    "hidden",
    [
        [piece(3, "Ambush", 777, 778, masked_by=PASSWORDS["Blue"])],
        [piece(3, "Ambush", 777, 778, hidden_by=PASSWORDS["Blue"])],
        [piece(3, "Ambush", 777, 778, board="Allied Hand")],
        [piece(3, "Ambush", 777, 778, board="Blue side")],
        [piece(3, "Ambush", 777, 778), "+/9/deck;x/Main Map;777;778;true;3"],
    ],
)
def test_a_hidden_piece_is_never_named_or_placed(audit, hidden):
    report = audit(FIRST, vlog([*ENDED, *hidden]))
    assert "1 hidden piece changed" in report.findings[0].message
    shown = json.dumps(as_json([report.findings, report.record.events]))
    assert [secret for secret in ("Ambush", "777", "s3cret") if secret in shown] == []


def test_a_piece_masked_during_the_log_is_hidden(audit):
    first = vlog(position(), [[change(1, 50, 50, masked_by=PASSWORDS["Red"])]])
    assert "39 Pz" not in audit(first, vlog(position((9, 9)))).findings[0].message


STACKED = [*position((50, 50), (50, 50)), stack(8, 50, 50, 1, 2)]
APART = [*position(), stack(8, 50, 50, 1), stack(9, 100, 100, 2)]


@pytest.mark.parametrize(
    ("start", "commands", "end"),
    [
        (STACKED, [shift(8, (50, 50), (7, 7))], position((7, 7), (7, 7))),
        (STACKED, [restack(8, 7, 7, 1, 2)], position((7, 7), (7, 7))),
        (STACKED, [shift(2, (50, 50), (9, 9)), shift(8, (50, 50), (7, 7))], position((7, 7), (9, 9))),
        (STACKED, [restack(8, 50, 50, 1), stack(9, 9, 9, 2)], position((50, 50), (9, 9))),
        (position(), [change(1, 7, 7)], position((7, 7))),
        (position(), ["-/2"], position()[:-1]),
        (APART, [shift(2, (100, 100), (50, 50), onto=1), shift(8, (50, 50), (7, 7))], position((7, 7), (7, 7))),
        (APART, [shift(9, (100, 100), (50, 50)), shift(8, (50, 50), (7, 7))], position((7, 7), (7, 7))),
        (position(), [shift(1, (50, 50), (6, 6)), shift(99, (6, 6), (7, 7))], position((7, 7))),
    ],
)
def test_positions_follow_stacks_and_changes(audit, start, commands, end):
    first = vlog(start, [[command] for command in commands])
    assert audit(first, vlog(end)).findings == []
    assert found(audit(vlog(start, [commands]), vlog(start)))[0][0] == "vassal/position-changed"


def test_a_piece_that_may_have_gone_with_a_stack_is_unverified(audit):
    first = vlog(APART, [[shift(2, (100, 100), (50, 50))], [shift(8, (50, 50), (7, 7))]])
    assert found(audit(first, vlog(position((7, 7), (1, 1))))) == [("vassal/position-changed", "unverified")]


def test_refreshed_counters_are_the_same_pieces(audit):
    assert audit(FIRST, vlog([piece(11, "39 Pz", 150, 150), piece(12, "4th Army", 200, 200)])).findings == []


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (vlog(ENDED, module="Another"), "module Another"),
        (vlog([piece(7, "Legion", 1, 1)]), "no piece in common"),
        (vlog([*seats({"Green": "pw-green", "Gold": "pw-gold"}), *position()[2:]]), "no player in common"),
        (vlog(position((0, 0)), [move(1, "39 Pz", (0, 0), (1, 1))]), "wrong order"),
    ],
    ids=range(4),
)
def test_logs_that_do_not_belong_together(audit, other, words):
    (finding,) = audit(FIRST, other).findings
    assert (finding.rule, finding.file) == ("input/mismatched-files", "log2")
    assert words in finding.message


def test_an_older_date_softens_the_verdict(audit):
    report = audit(vlog(position(), TURN, saved=2000), vlog(position((9, 9)), saved=1000))
    assert found(report) == [("vassal/position-changed", "ruling")]


def test_the_samples(audit, root):
    folder = root / "samples/vassal"
    for name, data in samples.build().items():
        assert zipfile.ZipFile(folder / name).read("savedGame") == zipfile.ZipFile(io.BytesIO(data)).read("savedGame")
    assert audit(folder / "1-red.vlog", folder / "2-blue.vlog").findings == []
    faults = audit(folder / "1-red.vlog", folder / "2-blue-faulty.vlog").findings
    assert [f.rule for f in faults] == ["vassal/position-changed", "vassal/undo-after-roll", "vassal/typed-roll"]


def test_real_logs_of_one_game_and_of_two(audit, shared):
    one, copy, other = (shared / f"vassal/files/multiple-{name}.vlog" for name in ("1", "1a", "2"))
    report = audit(copy, one)
    assert (report.findings, len(of_kind(report, "roll"))) == ([], 15)
    assert found(audit(one, other)) == [("input/mismatched-files", "error")]
