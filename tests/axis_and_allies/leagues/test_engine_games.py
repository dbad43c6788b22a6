"""The engine's AI does not keep the rules that the engine leaves to the players. These are the ones that it breaks."""

import json
from collections import Counter

import pytest

from tests.axis_and_allies.leagues.conftest import STRICT

BROKEN = {
    "classic": {},
    "classic_long": {},
    "classic_two_hit": {},
    "revised": {},
    "boxed_1914": {},
    "great_war": {},
    "v3_1941": {"aa/battle-sequence": 5},
    "v5_1942": {"aa/battle-sequence": 2},
    "global_1940": {"aa/battle-sequence": 2, "aa/neutral-passage": 1},
    "global_1940_long": {"aa/battle-sequence": 2, "aa/cargo-held-back": 21, "aa/transport-phases": 12},
}


@pytest.fixture
def findings(audit, shared, league_rules):
    def run(game, name, with_map=True):
        folder = shared / "triplea/games" / game
        xml = json.loads((folder / "session.json").read_text())["options"]["xml"].rpartition("/")[2]
        board = next(shared.glob(f"triplea/maps/*/{xml}")) if with_map else None
        report = audit(folder / name, rules=STRICT, map=board, everything=True)
        return [f for f in report.findings if f.rule in league_rules and f.verdict in ("violation", "unverified")]

    return run


@pytest.mark.parametrize("game", BROKEN)
def test_a_whole_game(findings, game):
    found = findings(game, "final.game-brief.txt")
    assert Counter(f.rule for f in found) == BROKEN[game]
    assert all(f.verdict == "violation" for f in found)


@pytest.mark.parametrize("game", ["v3_1941", "global_1940"])
def test_a_save_and_its_text_agree(findings, game):
    saved, told = findings(game, "final.tsvg", with_map=False), findings(game, "final.game-verbose.txt")
    assert [(f.round, f.message) for f in saved] == [(f.round, f.message) for f in told] != []


def test_a_tank_really_drives_through_bulgaria(findings):
    [found] = [f for f in findings("global_1940", "final.game-verbose.txt") if f.rule == "aa/neutral-passage"]
    assert found.excerpt.strip() == "1 armour moved from Greece to Romania"


@pytest.mark.parametrize("with_map", [True, False])
@pytest.mark.parametrize("game", ["classic", "revised", "v5_1942", "global_1940"])
def test_a_single_post_is_quiet(findings, shared, game, with_map):
    for post in sorted((shared / "triplea/games" / game).glob("t*.post.txt")):
        assert [f.message for f in findings(game, post.name, with_map) if f.rule != "aa/battle-sequence"] == [], post
