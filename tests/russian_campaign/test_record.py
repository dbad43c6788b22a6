"""The sender cannot rewrite the record, and honest restating stays silent. The verdicts are model-labelled.

A log's files are parted by ` || `. What is due is every finding, as its rule and its verdict.
"""

import pytest

AXIS = "Jul/Aug 1943, clear, German impulse 1"
SOVIET = "Jul/Aug 1943, clear, Soviet impulse 1"
LATER = "Sep/Oct 1943, clear, German impulse 1"
CITIES = "cities 12, 6 major"
TO_SOVIET = f"German impulse 2 | {CITIES} | Soviet impulse 1"
TO_AXIS = f"Soviet impulse 2 | {LATER}"
ROUND = f"{AXIS} | {TO_SOVIET} | {TO_AXIS}"
MAP = "grid odd rows east | 9i: German infantry 4-4; at M10 | 3A: Soviet infantry army 8-3; at M15"
FRONT = f"{MAP} | 9i: at M14"
PAIR = f"{FRONT} | 4A: Soviet infantry army 2-3; at M15 | {AXIS} | M15: 9i v 3A, 4A, 4-10 = 1-3, die 6"
FIGHT = f"{FRONT} | {AXIS} | M15: 9i v 3A, 4-8 = 1-2, die 6"
KG = "KG1: German infantry battlegroup 1-4; at M12"
AV = f"{AXIS} | K14: 39Pz, 41Pz v 3A, 30-3 = 10-1, AV"
WALL = " | ".join(f"{n}A: Soviet infantry; at {row}13" for n, row in enumerate("GIKMOQS", 11))
ENTRY = f"German entry hexes A1 | 9i: German infantry 4-4; eliminated | {AXIS}"
SWAP = "Q16: 3Gd v 39Pz, 2-1, die 3, EX, defender takes DR to Q18"
FIXED, OWN, SHARED = "fixed-facts ruling", "own-units ruling", "shared-turn ruling"
ZOC, BINDS, LOST = "zones-of-control ruling", "results-bind ruling", "eliminated-units ruling"
MOVE, PLACES, PARENT = "movement ruling", "attack-positions ruling", "battlegroup-parent ruling"

