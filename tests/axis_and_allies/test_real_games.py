"""Games played by the real engine: the replay must reach its position, and accuse nobody."""

import json
import random
from collections import Counter, defaultdict

import pytest

BOARD_RULES = {"aa/money", "aa/placement", "aa/units-not-there", "aa/move-range"}
GAMES = [
    "boxed_1914",
    "classic",
    "classic_bid",
    "classic_long",
    "classic_low_luck",
    "classic_two_hit",
    "global_1940",
    "global_1940_long",
    "great_war",
    "revised",
    "v3_1941",
    "v5_1942",
]
WITH_POSTS = ["classic", "classic_bid", "global_1940", "revised", "v3_1941", "v5_1942"]


def map_of(shared, folder):
    xml = json.loads((folder / "session.json").read_text())["options"]["xml"]
    return next(shared.glob(f"triplea/maps/*/{xml.rpartition('/')[2]}"))


def truth(path):
    engine = json.loads(path.read_text())
    territories = {}
    for name, territory in engine["territories"].items():
        units = defaultdict(Counter)
        for owner, unit, count, *_ in territory["units"]:
            units[owner or "Neutral"][unit] += count
        territories[name] = {"owner": territory["owner"], "units": units}
    return territories, {name: player["resources"].get("PUs", 0) for name, player in engine["players"].items()}


def reached(report):
    state = report.replay.position()
    return state["territories"], state["money"]


def said(report, verdicts=("violation", "ruling", "unverified")):
    """The AI does place Chinese troops in the Himalayas, which test_battles_of_real_games.py counts."""
    found = (f.message for f in report.findings if f.rule in BOARD_RULES and f.verdict in verdicts)
    return [message for message in found if not message.endswith("in Himalayas: it is impassable")]


@pytest.mark.parametrize("form", ["verbose", "brief"])
@pytest.mark.parametrize("game", GAMES)
def test_text_and_map_give_the_engines_position(audit, shared, game, form):
    folder = shared / "triplea/games" / game
    report = audit(folder / f"final.game-{form}.txt", map=map_of(shared, folder))
    assert said(report) == []
    assert reached(report) == truth(folder / "final.truth.json")


@pytest.mark.parametrize("game", [game for game in GAMES if game != "global_1940_long"])
def test_text_alone_accuses_nobody(audit, shared, game):
    assert said(audit(shared / "triplea/games" / game / "final.game-brief.txt"), ["violation", "ruling"]) == []


@pytest.mark.parametrize("game", ["boxed_1914", "classic_two_hit", "global_1940", "great_war", "v3_1941"])
def test_a_saves_history_breaks_no_rule(audit, shared, game):
    assert said(audit(shared / "triplea/games" / game / "final.tsvg", everything=True)) == []


@pytest.mark.parametrize("game", [game for game in WITH_POSTS if game != "classic_bid"])
def test_every_post_in_turn_gives_the_engines_position(audit, shared, game):
    folder = shared / "triplea/games" / game
    posts = sorted(folder.glob("t*.post.txt"))
    report = audit(*posts, map=map_of(shared, folder))
    assert said(report) == []
    assert reached(report) == truth(posts[-1].with_name(posts[-1].name.replace("post.txt", "truth.json")))


@pytest.mark.parametrize("with_map", [True, False])
@pytest.mark.parametrize("game", WITH_POSTS)
def test_posts_alone_or_with_turns_missing_accuse_nobody(audit, shared, game, with_map):
    folder = shared / "triplea/games" / game
    posts = sorted(folder.glob("t*.post.txt"))
    for run in [posts[:12], posts[::2], posts[2:12], *([post] for post in posts[:8])]:
        report = audit(*run, map=map_of(shared, folder) if with_map else None)
        assert said(report, ["violation", "ruling"]) == [], run


def test_a_post_goes_on_from_the_save_before_it(audit, shared):
    folder = shared / "triplea/games/revised"
    report = audit(folder / "t06-r2-Russians.tsvg", folder / "t07-r2-Germans.post.txt")
    assert said(report) == []
    assert reached(report) == truth(folder / "t07-r2-Germans.truth.json")


def test_units_from_a_bid_that_no_post_shows_are_unverified(audit, shared):
    folder = shared / "triplea/games/classic_bid"
    report = audit(*sorted(folder.glob("t*.post.txt")), map=map_of(shared, folder))
    shortfall = "the Germans move 1 infantry from West Europe, where they have no infantry"
    assert f"{shortfall}; this is not certain, because a bid may account for it" in said(report, ["unverified"])
    assert "bids" in report.replay.position()["doubts"][0]["reason"]


def test_a_shortfall_after_a_raid_on_nobody_named_is_unverified(audit, shared):
    report = audit(shared / "triplea/games/classic_long/final.game-verbose.txt")
    assert [f.verdict for f in report.findings if f.rule == "aa/money" and f.line == 3693] == ["unverified"]


@pytest.mark.parametrize("game", ["revised", "v3_1941"])
def test_a_garbled_line_never_leads_to_an_accusation(audit, shared, game):
    folder = shared / "triplea/games" / game
    lines = (folder / "final.game-brief.txt").read_text().partition("    Round: 3")[0].splitlines()
    headings = [index for index, line in enumerate(lines) if " - " in line]
    others = [index for index, line in enumerate(lines) if line.startswith(" " * 12)]
    chance = random.Random(game)
    for index in chance.sample(headings, 4) + chance.sample(others, 6):
        garbled = lines[index][: len(lines[index]) // 2] + " ~?~ 7"
        report = audit("\n".join([*lines[:index], garbled, *lines[index + 1 :]]).encode(), map=map_of(shared, folder))
        assert said(report, ["violation", "ruling"]) == [], lines[index]


def test_a_fresh_game_from_the_engine(audit, shared, run_engine, tmp_path):
    xml = shared / "triplea/maps/world_war_ii_revised/ww2v2.xml"
    options = [f"xml={xml}", f"out={tmp_path}", "seed=21", "rounds=2", "weak=all", "tree=0"]
    run_engine(*options)
    report = audit(tmp_path / "final.game-brief.txt", map=xml)
    assert said(report, ["violation"]) == []
    assert reached(report) == truth(tmp_path / "final.truth.json")
