"""What a game lets a check speak of: its events' fields, facts of the position, and the names on its map."""

import dataclasses
import datetime
import typing
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import lru_cache
from operator import attrgetter
from types import ModuleType, NoneType, UnionType
from typing import Any, NamedTuple

from auditor.core.events import Event, Roll, Unread
from auditor.core.hexes import Hex
from auditor.core.sources import name_key


class Type(StrEnum):
    """The value is how messages and the docs name it."""

    NUMBER = "number"
    TEXT = "text"
    TRUTH = "true or false"
    DATE = "date"
    COUNTS = "counts"  # such as units by type
    NAMES = "list of names"
    NUMBERS = "list of numbers"


class Field(NamedTuple):
    type: Type
    domain: str | None = None  # what its text names: a territory, a player, a unit type...
    choices: tuple[str, ...] = ()


class Lookup(NamedTuple):
    """A question about the position. `answer(replay, *names)` is None where the input does not tell."""

    parameters: tuple[str, ...]  # the domain of each argument
    result: Field
    help: str
    answer: Callable[..., Any]


class EventContext(NamedTuple):
    """What a condition is judged on. With `earlier`, it stands for any unseen turn before this one."""

    event: Event
    turn: Event | None
    replay: Any
    earlier: bool = False


class TurnFact(NamedTuple):
    """A fact of the turn, such as its weather, that a check may use like a field of any event."""

    field: Field
    read: Callable[[EventContext], Any]


@dataclass(kw_only=True, eq=False, repr=False)
class Vocabulary:
    title: str
    events: tuple[type[Event], ...]
    opens_turn: tuple[type[Event], ...] = ()
    stands_for_turn: tuple[type[Event], ...] = ()  # those of `opens_turn` that do so only until a numbered turn is seen
    turn_key: Callable[[Event], Hashable] = lambda opener: (opener.round, opener.player)  # equal within one turn
    closes_turn: tuple[type[Event], ...] = ()  # shows that the input holds the whole turn
    hides: tuple[type[Event], ...] = (Unread,)  # marks a stretch that the input does not show
    turn_facts: Mapping[str, TurnFact] = field(default_factory=dict)
    unsaid: Mapping[str, Callable[[EventContext], Any]] = field(
        default_factory=dict
    )  # what a field is where it is left out
    # By their openers, the turns in which the input may leave out events of a kind, and why.
    omissions: Callable[[Any, str], Mapping[Event, str]] = lambda replay, kind: {}
    facts: Mapping[str, Lookup] = field(default_factory=dict)
    domains: Mapping[str, str] = field(default_factory=dict)  # by field name
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by domain, where they never vary
    names: Callable[[Any, str], Collection[str] | None] = lambda replay, domain: None  # on this audit's map
    usual_names: frozenset[str] = frozenset()  # known to be well spelt even with no map
    identity: Callable[[Any, str, str], Hashable] = lambda replay, domain, name: None  # what a rename leaves alone
    sides: tuple[str, ...] = ()  # where each is an alliance of several players
    is_on_side: Callable[[Any, str, str], bool | None] = lambda replay, player, side: False

    def kinds(self) -> dict[str, list[type[Event]]]:
        found: dict[str, list[type[Event]]] = {}
        for event in self.events:
            found.setdefault(event.kind, []).append(event)
        return found

    def fields(self, events: Iterable[type[Event]]) -> dict[str, Field]:
        """The fields of these events that a condition can use."""
        found = {}
        for event in events:
            hints = {each.name: each.type for each in dataclasses.fields(typing.cast("Any", event))}
            hints |= {name: getattr(event, name).fget.__annotations__["return"] for name in event.derived}
            for name, hint in hints.items():
                if not name.startswith("_") and (described := _describe(hint)):
                    domain = self.domains.get(name)
                    choices = described.choices or self.choices.get(domain or "", ())
                    found[name] = Field(described.type, domain, choices)
        return found

    def names_in(self, events: Iterable[Event]) -> set[str]:
        """All the names in these events' fields, for where no map lists them."""
        by_type = defaultdict(list)
        for event in events:
            by_type[type(event)].append(event)
        found: set[object] = set()
        for event_type, alike in by_type.items():
            for name, described in self.fields([event_type]).items():
                values = filter(None, map(attrgetter(name), alike))
                if described.type is Type.TEXT and name != "file":
                    found.update(values)
                elif described.type in (Type.NAMES, Type.COUNTS):
                    found.update(*values)
        return set(map(str, found))


@lru_cache(maxsize=4096)
def folded(text: object) -> str:
    """The form in which a check compares text: letter case, accents, and `_` for a space mean nothing."""
    return name_key(str(text).replace("_", " "))


def spelled(name: str, known: Collection[str] | None) -> str | None:
    """The map's own spelling of a name, or None if it has no such name."""
    if known is None or name in known:
        return None if known is None else name
    return next((each for each in known if folded(each) == folded(name)), None)


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """The event types that these modules define under a kind of their own, or of dice."""
    return tuple(
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, Event) and member.kind != Event.kind
        if member.__module__ == module.__name__ or member is Roll
    )


_PLAIN: dict[object, Type] = {
    int: Type.NUMBER,
    float: Type.NUMBER,
    str: Type.TEXT,
    Hex: Type.TEXT,
    bool: Type.TRUTH,
    datetime.date: Type.DATE,
    dict[str, int]: Type.COUNTS,
}


def _describe(hint: Any) -> Field | None:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (UnionType, typing.Union):
        return next((found for each in arguments if each is not NoneType and (found := _describe(each))), None)
    if origin is typing.Literal:
        return Field(Type.TEXT, choices=tuple(map(str, arguments)))
    if isinstance(hint, type) and issubclass(hint, Enum):
        return Field(Type.TEXT, choices=tuple(str(member.value) for member in hint))
    if origin is tuple and (member := _describe(arguments[0])):
        lists = {Type.TEXT: Type.NAMES, Type.NUMBER: Type.NUMBERS}
        return Field(lists[member.type], choices=member.choices) if member.type in lists else None
    if origin is dict and arguments[1] is int:
        return Field(Type.COUNTS)
    return Field(_PLAIN[hint]) if hint in _PLAIN else None
