"""The house rules in typed logs: boundaries, readings and duties beyond each rule's own examples."""

import pytest

G = "round 3, Germany"
TO_BERLIN = "entrain 3 inf Alsace > Berlin"
WALL = " | ".join(f"{name}: Germany, 1 inf, 1 French inf" for name in ("Ruhr", "Munich"))
CHANNEL = "setup | Picardy: France, 1 inf, 10 British inf"
RIPE = "setup | Belarus: Germany, 1 inf | Livonia: Germany, 1 inf | Ukraine: AH, 1 inf | Poland: Germany, 1 inf"
ROUND_OF_OTHERS = " | ".join(f"round 3, {power}" for power in ("France", "Britain", "Ottomans", "Italy", "USA"))
DUEL = "setup | SZ 3: Britain, 1 bb | round 1, Germany | 2 sub SZ 7 > SZ 3 | battle SZ 3"
MISSES = "Germany rolls 2 sub: 5 5 | UK rolls 1 bb: 5"
LANDING = f"setup | SZ 7: Germany, 1 trn, 2 inf | Ireland: Britain, 1 inf | {G}"
LOST = "position | Ireland: Germany, 2 rebels"

CASES = [
    ("setup | SZ 24: Germany, 1 cruiser | round 1, Austria", ["setup-german-ships"]),
    ("Germany bids 9: 1 cruiser SZ 26 | round 1, Austria", []),
    ("setup | round 1, Germany | 1 cruiser SZ 26 > SZ 27", []),
    # Entraining
    (f"setup | {G} | entrain 3 inf from Alsace", []),
    (f"setup | {G} | Germany entrains 3 inf Alsace to Berlin via Ruhr > Hanover", []),
    (f"setup | {G} | 3 inf, 1 art Alsace > Berlin entrain", []),
    (f"setup | {WALL} | {G} | {TO_BERLIN}", ["entrain-route-clear"]),
    (f"setup | Ruhr: Germany, 1 inf, 1 French inf | {G} | {TO_BERLIN}", []),
    (f"setup | {G} | entrain 3 inf Alsace > Switzerland > Munich > Hanover > Berlin", ["entrain-route-clear"]),
    (f"setup | Ruhr: France, empty | {G} | entrain 3 inf Als > Ruhr > Han > Ber | collect 29", ["entrain-route-clear"]),
    (f"position | Alsace: Germany, 3 inf | Berlin: Germany | {G} | {TO_BERLIN}", ["unverified entrain-route-clear"]),
    (f"setup | {G} | entrain 3 inf Alsace > Vienna", ["entrain-ends-in-capital"]),
    ("setup | round 1, Britain | entrain 2 inf Egypt > India", ["entrain-ends-in-capital"]),
    (f"setup | {G} | entrain 8 inf Alsace > Berlin", ["units-not-there"]),
    (f"setup | {G} | entrain 3 inf Als > Ruhr > Han > Ber | entrain 1 inf Han > Ber", ["entrain-single-origin"]),
    (f"setup | {G} | 1 inf Ruhr > Hanover | entrain 6 inf Hanover > Berlin", []),
    (f"setup | {G} | 1 inf Ruhr > Hanover | entrain 7 inf Hanover > Berlin", ["entrain-single-origin"]),
    (f"setup | {G} | {TO_BERLIN} | 13 inf Berlin > Kiel", []),
    (f"setup | {G} | {TO_BERLIN} | 14 inf Berlin > Kiel", ["entrain-single-origin"]),
    (f"setup | Berlin: Russia, empty | {G} | {TO_BERLIN}", ["entrain-capital-uncontested"]),
    (f"{CHANNEL} | round 2, Britain | entrain 10 inf Picardy > London", []),
    (f"{CHANNEL} | SZ 9: France, 1 trn | round 2, Britain | entrain 10 inf Picardy > SZ 9 > London", []),
    (f"{CHANNEL} | SZ 9: empty | round 2, Britain | entrain 10 inf Picardy > London", ["entrain-sea-transport"]),
    (f"{CHANNEL} | SZ 9: empty | round 2, Britain | 1 trn SZ 2 > SZ 3 > SZ 8 | entrain 10 inf Pic > Lon", []),
    (f"setup | {G} | entrain 1 inf from Togoland", ["entrain-route-clear"]),
    # Submarines
    (f"{DUEL} | {MISSES} | Germany submerges 1 sub | Germany rolls 1 sub: 5 | UK rolls 1 bb: 5", []),
    (f"{DUEL} | {MISSES} | Germany submerges 1 sub | {MISSES}", ["sub-submerge-after-round"]),
    (f"{DUEL} | {MISSES} | G submerges 2 sub | UK rolls 1 bb: 1 | G loses 1 sub", ["sub-submerge-after-round"]),
    (f"{DUEL} | Germany rolls 1 sub: 5 | UK rolls 1 bb: 5 | Germany submerges 2 sub", ["sub-submerge-after-round"]),
    (f"{DUEL} | G rolls 1 sub: 5 | UK rolls 1 bb: 1 | G loses 1 sub | G submerges 1 sub", ["sub-first-shot"]),
    (f"{DUEL} | Germany rolls 2 sub: 2 5 | UK 1 bb damaged | Britain rolls 1 bb: 5", []),
    (f"{DUEL} | Germany rolls 2 sub: 2 1 | Britain rolls 1 bb: 5 | Britain loses 1 bb", ["sub-hits-preemptive"]),
    (
        f"{DUEL} | Germany submerges 1 sub | Germany rolls 1 sub: 5 | Britain rolls 1 bb: 5",
        ["sub-submerge-after-round"],
    ),
    (
        f"{DUEL} | Germany rolls 2 sub: 5 5 | UK rolls 1 bb: 5 | Germany submerges 2 sub | Germany rolls 2 sub: 5 5",
        ["sub-submerge-after-round"],
    ),
    # Switzerland
    ("round 1, Austria | 5 inf Tyrolia > Switzerland", ["unverified swiss-mobilization"]),
    ("round 1, Austria | 5 inf Tyr > Swi | battle Swi | collect", ["swiss-mobilization", "unverified phase-order"]),
    (
        "round 1, Austria | 1 inf Tyr > Swi | battle Swi | Austria rolls 1 inf: 6 | Italy rolls 5 inf: 44556; 1 art: 4",
        [],
    ),
    (
        "round 1, Austria | 1 inf Tyr > Swi | battle Swi | Austria rolls 1 inf: 6 | Swiss roll 1 inf: 4; 1 art: 4",
        ["swiss-mobilization"],
    ),
    ("round 1, Austria | 1 inf Tyr > Swi | Switzerland mobilizes 5 inf, 1 art for Germany", ["swiss-mobilization"]),
    ("setup | round 1, France | 1 ftr Paris > Burgundy | collect 24", []),
    # The Revolution
    (f"{RIPE} | round 3, Russia | Russian Revolution", ["revolution-mandatory"]),
    (f"{RIPE} | round 4, Russia | round 4, Germany | Russian Revolution", []),
    (f"{RIPE} | round 4, Russia | Revolution declined", ["revolution-mandatory"]),
    (f"{RIPE} | round 4, Russia | buy 1 inf", []),
    (f"{RIPE} | round 4, Russia | collect 15 | Russian Revolution | round 4, Germany, 35 IPCs", []),
    (
        f"{RIPE} | round 4, Russia | collect 15 | revolution | round 4, Germany, 75 IPCs",
        ["revolution-treasury-to-bank"],
    ),
    ("setup | Russian Revolution | round 5, Austria | round 5, Germany | 14 inf Berlin > Kiel", ["units-not-there"]),
    ("setup | Russian Revolution | round 5, Russia | buy 3 inf | place 3 inf in Moscow", ["revolution-mandatory"]),
    # Ireland
    (f"setup | {G} | invest 3: 6 | Ireland revolts | place 2 inf in Ireland | collect 36", []),
    (f"setup | {G} | invest 3: 6 | Ireland revolts | raise 1 rebel | raise 1 rebel | collect 36", []),
    (f"setup | {G} | invest 3: 6 | Ireland revolts: 2 rebels | raise 1 rebel", ["ireland-rebel-reinforcement"]),
    (f"setup | {G} | raise 1 rebel", ["ireland-rebel-reinforcement"]),
    (f"setup | Ireland: Germany, 2 rebels | {G} | buy 2 inf | place 2 inf in Berlin, 1 inf in Ireland | collect", []),
    ("setup | Ireland: Britain, 1 inf, 2 rebels | round 3, Britain | pay 2 tribute", []),
    (
        f"{LANDING} | invest 3: 2 | Ireland revolts: 2 rebels | 2 inf SZ 7 > Ireland | battle Ireland"
        " | Germany rolls 4 inf: 5 5 5 5 | UK rolls 1 inf: 5",
        ["ireland-revolt-by-landing"],
    ),
    ("setup | SZ 8: France, 1 trn | round 2, Britain | 2 inf Wales > SZ 8 > Ireland", []),
    (
        "setup | Wales: UK, 1 US ftr, 1 US inf | SZ 8: UK, 1 trn | USA 4 | 1 inf, 1 ftr Wales > SZ 8 > Ireland",
        ["ireland-no-other-allies"],
    ),
    (f"setup | {G} | invest 2: 3", ["ireland-investment"]),
    (f"setup | {G} | revolt roll: 3 | collect", ["ireland-investment"]),
    (f"setup | {G} | 1 inf Berlin > Kiel | invest 3: 3", ["ireland-investment"]),
    ("setup | round 1, Austria | invest 3: 3", ["ireland-investment"]),
    (f"setup | {G} | Germany invests 3 IPCs in Ireland: 4+1=5 | no revolt", []),
    (f"setup | {G} | pay 3 investment | Germany rolls for revolt: 6 | place 2 rebels in Ireland | buy 1 inf", []),
    (f"setup | {G} | invest 3: 5 | collect", ["ireland-revolt-roll"]),
    (f"setup | SZ 7: empty | {G} | invest 3: 5 | collect", []),
    (f"setup | SZ 7: Austria, 1 sub | {G} | invest 3: 5 +1 | Ireland revolts: 2 rebels", ["ireland-ship-bonus"]),
    (f"setup | {G} | invest 3: 6 +1 | Ireland revolts: 2 rebels | collect 36", []),
    (f"setup | {G} | invest 3: 6 | Ireland revolts | collect 36", ["ireland-initial-rebels"]),
    (f"setup | {G} | Ireland revolts: 2 rebels", ["ireland-revolt-by-landing"]),
    (f"setup | {G} | invest 3: 6 | Ireland revolts: 2 rebels | {ROUND_OF_OTHERS}", ["ireland-tribute"]),
    (f"setup | Ireland: Germany, 2 rebels | {G} | raise 2 rebels", ["ireland-rebel-reinforcement"]),
    (f"setup | Ireland has revolted | {G} | raise 1 rebel", ["ireland-rebel-reinforcement"]),
    (f"setup | Ireland has revolted | {G} | invest 3: 6 | collect", ["notice ireland-one-revolt"]),
    (f"setup | Ireland: Germany, 4 inf | {G} | raise 1 rebel | collect", []),
    (f"setup | Ireland: Germany, 4 inf | {G} | collect", []),
    (f"setup | Ireland: Germany, 4 rebels | {G} | collect 35", ["ireland-german-income"]),
    (
        f"setup | Ireland: Germany, 4 rebels, 2 inf | SZ 7: Germany, 1 trn | {G} | 1 rebel Ireland > SZ 7",
        ["ireland-rebels-stay"],
    ),
    ("setup | Ireland: Germany, 3 rebels | round 3, Britain | pay 2 tribute", ["ireland-tribute"]),
    ("setup | Ireland: Germany, 3 rebels | round 3, Britain | pay 3 tribute to the bank", ["ireland-tribute"]),
    ("setup | Ireland: Germany, 3 rebels | round 3, Britain | Britain pays 3 to Germany | collect 29", []),
    ("setup | Ireland: Germany, 3 rebels | Britain has 2 IPCs | round 3, Britain | pay 2 tribute", []),
    # Britain owes nothing if it has nothing, so the log must show that it had money.
    (f"{LOST} | round 3, Britain | collect", ["unverified ireland-tribute"]),
    (f"{LOST} | London: Germany, 2 inf | round 3, Britain | collect", ["unverified ireland-tribute"]),
    (f"{LOST} | round 3, Britain, 0 IPCs | collect", ["unverified ireland-tribute"]),
    (f"{LOST} | Britain has 0 IPCs | round 3, Britain | collect", []),
    (f"{LOST} | Britain has 5 IPCs | round 3, Britain | collect", ["ireland-tribute"]),
    (f"{LOST} | round 3, Britain, 5 IPCs | collect", ["ireland-tribute"]),
    (f"{LOST} | round 3, Britain | buy 1 inf | collect", ["ireland-tribute"]),
    (f"{LOST} | round 3, Britain | 1 inf London > Wales | pay 2 tribute", ["ireland-tribute"]),
    (f"{LOST} | round 3, France | Britain pays 2 tribute", ["ireland-tribute"]),
    (f"{LOST} | round 3, France | raise 1 rebel", ["ireland-rebel-reinforcement"]),
    ("setup | Ireland: Germany, 3 rebels | round 3, Britain", []),
    (
        f"setup | SZ 7: Germany, 1 trn, 2 inf | {G} | 2 inf SZ 7 > Ireland | France 3 | Britain 3 | pay 2 tribute",
        ["ireland-revolt-by-landing", "ruling ireland-tribute"],
    ),
    ("setup | SZ 7: Austria, 1 trn, 1 inf | round 3, Austria | 1 inf SZ 7 > Ireland | collect 26", []),
]


