"""Axis & Allies events, the same from a typed log, a TripleA summary and a TripleA save.

`player` is the power that acts, which in a battle may be a defender. Unit types are singular, as the map spells them.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal, TypeVar, cast

from auditor.kit import Event, Roll, Where

Units = dict[str, int]  # counts by unit type
Forces = dict[str, Units]  # units by owner
Side = Literal["attacker", "defender"]
Spots = dict[str, tuple[int, int]]  # the line and column at which a field's number is printed

E = TypeVar("E", bound=Event)


def pointing(event: E, field: str) -> E:
    """The event, placed at the number that gave this field where that is known, for a finding to point at."""
    spot = (getattr(event, "spots", None) or {}).get(field)
    return cast("E", replace(cast("Any", event), line=spot[0], column=spot[1])) if spot else event


def by(player: str, at: Event) -> Where:
    """The place of an event, for another that it implies and that is this power's doing."""
    return {**at.where(), "player": player}


class Phase(StrEnum):
    SETUP = "setup"
    BID = "bid"
    RESEARCH = "research"
    PURCHASE = "purchase"
    POLITICS = "politics"
    COMBAT_MOVE = "combat_move"
    COMBAT = "combat"
    NONCOMBAT_MOVE = "noncombat_move"
    PLACEMENT = "placement"
    INCOME = "income"
    OTHER = "other"


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Step(Event):
    """A phase of a power's turn begins."""

    kind = "step"
    opens_turn = True
    name: str  # as the file spells it


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Gap(Event):
    """Part of the game is missing here, so that nothing known before it need still hold."""

    kind = "gap"
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Purchase(Event):
    """Units are bought."""

    kind = "purchase"
    units: Units
    cost: int | None = None
    balance: int | None = None  # money left afterwards; in a bid, the part of the bid left unused
    spots: Spots | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Repair(Event):
    """Damaged ships or facilities are repaired."""

    kind = "repair"
    units: Units | None = None  # points of damage removed, by unit type
    count: int | None = None  # how many ships, where the file gives no more than that
    territory: str | None = None
    cost: int | None = None
    balance: int | None = None
    spots: Spots | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Grant(Event):
    """`player` is given units to place, free of charge."""

    kind = "grant"
    count: int
    units: Units | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class PriceList(Event):
    """`player` buys from another of the map's price lists from now on."""

    kind = "price_list"
    name: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Research(Event):
    """Money is spent on research dice."""

    kind = "research"
    cost: int | None = None
    dice: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Technology(Event):
    """A power gains or loses a technology."""

    kind = "technology"
    name: str
    change: Literal["discovered", "activated", "lost"] = "activated"


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Relationship(Event):
    """Two powers change their standing toward each other."""

    kind = "relationship"
    powers: tuple[str, str]
    before: str | None = None
    after: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Move(Event):
    """Units move. Cargo is listed among them."""

    kind = "move"
    units: Units
    origin: str
    destination: str
    route: tuple[str, ...] | None = None  # every space, both ends included
    owners: Forces | None = None
    unit_ids: tuple[str, ...] | None = None
    cargo: Units | None = None  # those of `units` that are carried
    mission: str | None = None  # declared in a typed log: kamikaze, airlift, raid, escort, entrain
    target: str | None = None  # the unit type that a kamikaze is aimed at
    damaged: Units | None = None  # those of `units` that are said to be damaged


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Capture(Event):
    """A territory passes to `player`."""

    kind = "capture"
    territory: str
    previous_owner: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Scramble(Event):
    """Aircraft scramble to defend a sea zone."""

    kind = "scramble"
    origin: str
    territory: str
    count: int
    units: Units | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Landing(Event):
    """Defending aircraft land after a battle: scrambled ones, or those whose carrier sank."""

    kind = "landing"
    origin: str | None = None
    destination: str
    count: int = 1
    forces: Forces | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Fight(Event):
    """Opens a battle, a raid or an air battle, which runs to the next of these or the next step."""

    territory: str
    attacker: str


class Battle(Fight):
    """A land or sea battle begins."""

    kind = "battle"


class Raid(Fight):
    """A strategic bombing raid begins."""

    kind = "raid"


