"""Battles and AA fire that are owed, transports in battle, and closed spaces, in TripleA's summaries."""

from functools import cache

import pytest

from tests.axis_and_allies.leagues.small_maps import as_xml, table
from tests.axis_and_allies.leagues.test_sea import moves

BROKEN, UNSURE = ["violation"], ["unverified"]
RETURN_FIRE = "Naval Bombard Casualties Return Fire"
CHANGES = {
    "global": {},
    "no partial retreat": {"Partial Amphibious Retreat": False},
    "no return fire": {RETURN_FIRE: False},
    "armed transports": {"Transport Casualties Restricted": False},
    "unbounded": {"Movement By Territory Restricted": False},
}


@pytest.fixture(scope="module")
def small_map(tmp_path_factory):
    """The small Global map, with what these rules read of the real one."""

    @cache
    def write(changes):
        game = table("global")
        options = ("Partial Amphibious Retreat", "Movement By Territory Restricted", RETURN_FIRE)
        game["options"] |= dict.fromkeys(options, True) | CHANGES[changes]
        for name in ("factory_minor", "factory_major", "airfield", "harbour"):
            game["Unit"][name]["isAAforBombingThisUnitOnly"] = True
        game["territories"] += "Himalayas | | Chinese | | Sikang\n"
        game["Territory"]["Himalayas"] = {"isImpassable": True}
        spaces, kind = "movementRestrictionTerritories", "movementRestrictionType"
        game["Rules"]["Americans"] = {spaces: "90 Sea Zone:36 Sea Zone", kind: "disallowed"}
        game["Rules"]["Chinese"] |= {spaces: "Yunnan:Kwangsi:Kansu:Suiyuyan", kind: "allowed"}
        game["named"] += [
            {"kind": "Rules", "to": "Americans", "name": "at war", "atWarPlayers": "1:Germans:Japanese"},
            {"kind": "Trigger", "to": "Americans", "name": "free", "conditions": "at war", "playerProperty": spaces},
        ]
        path = tmp_path_factory.mktemp("map") / "global.xml"
        path.write_text(as_xml(game), encoding="utf-8")
        return path

    return write


@pytest.fixture
def chosen():
    return ["global"]


@pytest.fixture
def map_for(small_map, chosen):
    return lambda edition: small_map(chosen[-1])


@pytest.fixture
def turn(play, chosen):
    def run(player="Germans", changes="global", **steps):
        chosen.append(changes)
        return play("global", player, **steps)

    return run


INVASION = moves("2 infantry: Holland Belgium > Normandy Bordeaux")
FRENCH = "1 artillery, 1 factory_minor, 1 harbour and 1 infantry"


def beaten(site, attackers, defenders, defender="French"):
    return f"""Battle in {site}
        Germans attack with {attackers}
        {defender} defend with {defenders}
        {defender} win with {defenders} remaining. Battle score for attacker is -1
        Casualties for Germans: {attackers}
        """


@pytest.mark.parametrize(
    ("rest", "due"),
    [
        ({"ncm": ""}, BROKEN),
        ({"fight": "", "end": ""}, BROKEN),
        ({"fight": "Battle in Normandy Bordeaux", "ncm": ""}, BROKEN),
        ({"fight": beaten("Normandy Bordeaux", "1 infantry", FRENCH), "ncm": ""}, BROKEN),
        ({"fight": beaten("Normandy Bordeaux", "2 infantry", FRENCH), "ncm": ""}, []),
        ({}, []),
        ({"fight": ""}, []),
        ({"ncm": "EDIT: Removing units owned by Germans from Normandy Bordeaux: 2 infantry"}, UNSURE),
        ({"ncm": "", "round": 2}, []),
    ],
)
def test_troops_among_enemies_fight(turn, rest, due):
    assert turn(cm=INVASION, **rest).of("battle-owed") == due


