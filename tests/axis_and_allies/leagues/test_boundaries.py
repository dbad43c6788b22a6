"""Each number in the rules that TripleA does not enforce, from both sides."""

import pytest

from auditor.games.axis_and_allies.rules.base.unenforced.carrier_matching import Deck, most_landed

NOTHING = "Germans buy nothing; Remaining resources: 30 PUs;"
TARGET = ["British to 107 Sea Zone: 1 cruiser", "Germans to Holland Belgium: 4 fighters"]
RAID = "{} fighters moved from Holland Belgium to 107 Sea Zone"
ASK = "aa/ask-first"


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


AT_WAR = "Editing Political Relationship for Americans and Japanese from Neutrality to War"
NO_BASES = [f"Removing units owned by British from {land}: 1 airfield" for land in ("United Kingdom", "Scotland")]
SUBMARINE = [*NO_BASES, "British to 119 Sea Zone: 1 submarine"]


@pytest.mark.parametrize(
    ("player", "given", "move", "words"),
    [
        ("Americans", [AT_WAR], "1 destroyer moved from 35 Sea Zone to 20 Sea Zone", "kamikazes"),
        ("Americans", [AT_WAR], "1 submarine moved from 35 Sea Zone to 20 Sea Zone", None),
        (
            "Americans",
            [AT_WAR, "Japanese to 36 Sea Zone: 1 cruiser"],
            "1 destroyer moved from 35 Sea Zone to 36 Sea Zone",
            None,
        ),
        ("Germans", SUBMARINE, "1 submarine moved from 118 Sea Zone to 119 Sea Zone", "submerge"),
        ("Germans", SUBMARINE, "1 bomber moved from Germany to 119 Sea Zone", None),
        ("Germans", [], "1 bomber moved from Germany to United Kingdom", "intercept"),
        ("Germans", [], "1 bomber moved from Germany to Normandy Bordeaux", None),
        ("Germans", ["British to Eire: 1 fighter"], "1 bomber moved from Germany to Eire", None),
    ],
)
def test_the_defender_is_asked_only_what_is_open_to_them(play, player, given, move, words):
    asked = [f.message for f in play("global", player, given=given, buy="", cm=move).findings if f.rule == ASK]
    assert [words in message for message in asked] == [True] if words else asked == []


@pytest.mark.parametrize(("left", "verdicts"), [(26, []), (27, ["violation"]), (28, ["violation"])])
def test_repairs_cost_in_full_without_the_technology(play, left, verdicts):
    given = ["Changing unit bombing damage for these Germans owned units to: factory_major = 4"]
    repair = f"Germans repair damage of 4x factory_major; Remaining resources: {left} PUs;"
    assert play("global", "Germans", given=given, buy=repair).of("money") == verdicts


@pytest.mark.parametrize(("left", "verdicts"), [(26, []), (28, []), (29, ["violation"])])
def test_and_may_cost_half_with_it(play, left, verdicts):
    given = ["Changing unit bombing damage for these Germans owned units to: factory_major = 4"]
    repair = f"""EDIT: Adding Technology increasedFactoryProduction for Germans
        Germans repair damage of 4x factory_major; Remaining resources: {left} PUs;"""
    assert play("global", "Germans", given=given, buy=repair).of("money") == verdicts


@pytest.mark.parametrize("tech", ["increasedFactoryProduction", "Increased Factory Production"])
@pytest.mark.parametrize(
    ("edition", "factory", "land", "capacity"),
    [
        ("global", "factory_minor", "Poland", 3 + 1),
        ("anniversary", "factory", "Poland", 3 + 2),
        ("anniversary", "factory", "Finland", 2),
    ],
)
def test_increased_production_adds_what_the_map_says(play, tech, edition, factory, land, capacity):
    def verdicts(placed):
        buy = f"EDIT: Adding Technology {tech} for Germans\nGermans buy {placed} infantry; Remaining resources:"
        given, place = [f"Germans to {land}: 1 {factory}"], f"{placed} infantry placed in {land}"
        return play(edition, "Germans", given=given, buy=buy, place=place).of("placement")

    assert (verdicts(capacity), verdicts(capacity + 1)) == ([], ["violation"])
