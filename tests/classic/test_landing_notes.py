"""A note such as `(land Kar)` must name a place where the aircraft may land."""

import pytest

OPENING = "setup\nCau: Russia, empty\nKar: Russia, 1 inf\nround 2, Germany\ncombat move\n1 inf Ukr > Cau\n"
BATTLE = "1 arm EEu > Kar\nbattle Kar\nGermany rolls 1 arm: 1; 1 ftr: 5\nRussia rolls 1 inf: 6\nRussia loses 1 inf\n"
ENDINGS = ["", "noncombat move", "place", "collect", "round 2, UK"]


def verdicts(report):
    assert [f.message for f in report.findings if f.verdict == "error"] == []
    return [f.verdict for f in report.findings if f.rule in ("aa/landing-place", "aa/move-range")]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    "flight",
    [
        pytest.param("1 ftr Ukr > Cau (land Cau)", id="taken, where it flew"),
        pytest.param(f"1 ftr Ukr > Kar (land Kar)\n{BATTLE}", id="taken, where it fought"),
        pytest.param(f"1 ftr Ukr > Kar (land Cau)\n{BATTLE}", id="taken, elsewhere"),
        pytest.param(f"1 ftr Ukr > Kar > Cau\n{BATTLE}", id="taken, at the end of a round trip"),
        pytest.param("1 ftr Ukr > Cau (land Russia)", id="the enemy's"),
        pytest.param("1 ftr Ukr > Cau (land Turkey)", id="neutral"),
        pytest.param("1 bmb Ger > Cau (land Black Sea)", id="a bomber at sea"),
        pytest.param("1 ftr Ukr > Cau (land Algeria)", id="out of range"),
    ],
)
def test_a_note_that_names_no_landing_place_is_a_violation(classic, flight, ending):
    assert verdicts(classic(f"{OPENING}{flight}\n{ending}")) == ["violation"]


@pytest.mark.parametrize(("ending", "found"), [("", []), ("collect", ["violation"]), ("round 2, UK", ["violation"])])
def test_a_carrier_may_come_until_the_turn_is_over(classic, ending, found):
    assert verdicts(classic(f"{OPENING}1 ftr Ukr > Cau (land Black Sea)\n{ending}")) == found


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    "flight",
    [
        pytest.param("1 ftr Ukr > Cau (land Ukr)", id="friendly land"),
        pytest.param("1 ftr Ukr > Cau (land Cau)\nnoncombat move\n1 ftr Cau > Ukr", id="landed elsewhere"),
        pytest.param(
            "1 ftr Ukr > Kar (land Cau)\nbattle Kar\nG rolls 1 ftr: 6\nR rolls 1 inf: 1\nG loses 1 ftr",
            id="shot down",
        ),
    ],
)
def test_a_sound_or_lapsed_note_passes(classic, flight, ending):
    assert verdicts(classic(f"{OPENING}{flight}\n{ending}")) == []


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_carrier_with_room_is_a_landing_place(classic, ending):
    log = OPENING.replace("setup", "setup\nBlack Sea: Germany, 1 ac")
    assert verdicts(classic(f"{log}1 ftr Ukr > Cau (land Black Sea)\n{ending}")) == []


def test_only_the_wrong_one_of_two_notes_is_reported(classic):
    report = classic(f"{OPENING}1 ftr EEu > Cau (land Ukr)\n1 ftr Ukr > Cau (land Cau)\ncollect")
    assert [(f.rule, f.verdict, f.line) for f in report.findings] == [("aa/landing-place", "violation", 9)]


def test_an_unread_line_may_be_the_flight_home(classic):
    report = classic(f"{OPENING}1 ftr Ukr > Cau (land Cau)\nnoncombat move\n1 ftr Cau > %%\ncollect")
    assert "violation" not in [f.verdict for f in report.findings]


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_aircraft_that_leaves_the_wrong_place_does_not_hide_one_that_is_sent_there(classic, ending):
    flights = "1 ftr EEu > Cau (land Ukr)\n1 ftr Ukr > Kar (land Cau)"
    assert verdicts(classic(f"{OPENING}{flights}\n{BATTLE}{ending}")) == ["violation"]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(("place", "found"), [("Cau", ["violation"]), ("Kar", [])])
def test_with_no_position_only_land_just_taken_is_ruled_out(classic, place, found, ending):
    log = f"round 3, Germany\n1 inf Ukr > Cau\n1 ftr Ukr > Cau (land {place})\nGermany takes Cau\n{ending}"
    assert verdicts(classic(log)) == found


def test_with_no_position_land_taken_elsewhere_is_ruled_out(classic):
    log = "round 3, Germany\n1 inf Ukr > Cau\n1 ftr Ukr > Kar (land Cau)\nGermany takes Cau\ncollect"
    assert verdicts(classic(log)) == ["violation"]
