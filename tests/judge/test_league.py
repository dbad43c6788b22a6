"""Sorting a folder into games, and its one table."""

import json
import re
import shutil
from pathlib import Path

import pytest


def turn(number, side, orders="", first=False):
    return f"{'game War in Russia' * first}\nturn {number}, {side}, clear\n{orders}\ncombat\nsave\n".encode()


def games(result):
    return sorted([Path(file).name for file in game["files"]] for game in json.loads(result.stdout)["games"])


@pytest.mark.parametrize(
    "expected",
    [
        [["t9-axis.turn", "t9-soviet.turn", "t10-axis.turn"]],
        [["01-ann.turn", "02-bo.turn", "03-ann.turn"]],
        [[f"{pair}-{name}.turn" for name in ("t9-axis", "t9-soviet", "t10-axis")] for pair in ("ann-bo", "cy-di")],
        [[f"{name}-{pair}.turn" for name in ("t9-axis", "t9-soviet", "t10-axis")] for pair in ("ann-bo", "cy-di")],
        [[f"pbem_{game}_{number}.txt" for number in (1, 2, 3)] for game in (700, 900)],
    ],
)
def test_typed_logs_are_sorted_into_games_in_order(run, expected):
    turns = [turn(9, "Axis", first=True), turn(9, "Soviet"), turn(10, "Axis")]
    files = {f"league/{name}": text for names in expected for name, text in zip(names, turns, strict=True)}
    assert games(run("check", "league", "--format", "json", "--jobs", "1", files=files)) == expected


def test_an_agreed_map_goes_first_in_every_game(run):
    files = {f"l/{name}-t1.turn": turn(1, "Axis", first=True) for name in ("ann", "bo")}
    result = run("check", "l", "--format", "json", "--jobs", "1", files=files | {"l/map.turn": "game WiR\nriver 2,2"})
    assert games(result) == [["map.turn", "ann-t1.turn"], ["map.turn", "bo-t1.turn"]]


def test_saves_are_sorted_by_their_content_alone(run, shared):
    Path("l").mkdir()
    saves = {"z": "classic/t01-r1-Russians", "a": "classic/t02-r1-Germans", "m": "classic_bid/t01-r1-Russians"}
    for name, save in saves.items():
        shutil.copy(shared / f"triplea/games/{save}.tsvg", f"l/{name}.tsvg")
    result = run("check", "l", "--format", "json", "--jobs", "1")
    assert games(result) == [["m.tsvg"], ["z.tsvg", "a.tsvg"]]


LEAGUE = {
    "l/one/t1.turn": turn(1, "Axis", "A: interdict B x2; interdict C x2", first=True) + turn(1, "Soviet"),
    "l/two/t1.turn": turn(1, "Axis", first=True),
    "l/two/broken.tsvg": b"\x1f\x8b\x08broken",
}


def test_one_bad_file_stops_nothing_else(run):
    result = run("check", "l", "--jobs", "2", files=LEAGUE)
    assert re.search(r"^one +Axis +1 +1 +0 ", result.stdout, re.MULTILINE)
    assert re.search(r"^one +Soviet +1 +0 +0 ", result.stdout, re.MULTILINE)
    assert re.search(r"^two +Axis +1 +0 +0 ", result.stdout, re.MULTILINE)
    assert "broken.tsvg" in result.stdout
    assert result.stdout.endswith("2 games audited, 1 with a violation; 1 error in the input.\n")
    assert result.exit_code == 2


def test_the_leagues_pack_holds_for_its_subfolders(run):
    pack = "extends = ['war-in-russia']\n[rules.'wir/missions-per-hq']\nlimit = 4"
    result = run("check", "l", "--jobs", "1", files=LEAGUE | {"l/auditor.toml": pack})
    assert "none with a violation" in result.stdout
    assert re.search(r"^one +Axis +1 +0 +1 ", result.stdout, re.MULTILINE)
    trusted = run("check", "l", "--jobs", "1", "--trust-packs")
    assert re.search(r"^one +Axis +1 +0 +0 ", trusted.stdout, re.MULTILINE)
    assert result.stdout.count("input/folder-pack") == 1


def test_the_index_links_to_each_games_report(run):
    run("check", "l", "--format", "html", "--output", "site", "--jobs", "1", files=LEAGUE)
    links = re.findall(r'href="([^"]+)"', Path("site/index.html").read_text(encoding="utf-8"))
    assert ["wir/missions-per-hq" in Path("site", link).read_text(encoding="utf-8") for link in links] == [True, False]


def test_output_never_overwrites_a_turn_in_the_folder(run):
    assert run("check", "l", "--output", "l/one/t1.turn", files=LEAGUE).exit_code == 2
    assert Path("l/one/t1.turn").read_bytes() == LEAGUE["l/one/t1.turn"]


def test_other_commands_take_a_folder_of_one_game(run):
    assert "turn 2, Axis" in run("next", "l/one", files=LEAGUE).stdout
    assert "holds 2 games" in run("next", "l").stderr


def test_dice_mails_join_their_game(run, root):
    assert games(run("check", root / "samples/dice", "--format", "json", "--jobs", "1")) == [["turn.txt", "marti.mbox"]]


def test_an_empty_folder_is_an_error(run):
    assert run("check", ".").exit_code == 2


