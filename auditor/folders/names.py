"""What a file's name says of its game. It only ever breaks a tie."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from auditor.core.sources import name_key
from auditor.folders.survey import Entry

_TOKEN = re.compile(r"(?P<game>(?:game|match|table|g)[ _#-]?\d+)|(?P<turn>(?:turn|round|[tr])[ _-]?\d+)|\d+|[^\W\d_]+")
_MARK = re.compile(
    r"""(?<![a-z]) (?:game|match|table|g) [ _\#-]{0,2} 0* (\d+)
      | (?<![^ _-]) (?!(?:19|20)\d\d(?!\d)) ([1-9]\d{2,6}) [ _-] (?=[tr]?\d{1,2}(?!\d)|turn|round)  # then a turn
      | (?<![a-z]) ([a-z]+) [ _-] vs? \.? [ _-] ([a-z]+)""",
    re.VERBOSE,
)
_TRAILING_TURN = re.compile(r"(?:^|[ _-])(?:turn|round|[tr])[ _-]?\d*[ _-]*$", re.IGNORECASE)
_OF_ANY_GAME = frozenset(
    ("move", "turn", "summary", "post", "save", "log", "dice", "mail", "brief", "verbose", "receipt", "sealed", "copy")
)
_STEM = 4  # letters that "germany" and "Germans" share


class Name(NamedTuple):
    """A file's name, less its turn and its player."""

    prefix: tuple[str, ...]  # the words before the first number
    words: tuple[str, ...]
    numbers: tuple[int, ...]  # those that are not marked as turns
    marks: frozenset[str]  # what can only be a game's: `game 7`, a forum topic's number, `ann v bo`

    @classmethod
    def of(cls, entry: Entry) -> "Name":
        players = [name_key(player) for player in (*entry.turn_order, *(player for _, player in entry.turns))]
        words: list[str] = []
        numbers: list[int] = []
        prefix = None
        for token in _TOKEN.finditer(name_key(stem(entry))):
            word = token[0]
            if token["turn"] or word.isdecimal():
                prefix = tuple(words) if prefix is None else prefix
                numbers += [] if token["turn"] else [int(word)]
            elif word not in _OF_ANY_GAME and not (len(word) > 2 and any(p.startswith(word[:_STEM]) for p in players)):
                words.append(word)
        marks = _marks(entry.subject) or _marks(stem(entry))
        return cls(tuple(words) if prefix is None else prefix, tuple(words), tuple(numbers), marks)


def stem(entry: Entry) -> str:
    return entry.path.name.partition(".")[0]


def numbers_in(entry: Entry) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", entry.path.name)]


def shared_name(entries: Sequence[Entry]) -> str:
    """What the names of a game's files have in common."""
    pieces = zip(*(re.split("([ _-])", stem(entry)) for entry in entries), strict=False)
    shared = [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, pieces)]
    return _TRAILING_TURN.sub("", "".join(shared)).strip(" _-")


def _marks(text: str) -> frozenset[str]:
    return frozenset(mark for match in _MARK.finditer(name_key(text)) for mark in match.groups() if mark)
