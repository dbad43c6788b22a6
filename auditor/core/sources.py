"""Named bytes, and the text in them as people really save it."""

import os
import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from math import inf
from pathlib import Path

from auditor.core.errors import UnreadableFile

MAX_FILE_BYTES = 512 * 2**20
MAX_TEXT_BYTES = 64 * 2**20
MAX_LINES = 2_000_000
# What editors and mail programs write. Any bytes are Latin-1, so a comment in another alphabet spoils no log.
ENCODINGS = ("utf_8", "utf_32", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1")

# What word processors and web pages put in place of plain characters.
_PLAIN = str.maketrans(
    dict.fromkeys("\t\f\v\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u2018\u2019\u201a\u2032\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u2033\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2028\u2029\u0085", "\n")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\u061c\x1a", "")
    | dict(zip("\uff03\uff08\uff09\uff0c\uff1a\uff1b", "#(),:;", strict=True))
    | {"\u2026": "..", "\u00d7": "x"}
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ACCENTED = re.compile(".?[^\x00-\x7f]{1,100}")  # a stretch at a time, since sorting a pile of accents is slow


@dataclass(frozen=True)
class Source:
    """One input: a file, standard input, or a part of a mail."""

    name: str
    data: bytes
    subject: str = ""  # of the mail that it came in
    sent: datetime | None = None

    @classmethod
    def from_path(cls, path: str | Path) -> "Source":
        name = str(path)
        try:
            with Path(path).open("rb") as file:
                size = Path(path).stat().st_size or MAX_TEXT_BYTES  # a pipe has none
                data = file.read(size + 1) if size <= MAX_FILE_BYTES else b""
        except FileNotFoundError:
            raise UnreadableFile("there is no such file", file=name) from None
        except OSError as error:
            raise UnreadableFile(f"the file cannot be opened: {error.strerror}", file=name) from None
        if size > MAX_FILE_BYTES:
            raise UnreadableFile(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB", file=name)
        return cls(name, data)

    @cached_property
    def text(self) -> str:
        """The content with plain spaces, quotes, dashes and line ends."""
        if len(self.data) > MAX_TEXT_BYTES:
            raise UnreadableFile(f"a text file may hold at most {MAX_TEXT_BYTES >> 20} MB", file=self.name)
        text = decode(self.data).rstrip("\0")
        if len(_BINARY.findall(text, 0, 4096)) * 50 > len(text[:4096]):
            raise UnreadableFile("this is a binary file, and not a kind of save that can be audited", file=self.name)
        text = plain(text)
        if text.count("\n") > MAX_LINES:
            raise UnreadableFile(f"a text file may hold at most {MAX_LINES:,} lines", file=self.name)
        return text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


def is_own_output(path: Path) -> bool:
    """Whether it is the empty file that a shell has just made for this very command's output."""
    for descriptor in (1, 2):
        with suppress(OSError, ValueError):
            status = path.stat()
            if path.is_file() and not status.st_size and os.path.samestat(status, os.fstat(descriptor)):
                return True
    return False


def plain(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not unicodedata.is_normalized("NFC", text):
        text = _ACCENTED.sub(lambda stretch: unicodedata.normalize("NFC", stretch[0]), text)
    return text.translate(_PLAIN)


def decode(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str:
    """Every notation is written in ASCII, so of the possible readings the right one is that with the most of it.

    The library's own favourite will not do: it takes a log in UTF-8 with one multiplication sign for Windows-1252.
    """
    from charset_normalizer import from_bytes  # here, since an audit of saves reads no text of the user's

    readings = from_bytes(data.removeprefix(BOM_UTF8), steps=1, cp_isolation=list(encodings), threshold=inf)
    return max(map(str, sorted(readings, key=lambda each: encodings.index(each.encoding))), key=_ascii_share)


def _ascii_share(text: str) -> float:
    return (len(text.encode("ascii", "ignore")) - text.count("\0")) / (len(text) or 1)


def name_key(name: str) -> str:
    """The form in which names are compared: letter case, accents and runs of spaces mean nothing."""
    if not name.isascii():
        name = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    return " ".join(name.casefold().split())
