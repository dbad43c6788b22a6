from itertools import combinations

import pytest

from auditor.kit import Names, unit_key

ONE_UNIT = [
    ["13th Army", "the 13th Army", "13 Army", "13A", "13. Armee", "Thirteenth Army", "XIII Army", "13th army."],
    ["3rd Army", "3A", "Third Army", "3rd Rifle Army"],
    ["XXIV Pz", "XXIV Panzer", "XXIV Panzer Corps", "24th Panzer Corps", "24Pz", "XXIV. Panzerkorps"],
    ["XXIV Corps", "24th Corps", "24i", "XXIV AK", "XXIV Army Corps", "24th Infantry Corps"],
    ["XL Pz", "XXXX Panzer", "40Pz"],
    ["III Pz", "3rd Panzer Corps"],
    ["3rd Panzer Group", "3 PzGp", "Panzergruppe 3", "3rd Pz Group HQ"],
    ["3Gd", "3Gds", "3rd Guards"],
    ["3rd Guards Army", "3 Gds Army"],
    ["3rd Shock Army"],
    ["Luftflotte 2", "LF2", "2nd Luftflotte", "Luftflotte II"],
    ["Western Front", "West Front", "W Front", "the Western Front HQ"],
    ["Northwestern Front", "NW Front", "North-Western Front"],
    ["Army Group Centre", "AGC", "Army Group Center", "Heeresgruppe Mitte"],
    ["VI Finnish", "Finnish VI Corps", "6th Finnish Corps"],
    ["KG1", "Kampfgruppe 1"],
    ["Army Group A"],
    ["Army Group B"],
    ["A Pz"],
    ["1/2 Corps"],
    ["2/1 Corps"],
    ["12 Corps"],
    ["The"],
    ["?"],
]


@pytest.mark.parametrize("names", ONE_UNIT, ids=lambda names: names[0])
def test_every_spelling_finds_the_unit(names):
    register = Names()
    for each in ONE_UNIT:
        register.add(each[0], each[0])
    assert {register.find(name) for name in names} == {names[0]}


def test_units_of_one_number_stay_apart():
    assert not [pair for pair in combinations(ONE_UNIT, 2) if unit_key(pair[0][0]) == unit_key(pair[1][0])]


@pytest.mark.parametrize(
    ("known", "name", "may_be"),
    [
        ("4th Army", "4th Army HQ", True),
        ("III Pz", "3rd Panzer", True),
        ("3rd Panzer Group", "3rd Panzer", True),
        ("XXIV Pz", "XXIV", True),
        ("XXIV Pz", "XXIV Mot", True),
        ("3rd Guards Army", "3Gd", True),
        ("13th Army", "13th Army remnants", True),
        ("Ural HQ", "Ural", True),
        ("Western Front", "Westren Front", True),
        ("XXIV Panzer", "XXIV Panzre", True),
        ("13th Army", "3rd Army", False),
        ("XXIV Pz", "XXIV Corps", False),
        ("III Pz", "3rd Panzer Group", False),
        ("3rd Army", "3rd Guards Army", False),
        ("3rd Army", "3rd Tank Army", False),
        ("Western Front", "NW Front", False),
        ("Finnish VI Corps", "Romanian VI Corps", False),
        ("A Corps", "B Corps", False),
    ],
)
def test_a_name_that_may_be_a_known_one_is_asked_about_and_not_merged(known, name, may_be):
    register = Names()
    register.add(known, known)
    assert (register.find(name), register.alike(name)) == (None, [known] if may_be else [])


def test_two_units_that_the_players_keep_apart_are_each_found_as_spelt_until_one_is_removed():
    register = Names()
    register.add("II Corps", "first")
    register.add("2nd Corps", "second")
    assert [register.find(name) for name in ("ii corps", "2ndCorps", "Second Corps")] == ["first", "second", "first"]
    register.remove("II Corps")
    assert [register.find(name) for name in ("II Corps", "2nd Corps")] == [None, "second"]
