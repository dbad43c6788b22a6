"""Axis & Allies 1914. Its territories are in ww1.txt."""

from functools import cache

from auditor.games.axis_and_allies.board import Attachment, Board, MapData, Options, build_board
from auditor.games.axis_and_allies.board.data import Value
from auditor.games.axis_and_allies.boards.table import Row, UnitRow, lay_out, offers, read_rows, steps
from auditor.games.axis_and_allies.ww1 import CAPITALS, SIDES

_UNITS = {
    "inf": UnitRow("infantry", 3, 2, 3, 1, {"transportCost": 1}),
    "art": UnitRow("artillery", 4, 3, 3, 1, {"transportCost": 1}),
    "tank": UnitRow("tank", 6, 2, 1, 1, {"transportCost": 1}),
    "ftr": UnitRow("fighter", 6, 2, 2, 2, {"isAir": True, "airAttack": 2, "airDefense": 2, "transportCost": 1}),
    "bb": UnitRow("battleship", 12, 4, 4, 2, {"isSea": True, "canBombard": True}),
    "ca": UnitRow("cruiser", 9, 3, 3, 3, {"isSea": True}),
    "sub": UnitRow("submarine", 6, 2, 2, 2, {"isSea": True, "isSub": True}),
    "trn": UnitRow("transport", 6, 0, 0, 2, {"isSea": True, "transportCapacity": 2}),
}
_IMPASSABLE = ("Himalayas", "Sahara")
_OPTIONS: dict[str, Value] = {
    "Land Battle Rounds": 1,
    "Air Battle Rounds": -1,
    "Contested Territories Produce No Income": True,
    "Two hit battleship": True,
    "Naval Bombard Casualties Return Fire": True,
    "Submersible Subs": True,
    "Ignore Transport In Movement": True,
    "Transport Casualties Restricted": True,
    "Unit Placement In Enemy Seas": True,
}
# The game has no factories. Where new units may go is a rule of its own.
_NO_FACTORIES = Options({"placementAnyTerritory": True, "placementAnySeaZone": True})


@cache
def rows() -> list[Row]:
    return read_rows("ww1.txt")


@cache
def board() -> Board:
    data = MapData(
        "Axis & Allies 1914",
        players=list(SIDES),
        alliances=list(SIDES.items()),
        steps=steps(SIDES, without=("Tech", "NonCombatMove")),
        attachments=_attachments(),
        price_lists={"production": offers(_UNITS)},
        options=Options(_OPTIONS),
    )
    extras: dict[str, dict[str, Value]] = {capital: {"capital": name} for name, capital in CAPITALS.items()}
    extras |= {name: {"isImpassable": True} for name in _IMPASSABLE}
    setup = lay_out(data, rows(), _UNITS, extras)
    setup.money = {name: sum(row.value for row in rows() if row.power == name) for name in SIDES}
    return build_board(data)


def _attachments() -> list[Attachment]:
    suez = Options({"canalName": "Suez Canal", "landTerritories": "Egypt"})
    air_supremacy: dict[str, Value] = {
        "unitType": "artillery",
        "side": "offence:defence",
        "bonus": 1,
        "number": 1000,
        "bonusType": "Air_Supremacy",
        "players": ":".join(SIDES),
    }
    return [
        *map(UnitRow.attachment, _UNITS.values()),
        Attachment("UnitSupport", "supportAttachmentAirSupremacy", "fighter", Options(air_supremacy)),
        *(Attachment("Canal", "canalAttachment", zone, suez) for zone in ("SZ 19", "SZ 28")),
        *(Attachment("Rules", "rulesAttachment", name, _NO_FACTORIES) for name in SIDES),
    ]