@pytest.mark.parametrize(
    ("given", "cm", "due"),
    [
        ([], "1 battleship: 113 > 111", BROKEN),
        ([], "1 submarine: 118 > 109", BROKEN),
        ([], "1 submarine: 103 > 91", []),
        ([], "1 fighter: Norway > 111", BROKEN),
        (["British to 112 Sea Zone: 1 submarine and 1 transport"], "1 battleship: 113 > 112", []),
        (["British to 114 Sea Zone: 1 destroyer"], "1 battleship: 113 > 112", BROKEN),
        (["British to 113 Sea Zone: 1 destroyer"], "1 battleship: 113 > 112", []),
        ([], "1 cruiser: 114 > 115", []),
    ],
    ids=["ship", "hunted", "diving", "aircraft", "ignored", "staying", "leaving", "at peace"],
)
def test_what_must_be_fought_at_sea(turn, given, cm, due):
    assert turn(given=given, cm=moves(cm), ncm="").of("battle-owed") == due


LINED_UP = f"Battle in Normandy Bordeaux\nGermans attack with 2 infantry\nFrench defend with {FRENCH}\n"
MISSES = """Germans roll dice for 2 infantry in Normandy Bordeaux, round 2 : 0/2 hits
    French roll dice for 1 artillery and 1 infantry in Normandy Bordeaux, round 2 : 0/2 hits
    """
BACK = "2 infantry owned by the Germans retreated to Holland Belgium\n"
DETAILED = "\nCombat Hit Differential Summary :"


@pytest.mark.parametrize(
    ("lines", "ncm", "due"),
    [
        ("", "", BROKEN),
        (MISSES, "", BROKEN),
        (f"{MISSES}French and Germans reach a stalemate", "", BROKEN),
        (MISSES, None, []),
        (MISSES + BACK, DETAILED, []),
        (BACK, DETAILED, BROKEN),
        (BACK, "", []),
    ],
    ids=["no dice", "one round", "stalemate", "unfinished post", "retreat", "retreat at once", "maybe brief"],
)
def test_a_battle_is_fought_to_its_end(turn, lines, ncm, due):
    after = {} if ncm is None else {"ncm": ncm}
    assert turn(cm=INVASION, fight=LINED_UP + lines, **after).of("battle-owed") == due


SEA_FIGHT = "Battle in 110 Sea Zone\nGermans attack with 1 cruiser and 1 transport\nBritish defend with 1 cruiser\n"
LANDING = [
    "Germans to 110 Sea Zone: 1 cruiser and 1 transport",
    "Removing units owned by British from 110 Sea Zone: 1 battleship",
    "Removing units owned by French from 110 Sea Zone: 1 cruiser",
]
ASHORE = ("1 infantry: Holland Belgium > 110", "1 infantry: 110 > Normandy Bordeaux")


@pytest.mark.parametrize(
    ("winner", "left", "loser", "lost", "due"),
    [
        ("Germans", "1 cruiser and 1 transport", "British", "1 cruiser", BROKEN),
        ("British", "1 cruiser", "Germans", "1 cruiser and 1 transport", []),
    ],
)
def test_a_landing_is_owed_its_battle_only_if_the_sea_is_won(turn, winner, left, loser, lost, due):
    end = f"{winner} win with {left} remaining. Battle score for attacker is 1\nCasualties for {loser}: {lost}"
    assert turn(given=LANDING, cm=moves(*ASHORE), fight=SEA_FIGHT + end, ncm="").of("battle-owed") == due


def raid(*lines, bombs="3"):
    total = sum(map(int, bombs.split(",")))
    return "\n".join(
        [
            "Strategic bombing raid in United Kingdom",
            *lines,
            f"Bombing raid in United Kingdom rolls: {bombs} and causes: {total} damage to unit: factory_major",
            f"Bombing raid in United Kingdom causes {total} damage total.\n",
        ]
    )


def skirmish(*first, attackers="1 infantry"):
    return "\n".join(
        [
            f"Battle in France\nGermans attack with {attackers}\nFrench defend with 1 aaGun and 1 infantry",
            *first,
            f"Germans roll dice for {attackers} in France, round 2 : 0/1 hits",
            "French roll dice for 1 aaGun and 1 infantry in France, round 2 : 1/1 hits",
            f"{attackers} owned by the Germans lost in France",
            "French win with 1 aaGun and 1 infantry remaining. Battle score for attacker is -3",
            f"Casualties for Germans: {attackers}\n",
        ]
    )


