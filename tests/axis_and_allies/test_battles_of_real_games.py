"""The rules on owed battles, retreats and closed spaces have nothing false to say of any game in the reference data."""

import pytest

from tests.axis_and_allies.test_real_games import GAMES, map_of
from tests.axis_and_allies.test_sea_real_games import MODERN, last_save, posts

NAMES = "battle-owed battle-flak overflight-fire transports-last retreat-barred move-bounds"
RULES = {f"aa/{name}" for name in NAMES.split()}


def said(report):
    return [f.message for f in report.findings if f.rule in RULES or f.message.startswith("no dice are rolled")]


def impassable(report):
    return {f.territory for f in report.findings if f.message.endswith("it is impassable")}


@pytest.mark.parametrize("game", [*(f"games/{name}" for name in GAMES), *(f"modern/{name}" for name in MODERN)])
def test_the_engines_games_as_a_save_and_as_text(audit, shared, game):
    folder = shared / "triplea" / game
    board = shared / "triplea" / MODERN[folder.name] if folder.name in MODERN else map_of(shared, folder)
    texts = {tuple(posts(folder)), (folder / "final.game-brief.txt",)}
    assert said(saved := audit(last_save(folder), everything=True)) == []
    for files in texts:
        assert said(audit(*files, map=board)) == []
    # Global's map gives the Himalayas to China, so TripleA lets its AI place troops there.
    history = (folder / "final.game-brief.txt").read_text()
    assert impassable(saved) == ({"Himalayas"} if "placed in Himalayas" in history else set())


@pytest.mark.parametrize("game", ["game2", "game4", "game8"])
def test_games_between_people(audit, shared, game):
    report = audit(last_save(shared / "triplea/people" / game), everything=True)
    assert (said(report), impassable(report)) == ([], set())


@pytest.mark.parametrize("pattern", ["public/*/*.tsvg", "posts/*.txt", "posts/*.eml", "tampered/control-undo/*.tsvg"])
def test_other_saves_and_posts(audit, shared, pattern):
    files = sorted((shared / "triplea").glob(pattern))
    assert files
    for file in files:
        assert said(audit(file, everything=True)) == [], file


def test_a_fresh_game_from_the_engine(audit, shared, run_engine, tmp_path):
    xml = shared / "triplea/maps/world_war_ii_v5_1942/WW2v5_1942_2nd.xml"
    options = [f"xml={xml}", f"out={tmp_path}", "seed=24", "rounds=3", "weak=all", "tree=0"]
    run_engine(*options)
    assert said(audit(tmp_path / "final.tsvg", everything=True)) == []
    assert said(audit(tmp_path / "final.game-verbose.txt", map=xml)) == []
