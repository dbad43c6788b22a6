"""Reads a campaign's lines in order, and keeps the clock by which their events are dated."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Clock, turn_name
from auditor.games.russian_campaign.geography import hex_name
from auditor.games.russian_campaign.reader.attacks import AttackLine, Battles
from auditor.games.russian_campaign.reader.drafts import Draft, MadeUpName
from auditor.games.russian_campaign.reader.statements import parse
from auditor.kit import Event, Finding, Line, LineError, Record, Tree, Verdict, Where, input_finding, name_key


class Reader:
    def __init__(self, record: Record) -> None:
        self._clock = Clock()
        self._phase: str | None = None
        self._battles = Battles()
        self._made_up: Counter[str] = Counter()
        self._first_said_in: dict[tuple[object, ...], str] = {}

    def where(self, line: Line) -> Where:
        clock = self._clock
        return Where(file=line.file, line=line.number, round=clock.turn, phase=self._phase, player=clock.side)

    def read(self, line: Line) -> Iterator[Event | Finding]:
        parsed = parse(line.text)
        if isinstance(parsed, Tree):
            # A title such as `Barbarossa: Bob v Ann` would pass for an attack.
            if line.is_heading and not any(map(hex_name, re.findall(r"\w+", line.text))):
                raise LineError("this stands above the `game` line, and names no hex")
            attack = AttackLine(parsed, self._clock.side)
            parsed = [] if self._is_quoted(line) else list(self._battles.read(attack))
        elif parsed and parsed[0].event is events.Heading:
            yield from self._advance(line, parsed[0])
        elif self._is_quoted(line):
            return
        for item in parsed:
            if item.event is events.CombatPhase:
                self._phase = "combat"
            place: dict[str, Any] = {**self.where(line), "column": item.column, "impulse": self._clock.impulse}
            yield item.event(**place, **self._numbered(item).fields)

    def _numbered(self, item: Draft) -> Draft:
        field = "battlegroup" if item.event is events.Remnant else "unit"
        name = item.fields.get(field)
        if not isinstance(name, MadeUpName):
            return item
        self._made_up[name] += item.event is events.Description  # which comes first of a remnant's two events
        return item.having(**{field: f"{name} {self._made_up[name]}".removesuffix(" 1")})

    def reported_move(self, line: Line, unit: str, origin: str, destination: str) -> Iterator[Event]:
        """The moves in one of VASSAL's reports; none if it hides the piece or ends on no hex."""
        end = hex_name(destination)
        if end and "?" not in unit:
            place: dict[str, Any] = {**self.where(line), "impulse": self._clock.impulse}
            place |= {"origin": hex_name(origin), "steps": (events.Step(hex=end),)}
            yield from (events.Move(**place, unit=name, reported=True) for name in unit.split(", "))

    def _is_quoted(self, line: Line) -> bool:
        """A reply often repeats the message that it answers, and nothing happens twice for that."""
        if self._clock.turn is None:
            return False
        return self._first_said_in.setdefault((*self._clock[:3], name_key(line.text)), line.file) != line.file

    def _advance(self, line: Line, heading: Draft) -> Iterator[Finding]:
        before = self._clock
        self._clock = now = before.after(events.Heading(file=line.file, **heading.fields).clock)
        if not now.continues(before):
            self._phase = None
            self._battles.close()
        if before.turn and now.turn and now.turn < before.turn:
            message = f"{turn_name(now.turn)} comes after {turn_name(before.turn)} in the log"
            help = "correct the date, or give the files oldest first"
            yield input_finding("turn-order", Verdict.ERROR, self.where(line), message, help)
