"""Andersson's clauses outside battle: boundaries and settings beyond each rule's own examples."""

import re

import pytest

from auditor.catalog import all_rules

PACK = ["classic-andersson"]
PORT = "setup\nNorth Sea: UK, 1 bb, 1 damaged bb, 1 trn\n"
AIRFIELD = "setup\nGer: Germany, 4 inf, 2 bmb, 1 ftr, 1 Japanese inf\nG2\n"
HAWAII = "setup\nJ2\n1 ftr Japan > Hawaii SZ "
INDIA = (
    "setup\nIndia: Japan, 1 ic\nSinkiang: US, 3 UK bmb\nUK2\n{0} bmb Sin > India raid\nraid India\nbombs {0} bmb: {1}\n"
)
HOME = "ncm: {0} bmb India > Sin\n"


def raid(dice, placed, turn="J2"):
    bombers = len(dice.split())
    return (INDIA + HOME).format(bombers, dice) + f"{turn}\nbuy {placed} inf\nplace {placed} inf India"


CASES = {
    "a repair at an ally's complex": ("setup\nKar SZ: UK, 1 damaged bb\nUK2\nrepair 1 bb Kar SZ: 1 1", {}, []),
    "the same, where it must be one's own": (
        "setup\nKar SZ: UK, 1 damaged bb\nUK2\nrepair 1 bb Kar SZ: 1 1",
        {"aa/bb-repair-location.complex": "own"},
        ["bb-repair-location"],
    ),
    "a repair at an enemy's complex": (
        "setup\nJapan SZ: UK, 1 damaged bb\nUK2\nrepair 1 bb Japan SZ: 1 1",
        {},
        ["bb-repair-location"],
    ),
    "a repair in an ally's turn": (PORT + "US2\nUK repairs 1 bb North Sea: 1 1", {}, ["bb-repair-phase"]),
    "a repair with one die": (PORT + "UK2\nrepair 1 bb North Sea: 3", {}, ["bb-repair-cost"]),
    "a cost that no dice show": (PORT + "UK2\nrepair 1 bb North Sea, pay 1", {}, ["bb-repair-cost"]),
    "a second roll": (
        PORT + "UK2\nrepair 1 bb North Sea: 6 6, pay 0\nrepair 1 bb North Sea: 1 1",
        {},
        ["bb-repair-binding"],
    ),
    "a roll beyond the purse": (PORT + "UK2\nbuy 8 inf\nrepair 1 bb North Sea: 6 6", {}, ["bb-repair-binding"]),
    "all that is in the purse": (
        PORT + "UK2\nbuy 8 inf\nrepair 1 bb North Sea: 6 6, pay 6",
        {"aa/bb-repair-binding.shortfall": "pay-all"},
        [],
    ),
    "two repairs of one ship": (
        PORT + "UK2\nrepair 1 bb North Sea: 1 2\nrepair 1 bb North Sea: 1 2",
        {},
        ["bb-no-repair-when-sunk"],
    ),
    "a bombardment from port": (
        PORT + "UK2\nrepair 1 bb North Sea: 1 2\n1 inf UK > Fin\nbattle Fin\nUK bombards with 2 bb: 5 6",
        {},
        ["bb-repair-no-move"],
    ),
    "a sound ship that sails too far": (PORT + "UK2\nncm: 1 bb North Sea > Caribbean", {}, ["move-range"]),
    "a repair with the group off": (
        PORT + "UK2\nrepair 1 bb North Sea: 1 2",
        {"classic-andersson.two-hit-battleships": False},
        ["house-rule-not-in-force"],
    ),
    "a German kamikaze": ("setup\nG2\n1 ftr Fin > North Sea kamikaze at bb", {}, ["kamikaze-japan-fighters-only"]),
    "a kamikaze at a ship that is not there": (HAWAII + "kamikaze at bb", {}, ["kamikaze-target"]),
    "a kamikaze at a fighter": (HAWAII + "kamikaze at ftr", {}, ["kamikaze-target"]),
    "a kamikaze on land": ("setup\nJ2\n1 ftr Man > China kamikaze at inf", {}, ["kamikaze-target"]),
    "a kamikaze with long range": (
        "setup\nJapan has Long Range\nWPan SZ: US, 1 trn\nJ2\n1 ftr Japan > WPan SZ kamikaze at trn",
        {},
        [],
    ),
    "a target named late": (
        HAWAII + "kamikaze\nbattle Hawaii SZ\nkamikaze 1 ftr at ac",
        {},
        ["kamikaze-declared-in-combat-move"],
    ),
    "the same, by agreement": (
        HAWAII + "kamikaze\nbattle Hawaii SZ\nkamikaze 1 ftr at ac",
        {"aa/kamikaze-declared-in-combat-move.target-at": "battle-start"},
        [],
    ),
    "a fighter as a transport": (AIRFIELD + "ncm: 1 ftr carrying 1 inf Ger > EEu", {}, ["airlift-units"]),
    "an ally's infantry": (AIRFIELD + "ncm: 1 bmb carrying 1 Japanese inf Ger > EEu", {}, ["airlift-units"]),
    "two flights by one bomber": (
        AIRFIELD + "1 bmb carrying 1 inf Ger > EEu\nncm: 1 bmb carrying 1 inf EEu > Ukr",
        {},
        ["airlift-capacity"],
    ),
    "one flight in two lines": (
        AIRFIELD + "ncm\n1 bmb carrying 1 inf Ger > EEu\n1 bmb carrying 1 inf EEu > Ukr",
        {},
        [],
    ),
    "a pick-up in one line, position unknown": (
        "G2\nncm: 1 bmb Ger carrying 1 inf EEu > Ukr",
        {},
        ["airlift-same-origin"],
    ),
    "walking on from the drop": (
        AIRFIELD + "ncm\n1 bmb carrying 1 inf Ger > EEu\n4 inf EEu > Ukr",
        {},
        ["airlift-same-origin"],
    ),
    "others walking on": (AIRFIELD + "ncm\n1 bmb carrying 1 inf Ger > EEu\n3 inf EEu > Ukr", {}, []),
    "troops that march beside a flight": (AIRFIELD + "ncm: 2 inf, 1 bmb carrying 1 inf Ger > EEu", {}, []),
    "a laden bomber shot down at the drop": (
        AIRFIELD + "1 bmb carrying 1 inf Ger > EEu > Kar\nbattle Kar\nR rolls aa: 1\nG loses 1 bmb, 1 inf to aa",
        {},
        [],
    ),
    "a laden raid": (AIRFIELD + "1 bmb carrying 1 inf Ger > EEu > Kar raid", {}, ["airlift-no-bombing"]),
    "a laden bomber in battle": (
        AIRFIELD + "1 bmb carrying 1 inf Ger > EEu > Ukr > Cau\nbattle Cau\nGermany rolls 1 inf: 5; 1 bmb: 5",
        {},
        ["airlift-no-bombing"],
    ),
    "an airlift with a friendly way": (AIRFIELD + "ncm: 1 bmb carrying 1 inf Ger > Fin", {}, []),
    "an airlift into the enemy after combat": (AIRFIELD + "ncm: 1 bmb carrying 1 inf Ger > Kar", {}, ["airlift-phase"]),
    "a range of 4 each way": (
        AIRFIELD + "ncm\n1 bmb carrying 1 inf Ger > Algeria\n1 bmb Algeria > Ger",
        {"aa/airlift-range.counts": "outbound"},
        [],
    ),
    "Assault Guns at the prices of industry": (
        "R1\nresearch 1 die: 6\ndevelop Assault Guns: 5\nbuy 3 inf (6)",
        {},
        ["assault-guns-acquired"],
    ),
    "both developments": ("setup\nRussia has AG\nR2\nresearch 1 die: 6\ndevelop IT: 5", {}, []),
    "both, where they exclude each other": (
        "setup\nRussia has AG\nR2\nresearch 1 die: 6\ndevelop IT: 5",
        {"aa/assault-guns-acquired.choice": "exclusive"},
        ["assault-guns-acquired"],
    ),
    "Soviet assault guns from the start": (
        "setup\nKar: Russia, 1 arm\nG1\n2 inf EEu > Kar\nbattle Kar\nG rolls 2 inf: 4 5\nR rolls 1 arm: 3 = 1 hit",
        {"classic-andersson.weapons-benefits": True},
        [],
    ),
    "cheaper SS Panzers": ("setup\nGermany has IT\nG2\nbuy 2 ss panzers (14)", {}, []),
    "SS Panzers beyond the purse": ("setup\nG2\nbuy 5 ss panzers", {}, ["money"]),
    "SS Panzers with the group off": ("G2\nbuy 1 ss panzer", {"classic-andersson.ss-panzers": False}, ["money"]),
    "SS Panzers after choosing jets": (
        "G2\nbuy 1 ss panzer",
        {"classic-andersson.weapons-benefits": True, "aa/ss-instead-of-jets.choice": "jets"},
        ["ss-instead-of-jets"],
    ),
    "jets where no SS Panzer is bought": (
        "setup\nWEu: Germany, 1 ftr\nUK1\n1 ftr UK > WEu\nbattle WEu\nUK rolls 1 ftr: 6\nG rolls 1 ftr: 5 = 1 hit",
        {"classic-andersson.weapons-benefits": True},
        [],
    ),
    "an interceptor in the land battle": (
        "setup\nGer: Germany, 1 ftr, 1 inf, 1 ic\nWEu: UK, 1 bmb, 1 arm\nUK2\n1 bmb WEu > Ger raid\n1 arm WEu > Ger\n"
        "raid Ger\nG intercepts with 1 ftr\nG rolls 1 ftr: 6\nUK rolls 1 bmb: 6\nbombs 1 bmb: 1\n"
        "battle Ger\nUK rolls 1 arm: 6\nG rolls 1 inf: 6; 1 ftr: 6",
        {},
        ["sbr-no-double-duty"],
    ),
    "a total of 2 leaves room for 2": (raid("2", 2), {}, []),
    "a total of 7 leaves none": (raid("3 4", 1), {}, ["sbr-military-setback"]),
    "three ones, pooled": (raid("1 1 1", 1), {}, []),
    "three ones, each for itself": (
        raid("1 1 1", 1),
        {"aa/sbr-military-setback.dice": "per-die"},
        ["sbr-military-setback"],
    ),
    "a setback lasts one turn": (raid("6", 3, "J2\nUS2\nR3\nG3\nUK3\nJ3"), {}, []),
    "or longer, by agreement": (
        raid("6", 3, "J2\nUS2\nR3\nG3\nUK3\nJ3"),
        {"aa/sbr-military-setback.turns": 2},
        ["sbr-military-setback"],
    ),
    "a setback stated wrongly": (INDIA.format(1, "5") + "setback 2", {}, ["sbr-military-setback"]),
    "a loss limited by cash": (INDIA.format(1, "5").replace("UK2", "Japan has 2\nUK2") + "Japan loses 2", {}, []),
    "a loss left out is still due": (INDIA.format(1, "5") + HOME.format(1) + "J2 (25)", {}, ["sbr-economic-setback"]),
}


