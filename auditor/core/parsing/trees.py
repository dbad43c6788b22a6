"""What a line is parsed into."""

from dataclasses import dataclass
from typing import Any


class Token(str):
    """A terminal's text, with its name in the grammar and its offset in the line."""

    __slots__ = ("start", "type")
    type: str
    start: int

    @property
    def column(self) -> int:
        return self.start + 1


def token_at(kind: str, text: str, start: int) -> Token:
    token = Token(text)
    token.type, token.start = kind, start
    return token


@dataclass(slots=True)
class Tree:
    """A rule of the grammar, by its name, with its parts."""

    data: str
    children: list[Any]


class Transformer:
    """A subclass has a method for each rule, or terminal, that is to become something else than a Tree or a Token."""

    spreads_children = False
    """Whether a rule's method takes each child as an argument, and not all as one list."""
