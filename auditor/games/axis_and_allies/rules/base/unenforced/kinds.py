"""What kind of thing a unit or a space is: by the map, or with none by its usual name."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.replay import State
from auditor.kit import counter

Domain = Literal["land", "sea", "air"]
_USUAL_UNITS: dict[Domain, tuple[str, ...]] = {
    "land": ("infantry", "marine", "artillery", "mech_infantry", "armour", "aaGun"),
    "sea": ("transport", "submarine", "destroyer", "cruiser", "carrier", "battleship"),
    "air": ("fighter", "tactical_bomber", "bomber"),
}


def at_sea(game: State, territory: str) -> bool:
    return game.at_sea(territory) if game.board else "sea zone" in territory.lower()


def domain(game: State, name: str) -> Domain | None:
    if game.board is None:
        return next((kind for kind, names in _USUAL_UNITS.items() if name in names), None)
    unit = game.board.units.get(name)
    return None if unit is None else "air" if unit.air else "sea" if unit.sea else "land"


def only(game: State, units: Mapping[str, int], *domains: Domain) -> Counter[str]:
    return counter({name: count for name, count in units.items() if domain(game, name) in domains})


def troops_in(game: State, moves: Iterable[Move]) -> Counter[str]:
    return sum((only(game, move.units, "land") for move in moves), Counter())


def is_facility(game: State, name: str) -> bool:
    unit = game.unit(name)
    return unit.construction or unit.factory if unit else name.startswith(("factory", "airfield", "harbour"))
