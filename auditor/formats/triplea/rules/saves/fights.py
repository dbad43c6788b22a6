"""Groups the lines of a history by the battle that they tell of, and sums each battle up."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from auditor.core.wording import counted
from auditor.formats.triplea.save.model import Entry, Line

_OPENING = re.compile(r"(?:EDIT: )?((?:Air )?Battle|Strategic bombing raid) in (.+)")
_SCORE = re.compile(r"Battle casualty summary: .* for attacker is (-?\d+)")
_UNITS_AND_ROUND = re.compile(r" roll dice for .{1,2000}, round \d+ : ")
_OUTCOME = re.compile(r" win$| reach a stalemate|^Casualties for | retreated|^Bombing raid |^Air Battle is over")


class Fight(NamedTuple):
    round: int
    player: str | None
    title: str
    """Such as "the battle in Libya"."""
    territory: str


def fights_of(entries: Iterable[Entry]) -> dict[Fight, list[Line]]:
    """A battle that is interrupted, as by loading the game, goes on under the event that interrupted it."""
    fights: dict[Fight, list[Line]] = {}
    lines: list[Line] = []
    phase = None
    for entry in entries:
        if opening := _OPENING.fullmatch(entry.text):
            title = f"the {opening[1].lower()} in {opening[2]}"
            lines = fights.setdefault(Fight(entry.phase.round, entry.phase.player, title, opening[2]), [])
        elif entry.phase is not phase:
            lines = []
        phase = entry.phase
        lines += entry.lines[1:]
    return fights


def rolls(lines: Iterable[Line]) -> list[str]:
    """Who rolled what. The stored text of a roll gives its faces, and a raid's bombs are in the text alone."""
    told = (line.text for line in lines if not line.is_comment and (line.dice or " rolls: " in line.text))
    return [_UNITS_AND_ROUND.sub(" roll ", text) for text in told]


def outcome(lines: Sequence[Line]) -> str:
    told = [_with_survivors(line) for line in lines if _OUTCOME.search(line.text) and not line.is_comment]
    told += [f"battle score {score[1]}" for line in lines if (score := _SCORE.match(line.text))]
    return "; ".join(told) or "not finished"


def _with_survivors(line: Line) -> str:
    if line.text.endswith(" win") and line.units:
        return f"{line.text} with {counted(len(line.units), 'unit')}"
    return line.text.strip(". ")
