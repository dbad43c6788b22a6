"""From a typed line to events, or to an error at the right column."""

from datetime import date

import pytest

from auditor.core.events import as_json


def read(audit, *lines, **options):
    return audit("\n".join(["game War in Russia", *lines]).encode(), **options)


def errors(report):
    return [finding for finding in report.findings if finding.verdict == "error"]


def test_repeats_and_several_subjects_give_one_event_each(audit):
    report = read(audit, "turn 5, Axis", "A, B: interdict 13th  Army x2; attack airfield 3,4", 'C: plot "06s"')
    _, *missions, plot = map(as_json, report.record.events)
    flown = [("interdict", "13th Army"), ("interdict", "13th Army"), ("airfield", "3,4")]
    assert [(m["hq"], m["mission"], m["target"]) for m in missions] == [(hq, *m) for hq in "AB" for m in flown]
    assert (plot["kind"], plot["unit"], plot["digits"], plot["turn"], plot["player"]) == ("plot", "C", "06S", 5, "Axis")


def test_an_order_that_was_read_before_gets_its_own_columns(audit):
    report = read(audit, "turn 5, Axis", "A: plot 6", "Longer: plot 66", "Longer: plot 6", "  A: plot 66")
    assert [(event.unit, event.column) for event in report.record.events[1:]] == [
        ("A", 9),
        ("Longer", 14),
        ("Longer", 14),
        ("A", 11),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "20 July 1941",
        "20th of july, 1941",
        "July 20, 1941",
        "Jul 20th 41",
        "1941-07-20",
        "20/7/1941",
        "7/20/41",
        "20-Jul-41",
    ],
)
def test_a_date_is_read_as_people_type_it(audit, typed):
    turn = read(audit, f"turn 5, Axis, {typed}, Snow").record.events[0]
    assert (turn.date, turn.weather) == (date(1941, 7, 20), "snow")


@pytest.mark.parametrize(
    ("line", "column", "said"),
    [
        ("turn 6, Axis, 5/7/1941", 15, "7 May 1941 or 5 July 1941"),
        ("turn 6, Axis, 31 June 1941", 15, "no such date"),
        ("turn 6, Axis, blizard", 15, "'blizzard'"),
        ("turn 6", 6, "whose"),
        ("A: plot 06x66", 11, "digit"),
        ("A: plot O66", 9, "0, a pause"),
        ("A: plot 656", 10, "no direction"),
        ("A plot 66", 2, "A: plot 66"),
        ("A: plot 66 through clear", 12, "2 moves"),
        ("A: plot 6 through enemy rivr", 25, "'river'"),
        ("A: specail supply", 4, "'special supply'"),
        ("A: Germn armoured corps", 4, "'German'"),
        ("A: interdict 13th Army, 22", 25, "'22'"),
        ("A: rename to B, C", 14, "one name"),
        ("A: bomb Minsk x500", 15, "99 times"),
        ("A: air groups 2 trainig", 17, "'training'"),
        ("A: bomb Minsk several times", 15, "x3"),
        ("A: interdict 13th Armyx3", 23, "x3"),
        ("A: change hq to B special supply", 19, "between two orders"),
        ("A,: special supply", 1, "missing"),
        ("river 0,0..99999,99999", 12, "off any map"),
        ("bridge 1,1 5,5 6,5", 1, "neighbours"),
        ("grid odd rows west", 6, "'odd rows east'"),
        ("mod Posum", 5, "'Possum'"),
    ],
)
def test_a_bad_line_is_an_error_at_its_column(audit, line, column, said):
    (error,) = errors(read(audit, "turn 5, Axis", line, "combat"))
    assert (error.line, error.column) == (3, column)
    assert said in f"{error.message} {error.help}"


def test_an_order_needs_a_turn(audit):
    (error,) = errors(read(audit, "A: German hq; at 1,1", "A: bomb Minsk"))
    assert (error.line, error.help) == (3, "put `turn 1, Axis` above it")


def test_factories_at_the_head_of_a_file_are_not_laid_at_the_last_players_door(audit):
    report = audit("game War in Russia\nturn 1, Axis", "game War in Russia\nfactories 3 heavy\nturn 1, Soviet")
    assert [(f.verdict, f.line) for f in report.findings if f.file == "log2" and f.line == 2] == [("error", 2)]


@pytest.mark.parametrize(
    ("typed", "nation", "kind"),
    [
        ("German armored corps", "German", "armoured corps"),
        ("SS Panzer Korps", "German", "armoured corps"),
        ("German motorised corps", "German", "armoured corps"),
        ("Soviet Guards tank army", "Soviet", "armoured corps"),
        ("Soviet army", "Soviet", "infantry corps"),
        ("Rumanian motorised corps", "Romanian", "motorized corps"),
        ("German army group", "German", "hq"),
        ("Soviet front", "Soviet", "hq"),
    ],
)
def test_a_unit_is_declared_in_the_spellings_that_players_use(audit, typed, nation, kind):
    unit = read(audit, f"City Guard: {typed}; has 2 PzG divisions and 1 Inf, 1 flak battalion").replay.unit(
        "city  guard"
    )
    assert (unit.nation, unit.kind, unit.divisions) == (nation, kind, {"panzergrenadier": 2, "infantry": 1})


def test_a_pack_may_hold_the_agreed_map(audit):
    agreed = {"war-in-russia.map": "river 21,30  # the Bug\nelsewhere clear\nSoviet holds 21,0..999,999"}
    report = read(audit, "turn 1, Axis, clear", "A: at 20,30; plot 6", settings=agreed)
    assert [f.rule for f in report.findings if f.verdict == "violation"] == ["wir/river-crossing"]


@pytest.mark.parametrize("line", ["rivr 21,30", "turn 1, Axis"])
def test_the_agreed_map_holds_map_lines_alone(audit, line):
    (error,) = errors(read(audit, "turn 1, Axis", settings={"war-in-russia.map": f"elsewhere clear\n{line}"}))
    assert error.rule == "input/bad-pack"
    assert "line 2" in error.message
