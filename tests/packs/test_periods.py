"""Rules and settings that hold only for a time, or for one side."""

import pytest

RULE = "wir/missions-per-hq"
CLUB = f'extends = ["war-in-russia"]\n[rules."{RULE}"]\n'
THAW = CLUB + f"""limit = 2\n[[rules."{RULE}".when]]\nfrom = 'weather = "clear" and year = 1942'\nlimit = 3"""


def found(report):
    return [(finding.round, finding.verdict) for finding in report.findings if finding.rule == RULE]


@pytest.mark.parametrize(
    ("scope", "rounds"),
    [
        ("from = 2", [2, 3]),
        ('until = "turn 2"', [1, 2]),
        ("from = 2\nuntil = 2", [2]),
        ("from = 1941-06-29", [2, 3]),
        ('until = "29 June 1941"', [1, 2]),
        ("""from = 'weather = "rain"'""", [2, 3]),
        ("""until = 'weather = "rain"'""", [1]),
        ('side = "axis"', [1, 2, 3]),
        ('side = "Soviet"', []),
        ("enabled = false\nfrom = 3", [1, 2]),
    ],
)
def test_a_rule_holds_for_its_period(under, missions, scope, rounds):
    log = missions(4, "1, Axis, 22 June 1941, clear", "2, Axis, 29 June 1941, rain", "3, Axis, 6 July 1941, clear")
    assert found(under(CLUB + scope, log)) == [(number, "violation") for number in rounds]


def test_a_limit_rises_at_the_first_clear_turn_and_stays(under, missions):
    turns = ("28, Axis, 28 December 1941, clear", "29, Axis, 4 January 1942, snow")
    turns += ("30, Axis, 11 January 1942, clear", "31, Axis, 18 January 1942, mud")
    assert found(under(THAW, missions(3, *turns))) == [(28, "violation"), (29, "violation")]


@pytest.mark.parametrize("turn", ["70, Axis, 18 October 1942, mud", "5, Axis, clear"])
def test_nobody_is_accused_where_the_log_cannot_show_that_the_change_has_not_come(under, missions, turn):
    report = under(THAW, missions(3, turn))
    assert [verdict for _, verdict in found(report)] == ["unverified"]
    assert RULE in dict(report.not_checked)


def test_a_later_date_settles_an_earlier_doubt(under, missions):
    log = missions(3, "4, Axis, clear", "5, Axis, 20 July 1941, clear")
    assert found(under(THAW, log)) == [(4, "unverified"), (5, "violation")]


def test_a_stricter_term_in_doubt_does_not_pass_in_silence(under, missions):
    report = under(CLUB + f'[[rules."{RULE}".when]]\nfrom = 1941-07-02\nlimit = 2', missions(3, "5, Axis"))
    assert found(report) == []
    assert "2 July 1941" in dict(report.not_checked)[RULE]


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("limit = 5\nfrom = 2", [(1, "violation")]),
        ("limit = 5\nuntil_turn = 1", [(2, "violation")]),
        ('limit = 5\nside = "Soviet"', [(1, "violation"), (2, "violation")]),
        ('limit = 5\nplayer = ["Soviet", "Axis"]', []),
        ('verdict = "ruling"\nfrom = 2', [(1, "violation"), (2, "ruling")]),
    ],
)
def test_a_period_beside_a_change_leaves_the_rule_as_it_was_at_other_times(under, missions, terms, expected):
    assert found(under(CLUB + terms, missions(4, "1, Axis", "2, Axis"))) == expected


@pytest.mark.parametrize(
    ("pack", "line", "words"),
    [
        (CLUB + "from = 3\nuntil = 1", 4, "ends before it starts"),
        (CLUB + "from = 3\nfrom_turn = 1", 4, "says again"),
        ("extends = 'war-in-russia'\n[[when]]\nfrom = 2\nleningrad = '1,1'", 2, "set-up"),
    ],
)
def test_a_period_that_cannot_hold_is_an_error_at_its_line(under, missions, pack, line, words):
    (error,) = under(pack, missions(1, "1, Axis")).findings
    assert (error.verdict, error.line, words in error.message) == ("error", line, True)


def test_one_powers_rule_spares_another_power_without_a_map(under):
    pack = "extends = 'axis-and-allies'\n[rules.'club/x']\ncheck = 'forbid purchase'\nside = 'Germans'"
    report = under(
        pack, "Game History\nRound: 1\nPurchase Units - Russians\nRussians buy 8 infantry; Remaining resources: 0 PUs;"
    )
    assert "purchase" in [event.kind for event in report.events]
    assert "club/x" not in [finding.rule for finding in report.findings]


@pytest.mark.parametrize(
    ("terms", "key"),
    [
        ("[groups]\nkamikaze = false", "classic-andersson.kamikaze"),
        ("[groups.kamikaze]\nenabled = false", "classic-andersson.kamikaze"),
        ("[settings]\nkamikaze = false", "classic-andersson.kamikaze"),
        ("[rules]\n'aa/ss-move' = false", "aa/ss-move.enabled"),
    ],
)
def test_other_ways_to_switch_off(under, terms, key):
    assert under(f"extends = 'classic-andersson'\n{terms}", "game Classic").settings == {key: False}


@pytest.mark.parametrize(
    ("game", "side", "expected"),
    [
        ("World War II Classic", "Allies", ["violation"]),
        ("World War II Classic", "Axis", []),
        ("Two Rivers", "Axis", ["unverified"]),
    ],
)
def test_the_sides_of_a_known_edition_need_no_map(under, game, side, expected):
    pack = f"extends = 'axis-and-allies'\n[rules.'club/x']\ncheck = 'forbid purchase'\nside = '{side}'"
    header = f"TripleA Turn Summary for game: {game}, version: 2.0\nGame History\nRound: 1\n"
    report = under(pack, header + "Purchase Units - Russians\nRussians buy 8 infantry; Remaining resources: 0 PUs;")
    assert [finding.verdict for finding in report.findings if finding.rule == "club/x"] == expected
    assert any("for Axis only" in reason for _, reason in report.not_checked) == (game == "Two Rivers")
