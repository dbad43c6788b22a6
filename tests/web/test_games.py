"""A game's accepted record is the base of every audit, and nothing is dropped without a way back."""

import json
import zipfile
from io import BytesIO

import pytest

from tests.defaults.inputs import zipped
from tests.web.test_checking import FAULTY, REPLY, SAMPLES, SAVES, SENT, SUMMARY, TAMPERED, violations

TAMPERING = ["triplea/unexplained-change"]


@pytest.fixture
def cheats(shared):
    return shared / "triplea/tampered"


@pytest.fixture
def previous(player, cheats):
    path = cheats / "previous/t06-r2-Russians.tsvg"
    player.choose(path)
    player.accept(path.name)
    return path


def test_accepted_save_outlasts_a_reload_and_meets_the_next(player, command):
    player.choose(("game.tsvg", SENT.read_bytes()))
    player.expect(player.page.get_by_text("There is no earlier save")).to_be_visible()
    assert not player.is_green()
    player.accept("game.tsvg")
    player.reload()
    player.page.get_by_text("✓ Accepted").wait_for()

    player.drop(("game.tsvg", REPLY.read_bytes()))
    player.sees_files("game (accepted).tsvg", "game.tsvg")
    assert player.report() == command(("game (accepted).tsvg", SENT.read_bytes()), ("game.tsvg", REPLY.read_bytes()))
    assert player.is_green()
    player.accept("game.tsvg")
    player.drop(SAVES / "2-replayed.tsvg")
    assert "triplea/history-rewritten" in violations(player.report())


def test_another_games_save_does_not_part_a_reply_from_the_record(player, previous, cheats):
    player.choose(SENT, cheats / "b1-silent-units/t01-r2-Germans.tsvg")
    player.sees_files(previous.name, "t01-r2-Germans.tsvg")
    assert violations(player.report()) == TAMPERING
    player.expect(player.games().locator("option")).to_have_count(2)


def test_two_new_saves_are_checked_against_the_record(player, previous, cheats):
    player.choose(*sorted(cheats.glob("b1-silent-units/*.tsvg")))
    assert violations(player.report()) == TAMPERING
    player.button("Remove t01-r2-Germans.tsvg").click()
    player.sees_files(previous.name, "t02-r2-British.tsvg")
    assert violations(player.report()) == TAMPERING


@pytest.mark.parametrize("cheat", ["b1-silent-units", "b2-silent-pus"])
def test_an_honest_replay_takes_the_place_of_a_tampered_reply(player, previous, cheats, command, cheat):
    honest = ("replay.tsvg", (cheats / "honest/t01-r2-Germans.tsvg").read_bytes())
    player.give(*sorted(cheats.glob(f"{cheat}/t01*.tsvg")))
    player.give(honest)
    assert (player.report(), player.is_green()) == (command(previous, honest), True)
    player.expect(player.page.locator(".caution")).to_contain_text("came in before")
    player.earlier("t01-r2-Germans.tsvg").get_by_role("button", name="Bring back").click()
    player.settle()
    assert violations(player.report())
    player.expect(player.page.get_by_role("button", name="Accept ")).to_have_count(2)


def test_a_save_made_in_mid_turn_still_shows_a_battle_rolled_twice(player, cheats):
    player.give(cheats / "c-honest/pre-battle.tsvg")
    player.give(cheats / "c-reroll/t01-r1-Germans.tsvg")
    player.sees_files("pre-battle.tsvg", "t01-r1-Germans.tsvg")


@pytest.mark.parametrize("turn", ["t01", "t02"])
def test_another_games_save_does_not_accuse_a_pasted_post(player, shared, turn):
    games = shared / "triplea/games"
    player.paste((games / "classic/t02-r1-Germans.post.txt").read_text())
    player.settle()
    player.give(next(games.glob(f"classic_bid/{turn}*.tsvg")))
    assert violations(player.report()) == []
    assert not player.is_green()
    player.games().select_option(label="World War II Classic")
    player.sees_files("pasted post.txt")
    assert violations(player.report()) == []


def test_a_post_is_checked_against_the_chosen_games_record(player, command):
    player.choose(SENT)
    player.accept("1-sent.tsvg")
    player.choose(SAVES / "2-reply.txt")
    assert player.report() == command(SENT, SAVES / "2-reply.txt")


def test_a_file_can_be_moved_to_the_game_that_it_is_of(player, command):
    player.give(SAVES / "2-reply.txt")
    player.rename("Ours")
    player.give(SENT)
    player.page.get_by_label("Move 1-sent.tsvg to another game").select_option(label="Ours")
    player.expect(player.games().locator("option")).to_have_text(["Ours"])
    assert player.report() == command(SENT, SAVES / "2-reply.txt")


