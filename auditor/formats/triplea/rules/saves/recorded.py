"""Finds the changes that a save records and that no event of its history explains."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from auditor.formats.triplea.rules.saves import grants
from auditor.formats.triplea.rules.saves.differences import Difference
from auditor.formats.triplea.save.model import (
    MONEY,
    Assignment,
    Attribute,
    Change,
    Entry,
    Holder,
    Payment,
    Save,
    Transfer,
    Unit,
    changes_in,
)
from auditor.formats.triplea.save.parts import Part

_NEEDS = {
    Attribute.UNIT_OWNER: grants.HAND_OVER,
    Attribute.HITS: grants.DAMAGE,
    Attribute.DAMAGE: grants.DAMAGE,
    Attribute.TECH: grants.TECH,
    Attribute.RELATIONSHIP: grants.DIPLOMACY,
}


class Unlabelled(NamedTuple):
    entry: Entry
    differences: list[Difference]
    strange_line: str | None
    """An event of the same phase whose meaning is not known, and which might therefore explain anything."""


def unlabelled(save: Save, entries: Sequence[Entry]) -> Iterator[Unlabelled]:
    """Those of these entries that hold such changes."""
    wanted = set(entries)
    phases = {entry.phase for entry in entries if entry.changes}
    sells_money = any(MONEY in offer.results for offers in save.map.price_lists.values() for offer in offers)
    for phase, group in groupby(save.history, key=lambda entry: entry.phase):
        if phase in phases:
            in_phase = list(group)
            changes = _PhaseChanges(save, in_phase, sells_money)
            changing = (entry for entry in in_phase if entry.changes)
            # An entry with no lines claims last, so that what an event states goes to that event's own changes.
            for entry in sorted(changing, key=lambda entry: not any(map(grants.grant_of, entry.lines[:1]))):
                if (differences := changes.unexplained(entry)) and entry in wanted:
                    yield Unlabelled(entry, differences, changes.strange_line())


class _PhaseChanges:
    """The changes of one phase, set against its lines."""

    def __init__(self, save: Save, entries: list[Entry], sells_money: bool) -> None:
        self._save = save
        self._entries = entries
        self._allowance = grants.Allowance(line for entry in entries for line in entry.lines)
        self._sells_money = sells_money
        self._done: Counter[Change] | None = None

    def strange_line(self) -> str | None:
        events = (entry.lines[0] for entry in self._entries if entry.lines)
        return next((line.text for line in events if not grants.is_understood(line)), None)

    def unexplained(self, entry: Entry) -> list[Difference]:
        changes = self._not_undoing(entry.changes) if " undo move " in entry.text else entry.changes
        transfers = [change for change in changes if isinstance(change, Transfer)]
        traceable = transfers and Part.MOVES not in self._save.gaps
        found = self._units(transfers) if traceable and not self._is_plain_move(transfers) else []
        for change in changes:
            if isinstance(change, Payment) and (amount := self._uncovered(change, entry)):
                found.append(Difference.of_resource(change.player, change.resource, amount))
            elif isinstance(change, Assignment) and not self._allows(change):
                found.append(Difference.of_value(self._save, *change))
        return found

    def _not_undoing(self, changes: list[Change]) -> list[Change]:
        if self._done is None:
            done = changes_in(entry for entry in self._entries if " undo move " not in entry.text)
            self._done = Counter(change.bare() if isinstance(change, Transfer) else change for change in done)
        left = []
        for change in changes:
            if self._done[inverse := _inverse(change)] > 0:
                self._done[inverse] -= 1
            else:
                left.append(change)
        return left

    def _is_plain_move(self, transfers: list[Transfer]) -> bool:
        """Whether units only go from one holder to another, where a line brings them. Most entries are of this kind."""
        if len(transfers) != 2 or transfers[0].units != transfers[1].units or transfers[0].sign == transfers[1].sign:
            return False
        arrival = transfers[transfers[1].sign > 0]
        return all(self._allowance.carries(unit, arrival.holder.name) for unit in arrival.units)

    def _units(self, transfers: list[Transfer]) -> list[Difference]:
        net: dict[Unit, int] = {}
        moves: dict[tuple[Holder, Unit], int] = {}
        for holder, units, sign, _ in transfers:
            for unit in units:
                net[unit] = net.get(unit, 0) + sign
                moves[holder, unit] = moves.get((holder, unit), 0) + sign
        # A unit that leaves one holder for another is judged where it arrives.
        strays = {
            unit
            for (holder, unit), sign in moves.items()
            if (sign > 0 or (sign and net[unit] < 0)) and not self._moves(holder, unit, sign, net)
        }
        if not strays:
            return []
        counts: Counter[tuple[Holder, str, str]] = Counter()
        for (holder, unit), sign in moves.items():
            if unit in strays:
                counts[holder, self._save.snapshot.owner_of(unit), unit.type] += sign
        return [Difference.of_units(*kind, count) for kind, count in counts.items() if count]

    def _moves(self, holder: Holder, unit: Unit, sign: int, net: dict[Unit, int]) -> bool:
        """Whether a line accounts for the unit's coming into this holder, or for its leaving it."""
        allowance = self._allowance
        if sign > 0:
            made = net[unit] > 0
            return not allowance.claim(grants.CREATE, unit.type, 1) if made else allowance.carries(unit, holder.name)
        # A capture can convert or wreck what it takes, and does not always say so.
        return not allowance.claim(grants.DESTROY, unit.type, 1) or allowance.captures(holder.name)

    def _uncovered(self, payment: Payment, entry: Entry) -> int:
        granted = self._allowance.grants
        if payment.amount < 0:
            own = payment.player == entry.phase.player and granted & grants.SPEND
            return 0 if own or granted & grants.SEIZE else payment.amount
        if payment.resource != MONEY or (self._sells_money and " buy " in entry.text):
            return 0 if granted & grants.GAIN else payment.amount
        return self._allowance.claim(grants.GAIN, payment.player, payment.amount)

    def _allows(self, change: Assignment) -> bool:
        key = change.key
        if change.old == change.new:
            return True
        if key.attribute is Attribute.OWNER:
            return self._allowance.captures(key.subject)
        return bool(self._allowance.grants & _NEEDS.get(key.attribute, grants.RULES)) or not self._save.is_watched(key)


def _inverse(change: Change) -> Change:
    if isinstance(change, Transfer):
        return change.bare()._replace(sign=-change.sign)
    if isinstance(change, Payment):
        return change._replace(amount=-change.amount)
    return change._replace(old=change.new, new=change.old) if isinstance(change, Assignment) else change
