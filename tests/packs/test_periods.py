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
