"""The order of one game's files, by their content, and how far the content proves it."""

from collections.abc import Container, Sequence
from itertools import pairwise
from pathlib import Path

from auditor.folders.names import numbers_in
from auditor.folders.survey import DICE_MAILS, Entry, Turn

Run = tuple[str, ...]  # the names of files that surely follow one another

_PHASES = ("research", "purchase", "combat_move", "combat", "noncombat_move", "placement", "income")


def oldest_first(entries: Sequence[Entry]) -> list[Entry]:
    if entries and all(entry.outline for entry in entries):
        return _chained(entries)
    order = turn_order(entries)

    def age(entry: Entry) -> tuple[object, ...]:
        latest = max((place(turn, order) for turn in entry.turns), default=(0, 0))
        progress = entry.impulse, entry.length if entry.unit_ids else 0
        # The agreed map has no turn and goes first, but a file with nothing in it takes the place of a new turn.
        is_last = entry.form == DICE_MAILS or not (entry.length or entry.turns)
        return is_last, latest, _first_phase(entry), progress, numbers_in(entry), entry.made, entry.path

    return sorted(entries, key=age)


def turn_order(entries: Sequence[Entry]) -> tuple[str, ...]:
    """One that a log states goes before the usual one."""
    orders = [entry.turn_order for entry in entries if entry.turn_order]
    return max(orders, key=lambda order: (len(order), order), default=())


def place(turn: Turn, order: Sequence[str]) -> tuple[int, int]:
    number, player = turn
    return number, order.index(player) if player in order else len(order)


def _first_phase(entry: Entry) -> int:
    """For a typed turn that was sent in several parts."""
    phases = (part[2] for part in entry.plays if len(part) > 2 and part[:2] == entry.turns[-1])
    return min((_PHASES.index(phase) for phase in phases if phase in _PHASES), default=0)


def _chained(entries: Sequence[Entry]) -> list[Entry]:
    """VASSAL logs: each starts where the one before it ends, or replays it."""
    dates = [entry.outline.saved if entry.outline else None for entry in entries]
    by_date = dict(zip((entry.path for entry in entries), dates, strict=True)) if all(dates) else {}
    left = sorted(entries, key=lambda entry: (by_date.get(entry.path) or 0, numbers_in(entry), entry.made, entry.path))

    def distance(one: Entry, other: Entry) -> int:
        return one.outline.distance_to(other.outline) if one.outline and other.outline else 0

    def is_busy(entry: Entry) -> bool:
        return bool(entry.outline and entry.outline.start != entry.outline.end)

    def remoteness(entry: Entry) -> float:
        return min((distance(other, entry) for other in left if other is not entry and is_busy(other)), default=1e9)

    first = max(left, key=remoteness)
    waiting = (entry for entry in left if not is_busy(entry) and distance(entry, first) == 0)
    chain = [next(waiting, first)]
    while left := [entry for entry in left if entry is not chain[-1]]:
        chain.append(min(left, key=lambda entry: (distance(chain[-1], entry), is_busy(entry))))
    return chain


def follows(earlier: Entry, later: Entry, order: Sequence[str]) -> bool:
    """Whether the later file goes on from the earlier, or overlaps it, with no turn between them."""
    if earlier.outline and later.outline:
        return earlier.outline.leads_to(later.outline)
    if not (earlier.turns and later.turns):
        return False
    last = max(place(turn, order) for turn in earlier.turns)
    first, end = (pick(place(turn, order) for turn in later.turns) for pick in (min, max))
    if len(order) in (last[1], first[1]):
        return last[0] <= end[0] and first[0] <= last[0] + 1
    return last <= end and first[0] * len(order) + first[1] <= last[0] * len(order) + last[1] + 1


def runs_of(ordered: Sequence[Entry], rivalled: Container[Path], *, is_late: bool = False) -> list[Run]:
    """The files, cut wherever only their names join them. Saves prove their own descent, and make one run.

    An agreed roster goes with the first run alone, and with none if these turns are later than others beside them.
    """
    order = turn_order(ordered)
    agreed = [entry for entry in ordered if not (entry.turns or entry.outline or entry.unit_ids)]
    played = [entry for entry in ordered if entry.turns or entry.outline or entry.unit_ids]
    saves = [entry for entry in played if entry.unit_ids]
    runs = [played[:1]]
    for earlier, later in pairwise(played):
        is_proved = earlier.unit_ids and later.unit_ids
        if not is_proved and (
            earlier.path in rivalled or later.path in rivalled or not _surely_next(earlier, later, order)
        ):
            runs.append([])
        runs[-1].append(later)
    maps = [entry for entry in agreed if not entry.has_roster]
    if len(runs) > 1 and saves:
        runs = [saves, *runs]
    elif is_late and len(maps) < len(agreed):
        runs = [[], *runs]
    runs = [[*(maps if index else agreed), *run] for index, run in enumerate(runs)]
    return [tuple(str(entry.path) for entry in run) for run in runs]


def _surely_next(earlier: Entry, later: Entry, order: Sequence[str]) -> bool:
    if earlier.outline:
        return follows(earlier, later, order)
    if not (earlier.turns and later.turns):
        return True
    (last, mover), (first, follower) = max(earlier.turns, key=lambda turn: place(turn, order)), later.turns[0]
    is_ranked = last != first or mover == follower or (mover in order and follower in order)
    return bool(last and first) and first <= last + 1 and is_ranked
