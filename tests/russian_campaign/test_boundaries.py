"""Both sides of each limit, and the line between a proven fault and a missing fact. The verdicts are model-labelled."""

import pytest

from tests.vassal.recorder import move, piece, say, vlog

AXIS = "Jul/Aug 1943, clear, German impulse 1"
SOVIET = "Jul/Aug 1944, clear, Soviet impulse 1"
SNOW = "Jan/Feb 1943, snow, German impulse 1"
UNREAD = "Q16: die seven ("
AV = "K14: 39Pz, 41Pz v 3A, 30-3 = 10-1, AV"
UNITS = f"{SOVIET} | 3Gd: Soviet Guards infantry 8-6 | 9i: German infantry 4-4"
FIGHT = f"{SOVIET} | 9i, 10i: German infantry 4-4; at Q16 | Q16: 3Gd, 5Gd v 9i, 10i, 3-1, die 6"
TWO_HEXES = f"{SOVIET} | 9i, 10i: German infantry 4-4 | Q16, R16: 3Gd, 5Gd v 9i, 10i, 3-1, die 6, DE"
REMNANT = "9i: leaves battlegroup KG1 (infantry 1-4), retreats Q16-Q15-Q14"
KG = "KG1: German infantry battlegroup 1-4; at K10"
PAIR = "KG1, KG2: German infantry battlegroup; at K10 | 9i: German infantry 4-4; eliminated"
COMBINE = "KG1, KG2: combine into 9i"
STAVKA = "STAVKA: eliminated | STAVKA: replaced at Moscow"
COMBINING = {"allowed": True}
TABLE = {"russian-campaign-2.results-table": {"2-1": "AR C EX DR D1 DE", "5-1": "C DR DR D1 DE DE"}}

