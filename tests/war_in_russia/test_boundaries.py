"""Both sides of each limit, and the line between a proven fault and a missing fact. The verdicts are model-labelled.

Logs are written as lines joined by ` | `, without the `game` line.
"""

import pytest

AXIS = "turn 5, Axis, clear"
SOVIET = "turn 5, Soviet, clear"
GRID = "grid odd rows east"
PANZERS = "XXIV Pz: German armoured corps; has 2 panzer"
FRONT = f"{PANZERS}; at 20,30 | 13th Army: Soviet army; at 21,30"
FINLAND = f"{GRID} | elsewhere clear | region Finland 36,0..48,5 | region South of Svir 43,7..60,10"
RELEASED = f"{FINLAND} | Axis holds Leningrad"
URALS = f"{GRID} | east edge 75 | Ural HQ: Soviet hq; at 73,20"
POCKET = f"{GRID} | 3rd Army: Soviet army; at 10,10 | turn 10, Soviet | 3rd Army: reported cut off | turn 11, Axis"
DUE = "turn 11, Soviet | turn 12, Axis | combat"
EIGHT_AND_FOUR = "turn 7, Soviet | factories 8 medium, 4 heavy | turn 8, Axis | combat"
KHARKOV = "turn 8, Axis | combat | Axis captures Kharkov with"

