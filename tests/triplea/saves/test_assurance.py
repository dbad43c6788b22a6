"""The verdict on a pair of saves says whether the second is the first plus some turns."""

from auditor.api import render
from tests.triplea.saves.engine import Game

CLAIM = "and its history accounts for every change."


def verdict(report):
    return render(report).splitlines()[-1]


def test_an_honest_reply_is_said_to_be_the_save_sent_plus_one_turn(audit, game):
    game.turn("South")
    ending = f"reply.tsvg is sent.tsvg plus the play of the South in round 1, {CLAIM}"
    assert verdict(audit(game.sent, game.save("reply.tsvg"))).endswith(ending)


def test_nothing_is_claimed_of_one_save(audit, game):
    assert CLAIM not in verdict(audit(game.sent))


def test_nothing_is_claimed_where_a_proof_is_switched_off(audit, game):
    game.turn("South")
    report = audit(game.sent, game.save("reply.tsvg"), settings={"triplea/option-changed.enabled": False})
    assert verdict(report).startswith("No violation")
    assert CLAIM not in verdict(report)


def test_nothing_is_claimed_where_a_change_is_left_for_a_ruling(audit):
    game = Game("2.7")
    game.turn("North")
    sent = game.save("sent.tsvg")
    with game.silently():
        game.pay("South", 5)
    game.step("South", "purchase")
    game.event("Game Loaded")
    report = audit(sent, game.save("reply.tsvg"))
    assert [(f.verdict, f.rule) for f in report.findings] == [("ruling", "triplea/unexplained-change")]
    assert CLAIM not in verdict(report)
