"""Where it is not known which battleship is damaged, a battle asks, unless every choice breaks the rule."""

import pytest

SETUP = "game Axis & Allies Classic\nrules classic-andersson\nsetup\nBaltic: Germany, 1 trn\n"
REPAIR = "repair 1 bb North Sea: 1 2\n"
ATTACK = "1 bb North Sea > Baltic\nbattle Baltic\nUK rolls 1 bb: 6\nGermany rolls 1 trn: 6\n"
BOMBARD = (
    "1 bb North Sea > Kar SZ\n1 inf Kar > Kar SZ > Fin\nbattle Fin\nUK bombards with 1 bb: 6\n"
    "UK rolls 1 inf: 6\nGermany rolls 1 inf: 6\n"
)
LANDING = "Kar SZ: UK, 1 trn\nKar: Russia, 1 UK inf\nFin: Germany, 1 inf\n"


@pytest.mark.parametrize("then", ["", "collect\nJ2\n"], ids=["the log ends", "the game goes on"])
@pytest.mark.parametrize(("deed", "rule"), [(ATTACK, "no-attack"), (BOMBARD, "no-bombard")], ids=["attack", "bombard"])
@pytest.mark.parametrize(
    ("fleet", "repair", "verdict"), [("2 damaged bb", REPAIR, "violation"), ("1 bb, 1 damaged bb", "", "unverified")]
)
def test_one_finding_is_given_about_the_same_ships(battle_findings, fleet, repair, verdict, deed, rule, then):
    found = battle_findings(f"{SETUP}{LANDING}North Sea: UK, {fleet}\nUK2\n{repair}{deed}{then}")
    assert [(f.rule, f.verdict) for f in found if "/bb-" in f.rule or f.verdict == "error"] == [
        (f"aa/bb-damaged-{rule}", verdict)
    ]
