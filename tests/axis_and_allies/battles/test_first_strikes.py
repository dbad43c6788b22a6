"""However rounds are numbered and dice written, a breach of a first-round or first-strike rule is not passed."""

import re

import pytest

from tests.axis_and_allies.battles.short_logs import east_europe, karelia, landing, log, north_sea, raid

ANDERSSON, BAKER = ["classic-andersson"], ["classic-artillery"]


def kamikaze(*lines):
    position = ["Wake Island Sea Zone: Japan, 1 ac, 1 ftr", "Hawaii Sea Zone: US, 1 ac"]
    return log(position, "Japan", ["1 ftr Wake SZ > Hawaii SZ kamikaze at carrier"], "battle Hawaii SZ", *lines)


def drop(*lines):
    position = ["East Europe: Germany, 1 bmb, 1 inf", "Karelia: Russia, 2 inf"]
    return log(position, "Germany", ["1 bmb carrying 1 inf EEu > Kar"], "battle Karelia", *lines)


def sz7(*lines):
    position = ["setup", "SZ 8: Britain, 1 cruiser", "SZ 7: Germany, 1 sub"]
    return "\n".join(
        ["game Axis & Allies 1914", *position, "round 2, Britain", "1 cruiser SZ 8 > SZ 7", "battle SZ 7", *lines]
    )


# The fight, its packs, a legal first round and an illegal one. `1 art@2` is written either as `1 art` or as `1@2`.
FIGHTS = {
    "attacking artillery": (
        lambda *lines: karelia("1 art", "2 inf", *lines),
        BAKER,
        "Germany rolls 1 art@2: 1|Russia rolls 1 inf@2: 5|Russia loses 1 inf",
        "Germany rolls 1 art@2: 1|Russia rolls 2 inf@2: 5 5|Russia loses 1 inf",
    ),
    "defending artillery": (
        lambda *lines: karelia("2 inf", "1 art", *lines),
        BAKER,
        "Russia rolls 1 art@2: 1|Germany rolls 1 inf@1: 5|Germany loses 1 inf",
        "Russia rolls 1 art@2: 1|Germany rolls 2 inf@1: 5 5|Germany loses 1 inf",
    ),
    "artillery in a landing": (
        lambda *lines: landing("2 trn", "1 inf, 1 art", "1 inf", *lines),
        BAKER,
        "UK rolls 1 inf@1: 5|Germany rolls 1 inf@2: 5",
        "UK rolls 1 art@2: 5; 1 inf@1: 5|Germany rolls 1 inf@2: 5",
    ),
    "a bombardment": (
        lambda *lines: landing("1 bb, 1 trn", "1 inf", "2 inf", *lines),
        BAKER,
        "UK rolls 1 bb@4: 1; 1 inf@1: 5|Germany rolls 1 inf@2: 5|Germany loses 1 inf",
        "UK rolls 1 bb@4: 1; 1 inf@1: 5|Germany rolls 2 inf@2: 5 5|Germany loses 1 inf",
    ),
    "an AA gun": (
        lambda *lines: karelia("2 ftr", "1 inf, 1 aa", *lines),
        [],
        "Russia rolls 2 aa@1: 1 4; 1 inf@2: 5|Germany rolls 1 ftr@3: 5|Germany loses 1 ftr",
        "Russia rolls 2 aa@1: 1 4; 1 inf@2: 5|Germany rolls 2 ftr@3: 5 5|Germany loses 1 ftr",
    ),
    "an AA gun in a raid": (
        lambda *lines: raid("2 bmb", "1 aa", *lines, cost=4),
        [],
        "Germany rolls 2 aa@1: 1 4|UK loses 1 bmb|UK bombs with 1 bmb: 4",
        "Germany rolls 2 aa@1: 1 4|UK loses 1 bmb|UK bombs with 2 bmb: 1 3",
    ),
    "a submarine": (
        lambda *lines: north_sea("1 sub", "2 trn", *lines),
        [],
        "Germany rolls 1 sub@2: 1|UK rolls 1 trn@1: 5|UK loses 1 trn",
        "Germany rolls 1 sub@2: 1|UK rolls 2 trn@1: 5 5|UK loses 1 trn",
    ),
    "a submarine of 1914": (
        sz7,
        ["1914"],
        "Germany rolls 1 sub@1: 1|Britain loses 1 cruiser",
        "Germany rolls 1 sub@1: 1|Britain rolls 1 cruiser@3: 5|Britain loses 1 cruiser",
    ),
    "a kamikaze": (
        kamikaze,
        ANDERSSON,
        "US rolls 1 ac@3 at kamikaze: 2|Japan loses 1 kamikaze",
        "US rolls 1 ac@3 at kamikaze: 2|US loses 1 ac|Japan loses 1 kamikaze",
    ),
    "interceptors": (
        lambda *lines: raid("1 bmb", "2 ftr", "Germany intercepts with 1 ftr", *lines),
        ANDERSSON,
        "Germany rolls 1 ftr@3: 3|UK rolls 1 bmb@1: 5|UK loses 1 bmb",
        "Germany rolls 1 ftr@3: 4|UK rolls 1 bmb@1: 5|UK loses 1 bmb",
    ),
    "paratroops": (
        drop,
        ANDERSSON,
        "Germany rolls 1 inf@2: 2|Russia rolls 2 inf@2: 5 5|Russia loses 1 inf",
        "Germany rolls 1 inf@2: 2|Russia rolls 2 inf@2: 5 5",
    ),
    "an 88": (
        lambda *lines: east_europe("2 arm", "1 inf, 1 aa", *lines),
        ANDERSSON,
        "Germany rolls 2 aa@1: 1 4; 1 inf@2: 5|Russia rolls 1 arm@3: 5|Russia loses 1 arm",
        "Germany rolls 2 aa@1: 1 4; 1 inf@2: 5|Russia rolls 2 arm@3: 5 5|Russia loses 1 arm",
    ),
}