@pytest.mark.parametrize(("log", "settings", "rules"), CASES.values(), ids=CASES)
def test_boundaries(broken, log, settings, rules):
    assert broken(log, PACK, **settings) == rules


def test_the_next_turn_warns_of_a_setback(classic):
    skeleton = classic(INDIA.format(1, "3") + "collect", rules=PACK).replay.next_turn()
    assert "Raids take 2 units off what the complex in India can place" in skeleton


def test_groups_that_need_the_aa_gun_are_refused_with_artillery(classic):
    both = [*PACK, "classic-artillery"]
    (refusal,) = classic("G2", rules=both).findings
    assert refusal.verdict == "error"
    assert "AA gun" in refusal.message
    off = {f"classic-andersson.{group}": False for group in ("flak88", "air-transport", "fighter-cover")}
    assert classic("G2", rules=both, settings=off).exit_status() == 0


def test_every_clause_is_a_rule_with_examples(shared):
    text = (shared / "axis-and-allies/clauses-classic.md").read_text(encoding="utf-8")
    headings = {f"aa/{name}" for name in re.findall(r"^### (\S+)", text, re.MULTILINE)}
    assert len(headings) == 82
    assert headings - {rule.id for rule in all_rules() if rule.legal and rule.illegal} == set()


def test_the_sample_game_is_clean_and_leaves_nothing_in_doubt(audit, root):
    report = audit(root / "samples/classic/andersson-game.turn")
    assert report.findings == []
    assert report.replay.position()["doubts"] == []


