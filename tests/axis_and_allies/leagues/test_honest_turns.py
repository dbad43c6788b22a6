"""Legal turns that look like breaches, each beside the breach that it resembles."""

from dataclasses import replace

import pytest

from auditor.core import engine
from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.replay import Table
from tests.axis_and_allies.leagues.conftest import STRICT

NOTHING = "Germans buy nothing; Remaining resources: 30 PUs;"
WAR = "Editing Political Relationship for {} and {} from Neutrality to War"


@pytest.mark.parametrize(
    ("loser", "verdicts"), [("Germans", ["violation"]), ("Americans", []), ("Free_French", []), ("Dutch", [])]
)
def test_land_taken_over_from_a_friend_is_no_conquest(play, loser, verdicts):
    played = play(
        "global",
        "British",
        round=6,
        with_map=False,
        cm=f"1 armour moved from Algeria to Tunisia\nBritish take Tunisia from {loser}",
        ncm="1 armour moved from Tunisia to Algeria\n1 fighter moved from Malta to Tunisia",
    )
    assert played.of("moved-twice") == played.of("landing-place") == verdicts


@pytest.mark.parametrize(
    ("edit", "verdict"),
    [
        (WAR.format("Germans", "Russians"), "unverified"),
        ("Removing units owned by Russians from Normandy Bordeaux: 1 infantry", "unverified"),
        ("Removing units owned by Russians from Russia: 1 infantry", "violation"),
    ],
)
def test_a_later_edit_counts_only_if_it_bears_on_the_slip(play, edit, verdict):
    turn = {"cm": "3 infantry moved from Holland Belgium to Normandy Bordeaux", "ncm": f"EDIT: {edit}"}
    played = play("global", "Germans", given=["Russians to Normandy Bordeaux: 1 infantry"], **turn)
    assert played.of("undeclared-attack") == [verdict]


@pytest.mark.parametrize(("hits", "verdicts"), [(1, []), (None, ["violation"])])
def test_an_allys_fighters_may_be_on_the_damaged_carrier(play, hits, verdicts):
    wreck = ["Germans to 108 Sea Zone: 1 carrier"]
    wreck += ["Changing unit hit damage for these Germans owned units to: carrier = 1"]
    given = [*(wreck if hits else []), "Germans to 108 Sea Zone: 1 carrier", "Italians to 108 Sea Zone: 2 fighters"]
    given += ["British to 107 Sea Zone: 1 cruiser", "Germans to Holland Belgium: 1 fighter"]
    played = play(
        "global", "Germans", given=given, buy=NOTHING, cm="2 fighters moved from Holland Belgium to 107 Sea Zone"
    )
    assert played.of("aircraft-landing") == verdicts


def after(audit, map_for, *lines):
    """The first round of Global, in which powers pass but for the lines under their steps."""
    text = ["Game History", "Round: 1", "Bid Purchase - Germans", "Germans buy nothing; 0 PU unused", *lines]
    return audit("\n".join(text), map=map_for("global")).findings


def passes(*powers):
    steps = ("Purchase Units", "Combat Move", "Non Combat Move", "Turn Complete")
    return [f"{step} - {power}" for power in powers for step in steps]


@pytest.mark.parametrize(("attacked", "verdicts"), [(True, []), (False, ["violation"])])
def test_a_neutral_that_was_attacked_is_a_landing_place_to_plan_on(audit, map_for, attacked, verdicts):
    attack = ["Combat Move - Germans", *["Combat - Germans", "Battle in Greece"] * attacked, "Turn Complete - Germans"]
    findings = after(
        audit,
        map_for,
        "EDIT: Adding units owned by Russians to Russia: 1 fighter",
        f"EDIT: {WAR.format('Germans', 'Russians')}",
        "EDIT: Editing Political Relationship for Russians and Neutral_Allies from Neutrality to Friendly_Neutral",
        "EDIT: Adding units owned by Russians to Belarus: 1 fighter",
        "EDIT: Changing ownership of Bulgaria from Neutral_Axis to Germans",
        "Purchase Units - Germans",
        *attack,
        "Purchase Units - Russians",
        "Russians buy nothing; Remaining resources: 37 PUs;",
        "Combat Move - Russians",
        "1 fighter moved from Belarus to Bulgaria",
    )
    assert [f.verdict for f in findings if f.rule == "aa/aircraft-landing"] == verdicts


