"""Joins posts into one history, in which each turn is told once."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from auditor.formats.triplea.summary.posts import Post, Section
from auditor.games.axis_and_allies.events import Gap

Key = tuple[int | None, str | None, str, int]  # round, player, step, and which of the steps so headed


class Overlap(NamedTuple):
    """Two posts that tell of the same steps. `later` goes at least as far, and is the one audited."""

    earlier: Post
    later: Post


def keyed(post: Post) -> dict[Key, Section]:
    seen: Counter[tuple[int | None, str | None, str]] = Counter()
    sections: dict[Key, Section] = {}
    for section in post.sections:
        heading = (section.round, section.player, section.name)
        seen[heading] += 1
        sections[*heading, seen[heading]] = section
    return sections


def merge(posts: Sequence[Post]) -> tuple[list[Section], list[Overlap]]:
    """Each post reprints its turn from the start, so of two that overlap the one that goes further is kept."""
    history: dict[Key, Section] = {}
    overlaps: list[Overlap] = []
    for post in posts:
        sections = keyed(post)
        shared = [key for key in sections if key in history]
        rivals = list(dict.fromkeys(history[key].post for key in shared if key[1]))
        if rivals and _stops_sooner(post, sections, rivals[-1]):
            overlaps += [Overlap(post, rival) for rival in rivals]
            continue
        overlaps += [Overlap(rival, post) for rival in rivals]
        turns = {key[:2] for key in shared}
        told = list(history) if shared else []
        for key in told[min(map(told.index, shared), default=0) :]:
            if key[:2] in turns:
                del history[key]
        history |= sections
    steps = list(history.values())
    for before, after in pairwise(steps):
        _mark_gap(before, after)
    return steps, overlaps


def _mark_gap(first: Section, second: Section) -> None:
    """End a section with a Gap if play is missing after it. Turns missing within a round need the map's order."""
    if first.round and second.round and second.round > first.round + 1:
        reason = f"the summaries go from round {first.round} to round {second.round}"
    elif first.post is not second.post and first.post.breaks_off and first.player != second.player:
        reason = f"the summary of {first.player} stops in {first.name}"
    else:
        return
    first.events.append(Gap(reason=reason, **second.where()))


def _stops_sooner(post: Post, sections: dict[Key, Section], rival: Post) -> bool:
    theirs = keyed(rival)
    last = next(reversed(sections))
    if last not in theirs:
        return False
    return last != next(reversed(theirs)) or len(post.sections[-1].lines) < len(theirs[last].lines)
