"""Honest turns as people play and copy them, which the engine's AI never gives."""

import pytest

CLASSIC = "triplea/maps/world_war_ii_classic/classic.xml"
FEE = "Germans loses 3 PUs for violating Spains neutrality.\n"
INTO_SPAIN = "1 armour moved from West Europe to Spain\nGermans take Spain from Neutral\n"
PLUNDER = "Germans captures 20PUs while taking Russians capital\n"
INTO_RUSSIA = "1 armour moved from Caucasus to Russia\nGermans take Russia from Russians\n"
INTO_KAZAKH = "1 armour moved from Caucasus to Kazakh S.S.R.\nGermans take Kazakh S.S.R. from Russians\n"


def turn(moves, balance, battles=""):
    return f"""Game History
Round: 3
Purchase Units - Germans
Germans buy nothing; Remaining resources: 5 PUs;
Combat Move - Germans
{moves}{battles}Turn Complete - Germans
Germans collect 30 PUs; end with {balance} PUs
""".encode()


def faults(report):
    return [(f.verdict, f.rule) for f in report.findings if f.verdict in ("violation", "error")]


@pytest.mark.parametrize(
    ("moves", "balance"),
    [
        (FEE, 35),
        (FEE + INTO_SPAIN, 32),
        (FEE + FEE + INTO_SPAIN, 32),
        (PLUNDER, 35),
        (PLUNDER + PLUNDER + INTO_RUSSIA, 55),
    ],
)
def test_the_fee_or_plunder_of_an_undone_move_does_not_count(audit, moves, balance):
    assert faults(audit(turn(moves, balance))) == []
    for forged in (balance - 3, balance + 3, balance + 20):
        assert faults(audit(turn(moves, forged))) == [("violation", "aa/money")]


def test_the_map_tells_a_capital_from_the_other_captures(audit, shared):
    assert faults(audit(turn(PLUNDER + INTO_KAZAKH, 35), map=shared / CLASSIC)) == []


def test_a_garbled_last_line_is_no_chatter(audit):
    garbled = turn("", 35).replace(b"collect 30 PUs; end with", b"cllect 30 PUs; ed wth")
    assert faults(audit(garbled)) == [("error", "input/unreadable-line")]
    assert faults(audit(turn("", 35) + b"I have 35 PUs now, your go")) == []


BATTLE = """Combat - Germans
Battle in Caucasus
Germans attack with 1 armour
Russians defend with 1 infantry
Germans roll dice for 1 armour in Caucasus, round 2 : 1/1 hits
Russians roll dice for 1 infantry in Caucasus, round 2 : 0/1 hits
1 infantry owned by the Russians lost in Caucasus
Germans win, taking Caucasus from Russians with 1 armour remaining. Battle score for attacker is 3
Casualties for Russians: 1 infantry
"""


@pytest.mark.parametrize("words", ["Russians defend", "Russians roll", "Russians lost", "Germans win", "Russians:"])
def test_a_power_that_the_map_lacks_is_an_error_and_no_accusation(audit, shared, words):
    damaged = BATTLE.replace(words, words.replace("ans", "ns"))
    report = audit(turn("1 armour moved from Ukraine S.S.R. to Caucasus\n", 35, damaged), map=shared / CLASSIC)
    assert faults(report) == [("error", "input/unreadable-line")]


def test_a_post_that_follows_a_save_may_lack_its_purchase(audit, shared):
    """In Global the British buy before UK_Pacific does, so that a post of their own begins with their moves."""
    game = shared / "triplea/games/global_1940"
    report = audit(game / "t05-r1-Chinese.tsvg", game / "t06-r1-British.post.txt")
    assert not {"aa/money", "aa/placement"} & {rule for _, rule in faults(report)}


@pytest.mark.parametrize("step", ["Combat Move", "Combat", "Non Combat Move", "Place Units", "Turn Complete"])
def test_a_copy_that_begins_in_the_middle_of_the_turn_is_only_incomplete(audit, shared, step):
    game = shared / "triplea/games/v3_1941"
    post = (game / "t08-r2-Germans.post.txt").read_bytes()
    report = audit(game / "t07-r1-Americans.tsvg", post[post.index(f"  {step} - Germans".encode()) :])
    assert faults(report) == []
    assert "triplea/incomplete" in {finding.rule for finding in report.findings}


def test_a_copy_that_ends_among_the_casualties_has_no_wrong_score(audit, shared):
    traded = BATTLE.replace("0/1 hits", "1/1 hits").replace(
        "Germans win, taking Caucasus from Russians with 1 armour remaining. Battle score for attacker is 3",
        "1 armour owned by the Germans lost in Caucasus\n"
        "Russians win with no units remaining. Battle score for attacker is -2",
    )
    report = audit(f"Game History\nRound: 3\n{traded}".encode(), map=shared / CLASSIC)
    assert [finding.rule for finding in report.findings] == ["triplea/incomplete"]


@pytest.mark.parametrize(("territory", "honest"), [("West Russia", True), ("Germany", False)])
def test_a_capture_held_back_from_an_earlier_round_is_found_in_the_save(audit, shared, territory, honest):
    game = shared / "triplea/games/revised"
    post = (game / "t07-r2-Germans.post.txt").read_text(encoding="utf-8")
    glued = post.replace("Germans win,", f"Germans win, taking {territory} from Germans,", 1)
    report = audit(game / "t07-r2-Germans.tsvg", glued.encode())
    assert faults(report) == ([] if honest else [("violation", "triplea/summary-differs")])


def test_prose_among_the_lines_of_a_summary_is_not_respelt_without_end(audit, monkeypatch):
    tried = []
    monkeypatch.setattr("auditor.formats.triplea.summary.posts.misspelling", tried.append)
    audit(turn("".join(f"we talked for {number} hours\n" for number in range(300)), 35))
    assert 0 < len(tried) <= 100


@pytest.mark.parametrize("game", ["game2", "game4", "game8"])
def test_no_turn_between_friends_is_broken(audit, shared, game):
    saves = sorted((shared / "triplea/people" / game).glob("*.tsvg"))
    assert audit(*saves, everything=True).outcome in ("clean", "partial", "ruling")
