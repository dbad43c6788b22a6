"""Works out each player's luck from an audit's rolls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum

from auditor.core.events import Roll
from auditor.core.luck import BattleLuck, Luck, Period, PlayerLuck
from auditor.core.report import Report
from auditor.dice import chances
from auditor.dice.throws import Throw, by_player, pooled, throws

_EXTREMES = 5


def luck(report: Report, *, turn: int | None = None) -> Luck:
    """The luck in an audit's rolls, or in those of one turn (round)."""
    if report.record is None or report.replay is None:
        return Luck({}, [], 0, 0)
    record = report.record
    counted = [each for each in throws(record, report.replay) if turn in (None, each.roll.round)]
    rolls = sum(isinstance(event, Roll) and turn in (None, event.round) for event in record.events)
    battles = sorted(_battles(counted), key=lambda battle: battle.chance)
    players = {name: _player(own) for name, own in by_player(counted).items()}
    return Luck(players, battles[:_EXTREMES], len(battles), rolls - len(counted))


def _player(own: Sequence[Throw]) -> PlayerLuck:
    seen = Counter(face for each in own for face in each.faces)
    sides = max((each.roll.sides for each in own if each.faces), default=0)
    odds = pooled(own)
    p_value = chances.as_far(odds.chances, odds.hits) if odds else None
    unrated = [each for each in own if not each.odds]
    return PlayerLuck(
        dice=sum(each.dice for each in own),
        faces={face: seen[face] for face in range(1, sides + 1)},
        mean=_mean(own),
        hits=odds.hits + odds.sure if odds else None,
        expected_hits=odds.expected + odds.sure if odds else None,
        p_value=p_value,
        in_words=None if p_value is None else chances.in_words(p_value),
        exact=not odds or odds.exact,
        sure_hits=odds.sure if odds else 0,
        unrated_dice=sum(each.dice for each in unrated),
        unrated_hits=sum(each.roll.hits or 0 for each in unrated),
        over_time=list(_periods(own)),
    )


def _periods(own: Sequence[Throw]) -> Iterator[Period]:
    def period(each: Throw) -> tuple[int | None, str | None]:
        return each.roll.round, each.roll.file if each.roll.round is None else None

    so_far = None
    for (number, file), group in groupby(own, period):
        some = list(group)
        odds = pooled(some)
        if odds:
            so_far = (so_far or 0) + odds.hits - odds.expected
        hits, expected = (odds.hits + odds.sure, odds.expected + odds.sure) if odds else (None, None)
        yield Period(number, file, sum(each.dice for each in some), _mean(some), hits, expected, so_far)


def _battles(all_throws: Sequence[Throw]) -> Iterator[BattleLuck]:
    def battle(each: Throw) -> tuple[int | None, str]:
        return each.roll.round, getattr(each.roll, "territory", None) or each.roll.description or "a roll"

    for (number, name), group in groupby((each for each in all_throws if each.odds), battle):
        for player, own in by_player(group).items():
            odds, first = pooled(own), own[0].roll
            if odds and odds.chances:
                chance = chances.as_far_on_its_side(odds.chances, odds.hits)
                yield BattleLuck(
                    player=player,
                    battle=name,
                    file=first.file,
                    line=first.line,
                    event=first.event,
                    round=number,
                    dice=sum(each.dice for each in own),
                    hits=odds.hits + odds.sure,
                    expected_hits=odds.expected + odds.sure,
                    chance=chance,
                    in_words=chances.in_words(chance, "time"),
                )


def _mean(some: Sequence[Throw]) -> float | None:
    faces = [face for each in some for face in each.faces]
    return fsum(faces) / len(faces) if faces else None
