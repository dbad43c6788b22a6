"""What a spoilt line, an unlogged turn or an undeclared name may and may not do to a verdict.

Logs are written as lines joined by ` | `, without the `game` line.
"""

import pytest
from click.testing import CliRunner

from auditor import catalog
from auditor.cli import cli

ORDERS = "Luftflotte 2: interdict 3rd Army x2 | XXIV Pz: special supply"
MAP = "grid odd rows east | river 22,30 | elsewhere clear | Soviet holds 21,0..60,60"
PANZERS = "XXIV Pz: German armoured corps; at 21,30; has 2 panzer"
FINNS = "region Finland 36,0..48,5 | VI Finnish: Finnish corps; at 46,5"
FACING = "4th Army: German hq; at 18,27 | 10th Army: Soviet army; at 22,27"
ADVANCE = "4th Army: move to 21,27"
END = "combat | save"


def text(log):
    return "\n".join(["game War in Russia", *log.split(" | ")])


@pytest.fixture
def verdicts(audit):
    """Those of one rule, or of all, on one file or several."""

    def run(*logs, rule="", **options):
        findings = audit(*map(text, logs), **options).findings
        assert "input/auditor-fault" not in [finding.rule for finding in findings]
        return [finding.verdict for finding in findings if finding.rule.startswith(rule)]

    return run


UNREADABLE_HEADINGS = [
    "Woche sechs, Achse",
    "turn sechs, Axis",
    "turn 6",
    "turn 5x, Axis",
    "trun 6 Axsi",
    "6, Axis, rain",
    "Axis, 6 March 1942",
    "Round 6: Axis, rain",
    "Zug 6: Achse",
    "Opening turn of the Axis",
    "Combat turn 6",
    "%%%",
]


@pytest.mark.parametrize("heading", [*UNREADABLE_HEADINGS, "Trun 6: Axis", "Turn six: Axis"])
@pytest.mark.parametrize("end", [END, "combat", "", f"{END} | XXIV Pz: at 1,1"])
def test_a_spoilt_heading_makes_no_violation_of_two_legal_turns(verdicts, heading, end):
    assert "violation" not in verdicts(f"turn 5, Axis | {ORDERS} | {end} | {heading} | {ORDERS} | {END}")


@pytest.mark.parametrize("heading", UNREADABLE_HEADINGS)
def test_after_a_save_an_unreadable_heading_starts_a_turn(verdicts, heading):
    assert verdicts(f"turn 5, Axis | {ORDERS} | {END} | {heading} | {ORDERS} | {END}") == ["error"]


@pytest.mark.parametrize("heading", ["", "# turn 6, Axis", "Woche 6: Axis"])
def test_orders_after_the_save_may_be_of_a_turn_that_lost_its_heading(verdicts, heading):
    found = verdicts(f"turn 5, Axis | {ORDERS} | {END} | {heading} | {ORDERS} | {END}", rule="wir/")
    assert found == ["unverified"] * 4  # two of air, the supply and the second combat phase


def test_the_turn_after_a_spoilt_heading_is_judged_again(verdicts):
    log = f"turn 5, Axis | {END} | Woche sechs | {END} | turn 7, Axis | XXIV Pz: special supply x2 | {END}"
    assert verdicts(log, rule="wir/") == ["violation"]


