"""The player's files: what each one is, and in which order they were played."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NotRequired, TypedDict

from auditor.core.sources import Source, decode
from auditor.folders.order import oldest_first
from auditor.folders.survey import DICE_MAILS, Entry, survey, survey_all
from auditor.readers.identify import Family

_KINDS = {Family.WRITTEN: "typed log", Family.TRIPLEA: "TripleA summary", Family.VASSAL: "VASSAL log", None: "text"}


class File(TypedDict):
    name: str
    data: bytes | memoryview
    modified: NotRequired[float]  # in seconds


def source(file: File) -> Source:
    return Source(file["name"], bytes(file["data"]))


def text(file: File) -> str:
    return decode(bytes(file["data"]))


@contextmanager
def among(files: Iterable[File]) -> Iterator[None]:
    """Work in a folder of just these files, so that messages name them as the player does."""
    with TemporaryDirectory() as folder, chdir(folder):
        for file in files:
            Path(file["name"]).write_bytes(file["data"])
        yield


def examine(file: File) -> dict[str, Any]:
    """A file's game and age. The page keeps the answer, so that no save is read for this twice."""
    entry = survey(source(file), made=file.get("modified", 0))
    return {
        "kind": _kind(entry),
        "sha256": sha256(file["data"]).hexdigest(),
        "family": entry.family,
        "title": entry.title,
        "turns": entry.turns,
        "turnOrder": entry.turn_order,
        "unitIds": sorted(entry.unit_ids),
        "length": entry.length,
        "made": entry.made,
    }


def order(files: Sequence[File], facts: Sequence[dict[str, Any]]) -> list[str]:
    """The names, oldest file first. A save is known by what `examine` said of it."""
    known = list(zip(files, facts, strict=True))
    entries = survey_all([source(file) for file, said in known if not said["unitIds"]])
    made = {Path(file["name"]): said["made"] for file, said in known}
    entries = [entry._replace(made=made[entry.path]) for entry in entries]
    entries += [_save(file["name"], said) for file, said in known if said["unitIds"]]
    return [str(entry.path) for entry in oldest_first(entries)]


def _save(name: str, facts: dict[str, Any]) -> Entry:
    return Entry(
        Path(name),
        family=Family.TRIPLEA,
        turns=tuple((number, player) for number, player in facts["turns"]),
        turn_order=tuple(facts["turnOrder"]),
        unit_ids=frozenset(facts["unitIds"]),
        length=facts["length"],
        made=facts["made"],
    )


def _kind(entry: Entry) -> str:
    if entry.error:
        return "unreadable"
    if entry.unit_ids:
        return "TripleA save"
    if entry.family is Family.WRITTEN and not entry.form:
        return "receipt"
    return DICE_MAILS if entry.form == DICE_MAILS else _KINDS[entry.family]
