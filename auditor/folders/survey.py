"""Learns just enough of each file to tell which game and turn it belongs to."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from auditor import catalog
from auditor.choosing import Choice
from auditor.core.engine import fault
from auditor.core.errors import AuditError
from auditor.core.events import Where
from auditor.core.findings import Finding, file_error
from auditor.core.record import Record
from auditor.core.sources import Source
from auditor.readers.identify import Family, family_of, is_excerpt, unpack
from auditor.readers.triplea.dice_mails import is_dice_mail
from auditor.readers.triplea.joining import SAVE_MAGIC
from auditor.readers.triplea.record import TripleARecord
from auditor.readers.written import GAME_LINE, find_title, is_receipt
from auditor.reports import GENERATOR

# What a league keeps beside its turns: packs, maps, earlier reports, pictures and paperwork.
NOT_TURNS = (".toml", ".xml", ".json", ".html", ".sarif", ".css", ".png", ".jpg", ".jpeg", ".gif", ".csv", ".vmod")
_NEVER_TURNS = re.compile(r"(?:readme|licen[cs]e)(?:\.\w+)?|thumbs\.db|desktop\.ini", re.IGNORECASE)
DICE_MAILS = "dice mails"
_UNIT_IDS_KEPT = 8


class Entry(NamedTuple):
    path: Path
    family: Family | None = None  # None for text with no `game` line
    title: str | None = None  # the map, the module, or a typed log's `game` line
    form: str = ""  # two files of one form never tell of the same turn of one game
    turns: tuple[tuple[int, str], ...] = ()  # round and player
    turn_order: tuple[str, ...] = ()
    unit_ids: frozenset[str] = frozenset()  # of a save: a few of the set-up's, which no other game shares
    length: int = 0
    made: float = 0
    subject: str = ""  # of a mail
    error: Finding | None = None


def files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (path for path in paths if path.is_file())


def is_paperwork(path: Path) -> bool:
    """Going by its name, unless it is a receipt saved as JSON or a forum's page saved as HTML."""
    suffix = path.suffix.lower()
    with suppress(AuditError):
        if suffix == ".json":
            return not is_receipt(Source.from_path(path))
        if suffix == ".html":
            page = Source.from_path(path)
            return GENERATOR in page.text or family_of(page) is not Family.TRIPLEA
    return suffix in NOT_TURNS or bool(_NEVER_TURNS.fullmatch(path.name))


def survey(path: Path, game_line: str | None = None) -> Entry:
    """`game_line` is lent to a later turn of a typed log, which needs none of its own."""
    try:
        parts = unpack(Source.from_path(path))
        made = parts[0].sent.timestamp() if parts[0].sent else path.stat().st_mtime
        if game_line:
            parts.insert(0, Source("", f"game {game_line}".encode()))
        family = family_of(parts[0]) or (Family.TRIPLEA if is_excerpt(parts[0]) else None)
        if family is None:
            return Entry(path, made=made)
        if family is Family.TRIPLEA and all(
            not part.data.startswith(SAVE_MAGIC) and is_dice_mail(part) for part in parts
        ):
            return Entry(path, family, form=DICE_MAILS, made=made)
        record = catalog.reader(family)(parts, Choice())
        entry = Entry(path, family, length=len(record.events), made=made, subject=parts[-1].subject)
        return _described(entry, record, parts[0])
    except AuditError as error:
        error.file = error.file or str(path)
        return Entry(path, error=file_error(error))
    except Exception as crash:
        return Entry(path, error=fault("reading", crash, Where(file=str(path))))


def _described(entry: Entry, record: Record, source: Source) -> Entry:
    turns = ((number or 0, player or "") for number, player in record.turns())
    board = getattr(record.setup, "board", None)
    first_side = tuple(str(getattr(event, "side", "")) for event in record.events if event.kind == "first_side")
    entry = entry._replace(turns=tuple(turns), turn_order=board.turn_order if board else first_side[-1:])
    if entry.family is Family.WRITTEN:
        stated = GAME_LINE.search(source.text)
        title = stated and find_title(stated["title"])
        return entry._replace(title=title.name if title else None, form="" if is_receipt(source) else "log")
    if entry.family is Family.VASSAL:
        return entry._replace(title=getattr(record.events[0], "module", None) if record.events else None)
    assert isinstance(record, TripleARecord)
    if record.chain:
        ids = sorted(unit.id for _, unit in record.chain.last.start.units)[:_UNIT_IDS_KEPT]
        return entry._replace(title=record.setup.name, unit_ids=frozenset(ids))
    return entry._replace(title=record.setup.name, form=next((post.kind or "" for post in record.posts), ""))
