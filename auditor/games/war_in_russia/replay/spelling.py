"""Finds a name that is one slip of typing away from another, since the two would be taken for two things."""

import re
from collections.abc import Iterator
from typing import Generic, TypeVar

from auditor.kit import name_key

T = TypeVar("T")

_NUMBER = re.compile(r"\d+\w*|[ivxl]+")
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


def has_number(name: str) -> bool:
    return any(map(_NUMBER.fullmatch, name_key(name).split()))


def _forms(name: str) -> Iterator[str]:
    """The name with one word marked, and at most one letter of it left out. A slip has a form in common with it."""
    for word in re.finditer(r"\S+", name) if len(name) <= _LONGEST_NAME else ():
        if not _NUMBER.fullmatch(word[0]):
            gaps = range(len(word[0])) if len(word[0]) >= _SHORTEST_WORD else ()
            for form in (word[0], *(word[0][:gap] + word[0][gap + 1 :] for gap in gaps)):
                yield f"{name[: word.start()]}[{form}]{name[word.end() :]}"
