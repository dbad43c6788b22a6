"""Units, and what is known of each."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.events import Description, Fate
from auditor.games.russian_campaign.facts import DESCRIPTIONS, POSITIONS
from auditor.games.russian_campaign.geography import locate
from auditor.kit import Doubt, Fact, Hex, Ledger, Spellings, name_key

Status = Fate | Literal["on map"] | None

ARM = ("nation", "service")  # the traits that make up a unit's `arm`
TRAITS = ("nation", "service", "type", "size", "battlegroup", "combat_factor", "movement_factor")
_NATION_OF_SERVICE = {"SS": "German", "Luftwaffe": "German", "Guards": "Soviet"}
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


def _usual_name(name: str) -> str:
    counter = _SAME_COUNTER.fullmatch(name_key(name))
    return counter[1] if counter else name_key(name)


@lru_cache(maxsize=4096)
def unit_key(name: str) -> str:
    return _usual_name(name).replace(" ", "")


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

    def __post_init__(self) -> None:
        for pattern, traits in _NAME_HINTS.items():
            if re.search(pattern, _usual_name(self.name)):
                self.learn(traits)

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


class Roster:
    """Every unit that the log has named. Each side may have its own unit of one name."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._by_name: dict[str, list[Unit]] = {}
        self._spellings = Spellings[Unit]()
        self._meant: dict[Unit, Unit] = {}  # for a name that may be misspelt, the unit as first spelt
        self._last_put: dict[Unit, Unit] = {}  # for a unit as first spelt, the spelling that has its latest position
        self._stacks: defaultdict[Hex | None, dict[Unit, None]] = defaultdict(dict)  # None is for an unstated hex

    def __iter__(self) -> Iterator[Unit]:
        return (unit for namesakes in self._by_name.values() for unit in namesakes)

    def find(self, name: str, side: Side | None = None, *, strictly: bool = False) -> Unit | None:
        """That side's unit of this name, or else, unless `strictly`, the other side's."""
        namesakes = self._by_name.get(unit_key(name), [])
        own = next((unit for unit in namesakes if side is None or unit.side in (side, None)), None)
        return own or (namesakes[0] if namesakes and not strictly else None)

    def enlist(self, name: str, side: Side | None = None, *, strictly: bool = False, described: bool = False) -> Unit:
        """Find the unit, or add it. With `strictly`, the log shows that it is on this side."""
        unit = self.find(name, side, strictly=strictly)
        if unit is None:
            unit = Unit(name, side if strictly else None)
            if strictly and side and unit.side != side and (namesake := self.find(name, unit.side, strictly=True)):
                return namesake
            self._by_name.setdefault(unit_key(name), []).append(unit)
            if not described and (meant := self._spellings.meant_by(name)):
                self._meant[unit] = self._meant.get(meant, meant)
            self._spellings.add(name, unit)
        if strictly:
            unit.side = unit.side or side
        return unit

    def describe(self, description: Description, moving: Side | None) -> Unit:
        traits = {name: value for name in TRAITS if (value := getattr(description, name)) is not None}
        side = description.side
        if nation := description.nation or _NATION_OF_SERVICE.get(description.service or ""):
            traits["nation"], side = nation, "Soviet" if nation == "Soviet" else "Axis"
        unit = self.enlist(description.unit, side or moving, strictly=side is not None, described=True)
        if unit.type == "leader":
            traits.pop("type", None)
        unit.side = description.side or unit.side
        unit.learn(traits)
        for fact in unit.traits(*traits):
            self._ledger.confirm(fact)
        return unit

    def place(self, unit: Unit, hex: str | None) -> None:
        self.put(unit, "on map", hex)
        self._ledger.confirm(unit.position)

    def lose(self, unit: Unit, fate: Fate) -> None:
        self.put(unit, fate, unit.hex)
        self._ledger.confirm(unit.position)

    def put(self, unit: Unit, status: Status, hex: str | None) -> None:
        """Change a position, and make it no surer than it was."""
        if unit.status == "on map":
            del self._stack(unit.hex)[unit]
        unit.status, unit.hex = status, hex
        if status == "on map":
            self._stack(hex)[unit] = None
        first = self._meant.get(unit, unit)
        if (other := self._last_put.get(first, first)) is not unit:
            help = "correct the spelling or, if they are two units, describe each before it is used"
            self._ledger.doubt(other.position, Doubt(f"{other.name} and {unit.name} may be one unit", help))
            self._last_put[first] = unit

    def doubt(self, units: Iterable[Unit], reason: str, *cause: Hashable) -> None:
        """`reason` follows a unit's name. A doubt with a `cause` can be lifted alone, as `position.of(cause)`."""
        for unit in units:
            help = f"restate what became of it: `{unit.name}: at HEX` or `{unit.name}: eliminated`"
            self._ledger.doubt(unit.position.of(*cause), Doubt(f"{unit.name} {reason}", help))

    def is_sure(self, unit: Unit) -> bool:
        """Whether its position is."""
        return self._ledger.about(unit.position) is None

    def sure_hex(self, unit: Unit) -> str | None:
        return unit.hex if self.is_sure(unit) else None

    def on_map(self, side: Side | None) -> Iterator[Unit]:
        """That side's units, or with None both sides'. So too below."""
        return (unit for unit in self if unit.status == "on map" and side in (None, unit.side))

    def in_hexes(self, hexes: Iterable[str | None], side: Side | None) -> list[Unit]:
        """A hex of None finds those that are on the map at no stated hex."""
        return [unit for name in dict.fromkeys(hexes) for unit in self._stack(name) if side in (None, unit.side)]

    def around(self, hexes: Iterable[str], side: Side | None) -> list[Unit]:
        """Those within a row and a number of these hexes, which takes in their neighbours on every grid."""
        cells = [Hex(x + east, y + south) for x, y in map(locate, hexes) for east in (-1, 0, 1) for south in (-1, 0, 1)]
        return [unit for cell in dict.fromkeys(cells) for unit in self._stacks[cell] if side in (None, unit.side)]

    def _stack(self, hex: str | None) -> dict[Unit, None]:
        return self._stacks[locate(hex) if hex else None]
