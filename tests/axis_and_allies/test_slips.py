"""A slip in a heading, a unit's name or a move never accuses anyone."""

import pytest

BATTLE = """game Axis & Allies Classic
setup
Ukraine: Germany, 2 inf
round 2, Russia
3 inf Kar > Ukr
battle Ukraine
Russia rolls 3 inf: 4 5 6
Germany rolls 2 inf: 4 5
"""
GREAT_WAR = "game Axis & Allies 1914\nsetup\n"
SUMMARY = "TripleA Move Summary for game: World War II Global 1940 2nd Edition\nGame History\nRound: 1\n"
CLAIM = (
    "Non Combat Move - Germans\n1 aaGun and {} moved from Romania to Bulgaria\nGermans take Bulgaria from Neutral_Axis"
)
VOYAGE = """Combat Move - Germans
2 infantry moved from Germany to 114 Sea Zone
2 infantry and 1 transport moved from 114 Sea Zone to 115 Sea Zone
"""


def serious(report):
    return [finding.verdict for finding in report.findings if finding.verdict in ("violation", "error")]


@pytest.mark.parametrize("ending", ["", "Russia retreats to Kar\n", "Russia retreats to Kar\ncollect\n"])
@pytest.mark.parametrize("first", ["buy 4 inf", "cash 32", "combat move", "2 inf EEu > Kar"])
def test_a_turns_heading_without_its_power_is_an_error(audit, ending, first):
    assert serious(audit(f"{BATTLE}{ending}round 2\n{first}\nplace 4 inf in Germany")) == ["error"]


@pytest.mark.parametrize("rest", ["", "Russia retreats to Kar\ncollect", "round 2, Germany"])
def test_a_round_of_a_battle_needs_no_dice(audit, rest):
    assert serious(audit(f"{BATTLE}round 2\n{rest}")) == []


@pytest.mark.parametrize("last", ["", "2 inf Berlin > Silesia\n", "place 4 inf in Berlin\n"])
@pytest.mark.parametrize("heading", ["F-1", "F1", "f 1", "F.1", "A1", "I-1"])
def test_a_letter_and_a_number_are_no_unit_in_a_sea_zone(audit, last, heading):
    log = f"{GREAT_WAR}round 1, Germany\nbuy 4 inf\n{last}{heading}\nbuy 3 inf\nplace 3 inf in Paris"
    assert serious(audit(log)) == ["error"]


@pytest.mark.parametrize("units", ["1 inantry", "1 infnatry", "1 infantryy", "1 arnour", "2 artileries"])
def test_a_misspelt_unit_puts_the_turn_in_doubt(audit, units):
    report = audit(SUMMARY + CLAIM.format(units))
    assert serious(report) == []
    assert any("may be a slip for" in finding.message for finding in report.findings)


@pytest.mark.parametrize("name", ["Infantry", "armor", "fighter2", "elite", "jet_fighter"])
def test_a_maps_own_unit_is_no_slip(audit, name):
    claim = CLAIM.format("1 aaGun").replace("\n", f"\n1 {name} moved from Germany to Poland\n", 1)
    assert serious(audit(SUMMARY + claim)) == ["violation"]


@pytest.mark.parametrize(
    "move",
    [
        "2 infantry moved from115 Sea Zone to Vyborg",
        "2 infantry movedfrom 115 Sea Zone to Vyborg",
        "2 infantrymoved from 115 Sea Zone to Vyborg",
        "2infantry moved from 115 Sea Zone to Vyborg",
        "2 infantry from 115 Sea Zone to Vyborg",
        "2 infantry moved 115 Sea Zone to Vyborg",
        "infantry moved from 115 Sea Zone to Vyborg",
    ],
)
def test_half_a_move_at_the_end_of_a_post_is_an_error(audit, move):
    assert serious(audit(SUMMARY + VOYAGE + move)) == ["error"]


def test_dice_that_fit_their_units_are_not_questioned(audit):
    dice = "Germany rolls 2@2: (5, 6)\nRussia rolls 2@3: (4, 5)\n"
    log = f"{GREAT_WAR}Poland: Russia, 2 inf\nround 2, Germany\n2 inf Silesia > Poland\nbattle Poland\n{dice}{dice}"
    assert [(finding.verdict, finding.line) for finding in audit(log).findings] == [("violation", 9)]