CASES = {
    # Fixed facts
    "the grid is restated": (f"{MAP} || grid odd rows east | {AXIS}", ""),
    "the grid is changed": (f"{MAP} || grid even rows east | {AXIS}", FIXED),
    "a mountain is levelled": (f"mountain M11 | {MAP} | {AXIS} | clear M11 | 9i M10-M11-M12", FIXED),
    "or by a note": (f"mountain M11 | {MAP} | {AXIS} | 9i M10-M11 (clear)-M12", FIXED),
    "or by `through`": (f"mountain M11 | {MAP} | {AXIS} | 9i: move M10-M11-M12 through clear, clear", FIXED),
    "or by a city": (f"mountain M11 | {MAP} | {AXIS} | city Tula M11 | 9i M10-M11-M12", FIXED),
    "a river levels nothing": (f"mountain M11 | {MAP} | {AXIS} | 9i M10-M11 (river)-M12", "movement violation"),
    "a note's mountain stays": (
        f"{MAP} | {AXIS} | 9i M10-M11 (mountain) | 10i (inf) M10-M11-M12",
        "movement violation",
    ),
    "the enemy's word for a mountain": (f"{MAP} | {AXIS} | mountain M16 | {TO_SOVIET} | 3A M15-M16-M17", MOVE),
    "a city is moved": (f"city Tula M20 | {AXIS} | city Tula M21", FIXED),
    "a city is promoted": (f"city Tula M20 | {AXIS} | major city Tula M20", FIXED),
    "a new city decides nothing": (f"{ENTRY} | city Tula M20", ""),
    "a new city lets a unit in": (f"{ENTRY} | city Tula M20 | 9i: replaced at M20", FIXED),
    "so does a mark": (f"{ENTRY} | 9i: replaced at M20 (edge)", FIXED),
    "a city of the set-up does too": (f"city Tula M20 | {ENTRY} | 9i: replaced at M20 (city)", ""),
    "an entry hex is added": (f"{ENTRY} | German entry hexes B1", FIXED),
    "a minor city is starred": (
        "city Tula M20 | May/June 1944, German impulse 2 | cities Kiev*, Riga*, Gorki*, Tula* | Soviet | 3A K1-K2",
        FIXED,
    ),
    "a unit is restated": (f"{MAP} || {AXIS} | 9i: German infantry corps 4-4; at M10", ""),
    **{
        f"a unit becomes {words}": (f"{MAP} || {AXIS} | 9i: {words}", FIXED)
        for words in ("16-4", "MF 9", "armor", "Rumanian")
    },
    "a unit is changed in brackets": (f"{MAP} || {AXIS} | 9i (4-9) M10-M11", FIXED),
    "an enemy is weakened": (f"{FRONT} || {AXIS} | M15: 9i v 3A (1-3), 4-1", FIXED),
    "a battlegroup joins the SS": (f"{MAP} | {KG} | {AXIS} | KG1: SS | KG1 M12-M13-M14", FIXED),
    "which decides nothing here": (f"{MAP} | {KG} | {AXIS} | KG1: SS | KG1 M12-M13", ""),
    "a description in two parts": (f"{MAP} | KG1: German infantry, SS; at M12 | {AXIS} | KG1 M12-M13-M14", ""),
    "an enemy becomes an HQ": (f"3Gd: at M15 | 4Gd: at A1 | {KG} | {AXIS} | 3Gd: hq | KG1 M12-M13-M14", FIXED),
    "a worker's value doubles": (f"Tula works: Soviet worker CF 2 | {SOVIET} | Tula works: CF 4", ""),
    "a correction is agreed": (
        f"{MAP} || {AXIS} | 9i: 5-4 | impulse 2 | {CITIES} || {SOVIET} | agreed: 9i: 5-4",
        "fixed-facts notice",
    ),
    # Owner and moment
    "an enemy is moved": (f"{MAP} | {AXIS} | 3A M15-M16", OWN),
    "an enemy is replaced": (f"3A: Soviet; eliminated | {AXIS} | 3A: replaced at Moscow", OWN),
    "an enemy's hex is restated": (f"{MAP} | {AXIS} | 3A: at M17", ""),
    **{
        f"the way is cleared by `{words}`": (
            f"{MAP} | {KG} | {AXIS} | 3A: {words} | KG1 M12-M13 (no zoc)-M14 (no zoc)",
            OWN,
        )
        for words in ("at M17", "eliminated", "removed", "eliminated out of supply", "expected at M17")
    },
    "or above the heading": (f"{MAP} | {KG} || 3A: at M17 | {AXIS} | KG1 M12-M13-M14", OWN),
    "an accusation that rests on the enemy's word": (
        f"STAVKA: at Q12 | {AXIS} | STAVKA: at Q1 | {TO_SOVIET} | Q16: 2-1, barrage = 5-1",
        "barrage-range ruling",
    ),
    "the weather is changed": ("Sep/Oct 1943, mud, German impulse 1 | weather clear", SHARED),
    "the weather is held back": (f"{MAP} | Nov/Dec 1941, German impulse 1 | 9i M10-M9-M8-M7 | weather mud", MOVE),
    "Jan/Feb needs none": (f"{MAP} | Jan/Feb 1942, German impulse 1 | 9i M10-M9-M8-M7", MOVE),
    "the weather is restated": (f"{AXIS} | {TO_SOVIET} | weather clear", ""),
    **{
        f"{weather} in {months}": (f"{months} 1941, {weather}, German impulse 1 | impulse 2", due)
        for months, weather, due in (
            ("Jul/Aug", "snow", "weather ruling"),
            ("May/June", "mud", "weather ruling"),
            ("Sep/Oct", "mud", ""),
            ("Nov/Dec", "clear", ""),
        )
    },
    "the Soviet turn is post-dated": (
        f"Nov/Dec 1942, snow, German impulse 2 | {CITIES} || Jan/Feb 1943, snow, Soviet impulse 1 | {SWAP}",
        SHARED,
    ),
    "a gap that decides nothing": ("Nov/Dec 1941, German impulse 2 || Jan/Feb 1942, Soviet impulse 1 | 3A K1-K2", ""),
    "an impulse is played again": (f"{AV} | German impulse 2 | {CITIES} | {AXIS} | 39Pz K13-K14", SHARED),
    "or after the enemy's": (f"{AXIS} | {TO_SOVIET} | {AXIS} | 39Pz K13-K14", SHARED),
    "or with no date": (f"{AV} | German impulse 2 | {CITIES} | German impulse 1 | 39Pz K13-K14", SHARED),
    "points are raised": (f"{SOVIET} | replacement points 5 | 3A: replaced for 6 | replacement points 6", SHARED),
    "cities are recounted": (
        "Jul/Aug 1943, German impulse 2 | cities 9, 5 major | cities 10, 5 major | Soviet | 3A K1-K2",
        SHARED,
    ),
    # Positions follow from orders
    "a short unlogged move": (f"{MAP} | {AXIS} | 9i: at M14", ""),
    "a long one": (f"{MAP} | {AXIS} | 9i: at M5", MOVE),
    "one spread over earlier impulses": (f"{MAP} | {ROUND} | 9i: at M2 | 9i M2-N2-O2-P2", ""),
    "one after a gap": (f"{MAP} | {SOVIET} || 9i: at A40 | Nov/Dec 1943, German impulse 1", ""),
    "one on top of a move": (f"{MAP} | {AXIS} | 9i M10-M9-M8 | 9i: at M5", MOVE),
    "one above the heading": (f"{MAP} || 9i: at M7 | {AXIS} | 9i M7-M6-M5", MOVE),
    "a path that starts elsewhere": (f"{MAP} | {AXIS} | 9i A1-A2", MOVE),
    "a hex after a 10-1 attack": (f"{AV} | 39Pz: at K14", "av-no-further-move ruling"),
    "the hex that it was made from": (f"{AV} | 39Pz: at K13", ""),
    "an enemy that came later": (
        f"{MAP} | {KG} | 3A: at M18 | {AXIS} | {TO_SOVIET} | 3A M18-M17-M16-M15 | {TO_AXIS} | KG1: at M14",
        "",
    ),
    "an enemy that stood there": (f"{MAP} | {KG} | {ROUND} | KG1: at M14", "battlegroup-no-enemy-zoc ruling"),
    "a clear second impulse": (f"{MAP} | {AXIS} | impulse 2 | 9i M10-M9-M8 | {CITIES}", ""),
    "a hex too many in it": (f"{MAP} | {AXIS} | impulse 2 | 9i M10-M9-M8-M7 | {CITIES}", MOVE),
    "rail in it": (f"{MAP} | {AXIS} | impulse 2 | 9i: rail to A1 | {CITIES}", MOVE),
    # Zones of control
    "a unit stops in a zone": (f"{MAP} | {AXIS} | 9i M10-M11-M12-M13-M14", ""),
    "a unit leaves one": (f"{FRONT} | {AXIS} | 9i M14-M13-M12", ""),
    "but not in the second impulse": (f"{FRONT} | {AXIS} | impulse 2 | 9i M14-M13 | {CITIES}", ZOC),
    "a unit goes from zone to zone": (f"{FRONT} | {AXIS} | 9i M14-N15", ZOC),
    "unless only its end is given": (f"{FRONT} | {AXIS} | 9i: move to N15", ""),
    "or by a free hex": (f"{FRONT} | {AXIS} | 9i M14-N14-N15", ""),
    "a unit moves on in a second line": (f"{MAP} | 9i: at M13 | {AXIS} | 9i M13-M14 | 9i M14-M13", ZOC),
    "or from a marked hex": (f"{AXIS} | 9i K1-K2 (zoc)-K3", ZOC),
    "a unit enters the enemy's hex": (f"{FRONT} | {AXIS} | 9i: rail to M15", ZOC),
    **{
        f"a line is crossed by `{words}`": (f"{WALL} | 39Pz: German armor 8-7; at M11 | {AXIS} | 39Pz: {words}", ZOC)
        for words in ("at M16", "move to M16", "M11-M16")
    },
    "a mountain is skipped": (f"mountain M11 | {MAP} | {AXIS} | 9i: move to M14", ZOC),
    "or gone round": (f"mountain M11 | {MAP} | {AXIS} | 9i: move to M13", ""),
    "a lone enemy is passed": (f"{MAP} | 39Pz: German armor 8-7; at M13 | {AXIS} | 39Pz: move to M17", ""),
    "a later victory has cleared the way": (
        f"{MAP} | 10i: German; at M14 | {AXIS} | 39Pz M13-M14-M15-M16-M17 | M15: 10i v 3A, 10-1, AV",
        "",
    ),
    "a retreat into a zone": (f"10i: German; at M18 | {FIGHT}, DR to M17", ZOC),
    # Attacks
    "an attack from afar": (f"{MAP} | {AXIS} | M15: 9i v 3A, 1-2", PLACES),
    "after a move": (f"{MAP} | {AXIS} | 9i M10-M11 | M15: 9i v 3A, 1-2", PLACES),
    "a move that is written below": (f"{MAP} | {AXIS} | M15: 9i v 3A, 1-2, die 1, C | 9i: move to M14", ""),
    "a defender is fetched": (f"{MAP} | {AXIS} | M11: 9i v 3A, 1-2", PLACES),
    "one that may have come": (f"{MAP} | {ROUND} | M11: 9i v 3A, 1-2", ""),
    "a defender is left out": (f"{FRONT} | 4A: Soviet 1-3; at M15 | {AXIS} | M15: 9i v 4A, 4-1", PLACES),
    "or left uncounted": (f"{FRONT} | {AXIS} | M15: 4-2 = 2-1", "odds ruling"),
    "a second die": (f"{FIGHT}, C | M15: die 2, C", "one-attack ruling"),
    "the same die is told twice": (f"{FIGHT}, DR to M17 | M15: die 6, DR | M15: 9i v 3rd Army, die 6, DR to M17", ""),
    "the enemy's units attack": (f"{FRONT} | {AXIS} | M14: 3A v 9i, 2-1", OWN),
    "a die in each impulse": (f"{FIGHT}, C | impulse 2 | M15: die 2, C | {CITIES}", ""),
    "a unit attacks twice": (f"{AXIS} | K14: 9i v 3A, 2-1 | L14: 9i v 4A, 2-1", "one-attack ruling"),
    # Results
    "a result is changed": (f"{FIGHT}, AE | M15: result C", BINDS),
    "odds are changed after the die": (f"{AXIS} | M15: 1-2, die 1, C | M15: 3-1", BINDS),
    "a victor is struck from the attack": (f"{AV} | K14: 41Pz v 3A | 39Pz K13-K14", BINDS),
    "an advance": (f"{FIGHT}, DR to M17 | 9i M14-M15", BINDS),
    "one by `at`": (f"{FIGHT}, DR to M17 | 9i: at M15", BINDS),
    **{
        f"a DR's retreat is `{words}`": (f"{FIGHT}, DR | 3A: {words}", due)
        for words, due in (
            *((words, "") for words in ("retreats to M17", "at M17", "M15-M16-M17", "eliminated, cannot retreat")),
            *((words, BINDS) for words in ("retreats to M16", "at M15", "at M20", "eliminated")),
        )
    },
    "a retreat is told in the next turn": (f"{FIGHT}, DR | {TO_SOVIET} | 3A: retreats to M17 | 3A M17-M18", ""),
    "a retreat is never made": (f"{FIGHT}, DR | {TO_SOVIET} | 3A M15-M16", BINDS),
    "a surrounded unit is lost": (f"10i: German; at M16 | {FIGHT}, DR | 3A: eliminated", ""),
    "an attacker falls back": (f"{FIGHT}, AR to M13", ""),
    "too far": (f"{FIGHT}, AR to M11", BINDS),
    "on the defender's result": (f"{FIGHT}, DR to M17 | 9i: retreats to M13", BINDS),
    "with no battle": (f"{FRONT} | {AXIS} | 9i: retreats to M13", BINDS),
    "with no result": (f"{FRONT} | {AXIS} | M15: 9i v 3A, 1-2 | 3A: retreats to M17", BINDS),
    "a unit that the attack does not name": (f"{AXIS} | M15: 2-1, die 3, DR | 3A: retreats to M17", ""),
    "a defender retreats from a contact": (f"{FIGHT}, C | 3A: retreats to M17", "dr-substitution-results ruling"),
    **{
        f"or by `{line}`, in 1942": (
            f"{FRONT} | Nov/Dec 1942, snow, Soviet impulse 1 | M14: 3A v 9i, 2-1, die 3, C | {line}",
            "dr-substitution-date violation",
        )
        for line in ("9i: at M12", "9i M14-M13-M12")
    },
    "and then says why": (f"{FIGHT}, C | 3A: retreats to M17 | M15: defender takes DR", ""),
    "the only defender survives a D1": (f"{FIGHT}, D1 | 3A: retreats to M17", BINDS),
    "a D1 is paid": (f"{PAIR}, D1, loses 4A, retreats to M17 | {TO_SOVIET} | 3A M17-M18", ""),
    "or paid late": (f"{PAIR}, D1, retreats to M17 | {TO_SOVIET} | 3A M17-M18 | 4A: eliminated", ""),
    "or never": (f"{PAIR}, D1, retreats to M17 | {TO_SOVIET} | 3A M17-M18 | 4A: at M17", BINDS),
    "or twice": (f"{PAIR}, D1 | 3A, 4A: eliminated", BINDS),
    "a loss on a contact": (f"{FIGHT}, C | 3A: eliminated", BINDS),
    "a loss is restated": (f"{FIGHT}, DE | 3A: eliminated | {TO_SOVIET} | 3A: eliminated", ""),
    **{
        f"the dead: `{line}`": (f"{FIGHT}, DE | {TO_SOVIET} | {line}", due)
        for line, due in (
            *((line, LOST) for line in ("3A M15-M16", "3A: at M20", "3A: stays", "M14: 3A v 9i, 2-1")),
            ("3A: replaced at Moscow", ""),
        )
    },
    "the dead may have returned in a gap": (
        f"{FIGHT}, DE | impulse 2 | {CITIES} || Nov/Dec 1944, Soviet impulse 1 | 3A: at M20",
        "",
    ),
    "the living are replaced": (f"{MAP} | {AXIS} | 9i: replaced at Berlin", LOST),
    "or said to be lost first": (f"{MAP} | {AXIS} | 9i: eliminated; replaced at Berlin", OWN),
    "the surrendered are replaced": (f"{FIGHT}, DS | {TO_SOVIET} | 3A: replaced at Moscow", LOST),
    "or called eliminated first": (f"{FIGHT}, DS | {TO_SOVIET} | 3A: eliminated; replaced at Moscow", OWN),
    "a reinforcement": (f"{MAP} || {ROUND} | 10i: German infantry 4-4; at A1 | 10i A1-A2", ""),
    "a battlegroup from nowhere": (f"{MAP} || {AXIS} | {KG}", PARENT),
    "one that may be older than the log": (f"{ROUND} | {KG}", ""),
    "but takes in a corps": (f"{ROUND} | {KG} | 9i: German infantry; replaced on KG1", PARENT),
    "one that a battle may have left": (
        f"{FRONT} || {SOVIET} | M14: 3A v 9i, 2-1, die 6, DE | {TO_AXIS} | {KG}",
        "battlegroup-eligible-result notice",
    ),
}


