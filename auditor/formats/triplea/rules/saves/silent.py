"""Finds what was changed with no record at all, by playing a save's changes forward from a position that is known."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from auditor.formats.triplea.rules.saves.differences import Difference
from auditor.formats.triplea.save.balances import hidden_shortfalls, statements, takes_what_there_is
from auditor.formats.triplea.save.comparison import Comparison
from auditor.formats.triplea.save.model import (
    MONEY,
    RULE_ATTRIBUTES,
    UNIT_ATTRIBUTES,
    Assignment,
    Attribute,
    Change,
    Entry,
    Holder,
    Key,
    Payment,
    Save,
    Snapshot,
    Transfer,
    Unit,
    Value,
)
from auditor.formats.triplea.save.parts import Part
from auditor.formats.triplea.save.position import position_of
from auditor.games.axis_and_allies.position import Position


class Drift(NamedTuple):
    """A difference, and the clues to when it came about."""

    difference: Difference
    player: str | None
    """Whose units, money or land it concerns."""
    gain: bool
    by: Entry | None = None
    """The first event that shows it."""


def drift_between(link: Comparison) -> Iterator[Drift]:
    earlier, later = link.earlier, link.later
    playback = _Playback(later, earlier.snapshot.before(earlier.changes[link.shared_changes :]))
    for entry, changes in link.unshared_changes(later):
        playback.play(entry, changes)
    return chain(playback.unit_drift(), playback.resource_drift(link.news), playback.value_drift())


class _Playback:
    def __init__(self, save: Save, start: Snapshot) -> None:
        self._save = save
        self._state = start
        self._on_board = Counter(unit for _, unit in start.units)
        self._touched: set[Key] = set()
        self._altered: list[Drift] = []
        self._absent: dict[Unit, tuple[Holder, Entry]] = {}  # units taken from where they were not
        self._conjured: set[Unit] = set()

    def play(self, entry: Entry, changes: Sequence[Change]) -> None:
        self._transfer(entry, [change for change in changes if isinstance(change, Transfer)])
        capped = takes_what_there_is(self._save, entry)
        for change in changes:
            if isinstance(change, Transfer):
                self._state.set_owners(change)
            elif isinstance(change, Assignment):
                self._set(entry, change)
            elif isinstance(change, Payment):
                most = max(0, self._state.resources[change.player, change.resource])
                self._state.apply(change._replace(amount=max(change.amount, -most)) if capped else change)

    def _transfer(self, entry: Entry, transfers: list[Transfer]) -> None:
        units, arrived = self._state.units, Counter[Unit]()
        added = {unit for transfer in transfers if transfer.sign > 0 for unit in transfer.units}
        for holder, moved, sign, _ in transfers:
            for unit in moved:
                if sign > 0:
                    units[holder, unit] += 1
                    arrived[unit] += 1
                elif units[holder, unit] > 0:
                    arrived[unit] -= units.pop((holder, unit))
                elif unit not in self._absent:
                    # The engine may remove a dead unit twice, which does nothing. It does not move one.
                    self._absent[unit] = holder, entry
                    if unit not in self._on_board or (self._on_board[unit] <= 0 and unit in added):
                        self._conjured.add(unit)
        self._on_board.update(arrived)

    def _set(self, entry: Entry, change: Assignment) -> None:
        # A change says what it found, which shows an unrecorded change before it. Of bombing damage, it may be wrong.
        key, old, new = change
        if key not in self._touched and old != new and key.attribute is not Attribute.DAMAGE:
            self._altered += self._drift_of(key, old, entry)
        self._touched.add(key)
        self._state.apply(change)

    def unit_drift(self) -> Iterator[Drift]:
        surplus = Counter(self._save.snapshot.units)
        surplus.subtract(self._state.units)
        missing = {unit for (_, unit), count in surplus.items() if count < 0}
        seen: dict[Unit, Entry] = {}
        for unit, (holder, entry) in self._absent.items():
            if unit in self._conjured or unit in missing:
                surplus[holder, unit] += 1
                seen[unit] = entry
        kinds: dict[tuple[Holder, str, str, bool], list[Unit]] = {}
        for (holder, unit), count in surplus.items():
            if count:
                owner = (self._save.snapshot if count > 0 else self._state).owner_of(unit)
                kinds.setdefault((holder, owner, unit.type, count > 0), []).extend([unit] * abs(count))
        due, held = (_by_kind(state) if kinds else Counter() for state in (self._state, self._save.snapshot))
        for (holder, owner, unit_type, gain), units in kinds.items():
            clues = [seen.get(unit) for unit in units] + [_made_by(self._save, units) if gain else None]
            kind, count = (holder, owner, unit_type), len(units) if gain else -len(units)
            difference = Difference.of_units(*kind, count)
            if held[kind] - due[kind] == count:
                difference = difference._replace(values=(due[kind], held[kind]))
            elif any(unit in seen for unit in units):
                difference = difference._replace(values=("", "since moved or lost"))
            yield Drift(difference, owner, gain, min(filter(None, clues), key=lambda entry: entry.number, default=None))

    def resource_drift(self, news: Sequence[Entry]) -> Iterator[Drift]:
        surplus = Counter(self._save.snapshot.resources)
        surplus.subtract(self._state.resources)
        for (player, resource), amount in surplus.items():
            if amount:
                by = _settled_by(self._save, player, news) if resource == MONEY else None
                values = self._state.resources[player, resource], self._save.snapshot.resources[player, resource]
                difference = Difference.of_resource(player, resource, amount)._replace(values=values)
                yield Drift(difference, player, amount > 0, by)

    def value_drift(self) -> Iterator[Drift]:
        yield from self._altered
        present = {unit.id for _, unit in self._save.snapshot.units}
        for key, value in self._save.snapshot.values.items():
            if value != self._state.values.get(key) and (
                key.attribute not in UNIT_ATTRIBUTES or key.subject in present
            ):
                yield from self._drift_of(key, value, None)

    def _drift_of(self, key: Key, found: Value, entry: Entry | None) -> Iterator[Drift]:
        expected = self._state.values.get(key)
        known = key in self._state.values or key.attribute is Attribute.TECH
        if known and key.attribute not in RULE_ATTRIBUTES and (expected or None) != (found or None):
            player, gain = _stake(self._save, key, expected, found)
            yield Drift(Difference.of_value(self._save, key, expected, found), player, gain, entry)


def _by_kind(state: Snapshot) -> Counter[tuple[Holder, str, str]]:
    return Counter((holder, state.owner_of(unit), unit.type) for holder, unit in state.units.elements())


def drift_from_setup(save: Save, setup: Position) -> Iterator[Drift]:
    """The save rewound to its start, against a map's own set-up. A map's units have no ids, so they are counted."""
    start = position_of(save, save.start)
    if Part.UNIT_OWNERS not in save.gaps:
        yield from _setup_units(save, setup)
    shortfalls = hidden_shortfalls(save)
    for player, money in start.money.items():
        if not 0 <= (amount := money - setup.money.get(player, 0)) <= shortfalls[player]:
            by = _settled_by(save, player, save.history)
            yield Drift(Difference.of_resource(player, MONEY, amount), player, amount > 0, by)
        for tech in start.techs_of(player) if not setup.techs_of(player) else ():
            yield Drift(Difference.of_value(save, Key(Attribute.TECH, player, tech), False, True), player, True)
    for territory, owner in start.owners.items():
        if owner != (expected := setup.owners.get(territory)):
            yield Drift(Difference.of_value(save, Key(Attribute.OWNER, territory), expected, owner), owner, True)
    if Part.UNITS not in save.gaps:
        yield from _setup_damage(start, setup)


def _setup_damage(start: Position, setup: Position) -> Iterator[Drift]:
    for name, found, given in (("hits", start.hits, setup.hits), ("bombing damage", start.damage, setup.damage)):
        # Rewinding can lose the bombing damage with which a unit was set up.
        for territory in sorted(found.keys() | (given.keys() if name == "hits" else set())):
            before, after = (sum(table.get(territory, {}).values()) for table in (given, found))
            if after > before or (after < before and name == "hits"):
                difference = Difference(Part.DAMAGE, f"the {name} in {territory}", f"{before} to {after}", territory)
                yield Drift(difference, None, True)


def _setup_units(save: Save, setup: Position) -> Iterator[Drift]:
    surplus: Counter[tuple[Holder, str, str]] = Counter()
    members: dict[tuple[Holder, str, str], list[Unit]] = {}
    for (holder, unit), count in save.start.units.items():
        kind = holder, save.start.owner_of(unit), unit.type
        surplus[kind] += count
        members.setdefault(kind, []).append(unit)
    for territory, stack in setup.units.items():
        surplus.subtract({(Holder(territory), *piece): count for piece, count in stack.items()})
    for player, held in setup.unplaced.items():
        surplus.subtract({(Holder(player, in_hand=True), player, name): count for name, count in held.items()})
    sessions = Counter(unit.serial[0] for _, unit in save.start.units if unit.serial)
    for kind, count in surplus.items():
        if count:
            # Units that were slipped in come from a session that made few of the others, or were made after them.
            dated = sorted(
                (-sessions[unit.serial[0]], unit.serial, unit) for unit in members.get(kind, ()) if unit.serial
            )
            by = _made_by(save, [unit for *_, unit in dated[-count:]]) if count > 0 else None
            yield Drift(Difference.of_units(*kind, count), kind[1], count > 0, by)


def _made_by(save: Save, units: Iterable[Unit]) -> Entry | None:
    """In 1.9, the first event that makes a unit which is younger than these and from the same session."""
    serials = [unit.serial for unit in units if unit.serial]
    if not serials:
        return None
    session, serial = max(serials)
    old = {unit for _, unit in save.start.units}
    for entry in save.history:
        added = (unit for c in entry.changes if isinstance(c, Transfer) and c.sign > 0 for unit in c.units)
        if any(unit.serial and unit.serial[0] == session and unit.serial[1] > serial for unit in set(added) - old):
            return entry
    return None


def _settled_by(save: Save, player: str, entries: Sequence[Entry]) -> Entry | None:
    """The first of these events to state a balance that includes all the money slipped in."""
    wanted = set(entries)
    stated = (line for line in statements(save) if line.player == player and line.entry in wanted)
    return next((line.entry for line in stated if not line.slipped_in), None)


def _stake(save: Save, key: Key, old: Value, new: Value) -> tuple[str | None, bool]:
    """Whom a changed value concerns, and whether to their advantage."""
    if key.attribute is Attribute.TECH:
        return key.subject, bool(new)
    if key.attribute in (Attribute.OWNER, Attribute.UNIT_OWNER):
        return (str(new), True) if new else (str(old), False)
    if key.subject in save.units and isinstance(old, int) and isinstance(new, int):
        return save.snapshot.owner_of(save.units[key.subject]), new < old
    return None, True