# A log that breaks a rule, the line in place of the {} that makes it legal, and slips for it that can still be read.
EXCUSES = {
    "a bridge": (f"{MAP} | {{}} | {PANZERS} | turn 1, Axis, clear | XXIV Pz: plot 66", "bridge 21,30 22,30 23,30"),
    "a hex that is held": (f"{MAP} | {PANZERS} | {{}} | turn 1, Axis, clear | XXIV Pz: plot 66", "Axis holds 22,30"),
    "another corps's plot, a turn earlier": (
        f"{MAP} | {PANZERS} | III Pz: German panzer corps; at 21,30 | turn 1, Axis, snow | {{}} | {END}"
        " | turn 2, Axis, clear | XXIV Pz: plot 66",
        "III Pz: plot 66",
    ),
    "a march, a turn earlier": (
        f"{MAP} | {PANZERS} | turn 1, Axis | {{}} | {END} | turn 2, Axis, clear | XXIV Pz: plot 66",
        "XXIV Pz: march to 10,10",
    ),
    "the weather": ("turn 1, Axis, clear | {} | A: plot 6 through enemy river", "turn 1, Axis, snow"),
    "the combat phase": (
        "A: German panzer corps; has 2 panzer | turn 1, Axis, snow | A: plot 666 | {} | A: has 1 panzer, 1 infantry",
        "combat",
    ),
    "a transfer": (
        "A: German panzer corps; has 1 panzer, 1 infantry | turn 1, Axis, snow | {} | A: plot 666",
        "B: transfer 2 panzer to A",
    ),
    "a corps that is disbanded": (
        "turn 1, Axis | A: special supply | {} | A: German corps; special supply",
        "A: disbanded",
    ),
    "a change of kind": ("A: German corps | turn 1, Axis, snow | {} | A: plot 666", "A: German armoured corps"),
    "a change of parent": (
        "A: German corps; under West Front | turn 1, Axis | {} | B: transfer 1 Finnish infantry to A",
        "A: change hq to Centre",
    ),
    "an enemy's retreat": (
        f"{FACING} | turn 1, Axis | turn 1, Soviet | {{}} | turn 2, Axis | {ADVANCE}",
        "10th Army: march to 30,27",
        "10th Amry: march to 30,27",
    ),
    "an HQ's retreat": (
        f"{PANZERS} | Western Front: Soviet hq; at 22,30 | turn 1, Soviet | {{}}",
        "Western Front: move to 30,30",
        "Westen Front: move to 30,30",
    ),
    "an HQ's retreat, under a new name": (
        f"{PANZERS} | Western Front: Soviet hq; at 22,30 | turn 1, Soviet | Western Front: rename to Don Front | {{}}",
        "Don Front: move to 30,30",
        "Don Frnot: move to 30,30",
    ),
    "a friend's advance into the enemy's hex": (
        f"{FACING} | A: German corps | turn 1, Axis | combat | {{}} | turn 1, Soviet | turn 2, Axis | {ADVANCE}",
        "A: reached 22,27",
    ),
    "an HQ's return from the Urals": (
        "Ural HQ: beyond the Urals | turn 1, Soviet | {} | Ural HQ: at 40,20; interdict A",
        "Ural HQ: move to 40,20",
    ),
    "a provocation": (
        f"{FINNS} | turn 1, Soviet | {{}} | turn 2, Axis | VI Finnish: static attack 47,6",
        "7th Army: static attack VI Finnish",
        "7th Army: static attack VI Finish",
    ),
    "the fall of Leningrad": (
        f"{FINNS} | turn 1, Axis | combat | {{}} | turn 2, Axis | VI Finnish: static attack 47,6",
        "Axis captures Leningrad",
        "Axis captures Lenningrad",
    ),
    "a report": (
        "turn 1, Axis | combat | Axis captures Kharkov with 1 tank factory | turn 1, Soviet | {}",
        "report Kharkov lost with 1 tank factory",
        "report Kharkow lost with 1 tank factory",
    ),
    "a pocket's end, logged after the save": (
        f"turn 1, Soviet | 3rd Army: reported cut off | turn 3, Axis | {END} | {{}} | turn 3, Soviet",
        "3rd Army: destroyed",
    ),
    "the last column": (
        "east edge 75 | {} | Ural HQ: Soviet hq; at 72,20 | turn 1, Axis | A: attack airfield Ural HQ",
        "east edge 90",
    ),
}


def spoilt(line):
    """With stray marks, with no colon, and with each letter of each word changed or left out."""
    yield from ("zzz qqq %", f"{line} ;%", line.replace(":", "") + " %" * (":" not in line))
    for index, letter in enumerate(line):
        if letter.isalpha():
            yield from (f"{line[:index]}q{line[index + 1 :]}", line[:index] + line[index + 1 :])


