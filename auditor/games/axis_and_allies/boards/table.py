"""Reads a board's table of territories: a row a space, with its value, set-up, borders and other names."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from auditor.games.axis_and_allies.board import Attachment, MapData, Options
from auditor.games.axis_and_allies.board.data import Value
from auditor.games.axis_and_allies.position import Position

SEA_MARK = "~"


@dataclass(frozen=True, slots=True)
class Row:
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


def lay_out(
    data: MapData, rows: list[Row], unit_names: Mapping[str, str], extras: Mapping[str, Mapping[str, Value]]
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
            setup.add(row.name, row.power, {unit_names[unit]: count for unit, count in row.units.items()})
    return setup