def said(report):
    findings = [each for each in report.findings if each.rule not in ("input/no-play", "input/missing-turn")]
    return ", ".join(sorted(f"{each.rule.removeprefix('trc/')} {each.verdict}" for each in findings))


@pytest.mark.parametrize(("log", "due"), CASES.values(), ids=CASES)
def test_case(play, log, due):
    assert said(play(*log.split(" || "))) == due


def test_a_change_shows_both_values_and_what_it_clears(play):
    (finding,) = play(FRONT, f"{AXIS} | 9i: German infantry 16-4 | M15: 9i v 3A, 16-8 = 2-1").findings
    assert "changes 9i from CF 4 to CF 16; that clears a violation of trc/odds at line 4" in finding.message


@pytest.mark.parametrize(
    ("log", "setting", "due"),
    [
        (
            f"grid even rows east | {SOVIET} | Q16: 2-1, barrage (STAVKA R11) = 5-1",
            {"russian-campaign-2.grid": "odd rows east"},
            f"barrage-range violation, {FIXED}",
        ),
        (
            f"{AXIS} | Hitler (1-9): move through clear, clear",
            {"trc/leaders-not-hq.leader-mf": 1},
            f"{FIXED}, leaders-mountain-movement violation",
        ),
        ("major city Tula M20", {"russian-campaign-2.major-cities": ["Kiev"]}, FIXED),
    ],
)
def test_the_users_own_pack_stands(play, log, setting, due):
    assert said(play(log, settings=setting)) == due


