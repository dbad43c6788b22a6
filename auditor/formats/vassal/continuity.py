"""How one log joins the one before it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from auditor.core.errors import MismatchedFiles
from auditor.formats.vassal import chat
from auditor.formats.vassal.commands import NOWHERE, UNKNOWN, PieceCommand, Place, Shift, Step
from auditor.formats.vassal.logfile import LogFile
from auditor.formats.vassal.overlap import copied_steps, is_talk
from auditor.formats.vassal.position import Position

# Only the module knows which windows are private, so their names must serve.
_PRIVATE_WINDOW = r"hands?|cards?|private|secret|hidden"
_MOST_COMPARISONS = 200  # of whole positions, in the search for the step at which a log was stopped


class Change(NamedTuple):
    """A piece that is not where it was left. Of a hidden piece nothing is told: `name` is None, the places empty."""

    name: str | None
    before: str
    after: str
    certain: bool


class Stop(NamedTuple):
    """Where the later log takes over, short of the earlier one's end."""

    step: int
    earliest: int  # it may be any step from this one on, since those between moved nothing


class Junction(NamedTuple):
    earlier: str
    later: str
    changes: list[Change]
    same_start: bool  # the later log starts where the earlier one started
    saved_before: bool  # the later log bears the earlier date
    stop: Stop | None = None


class _Difference(NamedTuple):
    id: str
    before: Place
    after: Place
    certain: bool


def join(earlier: LogFile, later: LogFile, history: Sequence[Step]) -> tuple[Junction, set[int]]:
    """Compare the two, and say which of the later log's steps are copies. `history` is all the play so far."""
    _require_one_module(earlier, later)
    start, end, unplayed = later.start, earlier.end, 0
    differences = _compare(end, start)
    behind = bool(differences)
    copies: list[int] = []
    for originals in (earlier.steps, history):
        found = copied_steps(originals, later.steps, behind=behind)
        if len(found.copies) > len(copies) and found.unplayed < max(len(earlier.steps), 1):
            caught_up = later.start.after(later.steps[index] for index in found.copies)
            reached = earlier.start.after(earlier.steps[: -found.unplayed]) if found.unplayed else earlier.end
            if len(left := _compare(reached, caught_up)) <= len(differences):
                start, end, differences, (copies, unplayed) = caught_up, reached, left, found
        if not differences:
            break
    stop = _stop_after(earlier, len(earlier.steps) - unplayed)
    if differences and (midway := _stop_at(earlier, start)):
        stop, differences = midway if _stop_after(earlier, midway.step) else None, []
    if stop:
        _require_no_reply(earlier, later, stop, copies)
    if not differences:
        return Junction(earlier.name, later.name, [], False, False, stop), set(copies)
    _require_one_game(earlier, later)
    private = _private_windows([earlier, later])
    changes = [_change(difference, end, start, private) for difference in differences]
    dates = (earlier.metadata.saved, later.metadata.saved)
    saved_before = dates[0] is not None and dates[1] is not None and dates[1] < dates[0]
    same_start = not stop and not _compare(earlier.start, later.start)
    return Junction(earlier.name, later.name, changes, same_start, saved_before, stop), set(copies)


def _stop_after(log: LogFile, step: int) -> Stop | None:
    """Nothing is cut off if all that follows is talk."""
    return None if all(map(is_talk, log.steps[step:])) else Stop(step, step)


def _stop_at(log: LogFile, position: Position) -> Stop | None:
    """The last step of a log after which its pieces stood in this position. Its start is no step."""
    playing, stop = log.start.after(()), None
    # Whole positions are compared only once every piece that was last seen to differ has come into place.
    misplaced = [difference.id for difference in _compare(playing, position)]
    comparisons, stands = _MOST_COMPARISONS, False
    for number, step in enumerate(log.steps, 1):
        if any(isinstance(command, PieceCommand) for command in step):
            for command in step:
                playing.apply(command)
            while misplaced and _may_agree(misplaced[-1], playing, position):
                misplaced.pop()
            stands = False
            if not misplaced and (comparisons := comparisons - 1) >= 0:
                misplaced = [difference.id for difference in _compare(playing, position)]
                stands = not misplaced
            stop = Stop(number, number) if stands else stop
        elif stop and stands:
            stop = stop._replace(step=number)
    return stop


def _may_agree(id: str, one: Position, other: Position) -> bool:
    places = [{side.place(id) if id in side.names else NOWHERE, side.other_place(id)} - {None} for side in (one, other)]
    return not places[0].isdisjoint(places[1])


