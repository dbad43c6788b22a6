"""Each clause at its boundaries and under its other readings: a log, the verdicts due, and any settings."""

import re

import pytest

from auditor.catalog import all_rules

AXIS = "Jul/Aug 1943, clear, German impulse 1"
SOVIET = "Jul/Aug 1944, clear, Soviet impulse 1"
GRID = "grid odd rows east"
BACK = "STAVKA: eliminated | STAVKA: replaced at Moscow"
AV = f"{AXIS} | K14: 39Pz, 41Pz v 3A, 30-3 = 10-1, AV"
HIT = "Q16: 3Gd v 39Pz, 16-7 = 2-1, die 3"
FIGHT = f"{SOVIET} | 9i, 10i: German infantry 4-4; at Q16 | Q16: 3Gd, 5Gd v 9i, 10i, 3-1, die 6"
LEAVES = "9i: leaves battlegroup KG1 (infantry 1-4)"
REMNANT = f"{LEAVES}, retreats Q16-Q15-Q14"
KG = "KG1: German infantry battlegroup 1-4; at K10"
NEAR = f"{AXIS} | 3Gd: at K14 | {KG}"
SHOT = "Q16: 3Gd v 39Pz, 2-1, barrage (range 3) = 5-1"
OTHER_SHOT = SHOT.replace("Q16", "Q20")
PAIR = f"{AXIS} | KG1, KG2: German infantry battlegroup; at K10 | 9i: German infantry 4-4; eliminated"
COMBINE = "KG1, KG2: combine into 9i"
ON = {"trc/battlegroup-combine-conditions.allowed": True}
TABLE = {"russian-campaign-2.results-table": {"2-1": "AR C EX DR D1 DE", "4-1": "C C C C C C", "7-1": "C C C C C C"}}
CITY_LIST = {
    "russian-campaign-2.cities": ["Tula", "Kursk"],
    "russian-campaign-2.major-cities": ["Kiev", "Rostov", "Gorki", "Berlin"],
    "russian-campaign-2.home-cities": ["Berlin"],
}


def count(year, cities, then="Soviet impulse 1 | 3A K1-K2"):
    return f"May/June {year}, clear, German impulse 2 | cities {cities} | {then}"


def soviet(date, *lines):
    return " | ".join([f"{date}, Soviet impulse 1", *lines])


def enters(unit, group):
    return f"{AXIS} | KG1: {group} battlegroup; at K10 | X: {unit}; replaced on KG1"


def forms(first, second, corps):
    return f"{AXIS} | KG1: German {first} bg | KG2: German {second} bg | KG1, KG2: combine into X (German {corps})"


