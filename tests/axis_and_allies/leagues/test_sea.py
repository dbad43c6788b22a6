"""Transports, carriers and hostile seas in TripleA's summaries."""

import pytest

from auditor.games.axis_and_allies.sea import search

SEA_RULES = {"transport-load", "transport-unloading", "transport-phases", "carrier-load", "hostile-sea"}


def said(played):
    found = (f for f in played.report.findings if f.rule.removeprefix("aa/") in SEA_RULES)
    return [f"{f.verdict} {f.rule.removeprefix('aa/')}" for f in found]


def moves(*rows):
    """`2 infantry: Japan > 6` for each move, with a sea zone as its number."""

    def line(row):
        units, places = row.split(": ")
        origin, destination = (f"{name} Sea Zone" if name.isdecimal() else name for name in places.split(" > "))
        return f"{units} moved from {origin} to {destination}"

    return "\n".join(map(line, rows))


SECOND_SHIP = "Japanese to 19 Sea Zone: 1 transport"
LOAD, UNLOADING = ["violation transport-load"], ["violation transport-unloading"]
FERRIES = {
    "a full load": ([], ["1 artillery and 1 infantry: Manchuria > 19"], []),
    "one too many": ([], ["3 infantry: Manchuria > 19"], LOAD),
    "one too many, bit by bit": ([], ["2 infantry: Manchuria > 19", "1 infantry: Kiangsu > 19"], LOAD),
    "room in all, but not on any one ship": (
        [SECOND_SHIP],
        ["1 aaGun, 1 artillery and 1 mech_infantry: Manchuria > 19"],
        LOAD,
    ),
    "no ship": ([], ["1 infantry: Paulau Island > 34"], LOAD),
    "a ship that has left": ([], ["1 transport: 19 > 21", "1 infantry: Manchuria > 19"], LOAD),
    "a ship that comes first": ([], ["1 transport: 19 > 34", "1 infantry: Paulau Island > 34"], []),
    "a ship that comes too late": ([], ["1 infantry: Paulau Island > 34", "1 transport: 19 > 34"], LOAD),
    "a second trip": (
        [],
        ["2 infantry: Manchuria > 19", "2 infantry: 19 > Okinawa", "1 infantry: Manchuria > 19"],
        LOAD,
    ),
    "two loads on one of two ships": (
        [SECOND_SHIP],
        ["4 infantry: Manchuria > 19", "4 infantry and 1 transport: 19 > 6"],
        LOAD,
    ),
    "troops left in the water": ([], ["2 infantry: Manchuria > 19", "1 infantry and 1 transport: 19 > 6"], LOAD),
    "an empty ship leaves a full one": ([SECOND_SHIP], ["2 infantry: Manchuria > 19", "1 transport: 19 > 6"], []),
    "walking to the port": ([], ["1 infantry: Kiangsi > Kiangsu", "4 infantry: Kiangsu > 19"], LOAD),
    "one beach in two moves": (
        [],
        ["2 infantry: Manchuria > 19", "1 infantry: 19 > Okinawa", "1 infantry: 19 > Okinawa"],
        [],
    ),
    "two beaches": (
        [],
        ["2 infantry: Manchuria > 19", "1 infantry: 19 > Okinawa", "1 infantry: 19 > Kiangsu"],
        UNLOADING,
    ),
    "two beaches and two ships": (
        [SECOND_SHIP],
        ["2 infantry: Manchuria > 19", "1 infantry: 19 > Okinawa", "1 infantry: 19 > Kiangsu"],
        [],
    ),
    "two ships, of which one came with both units": (
        [],
        [
            "2 infantry: Japan > 6",
            "2 infantry and 1 transport: 6 > 19",
            "1 infantry: 19 > Okinawa",
            "1 infantry: 19 > Kiangsu",
        ],
        UNLOADING,
    ),
    "sailing on": ([], ["1 infantry: Manchuria > 19", "1 infantry: 19 > Okinawa", "1 transport: 19 > 6"], UNLOADING),
    "the other ship sails on": (
        [SECOND_SHIP],
        ["2 infantry: Manchuria > 19", "2 infantry: 19 > Okinawa", "1 transport: 19 > 6"],
        [],
    ),
    "boarding an ally's ship": (["Germans to 34 Sea Zone: 1 transport"], ["1 infantry: Paulau Island > 34"], []),
    "boarding the ship of a power at peace": (
        ["Americans to 34 Sea Zone: 1 transport"],
        ["1 infantry: Paulau Island > 34"],
        LOAD,
    ),
    "crossing on an ally's ship": (
        ["Germans to 19 Sea Zone: 1 transport"],
        ["1 transport: 19 > 21", "1 infantry: Manchuria > 19", "1 infantry: 19 > Okinawa"],
        UNLOADING,
    ),
    "an ally's troops take up room": (["Germans to 19 Sea Zone: 1 armour"], ["1 artillery: Manchuria > 19"], LOAD),
}


