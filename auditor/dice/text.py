"""Luck as lines for a terminal. They hold names from the log, which the caller must make safe."""

from collections.abc import Iterator, Sequence

from auditor.core.luck import BattleLuck, Luck, Period, PlayerLuck
from auditor.core.wording import counted

_BAR = 30


def lines(luck: Luck) -> Iterator[str]:
    if not luck.players:
        yield "The files show no dice."
    for name, player in luck.players.items():
        yield f"{name}: {_dice(player.dice)}" + (f", average {player.mean:.2f}" if player.mean else "")
        for section in (_hits(player), _faces(player), _over_time(player.over_time)):
            yield from (f"  {line}" for line in section)
        yield ""
    if luck.extremes:
        yield f"The most extreme of {counted(luck.battles, 'battle')}, counting each player's part apart:"
        yield from (f"  {_battle(battle)}" for battle in luck.extremes)
        if luck.battles > len(luck.extremes):
            yield f"Among {luck.battles}, expect one that happens only about 1 time in {luck.battles * 2}."
    if luck.void_rolls:
        yield f"Left out: {counted(luck.void_rolls, 'roll')} that a judge ruled void."
    if luck.players:
        yield "Luck is never proof of cheating."


def _hits(player: PlayerLuck) -> Iterator[str]:
    if player.hits is None or player.expected_hits is None:
        made = f"{counted(player.unrated_hits, 'hit')}, but the" if player.unrated_hits else "The"
        yield f"{made} files give no hit numbers, so hits cannot be compared with what was expected."
        return
    difference = player.hits - player.expected_hits
    yield f"{counted(player.hits, 'hit')} against {player.expected_hits:.2f} expected ({_signed(difference)})."
    yield f"Fair dice are this far off, one way or the other, in {player.in_words}."
    if not player.exact:
        yield "Some rolls give only an expected total, so the true figure may be a little rarer."
    if player.sure_hits:
        yield f"{player.sure_hits} of the hits were certain, as under Low Luck; only the rest is chance."
    if player.unrated_dice:
        yield f"Not among these: {_dice(player.unrated_dice)} with no hit number."


def _faces(player: PlayerLuck) -> Iterator[str]:
    most = max([_BAR, *player.faces.values()])
    rows = [(str(face), str(count)) for face, count in player.faces.items()]
    for row, count in zip(_columns(rows), player.faces.values(), strict=True):
        yield f"{row}  {'#' * round(count * _BAR / most)}".rstrip()


def _over_time(periods: Sequence[Period]) -> Iterator[str]:
    if len(periods) < 2:
        return
    rows = [("", "dice", "average", "hits", "expected", "luck so far")]
    rows += [
        (
            period.file or f"round {period.round}",
            str(period.dice),
            "" if period.mean is None else f"{period.mean:.2f}",
            "" if period.hits is None else str(period.hits),
            "" if period.expected_hits is None else f"{period.expected_hits:.2f}",
            "" if period.luck_so_far is None else _signed(period.luck_so_far),
        )
        for period in periods
    ]
    filled = [column for column in zip(*rows, strict=True) if any(column[1:])]
    yield from _columns(list(zip(*filled, strict=True)))


def _battle(battle: BattleLuck) -> str:
    when = "" if battle.round is None else f", round {battle.round}"
    side = f"{battle.hits} or more" if battle.hits > battle.expected_hits else f"{battle.hits} or fewer"
    return (
        f"{battle.player}, {battle.battle}{when}: {counted(battle.hits, 'hit')} from {_dice(battle.dice)}, "
        f"{battle.expected_hits:.2f} expected; {side if battle.hits else 'none'} happens {battle.in_words}."
    )


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        cells = (cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
        yield "  ".join([first.ljust(widths[0]), *cells])


def _signed(number: float) -> str:
    return f"{round(number, 2) + 0.0:+.2f}"  # adding zero turns -0.0 into 0.0


def _dice(number: int) -> str:
    return counted(number, "die", "dice")
