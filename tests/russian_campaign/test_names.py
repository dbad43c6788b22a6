"""A unit is one unit, however it is spelt."""

import pytest

AXIS = "Jul/Aug 1943, clear, German impulse 1"
SOVIET = "Jul/Aug 1944, clear, Soviet impulse 1"


def said(report):
    return [(finding.rule.removeprefix("trc/"), finding.verdict) for finding in report.findings]


def moves_on(play, first, second, *more):
    heading = AXIS if "Pz" in first or first.endswith("i") else SOVIET
    return said(play(" | ".join([heading, f"K14: {first} v X, 10-1, AV", f"{second}: move K13-K14", *more])))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("39Pz", "XXXIX Panzer Corps"),
        ("39Pz", "the 39th Pz"),
        ("3A", "3rd Army"),
        ("3A", "Third Army"),
        ("3Gd", "3Gds"),
        ("3Gd", "3rd Guards"),
        ("9i", "IX Corps"),
    ],
)
def test_two_spellings_are_one_unit(play, first, second):
    assert moves_on(play, first, second) == [("av-no-further-move", "violation")]


@pytest.mark.parametrize(("first", "second"), [("3A", "13A"), ("39Pz", "39i"), ("3A", "3Gd"), ("3A", "3rd Shock Army")])
def test_two_units_stay_two(play, first, second):
    assert moves_on(play, first, second) == []


@pytest.mark.parametrize(("first", "second"), [("3Gd", "3rd Guards Army"), ("39Pz", "39"), ("3Gd", "3dG")])
def test_a_name_that_may_be_anothers_is_asked_about_and_can_be_answered(play, first, second):
    assert moves_on(play, first, second) == [("unit-names", "unverified")]
    assert moves_on(play, first, second, f"{first}: also called {second}") == [("av-no-further-move", "violation")]


def test_it_is_not_asked_about_where_nothing_hangs_on_it(play):
    assert said(play(f"{SOVIET} | 3Gd K1-K2 | 3rd Guards Army K2-K3")) == []


def test_two_that_the_set_up_describes_are_two(play):
    set_up = "3Gd: Soviet cavalry | 3rd Guards Army: Soviet"
    assert said(play(f"{set_up} | {SOVIET} | K14: 3Gd v X, 10-1, AV | 3rd Guards Army K13-K14")) == []


def test_a_second_name_is_the_same_unit_and_is_written_into_the_next_turn(play):
    report = play(f"39Pz: German armor 8-7; at K13; also called Schmidt | {AXIS} | Schmidt K13-K14")
    assert [(unit.name, unit.hex) for unit in report.replay.units] == [("39Pz", "K14")]
    assert "39Pz: German armor 8-7; at K14; also called Schmidt" in report.replay.next_turn()


def test_making_one_unit_of_two_needs_a_ruling(play):
    report = play(f"39Pz, 41Pz: German armor 8-7; at K13 | {AXIS} | 39Pz: also called 41Pz")
    assert said(report) == [("unit-names", "ruling")]


@pytest.mark.parametrize("line", ["Stalin: also called STAVKA", "3A: also called STAVKA", "Hitler: also called Stalin"])
def test_no_other_unit_takes_a_leaders_name_or_stavkas_unseen(play, line):
    assert said(play(f"3A: Soviet infantry | {SOVIET} | {line}")) == [("unit-names", "ruling")]


def test_a_unit_counts_once_in_an_attack(play):
    log = f"39Pz: German armor 8-7 | {AXIS} | K14: 39Pz, XXXIX Panzer Corps v 3A, 16-4 = 4-1"
    assert said(play(log)) == [("odds", "violation")]


@pytest.mark.parametrize("name", ["3rd Guards", "Rybalko"])
def test_an_attack_that_is_resolved_under_another_name_is_one_attack(play, name):
    shot = "v 9i, 2-1, barrage (range 3) = 5-1"
    assert said(play(f"3Gd: also called Rybalko | {SOVIET} | Q16: 3Gd {shot} | Q16: {name} {shot}, die 1, C")) == []


def test_other_nations_and_sides_keep_their_own_numbers(play):
    game = play(f"4i: German; at A1 | IV Corps: Rumanian; at A2 | KG1: German; at A3 | {SOVIET} | BG1: at A9").replay
    assert [game.unit(name).hex for name in ("4i", "IV Corps", "KG1", "BG1")] == ["A1", "A2", "A3", "A9"]


@pytest.mark.parametrize("parent", ["9i", "9th Corps"])
def test_a_battlegroup_that_is_named_after_its_parent_is_no_other_unit(play, parent):
    units = f"KG9: German infantry battlegroup; at A1 | {parent}: German infantry 4-4; at Q16"
    remnant = f"{parent}: leaves battlegroup (infantry 1-4), retreats Q16-Q15-Q14"
    report = play(f"{units} | {SOVIET} | Q16: 3Gd v {parent}, 3-1, die 6, DE | {remnant}")
    assert (said(report), report.replay.claims, report.replay.unit("KG9").hex) == ([], [], "A1")


def test_orders_in_advance_hold_when_the_reply_spells_the_units_otherwise(play):
    game = play(f"{AXIS} | M15: 9i v 3A, 2-1, EX 9i DR: M17 | M15: IX Corps v 3rd Army, die 3, DR").replay
    assert game.unit("3A").hex == "M17"