@pytest.mark.parametrize(
    ("fight", "due"),
    [
        (raid("AA fire in United Kingdom : 0/1 hits") + skirmish(), []),
        (raid() + skirmish(), BROKEN),
        (raid() + beaten("France", "1 infantry", "1 infantry"), []),
        (raid(), UNSURE),
        (raid() + DETAILED, BROKEN),
        (raid("AA fire in United Kingdom : 0/2 hits", bombs="3,3"), []),
        (raid("AA fire in United Kingdom : 0/2 hits", bombs="3,3,3"), BROKEN),
        (raid("AA fire in United Kingdom : 0/1 hits", bombs="3,3,3"), []),
    ],
    ids=["fired", "silent", "brief", "maybe brief", "detailed", "a die each", "a die short", "maybe low luck"],
)
def test_a_raid_draws_fire(turn, fight, due):
    assert turn(cm=moves("2 bombers: Germany > United Kingdom"), fight=fight).of("battle-flak") == due


@pytest.mark.parametrize("with_map", [True, False])
@pytest.mark.parametrize(
    ("fight", "due"),
    [
        (skirmish(attackers="1 fighter"), BROKEN),
        (skirmish("French roll AA dice in France : 0/1 hits", attackers="1 fighter"), []),
        (skirmish(), []),
        (beaten("France", "1 fighter", "1 aaGun and 1 infantry"), []),
    ],
)
def test_an_air_attack_draws_fire(turn, fight, due, with_map):
    assert turn(round=2, cm="", fight=fight, with_map=with_map).of("battle-flak") == due


@pytest.mark.parametrize(
    ("changes", "firing", "dice", "order"),
    [
        ("global", 2, [], []),
        ("global", 1, BROKEN, []),
        ("no return fire", 1, [], []),
        ("no return fire", 2, [], BROKEN),
    ],
)
def test_the_map_says_whether_a_bombarded_unit_fires_back(turn, changes, firing, dice, order):
    fight = f"""Battle in Normandy Bordeaux
        Germans attack with 1 infantry
        French defend with 2 infantry
        Germans roll dice for 1 cruiser in Normandy Bordeaux, round 2 : 1/1 hits
        Germans roll dice for 1 infantry in Normandy Bordeaux, round 2 : 1/1 hits
        French roll dice for {firing} infantry in Normandy Bordeaux, round 2 : 0/{firing} hits
        2 infantry owned by the French lost in Normandy Bordeaux
        Germans win, taking Normandy Bordeaux from French with 1 infantry remaining. Battle score for attacker is 6
        Casualties for French: 2 infantry"""
    played = turn(changes=changes, round=2, cm=moves(*ASHORE), fight=fight)
    assert (played.of("battle-dice"), played.of("battle-order")) == (dice, order)


def at_sea(attacker, escort, *lines):
    return "\n".join(
        [
            f"Battle in 109 Sea Zone\nGermans attack with 1 {attacker}\nBritish defend with 1 {escort} and 1 transport",
            f"Germans roll dice for 1 {attacker} in 109 Sea Zone, round 2 : 1/1 hits",
            f"British roll dice for 1 {escort} and 1 transport in 109 Sea Zone, round 2 : 0/1 hits",
            *lines,
        ]
    )


def sunk(name):
    return f"1 {name} owned by the British lost in 109 Sea Zone"


@pytest.mark.parametrize("with_map", [True, False])
@pytest.mark.parametrize(
    ("attacker", "escort", "lost", "due"),
    [
        ("cruiser", "destroyer", "destroyer", []),
        ("cruiser", "destroyer", "transport", BROKEN),
        ("cruiser", "fighter", "transport", BROKEN),
        ("submarine", "fighter", "transport", []),
        ("fighter", "submarine", "transport", []),
        ("destroyer", "submarine", "transport", BROKEN),
    ],
)
def test_transports_are_lost_last(turn, attacker, escort, lost, due, with_map):
    played = turn(round=2, cm="", fight=at_sea(attacker, escort, sunk(lost)), with_map=with_map)
    assert played.of("transports-last") == due


@pytest.mark.parametrize(("left", "lost", "due"), [("destroyer", "transport", BROKEN), ("transport", "destroyer", [])])
def test_a_brief_summary_shows_a_warship_that_outlives_a_transport(turn, left, lost, due):
    fight = beaten("109 Sea Zone", "1 cruiser", "1 destroyer and 1 transport", "British")
    fight = fight.replace("win with 1 destroyer and 1 transport", f"win with 1 {left}")
    assert turn(round=2, cm="", fight=f"{fight}Casualties for British: 1 {lost}").of("transports-last") == due


