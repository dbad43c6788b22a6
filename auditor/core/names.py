"""Tells which names are one unit's: XXIV Pz, the 24th Panzer Corps and XXIV. Panzerkorps."""

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from auditor.core.sources import name_key
from auditor.core.spelling import Spellings

T = TypeVar("T")

_SHORT_FORMS = {
    "": "the inf infantry infanterie rifle",  # a corps is of infantry unless its name says otherwise
    "corps": "korps corp ak armeekorps",
    "army": "armee",
    "group": "gruppe gp grp",
    "division": "div",
    "hq": "hqs headquarters",
    "panzer": "pz pzr panzers tank tk armor armour armored armoured arm",
    "panzer corps": "pzk panzerkorps",
    "panzer group": "pzgp pzgrp panzergruppe",
    "panzer army": "pza panzerarmee ta",
    "panzergrenadier": "pzg pzgren",
    "motorized": "mot motorised",
    "mechanized": "mech mechanised",
    "cavalry": "cav",
    "mountain": "mtn gebirgs",
    "guards": "gd gds guard",
    "shock": "shk",
    "reserve": "res",
    "battlegroup": "kg bg kampfgruppe",
    "luftflotte": "lf lfl fleet",
    "army group": "ag heeresgruppe",
    "army group north": "agn",
    "army group centre": "agc",
    "army group south": "ags",
    "centre": "center central mitte",
    "north": "northern nord",
    "south": "southern sud",
    "east": "eastern",
    "west": "western",
    "north west": "nw northwest northwestern",
    "south west": "sw southwest southwestern",
    "german": "ger",
    "soviet": "sov russian",
    "finnish": "fin finn",
    "hungarian": "hun hung",
    "romanian": "rom rum rumanian roumanian",
    "italian": "ita ital",
    "ss panzer": "sspz",
    "guards army": "gda",
}
_MEANING = {short: full.split() for full, shorts in _SHORT_FORMS.items() for short in shorts.split()}
_AFTER_A_NUMBER = {"a": "army", "i": "infantry", "k": "corps"}  # as in 3A, 9i and 17k
_BESIDE_FRONT = {"n": "north", "s": "south", "e": "east", "w": "west"}
_ORDINALS = {
    word: str(number)
    for first, words in (
        (1, "first second third fourth fifth sixth seventh eighth ninth tenth"),
        (11, "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"),
    )
    for number, word in enumerate(words.split(), first)
}
_ROMAN = re.compile(r"(?=.)(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,3})")  # XXXX is how the Germans wrote 40
_ROMAN_VALUES = {"xc": 90, "xl": 40, "ix": 9, "iv": 4, "l": 50, "x": 10, "v": 5, "i": 1}
_PART = re.compile(r"(\d+)(?:st|nd|rd|th)\b|(\d+)|([^\W\d_]+)")

_SIZES = frozenset({"corps", "army", "group", "front", "division", "luftflotte", "hq", "battlegroup"})
_ALWAYS_HQS = frozenset({"group", "front", "luftflotte"})
_MOBILE = frozenset({"panzer", "motorized", "panzergrenadier", "mechanized"})  # one corps was often called by two
_NEVER_ARMIES = frozenset({"motorized", "mechanized"})
# A name with one of these is never that of a unit without it.
_MARKS = frozenset({"cavalry", "mountain", "guards", "shock", "ss", "air", "north", "south", "east", "west", "centre"})
_LAST_PANZER_ARMY = 6  # so "3rd Panzer" may be a corps or an army, while "24th Panzer" is a corps
_MOST_ALIKE = 50


class UnitKey(NamedTuple):
    """What a name says, whatever its spelling and the order of its words."""

    numbers: tuple[str, ...]
    words: frozenset[str]

    def may_be(self, other: "UnitKey") -> bool:
        """Whether one name says no more than the other, as "4th Army" does beside "4th Army HQ"."""
        if self.numbers != other.numbers:
            return False
        few, many = sorted(
            ({"panzer" if word in _MOBILE else word for word in key.words} for key in (self, other)), key=len
        )
        return few <= many and not (few and (many - few) & (_MARKS | _MOBILE))


