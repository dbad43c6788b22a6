"""Games played on the real engine: the income that is worked out is the one that was paid."""

import re
from xml.etree.ElementTree import fromstring, tostring

import pytest

from tests.axis_and_allies.income.reckoning import incomes, said
from tests.axis_and_allies.leagues.small_maps import attach

OLD_GLOBAL = "maps/world_war_ii_global/ww2global40_2nd_edition.xml"
GLOBAL, BALANCED = "modern/maps/ww2global40_2nd_edition.xml", "modern/maps/ww2global40_balanced.xml"
GAMES = {
    "games/v3_1941": "maps/world_war_ii_v3",
    "games/global_1940": OLD_GLOBAL,
    "games/global_1940_long": OLD_GLOBAL,
    "modern/2.5_global_pbem": GLOBAL,
    "modern/2.6_global_pbem": GLOBAL,
    "modern/2.7_global_pbem": GLOBAL,
    "modern/2.5_balanced_mod3": BALANCED,
    "modern/2.5_to_2.7_balanced_mod3": BALANCED,
    "modern/2026-08_balanced_mod3": BALANCED,
}


def assert_exact(report):
    ours, engines = incomes(report)
    assert ours == engines
    assert any(source != "land" for _, _, source in engines)
    assert said(report) == []
    print(f"\n{len({key[:2] for key in engines})} turns, {sum(key[2] != 'land' for key in engines)} objectives")


@pytest.mark.parametrize("game", [*GAMES, "people/game8"])
def test_a_save_gives_the_engines_income_in_every_turn(audit, shared, game):
    folder = shared / "triplea" / game
    last = next(folder.glob("final.tsvg"), None) or max(folder.glob("*.tsvg"))
    assert_exact(audit(last, everything=True))


@pytest.mark.parametrize("game", GAMES)
def test_so_do_the_text_and_the_map(audit, shared, game):
    assert_exact(audit(shared / "triplea" / game / "final.game-brief.txt", map=shared / "triplea" / GAMES[game]))


@pytest.mark.parametrize("game", [game for game in GAMES if "long" not in game])
def test_posts_draw_nothing_with_or_without_the_turns_before_them(audit, shared, game):
    posts, xml = sorted((shared / "triplea" / game).glob("t*.post.txt")), shared / "triplea" / GAMES[game]
    for run, board in [(posts, xml), (posts[1::2], xml), (posts, None)]:
        assert said(audit(*run, map=board)) == []


def test_a_public_save_from_before_the_first_income_draws_nothing(audit, shared):
    assert said(audit(shared / "triplea/public/2.x/wwii_global_2nd_edition_during_g1_politics.tsvg")) == []


@pytest.mark.parametrize(
    ("case", "verdict", "words"),
    [
        ("objective-invented", "violation", "50 PUs for 'Objective Germans 9 Free Money', an objective that the map"),
        ("objective-withheld", "notice", "5 PUs for 'Objective Germans 1 Trade with Russia' and 5 PUs for 'Trigger"),
        ("convoy-understated", "violation", "the dice come to 6, of which their coast can lose 3"),
    ],
)
def test_the_field_cases(audit, shared, case, verdict, words):
    report = audit(shared / f"field/axis-and-allies/{case}.txt", map=shared / "triplea" / OLD_GLOBAL)
    assert [words in message for each, message in said(report) if each == verdict] == [True]


def test_a_post_is_held_against_the_conditions_in_the_save_before_it(audit, shared):
    folder = shared / "triplea/modern/2.5_balanced_mod3"
    save, post = folder / "t11-r2-Germans.tsvg", (folder / "t12-r2-Russians.post.txt").read_text()
    assert said(audit(save, post.encode())) == []
    line = "Trigger Russians 3 Siberia Lend Lease Lane: Russians met a national objective for an additional 2 PUs"
    forged = re.sub(r"( +)Russians collect .* (\d+) PUs\n", rf"\g<0>\1{line}; end with \2 PUs\n", post)
    [(verdict, message)] = said(audit(save, forged.encode()))
    assert (verdict, message.partition("', ")[2]) == ("violation", "which is not met: it is round 2")


