"""The part of the replay that places, moves and replaces units."""

from collections.abc import Generator, Iterable, Iterator
from operator import attrgetter

from auditor.games.russian_campaign import events, facts
from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.replay import atlas, moments
from auditor.games.russian_campaign.replay.moments import Appearance, Debt
from auditor.games.russian_campaign.replay.naming import Naming
from auditor.games.russian_campaign.replay.results import RETREATS
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.kit import Event, Record

_LINE_AND_NAME = attrgetter("file", "line", "event", "unit")


class Forces(State):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._naming = Naming(self)
        self._just_described: tuple[events.Description, Unit] | None = None
        self._debts: dict[Unit, Debt] = {}  # by each unit that may be the loss
        self._may_have_remnants: set[Side | None] = set()  # sides whose battlegroups the log may not all show

    def _describe(self, description: events.Description) -> Iterator[object]:
        unit = self._naming.describe(description)
        self._just_described = (description, unit)
        yield Appearance(description, unit)

    def _alias(self, alias: events.Alias) -> Iterable[object]:
        self._naming.add_alias(alias)
        return ()

    def _place(self, position: events.Position) -> Iterator[object]:
        unit = self._subject(position)
        doubt, place = self.ledger.about(unit.position), position.hex or unit.hex
        if position.expected:
            was = f"is at {unit.hex}" if unit.status == "on map" else f"is {unit.status}"
            change = f"only expects {unit.name} at {place}, where the log shows that it {was}"
            is_new = doubt or self.is_set_up or not (unit.hex or unit.is_lost)
            if is_new or self.allows(position, change, facts.OWN_UNITS):
                self.units.place(unit, place)
                self.units.doubt([unit], "is only expected to be there")
            return
        if position.hex and not (yield from self._account_for(unit, position.hex, position)):
            return
        yield from self._arrive(unit, place, position)
        if doubt and doubt.line and not position.hex:
            self.ledger.doubt(unit.position, doubt)  # it stays wherever the unread line has put it

    def _account_for(self, unit: Unit, place: str, line: events.TurnEvent) -> Generator[object, None, bool]:
        """A line has a unit in this hex. Yield what must have brought it there, and return whether it may be there."""
        if (battle := self.owing.get(unit)) and not self.stays.spare_impulses(unit):
            may_have_moved = isinstance(line, events.Position) and self.writer == self.clock.side == unit.side
            if not may_have_moved or place == battle.hex_of(unit):
                yield moments.Standoff(line, unit, place, battle)
        start = self.units.standing_at(unit)
        if start in (None, place) or (self.is_set_up and not self.impulse.has_orders):
            return True
        if self.writer and unit.side not in (None, self.writer):
            change = f"moves the {unit.side} unit {unit.name} from {start} to {place}, with no retreat"
            return self.allows(line, change, facts.OWN_UNITS)
        steps, spare = (events.Step(hex=place),), self.stays.spare_impulses(unit)
        move = facts.Unlogged(**line.where(), impulse=line.impulse, unit=unit.name, steps=steps, spare=spare)
        yield from self._travel(moments.Movement(move, unit, start))
        return True

    def _move(self, move: events.Move) -> Iterator[object]:
        unit = self._naming.ordered(move.unit, move)
        if not move.reported:
            unit.side = unit.side or self.writer
            if not self._commands(unit, move, "moves"):
                return
            if move.origin and unit.side in (None, self.writer):
                yield from self._account_for(unit, move.origin, move)
        move = atlas.walk(self, move)
        yield from self._travel(moments.Movement(move, unit, move.origin or self.units.standing_at(unit)))
        yield from self._arrive(unit, move.destination, move)
        self.stays.account_for(unit, this_impulse_too=unit.side == self.writer)

    def _travel(self, movement: moments.Movement) -> Iterator[object]:
        yield movement
        self.impulse.moves.setdefault(movement.unit, []).append(movement)

    def _commands(self, unit: Unit, order: Event, deed: str) -> bool:
        """Whether the order's writer may give it to this unit."""
        if self.writer is None or unit.side in (None, self.writer) or unit in self.owing:
            return True
        change = f"{deed} the {unit.side} unit {unit.name} in the {self.writer} side's turn"
        return self.allows(order, change, facts.OWN_UNITS, always=True)

    def _end_movement(self) -> Iterator[object]:
        if not self.impulse.in_combat:
            yield moments.MovementEnd()
            self.impulse.in_combat = True

    def _replace(self, replacement: events.Replacement) -> Iterator[object]:
        unit = self._naming.ordered(replacement.unit, replacement)
        unit.side = unit.side or self.writer
        if not self._commands(unit, replacement, "replaces"):
            return
        replacement = atlas.enter(self, replacement, unit.side)
        place = replacement.hex or self.map.city(replacement.city)
        if replacement.battlegroup:
            hosts = [self._naming.unit(replacement.battlegroup, replacement, unit.side)]
        else:
            hosts = [other for other in self._battlegroups_at(place) if other.side == unit.side and other is not unit]
        entry = moments.Entry(replacement, unit, place or (self.units.sure_hex(hosts[0]) if hosts else None), hosts)
        yield entry
        if self.clock.turn:
            self.replaced_in.setdefault(unit, []).append(self.clock.turn)
        self.turn.entries.append(entry)
        self.impulse.entries.append(entry)
        if replacement.battlegroup and hosts[0].battlegroup is not False and hosts[0] is not unit:
            self._take_off(hosts[0])
            self.used_up.setdefault(hosts[0], entry)
        self._write_off(unit)
        yield from self._arrive(unit, entry.hex, replacement)

    def _combine(self, combination: events.Combination) -> Iterator[object]:
        names = (*combination.battlegroups, combination.unit)
        *groups, corps = (self._naming.unit(name, combination, "Axis") for name in names)
        merger = moments.Merger(combination, list(dict.fromkeys(groups)), corps)
        yield merger
        self.impulse.mergers.append(merger)
        place = combination.hex or next(filter(None, map(self.units.sure_hex, groups)), None)
        for group in groups:
            self.units.lose(group, "removed")
        corps.side = corps.side or "Axis"
        self._write_off(corps)
        self._stand(corps, place)

    def _subject(self, position: events.Position) -> Unit:
        """`4A: Soviet infantry; at B2` places the unit that its own line describes, whoever is moving."""
        if self._just_described:
            line, unit = self._just_described
            if _LINE_AND_NAME(line) == _LINE_AND_NAME(position):
                return unit
        return self._naming.unit(position.unit, position, self.writer)

    def _arrive(self, unit: Unit, place: str | None, event: events.TurnEvent) -> Iterator[object]:
        self._turn_up(unit, event)
        yield Appearance(event, unit)
        for battle in self.impulse.battles_of.get(unit, ()):
            if unit in battle.stations and battle.outcome not in RETREATS["attacker"]:
                battle.stations[unit].append(place)
        self._stand(unit, place)
        if isinstance(event, events.Position) and unit.side == self.writer and unit not in self.impulse.moves:
            self.stays.account_for(unit)
        if place:
            self.impulse.arrivals[place] = event

    def _stand(self, unit: Unit, place: str | None) -> None:
        if place != self.units.standing_at(unit):
            self.stays.arrive(unit)
        self.units.place(unit, place)
        self.owing.pop(unit, None)
        self.parents.pop(unit, None)

    def _turn_up(self, unit: Unit, line: Event) -> None:
        """A line shows the unit to be in play."""
        is_known_side = self.is_from_the_start or self.stays.ended[unit.side] or unit.side in self.mustered
        if unit.battlegroup and unit.status is None and is_known_side and unit.side not in self._may_have_remnants:
            self.foundlings.setdefault(unit, line)
        if debt := self._debts.pop(unit, None):
            debt.unseen.remove(unit)
            if not debt.unseen:
                debt.last_seen = line
                self.impulse.debts.append(debt)

    def _write_off(self, unit: Unit) -> None:
        """The unit is, or has been, lost: so it owes no retreat, and no other need be the loss in its battle."""
        self.owing.pop(unit, None)
        for other in debt.unseen if (debt := self._debts.get(unit)) else ():
            self._debts.pop(other, None)

    def _battlegroups_at(self, place: str | None) -> list[Unit]:
        """Those in the hex, with any that this impulse has already taken from it."""
        here = [*self.units.in_hexes([place], None), *self.impulse.taken_from.get(place, ())] if place else []
        return [unit for unit in dict.fromkeys(here) if unit.battlegroup and unit.hex == place]

    def _take_off(self, unit: Unit) -> None:
        self.impulse.taken_from.setdefault(unit.hex, []).append(unit)
        self.units.lose(unit, "removed")