@pytest.mark.parametrize("case", EXCUSES.values(), ids=EXCUSES)
def test_a_misspelt_line_causes_no_violation_in_its_turn_or_a_later_one(verdicts, case):
    log, line, *readable = case
    assert "violation" in verdicts(log.format(""))
    assert "violation" not in verdicts(log.format(line))
    for slip in spoilt(line):
        assert not {"error", "violation"} <= set(verdicts(log.format(slip))), slip
    for slip in readable:
        assert not {"error", "violation"} & set(verdicts(log.format(slip))), slip


@pytest.mark.parametrize(
    "slip",
    ["III Pz: plot 06x66", "Geyr plot 66", "III Pz: specail supply", "A: bomb Minsk x500", "factories 3 light;%"],
)
def test_a_slip_about_something_else_leaves_a_violation_standing(verdicts, slip):
    log = f"{MAP} | {PANZERS} | turn 1, Axis, clear | {slip} | XXIV Pz: plot 66 | {END}"
    assert verdicts(log) == ["error", "violation"]


def test_a_line_may_be_spoilt_in_its_name_and_in_its_order_at_once(verdicts):
    log = f"{PANZERS} | Western Front: Soviet hq; at 22,30 | turn 1, Soviet | Westen Front: move to 30;30"
    assert verdicts(log, rule="wir/hq-front-line") == ["unverified"]


def test_what_is_stated_again_after_a_slip_is_sure_again(verdicts):
    log = "A: German panzer corps | turn 1, Axis, snow | A: hsa 2 panzer | A: has 1 panzer, 1 infantry; plot 666"
    assert verdicts(log, rule="wir/armour-mix") == ["violation"]


def test_the_position_does_not_show_what_an_unread_line_may_have_changed(audit):
    unit = audit(text(f"{PANZERS} | XXIV Pz: at 40;7")).replay.position()["units"]["XXIV Pz"]
    assert (unit["at"], unit["divisions"]) == (None, None)


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ([f"{FACING} | turn 1, Axis | turn 1, Soviet | turn 2, Axis | {ADVANCE}"], "violation"),
        ([f"{FACING} | turn 1, Axis | turn 2, Axis | {ADVANCE}"], "unverified"),
        ([f"{FACING} | turn 1, Axis | turn 1, Soviet | turn 3, Axis | {ADVANCE}"], "unverified"),
        ([f"{FACING} | turn 1, Axis | turn 2, Axis | 10th Army: at 22,27 | {ADVANCE}"], "violation"),
        ([f"{FACING} | turn 1, Axis", f"10th Army: at 22,27 | turn 2, Axis | {ADVANCE}"], "violation"),
        ([FACING, f"turn 1, Axis | {ADVANCE}"], "violation"),
        ([FACING, f"turn 2, Axis | {ADVANCE}"], "unverified"),
        ([f"first side Soviet | {FACING}", f"turn 1, Axis | {ADVANCE}"], "unverified"),
        ([f"{FACING} | turn 4, Axis | {ADVANCE}"], "violation"),
    ],
    ids=[
        "every turn logged",
        "one side's turns alone",
        "a whole game turn left out",
        "restated in the turn",
        "restated above the turn",
        "a set-up file, then turn 1",
        "a set-up file, then turn 2",
        "a set-up file, then the second side's turn",
        "a set-up above a later turn's heading",
    ],
)
def test_a_hex_goes_stale_in_a_turn_of_its_owner_that_is_not_logged(verdicts, files, verdict):
    assert verdicts(*files, rule="wir/hq-front-line") == [verdict]


@pytest.mark.parametrize(
    ("rule", "units", "orders"),
    [
        ("urals-attack", "east edge 75 | Ural HQ: Soviet hq; at 73,20", "A: attack airfield Ural HQ"),
        ("urals-attack", "Ural HQ: beyond the Urals", "A: attack airfield Ural HQ"),
        ("attacks-per-target", FACING, "A: interdict 10th Army x2 | B: interdict 22,27 x2"),
        ("finnish-outside-finland", f"{FINNS} | B: Soviet army; at 47,6", "VI Finnish: static attack B"),
        ("finnish-outside-finland", f"{FINNS} | B: Soviet army; at 49,5", "VI Finnish: at 48,5; plot 6"),
    ],
)
def test_each_rule_that_needs_an_enemy_hex_doubts_a_stale_one(verdicts, rule, units, orders):
    log = f"{units} | turn 1, Axis | {{}} | turn 2, Axis | {orders}"
    assert verdicts(log.format("turn 1, Soviet"), rule=f"wir/{rule}") == ["violation"]
    assert verdicts(log.format(""), rule=f"wir/{rule}") == ["unverified"]


