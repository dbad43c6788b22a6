"""The index of units by hex."""

import pytest

from auditor.games.russian_campaign.geography import GRIDS, locate
from auditor.games.russian_campaign.replay.roster import Roster
from auditor.kit import Ledger

NAMES = [f"{row}{number}" for row in ("W", "X", "Y", "Z", "AA", "BB") for number in range(8, 14)]


@pytest.mark.parametrize("centre", ["Y10", "Z10"])
def test_around_has_every_neighbour_on_every_grid_and_little_else(centre):
    units = Roster(Ledger())
    for name in NAMES:
        units.place(units.enlist(name), name)
    near = {name for name in NAMES for grid in GRIDS if grid.distance(locate(name), locate(centre)) <= 1}
    assert near <= {unit.hex for unit in units.around([centre], None)}
    assert len(units.around([centre], None)) == 9


def test_a_piece_is_in_one_place():
    units = Roster(Ledger())
    unit = units.enlist("9i")
    units.place(unit, "K10")
    units.place(unit, None)
    assert (units.in_hexes(["K10"], None), units.in_hexes([None], None)) == ([], [unit])
    units.lose(unit, "eliminated")
    assert units.in_hexes([None], None) == []
