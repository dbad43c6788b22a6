"""A short seeded run of each fuzz target."""

from random import Random

import pytest

from fuzz.targets import TARGETS, exercise


@pytest.mark.parametrize("name", TARGETS)
def test_no_mutant_crashes_a_command(name):
    target, dice = TARGETS[name](), Random(name)
    seeds = dice.choices(target.seeds, k=30)
    assert exercise(seeds[0], seeds[0].data).record
    reports = [exercise(seed, target.mutate(seed.data, dice)) for seed in seeds]
    assert any(report.counts["error"] for report in reports)
