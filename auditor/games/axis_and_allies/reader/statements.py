"""What a line can say. Several wordings may make one statement; grammars/axis_and_allies.lark has them all.

A field marked "resolved" is filled in by the resolver, as are the names within every statement.
"""

from typing import Any, Literal, NamedTuple

from auditor.games.axis_and_allies.events import Side
from auditor.games.axis_and_allies.reader.phrases import Faces, Phrase, Phrases, Place, Target, UnitList, Who
from auditor.kit import Token

Statement = tuple[Any, ...]  # any of those below


# Lines with no keyword. The resolver makes other statements of them.


class Bare(NamedTuple):
    phrases: Phrases
    paid: int | None = None
    saved: int | None = None
    die: Token | None = None  # the `(4)` that gave `paid`, which in a battle is a die


class Labelled(NamedTuple):
    label: Phrases
    items: Phrases


# Headings and positions


class Round(NamedTuple):
    """A combat round, unless the resolver finds a power in what follows the number."""

    number: int
    rest: Bare | None = None


class NewTurn(NamedTuple):
    number: int
    who: Who
    cash: int | None
    rest: Phrases


class NewPhase(NamedTuple):
    name: Literal["movement", "combat move", "attacks", "combat", "noncombat move"]


class Position(NamedTuple):
    elsewhere: str  # what holds of the territories that it does not list
    is_heading: bool


class Holding(NamedTuple):
    place: Place
    owner: Who | None
    units: UnitList


class Has(NamedTuple):
    who: Who | None
    items: Phrases
    money: int | None = None  # resolved
    techs: tuple[str, ...] = ()  # resolved


# Money


class Research(NamedTuple):
    who: Who | None
    dice: int | None
    cost: int | None
    faces: Faces | None


class Develop(NamedTuple):
    who: Who | None
    words: Phrase
    faces: Faces | None
    tech: str = ""  # resolved


class Buy(NamedTuple):
    who: Who | None
    units: UnitList
    cost: int | None
    saved: int | None


class Repair(NamedTuple):
    who: Who | None
    ships: UnitList
    faces: Faces | None
    paid: int | None


class Bid(NamedTuple):
    who: Who | None
    amount: int | None
    units: UnitList
    saved: int | None


class Deploy(NamedTuple):
    who: Who | None
    units: UnitList
    site: Place | None


class Collect(NamedTuple):
    who: Who | None
    amount: int | None
    balance: int | None


class Pay(NamedTuple):
    who: Who | None
    amount: int
    reason: Place | None  # a neutral, or words such as `repairs`
    payee: Who | None


# Moves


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


class Moves(NamedTuple):
    journeys: tuple[Journey, ...]
    label: Place | None = None  # the end that they lack, as in `EEu: 3 inf > Kar`


class Mission(NamedTuple):
    """A line that begins with `raid`, `kamikaze`, `entrain` or the like."""

    journey: Journey
    who: Who | None = None


class Attack(NamedTuple):
    who: Who | None
    objective: Place


# Battles


class Battle(NamedTuple):
    kind: str  # raid, or the heading's first word, such as air, land or sea
    place: Place


class Lineup(NamedTuple):
    who: Who | None
    side: Side
    units: UnitList


class Totals(NamedTuple):
    attacker: Who
    defender: Who
    attacking: UnitList
    defending: UnitList


class Intercept(NamedTuple):
    who: Who | None
    units: UnitList


class Aim(NamedTuple):
    who: Who | None
    units: UnitList
    target: Target | None
    topic: Literal["aim", "kamikaze"] = "aim"


class Group(NamedTuple):
    """Units that roll together, and their dice."""

    units: UnitList
    faces: Faces | None
    hits: int | None = None
    strength: int | None = None
    target: Target | None = None
    over: Place | None = None


class Roll(NamedTuple):
    who: Who | None
    verb: str | None  # None for a group that goes on from the last roll
    groups: tuple[Group, ...]
    side: Side | None = None  # as in `Attacker: 3 inf (1,5,4)`


class NamelessRoll(Roll):
    """A roll with no units after its verb. The resolver looks for them in `who`."""


class Rocket(NamedTuple):
    who: Who | None
    origin: Place
    target: Place
    faces: Faces | None


class Setback(NamedTuple):
    amount: int


class Lose(NamedTuple):
    who: Who | None
    units: UnitList
    reason: Phrase | None = None
    cause: str | None = None  # resolved
    money: int | None = None  # resolved
    owner: str | None = None  # resolved, where only the units name their power


class Retreat(NamedTuple):
    who: Who | None
    units: UnitList
    destination: Place | None = None
    submerged: bool = False


class Land(NamedTuple):
    who: Who
    units: UnitList


class Take(NamedTuple):
    who: Who | None
    place: Place
    loser: Who | None
    survivors: UnitList


class Hold(NamedTuple):
    who: Who | None
    places: tuple[Place, ...]
    survivors: UnitList


class Win(NamedTuple):
    who: Who | None
    survivors: UnitList


class Stalemate(NamedTuple):
    pass


class Victory(NamedTuple):
    who: Who | None
    side: str | None = None  # resolved


# 1914


class Train(Mission):
    """`entrain Alsace > Berlin: 3 inf`, or the word alone as the heading of the next line."""


class Tribute(Pay):
    """`tribute 3`."""


class Mobilize(NamedTuple):
    """A neutral raises its army. With no neutral, the resolver makes it a `Deploy`."""

    who: Who | None
    units: UnitList
    site: Place | None
    patron: Who | None
    neutral: str = ""  # resolved


class Hazard(NamedTuple):
    who: Who | None
    kind: Literal["mines", "barrage"]
    place: Place | None
    faces: Faces | None
    hits: int | None


class Absorb(NamedTuple):
    who: Who | None


class Contest(NamedTuple):
    place: Place | None


class Revolution(NamedTuple):
    who: Who | None
    declined: bool


class Invest(NamedTuple):
    who: Who | None
    amount: int
    where: Phrase | None


class RevoltRoll(NamedTuple):
    who: Who | None
    faces: Faces
    bonus: int | None


class Revolt(NamedTuple):
    who: Who | None
    happens: bool


class Rebels(NamedTuple):
    who: Who | None
    units: UnitList
    site: Place | None = None
