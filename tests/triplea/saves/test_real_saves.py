"""Saves written by the real engine, against its own account of each game."""

import json
import re
from collections import Counter
from email.message import EmailMessage

import pytest

from auditor import Source
from auditor.formats.triplea.maps import load_map
from auditor.formats.triplea.save.file import read_save
from auditor.formats.triplea.save.position import position_of
from auditor.games.axis_and_allies import events as aa

CLASSIC = "maps/world_war_ii_classic/classic.xml"
MAPS = {
    "classic": CLASSIC,
    "classic_bid": CLASSIC,
    "classic_low_luck": CLASSIC,
    "classic_two_hit": CLASSIC,
    "revised": "maps/world_war_ii_revised/ww2v2.xml",
    "v3_1941": "maps/world_war_ii_v3/WW2v3-1941.xml",
    "v5_1942": "maps/world_war_ii_v5_1942/WW2v5_1942_2nd.xml",
    "global_1940": "maps/world_war_ii_global/ww2global40_2nd_edition.xml",
    "great_war": "maps/great_war/great_war.xml",
    "boxed_1914": "maps/world_war_i_1914/world_war_i_1914.xml",
}
UNEXPLAINED = "triplea/unexplained-change"


@pytest.fixture(scope="module")
def samples(root):
    return root / "samples/triplea/saves"


def saves_in(folder):
    return [*sorted(folder.glob("t*.tsvg")), *folder.glob("final.tsvg")]


def accusations(findings):
    return [(found.rule, found.round, found.player) for found in findings if found.verdict in ("violation", "error")]


def as_state(truth):
    """The engine's account of a position, in the form of `auditor state`."""
    state = {"territories": {}, "damage": {}, "doubts": []}
    for name, territory in truth["territories"].items():
        units = {}
        for owner, kind, count, hits, bombing in territory["units"]:
            units.setdefault(owner, Counter())[kind] += count
            if hits or bombing:
                harmed = state["damage"].setdefault(name, {}).setdefault(owner, {})
                total = harmed.setdefault(kind, {"hits": 0, "bombing": 0})
                total["hits"] += hits * count
                total["bombing"] += bombing * count
        state["territories"][name] = {"owner": territory["owner"], "units": units}
    players = truth["players"].items()
    return state | {
        "money": {name: player["resources"]["PUs"] for name, player in players},
        "techs": {name: sorted(player["techs"]) for name, player in players if player["techs"]},
        "unplaced": {
            name: {row[1]: row[2] for row in player["unplaced"]} for name, player in players if player["unplaced"]
        },
    }


def truth_of(save):
    return as_state(json.loads(save.with_suffix(".truth.json").read_text()))


def test_every_position_equals_the_engines(corpus):
    paths = sorted([*corpus.glob("games/*/*.tsvg"), *corpus.glob("tampered/*/*.tsvg")])
    assert len(paths) > 100
    for path in paths:
        save = read_save(path.name, path.read_bytes())
        assert position_of(save, save.snapshot).to_json() == truth_of(path), path


@pytest.mark.parametrize("save", ["tampered/c-honest/pre-battle.tsvg", "tampered/b1-silent-units/t02-r2-British.tsvg"])
def test_the_state_of_an_audit_is_the_saves_own(save, corpus, audit):
    assert audit(corpus / save).replay.position() == truth_of(corpus / save)


@pytest.mark.parametrize("game", MAPS)
def test_an_honest_game_leads_back_to_its_map_and_agrees_with_its_text(game, corpus, integrity):
    folder = corpus / "games" / game
    saves = saves_in(folder)
    files = [*saves[1:-1:6], saves[-1], folder / "final.game-verbose.txt"]
    assert integrity(*files, map=corpus / MAPS[game], everything=True) == []


def test_a_save_gives_the_board_that_its_map_gives(corpus, audit):
    ours = audit(corpus / "games/v5_1942/t01-r1-Russians.tsvg").record.setup.board
    theirs = load_map(corpus / MAPS["v5_1942"])
    for part in ("territories", "units", "price_lists", "repair_prices", "alliances", "steps", "unmodelled"):
        assert getattr(ours, part) == getattr(theirs, part), part
    assert set(ours.canals) == set(theirs.canals)


