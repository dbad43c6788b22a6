"""The base rules that only a typed log needs, and what such a log may leave out."""

import pytest


def units(report, territory, owner):
    return report.replay.position()["territories"][territory]["units"].get(owner, {})


CASES = {
    # Order
    "research after buying": ("R1\nbuy 1 inf\nresearch 1 die: 2", []),
    "a combat move after a battle": ("R1\n5 inf Cau > Ukr\nbattle Ukr\ncombat move\n1 inf Kar > Fin", ["phase-order"]),
    "a turn in two mails": ("R1\nbuy 8 inf\nround 1, Russia\nplace 8 inf Rus", []),
    "a purchase in another's turn": ("R1\nGermany buys 1 inf", ["turn-order"]),
    "cash that is overstated": ("R1\ncollect\nG1 (33)", ["money"]),
    "income that is left out is still collected": ("R1\nG1\nUK1\nJ1\nUS1\nR2 (48)", []),
    # Bids
    "the rest of a bid is cash": ("Germany bids 7: 2 inf Libya\nR1\nG1 (33)\nncm: 3 inf Libya > Algeria", []),
    "a bid on enemy land": ("Germany bids 3: 1 inf Egypt", ["bid"]),
    "a bid among enemy ships": ("Germany bids 8: 1 sub North Sea", ["bid"]),
    "a skipped turn after a bid": ("Germany bids 3: 1 inf Libya\nG1\nncm: 9 inf Ger > EEu", []),
    # Blitzing, canals and neutrals
    "a blitz": ("setup\nG1\n1 arm Libya > FEA > Congo\ncollect 34", []),
    "a blitz past defenders": ("setup\nG1\n1 arm Libya > Egypt > Congo", ["move-range"]),
    "a blitz through a neutral": ("setup\nG1\n1 arm WEu > Spain > Gibraltar\npay 3", ["blitz"]),
    "a blitz with only a neutral way": ("setup\nG1\n1 arm WEu > Gibraltar\npay 3", ["blitz"]),
    "a way round the neutral": ("setup\nG1\nncm: 1 arm WEu > EEu\ncollect 32", []),
    "ships sail on past the enemy": ("setup\nG1\n1 sub Baltic > North Sea\n1 sub North Sea > Karelia SZ", ["blitz"]),
    "an open canal": ("setup\nUK1\nncm: 1 sub East Med > Red Sea", []),
    "a closed canal": ("setup\nEgypt: Germany, 1 inf\nUK1\nncm: 1 sub East Med > Red Sea", ["move-range"]),
    "an overflight of a neutral": ("setup\nG1\n1 ftr Ger > Switzerland > SEu\ncollect 32", ["neutrals"]),
    "a neutral is paid for once": ("setup\nG1\n1 inf WEu > Spain\n1 arm WEu > Spain\npay 3\ncollect 32", []),
    "one fee for two neutrals": ("setup\nG1\n1 inf WEu > Spain\n1 inf Ger > Swi\npay 3\ncollect 32", ["neutrals"]),
    "a fee with no money": ("setup\nG1\nbuy 10 inf\n1 inf WEu > Spain\npay 3", ["money"]),
    "an AA gun in the combat move": ("setup\nG1\ncombat move\n1 aa Ger > EEu", ["noncombat-move"]),
    "a ship into the enemy after combat": ("setup\nG1\nncm: 1 sub Baltic > North Sea", ["noncombat-move"]),
    "a landing on the enemy after combat": ("setup\nG1\nncm: 2 inf Ger > Baltic > Kar", ["noncombat-move"]),
    "a flight over the enemy after combat": ("setup\nG1\nncm: 1 ftr Ukr > Kar > Fin", []),
    "more troops onto a beach that nobody defended": (
        "setup\nFin: Germany, empty\nUK1\n1 inf UK > Fin\nnoncombat move\n1 inf UK > Fin\ncollect 32",
        [],
    ),
    # Transports
    "a warship named after the cargo": ("setup\nJ1\nncm: 1 trn carrying 2 inf, 1 bb Japan > Japan SZ > Wake SZ", []),
    "two loads on one transport": (
        "setup\nG1\nncm\n2 inf Ger > Baltic > Fin\n1 inf EEu > Baltic > Fin",
        ["transport-load"],
    ),
    "no transport": ("setup\nG1\nncm: 1 inf WEu > West Spain SZ > Algeria", ["transport-load"]),
    "a named transport too small": ("setup\nG1\nncm: 1 trn carrying 3 inf Ger > Baltic > Fin", ["transport-load"]),
    "a battleship as a ferry": (
        "setup\nJ1\nncm: 1 bb carrying 1 inf Japan > Japan SZ > Oki SZ > Oki",
        ["transport-load"],
    ),
    "an ally's transport": ("setup\nKar SZ: UK, 1 trn\nR1\nncm: 2 inf Kar > Kar SZ", []),
    "walking to the ship": ("setup\nG1\nncm: 1 arm SEu > Ger > Baltic > Fin", ["transport-load"]),
    "boarding after a march": (
        "setup\nGer: Germany, empty\nG1\nncm\n1 inf SEu > Ger\n1 inf Ger > Baltic",
        ["transport-load"],
    ),
    "infantry on a tank": ("setup\nG1\nncm: 1 arm carrying 1 inf Ger > EEu > Ukr", ["transport-load"]),
    "a pick-up on the way": (
        "setup\nJ1\nncm\n1 trn Japan SZ > Oki SZ > Wake SZ\n1 inf Oki > Oki SZ > Wake SZ > Wake",
        [],
    ),
    "a voyage too long": ("setup\nJ1\nncm: 1 inf Japan > Japan SZ > Phi SZ > Bor SZ > EInd SZ > EInd", ["move-range"]),
    "a bomber on a carrier": (
        "setup\nCaro SZ: Japan, 1 ac, 1 bmb\nJ1\n1 ac carrying 1 bmb Caro SZ > Wake SZ",
        ["carrier-load"],
    ),
    # AA fire
    "too many AA dice": (
        "setup\nUK1\n2 ftr UK > North Sea > WEu > Baltic\nG rolls aa over WEu: 2 3 4",
        ["overflight-fire"],
    ),
    "too few AA dice": ("setup\nUK1\n2 ftr UK > North Sea > WEu > Baltic\nG rolls aa over WEu: 2", ["overflight-fire"]),
    "AA fire with no gun": (
        "setup\nUK1\n1 bmb UK > North Sea > Fin > Baltic\nG rolls aa over Fin: 2",
        ["overflight-fire"],
    ),
    "AA fire after combat": (
        "setup\nUK1\nncm: 1 bmb UK > North Sea > WEu > WMed > Gib\nG rolls aa over WEu: 2",
        ["overflight-fire"],
    ),
    # Research, rockets and capitals
    "more dice than bought": ("R1\nresearch 1 die: 2 6", ["research"]),
    "the wrong development": ("R1\nresearch 1 die: 6\ndevelop Heavy Bombers: 5", ["research"]),
    "a second go at research": ("R1\nresearch 1 die: 2\nresearch 1 die: 6", ["research"]),
    "a development rolled again": ("setup\nRussia has Jets\nR2\nresearch 1 die: 6\ndevelop Rockets: 1 2", []),
    "an unwanted one rolled again": ("R1\nresearch 1 die: 6\ndevelop Rockets: 1 2", ["research"]),
    "a development in force at once": ("R1\nresearch 2 dice: 6 1\ndevelop IT: 5\nbuy 7 inf, save 0", []),
    "a rocket with no Rockets": ("setup\nG1\nrocket WEu > UK: 3", ["rockets"]),
    "two rockets": ("setup\nG has Rockets\nG1\nrocket WEu > UK: 3\nrocket Ger > Kar: 3", ["rockets"]),
    "a rocket's cost": ("setup\nG has Rockets\nG1\nrocket WEu > UK: 3\nUK1 (27)", []),
    "a capital's plunder": (
        "setup\nRus: Russia, 1 ic\nKar: Germany, 1 arm\nG1\n1 arm Kar > Rus\ncollect 43, total 99",
        [],
    ),
    "income with no capital": ("setup\nRus: Germany, 1 arm\nR2\ncollect 16", ["money"]),
    "a purchase with no capital or cash": ("setup\nRus: Germany, 1 arm\nRussia has 0\nR2\nbuy 1 inf", ["capital"]),
    # Positions
    "money after a colon": ("setup\nGermany: 3 IPCs\nG1\nbuy 2 inf", ["money"]),
    "units that a position does not list": ("position\nGer: Germany, 1 inf\nG3\nncm: 4 inf EEu > Ger", []),
    "units where it says there are none": ("position\nelsewhere empty\nG3\nncm: 4 inf EEu > Ger", ["units-not-there"]),
    "a position after skipped turns": ("R1\nposition\nKar: Germany, 9 inf\nG3\nncm: 9 inf Kar > EEu", []),
    "money restated wrongly": ("R1\nposition\nRussia has 50 IPCs\nG1", ["position-differs"]),
}