@pytest.mark.parametrize(("given", "rows", "due"), FERRIES.values(), ids=FERRIES)
def test_transports(play, given, rows, due):
    assert said(play("global", "Japanese", given=given, ncm=moves(*rows))) == due


def test_each_limit_is_reported_at_its_own_line(play):
    rows = ["2 infantry: Manchuria > 19", "1 infantry: 19 > Okinawa", "1 infantry: 19 > Kiangsu", "1 transport: 19 > 6"]
    found = [f for f in play("global", "Japanese", ncm=moves(*rows)).report.findings if f.verdict == "violation"]
    assert [f.excerpt.strip() for f in found] == moves(*rows[2:]).splitlines()


@pytest.mark.parametrize(("troops", "due"), [("2 infantry", []), ("3 infantry", LOAD), ("2 artilleries", LOAD)])
def test_with_no_position_a_ships_own_load_is_checked(play, troops, due):
    rows = [f"{troops}: Manchuria > 19", f"{troops} and 1 transport: 19 > 6"]
    played = play("global", "Japanese", round=3, ncm=moves(*rows))
    assert said(played) == due
    assert "aa/transport-load" in [gap.rule for gap in played.report.not_checked]


def test_a_bid_may_have_added_a_ship_but_not_made_one_larger(audit, map_for):
    def verdicts(*rows):
        text = f"Game History\nRound: 1\nNon Combat Move - Germans\n{moves(*rows)}"
        report = audit(text.encode(), map=map_for("global"))
        return [f.verdict for f in report.findings if f.rule == "aa/transport-load"]

    assert verdicts("3 infantry: Germany > 114") == ["unverified"]
    assert verdicts("3 infantry: Germany > 114", "3 infantry and 1 transport: 114 > 113") == ["violation"]


def test_a_ship_that_an_edit_brings_accuses_nobody(play):
    edit = "EDIT: 1 transport moved from 6 Sea Zone to 19 Sea Zone"
    rows = moves("2 infantry: Manchuria > 19"), edit, moves("2 infantry: Manchuria > 19")
    assert said(play("global", "Japanese", ncm="\n".join(rows))) == []


def test_troops_that_an_edit_has_put_right_may_board(play):
    edit = "EDIT: 1 armour moved from Japan to Manchuria"
    assert said(play("global", "Japanese", buy=edit, ncm=moves("1 armour: Manchuria > 19"))) == []


@pytest.mark.parametrize(
    ("edit", "march", "due"),
    [
        ("EDIT: Adding units owned by Japanese to Kiangsu: 1 infantry", [], []),
        ("", ["1 infantry: Kiangsi > Kiangsu"], LOAD),
    ],
)
def test_no_more_leave_a_coast_than_were_free_to(play, edit, march, due):
    rows = moves(*march, "1 infantry: Kiangsu > 19", "3 infantry: Kiangsu > Kiangsi")
    assert said(play("global", "Japanese", buy=edit, ncm=rows)) == due


def test_past_its_bound_the_search_accuses_only_where_counting_does(play, monkeypatch):
    monkeypatch.setattr(search, "_MOST_STEPS", -1000)
    assert said(play("global", "Japanese", ncm=moves("2 infantry: Manchuria > 19"))) == ["unverified transport-load"]


@pytest.mark.parametrize(("ships", "due"), [(1, LOAD), (999_999, ["unverified transport-load"])])
def test_huge_counts_are_not_counted_out(play, ships, due):
    rows = moves(f"999999 infantry and {ships} transports: 19 > 6")
    assert said(play("global", "Japanese", round=3, ncm=rows)) == due


def sea_battle(attackers, defenders, ending):
    return f"Battle in 110 Sea Zone\nGermans attack with {attackers}\nBritish defend with {defenders}\n{ending}\n"


