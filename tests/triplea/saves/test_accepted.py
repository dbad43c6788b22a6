"""The rounds that an accepted save covers are not judged, and that changes no result."""

import pytest

from auditor import Source
from auditor.dice.statistics import luck
from auditor.games.axis_and_allies.events import Income
from auditor.games.axis_and_allies.rules.base.movement import RANGE


@pytest.fixture
def pair(game):
    """A save at the end of round 2, and the reply to it."""
    for player in ("South", "North", "South"):
        game.turn(player)
    sent = game.save("sent.tsvg")
    game.turn("North")
    return sent, game.save("reply.tsvg")


@pytest.fixture
def rounds_seen(monkeypatch):
    seen = set()
    monkeypatch.setattr(RANGE, "handlers", [])
    RANGE.on(Income)(lambda income, game, check: seen.add(income.round) or ())
    return seen


@pytest.mark.parametrize(
    ("looks_back", "everything", "rounds"), [(False, False, {3}), (True, False, {1, 2, 3}), (False, True, {1, 2, 3})]
)
def test_a_rule_sees_accepted_rounds_only_if_it_looks_back(
    looks_back, everything, rounds, pair, rounds_seen, audit, monkeypatch
):
    monkeypatch.setattr(RANGE, "looks_back", looks_back)
    assert audit(*pair, everything=everything).findings == []
    assert rounds_seen == rounds


def test_a_groups_own_rule_counts_the_accepted_rounds(pair, audit):
    pack = Source("club.toml", b"[rules.'club/ours']\ncheck = 'limit income to 4 per game'")
    assert [(found.rule, found.round) for found in audit(*pair, rules=[pack]).findings] == [("club/ours", 3)]


def test_a_waiver_for_an_accepted_turn_is_not_called_unused(game, audit):
    game.step("South", "move")
    [infantry, *_] = game.at("Southmoor", "infantry")
    game.move(infantry, "Southmoor", "Northgate")
    for player in ("South", "North", "South"):
        game.turn(player)
    sent = game.save("sent.tsvg")
    game.turn("North")
    old = audit(sent).findings
    waivers = "".join(f'[[waivers]]\nrule = "{found.rule}"\nturn = 1\nreason = "agreed"\n' for found in old)
    assert old
    assert audit(sent, game.save(), rules=[Source("club.toml", waivers.encode())]).findings == []


@pytest.mark.parametrize("game", ["people/game4", "modern/2.7_global_pbem"])
def test_real_games_give_what_they_give_when_all_is_judged(game, corpus, audit, monkeypatch):
    saves = sorted((corpus / game).glob("[0-9t]*.tsvg"))

    def outcome():
        report = audit(saves[-3], saves[-1])
        return report.findings, report.replay.position(), luck(report)

    skipping = outcome()
    monkeypatch.setattr("auditor.core.engine._first_round_to_judge", lambda record: None)
    assert skipping == outcome()