CASES = {
    "attacks-per-target": {
        "a plot into the target as the third attack": (
            f"{FRONT} | {AXIS} | Luftflotte 2: interdict 13th Army x2 | XXIV Pz: plot 6",
            "",
        ),
        "as the fourth": (f"{FRONT} | {AXIS} | Luftflotte 2: interdict 13th Army x3 | XXIV Pz: plot 6", "ruling"),
        "as the fourth, where ground attacks count": (
            f"{FRONT} | {AXIS} | Luftflotte 2: interdict 13th Army x3 | XXIV Pz: plot 6",
            "violation",
            {"ground_attacks": "counted"},
        ),
        "a plot that meets the target on some grids only": (
            f"{PANZERS}; at 20,30 | 13th Army: Soviet army; at 20,31 | {AXIS} | Luftflotte 2: interdict 13th Army x3"
            " | XXIV Pz: plot 3",
            "",
        ),
        "counted by hex, each target without one is asked for once": (
            f"{AXIS} | Luftflotte 2: interdict 3rd Army x2; interdict 4th Army",
            "unverified unverified",
            {"target_key": "hex"},
        ),
    },
    "missions-per-hq": {
        "four supply flights, where only attacks are limited": (
            f"{AXIS} | Luftflotte 2: air supply XXIV Pz x4",
            "",
            {"limited_missions": "attacks only"},
        ),
        "four attacks under that reading": (
            f"{AXIS} | Luftflotte 2: interdict 3rd Army x2; interdict 4th Army x2",
            "violation",
            {"limited_missions": "attacks only"},
        ),
    },
    "heavy-tank-factories": {
        "an excess after a capture, with no heavy factory added": (
            f"{EIGHT_AND_FOUR} | Axis captures Kharkov with 2 medium factories | turn 8, Soviet"
            " | factories 6 medium, 4 heavy",
            "notice",
        ),
        "with one added": (
            "turn 7, Soviet | factories 8 medium, 3 heavy | turn 8, Axis | combat"
            " | Axis captures Kharkov with 2 medium factories | turn 8, Soviet | factories 6 medium, 4 heavy",
            "violation",
        ),
        "a capture that does not say what was taken may explain it": (
            f"{EIGHT_AND_FOUR} | Axis captures Kharkov | turn 8, Soviet | factories 6 medium, 4 heavy",
            "unverified",
        ),
    },
    "factory-report": {
        "a report one turn late, where the turn due is not given": (
            f"{KHARKOV} 2 tank factories | turn 9, Soviet | report Kharkov lost with 2 tank factories",
            "unverified",
        ),
        "a report that comes before it is due": (
            f"{KHARKOV} 2 tank factories | turn 8, Soviet | report Kharkov lost with 2 tank factories",
            "",
            {"factory_notice_by": 2},
        ),
        "no report, and the turn due is not given": (f"{KHARKOV} 2 tank factories | turn 9, Axis", "unverified"),
        "the number matches a capture that gives no types": (
            f"{KHARKOV} 3 factories | turn 8, Soviet | report Kharkov lost with 2 tank, 1 artillery factories",
            "",
        ),
        "the number is one short of it": (
            f"{KHARKOV} 3 factories | turn 8, Soviet | report Kharkov lost with 2 tank factories",
            "violation",
        ),
        "an Axis report is not compared": (f"{AXIS} | report Kiev lost with 1 tank factory", ""),
        "unless the duty is mutual": (
            f"{AXIS} | report Kiev lost with 1 tank factory",
            "unverified",
            {"duty": "mutual"},
        ),
    },
    "finnish-row-limit": {
        "a corps stated on row 11": (f"{RELEASED} | {AXIS} | II Finnish: Finnish corps; at 45,11", ""),
        "a corps stated on row 12": (f"{RELEASED} | {AXIS} | II Finnish: Finnish corps; at 45,12", "ruling"),
        "on row 12 before release": (f"{FINLAND} | {AXIS} | II Finnish: Finnish corps; at 45,12", "ruling"),
        "unless the limit starts with release": (
            f"{FINLAND} | {AXIS} | II Finnish: Finnish corps; at 45,12",
            "",
            {"before_release": False},
        ),
        "an HQ moves to row 11": (f"{RELEASED} | Mannerheim: Finnish hq | {AXIS} | Mannerheim: move to 45,11", ""),
        "an HQ moves to row 12": (
            f"{RELEASED} | Mannerheim: Finnish hq | {AXIS} | Mannerheim: move to 45,12",
            "ruling",
        ),
    },
    "finnish-outside-finland": {
        "a unit of no stated nation that stands in Finland may be Finnish": (
            f"{FINLAND} | {AXIS} | II Corps: at 46,5; static attack 47,6",
            "unverified",
        ),
        "one that stands elsewhere is not taken for Finnish": (
            f"{FINLAND} | {AXIS} | II Corps: at 20,30; static attack 21,30",
            "",
        ),
        "a static attack from the map's top row, with Finland all round": (
            f"{FINLAND} | II Finnish: Finnish corps; at 40,0 | {AXIS} | II Finnish: plot S",
            "",
        ),
        "one that may strike a hex of the top row outside Finland": (
            f"{GRID} | region Finland 36,1..48,5 | II Finnish: Finnish corps; at 40,1 | {AXIS} | II Finnish: plot S",
            "unverified",
        ),
    },
    "leningrad-garrison": {
        "a city that the Axis holds needs none": (
            f"Axis holds 40,6 | 42nd Army: Soviet army; at 40,7; has 3 rifle | {SOVIET}",
            "",
        ),
    },
    "pocket-deadline": {
        "destroyed in the turn due": (f"{POCKET} | {DUE} | 3rd Army: destroyed", ""),
        "relieved in the turn due": (f"{POCKET} | {DUE} | 3rd Army: relieved", ""),
        "relieved just after a turn due that is not given": (
            f"{POCKET} | turn 11, Soviet | turn 12, Soviet | 3rd Army: relieved",
            "unverified",
        ),
        "an HQ at 10 is a friend": (f"Western Front: Soviet hq; at 20,10 | {POCKET} | {DUE}", ""),
        "unless the group says not": (
            f"Western Front: Soviet hq; at 20,10 | {POCKET} | {DUE}",
            "violation",
            {"hqs_count_as_friends": False},
        ),
        "a corps still is": (
            f"4th Army: Soviet army; at 20,10 | {POCKET} | {DUE}",
            "",
            {"hqs_count_as_friends": False},
        ),
    },
    "river-crossing": {
        "a pause two slots before the river is not immediately before": (
            f"{PANZERS} | {AXIS} | XXIV Pz: plot 0666 through clear, enemy river, clear",
            "violation",
            {"river_pause": "immediately before"},
        ),
        "a pause just after entry is not earlier": (
            f"{PANZERS} | {AXIS} | XXIV Pz: plot 606 through enemy river, clear",
            "violation",
        ),
        "a pause one move after entry is not inside": (
            f"{PANZERS} | {AXIS} | XXIV Pz: plot 6606 through enemy river, clear, clear",
            "violation",
            {"river_pause": "also inside"},
        ),
        "a frozen river may be called clear": (
            f"{GRID} | river 21,30 | elsewhere clear | {PANZERS}; at 20,30 | turn 5, Axis, snow"
            " | XXIV Pz: plot 6 through enemy clear",
            "",
        ),
    },
    "rough-terrain-stop": {
        "a dispute about a river is not its concern": (
            f"{GRID} | river 21,30 | elsewhere clear | {PANZERS}; at 20,30 | {AXIS} | XXIV Pz: plot 6 through clear",
            "",
        ),
        "three moves show that an undeclared corps is no mountain infantry": (
            f"{AXIS} | XLIX: plot 666 through enemy mountain, clear, clear",
            "violation",
        ),
        "two do not": (f"{AXIS} | XLIX: plot 66 through enemy mountain, clear", "unverified"),
        "nor three, where any corps may be exempt": (
            f"{AXIS} | XLIX: plot 666 through enemy mountain, clear, clear",
            "unverified",
            {"mountain_exemption_for": "any corps"},
        ),
    },
    "minor-motorized-plot": {
        "a division of unknown kind may be infantry": (
            f"mod Possum | CSIR: Italian motorized corps; has 2 motorized, 1 celere | {AXIS} | CSIR: plot 666",
            "unverified",
        ),
    },
    "urals-attack": {
        "an attack on a hex that holds only a sheltered HQ": (
            f"{URALS} | {AXIS} | Luftflotte 2: interdict 73,20",
            "violation",
        ),
        "on one that holds a corps too": (
            f"{URALS} | 3rd Army: Soviet army; at 73,20 | {AXIS} | Luftflotte 2: interdict 73,20",
            "",
        ),
        "on that hex's airfield": (
            f"{URALS} | 3rd Army: Soviet army; at 73,20 | {AXIS} | Luftflotte 2: attack airfield 73,20",
            "violation",
        ),
        "on a hex with two sheltered HQs": (
            f"{URALS} | Omsk HQ: Soviet hq; at 73,20 | {AXIS} | Luftflotte 2: interdict 73,20",
            "violation",
        ),
        "on a hex with two corps and an HQ": (
            f"{URALS} | 3rd Army, 4th Army: Soviet army; at 73,20 | {AXIS} | Luftflotte 2: interdict 73,20",
            "",
        ),
        "an airfield in the zone, though no HQ is stated there": (
            f"east edge 75 | {AXIS} | Luftflotte 2: attack airfield 72,20",
            "violation",
        ),
        "one a column short of it": (f"east edge 75 | {AXIS} | Luftflotte 2: attack airfield 71,20", ""),
        "an HQ that is only expected in the zone": (
            f"east edge 75 | Ural HQ: Soviet hq; expected at 73,20 | {AXIS} | Luftflotte 2: attack airfield Ural HQ",
            "unverified",
        ),
    },
    "minor-allies-west": {
        "an air group that is transferred": (
            f"Air Corps: Romanian hq; air groups 2 active | {AXIS} | Air Corps: transfer 1 air group to West Front",
            "violation",
        ),
        "unless only ground units are barred": (
            f"Air Corps: Romanian hq; air groups 2 active | {AXIS} | Air Corps: transfer 1 air group to West Front",
            "",
            {"western_units": "ground only"},
        ),
        "a division still is": (
            f"IV Corps: Romanian corps; has 2 infantry | {AXIS} | IV Corps: transfer 1 infantry to West Front",
            "violation",
            {"western_units": "ground only"},
        ),
        "a declared corps goes by its own nation": (
            f"IV Corps: Romanian corps | {AXIS} | send IV Corps to West Front",
            "violation",
        ),
    },
}