def _require_no_reply(earlier: LogFile, later: LogFile, stop: Stop, copies: Sequence[int]) -> None:
    """A log with nothing of its own, which the other replays before another player acts, is the older one."""
    if copies and len(copies) == sum(map(bool, later.steps)):
        first, then = (_players(earlier, steps) for steps in (earlier.steps[: stop.step], earlier.steps[stop.step :]))
        if then - first:
            message = f"{earlier.name} replays this log and goes on from it, so the two are in the wrong order"
            raise MismatchedFiles(message, file=later.name, help="give the oldest first")


def _players(log: LogFile, steps: Sequence[Step]) -> set[str | None]:
    """The names of those who moved, rolled or spoke."""
    commands = [command for step in steps for command in step]
    passwords = {command.password for command in commands if isinstance(command, Shift)}
    movers: set[str | None] = {seat.name for password, seat in log.seats.items() if password in passwords}
    return (movers | {chat.signature(command) for command in commands if isinstance(command, str)}) - {None}


def _compare(end: Position, start: Position) -> list[_Difference]:
    # Refreshing a game's counters gives them new ids, so a new piece may stand in for a like one that is gone.
    arrivals: dict[tuple[str, Place], list[str]] = defaultdict(list)
    for id, name in start.names.items():
        if id not in end.names and start.place(id) != NOWHERE:
            arrivals[name, start.place(id)].append(id)
    found = []
    for id, name in end.names.items():
        before, after = end.place(id), start.place(id) if id in start.names else NOWHERE
        doubts = (end.other_place(id), start.other_place(id))
        if id not in start.names and arrivals.get((name, before)):
            arrivals[name, before].pop()
        elif not {before, doubts[0]} & {after, doubts[1]} - {None}:
            found.append(_Difference(id, before, after, doubts == (None, None)))
    return found + [_Difference(id, NOWHERE, place, True) for (_, place), ids in arrivals.items() for id in ids]


def _require_one_module(earlier: LogFile, later: LogFile) -> None:
    ours, theirs = earlier.metadata.module, later.metadata.module
    if ours and theirs and ours != theirs:
        raise _other_game(earlier, later, f"it is of the module {theirs}, and that one of {ours}")


def _require_one_game(earlier: LogFile, later: LogFile) -> None:
    """For logs whose positions differ: refuse those that are plainly not one after the other."""
    ours, theirs = earlier.end.names.keys() | earlier.start.names.keys(), later.start.names.keys()
    if ours and theirs and ours.isdisjoint(theirs):
        raise _other_game(earlier, later, "they have no piece in common")
    players = [{*log.seats, *(seat.name for seat in log.seats.values())} for log in (earlier, later)]
    if min(len(earlier.seats), len(later.seats)) > 1 and players[0].isdisjoint(players[1]):
        raise _other_game(earlier, later, "they have no player in common")
    if later.steps and not _compare(later.end, earlier.start) and _compare(later.start, later.end):
        message = f"this log ends where {earlier.name} starts, so the two are in the wrong order"
        raise MismatchedFiles(message, file=later.name, help="give the oldest first")


def _other_game(earlier: LogFile, later: LogFile, reason: str) -> MismatchedFiles:
    message = f"this log is not of the same game as {earlier.name}: {reason}"
    return MismatchedFiles(message, file=later.name, help="audit each game by itself")


def _private_windows(logs: Iterable[LogFile]) -> re.Pattern[str]:
    owners = {re.escape(word[:100]) for log in logs for seat in log.seats.values() for word in seat if word}
    return re.compile(rf"\b(?:{_PRIVATE_WINDOW})\b|^(?:{'|'.join(sorted(owners)) or '(?!)'})\b", re.IGNORECASE)


def _change(difference: _Difference, end: Position, start: Position, private: re.Pattern[str]) -> Change:
    id, before, after, certain = difference
    if end.is_hidden(id) or start.is_hidden(id) or private.search(before) or private.search(after):
        return Change(None, "", "", certain)
    return Change(
        end.names.get(id) or start.names.get(id) or "an unnamed piece", _words(before), _words(after), certain
    )


def _words(place: Place) -> str:
    if place in (NOWHERE, UNKNOWN):
        return "not on any map" if place == NOWHERE else "not known"
    board, x, y = place.rsplit(";", 2)
    return f"{board} at pixel {x},{y}"
