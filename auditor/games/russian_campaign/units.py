"""Units, and what is known of each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.events import Description, Fate
from auditor.games.russian_campaign.stacks import Stacks
from auditor.kit import name_key

_DESCRIBED = ("nation", "service", "type", "size", "battlegroup", "combat_factor", "movement_factor")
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
    status: Fate | Literal["on map"] | None = None
    hex: str | None = None  # where it is, or where it was lost
    in_doubt: bool = False  # its status and hex may have changed where the log does not show it
    _stacks: "Stacks[Unit]" = field(default_factory=Stacks, repr=False)  # its roster's, which it keeps up to date

    @classmethod
    def named(cls, name: str, side: Side | None) -> "Unit":
        unit = cls(name, side)
        counter = _SAME_COUNTER.fullmatch(name_key(name))
        for pattern, facts in _NAME_HINTS.items():
            if re.search(pattern, counter[1] if counter else name_key(name)):
                unit._learn(facts)
        return unit

    def describe(self, description: Description) -> None:
        facts = {name: value for name in _DESCRIBED if (value := getattr(description, name)) is not None}
        if self.type == "leader":
            facts.pop("type", None)
        if nation := nation_in(description):
            facts["nation"] = nation
        self.side = description.side or self.side
        self._learn(facts)

    def forget_description(self) -> None:
        fresh = Unit.named(self.name, self.side)
        self._learn({name: getattr(fresh, name) for name in _DESCRIBED})

    def _learn(self, facts: dict[str, Any]) -> None:
        vars(self).update(facts)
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

    def place(self, hex: str | None) -> None:
        self.status, self.hex, self.in_doubt = "on map", hex, False
        self._stacks.put(self, hex)

    def lose(self, fate: Fate) -> None:
        self.status, self.in_doubt = fate, False
        self._stacks.lift(self)

    def go_back_to(self, copy: "Unit") -> None:
        """Be where it was when the copy was made."""
        self.status, self.hex, self.in_doubt = copy.status, copy.hex, copy.in_doubt
        if self.status == "on map":
            self._stacks.put(self, self.hex)
        else:
            self._stacks.lift(self)


def nation_in(description: Description) -> str | None:
    by_service = {"SS": "German", "Luftwaffe": "German", "Guards": "Soviet"}
    return description.nation or by_service.get(description.service or "")


class Roster:
    """Every unit that the log has named. Each side may have its own unit of one name."""

    def __init__(self) -> None:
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
            unit = replace(Unit.named(name, side if strictly else None), _stacks=self._stacks)
            if strictly and side and unit.side != side and (namesake := self.find(name, unit.side, strictly=True)):
                return namesake
            self._by_name.setdefault(unit_key(name), []).append(unit)
        if strictly:
            unit.side = unit.side or side
        return unit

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
