"""Notices a name that is a slip of typing for another, since the two would be counted as two units."""

import re
from collections import defaultdict, deque

from auditor.kit import name_key

_NUMBER = re.compile(r"\d+\w*|[ivxl]+")
_SHORTEST_WORD = 4  # shorter ones are abbreviations, in which one letter makes the difference
_MOST_NAMESAKES = 20


class Spellings:
    def __init__(self) -> None:
        self._by_number: defaultdict[tuple[str, ...], deque[str]] = defaultdict(lambda: deque(maxlen=_MOST_NAMESAKES))

    def add(self, name: str) -> str | None:
        """Remember a new name. Returns an earlier one that has the same numbers and differs by one slip."""
        words = name_key(name).split()
        numbers = tuple(filter(_NUMBER.fullmatch, words))
        if not numbers:
            return None
        earlier = self._by_number[numbers]
        found = next((other for other in earlier if _differ_by_a_slip(words, name_key(other).split())), None)
        earlier.append(name)
        return found


def _differ_by_a_slip(words: list[str], others: list[str]) -> bool:
    changed = [pair for pair in zip(words, others, strict=False) if pair[0] != pair[1]]
    if len(words) != len(others) or len(changed) != 1 or max(map(len, changed[0])) < _SHORTEST_WORD:
        return False
    a, b = ({word} | {word[:i] + word[i + 1 :] for i in range(min(len(word), 30))} for word in changed[0])
    return not a.isdisjoint(b)
