"""Just enough of a VASSAL file to tell which other it follows."""

from collections import Counter
from typing import NamedTuple
from zlib import crc32

from auditor.core.sources import Source
from auditor.formats.vassal import chat
from auditor.formats.vassal.commands import PieceCommand, Shift, Step
from auditor.formats.vassal.logfile import LogFile, read_file
from auditor.formats.vassal.position import Position

_MOST_MOVES = 5000  # at each end of a log


class Outline(NamedTuple):
    """Pieces and moves are kept as checksums."""

    module: str | None
    saved: int | None
    seated: frozenset[str]
    actors: tuple[str, ...]  # in the order of their last steps
    opener: str | None
    steps: int
    ids: frozenset[int]
    start: frozenset[int]
    end: frozenset[int]
    moves: tuple[int, ...]

    def distance_to(self, later: "Outline") -> int:
        """How many pieces would have to move for `later` to go on from here; -1 if it replays this log."""
        if later.moves and later.moves[0] in self.moves:
            is_longer = later.moves[-1] not in self.moves or later.steps > self.steps
            if (self.moves[-1] in later.moves and is_longer) or len(later.actors) > len(self.actors):
                return -1
        return len(self.end ^ later.start)

    def leads_to(self, later: "Outline") -> bool:
        """Whether `later` is the next log, though something may have been changed between the two."""
        distance = self.distance_to(later)
        is_answer = later.opener not in self.actors[-1:]  # else the log between them may be missing
        is_onward = distance < len(self.start ^ later.start) or 0 < (self.saved or 0) < (later.saved or 0)
        return bool(self.end) and (distance <= 0 or (is_answer and is_onward and distance <= len(self.end)))

    def is_of_another_game(self, other: "Outline") -> bool:
        if len(self.seated) > 1 and len(other.seated) > 1 and self.seated.isdisjoint(other.seated):
            return True
        is_refreshed = self.end == other.start or other.end == self.start  # which gives the counters new ids
        return bool(self.ids and other.ids) and self.ids.isdisjoint(other.ids) and not is_refreshed

    def rivals(self, other: "Outline") -> bool:
        """Whether the two cannot be of one game, as when they play on differently from one position."""
        both_move = self.start != self.end and other.start != other.end
        parts = both_move and self.start == other.start and self.moves[:1] != other.moves[:1]
        return parts or self.is_of_another_game(other)


def outline_of(source: Source) -> Outline:
    log = read_file(source)
    moves = [step for step in log.steps if any(isinstance(command, PieceCommand) for command in step)]
    del moves[_MOST_MOVES:-_MOST_MOVES]
    actors = [actor for step in log.steps if (actor := _actor(log, step))]
    return Outline(
        module=log.metadata.module,
        saved=log.metadata.saved,
        seated=frozenset(seat.name for seat in log.seats.values()),
        actors=tuple(reversed(dict.fromkeys(reversed(actors)))),
        opener=next(iter(actors), None),
        steps=len(log.steps),
        ids=frozenset(map(_checksum, log.start.names | log.end.names)),
        start=_pieces(log.start),
        end=_pieces(log.end),
        moves=tuple(_checksum([each for each in step if isinstance(each, PieceCommand)]) for step in moves),
    )


def _actor(log: LogFile, step: Step) -> str | None:
    for command in step:
        if isinstance(command, Shift) and command.password in log.seats:
            return log.seats[command.password].name
        if isinstance(command, str) and (name := chat.signature(command)):
            return name
    return None


def _pieces(position: Position) -> frozenset[int]:
    """By name, since refreshing a game's counters gives them new ids."""
    return frozenset(map(_checksum, Counter((name, position.place(id)) for id, name in position.names.items()).items()))


def _checksum(value: object) -> int:
    return crc32(ascii(value).encode())
