"""What happens in a game of The Russian Campaign. Units and hexes go by the names that the log gives them."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from auditor.games.russian_campaign.calendar import Clock, Side, Weather
from auditor.kit import Event, Roll

Code = Literal["AE", "A1", "AR", "C", "EX", "DR", "D1", "DE", "DS"]
Role = Literal["attacker", "defender"]
Fate = Literal["eliminated", "surrendered", "removed"]


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class TurnEvent(Event):
    """An event of this game, whose `round` is the number of the two-month turn."""

    derived: ClassVar[tuple[str, ...]] = ("turn",)
    impulse: int | None = None

    @property
    def turn(self) -> int | None:
        return self.round


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class DieRoll(Roll):
    """A die, for an attack, the weather or Archangel."""

    derived = ("turn",)
    impulse: int | None = None

    @property
    def turn(self) -> int | None:
        return self.round


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Heading(TurnEvent):
    """The start of a turn or an impulse. Its own fields hold only what the line states."""

    kind = "heading"
    opens_turn = True
    stated_turn: int | None = None
    stated_impulse: int | None = None
    side: Side | None = None
    weather: Weather | None = None

    @property
    def clock(self) -> Clock:
        return Clock(self.stated_turn, self.side, self.stated_impulse, self.weather)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class CombatPhase(TurnEvent):
    """The impulse's movement is over and its combat begins."""

    kind = "combat"


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class GridChoice(TurnEvent):
    """How the map's rows lie against each other."""

    kind = "grid"
    grid: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Terrain(TurnEvent):
    """Hexes of one terrain; for a city, with its name."""

    kind = "terrain"
    terrain: str
    hexes: tuple[str, ...]
    name: str | None = None
    major: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class EntryHexes(TurnEvent):
    """All the hexes, cities apart, on which a side's replacements normally enter."""

    kind = "entry_hexes"
    side: Side
    hexes: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Description(TurnEvent):
    """What a unit is, and its combat and movement factors."""

    kind = "unit"
    unit: str
    side: Side | None = None
    nation: str | None = None
    service: str | None = None
    type: str | None = None
    size: str | None = None
    battlegroup: bool | None = None
    combat_factor: int | None = None
    movement_factor: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Alias(TurnEvent):
    """A second name for a unit."""

    kind = "alias"
    unit: str
    alias: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Position(TurnEvent):
    """Where a unit stands. An `expected` position proves nothing."""

    kind = "position"
    unit: str
    hex: str | None = None
    expected: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Step:
    """One hex that a unit enters."""

    hex: str | None = None
    terrain: str | None = None
    enemy_zoc: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Journey(TurnEvent):
    """An event that takes a unit along a path. Hexes may be missing between two steps."""

    derived = ("turn", "destination", "route")
    origin: str | None = None
    steps: tuple[Step, ...] = ()

    @property
    def destination(self) -> str | None:
        return self.steps[-1].hex if self.steps else None

    @property
    def route(self) -> tuple[str, ...] | None:
        hexes = tuple(name for name in (self.origin, *(step.hex for step in self.steps)) if name)
        return hexes if len(hexes) > 1 else None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Move(Journey):
    """A unit moves by land, rail or sea."""

    kind = "move"
    unit: str
    by: Literal["land", "rail", "sea"] = "land"
    reported: bool = False  # by VASSAL, which gives only the two ends, and reports a retreat or a slip the same way


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Attack(TurnEvent):
    """An attack is declared. `battle` numbers it, and comes again only if a later line adds to it."""

    kind = "attack"
    battle: int
    target: str
    hexes: tuple[str, ...] = ()
    attackers: tuple[str, ...] = ()
    defenders: tuple[str, ...] = ()
    attack_factors: int | None = None
    defence_factors: int | None = None
    doubled: bool = False
    odds: str | None = None  # before any support
    support: Literal["none", "barrage", "stuka"] = "none"
    support_from: str | None = None
    support_hex: str | None = None
    support_range: int | None = None
    shifted_odds: str | None = None
    automatic: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Result(TurnEvent):
    """The result of an attack, as rolled and as applied."""

    kind = "result"
    battle: int
    target: str
    die: int | None = None
    rolled: Code | None = None
    applied: Code | None = None
    chosen_by: Role | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Excuse(TurnEvent):
    """The defenders of a battle have no way to retreat, or no battlegroup counter is free for them."""

    kind = "excuse"
    battle: int
    reason: Literal["no retreat", "no battlegroup"]


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Retreat(Journey):
    """A unit retreats or, with no `unit`, all of one side in a battle."""

    kind = "retreat"
    unit: str | None = None
    battle: int | None = None
    role: Role | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Loss(TurnEvent):
    """A unit leaves the map."""

    kind = "loss"
    unit: str
    fate: Fate = "eliminated"
    cause: Literal["supply", "no retreat"] | None = None
    battle: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Remnant(Journey):
    """A destroyed `unit` leaves a battlegroup, which retreats."""

    kind = "battlegroup"
    battlegroup: str
    unit: str | None = None
    battle: int | None = None
    chosen_by: Role | None = None
    surrounded: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class ReplacementPoints(TurnEvent):
    """The replacement points that a side has for this turn."""

    kind = "replacement_points"
    points: int
    side: Side | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Replacement(TurnEvent):
    """A unit returns to the map, in a hex or a city, or in place of a battlegroup."""

    kind = "replacement"
    unit: str
    hex: str | None = None
    city: str | None = None
    terrain: str | None = None
    battlegroup: str | None = None
    cost: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Combination(TurnEvent):
    """Battlegroups combine into a corps."""

    kind = "combination"
    battlegroups: tuple[str, ...]
    unit: str
    hex: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Cities(TurnEvent):
    """The cities that Germany holds, as counts or by name. The total includes the major ones."""

    kind = "cities"
    total: int | None = None
    major: int | None = None
    names: tuple[str, ...] = ()
    major_names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Claim(TurnEvent):
    """A player says that the game is over."""

    kind = "claim"
    grounds: Literal["sudden death", "forfeit", "resignation", "other"]
    side: Side | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Objectives(TurnEvent):
    """A side holds what would have been its sudden-death objectives, and claims nothing by it."""

    kind = "objectives"
    side: Side | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Variant(TurnEvent):
    """A variant rule or a scenario is in use."""

    kind = "variant"
    name: str
