"""Every unit that the log has named: by name, and by hex."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.events import Fate
from auditor.games.russian_campaign.geography import locate
from auditor.games.russian_campaign.replay.units import Status, Unit, key_of, usual_name
from auditor.kit import Doubt, Hex, Ledger, Names, UnitKey


class Roster:
    """Each side may have its own unit of one name."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._units: list[Unit] = []
        self._names = Names[list[Unit]]()  # the units that go by each
        self._stacks: defaultdict[Hex | None, dict[Unit, None]] = defaultdict(dict)  # None is for an unstated hex

    def __iter__(self) -> Iterator[Unit]:
        return iter(self._units)

    def find(self, name: str, side: Side | None = None, *, strictly: bool = False) -> Unit | None:
        """That side's unit of this name, or else, unless `strictly`, the other side's, above all if spelt that way."""
        namesakes = self.namesakes(name)
        if len(namesakes) > 1 and not strictly:
            namesakes = [unit for unit in namesakes if unit.is_spelt(name)] or namesakes
        own = next((unit for unit in namesakes if side is None or unit.side in (side, None)), None)
        return own or (namesakes[0] if namesakes and not strictly else None)

    def namesakes(self, name: str) -> list[Unit]:
        """Those that go by this very spelling come first."""
        units = self._names.find(usual_name(name)) or []
        return sorted(units, key=lambda unit: not unit.is_spelt(name)) if len(units) > 1 else units

    def alike(self, name: str) -> list[Unit]:
        """Those that a name may stand for, though it is none of theirs."""
        return [unit for namesakes in self._names.alike(usual_name(name)) for unit in namesakes]

    def keys_of(self, name: str) -> set[UnitKey]:
        """The keys under which the ledger has, or will have, the units of this name."""
        return {key_of(name), *(unit.key for unit in self.namesakes(name))}

    def enlist(self, name: str, side: Side | None = None) -> Unit:
        """Add a new unit."""
        unit = Unit(name, side)
        self._units.append(unit)
        self.call(unit, name)
        return unit

    def call(self, unit: Unit, name: str) -> None:
        """From now on, this name means this unit, before any other of its side."""
        namesakes = self._names.find(usual_name(name))
        if namesakes is None:
            self._names.add(usual_name(name), namesakes := [])
        if unit not in namesakes:
            namesakes.append(unit)
        unit.spell(name)

    def merge(self, double: Unit, unit: Unit) -> None:
        """The one was never more than another name for the other."""
        self.put(double, None, None)
        self._units.remove(double)
        for name in double.names:
            namesakes = self._names.find(usual_name(name)) or []
            namesakes[:] = [other for other in namesakes if other is not double]
            self.call(unit, name)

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

    def standing_at(self, unit: Unit) -> str | None:
        """Its hex, if it is surely on the map."""
        return self.sure_hex(unit) if unit.status == "on map" else None

    def on_map(self, side: Side | None) -> Iterator[Unit]:
        """That side's units, or with None both sides'. So too below."""
        return (unit for unit in self if unit.status == "on map" and side in (None, unit.side))

    def in_hexes(self, hexes: Iterable[str | None], side: Side | None) -> list[Unit]:
        """A hex of None finds those that are on the map at no stated hex."""
        return [unit for name in dict.fromkeys(hexes) for unit in self._stack(name) if side in (None, unit.side)]

    def in_cell(self, cell: Hex) -> Iterable[Unit]:
        return self._stacks.get(cell, ())

    def around(self, hexes: Iterable[str], side: Side | None) -> list[Unit]:
        """Those within a row and a number of these hexes, which takes in their neighbours on every grid."""
        cells = [Hex(x + east, y + south) for x, y in map(locate, hexes) for east in (-1, 0, 1) for south in (-1, 0, 1)]
        return [unit for cell in dict.fromkeys(cells) for unit in self.in_cell(cell) if side in (None, unit.side)]

    def _stack(self, hex: str | None) -> dict[Unit, None]:
        return self._stacks[locate(hex) if hex else None]
