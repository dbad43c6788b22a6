"""What the lines above have told, which a mail leans on: "then special supply", "30 Korps too"."""

import datetime
from dataclasses import dataclass, field

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.settings import LENINGRAD, NORTH_CITY, hex_at
from auditor.games.war_in_russia.words import Side
from auditor.kit import Event, Hex, Terms, UnitKey, name_key, unit_key


@dataclass
class TurnSoFar:
    number: int | None = None
    side: Side | None = None
    date: datetime.date | None = None
    weather: str | None = None
    has_orders: bool = False
    fought: bool = False
    plotted: set[UnitKey] = field(default_factory=set)
    attackers: set[UnitKey] = field(default_factory=set)
    targets: set[Hex | None] = field(default_factory=set)  # of static attacks
    supplied: set[UnitKey] = field(default_factory=set)
    has_flown: bool = False  # before combat

    def has_plotted(self, name: str) -> bool:
        return any(map(unit_key(name).may_be, self.plotted))

    def has_supplied(self, name: str) -> bool:
        return any(map(unit_key(name).may_be, self.supplied))

    def has_attacked(self, name: str) -> bool:
        return any(map(unit_key(name).may_be, self.attackers))


class Story:
    def __init__(self, terms: Terms) -> None:
        self.turn = TurnSoFar()
        self.leningrad, self.north_city = hex_at(terms[LENINGRAD]), hex_at(terms[NORTH_CITY])
        self.cities: dict[str, Hex | None] = {"leningrad": self.leningrad}
        self.pockets: dict[UnitKey, str] = {}  # the units that are reported cut off
        self.conquerors: dict[str, Side] = {}  # of each city whose capture is logged
        self._hexes: dict[UnitKey, Hex] = {}
        self._units: dict[UnitKey, str] = {}

    def knows_unit(self, name: str) -> bool:
        return unit_key(name) in self._units

    def knows(self, name: str) -> bool:
        return self.knows_unit(name) or name_key(name) in self.cities

    def hex_of(self, name: str) -> Hex | None:
        """Where a unit was last stated to be, unless it has moved since."""
        hexes = {hex for key, hex in self._hexes.items() if key.may_be(unit_key(name))}
        return hexes.pop() if len(hexes) == 1 else None

    def unit_numbered(self, numeral: str) -> str | None:
        """The one unit that "the 16th" or "XLVII" can be. Only corps have Roman numerals."""
        numbers, is_roman = unit_key(numeral).numbers, numeral.isalpha()
        known = (item for item in self._units.items() if "corps" in item[0].words or not is_roman)
        names = [name for key, name in known if key.numbers == numbers]
        return names[0] if len(names) == 1 else None

    def note(self, event: Event) -> None:
        if isinstance(event, ev.Turn):
            self._note_heading(event)
        elif isinstance(event, ev.City):
            self.cities[name_key(event.name)] = event.hex
        elif isinstance(event, ev.Capture):
            self.conquerors[name_key(event.city)] = event.side
        elif isinstance(event, ev.AirMission):
            self._units[unit_key(event.hq)] = event.hq
            self.turn.has_flown |= not self.turn.fought
        elif isinstance(event, ev.UnitFact | ev.UnitOrder):
            self._note_unit(event, unit_key(event.unit))
        self.turn.has_orders |= isinstance(event, ev.Order)
        self.turn.fought |= isinstance(event, ev.Combat)

    def _note_heading(self, heading: ev.Turn) -> None:
        turn, side = self.turn, Side(heading.player) if heading.player else None
        if turn.fought or (turn.number, turn.side) != (heading.round, side):
            for key in turn.plotted:
                self._hexes.pop(key, None)
            turn = self.turn = TurnSoFar(heading.round, side)
        turn.date, turn.weather = heading.date or turn.date, heading.weather or turn.weather

    def _note_unit(self, event: ev.UnitFact | ev.UnitOrder, key: UnitKey) -> None:
        self._units[key] = event.unit
        match event:
            case ev.Alias(name=name) | ev.Rename(name=name) | ev.Parent(hq=name):
                self._units[unit_key(name)] = name
            case ev.Position(hex=hex) | ev.Move(hex=Hex() as hex) | ev.Reached(hex=Hex() as hex):
                self._hexes[key] = hex
            case ev.Move() | ev.Reached():
                self._hexes.pop(key, None)
            case ev.Plot():
                self.turn.plotted.add(key)
            case ev.SpecialSupply():
                self.turn.supplied.add(key)
            case ev.StaticAttack():
                self.turn.attackers.add(key)
                self.turn.targets.add(event.hex)
            case ev.CutOff():
                self.pockets[key] = event.unit
            case ev.Destroyed() | ev.Relieved():
                self.pockets.pop(key, None)