@pytest.mark.parametrize(("owner", "verdicts"), [("French", []), ("Russians", ["violation"])])
def test_japan_may_plan_to_fly_home_over_french_or_british_land(play, owner, verdicts):
    given = [f"Changing ownership of Shan State from UK_Pacific to {owner}"]
    given += [f"Changing ownership of French Indo China from French to {owner}"] * (owner != "French")
    given += ["Changing ownership of Kwangsi from Japanese to Chinese", "Japanese to Kiangsi: 1 fighter"]
    given += [
        "Changing ownership of Kiangsi from Japanese to Chinese",
        "Changing ownership of Hainan from Japanese to Chinese",
    ]
    given += ["Removing units owned by Japanese from 33 Sea Zone: 1 carrier"]
    given += ["Removing units owned by Japanese from 6 Sea Zone: 2 carriers"]
    buy = "Japanese buy nothing; Remaining resources: 26 PUs;"
    played = play("global", "Japanese", given=given, buy=buy, cm="1 fighter moved from Kiangsi to Yunnan")
    assert played.of("aircraft-landing") == verdicts


@pytest.mark.parametrize(
    ("purchase", "verdicts"),
    [
        ([], ["unverified"]),
        (["Purchase Units - UK_Pacific", "UK_Pacific buy 1 carrier; Remaining resources: 1 PUs;"], []),
        (["Purchase Units - UK_Pacific", "UK_Pacific buy nothing; Remaining resources: 17 PUs;"], ["violation"]),
    ],
)
def test_a_british_fighter_may_wait_for_the_carrier_of_uk_pacific(audit, map_for, purchase, verdicts):
    findings = after(
        audit,
        map_for,
        *passes("Germans", "Russians", "Japanese", "Americans", "Chinese"),
        "Purchase Units - British",
        *purchase,
        "Combat Move - British",
        "Non Combat Move - British",
        "1 fighter moved from India to 39 Sea Zone",
        "Turn Complete - British",
    )
    assert [f.verdict for f in findings if f.rule == "aa/landing-place"] == verdicts


@pytest.mark.parametrize(("edition", "verdicts"), [("classic", []), ("revised", ["violation"])])
def test_in_classic_an_aircraft_opens_a_way_back(play, edition, verdicts):
    moves = "1 infantry moved from Karelia S.S.R. to Ukraine S.S.R.\n1 fighter moved from Caucasus to Ukraine S.S.R."
    fight = """Battle in Ukraine S.S.R.
        Russians attack with 1 fighter and 1 infantry
        Germans defend with 1 infantry
        1 infantry owned by the Russians retreated to Caucasus"""
    assert play(edition, "Russians", round=3, with_map=False, cm=moves, fight=fight).of("retreat-route") == verdicts


def test_a_way_that_an_edit_cleared_is_a_way_back(play):
    turn = {
        "given": ["Germans to 112 Sea Zone: 1 cruiser", "British to 119 Sea Zone: 1 destroyer"],
        "buy": "EDIT: Removing units owned by British from 111 Sea Zone: 1 battleship, 1 cruiser and 1 destroyer",
        "cm": "1 cruiser moved from 112 Sea Zone to 119 Sea Zone",
        "fight": """Battle in 119 Sea Zone
            Germans attack with 1 cruiser
            British defend with 1 destroyer
            1 cruiser owned by the Germans retreated to 111 Sea Zone""",
    }
    assert play("global", "Germans", **turn).of("retreat-route") == []


@pytest.mark.parametrize(("lost", "verdicts"), [("1 cruiser", ["violation"]), ("2 infantry and 1 transport", [])])
def test_a_battle_that_no_troops_landed_in_is_no_assault(play, battle, lost, verdicts):
    moves = "2 infantry moved from 115 Sea Zone to Vyborg\n1 armour moved from Finland to Vyborg"
    fight = battle("115 Sea Zone", "Germans", lost, "Russians", "1 cruiser")
    fight += "".join(battle(site, "Germans", "1 armour", "Russians", "1 infantry") for site in ("Belarus", "Vyborg"))
    played = play("global", "Germans", round=2, with_map=False, rules=STRICT, cm=moves, fight=fight)
    assert played.of("battle-sequence") == verdicts