def by_name(lines):
    return re.sub(r"@\d", "", lines).split("|")


def by_strength(lines):
    return re.sub(r" \w+@", "@", lines).split("|")


@pytest.fixture
def verdicts(battle_findings):
    def run(text, rules=()):
        return {finding.verdict for finding in battle_findings(f"{text}\ncollect 0", rules=rules)}

    return run


@pytest.mark.parametrize("written", [by_name, by_strength])
@pytest.mark.parametrize("name", FIGHTS)
def test_dice_by_strength_are_judged_as_named_ones_are(verdicts, name, written):
    fight, rules, legal, illegal = FIGHTS[name]
    assert verdicts(fight(*written(legal)), rules) == set()
    assert verdicts(fight(*written(illegal)), rules) == {"violation"}


@pytest.mark.parametrize("heading", ["round 2", "round 1|round 2", "round 7"])
@pytest.mark.parametrize("written", [by_name, by_strength])
@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_that_opens_at_a_later_round_is_neither_passed_nor_accused(verdicts, name, written, heading):
    fight, rules, legal, illegal = FIGHTS[name]
    assert verdicts(fight(*written(f"{heading}|{legal}")), rules) == {"unverified"}
    assert verdicts(fight(*written(f"{heading}|{illegal}")), rules) - {"violation"} == {"unverified"}


@pytest.mark.parametrize("name", ["attacking artillery", "an AA gun", "a submarine", "a submarine of 1914", "an 88"])
def test_what_is_illegal_in_any_round_is_a_violation_under_any_number(verdicts, name):
    fight, rules, _, illegal = FIGHTS[name]
    assert "violation" in verdicts(fight(*by_name(f"round 2|{illegal}")), rules)


def test_a_skipped_round_may_have_had_losses(verdicts):
    misses = ("Germany rolls 2 arm: 5 6", "Russia rolls 2 inf: 5 6")
    fewer = ("Germany rolls 1 arm: 5", "Russia rolls 2 inf: 5 6")
    assert verdicts(karelia("2 arm", "2 inf", *misses, "round 2", *fewer)) == {"violation"}
    assert verdicts(karelia("2 arm", "2 inf", *misses, "round 3", *fewer)) == {"unverified"}


@pytest.mark.parametrize("heading", [[], ["round 1"], ["round 2"]])
def test_a_battle_that_is_taken_up_again_has_no_second_first_round(battle_findings, heading):
    def found(*again):
        dice = ("Germany rolls 1 ftr: 5", "Russia rolls 1 inf: 5")
        position = ["East Europe: Germany, 1 ftr, 1 inf", "Karelia: Russia, 1 inf, 1 aa", "Caucasus: Russia, 1 inf"]
        elsewhere = ("battle Caucasus", "Germany rolls 1 inf: 5", "Russia rolls 1 inf: 5")
        moves = ["1 ftr EEu > Kar", "1 inf Ukraine > Caucasus"]
        resumed = ("battle Karelia", "Germany attacks with 1 ftr", "Russia defends with 1 inf", *heading, *again, *dice)
        lines = ("battle Karelia", "Russia rolls aa: 4", *dice, *elsewhere, *resumed)
        return [(f.verdict, f.rule) for f in battle_findings(log(position, "Germany", moves, *lines))]

    assert found() == []
    assert found("Russia rolls aa: 4") == [("violation", "aa/battle-dice")]


