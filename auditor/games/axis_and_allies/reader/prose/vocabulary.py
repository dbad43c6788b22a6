"""The words of words.txt, and the numbers, each with its meaning."""

from collections.abc import Iterator
from pathlib import Path

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_FACES = "ones twos threes fours fives sixes"


def _counted(words: str) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), 1)}


def _numbers() -> dict[str, int]:
    small, tens = _counted(_SMALL), {word: 10 * (place + 1) for word, place in _counted(_TENS).items()}
    compound = {f"{ten} {one}": tens[ten] + small[one] for ten in tens for one in list(small)[:9]}
    return small | tens | compound | {"a pair of": 2, "pair of": 2, "a brace of": 2, "a dozen": 12, "half a dozen": 6}


def _inflected(stem: str, rest: str) -> list[str]:
    """More forms than English has, such as `buyed`, which does no harm."""
    roots = (stem.removesuffix("e"), stem + stem[-1], f"{stem[:-1]}i" if stem[-1] == "y" else stem)
    return [f"{stem}s{rest}", *[root + ending + rest for root in roots for ending in ("es", "ed", "ing")]]


def _rows() -> Iterator[tuple[str, list[str]]]:
    text = Path(__file__).with_name("words.txt").read_text(encoding="utf-8")
    for row in text.replace("\n    ", " ").splitlines():
        if row and not row.startswith("#"):
            meaning, _, phrases = row.partition(": ")
            yield meaning, ["," if phrase == '","' else phrase for phrase in phrases.split(", ")]


def _meanings() -> dict[str, str]:
    """A form that is written out, as `killed` is, outranks one that is derived."""
    derived: dict[str, str] = {}
    written: dict[str, str] = {}
    for meaning, phrases in _rows():
        for phrase in phrases:
            stem, inflects, rest = phrase.partition("+")
            if stem and inflects:
                derived.update(dict.fromkeys(_inflected(stem, rest), meaning))
            written[stem + rest if stem else phrase] = meaning
    return derived | written | {word: meaning for meaning, words in _FIGURES.items() for word in words}


_FIGURES = {
    "number": _numbers(),
    "ordinal": _counted(_ORDINALS) | {"opening": 1},
    "face": _counted(_FACES),
    "times": {"once": 1, "twice": 2, "thrice": 3},
}
VALUES = {word: value for words in _FIGURES.values() for word, value in words.items()}
MEANINGS = _meanings()
