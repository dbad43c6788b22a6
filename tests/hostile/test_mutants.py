"""A short seeded run of each fuzz target."""

from random import Random

import pytest

from fuzz.targets import SAMPLES, TARGETS, Seed, exercise


@pytest.mark.parametrize("name", TARGETS)
def test_no_mutant_crashes_a_command(name):
    target, dice = TARGETS[name](), Random(name)
    seeds = dice.choices(target.seeds, k=30)
    assert exercise(seeds[0], seeds[0].data).record
    reports = [exercise(seed, target.mutate(seed.data, dice)) for seed in seeds]
    assert any(report.counts["error"] for report in reports)


def test_dice_for_no_units_are_a_finding():
    post = (SAMPLES / "triplea/germans-round-1.txt").read_bytes()
    seed = Seed(post, rules=["classic-andersson"])
    assert exercise(seed, post.replace(b"dice for 1 bomber", b"dice for 0 bomber")).counts["violation"]
