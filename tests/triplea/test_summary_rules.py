"""Edits, missing steps, and posts that overlap or do not follow each other."""

import re
from itertools import pairwise

import pytest

STEPS = {
    "Purchase Units": ["Germans buy 8 infantry; Remaining resources: 8 PUs;"],
    "Combat Move": [
        "2 armour moved from East Europe to Karelia S.S.R.",
        "1 fighter moved from Germany to Karelia S.S.R.",
    ],
    "Combat": [
        "Battle in Karelia S.S.R.",
        "Germans attack with 2 armour and 1 fighter",
        "Russians defend with 1 infantry",
        "Germans roll dice for 2 armour and 1 fighter in Karelia S.S.R., round 2 : 1/3 hits, 1.50 expected hits",
        "Russians roll dice for 1 infantry in Karelia S.S.R., round 2 : 0/1 hits, 0.33 expected hits",
        "1 infantry owned by the Russians lost in Karelia S.S.R.",
        "Germans win, taking Karelia S.S.R. from Russians with 2 armour and 1 fighter remaining."
        " Battle score for attacker is 3",
        "Casualties for Russians: 1 infantry",
    ],
    "Non Combat Move": ["1 fighter moved from Karelia S.S.R. to Germany"],
    "Place Units": ["8 infantry placed in Germany"],
    "Turn Complete": ["Germans collect 35 PUs; end with 43 PUs"],
}


def post(steps=STEPS, kind="Turn", round=2, game="World War II Classic"):
    lines = [f"TripleA {kind} Summary for game: {game}, version: 2.0", "Game History", f"Round: {round}"]
    return "\n".join(lines + [line for name in steps for line in (f"{name} - Germans", *STEPS[name])]) + "\n"


TURN = post()
DICE_MAIL = "The dice have been cast!\nYour dice are: 1,4,5"
MOVES = post(["Purchase Units", "Combat Move"], "Move")


def found(report, rule):
    return [finding for finding in report.findings if finding.rule == rule]


def kinds(report, kind):
    return [event for event in report.record.events if event.kind == kind]


def test_the_first_round_of_a_battle_is_printed_as_2_and_nothing_is_said(audit):
    report = audit(TURN)
    assert {roll.combat_round for roll in kinds(report, "roll")} == {1}
    assert [finding.message for finding in report.findings if finding.verdict != "unverified"] == []
    assert found(report, "triplea/incomplete") == []


@pytest.mark.parametrize("step", STEPS)
def test_any_step_cut_out_makes_the_summary_incomplete(audit, step):
    (finding,) = found(audit(post([name for name in STEPS if name != step])), "triplea/incomplete")
    assert finding.verdict == "unverified"
    assert ("stops in Place Units" if step == "Turn Complete" else f"lacks {step},") in finding.message


@pytest.mark.parametrize("steps", [[], ["Turn Complete"], ["Purchase Units"], ["Purchase Units", "Turn Complete"]])
def test_a_summary_with_most_steps_missing_is_never_clean(audit, steps):
    report = audit(post(steps))
    (finding,) = found(report, "triplea/incomplete")
    assert "save" in finding.help
    assert report.exit_status(strict=True) == 1


def test_the_replay_is_told_where_a_step_is_missing(audit):
    events = audit(post([name for name in STEPS if name != "Combat"])).record.events
    assert [after.name for before, after in pairwise(events) if before.kind == "gap"] == ["Non Combat Move"]


def test_a_dice_mail_is_set_aside_without_an_error(audit):
    report = audit(TURN, DICE_MAIL)
    assert ([mail.file for mail in report.record.dice_mails], list(report.record.texts)) == (["log2"], ["log1"])
    assert report.counts["error"] == 0
    assert [finding.message for finding in audit(DICE_MAIL).findings] == ["these files hold only dice mails"]


def test_a_quiet_turn_is_complete(audit):
    assert found(audit(post(["Purchase Units", "Place Units", "Turn Complete"])), "triplea/incomplete") == []


def test_moves_under_combat_are_read_as_non_combat(audit):
    report = audit(TURN.replace("Non Combat Move - Germans\n", ""))
    assert [move.phase for move in kinds(report, "move")] == ["combat_move", "combat_move", "noncombat_move"]
    assert [
        (f.rule, f.verdict) for f in report.findings if f.rule.startswith("triplea/") or f.verdict == "violation"
    ] == [("triplea/moves-under-combat", "notice")]


@pytest.mark.parametrize(
    "posts", [(MOVES, TURN), (TURN, MOVES), (MOVES + TURN,), (TURN + re.sub("(?m)^", "> ", MOVES),)]
)
def test_a_move_summary_that_was_kept_to_counts_once_and_is_confirmed(audit, posts):
    report = audit(*posts)
    assert (len(kinds(report, "purchase")), len(kinds(report, "move"))) == (1, 3)
    (finding,) = found(report, "triplea/turn-changed")
    assert (finding.verdict, "identical" in finding.message) == ("notice", True)
    assert found(report, "triplea/incomplete") == []


