"""Aircraft must be able to land, must land in a proper place, and must be saved if they can be."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditor.games.axis_and_allies.replay import Amendment, house
from auditor.games.axis_and_allies.rules.base.unenforced.carrier_matching import Deck, most_landed

RAID = "{} fighters moved from Holland Belgium to 107 Sea Zone"
TARGET = ["British to 107 Sea Zone: 1 cruiser", "Germans to Holland Belgium: 4 fighters"]
NOTHING = "Germans buy nothing; Remaining resources: 30 PUs;"
ZONES = st.frozensets(st.sampled_from("abcd"), min_size=1, max_size=3)


@given(st.lists(ZONES, max_size=6), st.lists(st.builds(Deck, st.integers(0, 2), ZONES), max_size=3))
def test_the_search_agrees_with_trying_every_plan(aircraft, decks):
    def landed(stations, wishes):
        room = {zone: sum(d.places for d, at in zip(decks, stations, strict=True) if at == zone) for zone in "abcd"}
        return sum(min(wishes.count(zone), places) for zone, places in room.items())

    plans = product(product(*(deck.zones for deck in decks)), product(*aircraft))
    best = max(landed(*plan) for plan in plans)
    assert most_landed(aircraft, decks) == (best, best)


def test_a_huge_fleet_gets_bounds_and_no_long_search():
    landed = most_landed([frozenset("ab")] * 500, [Deck(2, frozenset("a"))] * 10)
    assert landed.at_least <= 20 == landed.at_most


def test_five_aircraft_cannot_depend_on_four_places(play):
    given = [*TARGET, "Germans to 108 Sea Zone: 2 carriers"]
    assert play("global", "Germans", given=given, buy=NOTHING, cm=RAID.format(4)).quiet
    found = play("global", "Germans", given=given, buy=NOTHING, cm=RAID.format(5)).only("violation", "aircraft-landing")
    assert found.message == "5 aircraft depend on 4 carrier places: 5 fighters from Holland Belgium to 107 Sea Zone"


def test_without_the_position_it_cannot_be_told(play):
    played = play("global", "Germans", round=4, buy=NOTHING, cm=RAID.format(5))
    assert "not known" in played.only("unverified", "aircraft-landing").message
    assert play("global", "Germans", round=4, buy=NOTHING, cm="2 fighters moved from Norway to 111 Sea Zone").quiet
    bare = play("global", "Germans", round=4, with_map=False, cm=RAID.format(5))
    assert bare.quiet
    assert "aa/aircraft-landing" in dict(bare.report.not_checked)


def test_one_carrier_cannot_be_in_two_zones(play):
    given = [*TARGET, "British to 117 Sea Zone: 1 cruiser", "Germans to 108 Sea Zone: 1 carrier"]
    moves = "1 fighter moved from Holland Belgium to 107 Sea Zone\n1 fighter moved from Holland Belgium to 117 Sea Zone"
    found = play("global", "Germans", given=given, buy=NOTHING, cm=moves).only("violation", "aircraft-landing")
    assert found.message.startswith("2 aircraft depend on 1 carrier place")


@pytest.mark.parametrize(
    ("fleet", "first", "legal"),
    [
        (["Germans to 108 Sea Zone: 1 carrier"], "", True),
        (["Germans to 108 Sea Zone: 1 carrier"], "1 carrier moved from 108 Sea Zone to 109 Sea Zone", False),
        (["Germans to 108 Sea Zone: 1 carrier"], "1 carrier moved from 108 Sea Zone to 107 Sea Zone", True),
        (["Italians to 108 Sea Zone: 1 carrier"], "", False),
        (["Italians to 107 Sea Zone: 1 carrier"], "", True),
        (["Italians to 107 Sea Zone: 1 carrier and 1 fighter"], "", False),
        (["Germans to 108 Sea Zone: 1 carrier", "Italians to 108 Sea Zone: 1 fighter"], "", False),
        (["Germans to 108 Sea Zone: 1 carrier and 2 fighters"], "", True),
        (["Germans to 113 Sea Zone: 1 carrier"], "", False),
    ],
)
def test_which_carriers_count(play, fleet, first, legal):
    played = play("global", "Germans", given=[*TARGET, *fleet], buy=NOTHING, cm=f"{first}\n{RAID.format(2)}")
    assert played.of("aircraft-landing") == ([] if legal else ["violation"])


def test_a_damaged_carrier_has_no_deck(play):
    hit = "Changing unit hit damage for these Germans owned units to: carrier = 1"
    given = [*TARGET, "Germans to 108 Sea Zone: 1 carrier", hit]
    assert play("global", "Germans", given=given, buy=NOTHING, cm=RAID.format(2)).of("aircraft-landing") == [
        "violation"
    ]


@pytest.mark.parametrize(("edition", "verdicts"), [("global", []), ("balanced", []), ("path", ["violation"])])
def test_a_new_carrier_counts_except_in_path_to_victory(play, edition, verdicts):
    given = [
        "Changing ownership of Denmark from Germans to British",
        "Changing ownership of Norway from Germans to British",
    ]
    given += ["Germans to Albania: 1 fighter", "British to 112 Sea Zone: 1 cruiser", "Germans to Greece: 1 fighter"]
    turn = {"given": given, "cm": "1 fighter moved from Greece to 112 Sea Zone"}
    bought = "Germans buy 1 carrier; Remaining resources: 14 PUs;"
    assert play(edition, "Germans", buy=NOTHING, **turn).of("aircraft-landing") == ["violation"]
    assert play(edition, "Germans", **{"buy": bought, **turn}).of("aircraft-landing") == verdicts
    assert play(edition, "Germans", **turn, late_buy=bought).of("aircraft-landing") == verdicts


def test_a_bomber_needs_land(play):
    given = ["Germans to 106 Sea Zone: 1 carrier"]
    played = play("global", "Germans", given=given, buy=NOTHING, cm="1 bomber moved from Germany to 107 Sea Zone")
    assert "cannot reach friendly land or a carrier" in played.only("violation", "aircraft-landing").message


def test_an_edit_in_the_move_leaves_a_doubt(play):
    moves = f"EDIT: Adding units owned by Germans to Poland: 1 infantry\n{RAID.format(2)}"
    assert play("global", "Germans", given=TARGET, buy=NOTHING, cm=moves).only("unverified", "aircraft-landing")


FAR = """setup; Caroline SZ: empty; round 1, Japan; combat move
    1 ftr Manchuria > Japan SZ > Okinawa SZ > Wake SZ > Hawaii SZ"""


def test_a_kamikaze_needs_no_landing_place(typed):
    assert typed(FAR).only("violation", "aircraft-landing").line == 6
    assert typed(f"{FAR} kamikaze at ac", rules=["classic-andersson"]).quiet


def test_the_house_may_allow_a_one_way_flight(typed, monkeypatch):
    class OneWay(Amendment):
        def permits(self, question):
            return question.rule == "aa/aircraft-landing"

    monkeypatch.setattr(house, "_REGISTERED", [*house._REGISTERED, ("axis-and-allies", None, OneWay)])
    assert typed(FAR).quiet


TAKE = "1 armour moved from Poland to Baltic States\nGermans take Baltic States from Russians"


@pytest.mark.parametrize("with_map", [True, False])
def test_no_landing_on_land_just_taken(play, with_map):
    turn = {"round": 3, "with_map": with_map, "cm": TAKE}
    landing = "1 fighter moved from Germany to Baltic States"
    assert (
        "was taken in this turn"
        in play("global", "Germans", **turn, ncm=landing).only("violation", "landing-place").message
    )
    assert play("global", "Germans", **turn, ncm=f"{landing}\n1 fighter moved from Baltic States to Poland").quiet


@pytest.mark.parametrize("with_map", [True, False])
@pytest.mark.parametrize(
    ("ncm", "verdicts"),
    [
        ("2 fighters moved from Belarus to Poland", []),
        ("1 fighter moved from Belarus to Poland", ["violation"]),
        ("1 fighter could not land in Belarus and was removed\n1 fighter moved from Belarus to Poland", []),
    ],
)
def test_the_victors_may_not_stay_on_the_land_that_they_took(play, with_map, ncm, verdicts):
    moves = "3 fighters moved from Poland to Belarus\n1 infantry moved from Eastern Poland to Belarus"
    fight = """Battle in Belarus
        Germans attack with 3 fighters and 1 infantry
        Russians defend with 1 infantry