@pytest.mark.parametrize(("log", "expected"), CASES)
def test_a_turn(play, verdicts, log, expected):
    assert verdicts(play(log)) == expected


@pytest.mark.parametrize(
    "log",
    [
        f"setup | {G} | invest 3: 6 | Irland revlts: 2 rebels | round 3, France | round 3, Britain | pay 2 tribute",
        f"setup | {G} | invst 3: 6 | Ireland revolts: 2 rebels | collect 36",
        f"setup | Ireland: Germany, 2 rebels | {G} | rase 1 rebel | round 3, France | round 3, UK | pay 3 tribute",
        "setup | Ireland: Germany, 4 rebels | round 3, Britain | pya 4 tribute | round 3, Ottomans | Germany has 39",
        f"{RIPE} | Paris: Germany, 1 inf | round 4, Russia | collect 15 | Revolutoin | G4 | Central Powers win",
    ],
)
def test_a_line_that_cannot_be_read_may_have_done_the_duty(play, log):
    found = {finding.verdict for finding in play(log).findings}
    assert "error" in found
    assert "violation" not in found


def test_land_shared_with_a_russia_that_has_left_the_war_binds_nobody(play):
    log = "setup | Russian Revolution | Poland: Russia, 1 inf, 3 German inf | Belarus: Germany, 1 inf"
    log += " | round 5, Germany | 1 inf Poland > Galicia"
    assert play(f"{log} | entrain 1 inf Belarus > Poland > Prussia > Berlin | collect 40").findings == []


