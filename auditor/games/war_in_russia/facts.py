"""What a verdict may rest on. The replay enters in the ledger which of these are not sure."""

from auditor.kit import Fact

# The map and the agreed game
TERRAIN = Fact("the terrain, rail lines and bridges")
GRID = Fact("the map's grid")
EAST_EDGE = Fact("the map's last column")
CITIES = Fact("where the cities lie")
REGIONS = Fact("the regions of Finland and the Svir")
MOD = Fact("which mod is played")
FIRST_SIDE = Fact("which side moves first")

# Each of these has a part for each unit: `POSITION.of(unit)`.
POSITION = Fact("where each unit stands")
KIND = Fact("each unit's nation and kind")
PARENT = Fact("which HQ each unit is under")
TROOPS = Fact("the divisions in each unit")
AIR_GROUPS = Fact("the air groups of each HQ")
FATE = Fact("which units are cut off, relieved or destroyed")
EXCUSES = Fact("which HQs cannot retreat, or have waived their shelter")
NAMES = Fact("which unit each name stands for in a turn", lasting=False)
OF_UNITS = (POSITION, KIND, PARENT, TROOPS, AIR_GROUPS, FATE, EXCUSES, NAMES)

# Each of these has a part for each side: `CONTROL.of(Side.AXIS)`.
CONTROL = Fact("which hexes each side has taken")
FACTORIES = Fact("each side's tank factories")

# These have a part for each side, and within it for each unit.
PLOTS = Fact("the plots that are waiting for the combat phase", lasting=False)
ARRIVALS = Fact("which other units have come near")

WEATHER = Fact("the weather", lasting=False)
CAPTURES = Fact("which cities fell, and what was reported of their factories")
PROVOCATION = Fact("whether the Soviets have provoked the Finns")
