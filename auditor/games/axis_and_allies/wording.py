"""Units and money in a player's words."""

from collections.abc import Mapping

from auditor.games.axis_and_allies.replay.state import State
from auditor.kit import counted, listed

_PLURALS = {
    "infantry": "infantry",
    "armour": "armour",
    "armor": "armor",
    "artillery": "artillery",
    "factory": "factories",
}


def unit_count(number: int, unit: str) -> str:
    """`1 fighter`, `2 fighters`, `3 infantry`."""
    return counted(number, unit, _PLURALS.get(unit, unit if unit.endswith(("infantry", "s")) else None))


def units_text(units: Mapping[str, int]) -> str:
    return listed(unit_count(number, unit) for unit, number in units.items())


def money(amount: int, game: State) -> str:
    return counted(amount, game.log.currency)