CASES = {
    "av-no-further-move": {
        "a move from two hexes off to beside the target may be the approach": (
            f"{AXIS} | {AV} | 39Pz K12-K13",
            "ruling",
        ),
        "a move from beside the target is no approach": (f"{AXIS} | {AV} | 39Pz K13-K14-K15", "violation"),
        "nor is one that ends two hexes off": (f"{AXIS} | {AV} | 39Pz K11-K12", "violation"),
        "nor a unit's second move": (f"{AXIS} | 39Pz K11-K12 | {AV} | 39Pz K12-K13", "violation"),
    },
    "av-no-further-attack": {
        "with no heading the second attack may be in another impulse": (f"{AV} | K16: 39Pz v 4A, 2-1", "unverified"),
        "a lone victory needs no names": (f"{AXIS} | K14: 30-3 = 10-1, AV", ""),
        "a victory beside a second attack does": (f"{AXIS} | K14: 30-3 = 10-1, AV | K16: 2-1", "unverified"),
        "two ordinary attacks are not its concern": (f"{AXIS} | K14: 39Pz v 3A, 2-1 | K16: 39Pz v 4A, 2-1", ""),
    },
    "barrage-as-stuka": {
        "a victory at 9-1 before the shift counts the barrage": (
            f"{SOVIET} | Q16: 9-1, barrage (range 3) = 12-1, AV",
            "violation",
            {"barrage-av": False},
        ),
        "one at 10-1 does not need it": (
            f"{SOVIET} | Q16: 10-1, barrage (range 3) = 13-1, AV",
            "",
            {"barrage-av": False},
        ),
    },
    "barrage-range": {
        "traced to another known unit": (f"{SOVIET} | 3A: at Q15 | Q16: 2-1, barrage from 3A = 5-1", "violation"),
        "traced to a name that may be STAVKA's": (f"{SOVIET} | Q16: 2-1, barrage from Zhukov = 5-1", "unverified"),
        "a stated range of 5 that the hexes bear out": (
            f"{SOVIET} | STAVKA: at Q11 | Q16: 2-1, barrage (range 5) = 5-1",
            "",
        ),
        "a stated range of 5 where the hexes give 6": (
            f"{SOVIET} | STAVKA: at Q10 | Q16: 2-1, barrage (range 5) = 5-1",
            "ruling",
        ),
        "5 hexes on every grid": (f"{SOVIET} | Q16: 2-1, barrage (STAVKA R12) = 5-1", ""),
        "5 or 6 hexes by the grid": (f"{SOVIET} | Q16: 2-1, barrage (STAVKA R11) = 5-1", "unverified"),
        "STAVKA was last logged at 5": (f"{SOVIET} | STAVKA: at Q11 | Q16: 2-1, barrage (STAVKA Q12) = 5-1", ""),
        "STAVKA was last logged at 6": (f"{SOVIET} | STAVKA: at Q10 | Q16: 2-1, barrage (STAVKA Q12) = 5-1", "ruling"),
        "STAVKA's hex is out of date": (f"{SOVIET} | STAVKA: expected at Q12 | Q16: 2-1, barrage = 5-1", "unverified"),
        "unless the attack restates it": (
            f"{SOVIET} | STAVKA: expected at Q12 | Q16: 2-1, barrage (STAVKA Q12) = 5-1",
            "",
        ),
        "STAVKA may have returned in a turn that is not given": (
            f"Jan/Feb 1944, Soviet impulse 1 | STAVKA: eliminated | {SOVIET} | Q16: 2-1, barrage (range 5) = 5-1",
            "",
        ),
    },
    "battlegroup-combine-conditions": {
        "whose turn it is goes unsaid": (f"{PAIR} | {COMBINE}", "unverified", COMBINING),
        "a battlegroup of no stated nation": (
            f"{AXIS} | A, B: battlegroup; at K10 | A, B: combine into 9i",
            "unverified",
            COMBINING,
        ),
        "a whole corps is no battlegroup": (
            f"{AXIS} | {PAIR} | 10i: German infantry 4-4; at K10 | KG1, 10i: combine into 9i",
            "violation",
            COMBINING,
        ),
        "a unit of no stated type may be one": (
            f"{AXIS} | {PAIR} | Lang: German; at K10 | KG1, Lang: combine into 9i",
            "unverified",
            COMBINING,
        ),
        "one battlegroup has no hex": (
            f"{AXIS} | {KG} | KG2: German infantry battlegroup | {COMBINE}",
            "unverified",
            COMBINING,
        ),
        "a combination with two faults is reported once": (f"{AXIS} | {PAIR} | {COMBINE} | combat", "violation"),
        "a move afterwards that may belong to the next impulse": (
            f"Jul/Aug 1943, clear, German | {PAIR} | {COMBINE} | 10i K1-K2",
            "unverified",
            COMBINING,
        ),
    },
    "battlegroup-eligible-result": {
        "a loss for lack of supply owes no battlegroup": (f"{FIGHT}, DR | 9i: eliminated out of supply", ""),
        "nor does a Rumanian corps": (
            f"{SOVIET} | 4R: Rumanian infantry 2-4; at Q16 | Q16: 3Gd v 4R, 3-1, die 6, DE",
            "",
        ),
        "nor a surrender": (f"{FIGHT}, DS", ""),
    },
    "battlegroup-one-per-hex": {
        "one from each of two hexes": (
            f"{TWO_HEXES} | {REMNANT} | 10i: leaves battlegroup KG2, retreats R16-R15-R14",
            "",
        ),
        "two from one of two hexes": (
            f"{TWO_HEXES} | {REMNANT} | 10i: leaves battlegroup KG2, retreats Q16-Q15-Q14",
            "violation",
        ),
        "two from two hexes that are not told apart": (
            f"{TWO_HEXES} | 9i: leaves battlegroup KG1 | 10i: leaves battlegroup KG2",
            "unverified",
        ),
    },
    "battlegroup-retreat": {
        "a query about the path hides no enemy on it": (
            f"3Gd: at Q15 | {FIGHT}, DE | 9i: leaves battlegroup KG1, retreats Q16-Q15-Q16",
            "violation",
        ),
        "a unit that could not retreat leaves none": (
            f"{FIGHT}, D1 | 9i: eliminated, cannot retreat | {REMNANT}",
            "violation",
        ),
        "an Army battlegroup's retreat into a ZOC is another rule's": (
            f"3A: Soviet; at Q13 | {FIGHT}, DE | {REMNANT}",
            "",
        ),
    },
    "battlegroup-no-enemy-zoc": {
        "an enemy HQ has no ZOC": (f"{AXIS} | STAVKA: at K12 | 3A: Soviet; at K20 | {KG} | KG1 K10-K11", ""),
        "a path that skips one hex": (f"{AXIS} | 3Gd: at K20 | {KG} | KG1 K10-K12", "unverified"),
        "a path that skips none": (f"{AXIS} | 3Gd: at K20 | {KG} | KG1 K10-K11-K12", ""),
        "a battlegroup of no stated nation may be SS": (
            f"{AXIS} | 3Gd: at K12 | Lang: battlegroup; at K10 | Lang K10-K11",
            "unverified",
        ),
        "a sure contact counts before a doubtful one": (
            f"{AXIS} | 3Gd: expected at K9 | 5Gd: at K13 | {KG} | KG1 K11-K10-K11-K12",
            "violation",
        ),
        "an SS remnant is exempt": (
            f"{SOVIET} | 3A: Soviet; at Q13 | 1SS: German SS infantry 4-4; at Q16 | Q16: 3Gd v 1SS, 3-1, die 6, DE"
            " | 1SS: leaves battlegroup KG1 (infantry 1-4), retreats Q16-Q15-Q14",
            "",
        ),
        "so is a corps that retreats": (f"3A: Soviet; at Q13 | {FIGHT}, DR, retreats Q16-Q15-Q14", ""),
    },
    "battlegroup-stacking": {
        "one Soviet unit of any size may stack with one": (
            f"{SOVIET} | 3A: Soviet infantry 5-3; at K11 | BG1 (Soviet Guards battlegroup 1-4) K10-K11",
            "",
        ),
        "two may be too many": (
            f"{SOVIET} | 3A, 4A: Soviet infantry 5-3; at K11 | BG1 (Soviet Guards battlegroup 1-4) K10-K11",
            "unverified",
        ),
    },
    "battlegroup-replacement-entry": {
        "a Soviet unit on a Soviet entry hex": (
            f"Soviet entry hexes A30 | {SOVIET} | 3A: Soviet infantry 5-3; replaced at A30",
            "",
        ),
        "a Soviet unit on a German one": (
            f"Soviet entry hexes A30 | German entry hexes A1 | {SOVIET} | 3A: Soviet infantry 5-3; replaced at A1",
            "violation",
        ),
        "a city of the map is an entry point": (
            f"Soviet entry hexes A30 | city Tula M20 | {SOVIET} | 3A: Soviet infantry 5-3; replaced at M20",
            "",
        ),
        "a battlegroup whose hex is in doubt may be there": (
            f"German entry hexes A1 | {AXIS} | KG1: German battlegroup; expected at K9 | 9i: German; replaced at K10",
            "unverified",
        ),
    },
    "battlegroup-replacement-type": {
        "a battlegroup of no stated type": (
            f"{AXIS} | KG1: German battlegroup; at K10 | 9i: German infantry; replaced on KG1",
            "unverified",
        ),
        "one of two in the hex may fit": (
            f"{AXIS} | {KG} | KG2: German battlegroup; at K10 | 39Pz: German armor; replaced at K10",
            "unverified",
        ),
    },
    "movement": {
        "snow halves an even factor": (f"{SNOW} | 9i (4-4) K1-K2-K3", ""),
        "and allows no hex more": (f"{SNOW} | 9i (4-4) K1-K2-K3-K4", "ruling"),
        "half of an odd factor is rounded up": (f"{SNOW} | 9i (4-5) K1-K2-K3-K4", ""),
        "but not further": (f"{SNOW} | 9i (4-5) K1-K2-K3-K4-K5", "ruling"),
        "a whole path counts its steps, on whichever grid it fits": (f"{AXIS} | 9i (4-2) K1-L2-M2", ""),
        "with no impulse given, two moves may be in two": ("9i (4-2) K1-K2-K3 | 9i K3-K4-K5", ""),
        "a query about the distance hides no mountain": (f"mountain K2 | {AXIS} | 9i (inf 4-1) K1-K2-K3", "violation"),
        "a rail move uses none of the factor": (f"{AXIS} | 9i (4-2): rail K1-K9 | 9i K9-K10-K11", ""),
    },
    "leaders-mountain-movement": {
        "as many hexes as his factor rests on what a hex costs": (
            f"{AXIS} | Hitler (1-3): move through clear, clear, clear",
            "ruling",
            {"trc/movement.hex-cost": 2},
        ),
    },
    "odds": {
        "the attack counts its factors": (f"{UNITS} | Q16: 3Gd v 9i, 8-4 = 2-1", ""),
        "the attack counts one too many": (f"{UNITS} | Q16: 3Gd v 9i, 9-4 = 2-1", "violation"),
        "the attack counts one too few": (f"{UNITS} | Q16: 3Gd v 9i, 7-4 = 1-1", "notice"),
        "the defence is counted one short": (f"{UNITS} | Q16: 3Gd v 9i, 8-3 = 2-1", "violation"),
        "the defence is counted one over": (f"{UNITS} | Q16: 3Gd v 9i, 8-5 = 1-1", "notice"),
        "a doubled defence at its odds": (f"{UNITS} | Q16: 3Gd v 9i, 8-4 doubled = 1-1", ""),
        "a doubled defence a column higher": (f"{UNITS} | Q16: 3Gd v 9i, 8-4 doubled = 2-1", "ruling"),
        "1-6 is allowed": (f"{SOVIET} | Q16: 1-6", ""),
        "1-7 is not": (f"{SOVIET} | Q16: 1-7", "ruling"),
        "unless a Stuka raises it": (f"{AXIS} | Q16: 1-7, Stuka = 1-4", ""),
        "a Stuka in a Soviet attack": (f"{SOVIET} | Q16: 2-1, Stuka = 5-1", "violation"),
        "a victory at 10-1 that only a Stuka's shift reaches": (f"{AXIS} | K14: 21-3 = 7-1, Stuka = 10-1, AV", ""),
        "one that it leaves at 9-1": (f"{AXIS} | K14: 18-3 = 6-1, Stuka = 9-1, AV", "violation"),
        "a victory whose shift is not given": (f"{AXIS} | K14: 21-3 = 7-1, Stuka, AV", "unverified"),
    },
    "results-table": {
        "10-1 odds that are rolled for": (f"{SOVIET} | Q16: 10-1, die 1, DR", "unverified", TABLE),
        "a result with no die": (f"{SOVIET} | Q16: 2-1, result DR", "unverified", TABLE),
        "a barrage is read in its shifted column": (f"{SOVIET} | Q16: 2-1, barrage = 5-1, die 2, DR", "", TABLE),
        "and not in the first": (f"{SOVIET} | Q16: 2-1, barrage = 5-1, die 2, C", "violation", TABLE),
    },
    "dr-substitution-results": {
        "the table's highest die for an EX": (f"{SOVIET} | Q16: 2-1, die 3, defender takes DR", "", TABLE),
        "the table's lowest die for a C": (f"{SOVIET} | Q16: 2-1, die 2, defender takes DR", "", TABLE),
        "a die lower is an AR": (f"{SOVIET} | Q16: 2-1, die 1, defender takes DR", "violation", TABLE),
        "a defender lost after a DR": (f"{FIGHT}, EX, defender takes DR | 9i: eliminated", "ruling"),
    },
    "stavka-cost": {
        "paying 2 harms only the payer": (f"{SOVIET} | replacement points 3 | {STAVKA} for 2", "notice"),
        "paying nothing is one fault": (f"{SOVIET} | replacement points 0 | {STAVKA} for 0", "violation"),
        "STAVKA and 9 from 10": (f"{SOVIET} | replacement points 10 | {STAVKA} | 3A: replaced for 9", ""),
        "STAVKA and 10 from 10": (f"{SOVIET} | replacement points 10 | {STAVKA} | 3A: replaced for 10", "violation"),
    },
    "replacement-points": {
        "all the points, in a turn with no date": ("replacement points 5 | 3A: replaced for 5", ""),
        "one more may belong to another turn": ("replacement points 5 | 3A: replaced for 6", "unverified"),
    },
    "german-city-minimum": {
        "tested once a year, a shortfall before the year's last turn is no forfeit": (
            "Sep/Oct 1943, German impulse 2 | cities 9, 5 major | Soviet claims forfeit",
            "notice violation",
            {"city-test": "once-per-year"},
        ),
        "a resignation is the game's result": (f"{SOVIET} | Soviet resigns", "notice"),
        "a forfeit claimed in 1945 may rest on the last count of 1944": (
            "Jan/Feb 1945, German impulse 1 | Soviet claims forfeit",
            "unverified",
        ),
        "unless that count was met": (
            "Nov/Dec 1944, German impulse 2 | cities 7, 0 major"
            " | Jan/Feb 1945, German impulse 1 | Soviet claims forfeit",
            "violation",
        ),
        "one claimed a turn later cannot": ("Mar/Apr 1945, German impulse 1 | Soviet claims forfeit", "violation"),
    },
}

