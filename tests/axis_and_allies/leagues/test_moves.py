"""Which phase a move belongs in, transports, the order of battles, and retreats."""

import pytest

from tests.axis_and_allies.leagues.conftest import STRICT

TAKE = "1 armour moved from Poland to Baltic States\nGermans take Baltic States from Russians"
ON = {"aa/idle-combat-move.enabled": True}


def test_a_noncombat_move_made_early_passes_unless_a_pack_minds(play):
    move = "1 infantry moved from Germany to Poland"
    assert play("global", "Germans", cm=move).quiet
    assert play("global", "Germans", cm=move, settings=ON).only("violation", "idle-combat-move")


@pytest.mark.parametrize(
    "moves",
    [
        "1 armour moved from Slovakia Hungary to Romania\n1 armour moved from Romania to Yugoslavia",
        "1 cruiser moved from 114 Sea Zone to 113 Sea Zone",
        "1 armour moved from Holland Belgium to Holland Belgium\nGermans take Normandy Bordeaux from French",
    ],
)
def test_combat_moves_that_end_in_no_battle(play, moves):
    given = ["British to 114 Sea Zone: 1 destroyer"]
    assert play("global", "Germans", given=given, cm=moves, settings=ON).of("idle-combat-move") == []


@pytest.mark.parametrize("with_map", [True, False])
def test_a_tank_that_took_empty_land_may_not_move_again(play, with_map):
    turn = {"round": 3, "with_map": with_map, "cm": TAKE}
    back = "1 armour moved from Baltic States to Poland"
    found = play("global", "Germans", **turn, ncm=back).only("violation", "moved-twice")
    assert (
        found.message
        == "the Germans move 1 armour out of Baltic States, where every armour had already moved or fought"
    )
    assert play("global", "Germans", **turn, ncm=f"1 armour moved from Poland to Baltic States\n{back}").quiet


def test_only_as_many_leave_as_stood_idle(play):
    early, late = "1 armour moved from Poland to Slovakia Hungary", "{} armour moved from Slovakia Hungary to Romania"
    assert play("global", "Germans", cm=early, ncm=late.format(1)).quiet
    assert (
        "only 1 had not"
        in play("global", "Germans", cm=early, ncm=late.format(2)).only("violation", "moved-twice").message
    )


def test_the_ship_that_passed_through_may_be_the_one_that_went_on(play):
    moves = "1 transport moved from 6 Sea Zone to 19 Sea Zone\n1 transport moved from 19 Sea Zone to 21 Sea Zone"
    assert play("global", "Japanese", cm=moves, ncm="1 transport moved from 19 Sea Zone to 6 Sea Zone").quiet


def test_a_ship_that_fought_where_it_lay_stays_there(play):
    fight = """Battle in 114 Sea Zone
        Germans attack with 1 cruiser and 1 transport
        British defend with 1 destroyer
        Germans win with 1 cruiser and 1 transport remaining. Battle score for attacker is 8
        Casualties for British: 1 destroyer"""
    turn = {"given": ["British to 114 Sea Zone: 1 destroyer"], "cm": "", "fight": fight}
    assert play("global", "Germans", **turn, ncm="1 cruiser moved from 114 Sea Zone to 113 Sea Zone").only(
        "violation", "moved-twice"
    )


LOAD = (
    "2 infantry moved from Germany to 114 Sea Zone\n2 infantry and 1 transport moved from 114 Sea Zone to 115 Sea Zone"
)
ASSAULT = LOAD + "\n{} infantry moved from 115 Sea Zone to Vyborg"
ASHORE = "1 infantry moved from 115 Sea Zone to Finland"


@pytest.mark.parametrize("with_map", [True, False])
def test_cargo_loaded_in_the_combat_move_makes_an_assault(play, with_map):
    turn = {"round": 2, "with_map": with_map, "rules": STRICT}
    assert (
        "made no assault"
        in play("global", "Germans", **turn, cm=LOAD, ncm=ASHORE).only("violation", "transport-phases").message
    )
    assert play("global", "Germans", **turn, cm=ASSAULT.format(1)).only("violation", "cargo-held-back")
    assert play("global", "Germans", **turn, cm=ASSAULT.format(2)).quiet
    assert play("global", "Germans", **turn, cm="", ncm=f"{LOAD}\n{ASHORE}").quiet


def test_a_second_unloading_takes_a_second_transport(play):
    turn = {"cm": ASSAULT.format(2), "ncm": ASHORE}
    assert (
        "other transports" in play("global", "Germans", round=2, **turn).only("unverified", "transport-phases").message
    )
    assert play("global", "Germans", given=["Germans to 115 Sea Zone: 1 transport and 1 infantry"], **turn).quiet
    old_cargo = "1 infantry moved from 115 Sea Zone to Vyborg"
    given = ["Germans to 115 Sea Zone: 1 transport and 2 infantry"]
    assert play("global", "Germans", given=given, cm=old_cargo, ncm=ASHORE).only("violation", "transport-phases")


def test_a_fleet_that_is_sunk_is_excused(play, battle):
    fight = battle("115 Sea Zone", "Germans", "1 transport", "Russians", "1 cruiser")
    assert play("global", "Germans", round=2, cm=LOAD, fight=fight).quiet