def test_save_of_another_game_on_the_same_map_is_not_passed_in_silence(player, previous, shared):
    player.choose(min(shared.glob("triplea/games/classic_bid/*.tsvg")))
    player.expect(player.page.locator(".caution")).to_contain_text("continues no save there")
    assert not player.is_green()


def test_the_verdict_says_that_the_record_is_set_aside_and_the_next_file_ends_that(player, command):
    player.choose(SENT)
    player.accept("1-sent.tsvg")
    player.give(REPLY)
    player.button("Set aside").click()
    player.expect(player.page.locator(".caution")).to_contain_text("record is set aside")
    assert (player.report(), player.is_green()) == (command(REPLY), False)
    player.give(TAMPERED)
    assert player.report() == command(SENT, TAMPERED)


def test_going_back_to_an_older_save_is_asked_about_and_can_be_undone(player):
    player.choose(REPLY)
    player.accept("2-reply.tsvg")
    player.choose(SENT)
    player.expect(player.verdict()).to_contain_text("out of order")
    assert player.page.get_by_role("button", name="Accept ").count() == 0
    player.button("Set aside").click()
    player.accept("1-sent.tsvg anyway")
    assert len(player.questions) == 1
    player.earlier("2-reply.tsvg").get_by_role("button", name="Go back to this").click()
    player.sees_files("2-reply.tsvg")


def test_the_accepted_save_sent_back_is_no_turn(player):
    player.choose(SENT)
    player.accept("1-sent.tsvg")
    player.choose(("reply.tsvg", SENT.read_bytes()))
    player.expect(player.page.get_by_role("alert")).to_contain_text("holds no new turn")


def test_with_storage_refused_nothing_is_called_accepted(visit):
    with visit() as player:
        player.context.add_init_script("IDBObjectStore.prototype.put = () => { throw new DOMException('full') }")
        player.reload()
        player.choose(SENT)
        player.button("Accept 1-sent.tsvg").click()
        player.page.get_by_text("Held only until this tab closes").wait_for()
        assert player.page.get_by_text("✓ Accepted").count() == 0
        player.choose(TAMPERED)
        assert violations(player.report()) == TAMPERING
        assert zipfile.is_zipfile(BytesIO(player.fetch("Export")[1]))


def test_a_pasted_post_outlasts_a_stray_file_and_a_reload(player):
    player.reload()
    player.paste(SUMMARY.read_text())
    player.reload()  # before Python has started, and so before the post has a game
    player.sees_files("pasted post.txt")
    player.give(FAULTY)
    player.reload()
    player.games().select_option(label="World War II Classic")
    assert len(violations(player.report())) == 3


def test_a_removed_game_comes_back(player):
    player.give(FAULTY)
    player.button("Remove game").click()
    player.page.get_by_text("Removed games (1)").click()
    player.button("Bring back").click()
    player.sees_files("faulty.turn")


@pytest.mark.parametrize("typed", [False, True])
def test_an_exported_game_is_audited_as_a_folder_and_comes_back_whole(player, run, typed):
    logs = sorted(SAMPLES.glob("war-in-russia/campaign/*"))
    first, *rest = (
        [logs[:3], logs[3:], [SAMPLES / "packs/friday-club.toml"]] if typed else [[SENT], [REPLY], [TAMPERED]]
    )
    player.give(*first)
    player.page.get_by_role("button", name="Accept ").click()
    for files in rest:
        player.give(*files)
    player.rename("Ann v Bo")
    before = player.report()
    name, exported = player.fetch("Export")
    zipfile.ZipFile(BytesIO(exported)).extractall("game")
    folder = json.loads(run("check", "game", "--trust-packs", "--format", "json", "--jobs", 1).stdout)
    assert (name, len(folder["games"]), folder["games"][0]["summary"]["counts"]["violation"]) == (
        "ann-v-bo.zip",
        1,
        len(violations(before)),
    )
    assert (folder["summary"]["fingerprint"], folder["summary"]["counts"]["error"]) == (
        before["summary"]["fingerprint"],
        0,
    )
    assert violations(before)

    player.tidy()
    player.give((name, exported))
    player.expect(player.games().locator("option")).to_have_text(["Ann v Bo"])
    assert player.report() == before
    assert (
        typed
        or player.fetch(player.earlier(REPLY.name).get_by_role("button", name="Download"))[1] == REPLY.read_bytes()
    )


def test_an_export_of_the_wrong_shape_is_refused(player):
    player.give(("game.zip", zipped({".page/game.json": '{"auditor_game": 1, "game": {"incoming": [1]}}'})))
    player.expect(player.page.get_by_role("alert")).to_contain_text("no whole game")
    assert player.games().count() == 0
