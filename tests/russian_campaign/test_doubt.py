"""What an unread line or a missing turn puts in doubt, and what it leaves standing."""

import pytest

from auditor.catalog import all_rules
from auditor.core.events import as_json
from tests.vassal.recorder import move, piece, say, vlog

AXIS = "Jul/Aug 1943, clear, German impulse 1"
SOVIET = "Jul/Aug 1943, clear, Soviet impulse 1"
LATER = "Sep/Oct 1943, clear, German impulse 1"
AV = "K14: 39Pz v 3A, 30-3 = 10-1, AV"
SHOT = "2-1, barrage (range 3) = 5-1"
KG = "KG1: German infantry battlegroup 1-4; at K10"
PAIR = "KG1, KG2: German infantry battlegroup; at K10 | 9i: German infantry 4-4; eliminated"
ROUND = f"{AXIS} | LINE | Soviet impulse 1 | {LATER}"
TABLE = {"russian-campaign-2.results-table": {"2-1": "C C C C C C", "5-1": "DR DR DR DR DR DR"}}


def said(report):
    return {finding.verdict for finding in report.findings}


def spoilt(line):
    """Ways to spoil a line, from one stray mark to nothing left of it."""
    return [f"{line} %", f"?? {line}", f"{line[:1]}%{line[2:]}", f"{line[:-2]}%{line[-1:]}", "zzz qqq %"]


@pytest.mark.parametrize(
    "heading",
    [
        *spoilt(LATER),
        "Sep/Okt 1943: German",
        "Runde 15: Achse",
        "T15: Achse",
        "2nd: Achse, 9-10/43",
        "impluse: 2",
        "39Pz K12-K13 German impulse 2",
    ],
)
def test_an_unreadable_heading_merges_no_impulses(play, heading):
    report = play(f"Jul/Aug 1941, German impulse 1 | {AV} | {heading} | 39Pz K13-K14 | K16: 39Pz v 4A, 2-1")
    assert [(finding.verdict, finding.line) for finding in report.findings] == [("error", 4)]


