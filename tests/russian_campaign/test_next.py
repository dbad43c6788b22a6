"""`auditor next --side`."""

import re

import pytest

GAME = "game The Russian Campaign II\ngrid odd rows east\n"
UNITS = "9i: German infantry 4-4; at M10\n3A: Soviet infantry 5-3; at M15\n4A: Soviet infantry 5-3; eliminated\n"
PLAYED = f"{GAME}{UNITS}Sep/Oct 1941, light mud, German impulse 1\n9i M10-M11\nGerman impulse 2\n"


def orders(text):
    return re.findall(r"(?m)^# (\w+ [A-Z]+\d+)-$", text)


@pytest.mark.parametrize(
    ("log", "side", "heading", "due"),
    [
        (PLAYED, "soviet", "Sep/Oct 1941, light mud, Soviet impulse 1", ["3A M15"]),
        (PLAYED, "Germany", "Nov/Dec 1941, German impulse 1", ["9i M11"]),
        (PLAYED.removesuffix("German impulse 2\n"), "Axis", "Sep/Oct 1941, light mud, German impulse 2", ["9i M11"]),
        (PLAYED.removesuffix("German impulse 2\n"), "Russian", "Sep/Oct 1941, light mud, Soviet impulse 1", ["3A M15"]),
        (GAME + UNITS, "Axis", "May/June 1941, clear, German impulse 1", ["9i M10"]),
    ],
)
def test_it_writes_that_sides_turn_with_an_order_begun_for_each_unit(run, log, side, heading, due):
    text = run("next", "a.turn", "--side", side, files={"a.turn": log}).output
    assert heading in text.splitlines()
    assert orders(text) == due


def test_an_order_needs_only_its_path(run, audit):
    text = run("next", "a.turn", "--side", "Soviet", files={"a.turn": PLAYED}).output
    report = audit(PLAYED, text.replace("# 3A M15-", "3A M15-M16"))
    assert (report.findings, report.replay.unit("3A").hex) == ([], "M16")


def test_a_side_that_the_game_lacks_is_named(run):
    result = run("next", "a.turn", "--side", "Sovet", files={"a.turn": PLAYED})
    assert result.exit_code != 0
    assert "'Sovet' is not a side" in result.output
    assert "soviet" in result.output
