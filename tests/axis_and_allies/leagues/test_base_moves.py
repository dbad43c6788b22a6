"""The base rules on moves, which TripleA enforces, in summaries that break them all the same."""

import pytest

from tests.axis_and_allies.leagues.test_sea import ASHORE, CHANNEL, CRUISER, WON, moves

EMPTY_NORMANDY = "Removing units owned by French from Normandy Bordeaux: 1 artillery and 1 infantry"
NO_FACTORY = "Removing units owned by French from Normandy Bordeaux: 1 factory_minor"
NO_HARBOUR = "Removing units owned by French from Normandy Bordeaux: 1 harbour"
OPEN = [EMPTY_NORMANDY, NO_FACTORY, NO_HARBOUR]
TAKE = "Germans take Normandy Bordeaux from French"


def blitzes(units):
    """Through Normandy in one move, in two, and there and back in one."""
    onward = moves(f"{units}: Normandy Bordeaux > Southern France")
    return [
        f"{moves(f'{units}: Holland Belgium > Southern France')}\n{TAKE}",
        f"{moves(f'{units}: Holland Belgium > Normandy Bordeaux')}\n{TAKE}\n{onward}",
        f"{moves(f'{units}: Holland Belgium > Holland Belgium')}\n{TAKE}",
    ]


@pytest.mark.parametrize("cm", blitzes("1 armour"))
@pytest.mark.parametrize(("removed", "due"), [(OPEN, []), (OPEN[:2], ["violation"]), (OPEN[::2], ["violation"])])
def test_a_blitz_stops_at_a_factory_or_a_base(play, cm, removed, due):
    assert play("global", "Germans", given=removed, cm=cm).of("blitz") == due


def test_a_tank_does_not_raid_a_capital_and_come_back(play):
    given = [
        "Removing units owned by British from France: 1 armour and 1 artillery",
        "Removing units owned by French from France: 1 aaGun, 1 armour, 1 artillery, 1 fighter and 6 infantry",
    ]
    cm = f"{moves('1 armour: Holland Belgium > Holland Belgium')}\nGermans take France from French"
    assert play("global", "Germans", given=given, cm=cm).of("blitz") == ["violation"]


def test_a_tank_may_take_a_factory_and_stay(play):
    cm = f"{moves('1 armour: Holland Belgium > Normandy Bordeaux')}\n{TAKE}"
    assert play("global", "Germans", given=[EMPTY_NORMANDY], cm=cm).of("blitz") == []


@pytest.mark.parametrize("way", range(3))
@pytest.mark.parametrize(
    ("units", "tech", "due"),
    [
        ("1 armour and 1 mech_infantry", "", []),
        ("1 armour and 2 mech_infantrys", "", ["violation"]),
        ("1 mech_infantry", "", ["violation"]),
        ("1 mech_infantry", "Germans activating Improved_Mech_Inf", []),
    ],
)
def test_mechanized_infantry_blitz_with_a_tank_each(play, way, units, tech, due):
    given = [*OPEN, "Germans to Holland Belgium: 2 mech_infantrys"]
    assert play("global", "Germans", given=given, buy=tech, cm=blitzes(units)[way]).of("blitz") == due


def test_an_edit_during_the_moves_leaves_a_blitz_unverified(play):
    cm = f"EDIT: {EMPTY_NORMANDY}\n{blitzes('1 armour')[0]}"
    assert "violation" not in play("global", "Germans", cm=cm).of("blitz")


@pytest.mark.parametrize(("ship", "due"), [("1 cruiser", ["violation"]), ("1 submarine", [])])
def test_a_ship_stops_at_the_enemy(play, ship, due):
    rows = moves(f"{ship}: 112 > 110", f"{ship}: 110 > 105")
    assert play("global", "Germans", given=[f"Germans to 112 Sea Zone: {ship}"], cm=rows).of("blitz") == due


@pytest.mark.parametrize(
    ("row", "given", "due"),
    [
        ("1 armour: Holland Belgium > Normandy Bordeaux", OPEN, ["violation"]),
        ("1 armour: Romania > Bulgaria", [], []),
        ("1 armour: Romania > Yugoslavia", [], ["violation"]),
        ("1 battleship: 113 > 110", [], ["violation"]),
        ("1 submarine: 118 > 109", [], []),
        ("1 battleship: 113 > 112", ["British to 112 Sea Zone: 1 submarine and 1 transport"], []),
        ("1 cruiser: 114 > 115", [], []),
        ("1 fighter: Holland Belgium > Northern Italy", [], []),
    ],
)
def test_a_move_after_combat_keeps_away_from_the_enemy(play, row, given, due):
    assert play("global", "Germans", given=given, ncm=moves(row)).of("noncombat-move") == due


