"""Reads our own boards' tables: a row for each unit type, and one for each space."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from auditor.games.axis_and_allies.board import Attachment, MapData, Offer, Options, Step
from auditor.games.axis_and_allies.board.data import Value
from auditor.games.axis_and_allies.position import Position

SEA_MARK = "~"
_DELEGATES = {
    "Tech": "TechnologyDelegate",
    "Purchase": "PurchaseDelegate",
    "CombatMove": "MoveDelegate",
    "Battle": "BattleDelegate",
    "NonCombatMove": "MoveDelegate",
    "Place": "PlaceDelegate",
    "EndTurn": "EndTurnDelegate",
}


class UnitRow(NamedTuple):
    name: str
    price: int | None
    attack: int
    defense: int
    movement: int
    traits: dict[str, Value]

    def attachment(self) -> Attachment:
        values = {"attack": self.attack, "defense": self.defense, "movement": self.movement, **self.traits}
        return Attachment("Unit", "unitAttachment", self.name, Options(values))


class Row(NamedTuple):
    code: str
    name: str
    value: int
    power: str | None
    """Whose land, and whose units, these are."""
    units: Mapping[str, int]
    """By the table's short names."""
    borders: tuple[str, ...]
    other_names: tuple[str, ...]

    @property
    def water(self) -> bool:
        return self.code.startswith(SEA_MARK)

    @property
    def spellings(self) -> tuple[str, ...]:
        """What players call it besides its name, the usual short form first."""
        return (self.code.removeprefix(SEA_MARK), *self.other_names)


def read_rows(file_name: str) -> list[Row]:
    text = Path(__file__).with_name(file_name).read_text(encoding="utf-8")
    return [_row(line) for line in text.splitlines() if line and not line.startswith("#")]


def _row(line: str) -> Row:
    code, name, value, power, units, borders, other_names = (cell.strip() for cell in line.split("|"))
    counts = {unit: int(count) for count, unit in (stack.split() for stack in _items(units))}
    return Row(code, name, int(value or 0), power or None, counts, tuple(borders.split()), _items(other_names))


def _items(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(", ")) if cell else ()


def steps(players: Collection[str], without: Collection[str] = ()) -> list[Step]:
    """The sequence of play, less the steps that the game does not have."""
    turn = [(step, delegate) for step, delegate in _DELEGATES.items() if step not in without]
    return [Step(player.lower() + step, player, delegate) for player in players for step, delegate in turn]


def offers(units: Mapping[str, UnitRow], discount: int = 0) -> list[Offer]:
    return [Offer({"PUs": unit.price - discount}, {unit.name: 1}) for unit in units.values() if unit.price]


def lay_out(
    data: MapData, rows: list[Row], units: Mapping[str, UnitRow], extras: Mapping[str, Mapping[str, Value]]
) -> Position:
    """Add the rows' territories to a map, with any further options by territory, and return its set-up."""
    names = {row.code: row.name for row in rows}
    data.setup = setup = Position()
    for row in rows:
        data.territories[row.name] = row.water
        data.borders += [(row.name, names[code]) for code in row.borders]
        if not row.water:
            options = Options({"production": row.value, **extras.get(row.name, {})})
            data.attachments.append(Attachment("Territory", "territoryAttachment", row.name, options))
            setup.owners[row.name] = row.power
        if row.power:
            setup.add(row.name, row.power, {units[unit].name: count for unit, count in row.units.items()})
    return setup
