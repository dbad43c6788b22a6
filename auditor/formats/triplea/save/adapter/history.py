"""The history: its rounds, phases and lines."""

import re

from auditor.formats.triplea.save import limits
from auditor.formats.triplea.save.adapter.changes import ChangeReader
from auditor.formats.triplea.save.adapter.game import GameReader
from auditor.formats.triplea.save.adapter.values import dice_of, is_unit, owner_name
from auditor.formats.triplea.save.graph import class_of, expect, get, has, is_collection, name_of, number, text
from auditor.formats.triplea.save.limits import TooLarge, UnknownForm
from auditor.formats.triplea.save.model import Change, Entry, Line, Phase, Unit
from auditor.formats.triplea.save.parts import Part

_WRITERS = {
    "ChangeSerializationWriter": "change",
    "RoundHistorySerializer": "roundNo",
    "StepHistorySerializer": "stepName",
    "EventHistorySerializer": "eventName",
    "EventChildWriter": "text",
}
# The engine writes the recipients of a posted turn into the history.
_ADDRESS = re.compile(r"[^\s@]{1,64}@[\w-]+(\.[\w-]+)+")


def _kind_of(writer: object) -> str:
    """A class under a new name is known by its fields."""
    kind = class_of(writer)
    return kind if kind in _WRITERS else next((name for name, field in _WRITERS.items() if has(writer, field)), "")


class EntryReader:
    def __init__(self, game: GameReader) -> None:
        self._game = game
        self._walker = game.walker
        self._changes = ChangeReader(game)
        self._text_left = limits.HISTORY_TEXT

    def read(self, history: object) -> list[Entry]:
        entries: list[Entry] = []
        phase, events = Phase(1), 0
        writers = self._walker.members(get(history, "writers", "Writers"))
        if len(writers) > limits.HISTORY_LINES:
            raise TooLarge(limits.HISTORY_LINES, "lines and changes of history")
        for writer in writers:
            kind = _kind_of(writer)
            if kind == "RoundHistorySerializer":
                phase = Phase(number(writer, "roundNo"))
            elif kind == "StepHistorySerializer":
                phase = self._phase(phase.round, writer)
            elif kind == "EventHistorySerializer":
                events += 1
                entries.append(Entry(phase, events, [self._line(writer, "eventName")]))
            elif kind == "EventChildWriter" and entries and entries[-1].lines:
                entries[-1].lines.append(self._line(writer, "text"))
            elif changes := self._changes_in(writer):
                if not entries or entries[-1].phase is not phase:
                    entries.append(Entry(phase, events + 1))
                entries[-1].changes += changes
        return entries

    def _changes_in(self, writer: object) -> list[Change]:
        """An entry of an unknown class may be a change too, and is read as one."""
        holds_one = has(writer, "change") or has(writer, "aChange")
        return self._changes.read(get(writer, "change", "aChange") if holds_one else writer)

    def _phase(self, game_round: int, step: object) -> Phase:
        player = owner_name(get(step, "gamePlayer", "playerID"))
        return Phase(game_round, text(step, "stepName"), *self._game.delegate_of(step), player)

    def _line(self, writer: object, field: str) -> Line:
        words = expect(get(writer, field) or "", str)[: limits.LINE_LENGTH]
        self._text_left -= len(words)
        if self._text_left < 0:
            raise TooLarge(limits.HISTORY_TEXT, "characters of history")
        if "@" in words:
            words = _ADDRESS.sub("(address withheld)", words)
        lost = [Part.MOVES, Part.DICE]
        try:
            payload = get(writer, "renderingData")
            lost = [Part.DICE if " roll" in words or " fire" in words.lower() else Part.MOVES]
            return self._with_payload(words, payload)
        except UnknownForm as error:
            self._game.gaps.note(error.detail, *lost)
            return Line(words)

    def _with_payload(self, words: str, payload: object) -> Line:
        kind = class_of(payload)
        if not kind:
            return Line(words)
        if kind == "DiceRoll":
            return Line(words, dice=dice_of(self._walker, payload))
        if kind == "MoveDescription":
            route = get(payload, "route")
            path = [get(route, "start"), *self._walker.members(get(route, "steps"))]
            return Line(words, self._units_in(get(payload, "units")), tuple(map(name_of, path)))
        if kind == "PlacementDescription":
            return Line(words, self._units_in(get(payload, "units")), (name_of(get(payload, "territory")),))
        if has(payload, "name"):
            return Line(words, route=(name_of(payload),) if name_of(payload) in self._game.map.territories else ())
        if not (is_collection(payload) or is_unit(payload)):
            raise UnknownForm(f"its history holds an object of an unknown class, {kind[:60]}")
        members = self._walker.members(payload) if is_collection(payload) else [payload]
        return Line(words, self._game.units.each_of([member for member in members if is_unit(member)]))

    def _units_in(self, collection: object) -> tuple[Unit, ...]:
        return self._game.units.each_of(self._walker.members(collection))