@pytest.mark.parametrize("target", ["10th Army", "22,27"])
def test_a_count_needs_no_hex_while_the_target_is_named_in_one_way(verdicts, target):
    log = f"{FACING} | turn 1, Axis | turn 2, Axis | A, B: interdict {target} x2"
    assert verdicts(log, rule="wir/attacks-per-target") == ["violation"]


@pytest.mark.parametrize(("turn", "verdict"), [(2, "violation"), (3, "unverified")])
def test_a_sides_own_hexes_go_stale_only_if_its_own_turn_is_left_out(verdicts, turn, verdict):
    log = f"{MAP} | {PANZERS} | turn 1, Axis | turn {turn}, Axis, clear | XXIV Pz: plot 66"
    assert verdicts(log, rule="wir/river-crossing") == [verdict]


def test_a_stale_hex_is_still_shown_and_a_pass_that_rests_on_it_is_listed(audit):
    report = audit(text(f"{FACING} | turn 1, Axis | turn 2, Axis"))
    assert report.replay.position()["units"]["10th Army"]["at"] == "22,27"
    assert "not logged" in dict(report.not_checked)["wir/hq-front-line"]


@pytest.mark.parametrize(("turn", "is_listed"), [(2, False), (3, True)])
def test_a_garrison_that_passes_on_a_stale_hex_is_listed(audit, turn, is_listed):
    garrisons = "A: Soviet army; at 40,7; has 3 rifle | B: Soviet army; at 40,6; has 1 rifle"
    report = audit(text(f"{garrisons} | turn 1, Soviet | turn {turn}, Soviet"))
    assert ("wir/leningrad-garrison" in dict(report.not_checked)) == is_listed


@pytest.mark.parametrize(
    ("since", "is_accused"),
    [
        ("Ural HQ: at 73,20", True),
        ("Ural HQ: at 40,20", False),
        ("Ural HQ: expected at 40,20; at 40,20", False),
        ("send Ural HQ to Stavka", False),
    ],
)
def test_beyond_the_urals_holds_only_while_the_hq_stays_where_it_was(verdicts, since, is_accused):
    log = f"Ural HQ: beyond the Urals; at 73,20 | turn 1, Soviet | {since} | Ural HQ: interdict A"
    assert ("violation" in verdicts(log, rule="wir/urals-training")) == is_accused


def test_a_sealed_turn_shows_no_moves(audit, tmp_path):
    soviet = tmp_path / "soviet.turn"
    soviet.write_text(text(f"turn 1, Soviet | {END}"))
    CliRunner().invoke(cli, ["seal", str(soviet), "--output", str(receipt := tmp_path / "soviet.receipt")])
    report = audit(text(f"{FACING} | turn 1, Axis | turn 2, Axis | {ADVANCE}"), receipt)
    (finding,) = [finding for finding in report.findings if finding.rule == "wir/hq-front-line"]
    assert finding.verdict == "unverified"
    assert "sealed" in finding.message


@pytest.mark.parametrize(
    ("first", "declaration", "second"),
    [
        ("interdict 3rd Army", "3rd Army: Soviet army", "interdict 3rd Army"),
        ("interdict Soviet 3rd Army", "3rd Army: Soviet army", "interdict 3rd Army"),
        ("attack airfield Front", "Front: Soviet hq; at 9,9", "attack airfield Front"),
        ("bomb Minsk", "city Minsk 23,28", "bomb Minsk"),
        ("bomb 3rd Army", "3rd Army: Soviet army", "bomb 3rd Army"),
        ("interdict Minsk", "city Minsk 23,28", "interdict Minsk"),
        ("air supply XXIV Pz", "XXIV Pz: German corps", "air supply XXIV Pz"),
    ],
)
@pytest.mark.parametrize("place", range(4), ids=["before", "between", "after", "never"])
def test_a_target_counts_the_same_whether_or_not_it_was_declared(audit, first, declaration, second, place):
    lines = [f"A: {first} x2", f"A: {second} x2"]
    lines[place:place] = [declaration] * (place < 3)
    settings = {"wir/missions-per-hq.mission_scope": "per turn and per target"}
    findings = audit(text(" | ".join(["turn 5, Axis", *lines])), settings=settings).findings
    due = {"wir/missions-per-hq"} | (set() if "supply" in first else {"wir/attacks-per-target"})
    assert {finding.rule for finding in findings if finding.verdict == "violation"} == due