@pytest.mark.parametrize(
    ("log", "setting", "value", "rule", "legal_by_default"),
    [
        (f"setup | {G} | {TO_BERLIN} | entrain 1 inf Prussia > Berlin", "limit", 2, "entrain-once-per-turn", False),
        (f"setup | {G} | {TO_BERLIN} | 14 inf Berlin > Kiel", "extra-move", True, "entrain-single-origin", False),
        (f"setup | {G} | entrain 1 inf Han > Kiel > Ber", "shortest", True, "entrain-contiguous-path", True),
        (
            f"setup | Alsace: Germany, 4 inf, 1 Fr inf | {G} | {TO_BERLIN}",
            "from-contested",
            False,
            "entrain-route-clear",
            True,
        ),
        (f"setup | {G} | entrain 1 inf Mun > Boh > Sil > Ber", "land", "own-only", "entrain-route-clear", True),
        (f"{CHANNEL} | round 2, Britain | entrain 3 inf Pic > Lon", "capacity", 2, "entrain-sea-transport", True),
        (f"{RIPE} | round 4, Russia | Revolution declined", "may-decline", True, "revolution-mandatory", False),
        (f"setup | {G} | invest 6: 2 3", "max-dice", 2, "ireland-investment", False),
        (f"setup | {G} | invest 3: 6 +1 | Ireland revolts: 2 rebels", "exact", True, "ireland-revolt-roll", True),
        (f"setup | Ireland: Germany, 2 rebels | {G} | collect", "optional", True, "ireland-rebel-reinforcement", False),
        (
            "setup | Ireland: Austria, 2 inf | round 3, Britain | collect",
            "needs-revolt",
            False,
            "ireland-tribute",
            True,
        ),
    ],
)
def test_a_setting_flips_its_finding(play, verdicts, log, setting, value, rule, legal_by_default):
    found = [verdicts(play(log, settings=settings)) for settings in ({}, {f"aa/{rule}.{setting}": value})]
    assert found == ([[], [rule]] if legal_by_default else [[rule], []])


