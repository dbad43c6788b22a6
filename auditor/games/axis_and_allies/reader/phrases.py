"""The words of a line, with their columns, and the errors that point at them."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from auditor.kit import LineError, Token, column_of, listed

_MOST_LISTED = 6
_NOTHING = frozenset({"nothing", "none", "empty", "mt", "nil"})


class WholeLineError(LineError):
    """An error with no words to point at. The reader points it at the whole line."""

    def __init__(self, message: str, help: str = "") -> None:
        super().__init__(message, help=help)


class HeadingError(WholeLineError):
    """A turn may have begun, and whose it is cannot be told."""


class Word(NamedTuple):
    text: str  # in lower case
    column: int
    typed: str


Phrase = tuple[Word, ...]
Phrases = tuple[Phrase, ...]
Faces = tuple[int, ...]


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


def only_meaning(words: Sequence[Word], meanings: Set[str]) -> str:
    if len(meanings) == 1:
        return min(meanings)
    names = sorted(meanings)
    shown = names if len(names) <= _MOST_LISTED else [*names[:_MOST_LISTED], "others"]
    raise fault(words, f"'{typed(words)}' could mean {listed(shown, 'or')}", "write enough of the name to tell which")


def without(words: Phrase, *openers: str) -> Phrase:
    """The words, less a first one such as `in`."""
    return words[1:] if words[1:] and words[0].text in openers else words


def is_nothing(phrases: Phrases) -> bool:
    return len(phrases) == 1 and len(phrases[0]) == 1 and phrases[0][0].text in _NOTHING


def is_plural(unit: str) -> bool:
    return unit.endswith("s") and len(unit) > 2 and unit not in ("trans", "crs")


def money_in(words: Phrase) -> int | None:
    """The amount in `32` or `32 IPCs`."""
    amount, *rest = (word.text.rstrip(".") for word in without(words, "cash", "has"))
    is_money = amount.isdecimal() and len(amount) <= 6 and " ".join(rest) in ("", "ipc", "ipcs", "pu", "pus")
    return int(amount) if is_money else None


def faces_in(token: Token) -> Faces:
    faces = []
    for column, char in enumerate(token, column_of(token)):
        if char.isdecimal():
            if not 1 <= int(char) <= 6:
                raise LineError(f"a die cannot show {char}", column, help="write each die, from 1 to 6, as in 1 4 6")
            faces.append(int(char))
    return tuple(faces)
