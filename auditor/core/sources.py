"""Named bytes, and the text in them as people really save it."""

import codecs
import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from auditor.core.errors import UnreadableFile

MAX_FILE_BYTES = 512 * 2**20
MAX_TEXT_BYTES = 64 * 2**20
MAX_LINES = 2_000_000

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


def plain(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not unicodedata.is_normalized("NFC", text):
        text = _ACCENTED.sub(lambda stretch: unicodedata.normalize("NFC", stretch[0]), text)
    return text.translate(_PLAIN)


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, which are what editors and mail programs write."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    head = data[:512]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if len(head) >= 4 and high_bytes.count(0) * 4 > len(high_bytes) * 3:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def name_key(name: str) -> str:
    """The form in which names are compared: letter case, accents and runs of spaces mean nothing."""
    if not name.isascii():
        name = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    return " ".join(name.casefold().split())
