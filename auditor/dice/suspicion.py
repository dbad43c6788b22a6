"""The tests of fairness that `dice/unlikely` makes, and the allowance for making so many."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import exp, fsum, sqrt
from typing import NamedTuple

from auditor.dice import chances
from auditor.dice.throws import Odds, Throw, by_player, pooled

# Within this many standard deviations nothing is rare enough to report, so the exact chance is not worked out.
_ORDINARY = 3
_BEYOND_DOUBT = 1e-15  # nor is it where a quick bound is already this small


class Oddity(NamedTuple):
    chance: float  # under fair dice, of this one test
    what: str


class Suspicion(NamedTuple):
    player: str
    last: Throw
    oddity: Oddity
    tests: int  # made on all the players together

    @property
    def chance(self) -> float:
        """At most this share of fair games has any test come out so odd."""
        return min(self.oddity.chance * self.tests, 1.0)


def suspicions(throws: Iterable[Throw]) -> list[Suspicion]:
    """Each player's oddest result, unless all are ordinary."""
    players = by_player(throws)
    results = {player: list(_tests(own)) for player, own in players.items()}
    tests = sum(map(len, results.values()))
    oddest = {player: min(filter(None, found), default=None) for player, found in results.items()}
    return [Suspicion(player, players[player][-1], oddity, tests) for player, oddity in oddest.items() if oddity]


def _tests(own: Sequence[Throw]) -> Iterator[Oddity | None]:
    odds = pooled(own)
    if odds and odds.chances:
        yield _hits(odds)
    by_sides: dict[int, list[int]] = defaultdict(list)
    for each in own:
        if each.faces and each.roll.sides_known:
            by_sides[each.roll.sides] += each.faces
    for sides, faces in by_sides.items():
        yield _average(faces, sides)
        yield _one_face(faces, sides)


def _hits(odds: Odds) -> Oddity | None:
    what = f"{odds.hits + odds.sure} hits where {odds.expected + odds.sure:.1f} were expected"
    variance = fsum(chance * (1 - chance) for chance in odds.chances)
    return _weigh(what, odds.hits - odds.expected, variance, 1, lambda: chances.as_far(odds.chances, odds.hits))


def _average(faces: Sequence[int], sides: int) -> Oddity | None:
    dice, total, fair = len(faces), sum(faces), (sides + 1) / 2
    what = f"an average of {total / dice:.2f} on {dice} dice, where fair ones average {fair:g}"
    variance = dice * (sides**2 - 1) / 12
    return _weigh(what, total - dice * fair, variance, fair - 1, lambda: chances.sum_as_far(dice, sides, total))


def _one_face(faces: Sequence[int], sides: int) -> Oddity | None:
    dice, seen = len(faces), Counter(faces)
    face = max(range(1, sides + 1), key=lambda face: abs(seen[face] - dice / sides))
    what = f"a {face} on {seen[face]} of {dice} dice, where {dice / sides:.1f} were expected"
    variance = dice * (sides - 1) / sides**2
    found = _weigh(what, seen[face] - dice / sides, variance, 1, lambda: chances.as_far([1 / sides] * dice, seen[face]))
    return found and found._replace(chance=found.chance * sides)  # any face might have been the one


def _weigh(what: str, difference: float, variance: float, reach: float, exact: Callable[[], float]) -> Oddity | None:
    """`reach` is the furthest that one die can fall from its mean, for Bernstein's bound."""
    if not abs(difference) > _ORDINARY * sqrt(variance) > 0:
        return None
    bound = 2 * exp(-(difference**2) / (2 * variance + 2 * reach * abs(difference) / 3))
    return Oddity(bound if bound < _BEYOND_DOUBT else exact(), what)
