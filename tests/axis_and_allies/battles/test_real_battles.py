"""Games that the engine played: nothing is found in them, and every forgery of them is."""

import random
import re

import pytest

CLASSIC = "world_war_ii_classic/classic.xml"
MAPS = {
    "games/classic_long": CLASSIC,
    "games/classic_low_luck": CLASSIC,
    "games/classic_two_hit": CLASSIC,
    "games/revised": "world_war_ii_revised",
    "games/v3_1941": "world_war_ii_v3",
    "games/v5_1942": "world_war_ii_v5_1942",
    "games/global_1940_long": "world_war_ii_global",
    "games/boxed_1914": "world_war_i_1914",
    "games/great_war": "great_war",
    "tampered/d-honest": CLASSIC,  # the engine ends one battle twice
    "tampered/e-low-luck": CLASSIC,  # Low Luck is switched on in the second round
}
HEADING = "Game History\n\n    Round: 1\n\n        Combat - {}\n"


def accusations(findings):
    return [(f.line or f.event, f.message) for f in findings if f.verdict in ("violation", "error")]


@pytest.mark.parametrize("game", MAPS)
def test_an_honest_game_is_clean_from_text_and_from_its_save(battle_findings, shared, game):
    folder, board = shared / "triplea" / game, shared / "triplea/maps" / MAPS[game]
    save = max(folder.glob("*.tsvg"), key=lambda path: path.stat().st_size)
    assert accusations(battle_findings(folder / "final.game-verbose.txt", map=board)) == []
    assert accusations(battle_findings(folder / "final.game-brief.txt")) == []
    assert accusations(battle_findings(save)) == []


def test_the_posts_of_other_engine_versions_are_clean(battle_findings, shared):
    posts = [path for path in (shared / "triplea/posts").iterdir() if path.suffix in (".txt", ".eml")]
    assert posts
    for post in posts:
        assert accusations(battle_findings(post)) == []


def test_a_fresh_game_with_technology_is_clean(battle_findings, shared, run_engine, tmp_path):
    board = shared / "triplea/maps/world_war_ii_revised/ww2v2.xml"
    options = [f"xml={board}", f"out={tmp_path}", "seed=41", "rounds=3", "weak=all", "techPct=80", "detail=0"]
    run_engine(*options)
    assert accusations(battle_findings(tmp_path / "final.game-verbose.txt", map=board)) == []
    assert accusations(battle_findings(tmp_path / "final.tsvg")) == []


@pytest.mark.parametrize("name", ["final.game-verbose.txt", "final.tsvg"])
def test_damaged_battleships_bombard_hawaii(battle_findings, shared, name):
    found = battle_findings(shared / "triplea/games/classic_two_hit" / name, rules=["classic-andersson"])
    bombardments = [(f.verdict, f.round, f.territory) for f in found if f.rule == "aa/bb-damaged-no-bombard"]
    assert bombardments == [("violation", 2, "Hawaiian Islands")]


def battles(text):
    """Each battle with a plain result, as a summary of its own."""
    for block in re.findall(r"^ {12}Battle in .*\n(?: {16}.*\n)+", text, re.MULTILINE):
        if len(re.findall(r" win\b", block)) == 1 and "remaining. Battle" in block:
            yield HEADING.format(re.search(r"(\S+) attack with", block)[1]) + block + "\n        Non Combat Move - X\n"


def bumped(text, match, by):
    return text[: match.start(1)] + str(int(match[1]) + by) + text[match.end(1) :], text.count(
        "\n", 0, match.start(1)
    ) + 1


def hits_before_another_round(text, by):
    """Both sides fight on, so no hit of this land round was spare."""
    if "Sea Zone" not in text and "round 3" in text:
        matches = re.finditer(r"round 2 : +(\d+)/(\d+) hits", text)
        yield from (bumped(text, match, by) for match in matches if int(match[1]) + by >= 0)


def more_hits_than_dice(text):
    for match in re.finditer(r"round \d+ : +(\d+)/(\d+) hits", text):
        if int(match[2]) > 1:
            yield bumped(text, match, int(match[2]) + 1 - int(match[1]))


def troops(pattern, by):
    def forge(text):
        matches = () if "Sea Zone" in text else re.finditer(pattern, text)
        return (bumped(text, match, by) for match in matches if int(match[1]) + by > 0)

    return forge


FORGERIES = {
    "a hit more": ("verbose", lambda text: hits_before_another_round(text, 1)),
    "a hit fewer": ("verbose", lambda text: hits_before_another_round(text, -1)),
    "more hits than dice": ("verbose", more_hits_than_dice),
    "a loss more": ("verbose", troops(r"(\d+) infantry owned by .* lost in", 1)),
    "a loss fewer": ("verbose", troops(r"(\d+) infantry owned by .* lost in", -1)),
    "a casualty more": ("verbose", troops(r"Casualties for .*?(\d+) infantry", 1)),
    "a casualty fewer": ("verbose", troops(r"Casualties for .*?(\d+) infantry", -1)),
    "a survivor more": ("verbose", troops(r"with .*?(\d+) infantry.* remaining", 1)),
    "a survivor fewer in brief": ("brief", troops(r"with .*?(\d+) infantry.* remaining", -1)),
}


@pytest.mark.parametrize("kind", FORGERIES)
def test_a_summary_that_contradicts_itself_is_caught_at_the_altered_line(battle_findings, shared, kind):
    form, forge = FORGERIES[kind]
    for game in ("classic", "revised", "v3_1941", "global_1940"):
        text = (shared / f"triplea/games/{game}/final.game-{form}.txt").read_text()
        forgeries = [forged for battle in battles(text) for forged in forge(battle)]
        for forged, line in random.Random(kind).sample(forgeries, min(len(forgeries), 10)):
            found = [f for f in battle_findings(forged.encode()) if f.verdict == "violation"]
            assert [f.rule for f in found] == ["aa/battle-arithmetic"], forged
            # Where ships bombard too, either of the attacker's lines may be the false one.
            assert abs(found[0].line - line) <= bool(re.search("battleship|cruiser", forged)), forged
