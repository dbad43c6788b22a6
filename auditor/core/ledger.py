"""How far each fact of a game can be trusted.

A game's state holds the values. The ledger holds what is wrong with them, and a fact that it does not mention is sure.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from auditor.core.events import Located
from auditor.core.findings import Finding


class Standing(IntEnum):
    """From the best to the worst."""

    SURE = 0
    CONTESTED = 1  # changed with no cause in the log, or stated by a side that it does not belong to
    IN_DOUBT = 2  # expected, stale, or near a line that could not be read
    ABSENT = 3  # the input does not tell


class Fact(NamedTuple):
    """Something that a verdict may rest on, such as "where units stand". `of` picks out a part of it."""

    name: str
    lasting: bool = True  # otherwise each turn starts with it sure
    subject: tuple[Hashable, ...] = ()

    def of(self, *subject: Hashable) -> "Fact":
        return Fact(self.name, self.lasting, self.subject + subject)


TURN = Fact("whose turn it is, and which lines belong to it", lasting=False)
PACKS_AGREED = Fact("which packs the players agreed on")  # only a reader can doubt it
AS_RECORDED = Fact("the board and the play, as the files record them")  # likewise
EVERYTHING = Fact("")


class Doubt(NamedTuple):
    """Why a fact is not sure. `reason` completes "because ...", or with a `line` "because line 7 ..."."""

    reason: str
    help: str = ""  # the one thing that would settle it
    standing: Standing = Standing.IN_DOUBT
    line: Located | None = None
    limit: str = ""  # see `beyond`

    def told(self, file: str | None = None) -> str:
        """The reason, for a reader who is looking at that file."""
        return self.reason if self.line is None else f"{place_of(self.line, file)} {self.reason}"


def place_of(at: Located | Finding, seen_from: str | None) -> str:
    """`line 7`, or from another file `line 7 of 02-axis.turn`."""
    place = f"line {at.line}" if at.line else f"event {at.event}"
    return place if at.file == seen_from else f"{place} of {at.file}"


def absent(reason: str, help: str = "") -> Doubt:
    return Doubt(reason, help, Standing.ABSENT)


def beyond(topic: str, reason: str, help: str = "") -> Doubt:
    """Absent from every input of this kind, so that an audit may be clean without it. Reports name the `topic`."""
    return Doubt(reason, help, Standing.ABSENT, limit=topic)


def contested(reason: str, help: str = "", line: Located | None = None) -> Doubt:
    return Doubt(reason, help, Standing.CONTESTED, line)


def unread(line: Located) -> Doubt:
    return Doubt("could not be read", "mend the line that could not be read, and check again", line=line)


def worst(doubts: Iterable[Doubt | None]) -> Doubt | None:
    """The first of those with the worst standing."""
    return max(filter(None, doubts), key=lambda doubt: doubt.standing, default=None)


@dataclass(slots=True)
class _Entry:
    doubt: Doubt | None = None  # holds for each part that has no entry of its own
    parts: dict[Hashable, "_Entry"] = field(default_factory=dict)

    def with_parts(self) -> Iterator["_Entry"]:
        yield self
        for part in self.parts.values():
            yield from part.with_parts()

    def listed(self, fact: Fact, inherited: Doubt | None) -> Iterator[tuple[Fact, Doubt]]:
        if self.doubt and self.doubt != inherited:
            yield fact, self.doubt
        for key, part in self.parts.items():
            yield from part.listed(fact.of(key), self.doubt)

    def copy(self) -> "_Entry":
        return _Entry(self.doubt, {key: part.copy() for key, part in self.parts.items()})


@dataclass(slots=True)
class Ledger:
    _lasting: _Entry = field(default_factory=_Entry)
    _this_turn: _Entry = field(default_factory=_Entry)

    def doubt(self, fact: Fact, why: Doubt) -> None:
        """Put a fact, with all its parts, in doubt. Where it already stands as badly, the earlier reason is kept."""
        for whole in (self._lasting, self._this_turn) if fact is EVERYTHING else (self._open(fact),):
            for entry in whole.with_parts():
                entry.doubt = worst((entry.doubt, why))

    def confirm(self, fact: Fact) -> None:
        """The input has shown this fact, so it is sure again."""
        if self.about(fact):
            entry = self._open(fact)
            entry.doubt, entry.parts = None, {}

    def withdraw(self, fact: Fact) -> None:
        """Drop the doubt that is this part's own, so that it stands as its whole does."""
        whole = fact._replace(subject=fact.subject[:-1])
        if self._nearest(fact)[1]:
            del self._open(whole).parts[fact.subject[-1]]

    def adopt(self, other: "Ledger", facts: Iterable[Fact]) -> None:
        """Have these lasting facts stand as they do in another ledger."""
        for fact in facts:
            entry, is_own = other._nearest(fact)
            self._lasting.parts[fact.name] = entry.copy() if is_own else _Entry(entry.doubt)

    def about(self, fact: Fact) -> Doubt | None:
        """What keeps this fact, or any part of it, from being sure."""
        entry, is_own = self._nearest(fact)
        return worst(each.doubt for each in entry.with_parts()) if is_own and entry.parts else entry.doubt

    def about_whole(self, fact: Fact) -> Doubt | None:
        """The doubt that falls on this fact as a whole, whatever is known of single parts."""
        return self._nearest(fact)[0].doubt

    def entries(self, fact: Fact) -> list[tuple[Fact, Doubt]]:
        """Each doubt on this fact or a part of it, once, with the largest part that it falls on."""
        entry, is_own = self._nearest(fact)
        return list((entry if is_own else _Entry(entry.doubt)).listed(fact, None))

    def lacks(self, fact: Fact) -> Doubt | None:
        """Why this fact is absent as a whole, if it is."""
        doubt = self.about_whole(fact)
        return doubt if doubt and doubt.standing is Standing.ABSENT else None

    def begin_turn(self) -> None:
        self._this_turn = _Entry()

    def copy(self) -> "Ledger":
        return Ledger(self._lasting.copy(), self._this_turn.copy())

    def _nearest(self, fact: Fact) -> tuple[_Entry, bool]:
        """The entry that speaks for a fact, and whether it is the fact's own."""
        entry = self._lasting if fact.lasting else self._this_turn
        for key in (fact.name, *fact.subject):
            if key not in entry.parts:
                return entry, False
            entry = entry.parts[key]
        return entry, True

    def _open(self, fact: Fact) -> _Entry:
        entry = self._lasting if fact.lasting else self._this_turn
        for key in (fact.name, *fact.subject):
            entry = entry.parts.setdefault(key, _Entry(entry.doubt))
        return entry
