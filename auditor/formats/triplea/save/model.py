"""A save as plain records, the same whichever engine wrote it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from auditor.core.events import Located, Where
from auditor.formats.triplea.save.parts import Gaps, Part
from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.board import MapData

MONEY = "PUs"
PLAYER_OPTION = "player"  # the `detail` of an option that sets one player's handicap

# By a word in the name of the class that runs the step. The first that fits counts.
_PHASES = {
    "Initialization": aa.Phase.SETUP,
    "RandomStart": aa.Phase.SETUP,
    "Bid": aa.Phase.BID,
    "Tech": aa.Phase.RESEARCH,
    "Purchase": aa.Phase.PURCHASE,
    "Politics": aa.Phase.POLITICS,
    "Move": aa.Phase.COMBAT_MOVE,
    "Battle": aa.Phase.COMBAT,
    "Place": aa.Phase.PLACEMENT,
    "EndTurn": aa.Phase.INCOME,
}
# The options of each kind of attachment that are rules of the game: all but the _NOTES, or only some.
_ALL_RULES = {"Unit", "Territory", "UnitSupport", "TechAbility", "Canal", "RelationshipType"}
_SOME_RULES = {
    "Tech": {"techcost"},
    "Rules": {"objectivevalue", "placementanyterritory", "placementanyseazone", "unlimitedproduction"},
    "Trigger": {"resourcecount", "placement", "purchase", "tech"},
}
# The first is set as the game starts and as land is captured. The engine fills in the others when it first needs them.
_NOTES = {"originalowner", "cannottarget", "cannotbetargetedby"}


class Engine(NamedTuple):
    label: str

    def is_before(self, version: tuple[int, int]) -> bool:
        """False if its version is not stated, or is the 0.0 of a build that was never released."""
        stated = re.match(r"(\d{1,9})\D(\d{1,9})", self.label)
        return stated is not None and (0, 0) < (int(stated[1]), int(stated[2])) < version


class Unit(NamedTuple):
    id: str
    type: str
    serial: tuple[str, int] | None = None
    """In 1.9, the session that made the unit and its place among all that the session made."""


class Holder(NamedTuple):
    """Where units are: a territory, or the hand of a player who has bought them and not yet placed them."""

    name: str
    in_hand: bool = False


class Attribute(StrEnum):
    """What a value in a save is of: the part that holds it, and its wording from a key's `subject` and `detail`."""

    part: Part
    wording: str

    def __new__(cls, value: str, part: Part, wording: str) -> "Attribute":
        member = str.__new__(cls, value)
        member._value_, member.part, member.wording = value, part, wording
        return member

    OWNER = "owner", Part.OWNERS, "the owner of {subject}"  # a territory
    UNIT_OWNER = "unit owner", Part.UNIT_OWNERS, "the owner of {subject}"  # a unit's id, as with the next two
    HITS = "hits", Part.DAMAGE, "the hits on {subject}"
    DAMAGE = "damage", Part.DAMAGE, "the bombing damage on {subject}"
    TECH = "tech", Part.TECHS, "the technology {detail} of {subject}"
    RELATIONSHIP = "relationship", Part.RELATIONSHIPS, "the relationship of {subject} and {detail}"  # in name order
    PRICE_LIST = "price list", Part.PRICES, "the price list of {subject}"
    OFFER = "offer", Part.PRICES, "the offer {detail} in the price list {subject}"
    PRICE = "price", Part.PRICES, "the price {subject}"  # a production or repair rule
    OPTION = "option", Part.OPTIONS, 'the option "{subject}"'
    BORDERS = "borders", Part.BORDERS, "the borders of {subject}"
    VALUE = "value", Part.VALUES, "the {option} of {subject}"  # `detail` is "attachment name.option"


UNIT_ATTRIBUTES = frozenset({Attribute.UNIT_OWNER, Attribute.HITS, Attribute.DAMAGE})
RULE_ATTRIBUTES = frozenset(
    {Attribute.PRICE_LIST, Attribute.OFFER, Attribute.PRICE, Attribute.OPTION, Attribute.BORDERS, Attribute.VALUE}
)


