"""The parts of a statement: words with their columns, and the names that they make.

The parser gives a `Who`, a `Place`, a `Target` or a `UnitList` only its words. The resolver fills in what they mean.
A name that means nothing, or two things, is an error only once it is asked for: a line may hold words that nothing
needs, and its first fault is the one to report.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Forces, Units
from auditor.kit import LineError, Token, column_of, listed

AIRCRAFT = "aircraft"
_MOST_LISTED = 6
_NOTHING = frozenset({"nothing", "none", "empty", "mt", "nil"})


class WholeLineError(LineError):
    """An error with no words to point at. The reader points it at the whole line."""

    def __init__(self, message: str, help: str = "") -> None:
        super().__init__(message, help=help)


class Word(NamedTuple):
    text: str  # in lower case
    column: int
    typed: str


Phrase = tuple[Word, ...]
Phrases = tuple[Phrase, ...]
Faces = tuple[int, ...]


class Place(NamedTuple):
    words: Phrase
    ashore: Set[str] = frozenset()
    afloat: Set[str] = frozenset()  # what they mean for a ship, to which "Japan" is the sea zone of that name
    steps: tuple["Place", ...] = ()  # the places in `Rus-Cau-Ukr`
    hint: Callable[[str], str] = lambda text: ""

    def one(self, *, afloat: bool = False) -> str:
        meanings = self.afloat if afloat else self.ashore
        if not meanings:
            raise fault(self.words, f"'{typed(self.words)}' is no place on this board", self.hint(typed(self.words)))
        return only_meaning(self.words, meanings)

    def route(self) -> tuple["Place", ...]:
        return self.steps or (self,)


class Who(NamedTuple):
    """Words where a power may stand. Some statements take a side, a neutral, a place or rebels in its stead."""

    words: Phrase
    power: str | None = None
    side: str | None = None  # an alliance, "attacker" or "defender"
    neutral: str | None = None
    place: Place | None = None
    rebels: bool = False
    hint: Callable[[str], str] = lambda text: ""

    def one(self) -> str:
        if self.power is None:
            raise fault(self.words, f"'{typed(self.words)}' is no power of this game", self.hint(typed(self.words)))
        return self.power


class Target(NamedTuple):
    words: Phrase
    name: str = ""  # a unit type, AIRCRAFT or "kamikaze"


class Stack(NamedTuple):
    """Units of one type, as one item of a list gives them."""

    unit: str
    number: int
    words: Phrase
    owner: str | None
    damaged: bool  # `1 damaged bb`: it is so already
    hit: bool  # `1 bb damaged`: it becomes so
    counted: bool  # false where no number is written, and one unit is assumed
    rebel: bool
    place: Place | None = None  # the words after it, or after the first stack further on in the list that has any


class UnitList(NamedTuple):
    phrases: Phrases = ()
    placed: bool = False  # whether the words after a unit may be a place
    found: Sequence[Stack] | LineError = ()

    @property
    def stacks(self) -> Sequence[Stack]:
        if isinstance(self.found, LineError):
            raise self.found
        return self.found


def units_of(stacks: Iterable[Stack]) -> Units:
    units: Units = {}
    for stack in stacks:
        units[stack.unit] = units.get(stack.unit, 0) + stack.number
    return units


def damaged_in(stacks: Iterable[Stack]) -> list[Stack]:
    return [stack for stack in stacks if stack.damaged or stack.hit]


def forces_of(stacks: Iterable[Stack], owner: str) -> Forces:
    """By owner; a stack that names none is `owner`'s."""
    forces: Forces = {}
    for stack in stacks:
        units = forces.setdefault(stack.owner or owner, {})
        units[stack.unit] = units.get(stack.unit, 0) + stack.number
    return forces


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
