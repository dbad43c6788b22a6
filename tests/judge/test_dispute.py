"""Narrowing a report to one battle."""

import pytest

import auditor


@pytest.mark.parametrize("name", ["t02-r1-Germans.tsvg", "final.game-verbose.txt"])
def test_one_battle_with_the_position_before_it(audit, shared, name):
    board = shared / "triplea/maps/world_war_ii_classic/classic.xml"
    report = audit(shared / "triplea/games/classic" / name, map=board, turn=1, territory="ukraine s.s.r.")
    assert ("Germans", "2 armour, 1 fighter and 3 infantry") in report.dispute.position.rows
    events = report.dispute.events
    assert {event.round for event in events} == {1}
    assert {event.territory for event in events if event.kind in ("battle", "roll")} == {"Ukraine S.S.R."}
    assert [event.hits for event in events if event.kind == "roll"][:2] == [3, 2]
    assert auditor.render(report).endswith("This report covers only Ukraine S.S.R., turn 1.\n")


def test_edits_and_comments_of_the_turn_are_shown(audit, shared):
    report = audit(shared / "triplea/posts/08-balanced-edits-comment-undo.txt", turn=6, territory="Western Ukraine")
    assert {"edit", "comment", "roll"} <= {event.kind for event in report.dispute.events}
    assert "COMMENT: agreed fix" in auditor.render(report, "html")
    assert "placed in" not in auditor.render(report, "markdown")


LOG = "game War in Russia\nturn 1, Axis\nA: bomb Minsk x4\nturn 2, Axis\nA: bomb Kiev x4\nA: interdict B x4"


def test_findings_elsewhere_are_left_out(audit):
    def lines(**narrowing):
        return {finding.line for finding in audit(LOG, **narrowing).findings if finding.verdict == "violation"}

    assert (lines(), lines(turn=2), lines(turn=2, territory="Kiev")) == ({3, 5, 6}, {5, 6}, {5})


def test_a_place_where_nothing_happened_is_an_error_and_never_clean(audit):
    report = audit(LOG, territory="Kiew")
    assert (report.exit_status(), report.findings[-1].help) == (2, "did you mean 'Kiev'?")


def test_a_turn_that_the_input_lacks_is_told_which_it_holds(audit, root):
    assert audit(LOG, turn=7).findings[-1].help == "it holds turn 1 to turn 2"
    assert "does not number its turns" in audit(root / "samples/vassal/1-red.vlog", turn=1).findings[-1].help


def test_a_saves_account_names_places_and_holds_moves_that_pass_through(audit, root):
    save = root / "samples/triplea/saves/2-reply.tsvg"
    assert "placement: 1 armour; territory " in auditor.render(audit(save, turn=1))
    assert "Northgate, Millbrook, Fordham" in auditor.render(audit(save, territory="Millbrook"))


def test_the_start_of_a_name_is_enough_where_it_fits_one_place(audit):
    assert audit(LOG, territory="min").dispute.territory == "Minsk"
    assert audit(LOG + "\nA: bomb Minden", territory="min").exit_status() == 2
