"""Reads TripleA maps: a game XML, or a folder or zip that holds some."""

from pathlib import Path

from auditor.core.errors import MismatchedFiles, UnreadableFile
from auditor.core.sources import name_key
from auditor.formats.triplea.maps.search import find_downloaded, find_game, names_in_zip
from auditor.games.axis_and_allies.board import Board, MapError, build_board

__all__ = ["MapError", "downloaded_map", "games_in", "given_map", "load_map", "read_map"]


def read_map(content: bytes, game: str | None = None) -> Board:
    """The board in the bytes of a game XML, or of a zip; `game` picks one by name if the zip holds several."""
    return _board_in(find_game(content, game))


def games_in(content: bytes) -> list[str]:
    """The names of the games in an XML or a zip. Raises MapError if it holds none."""
    names = names_in_zip(content) if content.startswith(b"PK") else []
    return names if len(names) > 1 else [read_map(content).name]


def load_map(path: Path, game: str | None = None) -> Board:
    """The board in a game XML, a map folder, a zip, or a folder of maps. Raises MapError if there is none."""
    return _board_in(find_game(path, game))


def given_map(path: Path, game: str | None, kind: str) -> Board:
    """The user's --map, which must be of the game that this kind of file names."""
    try:
        board = load_map(path, game)
    except MapError as error:
        raise UnreadableFile(f"the map cannot be used: {error}", file=str(path)) from None
    if game and name_key(board.name) != name_key(game):
        raise MismatchedFiles(f"this map is of '{board.name}', but the {kind} is of '{game}'", file=str(path))
    return board


def downloaded_map(game: str) -> Board | None:
    """The board of this name among the maps that TripleA has downloaded on this machine, if it is there."""
    content = find_downloaded(game)
    return None if content is None else _board_in(content)


def _board_in(content: bytes) -> Board:
    from auditor.formats.triplea.maps.xml import read_map_data  # here, since most audits find no map to read

    return build_board(read_map_data(content))
