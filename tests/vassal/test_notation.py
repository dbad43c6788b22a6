"""A game's notation, typed into the chat."""

import pytest

from auditor.catalog import find_title
from tests.vassal.recorder import move, piece, roll, say, seats, undo, vlog

START = [*seats(), piece(1, "39Pz", 800, 700)]
OPENING = [
    "grid odd rows east",
    "39Pz: German armor 8-7",
    "3A: Soviet infantry army 5-3",
    "May/June 1941, clear, German impulse 1",
]
WRONG_ODDS = "Q16: 39Pz v 3A, 8-5 = 3-1"
PACK = ["russian-campaign-2"]


def log(*remarks):
    return vlog(START, [say(remark) if isinstance(remark, str) else remark for remark in remarks])


def serious(report):
    return [finding for finding in report.findings if finding.verdict in ("violation", "error")]


def kinds(report):
    return [event.kind for event in report.record.events]


def test_typed_lines_give_the_findings_of_a_typed_log(audit):
    typed = serious(audit("\n".join(["game TRC", *OPENING, WRONG_ODDS])))
    for report, step in (
        (audit(log(*OPENING, WRONG_ODDS), rules=PACK), 5),
        (audit(log("game TRC", *OPENING, WRONG_ODDS)), 6),
    ):
        (finding,) = serious(report)
        assert [(finding.rule, finding.message)] == [(each.rule, each.message) for each in typed]
        assert (finding.line, finding.event, finding.excerpt) == (None, step, WRONG_ODDS)


def test_without_a_game_everything_is_chat(audit):
    report = audit(log(*OPENING, WRONG_ODDS))
    assert (report.findings, set(kinds(report))) == ([], {"log", "chat"})


def test_the_first_log_can_be_typed_in_whole(audit):
    lines = [line for line in find_title("TRC").notation().first_log.splitlines() if line]
    report = audit(log(*lines))
    assert serious(report) == []
    assert "roll" not in kinds(report)


@pytest.mark.parametrize(
    "remark",
    [
        "Good luck!",
        "game on",
        "rules are rules",
        "Sorry, I was away for 2 weeks",
        "I think 39Pz is in trouble at Q16",
        "Note: your turn now",
        "ouch: that hurt",
        "Q16 looks weak",
        "3-1 was a gamble",
        "my move",
        "all is lost",
        "Stalin is dead",
        "see you on 12/3 at 10:30",
        ":-)",
    ],
)
def test_ordinary_chat_stays_chat(audit, remark):
    report = audit(log(*OPENING, remark), rules=PACK)
    assert (serious(report), report.record.events[-1].kind) == ([], "chat")


@pytest.mark.parametrize("remark", ["Q16: 39Pz v 3A, 8-5 = 1-1, dei 4", "39Pz P14-P15-", "39Pz (8-7) P14-P15 P"])
def test_a_mistyped_statement_is_an_error(audit, remark):
    report = audit(log(*OPENING, remark), rules=PACK)
    assert [(f.rule, f.event, f.excerpt) for f in serious(report)] == [("input/unreadable-line", 5, remark)]


def test_move_reports_and_rolls_take_the_typed_turn(audit):
    slip = move(1, "39Pz", (16, 14), (16, 16))
    report = audit(log(*OPENING, slip, undo(slip), move(1, "39Pz", (16, 14), (16, 15)), roll(4)), rules=PACK)
    moved, rolled = report.record.events[-2:]
    assert (kinds(report).count("move"), moved.unit, moved.event, moved.line) == (1, "39Pz", 7, None)
    assert (rolled.round, serious(report)) == (moved.round, [])
    assert rolled.round is not None


def test_a_game_pack_with_nothing_typed_says_so(audit):
    assert "input/no-statements" in dict(audit(log("hello"), rules=PACK).not_checked)
