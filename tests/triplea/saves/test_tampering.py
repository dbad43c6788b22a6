"""Each kind of tampering, beside its honest twin."""

from hashlib import sha256

import pytest

from auditor.core.record import Replay
from tests.triplea.saves.engine import Game

UNEXPLAINED = "triplea/unexplained-change"
CHEATS = {
    "+1 armour of South in Fordham": lambda game: game.add("Fordham", [game.make("armour", "South")]),
    "+1 armour of South waiting to be placed": lambda game: game.add("South", [game.make("armour", "South")]),
    "-1 armour of North in Millbrook": lambda game: game.remove("Millbrook", game.at("Millbrook", "armour")),
    "+1 armour of South in Southmoor": lambda game: (
        game.add("Southmoor", game.at("Fordham", "armour")),
        game.remove("Fordham", game.at("Fordham", "armour")),
    ),
    "+4 PUs of South": lambda game: game.pay("South", 4),
    "-4 PUs of North": lambda game: game.pay("North", -4),
    "the owner of Millbrook changed from North to South": lambda game: game.give("Millbrook", "South"),
    "in Millbrook changed from North to South": lambda game: game.hand_over(game.at("Millbrook", "armour")[0], "South"),
    "the hits on 1 armour of North in Millbrook": lambda game: game.hit(game.at("Millbrook", "armour")[0], 1),
    "damage on 1 factory of North in Northgate": lambda game: game.bomb(game.at("Northgate", "factory")[0], 3),
    "the technology Jet Power of South changed from off to on": lambda game: game.learn("South", "jetPower"),
}


def only(findings, rule, verdict="violation"):
    assert [(found.rule, found.verdict) for found in findings] == [(rule, verdict)]
    return findings[0]


@pytest.mark.parametrize("difference", CHEATS)
@pytest.mark.parametrize("when", ["before", "after"])
def test_a_change_with_no_record_shows_against_the_save_before(difference, when, game, integrity):
    if when == "after":
        game.turn("South")
    with game.silently():
        CHEATS[difference](game)
    if when == "before":
        game.step("South", "purchase")
        game.event("South buy nothing; Remaining resources: 0 PUs; ")
    finding = only(integrity(game.sent, game.save()), UNEXPLAINED)
    assert (finding.file, finding.round, finding.player) == ("game.tsvg", 1, "South")
    assert difference in finding.message
    assert finding.evidence.rows


@pytest.mark.parametrize("difference", CHEATS)
@pytest.mark.parametrize("when", ["after the load", "before the purchase", "with the purchase", "with the income"])
def test_a_recorded_change_with_no_event_shows_in_one_save(difference, when, game, integrity):
    acts = {
        "after the load": lambda: None,
        "before the purchase": lambda: game.step("South", "purchase"),
        "with the purchase": lambda: game.buy(2),
        "with the income": game.collect,
    }
    for moment, act in acts.items():
        act()
        if moment == when:
            CHEATS[difference](game)
    finding = only(integrity(game.save()), UNEXPLAINED)
    assert (finding.round, finding.player) == (1, "South")
    assert difference in finding.message


def test_the_table_gives_what_should_be_beside_what_is(game, integrity):
    with game.silently():
        game.add("Fordham", [game.make("armour", "South")])
    table = only(integrity(game.sent, game.save()), UNEXPLAINED).evidence
    assert table.rows == (("armour of South in Fordham", "1", "2", "+1"),)


def test_a_unit_slipped_in_is_found_though_it_has_moved_and_died(game, integrity):
    with game.silently():
        game.add("Fordham", [phantom := game.make("infantry", "South")])
    game.step("South", "move")
    game.move(phantom, "Fordham", "Millbrook")
    game.step("South", "battle")
    game.event("Battle in Millbrook")
    game.child("1 infantry owned by the South lost in Millbrook")
    game.remove("Millbrook", [phantom])
    assert "+1 infantry of South in Fordham" in only(integrity(game.sent, game.save()), UNEXPLAINED).message


