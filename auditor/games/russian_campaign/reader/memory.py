"""What earlier lines have said, for the words of a mail that point back: `they`, `the 52nd`, `rolled a 4`."""

import re
from dataclasses import dataclass, field, replace

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.reader.drafts import Draft
from auditor.games.russian_campaign.reader.phrases import Fields
from auditor.kit import name_key

_MOST_NAMESAKES = 12
_MOST_MOVERS = 8


@dataclass
class Thread:
    """What the last lines were about. A line works on a copy, which is kept only if all of the line is read."""

    section: str | None = None  # the verb of a heading such as `Rail moves:`
    subjects: tuple[str, ...] = ()  # who last moved or attacked
    movers: dict[str, str | None] = field(default_factory=dict)  # the last few of this impulse, and where they went
    fallen: tuple[str, ...] = ()  # who was named as lost since the last attack
    group: str | None = None  # the last battlegroup
    cities: tuple[Draft, ...] = ()  # what has been listed under the heading `Cities`
    support: dict[str, Fields] = field(default_factory=dict)  # Stukas and barrages, by the target that they wait for

    def copy(self) -> "Thread":
        return replace(self, support=dict(self.support))


class Memory:
    """The names that the log has used."""

    def __init__(self) -> None:
        self.thread = Thread()
        self.cities: dict[str, str] = {}  # the hex of each, by its name's key
        self.groups: dict[str, str | None] = {}  # the hex to which each battlegroup last came
        self._sides: dict[str, Side | None] = {}
        self._by_number: dict[str, dict[str, str]] = {}

    def knows(self, name: str) -> bool:
        return _key(name) in self._sides

    def groups_at(self, place: str | None) -> list[str]:
        return [name for name, at in self.groups.items() if place and at == place]

    def side_of(self, name: str) -> Side | None:
        return self._sides.get(_key(name))

    def numbered(self, number: str, side: Side | None) -> list[str]:
        """The units with this number that may be on this side."""
        names = self._by_number.get(number, {})
        return [name for key, name in names.items() if side is None or self._sides[key] in (side, None)]

    def note(self, item: Draft, side: Side | None, enemy: Side | None) -> None:
        fields = item.fields
        if item.event is events.Terrain and fields.get("name"):
            self.cities[name_key(fields["name"])] = fields["hexes"][0]
        group = fields.get("battlegroup") if item.event is events.Remnant else fields.get("unit")
        if fields.get("steps") and (item.event is events.Remnant or group in self.groups):
            self.groups[str(group)] = fields["steps"][-1].hex
        if item.event is events.Move:
            earlier = [each for each in self.thread.movers.items() if each[0] != fields["unit"]][-_MOST_MOVERS:]
            self.thread.movers = dict(
                [*earlier, (fields["unit"], fields["steps"][-1].hex if fields["steps"] else None)]
            )
        elif item.event in (events.Retreat, events.Position, events.Loss):
            self.thread.movers = dict.fromkeys(self.thread.movers)
        if item.event is events.Replacement or item.event is events.Combination:
            for used in fields.get("battlegroups") or [fields.get("battlegroup")]:
                self.groups.pop(used or "", None)
        nation = fields.get("nation")
        owner: Side | None = side if item.event in (events.Move, events.Replacement) else None
        owner = ("Soviet" if nation == "Soviet" else "Axis") if nation else owner
        for names, whose in (
            ((fields.get("unit"), fields.get("alias")), owner),
            (fields.get("attackers", ()), side),
            (fields.get("defenders", ()), enemy),
        ):
            for name in filter(None, names):
                self.add(name, whose)

    def add(self, name: str, side: Side | None = None) -> None:
        key = _key(name)
        self._sides[key] = side or self._sides.get(key)
        if (number := number_in(name)) and "battlegroup" not in name:
            namesakes = self._by_number.setdefault(number, {})
            if len(namesakes) < _MOST_NAMESAKES:
                namesakes.setdefault(key, name)


def number_in(name: str) -> str | None:
    found = re.search(r"\d+", name)
    return found and found[0]


def _key(name: str) -> str:
    return name_key(name).replace(" ", "")