SEAS = ":".join(f"{number} Sea Zone" for number in range(91, 120))
EACH_LAND = "each:Germany:France:Poland:Yugoslavia"
CONDITIONS = {
    "conditionAttachment_off": {"switch": False},
    "second": {"rounds": "2"},
    "later": {"rounds": "2-+"},
    "each": {"directOwnershipTerritories": EACH_LAND},
}
OBJECTIVES = {
    "rounds": {"rounds": "1:3-4"},
    "twice": {"rounds": "1-+", "uses": 2},
    "conquests": {"directOwnershipTerritories": "2:enemy"},
    "homeland": {"directOwnershipTerritories": "each:original"},
    "garrisons": {"directPresenceTerritories": "each:controlled", "unitPresence": ["2:infantry", "3:any"]},
    "aircraft": {"enemyPresenceTerritories": "each:map", "unitPresence": "1:fighter:bomber"},
    "empty": {"directExclusionTerritories": "each:controlledNoWater"},
    "allies": {"alliedPresenceTerritories": "each:all"},
    "surface": {"enemySurfaceExclusionTerritories": f"each:{SEAS}"},
    "few": {"enemyExclusionTerritories": f"each:{SEAS}", "unitPresence": "1:any"},
    "wars": {"directOwnershipTerritories": EACH_LAND, "atWarPlayers": "1:British:Russians:French"},
    "tech": {"techs": "1:warBonds:rocket"},
    "switch": {"conditions": "conditionAttachment_off"},
    "two": {"conditions": "conditionAttachment_off:second:later", "conditionType": "2"},
    "not_one_or_two": {"conditions": "conditionAttachment_off:second:later", "conditionType": "1-2", "invert": True},
}
TRIGGERS = {
    "each": {"conditions": "each"},
    "gift": {"conditions": "later", "players": "British"},
    "once": {"conditions": "later", "uses": 1},
    "fine": {"conditions": "second", "resourceCount": -3},
    "not": {"conditions": "second", "invert": True},
}


def test_a_fresh_game_with_war_bonds_and_every_kind_of_condition(audit, shared, run_engine, tmp_path):
    xml = (shared / "triplea" / OLD_GLOBAL).read_text(encoding="utf-8")
    root = fromstring(re.sub(r'(name="(?:warBonds|increasedFactoryProduction)" value=")false', r"\1true", xml))
    for name, options in CONDITIONS.items():
        attach(root, "Rules", "Germans", options, name)
    for name, options in OBJECTIVES.items():
        attach(root, "Rules", "Germans", {"objectiveValue": 1, **options}, f"objectiveAttachment_X_{name}")
    for name, options in TRIGGERS.items():
        attach(
            root,
            "Trigger",
            "Germans",
            {"resource": "PUs", "resourceCount": 1, **options},
            f"triggerAttachment_X_{name}",
        )
    flip = {"playerAttachmentName": "conditionAttachment_off:RulesAttachment", "playerProperty": "true:switch"}
    attach(root, "Trigger", "Germans", {"conditions": "second", **flip}, "triggerAttachment_flip")
    for added in (each for each in root.iterfind("attachmentList/*") if "." not in each.get("javaClass")):
        added.attrib |= {"type": "player", "javaClass": f"games.strategy.triplea.attachments.{added.get('javaClass')}"}
    board = tmp_path / "map.xml"
    board.write_bytes(b'<?xml version="1.0"?>\n<!DOCTYPE game SYSTEM "game.dtd">\n' + tostring(root))
    options = [f"xml={board}", f"out={tmp_path}", "seed=5", "rounds=3", "detail=0", "weak=all", "tree=0"]
    run_engine(*options)

    text = tmp_path / "final.game-brief.txt"
    assert len(set(re.findall(r"\w+ X [a-z ]+", text.read_text()))) == len(OBJECTIVES) + len(TRIGGERS)
    assert "from War Bonds" in text.read_text()
    for report in (audit(text, map=board), audit(tmp_path / "final.tsvg")):
        assert said(report) == []
        assert [gap for gap in report.not_checked if gap.rule in ("aa/objectives", "aa/war-bonds")] == []