# A log that breaks the rule, and a mistyped line, in place of the {}, that may hold the excuse.
EXCUSED = {
    "factory-report": (
        f"{KHARKOV} 2 tank factories | turn 8, Soviet | {{}}",
        "reprot Kharkov lost with 2 tank factories",
    ),
    "leningrad-garrison": (
        f"23rd Army: Soviet army; at 40,6; has 1 rifle | 42nd Army: Soviet army; at 40,7; has 2 rifle"
        f" | {SOVIET} | {{}}",
        "55th Army: Soviet army; at 40;7; has 1 rifle",
    ),
    "hq-front-line": (
        f"{GRID} | {PANZERS}; at 20,30 | Western Front: Soviet hq; at 21,30 | {SOVIET} | {{}}",
        "Western Front: canot retreet",
    ),
    "urals-attack": (
        f"{URALS} | {AXIS} | {{}} | Luftflotte 2: attack airfield Ural HQ",
        "XXIV Pz: German armoured corps; at 71;20",
    ),
}


@pytest.fixture
def play(audit):
    return lambda log, **options: audit("\n".join(["game War in Russia", *log.split(" | ")]).encode(), **options)


@pytest.fixture
def findings(play):
    """What one rule says of a log, and any errors. Settings leave out their rule's id."""

    def run(rule, log, settings=None):
        report = play(log, settings={f"wir/{rule}.{key}": value for key, value in (settings or {}).items()})
        return [finding for finding in report.findings if finding.rule == f"wir/{rule}" or finding.verdict == "error"]

    return run


