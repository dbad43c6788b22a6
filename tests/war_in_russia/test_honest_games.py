"""Random games that keep every rule draw no accusation, whichever of their logs are given."""

import random

import pytest

from tests.war_in_russia.honest_table import SIDES, Table


@pytest.mark.parametrize("given", [SIDES, SIDES[:1], SIDES[1:]], ids=" and ".join)
@pytest.mark.parametrize("seed", range(2, 6))
def test_an_honest_game_draws_no_finding(audit, seed, given):
    table = Table(random.Random(seed))
    files = [table.set_up()]
    for number in range(1, 7):
        turns = {side: list(table.turn(number, index)) for index, side in enumerate(SIDES)}
        files += [turns[side] for side in given]
    report = audit(*("\n".join(["game War in Russia", *lines]) for lines in files))
    assert sum(event.kind == "plot" for event in report.events) > 6
    assert [(each.file, each.line, each.message) for each in report.findings] == []