class Key(NamedTuple):
    attribute: Attribute
    subject: str
    detail: str = ""

    @property
    def attachment(self) -> tuple[str, str]:
        """Of a VALUE: what its attachment is attached to, and that attachment's name."""
        return self.subject, self.detail.rpartition(".")[0]

    @property
    def option(self) -> str:
        return self.detail.rpartition(".")[2]


Value = str | int | bool | tuple[str, ...] | None


class Transfer(NamedTuple):
    """Units put into a holder (`sign` 1) or taken out of it (-1)."""

    holder: Holder
    units: tuple[Unit, ...]
    sign: int
    owners: tuple[tuple[str, str], ...] = ()
    """From 2.5, adding a unit also gives it the owner that it had when the change was made. By the unit's id."""

    def bare(self) -> "Transfer":
        """What all engines agree on, and what undoing it reverses."""
        return Transfer(self.holder, self.units, self.sign)


class Payment(NamedTuple):
    player: str
    resource: str
    amount: int


class Assignment(NamedTuple):
    key: Key
    old: Value
    new: Value


class UnknownChange(NamedTuple):
    java_class: str


Change = Transfer | Payment | Assignment | UnknownChange


def part_of(change: Change) -> Part | None:
    if isinstance(change, Assignment):
        return change.key.attribute.part
    return Part.UNITS if isinstance(change, Transfer) else Part.MONEY if isinstance(change, Payment) else None


@dataclass(slots=True)
class Snapshot:
    """Everything that a change can alter."""

    units: Counter[tuple[Holder, Unit]] = field(default_factory=Counter)
    resources: Counter[tuple[str, str]] = field(default_factory=Counter)
    values: dict[Key, Value] = field(default_factory=dict)
    unknown_change: str | None = None
    """The class of a change that was passed over on the way to this state, which may therefore be wrong."""

    def copy(self) -> "Snapshot":
        return Snapshot(self.units.copy(), self.resources.copy(), self.values.copy(), self.unknown_change)

    def apply(self, change: Change, direction: int = 1) -> None:
        """Makes a change, or with `direction` -1 takes it back. A count that goes below zero is left to show."""
        if isinstance(change, Transfer):
            holder, step, units = change.holder, change.sign * direction, self.units
            for unit in change.units:
                if count := units.get((holder, unit), 0) + step:
                    units[holder, unit] = count
                else:
                    units.pop((holder, unit))
            self.set_owners(change)
        elif isinstance(change, Payment):
            self.resources[change.player, change.resource] += change.amount * direction
        elif isinstance(change, Assignment):
            self.values[change.key] = change.new if direction > 0 else change.old
        else:
            self.unknown_change = change.java_class

    def set_owners(self, transfer: Transfer) -> None:
        for unit_id, owner in transfer.owners:
            self.values[Key(Attribute.UNIT_OWNER, unit_id)] = owner

    def before(self, changes: Sequence[Change]) -> "Snapshot":
        """The state from which these changes led to this one."""
        earlier = self.copy()
        for change in reversed(changes):
            earlier.apply(change, -1)
        return earlier

    def owner_of(self, unit: Unit) -> str:
        return str(self.values.get(Key(Attribute.UNIT_OWNER, unit.id)))

    def about(self, attribute: Attribute) -> Iterator[tuple[Key, Value]]:
        return (item for item in self.values.items() if item[0].attribute is attribute)


class Dice(NamedTuple):
    faces: tuple[int, ...]
    strengths: tuple[int, ...]
    hits: int
    expected_hits: float | None = None
    player: str | None = None


class Line(NamedTuple):
    """One line of the history, with whatever the engine stored beside its text."""

    text: str
    units: tuple[Unit, ...] = ()
    route: tuple[str, ...] = ()
    """A move's whole path; for a placement or a battle, the one territory."""
    dice: Dice | None = None

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("COMMENT: ")

    def without(self, gaps: Gaps) -> "Line":
        line = self._replace(units=(), route=()) if Part.MOVES in gaps else self
        return line._replace(dice=None) if Part.DICE in gaps else line


