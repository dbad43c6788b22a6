"""What looks like a breach of a rule that TripleA does not enforce, beside the breach itself."""

import pytest

NOTHING = "Germans buy nothing; Remaining resources: 30 PUs;"
TAKE = "1 armour moved from Poland to Baltic States\nGermans take Baltic States from Russians"
WAR = "Editing Political Relationship for Germans and Russians from Neutrality to War"
EMPTY = "Removing units owned by Russians from Baltic States: 3 infantry"


@pytest.mark.parametrize(
    ("moves", "verdicts"),
    [
        ("1 infantry moved from Germany to 113 Sea Zone", []),
        ("1 infantry moved from Germany to Poland", ["violation"]),
        (
            "1 infantry moved from Germany to 114 Sea Zone\n1 infantry moved from 114 Sea Zone to Baltic States\n"
            "1 battleship moved from 113 Sea Zone to 114 Sea Zone",
            [],
        ),
        ("1 battleship moved from 113 Sea Zone to 114 Sea Zone", ["violation"]),
    ],
)
def test_loading_and_covering_a_landing_are_combat_moves(play, moves, verdicts):
    played = play(
        "global", "Germans", given=[WAR], buy=NOTHING, cm=moves, settings={"aa/idle-combat-move.enabled": True}
    )
    assert played.of("idle-combat-move") == verdicts


@pytest.mark.parametrize(("unit", "verdicts"), [("aaGun", []), ("armour", ["violation"])])
def test_a_captured_gun_has_not_moved_yet(play, unit, verdicts):
    given = [WAR, EMPTY, "Russians to Baltic States: 1 aaGun"]
    turn = {"cm": TAKE, "ncm": f"1 {unit} moved from Baltic States to Poland"}
    played = play("global", "Germans", given=given, buy=NOTHING, **turn)
    assert played.of("moved-twice") == verdicts


@pytest.mark.parametrize(("goal", "verdicts"), [("Bulgaria", ["violation"]), ("Romania", [])])
def test_no_landing_in_a_friendly_neutral_that_has_not_joined(play, goal, verdicts):
    played = play(
        "global", "Germans", buy=NOTHING, cm="", ncm=f"1 fighter moved from Slovakia Hungary to {goal}", end=""
    )
    assert [str(f.verdict) for f in played.findings if "land" in f.rule] == verdicts


@pytest.mark.parametrize(("land", "verdicts"), [("Kansu", []), ("Kiangsi", ["violation"])])
def test_no_guerrilla_rises_on_the_coast(play, land, verdicts):
    given = ["Changing ownership of Kansu from Chinese to Japanese"]
    given += ["Removing units owned by Japanese from Kiangsi: 1 artillery and 3 infantry"]
    rising = f"Trigger Chinese Guerilla {land}: Chinese has 1 infantry placed in {land}"
    assert play("balanced", "Chinese", given=given, cm=rising).of("guerrillas") == verdicts


@pytest.mark.parametrize(("left", "verdicts"), [("1 infantry", ["violation"]), ("1 factory_minor", ["notice"])])
def test_only_a_unit_that_surely_had_room_must_be_placed(play, left, verdicts):
    cost = 3 if "infantry" in left else 12
    turn = {"buy": f"Germans buy {left}; Remaining resources: {30 - cost} PUs;", "cm": "", "ncm": ""}
    assert play("global", "Germans", **turn, place="", end="").of("unplaced-units") == verdicts
