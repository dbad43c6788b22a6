"""The built-in Classic board against TripleA's map of the same game."""

import pytest

from auditor.formats.triplea.maps import load_map
from auditor.games.axis_and_allies.boards import classic


@pytest.fixture(scope="module")
def theirs(shared):
    return load_map(shared / "triplea/maps/world_war_ii_classic/classic.xml")


def test_territories_have_the_same_values_borders_capitals_and_complexes(theirs):
    assert classic.board().territories == theirs.territories
    assert set(classic.board().canals) == set(theirs.canals)


def test_the_set_up_is_the_same(theirs):
    assert classic.board().setup.to_json() == theirs.setup.to_json()


def test_powers_play_in_the_same_order_on_the_same_sides(theirs):
    assert classic.board().turn_order == theirs.turn_order
    assert classic.board().alliances == theirs.alliances


def test_prices_are_the_same(theirs):
    assert classic.board().price_lists == theirs.price_lists


@pytest.mark.parametrize("tech", [None, *classic.RESEARCH_TABLE])
def test_every_unit_on_sale_has_the_same_values(theirs, tech):
    techs = frozenset([tech] if tech else [])
    for name in theirs.price_lists["production"]:
        assert classic.board().unit(name, techs) == theirs.unit(name, techs)


def test_each_power_starts_with_the_income_of_its_land():
    board = classic.board()
    worth = {p: sum(board.territories[name].value for name in board.setup.territories_of(p)) for p in board.players}
    assert worth == board.setup.money == {"Russians": 24, "Germans": 32, "British": 30, "Japanese": 25, "Americans": 36}
