"""What happened in a turn, in a few lines, so that a report is worth reading when nothing is wrong."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from auditor.core.events import Roll
from auditor.core.wording import listed

_MOST_ITEMS = 8


class Digest(NamedTuple):
    title: str  # such as "Germans, round 3"
    lines: Mapping[str, str]  # by label, such as "Bought"; an empty one is left out
    rolls: Sequence[Roll] = ()  # those whose luck is to be told


def in_brief(items: Iterable[object], most: int = _MOST_ITEMS) -> str:
    """The first few, and how many more."""
    words = [str(item) for item in items]
    return listed(words if len(words) <= most else [*words[: most - 1], f"{len(words) - most + 1} more"])
