"""The parts of a line of prose, and the ways in which they can fail to make a statement."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from auditor.games.axis_and_allies.reader.phrases import Word
from auditor.kit import LineError

PARTIES = ("me", "you", "they", "attacker", "defender")
PAUSES = ("pause", "and", "stop", "colon", "dash")


class Part(NamedTuple):
    """A word or a phrase. Its kind is a meaning of words.txt, or a rule of the grammar."""

    kind: str
    word: Word
    number: int | None = None
    name: Word | None = None  # of a place, a power or a unit
    traits: tuple["Part", ...] = ()  # what is said of a stack, such as whose it is

    @property
    def text(self) -> str:
        return self.word.text

    def is_said(self, *kinds: str) -> bool:
        """Whether it has such a trait."""
        return has(self.traits, *kinds)

    def with_trait(self, kind: str) -> "Part":
        return self._replace(traits=(*self.traits, Part(kind, self.word)))

    def with_name(self, text: str) -> "Part":
        return self._replace(name=self.word._replace(text=text))

    def touches(self, following: "Part") -> bool:
        return self.word.column + len(self.word.typed) == following.word.column


NOTHING = Part("", Word("", -1, ""))  # what stands beyond either end of a line


class Spot(NamedTuple):
    """A part among its neighbours."""

    part: Part
    earlier: Sequence[Part]
    rest: Sequence[Part]

    @property
    def before(self) -> Part:
        return self.earlier[-1] if self.earlier else NOTHING

    @property
    def after(self) -> Part:
        return self.rest[0] if self.rest else NOTHING


def spots(parts: Sequence[Part]) -> list[Spot]:
    return [Spot(part, parts[:at], parts[at + 1 :]) for at, part in enumerate(parts)]


def classes(kinds: str) -> frozenset[str]:
    return frozenset(kinds.split())


def has(parts: Iterable[Part], *kinds: str) -> bool:
    return any(part.kind in kinds for part in parts)


def kinds_in(parts: Iterable[Part]) -> set[str]:
    return {part.kind for part in parts}


def spoken(parts: Iterable[Part]) -> list[Part]:
    return [part for part in parts if part.kind not in PAUSES]


def first_of(parts: Iterable[Part]) -> Part:
    return next(iter(parts), NOTHING)


def names_site(parts: Iterable[Part], *prepositions: str) -> bool:
    return any(part.kind in prepositions and part.name for part in parts)


def spanning(parts: Sequence[Part]) -> Word:
    start, typed = parts[0].word.column, ""
    for part in parts:
        typed = typed.ljust(part.word.column - start) + part.word.typed
    return Word(typed.lower(), start, typed)


class WordError(LineError):
    """`complaint` follows the words, which idle ones may have left gaps in."""

    def __init__(self, word: Word, complaint: str, help: str = "") -> None:
        quoted = " ".join(word.typed.split())
        super().__init__(f"'{quoted}' {complaint}", max(1, word.column), width=len(word.typed) or 1, help=help)


class Stray(WordError):
    """A part for which its statement has no use."""

    def __init__(self, part: Part, help: str = "") -> None:
        super().__init__(part.word, "is not understood here", help or "start a remark with #")


class UnknownWord(Stray):
    """A word that is neither a name nor in the vocabulary."""


class Barred(WordError):
    """Words that make of a statement a correction, an exception, or news of another turn."""

    def __init__(self, part: Part) -> None:
        help = "write only what holds for this turn, and start a remark with #"
        super().__init__(part.word, "may change what the line means", help)


class Ambiguous(WordError):
    """Words that could mean two things. The message offers both."""

    def __init__(self, word: Word, readings: str, help: str) -> None:
        super().__init__(word, f"could be {readings}", help)


class Clause:
    """The parts of one statement. Whoever reads it takes those that it has a use for, and none may be left."""

    def __init__(self, topic: str, parts: Iterable[Part]) -> None:
        self.topic, self.parts = topic, list(parts)
        self.word = spanning(self.parts)
        self.whole = Part(topic, self.word)

    def has(self, *kinds: str) -> bool:
        return has(self.parts, *kinds)

    def take_if(self, wanted: Callable[[Part], object]) -> list[Part]:
        taken = [part for part in self.parts if wanted(part)]
        self.parts = [part for part in self.parts if part not in taken]
        return taken

    def take(self, *kinds: str) -> list[Part]:
        return self.take_if(lambda part: part.kind in kinds)

    def one(self, *kinds: str, named: bool = False) -> Part | None:
        """The first of these kinds. If `named`, the first with a name, as `in Karelia` has and `in` has not."""
        found = next((part for part in self.parts if part.kind in kinds and (part.name or not named)), None)
        self.take_if(lambda part: part is found)
        return found

    def finish(self, idle: Iterable[str] = ()) -> None:
        """`idle` are the kinds that add nothing to this statement, so long as they name nothing."""
        for part in self.parts:
            if part.name or part.kind not in (*idle, *PAUSES):
                raise Stray(part)