# In each, a line that cannot be read may hold the excuse.
EXCUSED = {
    "battlegroup-eligible-result": f"{FIGHT}, DS | {UNREAD} | {REMNANT}",
    "battlegroup-replacement-consumes": f"{AXIS} | {KG} | 9i: German infantry 4-4; replaced at K10 | {UNREAD}",
    "replacement-points": f"{SOVIET} | replacement points 5 | 3A: replaced for 6 | {UNREAD}",
}


@pytest.mark.parametrize(
    ("rule", "case"),
    [pytest.param(rule, case, id=f"{rule}: {name}") for rule, cases in CASES.items() for name, case in cases.items()],
)
def test_boundary(verdicts, rule, case):
    log, due, *settings = case
    assert verdicts(rule, log, *settings) == due


@pytest.mark.parametrize(("rule", "log"), EXCUSED.items(), ids=EXCUSED)
def test_an_unread_line_turns_a_violation_into_a_doubt(play, verdicts, rule, log):
    assert verdicts(rule, log.replace(f" | {UNREAD}", "")) == "violation"
    assert [finding.verdict for finding in play(log).findings if finding.rule == f"trc/{rule}"] == ["unverified"]


@pytest.mark.parametrize(
    ("log", "hex"),
    [
        (f"{AXIS} | 9i (4-2) K1-K2-K3-K4-K5", "K4"),
        (f"mountain K2 | {AXIS} | 9i (infantry 4-4) K1-K2-K3-K4", "K3"),
        (f"{FIGHT}, DE | {REMNANT}-Q13", "Q13"),
    ],
    ids=["past the factor", "past a mountain", "past a retreat of two"],
)
def test_the_picture_marks_the_first_hex_too_far(play, log, hex):
    (path,) = [finding.evidence for finding in play(log).findings if finding.evidence]
    assert path.cells[path.fault].label == hex


