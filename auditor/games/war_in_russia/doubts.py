"""What a line that could not be read may have said, going by the words that it nearly has."""

import re
from collections.abc import Hashable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from auditor.kit import Located, name_key


class Topic(Enum):
    MAP = auto()  # bridges and control
    GRID = auto()
    REGION = auto()
    TURN_ORDER = auto()
    CAPTURE = auto()
    PLACE = auto()
    TROOPS = auto()
    AIR_GROUPS = auto()
    PLOT = auto()
    ATTACK = auto()
    PROVOCATION = auto()
    FATE = auto()  # destroyed, relieved, disbanded or renamed
    WAIVER = auto()
    COMBAT = auto()
    FACTORIES = auto()
    REPORT = auto()
    RETREAT = auto()


class Hint(NamedTuple):
    topics: frozenset[Topic]
    subjects: tuple[str, ...]
    others: tuple[str, ...]  # units that it may give something to


_FOR_ONE_TURN = {Topic.COMBAT, Topic.FACTORIES, Topic.REPORT, Topic.RETREAT}
_LINE_WORDS = {
    Topic.MAP: "bridge holds",
    Topic.GRID: "grid",
    Topic.REGION: "region",
    Topic.TURN_ORDER: "first",
    Topic.CAPTURE: "captures",
    Topic.COMBAT: "combat",
    Topic.FACTORIES: "factories",
    Topic.REPORT: "report",
    Topic.TROOPS: "send",
    Topic.PROVOCATION: "provoked perhaps",
}
_CLAUSE_WORDS = {
    Topic.PLACE: "at expected move march rail reached",
    Topic.TROOPS: "has transfer",
    Topic.AIR_GROUPS: "groups",
    Topic.PLOT: "plot",
    Topic.ATTACK: "static interdict attack",
    Topic.FATE: "destroyed surrendered relieved disbanded rename",
    Topic.WAIVER: "waives",
    Topic.RETREAT: "cannot retreat",
}


def hint_in(text: str) -> Hint:
    head, colon, body = text.partition(":")
    others = tuple(re.findall(r"\bto +([^;]+)", text, re.IGNORECASE))
    topics = _topics(text.split()[:2], _LINE_WORDS, 0.75)
    if colon:
        openings = [word for clause in re.split("[;,]", body)[:20] for word in clause.split()[:2]]
        return Hint(_topics(openings, _CLAUSE_WORDS, 0.65) or topics, tuple(head.split(",")[:20]), others)
    # With its colon lost, any of a line's first words may end the unit's name.
    words = text.split()[:20]
    subjects = tuple(" ".join(words[:length]) for length in range(1, min(len(words), 6)))
    return Hint(topics or _topics(words[1:], _CLAUSE_WORDS, 0.75), subjects, others)


def _topics(words: list[str], table: dict[Topic, str], likeness: float) -> frozenset[Topic]:
    return frozenset(
        topic for topic, keywords in table.items() if any(_near(word, keywords, likeness) for word in words)
    )


@lru_cache(maxsize=4096)
def _near(word: str, keywords: str, likeness: float) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(re.sub("[^a-z]", "", name_key(word))[:20], keywords.split(), cutoff=likeness))


class Doubts:
    """The unread lines that stand in the way of an accusation, by topic and by the unit or side concerned."""

    def __init__(self) -> None:
        self._lasting: dict[tuple[Topic, Hashable], Located] = {}
        self._this_turn: dict[tuple[Topic, Hashable], Located] = {}

    def raise_(self, topic: Topic, about: Hashable, line: Located) -> None:
        (self._this_turn if topic in _FOR_ONE_TURN else self._lasting)[topic, about] = line

    def new_turn(self) -> None:
        self._this_turn.clear()

    def on(self, topic: Topic, about: Hashable = None) -> Located | None:
        return self._this_turn.get((topic, about)) or self._lasting.get((topic, about))