def test_a_search_that_fails_names_what_blocks_the_best_route(play):
    (finding,) = play(f"setup | {WALL} | {G} | {TO_BERLIN}").findings
    assert finding.message.endswith("Munich is contested")
    assert finding.help == "no route is open; the best is Alsace > Munich > Hanover > Berlin"


@pytest.mark.parametrize(("lost", "may_stand_pat"), [("1 inf", True), ("1 rebel", False)])
def test_a_loss_that_is_not_called_a_rebel_may_have_been_one_or_not(play, verdicts, lost, may_stand_pat):
    log = f"""
        setup | Ireland: Germany, 4 rebels, 1 inf, 1 British inf | round 3, Britain | pay 5 tribute
        battle Ireland | Britain rolls 1 inf: 1 | Germany rolls 5 inf: 4 4 5 5 6 | Germany loses {lost}
        round 3, Ottomans | round 3, Italy | round 3, USA | round 4, Austria | round 4, Russia | round 4, Germany
    """
    assert verdicts(play(f"{log}    raise 1 rebel | collect")) == []
    assert verdicts(play(f"{log}    collect")) == ([] if may_stand_pat else ["ireland-rebel-reinforcement"])


@pytest.mark.parametrize(
    ("log", "duty"),
    [
        ("setup | Ireland: Germany, 3 rebels | round 3, France | collect", "`pay 3 tribute`"),
        ("setup | Ireland: Germany, 3 rebels | round 3, Russia | collect", "Due first of all: `raise 1 rebel`"),
        ("setup | Ireland: Germany, 3 rebels, 2 inf | round 3, Russia | collect", "in Ireland: 3. They may not leave"),
        ("setup | round 3, Russia | collect", "`invest 3: DIE +1`"),
        (f"{RIPE} | round 4, Austria | collect", "`Russian Revolution`"),
        ("setup | Russian Revolution | round 5, Austria | collect", "round 5, Germans"),
        ("setup | Poland: Russia, 1 inf, 2 German inf | round 3, Russia | collect", "Poland: 2 infantry; contested"),
    ],
)
def test_next_lists_what_falls_due(play, log, duty):
    assert duty in play(log).replay.next_turn()


