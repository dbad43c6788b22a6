"""The rules on moves and on the sea have nothing to say of any game in the reference data."""

import pytest

from tests.axis_and_allies.test_real_games import GAMES, map_of
from tests.triplea.saves import test_real_games

NAMES = "transport-load transport-unloading hostile-sea carrier-load blitz noncombat-move neutrals capture phase-order"
RULES = {f"aa/{name}" for name in NAMES.split()}
MODERN = {**test_real_games.MODERN, "2.5_revised": "maps/world_war_ii_revised"}  # a folder of maps will do too


def said(report):
    """Of aa/transport-phases, the AI does break the parts that are not about a battle."""
    return [f.message for f in report.findings if f.rule in RULES or "been in a battle" in f.message]


def last_save(folder):
    return (list(folder.glob("final.tsvg")) or sorted(folder.glob("*.tsvg")))[-1]


def posts(folder):
    return sorted(folder.glob("t*.post.txt")) or [folder / "final.game-brief.txt"]


@pytest.mark.parametrize("game", [*(f"games/{name}" for name in GAMES), *(f"modern/{name}" for name in MODERN)])
def test_the_engines_games_as_a_save_and_as_posts(audit, shared, game):
    folder = shared / "triplea" / game
    board = shared / "triplea" / MODERN[folder.name] if folder.name in MODERN else map_of(shared, folder)
    assert said(audit(last_save(folder), everything=True)) == []
    assert said(audit(*posts(folder), map=board)) == []


@pytest.mark.parametrize("game", ["game2", "game4", "game8"])
def test_games_between_people(audit, shared, game):
    assert said(audit(last_save(shared / "triplea/people" / game), everything=True)) == []


@pytest.mark.parametrize("pattern", ["public/*/*.tsvg", "posts/*.txt", "posts/*.eml"])
def test_other_peoples_saves_and_posts(audit, shared, pattern):
    files = sorted((shared / "triplea").glob(pattern))
    assert files
    for file in files:
        assert said(audit(file, everything=True)) == [], file


def test_a_fresh_game_from_the_engine(audit, shared, run_engine, tmp_path):
    xml = shared / "triplea/maps/world_war_ii_v3/WW2v3-1941.xml"
    options = [f"xml={xml}", f"out={tmp_path}", "seed=22", "rounds=3", "weak=all", "tree=0"]
    run_engine(*options)
    assert said(audit(tmp_path / "final.tsvg", everything=True)) == []
    assert said(audit(tmp_path / "final.game-brief.txt", map=xml)) == []
