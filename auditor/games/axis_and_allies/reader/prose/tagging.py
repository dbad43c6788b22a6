"""Gives each run of a line's tokens its class, for the grammar: a name of the edition, or a word of the vocabulary."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from auditor.games.axis_and_allies.reader.phrases import Word
from auditor.games.axis_and_allies.reader.prose.neighbours import COLLECTIVES, settled
from auditor.games.axis_and_allies.reader.prose.parts import Part, UnknownWord, WordError, classes, first_of, spanning
from auditor.games.axis_and_allies.reader.prose.vocabulary import MEANINGS, VALUES
from auditor.games.axis_and_allies.reader.resolve.names import Names
from auditor.kit import PostLex, Token, column_of, did_you_mean, token_at

_LONGEST = 7  # tokens of a name or a phrase
_MOST_TOKENS = 250
_MOST_DIGITS = 30
_TERMINALS = classes("number ordinal face times unit trait name from to in via off no hit ipc round dice")
_SEA = classes("sz sea zone seazone")
# Words of the vocabulary that names have in them too.
_IN_NAMES = _SEA | classes("of new n w north east south west aircraft coast harbor harbour island islands")
_IN_NAMES |= classes("empire kingdom national")
_LABELS = classes("item step phase part section point")
_ENDINGS = {"st": "ordinal", "nd": "ordinal", "rd": "ordinal", "th": "ordinal", "s": "face"}
_LANDS = {"chinese": "china", "finnish": "finland", "norwegian": "norway", "polish": "poland", "scottish": "scotland"}
_RETRACTIONS = ("instead", "cancel", "unless", "except", "ignore", "scratch", "otherwise", "if")
_APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"


class Tagger(PostLex):
    """A token that it gives Lark has a `Part` for its value."""

    always_accept = ("WORD", "DIGITS", "MARK")

    def __init__(self, names: Names) -> None:
        self._names = names

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        words = [Part("", Word(each.lower().replace(_APOSTROPHE, "'"), column_of(each), str(each))) for each in stream]
        if len(words) > _MOST_TOKENS:
            raise UnknownWord(words[0])
        for part in settled(list(self._parts(self._unnumbered(words)))):
            terminal = part.kind.upper() if part.kind in _TERMINALS else "SIGN"
            token = token_at(terminal, part.word.typed, part.word.column - 1)
            token.value = part
            yield token

    def _unnumbered(self, words: list[Part]) -> list[Part]:
        """The line without its number in a list: `2.`, `b)`, `(3)`, `IV.`, `2.1`, `Item 4:`. `E. Europe` has none."""
        if words[3:] and words[0].text in _LABELS and words[1].text.isdecimal() and not words[2].text.isalnum():
            return words[3:]
        dotted = [word.text for word in takewhile(lambda word: word.text.isdecimal() or word.text == ".", words[:3])]
        if dotted[1:2] == ["."] and dotted[2:] and all(a.touches(b) for a, b in pairwise(words[:3])):
            return self._unnumbered(words[2:]) if first_of(words[3:]).text in (".", ")") else words[3:]
        rest = words[1:] if first_of(words).text == "(" else words
        if len(rest) < 3 or rest[1].text not in (".", ")"):
            return words
        label, mark, following = (word.text for word in rest[:3])
        is_bearing = label in "nsew" and following.isalpha() and self._names.places.named(f"{label} {following}")
        is_letter = len(label) == 1 and label.isalpha() and (mark == ")" or not (is_bearing or label == "u"))
        return rest[2:] if label.isdecimal() or is_letter or not label.strip("ivx") else words

    def _parts(self, words: Sequence[Part]) -> Iterator[Part]:
        at = 0
        while at < len(words):
            is_counted = at > 0 and words[at - 1].text.isdecimal() and words[at - 1].touches(words[at])
            initial = self._initial(words[at]) if is_counted or words[at].word.typed == "WE" else None
            part, size = (initial, 1) if initial else self._longest(words[at : at + _LONGEST])
            if part.kind == "because":
                size += self._reason(words[at + size :])
            else:
                yield part
            at += size

    def _initial(self, word: Part) -> Part | None:
        """The `i` of `3i`, and the `WE` of Western Europe, which anywhere else are words."""
        if unit := self._names.edition.initials.get(word.text):
            return word._replace(kind="unit").with_name(unit)
        if word.text in ("a", "b", "t"):  # Each could be several units.
            raise UnknownWord(word)
        return self._named([word]) if len(word.text) < 3 else None

    def _longest(self, words: Sequence[Part]) -> tuple[Part, int]:
        if words[0].text.isdecimal():
            return _figure(words)
        for size in range(len(words), 0, -1):
            run = words[:size]
            phrase = " ".join(word.text for word in run if word.text != "-" or word in (run[0], run[-1]))
            if meaning := MEANINGS.get(phrase):
                return Part(meaning, spanning(run), VALUES.get(phrase)), size
            if _may_be_name(run, first_of(words[size:])) and (part := self._named(run)):
                return part, size
        return _mark(words[0]), 1

    def _named(self, run: Sequence[Part]) -> Part | None:
        names, word = self._names, spanning(run)
        text = word.text.replace(_APOSTROPHE, "'").removesuffix("'s")
        name = word._replace(text=text)
        if names.units.meanings([name]) and run[-1].text != "s":  # `1 tank S Europe`
            return Part("unit", word, name=name)
        if names.powers.meanings([name]) or text in names.edition.peoples or alliance_named(names, text):
            return Part("name", word, name=name)
        stems = [text.removesuffix(ending) for ending in ("n", "an", "ian") if len(text) > 5]  # `Libyan`
        place = next(filter(names.places.named, (_LANDS.get(text, text), *stems)), None)
        return Part("name", word).with_name(place) if place else None

    def _reason(self, words: Sequence[Part]) -> int:
        """How many words follow `because`, up to a pause. No order can hide there without a name or a number."""
        reason = list(takewhile(lambda word: MEANINGS.get(word.text) not in ("stop", "pause"), words))
        for word in reason:
            meaning = MEANINGS.get(word.text)
            is_figure = word.text.isdecimal() or meaning in ("number", *COLLECTIVES)
            if is_figure or word.text.startswith(_RETRACTIONS) or (not meaning and self._named([word])):
                raise WordError(word.word, "stands in a reason, and may be an order", "start a remark with #")
        return len(reason)


def alliance_named(names: Names, text: str) -> str | None:
    return None if text == "central" else names.edition.victors.get(text.removesuffix(" powers"))


def _figure(words: Sequence[Part]) -> tuple[Part, int]:
    """`3`, `3rd` or `3s`."""
    digits, ending = words[0], first_of(words[1:])
    if len(digits.text) > _MOST_DIGITS:
        raise UnknownWord(digits)
    if ending.text in _ENDINGS and digits.touches(ending):
        return Part(_ENDINGS[ending.text], spanning(words[:2]), int(digits.text)), 2
    return Part("number", digits.word, int(digits.text)), 1


def _mark(mark: Part) -> Part:
    text = mark.text
    if text.endswith(">"):
        return mark._replace(kind="to")
    if text.startswith(("<-", "\N{LEFTWARDS ARROW}")):
        return mark._replace(kind="colon")
    if text[0] in "-.":
        return mark._replace(kind=MEANINGS[text[0]])
    if len(text) == 1 and "FACE" in unicodedata.name(text, "").split():  # an emoji
        return mark._replace(kind="idle")
    alike = (word for word in MEANINGS if word[0] == text[0] and word.isalpha())
    raise UnknownWord(mark, did_you_mean(text, alike, most=1) if len(text) > 4 else "")


def _may_be_name(run: Sequence[Part], following: Part) -> bool:
    """Names may be cut short, so words that mean something else must be kept out of them."""
    texts = [word.text for word in run]
    if len(texts) == 1 == len(texts[0]):
        return texts[0] in "gbjo" and (following.text.isdecimal() or run[0].word.typed.isupper())  # `G2`, `J loses`
    if texts[-1].isdecimal():
        return len(texts) > 1 and _SEA.issuperset(texts[:-1])
    if not (texts[0][0].isalpha() and texts[-1][0].isalpha()) or "of" in (texts[0], texts[-1]):
        return False
    if len(texts) == 3 and len(texts[0]) == 1 and texts[1] in "-/":  # `U-boat`
        return True
    return all(_may_be_in_name(text, before) for before, text in pairwise(["", *texts]))


def _may_be_in_name(text: str, before: str) -> bool:
    is_joint = text in "-/" or (text == "." and len(before) < 3)
    return is_joint or text in _IN_NAMES or (text[0].isalpha() and text not in MEANINGS)
