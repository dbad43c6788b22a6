"""Lines of a game's notation that players type into the chat."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol, runtime_checkable

from auditor import catalog
from auditor.catalog import Title, find_title
from auditor.core.errors import MismatchedFiles
from auditor.core.events import Event, Roll, Where
from auditor.core.notation import GAME_LINE, Line
from auditor.core.record import Record
from auditor.formats.typed.log import read_line
from auditor.formats.vassal.events import Move
from auditor.formats.vassal.record import VassalRecord

_RULES_LINE = re.compile(r"rules:? +(?P<names>.+)", re.IGNORECASE)


@runtime_checkable
class ReadsMoves(Protocol):
    """A notation's reader that can make its own events of a move report."""

    def reported_move(self, line: Line, unit: str, origin: str, destination: str) -> Iterable[Event]: ...


def choose_game(remarks: Iterable[str], game: str | None) -> Title | None:
    """The notation that a `game` line names or, failing that, the one for the game of the user's packs."""
    stated = {title for remark in remarks if (title := _title(remark))}
    if len(stated) > 1:
        names = " and ".join(sorted(title.name for title in stated))
        raise MismatchedFiles(f"the chat's `game` lines name both {names}", help="audit each game by itself")
    if stated or game is None:
        return next(iter(stated), None)
    return next((title for title in catalog.titles() if title.game == game), None)


def named_packs(remark: str, game: str) -> list[str]:
    """The game's built-in packs on a `rules` line; none if the remark is anything else."""
    found = _RULES_LINE.fullmatch(remark)
    names = [word for word in re.split(r"[,;\s]+", found["names"].lower()) if word != "and"] if found else []
    return names if set(names) <= set(catalog.packs_of(game)) else []


def _title(remark: str) -> Title | None:
    found = GAME_LINE.match(remark[:200])
    return find_title(found["title"]) if found else None


class Statements:
    def __init__(self, title: Title, record: VassalRecord) -> None:
        self._record = record
        self._game = title.game
        self._reader = title.notation().reader(record)

    def where(self, file: str, step: int) -> Where:
        return {**self._reader.where(Line(file, step, "")), "line": None, "column": None, "event": step}

    def read(self, file: str, step: int, remark: str) -> bool:
        """Add the remark's events to the record if it is a statement, or an error if it is a mistyped one."""
        text = remark.partition("#")[0].rstrip()
        if not text or _title(text) or named_packs(text, self._game):
            return False
        trial = Record(game=self._game, terms=self._record.terms)
        read_line(self._reader, Line(file, step, text, is_chat=True), trial)
        failure = next((finding for finding in trial.findings if finding.rule == "input/unreadable-line"), None)
        if failure and not _is_attempt(text, failure.column or 1):
            return False
        self._record.statements[file, step] = text
        self._record.findings += trial.findings
        self._record.events += [_at_step(event, step) for event in trial.events if not _is_typed_die(event)]
        return True

    def moves(self, move: Move) -> list[Event]:
        """The game's own events for a move report, or the report itself where the game makes nothing of it."""
        if not isinstance(self._reader, ReadsMoves) or move.event is None:
            return [move]
        line = Line(move.file, move.event, "")
        made = (self._reader.reported_move(line, unit, move.origin, move.destination) for unit in move.units)
        return [_at_step(event, move.event) for events in made for event in events] or [move]


def _is_attempt(text: str, failed_at: int) -> bool:
    """Whether a line that cannot be read is a mistyped statement: it is mostly figures, or went well at first."""
    words = text.split()
    figures = [any(char.isdigit() for char in word) for word in words]
    understood = len(text[: failed_at - 1].split())
    mostly_figures = sum(figures) >= 3 and sum(figures) * 2 > len(words)
    return mostly_figures or (sum(figures[:understood]) >= 2 and understood * 2 >= len(words))


def _is_typed_die(event: Event) -> bool:
    """The real roll has its own line. Only a volley, which says who fired, is needed by its game's replay."""
    return isinstance(event, Roll) and not hasattr(event, "units")


def _at_step(event: Event, step: int) -> Event:
    return replace(event, line=None, event=step)
