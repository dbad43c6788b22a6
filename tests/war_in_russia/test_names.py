"""A unit, a target, a city and an HQ are each one, however they are spelt."""

import pytest


@pytest.fixture
def verdicts(audit):
    def run(*lines):
        report = audit("\n".join(["game War in Russia", "turn 5, Axis, clear", *lines, "combat", "save"]))
        return [finding.verdict for finding in report.findings if finding.rule != "input/spelling"]

    return run


@pytest.mark.parametrize(
    ("first", "second", "due"),
    [
        ("XXIV Pz", "XXIV Panzer", ["violation"]),
        ("XXIV Pz", "the 24th Panzer Corps", ["violation"]),
        ("XXIV Pz", "German XXIV Pz", ["violation"]),
        ("VII Corps", "7. Armeekorps", ["violation"]),
        ("XXIV Pz", "XXIV", ["unverified"]),
        ("XXIV Pz", "XXIV Mot", ["unverified"]),
        ("Rapid Corps", "Rapdi Corps", ["unverified"]),
        ("XXIV Pz", "XXIV Corps", []),
        ("III Pz", "XIII Pz", []),
    ],
)
def test_two_names_of_a_corps(verdicts, first, second, due):
    assert verdicts(f"{first}: special supply", f"{second}: special supply") == due


@pytest.mark.parametrize(
    ("first", "second", "due"),
    [
        ("interdict 13th Army", "interdict the 13 Army", ["violation"]),
        ("interdict 13th Army", "interdict Thirteenth Army", ["violation"]),
        ("interdict Soviet 13th Army", "interdict 13A", ["violation"]),
        ("interdict 13th Army", "bomb the 13 Army", ["violation"]),
        ("interdict 13th Army", "interdict 13th Army remnants", ["unverified"]),
        ("interdict 13th Army", "interdict 3rd Army", []),
        ("interdict 3rd Army", "interdict 3rd Shock Army", []),
        ("bomb Minsk", "bomb the city of Minsk", ["violation"]),
        ("bomb Kiev", "bomb Kyiv", ["violation"]),
        ("bomb Smolensk", "bomb Smolesnk", ["unverified"]),
        ("bomb Minsk", "bomb Kiev", []),
    ],
)
def test_two_names_of_a_target(verdicts, first, second, due):
    assert verdicts(f"Luftflotte 2: {first} x2", f"Luftflotte 4: {second} x2") == due


@pytest.mark.parametrize("name", ["LF2", "Luftflotte II", "2nd Luftflotte", "Luftflotte 2 HQ"])
def test_two_names_of_an_hq(verdicts, name):
    assert verdicts("Luftflotte 2: bomb Minsk x2", f"{name}: bomb Kiev x2") == ["violation"]


@pytest.mark.parametrize("place", range(3))
def test_an_alias_counts_wherever_it_stands_in_the_turn(verdicts, place):
    lines = ["XXIV Pz: special supply", "Geyr: special supply"]
    lines.insert(place, "XXIV Pz: also called Geyr")
    assert verdicts(*lines) == ["violation"]


@pytest.mark.parametrize(
    "units",
    [
        ("XXIV Pz: German armoured corps", "XXIV Mot: German armoured corps"),
        ("IV Corps: German corps", "4th Corps: Romanian corps"),
    ],
)
def test_two_declared_units_are_two(verdicts, units):
    assert verdicts(*(f"{unit}; special supply" for unit in units)) == []


def test_the_help_on_two_names_can_be_pasted(audit):
    log = "game War in Russia\nturn 5, Axis\nXXIV Pz: special supply\nXXIV Mot: special supply\n{}\ncombat\nsave"
    (question,) = audit(log.format("")).findings
    assert [f.rule for f in audit(log.format(question.help.split("`")[1])).findings] == ["wir/special-supply-once"]


@pytest.mark.parametrize(
    ("nation", "hq", "due"),
    [
        *(("Italian", hq, ["violation"]) for hq in ("OB West", "the West", "France", "W Front", "Western Front HQ")),
        *(("Romanian", hq, ["violation"]) for hq in ("Italy", "the Italian front", "OB Süd", "Italian theater")),
        ("Italian", "Italy", []),
        ("German", "OB West", []),
        *(("Romanian", hq, []) for hq in ("Army Group South", "OKH", "11th Army", "1st Pz Group")),
        *(("Romanian", hq, ["unverified"]) for hq in ("Normandy", "Kesselring", "Army Group West")),
        ("German", "Normandy", []),
    ],
)
def test_the_names_of_the_western_fronts(verdicts, nation, hq, due):
    assert verdicts(f"send {nation} 5th Division to {hq}") == due


def test_an_hq_that_is_declared_is_not_asked_about(verdicts):
    assert verdicts("Kleist: German hq", "send Romanian 5th Division to Kleist") == []


def test_an_alias_does_not_hide_a_western_front(verdicts):
    assert verdicts("West Front: also called Rundstedt", "send Romanian 5th Division to Rundstedt") == ["violation"]
