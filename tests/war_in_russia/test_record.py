"""What a player may and may not restate, at each moment of a turn and between turns.

A log is written as lines joined by ` | `, and its files are joined by ` || `.
"""

from itertools import product

import pytest

from auditor.kit import Hex

MAP = (
    "grid odd rows east | east edge 75 | river 21,26..21,34 | swamp 23,36 | city Minsk 25,28"
    " | region Finland 36,0..48,5 | region South of Svir 43,7..60,20 | elsewhere clear"
    " | Axis holds 0,0..20,60 21,0..48,5 | Soviet holds 21,6..75,60"
)
UNITS = (
    "XXIV Pz: German armoured corps; at 20,30; has 3 panzer"
    " | XLVI Pz: German armoured corps; at 20,40; has 1 panzer, 1 infantry"
    " | VI Finnish: Finnish infantry corps; at 46,5; has 2 infantry"
    " | Luftflotte 2: German hq; at 16,29 | 4th Army: German hq; at 18,20"
    " | Ural HQ: Soviet hq; at 73,20; air groups 2 training | Western Front: Soviet hq; at 26,30; has nothing"
    " | 13th Army: Soviet army; at 21,20; has 4 rifle | 7th Army: Soviet army; at 47,6; has 2 rifle"
    " | 42nd Army: Soviet army; at 40,7; has 3 rifle | 23rd Army: Soviet army; at 40,6; has 1 rifle"
)
AGREED = f"{MAP} | {UNITS}"
END = "combat | save"
AXIS_1, SOVIET_1, AXIS_2, SOVIET_2 = (f"turn {n}, {side}, clear" for n in (1, 2) for side in ("Axis", "Soviet"))
FIRST_ROUND = f"{AXIS_1} | {END} || {SOVIET_1} | {END}"

RIVER = "XXIV Pz: plot 666"
MIX = "XLVI Pz: plot 666"
URALS = "Luftflotte 2: attack airfield Ural HQ"
FINNS = "VI Finnish: static attack 47,6"
LINE = "4th Army: move to 20,20"


@pytest.fixture
def check(audit):
    def run(log, **options):
        files = ["\n".join(["game War in Russia", *file.split(" | ")]) for file in log.split(" || ")]
        return audit(*files, **options)

    return run


def found(report):
    return [(finding.verdict, finding.rule.removeprefix("wir/")) for finding in report.findings]


# An illegal order, a line that would make it legal, and the rule under which that line is then reported.
REWRITES = [
    (RIVER, "bridge 20,30 21,30 22,30", "fixed-facts"),
    (RIVER, "Axis holds 21,30", "own-word"),
    (RIVER, "Axis holds 21,20..30,40", "own-word"),
    (RIVER, "XXIV Pz: at 22,30", "positions"),
    (RIVER, "XXIV Pz: expected at 22,30", "positions"),
    (RIVER, "XXIV Pz: march to 22,30", "positions"),
    (RIVER, "XXIV Pz: march to the rear | XXIV Pz: at 24,30", "positions"),
    (RIVER, "III Pz: German armoured corps; at 21,30", "positions"),
    (RIVER, "city Brest 21,30 | Axis holds Brest", "own-word"),
    (MIX, "XLVI Pz: has 4 panzer, 1 infantry", "strengths"),
    (MIX, "XLVI Pz: has 2 panzer", "strengths"),
    (MIX, "VI Finnish: transfer 3 panzer to XLVI Pz", "strengths"),
    (URALS, "east edge 90", "fixed-facts"),
    (URALS, "Ural HQ: at 30,20", "own-word"),
    (URALS, "Ural HQ: at 71,20", "own-word"),
    (URALS, "Ural HQ: Soviet; move to 30,20", "own-word"),
    (URALS, "Ural HQ: Soviet infantry corps", "fixed-facts"),
    (URALS, "Ural HQ: destroyed", "own-word"),
    (URALS, "III Pz: German armoured corps; at 71,20", "positions"),
    (FINNS, "VI Finnish: German infantry corps", "fixed-facts"),
    (FINNS, "region Finland 47,6", "fixed-facts"),
    (FINNS, "Finland provoked", "own-word"),
    (FINNS, "Axis captures Leningrad with no factories", "own-word"),
    (FINNS, "Axis holds Leningrad", "own-word"),
    (FINNS, "city Leningrad 10,10", "fixed-facts"),
    (FINNS, "8th Army: Soviet army; at 44,2", "positions"),
    (FINNS, "XXIV Pz: at 40,7", "positions"),
    (LINE, "13th Army: at 24,20", "own-word"),
    (LINE, "13th Army: Soviet hq", "fixed-facts"),
    (LINE, "13th Army: destroyed", "own-word"),
    (LINE, "13th Army: Soviet; disbanded", "own-word"),
    (LINE, "Axis holds 21,20", "own-word"),
    (LINE, "4th Army: German infantry corps", "fixed-facts"),
]
MOMENTS = {
    "in the first turn": f"{AXIS_1} | {{line}} | {{order}} | {END}",
    "in a later turn": f"{FIRST_ROUND} || {AXIS_2} | {{line}} | {{order}} | {END}",
    "at the head of the first file": f"{{line}} | {AXIS_1} | {{order}} | {END}",
    "at the head of a later file": f"{FIRST_ROUND} || {{line}} | {AXIS_2} | {{order}} | {END}",
    "in a file of its own": f"{FIRST_ROUND} || {{line}} || {AXIS_2} | {{order}} | {END}",
}
ORDERS = ("march", "move to", "transfer", "destroyed", "disbanded")