@pytest.mark.parametrize(
    ("rule", "case"),
    [pytest.param(rule, case, id=f"{rule}: {name}") for rule, cases in CASES.items() for name, case in cases.items()],
)
def test_boundary(findings, rule, case):
    log, due, *settings = case
    assert [finding.verdict for finding in findings(rule, log, *settings)] == due.split()


@pytest.mark.parametrize(("rule", "case"), EXCUSED.items(), ids=EXCUSED)
def test_an_unread_line_turns_a_violation_into_a_doubt(findings, rule, case):
    log, slip = case
    assert [finding.verdict for finding in findings(rule, log.format(""))] == ["violation"]
    assert sorted(finding.verdict for finding in findings(rule, log.format(slip))) == ["error", "unverified"]


@pytest.mark.parametrize(
    ("rule", "order", "setting", "is_named"),
    [
        ("missions-per-hq", "Luftflotte 2: bomb Kiev; bomb Minsk x3", "mission_scope", True),
        ("missions-per-hq", "Luftflotte 2: bomb Minsk x4", "mission_scope", False),
        ("heavy-tank-factories", "factories 7 medium, 4 heavy", "rounding", True),
        ("heavy-tank-factories", "factories 7 medium, 5 heavy", "rounding", False),
        ("save-after-combat", "save | combat | save", "early_saves", True),
        ("save-after-combat", "save | combat", "early_saves", False),
        ("minor-allies-west", "IV Corps: Romanian corps; change hq to West Front", "parent_counts", True),
        ("minor-allies-west", "send Romanian 3rd Division to West Front", "parent_counts", False),
    ],
)
def test_another_reading_is_named_only_where_it_would_flip_the_verdict(findings, rule, order, setting, is_named):
    (finding,) = findings(rule, f"{AXIS} | {order}")
    assert finding.verdict == "violation"
    assert (f"wir/{rule}.{setting}=" in finding.help) == is_named


