"""Tells formats apart by their content, never by a file's name."""

import codecs
import re
from enum import StrEnum

from auditor.core.errors import UnreadableFile
from auditor.core.sources import MAX_TEXT_BYTES, Source, decode
from auditor.readers.written import GAME_LINE, is_receipt, title_line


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
_TRIPLEA_EXCERPT = re.compile(
    r" attack with \d.{0,2000}\n.{0,200} defend with| roll dice for \d|Strategic bombing raid in "
    r"|Battle score for attacker|; Remaining resources:|\d PUs?(?: \(.{1,40}\))?; end with \d| on tech rolls"
    r"|\d (?:\w+ ){1,3}(?:moved from .{1,99} to|placed in) [A-Z\d]|EDIT: (?:Turning|Adding|Removing|Changing) "
    r"|PUs? unused| Political Action: |Trigger .{1,200}(?:: | activates )|(?m:^ *[A-Z]\w+ activating [A-Z])"
)
_TRIPLEA_POST = re.compile(r"TripleA (?:Turn|Move) Summary for game:")
_PACK = re.compile(r'^(?:extends *+= *+\[|\[rules\.")', re.MULTILINE)
_MARKUP_FILES = {
    r"<\?xml|<!DOCTYPE game|<game>": "an XML file; if it is a TripleA map, give it with --map, beside a turn",
    r"<!DOCTYPE html|<html": "a web page; copy the turn from it into a text file, and try again",
}
_MAIL_HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?P<start>)(?:From \S[^\n]*\n)?"
    rb"(?P<fields>(?:[!-9;-~]++:[^\n]*+\n(?:[ \t][^\n]*+\n)*+){2,}+)\r?\n"
)
_MAIL_ONLY = re.compile(rb"^(?:mime-version|content-type|message-id|received|subject):", re.IGNORECASE | re.MULTILINE)
_LONGEST_HEAD = 200_000


def unpack(source: Source) -> list[Source]:
    """The source itself or, for a mail or a mailbox, those of its parts that can be audited."""
    mail = _as_mail(source)
    if mail is None:
        return [source]
    from auditor.readers.mail import parts

    found = [part for part in parts(mail) if _family_if_any(part) or _is_excerpt_if_text(part)]
    if not found:
        help = "a typed log in a mail needs its `game` line"
        raise UnreadableFile("this mail holds no turn log, TripleA summary, save or dice", file=source.name, help=help)
    return [part for part in found if not _is_covering_note(part)] or found


def _as_mail(source: Source) -> Source | None:
    """The source as a mail program wrote it, if it is a mail. An editor may have saved it again since."""
    data = source.data
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and len(data) <= MAX_TEXT_BYTES:
        data = decode(data).encode()
    if b"\n" not in data[:_LONGEST_HEAD] and len(data) <= MAX_TEXT_BYTES:
        data = data.replace(b"\r", b"\n")
    headers = _MAIL_HEADERS.match(data, 0, _LONGEST_HEAD)
    if not (headers and _MAIL_ONLY.search(headers["fields"])) or title_line(re.sub(r"\n\s", " ", decode(headers[0]))):
        return None
    return Source(source.name, data[headers.start("start") :])


def _is_covering_note(part: Source) -> bool:
    """Whether all that makes it look like a log is a line such as "Game on!"."""
    return family_of(part) is Family.WRITTEN and not (title_line(part.text) or is_receipt(part))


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
    return _family_of_text(source)


def _family_of_text(source: Source) -> Family | None:
    """A line that starts with "game" may be a post's title, so it counts only where the text is not TripleA's."""
    head = source.text[:4096].lstrip()
    if _PACK.search(head):
        raise UnreadableFile("this is a rule pack; give it with --rules, beside a turn", file=source.name)
    if is_receipt(source) or (title_line(source.text) and not _TRIPLEA_POST.search(source.text)):
        return Family.WRITTEN
    if _TRIPLEA_TEXT.search(source.text):
        return Family.TRIPLEA
    for pattern, kind in _MARKUP_FILES.items():
        if re.match(pattern, head, re.IGNORECASE):
            raise UnreadableFile(f"this is {kind}", file=source.name)
    return Family.WRITTEN if GAME_LINE.search(source.text) else None


def is_excerpt(source: Source) -> bool:
    """Whether text of no family holds lines of a TripleA summary. Beside a typed log, it is a turn of that log."""
    return _TRIPLEA_EXCERPT.search(source.text) is not None


def unknown_kind(file: str) -> UnreadableFile:
    help = "a typed log starts with a line such as `game War in Russia`"
    return UnreadableFile("this is no typed log, TripleA summary or save, or VASSAL log", file=file, help=help)


def _is_excerpt_if_text(source: Source) -> bool:
    try:
        return is_excerpt(source)
    except UnreadableFile:
        return False


def _family_if_any(source: Source) -> Family | None:
    try:
        return family_of(source)
    except UnreadableFile:
        return None
