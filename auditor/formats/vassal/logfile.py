"""One .vlog or .vsav: a position and the steps recorded from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from auditor.core.errors import UnreadableFile
from auditor.core.sources import Source
from auditor.formats.vassal.commands import Command, Decoder, Seat, Step
from auditor.formats.vassal.container import SEND_AGAIN, Metadata, unwrap
from auditor.formats.vassal.position import Position
from auditor.formats.vassal.sequences import commands

MAX_PLAYERS = 1000
_LOGGED = "LOG\t"


@dataclass(eq=False)
class LogFile:
    name: str
    metadata: Metadata
    seats: dict[str, Seat] = field(repr=False)  # by password
    owners: set[str] = field(repr=False)
    start: Position = field(default_factory=Position)
    steps: list[Step] = field(default_factory=list, repr=False)

    @cached_property
    def end(self) -> Position:
        return self.start.after(self.steps)


def read_file(source: Source) -> LogFile:
    try:
        metadata, chunks = unwrap(source.data)
        decoder = Decoder()
        log = LogFile(source.name, metadata, decoder.seats, decoder.owners)
        _fill(log, commands(chunks), decoder)
    except UnreadableFile as error:
        error.file = source.name
        raise
    return log


def _fill(log: LogFile, stream: Iterator[tuple[int, str]], decoder: Decoder) -> None:
    if next(stream)[1].strip() != "begin_save":
        raise UnreadableFile("what the file holds is no VASSAL game, or is in an encoding that is not known here")
    complete = False
    step: list[Command] | None = None
    for depth, text in stream:
        if depth == 0 and step is not None:
            log.steps.append(tuple(step))
            step = None
        if step is None and text.startswith(_LOGGED):
            step = []
        try:
            command = decoder.decode(text.removeprefix(_LOGGED))
        except ValueError:
            place = "the starting position" if step is None else f"step {len(log.steps) + 1}"
            raise UnreadableFile(f"a command about a piece in {place} is cut short", help=SEND_AGAIN) from None
        if command is None:
            complete = complete or text.rstrip() == "end_save"
        elif step is None:
            log.start.apply(command)
        else:
            step.append(command)
    if step is not None:
        log.steps.append(tuple(step))
    if not complete:
        raise UnreadableFile("the file is cut short: its starting position has no end", help=SEND_AGAIN)
    if len(log.owners) + len(log.seats) > MAX_PLAYERS:
        raise UnreadableFile(f"the file names more than the limit of {MAX_PLAYERS:,} players")
