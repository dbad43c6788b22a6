"""Looks up the powers, units, technologies and places that a player wrote, and never guesses between two."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from auditor.games.axis_and_allies.reader.edition import Edition, Spellings
from auditor.games.axis_and_allies.reader.phrases import Phrase, Word, fault, only_meaning, typed
from auditor.games.axis_and_allies.reader.statements import Place, Who
from auditor.games.axis_and_allies.reader.turn import Turn
from auditor.kit import did_you_mean, listed, name_key

Key = tuple[str, ...]

_SHORTEST_PREFIX = 3
_LONGEST_NAME = 4  # words
_MOST_STEPS = 40
_PIECES = re.compile(r"[^\W\d_]+|\d+")
_SEA_WORDS = frozenset({"sz", "sea", "zone", "seazone"})
# Words before a list of units, or after the units of a roll, that tell nothing more.
_VERBS = "move, moves, moved, send, sends, fly, flies, sail, sails, march, bring, load, loads, unload, unloads"
_ASIDES = "i, we, then, also, new, attacking, defending, supported, unsupported, first, strike, again, units, dice"
_IDLE = frozenset(f"{_VERBS}, {_ASIDES}".split(", "))
_SAME = {"northern": "north", "southern": "south", "eastern": "east", "western": "west"}


def _key(text: str) -> Key:
    return tuple(_SAME.get(piece, piece) for piece in _PIECES.findall(name_key(text)))


def _text(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


class Glossary:
    """One kind of name, such as the unit types. Plurals, case, spaces and punctuation mean nothing."""

    def __init__(self, kind: str, spellings: Spellings) -> None:
        self._kind = kind
        self._spellings = spellings
        self._names: defaultdict[str, set[str]] = defaultdict(set)
        for name, others in spellings.items():
            for spelling in (name, *others):
                self._names["".join(_key(spelling))].add(name)
        self._named = cache(self._search)

    def meanings(self, words: Sequence[Word]) -> set[str]:
        return self._named(_text(words))

    def _search(self, text: str) -> set[str]:
        key = "".join(_key(text))
        return self._names.get(key) or self._names.get(key.removesuffix("s") if len(key) > 2 else key) or set()

    def find(self, words: Sequence[Word]) -> str | None:
        meanings = self.meanings(words)
        return only_meaning(words, meanings) if meanings else None

    def get(self, words: Sequence[Word]) -> str:
        if name := self.find(words):
            return name
        raise fault(words, f"'{typed(words)}' is no {self._kind} of this game", self.hint(typed(words)))

    def leading(self, words: Sequence[Word]) -> int:
        """How many of the first words make a name; 0 if they make none."""
        sizes = range(min(_LONGEST_NAME, len(words)), 0, -1)
        return next((size for size in sizes if words[size - 1].text != "-" and self.meanings(words[:size])), 0)

    def hint(self, text: str) -> str:
        known = [spelling for name, others in self._spellings.items() for spelling in (name, *others)]
        usual = [others[0] for others in self._spellings.values()]
        near = did_you_mean(text, (spelling for spelling in known if len(spelling) > 1))
        return near or (f"write {listed(usual, 'or')}" if usual else "")


class Atlas:
    """The places. A name may be cut short, word by word, and a sea zone may be named for its coast."""

    def __init__(self, edition: Edition) -> None:
        self._territories = edition.board.territories
        self._spellings = edition.places
        self._keys: dict[bool, list[tuple[Key, str]]] = {False: [], True: []}  # by whether they are sea zones
        self._exact: defaultdict[tuple[bool, str], set[str]] = defaultdict(set)
        for name, others in edition.places.items():
            water = self._territories[name].water
            for spelling in (name, *others):
                bare = tuple(piece for piece in _key(spelling) if piece not in _SEA_WORDS)
                self._keys[water].append((bare, name))
                self._exact[water, "".join(bare)].add(name)
        self.named = cache(self._search)

    def place(self, words: Phrase) -> Place:
        text, chain = _text(words), self._chain(words)
        steps = () if chain == [words] else tuple(map(self.place, chain))
        return Place(words, self.named(text), self.named(text, afloat=True), steps, self._nearest)

    def meanings(self, words: Phrase) -> set[str]:
        return self.named(_text(words))

    def is_spelt(self, text: str) -> bool:
        """Whether this is a land's whole name, or one of its short forms."""
        return (False, "".join(_key(text))) in self._exact

    def _chain(self, words: Phrase) -> list[Phrase]:
        """Split `Rus-Cau-Ukr` into its places, keeping whole a name that has a hyphen of its own."""
        cuts = [index for index, word in enumerate(words) if word.text == "-"]
        if len(cuts) > _MOST_STEPS:
            raise fault(words, f"a route may have at most {_MOST_STEPS} steps")
        if not cuts or self.meanings(words):
            return [words]
        cut = next((cut for cut in reversed(cuts) if self.meanings(words[:cut])), cuts[0])
        return [part for side in (words[:cut], words[cut + 1 :]) if side for part in self._chain(side)]

    def _search(self, text: str, *, afloat: bool = False) -> set[str]:
        key = _key(text)
        bare = tuple(piece for piece in key if piece not in _SEA_WORDS)
        if not bare:
            return set()
        land, sea = (self._exact.get((water, "".join(bare)), set()) for water in (False, True))
        if bare != key:
            return sea or self._seas_off(land) or self._begun(bare, True) or self._seas_off(self._begun(bare, False))
        if afloat and (sea or self._seas_off(land)):
            return sea or self._seas_off(land)
        if not land:
            land, sea = self._begun(bare, False), sea or self._begun(bare, True)
        if not land or (afloat and sea and sea <= self._seas_off(land)):
            return sea
        return land | (sea - self._seas_off(land))

    def _begun(self, key: Key, water: bool) -> set[str]:
        joined = "".join(key)
        if len(joined) < _SHORTEST_PREFIX or key[-1].isdecimal():
            return set()
        return {
            name
            for spelling, name in self._keys[water]
            if "".join(spelling).startswith(joined)
            or (len(key) <= len(spelling) and all(map(str.startswith, spelling, key)))
        }

    def _seas_off(self, coasts: Iterable[str]) -> set[str]:
        return {zone for name in coasts for zone in self._territories[name].neighbours if self._territories[zone].water}

    def _nearest(self, text: str) -> str:
        known = [name.removesuffix(" S.S.R.") for name in self._spellings]
        for name, others in self._spellings.items():
            known += [f"{other} SZ" if self._territories[name].water else other for other in others]
        return did_you_mean(text, known) or "write the name as the board has it, or its first letters"


