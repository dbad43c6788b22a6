"""Unwraps a VASSAL file into its stream of commands, a chunk at a time."""

import binascii
import html
import lzma
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import chain
from typing import NamedTuple

from auditor.core.errors import UnreadableFile
from auditor.formats.archives import VASSAL_ENTRY, ZIP_ERRORS, is_safe_to_unpack

MAX_UNPACKED_BYTES = 512 * 2**20
SEND_AGAIN = "ask for the file to be sent again"

_CHUNK = 2**16
_XZ_MEMORY = 2**27  # twice what the strongest preset needs
_XZ = b"\xfd7zXZ\x00"


class Metadata(NamedTuple):
    module: str | None = None
    module_version: str | None = None
    saved: int | None = None  # milliseconds since 1970


def unwrap(data: bytes) -> tuple[Metadata, Iterator[bytes]]:
    """What the file says of itself, and its commands. Reading those may raise UnreadableFile too."""
    if not data.startswith(b"PK"):
        return Metadata(), _guarded(iter(partial(BytesIO(data).read, _CHUNK), b""))
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except ZIP_ERRORS:
        raise _damaged() from None
    if VASSAL_ENTRY not in archive.namelist():
        raise UnreadableFile("this zip is empty", help=SEND_AGAIN)
    if archive.getinfo(VASSAL_ENTRY).file_size > MAX_UNPACKED_BYTES:
        raise _too_large()
    module, save = _head(archive, "moduledata"), _head(archive, "savedata")
    saved = _element(save, "dateSaved") or ""
    when = int(saved) if re.fullmatch(r"[1-9][0-9]{0,14}", saved) else None
    return Metadata(_element(module, "name"), _element(module, "version"), when), _guarded(
        _entry(archive, VASSAL_ENTRY)
    )


def _entry(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    info = archive.getinfo(name)
    if not is_safe_to_unpack(info):
        raise UnreadableFile("the archive is locked or packed in a way that VASSAL never uses", help=SEND_AGAIN)
    try:
        with archive.open(info) as entry:
            yield from iter(partial(entry.read, _CHUNK), b"")
    except ZIP_ERRORS:
        raise _damaged() from None


def _head(archive: zipfile.ZipFile, name: str) -> str:
    return next(_entry(archive, name), b"").decode(errors="replace") if name in archive.namelist() else ""


def _element(xml: str, tag: str) -> str | None:
    found = re.search(f"<{tag}>([^<]{{1,200}})</{tag}>", xml)
    return html.unescape(found[1]).strip() if found else None


def _guarded(chunks: Iterator[bytes]) -> Iterator[bytes]:
    size = 0
    try:
        for chunk in _decoded(chunks):
            size += len(chunk)
            if size > MAX_UNPACKED_BYTES:
                raise _too_large()
            yield chunk
    except (binascii.Error, lzma.LZMAError):
        raise _damaged() from None


def _decoded(chunks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(chunks, b"")
    if first.startswith(b"!VCSK"):
        return _unmasked(_from_hex(chain([first[5:]], chunks)))
    if header := re.match(rb"!?VOBS", first):
        return _unmasked(chain([first[header.end() :]], chunks))
    if first.startswith(_XZ):
        return _from_xz(chain([first], chunks))
    if draft := re.match(rb"!VOXZ|!VCSZ", first):
        message = f"the file is in the {draft[0].decode()} encoding, a draft that no release of VASSAL writes"
        raise UnreadableFile(message, help="save it again with a released version of VASSAL")
    return chain([first], chunks)


def _from_hex(chunks: Iterator[bytes]) -> Iterator[bytes]:
    odd = b""
    for chunk in chunks:
        digits = odd + chunk.rstrip()
        even = len(digits) & ~1
        odd = digits[even:]
        yield binascii.unhexlify(digits[:even])
    if odd:
        raise _damaged()


def _unmasked(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The first byte is a key, with which every other is XORed."""
    first = next(chunks, b"")
    if not first:
        raise _damaged()
    table = bytes(byte ^ first[0] for byte in range(256))
    for chunk in chain([first[1:]], chunks):
        yield chunk.translate(table)


def _from_xz(chunks: Iterator[bytes]) -> Iterator[bytes]:
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=_XZ_MEMORY)
    for chunk in chunks:
        yield unpacker.decompress(chunk, _CHUNK)
        while not (unpacker.needs_input or unpacker.eof):
            yield unpacker.decompress(b"", _CHUNK)
        if unpacker.eof:
            return
    raise _damaged()


def _damaged() -> UnreadableFile:
    return UnreadableFile("the archive is damaged or cut short", help=SEND_AGAIN)


def _too_large() -> UnreadableFile:
    return UnreadableFile(f"the file unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
