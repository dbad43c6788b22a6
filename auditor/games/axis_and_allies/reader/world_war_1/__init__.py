"""The typed log of Axis & Allies 1914: the words of Classic, less a movement phase, and a few statements more."""

import re
from collections.abc import Iterable

from auditor.games.axis_and_allies.reader import CLASSIC
from auditor.games.axis_and_allies.reader.lines import Reader
from auditor.games.axis_and_allies.reader.syntax import Word
from auditor.games.axis_and_allies.reader.world_war_1 import entrains, statements, words
from auditor.games.axis_and_allies.reader.world_war_1.context import ENTRAIN, Front
from auditor.kit import Event, Line, Record

__all__ = ["NOTATION", "entrains", "statements"]

_SUBJECT = re.compile(r"(?i) *[a-z][a-z -]{0,30} (?=entrain(?:s|ed)? +\d)")
_WAYPOINTS = re.compile(r"(?i)\(? *\b(?:via|through|thru)\b[^;:>]*$")
_PAUSE = re.compile(r"(?i),(?: *and\b)?|\band\b")


class _Reader(Reader):
    def __init__(self, record: Record) -> None:
        super().__init__(Front(words.edition()), record)

    def read(self, line: Line) -> Iterable[Event]:
        """An entrain is put as the grammar has a move, with every word left in its column."""
        if ENTRAIN.search(line.text):
            line = line._replace(text=_WAYPOINTS.sub(_as_route, self._without_subject(line.text)))
        return super().read(line)

    def _without_subject(self, text: str) -> str:
        """Blank the mover's name in `Germany entrains 3 inf`."""
        if subject := _SUBJECT.match(text):
            context, name = self._context, subject[0]
            if context.names.powers.meanings([Word(name.lower(), 1, name)]) == {context.now.player}:
                return " " * len(name) + text[len(name) :]
        return text


def _as_route(waypoints: re.Match[str]) -> str:
    """`(via Ruhr, Hanover)` becomes ` via Ruhr> Hanover `."""
    return _PAUSE.sub(lambda pause: ">".ljust(len(pause[0])), re.sub(r"[()]", " ", waypoints[0]))


NOTATION = CLASSIC._replace(first_log=words.FIRST_LOG, reader=_Reader)
