"""The index of units by hex."""

import pytest

from auditor.games.russian_campaign.geography import GRIDS, locate
from auditor.games.russian_campaign.stacks import Stacks

NAMES = [f"{row}{number}" for row in ("W", "X", "Y", "Z", "AA", "BB") for number in range(8, 14)]


@pytest.mark.parametrize("centre", ["Y10", "Z10"])
def test_around_has_every_neighbour_on_every_grid_and_little_else(centre):
    stacks = Stacks()
    for name in NAMES:
        stacks.put(name, name)
    near = {name for name in NAMES for grid in GRIDS if grid.distance(locate(name), locate(centre)) <= 1}
    assert near <= set(stacks.around([centre]))
    assert len(stacks.around([centre])) == 9


def test_a_piece_is_in_one_place():
    stacks = Stacks()
    stacks.put("9i", "K10")
    stacks.put("9i", None)
    assert (stacks.at("K10"), stacks.at(None)) == ([], ["9i"])
    stacks.lift("9i")
    assert stacks.at(None) == []
