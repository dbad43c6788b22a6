"""What stands where, who holds what, and how far each of those facts can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from auditor.games.axis_and_allies.events import Forces
from auditor.games.axis_and_allies.facts import MONEY, OF_POSITION, UNITS
from auditor.kit import Doubt, Fact, Ledger, Standing, absent

NEUTRAL = "Neutral"
"""The owner of units that belong to no player. A territory that nobody owns has the owner None."""


class Piece(NamedTuple):
    """A kind of unit on the board. Units have no identity in a log, so they are counted by owner and type."""

    owner: str
    type: str


Stacks = defaultdict[str, Counter[Piece]]


def _stacks() -> Stacks:
    return defaultdict(Counter)


@dataclass(slots=True)
class Position:
    """The state of a game. Its ledger says how far each part of it can be trusted."""

    owners: dict[str, str | None] = field(default_factory=dict)
    units: Stacks = field(default_factory=_stacks)
    hits: Stacks = field(default_factory=_stacks)
    """Battle hits on the units of a kind, added up: two damaged battleships are 2."""
    damage: Stacks = field(default_factory=_stacks)
    """Bombing damage, added up likewise."""
    money: dict[str, int] = field(default_factory=dict)
    """A player whose balance is not known is left out. Change that with `set_money` and `forget_money`."""
    techs: dict[str, frozenset[str]] = field(default_factory=dict)
    relationships: dict[frozenset[str], str] = field(default_factory=dict)
    """The name of each pair's relationship; a pair that is absent follows the board's alliances."""
    unplaced: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    price_lists: dict[str, str] = field(default_factory=dict)
    """The name of the price list from which each player buys."""
    ledger: Ledger = field(default_factory=Ledger)

    @classmethod
    def unknown(cls, reason: str) -> "Position":
        """The position of a log that starts in the middle of a game."""
        position = cls()
        for fact in OF_POSITION:
            position.ledger.doubt(fact, absent(reason))
        return position

    @property
    def known(self) -> bool:
        """Whether the units are known, apart from doubts about single territories."""
        return not self.ledger.about_whole(UNITS)

    def copy(self) -> "Position":
        """A copy that shares nothing changeable with this one."""
        return Position(
            owners=dict(self.owners),
            units=_copy(self.units),
            hits=_copy(self.hits),
            damage=_copy(self.damage),
            money=dict(self.money),
            techs=dict(self.techs),
            relationships=dict(self.relationships),
            unplaced=_copy(self.unplaced),
            price_lists=dict(self.price_lists),
            ledger=self.ledger.copy(),
        )

    def stack(self, territory: str) -> Mapping[Piece, int]:
        """Every unit in a territory."""
        return self.units.get(territory) or {}

    def hits_on(self, territory: str, piece: Piece) -> int:
        return self.hits[territory][piece] if territory in self.hits else 0

    def damage_to(self, territory: str, piece: Piece) -> int:
        return self.damage[territory][piece] if territory in self.damage else 0

    def count(self, territory: str, owner: str | None = None, unit: str | None = None) -> int:
        """The units in a territory; of one owner and of one type, where those are given."""
        if owner is not None and unit is not None:
            return self.stack(territory).get(Piece(owner, unit), 0)
        stack = self.stack(territory).items()
        return sum(n for piece, n in stack if owner in (None, piece.owner) and unit in (None, piece.type))

    def units_of(self, territory: str, owner: str) -> Counter[str]:
        """One player's units in a territory, by type."""
        return Counter({piece.type: n for piece, n in self.stack(territory).items() if piece.owner == owner})

    def units_in(self, territory: str) -> Counter[str]:
        """Everyone's units in a territory, by type."""
        return sum((Counter({piece.type: n}) for piece, n in self.stack(territory).items()), Counter[str]())

    def territories_of(self, player: str) -> Iterator[str]:
        return (territory for territory, owner in self.owners.items() if owner == player)

    def techs_of(self, player: str) -> frozenset[str]:
        return self.techs.get(player) or frozenset()

    def add(self, territory: str, owner: str, units: Mapping[str, int]) -> None:
        for unit, count in units.items():
            if count > 0:
                self.units[territory][Piece(owner, unit)] += count

    def remove(self, territory: str, owner: str, units: Mapping[str, int]) -> None:
        """Take units off the board, as many of them as are there. The last of a kind takes its damage with it."""
        for unit, count in units.items():
            piece = Piece(owner, unit)
            if self.units[territory][piece] > count:
                self.units[territory][piece] -= count
                continue
            for table in (self.units, self.hits, self.damage):
                if territory in table:
                    table[territory].pop(piece, None)

    def set_money(self, player: str, balance: int) -> None:
        self.money[player] = balance
        self.ledger.confirm(MONEY.of(player))

    def forget_money(self, reason: str, player: str | None = None) -> None:
        """One player's balance, or everyone's, is no longer known."""
        for name in list(self.money) if player is None else [player]:
            self.money.pop(name, None)
        self.ledger.doubt(MONEY if player is None else MONEY.of(player), absent(reason))

    def doubt(self, fact: Fact) -> Doubt | None:
        """Why this fact, or a part of it, cannot be relied on; None if it can."""
        return self.ledger.about(fact)

    def doubts(self) -> list[tuple[Fact, Doubt]]:
        """Each doubt about the position. A balance that is simply left out of `money` is not among them."""
        return [
            (part, doubt)
            for fact in OF_POSITION
            for part, doubt in self.ledger.entries(fact)
            if fact is not MONEY or doubt.standing is not Standing.ABSENT
        ]

    def to_json(self) -> dict[str, Any]:
        """The position as `auditor state` prints it."""
        names = sorted(self.owners.keys() | {name for name, stack in self.units.items() if stack})
        return {
            "territories": {
                name: {"owner": self.owners.get(name), "units": forces_of(self.stack(name))} for name in names
            },
            "money": dict(self.money),
            "damage": self._damage_json(),
            "techs": {player: sorted(techs) for player, techs in self.techs.items() if techs},
            "unplaced": {player: dict(sorted((+units).items())) for player, units in self.unplaced.items() if +units},
            "doubts": [_doubt_json(fact, doubt) for fact, doubt in self.doubts()],
        }

    def _damage_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for kind, table in (("hits", self.hits), ("bombing", self.damage)):
            for territory, stack in sorted(table.items()):
                for (owner, unit), amount in sorted((+stack).items()):
                    by_type = found.setdefault(territory, {}).setdefault(owner, {})
                    by_type.setdefault(unit, {"hits": 0, "bombing": 0})[kind] = amount
        return found


def _doubt_json(fact: Fact, doubt: Doubt) -> dict[str, Any]:
    where, unit = (*fact.subject, None, None)[:2]
    return {"about": OF_POSITION[fact._replace(subject=())], "where": where, "unit": unit, "reason": doubt.told()}


def _copy(table: Mapping[str, Counter[Any]]) -> defaultdict[str, Counter[Any]]:
    return defaultdict(Counter, {key: counts.copy() for key, counts in table.items() if counts})


def pieces_of(forces: Forces) -> Counter[Piece]:
    return Counter({Piece(owner, name): n for owner, units in forces.items() for name, n in units.items()})


def forces_of(stack: Mapping[Piece, int]) -> Forces:
    grouped: Forces = {}
    for (owner, unit), count in sorted(stack.items()):
        if count > 0:
            grouped.setdefault(owner, {})[unit] = count
    return grouped
