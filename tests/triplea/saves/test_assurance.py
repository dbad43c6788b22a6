"""The verdict on a pair of saves says whether the second is the first plus some turns."""

from auditor.api import render
from tests.triplea.saves.engine import CHANGES
from tests.triplea.saves.java import Obj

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
    assert verdict(report).startswith("Clean. No violation")
    assert CLAIM not in verdict(report)


def test_nothing_is_claimed_where_a_change_is_not_understood(audit, game):
    game.turn("South")
    game.change(lambda _: Obj(CHANGES + "TeleportUnits"))
    game.owners["Millbrook"] = "South"
    report = audit(game.sent, game.save("reply.tsvg"))
    assert {found.verdict for found in report.findings} == {"unverified"}
    assert CLAIM not in verdict(report)


def test_a_power_that_has_only_begun_its_turn_has_not_played(audit, game):
    game.turn("South")
    game.step("North", "purchase")
    game.event("Game Loaded")
    assert verdict(audit(game.sent, game.save())).endswith(f"plus the play of the South in round 1, {CLAIM}")
