"""The dice charts: each player's faces, and luck over time."""

from collections.abc import Iterator

from auditor.core.luck import Luck, PlayerLuck
from auditor.core.wording import counted
from auditor.reports.html.markup import Html, table, tag

_WIDTH, _HEIGHT, _PAD = 260, 130, 22


def section(luck: Luck) -> Html | None:
    if not luck.players:
        return None
    extremes = [
        (battle.player, battle.battle, battle.round or "", battle.hits, f"{battle.expected_hits:.1f}", battle.in_words)
        for battle in luck.extremes
    ]
    return tag(
        "section",
        tag("h2", "Dice"),
        tag("div", (_player(name, player) for name, player in luck.players.items()), class_="players"),
        tag("h3", f"The most extreme of {counted(luck.battles, 'battle')}") if extremes else None,
        table(("Player", "Battle", "Round", "Hits", "Expected", "Happens"), extremes) if extremes else None,
    )


def _player(name: str, player: PlayerLuck) -> Html:
    words = counted(player.dice, "die", "dice")
    if player.hits is not None:
        words += f", {counted(player.hits, 'hit')} against {player.expected_hits:.1f} expected"
        words += f"; fair dice stray this far in {player.in_words}"
    charts = tag("div", _faces(player), _over_time(player), class_="charts")
    return tag("div", tag("h3", name), tag("p", words, class_="note"), charts)


def _faces(player: PlayerLuck) -> Html | None:
    if not player.faces:
        return None
    step, floor = (_WIDTH - _PAD) / len(player.faces), _HEIGHT - _PAD
    scale = (_HEIGHT - 2 * _PAD) / max(*player.faces.values(), 1)
    fair = floor - scale * sum(player.faces.values()) / len(player.faces)

    def bars() -> Iterator[Html]:
        for index, (face, count) in enumerate(player.faces.items()):
            middle, top = _PAD / 2 + step * (index + 0.5), floor - count * scale
            yield tag("rect", x=f"{middle - step * 0.35:.1f}", y=f"{top:.1f}", width=f"{step * 0.7:.1f}",
                      height=f"{count * scale:.1f}", class_="bar")  # fmt: skip
            yield tag("text", count, x=f"{middle:.1f}", y=f"{top - 4:.1f}", class_="count")
            yield tag("text", face, x=f"{middle:.1f}", y=floor + 14)

    return _chart("Faces, and a fair share", bars(), _level(fair))


def _over_time(player: PlayerLuck) -> Html | None:
    periods = [period for period in player.over_time if period.luck_so_far is not None]
    if len(periods) < 2:
        return None
    values = [0.0, *(period.luck_so_far or 0.0 for period in periods)]
    scale = (_HEIGHT / 2 - _PAD) / max(*map(abs, values), 1)
    step = (_WIDTH - 2 * _PAD) / len(periods)
    points = [(_PAD + step * index, _HEIGHT / 2 - value * scale) for index, value in enumerate(values)]
    line = tag("polyline", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), class_="luck")
    last = tag("text", f"{values[-1]:+.1f}", x=f"{points[-1][0]:.1f}", y=f"{points[-1][1] - 7:.1f}", class_="count")
    ends = [(periods[0].round, points[1][0]), (periods[-1].round, points[-1][0] - 10)]
    rounds = (tag("text", f"round {number}", x=f"{x:.1f}", y=_HEIGHT - 6) for number, x in ends if number)
    return _chart("Hits above expected, so far", _level(_HEIGHT / 2), line, last, rounds)


def _level(y: float) -> Html:
    return tag("path", d=f"M{_PAD / 2} {y:.1f}H{_WIDTH - _PAD / 2}", class_="fair")


def _chart(caption: str, *parts: Html | Iterator[Html]) -> Html:
    drawing = tag("svg", parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", width=_WIDTH, role="img", aria_label=caption)
    return tag("figure", drawing, tag("figcaption", caption))