@lru_cache(maxsize=4096)
def unit_key(name: str) -> UnitKey:
    """Equal for two names of one unit."""
    numbers: list[str] = []
    written: list[str] = []
    is_roman = False
    parts = _PART.findall(name_key(name))
    for ordinal, digits, word in parts:
        if word in _ORDINALS:
            numbers.append(_ORDINALS[word])
        elif not word:
            numbers.append((ordinal or digits).lstrip("0") or "0")
        elif not numbers and _ROMAN.fullmatch(word):
            is_roman = True
            numbers.append(str(sum(_ROMAN_VALUES[sign] for sign in re.findall("|".join(_ROMAN_VALUES), word))))
        else:
            written.append(_AFTER_A_NUMBER.get(word, word) if numbers else word)
    if "front" in written:
        written = [_BESIDE_FRONT.get(word, word) for word in written]
    words = {full for word in written for full in _MEANING.get(word, [word])}
    if numbers and not words & _SIZES:
        is_infantry = any(_MEANING.get(word) == [] and word != "the" for word in written)
        is_past_armies = len(numbers[0]) > 1 or int(numbers[0]) > _LAST_PANZER_ARMY
        if is_infantry or (is_roman and words) or words & (_MOBILE if is_past_armies else _NEVER_ARMIES):
            words.add("corps")
    words -= {"air"} if "luftflotte" in words else set()
    words -= {"army"} if "corps" in words else {"hq"} if words & _ALWAYS_HQS else set()
    return UnitKey(tuple(numbers), frozenset(words if words or numbers else [name_key(name)]))


class Names(Generic[T]):
    """Things by name. A thing may have several names, and each is found however it is spelt."""

    def __init__(self) -> None:
        self._as_spelt: dict[str, T] = {}
        self._by_key: dict[UnitKey, T] = {}
        self._by_clue: dict[Hashable, list[UnitKey]] = {}
        self._slips = Spellings[UnitKey]()

    def add(self, name: str, thing: T) -> None:
        """If another thing has the same key, each is still found by the very spelling that it was added under."""
        key = unit_key(name)
        self._as_spelt[_squeezed(name)] = thing
        if key not in self._by_key:
            self._by_key[key] = thing
            for clue in _clues(key):
                self._by_clue.setdefault(clue, []).append(key)
        self._slips.add(name, key)

    def remove(self, name: str) -> None:
        thing = self.find(name)
        if self._by_key.get(unit_key(name)) is thing:
            self._by_key.pop(unit_key(name), None)
        self._as_spelt.pop(_squeezed(name), None)

    def find(self, name: str) -> T | None:
        spelt = self.as_spelt(name)
        return self._by_key.get(unit_key(name)) if spelt is None else spelt

    def as_spelt(self, name: str) -> T | None:
        """Only letter case, accents, spaces and marks may differ."""
        return self._as_spelt.get(_squeezed(name))

    def alike(self, name: str) -> list[T]:
        """The things that a name may stand for: by saying more or less than theirs, or by a slip of typing."""
        key = unit_key(name)
        keys = [
            other for clue in _clues(key) for other in self._by_clue.get(clue, [])[-_MOST_ALIKE:] if key.may_be(other)
        ]
        keys += filter(None, [self._slips.meant_by(name)])
        return list({id(thing): thing for other in keys if (thing := self._by_key.get(other)) is not None}.values())


@lru_cache(maxsize=4096)
def _squeezed(name: str) -> str:
    return re.sub(r"(?<!\d)[\W_]+|[\W_]+(?![\W\d])", "", name_key(name)) or name


def _clues(key: UnitKey) -> Iterator[Hashable]:
    """Two names can be one only if they share their numbers or, having none, a word of their own."""
    yield from [key.numbers] if key.numbers else sorted(key.words - _SIZES - _MOBILE)
