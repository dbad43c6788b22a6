"""Takes a mail or a mailbox apart into its texts and attachments."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parsedate_to_datetime
from itertools import count, pairwise
from typing import Any

from auditor.core.errors import UnreadableFile
from auditor.core.sources import Source, decode
from auditor.formats.markup import html_to_text

MAX_BYTES = 64 * 2**20
MAX_LINES = 1_000_000
MAX_MESSAGES = 20_000
MAX_PARTS = 50_000  # of all the messages in a file
MAX_DEPTH = 20

_LONGEST_HEADER = 1000
_BOM = b"\xef\xbb\xbf"
_MBOX_SEPARATOR = re.compile(rb"^From \S[^\n]*\n(?=[!-9;-~]+:)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
# Mail programs name these whatever they write, or they are no character sets and can take hours to decode.
_UNTRUSTED = ("ascii", "iso8859-1", "utf-8", "punycode", "idna")


class _PlainHeaders(policy.Compat32):
    """Headers as short strings. The default policy parses one afresh at each use, in time that grows as its square."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:_LONGEST_HEADER].replace("\r", "").replace("\n", "")


def parts(source: Source) -> list[tuple[Source, bool]]:
    """Each message's best text, marked true, then its attachments. Line numbers count along the decoded text."""
    if len(source.data) > MAX_BYTES:
        raise _beyond(f"{MAX_BYTES >> 20} MB", source)
    if max(source.data.count(b"\n"), source.data.count(b"\r")) > MAX_LINES:
        raise _beyond(f"{MAX_LINES:,} lines", source)
    messages, reading = _messages(source.data.removeprefix(_BOM)), _PlainHeaders(message_factory=_counted(source))
    if len(messages) > MAX_MESSAGES:
        raise _beyond(f"{MAX_MESSAGES:,} messages", source)
    found: list[tuple[Source, bool]] = []
    for number, data in enumerate(messages, 1):
        name = source.name if len(messages) == 1 else f"{source.name}#{number}"
        try:
            found += _unpack(message_from_bytes(data, policy=reading), name)
        except (ValueError, LookupError, AttributeError, TypeError):  # all raised on broken headers
            raise UnreadableFile("this mail is too damaged to be read", file=name, help="save it again") from None
    return found


def _counted(source: Source) -> type[Message]:
    """A class for one file's messages, which stops the parser as soon as their parts pass a limit."""
    made = count()

    class Part(Message):
        depth = 0

        def attach(self, payload: Any) -> None:
            payload.depth = self.depth + 1
            if payload.depth > MAX_DEPTH:
                raise _beyond(f"{MAX_DEPTH} levels of forwarding and nesting", source)
            if next(made) >= MAX_PARTS:
                raise _beyond(f"{MAX_PARTS:,} parts", source)
            super().attach(payload)

    return Part


def _beyond(limit: str, source: Source) -> UnreadableFile:
    help = "save the turn by itself, and give that"
    return UnreadableFile(f"this mail is beyond the limit of {limit}", file=source.name, help=help)


def _messages(data: bytes) -> list[bytes]:
    if not data.startswith(b"From "):
        return [data]
    return [_ESCAPED_FROM.sub(rb"\1", message) for message in _MBOX_SEPARATOR.split(data) if message.strip()]


def _unpack(message: Message, name: str) -> Iterator[tuple[Source, bool]]:
    subject, sent = _words(message.get("Subject", "")), _date(message)
    taken: set[str] = set()
    for number, part in enumerate(_leaves(message), 1):
        label = name if _is_body(part) else f"{name}/{_words(part.get_filename('')) or f'part {number}'}"
        label = f"{label} ({number})" if label in taken else label
        taken.add(label)
        if part.get_content_maintype() == "message":
            for forwarded in _children(part):
                yield from _unpack(forwarded, label)
        else:
            yield Source(label, _content(part), subject, sent), _is_body(part)


def _words(header: str) -> str:
    """With its =?utf-8?...?= escapes undone."""
    return header if header.isascii() and "=?" not in header else str(policy.default.header_factory("subject", header))


def _children(part: Message) -> list[Message]:
    return [child for child in part.get_payload() if isinstance(child, Message)] if part.is_multipart() else []


def _is_body(part: Message) -> bool:
    return part.get_content_maintype() == "text" and not (part.get_filename() or _is_attached(part))


def _is_attached(part: Message) -> bool:
    return part.get_content_disposition() == "attachment"


def _leaves(part: Message) -> Iterator[Message]:
    """The parts that hold content. Of alternatives, the first: the plain one, and any that tells another tale."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    leaves = [leaf for child in _children(part) for leaf in _leaves(child)]
    if part.get_content_subtype() == "alternative":
        best = next((leaf for leaf in leaves if _is_body(leaf) and _content(leaf).strip()), None)
        leaves = [leaf for leaf in leaves if leaf is best or not _is_body(leaf) or _numbers(leaf) - _numbers(best)]
    yield from leaves


def _numbers(part: Message | None) -> Counter[bytes]:
    """Those outside links. Two alternatives that differ in them do not say the same."""
    return Counter(re.findall(rb"\d+", re.sub(rb"<[^\s<>]*>|\w+://\S+", b"", _content(part)))) if part else Counter()


def _content(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return b""
    if not _is_body(part):
        return data
    text = _text(data, part.get_content_charset() or "ascii")
    if part.get_content_subtype() == "html":
        text = html_to_text(text)
    elif str(part.get_param("format", "")).lower() == "flowed":
        text = "".join(_unflowed(text, drop_space=str(part.get_param("delsp", "")).lower() == "yes"))
    return text.encode(errors="replace")


def _text(data: bytes, charset: str) -> str:
    with suppress(LookupError, ValueError):
        if codecs.lookup(charset).name not in _UNTRUSTED:
            return data.decode(charset)
    return decode(data)


def _unflowed(text: str, *, drop_space: bool) -> Iterator[str]:
    """By RFC 3676: a line that ends in a space runs on, and a space in front, after any quoting, is padding."""
    quoted = [(line[: len(line) - len(line.lstrip(">"))], line) for line in text.replace("\r\n", "\n").split("\n")]
    lines = [(quoting, line.removeprefix(quoting).removeprefix(" ")) for quoting, line in quoted]
    runs_on = False
    for (quoting, line), (next_quoting, next_line) in pairwise([*lines, ("", "")]):
        start = f"{quoting} " if quoting and not runs_on else ""
        # Some programs leave a typed space at a line's end, so an empty or indented line starts afresh.
        runs_on = line.endswith(" ") and line != "-- " and quoting == next_quoting and bool(next_line[:1].strip())
        yield start + (f"{line}\n" if not runs_on else line[:-1] if drop_space else line)


def _date(message: Message) -> datetime | None:
    try:
        sent = parsedate_to_datetime(message.get("Date", ""))
    except (ValueError, OverflowError):
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
