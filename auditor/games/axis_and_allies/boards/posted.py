"""The built-in boards as TripleA plays them, for a post that comes with no map."""

from dataclasses import replace

from auditor.games.axis_and_allies.board import Board, Options
from auditor.games.axis_and_allies.board.data import Value
from auditor.games.axis_and_allies.board.units import supports, unit_type

_NO_SETUP = "the built-in 1914 board lacks TripleA's set-up; add a save, or give the map's XML with --map"
# TripleA's 1914 makes land units of fighters, lets a tank take a hit, and gives submarines no powers of their own.
_CHANGED_1914: dict[str, dict[str, Value]] = {
    "infantry": {"artillerySupportable": True},
    "artillery": {"artillery": True},
    "tank": {"artillerySupportable": True, "hitPoints": 2},
    "fighter": {"isAir": False, "canAirBattle": True},
    "submarine": {"isSub": False},
    "factory": {"isFactory": True, "canProduceXUnits": 0},
    "port": {"isFactory": True, "canProduceXUnits": 0},
    "mines": {"isAA": True, "isAAforCombatOnly": False, "isSea": True, "damageableAA": True},
}
_BYSTANDERS_1914 = ("Neutral_Allied", "Neutral_Central", "Neutral_True", "Contested")


def board_for(game: str, version: str | None) -> Board | None:
    """Only for the very name and version that it has been compared with. Newer engines state no version."""
    make, known = _BOARDS.get(game, (None, ""))
    if make is None or (version and version.removesuffix(".0.0").removesuffix(".0") != known):
        return None
    return replace(make(), name=game)


def _classic() -> Board:
    from auditor.games.axis_and_allies.boards import classic

    # An option of TripleA's adds artillery, which is not the house rules' artillery.
    board = classic.board()
    units = {name: unit for name, unit in board.units.items() if name in board.price_lists["production"]}
    return replace(board, units=units)


def _world_war_1() -> Board:
    from auditor.games.axis_and_allies.boards import ww1

    board = ww1.board()
    units = dict(board.units)
    for name, changes in _CHANGED_1914.items():
        printed = units[name].options.items() if name in units else ()
        units[name] = unit_type(name, Options([*printed, *changes.items()]))
    late = board.price_lists["production"]
    early = {name: price for name, price in late.items() if name != "tank"}
    return replace(
        board,
        units=units,
        supports=supports(units, (each for each in board.attachments if each.kind == "UnitSupport")),
        players=(*board.players, *_BYSTANDERS_1914),
        price_lists={"lateWarProduction": late, "earlyWarProduction": early},
        options=Options([*board.options.items(), ("Sea Battles May Be Ignored", True)]),
        unmodelled={"units": _NO_SETUP, "placement": _NO_SETUP},
    )


_BOARDS = {"World War II Classic": (_classic, "2"), "World War I 1914": (_world_war_1, "1")}
