"""The mathematics, against SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from auditor.dice import chances


def two_sided(masses, mean, observed):
    return masses[abs(np.arange(len(masses)) - mean) >= abs(observed - mean) - 1e-9].sum()


@given(st.lists(st.integers(0, 6), min_size=1, max_size=80), st.floats(0, 1))
def test_hits_of_unlike_dice(strengths, share):
    each = [strength / 6 for strength in strengths]
    hits = round(share * len(each))
    masses = stats.poisson_binom(each).pmf(np.arange(len(each) + 1))
    assert chances.as_far(each, hits) == pytest.approx(two_sided(masses, sum(each), hits), rel=1e-8, abs=1e-290)
    if abs(hits - sum(each)) > 1e-6:
        side = masses[hits:] if hits > sum(each) else masses[: hits + 1]
        assert chances.as_far_on_its_side(each, hits) == pytest.approx(side.sum(), rel=1e-8, abs=1e-290)


@pytest.mark.parametrize(("dice", "hits"), [(10, 5), (200, 200), (5000, 2400), (5000, 1900)])
def test_far_tails(dice, hits):
    assert chances.as_far([0.5] * dice, hits) == pytest.approx(stats.binomtest(hits, dice).pvalue, rel=1e-8, abs=0)


@pytest.mark.parametrize(("dice", "sides", "total"), [(1, 6, 6), (2, 6, 3), (37, 10, 250), (204, 6, 508)])
def test_the_sum_of_the_faces(dice, sides, total):
    masses = np.ones(1)
    for _ in range(dice):
        masses = np.convolve(masses, stats.randint(1, sides + 1).pmf(np.arange(sides + 1)))
    expected = two_sided(masses, dice * (sides + 1) / 2, total)
    assert chances.sum_as_far(dice, sides, total) == pytest.approx(expected, rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (1, "most games"),
        (0.6, "about 1 game in 2"),
        (1 / 85.3, "about 1 game in 85"),
        (1 / 12_345, "about 1 game in 12,000"),
        (1 / 2_540_000, "about 1 game in 2.5 million"),
        (0, "less than 1 game in a billion"),
    ],
)
def test_plain_words(chance, words):
    assert chances.in_words(chance) == words