CHANNEL = [
    "Removing units owned by British from 110 Sea Zone: 1 battleship and 1 cruiser",
    "Removing units owned by French from 110 Sea Zone: 1 cruiser",
    "Removing units owned by French from Normandy Bordeaux: 1 artillery and 1 infantry",
    "Germans to 112 Sea Zone: 1 cruiser and 1 transport",
]
FLEET, CRUISER = "1 cruiser and 1 transport", "British to 110 Sea Zone: 1 cruiser"
WON = sea_battle(
    FLEET,
    "1 cruiser",
    f"Germans win with {FLEET} remaining. Battle score for attacker is 12\nCasualties for British: 1 cruiser",
)
ASHORE = "Battle in Normandy Bordeaux\nGermans attack with 1 infantry\nFrench defend with 1 factory_minor and 1 harbour"


LADEN = "1 cruiser, 1 infantry and 1 transport"


def voyage(fleet):
    return "1 infantry: Denmark > 112", f"{fleet}: 112 > 110", "1 infantry: 110 > Normandy Bordeaux"


def assault(play, given, fight, fleet=LADEN):
    return said(play("global", "Germans", given=[*CHANNEL, *given], cm=moves(*voyage(fleet)), fight=fight, ncm=""))


@pytest.mark.parametrize(
    ("enemy", "due"),
    [("1 cruiser", ["violation hostile-sea"]), ("1 carrier", ["violation hostile-sea"]), ("1 submarine", []),
     ("1 transport", [])],
)  # fmt: skip
def test_a_landing_with_no_sea_battle(play, enemy, due):
    assert assault(play, [f"British to 110 Sea Zone: {enemy}"], ASHORE) == due


def test_ships_of_a_power_at_peace_stop_no_landing(play):
    assert assault(play, ["Americans to 110 Sea Zone: 1 cruiser"], ASHORE) == []


def test_a_landing_after_a_sea_battle(play):
    ending = "British win with 1 cruiser remaining. Battle score for attacker is -12\nCasualties for Germans: 1 cruiser"
    retreat = "1 infantry owned by the Germans and 1 transport owned by the Germans retreated to 112 Sea Zone"
    lost = sea_battle(FLEET, "1 cruiser", f"{retreat}\n{ending}")
    taken = (
        "Germans win, taking Normandy Bordeaux from French with 1 infantry remaining. Battle score for attacker is 0"
    )
    assert assault(play, [CRUISER], WON + ASHORE) == []
    assert assault(play, [CRUISER], lost + "Battle in Normandy Bordeaux") == []
    assert assault(play, [CRUISER], f"{lost}{ASHORE}\n{taken}") == ["violation hostile-sea"]


def test_a_landing_that_is_called_off_takes_no_empty_land(play):
    ending = "British win with 1 cruiser remaining. Battle score for attacker is -22"
    lost = sea_battle(FLEET, "1 cruiser", f"{ending}\nCasualties for Germans: 1 cruiser, 1 infantry and 1 transport")
    steps = {"cm": moves(*voyage(LADEN)), "fight": lost + "Battle in Normandy Bordeaux"}
    played = play("global", "Germans", given=[*CHANNEL, CRUISER], **steps)
    beach = played.report.replay.position()["territories"]["Normandy Bordeaux"]
    assert (said(played), beach["owner"], "Germans" in beach["units"]) == ([], "French", False)


def test_troops_that_came_by_land_outlive_a_landing_that_sinks(play):
    losses = [
        "1 cruiser owned by the Germans and 1 transport owned by the Germans lost in 110 Sea Zone",
        "1 infantry owned by the Germans lost in Normandy Bordeaux",
        "British win with 1 cruiser remaining. Battle score for attacker is -19",
    ]
    march = f"{moves('1 infantry: Holland Belgium > Normandy Bordeaux')}\nGermans take Normandy Bordeaux from French"
    steps = {"cm": f"{march}\n{moves(*voyage(LADEN))}", "fight": sea_battle(FLEET, "1 cruiser", "\n".join(losses))}
    played = play("global", "Germans", given=[*CHANNEL, CRUISER], **steps)
    beach = played.report.replay.position()["territories"]["Normandy Bordeaux"]
    assert (said(played), beach["units"]["Germans"]["infantry"]) == ([], 1)


