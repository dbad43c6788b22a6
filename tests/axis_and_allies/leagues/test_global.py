"""The rules of Global 1940, and those that Balanced Mod and Path to Victory add."""

import pytest

CLAIM = "1 infantry moved from Norway to Finland\nGermans take Finland from Neutral_Axis"
WAR = "Editing Political Relationship for {} and {} from Neutrality to War"
VARIANTS = ["global", "balanced", "path"]


@pytest.mark.parametrize("edition", VARIANTS)
def test_a_tank_stops_in_a_friendly_neutral(play, edition):
    blitz = "1 armour moved from Romania to Albania\nGermans take Bulgaria from Neutral_Axis"
    assert "through Bulgaria" in play(edition, "Germans", ncm=blitz).only("violation", "neutral-passage").message
    assert (
        "may have been attacked"
        in play(edition, "Germans", round=3, ncm=blitz).only("unverified", "neutral-passage").message
    )


def test_a_second_tank_may_not_follow_through(play):
    moves = """1 infantry moved from Romania to Bulgaria
        Germans take Bulgaria from Neutral_Axis
        1 armour moved from Romania to Albania"""
    assert play("global", "Germans", ncm=moves).only("violation", "neutral-passage")


@pytest.mark.parametrize("attacked", [True, False])
def test_an_attack_in_an_earlier_turn_is_remembered(audit, map_for, attacked):
    lines = [
        "Game History",
        "Round: 1",
        "Combat Move - Germans",
        *["Combat - Germans", "Battle in Yugoslavia"] * attacked,
    ]
    lines += ["Non Combat Move - Germans", "Turn Complete - Germans", "Non Combat Move - Russians"]
    lines += ["1 armour moved from Romania to Yugoslavia", "Russians take Yugoslavia from Neutral_Allies"]
    lines += ["1 armour moved from Yugoslavia to Romania"]
    found = [
        f.verdict for f in audit("\n".join(lines), map=map_for("global")).findings if f.rule == "aa/neutral-passage"
    ]
    assert found == ([] if attacked else ["violation"])


def test_no_landing_in_a_neutral_that_has_just_joined(play):
    moves = f"{CLAIM}\n1 fighter moved from Norway to Finland"
    assert play("global", "Germans", ncm=moves).only("violation", "neutral-landing")
    assert play("global", "Germans", round=2, ncm=moves).only("unverified", "neutral-landing")


@pytest.mark.parametrize(
    ("attack", "verdicts"), [("", ["violation"]), ("1 infantry moved from Romania to Yugoslavia", [])]
)
def test_a_neutral_is_overflown_only_once_it_is_attacked(play, attack, verdicts):
    moves = "1 fighter moved from Slovakia Hungary to Germany\n1 fighter moved from Germany to Albania"
    given = ["Removing units owned by Germans from Poland: 1 tactical_bomber"]
    assert play("global", "Germans", given=given, cm=attack, ncm=moves).of("neutral-overflight") == verdicts


def test_a_way_round_within_range_is_assumed(play):
    assert play("global", "Germans", ncm="1 fighter moved from Slovakia Hungary to Albania").quiet


def test_an_aa_gun_claims_nothing_alone(play):
    gun = "1 aaGun moved from Romania to Bulgaria\nGermans take Bulgaria from Neutral_Axis"
    assert play("global", "Germans", round=2, ncm=gun).only("violation", "neutral-claim")
    assert play("global", "Germans", round=2, ncm=f"{gun}\n1 infantry moved from Romania to Bulgaria").quiet


def test_the_pacific_half_of_britain_waits_to_build_on_dutch_land(audit):
    log = """TripleA Turn Summary for game: World War II Global 1940 2nd Edition
        Game History
        Round: 2
        Non Combat Move - British
        1 infantry moved from 41 Sea Zone to Sumatra
        UK_Pacific take Sumatra from Dutch
        Place Units - UK_Pacific
        1 airfield placed in Sumatra"""
    assert [f.verdict for f in audit(log).findings if f.rule == "aa/dutch-building"] == ["violation"]


def test_no_attack_on_land_that_holds_a_power_at_peace(play):
    turn = {"cm": "3 infantry moved from Holland Belgium to Normandy Bordeaux"}
    guest = "Russians to Normandy Bordeaux: 1 infantry"
    assert "Russians" in play("global", "Germans", given=[guest], **turn).only("violation", "undeclared-attack").message
    assert play("global", "Germans", given=[guest, WAR.format("Germans", "Russians")], **turn).quiet


@pytest.mark.parametrize(
    ("moves", "given", "broken"),
    [
        ("35 Sea Zone to 34 Sea Zone", [], True),
        ("35 Sea Zone to 21 Sea Zone", [], False),
        ("35 Sea Zone to 34 Sea Zone\n1 destroyer moved from 34 Sea Zone to 45 Sea Zone", [], False),
        ("35 Sea Zone to 34 Sea Zone", [WAR.format("Americans", "Japanese")], False),
    ],
)
def test_the_american_fleet_keeps_off_japan(play, moves, given, broken):
    played = play("global", "Americans", given=given, ncm=f"1 destroyer moved from {moves}")
    assert played.of("us-fleet-near-japan") == ["violation"] * broken


