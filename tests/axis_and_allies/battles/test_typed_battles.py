"""Typed battles: the ways in which players abbreviate them, and the house rules' settings."""

import pytest

from auditor.catalog import all_rules
from tests.axis_and_allies.battles.short_logs import east_europe, karelia, landing, log, north_sea, raid

RULES = {rule.id: rule for rule in all_rules()}
ANDERSSON, BAKER = ["classic-andersson"], ["classic-artillery"]
ONE_HIT = ("Germany rolls 2 arm: 1 5", "Russia rolls 2 inf: 4 5")
TRADE = ("Germany rolls 2 arm: 1 2", "Russia rolls 2 inf: 1 5")


def tanks(*lines):
    return karelia("2 arm", "2 inf", *lines)


def drop_on_a_gun(*lines):
    position = ["East Europe: Germany, 2 bmb, 2 inf", "Karelia: Russia, 1 inf, 1 aa"]
    moves = ["2 bmb carrying 2 inf EEu > Kar"]
    return log(position, "Germany", moves, "battle Karelia", "Russia rolls aa: 1 4", *lines, "Russia rolls 1 inf: 6")


def kamikazes_at_transports(*lines):
    position = ["Wake Island Sea Zone: Japan, 1 ac, 2 ftr", "Hawaii Sea Zone: US, 2 trn"]
    moves = ["2 ftr Wake SZ > Hawaii SZ kamikaze at transport"]
    return log(position, "Japan", moves, "battle Hawaii SZ", *lines, "US loses 1 trn", "Japan loses 2 kamikazes")


UNKNOWN_POSITION = """game Axis & Allies Classic
round 2, Germany
battle Karelia
Germany attacks with 1 inf, 1 arm
Russia defends with 2 inf
Germany rolls 1 inf: 2; 1 arm: 5
Russia rolls 2 inf: 3 3
Russia loses 1 inf"""

