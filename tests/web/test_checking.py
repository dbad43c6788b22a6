"""Checking a turn in the page gives what the command line gives."""

from pathlib import Path

import pytest

from web.contents import samples

SAMPLES = Path(__file__).parents[2] / "samples"
FAULTY = SAMPLES / "war-in-russia/faulty.turn"
SUMMARY = SAMPLES / "triplea/germans-round-1-altered.txt"
SAVES = SAMPLES / "triplea/saves"
SENT, REPLY, TAMPERED = (SAVES / f"{name}.tsvg" for name in ("1-sent", "2-reply", "2-tampered"))


def violations(report):
    return [finding["rule"] for finding in report["findings"] if finding["verdict"] == "violation"]


def test_war_in_russia_log(player, command):
    player.drop(FAULTY)
    assert player.report() == command(FAULTY)
    assert "wir/river-crossing" in violations(player.report())
    player.expect(player.frame().locator(".finding.violation")).to_have_count(5)


def test_pasted_summary(player, command):
    player.button("Paste a post").click()
    player.page.get_by_label("The whole forum post").fill(SUMMARY.read_text(encoding="utf-8"))
    player.button("Check this post").click()
    report = player.report()
    assert report == command((report["summary"]["inputs"][0]["file"], SUMMARY.read_bytes()))
    assert violations(report)


def test_pasting_needs_no_box(player):
    player.page.evaluate("(text) => navigator.clipboard.writeText(text)", FAULTY.read_text(encoding="utf-8"))
    player.page.keyboard.press("Control+V")
    player.expect(player.verdict()).to_have_text("Rules broken: 5 violations.")


def test_tampered_pair_is_put_in_order_by_content(player, command):
    earlier, later = ("z.tsvg", SENT.read_bytes()), ("a.tsvg", TAMPERED.read_bytes())
    player.choose(later, earlier)
    player.sees_files("z.tsvg", "a.tsvg")
    player.expect(player.page.locator(".place")).to_have_text(["Earlier", "Later"])
    assert player.report() == command(earlier, later)
    assert violations(player.report()) == ["triplea/unexplained-change"]

    player.button("Move a.tsvg earlier").click()
    assert player.report() == command(later, earlier)


def test_report_is_copied_and_downloaded(player, command):
    player.choose(FAULTY)
    assert player.copy("Copy for a forum") == command(FAULTY, format="markdown")
    assert player.copy("Copy as BBCode") == command(FAULTY, format="bbcode")
    assert player.download("Download report") == command(FAULTY, format="html")


def test_accepted_save_outlasts_a_reload_and_meets_the_next(player, command):
    player.choose(("game.tsvg", SENT.read_bytes()))
    player.expect(player.page.get_by_text("There is no earlier save")).to_be_visible()
    player.accept("game.tsvg")
    player.page.reload()
    player.page.get_by_role("region", name="Your games").wait_for()

    player.drop(("game.tsvg", TAMPERED.read_bytes()))
    player.sees_files("game (accepted).tsvg", "game.tsvg")
    assert player.report() == command(("game (accepted).tsvg", SENT.read_bytes()), ("game.tsvg", TAMPERED.read_bytes()))

    player.button("Clear").click()
    player.drop(REPLY)
    player.expect(player.verdict()).to_have_text("No violation found in what could be checked.")
    player.expect(player.page.get_by_text("2-reply.tsvg is game.tsvg plus")).to_be_visible()
    player.accept("2-reply.tsvg")
    player.expect(player.page.get_by_role("region", name="Your games").locator("li")).to_contain_text(["2-reply.tsvg"])
    player.drop(SAVES / "2-replayed.tsvg")
    player.sees_files("2-reply.tsvg", "2-replayed.tsvg")
    assert violations(player.report())


def test_post_is_checked_against_an_accepted_save_on_request(player, command):
    player.choose(SENT)
    player.accept("1-sent.tsvg")
    player.choose(SAVES / "2-reply.txt")
    player.sees_files("2-reply.txt")
    player.button("Check against it").click()
    assert player.report() == command(SENT, SAVES / "2-reply.txt")


def test_save_of_another_game_on_the_same_map_is_not_passed_in_silence(player, shared):
    games = shared / "triplea/games"
    player.choose(games / "classic/t01-r1-Russians.tsvg")
    player.accept("t01-r1-Russians.tsvg")
    player.choose(("other.tsvg", min(games.glob("classic_bid/*.tsvg")).read_bytes()))
    player.sees_files("other.tsvg")
    player.expect(player.page.locator(".caution")).to_contain_text("does not continue any game")


def test_files_of_one_game_gather_and_another_game_starts_afresh(player):
    for file in (REPLY, SENT, SENT):
        player.drop(file)
    player.sees_files("1-sent.tsvg", "2-reply.tsvg")
    player.drop(FAULTY)
    player.sees_files("faulty.turn")
    player.drop(("faulty.turn", b"game War in Russia\nturn 1, Axis\n"))
    player.expect(player.verdict()).to_contain_text("No violation found")
    player.sees_files("faulty.turn")