class AirBattle(Fight):
    """Interceptors meet a raid."""

    kind = "air_battle"


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Lineup(Event):
    """The units with which one side enters a battle."""

    kind = "lineup"
    territory: str
    side: Side
    forces: Forces  # allies who only look on are included


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Volley(Roll):
    """Dice rolled by `player`: one firing group's, or for research, bombs, repairs and the like."""

    # combat, aa, air_battle, bombard, bombing, rocket, kamikaze, convoy, research, repair, revolt
    purpose: str = "combat"
    units: Units | None = None  # who fires
    territory: str | None = None
    side: Side | None = None
    combat_round: int | None = None  # the first is 1
    groups: tuple[tuple[str, int, tuple[int, ...]], ...] | None = None  # unit type, how many, and their faces
    target: str | None = None  # the unit type or class aimed at, where it is declared
    spots: Spots | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Loss(Event):
    """Units are destroyed."""

    kind = "loss"
    territory: str | None = None
    units: Units
    forces: Forces | None = None
    cause: str | None = None  # combat, aa, kamikaze, no_landing, consumed
    combat_round: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Damage(Event):
    """Units take a hit and survive."""

    kind = "damage"
    territory: str | None = None
    units: Units
    forces: Forces | None = None
    combat_round: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Retreat(Event):
    """Units leave a battle: to `destination`, or with None by submerging or flying off."""

    kind = "retreat"
    territory: str
    units: Units | None = None  # None for all that are left
    forces: Forces | None = None
    destination: str | None = None
    submerged: bool = False
    combat_round: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Result(Event):
    """A battle ends. A capture is an event of its own."""

    kind = "result"
    territory: str
    winner: str | None = None  # None for a stalemate; the defender after a retreat
    survivors: Units | None = None  # the winner's
    damaged: Units | None = None  # those of `survivors` that are said to be damaged
    score: int | None = None  # the worth of the defender's losses less the attacker's
    spots: Spots | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Casualties(Event):
    """All that `player` lost in a battle, summed up at its end."""

    kind = "casualties"
    territory: str
    units: Units


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Bombing(Event):
    """The harm done by a raid or by rockets."""

    kind = "bombing"
    territory: str | None = None
    amount: int
    target: str | None = None  # the unit type damaged; None where the victim loses money instead
    victim: str | None = None
    rocket: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Placement(Event):
    """Bought units are put on the board."""

    kind = "placement"
    units: Units
    territory: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Unplaced(Event):
    """Bought units that were not placed are lost."""

    kind = "unplaced"
    units: Units


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Income(Event):
    """Money is collected; an amount may be negative."""

    kind = "income"
    amount: int
    balance: int | None = None
    source: str = "territory"  # or objective, war_bonds, units, bonus, bid, upkeep
    blockaded: int = 0  # already taken off the amount
    objective: str | None = None  # its name, as TripleA prints it
    spots: Spots | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Payment(Event):
    """`player` pays the bank, or another power."""

    kind = "payment"
    amount: int
    reason: str  # neutrality, politics, capital, tribute, investment
    to: str | None = None
    territory: str | None = None
    due: int | None = None  # where the file says that more was owed


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Adjustment(Event):
    """The position changes outside any move or battle, as by a map's trigger, a conversion or an edit."""

    kind = "adjustment"
    territory: str | None = None
    added: Forces | None = None
    removed: Forces | None = None
    owner: str | None = None  # the territory's new owner
    cause: str = ""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Handover(Event):
    """Units pass to another power, which the map names and the line does not."""

    kind = "handover"
    territory: str
    units: Units


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class DamageSet(Event):
    """An edit sets the damage on some of `player`'s units, without saying where they are."""

    kind = "damage_set"
    levels: tuple[tuple[str, int], ...]  # for each unit, its type and its damage from now on
    bombing: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Treasury(Event):
    """`player`'s money is set or stated."""

    kind = "treasury"
    before: int | None = None
    balance: int
    spots: Spots | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Edit(Event):
    """One change made in TripleA's edit mode."""

    kind = "edit"
    text: str
    change: Event | None = None  # what it did, where that is understood


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Comment(Event):
    """A player's remark, which may imitate any other line and so proves nothing."""

    kind = "comment"
    text: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Victory(Event):
    """A side wins, or claims to."""

    kind = "victory"
    text: str
    side: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Note(Event):
    """A line that is understood, and changes nothing that is audited."""

    kind = "note"
    text: str
    topic: str = ""
    territory: str | None = None
    unit: str | None = None
    count: int | None = None
