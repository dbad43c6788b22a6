"""Takes the lines of a typed log through the three passes. A line that fails changes nothing."""

import re
from collections.abc import Iterable
from copy import copy

from auditor.games.axis_and_allies.log_traits import TYPED
from auditor.games.axis_and_allies.reader.edition import Edition
from auditor.games.axis_and_allies.reader.infer import Handlers, headings
from auditor.games.axis_and_allies.reader.infer.log import Log, UnderUnreadHeading
from auditor.games.axis_and_allies.reader.parse import parse
from auditor.games.axis_and_allies.reader.parse.respelling import RAIL
from auditor.games.axis_and_allies.reader.phrases import WholeLineError
from auditor.games.axis_and_allies.reader.resolve import Resolver
from auditor.games.axis_and_allies.reader.statements import Round, Statement
from auditor.games.axis_and_allies.reader.turn import Turn
from auditor.games.axis_and_allies.replay import Setup
from auditor.kit import Event, Line, LineError, Record, Unread, Where

_TURN_HEADING = re.compile(r" *(?:round|turn) *\d+[ ,:]+\w+[^:]*$", re.IGNORECASE)
_FIGHT_HEADING = re.compile(r" *(?:\w+ +)?(?:battle|raid)\b[^>]*$", re.IGNORECASE)
_SHORT_ROUND = re.compile(r" *r *(?P<number>\d{1,2})\b *:?", re.IGNORECASE)
_NUMBERED_ATTACK = re.compile(r"[> ]*# *\d+ *[-:.] *(?P<place>[^\W\d][^(#]*)")


class Reader:
    def __init__(self, edition: Edition, handlers: Handlers, record: Record) -> None:
        self._resolver = Resolver(edition)
        self._handlers = handlers
        self._log = Log(edition)
        self._record = record
        record.setup = Setup(board=edition.board, log=TYPED)

    def where(self, line: Line) -> Where:
        return self._log.where(line=line)

    def read(self, line: Line) -> Iterable[Event]:
        log = self._log
        self._note_numbered_attacks(line)
        log.begin_line(line, by_rail=RAIL.search(line.text) is not None)
        before = copy(log.turn)
        try:
            for parsed in self._parse(line.text.rstrip(".; ") or line.text):
                for statement in self._resolver.resolve(parsed, log.turn):
                    self._handlers[type(statement)](log, statement)
        except UnderUnreadHeading:
            log.turn = before
            return [Unread(text=line.text.strip(), **log.where())]
        except LineError as error:
            log.turn = _after_failure(before, line.text)
            if isinstance(error, WholeLineError):
                error.column, error.width = len(line.text) - len(line.text.lstrip()) + 1, len(line.text.strip())
            raise
        return log.end_line(self._record.events)

    def _parse(self, text: str) -> tuple[Statement, ...]:
        """The grammar cannot tell `R2`, a combat round, from `R2`, Russia's turn."""
        short = _SHORT_ROUND.match(text)
        if short and headings.is_combat_round(self._log, number := int(short["number"])):
            return (Round(number), *parse(" " * short.end() + text[short.end() :]))
        return parse(text)

    def _note_numbered_attacks(self, line: Line) -> None:
        """Club mails head each attack `#1 - Ukr (3 inf)`. Here that is a comment, but it still names the objective."""
        last = self._log.line
        start = last.number if last.file == line.file else 0
        for comment in self._record.texts.get(line.file, ())[start : line.number - 1]:
            if heading := _NUMBERED_ATTACK.match(comment):
                places = self._resolver.names.places.named(heading["place"])
                self._log.turn.objective = min(places) if len(places) == 1 else None


def _after_failure(before: Turn, text: str) -> Turn:
    """What stands under a heading that cannot be read must not be laid to the turn or the battle above it."""
    if _TURN_HEADING.match(text) and not (before.fight and re.search(r"(?i)\b(?:rolls?|loses?|retreats?)\b", text)):
        return Turn(heading_unread=True)
    if _FIGHT_HEADING.match(text):
        before.fight, before.roller, before.fight_heading_unread = None, None, True
    return before
