"""Finds and reads TripleA maps: a game XML, or a folder or zip that holds some."""

import html
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from auditor.core.errors import MismatchedFiles, UnreadableFile
from auditor.core.sources import name_key
from auditor.formats.archives import ZIP_ERRORS, is_safe_to_unpack
from auditor.games.axis_and_allies.board import Board, MapError, build_board

__all__ = ["MapError", "downloaded_map", "games_in", "given_map", "load_map"]

MAX_BYTES = 32 << 20
_MAP_FOLDERS = ("~/Documents/triplea/downloadedMaps", "~/triplea/downloadedMaps")  # in the order that TripleA tries
_HEAD_BYTES = 16 << 10
_MAX_DEPTH = 4
_MAX_GAMES_IN_ZIP = 200
_INFO = re.compile(rb"""<info\s[^>]*?\bname\s*=\s*(?:"([^"]*)"|'([^']*)')""")


class _Game(NamedTuple):
    name: str
    read: Callable[[int], bytes]


def load_map(source: Path | bytes, game: str | None = None) -> Board:
    """The board in a game XML, a zip or a folder; of several, the one called `game`. Else raises MapError."""
    try:
        if isinstance(source, Path):
            if source.is_dir():
                return _board_in(_choose(list(_in_folder(source, _MAX_DEPTH)), game))
            head = _read_file(source, MAX_BYTES + 1)
        else:
            head = source
        return _board_in(_choose(list(_in_zip(source)), game) if head.startswith(b"PK") else head)
    except OSError as error:
        raise MapError(f"it cannot be read ({error.strerror or error})") from None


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
    """Looks where TripleA keeps its maps, or in the folder that the variable TRIPLEA_MAPS names."""
    named = os.environ.get("TRIPLEA_MAPS")
    for folder in [named] if named else map(os.path.expanduser, _MAP_FOLDERS):  # Path's raises where there is no home
        with suppress(OSError):
            if found := next((each for each in _in_folder(Path(folder), _MAX_DEPTH) if each.name == game), None):
                return _board_in(found.read(MAX_BYTES + 1))
    return None


def games_in(content: bytes) -> list[str]:
    """The names of the games in an XML or a zip. Raises MapError if it holds none."""
    names = [game.name for game in _in_zip(content)] if content.startswith(b"PK") else []
    return names if len(names) > 1 else [load_map(content).name]


def _board_in(content: bytes) -> Board:
    from auditor.formats.triplea.maps.xml import read_map_data  # here, since most audits find no map to read

    if len(content) > MAX_BYTES:
        raise MapError(f"it is larger than {MAX_BYTES >> 20} MB, which no map is")
    return build_board(read_map_data(content))


def _choose(games: list[_Game], wanted: str | None) -> bytes:
    if not games:
        raise MapError("it holds no TripleA game XML")
    matching = games if len(games) == 1 else [game for game in games if game.name == wanted]
    if not matching:
        names = ", ".join(sorted({f'"{game.name}"' for game in games}))
        problem = f'none of them is "{wanted}"' if wanted else "the log does not say which is played"
        raise MapError(f"it holds the games {names}, and {problem}; give the game's own XML file")
    return matching[0].read(MAX_BYTES + 1)


def _in_folder(folder: Path, depth: int) -> Iterator[_Game]:
    for path in sorted(folder.iterdir()):
        try:
            if path.suffix.lower() == ".xml" and path.is_file():
                yield from _named(partial(_read_file, path))
            elif path.suffix.lower() == ".zip" and path.is_file():
                yield from _in_zip(path)
            elif depth and path.is_dir():
                yield from _in_folder(path, depth - 1)
        except (OSError, MapError):
            continue  # One broken download must not hide the other maps.


def _in_zip(source: Path | bytes) -> Iterator[_Game]:
    def opened() -> Path | IO[bytes]:
        return source if isinstance(source, Path) else io.BytesIO(source)

    def read(member: str, size: int) -> bytes:
        try:
            with zipfile.ZipFile(opened()) as archive, archive.open(member) as stream:
                return stream.read(size)
        except ZIP_ERRORS as error:
            raise MapError(f"{member} cannot be unpacked ({error})") from None

    try:
        with zipfile.ZipFile(opened()) as archive:
            members = [name for name in archive.namelist() if is_safe_to_unpack(archive.getinfo(name))]
    except ZIP_ERRORS:
        raise MapError("it is a damaged zip file") from None
    for member in [name for name in members if name.lower().endswith(".xml")][:_MAX_GAMES_IN_ZIP]:
        yield from _named(partial(read, member))


def _read_file(path: Path, size: int) -> bytes:
    with path.open("rb") as stream:
        return stream.read(size)


def _named(read: Callable[[int], bytes]) -> Iterator[_Game]:
    if match := _INFO.search(read(_HEAD_BYTES)):
        yield _Game(html.unescape((match[1] or match[2] or b"").decode(errors="replace")), read)