CASES = {
    "two kamikazes at one ship": (kamikazes_at_transports("US rolls 1 trn at kamikaze: 4"), ANDERSSON, ""),
    "two kamikazes at two ships": (
        kamikazes_at_transports("US rolls 2 trn at kamikaze: 4 5"),
        ANDERSSON,
        "violation aa/kamikaze-auto-hit",
    ),
    "a hit that no technology explains": (UNKNOWN_POSITION, [], "violation aa/battle-losses"),
    "a hit that Assault Guns might": (UNKNOWN_POSITION, ANDERSSON, "unverified aa/battle-losses"),
    "only the gun's dice, of a long battle": (
        karelia("2 arm, 1 ftr", "4 inf, 1 aa", "Russia rolls aa: 4", "Russia loses 4 inf", "Germany takes Kar"),
        [],
        "unverified aa/battle-dice",
    ),
    "a raid with the gun's dice left out": (
        raid("2 bmb", "1 aa", "UK loses 1 bmb", "UK bombs with 1 bmb: 3"),
        [],
        "unverified aa/battle-dice",
    ),
    "no dice": (tanks("Russia loses 2 inf", "Germany takes Kar"), [], "unverified aa/battle-dice"),
    "hits alone": (
        tanks("Germany rolls 2 arm: 1 hit", "Russia rolls 2 inf: 0 hits", "Russia loses 1 inf"),
        [],
        "unverified aa/battle-hits",
    ),
    "more hits than units": (
        karelia("2 arm", "4 inf", "Germany rolls 2 arm: 3 hits", "Russia rolls 4 inf: 3 4 5 6", "Russia loses 3 inf"),
        [],
        "violation aa/battle-hits, unverified aa/battle-hits",
    ),
    "one side's dice left out": (
        tanks("Germany rolls 2 arm: 1 5", "Russia loses 1 inf", "Germany loses 1 arm"),
        [],
        "unverified aa/battle-dice",
    ),
    "the last losses told by the result": (tanks(*TRADE, "Germany takes Kar with 1 arm"), [], ""),
    "a survivor too many": (tanks(*TRADE, "Germany takes Kar with 2 arm"), [], "violation aa/battle-losses"),
    "own loss forgotten": (tanks(*TRADE, "Russia loses 2 inf", "Germany takes Kar"), [], "violation aa/battle-losses"),
    "later rounds left out": (tanks(*ONE_HIT, "Germany takes Kar with 2 arm"), [], "unverified aa/battle-losses"),
    "losses only at the end": (
        tanks(*ONE_HIT, "round 2", "Germany rolls 2 arm: 2 5", "Russia rolls 1 inf: 4", "Russia loses 2 inf"),
        [],
        "unverified aa/battle-losses",
    ),
    "waiting for the opponent's choice": (tanks(*ONE_HIT), [], ""),
    "a casualty fires back": (
        tanks("Germany rolls 2 arm: 1 5", "Russia loses 1 inf", "Russia rolls 2 inf: 4 5"),
        [],
        "",
    ),
    "a casualty is denied its shot": (
        tanks("Germany rolls 2 arm: 1 5", "Russia loses 1 inf", "Russia rolls 1 inf: 4"),
        [],
        "violation aa/battle-dice",
    ),
    "the forum roller": (
        karelia(
            "3 inf, 1 arm",
            "3 inf",
            "Germany rolls 3@1: 1 4 5",
            "1@3: 2",
            "Russia rolls 3@2: 3 4 5",
            "Russia loses 2 inf",
        ),
        [],
        "",
    ),
    "the forum roller, too strong": (
        karelia("3 inf", "3 inf", "Germany rolls 3@2: 2 4 5", "Russia rolls 3@2: 3 4 5", "Russia loses 1 inf"),
        [],
        "violation aa/battle-dice",
    ),
    "faces not told apart": (
        karelia(
            "1 inf, 1 arm",
            "3 inf",
            "Germany rolls 1 inf, 1 arm: 2 3",
            "Russia rolls 3 inf: 3 4 5",
            "Russia loses 2 inf",
        ),
        [],
        "violation aa/battle-losses",
    ),
    "allies defend with their own jets": (
        karelia(
            "2 arm",
            "1 ftr, 1 UK ftr",
            "Germany rolls 2 arm: 5 6",
            "Russia rolls 2 ftr: 5 5",
            "Germany loses 1 arm",
            given=["UK has Jet Power"],
        ),
        [],
        "",
    ),
    "heavy bombers": (
        karelia(
            "1 bmb", "1 inf", "Germany rolls 1 bmb: 5 6 5", "Russia rolls 1 inf: 4", given=["Germany has Heavy Bombers"]
        ),
        [],
        "",
    ),
    "a gun is no casualty": (
        karelia("2 arm", "2 inf, 1 aa", *ONE_HIT, "Russia loses 1 aa"),
        [],
        "violation aa/battle-losses",
    ),
    "a defending submarine has no first strike": (
        north_sea(
            "1 bb", "1 sub", "UK rolls 1 sub: 1", "Germany rolls 1 bb: 2", "Germany loses 1 bb", "UK loses 1 sub"
        ),
        [],
        "",
    ),
    "the defender retreats": (
        tanks("Germany rolls 2 arm: 4 5", "Russia rolls 2 inf: 4 5", "Russia retreats 2 inf to Russia"),
        [],
        "violation aa/battle-result",
    ),
    "half a retreat": (
        tanks("Germany rolls 2 arm: 4 5", "Russia rolls 2 inf: 4 5", "Germany retreats 1 arm to EEu"),
        [],
        "violation aa/battle-result",
    ),
    "shelled defenders fire back": (
        landing(
            "1 bb, 1 trn",
            "1 inf",
            "1 inf",
            "UK bombards with 1 bb: 1",
            "UK rolls 1 inf: 4",
            "Germany rolls 1 inf: 5",
            "Germany loses 1 inf",
        ),
        [],
        "",
    ),
    "a dice server rolls each side whole": (
        karelia(
            "2 inf, 1 art",
            "2 inf, 1 art",
            "Germany rolls 2 inf: 4 5; 1 art: 1",
            "Russia rolls 1 inf: 5; 1 art: 6",
            "Russia loses 1 inf",
        ),
        BAKER,
        "",
    ),
    "the loss is artillery that has fired": (
        karelia(
            "2 inf, 1 art",
            "1 art",
            "Germany rolls 1 art: 5",
            "Russia rolls 1 art: 1",
            "Germany loses 1 art",
            "Germany rolls 2 inf: 4 5",
        ),
        BAKER,
        "",
    ),
    "artillery damages a two-hit battleship": (
        landing(
            "1 bb, 1 trn",
            "1 inf",
            "1 art",
            "UK bombards with 1 bb: 6",
            "Germany rolls 1 art: 1",
            "UK 1 bb damaged",
            "UK rolls 1 inf: 4",
        ),
        ANDERSSON + BAKER,
        "",
    ),
    "a paratrooper falls with its bomber": (
        drop_on_a_gun("Germany loses 1 bmb, 1 inf", "Germany rolls 1 inf: 5"),
        ANDERSSON,
        "",
    ),
    "a paratrooper outlives its bomber": (
        drop_on_a_gun("Germany loses 1 bmb", "Germany rolls 2 inf: 5 6"),
        ANDERSSON,
        "violation aa/airlift-cargo-lost",
    ),
    "the gun downs an escort": (
        raid("1 bmb", "1 aa", "Germany rolls aa: 1", "UK loses 1 ftr", escorts="1 ftr"),
        ANDERSSON,
        "violation aa/sbr-aa-bombers-only",
    ),
    "an 88 hits infantry": (
        east_europe(
            "1 inf, 1 arm",
            "1 inf, 1 aa",
            "Germany rolls aa at armor: 1",
            "Russia loses 1 inf",
            "Russia rolls 1 arm: 6",
            "Germany rolls 1 inf: 6",
        ),
        ANDERSSON,
        "violation aa/flak88-hit-number",
    ),
    "a damaged battleship sails into battle": (
        north_sea("1 damaged bb, 1 sub", "1 trn", "Germany rolls 1 sub: 6", "UK rolls 1 trn: 6"),
        ANDERSSON,
        "violation aa/bb-damaged-no-attack",
    ),
}
COMPATIBLE = {f"classic-andersson.{group}": False for group in ("flak88", "air-transport", "fighter-cover")}


