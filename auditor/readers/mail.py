"""Takes a mail or a mailbox apart into its texts and attachments."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parsedate_to_datetime

from auditor.core.errors import UnreadableFile
from auditor.core.sources import Source, decode
from auditor.readers.markup import html_to_text

_BOM = b"\xef\xbb\xbf"
_MBOX_SEPARATOR = re.compile(rb"(?:\A|(?<=\n))From \S[^\n]*\n(?=[!-9;-~]+:)")
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)


def parts(source: Source) -> list[Source]:
    """Each message's best text, then its attachments. Line numbers count along the decoded text."""
    messages = _messages(source.data.removeprefix(_BOM))
    found: list[Source] = []
    for number, data in enumerate(messages, 1):
        name = source.name if len(messages) == 1 else f"{source.name}#{number}"
        try:
            found += _unpack(message_from_bytes(data, policy=policy.default), name)
        except (RecursionError, ValueError, LookupError, AttributeError, TypeError):  # all raised on broken headers
            raise UnreadableFile("this mail is too damaged to be read", file=name, help="save it again") from None
    return found


def _messages(data: bytes) -> list[bytes]:
    if not data.startswith(b"From "):
        return [data]
    return [_ESCAPED_FROM.sub(rb"\1", message) for message in _MBOX_SEPARATOR.split(data) if message.strip()]


def _unpack(message: EmailMessage, name: str) -> Iterator[Source]:
    subject, sent = str(message.get("Subject", "")), _date(message)
    taken: set[str] = set()
    for number, part in enumerate(_leaves(message), 1):
        is_body = part.get_content_maintype() == "text" and not part.get_filename()
        label = name if is_body else f"{name}/{part.get_filename() or f'part {number}'}"
        label = f"{label} ({number})" if label in taken else label
        taken.add(label)
        if part.get_content_maintype() == "message":
            forwarded = part.get_payload(0)
            if isinstance(forwarded, EmailMessage):
                yield from _unpack(forwarded, label)
        else:
            yield Source(label, _content(part), subject, sent)


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """The parts that hold content. Of alternatives, the first: the plain one, where there is one with any text."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    leaves = [leaf for child in part.iter_parts() if isinstance(child, EmailMessage) for leaf in _leaves(child)]
    if part.get_content_subtype() == "alternative":
        texts = [leaf for leaf in leaves if leaf.get_content_maintype() == "text" and not leaf.get_filename()]
        best = next((leaf for leaf in texts if _content(leaf).strip()), None)
        leaves = [leaf for leaf in leaves if leaf is best or leaf not in texts]
    yield from leaves


def _content(part: EmailMessage) -> bytes:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return b""
    if part.get_content_maintype() != "text" or part.get_filename():
        return data
    try:
        text = data.decode(part.get_content_charset() or "utf-8")
    except (LookupError, UnicodeError):
        text = decode(data)
    if part.get_content_subtype() == "html":
        text = html_to_text(text)
    elif str(part.get_param("format", "")).lower() == "flowed":
        text = re.sub(r"(?m)^ ", "", text)  # such a mail puts a space before each line that begins with one
    return text.encode(errors="replace")


def _date(message: EmailMessage) -> datetime | None:
    try:
        sent = parsedate_to_datetime(str(message.get("Date", "")))
    except (ValueError, OverflowError):
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