@pytest.mark.parametrize(("edition", "verdicts"), [("revised", []), ("classic", []), ("lhtr", ["violation"])])
def test_older_editions_allow_the_rest_of_a_load_ashore_later(play, edition, verdicts):
    turn = {"cm": ASSAULT.format(1), "ncm": "1 infantry moved from 115 Sea Zone to Vyborg"}
    assert play(edition, "Germans", round=2, with_map=False, **turn).of("transport-phases") == verdicts


def test_a_typed_ferry_that_loads_before_combat(typed):
    turn = "setup; round 1, Germany; {} move; 2 inf SEu > Central Med; noncombat move; 2 inf Central Med > Libya"
    assert typed(turn.format("noncombat")).quiet
    assert typed(turn.format("combat"), rules=STRICT).only("violation", "transport-phases")


@pytest.mark.parametrize(
    ("edition", "order", "broken"),
    [
        ("global", "raid landing field", False),
        ("global", "landing raid", True),
        ("global", "field landing", True),
        ("global", "field sea", True),
        ("global", "helpless sea landing field", False),
        ("anniversary", "field landing", True),
        ("revised", "field landing", False),
        ("lhtr", "field landing", False),
    ],
)
def test_the_order_of_battles(play, battle, edition, order, broken):
    fights = {
        "raid": "Strategic bombing raid in Novgorod\n",
        "sea": battle("115 Sea Zone", "Germans", "1 cruiser", "Russians", "1 cruiser"),
        "landing": battle("Vyborg", "Germans", "2 infantry", "Russians", "1 infantry"),
        "field": battle("Belarus", "Germans", "1 armour", "Russians", "1 infantry"),
        "helpless": battle("Ukraine", "Germans", "1 fighter", "Russians", "1 aaGun"),
    }
    fight = "".join(fights[name] for name in order.split())
    turn = {"round": 2, "with_map": False, "cm": ASSAULT.format(2), "fight": fight}
    assert play(edition, "Germans", **turn, rules=STRICT).of("battle-sequence") == ["violation"] * broken
    assert play(edition, "Germans", **turn).of("battle-sequence") == ["notice"] * broken


def test_a_raid_after_the_battle_for_its_own_territory_gains_something(play, battle):
    fight = battle("Novgorod", "Germans", "1 armour", "Russians", "1 infantry") + "Strategic bombing raid in Novgorod"
    assert play("global", "Germans", round=2, cm=ASSAULT.format(2), fight=fight).of("battle-sequence") == ["violation"]


@pytest.mark.parametrize(
    ("given", "moves", "rule", "verdict"),
    [
        ([], {"cm": LOAD, "ncm": ASHORE}, "transport-phases", "notice"),
        ([], {"cm": LOAD, "ncm": ""}, "cargo-held-back", "notice"),
        ([], {"cm": ASSAULT.format(1)}, "cargo-held-back", "ruling"),
        ([], {"cm": ASSAULT.format(1), "ncm": ASHORE}, "transport-phases", "violation"),
        (["Germans to 115 Sea Zone: 1 transport"], {"cm": ASSAULT.format(1)}, "cargo-held-back", "notice"),
    ],
)
def test_loading_too_early_is_a_notice_only_if_it_could_have_waited(play, given, moves, rule, verdict):
    assert play("global", "Germans", given=given, **moves).of(rule) == [verdict]
    raised = {f"aa/{rule}.verdict": "violation"}
    assert play("global", "Germans", given=given, **moves, settings=raised).of(rule) == ["violation"]


SCRAMBLED = """British scrambles 1 units out of United Kingdom to defend against the attack in 110 Sea Zone
    Battle in 110 Sea Zone
    Germans attack with 1 transport
    British defend with 1 fighter
    1 transport owned by the Germans retreated to {} Sea Zone"""


@pytest.mark.parametrize(("refuge", "verdicts"), [(112, []), (111, ["unverified"]), (104, ["violation"])])
def test_a_transport_retreats_the_way_it_came(play, refuge, verdicts):
    move = "1 transport moved from 112 Sea Zone to 110 Sea Zone"
    cleared = "Removing units owned by British from 111 Sea Zone: 1 battleship, 1 cruiser and 1 destroyer"
    played = play(
        "global",
        "Germans",
        given=["Germans to 112 Sea Zone: 1 transport", cleared],
        cm=move,
        fight=SCRAMBLED.format(refuge),
    )
    assert played.of("retreat-route") == verdicts
    if verdicts == ["violation"]:
        assert played.only("violation", "retreat-route").help == "they may retreat to 112 Sea Zone"


@pytest.mark.parametrize(("units", "verdicts"), [("infantry", ["violation"]), ("armour", [])])
def test_with_no_map_only_one_space_moves_prove_a_retreat_wrong(play, units, verdicts):
    fight = f"""Battle in Belarus
        Germans attack with 1 {units}
        Russians defend with 1 infantry
        1 {units} owned by the Germans retreated to Baltic States"""
    move = f"1 {units} moved from Eastern Poland to Belarus"
    assert play("global", "Germans", round=3, with_map=False, cm=move, fight=fight).of("retreat-route") == verdicts


@pytest.mark.parametrize(("destination", "verdict"), [("Ukraine", "violation"), ("Finland", "unverified")])
def test_a_march_too_far_is_excused_only_if_a_transport_could_make_it(typed, destination, verdict):
    assert typed(f"setup; round 1, Germany; noncombat move; 1 inf Germany > {destination}").of("move-range") == [
        verdict
    ]
