"""A unit, and what is known of it."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.events import Fate
from auditor.games.russian_campaign.facts import DESCRIPTIONS, POSITIONS
from auditor.kit import Fact, UnitKey, name_key, unit_key

Status = Fate | Literal["on map"] | None

ARM = ("nation", "service")  # the traits that make up a unit's `arm`
TRAITS = ("nation", "service", "type", "size", "battlegroup", "combat_factor", "movement_factor")
NO_COMBAT = ("hq", "leader", "worker")  # these stack freely, and may have no zone of control
_SAME_COUNTER = re.compile(r"(?:the )?(stavka|hitler|stalin)(?: (?:hq|headquarters|counter))?")
_AFTER_ITS_PARENT = re.compile(r"(?!(?:the )?\d+(?:st|nd|rd|th)? battlegroup).+ battlegroup(?: \d+)?")
# What a name tells by itself. A description overrides all of it but a leader's type.
_NAME_HINTS: dict[str, dict[str, Any]] = {
    "^hitler$": {"nation": "German", "type": "leader"},
    "^stalin$": {"nation": "Soviet", "type": "leader"},
    "^stavka$": {"nation": "Soviet", "type": "hq"},
    r"^(?:the )?(?:army group\b|heeresgruppe\b|ag (?:north|cent(?:er|re)|south)$|ag ?[ncs]$)": {
        "nation": "German",
        "type": "hq",
    },
    "(?<![a-z])ss(?![a-z])|sspz": {"nation": "German", "service": "SS"},
    "(?<![a-z])(?:gd[sa]?|guards?)(?![a-z])": {"nation": "Soviet", "service": "Guards"},
    "(?<![a-z])(?:bg|kg|battlegroup|kampfgruppe)(?![a-z])": {"battlegroup": True},
}


@lru_cache(maxsize=4096)
def usual_name(name: str) -> str:
    counter = _SAME_COUNTER.fullmatch(name_key(name))
    if _AFTER_ITS_PARENT.fullmatch(name_key(name)):
        return f"remnant {name_key(name)}"  # since 9i's battlegroup is not KG9
    return counter[1] if counter else name_key(name)


def _letters(name: str) -> str:
    return usual_name(name).replace(" ", "")


def key_of(name: str) -> UnitKey:
    return unit_key(usual_name(name))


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
    _names: dict[str, str] = field(default_factory=dict)  # by their letters

    def __post_init__(self) -> None:
        for pattern, traits in _NAME_HINTS.items():
            if re.search(pattern, usual_name(self.name)):
                self.learn(traits)

    def learn(self, traits: dict[str, Any]) -> None:
        vars(self).update(traits)
        if self.nation:
            self.side = "Soviet" if self.nation == "Soviet" else "Axis"

    def spell(self, name: str) -> None:
        self._names.setdefault(_letters(name), name)

    def is_spelt(self, name: str) -> bool:
        """Whether this is its first name or a declared one, letter for letter."""
        return _letters(name) in self._names

    @property
    def names(self) -> list[str]:
        return list(self._names.values())

    @cached_property
    def key(self) -> UnitKey:
        return key_of(self.name)

    @property
    def arm(self) -> str | None:
        """Its place in the battlegroup rules: Guards, German Army, SS, or what it is instead."""
        if self.service in ("Guards", "SS", "Luftwaffe"):
            return self.service
        return self.nation and {"German": "German Army", "Soviet": "ordinary Soviet"}.get(self.nation, self.nation)

    @property
    def is_stavka(self) -> bool:
        return usual_name(self.name) == "stavka"

    @property
    def is_combat_unit(self) -> bool:
        return self.type not in NO_COMBAT

    @property
    def is_lost(self) -> bool:
        return self.status not in (None, "on map")

    @cached_property
    def position(self) -> Fact:
        """Its `status` and `hex`, as something that a verdict rests on."""
        return POSITIONS.of(self.key, self)

    def traits(self, *names: str) -> list[Fact]:
        """These of its fields, likewise."""
        return [DESCRIPTIONS.of(self.key, self, name) for name in names]
