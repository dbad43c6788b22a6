"""The typed log of Axis & Allies 1914: the words of Classic, less a movement phase, and a few statements more."""

import re
from collections.abc import Iterable

from auditor.core.events import Event
from auditor.core.record import Record
from auditor.readers.written.axis_and_allies.reader import Reader
from auditor.readers.written.axis_and_allies.syntax import Word
from auditor.readers.written.axis_and_allies.world_war_1 import statements, words
from auditor.readers.written.axis_and_allies.world_war_1.context import Front
from auditor.readers.written.notation import Line, Notation

_SUBJECT = re.compile(r"(?i) *[a-z][a-z -]{0,30} (?=entrains? +\d)")
_ABSORBED = re.compile(r"(?i) *[\w -]{0,30}\btanks? +(?:absorb|cancel)s? +(?:\d{1,3}|an?|one|two) +hits?\.? *")


class _Reader(Reader):
    def __init__(self, record: Record) -> None:
        super().__init__(Front(words.edition(), statements.OWN), record)

    def read(self, line: Line) -> Iterable[Event]:
        # What tanks absorb is worked out from the dice and the losses, so a line that says it adds nothing.
        if self._context.now.fight and _ABSORBED.fullmatch(line.text):
            return ()
        # No move has a subject in the grammar, so the mover's name is blanked in `Germany entrains 3 inf`.
        if subject := _SUBJECT.match(line.text):
            context, name = self._context, subject[0]
            if context.names.powers.meanings([Word(name.lower(), 1, name)]) == {context.now.player}:
                line = line._replace(text=" " * len(name) + line.text[len(name) :])
        return super().read(line)


NOTATION = Notation("axis-and-allies", words.FIRST_LOG, _Reader)