def test_a_battle_explains_only_the_losses_that_it_tells_of(game, integrity):
    game.step("South", "battle")
    game.event("Battle in Millbrook")
    game.child("1 infantry owned by the North lost in Millbrook")
    dead, spared = game.at("Millbrook", "infantry")
    game.remove("Millbrook", [dead])
    assert integrity(game.sent, game.save()) == []
    game.remove("Millbrook", [spared])
    assert "-1 infantry of North in Millbrook" in only(integrity(game.sent, game.save()), UNEXPLAINED).message


def test_the_engine_may_remove_a_dead_unit_again(game, integrity):
    game.step("South", "battle")
    dead = game.at("Millbrook", "armour")
    for _ in range(2):
        game.event("Battle in Millbrook")
        game.child("1 armour owned by the North lost in Millbrook")
        game.remove("Millbrook", dead)
    assert integrity(game.sent, game.save()) == []


def test_a_second_raid_is_honest_though_the_engine_forgets_the_first(game, integrity):
    game.step("South", "battle")
    saves = []
    for total in (2, 5):
        game.event("Strategic bombing raid in Northgate")
        game.bomb(game.at("Northgate", "factory")[0], total, said_to_be=0)
        saves.append(game.save(f"{total}.tsvg"))
    assert integrity(*saves) == []


def test_in_a_reply_of_several_turns_the_one_that_spent_the_money_is_named(game, integrity):
    for player in ("South", "North", "South", "North", "South"):
        if (game.round, player) == (2, "South"):
            game.money["South"] += 6
        game.turn(player)
    for saves in ([game.sent, game.save()], [game.save()]):
        finding = only(integrity(*saves), UNEXPLAINED)
        assert (finding.round, finding.player) == (2, "South")


def test_money_slipped_in_late_puts_no_early_turn_in_the_wrong(game, audit):
    for player in ("South", "North", "South"):
        game.money["South"] += 6 * ((game.round, player) == (2, "South"))
        game.turn(player)
    assert {found.round for found in audit(game.save()).findings if found.verdict == "violation"} == {2}


def test_an_event_that_is_not_understood_may_explain_anything(game, integrity):
    game.step("South", "purchase")
    game.event("South summons the militia")
    game.add("Fordham", [game.make("infantry", "South")])
    assert [(found.rule, found.verdict) for found in integrity(game.save())] == [
        ("input/unreadable-line", "unverified"),
        (UNEXPLAINED, "unverified"),
    ]


@pytest.mark.parametrize("difference", CHEATS)
def test_a_line_that_cannot_be_read_softens_no_tampering(difference, game, integrity, monkeypatch):
    monkeypatch.setattr("auditor.games.axis_and_allies.replay.Table.hidden_by", Replay.hidden_by)
    game.step("South", "purchase")
    game.event("South summons the militia")
    game.options["Low Luck"] = True
    with game.silently():
        CHEATS[difference](game)
    assert {(found.rule, found.verdict) for found in integrity(game.sent, game.save())} == {
        ("input/unreadable-line", "unverified"),
        (UNEXPLAINED, "violation"),
        ("triplea/option-changed", "violation"),
    }


def test_the_files_that_were_not_given_are_named(game, audit):
    game.turn("South")
    alone, pair = (dict(audit(*saves, game.save()).not_checked) for saves in ([], [game.sent]))
    assert "two saves" in alone["triplea/history-rewritten"]
    assert "triplea/history-rewritten" not in pair
    assert "dice server's mails" in pair["triplea/dice-mail-matched"]


def test_a_comment_explains_nothing(game, integrity):
    game.step("South", "purchase")
    game.event("COMMENT: South collect 9 PUs; end with 19 PUs")
    game.pay("South", 9)
    only(integrity(game.save()), UNEXPLAINED)


def test_an_undone_move_is_honest_and_is_no_event(game, audit):
    game.step("South", "move")
    [armour] = game.at("Fordham", "armour")
    game.move(armour, "Fordham", "Southmoor")
    game.undo(armour, "Fordham", "Southmoor")
    report = audit(game.sent, game.save())
    assert report.findings == []
    assert "move" not in {event.kind for event in report.record.events}