def told(findings):
    return ", ".join(f"{finding.verdict} {finding.rule}" for finding in findings)


@pytest.mark.parametrize("name", CASES)
def test_a_typed_battle(battle_findings, name):
    text, rules, expected = CASES[name]
    assert told(battle_findings(text, rules=rules, settings=COMPATIBLE if len(rules) > 1 else {})) == expected


@pytest.mark.parametrize(
    ("rule", "setting", "value"),
    [
        ("aa/bb-two-hits", "hits", 1),
        ("aa/bb-damaged-no-attack", "bb-damaged-midbattle", "keeps-firing"),
        ("aa/bb-damaged-defence", "defence", 4),
        ("aa/assault-guns-support", "infantry", 2),
        ("aa/assault-guns-armor-defence", "defence", 4),
        ("aa/ss-combat-values", "attack", 5),
        ("aa/flak88-hit-number", "flak88-hit", 2),
        ("aa/intercept-first-on-three", "hit", 4),
        ("aa/escort-return-fire", "escort", 5),
        ("aa/intercept-one-round", "rounds", 2),
        ("aa/artillery-combat-value", "attack", 3),
        ("aa/artillery-move", "range", 2),
        ("aa/amphib-bombard-immediate", "bombard-victims-fire", True),
    ],
)
def test_a_setting_allows_the_illegal_example(audit, rule, setting, value):
    clause = RULES[rule]
    found = audit(clause.illegal, rules=[clause.pack], settings={f"{rule}.{setting}": value}).findings
    assert [f.message for f in found if f.verdict in ("violation", "error")] == []


@pytest.mark.parametrize(
    ("example", "key", "value"),
    [
        ("aa/paratroop-no-retreat", "aa/paratroop-no-retreat.paratroop-pins-all", True),
        ("aa/paratroop-first-round-attack", "aa/paratroop-first-round-attack.attack", 1),
        ("aa/flak88-dice", "aa/flak88-mode-declared.flak88-declaration", "explicit"),
        ("aa/intercept-first-on-three", "aa/intercept-first-on-three.hit", 2),
        ("aa/interceptors-lost-on-capture", "aa/intercept-from-target-only.intercept-needs-escort", True),
    ],
)
def test_a_setting_forbids_a_legal_example_and_the_help_names_it(audit, example, key, value):
    found = audit(RULES[example].legal, rules=ANDERSSON, settings={key: value}).findings
    assert [(f.rule, key in f.help) for f in found if f.verdict == "violation"] == [(key.rpartition(".")[0], True)]


def test_the_dice_statistics_are_told_what_each_die_needed(audit):
    text = karelia("3 inf, 1 arm", "1 inf", "Germany rolls 3 inf: 4 5 6; 1 arm: 4", given=["Germany has Assault Guns"])
    assert list(audit(text, rules=ANDERSSON).replay.hit_numbers.values()) == [(2, 1, 1, 3)]
