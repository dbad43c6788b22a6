"""What the checks on saves share: where a finding goes, how sure it can be, and how a fact is put into words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from auditor.core.engine import Check
from auditor.core.events import Located
from auditor.core.evidence import Differences
from auditor.core.findings import Finding, Verdict
from auditor.core.wording import listed
from auditor.formats.triplea.save.gaps import Part
from auditor.formats.triplea.save.model import Change, Entry, Fact, Holder, Phase, Save, Topic, UnknownChange, Value
from auditor.formats.triplea.save.places import where

T = TypeVar("T")

_MOST_REPORTED = 100
_MOST_IN_A_SENTENCE = 4
_MOST_IN_A_TABLE = 200
_ACT = re.compile(r"[^:]{1,2000}? (?:buy|spend|collect|moved from|placed in) |Battle in ")  # a trigger's has a colon
_OPTIONS = {
    "hitpoints": "hit points",
    "attackrolls": "attack dice",
    "defenserolls": "defense dice",
    "production": "income",
}


class Difference(NamedTuple):
    part: Part
    what: str
    how: str
    territory: str | None = None
    values: tuple[object, object] | None = None
    """What it should be and what it is, where both are known."""

    def __str__(self) -> str:
        return f"{self.how} {self.what}" if self.how[0] in "+-" else f"{self.what} changed from {self.how}"


class Caveat(NamedTuple):
    """A reason why a difference falls short of proof."""

    verdict: Verdict
    reason: str


def at(save: Save, entry: Entry | None) -> Located:
    """An event of a save, or with None the moment at which it was saved."""
    return Located(**(where(save.file, entry.phase, entry.number) if entry else where(save.file, save.now)))


def turn(phase: Phase) -> str:
    return f"the round {phase.round} turn of {phase.player}" if phase.player else f"round {phase.round}"


def turns_in(entries: Sequence[Entry], last: Entry | None = None) -> list[Entry]:
    """The first event of each turn up to `last`.

    A save is loaded at the end of the turn before, or made at the start of the turn after. Neither makes that turn
    one of these, unless nobody acted at all.
    """
    acted = {(entry.phase.round, entry.phase.player) for entry in entries if _ACT.match(entry.text)}
    firsts: dict[tuple[int, str], Entry] = {}
    for entry in entries:
        phase = entry.phase
        counts = (phase.round, phase.player) in acted if acted else not (entry.is_load and "EndTurn" in phase.delegate)
        if phase.player and counts:
            firsts.setdefault((phase.round, phase.player), entry)
        if entry is last:
            break
    return list(firsts.values())


def unknown_classes(changes: Iterable[Change]) -> list[str]:
    return sorted({change.java_class for change in changes if isinstance(change, UnknownChange)})


def unknown_caveat(changes: Iterable[Change]) -> Caveat | None:
    if unknown := unknown_classes(changes):
        return Caveat(
            Verdict.UNVERIFIED, f"a change of a kind that cannot be read ({shortened(unknown)}) may explain it"
        )
    return None


def accuse(check: Check, place: Located, message: str, caveat: Caveat | None, help: str, table: Differences) -> Finding:
    """A violation, unless there is a caveat."""
    verdict, message = (caveat.verdict, f"{message}; but {caveat.reason}") if caveat else (Verdict.VIOLATION, message)
    return check.finding(verdict, place, message, help=help, evidence=table)


def at_most(items: Iterable[T], check: Check) -> Iterator[T]:
    """The first so many things to report. Each costs a pass over the history, and a save could hold any number."""
    for count, item in enumerate(items):
        if count == _MOST_REPORTED:
            check.not_checked(f"only the first {_MOST_REPORTED} differences of a kind were followed up")
            return
        yield item


def shortened(items: Sequence[object]) -> str:
    if len(items) <= _MOST_IN_A_SENTENCE:
        return listed(items)
    return listed([*items[: _MOST_IN_A_SENTENCE - 1], f"{len(items) - _MOST_IN_A_SENTENCE + 1} more"])


def table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> Differences:
    shown = tuple(rows[:_MOST_IN_A_TABLE])
    if left_out := len(rows) - len(shown):
        shown += ((f"and {left_out} more", *[""] * (len(headings) - 1)),)
    return Differences(headings=headings, rows=shown)


def table_of(differences: Sequence[Difference]) -> Differences:
    if not any(found.values for found in differences):
        return table(("What", "Unexplained change"), [(found.what, found.how) for found in differences])
    rows = [(found.what, *map(str, found.values or ("", "")), found.how) for found in differences]
    return table(("What", "Should be", "Is", "Unexplained change"), rows)


def units_difference(holder: Holder, owner: str, unit_type: str, count: int) -> Difference:
    if holder.in_hand:
        return Difference(Part.UNITS, f"{unit_type} of {owner} waiting to be placed", f"{count:+}")
    return Difference(Part.UNITS, f"{unit_type} of {owner} in {holder.name}", f"{count:+}", holder.name)


def resource_difference(player: str, resource: str, amount: int) -> Difference:
    return Difference(Part.MONEY, f"{resource} of {player}", f"{amount:+}")


def fact_difference(save: Save, fact: Fact, old: Value, new: Value) -> Difference:
    territory = fact.subject if fact.topic is Topic.OWNER else None
    values = shown(fact, old), shown(fact, new)
    return Difference(fact.part, named(save, fact), " to ".join(values), territory, values)


def named(save: Save, fact: Fact) -> str:
    topic, subject, detail = fact
    if topic in (Topic.UNIT_OWNER, Topic.HITS, Topic.DAMAGE):
        subject = _unit_named(save, subject)
    option = detail.rpartition(".")[2]
    return {
        Topic.OWNER: f"the owner of {subject}",
        Topic.UNIT_OWNER: f"the owner of {subject}",
        Topic.HITS: f"the hits on {subject}",
        Topic.DAMAGE: f"the bombing damage on {subject}",
        Topic.TECH: f"the technology {detail} of {subject}",
        Topic.RELATIONSHIP: f"the relationship of {subject} and {detail}",
        Topic.PRICE_LIST: f"the price list of {subject}",
        Topic.OFFER: f"the offer {detail} in the price list {subject}",
        Topic.PRICE: f"the price {subject}",
        Topic.OPTION: f'the option "{subject}"',
        Topic.BORDERS: f"the borders of {subject}",
        Topic.VALUE: f"the {_OPTIONS.get(option, option)} of {subject}",
    }[topic]


def shown(fact: Fact, value: Value) -> str:
    if isinstance(value, bool) or fact.topic in (Topic.TECH, Topic.OFFER):
        return "on" if value else "off"
    if value is None:
        return "nobody" if fact.topic is Topic.OWNER else "unset"
    return ", ".join(value) or "none" if isinstance(value, tuple) else str(value)


def _unit_named(save: Save, unit_id: str) -> str:
    unit = save.units.get(unit_id)
    if unit is None:
        return "a unit"
    holder = save.whereabouts.get(unit)
    return f"1 {unit.type} of {save.snapshot.owner_of(unit)}" + (f" in {holder.name}" if holder else "")
