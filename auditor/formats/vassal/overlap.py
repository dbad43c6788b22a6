"""A player who records while stepping through the opponent's log copies those steps. This finds the copies."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from auditor.formats.vassal import chat, undos
from auditor.formats.vassal.commands import Step

_ANCHORS = 3  # how many of the later log's opening steps are tried as the first copy
_PASSES = 30  # the search gives up after as much work as this many readings of both logs


class Overlap(NamedTuple):
    copies: list[int]  # the indexes of the later log's steps that replay the earlier
    unplayed: int  # how many of the earlier log's last steps they do not reach


class _Match(NamedTuple):
    furthest: int  # how many of the originals it reaches
    copies: list[int]
    work: int


def copied_steps(earlier: Sequence[Step], later: Sequence[Step], *, behind: bool) -> Overlap:
    """The steps of `later` that replay the end of `earlier`.

    If the later log starts `behind` the earlier one's end, the copies may be mixed with the player's own steps or
    stop short. Otherwise a likeness may be chance, and counts only if it is unbroken and runs to the end.
    """
    originals = [step for step in earlier if step]
    undone = undos.targets(later)
    budget = _PASSES * (len(originals) + len(later))
    best = _Match(len(originals), [], 0)
    for start in _starts(originals, later):
        match = _follow(originals, start, later, undone, behind)
        if (match.furthest == len(originals) or behind) and len(match.copies) > len(best.copies):
            best = match
        budget -= match.work
        if budget < 0:
            break
    places = [index for index, step in enumerate(earlier) if step] if best.furthest < len(originals) else []
    return Overlap(sorted(best.copies), len(earlier) - places[best.furthest - 1] - 1 if places else 0)


def _starts(originals: Sequence[Step], later: Sequence[Step]) -> Iterator[int]:
    known = set(originals)
    anchors = set(islice((step for step in later if step in known), _ANCHORS))
    return (index for index, step in enumerate(originals) if step in anchors)


def _follow(
    originals: Sequence[Step], start: int, later: Sequence[Step], undone: Mapping[int, int | None], behind: bool
) -> _Match:
    copies: set[int] = set()
    stepped_back: list[int] = []  # undos of copies, which are mere rewinding if the copy is then made again
    due = furthest = start
    index = 0
    for index, step in enumerate(later):
        if due < len(originals) and step == originals[due]:
            copies.add(index)
            if stepped_back:
                copies.add(stepped_back.pop())
            due += 1
            furthest = max(furthest, due)
        elif undone.get(index) in copies and due > start:
            stepped_back.append(index)
            due -= 1
        elif not is_talk(step) and (not behind or furthest == len(originals)):
            break
    return _Match(furthest, list(copies), index + 1)


def is_talk(step: Step) -> bool:
    return all(isinstance(part, str) and (not part.strip() or chat.typed(part)) for part in step)
