"""Units and money in a player's words."""

from collections.abc import Mapping
from typing import Protocol

from auditor.kit import counted, listed

_PLURALS = {
    "infantry": "infantry",
    "armour": "armour",
    "armor": "armor",
    "artillery": "artillery",
    "factory": "factories",
}


class _Log(Protocol):
    typed: bool


def unit_count(number: int, unit: str) -> str:
    """`1 fighter`, `2 fighters`, `3 infantry`."""
    return counted(number, unit, _PLURALS.get(unit, unit if unit.endswith(("infantry", "s")) else None))


def units_text(units: Mapping[str, int]) -> str:
    return listed(unit_count(number, unit) for unit, number in units.items())


def money(amount: int, log: _Log) -> str:
    """TripleA calls it PUs, and the board game IPCs."""
    return counted(amount, "IPC" if log.typed else "PU")
