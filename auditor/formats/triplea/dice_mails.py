"""The mails that TripleA's dice server, MARTI, sends for each roll. A link is only ever read, never followed."""

import base64
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

from auditor.core.errors import UnreadableFile
from auditor.core.findings import Finding, Verdict, input_finding
from auditor.core.sources import Source

MAX_ROLLS = 20_000

_RESULT = re.compile(r"(?P<old>Your\s+dice\s+are:)|Results:\s*(?=\[)", re.IGNORECASE)
_FACES = re.compile(r"[\s\[{*]*(?P<faces>[0-9]{1,3}(?:\s*+,\s*+[0-9]{1,3}){0,9999}+)(?![0-9]|\s*,)")
_NEW_HEADING = re.compile(r"dice\s+have\s+been\s+cast|Roll-Time:", re.IGNORECASE)
_LINK = re.compile(
    r"https?://(?P<host>[\w.:-]{1,200})/[\w./-]{0,200}?"
    r"(?:MARTI_verify\.php\?iv=[\w%+/=]+&(?:amp;)?enc=[\w%+/=]+|verify\?token=(?P<token>[\w%+/=-]+))",
    re.ASCII,
)
_OWN_HOST = re.compile(r"(?:[\w-]+\.)*(?:triplea-game|tripleawarclub)\.org", re.IGNORECASE)
_ROLL_TIMES = {
    "%Y-%m-%d %H:%M:%S": re.compile(r"Roll-Time:[\s*]*(\d{4}-\d+-\d+)[ T](\d+:\d+:\d+)"),
    "%m/%d/%Y %I:%M:%S %p": re.compile(r"Roll-Time:[\s*]*(\d+/\d+/\d{4}),? (\d+:\d+:\d+) ?([AP]M)"),
}
_FORWARDED = re.compile(r"(?:(?:re|fwd?|aw|wg|tr): *|\[[^\]]{0,40}\] *)*", re.IGNORECASE)
_ADDRESS = re.compile(r"[^\s@:]{1,100}@[^\s@:]{1,200}")
_PUBLIC_FIELDS = {"dice", "signature", "date"}


@dataclass(frozen=True, eq=False)
class DiceMail:
    file: str
    faces: tuple[int, ...]  # empty if they cannot be read
    time: datetime | None
    subject: str | None = None  # the old server's: the game's id, a colon, and what the roll was for
    link: str | None = None  # None unless it is known to hold no address
    foreign_link: bool = False  # whether the link leads elsewhere than to TripleA's own servers
    link_faces: tuple[int, ...] | None = None  # the dice inside the new server's link


def is_dice_mail(source: Source) -> bool:
    found = _RESULT.search(source.text)
    return bool(found and (found["old"] or _NEW_HEADING.search(f"{source.subject} {source.text}")))


def read_mails(sources: Sequence[Source]) -> list[DiceMail]:
    """Each roll's mail once, though both players' copies be given; oldest first, if all are dated."""
    _limit_rolls(sources)
    unique: dict[object, DiceMail] = {}
    for source in sources:
        for identity, mail in _mails_in(source):
            unique.setdefault(identity, mail)
    mails = list(unique.values())
    dated = [(mail.time, mail) for mail in mails if mail.time]
    if len(dated) < len(mails):
        return mails
    # The clock counts whole seconds, so rolls may tie. They were then made in the direction in which the others run.
    newest_first = len(dated) > 1 and dated[0][0] > dated[-1][0]
    return [mail for _, mail in sorted(dated[::-1] if newest_first else dated, key=lambda pair: pair[0])]


def unreadable_mails(mails: Iterable[DiceMail]) -> Iterator[Finding]:
    message, help = "the dice in this dice-server mail cannot be read", "save the mail again, as .eml"
    for mail in mails:
        if not mail.faces:
            yield input_finding("unreadable-file", Verdict.ERROR, {"file": mail.file}, message, help)


def _limit_rolls(sources: Iterable[Source]) -> None:
    rolls = 0
    for source in sources:
        rolls += len(_RESULT.findall(source.text))
        if rolls > MAX_ROLLS:
            message, help = f"the dice mails hold more than {MAX_ROLLS:,} rolls", "give only those of these turns"
            raise UnreadableFile(message, file=source.name, help=help)


def _mails_in(source: Source) -> Iterator[tuple[object, DiceMail]]:
    """One mail's roll or, where several were pasted into one text, each of them."""
    text = source.text
    results = list(_RESULT.finditer(text))
    starts = [0, *(result.end() for result in results)]
    ends = [*(result.start() for result in results[1:]), len(text)]
    for number, (result, start, end) in enumerate(zip(results, starts, ends, strict=False), 1):
        faces, link = _FACES.match(text, result.end(), end), _LINK.search(text, result.end(), end)
        mail = DiceMail(
            file=source.name if len(results) == 1 else f"{source.name}, roll {number}",
            faces=tuple(map(int, faces["faces"].split(","))) if faces else (),
            time=_time_of(source, text[start : result.start()], alone=len(results) == 1),
            subject=_subject(source) if result["old"] and len(results) == 1 else None,
        )
        if link:
            yield (link[0], mail.faces), _with_link(mail, link)
        else:
            yield (mail.faces, mail.subject, mail.time or mail.file, number), mail


def _subject(source: Source) -> str | None:
    subject = _FORWARDED.sub("", " ".join(source.subject[:500].split()), count=1)
    return _ADDRESS.sub("[address]", subject) if ":" in subject else None


def _with_link(mail: DiceMail, link: re.Match[str]) -> DiceMail:
    shown = replace(mail, link=link[0].replace("&amp;", "&"), foreign_link=not _OWN_HOST.fullmatch(link["host"]))
    if link["token"] is None:
        return mail if "@" in unquote(link[0]) else shown  # what the old server puts in its link is encrypted
    fields = _token(link["token"])
    dice, date = fields.get("dice"), fields.get("date")
    is_public = fields and fields.keys() <= _PUBLIC_FIELDS and "@" not in str(fields)
    return replace(
        shown if is_public else mail,
        link_faces=tuple(dice) if isinstance(dice, list) and all(type(face) is int for face in dice) else None,
        time=datetime.fromtimestamp(date / 1000, UTC) if type(date) is int and 0 < date < 10**13 else mail.time,
    )


def _token(token: str) -> dict[str, Any]:
    try:
        fields = json.loads(base64.urlsafe_b64decode(unquote(token) + "=="))
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _time_of(source: Source, text: str, *, alone: bool) -> datetime | None:
    """The server's own word where it gives its zone, or where the mail is a forwarded bundle with one date for all."""
    stated = _roll_time(text)
    return (stated or source.sent) if " UTC" in text or not alone else (source.sent or stated)


def _roll_time(text: str) -> datetime | None:
    """Older servers give no zone. Their clock still serves to put mails in order."""
    for form, pattern in _ROLL_TIMES.items():
        if found := pattern.search(text):
            with suppress(ValueError):
                return datetime.strptime(" ".join(found.groups()), form).replace(tzinfo=UTC)
    return None