def test_the_faulty_sample_breaks_the_rules_that_it_marks(audit, root):
    path = root / "samples/classic/andersson-faulty.turn"
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    marked = [(number, mark[1]) for number, line in lines if (mark := re.search(r"# (aa/\S+)$", line))]
    assert [(finding.line, finding.rule) for finding in audit(path).findings] == marked


@pytest.mark.parametrize("name", ["final.game-verbose.txt", "final.tsvg"])
def test_a_triplea_game_without_repairs_breaks_no_clause_on_them(audit, shared, name):
    findings = audit(shared / "triplea/games/classic_two_hit" / name, rules=PACK).findings
    broken = {finding.rule for finding in findings if finding.verdict == "violation"}
    assert "aa/bb-damaged-no-bombard" in broken
    assert not [rule for rule in broken if "repair" in rule]


SOUND_AND_DAMAGED = "North Sea: UK, 1 bb, 1 damaged bb, 1 trn"
BOTH_DAMAGED = "North Sea: UK, 2 damaged bb, 1 trn"
ONE_OF_THREE_SOUND = "North Sea: UK, 1 bb, 2 damaged bb, 1 trn"
TARGETS = "Baltic: Germany, 1 trn\nKar SZ: empty\nWest Spain SZ: Germany, 1 trn\nEast Canada SZ: empty"
REPAIR = "repair 1 bb North Sea: 1 2"
NEXT_TURN = "collect\nJ2\nUS2\nR3\nG3\nUK3"
SPLIT = f"ncm: 1 bb North Sea > Kar SZ\n{NEXT_TURN}"
JOINS = {"aa/bb-damaged-no-attack.bb-damaged-joins": "allowed"}


