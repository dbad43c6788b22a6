"""What kind of thing a unit or a space is: by the map, or with none by its usual name."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Loss, Move, Purchase
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.usual_units import USUAL
from auditor.kit import setting_key

Domain = Literal["land", "sea", "air"]


def types_of(game: State, names: Iterable[str]) -> list[UnitType]:
    """Those of these unit types that the map has."""
    return [unit for name in names if (unit := game.unit(name))]


def at_sea(game: State, territory: str) -> bool:
    return game.at_sea(territory) if game.board else "sea zone" in territory.lower()


def domain(game: State, name: str) -> Domain | None:
    unit = (game.board.units if game.board else USUAL).get(name)
    return None if unit is None else "air" if unit.air else "sea" if unit.sea else "land"


def only(game: State, units: Mapping[str, int], *domains: Domain) -> Counter[str]:
    return Counter({name: count for name, count in units.items() if domain(game, name) in domains})


def troops_in(game: State, moves: Iterable[Move]) -> Counter[str]:
    return only(game, units_in(moves), "land")


def units_in(events: Iterable[Move | Loss | Purchase | Declaration]) -> Counter[str]:
    total: Counter[str] = Counter()
    for event in events:
        total.update(event.units)
    return total


def count_transports(game: State, units: Mapping[str, int]) -> int:
    if game.board is None:
        return units.get("transport", 0)
    return sum(n for name, n in units.items() if (unit := game.unit(name)) and unit.sea and unit.transport_capacity)


def seas_around(game: State, zones: Iterable[str], steps: int = 1) -> set[str]:
    """The sea zones among these spaces, and within so many steps of them by sea. It needs a board."""
    near = set(zones)
    for _ in range(steps):
        near |= {zone for space in near for zone in game.map.territories[space].neighbours if game.at_sea(zone)}
    return set(filter(game.at_sea, near))


def is_facility(game: State, name: str) -> bool:
    unit = game.unit(name)
    return unit.construction or unit.factory if unit else name.startswith(("factory", "airfield", "harbour"))


def type_key(name: str) -> str:
    """A unit type as a pack may spell it."""
    key = setting_key(name).removesuffix("s").replace("armor", "armour")
    return "armour" if key == "tank" else key