def test_an_aa_gun_moves_only_after_combat(play):
    row = moves("1 aaGun: Germany > Poland")
    assert play("global", "Germans", cm=row).of("noncombat-move") == ["violation"]
    assert play("global", "Germans", ncm=row).of("noncombat-move") == []


@pytest.mark.parametrize(("unit", "due"), [("infantry", []), ("fighter", ["violation"])])
def test_aircraft_take_nothing(play, unit, due):
    cm = f"{moves(f'1 {unit}: Holland Belgium > Normandy Bordeaux')}\n{TAKE}"
    assert play("global", "Germans", given=OPEN, cm=cm).of("capture") == due


@pytest.mark.parametrize(("owner", "due"), [("Italians", []), ("British", ["violation"])])
def test_a_canal_is_open_to_its_holders_side(play, owner, due):
    given = [f"Changing ownership of Denmark from Germans to {owner}"]
    assert play("global", "Germans", given=given, ncm=moves("1 battleship: 113 > 112")).of("move-range") == due


@pytest.mark.parametrize("with_map", [True, False])
def test_phases_do_not_come_back(play, with_map):
    def verdicts(**steps):
        return play("global", "Germans", round=2, with_map=with_map, **steps).of("phase-order")

    march, buy = moves("1 infantry: Germany > Poland"), "Germans buy 1 infantry; Remaining resources: 0 PUs;"
    assert verdicts(cm=march, buy=buy, ncm=march) == []
    assert verdicts(ncm=march, cm=march) == ["violation"]
    assert verdicts(ncm=march, buy=buy) == ["violation"]
    assert verdicts(ncm=march, cm="COMMENT: sorry") == []


def test_the_sea_battle_comes_before_its_landing(play):
    rows = ["1 infantry: Denmark > 112", "1 cruiser, 1 infantry and 1 transport: 112 > 110"]
    cm = moves(*rows, "1 infantry: 110 > Normandy Bordeaux")
    ending = "French win with 1 infantry remaining. Battle score for attacker is -3\nCasualties for Germans: 1 infantry"
    ashore = f"{ASHORE.replace('1 factory_minor', '1 factory_minor, 1 infantry')}\n{ending}\n"
    given = [*CHANNEL, CRUISER, "French to Normandy Bordeaux: 1 infantry"]
    assert play("global", "Germans", given=given, cm=cm, fight=WON + ashore).of("phase-order") == []
    assert play("global", "Germans", given=given, cm=cm, fight=ashore + WON).of("phase-order") == ["violation"]


CLASSIC = "triplea/games/classic/t01-r1-Russians.tsvg"
FEE = "Germans loses 3 PUs for violating Spains neutrality."
INTO_SPAIN = "1 armour moved from West Europe to Spain\nGermans take Spain from Neutral"


@pytest.fixture
def germans(audit, shared):
    """The violations in the first German turn of Classic, after the Russian save."""

    def run(cm="", ncm=""):
        text = f"Game History\nRound: 1\nCombat Move - Germans\n{cm}\nNon Combat Move - Germans\n{ncm}"
        return [f.rule for f in audit(shared / CLASSIC, text.encode()).findings if f.verdict == "violation"]

    return run


def test_classic_charges_for_a_neutral_and_stops_there(germans):
    assert germans(f"{FEE}\n{INTO_SPAIN}") == []
    assert germans(INTO_SPAIN) == ["aa/neutrals"]
    assert germans(f"{FEE}\n{INTO_SPAIN}\n1 armour moved from Spain to Gibraltar") == ["aa/blitz"]


def test_classic_lets_a_transport_unload_twice_after_combat(germans):
    zone = "Central Mediteranean Sea Zone"
    rows = [
        f"2 infantry: South Europe > {zone}",
        *(f"1 infantry: {zone} > {land}" for land in ("Libya", "South Europe")),
    ]
    assert germans(ncm=moves(*rows)) == []
    assert germans(ncm=moves(*rows, f"1 armour: South Europe > {zone}")) == ["aa/transport-load"]
