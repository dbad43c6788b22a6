"""What two saves have in common, and where they branch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from auditor.formats.triplea.save.model import Assignment, Attribute, Change, Entry, Line, Save, Transfer


class PlayLine(NamedTuple):
    """A line that tells of play, with its event."""

    entry: Entry
    line: Line

    def key(self) -> tuple[object, ...]:
        # Not the line's units: the engine stores some of its live lists, which go on changing.
        phase, dice = self.entry.phase, self.line.dice
        return phase.round, phase.step, self.line.text, self.line.route, dice and (dice.faces, dice.hits)


@dataclass(frozen=True)
class Comparison:
    """Two saves of one game. Loading a game and posting a turn leave lines too, and those are passed over."""

    earlier: Save
    later: Save
    only_earlier: Sequence[PlayLine]
    only_later: Sequence[PlayLine]
    shared_changes: int

    @property
    def continues(self) -> bool:
        """Whether the later save holds all of the earlier one's history."""
        return not self.only_earlier and self.shared_changes == len(self.earlier.changes)

    @property
    def backwards(self) -> bool:
        """Whether it is the earlier save that continues the later."""
        return not self.continues and not self.only_later and self.shared_changes == len(self.later.changes)

    def parting(self, save: Save) -> Entry | None:
        """The first event of either save that the other does not hold in full; None if the other holds it all."""
        lines = self.only_earlier if save is self.earlier else self.only_later
        firsts = [each.entry for each in lines[:1]] + [entry for entry, _ in self.unshared_changes(save)[:1]]
        return min(firsts, key=lambda entry: (entry.number, bool(entry.lines)), default=None)

    def unshared_changes(self, save: Save) -> list[tuple[Entry, list[Change]]]:
        found, skip = [], self.shared_changes
        for entry in save.history:
            if len(entry.changes) > skip:
                found.append((entry, entry.changes[skip:]))
            skip = max(0, skip - len(entry.changes))
        return found

    @cached_property
    def news(self) -> Sequence[Entry]:
        """The later save's history from where the earlier one ends, or from where they part."""
        history, parting = self.later.history, self.parting(self.later)
        first = history.index(parting) if parting else len(history)
        while first and _is_paperwork(history[first - 1].text) and not self._in_earlier(first - 1):
            first -= 1
        return history[first:]

    def _in_earlier(self, index: int) -> bool:
        earlier = self.earlier.history
        return index < len(earlier) and earlier[index].text == self.later.history[index].text


def same_game(first: Save, second: Save) -> bool:
    """Units get ids of their own when a game is set up, so two games on one map share none."""
    if not first.units or not second.units:
        return first.map.name == second.map.name
    return not first.units.keys().isdisjoint(second.units)


def compare(earlier: Save, later: Save) -> Comparison:
    old, new = list(_play_lines(earlier)), list(_play_lines(later))
    lines = _common_length([each.key() for each in old], [each.key() for each in new])
    # A player may add a remark to their own copy after sending it.
    unsent = [] if all(each.line.is_comment for each in old[lines:]) else old[lines:]
    changes = _common_length([_key(change) for change in earlier.changes], [_key(change) for change in later.changes])
    return Comparison(earlier, later, unsent, new[lines:], changes)


def first_unshared(saves: Sequence[Save]) -> list[PlayLine | None]:
    """Each save's line at the first point where they are not all alike; None for one that ends there."""
    for lines in zip_longest(*map(_play_lines, saves)):
        if len({each and each.key() for each in lines}) > 1:
            return list(lines)
    return [None] * len(saves)


def _play_lines(save: Save) -> Iterator[PlayLine]:
    return (PlayLine(entry, line) for entry in save.history for line in entry.lines if not _is_paperwork(line.text))


def _is_paperwork(text: str) -> bool:
    text = text.removeprefix("EDIT: ")
    if text.startswith("COMMENT: "):
        return False
    return text == "Game Loaded" or any(
        words in text for words in (" now being played by", "Turn Summary", "Move Summary")
    )


def _key(change: Change) -> object:
    if isinstance(change, Transfer):
        return change.bare()
    # The values stored with a change to an attachment can be live lists as well.
    return change.key if isinstance(change, Assignment) and change.key.attribute is Attribute.VALUE else change


def _common_length(first: Sequence[object], second: Sequence[object]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(first), len(second)))
