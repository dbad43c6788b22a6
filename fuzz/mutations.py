"""Changes that keep most of a file readable, so that the replay and the rules are reached as well as the parser."""

import re
from random import Random

_NUMBER = re.compile(r"\d+")
_NAME = re.compile(r"[A-Z]\w*(?: [A-Z]\w*)*")
_WORD = re.compile(r"\w+")
_PHRASE = re.compile(r"[^,;:>=\n]+")
_QUOTED = re.compile(r'"[^"\n]*"')
_ODD_NUMBERS = (
    "0",
    "0",
    "1",
    "1",
    "2",
    "6",
    "7",
    "13",
    "99",
    "999",
    "999999",
    "2147483648",
    "-1",
    "9" * 4400,
    "\u0663",
)
_ODD_TEXTS = ("", "", " ", "\0", "\xb2", "\u0130", "\xdf", "\u017f", "\u212a", "\U0001f600", "'", '"', "(", "\\", "\n")


class TextMutator:
    """Swaps lines, phrases, names and numbers within a text, or with those of other texts of its kind."""

    def __init__(self, donors):
        self._donors = [text.decode(errors="replace") for text in donors]

    def __call__(self, data: bytes, dice: Random) -> bytes:
        text = data.decode(errors="replace")
        for _ in range(dice.choice((1, 1, 2, 3, 6))):
            donor = dice.choice((text, dice.choice(self._donors)))
            text = dice.choice((_change_lines, _change_token))(text, donor, dice)
        return text.encode()


def _change_lines(text, donor, dice):
    lines, given = text.split("\n"), donor.split("\n")
    start, given_start = dice.randint(1, len(lines)), dice.randrange(len(given))
    taken = given[given_start : given_start + dice.choice((0, 1, 1, 1, 2, 8))]
    lines[start : start + dice.choice((0, 0, 1, 1, 3))] = taken
    return "\n".join(lines)


def _change_token(text, donor, dice):
    kind = dice.choice((_NUMBER, _NUMBER, _NAME, _NAME, _WORD, _PHRASE, _QUOTED))
    places = list(kind.finditer(text))
    if not places:
        return text
    old = dice.choice(places)
    odd = _ODD_NUMBERS if kind is _NUMBER else (*_ODD_TEXTS, old[0].upper(), old[0].lower(), f"{old[0]},{old[0]}")
    new = dice.choice(odd if dice.random() < (0.6 if kind is _NUMBER else 0.15) else kind.findall(donor) or odd)
    if kind is not _NUMBER and dice.random() < 0.1:
        return text.replace(old[0], new, 20)
    return text[: old.start()] + new + text[old.end() :]


def change_bytes(data: bytes, dice: Random) -> bytes:
    """Overwrites a byte or a back-reference with another from the same file, which mostly keeps lengths right."""
    mutant = bytearray(data)
    references = [found.start() for found in re.finditer(rb"q\0~..", data, re.DOTALL)]
    for _ in range(dice.choice((1, 1, 2, 4)) if data else 0):
        if references and dice.random() < 0.6:
            at, other = dice.choices(references, k=2)
            mutant[at : at + 5] = data[other : other + 5]
        else:
            mutant[dice.randrange(len(data))] = dice.choice((0, 0xFF, dice.randrange(256), dice.choice(data)))
    return bytes(mutant)