def attacks(*trips, dice="rolls 1 bb: 6"):
    moves = [f"1 bb {trip}" for trip in trips]
    battles = [f"battle {trip.split(' > ')[1]}\nUK {dice}\nGermany rolls 1 trn: 6" for trip in trips]
    return "\n".join([*moves, *battles])


ONE_ATTACK = attacks("North Sea > Baltic")
TWO_ATTACKS = attacks("North Sea > Baltic", "North Sea > West Spain SZ")
LANDS_FROM_AFAR = "1 bb, 1 trn North Sea > Kar SZ\n1 inf Kar > Kar SZ > Fin\nbattle Fin\nUK bombards with 1 bb: 6"
LIKE_SHIPS = {
    "the repaired one or the damaged one attacks": (BOTH_DAMAGED, f"{REPAIR}\n{ONE_ATTACK}", {}, "no-attack"),
    "a third, sound one may be meant": (ONE_OF_THREE_SOUND, f"{REPAIR}\n{ONE_ATTACK}", {}, None),
    "but not for two battles": (ONE_OF_THREE_SOUND, f"{REPAIR}\n{TWO_ATTACKS}", {}, "no-attack"),
    "the sound one may be meant": (SOUND_AND_DAMAGED, ONE_ATTACK, {}, None),
    "each goes to a battle of its own": (SOUND_AND_DAMAGED, TWO_ATTACKS, {}, "no-attack"),
    "one sails in two lines": (
        BOTH_DAMAGED,
        f"{REPAIR}\n1 bb North Sea > East Canada SZ\n{attacks('East Canada SZ > West Spain SZ')}",
        {},
        "no-attack",
    ),
    "a damaged one that may join still may not fire": (BOTH_DAMAGED, f"{REPAIR}\n{ONE_ATTACK}", JOINS, "no-attack"),
    "it joins and does not fire": (BOTH_DAMAGED, f"{REPAIR}\n1 bb North Sea > Baltic\nbattle Baltic", JOINS, None),
    "a repaired one that may sail": (
        BOTH_DAMAGED,
        f"{REPAIR}\n{ONE_ATTACK}",
        {"aa/bb-repair-no-move.enabled": False},
        None,
    ),
    "the damaged one may sail away": (BOTH_DAMAGED, f"{REPAIR}\nncm: 1 bb North Sea > Kar SZ", {}, None),
    "it is still damaged in the next turn": (
        BOTH_DAMAGED,
        f"{REPAIR}\n{SPLIT}\n{attacks('Kar SZ > Baltic')}",
        {},
        "no-attack",
    ),
    "and the one that stayed is sound": (BOTH_DAMAGED, f"{REPAIR}\n{SPLIT}\n{ONE_ATTACK}", {}, None),
    "they part, and both attack in the next turn": (
        SOUND_AND_DAMAGED,
        f"{SPLIT}\n{attacks('Kar SZ > Baltic', 'North Sea > West Spain SZ')}",
        {},
        "no-attack",
    ),
    "they part, and one is repaired while the other attacks": (
        SOUND_AND_DAMAGED,
        f"{SPLIT}\n{REPAIR}\n{attacks('Kar SZ > Baltic')}",
        {},
        None,
    ),
    "the repaired one or the damaged one bombards": (BOTH_DAMAGED, f"{REPAIR}\n{LANDS_FROM_AFAR}", {}, "no-bombard"),
    "the sound one may be the one that bombards": (SOUND_AND_DAMAGED, LANDS_FROM_AFAR, {}, None),
    "one attacks and the other bombards": (
        SOUND_AND_DAMAGED,
        f"1 inf UK > North Sea > Fin\n{ONE_ATTACK}\nbattle Fin\nUK bombards with 1 bb: 6",
        {},
        "no-bombard",
    ),
}


