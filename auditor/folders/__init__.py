"""Sorts a folder's files into games and turns."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from auditor.core.events import Where
from auditor.core.findings import Finding, Verdict, file_error, input_finding
from auditor.core.wording import counted, listed
from auditor.folders.layout import by_home
from auditor.folders.sorting import Game, sort_into_games
from auditor.folders.survey import DICE_MAILS, Entry, files_in, is_paperwork, survey
from auditor.readers.identify import Family, unknown_kind

Mapper = Callable[[str, Callable[[Any], Any], Sequence[Any]], Iterable[Any]]  # a stage's name, a job, its inputs

_MOST_NAMED = 5


def in_turn(stage: str, job: Callable[[Any], Any], inputs: Sequence[Any]) -> Iterable[Any]:
    return map(job, inputs)


def games_in(root: Path, problems: list[Finding], mapper: Mapper = in_turn) -> Iterator[Game]:
    """The games in a folder and all below it. A file that is in none is added to `problems`."""
    paths: list[Path] = []
    paperwork: list[Path] = []
    for path in files_in(root):
        (paperwork if is_paperwork(path) else paths).append(path)
    if paperwork:
        problems.append(input_finding("not-turns", Verdict.NOTICE, Where(file=str(root)), _passed_over(paperwork)))
    if not paths:
        problems.append(_error(root, "this folder holds no turns"))
    for home, entries in by_home(mapper("Sorting", survey, paths), root).items():
        placed = [entry if entry.family or entry.error else _as_later_turn(entry, entries) for entry in entries]
        problems += [entry.error for entry in placed if entry.error]
        turns = [entry for entry in placed if not entry.error and entry.form != DICE_MAILS]
        games = list(sort_into_games(turns, home, root))
        for mails in (entry for entry in placed if entry.form == DICE_MAILS):
            if not _add_dice_mails(mails, games):
                message = "these dice mails were left out, since nothing shows which game they belong to"
                help = "keep each game in a folder of its own, or start the file's name with the game's"
                problems.append(_error(mails.path, message, help))
        yield from games


def _passed_over(paths: Sequence[Path]) -> str:
    names = sorted({path.name for path in paths})
    if len(names) > _MOST_NAMED:
        names = sorted({f"*{path.suffix.lower()}" if path.suffix else path.name for path in paths})
    return f"passed over {counted(len(paths), 'file')} with no turn to audit: {listed(names)}"


def _error(path: Path, message: str, help: str = "") -> Finding:
    return input_finding("unreadable-file", Verdict.ERROR, Where(file=str(path)), message, help)


def _add_dice_mails(mails: Entry, games: list[Game]) -> bool:
    indexes = [index for index, game in enumerate(games) if game.family is Family.TRIPLEA]
    if len(indexes) > 1:
        indexes = [
            index for index in indexes if re.match(rf"{re.escape(Path(games[index].name).name)}[ ._-]", mails.path.name)
        ]
    if len(indexes) == 1:
        games[indexes[0]] = games[indexes[0]]._replace(files=(*games[indexes[0]].files, mails.path))
    return len(indexes) == 1


def _as_later_turn(entry: Entry, neighbours: Sequence[Entry]) -> Entry:
    """Text with no `game` line belongs to a typed game beside it if, read as one, it holds a turn."""
    for title in sorted({other.title for other in neighbours if other.family is Family.WRITTEN and other.title}):
        if (found := survey(entry.path, title)).turns:
            return found
    return entry._replace(error=file_error(unknown_kind(str(entry.path))))
