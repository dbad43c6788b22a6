"""The fixed facts of a game: territories, unit types, prices, powers and options.

A map file, a save and a table of our own each fill in a `MapData`; `build_board` makes the one `Board` of it.
"""

from auditor.games.axis_and_allies.board.build import build_board
from auditor.games.axis_and_allies.board.data import Attachment, MapData, MapError, Offer, Options, Step
from auditor.games.axis_and_allies.board.model import Board, Territory
from auditor.games.axis_and_allies.board.units import TECH_NAMES, Support, UnitType, has_tech

__all__ = [
    "TECH_NAMES",
    "Attachment",
    "Board",
    "MapData",
    "MapError",
    "Offer",
    "Options",
    "Step",
    "Support",
    "Territory",
    "UnitType",
    "build_board",
    "has_tech",
]
