"""What is Axis & Allies 1914's alone: its powers, contested land, neutrals and the Revolution."""

CENTRAL, ALLIES = "Central Powers", "Allied Powers"
AUSTRIANS, RUSSIANS, GERMANS, FRENCH = "AustroHungarians", "Russians", "Germans", "French"
BRITISH, OTTOMANS, ITALIANS, AMERICANS = "British", "Ottomans", "Italians", "Americans"
INFANTRY, ARTILLERY, TANK, FIGHTER = "infantry", "artillery", "tank", "fighter"
SUBMARINE, TRANSPORT = "submarine", "transport"
IRELAND, SWITZERLAND, MOSCOW = "Ireland", "Switzerland", "Moscow"

TROOPS = (INFANTRY, ARTILLERY, TANK)
ARMY = (*TROOPS, FIGHTER)
SHIPS = ("battleship", "cruiser", SUBMARINE, TRANSPORT)
"""Units are told apart by name, since TripleA's map makes land units of fighters, and ships of mines."""

SIDES = {
    AUSTRIANS: CENTRAL,
    RUSSIANS: ALLIES,
    GERMANS: CENTRAL,
    FRENCH: ALLIES,
    BRITISH: ALLIES,
    OTTOMANS: CENTRAL,
    ITALIANS: ALLIES,
    AMERICANS: ALLIES,
}
"""In the order of play."""

CAPITALS = {
    AUSTRIANS: "Vienna",
    RUSSIANS: MOSCOW,
    GERMANS: "Berlin",
    FRENCH: "Paris",
    BRITISH: "London",
    OTTOMANS: "Constantinople",
    ITALIANS: "Rome",
    AMERICANS: "United States of America",
}

NEUTRALS: dict[str, str | None] = {
    "Albania": ITALIANS,
    "Arabia": BRITISH,
    "Belgium": FRENCH,
    "Bulgaria": OTTOMANS,
    "Portugal": FRENCH,
    "Romania": RUSSIANS,
    "Serbia": RUSSIANS,
    "Afghanistan": None,
    "Denmark": None,
    "Empire of Ethiopia": None,
    "Greece": None,
    "Holland": None,
    "Norway": None,
    "Persia": None,
    "Spain": None,
    "Sweden": None,
    SWITZERLAND: None,
}
"""Those that mobilize, each with the power to which it is aligned. Their colonies raise nothing."""


def usual_patron(neutral: str, invader: str) -> str:
    """The power that commands a neutral's army, where the log names none."""
    return NEUTRALS[neutral] or (FRENCH if SIDES[invader] == CENTRAL else GERMANS)