# Each log is legal only thanks to its LINE.
NEEDED_LINES = {
    "a new turn's barrage": (
        f"Jul/Aug 1944, clear, Soviet impulse 1 | Q16: {SHOT} | LINE | Q20: {SHOT}",
        "Sep/Oct 1944, clear, Soviet impulse 1",
    ),
    "a new turn's points": (
        f"{SOVIET} | replacement points 5 | 3A: replaced for 5 | LINE | 4A: replaced for 5",
        "Sep/Oct 1943, Soviet impulse 1",
    ),
    "a new year": (
        "Nov/Dec 1942, Soviet impulse 1 | LINE | impulse 2 | Q16: 2-1, die 3, C, defender takes DR",
        "Jan/Feb 1943, Soviet impulse 1",
    ),
    "the date before a gap": (f"LINE | STAVKA: at K1 | {SOVIET} | STAVKA: replaced", "Jan/Feb 1943, Soviet impulse 1"),
    "an enemy's move": (
        f"{KG} | 3Gd: at K12 | {SOVIET} | LINE | impulse 2 | {LATER} | KG1 K10-K11",
        "3Gd K12-K13-K14",
    ),
    "a move before a stay": (
        f"{KG} | 3Gd: at K12 | {SOVIET} | LINE | 3Gd: stays | impulse 2 | {LATER} | KG1 K10-K11",
        "3Gd K12-K13-K14",
    ),
    "a service": (f"{ROUND} | KG1 (German 1-4) K1-K2 (zoc)", "KG1: SS battlegroup; at K1"),
    "a type": (f"9i: German infantry | mountain K2 | {ROUND} | 9i K1-K2-K3", "9i: German mountain"),
    "a factor": (f"9i: German 4-4 | {ROUND} | K4: 9i v 3A, 6-3 = 2-1", "9i: 6-4"),
    "a terrain": (f"9i: German infantry | mountain K2 | {ROUND} | 9i K1-K2-K3", "clear K2"),
    "a grid": (
        f"grid odd rows east | LINE | {SOVIET} | Q16: 2-1, barrage (STAVKA R11) = 5-1",
        "grid even rows east",
    ),
    "an entry hex": (f"German entry hexes A1 | {ROUND} | 9i: German; replaced at B1", "German entry hexes B1"),
    "a battlegroup to enter on": (
        f"German entry hexes A1 | {ROUND} | 9i: German infantry; replaced at K10 | KG1: removed",
        KG,
    ),
    "a major city": (
        "LINE | May/June 1944, German impulse 2 | cities Kiev, Rostov*, Gorki*, Riga* | Soviet impulse 1 | 3A K1-K2",
        "major city Kiev M14",
    ),
    "an optional rule": (
        f"LINE | {PAIR} | {AXIS} | combat | KG1, KG2: combine into 9i",
        "rules russian-campaign-2-combining",
    ),
    "a shift": (f"{SOVIET} | Q16: 2-1 | LINE | Q16: die 2, DR", "Q16: barrage (range 3) = 5-1"),
    "a leader's escape": (
        f"Hitler: 1-3; at K1 | {SOVIET} | K1: 3-1, die 3, EX | LINE | {LATER} | Hitler K3-K4",
        "K1: defender takes DR to K3",
    ),
    "a leader's escort": (
        f"Hitler: 1-3; at K1 | {AXIS} | LINE | Hitler: stays at K1 | impulse 2 | {SOVIET} | K1: 2-1, die 3, D1"
        f" | {LATER} | Hitler K3-K4",
        "9i: German infantry; move to K1",
    ),
    "a second battle": (
        f"{SOVIET} | Q16: 3Gd v 9i (German 4-4), 2-1, die 1, C | LINE | 9i: leaves battlegroup",
        "Q18: 5Gd v 9i, 3-1, die 6, DE",
    ),
}


@pytest.mark.parametrize(("log", "line"), NEEDED_LINES.values(), ids=NEEDED_LINES)
def test_a_spoilt_line_causes_no_violation_then_or_later(play, log, line):
    settings = TABLE if "barrage" in line else {}
    assert "violation" in said(play(log.replace("LINE", "# nothing"), settings=settings))
    assert not said(play(log.replace("LINE", line), settings=settings)) & {"violation", "error"}
    for text in spoilt(line):
        assert "violation" not in said(play(log.replace("LINE", text), settings=settings)), text


@pytest.mark.parametrize("line", ["9i: mvoe to K4", "10i P14-P15-", "11i: German infantyr; at K1", "M20: 2-1, dei 3 %"])
def test_a_line_about_other_units_leaves_a_violation_standing(play, line):
    log = f"9i: German | {AXIS} | 39Pz: German armor 8-7 | {line} | Q16: 39Pz v 3A, 9-4 = 2-1 | {AV} | 39Pz K13-K14"
    violations = {finding.rule for finding in play(log).findings if finding.verdict == "violation"}
    assert violations == {"trc/odds", "trc/av-no-further-attack", "trc/av-no-further-move"}


def test_a_fact_that_is_restated_after_an_unread_line_is_sure_again(play):
    log = f"{AXIS} | zzz % | {LATER} | 9i: German 4-4 | K4: 9i v 3A, 6-3 = 2-1"
    assert said(play(log)) >= {"error", "violation"}


def test_a_stray_mark_after_a_whole_statement_is_an_unreadable_line(play):
    assert [finding.rule for finding in play("German objectives met %").findings] == ["input/unreadable-line"]


@pytest.mark.parametrize(
    ("remark", "due"),
    [
        ("impluse 2", set()),
        ("Sep/Okt 1943, clear, German impulse 1", set()),
        ("turn 14 was no fun", {"violation"}),
        ("back in 5", {"violation"}),
    ],
)
def test_a_misspelt_heading_in_a_chat_merges_no_impulses(audit, remark, due):
    lines = ["game The Russian Campaign II", AXIS, AV, remark, "39Pz K13-K14"]
    assert said(audit(vlog([piece(1, "39Pz", 550, 650)], list(map(say, lines))))) & {"violation"} == due


