"""Parses a line into a tree whose leaves are phrases, numbers and dice, each with its column."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from auditor.games.axis_and_allies.reader.idiom import plain
from auditor.kit import GRAMMARS, LineError, LineParser, Token, Transformer, Tree, column_of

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
    "RUN": "dice such as 1 4 6",
    "LOOSE_FACES": "dice such as 1 4 6",
    "SUM": "dice such as 1 4 6",
    "LEFT_OVER": "'saves'",
    "IN_HAND": "'total'",
    "_AT_SIGN": "'at'",
    "_SUCCESSES": "the end of the line",
    "_LANDING": "'land'",
    "_VERSUS": "'v.'",
}
_KEYWORDS = (
    "round, buy, repair, research, develop, bid, place, collect, pay, has, battle, raid, kamikaze, escort, carrying, "
    "rolls, bombards, bombs, intercepts, aims, attacks, defends, loses, retreats, submerges, takes, holds, wins, "
    "entrain, mobilizes, invest, revolts, raise, revolution, victory, setup, position, combat move, noncombat move"
)
KEYWORDS = tuple(_KEYWORDS.split(", "))
_MODELS = {
    r"buy|purchase": "buy 4 inf, 2 arm (22), save 3",
    r"repair": "repair 1 bb North Sea: 3 4, pay 7",
    r"research|tech": "research 2 dice: 6 3",
    r"place": "place 3 inf in Germany, 1 trn in Baltic",
    r"collect|income": "collect 32, total 35",
    r"roll|bomb(?:s|ard)|hit": "Germany rolls 3 inf: 1 4 6; 2 arm: 3 5",
    r"los[est]": "Russia loses 2 inf, 1 arm",
    r"retreat": "Germany retreats to EEu",
    r"take|capture": "Germany takes Karelia with 2 arm",
    r"battle\b": "battle Karelia",
    r"round|turn": "round 2, Germany",
    r"from\b|to\b|\w *-*>": "3 inf, 2 arm EEu > Kar",
}
"""By a word that shows what a line is meant to say, a line that says such a thing."""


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
    for column, char in enumerate(token, column_of(token)):
        if char.isdecimal():
            if not 1 <= int(char) <= 6:
                raise LineError(f"a die cannot show {char}", column, help="write each die, from 1 to 6, as in 1 4 6")
            faces.append(int(char))
    return tuple(faces)


class _Leaves(Transformer[Token, Any]):
    def AMOUNT(self, token: Token) -> int:
        return number_in(token)

    def phrase(self, tokens: Sequence[Token]) -> Phrase:
        words: list[Word] = []
        for token in tokens:
            column = column_of(token)
            if token.isalpha() or token.isdecimal():
                words.append(Word(token.lower(), column, str(token)))
            else:
                words += (Word(part[0].lower(), column + part.start(), part[0]) for part in _PARTS.finditer(token))
        if not words:
            raise LineError(f"'{tokens[0]}' is no name or number", column_of(tokens[0]))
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

    def loose_dice(self, children: Sequence[Token]) -> Throw:
        return self.throw(children) if children[0].type == "HITS" else self.lone_die(children)

    def balance(self, children: Sequence[Token]) -> int:
        return int(_DIGITS.findall(children[0])[-1])

    def site_first(self, children: Sequence[Any]) -> Tree:
        who, sites, units = children
        if sites[1:]:
            raise fault(sites[1], "units are placed in one territory at a time", "give each its own line")
        return Tree("place", [who, units, sites[0]])

    def _amount(self, children: Sequence[Token | int]) -> int:
        return number_in(str(children[0]))

    def _only(self, children: Sequence[Any]) -> Any:
        return children[0]

    added_dice = dice
    saving = paying = stake = dice_bought = _amount
    target = site = captor = over = reason = payee = patron = stir = upshot = survivors = _only


_PARSER: LineParser[Tree] = LineParser(GRAMMARS / "axis_and_allies.lark", _Leaves(), _LABELS, vocabulary=KEYWORDS)


@lru_cache(maxsize=4096)
def parse(text: str) -> Tree:
    """Headings and many orders come back turn after turn, so the trees are kept, and must not be changed."""
    try:
        return _PARSER.parse(plain(text))
    except LineError as error:
        models = (model for words, model in _MODELS.items() if re.search(rf"(?i)\b(?:{words})", text))
        if not error.help and (model := next(models, None)):
            error.help = f"write it as in `{model}`"
        raise
