"""`agreed: STATEMENT`, by which a player accepts a correction that the other side has made."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from auditor.core.events import Located, Where
from auditor.core.notation import Line, LineReader
from auditor.core.record import Record, turn_openers
from auditor.core.sources import Source, name_key

_AGREED = re.compile(r" *+(?:i )?agreed?(?: *+[:,-]| to\b| ) *+(?=\S)", re.IGNORECASE)


class Agreements:
    """Sees every statement of a campaign, in order."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._are_any = any("agree" in source.text.lower() for source in sources)
        self._latest: dict[str, Where] = {}  # by a statement's words
        self._pairs: list[tuple[Where, Located]] = []

    def to_read(self, line: Line, reader: LineReader) -> Line | None:
        """None if the line only agrees to an earlier one. With nothing to agree to, it is read as a statement."""
        if not self._are_any:
            return line
        if prefix := _AGREED.match(line.text):
            line = line._replace(text=" " * prefix.end() + line.text[prefix.end() :])
        words = name_key(line.text).removesuffix(".")
        where, earlier = reader.where(line), self._latest.get(words)
        if prefix and earlier and (earlier["file"], earlier.get("player")) != (line.file, where.get("player")):
            self._pairs.append((earlier, Located(file=line.file, line=line.number)))
            return None
        self._latest[words] = where
        return line

    def enter_in(self, record: Record) -> None:
        openers: dict[str, list[Located]] = {}
        for opener in turn_openers(record.events if self._pairs else ()):
            openers.setdefault(opener.file, []).append(opener)
        last_files = {(each.round, each.player): each.file for each in (record.events if self._pairs else ())}
        for statement, line in self._pairs:
            turn = _turn_of(line, openers.get(line.file, []))
            # A sender may head the other side's turn at the foot of his own file, and agree with himself there.
            if turn and turn.round and statement["file"] == line.file != last_files[turn.round, turn.player]:
                continue
            signed = replace(line, player=turn.player if turn else None)
            record.agreed.setdefault((statement["file"], statement["line"]), []).append(signed)


def _turn_of(line: Located, openers: Sequence[Located]) -> Located | None:
    """The turn that the line is in, or that it stands above. A file with no turn is nobody's."""
    above = [opener for opener in openers if (opener.line or 0) < (line.line or 0)]
    return above[-1] if above else next(iter(openers), None)