def test_a_declared_city_and_a_declared_unit_of_one_name_are_two_targets(verdicts):
    log = "city Minsk 23,28 | Minsk: Soviet hq | turn 5, Axis | A: bomb Minsk x2; attack airfield Minsk x2"
    assert verdicts(log, rule="wir/attacks-per-target") == []


RULES = [rule for rule in catalog.all_rules() if rule.id.startswith("wir/")]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_switching_a_rule_off_changes_no_other_finding_and_no_position(audit, rule):
    on, off = (audit(rule.illegal, settings={f"{rule.id}.enabled": enabled}) for enabled in (True, False))
    assert [finding for finding in on.findings if finding.rule != rule.id] == off.findings
    assert on.replay.position() == off.replay.position()


@pytest.mark.parametrize(
    ("name", "typed", "verdict"),
    [
        ("10A", "10 A", None),
        ("10 A", "10-A", None),
        ("X Gd", "XGd", None),
        ("3Gd", "3dG", "unverified"),
        ("3Shock", "3 Shok", "unverified"),
        ("10A", "11 A", "violation"),
        ("XI Gd", "IX Gd", "violation"),
    ],
)
def test_a_slip_in_a_short_name_leaves_no_old_hex_to_accuse_the_enemy(verdicts, name, typed, verdict):
    log = f"{FACING.replace('10th Army', name)} | turn 1, Soviet | {typed}: march to 30,27 | turn 2, Axis | {ADVANCE}"
    assert verdicts(log, rule="wir/hq-front-line") == ([verdict] if verdict else [])


@pytest.mark.parametrize(
    ("taken", "told", "verdict"),
    [
        ("2 tank, 1 artillery", "1 artillery, 2 takn", "unverified"),
        ("2 tank, 1 artilery", "1 artillery, 2 tank", "unverified"),
        ("2 T-34", "2 pnazer", "unverified"),
        ("2 tank", "1 takn", "violation"),
        ("2 tank", "2 artillery", "violation"),
    ],
)
def test_a_misspelt_type_of_factory_is_no_false_report(verdicts, taken, told, verdict):
    capture = f"turn 8, Axis | Axis captures Kharkov with {taken} factories"
    log = f"{capture} | turn 8, Soviet | report Kharkov lost with {told} factories"
    assert verdicts(log, rule="wir/factory-report") == [verdict]


@pytest.mark.parametrize(
    ("rule", "setup", "orders", "restated"),
    [
        ("river-crossing", MAP, f"{PANZERS}; plot 66", "Soviet holds 22,30"),
        ("river-crossing", MAP, f"{PANZERS}; plot 66", "Soviet holds 22,0..60,60"),
        ("rough-terrain-stop", MAP.replace("river", "swamp"), f"{PANZERS}; plot 66", "Soviet holds 22,30"),
        (
            "finnish-outside-finland",
            FINNS,
            "B: Soviet army; at 47,6 | VI Finnish: at 46,5; static attack B",
            "Soviet holds Leningrad",
        ),
    ],
)
def test_who_holds_a_hex_goes_stale_in_a_turn_in_which_it_may_have_fallen(verdicts, rule, setup, orders, restated):
    def after(number, line=""):
        log = f"{setup} | turn 1, Axis | turn 1, Soviet | turn {number}, Axis, clear | {line} | {orders}"
        return verdicts(log, rule=f"wir/{rule}")

    assert (after(2), after(9), after(9, restated)) == (["violation"], ["unverified"], ["violation"])