def ship_rules(classic, fleet, turns, settings=None):
    log = f"setup\n{fleet}\n{TARGETS}\nKar: Russia, 1 UK inf, 1 ic\nUK2\n{turns}"
    findings = classic(log, rules=PACK, settings=settings).findings
    found = (f.rule for f in findings if f.verdict == "error" or (f.verdict == "violation" and "/bb-" in f.rule))
    return [rule.removeprefix("aa/bb-damaged-") for rule in found]


@pytest.mark.parametrize(("fleet", "turns", "settings", "rule"), LIKE_SHIPS.values(), ids=LIKE_SHIPS)
def test_like_ships_break_a_rule_only_if_every_choice_does(classic, fleet, turns, settings, rule):
    assert ship_rules(classic, fleet, turns, settings) == ([rule] if rule else [])


@pytest.mark.parametrize(("more", "expected"), [("", []), ("repair 1 bb Kar SZ: 1 2", ["aa/bb-no-repair-when-sunk"])])
def test_one_damaged_ship_is_not_repaired_in_two_places(classic, more, expected):
    assert ship_rules(classic, SOUND_AND_DAMAGED, f"{SPLIT}\n{REPAIR}\n{more}") == expected


@pytest.mark.parametrize(("dice", "expected"), [("1 bb: 6", []), ("2 bb: 6 6", ["bb-damaged-no-bombard"])])
def test_like_ships_bombard_from_two_zones(broken, dice, expected):
    log = "setup\nNorth Sea: UK, 1 bb, 1 damaged bb, 2 trn\nBaltic: empty\nKar: Russia, 1 UK inf\nUK2\n"
    log += "1 bb, 1 trn North Sea > Baltic\n1 inf UK > North Sea > Fin\n1 inf Kar > Baltic > Fin\nbattle Fin\n"
    assert broken(f"{log}UK bombards with {dice}", PACK) == expected


def test_a_line_that_cannot_be_read_may_have_repaired_the_other_ship(classic):
    turns = f"{SPLIT}\nrepiar 1 bb %%\n{attacks('Kar SZ > Baltic', 'North Sea > West Spain SZ')}"
    assert [rule for rule in ship_rules(classic, SOUND_AND_DAMAGED, turns) if not rule.startswith("input/")] == []


def test_a_fleet_with_too_many_readings_is_left_in_doubt(classic):
    assert ship_rules(classic, "North Sea: UK, 600 bb, 600 damaged bb", "ncm: 600 bb North Sea > Kar SZ") == []


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("UK2\nrepair 1 bb North Sea: 1 2", "bb-repair-location"),
        ("UK2\nrepair 1 bb North Sea: 1 2", "bb-no-repair-when-sunk"),
        ("UK2\nrepair 1 bb North Sea: 1 2\nncm: 1 bb North Sea > Kar SZ", "bb-repair-no-move"),
        ("J2\n1 ftr Japan > Hawaii SZ kamikaze at bb", "kamikaze-target"),
        ("G2\nncm\n1 bmb carrying 1 inf Ger > EEu\n1 inf EEu > Ukr", "airlift-same-origin"),
        ("G2\nncm: 1 bmb carrying 1 inf Ger > Kar", "airlift-phase"),
        ("UK2\n1 bmb Sin > India raid\nraid India\nbombs 1 bmb: 5\nsetback 1", "sbr-new-complex-scope"),
    ],
)
def test_a_rule_that_needs_the_position_is_listed_as_not_checked_without_it(classic, lines, rule):
    report = classic(lines, rules=PACK)
    assert f"aa/{rule}" in {entry.rule for entry in report.not_checked}
    assert "violation" not in {finding.verdict for finding in report.findings}