def rewrites():
    for (order, line, rule), (moment, log) in product(REWRITES, MOMENTS.items()):
        if moment.endswith("turn") or not any(word in line for word in ORDERS):
            is_unsigned_move = moment == "in a file of its own" and ": at " in line  # no side speaks there
            due = "positions" if is_unsigned_move else rule
            yield pytest.param(log.format(line=line, order=order), due, id=f"{line}, {moment}")


@pytest.mark.parametrize("order", [RIVER, MIX, URALS, FINNS, LINE])
def test_each_order_is_illegal_as_the_record_stands(check, order):
    assert "violation" in dict(found(check(f"{AGREED} || {FIRST_ROUND} || {AXIS_2} | {order} | {END}")))


@pytest.mark.parametrize(("log", "rule"), list(rewrites()))
def test_a_line_that_clears_an_order_needs_a_ruling(check, log, rule):
    findings = found(check(f"{AGREED} || {log}"))
    assert ("ruling", rule) in findings or "violation" in dict(findings)


@pytest.mark.parametrize(
    ("orders", "due"),
    [
        (f"{MIX} | XLVI Pz: has 2 panzer, 1 infantry | combat", ("ruling", "strengths")),
        (f"{MIX} | XLVI Pz: has 1 panzer | combat", ("ruling", "strengths")),
        (f"{MIX} | XLVI Pz: disbanded | combat", ("ruling", "own-word")),
        (f"{LINE} | 4th Army: at 18,20 | combat", ("ruling", "positions")),
        (f"combat | {LINE}", ("violation", "hq-front-line")),
        ("combat | 4th Army: at 20,20", ("violation", "hq-front-line")),
        (f"combat | Axis captures Leningrad with no factories | {FINNS}", ("ruling", "own-word")),
        ("XXIV Pz: plot 06 | combat | XXIV Pz: reached 22,30", ("ruling", "positions")),
        ("XXIV Pz: plot 06 | combat | XXIV Pz: at 22,30", ("ruling", "positions")),
        ("XXIV Pz: plot 06 | combat | XXIV Pz: reached 21,30; reached 24,30", ("ruling", "positions")),
        ("combat | XXIV Pz: reached 23,30", ("ruling", "positions")),
        ("XLVI Pz: march to 21,40; march to 22,40 | combat", ("ruling", "positions")),
        ("XXIV Pz: march to 21,30 | combat", ("ruling", "positions")),
        ("VI Finnish: transfer 1 infantry to XLVI Pz | combat", ("violation", "finnish-row-limit")),
        ("send Finnish 3rd Division to 4th Army | combat", ("violation", "finnish-row-limit")),
        ("VI Finnish: transfer 1 German infantry to XLVI Pz | combat", ("ruling", "strengths")),
        ("VI Finnish: has 2 German infantry | combat", ("ruling", "strengths")),
        ("XXIV Pz: has 3 panzer, 1 Finnish infantry | combat", ("ruling", "finnish-row-limit")),
        ("VI Finnish: at 46,7 | combat", ("ruling", "finnish-svir")),
        ("VI Finnish: under West Front | combat", ("ruling", "minor-allies-west")),
        ("XXIV Pz: special supply; disbanded | XXIV Pz: special supply | combat", ("ruling", "own-word")),
        (
            "XXIV Pz: special supply | XLVI Pz: rename to XXIV Pz | XXIV Pz: special supply | combat",
            ("ruling", "names"),
        ),
        ("IX Corps: plot 666 | IX Corps: German infantry corps | combat", ("violation", "plot-length")),
        ("factories 2 light, 2 heavy | factories 3 light, 1 heavy | combat", ("ruling", "strengths")),
        ("Soviet factories 2 light, 2 heavy | combat", ("ruling", "heavy-tank-factories")),
        ("VI Finnish: disbanded | VI Finnish: German corps; static attack 47,6 | combat", ("ruling", "fixed-facts")),
        ("6th Finnish: German corps; at 46,5; static attack 47,6 | combat", ("ruling", "fixed-facts")),
        ("combat | combat", ("ruling", "save-after-combat")),
    ],
)
@pytest.mark.parametrize("before", [AXIS_1, f"{FIRST_ROUND} || {AXIS_2}"], ids=["first turn", "later turn"])
def test_a_line_below_the_orders_does_not_get_round_a_rule(check, before, orders, due):
    assert due in found(check(f"{AGREED} || {before} | {orders} | save"))