CASES = {
    "no-variant-units": [
        (f"{AXIS} | DAK A1-A2 | DAK A2-A3", "violation"),
        (f"{AXIS} | X: German artillery", "violation"),
        (f"{AXIS} | X: German artillery", "", {"removed": ["Afrika Korps"]}),
        ("scenario 1942 start", "violation"),
        ("scenario campaign", ""),
    ],
    "leaders-not-hq": [(f"{SOVIET} | Stalin: Soviet hq | Q16: 2-1, barrage from Stalin = 5-1", "violation")],
    "leaders-mountain-movement": [
        (f"{AXIS} | Hitler: move through mountain, clear", "unverified"),
        (f"{AXIS} | Hitler: move through mountain, clear", "violation", {"trc/leaders-not-hq.leader-mf": 1}),
        (f"{AXIS} | Hitler (1-3): move through woods, clear", ""),
        (f"{AXIS} | Hitler (1-3): move through swamp, clear", "ruling"),
        (f"{AXIS} | Hitler (1-3): move through swamp, clear", "", {"mountain-troops-ignore": ["swamp"]}),
        (f"{AXIS} | Hitler (1-3) K1-K2-K3", "unverified"),
        (f"{AXIS} | Hitler (1-3): rail K1-K20", ""),
    ],
    "leaders-not-replaceable": [(f"{AXIS} | Hitler: eliminated | Hitler: at K1", "violation")],
    "movement": [
        (f"{AXIS} | 9i (4-4) K1-K2-K3 | 9i K3-K4-K5", ""),
        (f"{AXIS} | 9i (4-4) K1-K2-K3 | 9i K3-K4-K5-K6", "ruling"),
        (f"{AXIS} | 9i (4-4) K1-K2-K3 | impulse 2 | 9i K3-K4-K5", ""),
        (f"{AXIS} | 9i (4-4) K1-K6", "ruling"),
        (f"{AXIS} | 9i (4-4) K1-K3", "", {"hex-cost": 2}),
        (f"{AXIS} | 9i (4-4) K1-K4", "ruling", {"hex-cost": 2}),
        (f"{AXIS} | 9i (4-2) K1-M2", "unverified"),
        (f"mountain K2 | {AXIS} | 9i (infantry 4-4) K1-K2-K3", "violation"),
        (f"mountain K2 | {AXIS} | 9i (mountain infantry 4-4) K1-K2-K3", ""),
        (f"mountain K2 | {AXIS} | 9i K1-K2-K3", "unverified"),
        (f"{AXIS} | 39Pz (armor 8-7) K1-K2 (woods)-K3", "ruling"),
        ("Mar/Apr 1943, mud, German impulse 1 | 9i K1-K2-K3-K4", "ruling"),
        ("Jan/Feb 1943, snow, German impulse 1 | 9i (4-4) K1-K2 (swamp)-K3", ""),
    ],
    "stavka-once-per-year": [
        (
            f"{soviet('Nov/Dec 1942', BACK)} | {soviet('Sep/Oct 1943', BACK)}",
            "violation",
            {"stavka-year": "rolling-six-turns"},
        ),
        (f"{soviet('Nov/Dec 1942', BACK)} | {soviet('Nov/Dec 1943', BACK)}", "", {"stavka-year": "rolling-six-turns"}),
        (f"{SOVIET} | STAVKA: at K1 | STAVKA: replaced", "violation"),
        (f"{soviet('May/June 1944', 'STAVKA: at K1')} | {SOVIET} | STAVKA: replaced", "unverified"),
        (f"{SOVIET} | STAVKA: replaced", "unverified"),
        (f"STAVKA: at K1 | {AXIS} | K1: 9i v 3A, 5-1, die 6, DE | Soviet impulse 1 | STAVKA: replaced", "unverified"),
        (f"{SOVIET} | STAVKA: eliminated | STAVKA: at K1", "unverified"),
        (f"STAVKA: at K1 | {AXIS} | K1: 5-1, die 6, DE | Soviet impulse 1 | STAVKA: replaced", ""),
        (f"{SOVIET} | STAVKA: surrendered; replaced", "ruling"),
        (f"{SOVIET} | STAVKA: surrendered; replaced", "", {"stavka-after-surrender": True}),
    ],
    "stavka-cost": [
        (f"{SOVIET} | replacement points 3 | {BACK} for 0", "violation"),
        (f"{SOVIET} | {BACK}", "unverified"),
        (f"{SOVIET} | {BACK} | 3A (5-3): replaced | replacement points 5", "ruling"),
        (f"{SOVIET} | {BACK} | 3A (5-3): replaced | replacement points 6", ""),
        (f"{SOVIET} | {BACK} | 3A: replaced | replacement points 6", "unverified"),
    ],
    "dr-substitution-date": [
        (f"Nov/Dec 1942, Soviet impulse 1 | {HIT}, defender takes DR", "violation"),
        (f"Nov/Dec 1942, Soviet impulse 1 | {HIT}, EX -> DR", "violation"),
        (f"turn 10, Soviet | {HIT}, C, defender takes DR", "violation"),
        (f"turn 11, Soviet | {HIT}, C, defender takes DR", ""),
        (f"turn 10, Soviet | {HIT}, DR", ""),
        (f"{HIT}, C, defender takes DR", "unverified"),
    ],
    "dr-substitution-results": [
        (
            f"{SOVIET} | {HIT}, C, defender takes DR | 39Pz: eliminated, cannot retreat",
            "violation",
            {"dr-substitution-needs-route": True},
        ),
        (f"{SOVIET} | {HIT}, EX, defender takes C", "violation"),
        (f"{SOVIET} | {HIT}, EX, attacker takes DR", "violation"),
        (f"{SOVIET} | {HIT}, EX -> DR", "unverified"),
        (f"{SOVIET} | {HIT}, defender takes DR", "unverified"),
        (f"{SOVIET} | {HIT}, defender takes DR", "", TABLE),
        (f"{SOVIET} | {HIT}, EX | Q16: defender takes DR to Q18", ""),
        (f"{SOVIET} | {HIT}, EX, defender takes DR to Q17", "ruling"),
        (f"{SOVIET} | {HIT}, EX, defender takes DR | 3Gd: eliminated", "ruling"),
        (f"{SOVIET} | {HIT}, EX, defender takes DR, cannot retreat | 39Pz: eliminated", ""),
        (f"{SOVIET} | {HIT}, C, defender takes DR, surrounded", "violation", {"dr-substitution-needs-route": True}),
    ],
    "av-no-further-move": [
        (f"{AV} | impulse 2 | 39Pz K13-K14", ""),
        (f"{AV} | 39Pz K11-K12-K13", "ruling"),
        (f"{AXIS} | K14: 39Pz v 3A, 7-1, Stuka = 10-1 | 39Pz K13-K14", "violation"),
        (f"{AXIS} | K14: 39Pz v 3A, 29-3 = 9-1 | 39Pz K13-K14", ""),
        ("turn 3, Axis | K14: 39Pz v 3A, 10-1 | 39Pz K13-K14", "unverified"),
        ("turn 3, Axis | K14: 39Pz v 3A, 10-1 | impulse 2 | 39Pz K13-K14", ""),
    ],
    "av-no-further-attack": [
        (f"{AV} | L14: 41Pz, 9i v 4A, 10-1, AV", "violation"),
        (f"{AXIS} | L14: 41Pz v 4A, 2-1 | K14: 41Pz v 3A, 10-1", "violation"),
        (f"{AV} | L14: 9i v 4A, 2-1", ""),
        (f"{AV} | L14: 2-1", "unverified"),
        (f"{SOVIET} | K14: 3Gd v 9i, 10-1, AV", ""),
        (f"{SOVIET} | K14: 3Gd v 9i, 10-1, AV", "violation", {"av-sides": "axis"}),
    ],
    "no-sudden-death": [(f"{SOVIET} | Soviet claims victory", "ruling")],
    "german-city-minimum": [
        ("Jan/Feb 1942, snow, German impulse 1 | Soviet claims forfeit", "violation"),
        ("Jan/Feb 1942, snow, Soviet impulse 1 | Soviet claims forfeit", "unverified"),
        (count(1943, "9", "Soviet claims forfeit"), "unverified unverified"),
        (count(1943, "9/5", "Soviet claims forfeit"), "notice violation", {"city-test": "once-per-year"}),
        *((count(year, f"{cities}, 0 major"), "") for year, cities in ((1942, 12), (1943, 10), (1944, 7))),
        *((count(year, f"{major}, {major} major"), "") for year, major in ((1942, 8), (1943, 6), (1944, 4))),
        *((count(*short), "notice violation") for short in ((1942, "11/7"), (1943, "9/5"), (1944, "6/3"))),
        (count(1941, "0"), ""),
        (count(1945, "0"), ""),
        (count(1943, "9"), "unverified"),
        (count(1943, "5"), "notice violation"),
        (count(1943, "9/5", "Germany forfeits"), "notice"),
        (count(1943, "10/5", "Soviet claims forfeit"), "violation"),
        (count(1941, "0", "Soviet claims forfeit"), "violation"),
        (count(1943, "9/5", "K1: 9i v 3A, 3-1, die 6, DE | cities 10"), ""),
        (f"{AXIS} | cities 9/5 | impulse 2 | cities 10", ""),
        (f"{AXIS} | cities 9/5", ""),
        (f"{AXIS} | cities 9/5 | Soviet impulse 1 | 3A K1-K2", "unverified"),
        ("Mar/Apr 1943, mud, German impulse 1 | cities 9/5", "notice"),
        (count(1943, "10/5"), "notice violation", {"cities-count": "minor-only"}),
        (count(1943, "9/5"), "notice", {"city-test": "once-per-year"}),
        (count(1943, "9/5"), "", {"cities": {"1943": 9}}),
        (count(1944, "Kiev*, Rostov*, Gorki (major), Berlin*"), ""),
        (count(1944, "Kiev, Rostov, Gorki, Berlin"), "unverified"),
        (count(1944, "Kiev, Rostov, Gorki, Berlin"), "", CITY_LIST),
        (count(1944, "Kiev, Rostov, Gorki, Berlin"), "notice violation", CITY_LIST | {"cities-scope": "soviet-only"}),
        (count(1944, "Kiev, Rostov, Gorki, Tula*, kiev"), "notice violation", CITY_LIST),
        (count(1944, "Kiev, Rostov, Gorki, Berlinn"), "unverified", CITY_LIST),
    ],
    "battlegroup-eligible-unit": [
        (f"{AXIS} | K1: 9i v 3Gd, 3-1, die 6, DE, battlegroup", ""),
        (f"{AXIS} | K1: 9i v 3A (Soviet infantry), 3-1, die 6, DE, battlegroup", "violation"),
        (f"{AXIS} | K1: 9i v 3A, 3-1, die 6, DE, battlegroup", "unverified"),
        (f"{SOVIET} | K1: 3A v KG1 (German), 3-1, die 6, DE, battlegroup KG2", "violation"),
        (f"{SOVIET} | K1: 3A v 1LW (Luftwaffe), 3-1, die 6, DE, battlegroup", "violation"),
        (f"{SOVIET} | K1: 3A v 1LW (Luftwaffe), 3-1, die 6, DE, battlegroup", "", {"battlegroup-sources": "Luftwaffe"}),
    ],
    "battlegroup-eligible-result": [
        *((f"{FIGHT}, {result} | {REMNANT}", "") for result in ("EX", "D1", "DE")),
        *((f"{FIGHT}, {result} | {REMNANT}", "violation") for result in ("AE", "A1", "EX, defender takes DR")),
        (f"{AXIS} | 9i: eliminated out of supply | {REMNANT}", "violation"),
        (f"{SOVIET} | {REMNANT}", "unverified"),
        (f"{AXIS} | K1: 9i v 3A, 1-1, die 3, EX | {LEAVES}", "ruling"),
        (f"{AXIS} | K1: 9i v 3A, 1-1, die 3, EX | {LEAVES}", "violation", {"battlegroup-attacker": False}),
        (f"{AXIS} | K1: 9i v 3A, 3-1, die 6, DE | {LEAVES}", "violation", {"battlegroup-attacker": True}),
        (f"{AXIS} | K1: 9i v 3A, 1-1, die 3, EX | {LEAVES}", "", {"battlegroup-attacker": True}),
        (f"{SOVIET} | Q16: 3Gd v 9i, 10-1 | {REMNANT}", "violation"),
        (f"{SOVIET} | Q16: 3Gd v 9i, 10-1 | {REMNANT}", "", {"battlegroup-from-av": True}),
        (f"{FIGHT}, DE", "notice"),
        (f"{FIGHT}, DE", "violation", {"battlegroup-mandatory": True}),
        (f"{FIGHT}, DE, no battlegroup", "", {"battlegroup-mandatory": True}),
    ],
    "battlegroup-retreat": [
        (f"{FIGHT}, DE | {LEAVES}, retreats Q16-Q15", "violation"),
        (f"{FIGHT}, DE | {LEAVES}, retreats Q15-Q14", ""),
        (f"{FIGHT}, DE | {LEAVES}, retreats to Q14", ""),
        (f"{FIGHT}, DE | {LEAVES}, retreats to R18", "unverified"),
        (f"{GRID} | {FIGHT}, DE | {LEAVES}, retreats to R18", ""),
        (f"grid even rows east | {FIGHT}, DE | {LEAVES}, retreats to R18", "violation"),
        (f"{FIGHT}, DE | {LEAVES}, retreats Q16-Q15-Q16", "ruling"),
        (f"{FIGHT}, DE | {LEAVES}", "unverified"),
        (f"{FIGHT}, DE, surrounded | {REMNANT}", "violation"),
        (f"{FIGHT}, DE | {REMNANT} by defender", "violation"),
        (f"3Gd: at Q15 | {FIGHT}, DE | {REMNANT}", "violation"),
        (f"3Gd: at Q13 | {FIGHT.replace('German', 'SS')}, DE | {REMNANT}", "ruling"),
    ],
    "battlegroup-counter-mix": [
        (f"11i: German infantry; at A1 | {FIGHT}, DE | {REMNANT}", "", {"battlegroup-pool": 1}),
        (f"{FIGHT}, DE | {REMNANT}", "", {"battlegroup-pool": 1}),
        (f"{FIGHT}, D1, battlegroup | impulse 2 | Q16: 3Gd v 10i, 3-1, die 6, DE, battlegroup", ""),
        (f"{KG} | {FIGHT}, DE | {REMNANT}", "violation"),
        (f"{KG}; eliminated | {FIGHT}, DE | {REMNANT}", "", {"battlegroup-pool": 1}),
        (f"KG2: SS bg; at A1 | {FIGHT}, DE | {REMNANT}", "", {"pool-by-service": {"German Army": 1}}),
        (f"KG2: German bg; at A1 | {FIGHT}, DE | {REMNANT}", "violation", {"pool-by-service": {"German Army": 1}}),
    ],
    "battlegroup-movement-factor": [
        (f"{FIGHT}, DE | 9i: leaves battlegroup", "unverified"),
        (f"{FIGHT}, DE | 9i: leaves battlegroup (SS 1-4)", "violation"),
        (f"{FIGHT}, DE | 9i: leaves battlegroup (SS 1-4)", "", {"battlegroup-any-service": True}),
        (f"{FIGHT.replace('German', 'SS')}, DE | 9i: leaves battlegroup (German 1-3)", ""),
    ],
    "battlegroup-one-per-hex": [
        (f"{FIGHT}, D1 | {REMNANT} | impulse 2 | Q16: 3Gd v 10i, 3-1, die 6, DE, battlegroup KG2", ""),
        (
            f"{FIGHT}, D1 | {REMNANT} | impulse 2 | Q16: 3Gd v 10i, 3-1, die 6, DE, battlegroup KG2",
            "violation",
            {"battlegroup-hex-limit": "per-turn"},
        ),
    ],
    "battlegroup-stacking": [
        (f"{AXIS} | {KG} | 9i, 10i, 11i: move K9-K10 | 11i K10-K11", ""),
        (f"{AXIS} | {KG} | 9i, 10i, Hitler, Army Group North: move K9-K10", ""),
        (f"{AXIS} | {KG} | 9i, 10i, 11i: move K9-K10", "", {"corps": 4}),
        (f"{SOVIET} | 3A (army), 4A, BG1 (Guards): move K9-K10", "ruling"),
        (f"{SOVIET} | 3A, 4A, BG1 (Guards): move K9-K10", "unverified"),
    ],
    "battlegroup-no-enemy-zoc": [
        (f"{NEAR} | KG1 K10-K11-K12-K13 (no zoc)", "violation"),
        (f"{NEAR} | KG1 (SS) K10-K11-K12-K13", ""),
        (f"{AXIS} | {KG} | KG1 K10-K11 (zoc)", "violation"),
        (f"{AXIS} | {KG} | KG1 K10-K11 (no zoc)", ""),
        (f"{AXIS} | {KG} | KG1 K10-K11", "unverified"),
        (f"{NEAR} | KG1 K10-K11-K12-L13", "unverified"),
        (f"{GRID} | {NEAR} | KG1 K10-K11-K12-L13", ""),
        (f"{NEAR} | 9i: German; at K13 | KG1 K10-K11-K12-K13", "violation"),
        (f"{NEAR} | 9i: German; at K13 | KG1 K10-K11-K12-K13", "", {"battlegroup-zoc-escorted": True}),
        (f"{NEAR} | K14: 9i v 3Gd, 10-1, AV | 4A: Soviet; at A1 | KG1 K10-K11-K12-K13", ""),
        (f"{NEAR} | Sep/Oct 1943, German impulse 1 | KG1 K10-K11-K12-K13", "unverified"),
        (f"{NEAR} | Soviet impulse 1 | 3Gd K14-K13-K12-K11", ""),
        (f"3Gd: at Q13 | {FIGHT}, DE | {REMNANT}", "violation"),
        (f"{SOVIET} | 3Gd: at K7 | {KG} | K10: 5Gd v KG1, 3-1, die 3, DR to K8", "violation"),
    ],
    "battlegroup-replacement-entry": [
        (f"{AXIS} | 9i: replaced at K11", "unverified"),
        (f"German entry A1 | {AXIS} | 9i: replaced at A1 | 10i: replaced at K11 (city) | 11i: replaced at Kiev", ""),
        (f"{AXIS} | {KG} | 9i: replaced at K11 on KG1", "violation"),
        (f"{AXIS} | {KG}; eliminated | 9i: replaced on KG1", "violation"),
        (f"{AXIS} | 10i: German infantry 4-4; at K1 | 9i: replaced on 10i", "violation"),
        (f"{AXIS} | 9i: replaced on KG1", "unverified"),
    ],
    "battlegroup-replacement-consumes": [
        (f"{AXIS} | {KG} | 9i: replaced at K10", "violation"),
        (f"{AXIS} | {KG} | 9i: replaced at K10 | KG1: removed", ""),
        (f"{AXIS} | {KG} | KG1: removed | 9i: replaced at K10", ""),
        (f"{AXIS} | {KG} | 9i: replaced on KG1 | KG1: removed", ""),
        (f"{AXIS} | {KG} | 9i, 10i: replaced at K10 | KG1: removed", "violation"),
        (f"{AXIS} | {KG} | 9i: replaced at K10 (city)", ""),
        (f"{AXIS} | {KG} | 9i: replaced on KG1 | KG1 K10-K9", "violation"),
        (f"{AXIS} | {KG} | 9i: replaced on KG1 | KG1: stays", "violation"),
        (f"{AXIS} | {KG} | 9i: replaced on KG1 | K11: KG1 v 3A, 1-3", "violation"),
        (f"{AXIS} | {KG} | 9i: replaced on KG1 | KG1: Soviet Guards battlegroup; at K20", ""),
    ],
    "battlegroup-replacement-type": [
        (enters("SS infantry", "German infantry"), "violation"),
        (enters("German infantry", "SS infantry"), "violation"),
        (enters("Rumanian infantry", "German infantry"), "violation"),
        (enters("German infantry", "German panzergrenadier"), "violation"),
        (enters("Soviet infantry", "Guards infantry"), "violation"),
        (enters("Guards infantry", "Soviet infantry"), ""),
        (enters("Guards armor", "Guards panzergrenadier"), "violation"),
        (enters("SS armor", "SS panzergrenadier"), ""),
        (enters("SS armor", "SS panzergrenadier"), "violation", {"ss-armor-via-pzg": False}),
        (enters("German", "German infantry"), "unverified"),
    ],
    "battlegroup-combine-conditions": [
        (f"{PAIR} | combat | {COMBINE}", "violation"),
        (f"{PAIR} | impulse 2 | {COMBINE}", "", ON),
        (f"{PAIR} | {COMBINE} | combat", "violation", ON),
        (f"{PAIR} | {COMBINE} | 10i K1-K2 | combat", "violation", ON),
        (f"{PAIR} | KG2: SS | {COMBINE}", "violation", ON),
        (f"{PAIR} | Soviet impulse 1 | {COMBINE}", "violation", ON),
        (f"{PAIR} | combat | KG1, KG2: combine into New (infantry 4-4)", "", ON),
        (f"{PAIR} | combat | KG1, KG2: combine into New (SS infantry 4-4)", "violation", ON),
        (f"{PAIR} | KG1: combine into 9i", "violation", ON),
        (f"{PAIR} | 9i: surrendered | {COMBINE}", "ruling", ON),
        (f"{PAIR} | combat | {COMBINE} | K11: 9i v 3A, 1-1", "ruling", ON),
        (f"{PAIR} | combat | {COMBINE} | K11: 9i v 3A, 1-1", "", ON | {"combined-may-attack": True}),
    ],
    "battlegroup-combine-result": [
        (forms("inf", "inf", "pzg 4-6"), "violation"),
        (forms("pzg", "inf", "inf 5-4"), ""),
        (forms("inf", "pzg", "pzg 9-6"), ""),
        (forms("inf", "pzg", "armor 4-6"), "violation"),
        (forms("pzg", "pzg", "armor 8-7"), ""),
        (forms("pzg", "pzg", "armor 9-7"), "violation"),
        (forms("pzg", "pzg", "inf 3-4"), "violation"),
        (forms("inf", "inf", "inf"), "unverified"),
    ],
    "barrage-as-stuka": [
        (f"{AXIS} | {SHOT}", "violation"),
        (f"{SOVIET} | impulse 2 | {SHOT}", "notice"),
        (f"{SOVIET} | Q16: 1-2, barrage = 3-1", ""),
        (f"{SOVIET} | Q16: 1-3, barrage = 3-1", "violation"),
        (f"{SOVIET} | Q16: 2-1, barrage = 7-1", "", TABLE),
        (f"{SOVIET} | Q16: 2-1, barrage", "unverified"),
        (f"{SOVIET} | Q16: 7-1, barrage = 10-1, AV", ""),
        (f"{SOVIET} | Q16: 7-1, barrage = 10-1, AV", "violation", {"barrage-av": False}),
    ],
    "barrage-range": [
        (f"{GRID}; | {SOVIET} | Q16: barrage (STAVKA M13)", ""),
        (f"{SOVIET} | Q16: barrage (STAVKA Q11, range 5)", ""),
        (f"{SOVIET} | STAVKA: expected at Q1 | Q16: barrage (range 5)", ""),
        (f"{SOVIET} | Q16: barrage (range 5)", ""),
        (f"{SOVIET} | Q16: barrage range 6", "violation"),
        (f"{SOVIET} | Q16: barrage (STAVKA Q9, range 5)", "ruling"),
        (f"{SOVIET} | Q16: barrage", "unverified"),
        (f"{SOVIET} | STAVKA: eliminated | {SHOT}", "violation"),
        (f"{SOVIET} | STAVKA: at Q1 | Q16: barrage (STAVKA Q12)", "ruling"),
        (f"{SOVIET} | STAVKA: expected at Q1 | Q16: barrage", "unverified"),
        (f"{SOVIET} | Q16: barrage (STAVKA M13)", "unverified"),
        (f"{SOVIET} | Q16: barrage (STAVKA M13)", "", {"russian-campaign-2.grid": "odd rows east"}),
        (f"{SOVIET} | Z1: barrage (STAVKA FF1)", "violation"),
        (f"{SOVIET} | Q16, Q17: barrage (STAVKA Q11)", "violation"),
        (f"{SOVIET} | Q16, Q17: barrage (STAVKA Q11)", "", {"barrage-range": "any-hex"}),
        (f"{SOVIET} | STAVKA Q10-Q11 | Q16: barrage", ""),
        (f"{SOVIET} | STAVKA Q10-Q11 | Q16: barrage", "violation", {"barrage-range-at": "impulse-start"}),
    ],
    "barrage-clear-weather": [
        *((soviet(f"Nov/Dec 1944, {weather}", SHOT), "violation") for weather in ("mud", "snow")),
        (soviet("Jan/Feb 1944", SHOT), "violation"),
        (soviet("Jan/Feb 1944, clear", SHOT), "ruling"),
        (f"{SOVIET} | {soviet('Sep/Oct 1944', SHOT)}", "unverified"),
        (f"{AXIS} | Soviet impulse 1 | {SHOT}", ""),
    ],
    "barrage-yearly-limit": [
        (soviet("Jul/Aug 1942", SHOT), "violation"),
        (" | ".join(soviet(f"turn {turn}", SHOT) for turn in (14, 19, 20, 25)), ""),
        (" | ".join(soviet(f"turn {turn}", SHOT) for turn in (19, 20, 21)), "violation"),
        (" | ".join(soviet(f"turn {turn}", SHOT) for turn in (19, 20, 21)), "", {"barrage-carry-over": True}),
    ],
    "barrage-once-per-turn": [
        (f"{SOVIET} | {SHOT} | impulse 2 | {SHOT}", "violation"),
        (f"{SOVIET} | {SHOT} | {SHOT}, die 3, DR", ""),
        (f"{SHOT} | {OTHER_SHOT}", "unverified"),
    ],
    "odds": [
        *((f"{SOVIET} | Q16: {odds}", "") for odds in ("11-4 = 2-1", "4-9 = 1-3", "12-1 = 12-1", "30-3 = 10-1, AV")),
        (f"{SOVIET} | Q16: 11-4 = 3-1", "ruling"),
        (f"{SOVIET} | Q16: 11-4 = 3-1", "", {"rounding": "nearest"}),
        (f"{SOVIET} | Q16: 11-4 = 4-1", "violation"),
        (f"{SOVIET} | Q16: 29-3 = 10-1, AV", "violation"),
        (f"{SOVIET} | Q16: 1-7", "ruling"),
        (f"{SOVIET} | Q16: 16-4 = 2-1", "notice"),
        (f"{SOVIET} | Q16: 16-4 doubled = 2-1", ""),
        (f"{SOVIET} | Q16: a (8-6) v b (4-4), 8-8 = 1-1", ""),
        (f"{SOVIET} | Q16: a (8-6) v b (4-4), 8-4 doubled = 2-1", "ruling"),
        (f"{SOVIET} | Q16: a (8-6) v b (4-4), 12-4 = 3-1", "violation"),
        (f"{SOVIET} | Q16: a (8-6) v b (4-4), 8-2 = 4-1", "violation"),
        (f"{SOVIET} | Q16: a (8-6) v b (4-4), 3-1", "violation"),
        (f"{AXIS} | Q16: 2-1, Stuka = 6-1", "violation"),
    ],
    "results-table": [
        (f"{SOVIET} | {HIT}, EX, defender takes DR", "", TABLE),
        (f"{SOVIET} | {HIT}, DE", "violation", TABLE),
        (f"{SOVIET} | {HIT}, DE", ""),
        (f"{SOVIET} | Q16: 3-1, die 3, DE", "unverified", TABLE),
    ],
}


