"""The second pass: a statement's phrases to the powers, places and unit types of the edition.

It reads the turn only where the words alone cannot tell what they are, and never changes it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from auditor.games.axis_and_allies.reader.edition import Edition
from auditor.games.axis_and_allies.reader.phrases import WholeLineError, Word, fault, money_in
from auditor.games.axis_and_allies.reader.resolve.names import Names
from auditor.games.axis_and_allies.reader.resolve.readings import Readings
from auditor.games.axis_and_allies.reader.resolve.stacks import after, lead_of, read_stacks, unit_in
from auditor.games.axis_and_allies.reader.statements import (
    AIRCRAFT,
    Group,
    Journey,
    Place,
    Stack,
    Statement,
    Target,
    UnitList,
    Who,
)
from auditor.games.axis_and_allies.reader.turn import Turn
from auditor.games.axis_and_allies.ww1 import GERMANS
from auditor.kit import LineError

T = TypeVar("T", bound=tuple[Any, ...])

_AIRCRAFT_WORDS = frozenset({"air", "aircraft", "plane", "planes", "airplanes"})


class Resolver:
    def __init__(self, edition: Edition) -> None:
        self.names = names = Names(edition)
        self._kinds = edition.board.units
        self._stacks = cache(lambda phrases, placed: read_stacks(phrases, names, placed=placed))
        self._place = cache(names.place)
        self._parts: dict[type, Callable[[Any, Turn], Any]] = {
            Word: lambda word, turn: word,
            Who: lambda who, turn: names.who(who.words, turn),
            Place: lambda place, turn: place if place.ashore else self._place(place.words),
            Target: self._target,
            UnitList: self._units,
            Group: self._group,
            Journey: self._journey,
        }

    def resolve(self, statement: Statement, turn: Turn) -> list[Statement]:
        """What the statement turns out to say, with every name in it looked up."""
        edition, kind = self.names.edition, statement.kind
        if other := edition.foreign.get(kind):
            help = f"it belongs to {other}; check the `game` line"
            raise WholeLineError(f"{edition.board.name} has no such statement", help)
        reading = getattr(Readings(self.names, turn), kind, None)
        meant: list[Statement] = reading(*statement.parts) if reading else [statement]
        return [Statement(kind, self._fields(parts, turn)) for kind, parts in meant]

    def _fields(self, whole: T, turn: Turn) -> T:
        """A copy of a statement's parts, or of a tuple among them, with each of its items resolved."""
        parts = [self._parts.get(type(p), self._fields)(p, turn) if isinstance(p, tuple) else p for p in whole]
        return tuple.__new__(type(whole), parts)

    def _units(self, units: UnitList, turn: Turn) -> UnitList:
        try:
            stacks = self._stacks(units.phrases, units.placed)
        except LineError as error:
            return units._replace(found=error)
        if self.names.edition.rebels and turn.player != GERMANS:  # Rebels are Germany's, whoever's line names them.
            stacks = [stack._replace(owner=GERMANS) if stack.rebel else stack for stack in stacks]
        return UnitList(units.phrases, units.placed, stacks)

    def _target(self, target: Target, turn: Turn) -> Target:
        """What dice are aimed at. A gun cannot pick one kind of aircraft."""
        words = target.words
        if target.name or words[-1].text in _AIRCRAFT_WORDS:
            return Target(words, target.name or AIRCRAFT)
        if any(word.text.startswith("kamikaze") for word in words):
            return Target(words, "kamikaze")
        unit = unit_in(words, self.names)
        return Target(words, AIRCRAFT if self._kinds[unit].air else unit)

    def _group(self, group: Group, turn: Turn) -> Group:
        first, *others = group.units.phrases
        if group.strength is None or others or money_in(first) is None:
            return self._fields(group, turn)
        # The forum roller's `3@1` gives a number of dice, and no unit.
        return self._fields(group._replace(units=UnitList()), turn)._replace(units=group.units)

    def _journey(self, journey: Journey, turn: Turn) -> Journey:
        phrases, target = journey.units.phrases, journey.target
        if phrases and (lead := lead_of(phrases[0], self.names)):
            power = self.names.powers.meanings(lead[:-1])
            if power and turn.player not in power and lead[-1].text in ("moved", "moves", "sends"):
                raise fault(lead, f"this is not the turn of the {min(power)}", "start a remark with #")
            if journey.origin and turn.objective not in self._place(lead).ashore:
                self._place(lead).pass_over(*(self._place(end.words) for end in (journey.origin, *journey.stops)))
            units = UnitList(after(lead, phrases), placed=True)
            journey = journey._replace(units=units, origin=journey.origin or Place(lead))
        journey = self._fields(journey._replace(target=None) if target else journey, turn)
        if journey.units.stacks and journey.cargo.stacks:
            movers, cargo = self._load(journey.units.stacks, journey.cargo.stacks)
            journey = journey._replace(units=journey.units._replace(found=movers), cargo=UnitList(found=cargo))
        if target and journey.mission == "kamikaze":
            return journey._replace(target=Target(target.words, unit_in(target.words, self.names)))
        if target and not self.names.units.leading(target.words):
            self._place(target.words).one()  # After `raid` or `escort` the words only repeat the place.
        return journey

    def _load(self, carriers: Sequence[Stack], listed: Sequence[Stack]) -> tuple[list[Stack], list[Stack]]:
        """The movers and the cargo. In `1 trn carrying 2 inf, 1 bb`, the battleship is no part of the cargo."""
        movers, cargo = list(carriers), [listed[0]]
        decks = any(self._kinds[stack.unit].carrier_capacity for stack in carriers)
        for stack in listed[1:]:
            kind = self._kinds[stack.unit]
            party = movers if kind.sea or not (kind.freight or (decks and kind.carrier_cost)) else cargo
            if stack.place and stack.place != listed[0].place:
                stack.place.pass_over(*filter(None, [party[-1].place]))
            party.append(stack._replace(place=party[-1].place))
        return movers, cargo