@pytest.mark.parametrize(
    ("date", "left_out"),
    [
        ("Jan/Feb 1944", []),
        ("Mar/Apr 1944", ["the Soviet turn of Jan/Feb 1944"]),
        ("May/June 1944", ["2 earlier Soviet turns of 1944"]),
    ],
)
def test_a_yearly_limit_names_the_earlier_turns_that_it_did_not_see(play, date, left_out):
    report = play(f"{date}, Soviet impulse 1 | {STAVKA}")
    assert [reason for rule, reason in report.not_checked if rule == "trc/stavka-once-per-year"] == [
        f"the files leave out {turns}, in which the year's limit may have been reached" for turns in left_out
    ]


@pytest.mark.parametrize(("in_1943", "is_offered"), [("", True), ("Q16: 2-1, barrage (range 3) = 5-1", False)])
def test_a_third_barrage_is_told_of_the_carry_over_only_if_one_was_saved(play, in_1943, is_offered):
    summers = ("May/June", "Jul/Aug", "Sep/Oct")
    shots = (f"{months} 1944, clear, Soviet impulse 1 | Q16: 2-1, barrage (range 3) = 5-1" for months in summers)
    findings = play(" | ".join(["Jul/Aug 1943, clear, Soviet impulse 1", in_1943, *shots])).findings
    (finding,) = [finding for finding in findings if finding.verdict == "violation"]
    assert "the 3rd barrage of 1944, after May/June 1944 and Jul/Aug 1944" in finding.message
    assert ("barrage-carry-over" in finding.help) == is_offered


def test_a_move_that_only_vassal_reports_is_a_ruling_where_a_typed_one_is_a_violation(audit):
    lines = [say(line) for line in ("game The Russian Campaign II", AXIS, AV)]
    for step, verdict in ((move(1, "39Pz", (11, 13), (11, 14)), "ruling"), (say("39Pz K13-K14"), "violation")):
        findings = audit(vlog([piece(1, "39Pz", 550, 650)], [*lines, step])).findings
        assert [(finding.rule, finding.verdict) for finding in findings] == [("trc/av-no-further-move", verdict)]