@pytest.mark.parametrize(
    ("headings", "due"),
    [
        (f"{AXIS} | impulse 2 | Soviet impulse 1 | impulse 2 | {LATER}", "violation"),
        (f"{AXIS} | Soviet impulse 1 | impulse 2 | Sep/Oct 1943 | German impulse 1", "violation"),
        ("German impulse 1 | Soviet impulse 1 | impulse 2 | German impulse 1", "violation"),
        (f"Jul/Aug 1943, German | Soviet | {LATER}", "violation"),
        ("Mar/Apr 1943, mud, German impulse 1 | Soviet impulse 1 | May/June 1943, German impulse 1", "violation"),
        (f"{SOVIET} | weather mud | {LATER}", "violation"),
        (f"{SOVIET} | weather light mud | {LATER}", "unverified"),
        (f"{SOVIET} | weather snow | {LATER}", "unverified"),
        (f"{AXIS} | Soviet impulse 1 | Sep/Oct 1943 | German impulse 1", "unverified"),
        ("German impulse 1 | Soviet impulse 1 | German impulse 1", "unverified"),
        (f"{AXIS} | {LATER}", "unverified"),
        (f"{AXIS} | Soviet impulse 2 | {LATER}", "unverified"),
        (f"{AXIS} | impulse 2 | German impulse 1", "unverified"),
        ("German impulse 1 | impulse 2 | German impulse 1", "unverified"),
        ("turn 14 | turn 15", "unverified"),
        (f"{AXIS} | Sep/Oct 1943", "unverified"),
    ],
)
def test_an_enemys_hex_goes_stale_when_his_turn_is_not_logged(verdicts, headings, due):
    log = f"3Gd: at K12 | {KG} | {headings} | LINE | KG1 K10-K11"
    assert verdicts("battlegroup-no-enemy-zoc", log.replace("LINE", "# nothing")) == due
    assert verdicts("battlegroup-no-enemy-zoc", log.replace("LINE", "3Gd: at K12")) == "violation"


def test_a_move_report_after_a_forfeit_may_be_no_play(audit):
    lines = ["game The Russian Campaign II", "Jul/Aug 1943, German impulse 2", "cities 9/5", "Soviet impulse 1"]
    steps = [*map(say, lines), move(1, "39Pz", (11, 13), (11, 14)), say("3A K1-K2")]
    findings = audit(vlog([piece(1, "39Pz", 550, 650)], steps)).findings
    assert [finding.verdict for finding in findings] == ["notice", "ruling", "violation"]


def test_a_stale_hex_far_away_clears_no_move(verdicts):
    assert verdicts("battlegroup-no-enemy-zoc", f"3Gd: at K20 | {KG} | {AXIS} | {LATER} | KG1 K10-K11") == "unverified"


@pytest.mark.parametrize(
    ("headings", "stale"),
    [(AXIS, []), (f"{AXIS} | Soviet impulse 1", ["KG1"]), (f"{SOVIET} | {LATER}", ["3Gd"])],
)
def test_a_missing_second_impulse_unsettles_only_that_sides_units_on_the_map(play, headings, stale):
    units = play(f"3Gd: at K12 | 5Gd: eliminated | {KG} | {headings}").replay.position()["units"]
    assert [unit["name"] for unit in units if unit["in_doubt"]] == stale