@pytest.mark.parametrize(
    ("owner", "escort", "broken"),
    [
        ("Italians", "", True),
        ("Italians", "1 fighter moved from Holland Belgium to 109 Sea Zone", False),
        ("Germans", "", False),
    ],
)
def test_a_landing_from_an_allys_transport_needs_an_escort(play, owner, escort, broken):
    given = [f"{owner} to 109 Sea Zone: 1 transport", "Germans to 109 Sea Zone: 1 infantry"]
    played = play(
        "global", "Germans", given=given, buy="", cm=f"1 infantry moved from 109 Sea Zone to Scotland\n{escort}"
    )
    assert played.of("unescorted-landing") == ["violation"] * broken


def test_all_that_fits_must_be_placed(play):
    turn = {"buy": "Germans buy 3 infantry; Remaining resources: 21 PUs;", "cm": "", "ncm": ""}
    assert play("global", "Germans", **turn, place="3 infantry placed in Germany", end="").quiet
    turn |= {"place": "2 infantry placed in Germany", "end": ""}
    assert "had room for 1 infantry" in play("global", "Germans", **turn).only("violation", "unplaced-units").message
    assert play("global", "Germans", round=2, **turn).only("unverified", "unplaced-units")
    assert play("anniversary", "Germans", round=2, **turn).quiet


def test_what_does_not_fit_is_refunded(play):
    turn = {"buy": "ANZAC buy 4 infantry; Remaining resources: 0 PUs;", "place": "3 infantry placed in New South Wales"}
    assert "refunded" in play("global", "ANZAC", **turn, end="").only("notice", "unplaced-units").help
    refunded = play("global", "ANZAC", **turn, end="EDIT: Changing PUs for ANZAC from 0 to 3")
    assert refunded.of("unplaced-units") == []
    assert "cannot be placed are refunded" in refunded.edits


def test_one_industrial_complex_to_a_territory(play):
    built = "1 factory_minor placed in Romania"
    assert play("global", "Germans", place=built).quiet
    found = play("global", "Germans", given=["Germans to Romania: 1 factory_minor"], place=built).only(
        "violation", "one-factory"
    )
    assert found.message.startswith("Romania already has an industrial complex")
    assert play(
        "global", "Germans", given=["Germans to Romania: 1 factory_minor"], place="1 factory_upgrade placed in Romania"
    ).quiet


def test_paratroops_from_two_bases_may_attack_two_territories(play):
    drops = "1 infantry moved from Western Germany to France\n1 infantry moved from {} to Normandy Bordeaux"
    assert play("global", "Germans", round=5, cm="", airborne=drops.format("Holland Belgium")).quiet
    assert play("global", "Germans", round=5, cm="", airborne=drops.format("Western Germany")).only(
        "violation", "paratroop-targets"
    )


def test_an_edit_for_uk_pacific(play):
    assert play("global", "Germans", given=["UK_Pacific to India: 1 harbour"], cm="").quiet
    wrong = "UK_Pacific to India: 1 infantry"
    assert play("global", "Germans", given=[wrong], cm="").only("violation", "uk-pacific-units")
    assert play(
        "global", "Germans", given=[wrong, "Removing units owned by UK_Pacific from India: 1 infantry"], cm=""
    ).quiet


@pytest.fixture
def victory(audit, map_for):
    """The Axis win in the Pacific on the first turn, and a round goes by."""

    def run(edition="global", turns=11, given=(), later=""):
        cities = {
            "Hawaiian Islands": "Americans",
            "Philippines": "Americans",
            "India": "UK_Pacific",
            "Kwangtung": "UK_Pacific",
        }
        powers = [
            "Germans",
            "Russians",
            "Japanese",
            "Americans",
            "Chinese",
            "British",
            "UK_Pacific",
            "Italians",
            "ANZAC",
            "French",
            "Germans",
        ]
        lines = ["Game History", "Round: 1", "Purchase Units - Germans", *given]
        lines += [f"EDIT: Changing ownership of {city} from {owner} to Japanese" for city, owner in cities.items()]
        for index, power in enumerate(powers[:turns]):
            lines += ["Round: 2"] * (index == 10)
            lines += [
                f"{step} - {power}" for step in ("Purchase Units", "Combat Move", "Non Combat Move", "Turn Complete")
            ]
            lines += ["Players: Germans, Italians and Japanese have just won the game, with this victory: Axis_Win"] * (
                index == 0
            )
            lines += [later] * (index == 3)
        report = audit("\n".join(lines), map=map_for(edition))
        return [(f.verdict, f.message) for f in report.findings if f.rule == "aa/victory-held"]

    return run


def test_a_victory_must_last_a_round(victory):
    assert victory() == [("notice", "this victory was held for a full round, until round 2")]
    [(verdict, message)] = victory(turns=3)
    assert (verdict, "must still be held" in message) == ("ruling", True)
    [(verdict, message)] = victory(later="EDIT: Changing ownership of Philippines from Japanese to Americans")
    assert (verdict, "after the turn of the Americans" in message) == ("ruling", True)