def test_moves_that_are_only_regrouped_are_the_same(audit):
    one = "1 armour moved from East Europe to Karelia S.S.R."
    report = audit(MOVES.replace(STEPS["Combat Move"][0], f"{one}\n{one}"), TURN)
    assert [finding.verdict for finding in found(report, "triplea/turn-changed")] == ["notice"]


@pytest.mark.parametrize(
    ("first", "row"),
    [
        (MOVES.replace("buy 8", "buy 7"), ("infantry bought", "7", "8")),
        (MOVES.replace(STEPS["Combat Move"][1], ""), ("fighter moved from Germany to Karelia S.S.R.", "0", "1")),
        (MOVES + "1 armour moved from Libya to Egypt", ("armour moved from Libya to Egypt", "1", "0")),
        (TURN.replace("1/3 hits", "2/3 hits"), ("hits by Germans in Karelia S.S.R., round 1", "2", "1")),
    ],
)
def test_each_difference_from_the_first_post_is_listed(audit, first, row):
    (finding,) = found(audit(first, TURN), "triplea/turn-changed")
    assert (finding.verdict, finding.file, finding.evidence.rows) == ("ruling", "log2", (row,))


def test_a_brief_and_a_verbose_post_of_one_turn_agree(audit):
    brief = re.sub(".*( roll dice | lost in ).*\n", "", TURN)
    assert found(audit(TURN, brief), "triplea/turn-changed") == []


def test_missing_play_is_a_gap_and_accuses_nobody(audit):
    report = audit(TURN, post(round=5))
    assert [gap.reason for gap in kinds(report, "gap")] == ["the summaries go from round 2 to round 5"]
    assert report.counts["violation"] == 0


@pytest.mark.parametrize(
    ("second", "words"), [(post(round=1), "comes before"), (post(round=3, game="Great War"), "is of 'Great War'")]
)
def test_posts_that_do_not_follow_each_other_are_refused(audit, second, words):
    (error,) = audit(TURN, second).findings
    assert (error.rule, error.file, words in error.message) == ("input/mismatched-files", "log2", True)


def test_a_thread_may_run_newest_first(audit):
    assert [purchase.round for purchase in kinds(audit(post(round=3) + TURN), "purchase")] == [2, 3]


def test_an_edit_is_shown_with_its_comment_its_timing_and_its_worth(audit, shared):
    early = "EDIT: Removing units owned by Germans from Libya: 1 infantry\nCombat Move -"
    late = "EDIT: Adding units owned by Germans to Germany: 2 armour\nCOMMENT: forgot these\nTurn Complete -"
    text = TURN.replace("Combat Move -", early, 1).replace("Turn Complete -", late)
    first, second = found(audit(text, map=shared / "triplea/maps/world_war_ii_classic/classic.xml"), "triplea/edit")
    assert (first.verdict, first.line) == ("ruling", 6)
    assert "before this turn's dice; worth -3 PUs for Germans" in first.message
    assert "forgot" not in first.message
    assert "after dice were rolled; worth +10 PUs for Germans" in second.message
    assert 'come to +7 PUs for Germans; comment: "forgot these"' in second.message


def test_a_battle_in_edit_mode_is_one_ruling(audit):
    raw = [
        *STEPS["Combat"][:3],
        "3/3 hits, 1.50 expected hits",
        STEPS["Combat"][5],
        "Germans takes Karelia S.S.R. from Russians",
        "Germans win",
        "Battle casualty summary: Battle score (TUV change) for attacker is 3",
    ]
    report = audit(TURN.replace("\n".join(STEPS["Combat"][:-1]), "\n".join(f"EDIT: {line}" for line in raw)))
    assert [finding.rule for finding in report.findings if finding.verdict != "unverified"] == ["triplea/edit"]


@pytest.mark.parametrize(("hits", "verdicts"), [("1/3", []), ("2/3", ["ruling"])])
def test_a_retyped_roll_shows_in_the_hit_differential(audit, hits, verdicts):
    trailer = "Combat Hit Differential Summary :\nGermans regular : -0,50\nRussians regular : -0,33"
    report = audit(TURN.replace("1/3", hits) + trailer)
    assert [finding.verdict for finding in found(report, "triplea/trailer-differs")] == verdicts


@pytest.mark.parametrize("damaged", ["ownd bye the", "owned bye the", "ownd by the", "owned by teh", "owned the"])
def test_a_damaged_owner_is_an_error_and_no_strange_unit(audit, shared, damaged):
    post = (shared / "triplea/games/revised/t02-r1-Germans.post.txt").read_text()
    report = audit(post.replace("owned by the", damaged, 1).encode())
    assert [f.verdict for f in report.findings if f.verdict in ("error", "violation")] == ["error"]
