"""Settings that several rules share: the game facts that are inferred, the named places and the agreed map."""

import re
from typing import Any, TypeVar

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.words import WEATHERS
from auditor.kit import Grid, Hex, Setting

T = TypeVar("T")

GRIDS = (Grid.ODD_ROWS_EAST, Grid.EVEN_ROWS_EAST, Grid.SQUARES)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def shared(name: str, default: T, help: str, **options: Any) -> Setting[T]:
    """A setting of the whole pack, and not of one rule."""
    return HOUSE_RULES.setting(Setting(name, default, help, **options))


def hex_at(text: str) -> Hex:
    """The hex that a setting names."""
    x, y = text.split(",")
    return Hex(int(x), int(y))


def _one_hex(text: str) -> str:
    if not re.fullmatch(r" *[0-9]{1,3} *, *[0-9]{1,3} *", text):
        raise ValueError(f"'{text}' is not a hex, such as 40,7")
    return str(hex_at(text))


def _directions(table: dict[str, Any]) -> dict[str, str]:
    for digit, direction in table.items():
        if not re.fullmatch("[1-9]", str(digit)) or str(direction).upper() not in _COMPASS:
            raise ValueError(f"'{digit} = {direction}' must give a digit from 1 to 9 one of {', '.join(_COMPASS)}")
    return {str(digit): direction.upper() for digit, direction in table.items()}


GRID = shared(
    "grid",
    "unsaid",
    "How the map's rows lie. Unsaid: as the log's `grid` line says, or else under all three.",
    choices=("unsaid", *(grid.value for grid in GRIDS)),
)
DIRECTIONS = shared(
    "directions",
    {"6": "E", "4": "W", "9": "NE", "7": "NW", "3": "SE", "1": "SW", "8": "N", "2": "S"},
    "The direction of each digit of a plot. Only 6 is confirmed; the others follow the numeric keypad.",
    parse=_directions,
)
MAP = shared("map", "", "The agreed map, as lines of a log. It is read before the first file.")
LENINGRAD = shared("leningrad", "40,7", "Leningrad's hex.", parse=_one_hex)
SUPPLY_HEX = shared("leningrad_supply_hex", "41,6", "Leningrad's supply hex.", parse=_one_hex)
NORTH_CITY = shared("north_city", "40,6", "The city just north of Leningrad.", parse=_one_hex)
FINLAND = shared("finland_region", "Finland", "The name of the region that is Finnish territory.")
SVIR = shared("svir_region", "South of Svir", "The name of the region south of the Svir and east of Lake Ladoga.")
FROZEN = shared(
    "frozen_weather", ("snow", "blizzard"), "The weather in which rivers and swamps count as clear.", choices=WEATHERS
)
SNOWLESS = shared(
    "snowless_months",
    ("May", "June", "July", "August", "September"),
    "The months in which such weather needs a ruling.",
    choices=_MONTHS,
)
MOBILE = shared(
    "mobile_divisions",
    ("panzer", "tank", "motorized", "panzergrenadier", "mechanized", "cavalry"),
    "The kinds of division that are mobile.",
)
NON_MOBILE = shared(
    "non_mobile_divisions",
    ("infantry", "rifle", "mountain", "volksgrenadier", "luftwaffe field", "parachute", "airborne"),
    "The kinds of division that are not mobile.",
)
RELEASE_LASTS = shared(
    "release_survives_recapture", True, "Whether the Finns stay released if the Soviets retake Leningrad."
)
FINNISH_UNIT = shared(
    "finnish_unit",
    "any with finns",
    "Whether a corps of another nation counts as Finnish while it holds a Finnish division.",
    choices=("any with finns", "finnish only"),
    answers=("yes", "no"),
)
PROVOCATION_LIFTS = shared(
    "provocation_lifts",
    "attacks outside finland",
    "What a Soviet attack on the Finns, or entry into Finland, frees them from.",
    choices=("attacks outside finland", "svir too", "every limit"),
    answers=("the ban on attacks outside Finland", "that, and the Svir", "every limit"),
)
URALS_ZONE = shared("urals_zone", 3, "An HQ this many columns from the east edge, or fewer, is sheltered.")
URALS_LAPSE_DISTANCE = shared(
    "urals_lapse_distance", 3, "An Axis unit this many hexes from an HQ, or fewer, ends its shelter."
)
URALS_LAPSE_UNIT = shared(
    "urals_lapse_unit",
    "corps",
    "Which Axis units end the shelter.",
    choices=("corps", "hqs too"),
    answers=("corps", "corps and HQs"),
)
URALS_WAIVER = shared(
    "urals_waiver", False, "Whether the Soviet player may give up an HQ's shelter with `waives shelter`."
)

# These two belong to house rules 14 and 15, and the digest reads them too.
ATTACK_LIMIT = Setting("limit", 3, "Attacks that one target may suffer in a turn.")
MISSION_LIMIT = Setting("limit", 3, "Missions of one kind that an HQ may fly in a turn.")