def test_units_that_were_agreed_to_may_move(game, audit):
    game.step("South", "purchase")
    game.add("Southmoor", [extra := game.make("armour", "South")])
    game.turn("South")
    agreed = game.save("agreed.tsvg")
    game.turn("North")
    game.step("South", "move")
    game.move(extra, "Southmoor", "Fordham")
    assert audit(agreed, game.save()).findings == []


def test_only_what_follows_the_first_save_is_reported(game, integrity):
    game.step("South", "purchase")
    game.pay("South", 4)
    game.buy(1)
    agreed = game.save("agreed.tsvg")
    game.collect()
    assert integrity(agreed, game.save()) == []
    assert only(integrity(agreed, game.save(), everything=True), UNEXPLAINED).file == "agreed.tsvg"


@pytest.mark.parametrize(
    ("alter", "row"),
    [
        (lambda game: game.options.update({"Low Luck": True}), ('the option "Low Luck"', "off", "on")),
        (lambda game: game.constants.update({"Multiply PUs": 2}), ('the option "Multiply PUs"', "unset", "2")),
        (lambda game: game.types.update(armour=(3, 4, 5)), ("the defense of armour", "3", "4")),
        (
            lambda game: game.types.update(armour=(3, 3, 4)),
            ("the price buyArmour", "1 armour for 5 PUs", "1 armour for 4 PUs"),
        ),
    ],
)
def test_a_changed_option_price_or_value_is_shown(alter, row, game, integrity):
    alter(game)
    game.turn("South")
    finding = only(integrity(game.sent, game.save()), "triplea/option-changed")
    assert (finding.player, finding.evidence.rows) == ("South", (row,))


def test_a_value_may_be_changed_by_a_trigger_and_by_nothing_else(game, integrity):
    game.step("South", "purchase")
    game.event("Trigger Drill: Setting attack to 2 for unitAttachment attached to infantry")
    game.set_attack("infantry", 2)
    assert integrity(game.sent, game.save()) == []
    game.collect()
    game.set_attack("armour", 4)
    assert "the attack of armour changed from 3 to 4" in only(integrity(game.sent, game.save()), UNEXPLAINED).message


@pytest.mark.parametrize(("kind", "told"), [("88mm gun", "2 88mm guns"), ("artillery", "2 artilleries")])
def test_units_are_counted_under_any_name(kind, told, game, integrity):
    game.types[kind] = (2, 2, 4)
    game.step("South", "purchase")
    game.event(f"South buy {told}; Remaining resources: 10 PUs; ")
    game.add("South", [game.make(kind, "South") for _ in range(3)])
    assert f"+1 {kind} of South" in next(f for f in integrity(game.save()) if f.rule == UNEXPLAINED).message


def fought(faces):
    game = Game()
    game.turn("North")
    game.step("South", "battle")
    game.event("Battle in Millbrook")
    game.roll("South", "2 infantry", "Millbrook", faces, 1)
    return game


def test_a_battle_rolled_again_shows_both_rolls(integrity):
    first, second = fought([5, 6]), fought([1, 1])
    first.child("North win")
    second.child("South win")
    finding = only(integrity(first.save("first.tsvg"), second.save()), "triplea/history-rewritten")
    assert (finding.round, finding.player, finding.territory) == (1, "South", "Millbrook")
    assert ("Result of the battle in Millbrook", "North win", "South win") in finding.evidence.rows
    assert ("Roll 1", "South roll 5,6", "South roll 1,1") in finding.evidence.rows


@pytest.fixture
def dispute():
    """An agreed save, three that compete to follow it, and a later one of the second's line."""
    agreed = Game()
    agreed.turn("North")
    games = {"a": fought([5, 6]), "b": fought([1, 1]), "c": fought([1, 4])}
    games["b"].child("South takes Millbrook from North")
    games["b"].give("Millbrook", "South")
    saves = [agreed.save("agreed.tsvg"), *(game.save(f"{name}/game.tsvg") for name, game in games.items())]
    games["b"].collect()
    return [*saves, games["b"].save("later.tsvg")]


