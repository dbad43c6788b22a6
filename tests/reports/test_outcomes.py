"""Every report opens with one of five outcomes, and only one of them is green."""

import json
import re
from pathlib import Path

import pytest

import auditor
from auditor.core.sources import Source
from auditor.reports import FORMATS, text
from auditor.reports.recognise import is_report

SAMPLES = Path(__file__).parents[2] / "samples"
SENT, REPLY, POST = (SAMPLES / "triplea/saves" / name for name in ("1-sent.tsvg", "2-reply.tsvg", "2-reply.txt"))
CASES = {
    "broken": ("Rules broken", [SAMPLES / "war-in-russia/faulty.turn"]),
    "unread": ("Not audited", [Source("letter", b"Dear Ann, my turn follows.")]),
    "ruling": ("Needs a ruling", [SAMPLES / "dice/turn.txt", SAMPLES / "dice/marti.mbox"]),
    "partial": ("Partly checked", [SAMPLES / "triplea/germans-round-1.txt"]),
    "clean": ("Clean", [SENT, REPLY]),
}


@pytest.fixture(scope="module", params=CASES)
def case(request, audit):
    title, files = CASES[request.param]
    return request.param, title, audit(*files)


def test_programs_are_told_the_outcome(case):
    outcome, _, report = case
    assert json.loads(auditor.render(report, "json"))["summary"]["outcome"] == outcome
    assert json.loads(auditor.render(report, "sarif"))["runs"][0]["properties"]["outcome"] == outcome


def test_people_read_the_outcome_first(case):
    _, title, report = case
    assert auditor.render(report).startswith(title)
    assert auditor.render(report).splitlines()[-1].startswith(title)
    assert auditor.render(report, "markdown").startswith(f"### {title}")
    assert re.match(rf"\[b\]\[color=\w+\]{title}", auditor.render(report, "bbcode"))
    assert re.search(rf"<body><header[^>]*><h1>{title}", auditor.render(report, "html"))


def test_only_clean_is_green(case):
    outcome, _, report = case
    assert ("\x1b[1;32m" in text.render(report, colour=True)) == (outcome == "clean")
    assert ("color=green" in auditor.render(report, "bbcode")) == (outcome == "clean")
    assert f'<header class="{outcome}">' in auditor.render(report, "html")


@pytest.mark.parametrize("verbose", [False, True])
@pytest.mark.parametrize("format", FORMATS)
def test_each_report_is_known_for_one(case, format, verbose):
    assert is_report(Source("report", auditor.render(case[2], format, verbose=verbose).encode()))


def test_no_backtick_reaches_a_page_or_a_forum(case):
    for format in ("html", "bbcode"):
        assert "`" not in auditor.render(case[2], format, verbose=True)


@pytest.mark.parametrize(
    "names",
    [
        ["war-in-russia/campaign"],
        ["classic/andersson-game.turn"],
        ["classic/artillery-game.turn"],
        ["1914/house-rules-game.turn"],
        ["russian-campaign/clean.turn"],
        ["vassal/1-red.vlog", "vassal/2-blue.vlog"],
        [SENT, REPLY, POST],
    ],
)
def test_a_complete_honest_game_is_clean(audit, names):
    assert audit(*(SAMPLES / name for name in names)).outcome == "clean"


@pytest.mark.parametrize(
    ("files", "options", "remedy"),
    [
        ([POST], {}, "Add the save that you sent, and the one that came back."),
        ([POST], {"map": SENT.with_name("two-rivers.xml")}, "Add the save that you sent, and the one that came back."),
        ([REPLY], {}, "Add the save that you sent."),
        ([SENT, POST], {}, "Add the save that goes with the post."),
        ([SAMPLES / "vassal/2-blue.vlog"], {}, "Give both, oldest first."),
        ([SENT, REPLY], {"turn": 1}, "Audit the same files without narrowing it."),
        ([SAMPLES.parent / "tests/judge/released/02-soviet.receipt"], {}, "ask for the logs and their proofs."),
    ],
)
def test_an_input_that_could_show_more_is_partial_and_says_what_to_add(audit, files, options, remedy):
    report = audit(*files, **options)
    assert (report.outcome, report.exit_status()) == ("partial", 0)
    assert remedy in auditor.render(report).partition("\n\n")[0]


