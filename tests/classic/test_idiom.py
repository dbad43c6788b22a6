"""Other ways to say a thing give the events of the manual's way."""

from dataclasses import asdict

import pytest

_MOVING = "G2\ncombat move\n"
_FIGHTING = f"{_MOVING}3 inf, 1 arm, 1 ftr EEu > Kar\nbattle Kar\n"
_ALIKE = {
    ("", "round 2, Germany"): [
        "Round 2 (Germany)",
        "=== Round 2, Germany ===",
        "Germany - Round 2",
        "round 2. Germany",
        "G2\nno tech\nno combat moves\nend of turn",
    ],
    ("", "round 2, Germany, 32 IPCs"): ["G2: 32 IPCs", "round 2, Germany, cash 32", "G2\nTreasury: 32"],
    ("G2\n", "buy 4 inf, 1 bmb (27), save 5"): [
        "buy 4 inf (12), 1 bmb (15), 5 left",
        "1. Purchase units: four inf and a bomber, cost 27 (save 5)",
        "I buy 4 inf (12), 1 bmb (15) = 27, bank 5",
    ],
    ("G2\n", "repair 1 bb Baltic: 3 4, pay 7"): ["repair 1 bb in the Baltic: 3+4 = 7"],
    ("G2\n", "place 4 inf in Germany"): ["Place: Ger 4 inf", "place in Germany: 4 inf", "deploy 4 inf > Ger"],
    ("G2\n", "collect 32, total 35"): [
        "collect 32 + 3 saved = 35",
        "collect 32 (35)",
        "collect 32, 35 in hand",
        "collect 32 for a total of 35",
    ],
    (_MOVING, "3 inf EEu > Kar"): [
        "From EEu to Kar: 3 inf",
        "EEu: 3 inf > Kar",
        "Kar: 3 inf from EEu",
        "3 inf (E.Europe) attack Karelia",
        "attack on Karelia: 3 inf EEu",
        "3 inf move from EEu to Kar",
    ],
    (_MOVING, "1 ftr Ger > Kar (land EEu)"): ["1 ftr Ger flies to Kar (2 moves left), landing in EEu"],
    (_MOVING, "1 bmb Ger > UK raid"): ["1 bmb Ger > UK (SBR)", "1 bmb Ger raids UK", "SBR UK with 1 bmb from Ger"],
    (_MOVING, "1 trn carrying 2 inf SEu > CMed > EMed > Egy"): ["1 trn with 2 inf from SEu to Egypt"],
    (_MOVING, "2 inf Ger > Baltic > Kar"): ["2 inf Ger > Kar by sea", "2 inf Ger > Kar (amphibious)"],
    (_FIGHTING, "Germany rolls 3 inf: 1 4 6; 1 arm: 2"): [
        "Germany: 3 inf: 1-4-6, 1 arm: 2",
        "Att: inf (1,4,6) arm (2)",
        "Germany rolls for 3 inf 1 4 6 / 1 arm: 2",
    ],
    (_FIGHTING, "Russia rolls aa: 3"): ["Russia AA: 3", "Russia AA fires 3"],
    (_FIGHTING, "Russia loses 1 inf\nGermany loses 2 inf"): ["Russian casualties: 1 inf, Germany loses 2 inf"],
    (_FIGHTING, "Germany takes Karelia"): ["Karelia falls", "Karelia taken by Germany", "Germany takes it"],
    (_FIGHTING, "Germany retreats to EEu"): ["Germany retreats everything to EEu"],
}


@pytest.fixture(scope="module")
def meaning(classic):
    def run(lines):
        report = classic(f"setup\n{lines}")
        assert [finding.message for finding in report.findings if finding.verdict == "error"] == []
        return [asdict(event) | {"line": None, "column": None} for event in report.record.events]

    return run


@pytest.mark.parametrize(
    ("above", "usual", "other"), [(*key, other) for key, others in _ALIKE.items() for other in others]
)
def test_another_wording_means_the_same(meaning, above, usual, other):
    assert meaning(above + other) == meaning(above + usual)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Germany rolls 1 4 6", "could be the dice of some of the units"),
        ("Russia rolls inf: 2 hits", "how many roll is not said"),
        ("Germany takes Kar % 2 arm", "write it as in `Germany takes Karelia with 2 arm`"),
        ("Germany loses 2 inf % 1 arm", "write it as in `Russia loses 2 inf, 1 arm`"),
    ],
)
def test_what_cannot_be_told_is_refused_with_a_model(classic, line, words):
    (error,) = (finding for finding in classic(_FIGHTING + line).findings if finding.verdict == "error")
    assert words in f"{error.message} {error.help}"