@pytest.mark.parametrize(("log", "rules"), CASES.values(), ids=CASES)
def test_boundaries(broken, log, rules):
    assert broken(log) == rules


def test_an_unread_line_may_hide_the_fee(broken):
    assert broken("setup\nG1\n1 inf WEu > Spain\npya 3 for Spain\ncollect 32")[1:] == []


@pytest.mark.parametrize(
    ("log", "rule"),
    [
        ("setup\nG1\n1 inf WEu > Spain\n{}\ncollect", "neutrals"),
        ("setup\nG1\nncm\n1 aa Ger > SEu\n{}\ncollect", "one-aa-gun"),
        ("setup\nG1\nncm\n1 inf WEu > West Spain SZ > Algeria\n{}", "transport-load"),
        ("setup\nUK1\n1 bmb UK > North Sea > Fin > Baltic\nG rolls aa over Fin: 2\n{}", "overflight-fire"),
        ("R1\nresearch 1 die: 6\ndevelop Heavy Bombers: 5\n{}", "research"),
        ("setup\nCau: Russia, empty\nG1\n1 ftr Ukr > Cau\nGermany takes Cau\n{}", "capture"),
        ("setup\nG1\n{}\nAxis wins", "classic-victory"),
    ],
)
def test_a_breach_beside_an_unread_line_neither_accuses_nor_passes(classic, broken, log, rule):
    assert rule in broken(log.format(""))
    report = classic(log.format("zzz qqq %"))
    assert "violation" not in [finding.verdict for finding in report.findings]
    assert f"aa/{rule}" in [entry.rule for entry in (*report.findings, *report.not_checked)]


