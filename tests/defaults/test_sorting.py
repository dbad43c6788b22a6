"""Games are sorted by content. Names only break ties, and no violation rests on them."""

import random
from pathlib import Path

import pytest

from tests.defaults.inputs import OVERSPEND, RUSSIA, SAMPLES, said, turn, zipped
from tests.vassal.recorder import move, roll, vlog
from tests.vassal.test_rules import ENDED, FIRST, TURN, position

MONEY = [("aa/money", "violation")]
OTHER_RUSSIA = RUSSIA.replace("8 inf", "7 inf")
REPLY = [move(1, "39 Pz", (3, 3), (5, 5), "Blue"), roll(1, "Blue")]
THIRD = [move(2, "4th Army", (4, 4), (6, 6)), roll(2)]
VASSAL = {
    "each from the end of the last": [FIRST, vlog(ENDED, REPLY), vlog(position((250, 250), (200, 200)), THIRD)],
    "each replaying the last": [FIRST, vlog(position(), [*TURN, *REPLY]), vlog(ENDED, [*REPLY, *THIRD])],
    "dice alone between": [FIRST, vlog(ENDED, [roll(6, "Blue")]), vlog(ENDED, THIRD)],
}


def games(report):
    return [[Path(file).name for file in game["files"]] for game in report["games"]]


def random_names(count, seed):
    dice = random.Random(seed)
    return ["".join(dice.choices("abcdefxyz", k=5)) + str(dice.randrange(30)) for _ in range(count)]


def contents(game, shared):
    if game in VASSAL:
        return VASSAL[game]
    if game == "typed":
        return [path.read_bytes() for path in sorted(SAMPLES.glob("war-in-russia/campaign/*"))]
    return [path.read_bytes() for path in sorted((shared / "triplea/games/classic").glob(game))[:7]]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["typed", "t*.post.txt", "t*.tsvg", *VASSAL])
def test_any_names_give_one_game_in_its_order(check, shared, game, seed):
    turns = contents(game, shared)
    names = random_names(len(turns), seed)
    report = check(".", files=dict(zip(names, turns, strict=True)))
    assert games(report) == [names]
    assert [rule for rule, _ in said(report, "error", "unverified", "notice") if rule.startswith("input/")] == []


@pytest.mark.parametrize("names", [("russia1.turn", "germany1.turn"), ("ann.turn", "bo.turn"), ("9.turn", "1.turn")])
def test_turns_that_follow_on_are_one_game(check, names):
    files = dict(zip(names, (RUSSIA, OVERSPEND), strict=True))
    assert said(check(".", files=files), "violation") == said(check(*reversed(names)), "violation") == MONEY


@pytest.mark.parametrize("copy", ["01 (1).turn", "01 - Copy.turn", "resent.turn"])
@pytest.mark.parametrize("content", [RUSSIA.encode(), RUSSIA.replace("\n", "\r\n").encode("utf-16")])
def test_a_copy_counts_once(check, copy, content):
    files = {"01.turn": RUSSIA, copy: content, "02.turn": OVERSPEND}
    for report in (check(".", files=files), check(*files)):
        assert said(report, "violation", "error") == MONEY
        assert ("input/copy", "notice") in said(report, "notice")


def test_a_log_that_was_sent_again_as_it_grew_counts_once(check):
    files = {"monday.turn": RUSSIA, "friday.turn": RUSSIA + OVERSPEND}
    assert said(check(".", files=files), "violation") == MONEY


def test_a_turn_may_come_in_two_parts(check):
    first, second = RUSSIA.split("place")
    files = {"b.turn": first, "a.turn": f"round 1, Russia\nplace{second}", "c.turn": OVERSPEND}
    report = check(".", files=files)
    assert (games(report), said(report, "violation")) == ([["b.turn", "a.turn", "c.turn"]], MONEY)


@pytest.mark.parametrize("names", [("match.1.turn", "match.2.turn", "match.3.turn"), ("a-1", "b-1", "a-2")])
def test_two_games_named_alike_accuse_nobody(check, names):
    files = dict(zip(names, (RUSSIA, OTHER_RUSSIA, OVERSPEND), strict=True))
    report = check(".", files=files)
    assert (len(games(report)), said(report, "violation")) == (2, [])
    assert ("aa/money", "unverified") in said(report)
    assert ("input/assumed", "notice") in said(report, "notice")
    assert said(check("z.zip", files={"z.zip": zipped(files)}), "violation") == []


def test_a_violation_within_one_file_rests_on_no_guess(check):
    files = {"a-1": RUSSIA, "b-1": OTHER_RUSSIA, "a-2": OVERSPEND.replace("buy 20 inf", "buy 1 art")}
    assert said(check(".", files=files), "violation") == MONEY


def test_games_that_their_names_mark_are_no_guess(check):
    files = {"game1-t1": RUSSIA, "game2-t1": OTHER_RUSSIA, "game1-t2": OVERSPEND}
    assert said(check(".", files=files), "violation") == MONEY


def test_a_gap_is_named(check):
    assert said(check(".", files={"t1": turn(1), "t3": turn(3)})) == [("input/missing-turn", "unverified")]


def test_a_piece_moved_between_two_players_logs_is_caught_under_any_names(check):
    files = {"2 Jan.vlog": vlog(position((150, 150), (9, 9)), REPLY), "28 Dec.vlog": FIRST}
    assert said(check(".", files=files)) == [("vassal/position-changed", "violation")]


def test_a_vassal_log_that_is_missing_accuses_nobody(check):
    first, _, third = VASSAL["each from the end of the last"]
    assert said(check(".", files={"1.vlog": first, "3.vlog": third})) == [("vassal/position-changed", "unverified")]


def test_two_vassal_games_from_one_scenario_stay_apart(check):
    files = {"log1.vlog": FIRST, "log2.vlog": vlog(position(), [move(2, "4th Army", (2, 2), (7, 7))])}
    report = check(".", files=files)
    assert (len(games(report)), said(report)) == (2, [])


def test_two_posts_of_one_turn_that_went_differently_are_both_audited(check):
    files = {path.name: path.read_bytes() for path in SAMPLES.glob("triplea/germans-*.txt")}
    report = check(".", files=files)
    assert (len(games(report)), said(report, "violation")) == (
        2,
        said(check("germans-round-1-altered.txt"), "violation"),
    )


def test_two_unlike_names_that_meet_in_mid_game_accuse_nobody(check):
    folder = SAMPLES / "russian-campaign"
    assert said(check(folder), "violation") == said(check(folder / "faulty.turn"), "violation")


def test_a_file_that_only_names_the_rules_goes_first(check):
    files = {"z": "game Classic\nrules classic-andersson", "1": RUSSIA, "2": "round 1, Germany\nbuy 2 ss panzer"}
    assert said(check(".", files=files), "violation", "ruling") == []


def test_a_second_telling_of_a_later_turn_is_not_played_from_the_set_up(check):
    files = {path.name: path.read_bytes() for path in SAMPLES.glob("war-in-russia/campaign/*")}
    files["02-axis-again.turn"] = files["02-axis.turn"].replace(b"VII Corps: plot 63", b"VII Corps: plot 6")
    assert said(check(".", files=files), "violation") == []
