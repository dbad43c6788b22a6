"""What the engine's usual unit names imply where there is no map. Any other name is given every benefit."""

LAND = frozenset({"infantry", "armour", "artillery", "mech_infantry", "cavalry", "marine", "tank"})
AIR = frozenset({"fighter", "bomber", "tactical_bomber"})
SHIPS = frozenset({"transport", "submarine", "destroyer", "cruiser", "battlecruiser", "carrier", "battleship"})
ONE_HIT = (LAND - {"tank"}) | AIR | {"transport", "submarine", "destroyer", "cruiser", "aaGun"}
FAMILIAR = LAND | AIR | SHIPS | {"aaGun"}
UNARMED = frozenset({"transport", "carrier", "aaGun"})  # in some editions

# Games in which every unit but a heavy bomber rolls one die. Their variants go by other names, and may differ.
STOCK_GAMES = frozenset(
    f"World War II {title}"
    for title in ("Classic", "Revised", "v3 1941", "v3 1942", "v5 1942 Second Edition", "Global 1940 2nd Edition")
)