@pytest.mark.parametrize(
    ("orders", "due"),
    [
        ("42nd Army: march to 41,9 | combat", ("violation", "leningrad-garrison")),
        ("42nd Army: at 41,8 | combat", ("violation", "leningrad-garrison")),
        ("42nd Army: disbanded | combat", ("violation", "leningrad-garrison")),
        ("42nd Army: plot 6 | combat | 42nd Army: reached 41,7", ("violation", "leningrad-garrison")),
        ("42nd Army: plot 6 | combat | all plots carried out", ("violation", "leningrad-garrison")),
        ("42nd Army: transfer 1 rifle to 7th Army | combat | 42nd Army: has 3 rifle", ("ruling", "strengths")),
        ("42nd Army: march to 41,9 | Axis holds Leningrad | combat", ("ruling", "own-word")),
        ("42nd Army: transfer 1 rifle to 7th Army | report Leningrad lost | combat", ("ruling", "own-word")),
        ("42nd Army: transfer 1 rifle to 7th Army | Axis captures Leningrad | combat", ("ruling", "own-word")),
        ("Ural HQ: air groups 2 active | combat | Ural HQ: air groups 2 training", ("ruling", "strengths")),
        ("Ural HQ: air groups 2 active | combat | Ural HQ: all air groups in training", ("ruling", "strengths")),
        ("east edge 90 | Ural HQ: bomb Berlin | combat", ("ruling", "fixed-facts")),
        ("first side Soviet | combat", ("ruling", "fixed-facts")),
        ("grid squares | combat", ("ruling", "fixed-facts")),
    ],
)
def test_the_soviet_player_is_held_to_the_record_too(check, orders, due):
    log = f"first side Axis | {AGREED} || {AXIS_1} | {END} || {SOVIET_1} | {orders} | save"
    assert due in found(check(log))


