"""What the replay works out from the events, for rules to subscribe to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.games.russian_campaign.battles import Battle
from auditor.games.russian_campaign.events import Cities, Combination, Move, Remnant, Replacement, Retreat
from auditor.games.russian_campaign.units import Unit
from auditor.kit import Event, Located


class Appearance(NamedTuple):
    """A line has named a unit, or said more of it."""

    event: Event
    unit: Unit


class Movement(NamedTuple):
    """A unit is about to move."""

    move: Move
    unit: Unit
    origin: str | None


class Withdrawal(NamedTuple):
    """Units are about to retreat."""

    retreat: Retreat
    units: list[Unit]
    origin: str | None
    battle: Battle | None


class Casualty(NamedTuple):
    """A line names a unit as lost, in a battle or otherwise."""

    event: Event
    unit: Unit
    battle: Battle | None
    cause: str | None


class Survival(NamedTuple):
    """A battlegroup is about to come out of a destroyed unit."""

    remnant: Remnant
    battlegroup: Unit
    parent: Unit | None
    origin: str | None
    battle: Battle | None


class Entry(NamedTuple):
    """A replacement is about to enter. `hosts` are the battlegroup that it names, or else those in its hex."""

    replacement: Replacement
    unit: Unit
    hex: str | None
    hosts: list[Unit]


class Merger(NamedTuple):
    """Battlegroups are about to combine."""

    combination: Combination
    battlegroups: list[Unit]
    corps: Unit


class MovementEnd:
    """The impulse's units have stopped moving."""


class ImpulseEnd:
    """The log has no more to say of this impulse."""


class TurnEnd:
    """The log has no more to say of this side's turn."""


@dataclass
class Impulse:
    """What has happened so far in the current impulse."""

    start: Located | None = None
    in_combat: bool = False
    battles: dict[int, Battle] = field(default_factory=dict)
    battles_of: dict[Unit, list[Battle]] = field(default_factory=dict)
    moves: dict[Unit, list[Movement]] = field(default_factory=dict)
    arrivals: dict[str, Event] = field(default_factory=dict)  # the last line that put a unit in each hex
    entries: list[Entry] = field(default_factory=list)
    mergers: list[Merger] = field(default_factory=list)
    removed: set[Unit] = field(default_factory=set)
    taken_from: dict[str | None, list[Unit]] = field(default_factory=dict)  # removed or replaced, by hex
    casualties: dict[Unit, Casualty] = field(default_factory=dict)


@dataclass
class Turn:
    """What has happened so far in this side's turn."""

    points: int | None = None  # for replacements
    entries: list[Entry] = field(default_factory=list)
    remnants: Counter[str | Battle] = field(default_factory=Counter)  # by the hex they came from, or else the battle
    city_line: Cities | None = None  # unless play has gone on since
