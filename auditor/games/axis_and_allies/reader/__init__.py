"""The typed log of Axis & Allies. `Reader` takes each line through three passes:

1. `parse` turns its text into `statements`, whatever the edition.
2. `resolve` looks up their names on the edition's board, and settles what a line with no keyword is.
3. `infer` makes events of them, and works out the phase, the battle, the round, the side and the route.

A line that these passes refuse goes to `prose`, which takes the place of the first two for a mail's sentences.

`classic` and `world_war_1` each hold an `Edition`: the data by which their logs differ.
"""

import re
from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.log_traits import TYPED
from auditor.games.axis_and_allies.reader.edition import Edition
from auditor.games.axis_and_allies.reader.infer import Handlers, headings
from auditor.games.axis_and_allies.reader.infer.log import Log, UnderUnreadHeading
from auditor.games.axis_and_allies.reader.parse import KEYWORDS, parse_line, refusal
from auditor.games.axis_and_allies.reader.parse.respelling import RAIL
from auditor.games.axis_and_allies.reader.phrases import HeadingError, WholeLineError, Word
from auditor.games.axis_and_allies.reader.resolve import Resolver
from auditor.games.axis_and_allies.reader.statements import Statement, say
from auditor.games.axis_and_allies.reader.turn import Turn
from auditor.games.axis_and_allies.replay import Setup
from auditor.kit import Event, Line, LineError, Notation, Record, Unread, Where

if TYPE_CHECKING:
    from auditor.games.axis_and_allies.reader.prose import Prose

_TURN_HEADING = r"(?i) *(?:round|turn) *\d+[ ,:]+\w+[^:]*$"
_FIGHT_HEADING = r"(?i) *(?:\w+ +)?(?:battle|raid)\b[^>]*$"
_COURTESY = re.compile(r"(?i)\W*(?:hi|hello|hey|dear|cheers|regards|best|thanks|good luck)(?:\W+[a-z]+){0,2}\W*")
_SHORT_ROUND = re.compile(r" *r *(?P<number>\d{1,2})\b *:?", re.IGNORECASE)
_NUMBERED_ATTACK = re.compile(r"[> ]*# *\d+ *[-:.] *(?P<place>[^\W\d][^(#]*)")


def notation(first_log: str, edition: Callable[[], Edition], handlers: Handlers) -> Notation:
    return Notation(
        first_log,
        lambda record: Reader(edition(), handlers, record),
        lambda _: edition().board.turn_order,
        keywords=KEYWORDS,
    )


class Reader:
    def __init__(self, edition: Edition, handlers: Handlers, record: Record) -> None:
        self._resolver = Resolver(edition)
        self._handlers = handlers
        self._log = Log(edition, record)
        self._record = record
        self._rest_of_heading: tuple[str, int] | None = None  # the file and the line, where a heading fills two
        record.setup = Setup(board=edition.board, log=TYPED)

    def where(self, line: Line) -> Where:
        return self._log.where(line=line)

    def read(self, line: Line) -> Iterable[Event]:
        """A line that fails changes nothing."""
        log = self._log
        self._note_numbered_attacks(line)
        log.begin_line(line, by_rail=RAIL.search(line.text) is not None)
        before = copy(log.turn)
        try:
            self._read(line, before)
        except UnderUnreadHeading:
            log.turn = before
            return [Unread(text=line.text.strip(), **log.where())]
        except LineError as error:
            log.turn = _after_failure(before, line.text, error)
            if isinstance(error, WholeLineError):
                error.column, error.width = len(line.text) - len(line.text.lstrip()) + 1, len(line.text.strip())
            raise
        return log.end_line()

    def _read(self, line: Line, before: Turn) -> None:
        """In the notation or else, in the body of a mail, as prose."""
        if (line.file, line.number) == self._rest_of_heading:
            return
        opening, text = self._short_round(line.text.rstrip(".; ") or line.text)
        fault = None
        try:
            if (statements := parse_line(text)) is not None:
                self._tell((*opening, *statements))
                return
        except LineError as error:
            fault = error
        if line.may_be_talk or line.is_chat or self._is_courtesy(line):
            raise fault or refusal(text)
        self._log.rewind(copy(before))
        try:
            self._prose.read(line.text)
        except LineError as error:
            self._log.rewind(copy(before))
            if self._read_split_heading(line):
                return
            self._log.rewind(before)
            if site := self._prose.battlefield(line.text, error):
                before.fight, before.roller, before.scene, before.unread_scene = None, None, site, line
            raise self._prose.clearer(line.text, error, fault or refusal(text), parsed=fault is not None) from None

    def _is_courtesy(self, line: Line) -> bool:
        """A greeting, a sign-off or the name under one, for which the reader of prose need not be loaded."""
        text = line.text.strip()
        is_name = text.isalpha() and self._log.turn.phase == Phase.INCOME
        is_name = is_name and not self._resolver.names.powers.meanings([Word(text.lower(), 1, text)])
        return bool(_COURTESY.fullmatch(line.text) or (is_name and _COURTESY.fullmatch(self._log.last_line.text)))

    def _read_split_heading(self, line: Line) -> bool:
        below = enumerate(self._record.texts.get(line.file, ())[line.number : line.number + 2], line.number + 1)
        number, text = next(((number, text) for number, text in below if text.strip("> ")), (0, ""))
        is_heading = bool(text) and self._prose.read_split_heading(line.text, text.partition("#")[0].lstrip("> "))
        self._rest_of_heading = (line.file, number) if is_heading else None
        return is_heading

    def _tell(self, statements: Iterable[Statement]) -> None:
        for statement in statements:
            for kind, parts in self._resolver.resolve(statement, self._log.turn):
                self._handlers[kind](self._log, *parts)

    @cached_property
    def _prose(self) -> "Prose":
        from auditor.games.axis_and_allies.reader.prose import Prose

        return Prose(self._log, self._resolver.names, self._handlers)

    def _short_round(self, text: str) -> tuple[tuple[Statement, ...], str]:
        """The grammar cannot tell `R2`, a combat round, from `R2`, Russia's turn. Gives the round, and the rest."""
        short = _SHORT_ROUND.match(text)
        if short and headings.is_combat_round(self._log, number := int(short["number"])):
            return (say("round_heading", number),), " " * short.end() + text[short.end() :]
        return (), text

    def _note_numbered_attacks(self, line: Line) -> None:
        """Club mails head each attack `#1 - Ukr (3 inf)`. Here that is a comment, but it still names the objective."""
        last = self._log.line
        start = last.number if last.file == line.file else 0
        for comment in self._record.texts.get(line.file, ())[start : line.number - 1]:
            if heading := _NUMBERED_ATTACK.match(comment):
                places = self._resolver.names.places.named(heading["place"])
                self._log.turn.objective = min(places) if len(places) == 1 else None


def _after_failure(turn: Turn, text: str, error: LineError) -> Turn:
    """What stands under a heading that cannot be read must not be laid to the turn or the battle above it."""
    of_battle = turn.fight and re.search(r"(?i)\b(?:rolls?|loses?|retreats?)\b", text)
    if isinstance(error, HeadingError) or (re.match(_TURN_HEADING, text) and not of_battle):
        turn = Turn()
        turn.heading_unread = True
    elif re.match(_FIGHT_HEADING, text) and not turn.scene:
        turn.fight, turn.roller, turn.fight_heading_unread = None, None, True
    return turn
