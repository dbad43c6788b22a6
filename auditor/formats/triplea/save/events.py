"""A save's history as the events that its summary would give, and what the summary leaves out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from auditor.core.errors import LineError
from auditor.core.events import Event, Unread, Where
from auditor.core.findings import Finding, Verdict, input_finding
from auditor.formats.triplea.save.model import Assignment, Attribute, Dice, Entry, Line, Phase, Save, Transfer, Unit
from auditor.formats.triplea.save.parts import Part
from auditor.formats.triplea.summary.history import HistoryReader
from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.board import Board

_SCORE = "Battle casualty summary: "
# The dice of other rolls store a strength too, but it is not the highest face that hits.
_AIMED = {"combat", "aa", "air_battle", "bombard"}


def read_events(save: Save, board: Board, file_of: Callable[[int], str]) -> tuple[list[Event], list[Finding]]:
    """The events, and a finding for each line that cannot be read. `file_of` names the save that first told of one."""
    reader = _EventReader(save, board)
    undone = _undone(save.history)
    for entry in save.history:
        reader.read(entry, file_of(entry.number), skip=entry in undone)
    reader.enter(save.now, save.file, save.history[-1].number if save.history else None)
    return reader.events, reader.unread


def _undone(history: Sequence[Entry]) -> set[Entry]:
    """The moves and placements that were taken back, with the events that took them back."""
    undone: set[Entry] = set()
    made_so_far: dict[tuple[Phase, frozenset[Unit], tuple[str, ...]], list[int]] = {}
    for index, entry in enumerate(history):
        line = entry.lines[0] if entry.lines else None
        if line is None or not line.route:
            continue
        alike = made_so_far.setdefault((entry.phase, frozenset(line.units), line.route), [])
        if " undo move " not in line.text:
            alike.append(index)
        elif alike:
            made = alike.pop()
            undone |= {entry, history[made]}
            if " being upgraded or consumed" in history[made - 1].text:
                undone.add(history[made - 1])
    return undone


class _EventReader:
    def __init__(self, save: Save, board: Board) -> None:
        self.events: list[Event] = []
        self.unread: list[Finding] = []
        self._board = board
        self._has_units = Part.MOVES not in save.gaps
        self._reader = HistoryReader(board)
        self._steps = {step.name: index for index, step in enumerate(board.steps)}
        self._phase: Phase | None = None
        self._result: int | None = None  # where in `events` the last battle's result is
        # The units stored with a line have today's owners, so owners are followed from the start.
        self._owners = {key.subject: str(owner) for key, owner in save.start.about(Attribute.UNIT_OWNER)}
        self._land_owners = {key.subject: str(owner or "") for key, owner in save.start.about(Attribute.OWNER)}

    def enter(self, phase: Phase, file: str, number: int | None) -> None:
        last = self._phase
        if not phase.step or (last and last.is_step(phase)):
            return
        for begun in [*self._empty_turns(last, phase), phase]:
            self.events.append(aa.Step(name=begun.title or begun.step, **begun.where(file, number)))
        self._phase, self._result = phase, None
        self._reader.begin_step()

    def _empty_turns(self, last: Phase | None, following: Phase) -> Iterator[Phase]:
        """A power that did nothing, not even collect, has left no phase in the history."""
        if last is None or not 0 <= following.round - last.round <= 1:
            return
        start, end = ((phase.round, self._steps.get(phase.step, 0)) for phase in (last, following))
        for game_round in range(last.round, following.round + 1):
            for index in range(start[1] + 1 if game_round == last.round else 0, len(self._board.steps)):
                if (game_round, index) >= end:
                    return
                step = self._board.steps[index]
                if "EndTurn" in step.delegate and step.player not in (None, last.player, following.player):
                    yield Phase(game_round, step.name, step.delegate, step.display, step.player)

    def read(self, entry: Entry, file: str, *, skip: bool) -> None:
        if entry.phase is not self._phase:
            self.enter(entry.phase, file, entry.number)
        if not skip:
            place = entry.phase.where(file, entry.number)
            for line in entry.lines:
                self._line(line, place, opens=line is entry.lines[0])
        for change in entry.changes:
            if isinstance(change, Transfer):
                self._owners.update(change.owners)
            elif isinstance(change, Assignment) and change.key.attribute is Attribute.UNIT_OWNER:
                self._owners[change.key.subject] = str(change.new)
            elif isinstance(change, Assignment) and change.key.attribute is Attribute.OWNER:
                self._land_owners[change.key.subject] = str(change.new or "")

    def _line(self, line: Line, place: Where, *, opens: bool) -> None:
        if opens and len(line.route) > 1 and " moved from " in line.text and not line.text.startswith("EDIT: "):
            # Half of all lines are moves, and what is stored with one says more than its text.
            self.events.append(aa.Move(**self._move(line), **place))
            return
        try:
            events = self._reader.read(line.text, place)
        except LineError as error:
            # Nobody can mend a save's line, and a newer engine or another map may word one in a new way.
            message = f'the history has a line that cannot be read, "{line.text[:200]}": {error.message}'
            help = "look at this event in TripleA's history; a newer auditor may know the line"
            self.unread.append(input_finding("unreadable-line", Verdict.UNVERIFIED, place, message, help))
            events = [Unread(text=line.text, **place)]
        for event in events:
            if isinstance(event, aa.Result):
                self._result = len(self.events)
            self.events.append(self._filled(event, line))
        if line.text.startswith(_SCORE):
            self._sum_up(line, place)

    def _filled(self, event: Event, line: Line) -> Event:
        if isinstance(event, aa.Edit) and event.change:
            return replace(event, change=self._filled(event.change, line))
        if isinstance(event, aa.Volley) and line.dice:
            # Up to 1.9 nothing says whose guns fire on a raid.
            gunner = self._land_owners.get(event.territory or "") if event.purpose == "aa" else None
            player = line.dice.player or event.player or gunner or None
            return replace(event, player=player, **_dice(event, line.dice))
        if isinstance(event, aa.Move) and len(line.route) > 1:
            return replace(event, **self._move(line))
        if isinstance(event, aa.Result) and event.winner and self._has_units:
            return replace(event, survivors=_counted(line.units))
        if isinstance(event, aa.Loss | aa.Retreat) and not event.forces and event.units == _counted(line.units):
            return replace(event, forces=self._forces(line.units))
        if isinstance(event, aa.Grant) and line.units:
            return replace(event, units=_counted(line.units))
        return event

    def _move(self, line: Line) -> dict[str, Any]:
        return {
            "units": _counted(line.units),
            "origin": line.route[0],
            "destination": line.route[-1],
            "route": line.route,
            "owners": self._forces(line.units),
            "unit_ids": tuple(unit.id for unit in line.units),
        }

    def _sum_up(self, line: Line, place: Where) -> None:
        """A summary prints the score with the result, and lists each power's casualties."""
        if self._result is None:
            return
        result, score = cast("aa.Result", self.events[self._result]), line.text.rpartition(" ")[2]
        if score.removeprefix("-").isdecimal():
            self.events[self._result] = replace(result, score=int(score))
        self._result = None
        for owner, units in self._forces(line.units).items():
            lost: Where = {**place, "player": owner}
            self.events.append(aa.Casualties(territory=result.territory, units=units, **lost))

    def _forces(self, units: Iterable[Unit]) -> aa.Forces:
        forces: aa.Forces = {}
        for unit in sorted(units, key=lambda unit: unit.type):
            counts = forces.setdefault(self._owners[unit.id], {})
            counts[unit.type] = counts.get(unit.type, 0) + 1
        return forces


def _dice(volley: aa.Volley, dice: Dice) -> dict[str, Any]:
    fields: dict[str, Any] = {"faces": dice.faces, "dice": len(dice.faces), "hits": dice.hits}
    if volley.purpose in _AIMED:
        fields |= {"strengths": dice.strengths, "expected_hits": dice.expected_hits}
    return fields


def _counted(units: Iterable[Unit]) -> aa.Units:
    counts: aa.Units = {}
    for name in sorted([unit.type for unit in units]):
        counts[name] = counts.get(name, 0) + 1
    return counts
