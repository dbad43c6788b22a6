"""Games that people played, and games played by the engines of today."""

import json

import pytest

from auditor.formats.triplea.save.position import position_of

GLOBAL, BALANCED = "modern/maps/ww2global40_2nd_edition.xml", "modern/maps/ww2global40_balanced.xml"
MODERN = {
    "2.5_revised": "maps/world_war_ii_revised/ww2v2.xml",
    "2.5_balanced_mod3": BALANCED,
    "2.5_global_pbem": GLOBAL,
    "2.6_global_pbem": GLOBAL,
    "2.7_global_pbem": GLOBAL,
    "2.5_to_2.7_balanced_mod3": BALANCED,
    "2026-08_balanced_mod3": BALANCED,
    "2026-08_revised_lowluck_pbem": "modern/maps/ww2v2.xml",
}
TAMPERING = {"triplea/unexplained-change", "triplea/history-rewritten", "triplea/option-changed"}
# The AI and people do break these, since TripleA leaves them to the players.
UNENFORCED = {
    "aa/aircraft-abandoned", "aa/aircraft-landing", "aa/battle-sequence", "aa/cargo-held-back", "aa/neutral-passage",
    "aa/order-of-loss", "aa/transport-phases",
}  # fmt: skip
IMPASSABLE = "in Himalayas: it is impassable"  # where the AI does place Chinese troops


def false_findings(report):
    return [
        (found.file, found.rule, found.message)
        for found in report.findings
        if found.rule in TAMPERING
        or found.rule.startswith("input/")
        or (found.verdict == "violation" and found.rule not in UNENFORCED and IMPASSABLE not in found.message)
    ]


def units_and_money(save):
    state = position_of(save, save.snapshot).to_json()
    return state["territories"], state["money"]


def truth_of(path):
    truth = json.loads(path.with_suffix(".truth.json").read_text())
    territories = {}
    for name, territory in truth["territories"].items():
        units = {}
        for owner, kind, count, *_ in territory["units"]:
            stack = units.setdefault(owner, {})
            stack[kind] = stack.get(kind, 0) + count
        territories[name] = {"owner": territory["owner"], "units": units}
    return territories, {name: player["resources"].get("PUs", 0) for name, player in truth["players"].items()}


@pytest.mark.parametrize("game", MODERN)
def test_todays_saves_are_honest_and_hold_the_engines_position(game, corpus, audit):
    paths = sorted((corpus / "modern" / game).glob("*.tsvg"))
    report = audit(*paths, map=corpus / MODERN[game], everything=True)
    assert false_findings(report) == []
    for path, save in zip(paths, report.record.chain.saves, strict=True):
        assert units_and_money(save) == truth_of(path), path


@pytest.mark.parametrize("game", MODERN)
@pytest.mark.parametrize("texts", ["*.post.txt", "final.game-verbose.txt"])
def test_todays_texts_break_no_rule_that_the_engine_enforces(game, texts, corpus, audit):
    report = audit(*sorted((corpus / "modern" / game).glob(texts)), map=corpus / MODERN[game])
    assert report.record.events
    assert false_findings(report) == []


@pytest.mark.parametrize("game", ["game2", "game4", "game8"])
def test_games_between_people_are_honest(game, corpus, audit):
    report = audit(*sorted((corpus / "people" / game).glob("*.tsvg")), everything=True)
    assert len(report.record.chain.links) > 5
    assert false_findings(report) == []


@pytest.mark.parametrize("engine", ["2.5", "2.7", "2026-08"])
@pytest.mark.parametrize(
    ("earlier", "later", "rule"),
    [
        ("1-sent", "2-honest", None),
        ("1-sent", "2-units", "triplea/unexplained-change"),
        ("1-sent", "2-pus", "triplea/unexplained-change"),
        ("1-sent", "2-unlabelled", "triplea/unexplained-change"),
        ("1-sent", "2-low-luck", "triplea/option-changed"),
        ("2-honest", "3-replayed", "triplea/history-rewritten"),
    ],
)
def test_each_cheat_is_pinned_on_the_germans(engine, earlier, later, rule, corpus, integrity):
    findings = integrity(*(corpus / f"modern/tampered/{engine}/{name}.tsvg" for name in (earlier, later)))
    assert {(found.rule, found.verdict, found.player) for found in findings} == (
        {(rule, "violation", "Germans")} if rule else set()
    )


@pytest.mark.parametrize(("price", "verdict"), [("3", "violation"), ("4", "ruling")])
def test_a_save_that_states_no_map_version_is_held_to_a_map_with_its_rules(price, verdict, corpus, integrity, tmp_path):
    written, cost = (corpus / "modern/maps/ww2v2.xml").read_text(), '<cost resource="PUs" quantity="{}"'
    (tmp_path / "map.xml").write_text(written.replace(cost.format(3), cost.format(price)))
    [finding] = integrity(corpus / "modern/tampered/2.7/2-units.tsvg", map=tmp_path / "map.xml")
    assert (finding.verdict, finding.player) == (verdict, "Germans")


@pytest.mark.parametrize(
    ("save", "last"),
    [
        ("people/game4/00-setup.tsvg", []),
        ("people/game4/02-G1.tsvg", [(1, "Germans")]),
        ("people/game4/05-A1.tsvg", [(1, "Americans")]),
        ("games/classic_bid/t02-r1-Germans.tsvg", [(1, "Germans")]),
    ],
)
def test_a_power_that_has_not_acted_has_not_played(save, last, corpus, audit):
    assert audit(corpus / save).record.turns()[-1:] == last
