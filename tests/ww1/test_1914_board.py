"""Our table against TripleA's map, and our rules against the list of clauses."""

import re

import pytest

from auditor.catalog import all_rules
from auditor.formats.triplea.maps import load_map
from auditor.games.axis_and_allies.boards import ww1
from auditor.games.axis_and_allies.ww1 import ARMY, CAPITALS, NEUTRALS, SHIPS, SIDES
from auditor.games.axis_and_allies.ww1.control import BASES
from auditor.games.axis_and_allies.ww1.revolution import NEIGHBOURS, RUSSIA

OURS = ww1.board()


@pytest.fixture(scope="module")
def theirs(shared):
    return load_map(shared / "triplea/maps/world_war_i_1914/world_war_i_1914.xml")


def spaces(board):
    return {
        name: (space.water, space.value, space.neighbours, space.capital_of, space.impassable)
        for name, space in board.territories.items()
        if not name.startswith("Coastal Barrage")
    }


def test_the_spaces_and_borders_are_the_maps(theirs):
    assert spaces(OURS) == spaces(theirs)


def test_the_set_up_is_the_maps(theirs):
    for name in OURS.territories:
        owner, stack = theirs.setup.owners[name], theirs.setup.stack(name)
        assert OURS.setup.owners[name] == (owner if owner in SIDES else None)
        real = {piece: n for piece, n in stack.items() if piece.owner in SIDES and piece.type in (*ARMY, *SHIPS)}
        assert OURS.setup.stack(name) == real
    assert OURS.setup.money == {power: theirs.setup.money[power] for power in SIDES}
    assert list(OURS.turn_order) == [power for power in theirs.turn_order if power in SIDES]


def test_the_units_are_the_maps(theirs):
    for name, unit in OURS.units.items():
        values = [(u.attack, u.defense, u.movement, u.hit_points) for u in (unit, theirs.units[name])]
        # The map gives tanks two hits, in place of the one that they cancel.
        assert values[0][: 3 if name == "tank" else 4] == values[1][: 3 if name == "tank" else 4]
    assert OURS.price_lists["production"] == theirs.price_lists["lateWarProduction"]


def test_the_neutrals_that_mobilize_are_those_that_the_map_arms(theirs):
    armed = {name for name in OURS.territories if theirs.setup.owners[name] not in (None, *SIDES)}
    assert {name: 2 * OURS.territories[name].value for name in NEUTRALS} == {
        name: theirs.setup.count(name) for name in armed if theirs.setup.count(name)
    }


def test_naval_bases_are_where_the_map_has_mines(theirs):
    mined = {name: owner for name in OURS.territories for owner, unit in theirs.setup.stack(name) if unit == "mines"}
    assert {zone: OURS.setup.owners[port] for zone, port in BASES.items()} == mined
    assert all(port in OURS.territories[zone].neighbours for zone, port in BASES.items())


def test_russia_is_where_the_revolution_looks_for_it():
    assert set(RUSSIA) == set(OURS.setup.territories_of("Russians"))
    assert set(NEIGHBOURS) == OURS.territories[CAPITALS["Russians"]].neighbours


def test_every_clause_is_a_rule_with_examples(shared):
    text = (shared / "axis-and-allies/clauses-1914.md").read_text(encoding="utf-8")
    headings = {f"aa/{name}" for name in re.findall(r"(?m)^### ([\w-]+)", text)}
    rules = [rule for rule in all_rules() if rule.pack == "1914"]
    assert len(headings) == 34
    assert {rule.id for rule in rules if rule.legal and rule.illegal} == headings
