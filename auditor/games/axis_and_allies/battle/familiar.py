"""What the engine's usual unit names imply where there is no map. Any other name is given every benefit."""

from collections.abc import Iterable

LAND = frozenset({"infantry", "armour", "artillery", "mech_infantry", "cavalry", "marine", "tank"})
AIR = frozenset({"fighter", "bomber", "tactical_bomber"})
SHIPS = frozenset({"transport", "submarine", "destroyer", "cruiser", "battlecruiser", "carrier", "battleship"})
ONE_HIT = (LAND - {"tank"}) | AIR | {"transport", "submarine", "destroyer", "cruiser", "aaGun"}
FAMILIAR = LAND | AIR | SHIPS | {"aaGun"}
FACILITIES = frozenset({"factory", "factory_minor", "factory_major", "airfield", "harbour"})
UNARMED = frozenset({"transport", "carrier", "aaGun"})  # in some editions

# Games in which every unit but a heavy bomber rolls one die. Their variants go by other names, and may differ.
STOCK_GAMES = frozenset(
    f"World War II {title}"
    for title in ("Classic", "Revised", "v3 1941", "v3 1942", "v5 1942 Second Edition", "Global 1940 2nd Edition")
)


def slip_for(name: str, others: Iterable[str]) -> str | None:
    """The name among the others of which this one may be a damaged copy: misspelt, or cut short."""
    from difflib import get_close_matches

    if name in FAMILIAR or name in FACILITIES:
        return None
    rest, start = sorted(set(others) - {name}), name.partition(" ")[0]
    near = get_close_matches(name, rest, n=1, cutoff=0.7) or [other for other in rest if other.startswith(start)]
    return near[0] if near else None