def test_transports_that_fight_are_casualties_like_any_other(turn, play):
    fight = at_sea("cruiser", "destroyer", sunk("transport"))
    assert turn(changes="armed transports", round=2, cm="", fight=fight).of("transports-last") == []
    assert play("revised", "Germans", round=2, cm="", fight=fight, with_map=False).of("transports-last") == []


@pytest.mark.parametrize(
    ("changes", "attacker", "lines", "due"),
    [
        ("global", "cruiser", [sunk("destroyer")], BROKEN),
        ("global", "cruiser", [], []),
        ("global", "carrier", [sunk("destroyer")], []),
        ("armed transports", "cruiser", [sunk("destroyer")], []),
    ],
)
def test_nobody_retreats_from_a_defenceless_transport(turn, changes, attacker, lines, due):
    fight = at_sea(attacker, "destroyer", *lines, f"1 {attacker} owned by the Germans retreated to 118 Sea Zone")
    assert turn(changes=changes, round=2, cm="", fight=fight).of("retreat-barred") == due


@pytest.mark.parametrize(
    ("changes", "overland", "leaving", "due"),
    [
        ("global", 1, 1, []),
        ("global", 1, 2, BROKEN),
        ("global", 0, 1, BROKEN),
        ("no partial retreat", 1, 1, BROKEN),
    ],
)
def test_seaborne_troops_do_not_retreat(turn, changes, overland, leaving, due):
    cm = moves(*ASHORE, *["1 infantry: Holland Belgium > Normandy Bordeaux"] * overland)
    fight = f"""Battle in Normandy Bordeaux
        Germans attack with {overland + 1} infantry
        French defend with 1 infantry
        {leaving} infantry owned by the Germans retreated to Holland Belgium"""
    assert turn(changes=changes, round=2, cm=cm, fight=fight).of("retreat-barred") == due


@pytest.mark.parametrize(("land", "due"), [("Sikang", []), ("Himalayas", BROKEN)])
def test_nothing_is_placed_in_impassable_land(turn, land, due):
    buy = "Chinese buy 2 infantry; Remaining resources: 6 PUs;"
    assert turn("Chinese", buy=buy, place=f"1 infantry placed in {land}\n" * 2).of("placement") == due


CRUISER = "Americans to 89 Sea Zone: 1 cruiser"
WAR = "Editing Political Relationship for Americans and Germans from Neutrality to War"


@pytest.mark.parametrize(
    ("changes", "given", "ncm", "due"),
    [
        ("global", [CRUISER], "1 cruiser: 89 > 64", []),
        ("global", [CRUISER], "1 cruiser: 89 > 90", BROKEN),
        ("global", [CRUISER], "1 cruiser: 89 > 91", BROKEN),
        ("global", [CRUISER, WAR], "1 cruiser: 89 > 91", []),
        ("unbounded", [CRUISER], "1 cruiser: 89 > 91", []),
        ("global", [], "1 fighter: Philippines > 36", BROKEN),
    ],
)
def test_a_power_at_peace_keeps_within_its_bounds(turn, changes, given, ncm, due):
    assert turn("Americans", changes, given=given, ncm=moves(ncm)).of("move-bounds") == due


def test_a_ship_that_stops_off_japanese_land_is_reported_once(turn):
    played = turn("Americans", ncm=moves("1 destroyer: 35 > 36"), end="")
    assert (played.of("move-bounds"), played.of("us-fleet-near-japan")) == ([], BROKEN)


def test_bounds_that_end_with_a_war_need_the_position_and_chinas_do_not(turn):
    assert turn("Americans", round=2, ncm=moves("1 cruiser: 89 > 91")).of("move-bounds") == []
    assert turn("Chinese", round=2, ncm=moves("1 infantry: Yunnan > Shan State")).of("move-bounds") == BROKEN
    assert turn("Chinese", round=2, ncm=moves("1 infantry: Suiyuyan > Kansu")).of("move-bounds") == []
