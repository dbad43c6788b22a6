"""Groups the lines of a history by the battle that they tell of, and sums each battle up."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from auditor.readers.triplea.save.model import Entry, Line

_OPENING = re.compile(r"(?:EDIT: )?((?:Air )?Battle|Strategic bombing raid) in (.+)")
_SCORE = re.compile(r"Battle casualty summary: .* for attacker is (-?\d+)")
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
    """The stored text of a roll gives its faces. A raid's bombs are in the text alone."""
    return [line.text for line in lines if not line.is_comment and (line.dice or " rolls: " in line.text)]


def outcome(lines: Sequence[Line]) -> str:
    told = [line.text.strip(". ") for line in lines if _OUTCOME.search(line.text) and not line.is_comment]
    told += [f"battle score {score[1]}" for line in lines if (score := _SCORE.match(line.text))]
    return "; ".join(told) or "not finished"
