"""Takes mails and zips apart, however they are nested."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from auditor.core.errors import UnreadableFile
from auditor.core.sources import MAX_TEXT_BYTES, Source, decode
from auditor.formats import archives
from auditor.formats.typed.recognise import title_line

MAX_DEPTH = 4

_MAIL_HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?P<start>)(?:From \S[^\n]*\n)?"
    rb"(?P<fields>(?:[!-9;-~]++:[^\n]*+\n(?:[ \t][^\n]*+\n)*+){2,}+)\r?\n"
)
_MAIL_ONLY = re.compile(rb"^(?:mime-version|content-type|message-id|received|subject):", re.IGNORECASE | re.MULTILINE)
_WIDE_HEADER = re.compile(rb"\xff\xfe|\xfe\xff")
_HIDDEN = re.compile(r".*?/\.[^./][^/]*")
_LONGEST_HEAD = 200_000


class Part(NamedTuple):
    source: Source
    is_letter: bool = False  # a mail's own text, as against a file that came with it
    zip: str | None = None  # the innermost zip that it lay in
    is_hidden: bool = False  # then it stands, empty, for a hidden file or folder of that zip


def parts_of(source: Source) -> list[Part] | None:
    """What a mail, a mailbox or a zip of files holds; None for any other file."""
    if not (archives.is_folder(source) or _as_mail(source)):
        return None
    return list(_unpacked(Part(source), archives.Unzipper(), MAX_DEPTH))


def _unpacked(part: Part, unzipper: archives.Unzipper, depth: int) -> Iterator[Part]:
    source = part.source
    if depth and _is_folder(source):
        files = list(unzipper.files(source))
        hidden = {file.name: found[0] for file in files if (found := _HIDDEN.match(file.name, len(source.name)))}
        yield from (Part(Source(source.name + name, b""), is_hidden=True) for name in dict.fromkeys(hidden.values()))
        inner = [Part(file, zip=source.name) for file in files if file.name not in hidden]
    elif depth and not part.is_letter and (mail := _as_mail(source)):
        from auditor.formats.mail import parts

        inner = [Part(each, is_letter, part.zip) for each, is_letter in parts(mail)]
    else:
        yield part
        return
    for each in inner:
        yield from _unpacked(each, unzipper, depth - 1)


def _is_folder(source: Source) -> bool:
    try:
        return archives.is_folder(source)
    except UnreadableFile:  # it is named for what it is when its turn comes
        return False


def _as_mail(source: Source) -> Source | None:
    """The source as a mail program wrote it, if it is a mail. An editor may have saved it again since."""
    data = source.data
    if _WIDE_HEADER.match(data) and len(data) <= MAX_TEXT_BYTES:
        data = decode(data).encode()
    if b"\n" not in data[:_LONGEST_HEAD] and len(data) <= MAX_TEXT_BYTES:
        data = data.replace(b"\r", b"\n")
    headers = _MAIL_HEADERS.match(data, 0, _LONGEST_HEAD)
    if not (headers and _MAIL_ONLY.search(headers["fields"])) or title_line(re.sub(r"\n\s", " ", decode(headers[0]))):
        return None
    return Source(source.name, data[headers.start("start") :])
