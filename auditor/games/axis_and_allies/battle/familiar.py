"""What the engine's usual unit names imply where there is no map. Any other name is given every benefit."""

LAND = frozenset({"infantry", "armour", "artillery", "mech_infantry", "cavalry", "marine", "tank"})
AIR = frozenset({"fighter", "bomber", "tactical_bomber"})
SHIPS = frozenset({"transport", "submarine", "destroyer", "cruiser", "battlecruiser", "carrier", "battleship"})
ONE_HIT = (LAND - {"tank"}) | AIR | {"transport", "submarine", "destroyer", "cruiser", "aaGun"}
FAMILIAR = LAND | AIR | SHIPS | {"aaGun"}
UNARMED = frozenset({"transport", "carrier", "aaGun"})  # in some editions
