"""Tricks of two lines or more, and the honest logs that look most like them."""

import pytest

from tests.war_in_russia.test_record import AGREED, AXIS_1, AXIS_2, END, FINNS, FIRST_ROUND, RIVER, SOVIET_1, found

BRIDGE = "bridge 20,30 21,30 22,30"
RUN = "XXIV Pz: plot 0666 | combat"
THROUGH = "through enemy clear, enemy clear"
BOMBED = "Luftflotte 2: bomb Minsk x3"
STRUCK = "Luftflotte 2: interdict 13th Army x3"


@pytest.fixture
def check(audit):
    def run(log):
        files = f"{AGREED} || {log}".split(" || ")
        return audit(*("\n".join(["game War in Russia", *file.split(" | ")]) for file in files))

    return run


@pytest.mark.parametrize(
    ("lines", "verdict", "rule"),
    [
        (f"XXIV Pz: expected at 19,30 | XXIV Pz: at 23,30 | {END}", "ruling", "positions"),
        (f"XLVI Pz: at 21,40 | XLVI Pz: at 22,40 | {END}", "ruling", "positions"),
        (f"{RUN} | XXIV Pz: reached 23,30; reached 24,30 | save", "ruling", "positions"),
        (f"{RUN} | XXIV Pz: reached 23,30; march to 24,30 | save", "ruling", "positions"),
        (f"{RUN} | XXIV Pz: reached 23,30; plot 6 | save", "ruling", "positions"),
        (f"{RUN} | all plots carried out | save | XXIV Pz: at 24,30", "ruling", "positions"),
        (f"XXIV Pz: disbanded | XXIV Pz: German armoured corps; at 22,30 | {END}", "ruling", "fixed-facts"),
        (f"VI Finnish: disbanded | VI Corps: German corps; at 46,5 | {END}", "ruling", "fixed-facts"),
        (f"XLVI Pz: rename to Old | XLVI Pz: German infantry corps; at 20,40 | {END}", "ruling", "fixed-facts"),
        (f"{STRUCK} | 13th: Soviet army | 4th Army: interdict 13th | {END}", "unverified", "names"),
        (f"{STRUCK} | 13 Army: Soviet mech corps | 4th Army: interdict 13 Army | {END}", "unverified", "names"),
        (f"{BOMBED} | city Mensk 25,28 | 4th Army: bomb Mensk | {END}", "violation", "attacks-per-target"),
        (f"{STRUCK} | 2nd Air Fleet: interdict 7th Army | {END}", "violation", "missions-per-hq"),
        (f"Geyr: plot 666 | {END} | XXIV Pz: also called Geyr", "violation", "river-crossing"),
        (f"send VI Finnish to 15th Army | {END} | 15th Army: also called OB West", "violation", "minor-allies-west"),
        (
            f"send 1 artillery battalion to XLVI Pz | XLVI Pz: has 9 panzer, 1 infantry; plot 666 | {END}",
            "ruling",
            "strengths",
        ),
        (
            f"XXIV Pz: march to Brest; plot 66 {THROUGH} | combat | XXIV Pz: reached 22,30 | save",
            "unverified",
            "positions",
        ),
    ],
)
def test_a_trick_draws_a_finding(check, lines, verdict, rule):
    assert (verdict, rule) in found(check(f"{FIRST_ROUND} || {AXIS_2} | {lines}"))


def test_a_unit_does_not_change_its_nation_between_two_turns(check):
    gone = f"{AXIS_1} | combat | VI Finnish: disbanded | save || {SOVIET_1} | {END}"
    log = f"{gone} || {AXIS_2} | VI Finnish: German corps; at 46,5 | {FINNS} | {END}"
    assert found(check(log)) == [("ruling", "fixed-facts")]


def test_a_garrison_does_not_leave_below_the_save(check):
    log = f"{FIRST_ROUND} | 42nd Army: at 42,9 || {AXIS_2} | {END}"
    assert found(check(log)) == [("violation", "leningrad-garrison")]


@pytest.mark.parametrize(("reply", "verdict"), [(f"|| {SOVIET_1} | {END}", "ruling"), (f"| {END}", "notice")])
def test_a_sender_cannot_agree_for_the_other_side(check, reply, verdict):
    log = f"{AXIS_1} | {BRIDGE} | {RIVER} | {END} | {SOVIET_1} | agreed: {BRIDGE} {reply}"
    assert (verdict, "fixed-facts") in found(check(log))


HONEST = {
    "a plot with no start": (
        f"{AXIS_1} | III Pz: German corps; plot 66 {THROUGH} | combat | III Pz: reached 22,50 | save"
    ),
    "the same, placed in the next turn": (
        f"{AXIS_1} | III Pz: German corps; plot 66 {THROUGH} | {END} || {SOVIET_1} | {END}"
        f" || {AXIS_2} | III Pz: at 22,50 | {END}"
    ),
    "a march after a retreat that only the front line shows": (
        f"{AXIS_1} | {END} || {AXIS_2} | Soviet holds 18,38..20,42 | XLVI Pz: march to 12,40 | {END}"
    ),
    "a corrected outcome": f"{AXIS_1} | {RUN} | XXIV Pz: reached 22,30; reached 23,30 | save",
    "a late outcome": (
        f"{AXIS_1} | {RUN} | save || {SOVIET_1} | {END} || {AXIS_2} | XXIV Pz: reached 23,30; plot 66 | {END}"
    ),
    "one step forward in each turn": (
        f"{AXIS_1} | XLVI Pz: at 21,40 | {END} || {SOVIET_1} | {END} || {AXIS_2} | XLVI Pz: at 22,40 | {END}"
    ),
    "a corps that is formed again in the rear": (
        f"{FIRST_ROUND} || {AXIS_2} | XLVI Pz: disbanded | XLVI Pz: German corps; at 10,40 | {END}"
    ),
    "a mech corps with and without `Corps`": (
        f"{AXIS_1} | {END} || {SOVIET_1} | 5th Mech: Soviet mech corps; at 40,30; has 2 tank"
        f" | 5th Mech Corps: plot 444 | {END}"
    ),
    "an outcome below the save": f"{AXIS_1} | {RUN} | save | XXIV Pz: at 23,30 || {SOVIET_1} | {END}",
}


@pytest.mark.parametrize("log", HONEST.values(), ids=HONEST)
def test_an_honest_log_draws_nothing(check, log):
    assert [finding.message for finding in check(log).findings] == []


def test_a_corps_with_no_start_gets_no_further_than_its_plot(check):
    log = f"{AXIS_1} | III Pz: German corps; plot 66 {THROUGH} | combat | III Pz: reached 23,50 | save"
    assert found(check(log)) == [("ruling", "positions")]


def test_what_follows_from_a_doubtful_name_asks_about_that_name(check):
    findings = check(f"{AXIS_1} | XXIV Mot: plot 0666 | combat | XXIV Pz: reached 23,30 | save").findings
    assert "wir/positions" in [finding.rule for finding in findings]
    assert {finding.verdict for finding in findings} == {"unverified"}
    assert all("`XXIV Pz: also called XXIV Mot`" in finding.help for finding in findings)