@dataclass(eq=False)
class Phase:
    round: int
    step: str = ""
    delegate: str = ""
    """The class that runs the step, such as BattleDelegate."""
    title: str = ""
    player: str | None = None

    def __str__(self) -> str:
        return ", ".join(part for part in (f"round {self.round}", self.player, self.title) if part)

    @cached_property
    def kind(self) -> aa.Phase:
        found = next((kind for word, kind in _PHASES.items() if word in self.delegate), aa.Phase.OTHER)
        if found is aa.Phase.COMBAT_MOVE and "noncombat" in (self.step + self.title).lower().replace(" ", ""):
            return aa.Phase.NONCOMBAT_MOVE
        return found

    @property
    def turn(self) -> str:
        return f"the round {self.round} turn of {self.player}" if self.player else f"round {self.round}"

    def where(self, file: str, event: int | None = None) -> Where:
        return {"file": file, "round": self.round, "phase": str(self.kind), "event": event, "player": self.player}

    def is_step(self, other: "Phase") -> bool:
        """Whether both are the same step of the same round, as in two saves of one game."""
        return (self.round, self.step) == (other.round, other.step)


@dataclass(slots=True, eq=False)
class Entry:
    """An event of the history, and the changes stored after it.

    Changes made in a phase before its first event get an entry with no lines. The engine drops a phase that has no
    event, so the changes made in one come at the end of the entry before it.
    """

    phase: Phase
    number: int
    """Events count from 1; an entry with no lines has the number of the event that follows it."""
    lines: list[Line] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.lines[0].text if self.lines else ""

    @property
    def is_load(self) -> bool:
        """TripleA writes this event at the end of the phase in which a game was loaded."""
        return self.text.removeprefix("EDIT: ") == "Game Loaded"


def changes_in(entries: Iterable[Entry]) -> list[Change]:
    return [change for entry in entries for change in entry.changes]


@dataclass(eq=False, kw_only=True)
class Save:
    file: str
    engine: Engine
    map: MapData
    """Without `options`, `attachments` and `setup`, which changes can alter and which are therefore in the snapshot."""
    attachment_kinds: Mapping[tuple[str, str], str]
    """By what each attachment is attached to, and its name."""
    attachment_options: Mapping[str, Set[str]]
    """For each kind of attachment, the options that this engine has."""
    has_player_options: bool
    units: Mapping[str, Unit]
    snapshot: Snapshot
    history: Sequence[Entry]
    now: Phase
    gaps: Gaps
    digest: str = ""
    """The file's SHA-256."""

    def has_room_for(self, key: Key) -> bool:
        """Whether the save would show this value if it were set. If not, its absence means nothing."""
        if key.attribute is Attribute.VALUE:
            kind = self.attachment_kinds.get(key.attachment)
            return kind is None or key.option in self.attachment_options.get(kind, ())
        return self.has_player_options or key.detail != PLAYER_OPTION

    def is_watched(self, key: Key) -> bool:
        """Whether a value is a rule of the game, and not one of the engine's own notes in an attachment."""
        if key.attribute is not Attribute.VALUE:
            return True
        kind = self.attachment_kinds.get(key.attachment, "")
        return key.option not in _NOTES if kind in _ALL_RULES else key.option in _SOME_RULES.get(kind, ())

    def at(self, entry: Entry | None) -> Located:
        """An event, or with None the moment at which the game was saved."""
        return Located(**(entry.phase.where(self.file, entry.number) if entry else self.now.where(self.file)))

    def without(self, gaps: Gaps) -> "Save":
        """This save as if it had these gaps, so that its history can be held against that of one which has them."""
        history = [
            replace(
                entry,
                lines=[line.without(gaps) for line in entry.lines],
                changes=[change for change in entry.changes if part_of(change) not in gaps],
            )
            for entry in self.history
        ]
        return replace(self, history=[entry for entry in history if entry.lines or entry.changes], gaps=gaps)

    @cached_property
    def changes(self) -> list[Change]:
        return changes_in(self.history)

    @cached_property
    def whereabouts(self) -> dict[Unit, Holder]:
        return {unit: holder for holder, unit in self.snapshot.units}

    @cached_property
    def start(self) -> Snapshot:
        """The state before the first event, found by rewinding. It includes whatever was slipped in unrecorded."""
        return self.snapshot.before(self.changes)