def test_a_flight_over_a_gun_with_no_roll_is_unverified(classic):
    report = classic("setup\nUK1\n1 bmb UK > North Sea > WEu > Ger raid\nraid Ger")
    assert [f.verdict for f in report.findings if f.rule == "aa/overflight-fire"] == ["unverified"]


def test_an_aircraft_shot_down_on_the_way_is_missing_from_its_own_flight(classic):
    report = classic("""
        setup
        round 1, UK
        1 ftr UK > North Sea > WEu > Baltic
        1 ftr UK > North Sea > West Spain SZ
        Germany rolls aa over WEu: 1
        UK loses 1 ftr
    """)
    assert units(report, "Baltic Sea Zone", "British") == {}
    assert units(report, "West Spain Sea Zone", "British") == {"fighter": 1}


@pytest.mark.parametrize(
    "moves",
    [
        "1 trn carrying 2 inf Japan > Japan SZ > Wake SZ > Wake",
        "2 inf Japan > Japan SZ > Wake SZ > Wake",
        "2 inf Japan > Wake",
        "1 trn Japan SZ > Wake SZ\n2 inf Japan > Wake",
        "2 inf Japan > Japan SZ\n1 trn Japan SZ > Wake SZ\n2 inf Wake SZ > Wake",
        "2 inf Japan > Japan SZ > Wake SZ > Wake\n1 trn Japan SZ > Wake SZ",
    ],
)
def test_troops_and_their_transport_follow_each_other(classic, moves):
    report = classic(f"setup\nJ1\nnoncombat move\n{moves}")
    assert report.findings == []
    assert units(report, "Wake Island", "Japanese") == {"infantry": 3}
    assert units(report, "Wake Island Sea Zone", "Japanese") == {"transport": 1}
    assert units(report, "Japan Sea Zone", "Japanese") == {"battleship": 1}


def test_cargo_sinks_with_the_last_transport(classic):
    report = classic(
        "setup\nBaltic: Germany, 1 trn, 2 inf\nR1\n1 ftr Kar > Baltic\nbattle Baltic\nRussia wins with 1 ftr"
    )
    assert units(report, "Baltic Sea Zone", "Germans") == {}


def test_an_attack_with_no_outcome_is_unverified_and_accuses_nobody_later(classic):
    report = classic("R1\n5 inf Cau > Ukr\nnoncombat move\ncollect 27\nG1\ncollect 29")
    assert [(f.rule, f.verdict, f.line) for f in report.findings] == [("aa/phase-order", "unverified", 3)]


def test_a_position_settles_that_doubt(classic):
    report = classic("R1\n5 inf Cau > Ukr\ncollect 27\nposition\nUkr: Russia, 1 inf\nG1\ncollect 32")
    assert [(f.rule, f.line) for f in report.findings if f.verdict == "violation"] == [("aa/money", 8)]


def test_units_whose_placement_is_left_out_may_turn_up(broken):
    assert broken("R1\nbuy 8 inf\nG1\nUK1\nJ1\nUS1\nR2\nncm: 12 inf Rus > Kar") == []


def test_the_next_turn_names_its_player_cash_and_units_and_audits_clean(audit):
    first = "game Axis & Allies Classic\nrules classic-andersson\nsetup\nNorth Sea: UK, 1 damaged bb\nG1\ncollect 32"
    skeleton = audit(first).replay.next_turn()
    assert "rules classic-andersson\n\nround 1, British, 30 IPCs" in skeleton
    assert "North Sea Zone: 1 battleship; 1 battleship damaged" in skeleton
    assert "repair 1 bb North Sea Zone" in skeleton
    assert audit(first, skeleton).findings == []


def test_the_turn_after_the_last_power_opens_a_new_round(classic):
    assert "round 4, Russians" in classic("round 3, US\ncollect 36").replay.next_turn()