@pytest.mark.parametrize("dice", ["1 inf, 1 art", "2@2"])
@pytest.mark.parametrize(
    ("faces", "losses", "expected"),
    [("5 6", 0, set()), ("1 5", 1, {"unverified"}), ("1 5", 0, {"violation"}), ("1 2", 2, {"violation"})],
)
def test_artillery_that_rolls_with_infantry_may_have_scored(verdicts, dice, faces, losses, expected):
    lost = [f"Germany loses {losses} inf"] if losses else []
    text = karelia("3 inf", "1 inf, 1 art", "Germany rolls 3 inf: 4 5 6", f"Russia rolls {dice}: {faces}", *lost)
    assert verdicts(text, BAKER) == expected


def test_a_first_strike_on_its_own_line_is_not_taken_for_a_round(verdicts):
    dice = ("Russia rolls 2@1: 1 4", "Germany rolls 1@3: 5", "Russia rolls 1@2: 5", "Germany loses 1 ftr")
    assert verdicts(karelia("2 ftr", "1 inf, 1 aa", *dice)) <= {"unverified"}
    assert verdicts(karelia("2 ftr", "1 inf, 1 aa", "round 1", *dice)) == set()


def test_dice_weaker_than_any_unit_are_not_passed(verdicts):
    assert verdicts(karelia("1 art", "1 inf", "Germany rolls 1@1: 5", "Russia rolls 1@2: 5"), BAKER) == {"unverified"}


def test_rounds_that_are_numbered_backwards_are_unverified(verdicts):
    dice = ("Germany rolls 1 ftr: 4", "Russia rolls 1 inf: 3")
    text = karelia("1 ftr", "1 inf, 1 aa", "round 2", *dice, "round 1", "Russia rolls aa: 4", *dice)
    assert verdicts(text) == {"unverified"}


@pytest.mark.parametrize(("armor", "expected"), [("1 arm @3", set()), ("1 arm", {"unverified"})])
def test_a_line_may_name_only_some_of_its_units(verdicts, armor, expected):
    dice = (f"Germany rolls 3@1: 4 4 5; {armor}: 5", "Russia rolls 3 inf: 3 4 5")
    assert verdicts(karelia("3 inf, 1 arm", "3 inf", *dice)) == expected


@pytest.mark.parametrize(("written", "verdict"), [(by_name, "violation"), (by_strength, "unverified")])
def test_a_raider_that_fights_again_is_not_passed(verdicts, written, verdict):
    position = ["East Europe: Germany, 1 arm, 1 bmb", "Karelia: Russia, 1 inf, 1 ic"]
    raided = ("raid Karelia", "Germany bombs with 1 bmb: 2", "Russia loses 2 IPCs", "battle Karelia")
    dice = written("Germany rolls 1 arm@3: 5; 1 bmb@4: 5|Russia rolls 1 inf@2: 5")
    text = log(position, "Germany", ["1 bmb EEu > Kar raid", "1 arm EEu > Kar"], *raided, *dice)
    assert verdicts(text, ANDERSSON) == {verdict}


@pytest.mark.parametrize(("written", "verdict"), [(by_name, "violation"), (by_strength, "unverified")])
def test_a_second_attack_in_1914_is_not_passed(audit, written, verdict):
    def battle(place):
        return [f"battle {place}", *written("Germany rolls 1 inf@2: 5|Russia rolls 1 inf@3: 5")]

    position = ["setup", "Poland: Russia, 1 inf", "Livonia: Russia, 1 inf", "round 2, Germany"]
    moves = ["1 inf Silesia > Poland", "1 inf Prussia > Livonia"]
    lines = ["game Axis & Allies 1914", *position, *moves, *battle("Poland"), *battle("Livonia"), *battle("Poland")]
    found = audit("\n".join(lines)).findings
    assert [f.verdict for f in found if f.rule == "aa/land-battle-one-round"] == [verdict]


@pytest.mark.parametrize(("written", "expected"), [(by_name, set()), (by_strength, {"unverified"})])
def test_a_submarine_that_submerges_must_be_seen_to_have_fired(verdicts, written, expected):
    dice = written("Germany rolls 1 sub@1: 5|Britain rolls 1 cruiser@3: 5")
    assert verdicts(sz7(*dice, "Germany submerges 1 sub"), ["1914"]) == expected