def test_a_landing_after_scrambled_aircraft_have_sunk_the_fleet(play):
    scramble = "British scrambles 1 units out of United Kingdom to defend against the attack in 110 Sea Zone\n"
    ending = f"British win with 1 fighter remaining. Battle score for attacker is -19\nCasualties for Germans: {FLEET}"
    lost = scramble + sea_battle(FLEET, "1 fighter", ending)
    taken = (
        "Germans win, taking Normandy Bordeaux from French with 1 infantry remaining. Battle score for attacker is 0"
    )
    assert assault(play, [], lost) == []
    assert assault(play, [], f"{lost}{ASHORE}\n{taken}") == ["violation hostile-sea"]


def test_a_submarine_stops_a_transport_with_no_escort(play):
    alone = "1 infantry and 1 transport"
    assert assault(play, [], ASHORE, alone) == []
    assert assault(play, ["British to 110 Sea Zone: 1 submarine"], ASHORE, alone) == ["violation hostile-sea"]


def test_boarding_in_a_hostile_zone_is_allowed_only_as_the_war_begins(play):
    board = moves("1 infantry: Poland > 114")
    war = "Germans succeeds on action: X: Changing Relationship for Germans and Russians from Neutrality to War"
    old, new = (f"{power} to 114 Sea Zone: 1 cruiser" for power in ("British", "Russians"))
    assert play("global", "Germans", given=[old], cm=board).of("hostile-sea") == ["violation"]
    assert play("global", "Germans", given=[new], politics=war, cm=board).of("hostile-sea") == []


@pytest.mark.parametrize(
    ("first", "due"),
    [([], ["violation transport-phases"]), (["1 transport: 112 > 110"], [])],
    ids=["alone", "relieved"],
)
def test_a_transport_that_fought_does_not_load(play, first, due):
    given, later = [*CHANNEL, CRUISER, "Germans to 112 Sea Zone: 1 transport"], "1 infantry: Holland Belgium > 110"
    steps = {"cm": moves(f"{FLEET}: 112 > 110"), "fight": WON, "ncm": moves(*first, later)}
    assert said(play("global", "Germans", given=given, **steps)) == due


@pytest.mark.parametrize(("ship", "due"), [("1 cruiser", []), ("1 transport", UNLOADING)])
def test_a_transport_stays_after_its_assault(play, ship, due):
    given = [*CHANNEL, f"Germans to 110 Sea Zone: {FLEET}"]
    cm = moves("1 infantry: Holland Belgium > 110", "1 infantry: 110 > Normandy Bordeaux")
    assert said(play("global", "Germans", given=given, cm=cm, fight=ASHORE, ncm=moves(f"{ship}: 110 > 112"))) == due


@pytest.mark.parametrize(("rider", "due"), [("marine", []), ("infantry", ["aa/marines"])])
def test_a_cruiser_in_balanced_mod_is_a_ship_for_one_marine(audit, shared, rider, due):
    edit = "EDIT: Adding units owned by Japanese to Japan: 1 marine"
    rows = moves(f"1 {rider}: Japan > 6", f"1 cruiser and 1 {rider}: 6 > 19", f"1 {rider}: 19 > Okinawa")
    text = f"Game History\nRound: 1\nPurchase Units - Japanese\n{edit}\nNon Combat Move - Japanese\n{rows}"
    report = audit(shared / "triplea/modern/2026-08_balanced_mod3/t02-r1-Russians.tsvg", text.encode())
    assert [f.rule for f in report.findings if f.verdict == "violation"] == due


GUESTS = "Germans to 19 Sea Zone: 3 fighters", "Japanese to 19 Sea Zone: 2 carriers"


@pytest.mark.parametrize(
    ("row", "due"),
    [
        ("2 carriers and 3 fighters: 19 > 21", []),
        ("1 carrier and 1 fighter: 19 > 21", []),
        ("1 carrier and 3 fighters: 19 > 21", ["violation carrier-load"]),
        ("1 carrier: 19 > 21", ["violation carrier-load"]),
        ("1 carrier, 2 fighters and 2 tactical_bombers: 6 > 5", []),  # its own aircraft fly
    ],
)
def test_an_allys_aircraft_on_carriers(play, row, due):
    assert said(play("global", "Japanese", given=GUESTS, ncm=moves(row))) == due


def test_the_movers_own_aircraft_need_decks_when_the_turn_ends(play):
    rows = moves("1 carrier, 2 fighters and 2 tactical_bombers: 6 > 5")
    assert play("global", "Japanese", ncm=rows, end="").of("landing-place") == ["violation"]