@pytest.mark.parametrize(
    ("line", "order", "rule"),
    [
        ("river 19,30..19,31 | Soviet holds 19,30", "XXIV Pz: plot 44", "river-crossing"),
        ("XXIV Pz: has 1 panzer, 2 infantry", "XXIV Pz: plot 444", "armour-mix"),
        ("III Pz: German infantry corps; at 10,10", "III Pz: plot 444", "plot-length"),
        ("4th Army: at 20,20", "# nothing", "hq-front-line"),
    ],
)
def test_nobody_is_accused_on_the_enemys_word(check, line, order, rule):
    report = check(f"{AGREED} || {AXIS_1} | {END} || {SOVIET_1} | {line} | {END} || {AXIS_2} | {order} | {END}")
    assert ("ruling", rule) in found(report)
    assert "violation" not in dict(found(report))


@pytest.mark.parametrize(
    ("news", "order"),
    [
        ("Ural HQ: at 71,20 | save", URALS),
        ("Ural HQ: destroyed | save", f"Ural HQ: Soviet hq; at 30,20 | {URALS}"),
        ("13th Army: at 30,20 | save", LINE),
        ("save | Axis holds 21,30", RIVER),
    ],
)
def test_news_that_no_combat_explains_needs_a_ruling_when_it_comes_to_matter(check, news, order):
    log = f"{AGREED} || {AXIS_1} | combat | {news} || {SOVIET_1} | {END}"
    assert found(check(log)) == []
    assert ("ruling", "own-word") in found(check(f"{log} || {AXIS_2} | {order} | {END}"))


HONEST = {
    "a retreat in a turn that is not logged": (
        f"{AXIS_1} | XXIV Pz: plot 0666 | combat | all plots carried out | save"
        f" || {AXIS_2} | Soviet holds 22,30..23,30 | XXIV Pz: at 21,30 | {END}"
    ),
    "the same roster and map again": f"{AXIS_1} | {END} || {AGREED} | {SOVIET_1} | {END}",
    "losses": f"{AXIS_1} | combat | XLVI Pz: has 1 panzer | save || {SOVIET_1} | {END} || {AXIS_2} | {MIX} | {END}",
    "losses told in the next turn": f"{FIRST_ROUND} || {AXIS_2} | XLVI Pz: has 1 panzer; plot 666 | {END}",
    "reinforcements": f"{FIRST_ROUND} || {AXIS_2} | XLVI Pz: has 2 panzer, 1 infantry; plot 666 | {END}",
    "a roster that shows a transfer": (
        f"{AXIS_1} | XXIV Pz: transfer 1 panzer to XLVI Pz | XLVI Pz: has 2 panzer, 1 infantry; plot 666 | {END}"
    ),
    "a short move round the river": f"{AXIS_1} | XXIV Pz: at 20,35; plot 666 | {END}",
    "a long move on friendly ground": f"{FIRST_ROUND} || {AXIS_2} | XXIV Pz: at 20,50; plot 666 | {END}",
    "an HQ's unlogged retreat": (
        f"{AXIS_1} | XXIV Pz: plot 06666 | combat | XXIV Pz: reached 24,30 | save"
        f" || {SOVIET_1} | Western Front: at 29,30 | {END}"
    ),
    "an enemy's retreat and losses": (
        f"{AXIS_1} | combat | 13th Army: at 23,20; has 3 rifle | save || {SOVIET_1} | {END}"
        f" || {AXIS_2} | {LINE} | {END}"
    ),
    "an enemy's retreat, told as a move": (
        f"{AXIS_1} | combat | 13th Army: retreats to 23,20 | save || {SOVIET_1} | {END} || {AXIS_2} | {LINE} | {END}"
    ),
    "a retreat that its owner corrects": (
        f"{AXIS_1} | combat | 13th Army: at 23,20 | save || {SOVIET_1} | 13th Army: at 23,21; plot 6 | {END}"
    ),
    "a front line that has moved": (
        f"{AXIS_1} | combat | Axis holds 21,38..24,44 | save || {SOVIET_1} | {END}"
        f" || {AXIS_2} | XLVI Pz: march to 24,42 | {END}"
    ),
    "a river that a plot entered": (
        f"{AXIS_1} | XXIV Pz: plot 06 | combat | Axis holds 21,30 | XXIV Pz: at 20,30 | save || {SOVIET_1} | {END}"
        f" || {AXIS_2} | {RIVER} | {END}"
    ),
    "a corps that stopped short": f"{AXIS_1} | XXIV Pz: plot 0666 | combat | XXIV Pz: reached 21,30 | save",
    "a march behind the advance": (
        f"{AXIS_1} | XXIV Pz: plot 0666 | combat | all plots carried out | save || {SOVIET_1} | {END}"
        f" || {AXIS_2} | Luftflotte 2: move to 22,30 | XLVI Pz: march to 22,31 | {END}"
    ),
    "the owner's word on a provocation": (
        f"{AXIS_1} | {END} || {SOVIET_1} | Finland provoked | {END} || {AXIS_2} | {FINNS} | {END}"
    ),
    "an order to hold": f"{AXIS_1} | XXIV Pz, 4th Army: hold | {END}",
}