def test_a_table_puts_broken_beside_the_player_who_broke_a_rule(run):
    rows = [line.split() for line in run("check", SENT.parent).stdout.splitlines() if line.startswith("saves ")]
    assert [row[1] for row in rows if row[-1] == "broken"] == ["Southerners"]


def test_a_post_after_two_saves_is_not_vouched_for_by_them(audit, shared):
    game = shared / "triplea/games/classic"
    saves = game / "t01-r1-Russians.tsvg", game / "t02-r1-Germans.tsvg"
    assert audit(*saves, game / "t02-r1-Germans.post.txt").outcome == "clean"
    assert audit(*saves, game / "t02-r1-Germans.post.txt", game / "t03-r1-British.post.txt").outcome == "partial"


def test_a_pack_that_forgets_the_house_rules_is_not_clean(audit):
    report = audit(SAMPLES / "war-in-russia/faulty.turn", rules=[Source("ours.toml", b'name = "Ours"')])
    assert (report.findings, report.outcome) == ([], "partial")
    assert 'extends = ["war-in-russia"]' in auditor.render(report)


def test_a_rule_that_the_players_switch_off_is_named_and_bars_nothing(audit):
    report = audit(SAMPLES / "war-in-russia/campaign", settings={"wir/river-crossing.enabled": False})
    assert report.outcome == "clean"
    assert "Outside this audit: the rules that are switched off" in auditor.render(report)


@pytest.mark.parametrize(("missions", "outcome"), [(4, "broken"), (1, "unread")])
def test_an_unreadable_file_hides_no_violation(run, missions, outcome):
    log = f"game WiR\nturn 1, Axis, clear\nA: interdict B x{missions}\ncombat\nsave"
    files = {"l/one/1.turn": log, "l/two/bad.tsvg": b"\x1f\x8b\x08broken"}
    result = run("check", "l", "--jobs", "1", "--format", "json", files=files)
    assert (json.loads(result.stdout)["summary"]["outcome"], result.exit_code) == (outcome, 2)


def test_a_folder_has_the_gravest_outcome_of_its_games(run):
    clean = {"l/ann/1.turn": (SAMPLES / "classic/artillery-game.turn").read_bytes()}
    assert run("check", "l", files=clean).stdout.startswith("Clean: 1 game audited, none with a violation.\nChecked: ")
    post = {"l/bo/post.txt": (SAMPLES / "triplea/germans-round-1.txt").read_bytes()}
    table = run("check", "l", "--jobs", "1", files=post).stdout
    assert table.startswith("Partly checked: 2 games audited, none with a violation.\nNot checked: something in 1 game")
    assert re.findall(r"^(ann|bo)\b.* ([a-z]+)$", table, re.MULTILINE) == [("ann", "clean"), ("bo", "partial")]
    report = json.loads(run("check", "l", "--jobs", "1", "--format", "json").stdout)
    assert report["summary"]["outcome"] == "partial"
    assert [(game["outcome"], game["summary"]["outcome"]) for game in report["games"]] == [
        ("clean", "clean"),
        ("partial", "partial"),
    ]


def test_a_page_fits_a_phone_and_no_drawing_has_small_text(case, browser):
    page = browser.new_page(viewport={"width": 320, "height": 640})
    page.set_content(auditor.render(case[2], "html"))
    sizes = page.evaluate(
        "[...document.querySelectorAll('svg text')].map(t => parseFloat(getComputedStyle(t).fontSize) * t.getCTM().a)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert [size for size in sizes if size < 11.9] == []
    assert sizes or case[0] not in ("broken", "clean")