def test_the_samples(audit, root, verdicts):
    assert verdicts(audit(root / "samples/1914/house-rules-game.turn")) == []
    assert verdicts(audit(root / "samples/1914/faulty.turn")) == [
        "ireland-rebel-reinforcement",
        "tanks-from-round-4",
        "entrain-route-clear",
        "swiss-mobilization",
    ]


@pytest.mark.parametrize(
    ("log", "rule"),
    [
        ("round 1, Austria | 5 inf Budapest > Serbia", "must-attack"),
        ("position | round 2, Germany | 1 inf Silesia > Poland | collect", "must-attack"),
        ("position | Russian Revolution | round 5, Germany | 1 inf Belarus > Moscow", "armistice"),
        (f"position | {G} | {TO_BERLIN}", "entrain-single-origin"),
        (f"setup | Ireland: Germany, 2 rebels | {G}", "ireland-rebel-reinforcement"),
    ],
)
def test_a_rule_that_lacks_a_fact_is_listed_as_not_checked(play, log, rule):
    assert f"aa/{rule}" in {entry.rule for entry in play(log).not_checked}


def test_an_attack_may_be_in_a_line_that_cannot_be_read(play, verdicts):
    found = verdicts(play("round 1, Austria | 5 inf Budapest > Serbia | batle Serbia | collect 26"))
    assert "unverified must-attack" in found


def test_a_die_that_was_paid_for_earlier_is_one_clauses_fault(play, verdicts):
    log = f"setup | {G} | invest 3 | {ROUND_OF_OTHERS} | AH 4 | Russia 4 | Germany 4 | revolt roll: 2 | collect"
    assert verdicts(play(log)) == ["unverified ireland-revolt-roll", "ireland-no-carry-over"]
    off = {"aa/ireland-no-carry-over.enabled": False}
    assert verdicts(play(log, settings=off)) == ["unverified ireland-revolt-roll"]


@pytest.mark.parametrize("log", [f"setup | {G} | invest 3: 6 | collect", f"{LANDING} | 2 inf SZ 7 > Ireland | collect"])
def test_the_help_for_a_missing_revolt_has_the_agreed_number_of_rebels(play, log):
    findings = play(log, settings={"aa/ireland-initial-rebels.rebels": 3}).findings
    assert "add `Ireland revolts: 3 rebels`" in [finding.help for finding in findings]


def test_a_first_turn_whose_heading_cannot_be_read_may_have_had_the_revolt(play):
    log = f"setup | {G}, 35 IqCs | invest 3: 6 | Ireland revolts: 2 rebels | round 3, France | collect"
    assert play(log).replay.position()["ireland"]["revolted"] is None
