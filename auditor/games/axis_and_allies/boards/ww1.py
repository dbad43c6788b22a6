"""Axis & Allies 1914. Its territories are in ww1.txt."""

from functools import cache
from typing import NamedTuple

from auditor.games.axis_and_allies.board import Attachment, Board, MapData, Offer, Options, Step, build_board
from auditor.games.axis_and_allies.board.data import Value
from auditor.games.axis_and_allies.boards.table import Row, lay_out, read_rows
from auditor.games.axis_and_allies.ww1 import CAPITALS, SIDES


class _Unit(NamedTuple):
    name: str
    price: int
    attack: int
    defense: int
    movement: int
    traits: dict[str, Value]


_UNITS = {
    "inf": _Unit("infantry", 3, 2, 3, 1, {"transportCost": 1}),
    "art": _Unit("artillery", 4, 3, 3, 1, {"transportCost": 1}),
    "tank": _Unit("tank", 6, 2, 1, 1, {"transportCost": 1}),
    "ftr": _Unit("fighter", 6, 2, 2, 2, {"isAir": True, "airAttack": 2, "airDefense": 2, "transportCost": 1}),
    "bb": _Unit("battleship", 12, 4, 4, 2, {"isSea": True, "canBombard": True}),
    "ca": _Unit("cruiser", 9, 3, 3, 3, {"isSea": True}),
    "sub": _Unit("submarine", 6, 2, 2, 2, {"isSea": True, "isSub": True}),
    "trn": _Unit("transport", 6, 0, 0, 2, {"isSea": True, "transportCapacity": 2}),
}
_IMPASSABLE = ("Himalayas", "Sahara")
_STEPS = {
    "Purchase": "PurchaseDelegate",
    "CombatMove": "MoveDelegate",
    "Battle": "BattleDelegate",
    "Place": "PlaceDelegate",
    "EndTurn": "EndTurnDelegate",
}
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
        steps=[Step(name.lower() + step, name, delegate) for name in SIDES for step, delegate in _STEPS.items()],
        attachments=_attachments(),
        price_lists={"production": [Offer({"PUs": unit.price}, {unit.name: 1}) for unit in _UNITS.values()]},
        options=Options(_OPTIONS),
    )
    extras: dict[str, dict[str, Value]] = {capital: {"capital": name} for name, capital in CAPITALS.items()}
    extras |= {name: {"isImpassable": True} for name in _IMPASSABLE}
    setup = lay_out(data, rows(), {short: unit.name for short, unit in _UNITS.items()}, extras)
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
        *map(_unit_attachment, _UNITS.values()),
        Attachment("UnitSupport", "supportAttachmentAirSupremacy", "fighter", Options(air_supremacy)),
        *(Attachment("Canal", "canalAttachment", zone, suez) for zone in ("SZ 19", "SZ 28")),
        *(Attachment("Rules", "rulesAttachment", name, _NO_FACTORIES) for name in SIDES),
    ]


def _unit_attachment(unit: _Unit) -> Attachment:
    values = {"attack": unit.attack, "defense": unit.defense, "movement": unit.movement, **unit.traits}
    return Attachment("Unit", "unitAttachment", unit.name, Options(values))
