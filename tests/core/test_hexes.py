import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditor.core.hexes import Grid, Hex

hexes = st.builds(Hex, st.integers(-5, 5), st.integers(-5, 5))


@pytest.mark.parametrize(
    ("direction", "from_even", "from_odd"),
    [
        ("E", (6, 4), (6, 5)),
        ("NE", (5, 3), (6, 4)),
        ("NW", (4, 3), (5, 4)),
        ("SE", (5, 5), (6, 6)),
        ("SW", (4, 5), (5, 6)),
    ],
)
def test_steps_when_odd_rows_lie_east(direction, from_even, from_odd):
    assert Grid.ODD_ROWS_EAST.step(Hex(5, 4), direction) == from_even
    assert Grid.ODD_ROWS_EAST.step(Hex(5, 5), direction) == from_odd


def test_only_squares_have_a_north():
    assert [grid for grid in Grid if grid.step(Hex(0, 0), "N")] == [Grid.SQUARES]


def test_the_grids_differ_on_whether_leningrad_touches_its_supply_hex():
    assert Grid.ODD_ROWS_EAST.distance(Hex(40, 7), Hex(41, 6)) == 1
    assert Grid.EVEN_ROWS_EAST.distance(Hex(40, 7), Hex(41, 6)) == 2


@given(st.sampled_from(Grid), hexes, hexes)
def test_distance_is_the_fewest_steps(grid, start, end):
    reached, steps = {start}, 0
    while end not in reached:
        reached |= {near for each in reached for near in grid.neighbours(each)}
        steps += 1
    assert grid.distance(start, end) == steps
