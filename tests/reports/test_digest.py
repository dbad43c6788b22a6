import json
from importlib import import_module
from pathlib import Path

import pytest

import auditor
from auditor.reports import FORMATS

POST = "samples/triplea/germans-round-1.txt"
SAVES = "samples/triplea/saves/1-sent.tsvg", "samples/triplea/saves/2-reply.tsvg"
CLASSIC = """
    game Axis & Allies Classic
    setup
    round 1, Russia
    buy 3 inf, 3 arm
    3 inf, 1 arm Kar > Fin
    battle Fin
    Russia rolls 3 inf: 1 1 1; 1 arm: 1
    Germany rolls 3 inf: 1 6 6; 1 arm: 6; 1 ftr: 6
    Germany loses 3 inf, 1 arm
    Russia loses 1 inf
    Russia rolls 2 inf: 1 6; 1 arm: 6
    Germany rolls 1 ftr: 6
    Germany loses 1 ftr
    Russia takes Fin
    place 3 inf, 3 arm in Kar
    collect 26, total 26
"""


def digest(report, **options):
    return json.loads(auditor.render(report, "json", **options))["digest"]


def test_what_was_bought_taken_lost_and_earned_with_its_value(audit):
    (turn,) = digest(audit(CLASSIC), digest=True)
    assert turn == {
        "title": "Russians, round 1",
        "lines": {
            "Bought": "3 infantry and 3 armour (24 IPCs)",
            "Took": "Finland Norway (worth 2 IPCs)",
            "Lost": "Germans: 3 infantry, 1 armour and 1 fighter (26 IPCs); Russians: 1 infantry (3 IPCs)",
            "Income": "26 IPCs; 26 in hand",
            "Luck": "Russians 5 hits for 1.8 expected; Germans 1 hit for 2.7 expected",
        },
    }


@pytest.mark.parametrize("format", sorted(set(FORMATS) - {"sarif"}))
def test_a_typed_logs_digest_must_be_asked_for_and_a_posts_need_not(format, run, root):
    files = {"a.turn": CLASSIC}
    assert "Finland Norway" not in run("check", "a.turn", "--format", format, files=files).stdout
    assert "Finland Norway" in run("check", "a.turn", "--format", format, "--digest").stdout
    assert "Bought" in run("check", root / POST, "--format", format).stdout


def test_a_terminal_is_not_sent_to_anyone(run, monkeypatch):
    monkeypatch.setattr(import_module("auditor.cli.check"), "is_terminal", lambda: True)
    assert "Bought" in run("check", "a.turn", files={"a.turn": CLASSIC}).stdout
    run("check", "a.turn", "--output", "report.txt")
    assert "Bought" not in Path("report.txt").read_text()


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode", "json"])
def test_a_folder_of_one_game_has_its_digest_unless_it_is_typed(format, run, root):
    assert (
        "Bought" in run("check", "posts", "--format", format, files={"posts/a.txt": (root / POST).read_text()}).stdout
    )
    assert "Bought" not in run("check", "typed", "--format", format, files={"typed/a.turn": CLASSIC}).stdout


def test_a_typed_folders_digest_shows_on_a_terminal_and_a_leagues_nowhere(run, root, monkeypatch):
    monkeypatch.setattr(import_module("auditor.cli.folders"), "is_terminal", lambda: True)
    assert "Bought" in run("check", "league", files={"league/one/a.turn": CLASSIC}).stdout
    assert "Bought" not in run("check", "league", files={"league/two/a.txt": (root / POST).read_text()}).stdout


def test_a_receipt_holds_no_digest(run):
    receipt = run("seal", "a.turn", files={"a.turn": CLASSIC})
    assert (receipt.exit_code, "Finland" in receipt.stdout, "Bought" in receipt.stdout) == (0, False, False)


def test_the_digest_leads_a_page_only_when_nothing_is_wrong(audit):
    quiet, faulty = (
        auditor.render(audit(log), "html", whole_log=True) for log in (CLASSIC, CLASSIC.replace("buy 3", "buy 9"))
    )
    assert quiet.index("In brief") < quiet.index("3 inf, 3 arm")
    assert faulty.index("In brief") > faulty.index("9 inf, 3 arm")


def test_dice_for_convoys_are_no_part_of_the_luck_in_battle(audit, shared):
    (turn,) = digest(audit(shared / "triplea/games/global_1940/t01-r1-Germans.post.txt"))
    assert "Luck" not in turn["lines"]


def test_the_turns_that_were_accepted_are_not_told_again(audit, root):
    assert [each["title"] for each in digest(audit(*(root / save for save in SAVES)))] == ["Southerners, round 1"]


def test_losses_that_are_both_listed_and_summed_up_count_once(audit, shared):
    saves = [shared / "triplea/people/game4" / name for name in ("01-R1.tsvg", "02-G1.tsvg")]
    lines = digest(audit(*saves))[0]["lines"]
    assert lines["Lost"] == "British: 1 cruiser (12 PUs); Germans: 3 infantry (9 PUs)"
    assert "Russians 3 hits for 3.3 expected" in lines["Luck"]


def test_an_edit_is_told_as_text(audit, root):
    post = (root / POST).read_text().replace("Combat Move - Germans\n", "Combat Move - Germans\nEDIT: <b>x</b>\n", 1)
    report = audit(post.encode())
    assert digest(report)[0]["lines"]["Edits"].startswith("1 edit: ")
    assert "<b>x" not in auditor.render(report, "html")


def test_the_moves_rolls_and_undos_of_the_latest_vassal_log(audit, root):
    (log,) = digest(audit(root / "samples/vassal/1-red.vlog", root / "samples/vassal/2-blue.vlog"))
    assert log["title"] == "2-blue.vlog"
    assert {"Moves", "Rolls", "Undos", "Luck"} == set(log["lines"])


def test_the_attacks_of_both_impulses_of_a_russian_campaign_turn(audit):
    log = """
        game The Russian Campaign II
        Jul/Aug 1941, clear, German impulse 1
        39Pz P14-P15-P16
        Q16: 39Pz, 9i v 3A, 2-1, die 4, DR to Q18
        German impulse 2
        K14: 41Pz v 5A, 10-1, AV
    """
    (turn,) = digest(audit(log), digest=True)
    assert turn["title"] == "Axis, Jul/Aug 1941"
    assert turn["lines"] == {"Moved": "1 unit", "Attacks": "Q16 at 2-1 (DR) and K14 at 10-1 (automatic)"}


def test_attacks_and_missions_against_the_limits_in_force_and_what_falls_due(audit):
    log = """
        game War in Russia
        turn 4, Soviet, clear
        10th Army: reported cut off
        combat
        save
        turn 5, Axis, clear
        LF1: interdict 13th Army x2; bomb Kiev
        LF2: interdict the 13th Army
        IX Corps: static attack 13 Army; rename to IX Reserve
        combat
        Axis captures Kharkov with 2 tank factories
        save
    """
    (turn,) = digest(audit(log, settings={"wir/attacks-per-target.limit": 4}), digest=True)
    assert turn["lines"] == {
        "Attacks by target": "13th Army (3 of 4 by air, 1 on the ground) and Kiev (1 of 4 by air)",
        "Missions by HQ": "LF1 (interdiction 2 of 3, bombing raid 1 of 3) and LF2 (interdiction 1 of 3)",
        "Falling due": "10th Army is to be destroyed by the end of Axis turn 6; the next Soviet turn owes 1 report:"
        " report Kharkov lost with 2 tank factories",
        "Changed": "IX Corps is now IX Reserve and Kharkov is captured",
    }
