"""Finds a name that is one slip of typing away from another, since the two would be taken for two things."""

import re
from collections.abc import Iterator
from typing import Generic, TypeVar

from auditor.core.sources import name_key

T = TypeVar("T")

_NUMBER = re.compile(r"\d+\w*|[ivxl]+")
_WORD = re.compile(r"\d+|[^\W\d]+")
_SHORTEST_WORD = 4  # shorter ones are abbreviations, in which one letter makes the difference
_LONGEST_NAME = 60
_MOST_FORMS = 50_000  # some thousands of names, which is more than any campaign has


class Spellings(Generic[T]):
    def __init__(self) -> None:
        self._by_form: dict[str, tuple[str, T]] = {}

    def add(self, name: str, thing: T) -> None:
        key = name_key(name)
        for form in _forms(key) if len(self._by_form) < _MOST_FORMS else ():
            self._by_form.setdefault(form, (key, thing))

    def meant_by(self, name: str) -> T | None:
        """A thing whose name differs from this by one slip, and in no number."""
        key = name_key(name)
        alike = filter(None, map(self._by_form.get, _forms(key)))
        return next((thing for other, thing in alike if other != key), None)


def _forms(name: str) -> Iterator[str]:
    """The name without spaces and marks, and with a word's letters sorted or one left out. A slip shares a form."""
    words = _WORD.findall(name) if len(name) <= _LONGEST_NAME else []
    yield "".join(words) or name
    for index, word in enumerate(words):
        if not _NUMBER.fullmatch(word):
            gaps = range(len(word)) if len(word) >= _SHORTEST_WORD else ()
            for form in (word, "".join(sorted(word)), *(word[:gap] + word[gap + 1 :] for gap in gaps)):
                yield "".join([*words[:index], f"[{form}]", *words[index + 1 :]])
