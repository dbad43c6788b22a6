"""Parses a line of history with grammars/triplea.lark, and says what is wrong with one that does not parse."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Token, Transformer, Tree

from auditor.core.errors import LineError
from auditor.core.parsing import LineParser, offset_of, token_at
from auditor.core.resources import GRAMMARS

Statement = Tree[Any]  # `data` names the line's shape, and `children` are its parts

_OPTIONAL = re.compile(r"^Optional\[(.+)\]$")


class Stack(NamedTuple):
    """`2 fighters`, or `2 fighters owned by the British`."""

    number: int
    name: Token
    owner: Token | None = None


class Money(NamedTuple):
    """An amount of any resource."""

    amount: Token
    resource: str

    @property
    def is_pus(self) -> bool:
        return self.resource in ("PU", "PUs")


class Tally(NamedTuple):
    """`2/5 hits, 1.50 expected hits`."""

    hits: int
    dice: int
    expected: float | None
    start: int


def decimal(text: str) -> float:
    """The sender's locale decides the digits, and between a point, a comma and the Arabic sign."""
    return float(text.replace(",", ".").replace("\u066b", ".")) + 0.0


class _Parts(Transformer[Token, Any]):
    def name(self, words: list[Token]) -> Token:
        return token_at("NAME", "".join(words), offset_of(words[0]))

    def unit(self, words: list[Token]) -> Token:
        return token_at("UNIT", "".join(words)[1:], offset_of(words[0]) + 1)

    def stack(self, parts: list[Token]) -> Stack:
        return Stack(int(parts[0]), *parts[1:])

    def money(self, parts: list[Token]) -> Money:
        # From 2.7.15063 a trigger prints its resource as Java's `Optional[PUs]`.
        return Money(parts[0], _OPTIONAL.sub(r"\1", parts[1].removesuffix(" total")))

    def tally(self, parts: list[Token]) -> Tally:
        hits, dice = parts[0].split("/")
        return Tally(int(hits), int(dice), decimal(parts[1]) if parts[1] else None, offset_of(parts[0]))

    def units(self, parts: list[Any]) -> list[Any]:
        return parts

    def balance(self, parts: list[Any]) -> Any:
        return parts[0]

    place = name
    repaired = stack
    repairs = remaining = relation = party = research_result = units
    underpaid = balance


_LABELS = {
    **dict.fromkeys(("WORD", "FIRST", "MORE", "LABEL", "AA_TYPE", "WINNERS", "_TRIGGER"), "a name"),
    **dict.fromkeys(("RESEARCHED", "TECHNOLOGY"), "a technology"),
    **dict.fromkeys(("NUMBER", "SIGNED", "DECIMAL"), "a number"),
    **dict.fromkeys(("ENDS", "DIVERSION"), "two places with 'to' between them"),
    "REST": "a name",
    "RESOURCE": "a resource",
    "TALLY": "hits and dice, such as 2/5",
    "FACES": "dice, such as 3,6,1",
    "_AND": "'and'",
    "_PUS": "'PUs'",
    "_REMOVED": "'and were removed'",
    "ROLE": "'attack with'",
}


_HISTORY: LineParser[Statement] = LineParser(GRAMMARS / "triplea.lark", _Parts(), _LABELS)
_TRAILERS: LineParser[Statement] = LineParser(GRAMMARS / "triplea.lark", _Parts(), _LABELS, start="trailer_line")
_LONGEST_RESPELT = 400
_LETTERS = re.compile(r"[^\W\d_]{2,}")


@lru_cache(maxsize=8192)
def parse(text: str) -> Statement | None:
    """The statement in a trimmed line with single spaces. It is shared, so do not change it."""
    return _HISTORY.attempt(text)


def shape_of(text: str) -> str:
    statement = parse(text)
    return str(statement.data) if statement else ""


@lru_cache(maxsize=1024)
def parse_trailer(text: str) -> Statement | None:
    return _TRAILERS.attempt(text)


def diagnose(text: str) -> LineError:
    """Why `parse` gave nothing."""
    if found := misspelling(text):
        return found
    try:
        _HISTORY.parse(text)
    except LineError as error:
        # A name takes any words, so a line of no known shape fails only at its end, where everything is expected.
        if "the like" not in error.message:
            return error
    return unknown_shape(text)


def unknown_shape(text: str) -> LineError:
    return LineError("expected a line of a TripleA summary, such as a purchase, a move or a battle", width=len(text))


def misspelling(text: str) -> LineError | None:
    """The one word that keeps a line from being read, if a near spelling of it would do."""
    for word in _LETTERS.finditer(text) if len(text) <= _LONGEST_RESPELT else ():
        for better in _near_keywords(word[0]):
            if parse(text[: word.start()] + better + text[word.end() :]):
                message = f"expected '{better}', but found '{word[0]}'"
                return LineError(message, word.start() + 1, width=len(word[0]), help=f"did you mean '{better}'?")
    return None


@lru_cache(maxsize=4096)
def _near_keywords(word: str) -> list[str]:
    from difflib import get_close_matches

    return [near for near in get_close_matches(word, _keywords(), n=4, cutoff=0.65) if near != word]


@cache
def _keywords() -> list[str]:
    grammar = (GRAMMARS / "triplea.lark").read_text(encoding="utf-8")
    phrases = " ".join(re.findall(r'"([^"\n]+)"', grammar))
    return sorted({*_LETTERS.findall(phrases), "attack", "defend", "PUs"})
