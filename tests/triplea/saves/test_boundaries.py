"""A line explains just as much as it says."""

import pytest

UNEXPLAINED = ["triplea/unexplained-change"]


def unexplained(findings):
    return [finding.rule for finding in findings if finding.rule in UNEXPLAINED]


@pytest.mark.parametrize(("paid", "rules"), [(3, []), (4, UNEXPLAINED)])
def test_an_edit_of_money_explains_its_own_difference(game, integrity, paid, rules):
    game.step("South", "purchase")
    before = game.money["South"]
    game.event(f"EDIT: Changing PUs for South from {before} to {before + 3}")
    game.pay("South", paid)
    assert unexplained(integrity(game.sent, game.save())) == rules


@pytest.mark.parametrize(("refund", "rules"), [(0, []), (2, UNEXPLAINED)])
def test_an_undo_takes_back_only_what_was_done(game, integrity, refund, rules):
    game.step("South", "move")
    [armour] = game.at("Fordham", "armour")
    game.move(armour, "Fordham", "Southmoor")
    game.undo(armour, "Fordham", "Southmoor")
    game.pay("South", refund)
    assert unexplained(integrity(game.sent, game.save())) == rules


@pytest.mark.parametrize(("told", "rules"), [("Southmoor", []), ("Millbrook", UNEXPLAINED)])
def test_a_move_explains_only_the_arrival_that_it_tells_of(game, integrity, told, rules):
    game.step("South", "move")
    [armour] = game.at("Fordham", "armour")
    game.move(armour, "Fordham", told)
    game.event("Cleaning up after movement phase")
    if told != "Southmoor":
        game.remove(told, [armour])
        game.add("Southmoor", [armour])
    assert unexplained(integrity(game.sent, game.save())) == rules
