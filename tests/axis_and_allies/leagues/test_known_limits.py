"""Edits that make up for the engine, each beside one that only resembles it."""

import pytest


@pytest.mark.parametrize(
    ("edition", "words"),
    [("revised", "legal in Revised, though not under LHTR"), ("lhtr", "not legal under LHTR either")],
)
@pytest.mark.parametrize(
    "edit",
    [
        "EDIT: 1 infantry moved from 5 Sea Zone to Karelia S.S.R.",
        "EDIT: Removing units owned by Germans from 5 Sea Zone: 1 infantry\n"
        "EDIT: Adding units owned by Germans to Karelia S.S.R.: 1 infantry",
    ],
)
def test_reviseds_second_unloading_by_edit(play, edition, words, edit):
    assault = "1 infantry moved from 5 Sea Zone to {}"
    turn = {"round": 2, "with_map": False, "ncm": edit}
    assert words in play(edition, "Germans", cm=assault.format("Karelia S.S.R."), **turn).edits
    assert "known limit" not in play(edition, "Germans", cm=assault.format("Norway"), **turn).edits


def explains(words, *, matching, other):
    assert words in matching.edits
    assert other.edits
    assert "known limit" not in other.edits


def edit(line):
    return f"EDIT: {line}"


RETREAT = """Battle in 112 Sea Zone
    Germans attack with 1 cruiser and 1 submarine
    British defend with 1 cruiser
    1 cruiser owned by the Germans and 1 submarine owned by the Germans retreated to 113 Sea Zone"""


def test_a_submarine_that_should_have_stayed_submerged(play):
    def back(unit):
        return play(
            "revised",
            "Germans",
            round=2,
            with_map=False,
            fight=RETREAT,
            ncm=edit(f"1 {unit} moved from 113 Sea Zone to 112 Sea Zone"),
        )

    explains("submerge all or none", matching=back("submarine"), other=back("cruiser"))


def test_a_retreat_past_enemy_submarines(play):
    def past(unit):
        given = [f"British to 113 Sea Zone: 1 {unit}", "British to 112 Sea Zone: 1 destroyer"]
        attack = "1 battleship moved from 113 Sea Zone to 112 Sea Zone"
        fight = """Battle in 112 Sea Zone
            Germans attack with 1 battleship
            British defend with 1 destroyer"""
        back = edit("1 battleship moved from 112 Sea Zone to 113 Sea Zone")
        return play("global", "Germans", given=given, buy="", cm=attack, fight=fight, ncm=back)

    explains("only enemy submarines", matching=past("submarine"), other=past("destroyer"))


def test_a_unit_lost_to_a_bombardment_that_was_not_wanted(play):
    def restored(firing):
        fight = f"""Battle in Vyborg
            Germans attack with 1 infantry
            Russians defend with 1 infantry
            Germans roll dice for 1 {firing} in Vyborg, round 2 : 1/1 hits"""
        back = edit("Adding units owned by Russians to Vyborg: 1 infantry")
        return play("global", "Germans", round=2, with_map=False, fight=fight, ncm=back)

    explains("can bombard", matching=restored("cruiser"), other=restored("infantry"))


def test_the_canal_of_a_power_at_peace(play):
    def sail(zone):
        given = ["British to 89 Sea Zone: 1 cruiser"]
        return play("global", "British", given=given, ncm=edit(f"1 cruiser moved from 89 Sea Zone to {zone} Sea Zone"))

    explains("by leave of its owner", matching=sail(64), other=sail(90))


def test_japan_flies_over_land_at_peace_and_does_not_land_there(play):
    def fly(to):
        return play(
            "global", "Japanese", given=["Japanese to Siam: 1 fighter"], ncm=edit(f"1 fighter moved from Siam to {to}")
        )

    explains("Japan may fly over", matching=fly("Yunnan"), other=fly("Malaya"))


def test_a_landing_in_a_neutral_that_was_attacked(play):
    def fly(attack):
        return play("global", "Germans", fight=attack, ncm=edit("1 fighter moved from Slovakia Hungary to Yugoslavia"))

    explains("Yugoslavia has been attacked", matching=fly("Battle in Yugoslavia"), other=fly(""))


def test_a_flight_over_vichy_land(play):
    def fly(edition):
        given = ["Changing ownership of Algeria from French to Neutral_Axis", "Germans to Morocco: 1 fighter"]
        given += ["Changing ownership of French West Africa from French to Neutral_Axis"]
        given += ["Germans to French Central Africa: 1 fighter"]
        return play(
            edition, "Germans", given=given, ncm=edit("1 fighter moved from French Central Africa to 83 Sea Zone")
        )

    explains("Vichy land such as French West Africa", matching=fly("balanced"), other=fly("global"))


def test_the_united_states_stay_at_peace(play):
    def peace(round):
        line = "Editing Political Relationship for Americans and Japanese from War to Neutrality"
        return play("global", "Americans", round=round, end=edit(line))

    explains("need not go to war", matching=peace(3), other=peace(6))


def test_an_air_base_that_rockets_hit(play):
    def mend(target):
        rocket = f"Rocket attack in United Kingdom does 4 damage to {target} owned by British"
        line = "Changing unit bombing damage for these British owned units to: airfield = 0"
        return play("global", "Germans", round=5, with_map=False, cm=rocket, fight=edit(line))

    explains("may still scramble", matching=mend("airfield"), other=mend("harbour"))


@pytest.mark.parametrize(("ship", "balance"), [("Italians", 42), ("Germans", 60)])
def test_russias_objective_for_sea_zone_125(play, ship, balance):
    def paid(ship, balance):
        given = ["Editing Political Relationship for Russians and Italians from Neutrality to War"]
        given += [f"{ship} to 125 Sea Zone: 1 submarine"]
        return play("global", "Russians", given=given, end=edit(f"Changing PUs for Russians from 37 to {balance}"))

    explains("sea zone 125", matching=paid("Germans", 42), other=paid(ship, balance))


def test_war_bonds_are_split(play):
    def split(share):
        bonds = "British collect 4 PUs from War Bonds; end with 32 PUs"
        return play("global", "British", end=f"{bonds}\nEDIT: Changing PUs for UK_Pacific from 17 to {17 + share}")

    explains("war bonds", matching=split(4), other=split(5))


def test_the_plunder_of_tokyo(play):
    def handed(amount):
        taken = """British captures 20PUs while taking Japanese capital
            1 infantry moved from 6 Sea Zone to Japan
            British take Japan from Japanese"""
        line = f"Changing PUs for UK_Pacific from 0 to {amount}"
        return play("global", "British", round=9, with_map=False, cm=taken, ncm=edit(line))

    explains("plunder of Tokyo", matching=handed(20), other=handed(30))


@pytest.mark.parametrize(("freed", "units"), [(False, "2 armour"), (True, "3 armour")])
def test_the_units_that_france_gets_when_paris_is_freed(play, freed, units):
    def chosen(freed, units):
        fight = """Battle in France
            Americans attack with 1 armour
            Germans defend with 1 infantry
            Americans win, taking France from Germans with 1 armour remaining. Battle score for attacker is 3
            Casualties for Germans: 1 infantry"""
        line = f"Adding units owned by French to France: {units}"
        return play("global", "Americans", round=7, fight=fight * freed, ncm=edit(line))

    explains("when Paris is first freed", matching=chosen(True, "2 armour"), other=chosen(freed, units))
