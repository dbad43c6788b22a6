"""Who is speaking, and who said each fact last, and when. A statement is weighed by these."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from auditor.games.war_in_russia.facts import OF_UNITS
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.words import Side
from auditor.kit import Doubt, Event, Fact, Ledger, Record, contested


class Word(NamedTuple):
    value: object
    combats: int  # how many combat phases had been run
    turn: Event | None  # the heading of the turn that it was said in
    is_hearsay: bool  # whether it was said by the owner's enemy


class Testimony:
    def __init__(self, record: Record, ledger: Ledger) -> None:
        self._ledger = ledger
        self.line = Event(file="")  # the statement that is being played
        self.speaker: Side | None = None  # nobody speaks in the set-up, or in a file that has no turn
        self.is_set_up = True  # until the first file's first turn, or the second file
        self.combats = 0  # those that were run, and one for each gap in the log
        self._turn: Event | None = None
        self._first_file = record.events[0].file if record.events else ""
        self._writers: defaultdict[str, set[str | None]] = defaultdict(set)
        for event in record.events:
            if event.opens_turn:
                self._writers[event.file].add(event.player)
        self._words: dict[Fact, Word] = {}
        self._hearsay: dict[Side, dict[Fact, Doubt]] = {side: {} for side in Side}
        self._began: dict[Side, int] = {}  # `combats` at the start of each side's last turn, logged or not
        self._missed: dict[Side, int] = {}  # likewise, at the end of its last that the log does not show

    def hear(self, line: Event, side: Side) -> None:
        """A file of one side's turns is all that side's. In one of both, `side` speaks: it moves, or is about to."""
        self.line, writers = line, self._writers.get(line.file)
        self.is_set_up = self.is_set_up and line.file == self._first_file
        if self.is_set_up or not writers:
            self.speaker = None
        else:
            self.speaker = side if side in writers or None in writers else side.enemy

    def begin_turn(self, heading: Event, side: Side) -> None:
        """Nobody is accused on the enemy's word about his own units."""
        self.is_set_up, self._turn, self._began[side] = False, heading, self.combats
        for fact, doubt in self._hearsay[side].items():
            self._ledger.doubt(fact, doubt)

    def end_turn(self, side: Side) -> None:
        self._turn = None
        for fact, doubt in self._hearsay[side].items():
            if self._ledger.about(fact) is doubt:
                self._ledger.confirm(fact)

    def miss_turn(self, side: Side) -> None:
        self._began[side] = self.combats
        self.combats = self._missed[side] = self.combats + 1

    def is_enemy_of(self, owner: Side | None) -> bool:
        return None not in (owner, self.speaker) and owner is not self.speaker

    def note(self, fact: Fact, owner: Side | None, value: object) -> None:
        """The line says this of a side's own affairs. An enemy who only repeats it adds nothing."""
        is_hearsay = self.is_enemy_of(owner)
        if is_hearsay and self.repeats(fact, value):
            return
        self._words[fact] = Word(value, self.combats, self._turn, is_hearsay)
        if owner and is_hearsay and len(self._writers[self.line.file]) == 1:
            help = f"the {owner} player restates it, as it is or as it should be"
            self._hearsay[owner][fact] = contested("is only the other side's word", help, self.line)
        elif owner:
            self._hearsay[owner].pop(fact, None)

    def forget(self, unit: Unit) -> None:
        """Nothing more will rest on what was said of a unit that is gone."""
        for hearsay, fact in product(self._hearsay.values(), OF_UNITS):
            hearsay.pop(fact.of(unit), None)

    def may_differ(self, fact: Fact, owner: Side | None) -> bool:
        """Whether the speaker is free to give this fact any value, since the record has none that binds him."""
        word = self._words.get(fact)
        if word is None or self.is_set_up or (owner and word.combats < self._missed.get(owner, 0)):
            return True
        has_moved_since = owner is not None and word.combats <= self._began.get(owner, -1)
        return word.is_hearsay and (self.speaker is owner or has_moved_since)

    def repeats(self, fact: Fact, value: object) -> bool:
        return fact in self._words and self._words[fact].value == value

    def is_hearsay(self, fact: Fact) -> bool:
        return fact in self._words and self._words[fact].is_hearsay

    def predates_combat(self, fact: Fact) -> bool:
        """Whether a combat phase has been run since it was said."""
        return fact in self._words and self._words[fact].combats < self.combats

    def is_of_this_turn(self, fact: Fact) -> bool:
        return self._turn is not None and fact in self._words and self._words[fact].turn is self._turn