def test_in_balanced_mod_the_fall_of_berlin_costs_a_city(victory):
    given = ["EDIT: Changing ownership of Germany from Germans to Russians"]
    assert victory("global", given=given)[0][0] == "notice"
    assert victory("balanced", given=given)[0][0] == "ruling"


@pytest.mark.parametrize(("edition", "broken"), [("global", False), ("balanced", True), ("path", True)])
def test_italy_needs_a_war_to_follow_germany_into_russia(play, edition, broken):
    given = ["Changing ownership of Bessarabia from Russians to Germans", "Italians to Romania: 2 infantry"]
    moves = "1 infantry moved from Romania to Bessarabia\n" * 2
    assert play(edition, "Italians", given=given, ncm=moves).of("axis-in-russia") == ["violation"] * broken
    assert play(edition, "Italians", given=[*given, WAR.format("Italians", "Russians")], ncm=moves).quiet


@pytest.mark.parametrize(
    ("move", "broken"),
    [("Kazakhstan to Sikang", True), ("Eastern Persia to West India", True), ("Iraq to Syria", False)],
)
def test_russia_keeps_out_of_asia(play, move, broken):
    given = [f"Russians to {move.split(' to ')[0]}: 1 infantry"]
    turn = {"ncm": f"1 infantry moved from {move}"}
    assert play("balanced", "Russians", given=given, **turn).of("russia-in-asia") == ["violation"] * broken
    assert play("balanced", "Russians", given=[*given, WAR.format("Russians", "Japanese")], **turn).quiet


FALLEN = [f"Changing ownership of {land} from French to Germans" for land in ("France", "Normandy Bordeaux")]
ARMISTICE = """Trigger Vichy: Neutral_Axis captures territory Southern France
    Trigger Vichy: Neutral_Axis captures territory Morocco"""


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (FALLEN, None),
        (FALLEN[:1], "the Axis do not hold Normandy Bordeaux"),
        ([*FALLEN, "British to Southern France: 1 infantry"], "the Allies have 1 infantry in Southern France"),
        ([*FALLEN, "British to Morocco: 1 infantry"], "Morocco turns Vichy"),
        ([*FALLEN, "British to Morocco: 1 fighter"], "the Allies keep 1 fighter in Morocco"),
    ],
)
def test_the_armistice(play, given, words):
    played = play("balanced", "French", given=given, politics=ARMISTICE, cm="", ncm="", end="")
    assert words in played.only("violation", "vichy").message if words else played.quiet


def test_the_vichy_fleet_stays_in_port(play):
    given = ["Neutral_Axis to 93 Sea Zone: 1 battleship"]
    moved = "EDIT: 1 battleship moved from 93 Sea Zone to 95 Sea Zone"
    assert play("balanced", "Germans", given=given, ncm=moved).only("violation", "vichy")


def test_guerrillas_rise_only_where_there_is_no_garrison(play):
    rising = "Trigger Chinese Guerilla Kansu: Chinese has 1 infantry placed in Kansu"
    given = ["Changing ownership of Kansu from Chinese to Japanese"]
    assert play("balanced", "Chinese", given=[*given, "Japanese to Kansu: 1 aaGun"], cm=rising).quiet
    assert play("balanced", "Chinese", given=[*given, "Japanese to Kansu: 1 infantry"], cm=rising).only(
        "violation", "guerrillas"
    )


@pytest.mark.parametrize(
    ("fleet", "broken"),
    [
        ("1 battleship, 1 cruiser and 2 marines", False),
        ("1 cruiser, 1 infantry, 2 marines and 1 transport", False),
        ("1 cruiser, 2 infantry, 2 marines and 1 transport", True),
        ("1 cruiser and 1 infantry", True),
    ],
)
def test_one_marine_to_a_warship(play, fleet, broken):
    played = play("path", "Americans", round=4, with_map=False, ncm=f"{fleet} moved from 10 Sea Zone to 26 Sea Zone")
    assert played.of("marines") == ["violation"] * broken


@pytest.mark.parametrize(("version", "left", "broken"), [("4.0", 3, True), ("4.0", 1, False), ("3.4", 3, False)])
def test_the_price_of_a_bomber_goes_by_the_version(play, version, left, broken):
    buy = f"""Germans buy 4 infantry; Remaining resources: 18 PUs;
        Germans buy 1 bomber and 1 infantry; Remaining resources: {left} PUs;"""
    assert play("balanced", "Germans", round=2, version=version, buy=buy).of("bomber-price") == ["violation"] * broken


@pytest.mark.parametrize(("zone", "verdicts"), [(113, []), (114, ["violation"])])
def test_in_path_to_victory_a_carrier_is_built_at_a_harbour(play, zone, verdicts):
    turn = {"buy": "Germans buy 1 carrier; Remaining resources: 14 PUs;", "cm": "", "ncm": ""}
    assert play("path", "Germans", **turn, place=f"1 carrier placed in {zone} Sea Zone").of("placement") == verdicts
