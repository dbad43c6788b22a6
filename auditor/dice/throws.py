"""Rolls as the statistics see them: which faces came up, and what each die's chance of a hit was."""

from collections import defaultdict
from collections.abc import Iterable
from math import floor, fsum
from typing import NamedTuple

from auditor.core.events import Event, Roll
from auditor.core.record import Record, Replay

UNNAMED = "unknown"  # stands for the player where the file does not say who rolled
_MOST_DICE = 10_000  # in one roll; a count above this is a slip, and would only cost memory
_MOST_SIDES = 1000
_ROUNDING = 0.0051  # summaries give expected hits to two places


class Odds(NamedTuple):
    """The part of a roll that was left to chance. Under Low Luck, the other hits are `sure`."""

    chances: tuple[float, ...]
    hits: int
    sure: int = 0
    exact: bool = True  # False if only the dice's average chance is known

    @property
    def expected(self) -> float:
        return fsum(self.chances)


class Throw(NamedTuple):
    roll: Roll
    dice: int
    faces: tuple[int, ...]  # empty unless they are known, and are all on the die
    odds: Odds | None


def throws(record: Record, replay: Replay, among: Iterable[Event] | None = None) -> list[Throw]:
    """Every roll that a judge has not ruled void."""
    rolls = [event for event in among or record.events if isinstance(event, Roll) and not record.terms.voids(event)]
    found = [throw(roll, replay.hit_numbers.get(roll)) for roll in rolls]
    # With Low Luck's sure hits unknown, only the rolls that came out low would look possible, and seem loaded.
    if any(_lacks_sure_hits(each) for each in found):
        return [each._replace(odds=None) if _may_be_low_luck(each) else each for each in found]
    return found


def throw(roll: Roll, hit_numbers: tuple[int, ...] | None = None) -> Throw:
    """`hit_numbers` are in any order, and may include Low Luck's sure hits as dice that cannot miss."""
    faces = roll.faces or ()
    dice = len(faces) if faces else roll.dice or 0
    if not (1 < roll.sides <= _MOST_SIDES and 0 <= dice <= _MOST_DICE):
        return Throw(roll, 0, (), None)
    if not all(1 <= face <= roll.sides for face in faces):
        faces = ()
    odds = _from_faces(roll, faces) or _from_hit_numbers(roll, dice, hit_numbers) or _from_expectation(roll, dice)
    return Throw(roll, dice, faces, odds if odds and 0 <= odds.hits <= len(odds.chances) else None)


def _from_faces(roll: Roll, faces: tuple[int, ...]) -> Odds | None:
    strengths = roll.strengths
    if strengths is None or len(strengths) != len(faces) or (roll.dice and not faces):
        return None
    hits = sum(face <= strength for face, strength in zip(faces, strengths, strict=True))
    sure = max((roll.hits or 0) - hits, 0) if len(faces) <= 1 else 0
    return Odds(_chances(strengths, roll.sides), hits, sure)


def _from_hit_numbers(roll: Roll, dice: int, hit_numbers: tuple[int, ...] | None) -> Odds | None:
    strengths = hit_numbers if roll.strengths is None else roll.strengths
    if strengths is None or roll.hits is None or len(strengths) < dice:
        return None
    chances = _chances(strengths, roll.sides)
    if roll.expected_hits is not None and abs(roll.expected_hits - fsum(chances)) > _ROUNDING:
        return None
    return Odds(tuple(chance for chance in chances if chance < 1), roll.hits - chances.count(1), chances.count(1))


def _from_expectation(roll: Roll, dice: int) -> Odds | None:
    if roll.expected_hits is None or roll.hits is None or not 0 <= roll.expected_hits <= _MOST_DICE:
        return None
    expected = round(roll.expected_hits * roll.sides) / roll.sides
    if abs(expected - roll.expected_hits) > _ROUNDING:
        expected = roll.expected_hits
    if dice <= 1:
        sure = floor(expected)
        return Odds((expected - sure,) if expected > sure else (), roll.hits - sure, sure) if expected else None
    return Odds((expected / dice,) * dice, roll.hits, exact=False) if 0 < expected <= dice else None


def _chances(strengths: tuple[int, ...], sides: int) -> tuple[float, ...]:
    return tuple(min(max(strength, 0), sides) / sides for strength in strengths)


def _may_be_low_luck(each: Throw) -> bool:
    sure_known = (
        each.roll.expected_hits is not None or (each.faces and each.roll.strengths) or (each.odds and each.odds.sure)
    )
    return each.dice <= 1 and not sure_known


def _lacks_sure_hits(each: Throw) -> bool:
    return each.odds is None and each.dice == 1 and (each.roll.hits or 0) > 1 and _may_be_low_luck(each)


def by_player(all_throws: Iterable[Throw]) -> dict[str, list[Throw]]:
    players = defaultdict(list)
    for each in all_throws:
        players[each.roll.player or UNNAMED].append(each)
    return dict(players)


def pooled(some: Iterable[Throw]) -> Odds | None:
    """Many rolls as one; None if none has hit numbers."""
    odds = [each.odds for each in some if each.odds]
    if not odds:
        return None
    every_chance = tuple(chance for each in odds for chance in each.chances)
    hits, sure = sum(each.hits for each in odds), sum(each.sure for each in odds)
    return Odds(every_chance, hits, sure, all(each.exact for each in odds))
