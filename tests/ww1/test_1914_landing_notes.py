"""A note such as `(land Prussia)` is the rest of a fighter's flight."""

import pytest

OPENING = "setup | round 1, Germany"
ENDINGS = ["collect 35", "round 1, France"]
ATTACK = "setup | Poland: Russia, 2 inf | Silesia: Germany, 3 inf, 1 ftr | round 2, Germany | 2 inf Silesia > Poland"
DICE = "battle Poland | Germany rolls 2 inf: 6 6{} | Russia rolls 2 inf: 6 6 | collect"


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    ("flight", "found"),
    [
        ("1 ftr Berlin > SZ 11 (land Prussia)", []),
        ("1 ftr Berlin > Kiel (land Kiel)", []),
        ("1 inf, 1 ftr Berlin > Kiel (land Berlin)", []),
        ("1 ftr Berlin > Kiel (land London) | 1 ftr Kiel > Berlin", []),
        ("1 ftr Berlin > Kiel (land London)", ["move-range", "army-needs-infantry"]),
        ("1 ftr Berlin > Kiel (land SZ 10)", ["fighter-landing"]),
        ("1 ftr Berlin > Silesia (land Poland)", ["army-needs-infantry"]),
    ],
)
def test_a_note_is_judged_as_a_move(play, verdicts, flight, found, ending):
    report = play(f"{OPENING} | {flight} | {ending}", rules=())
    assert [name for name in verdicts(report) if not name.startswith("unverified")] == found


@pytest.mark.parametrize(
    ("field", "dice", "found"),
    [("Silesia", "; 1 ftr: 6", ["ruling fighter-landing"]), ("Poland", "; 1 ftr: 6", []), ("Silesia", "", [])],
)
def test_a_fighter_that_fights_stays(play, verdicts, field, dice, found):
    log = f"{ATTACK} | 1 ftr Silesia > Poland (land {field}) | {DICE.format(dice)}"
    assert verdicts(play(log, rules=())) == found