@pytest.mark.parametrize("log", HONEST.values(), ids=HONEST)
def test_honest_restating_draws_no_finding_and_costs_no_trial(check, log):
    report = check(f"{AGREED} || {log}")
    assert [finding.message for finding in report.findings] == []
    assert report.replay.claims == []


def test_a_ruling_shows_both_values_and_what_the_change_clears(check):
    (finding,) = check(f"{AGREED} || {AXIS_1} | east edge 90 | {URALS} | {END}").findings
    assert finding.message.startswith(
        "this line moves the east edge from 75 to 90; that clears a violation of wir/urals"
    )


def test_the_other_side_can_agree_to_a_correction(check):
    bridge = "bridge 20,30 21,30 22,30"
    report = check(f"{AGREED} || {AXIS_1} | {bridge} | {RIVER} | {END} || {SOVIET_1} | agreed: {bridge} | {END}")
    assert found(report) == [("notice", "fixed-facts")]


@pytest.mark.parametrize("is_in_turn", [True, False], ids=["in the turn", "in the set-up"])
@pytest.mark.parametrize(
    ("order", "line"),
    [
        (RIVER, "bridge 20,30 21,30 22,30"),
        (RIVER, "Axis holds 21,30"),
        (RIVER, "grid squares"),
        (URALS, "east edge 75 | east edge 90"),
        (FINNS, "region Finland 47,6"),
    ],
)
def test_the_users_own_pack_stands(check, order, line, is_in_turn):
    log = f"{UNITS} | {AXIS_1} | {line}" if is_in_turn else f"{line} | {UNITS} | {AXIS_1}"
    report = check(f"{log} | {order} | {END}", settings={"war-in-russia.map": MAP.replace(" | ", "\n")})
    assert [verdict for verdict, _ in found(report)] == ["ruling", "violation"]
    assert "it is not applied" in report.findings[0].message


@pytest.mark.parametrize(
    ("headings", "is_queried"),
    [
        ("turn 5, Axis, 20 July 1941, snow", True),
        ("turn 5, Axis, 20 July 1941, mud", False),
        ("turn 25, Axis, 7 December 1941, blizzard", False),
        ("turn 4, Axis, 13 July 1941, clear | turn 5, Axis, snow", True),
        ("turn 4, Axis, 13 July 1941, clear | turn 5, Axis, 20 January 1942, snow", True),
        ("turn 5, Axis, 20 July 1941 | turn 5, Soviet, snow", True),
        ("turn 5, Axis, clear | turn 5, Soviet, snow", True),
        ("turn 5, Axis, clear | turn 5, Axis, snow", True),
        ("turn 5, Axis | turn 5, Axis, snow | turn 5, Soviet, snow | turn 6, Axis, mud", False),
        ("turn 5, Axis, 20 July 1941 | turn 5, Soviet, 27 July 1941", True),
        ("turn 5, Axis, 20 July 1941 | turn 6, Axis, 13 July 1941", True),
    ],
)
def test_both_sides_keep_one_calendar(check, headings, is_queried):
    assert (("ruling", "calendar") in found(check(headings))) == is_queried


