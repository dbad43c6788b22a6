"""Each number in the rules that TripleA does not enforce, from both sides."""

import pytest

from auditor.games.axis_and_allies.checks.base.unenforced.decks import Deck, most_landed

NOTHING = "Germans buy nothing; Remaining resources: 30 PUs;"
TARGET = ["British to 107 Sea Zone: 1 cruiser", "Germans to Holland Belgium: 4 fighters"]
RAID = "{} fighters moved from Holland Belgium to 107 Sea Zone"


@pytest.mark.parametrize(
    ("aircraft", "decks", "landed"),
    [
        (["a", "a", "a"], [(2, "a")], 2),
        (["a", "a", "b"], [(1, "ab"), (2, "b")], 2),
        (["a", "a", "a", "b", "b"], [(2, "ab"), (3, "bc")], 4),
        (["a", "a", "a", "b"], [(2, "ab"), (2, "ab")], 3),
        (["a", "b"], [(2, "ab"), (0, "ab")], 1),
    ],
)
def test_a_deck_has_only_its_places_and_one_station(aircraft, decks, landed):
    decks = [Deck(places, frozenset(zones)) for places, zones in decks]
    assert most_landed(list(map(frozenset, aircraft)), decks) == (landed, landed)


@pytest.mark.parametrize(("raiders", "verdicts"), [(1, []), (2, ["violation"])])
def test_three_guests_leave_one_place_on_two_decks(play, raiders, verdicts):
    given = [*TARGET, "Italians to 107 Sea Zone: 2 carriers and 3 fighters"]
    played = play("global", "Germans", given=given, buy=NOTHING, cm=RAID.format(raiders))
    assert played.of("aircraft-landing") == verdicts


@pytest.mark.parametrize(("raiders", "verdicts"), [(4, []), (5, ["violation"])])
def test_a_carrier_that_has_sailed_and_one_that_has_not(play, raiders, verdicts):
    given = [*TARGET, "Germans to 107 Sea Zone: 1 carrier", "Germans to 108 Sea Zone: 1 carrier"]
    moves = f"1 carrier moved from 108 Sea Zone to 107 Sea Zone\n{RAID.format(raiders)}"
    assert play("global", "Germans", given=given, buy=NOTHING, cm=moves).of("aircraft-landing") == verdicts


@pytest.mark.parametrize(("raiders", "verdicts"), [(2, []), (3, ["violation"])])
def test_a_new_carrier_has_two_places(play, raiders, verdicts):
    given = [f"Changing ownership of {land} from Germans to British" for land in ("Denmark", "Norway")]
    given += ["British to 112 Sea Zone: 1 cruiser", "Germans to Greece: 3 fighters"]
    turn = {"buy": "Germans buy 1 carrier; Remaining resources: 14 PUs;"}
    played = play("global", "Germans", given=given, **turn, cm=f"{raiders} fighters moved from Greece to 112 Sea Zone")
    assert played.of("aircraft-landing") == verdicts


@pytest.mark.parametrize(("troops", "verdicts"), [(2, []), (3, ["violation"]), (4, ["violation"])])
def test_only_troops_beyond_a_powers_own_transports_need_an_escort(play, troops, verdicts):
    given = ["Italians to 109 Sea Zone: 1 transport", f"Germans to 109 Sea Zone: 1 transport and {troops} infantry"]
    landing = f"{troops} infantry moved from 109 Sea Zone to Scotland"
    assert play("global", "Germans", given=given, buy="", cm=landing).of("unescorted-landing") == verdicts


@pytest.mark.parametrize(("damage", "verdicts"), [(2, ["notice"]), (3, [])])
def test_an_air_base_scrambles_until_it_has_three_damage(play, damage, verdicts):
    # The edit does not say which airfield it damages, so only one is left.
    bases = [("British", "Scotland"), ("British", "Iceland"), ("French", "France")]
    given = [f"Removing units owned by {owner} from {land}: 1 airfield" for owner, land in bases]
    given += [f"Changing unit bombing damage for these British owned units to: airfield = {damage}"]
    played = play("global", "Germans", given=given, buy="", cm="1 battleship moved from 113 Sea Zone to 110 Sea Zone")
    assert played.of("ask-first") == verdicts


@pytest.mark.parametrize(("leaving", "verdicts"), [(1, []), (2, ["violation"])])
def test_a_guerrilla_stays_though_those_that_came_may_go_on(play, leaving, verdicts):
    given = ["Changing ownership of Kansu from Chinese to Japanese"]
    moves = f"""Trigger Chinese Guerilla Kansu: Chinese has 1 infantry placed in Kansu
        1 infantry moved from Suiyuyan to Kansu
        {leaving} infantry moved from Kansu to Tsinghai"""
    assert play("balanced", "Chinese", given=given, cm=moves).of("guerrillas") == verdicts


def test_a_dear_loss_is_matched_by_no_more_cheap_units_than_were_kept(play):
    fight = """Battle in Egypt
        Germans attack with 3 armour
        British defend with 1 artillery, 3 fighters and 1 infantry
        Germans roll dice for 3 armour in Egypt, round 2 :  3/3 hits
        3 fighters owned by the British lost in Egypt"""
    found = play("global", "Germans", round=3, fight=fight).only("ruling", "order-of-loss")
    assert found.message.endswith("loses 2 fighters, and keeps 1 infantry and 1 artillery")


@pytest.mark.parametrize(("leaving", "verdicts"), [(5, []), (6, ["violation"])])
def test_units_that_came_in_the_combat_move_stay(play, leaving, verdicts):
    given = ["Germans to Poland: 4 armour", "Germans to Slovakia Hungary: 2 armour"]
    turn = {
        "cm": "2 armour moved from Slovakia Hungary to Poland",
        "ncm": f"{leaving} armour moved from Poland to Germany",
    }
    assert play("global", "Germans", given=given, buy=NOTHING, **turn).of("moved-twice") == verdicts
