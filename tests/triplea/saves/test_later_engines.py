"""Each kind of change in each engine's form, on streams built to their source."""

import pytest

from auditor.core.events import as_json
from auditor.games.axis_and_allies import events as aa
from tests.triplea.saves.engine import CHANGES, Game
from tests.triplea.saves.java import Obj

VERSIONS = ["2.0", "2.5", "2.7"]


def eventful(version):
    """A turn with every kind of change that is followed."""
    game = Game(version)
    game.turn("North")
    sent = game.save("sent.tsvg")
    game.event("Game Loaded")
    game.step("South", "purchase")
    game.event("South activating AA Radar")
    game.learn("South", "aARadar")
    game.buy(1)
    game.step("South", "move")
    game.move(game.at("Fordham", "armour")[0], "Fordham", "Millbrook", "Northgate")
    game.step("South", "battle")
    game.event("Battle in Northgate")
    game.roll("South", "1 armour", "Northgate", [2], 3)
    game.child("Units damaged: 1 armour owned by the South")
    game.child("4 infantry owned by the North lost in Northgate")
    game.child("South takes Northgate from North")
    game.hit(game.at("Northgate", "armour")[0], 1)
    game.remove("Northgate", game.at("Northgate", "infantry"))
    game.give("Northgate", "South")
    game.hand_over(game.at("Northgate", "factory")[0], "South")
    game.bomb(game.at("Northgate", "factory")[0], 4)
    return game, sent


@pytest.mark.parametrize("version", VERSIONS)
def test_an_honest_turn_passes(version, integrity):
    game, sent = eventful(version)
    assert integrity(sent, game.save(), everything=True) == []


@pytest.mark.parametrize("version", VERSIONS)
def test_the_position_and_the_start_are_read(version, audit):
    report = audit(eventful(version)[0].save())
    state = report.replay.position()
    assert state["territories"]["Northgate"] == {"owner": "South", "units": {"South": {"armour": 1, "factory": 1}}}
    assert state["damage"]["Northgate"]["South"] == {
        "armour": {"hits": 1, "bombing": 0},
        "factory": {"hits": 0, "bombing": 4},
    }
    assert (state["money"], state["techs"]) == ({"North": 10, "South": 7}, {"South": ["AA Radar"]})
    assert state["unplaced"] == {"South": {"infantry": 1}}
    start = report.record.setup.board.setup.to_json()
    assert start["territories"]["Northgate"] == {"owner": "North", "units": {"North": {"factory": 1, "infantry": 2}}}
    assert (start["damage"], start["techs"], start["money"]) == ({}, {}, {"North": 10, "South": 10})


@pytest.mark.parametrize("version", VERSIONS)
def test_routes_and_dice_are_read(version, audit):
    game, _ = eventful(version)
    events = audit(game.save()).record.events
    [move], [roll] = ([event for event in events if isinstance(event, kind)] for kind in (aa.Move, aa.Volley))
    assert (move.route, move.owners) == (("Fordham", "Millbrook", "Northgate"), {"South": {"armour": 1}})
    assert move.unit_ids == (game.at("Northgate", "armour")[0].id,)
    assert (roll.player, roll.faces, roll.strengths, roll.hits, roll.expected_hits) == ("South", (2,), (3,), 1, 0.5)


def test_a_game_may_move_to_a_newer_engine(integrity):
    game = Game("2.5")
    game.turn("North")
    sent = game.save("sent.tsvg")
    game.version = "2.7"
    game.turn("South")
    assert integrity(sent, game.save()) == []


@pytest.mark.parametrize("version", [*VERSIONS, "9.9"])
def test_a_cheat_counts_whatever_version_the_save_claims(version, integrity):
    game, sent = eventful(version)
    game.money["South"] += 5
    assert [(found.rule, found.verdict) for found in integrity(sent, game.save())] == [
        ("triplea/unexplained-change", "violation")
    ]


def test_a_changed_option_is_a_violation(integrity):
    game, sent = eventful("2.7")
    game.options["Low Luck"] = True
    assert [(found.rule, found.verdict) for found in integrity(sent, game.save())] == [
        ("triplea/option-changed", "violation")
    ]


def test_the_newest_engine_takes_no_more_than_a_player_has(integrity):
    game, sent = eventful("2.7")
    game.event("North lost 25 PUs to rocket attack by South")
    game.pay("North", -25)
    assert game.money["North"] == 0
    assert integrity(sent, game.save()) == []


def test_an_unknown_change_is_named_and_accuses_nobody(game, integrity):
    game.turn("South")
    game.change(lambda _: Obj(CHANGES + "TeleportUnits"))
    game.owners["Millbrook"] = "South"
    game.options["Low Luck"] = True
    findings = integrity(game.sent, game.save())
    assert [found.verdict for found in findings] == ["unverified"] * 3
    assert all("TeleportUnits" in found.message for found in findings)


def test_a_known_change_in_a_new_form_costs_only_what_it_changes(game, integrity):
    game.turn("South")
    game.change(lambda _: Obj(CHANGES + "OwnerChange", renamed="Fordham"))
    game.owners["Millbrook"] = "South"
    game.options["Low Luck"] = True
    gap, option = integrity(game.sent, game.save())
    assert (gap.rule, gap.verdict) == ("input/unknown-form", "unverified")
    assert "who owns the territories" in gap.message
    assert (option.rule, option.verdict) == ("triplea/option-changed", "violation")


def test_addresses_and_passwords_are_never_printed(game, audit):
    game.turn("South")
    game.constants |= {"PBEM_RECIPIENTS": "ann@example.org", "FORUM_POSTER_TOPIC_ID": 48151, "Secret": "hunter2"}
    game.options |= {"DICE_SERVER_EMAIL_1": "ann@example.org", "Mail password": 62342}
    game.event("Post Turn Summary to ann@example.org bob@example.org success = true")
    report = audit(game.sent, game.save(), everything=True)
    shown = repr([as_json(report.findings), as_json(report.record.events), report.replay.position()])
    assert "Post Turn Summary" in shown
    assert not [secret for secret in ("example.org", "48151", "hunter2", "62342") if secret in shown]
    assert not [found for found in report.findings if found.rule == "triplea/option-changed"]