Germans win, taking Belarus from Russians with 2 fighters and 1 infantry remaining. Battle score for attacker is -7
        Casualties for Germans: 1 fighter
        Casualties for Russians: 1 infantry"""
    turn = {"round": 3, "with_map": with_map, "cm": moves, "fight": fight, "ncm": ncm}
    assert play("global", "Germans", **turn, end="").of("landing-place") == verdicts
    assert play("global", "Germans", **turn).of("landing-place") == []


def test_dutch_land_is_a_landing_place_at_once(play):
    take = "1 infantry moved from 42 Sea Zone to Java\nANZAC take Java from Dutch"
    assert play(
        "global", "ANZAC", round=2, with_map=False, cm=take, ncm="1 fighter moved from Queensland to Java"
    ).quiet


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("1 ftr Germany > Karelia", "is not friendly"),
        ("1 ftr Germany > Baltic", "no carrier has room"),
        ("1 bmb Germany > Baltic", "no carrier can take them"),
    ],
)
def test_a_typed_flight_to_a_wrong_place(typed, move, words):
    assert words in typed(f"setup; round 1, Germany; noncombat move; {move}").only("violation", "landing-place").message


def test_a_carrier_takes_its_fighter_along_but_not_one_that_flies_to_where_it_was(typed):
    turn = "setup; round 1, Japan; noncombat move; 1 ac{} Caroline SZ > Wake SZ"
    assert typed(turn.format(", 1 ftr")).quiet
    assert typed(turn.format("")).quiet
    assert typed(turn.format("") + "; 1 ftr Japan > Caroline SZ").only("violation", "landing-place")


def test_an_aircraft_left_where_it_fought_is_a_missing_line(typed):
    turn = "setup; round 1, Russia; combat move; 3 inf, 1 ftr Kar > Ukr"
    turn += "; battle Ukr; Russia wins with 1 inf, 1 ftr; collect 27"
    assert "does not say where 1 fighter landed" in typed(turn).only("unverified", "landing-place").message


def test_survivors_must_be_picked_up(play):
    fight = """Battle in 107 Sea Zone
        Germans attack with 2 fighters
        British defend with 1 cruiser
        Germans win with 2 fighters remaining. Battle score for attacker is 12
        Casualties for British: 1 cruiser"""
    crash = "2 fighters could not land in 107 Sea Zone and were removed"
    turn = {
        "given": [*TARGET, "Germans to 108 Sea Zone: 1 carrier"],
        "buy": NOTHING,
        "cm": RAID.format(2),
        "fight": fight,
    }
    assert play("global", "Germans", **turn, ncm="1 carrier moved from 108 Sea Zone to 107 Sea Zone", end="").quiet
    for ncm in (crash, f"{crash}\n1 carrier moved from 108 Sea Zone to 103 Sea Zone"):
        found = play("global", "Germans", **turn, ncm=ncm, end="").only("violation", "aircraft-abandoned")
        assert "free to pick up 2" in found.message


def test_a_loss_that_nothing_could_prevent_is_no_fault(play, battle):
    given = [*TARGET, "Germans to 108 Sea Zone: 1 carrier", "British to 108 Sea Zone: 1 cruiser"]
    fight = battle("108 Sea Zone", "Germans", "1 carrier and 1 submarine", "British", "1 cruiser")
    crash = "2 fighters could not land in 107 Sea Zone and were removed"
    assert play("global", "Germans", given=given, buy=NOTHING, cm=RAID.format(2), fight=fight, ncm=crash, end="").quiet


def test_an_aircraft_that_may_have_had_the_range_is_a_ruling(play):
    crash = "1 fighter could not land in 111 Sea Zone and was removed"
    played = play("global", "Germans", buy=NOTHING, cm="1 fighter moved from Norway to 111 Sea Zone", ncm=crash, end="")
    assert played.only("ruling", "aircraft-abandoned")