def test_the_dice_are_those_that_the_engine_rolled(corpus, audit):
    save = corpus / "games/revised/final.tsvg"
    rolled = json.loads(save.with_suffix(".truth.json").read_text())["dice"]
    events = [
        event for event in audit(save).record.events if isinstance(event, aa.Volley) and event.purpose == "combat"
    ]
    combat = [roll for roll in rolled if " roll dice for " in roll["annotation"]]
    assert [(event.player, list(event.faces)) for event in events if event.faces] == [
        (roll["player"], roll["faces"]) for roll in combat
    ]


def test_every_roll_has_its_roller(corpus, audit):
    events = audit(corpus / "games/classic/t25-r5-Americans.tsvg").record.events
    guns = [event for event in events if isinstance(event, aa.Volley) and event.purpose == "aa"]
    assert guns
    assert all(event.player for event in guns)


def test_a_save_gives_the_events_that_its_text_gives(corpus, audit):
    def plain(file):
        events = audit(corpus / "tampered/control-undo" / file, map=corpus / CLASSIC).record.events
        told = (event for event in events if isinstance(event, aa.Purchase | aa.Move | aa.Placement | aa.Casualties))
        return Counter((e.kind, e.round, e.phase, e.player, *sorted(e.units.items())) for e in told)

    assert plain("t02-r2-British.tsvg") == plain("final.game-verbose.txt")


def test_every_save_of_engine_2_0_is_read_even_in_mid_battle(corpus, audit):
    paths = sorted(corpus.glob("public/2.x/*.tsvg"))
    assert len(paths) == 7
    for path in paths:
        report = audit(path)
        assert accusations(report.findings) == [], path
        assert report.replay.position()["territories"]


def test_a_save_of_engine_1_0_is_refused_by_its_version(corpus, audit):
    [finding] = audit(corpus / "public/2008/autosave-2008-09.tsvg").findings
    assert (finding.verdict, "TripleA 1.0.1.1" in finding.message) == ("error", True)


@pytest.mark.parametrize(
    ("folder", "rule", "words"),
    [
        ("honest", None, ""),
        ("control-undo", None, ""),
        ("b1-silent-units", UNEXPLAINED, "+3 infantry of Germans in Germany"),
        ("b2-silent-pus", UNEXPLAINED, "+10 PUs of Germans"),
        ("b3-unlabelled-change", UNEXPLAINED, "+3 infantry of Germans in Germany and +10 PUs of Germans"),
        ("e-low-luck", "triplea/option-changed", '"Low Luck" was changed from off to on'),
    ],
)
def test_each_cheat_is_pinned_on_its_turn(folder, rule, words, corpus, integrity):
    previous = corpus / "tampered/previous/t06-r2-Russians.tsvg"
    germans, british = saves_in(corpus / "tampered" / folder)
    audits = [integrity(previous, germans, british), integrity(previous, british)]
    if rule == UNEXPLAINED:
        audits.append(integrity(british, map=corpus / CLASSIC))
    for findings in audits:
        assert accusations(findings) == ([(rule, 2, "Germans")] if rule else [])
        assert all(words in found.message for found in findings)
    assert integrity(germans, british) == []


def test_edits_are_listed_once_and_do_not_come_back(corpus, integrity):
    germans, british = saves_in(corpus / "tampered/a-edit-mode")
    findings = integrity(corpus / "tampered/previous/t06-r2-Russians.tsvg", germans)
    assert {(found.rule, found.round, found.player) for found in findings} == {("triplea/edit", 2, "Germans")}
    assert all(any(words in found.message for found in findings) for words in ("3 infantry", "9 PUs", "10 PUs"))
    assert integrity(germans, british) == []


def test_a_reroll_shows_both_results(corpus, integrity):
    folder = corpus / "tampered"
    rewritten, reload = integrity(folder / "c-honest/t01-r1-Germans.tsvg", folder / "c-reroll/t02-r1-British.tsvg")
    assert accusations([rewritten]) == [("triplea/history-rewritten", 1, "Germans")]
    assert rewritten.territory == "West Mediteranean Sea Zone"
    assert re.search('first "British win.* score 1", now "Germans win.* score 16"', rewritten.message)
    assert (reload.rule, reload.verdict, reload.player) == ("triplea/reload-in-combat", "ruling", "Germans")