def test_map_and_pack_are_told_from_turns(player, command):
    post, map, pack = SAVES / "2-reply.txt", SAVES / "two-rivers.xml", SAMPLES / "packs/friday-club.toml"
    player.choose(map, post)
    assert player.report() == command(post, options=["--map", map.name], beside=[map]) != command(post)
    player.choose(pack, FAULTY)
    player.sees_files("faulty.turn")
    assert player.report() == command(FAULTY, options=["--rules", pack.name], beside=[pack]) != command(FAULTY)


def test_narrowed_report_is_no_ground_for_accepting_a_save(player, command):
    player.choose(SENT, REPLY)
    player.button("Accept 2-reply.tsvg").wait_for()
    player.page.get_by_text("Rules and options").first.click()
    player.page.get_by_role("checkbox", name="Check the earlier save too").check()
    player.page.get_by_label("Only turn").fill("1")
    player.page.keyboard.press("Enter")
    assert player.report() == command(SENT, REPLY, options=["--all", "--turn", "1"])
    assert player.button("Accept 2-reply.tsvg").count() == 0


def test_option_that_a_report_names_is_told_in_the_pages_terms(player):
    player.choose(SENT)
    player.expect(player.page.get_by_text("Where it says")).to_contain_text(["--map, drop the map"])


def test_file_dropped_on_the_report_is_taken(player):
    player.choose(SENT)
    player.drag(REPLY, onto=player.frame().get_by_role("heading").first)
    player.sees_files("1-sent.tsvg", "2-reply.tsvg")


def test_old_verdict_goes_as_soon_as_a_file_is_dropped(player):
    player.choose(FAULTY)
    player.verdict().wait_for()
    verdicts = player.page.evaluate(
        """async () => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([], "empty.turn"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer }));
            await new Promise(queueMicrotask); // enough for drawing, and too little for reading a file
            return document.querySelectorAll(".verdict h2").length;
        }"""
    )
    assert verdicts == 0
    player.sees_files("faulty.turn", "empty.turn")


@pytest.mark.parametrize(
    "file",
    [
        ("empty.turn", b""),
        ("turn.pdf", b"%PDF-1.7"),
        ("cut.tsvg", SENT.read_bytes()[:4000]),
        ("noise.vlog", b"PK\x03\x04" + bytes(range(256))),
        ("Привет $& <b>.txt", b"dear opponent"),
    ],
    ids=lambda file: ascii(file[0]),
)
def test_bad_file_gets_the_command_lines_message(player, command, file):
    player.drop(file)
    player.expect(player.verdict()).to_contain_text("Not audited")
    expected = command(file)
    assert player.report() == expected
    player.expect(player.page.get_by_role("region", name="Verdict")).to_contain_text(expected["findings"][0]["message"])
    player.drop(FAULTY)
    player.sees_files("faulty.turn")
    player.expect(player.verdict()).to_contain_text("Rules broken")


def test_markup_in_a_log_stays_text(player):
    player.choose(("turn.turn", b'game War in Russia\nturn 1, Axis\n<img src="lost.png"><u>bold</u>\n'))
    report = player.frame()
    player.expect(report.locator("main")).to_contain_text("<u>bold</u>")
    assert report.locator("img, u").count() == 0
    assert "allow-scripts" not in player.page.get_attribute("iframe", "sandbox")


def test_every_sample_loads_with_one_click(player, command):
    offered = samples(SAMPLES.parent)
    for group, title, paths in offered:
        button = player.page.get_by_role("group", name=group, exact=True).get_by_role("button", name=title)
        button.click()
        maps = [path for path in paths if path.suffix == ".xml"]
        turns = [path for path in paths if path not in maps]
        player.sees_files(*(path.name for path in paths))
        player.expect(player.verdict()).to_have_text(button.locator("small").inner_text())
        assert player.report() == command(*turns, options=[f"--map={map.name}" for map in maps], beside=maps)
    every = {path for path in SAMPLES.rglob("*.*") if path.suffix not in (".toml", ".xml", ".md")}
    assert every <= {path for sample in offered for path in sample.paths}


def test_long_audit_leaves_the_page_alive_and_can_be_stopped(player):
    turns = "".join(f"turn {number}, Axis\n" + "XXIV Pz: plot 66\n" * 300 for number in range(1, 1000))
    player.choose(("long.turn", f"game War in Russia\n{turns}".encode()))
    player.page.get_by_text("Reading long.turn").wait_for()
    player.go("Write a turn")
    player.go("Check a turn")
    player.button("Stop").click()
    player.choose(FAULTY)
    player.expect(player.verdict()).to_have_text("Rules broken: 5 violations.")
