"""What a line that rests on one player's word decides, and how the other side agrees to it."""

import json

import pytest

SET_UP = "game Skirmish\nGuard at 1\nScout at 1\nHorse at 20\n"
JUMP = "turn 1, Red;Guard at 5;Guard marches to 6"


@pytest.fixture
def findings(command):
    def audit(*logs, options=()):
        files = {
            f"{n}.turn": ("game Skirmish\n" if n else SET_UP) + log.replace(";", "\n") for n, log in enumerate(logs)
        }
        return json.loads(command("check", *files, *options, "--format=json", files=files).stdout)["findings"]

    return audit


def brief(findings):
    return [(each["rule"].partition("/")[2], each["verdict"], each["line"]) for each in findings]


def test_the_ruling_gives_both_values_and_what_the_change_clears(findings):
    (ruling,) = findings(JUMP)
    assert brief([ruling]) == [("record", "ruling", 6)]
    assert "from 1 to 5" in ruling["message"]
    assert "clears a violation of skirmish/range at line 7 (Guard marches 5 miles" in ruling["message"]


def test_of_several_claims_only_the_one_that_decides_is_named(findings):
    assert brief(findings("turn 1, Red;Guard at 5;Scout at 2;Guard marches to 6")) == [("record", "ruling", 6)]


def test_two_claims_cannot_cover_for_each_other(findings):
    assert brief(findings("turn 1, Red;Guard at 5;Guard at 7;Guard marches to 6")) == [("record", "ruling", 7)]


def test_saying_it_again_in_the_next_turn_does_not_make_it_so(findings):
    assert brief(findings("turn 1, Red;Guard at 5;turn 2, Red;Guard at 5;Guard marches to 6")) == [
        ("record", "ruling", 6)
    ]


def test_a_claim_is_still_seen_when_it_pays_off_turns_later(findings):
    logs = "turn 1, Red;Guard at 5", "turn 1, Blue;Horse marches to 19", "turn 2, Red;Guard marches to 6"
    (ruling,) = findings(*logs)
    assert (ruling["file"], ruling["verdict"]) == ("0.turn", "ruling")
    assert "line 3 of 2.turn" in ruling["message"]


def test_a_claim_does_not_hide_among_more_than_are_tried_singly(findings):
    noise = ";".join(f"Scout at {2 + n % 2}" for n in range(60))
    assert brief(findings(f"{JUMP};{noise}")) == [("record", "ruling", 6)]


def test_nobody_is_accused_on_the_other_sides_word(findings):
    (finding,) = findings("turn 1, Red;Horse at 30", "turn 1, Blue;Horse marches to 19")
    assert brief([finding]) == [("range", "ruling", 3)]
    assert "because line 6 of 0.turn moves Horse from 20 to 30" in finding["message"]


def test_a_player_is_held_to_his_own_word(findings):
    assert brief(findings("turn 1, Red;Guard at 9;Guard marches to 2")) == [("range", "violation", 7)]


@pytest.mark.parametrize(
    ("later", "verdict"),
    [
        ("turn 1, Blue;agreed: Guard at 5", "notice"),
        ("Agreed, Guard  at 5;turn 1, Blue;Horse marches to 19", "notice"),
        ("turn 1, Blue;Horse marches to 19;turn 2, Red;agreed: Guard at 5", "ruling"),
        ("turn 1, Blue;agreed: Scout at 1", "ruling"),
    ],
)
def test_only_the_other_side_can_agree_and_that_is_still_shown(later, verdict, findings):
    assert brief(findings(JUMP, later)) == [("record", verdict, 6)]


def test_a_file_that_is_nobodys_turn_agrees_to_nothing(findings):
    assert brief(findings(JUMP, "agreed: Guard at 5", "turn 1, Blue;Horse marches to 19"))[0] == ("record", "ruling", 6)


def test_agreeing_does_not_put_the_unit_back(findings):
    logs = JUMP, "turn 1, Blue;agreed: Guard at 5", "turn 2, Red;Guard marches to 8"
    assert brief(findings(*logs)) == [("record", "notice", 6)]


def test_the_writer_cannot_agree_with_himself(findings):
    assert brief(findings("turn 1, Red;agreed: Guard at 5;Guard marches to 6")) == [("record", "ruling", 6)]


def test_a_judge_can_waive_the_ruling(findings, tmp_path):
    waiver = 'extends = ["skirmish"]\n[[waivers]]\nrule = "skirmish/record"\nline = 6\nreason = "a slip"\n'
    (tmp_path / "judge.toml").write_text(waiver)
    assert brief(findings(JUMP, options=["--rules=judge.toml"])) == [("record", "notice", 6)]
