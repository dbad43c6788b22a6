"""What a line says, as it goes from one pass to the next.

The parser gives a `Who`, a `Place`, a `Target` or a `UnitList` only its words. The resolver fills in what they mean.
A name that means nothing, or two things, is an error only once it is asked for, so that a line's first fault is the
one reported.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import Any, NamedTuple

from auditor.games.axis_and_allies.events import Forces, Units
from auditor.games.axis_and_allies.reader.phrases import Faces, Phrase, Phrases, fault, only_meaning, typed
from auditor.kit import LineError

AIRCRAFT = "aircraft"


class Statement(NamedTuple):
    """`kind` names the function that takes it up in the next pass, and `parts` are that function's arguments."""

    kind: str
    parts: tuple[Any, ...]


def say(kind: str, *parts: Any) -> Statement:
    return Statement(kind, parts)


class Place(NamedTuple):
    words: Phrase
    ashore: Set[str] = frozenset()
    afloat: Set[str] = frozenset()  # what they mean for a ship, to which "Japan" is the sea zone of that name
    steps: tuple["Place", ...] = ()  # the places in `Rus-Cau-Ukr`
    hint: Callable[[str], str] = lambda text: ""
    idle: bool = False  # they may also say nothing, as `Germany moves` before a list, or `defending` after a unit

    def one(self, *, afloat: bool = False) -> str:
        meanings = self.afloat if afloat else self.ashore
        if not meanings:
            raise fault(self.words, f"'{typed(self.words)}' is no place on this board", self.hint(typed(self.words)))
        return only_meaning(self.words, meanings)

    def route(self) -> tuple["Place", ...]:
        return self.steps or (self,)

    def pass_over(self, *others: "Place") -> None:
        """Where the units' place is known from elsewhere, these words must add nothing, or repeat one of `others`."""
        text, starts = typed(self.words), [other.route()[0] for other in others]
        if text.isdecimal() or not (self.ashore or self.idle):  # A bare number may be a sea zone, or a second count.
            raise fault(self.words, f"'{text}' is not understood here", "leave it out, or start a remark with #")
        if not (self.ashore and starts and starts[0].ashore):
            return
        is_subject = self.idle and self.words[0].column < starts[0].words[0].column
        if not (is_subject or any(self.ashore & (s.ashore | s.afloat) or self.afloat & s.ashore for s in starts)):
            message = f"both '{text}' and '{typed(starts[0].words)}' could be where these units are"
            raise fault(self.words, message, "give each place its own line")


class Who(NamedTuple):
    """Words where a power may stand. Some statements take a side, a neutral, a place or rebels in its stead."""

    words: Phrase
    power: str | None = None
    side: str | None = None  # an alliance, "attacker" or "defender"
    neutral: str | None = None
    place: Place | None = None
    rebels: bool = False
    victor: str | None = None  # the alliance that they name in a claim of victory
    hint: Callable[[str], str] = lambda text: ""
    is_writer: bool = False  # `I`, or `we then`

    def one(self) -> str:
        if self.power is None:
            raise fault(self.words, f"'{typed(self.words)}' is no power of this game", self.hint(typed(self.words)))
        return self.power


class Target(NamedTuple):
    words: Phrase
    name: str = ""  # a unit type, AIRCRAFT or "kamikaze"


class Stack(NamedTuple):
    """Units of one type, as one item of a list gives them."""

    unit: str
    number: int
    words: Phrase
    owner: str | None
    damaged: bool  # `1 damaged bb`: it is so already
    hit: bool  # `1 bb damaged`: it becomes so
    counted: bool  # false where no number is written, and one unit is assumed
    rebel: bool
    place: Place | None = None  # the words after it, or after the first stack further on in the list that has any


class UnitList(NamedTuple):
    phrases: Phrases = ()
    placed: bool = False  # whether the words after a unit may be a place
    found: Sequence[Stack] | LineError = ()

    @property
    def stacks(self) -> Sequence[Stack]:
        if isinstance(self.found, LineError):
            raise self.found
        return self.found


class Journey(NamedTuple):
    units: UnitList
    cargo: UnitList = UnitList()
    origin: Place | None = None
    stops: tuple[Place, ...] = ()
    mission: str | None = None
    target: Target | None = None
    landing: Place | None = None
    by_sea: bool = False
    via: bool = False  # some stops follow `via`
    open_ended: bool = False  # all do, and none follows `to`


class Group(NamedTuple):
    """Units that roll together, and their dice."""

    units: UnitList
    faces: Faces | None
    hits: int | None = None
    strength: int | None = None
    target: Target | None = None
    over: Place | None = None


def units_of(stacks: Iterable[Stack]) -> Units:
    units: Units = {}
    for stack in stacks:
        units[stack.unit] = units.get(stack.unit, 0) + stack.number
    return units


def damaged_in(stacks: Iterable[Stack]) -> list[Stack]:
    return [stack for stack in stacks if stack.damaged or stack.hit]


def forces_of(stacks: Iterable[Stack], owner: str) -> Forces:
    """By owner; a stack that names none is `owner`'s."""
    forces: Forces = {}
    for stack in stacks:
        units = forces.setdefault(stack.owner or owner, {})
        units[stack.unit] = units.get(stack.unit, 0) + stack.number
    return forces