class Names:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.powers = Glossary("power", edition.powers)
        self.sides = Glossary("side", edition.sides)
        self.units = Glossary("unit", edition.units)
        self.techs = Glossary("technology", edition.techs)
        self.places = Atlas(edition)

    def place(self, words: Phrase) -> Place:
        telling = [word for word in words if word.text not in _IDLE]
        return self.places.place(words)._replace(idle=not telling or bool(self.powers.meanings(telling)))

    def who(self, words: Phrase, turn: Turn) -> Who:
        if power := self.powers.find(words):
            return Who(words, power)
        role = _text(words).removesuffix("s")
        side = self.sides.find(words) or (role if role in ("attacker", "defender") else None)
        place = self.places.place(words) if not side and self.places.meanings(words) else None
        victor = next(filter(None, (self.edition.victors.get(word.text) for word in words)), None)
        neutral, rebels = self.neutral(words, turn), self.are_rebels(words)
        is_writer = words[0].text in ("i", "we") and _IDLE.issuperset(word.text for word in words)
        return Who(words, None, side, neutral, place, rebels, victor, self.powers.hint, is_writer)

    def neutral(self, words: Phrase, turn: Turn) -> str | None:
        """The neutral whose army these words name, if they name no power."""
        peoples, last = self.edition.peoples, words[-1].text
        if self.powers.meanings(words):
            return None
        if last in peoples:
            return peoples[last]
        fight = turn.fight if last in ("neutral", "neutrals") else None
        lands = {fight.territory} if fight else self.places.meanings(words)
        lands = lands & {turn.scene or (turn.fight and turn.fight.territory)} or lands  # `Bel`, in Belgium's battle
        return min(lands) if len(lands) == 1 and min(lands) in peoples.values() else None

    def are_rebels(self, words: Phrase) -> bool:
        return any(word.text in self.edition.rebels for word in words)
