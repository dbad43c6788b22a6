"""Tells formats apart by their content, never by a file's name."""

import re
from enum import StrEnum

from auditor.core.errors import UnreadableFile
from auditor.core.sources import Source
from auditor.readers.written import GAME_LINE, is_receipt


class Family(StrEnum):
    """Formats that are read together. The value is the reader's package."""

    WRITTEN = "written"
    TRIPLEA = "triplea"
    VASSAL = "vassal"


_MAGIC = {
    Family.TRIPLEA: (b"\x1f\x8b", b"\xac\xed"),
    Family.VASSAL: (b"PK\x03\x04", b"!VCS", b"begin_save", b"VOBS", b"!VO", b"\xfd7zXZ\x00"),
}
_DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich-text document", b"\xd0\xcf\x11\xe0": "a Word or Outlook document"}
_TRIPLEA_TEXT = re.compile(
    r"TripleA\s+(?:Turn|Move|Manual)\s|\bGame\s+History\b|\bRound:\s+\d|Your dice are:|dice have been cast"
    r"|(?:Purchase\s+Units|Combat\s+Move|Place\s+Units|Turn\s+Complete)\s+-\s",
    re.IGNORECASE,
)
_MAIL_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?(?:From \S[^\n]*\n)?((?:[!-9;-~]+:[^\n]*\n(?:[ \t][^\n]*\n)*){2,})\r?\n")
_MAIL_ONLY = re.compile(rb"^(?:mime-version|content-type|message-id|received|subject):", re.IGNORECASE | re.MULTILINE)


def unpack(source: Source) -> list[Source]:
    """The source itself or, for a mail or a mailbox, those of its parts that can be audited."""
    headers = _MAIL_HEADERS.match(source.data[:200_000])
    if not (headers and _MAIL_ONLY.search(headers[1])):
        return [source]
    from auditor.readers.mail import parts

    found = [part for part in parts(source) if _is_known(part)]
    if not found:
        raise UnreadableFile("this mail holds no turn log, TripleA summary, save or dice", file=source.name)
    return found


def family_of(source: Source) -> Family | None:
    """None for text that may be a later turn of a typed log, which needs no `game` line."""
    for family, magic in _MAGIC.items():
        if source.data.startswith(magic):
            return family
    for signature, kind in _DOCUMENTS.items():
        if source.data.startswith(signature):
            raise UnreadableFile(f"this is {kind}; save it as plain text and try again", file=source.name)
    if not source.text.strip():
        raise UnreadableFile("the file is empty", file=source.name)
    if GAME_LINE.search(source.text) or is_receipt(source):
        return Family.WRITTEN
    return Family.TRIPLEA if _TRIPLEA_TEXT.search(source.text) else None


def unknown_kind(file: str) -> UnreadableFile:
    help = "a typed log starts with a line such as `game War in Russia`"
    return UnreadableFile("this is no typed log, TripleA summary or save, or VASSAL log", file=file, help=help)


def _is_known(source: Source) -> bool:
    try:
        return family_of(source) is not None
    except UnreadableFile:
        return False
