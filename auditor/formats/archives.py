"""Zip files: a folder of turns is taken apart, and anything else that is zipped is named for what it is."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO

from auditor.core.errors import UnreadableFile
from auditor.core.sources import Source

ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
VASSAL_ENTRY = "savedGame"
MAX_FILES = 2000
MAX_BYTES = 256 * 2**20  # unpacked, of all the zips in one file

_LITTER = re.compile(r"__MACOSX/(?:.*/)?\._[^/]*|(?:.*/)?\.DS_Store")
_AS_TEXT = "save it as plain text and try again"
_KINDS = (
    (r"word/.*", None, "a Word document", _AS_TEXT),
    (r"xl/.*|ppt/.*|content\.xml", None, "an office document", _AS_TEXT),
    (r"buildFile(\.xml)?", "module", "a VASSAL module or extension", "give a log (.vlog) or a saved game (.vsav)"),
    (r"(.*/)?(games/[^/]*\.xml|polygons\.txt|map\.yml)", "map", "a TripleA map", "give it with --map, beside a turn"),
)
_TURN = r".*\.(tsvg|vlog|turn|eml)"


class GameMaterial(UnreadableFile):
    """A map, a module or a pack: part of a game, but no turn of it."""

    def __init__(self, kind: str, message: str, *, file: str, help: str = "") -> None:
        super().__init__(message, file=file, help=help)
        self.kind = kind


def refused(material: str | None, message: str, file: str, help: str = "") -> UnreadableFile:
    if material:
        return GameMaterial(material, message, file=file, help=help)
    return UnreadableFile(message, file=file, help=help)


def names_in(source: Source) -> list[str]:
    """None, if it is no zip or a damaged one."""
    try:
        return zipfile.ZipFile(BytesIO(source.data)).namelist() if source.data.startswith(ZIP_MAGIC) else []
    except ZIP_ERRORS:
        return []


def is_folder(source: Source) -> bool:
    """Whether it is a zip of files. Raises UnreadableFile for a document, a module or a map."""
    names = names_in(source)
    if not names or VASSAL_ENTRY in names:
        return False
    for pattern, kind, words, help in _KINDS:
        if _any(pattern, names) and not (kind == "map" and _any(_TURN, names)):
            raise refused(kind, f"this is {words}", source.name, help)
    return True


def _any(pattern: str, names: list[str]) -> bool:
    return any(re.fullmatch(pattern, name, re.IGNORECASE) for name in names)


class Unzipper:
    """Keeps count over a zip and those within it."""

    def __init__(self) -> None:
        self._files_left, self._bytes_left = MAX_FILES, MAX_BYTES

    def files(self, source: Source) -> Iterator[Source]:
        archive = zipfile.ZipFile(BytesIO(source.data))
        members = [member for member in archive.infolist() if not _is_litter(member)]
        self._files_left -= len(members)
        self._bytes_left -= sum(member.file_size for member in members)
        if min(self._files_left, self._bytes_left) < 0:
            message = f"this zip is beyond the limit of {MAX_FILES:,} files and {MAX_BYTES >> 20} MB"
            raise UnreadableFile(message, file=source.name, help="unpack it, and give the folder")
        taken: set[str] = set()
        for number, member in enumerate(members, 1):
            name = f"{source.name}/{member.filename}"
            name = f"{name} ({number})" if name in taken else name
            taken.add(name)
            yield Source(name, _content(archive, member, name), source.subject, source.sent)


def _is_litter(member: zipfile.ZipInfo) -> bool:
    """A folder's own entry, or what macOS adds. Any other hidden file is named in the report."""
    return member.is_dir() or bool(_LITTER.fullmatch(member.filename))


def is_safe_to_unpack(member: zipfile.ZipInfo) -> bool:
    """zipfile bounds what one read unpacks only for these two methods."""
    return member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) and not member.flag_bits & 1


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    help = "unpack the zip, and give the files in it"
    if not is_safe_to_unpack(member):
        raise UnreadableFile("this file is locked, or packed in an unusual way", file=name, help=help)
    try:
        with archive.open(member) as content:
            return content.read(member.file_size + 1)
    except ZIP_ERRORS:
        raise UnreadableFile("this file is damaged or cut short", file=name, help=help) from None