@pytest.mark.parametrize(
    "journey",
    [
        f"{AXIS} | KG1 K10-K9{{}}-K8{{}}",
        f"{SOVIET} | K10: 7Gd v KG1, 2-1, die 3, DR, retreats K10-K9{{}}-K8{{}}",
        f"{SOVIET} | K4: 7Gd v 9i (German 4-4), 3-1, die 6, DE | 9i: leaves battlegroup, retreats K4-K3{{}}-K2{{}}",
    ],
    ids=["move", "retreat", "remnant"],
)
@pytest.mark.parametrize(
    ("other", "mark", "reasons"),
    [
        ("5Gd: expected at T30", "", ["5Gd is only expected to be there"]),
        ("5Gd: expected at T30", " (no zoc)", []),
        ("5Gd: at T30", "", []),
        ("STAVKA: expected at T30", "", []),
        ("10i: German; expected at T30", "", []),
    ],
)
def test_a_path_is_not_checked_while_any_enemys_hex_is_stale(play, journey, other, mark, reasons):
    report = play(f"3Gd: at K20 | {other} | {KG} | {journey.format(mark, mark)}")
    assert not said(report) & {"violation", "error"}
    assert [reason for rule, reason in report.not_checked if rule == "trc/battlegroup-no-enemy-zoc"] == reasons


def test_no_missing_turn_brings_a_leader_back(verdicts):
    assert verdicts("leaders-not-replaceable", f"{AXIS} | Hitler: eliminated | {LATER} | Hitler: at K1") == "violation"


def test_switching_a_rule_off_changes_nothing_else(audit, root):
    path = root / "samples/russian-campaign/faulty.turn"
    whole = audit(path)
    for rule in (rule.id for rule in all_rules() if rule.pack == "russian-campaign-2"):
        report = audit(path, settings={f"{rule}.enabled": False})
        others = [as_json(finding) for finding in whole.findings if finding.rule != rule]
        assert [as_json(finding) for finding in report.findings if finding.rule.startswith("trc/")] == others
        assert report.replay.position() == whole.replay.position()


@pytest.mark.parametrize("heading", ["Jul/Aug: Soviet", "T20: Soviet", "Juli 1944: Russian", "Juli, klar: Axis"])
@pytest.mark.parametrize("before", ["May/June 1944, clear, Soviet impulse 1", "Juli: German | T20: German"])
def test_a_name_that_is_given_only_a_side_may_be_a_heading(play, before, heading):
    report = play(f"{before} | Q16: {SHOT} | {AV} | {heading} | Q12: {SHOT} | 39Pz K13-K14")
    assert said(report) == {"notice", "unverified"}


@pytest.mark.parametrize("line", ["5Gd: Soviet | 5Gd: at A1", "5Gd: Soviet infantry", "5Gd: Guards", "5i: Finnish"])
def test_a_unit_that_is_briefly_described_is_no_heading(verdicts, line):
    log = f"May/June 1944, clear, Soviet impulse 1 | Q16: {SHOT} | {line} | Q12: {SHOT}"
    assert verdicts("barrage-once-per-turn", log) == "violation"


@pytest.mark.parametrize(
    ("name", "lines", "due"),
    [
        ("3 Guards", "3 Gaurds: move K14-K17", "unverified"),
        ("3 Guards", "3Guads: move K14-K17", "unverified"),
        ("3Gd", "3dG K14-K17", "unverified"),
        ("3Gd", "3dG: eliminated", "unverified"),
        ("3Gd", "3dG K15-K14 | 3Gd K14-K17", "unverified"),
        ("3Gd", "3dG: at K17 | 3Gd K17-K14 | 3dG K14-K17", "unverified"),
        ("3Gd", "3dG: at K17 | 3Gd K17-K14", "violation"),
        ("3Gd", "4Gd K15-K17", "violation"),
        ("3GT", "3TG: Soviet armor | 3TG K15-K17", "violation"),
    ],
)
def test_a_misspelt_unit_leaves_no_old_hex_to_accuse_the_enemy(verdicts, name, lines, due):
    log = f"{name}: Soviet infantry; at K14 | {KG} | {SOVIET} | {lines} | impulse 2 | {LATER} | KG1 K10-K11-K12-K13"
    assert verdicts("battlegroup-no-enemy-zoc", f"grid odd rows east | {log}") == due
