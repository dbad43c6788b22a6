"""The excuses and other readings that a rule allows. The verdicts are model-labelled."""

import pytest

AXIS = "Jul/Aug 1943, clear, German impulse 1"
SOVIET = "Jul/Aug 1944, clear, Soviet impulse 1"
UNREAD = "Q16: die seven ("
FIGHT = f"{SOVIET} | 9i: German infantry 4-4; at Q16 | Q16: 3Gd, 5Gd v 9i"
KG = "KG1: German infantry battlegroup 1-4; at K10"
PAIR = "KG1, KG2: German infantry battlegroup; at K10 | 9i: German infantry 4-4; eliminated"
ENEMY = "3A: Soviet infantry army 5-3; at T30"
BARRAGE = "K14: 3Gd v 9i, 2-1, barrage (range 4) = 5-1, die 3"
SWAP = f"{SOVIET} | 9i: German infantry 4-4; at Q16 | Q16: 3Gd v 9i, 2-1, die 3, EX, defender takes DR"
COMBINING = {"allowed": True}
NEEDS_ROUTE = {"dr-substitution-needs-route": True}

CASES = {
    "battlegroup-eligible-result": [
        (f"{FIGHT}, 3-1, die 6, DE | impulse 2", "notice"),
        (f"{FIGHT}, 3-1, die 6, DE | impulse 2", "violation", {"battlegroup-mandatory": True}),
        (f"{FIGHT}, 10-1, AV | impulse 2", "", {"battlegroup-mandatory": True}),
        (f"{FIGHT}, 3-1, die 6, DE | 9i: eliminated, cannot retreat | impulse 2", "", {"battlegroup-mandatory": True}),
    ],
    "battlegroup-retreat": [
        (f"{FIGHT}, 3-1, die 6, DE | 9i: leaves battlegroup KG1 (infantry 1-4), retreats Q16-Q15-Q14", ""),
        (f"{FIGHT}, 3-1, die 6, DE | 9i: leaves battlegroup KG1 (infantry 1-4), cannot retreat", "violation"),
    ],
    "battlegroup-no-enemy-zoc": [
        (f"{AXIS} | {KG} | {ENEMY} | KG1 K10-K11", ""),
        (f"{AXIS} | {KG} | {ENEMY} | KG1: move to K14", "unverified"),
        (f"{AXIS} | {KG} | {ENEMY} | KG1: rail to K14", ""),
    ],
    "battlegroup-stacking": [
        (f"{AXIS} | {KG} | 9i, 10i: German infantry 4-4; at K11 | KG1 K10-K11 | combat", ""),
        (f"{AXIS} | {KG} | 9i, 10i, 11i: German infantry 4-4; at K11 | KG1 K10-K11 | combat", "ruling"),
        (
            f"{SOVIET} | BG1: Soviet Guards infantry battlegroup; at K10 | 1C, 2C: Soviet armor corps 3-5; at K11"
            " | BG1 K10-K11 | combat",
            "",
        ),
    ],
    "battlegroup-replacement-entry": [
        (f"{AXIS} | {KG} | 9i: German infantry 4-4; eliminated | 9i: replaced on KG1", ""),
        (f"{AXIS} | {KG} | 9i: German infantry 4-4; eliminated | 9i: replaced at K10", ""),
        (f"{AXIS} | {KG} | 9i: German infantry 4-4; eliminated | KG1: removed | 9i: replaced on KG1", ""),
        (f"{AXIS} | {KG} | 9i: German infantry 4-4; eliminated | KG1: eliminated | 9i: replaced on KG1", "violation"),
    ],
    "battlegroup-combine-conditions": [
        (f"{AXIS} | {PAIR} | combat | KG1, KG2: combine into 9i | K12: 9i v 3A, 1-1, die 3", "ruling", COMBINING),
        (f"{AXIS} | {PAIR} | combat | KG1, KG2: combine into 9i | K12: 10i v 3A, 1-1, die 3", "", COMBINING),
    ],
    "barrage-as-stuka": [
        (f"Jul/Aug 1944, clear, Soviet impulse 2 | {BARRAGE}", "notice"),
        (f"Jul/Aug 1944, clear, Soviet impulse 2 | {BARRAGE}", "", {"barrage-impulse": "either"}),
    ],
    "barrage-clear-weather": [
        (f"Jan/Feb 1944, clear, Soviet impulse 1 | {BARRAGE}", "ruling"),
        (f"Jan/Feb 1944, clear, Soviet impulse 1 | {BARRAGE}", "", {"weather": ["clear", "snow"]}),
    ],
    "dr-substitution-results": [
        (f"{SWAP} | 9i: eliminated, cannot retreat", ""),
        (f"{SWAP} | 9i: eliminated, cannot retreat", "violation", NEEDS_ROUTE),
        (f"{SWAP}, cannot retreat | 9i: eliminated, cannot retreat", "violation", NEEDS_ROUTE),
        (f"{SWAP}, no battlegroup", "", NEEDS_ROUTE),
    ],
}


@pytest.mark.parametrize(("rule", "case"), [(rule, case) for rule, cases in CASES.items() for case in cases])
def test_exception(verdicts, rule, case):
    log, due, *settings = case
    assert verdicts(rule, log, *settings) == due


def test_an_unread_line_may_have_logged_the_battlegroup(play):
    settings = {"trc/battlegroup-eligible-result.battlegroup-mandatory": True}
    findings = play(f"{FIGHT}, 3-1, die 6, DE | {UNREAD} | impulse 2", settings=settings).findings
    assert "violation" not in [finding.verdict for finding in findings]
    assert "error" in [finding.verdict for finding in findings]