def test_an_honest_campaign_makes_no_claim(audit, root):
    path = root / "samples/russian-campaign/clean.turn"
    assert audit(path, audit(path).replay.next_turn().encode()).replay.claims == []


@pytest.mark.parametrize(
    ("files", "due"),
    [
        ("av-move-written-first", "av-no-further-move violation"),
        ("battlegroup-at-in-zoc", "battlegroup-no-enemy-zoc ruling"),
        ("battlegroup-attacks-from-afar", PLACES),
        ("eliminated-unit-moves", LOST),
        ("retreat-on-ex-1942", "dr-substitution-date violation"),
        ("second-die-same-hex", "one-attack ruling"),
        ("agreed factor", FIXED),
    ],
)
def test_field_case(audit, shared, files, due):
    assert said(audit(*(shared / f"field/record/trc-{name}.turn" for name in files.split()))) == due


@pytest.mark.parametrize(("first", "due"), [("8, 3 major", ["ruling"]), ("11, 3 major", [])])
def test_a_recount_that_averts_the_forfeit_needs_a_ruling(audit, first, due):
    heading = "game The Russian Campaign II\nJul/Aug 1943, clear, German impulse 1\nimpulse 2"
    report = audit(f"{heading}\ncities {first}\ncities 12, 6 major")
    assert [each.verdict for each in report.findings if each.rule == "trc/shared-turn"] == due
