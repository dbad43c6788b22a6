"""Parses a line into a tree whose leaves are phrases, numbers and dice, each with its column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from lark import Token, Transformer

from auditor.core.errors import LineError
from auditor.core.parsing import LineParser

_PARTS = re.compile(r"(?i)x\d+$|\d+(?:/\d+)?|[^\W\d_](?:[^\W\d_]|[.'/])*?(?=x\d+$)|[^\W\d_](?:[^\W\d_]|[.'/])*|-")
_DIGITS = re.compile(r"\d+")
_LABELS = {
    "WORD": "a name",
    "NUMBER": "a number",
    "AMOUNT": "an amount of money",
    "PAID": "a cost such as (24)",
    "DICE_COUNT": "a number of dice",
    "FACES": "dice such as 1 4 6",
    "BRACKETS": "dice such as 1 4 6",
    "HITS": "hits such as = 2 hits",
    "STRENGTH": "a hit number such as @2",
    "PHASE": "a phase such as combat move",
    "OPENING": "'setup'",
    "REST": "'empty' or 'as set up'",
    "MISSION": "a mission such as raid",
    "STANCE": "'attacks with'",
    "FIRES": "'rolls'",
    "SIDE": "'attacker:'",
    "HAZARD": "'mines'",
    "BONUS": "a bonus such as +1",
    "_ARROW": "'>'",
    "_COMMA": "','",
    "_COLON": "':'",
    "_SEMICOLON": "';'",
    "_CLOSE": "')'",
    "_LANDING": "'land'",
    "_VERSUS": "'v.'",
}
_KEYWORDS = (
    "round, buy, repair, research, develop, bid, place, collect, pay, has, battle, raid, kamikaze, escort, carrying, "
    "rolls, bombards, bombs, intercepts, aims, attacks, defends, loses, retreats, submerges, takes, holds, wins, "
    "entrain, mobilizes, invest, revolts, raise, revolution, victory, setup, position, combat move, noncombat move"
)
KEYWORDS = tuple(_KEYWORDS.split(", "))


@dataclass(slots=True)
class Node:
    """A rule of the grammar, by its name, with its parts."""

    data: str
    children: list[Any]


class Word(NamedTuple):
    text: str  # in lower case
    column: int
    typed: str


Phrase = tuple[Word, ...]
Phrases = tuple[Phrase, ...]


class Throw(NamedTuple):
    faces: tuple[int, ...] | None
    hits: int | None


def typed(words: Sequence[Word]) -> str:
    """The words as the player spelled them."""
    text, end = "", words[0].column
    for word in words:
        text += (" " if word.column > end else "") + word.typed
        end = word.column + len(word.typed)
    return text


def fault(words: Sequence[Word], message: str, help: str = "") -> LineError:
    """An error that points at these words."""
    first, last = words[0], words[-1]
    return LineError(message, first.column, width=last.column + len(last.typed) - first.column, help=help)


def number_in(token: str) -> int:
    """The first number in a token such as `(24 IPCs)`; 0 in one such as `no hits`."""
    digits = _DIGITS.search(token)
    return int(digits[0]) if digits else 0


def faces_in(token: Token) -> tuple[int, ...]:
    faces = []
    for column, char in enumerate(token, token.column or 1):
        if char.isdecimal():
            if not 1 <= int(char) <= 6:
                raise LineError(f"a die cannot show {char}", column, help="write each die, from 1 to 6, as in 1 4 6")
            faces.append(int(char))
    return tuple(faces)


class _Leaves(Transformer[Token, Any]):
    def __default__(self, data: str, children: Any, meta: object) -> Node:
        return Node(str(data), children)

    def AMOUNT(self, token: Token) -> int:
        return number_in(token)

    def phrase(self, tokens: Sequence[Token]) -> Phrase:
        words: list[Word] = []
        for token in tokens:
            column = token.column or 1
            if token.isalpha() or token.isdecimal():
                words.append(Word(token.lower(), column, str(token)))
            else:
                words += (Word(part[0].lower(), column + part.start(), part[0]) for part in _PARTS.finditer(token))
        if not words:
            raise LineError(f"'{tokens[0]}' is no name or number", tokens[0].column or 1)
        return tuple(words)

    def list(self, phrases: Sequence[Phrase]) -> Phrases:
        return tuple(phrases)

    def dice(self, children: Sequence[Token]) -> tuple[int, ...]:
        return faces_in(children[0])

    def throw(self, children: Sequence[Any]) -> Throw:
        faces = children[0] if isinstance(children[0], tuple) else None
        return Throw(faces, number_in(children[-1]) if isinstance(children[-1], Token) else None)

    def lone_die(self, children: Sequence[Token]) -> Throw:
        return self.throw([faces_in(children[0]), *children[1:]])

    def _amount(self, children: Sequence[Token | int]) -> int:
        return number_in(str(children[0]))

    def _only(self, children: Sequence[Any]) -> Any:
        return children[0]

    saving = paying = balance = stake = dice_bought = _amount
    target = over = reason = payee = patron = stir = upshot = survivors = _only


_PARSER: LineParser[Node] = LineParser("axis_and_allies", _Leaves(), _LABELS, vocabulary=KEYWORDS)


@lru_cache(maxsize=4096)
def parse(text: str) -> Node:
    """Headings and many orders come back turn after turn, so the trees are kept, and must not be changed."""
    return _PARSER.parse(text)
