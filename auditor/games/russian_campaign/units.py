"""Units, and what is known of each."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.events import Description, Fate
from auditor.games.russian_campaign.facts import DESCRIPTIONS, POSITIONS
from auditor.games.russian_campaign.stacks import Stacks
from auditor.kit import Doubt, Fact, Ledger, name_key

Status = Fate | Literal["on map"] | None

ARM = ("nation", "service")  # the traits that make up a unit's `arm`
_TRAITS = ("nation", "service", "type", "size", "battlegroup", "combat_factor", "movement_factor")
_SAME_COUNTER = re.compile(r"(?:the )?(stavka|hitler|stalin)(?: (?:hq|headquarters|counter))?")
# What a name tells by itself. A description overrides all of it but a leader's type.
_NAME_HINTS: dict[str, dict[str, Any]] = {
    "^hitler$": {"nation": "German", "type": "leader"},
    "^stalin$": {"nation": "Soviet", "type": "leader"},
    "^stavka$": {"nation": "Soviet", "type": "hq"},
    r"^(?:army group\b|ag ?[ncs]$)": {"nation": "German", "type": "hq"},
    "(?<![a-z])ss(?![a-z])|sspz": {"nation": "German", "service": "SS"},
    "(?<![a-z])(?:gds?|guards?)(?![a-z])": {"nation": "Soviet", "service": "Guards"},
    "(?<![a-z])(?:bg|kg|battlegroup|kampfgruppe)(?![a-z])": {"battlegroup": True},
}


@lru_cache(maxsize=4096)
def unit_key(name: str) -> str:
    key = name_key(name)
    counter = _SAME_COUNTER.fullmatch(key)
    return counter[1] if counter else key.replace(" ", "")


@dataclass(eq=False)
class Unit:
    """A counter. Whatever the log has not told is None."""

    name: str
    side: Side | None = None
    nation: str | None = None
    service: str | None = None  # SS, Guards, Luftwaffe or regular, where the log says so
    type: str | None = None
    size: str | None = None
    battlegroup: bool | None = None
    combat_factor: int | None = None
    movement_factor: int | None = None
    status: Status = None
    hex: str | None = None  # where it is, or where it was lost

    @classmethod
    def named(cls, name: str, side: Side | None) -> "Unit":
        unit = cls(name, side)
        counter = _SAME_COUNTER.fullmatch(name_key(name))
        for pattern, traits in _NAME_HINTS.items():
            if re.search(pattern, counter[1] if counter else name_key(name)):
                unit.learn(traits)
        return unit

    def learn(self, traits: dict[str, Any]) -> None:
        vars(self).update(traits)
        if self.nation:
            self.side = "Soviet" if self.nation == "Soviet" else "Axis"

    @property
    def arm(self) -> str | None:
        """Its place in the battlegroup rules: Guards, German Army, SS, or what it is instead."""
        if self.service in ("Guards", "SS", "Luftwaffe"):
            return self.service
        return self.nation and {"German": "German Army", "Soviet": "ordinary Soviet"}.get(self.nation, self.nation)

    @property
    def is_stavka(self) -> bool:
        return unit_key(self.name) == "stavka"

    @property
    def is_lost(self) -> bool:
        return self.status not in (None, "on map")

    @cached_property
    def position(self) -> Fact:
        """Its `status` and `hex`, as something that a verdict rests on."""
        return POSITIONS.of(unit_key(self.name), self)

    def traits(self, *names: str) -> list[Fact]:
        """These of its fields, likewise."""
        return [DESCRIPTIONS.of(unit_key(self.name), self, name) for name in names]


def nation_in(description: Description) -> str | None:
    by_service = {"SS": "German", "Luftwaffe": "German", "Guards": "Soviet"}
    return description.nation or by_service.get(description.service or "")


class Roster:
    """Every unit that the log has named. Each side may have its own unit of one name."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._by_name: dict[str, list[Unit]] = {}
        self._stacks: Stacks[Unit] = Stacks()

    def __iter__(self) -> Iterator[Unit]:
        return (unit for namesakes in self._by_name.values() for unit in namesakes)

    def find(self, name: str, side: Side | None = None, *, strictly: bool = False) -> Unit | None:
        """That side's unit of this name, or else, unless `strictly`, the other side's."""
        namesakes = self._by_name.get(unit_key(name), [])
        own = next((unit for unit in namesakes if side is None or unit.side in (side, None)), None)
        return own or (namesakes[0] if namesakes and not strictly else None)

    def enlist(self, name: str, side: Side | None = None, *, strictly: bool = False) -> Unit:
        """Find the unit, or add it. With `strictly`, the log shows that it is on this side."""
        unit = self.find(name, side, strictly=strictly)
        if unit is None:
            unit = Unit.named(name, side if strictly else None)
            if strictly and side and unit.side != side and (namesake := self.find(name, unit.side, strictly=True)):
                return namesake
            self._by_name.setdefault(unit_key(name), []).append(unit)
        if strictly:
            unit.side = unit.side or side
        return unit

    def describe(self, unit: Unit, description: Description) -> None:
        traits = {name: value for name in _TRAITS if (value := getattr(description, name)) is not None}
        if unit.type == "leader":
            traits.pop("type", None)
        if nation := nation_in(description):
            traits["nation"] = nation
        unit.side = description.side or unit.side
        unit.learn(traits)
        for fact in unit.traits(*traits):
            self._ledger.confirm(fact)

    def place(self, unit: Unit, hex: str | None) -> None:
        self.put(unit, "on map", hex)
        self._ledger.confirm(unit.position)

    def lose(self, unit: Unit, fate: Fate) -> None:
        self.put(unit, fate, unit.hex)
        self._ledger.confirm(unit.position)

    def put(self, unit: Unit, status: Status, hex: str | None) -> None:
        """Change a position, and make it no surer than it was."""
        unit.status, unit.hex = status, hex
        if status == "on map":
            self._stacks.put(unit, hex)
        else:
            self._stacks.lift(unit)

    def doubt(self, units: Iterable[Unit], reason: str, *cause: Hashable) -> None:
        """`reason` follows a unit's name. A doubt with a `cause` can be lifted alone, as `position.of(cause)`."""
        for unit in units:
            help = f"restate what became of it: `{unit.name}: at HEX` or `{unit.name}: eliminated`"
            self._ledger.doubt(unit.position.of(*cause), Doubt(f"{unit.name} {reason}", help))

    def is_sure(self, unit: Unit) -> bool:
        """Whether its position is."""
        return self._ledger.about(unit.position) is None

    def on_map(self, side: Side | None) -> Iterator[Unit]:
        """That side's units, or with None both sides'. So too below."""
        return _of(side, self._stacks.pieces)

    def in_hexes(self, hexes: Iterable[str | None], side: Side | None) -> list[Unit]:
        """A hex of None finds those that are on the map at no stated hex."""
        return [unit for name in dict.fromkeys(hexes) for unit in _of(side, self._stacks.at(name))]

    def around(self, hexes: Iterable[str], side: Side | None) -> list[Unit]:
        """Those that may be in these hexes or next to them."""
        return list(_of(side, self._stacks.around(hexes)))


def _of(side: Side | None, units: Iterable[Unit]) -> Iterator[Unit]:
    return (unit for unit in units if side in (None, unit.side))
