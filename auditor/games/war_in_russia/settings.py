"""Settings that several rules share: the game facts that are inferred, the named places and the agreed map."""

import re
from typing import Any

from auditor.core.hexes import Grid, Hex
from auditor.core.rules import pack_setting
from auditor.core.settings import Setting

PACK = "war-in-russia"
GRIDS = (Grid.ODD_ROWS_EAST, Grid.EVEN_ROWS_EAST, Grid.SQUARES)
_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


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


GRID = pack_setting(
    PACK,
    Setting(
        "grid",
        "unsaid",
        "How the map's rows lie. Unsaid: as the log's `grid` line says, or else under all three.",
        choices=("unsaid", *(grid.value for grid in GRIDS)),
    ),
)
DIRECTIONS = pack_setting(
    PACK,
    Setting.in_pack(
        "directions",
        dict[str, str],
        "The direction of each digit of a plot. Only 6 is confirmed; the others follow the numeric keypad.",
        parse=_directions,
    ),
)
MAP = pack_setting(PACK, Setting("map", "", "The agreed map, as lines of a log. It is read before the first file."))
LENINGRAD = pack_setting(PACK, Setting.in_pack("leningrad", str, "Leningrad's hex.", parse=_one_hex))
SUPPLY_HEX = pack_setting(PACK, Setting.in_pack("leningrad_supply_hex", str, "Leningrad's supply hex.", parse=_one_hex))
NORTH_CITY = pack_setting(PACK, Setting.in_pack("north_city", str, "The city just north of Leningrad.", parse=_one_hex))
FINLAND = pack_setting(
    PACK, Setting.in_pack("finland_region", str, "The name of the region that is Finnish territory.")
)
SVIR = pack_setting(
    PACK, Setting.in_pack("svir_region", str, "The name of the region south of the Svir and east of Lake Ladoga.")
)
FROZEN = pack_setting(
    PACK,
    Setting.in_pack(
        "frozen_weather",
        tuple[str, ...],
        "The weather in which rivers and swamps count as clear.",
        choices=("clear", "rain", "mud", "snow", "blizzard"),
    ),
)
MOBILE = pack_setting(
    PACK, Setting.in_pack("mobile_divisions", tuple[str, ...], "The kinds of division that are mobile.")
)
NON_MOBILE = pack_setting(
    PACK, Setting.in_pack("non_mobile_divisions", tuple[str, ...], "The kinds of division that are not mobile.")
)
RELEASE_LASTS = pack_setting(
    PACK,
    Setting("release_survives_recapture", True, "Whether the Finns stay released if the Soviets retake Leningrad."),
)
FINNISH_UNIT = pack_setting(
    PACK,
    Setting(
        "finnish_unit",
        "any with finns",
        "Whether a corps of another nation counts as Finnish while it holds a Finnish division.",
        choices=("any with finns", "finnish only"),
    ),
)
PROVOCATION_LIFTS = pack_setting(
    PACK,
    Setting(
        "provocation_lifts",
        "attacks outside finland",
        "What a Soviet attack on the Finns, or entry into Finland, frees them from.",
        choices=("attacks outside finland", "svir too", "every limit"),
    ),
)
URALS_ZONE = pack_setting(
    PACK, Setting.in_pack("urals_zone", int, "An HQ this many columns from the east edge, or fewer, is sheltered.")
)
URALS_LAPSE_DISTANCE = pack_setting(
    PACK,
    Setting.in_pack(
        "urals_lapse_distance", int, "An Axis unit this many hexes from an HQ, or fewer, ends its shelter."
    ),
)
URALS_LAPSE_UNIT = pack_setting(
    PACK, Setting("urals_lapse_unit", "corps", "Which Axis units end the shelter.", choices=("corps", "hqs too"))
)
URALS_WAIVER = pack_setting(
    PACK, Setting("urals_waiver", False, "Whether the Soviet player may give up an HQ's shelter with `waives shelter`.")
)