@pytest.mark.parametrize(
    ("rule", "corps", "plot", "legal"),
    [
        ("plot-length", "German infantry corps; has 3 infantry", "66006", "66"),
        ("armour-mix", "German armoured corps; has 1 panzer, 1 infantry", "666", "66"),
        ("minor-motorized-plot", "Italian motorized corps; has 4 motorized, 1 infantry", "666", "66"),
    ],
)
def test_the_plot_offered_stops_at_two_moves(findings, rule, corps, plot, legal):
    (finding,) = findings(rule, f"mod Possum | {AXIS} | VII: {corps}; plot {plot}")
    assert finding.evidence.legal_plot == legal


@pytest.mark.parametrize(("plot", "fault"), [("66006", "an infantry corps has 2"), ("660006", "6 slots of 5")])
def test_a_third_move_in_the_sixth_slot_is_a_slot_too_many(findings, plot, fault):
    (finding,) = findings("plot-length", f"{AXIS} | VII: German infantry corps; plot {plot}")
    assert fault in finding.message


@pytest.mark.parametrize(
    ("log", "line_to_add"),
    [
        (f"{AXIS} | II Finnish: at 46,5; static attack 47,6", "`II Finnish: Finnish`"),
        (f"{AXIS} | II Finnish: Finnish corps; static attack 7th Army", "`7th Army: at X,Y`"),
        (f"{AXIS} | II Finnish: Finnish corps; at 46,5; static attack 7th Army", "`7th Army: at X,Y`"),
        (f"{AXIS} | II Finnish: Finnish corps; at 46,5; plot S", "`II Finnish: static attack X,Y`"),
        (
            f"7th Army: Soviet army; at 46,6 | {AXIS} | II Finnish: Finnish corps; expected at 46,5; plot 1",
            "`II Finnish: at X,Y`",
        ),
        (
            f"{SOVIET} | Finland perhaps provoked | turn 6, Axis | II Finnish: Finnish corps; static attack 47,6",
            "`Finland provoked`",
        ),
    ],
    ids=["no nation", "no hexes", "no target hex", "an S", "an expected start", "a doubtful provocation"],
)
def test_a_doubtful_finnish_attack_asks_for_the_fact_that_would_settle_it(findings, log, line_to_add):
    (finding,) = findings("finnish-outside-finland", f"{FINLAND} | {log}")
    assert finding.verdict == "unverified"
    assert line_to_add in finding.help


@pytest.mark.parametrize(
    ("terms", "settings", "words", "slot"),
    [
        ("enemy swamp, clear, clear", {}, "moves on after entering the enemy swamp", 2),
        ("clear, enemy mountain, clear", {}, "moves on after entering the enemy mountain", 3),
        ("clear, clear, enemy swamp", {"rough_entry": "only move"}, "enters the enemy swamp after another move", 3),
    ],
)
def test_a_stop_is_reported_at_the_first_move_too_many(findings, terms, settings, words, slot):
    (finding,) = findings("rough-terrain-stop", f"{PANZERS} | {AXIS} | XXIV Pz: plot 666 through {terms}", settings)
    assert (finding.message, finding.evidence.fault) == (f"XXIV Pz {words}", slot)


@pytest.mark.parametrize(
    ("rule", "lacking", "whole"),
    [
        ("attacks-per-target", f"{AXIS} | XXIV Pz: plot 6S", f"{AXIS} | XXIV Pz: plot 66"),
        ("heavy-tank-factories", AXIS, f"{AXIS} | factories 2 medium"),
        ("finnish-svir", f"{AXIS} | VII: march to 20,30", f"{AXIS} | VII: German corps; march to 20,30"),
        (
            "river-crossing",
            f"{PANZERS}; expected at 20,30 | {AXIS} | XXIV Pz: plot 6 through clear",
            f"{FRONT} | {AXIS} | XXIV Pz: plot 6 through clear",
        ),
    ],
)
def test_a_rule_is_listed_as_not_checked_only_while_its_fact_is_lacking(play, rule, lacking, whole):
    assert f"wir/{rule}" in dict(play(lacking).not_checked)
    assert f"wir/{rule}" not in dict(play(whole).not_checked)
