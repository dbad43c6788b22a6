"""Sorts a folder's files into games and turns."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from auditor.core.events import Where
from auditor.core.findings import Finding, Verdict, file_error, input_finding
from auditor.core.wording import counted, listed
from auditor.folders.sorting import Game, sort_into_games
from auditor.folders.survey import DICE_MAILS, NOT_TURNS, Entry, files_in, survey
from auditor.readers.identify import Family, unknown_kind

Mapper = Callable[[str, Callable[[Any], Any], Sequence[Any]], Iterable[Any]]  # a stage's name, a job, its inputs


def in_turn(stage: str, job: Callable[[Any], Any], inputs: Sequence[Any]) -> Iterable[Any]:
    return map(job, inputs)


def games_in(root: Path, problems: list[Finding], mapper: Mapper = in_turn) -> Iterator[Game]:
    """The games in a folder and all below it. A file that is in none is added to `problems`."""
    paths, others = [], Counter[str]()
    for path in files_in(root):
        if path.suffix.lower() in NOT_TURNS:
            others[path.suffix.lower()] += 1
        else:
            paths.append(path)
    where = Where(file=str(root))
    if others:
        message = f"passed over {counted(others.total(), 'file')} ending in {listed(sorted(others), 'or')}"
        problems.append(input_finding("not-turns", Verdict.NOTICE, where, message))
    if not paths:
        problems.append(input_finding("unreadable-file", Verdict.ERROR, where, "this folder holds no turns"))
    by_folder = defaultdict(list)
    for entry in mapper("Sorting", survey, paths):
        by_folder[entry.path.parent].append(entry)
    for entries in by_folder.values():
        placed = [entry if entry.family or entry.error else _as_later_turn(entry, entries) for entry in entries]
        problems += [entry.error for entry in placed if entry.error]
        games = list(sort_into_games([each for each in placed if not each.error and each.form != DICE_MAILS], root))
        for mails in (entry for entry in placed if entry.form == DICE_MAILS):
            if not _add_dice_mails(mails, games):
                message = "these dice mails were left out, since nothing shows which game they belong to"
                help = "keep each game in a folder of its own, or start the file's name with the game's"
                problems.append(
                    input_finding("unreadable-file", Verdict.ERROR, Where(file=str(mails.path)), message, help)
                )
        yield from games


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