@pytest.mark.parametrize(
    ("rule", "case"),
    [pytest.param(rule, case, id=f"{rule}-{n}") for rule, cases in CASES.items() for n, case in enumerate(cases)],
)
def test_clause(verdicts, rule, case):
    log, due, *settings = case
    assert verdicts(rule, log, *settings) == due, log


def test_every_clause_is_a_rule_with_examples(shared):
    text = (shared / "russian-campaign/clauses.md").read_text(encoding="utf-8")
    headings = re.findall(r"^### (\S+)", text, re.MULTILINE)
    ruled = {rule.id for rule in all_rules() if rule.pack == "russian-campaign-2" and rule.legal and rule.illegal}
    assert len(headings) == 30
    assert {f"trc/{heading}" for heading in headings} <= ruled


@pytest.mark.parametrize("table", [{"2-1": "AR C"}, {"2-1": "C C C C C XX"}, {"3-2": "C C C C C C"}, {"2-1": 4}])
def test_a_faulty_results_table_is_refused(play, table):
    report = play(SOVIET, settings={"russian-campaign-2.results-table": table})
    assert [finding.rule for finding in report.findings] == ["input/bad-pack"]


def test_a_finding_about_a_path_carries_it(play):
    (finding,) = play(f"{NEAR} | KG1 K10-K11-K12-K13").findings
    assert [cell.label for cell in finding.evidence.cells] == ["K10", "K11", "K12", "K13"]
    assert finding.evidence.fault == 3
