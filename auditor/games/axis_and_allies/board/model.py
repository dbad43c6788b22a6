"""The board, and the questions that rules ask of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from auditor.games.axis_and_allies.board.data import Attachment, Options, Step
from auditor.games.axis_and_allies.board.units import Support, UnitType, has_tech, improved
from auditor.games.axis_and_allies.editions import Edition
from auditor.games.axis_and_allies.position import NEUTRAL, Position

RuleArea = Literal["money", "income", "units", "movement", "placement", "battle"]

_TECH_PRICE_LISTS = {"industrialTechnology": "productionIndustrialTechnology", "shipyards": "productionShipyards"}


@dataclass(frozen=True, slots=True)
class Territory:
    """A land territory or a sea zone."""

    name: str
    water: bool = False
    neighbours: frozenset[str] = frozenset()
    value: int = 0
    capital_of: str | None = None
    original_owner: str | None = None
    original_factory: bool = False
    """Its first owner places any number of units here."""
    impassable: bool = False
    options: Options = field(default_factory=Options, compare=False, repr=False)


class Canal(NamedTuple):
    """A passage between two spaces, open to the side that has held all of `land` since the start of its turn."""

    name: str
    between: frozenset[str]
    land: frozenset[str]
    exempt: frozenset[str]
    """Unit types that pass whoever holds it."""


class Relationship(NamedTuple):
    """How two players stand to each other."""

    name: str
    stance: str  # allied, neutral or war
    options: Options = Options()


ALLIED = Relationship("Allied", "allied")
WAR = Relationship("War", "war")


@dataclass(frozen=True)
class Board:
    """All that stays the same through a game. A house rule makes a changed copy, with `with_unit` or `replace`."""

    name: str
    version: str
    edition: Edition
    dice_sides: int
    territories: Mapping[str, Territory]
    canals: tuple[Canal, ...]
    units: Mapping[str, UnitType]
    supports: tuple[Support, ...]
    techs: Mapping[str, Options]
    """What each technology does, as the options of a TechAbility attachment."""
    price_lists: Mapping[str, Mapping[str, int]]
    """The price in money of each unit type, in each of the map's lists. `prices` picks a player's list."""
    repair_prices: Mapping[str, int]
    """The price of mending one point of bombing damage."""
    players: tuple[str, ...]
    alliances: Mapping[str, frozenset[str]]
    """The alliances that each player belongs to."""
    relationships: Mapping[str, Relationship]
    steps: tuple[Step, ...]
    turn_order: tuple[str, ...]
    options: Options
    editable: frozenset[str]
    """The options that players may change for their own game, in lower case."""
    attachments: tuple[Attachment, ...]
    setup: Position | None
    """Shared: copy it before changing it."""
    unmodelled: Mapping[RuleArea, str]
    """For each area in which this map goes beyond the rules that are modelled, the reason."""
    _improved: dict[tuple[str, frozenset[str]], UnitType] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @cached_property
    def movement_givers(self) -> dict[str, dict[str, int]]:
        """For each unit type, the bases that extend its range, and by how much."""
        givers: dict[str, dict[str, int]] = {}
        for base in self.units.values():
            for name, amount in base.options.amounts("givesMovement").items():
                givers.setdefault(name, {})[base.name] = amount
        return givers

    @cached_property
    def factories(self) -> tuple[str, ...]:
        """The unit types that produce."""
        return tuple(name for name, unit in self.units.items() if unit.factory)

    def unit(self, name: str, techs: frozenset[str] = frozenset()) -> UnitType:
        """A unit type as a player with these technologies has it."""
        if not techs:
            return self.units[name]
        if (name, techs) not in self._improved:
            unit = self.units[name]
            for tech in techs & self.techs.keys():
                unit = improved(unit, self.techs[tech])
            self._improved[name, techs] = unit
        return self._improved[name, techs]

    def prices(self, position: Position, player: str) -> Mapping[str, int]:
        """What a player may buy now, and at what price."""
        name = position.price_lists.get(player, "production")
        for tech, cheaper in _TECH_PRICE_LISTS.items():
            if name == "production" and has_tech(position.techs_of(player), tech) and cheaper in self.price_lists:
                name = cheaper
        return self.price_lists.get(name, {})

    def relationship(self, position: Position, first: str | None, second: str | None) -> Relationship:
        """How two players stand now. Everyone is at war with units and land that belong to nobody."""
        if first is None or second is None or NEUTRAL in (first, second):
            return WAR
        if first == second:
            return ALLIED
        if named := self.relationships.get(position.relationships.get(frozenset((first, second)), "")):
            return named
        shared = self.alliances.get(first, frozenset()) & self.alliances.get(second, frozenset())
        return ALLIED if shared else WAR

    def allied(self, position: Position, first: str | None, second: str | None) -> bool:
        """True of a player and itself, too."""
        return self.relationship(position, first, second).stance == "allied"

    def at_war(self, position: Position, first: str | None, second: str | None) -> bool:
        return self.relationship(position, first, second).stance == "war"

    def capitals(self, player: str) -> list[str]:
        return [name for name, power in self._capitals if power == player]

    @cached_property
    def _capitals(self) -> list[tuple[str, str]]:
        return [(name, territory.capital_of) for name, territory in self.territories.items() if territory.capital_of]

    def holds_capital(self, position: Position, player: str) -> bool:
        """Whether a player holds enough of its capitals to collect and spend. True of one that never had any."""
        capitals = self.capitals(player)
        needed = self.attached("Player", player).number("retainCapitalProduceNumber", 1)
        return not capitals or sum(position.owners.get(name) == player for name in capitals) >= needed

    def attached(self, kind: str, to: str) -> Options:
        """The options of a player's own Player, Rules or Tech attachment; empty if the map gives none."""
        return self._own_attachments.get((kind, to)) or Options()

    @cached_property
    def _own_attachments(self) -> dict[tuple[str, str], Options]:
        return {(a.kind, a.to): a.options for a in self.attachments if a.name.lower() == f"{a.kind.lower()}attachment"}

    def with_unit(self, unit: UnitType, price: int | None = None, *, discounted: int | None = None) -> "Board":
        """A board on which this unit type is added or changed. `discounted` is its price with Industrial Technology."""
        lists = {name: dict(prices) for name, prices in self.price_lists.items()}
        if price is not None:
            for name, prices in lists.items():
                cheaper = name == _TECH_PRICE_LISTS["industrialTechnology"]
                prices[unit.name] = discounted if cheaper and discounted is not None else price
        return replace(self, units={**self.units, unit.name: unit}, price_lists=lists)

    def not_for_sale(self, units: Iterable[str]) -> "Board":
        """A board on which nobody can buy these unit types."""
        banned = set(units)
        lists = {
            name: {unit: price for unit, price in prices.items() if unit not in banned}
            for name, prices in self.price_lists.items()
        }
        return replace(self, price_lists=lists)
