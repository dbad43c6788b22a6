"""Axis & Allies Classic, 2nd edition. Its territories are in classic.txt."""

from functools import cache
from typing import NamedTuple

from auditor.games.axis_and_allies.board import Attachment, Board, MapData, Options, build_board
from auditor.games.axis_and_allies.board.data import Value
from auditor.games.axis_and_allies.boards.table import Row, UnitRow, lay_out, offers, read_rows, steps

SS_PANZER = "ssPanzer"
ASSAULT_GUNS = "Assault Guns"
RESEARCH_COST = 5
RESEARCH_TABLE = (
    "Jet Power",
    "Rockets Advance",
    "Super subs",
    "Long Range Aircraft",
    "Industrial Technology",
    "Heavy Bomber",
)
"""What a breakthrough's die gives, from 1 to 6."""


class _Power(NamedTuple):
    side: str
    capital: str
    money: int


_POWERS = {
    "Russians": _Power("Allies", "Russia", 24),
    "Germans": _Power("Axis", "Germany", 32),
    "British": _Power("Allies", "United Kingdom", 30),
    "Japanese": _Power("Axis", "Japan", 25),
    "Americans": _Power("Allies", "East US", 36),
}
_UNITS = {
    "inf": UnitRow("infantry", 3, 1, 2, 1, {"transportCost": 1}),
    "arm": UnitRow("armour", 5, 3, 2, 2, {"transportCost": 2, "canBlitz": True}),
    "ftr": UnitRow("fighter", 12, 3, 4, 4, {"isAir": True, "carrierCost": 1}),
    "bmb": UnitRow("bomber", 15, 4, 1, 6, {"isAir": True, "isStrategicBomber": True}),
    "trn": UnitRow("transport", 8, 0, 1, 2, {"isSea": True, "transportCapacity": 2}),
    "sub": UnitRow("submarine", 8, 2, 2, 2, {"isSea": True, "isSub": True}),
    "ac": UnitRow("carrier", 18, 1, 3, 2, {"isSea": True, "carrierCapacity": 2}),
    "bb": UnitRow("battleship", 24, 4, 4, 2, {"isSea": True, "canBombard": True}),
    "aa": UnitRow("aaGun", 5, 0, 0, 1, {"isAA": True, "transportCost": 2}),
    "ic": UnitRow("factory", 15, 0, 0, 0, {"isFactory": True}),
    # Only a house rule puts these on sale. They are listed so that a log without it can still be followed.
    "art": UnitRow("artillery", None, 2, 2, 1, {"transportCost": 2}),
    "ss": UnitRow(SS_PANZER, None, 4, 5, 1, {"transportCost": 2}),
}

_OTHER_COMPLEXES = ("Karelia S.S.R.", "South Europe", "West US")
_CANALS = {
    "Suez Canal": (("East Mediteranean Sea Zone", "Red Sea Zone"), "Anglo Sudan Egypt:Syria Jordan"),
    "Panama Canal": (("Carribean Sea Zone", "West Panama Sea Zone"), "Panama"),
}
_OPTIONS: dict[str, Value] = {
    "neutralCharge": 3,
    "maxFactoriesPerTerritory": 1,
    "Tech Development": True,
    "Heavy Bomber Dice Rolls": 3,
    "Choose AA Casualties": True,
    "Naval Bombard Casualties Return Fire": True,
    "Allied Air Dependents": True,
    "Economic Victory": True,
    "Axis Economic Victory": 84,
}
# TripleA lets players change these for their own game, and a summary does not show that they did.
_EDITABLE = (
    "Always on AA",
    "Movement By Territory Restricted",
    "Naval Bombard Casualties Return Fire",
    "Partial Amphibious Retreat",
)


@cache
def rows() -> list[Row]:
    return read_rows("classic.txt")


@cache
def board() -> Board:
    data = MapData(
        "Axis & Allies Classic",
        players=list(_POWERS),
        alliances=[(name, power.side) for name, power in _POWERS.items()],
        steps=steps(_POWERS),
        attachments=[*map(UnitRow.attachment, _UNITS.values()), *_canal_attachments()],
        price_lists={"production": offers(_UNITS), "productionIndustrialTechnology": offers(_UNITS, discount=1)},
        options=Options(_OPTIONS),
        editable=frozenset(map(str.lower, _EDITABLE)),
    )
    extras: dict[str, dict[str, Value]] = {name: {"originalFactory": True} for name in _OTHER_COMPLEXES}
    extras |= {power.capital: {"originalFactory": True, "capital": name} for name, power in _POWERS.items()}
    setup = lay_out(data, rows(), _UNITS, extras)
    setup.money = {name: power.money for name, power in _POWERS.items()}
    return build_board(data)


def _canal_attachments() -> list[Attachment]:
    return [
        Attachment("Canal", "canalAttachment", zone, Options({"canalName": name, "landTerritories": land}))
        for name, (zones, land) in _CANALS.items()
        for zone in zones
    ]