def test_a_ship_may_pass_the_fleet_that_japan_has_come_next_to(play):
    moves = "1 destroyer moved from 35 Sea Zone to 34 Sea Zone\n1 destroyer moved from 34 Sea Zone to 45 Sea Zone"
    assert play("global", "Americans", given=["Americans to 34 Sea Zone: 1 cruiser"], ncm=moves).quiet


def test_an_agreed_refund_leaves_an_unplaced_unit_in_doubt(play):
    turn = {"buy": "Germans buy 3 infantry; Remaining resources: 21 PUs;", "place": "2 infantry placed in Germany"}
    played = play("global", "Germans", **turn, end="EDIT: Changing PUs for Germans from 21 to 24")
    assert played.of("unplaced-units") == ["unverified"]


def test_a_factory_that_has_changed_hands_has_no_room(play):
    buy = "EDIT: Changing ownership of Romania from Germans to Italians\n"
    buy += "Germans buy 21 infantry; Remaining resources: 0 PUs;"
    place = "10 infantry placed in Germany\n10 infantry placed in Western Germany"
    given = ["Germans to Romania: 1 factory_minor", "Changing PUs for Germans from 30 to 63"]
    played = play("global", "Germans", given=given, buy=buy, place=place, end="")
    assert played.of("unplaced-units") == ["notice"]


def test_an_edit_before_the_armistice_may_have_met_its_conditions(play):
    given = [f"Changing ownership of {land} from French to Germans" for land in ("France", "Normandy Bordeaux")]
    politics = """EDIT: Removing units owned by British from Southern France: 1 infantry
        Trigger Vichy: Neutral_Axis captures territory Southern France"""
    given += ["British to Southern France: 1 infantry"]
    assert play("balanced", "French", given=given, politics=politics, end="").of("vichy") == ["unverified"]


def test_a_capital_whose_capture_was_undone_is_plundered_once(play):
    plunder = "Germans captures 19PUs while taking French capital\n"
    moves = f"{plunder * 2}1 armour moved from Western Germany to France\nGermans take France from French"
    assert play("balanced", "Germans", round=2, with_map=False, cm=moves).quiet


def test_in_global_1942_russia_has_moved_before_germany(audit):
    log = """TripleA Turn Summary for game: World War II Global 1942 2nd Edition
        Game History
        Round: 1
        Non Combat Move - Germans
        1 infantry moved from Greece to Iraq
        Germans take Iraq from Neutral_Axis
        1 fighter moved from Greece to Iraq"""
    assert [f.verdict for f in audit(log).findings if f.rule == "aa/neutral-landing"] == ["unverified"]


def test_a_typed_transport_takes_its_cargo_along_unsaid(typed):
    turn = "setup; round 1, Germany; combat move; 2 inf SEu > Central Med; 1 trn Central Med > East Med"
    assert typed(f"{turn}; 2 inf East Med > Egypt; noncombat move").of("transport-phases") == []


@pytest.mark.parametrize(
    ("route", "verdict"),
    [
        (("Slovakia Hungary", "Yugoslavia", "Romania"), "ruling"),
        (("Slovakia Hungary", "Yugoslavia", "Albania"), "violation"),
    ],
)
def test_a_saved_route_over_a_neutral_matters_if_it_was_shorter(play, route, verdict):
    """A save states routes, which TripleA picks unless the player sets waypoints."""
    record = play("global", "Germans", ncm=f"1 fighter moved from {route[0]} to {route[-1]}").report.record
    record.events[:] = [replace(event, route=route) if isinstance(event, Move) else event for event in record.events]
    findings = engine.Run(Table(record)).finish()[0]
    assert [f.verdict for f in findings if f.rule == "aa/neutral-overflight"] == [verdict]


@pytest.mark.parametrize(("step", "verdict"), [("buy", "violation"), ("cm", "ruling")])
def test_an_edit_after_the_first_purchase_may_be_no_bid(play, step, verdict):
    steps = {"buy": NOTHING, "cm": ""}
    steps[step] = f"EDIT: Adding units owned by Germans to Poland: 1 infantry\n{steps[step]}"
    assert play("global", "Germans", settings={"aa/bid-limits.receiver": "Allies"}, **steps).of("bid-limits") == [
        verdict
    ]


def test_money_that_an_edit_gives_and_takes_back_is_no_bid(play):
    given = ["Changing PUs for Germans from 30 to 33", "Changing PUs for Germans from 33 to 30"]
    assert play("global", "Germans", given=given, settings={"aa/bid-limits.receiver": "Allies"}, cm="").quiet