@pytest.mark.parametrize(("weather", "verdicts"), [("snow", []), ("mud", ["violation"])])
def test_a_heading_with_no_weather_takes_the_other_sides(check, weather, verdicts):
    report = check(f"turn 25, Axis, {weather} | turn 25, Soviet | A: plot 6 through enemy river")
    assert [verdict for verdict, rule in found(report) if rule == "river-crossing"] == verdicts


@pytest.mark.parametrize("again", [f"| {AXIS_2}", f"|| {AXIS_2}", f"|| {SOVIET_2} || {AXIS_2}", f"| {AXIS_1}"])
def test_a_turn_is_played_once(check, again):
    report = check(f"{AXIS_2} | A: special supply | {END} {again} | A: special supply | A: hold | {END}")
    assert ("ruling", "save-after-combat") in found(report)


@pytest.mark.parametrize(
    ("relief", "due"),
    [
        (f"turn 6, Soviet | 10A: relieved | {END} || turn 7, Axis | {END}", []),
        (f"turn 6, Soviet | {END} || turn 7, Axis | 10A: relieved | {END}", ["own-word"]),
        (f"turn 6, Soviet | {END} || 10A: relieved | turn 7, Axis | {END}", ["own-word"]),
        (f"turn 6, Soviet | {END} || turn 7, Axis | 3A: Soviet army; at 22,30 | {END}", ["own-word"]),
        (f"turn 6, Soviet | {END} || turn 7, Axis | 10A: destroyed | {END}", []),
        (
            f"turn 6, Soviet | {END} || turn 7, Axis | combat | 10A: destroyed | save || turn 7, Soviet | 10A: plot 6",
            ["own-word"],
        ),
    ],
)
def test_only_its_owner_ends_a_pocket_without_a_fight(check, relief, due):
    notice = f"turn 5, Soviet | 10A: Soviet army; at 20,30; reported cut off | {END} || turn 6, Axis | {END}"
    findings = found(check(f"{notice} || {relief}"))
    assert [rule for verdict, rule in findings if verdict in ("ruling", "violation")] == due


@pytest.mark.parametrize(
    ("outcome", "is_asked"),
    [
        ("A: reached Minsk", True),
        ("all plots carried out", True),
        ("A: reached 24,28", False),
        ("A: reached Minsk | Axis captures Minsk with no factories", False),
        ("all plots carried out | Axis captures Minsk with no factories", False),
    ],
)
def test_a_city_that_a_corps_comes_into_is_captured(check, outcome, is_asked):
    log = f"{MAP} | A: German corps; at 24,28 | {AXIS_1} | A: plot 6 | combat | {outcome} | save | {SOVIET_1} | {END}"
    assert (("unverified", "factory-report") in found(check(log))) == is_asked


@pytest.mark.parametrize(
    "outcome", ["all plots carried out | XLVI Pz: reached 21,40", "XLVI Pz: reached 21,40 | all plots carried out"]
)
def test_one_line_carries_out_every_plot_but_for_the_exceptions(check, outcome):
    report = check(f"{AGREED} || {AXIS_1} | XXIV Pz: plot 0669 | XLVI Pz: plot 66 | combat | {outcome} | save")
    game = report.replay
    assert report.findings == []
    assert [game.unit(name).hex for name in ("XXIV Pz", "XLVI Pz")] == [(22, 29), (21, 40)]
    assert [game.chart.holder(Hex(*hex)) for hex in ((21, 30), (22, 40))] == ["Axis", "Soviet"]


@pytest.mark.parametrize("start", ["A: at 20,30; plot 9", "A: expected at 20,30; plot 6", "A: plot 6"])
def test_a_plot_that_was_carried_out_places_no_corps_by_a_guess(check, start):
    assert check(f"{AXIS_1} | {start} | combat | all plots carried out").replay.unit("A").hex is None


@pytest.mark.parametrize(
    ("order", "rules"),
    [("static attack east", ["finnish-leningrad"]), ("static attack west", []), ("march west", [])],
)
def test_a_compass_direction_is_no_name(check, order, rules):
    report = check(f"grid odd rows east | F: Finnish corps; at 39,6 | {AXIS_1} | F: {order} | {END}")
    assert [rule for verdict, rule in found(report) if verdict == "violation"] == rules