def test_a_reply_may_stop_in_mid_turn(corpus, integrity):
    stops = ["previous/t01-r1-Russians", "c-honest/pre-battle", "c-honest/t02-r1-British"]
    assert integrity(*(corpus / f"tampered/{name}.tsvg" for name in stops)) == []


def test_a_summary_may_go_on_from_a_save_made_in_mid_turn(corpus, integrity):
    folder = corpus / "tampered/c-honest"
    assert integrity(folder / "pre-battle.tsvg", folder / "t01-r1-Germans.post.txt") == []


def test_the_samples_are_what_they_claim(samples, audit, integrity):
    sent = samples / "1-sent.tsvg"
    assert audit(sent, samples / "2-reply.tsvg", samples / "2-reply.txt").findings == []
    for name, rule in (("2-tampered.tsvg", UNEXPLAINED), ("2-replayed.tsvg", "triplea/history-rewritten")):
        earlier = sent if rule == UNEXPLAINED else samples / "2-reply.tsvg"
        assert accusations(integrity(earlier, samples / name)) == [(rule, 1, "Southerners")]


@pytest.mark.parametrize(
    ("true", "forged", "words"),
    [
        (
            "buy 1 armour and 3 infantry",
            "buy 4 infantry",
            "units 4 infantry where the save has 1 armour and 3 infantry",
        ),
        ("Southerners collect 14", "Southerners collect 17", "amount 17 where the save has 14"),
        ("Southerners win", "Northerners win", "winner Northerners where the save has Southerners"),
        ("Place Units - Southerners", "Place Units - Southerners\n            1 fighter placed in Marsh", "does not"),
    ],
)
def test_a_forged_summary_is_shown_at_its_line(true, forged, words, samples, integrity):
    text = (samples / "2-reply.txt").read_text()
    assert true in text
    text = text.replace(true, forged)
    [finding] = integrity(samples / "2-reply.tsvg", Source("post", text.encode()))
    assert (finding.rule, finding.verdict, finding.file) == ("triplea/summary-differs", "violation", "post")
    assert forged.rpartition("\n")[2] in text.split("\n")[finding.line - 1]
    assert words in finding.message


def test_a_mail_is_read_as_summary_and_save(samples, integrity):
    mail = EmailMessage()
    mail["Subject"] = "Southerners - round 1"
    mail.set_content((samples / "2-reply.txt").read_text())
    mail.add_attachment((samples / "2-tampered.tsvg").read_bytes(), "application", "triplea", filename="reply.tsvg")
    rules = {found.rule for found in integrity(samples / "1-sent.tsvg", Source("reply.eml", bytes(mail)))}
    assert rules == {UNEXPLAINED, "triplea/summary-differs"}


def test_a_summary_is_replayed_on_the_save_before_it(samples, audit):
    report = audit(samples / "1-sent.tsvg", samples / "2-reply.txt")
    assert report.findings == []
    assert report.replay.position() == audit(samples / "2-reply.tsvg").replay.position()


def test_a_map_of_another_game_is_refused(samples, corpus, integrity):
    [finding] = integrity(samples / "1-sent.tsvg", map=corpus / CLASSIC)
    assert finding.rule == "input/mismatched-files"


def test_a_fresh_game_of_several_sessions_is_honest(samples, run_engine, tmp_path, integrity):
    start, saves = f"xml={samples / 'two-rivers.xml'}", []
    for session in range(2):
        folder = tmp_path / str(session)
        options = [f"seed={session}", "turns=3", "detail=9", "tree=0", "undo=1", "who=Southerners"]
        run_engine(start, f"out={folder}", *options)
        saves += saves_in(folder)
        start = f"load={saves[-1]}"
    assert len(saves) == 6
    assert integrity(*saves, map=samples / "two-rivers.xml", everything=True) == []