def test_competing_saves_are_shown_as_branches(dispute, integrity):
    findings = integrity(*dispute)
    assert [(found.rule, found.file) for found in findings] == [
        ("triplea/history-rewritten", f"{name}/game.tsvg") for name in "bc"
    ]
    table = findings[0].evidence
    assert table.headings == ("What", "a/game.tsvg", "b/game.tsvg", "c/game.tsvg")
    assert ("Roll 1", "South roll 5,6", "South roll 1,1", "South roll 1,4") in table.rows
    assert ("Owner of Millbrook", "North", "South", "North") in table.rows


def judged(tmp_path, branch):
    pack = tmp_path / "ruling.toml"
    pack.write_text(f'name = "Ruling"\n[[waivers]]\nbranch = "{branch}"\nreason = "the server agrees"\n')
    return [str(pack)]


@pytest.mark.parametrize("by", ["name", "digest"])
def test_a_judge_may_name_the_valid_branch(by, dispute, audit, tmp_path):
    branch = "b/game.tsvg" if by == "name" else sha256(dispute[2].data).hexdigest()[:8]
    report = audit(*dispute, rules=judged(tmp_path, branch))
    notice = only([f for f in report.findings if f.rule.startswith("triplea/")], "triplea/history-rewritten", "notice")
    assert "leaves out a/game.tsvg and c/game.tsvg: the server agrees" in notice.message
    assert [event.faces for event in report.record.events if event.kind == "roll"] == [(1, 1)]
    assert report.replay.position()["money"]["South"] == 19


def test_a_branch_must_be_named_beyond_doubt(dispute, integrity, tmp_path):
    assert (
        "could be" in only(integrity(*dispute, rules=judged(tmp_path, "game.tsvg")), "input/bad-pack", "error").message
    )


def test_old_changes_may_not_be_altered_under_the_same_words(integrity):
    games = Game(), Game()
    for game, amount in zip(games, (-3, -1), strict=True):
        game.step("North", "purchase")
        game.event("North spend 3 on tech rolls")
        game.pay("North", amount)
    finding = only(integrity(games[0].save("first.tsvg"), games[1].save()), "triplea/history-rewritten")
    assert "the changes stored with it differ" in finding.message


@pytest.mark.parametrize("line", ["Turn Summary: posted", "Game Loaded", "COMMENT: sent on Monday"])
def test_my_own_copy_may_hold_lines_written_after_i_sent_it(line, game, integrity):
    mine = Game()
    mine.turn("North")
    mine.event(line)
    game.turn("South")
    assert integrity(mine.save("mine.tsvg"), game.save()) == []


def test_a_load_in_battle_tells_the_rolls_before_from_those_after(integrity):
    game = fought([5, 6])
    waiting = game.save("waiting.tsvg")
    game.roll("North", "2 infantry", "Millbrook", [3, 4], 2)
    game.event("Game Loaded")
    finding = only(integrity(waiting, game.save()), "triplea/reload-in-combat", "ruling")
    assert [(when, roll[-3:]) for when, _, roll in finding.evidence.rows] == [
        ("before the load", "5,6"),
        ("after the load", "3,4"),
    ]
    alone = only(integrity(game.save()), "triplea/reload-in-combat", "ruling")
    assert {when for when, *_ in alone.evidence.rows} == {"before or after the load"}


def test_saves_in_the_wrong_order_accuse_nobody(game, integrity):
    game.turn("South")
    assert "wrong order" in only(integrity(game.save(), game.sent), "input/mismatched-files", "error").message


def test_saves_of_different_games_accuse_nobody(game, integrity):
    other = Game(game_id=2)
    other.turn("North")
    assert "different games" in only(integrity(game.sent, other.save()), "input/mismatched-files", "error").message


def test_the_same_save_twice_is_no_fault(game, integrity):
    assert integrity(game.sent, game.save()) == []
