"""Turns a history's steps into events."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby
from sys import intern

from auditor.core.events import Where
from auditor.formats.vassal import chat, undos
from auditor.formats.vassal.buttons import Buttons, rolls_in
from auditor.formats.vassal.commands import PieceCommand, Shift, Step
from auditor.formats.vassal.continuity import Change, Junction, Stop
from auditor.formats.vassal.events import ButtonRoll, Chat, Created, Log, Move, Report, Undo
from auditor.formats.vassal.history import History
from auditor.formats.vassal.passwords import Passwords
from auditor.formats.vassal.record import Interruption, TakeBack, VassalRecord
from auditor.formats.vassal.statements import Statements


class EventReader:
    """Fills a record with a history's events. Passwords are struck out of all text."""

    def __init__(self, history: History, record: VassalRecord, statements: Statements | None) -> None:
        self._history = history
        self._record = record
        self._statements = statements
        self._passwords = Passwords(history.logs)
        self._buttons = Buttons(dice for step in history.steps for dice in rolls_in(step).values())
        self._rolls: list[ButtonRoll] = []
        self._rolled_at = array("I")  # the index of each one's step
        self._undos: dict[int, Undo] = {}
        self.unreported_moves = 0

    def read(self) -> None:
        history = self._history
        for log, steps, span in zip(history.logs, history.lengths, history.spans, strict=True):
            module, version, _ = log.metadata
            copied = steps - len(span)
            self._record.events.append(
                Log(file=log.name, module=module, module_version=version, steps=steps, copied_steps=copied)
            )
            for index in span:
                if index in history.undos:
                    self._undo(log.name, index, span)
                else:
                    self._step(log.name, index)
                history.release(index)
        self._record.junctions = [self._without_passwords(junction) for junction in history.junctions]
        self._record.interruptions = [
            self._interruption(log, junction, junction.stop)
            for log, junction in enumerate(history.junctions)
            if junction.stop
        ]
        runs = groupby(enumerate(self._undos), key=lambda pair: pair[1] - pair[0])
        take_backs = (self._take_back([index for _, index in run]) for _, run in runs)
        self._record.take_backs += [take_back for take_back in take_backs if take_back]

    def _step(self, file: str, index: int) -> None:
        step, stands = self._history.steps[index], index not in self._history.cancelled
        rolls = rolls_in(step)
        reported = False
        mover = self._mover(step)
        for at, line in enumerate(step):
            if at in rolls:
                roll = self._roll(rolls[at], file, index, undone=not stands)
                self._record.events.append(roll)
                self._rolls.append(roll)
                self._rolled_at.append(index)
            elif stands and isinstance(line, str):
                reported |= self._line(line, self._where(file, index, mover))
        self.unreported_moves += stands and not reported and any(isinstance(part, Shift) for part in step)

    def _roll(self, dice: chat.Dice, file: str, index: int, *, undone: bool) -> ButtonRoll:
        where = self._where(file, index, dice.player)
        return self._buttons.roll(dice, where, description=self._safe(dice.button), undone=undone)

    def _line(self, line: str, where: Where) -> bool:
        """Add the line's event, and say whether it reports a move."""
        events = self._record.events
        if said := chat.typed(line):
            text = self._passwords.struck(said.text)
            if not (self._statements and self._statements.read(where["file"], where["event"] or 0, text)):
                where["player"] = self._safe(said.speaker)
                events.append(Chat(text=text, **where))
            return False
        moved = chat.moved(line)
        if moved is None:
            if text := chat.readable(line).strip("* "):
                events.append(Report(text=self._passwords.struck(text), **where))
            return False
        unit, destination = self._safe(moved.unit), self._safe(moved.destination)
        if moved.origin is None:
            events.append(Created(unit=unit, destination=destination, **where))
        else:
            move = Move(unit=unit, origin=self._safe(moved.origin), destination=destination, **where)
            events += self._statements.moves(move) if self._statements else [move]
        return True

    def _undo(self, file: str, index: int, span: range) -> None:
        step, target = self._history.steps[index], self._history.undos[index]
        number = self._history.numbers[target] if target is not None and target in span else None
        text = self._summary(undos.undone_lines(step))
        self._undos[index] = undo = Undo(step=number, text=text, **self._where(file, index, self._mover(step)))
        self._record.events.append(undo)
        if target is None:  # its step is not in the logs, but a roll that it names was made all the same
            for dice in filter(None, map(chat.dice, undos.undone_lines(step))):
                roll = self._roll(dice, file, index, undone=True)
                self._record.take_backs.append(TakeBack(undo, [roll], True, []))

    def _interruption(self, log: int, junction: Junction, stop: Stop) -> Interruption:
        history = self._history
        dropped, doubtful = history.after(log, stop.step), history.after(log, stop.earliest)
        rolls = (
            [roll for index in steps for roll in self._rolls_of(index)]
            for steps in (dropped, range(doubtful.start, dropped.start))
        )
        return Interruption(junction.earlier, junction.later, stop.step, history.lengths[log], *rolls)

    def _take_back(self, run: Sequence[int]) -> TakeBack | None:
        history = self._history
        targets = sorted(t for index in run if (t := history.undos[index]) is not None and t not in history.undos)
        undone = [roll for target in targets for roll in self._rolls_of(target)]
        seen = bisect_left(self._rolled_at, run[0])
        last_seen = self._rolled_at[seen - 1] if seen else -1
        moves = [
            self._summary(part for part in history.steps[target] if isinstance(part, str)) or "a step with no report"
            for target in targets
            if target < last_seen
            and not self._rolls_of(target)
            and any(isinstance(part, PieceCommand) for part in history.steps[target])
        ]
        if not (undone or moves):
            return None
        return TakeBack(self._undos[run[0]], undone or [self._rolls[seen - 1]], bool(undone), moves)

    def _rolls_of(self, index: int) -> list[ButtonRoll]:
        return self._rolls[bisect_left(self._rolled_at, index) : bisect_right(self._rolled_at, index)]

    def _where(self, file: str, index: int, player: str | None) -> Where:
        number = self._history.numbers[index]
        where = self._statements.where(file, number) if self._statements else Where(file=file, event=number)
        where["player"] = self._safe(player) if player else None
        return where

    def _mover(self, step: Step) -> str | None:
        return next((self._passwords.player(part.password) for part in step if isinstance(part, Shift)), None)

    def _summary(self, lines: Iterable[str]) -> str:
        return self._passwords.struck("; ".join(filter(None, (chat.readable(line).strip("* ") for line in lines))))

    def _without_passwords(self, junction: Junction) -> Junction:
        struck = self._passwords.struck
        changes = [
            Change(name and struck(name), struck(before), struck(after), certain)
            for name, before, after, certain in junction.changes
        ]
        return junction._replace(changes=changes)

    def _safe(self, name: str) -> str:
        return intern(self._passwords.struck(name))