@pytest.mark.parametrize(
    "names", [("t9-game1", "t10-game2"), ("t9-ann-v-bo", "t10-cy-v-di"), ("pbem_31400_9Axi", "pbem_31522_10Axi")]
)
def test_two_games_whose_turns_happen_to_follow_stay_apart(run, names):
    files = {f"l/{name}.turn": turn(number, "Axis", first=True) for number, name in enumerate(names, 9)}
    assert len(games(run("check", "l", "--format", "json", "--jobs", "1", files=files))) == 2


@pytest.mark.parametrize(
    ("names", "count"),
    [
        (("turn 9/axis", "turn 9/soviet", "turn 10/axis"), 1),
        (("Axis/t9", "Soviet/t9", "Axis/t10"), 1),
        (("2024-11-30-t9", "2024-12-01-t9", "2025-01-02-t10"), 1),
        (("round 1/axis", "round 1/soviet", "round 2/axis"), 2),
    ],
)
def test_folders_named_for_a_games_own_turns_or_sides_are_one_game(run, names, count):
    turns = [turn(9, "Axis", first=True), turn(9, "Soviet", first=True), turn(10, "Axis", first=True)]
    files = {f"l/{name}.turn": text for name, text in zip(names, turns, strict=True)}
    assert len(games(run("check", "l", "--format", "json", "--jobs", "1", files=files))) == count


@pytest.mark.parametrize(("folders", "count"), [("abab", 1), ("aabb", 2)])
def test_saves_kept_by_their_sender_are_one_game(run, shared, folders, count):
    saves = sorted((shared / "triplea/games/classic").glob("t0[1-4]*.tsvg"))
    files = {f"l/{folder}/{save.name}": save.read_bytes() for folder, save in zip(folders, saves, strict=True)}
    assert len(games(run("check", "l", "--format", "json", "--jobs", "1", files=files))) == count


def test_a_receipt_in_json_is_read_and_paperwork_is_no_error(run):
    files = {"s.turn": turn(1, "Soviet", first=True), "l/t1.turn": turn(1, "Axis", first=True), "l/README.md": "Hi"}
    run("seal", "s.turn", "--output", "l/t1-receipt.json", files=files)
    result = run("check", "l", "--format", "json", "--jobs", "1")
    assert (games(result), result.exit_code) == ([["t1.turn", "t1-receipt.json"]], 0)


def test_a_saved_forum_page_is_read_and_our_own_report_is_not(run, root):
    summary = (root / "samples/triplea/germans-round-1.txt").read_text(encoding="utf-8")
    page = f"<html><body><p>{summary.replace(chr(10), '<br>')}</p></body></html>"
    run("check", "l/post.html", "--format", "html", "--output", "l/report.html", files={"l/post.html": page})
    result = run("check", "l", "--format", "json", "--jobs", "1")
    assert (games(result), result.exit_code) == ([["post.html"]], 0)
    assert run("check", "l", "--format", "html", "--output", "l/post.html").exit_code == 2


def test_a_folder_of_one_game_can_be_narrowed_or_continued(run):
    assert run("check", "l/one", "--turn", "1", files=LEAGUE).stdout.endswith("covers only turn 1.\n")
    later = {"t2.turn": turn(2, "Axis", "A: bomb B x4")}
    assert "t2.turn:3" in run("check", "l/one", "t2.turn", files=later).stdout
    assert "SHA-256" in run("check", "l/one").stdout


@pytest.mark.parametrize(("second", "count"), [("Re: Ann vs. Bo, my turn", 1), ("Cy vs. Di", 2)])
def test_mails_are_told_apart_by_their_subjects(run, second, count):
    files = {
        f"l/msg{number}.eml": f"From: a@example.org\nSubject: {subject}\n\n".encode() + turn(number, "Axis", first=True)
        for number, subject in enumerate(("Ann vs. Bo", second), 1)
    }
    assert len(games(run("check", "l", "--format", "json", "--jobs", "1", files=files))) == count


def test_the_table_is_by_person_and_side_where_the_pack_names_people(run):
    pack = """
        extends = ["axis-and-allies"]
        [players]
        Ann = "Axis"
        Bo = ["russians", "British"]
        [players.two]
        Cy = "Germans"
    """
    log = "game Axis & Allies Classic\n" + "".join(
        f"round 1, {power}\nbuy 1 inf\n" for power in ("Russia", "Germany", "UK", "Japan", "US")
    )
    files = {"l/one/a.turn": log, "l/two/a.turn": log, "cup.toml": pack}
    command = ("check", "l", "--rules", "cup.toml", "--jobs", "1")
    rows = re.findall(r"^(one|two)/a +(\w+(?: \(\w+\))?) +(\d) ", run(*command, files=files).stdout, re.MULTILINE)
    assert rows == [
        ("one", "Bo (Allies)", "2"),
        ("one", "Ann (Axis)", "2"),
        ("one", "Americans", "1"),
        ("two", "Bo (Allies)", "2"),
        ("two", "Cy (Axis)", "1"),
        ("two", "Ann (Axis)", "1"),
        ("two", "Americans", "1"),
    ]
    game = json.loads(run(*command, "--format", "json").stdout)["games"][0]
    assert len(game["players"]) == 5
    assert [(row["player"], row["side"]) for row in game["people"]] == [("Bo", "Allies"), ("Ann", "Axis")]


def test_two_people_cannot_play_one_side(run):
    files = {
        "a.turn": turn(1, "Axis", first=True),
        "p.toml": 'extends = "war-in-russia"\n[players]\nAnn = "Axis"\nBo = "axis"',
    }
    assert "Ann and Bo cannot both play axis" in run("check", "a.turn", "--rules", "p.toml", files=files).stdout
