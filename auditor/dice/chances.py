"""Exact chances under fair dice, by convolution."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from math import exp, fsum, lgamma, log, log1p
from operator import mul
from typing import NamedTuple

# Outcomes rarer than a floor are dropped, which keeps the work near linear in the number of dice. An answer small
# enough to be affected is worked out again with a lower floor.
_FLOORS = (1e-24, 1e-48, 1e-96, 1e-300)
_SAFE_MARGIN = 1e12
_TIE = 1e-7


class _Distribution(NamedTuple):
    least: int
    masses: Sequence[float]


def as_far(chances: Iterable[float], hits: int) -> float:
    """The chance of a number of hits at least this far from the expected one, on either side."""
    dice = Counter(chances)
    mean = fsum(chance * count for chance, count in dice.items())
    return _tail(lambda floor: _hits(dice, floor), lambda total: abs(total - mean) >= abs(hits - mean) - _TIE)


def as_far_on_its_side(chances: Iterable[float], hits: int) -> float:
    """The chance of this many hits or fewer or, if that is more than expected, this many or more."""
    dice = Counter(chances)
    many = hits > fsum(chance * count for chance, count in dice.items())
    return _tail(lambda floor: _hits(dice, floor), lambda total: total >= hits if many else total <= hits)


def sum_as_far(dice: int, sides: int, total: int) -> float:
    """The chance that the faces add up to something at least this far from their mean."""
    mean = dice * (sides + 1) / 2
    return _tail(lambda floor: _sum(dice, sides, floor), lambda each: abs(each - mean) >= abs(total - mean))


def in_words(chance: float, thing: str = "game") -> str:
    """`about 1 game in 85`."""
    if chance > 2 / 3:
        return f"most {thing}s" if thing != "time" else "most of the time"
    if chance < 1e-9:
        return f"less than 1 {thing} in a billion"
    odds = float(f"{1 / chance:.2g}")
    return f"about 1 {thing} in {f'{odds / 1e6:g} million' if odds >= 1e6 else f'{round(odds):,}'}"


def _tail(distribution: Callable[[float], _Distribution], counts: Callable[[int], bool]) -> float:
    for floor in _FLOORS:
        least, masses = distribution(floor)
        chance = fsum(mass for total, mass in enumerate(masses, least) if counts(total))
        if chance > floor * _SAFE_MARGIN:
            break
    return min(chance, 1.0)


def _hits(dice: Counter[float], floor: float) -> _Distribution:
    groups = (_binomial(count, chance, floor) for chance, count in dice.items())
    return reduce(lambda one, other: _add(one, other, floor), groups, _Distribution(0, [1.0]))


def _binomial(dice: int, chance: float, floor: float) -> _Distribution:
    if not 0 < chance < 1:
        return _Distribution(dice if chance >= 1 else 0, [1.0])
    orders, hit, miss = lgamma(dice + 1), log(chance), log1p(-chance)
    masses = [exp(orders - lgamma(n + 1) - lgamma(dice - n + 1) + n * hit + (dice - n) * miss) for n in range(dice + 1)]
    return _trimmed(0, masses, floor)


def _sum(dice: int, sides: int, floor: float) -> _Distribution:
    if dice <= 1:
        return _Distribution(1, [1 / sides] * sides) if dice else _Distribution(0, [1.0])
    half = _sum(dice // 2, sides, floor)
    return _add(_add(half, half, floor), _sum(dice % 2, sides, floor), floor)


def _add(one: _Distribution, other: _Distribution, floor: float) -> _Distribution:
    short, long = sorted((one.masses, other.masses), key=len)
    margin = [0.0] * (len(short) - 1)
    padded, window = [*margin, *long, *margin], short[::-1]
    masses = [sum(map(mul, window, padded[at : at + len(window)])) for at in range(len(long) + len(margin))]
    return _trimmed(one.least + other.least, masses, floor)


def _trimmed(least: int, masses: Sequence[float], floor: float) -> _Distribution:
    kept = [at for at, mass in enumerate(masses) if mass >= floor]
    return _Distribution(least + kept[0], masses[kept[0] : kept[-1] + 1])
