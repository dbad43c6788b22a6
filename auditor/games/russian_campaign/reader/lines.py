"""Reads a campaign's lines in order, and keeps the clock by which their events are dated."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Clock, turn_name
from auditor.games.russian_campaign.events import Step
from auditor.games.russian_campaign.geography import hex_name
from auditor.games.russian_campaign.reader.attacks import AttackLine, Battles
from auditor.games.russian_campaign.reader.drafts import Draft, MadeUpName
from auditor.games.russian_campaign.reader.phrases import KEYWORDS
from auditor.games.russian_campaign.reader.statements import Statements
from auditor.kit import (
    GRAMMARS,
    Event,
    Finding,
    Line,
    LineError,
    LineParser,
    Record,
    Tree,
    Verdict,
    Where,
    input_finding,
    name_key,
)

_LABELS = {
    **dict.fromkeys(("SUBJECT", "MOVER", "ATTACKER", "NAME"), "a name"),
    **dict.fromkeys(("HEX", "PATH", "TARGET"), "a hex"),
    **dict.fromkeys(("DIE", "LOOSE_DIE"), "'die' and a number"),
    **dict.fromkeys(("RATIO", "TOTALS"), "a ratio such as 3-1"),
    **dict.fromkeys(("NUMBER", "CITY_COUNT"), "a number"),
    **dict.fromkeys(("POINTS", "POINTS_FIRST"), "'replacement points'"),
    **dict.fromkeys(("RETREATS", "SIDE_RETREATS"), "'retreats'"),
    "DATE": "a date such as Jul/Aug 1944",
    "TURN": "'turn' and a number",
    "IMPULSE": "'impulse 1' or 'impulse 2'",
    "WEATHER": "the weather",
    "SIDE": "a side",
    "TERRAIN": "a terrain",
    "PHASE": "'combat'",
    **dict.fromkeys(("WORD", "FACTOR"), "a description"),
    "NOTE": "a note in brackets",
    "CODE": "a result such as DR",
    "COLON": "':'",
    "COST": "'for' and a cost",
    "CAUSE": "'out of supply'",
    "CHOSEN_BY": "'by attacker'",
    "LOST": "'eliminated'",
    "LEAVES": "'leaves battlegroup'",
    "SUPPORT": "'barrage' or 'Stuka'",
    "RESULT_IS": "'result'",
    "TAKES": "'defender takes'",
    "UNDECIDED": "'TBD'",
    "AUTOMATIC": "'AV'",
    "_VERSUS": "'v'",
    "_ON": "'on'",
}
_WHERE_A_NAME_STANDS = re.compile(r"(?:(?<=battlegroup )|(?<=\bv ))\w+|\b\w+(?= v )", re.IGNORECASE)
_PARSER: LineParser[list[Draft] | Tree[Any]] = LineParser(
    GRAMMARS / "russian_campaign.lark", Statements(), _LABELS, vocabulary=KEYWORDS
)


def _parse(text: str) -> list[Draft] | Tree[Any]:
    """A list of every word that may start a line would help nobody, so that error names the kinds of line."""
    try:
        return _PARSER.parse(text)
    except LineError as error:
        if name := _hex_as_name(text):
            help = "rename it: a letter and a number, such as K1, always mean a hex"
            raise LineError(f"{name[0]} cannot name a unit", name.start() + 1, width=len(name[0]), help=help) from None
        if text[: error.column - 1].strip() or not error.message.startswith("expected"):
            raise
        shapes = "`Jul/Aug 1944, Soviet impulse 1`, `3Gd: move P14-P15` or `Q16: 3Gd v 39Pz, 2-1`"
        help = error.help or f"write it like {shapes}, or start a remark with #"
        message = "this line is no heading, move, attack or other statement"
        raise LineError(message, error.column, width=error.width, help=help) from None


def _hex_as_name(text: str) -> re.Match[str] | None:
    """The first of the words like a hex that stand where only a unit's name can, if renaming them mends the line."""
    names = [word for word in _WHERE_A_NAME_STANDS.finditer(text[:500]) if hex_name(word[0])]
    for name in reversed(names):
        text = f"{text[: name.start()]}Unit{text[name.start() :]}"
    try:
        return names[0] if names and _PARSER.parse(text) else None
    except LineError:
        return None


class Reader:
    def __init__(self, record: Record) -> None:
        self._clock = Clock()
        self._phase: str | None = None
        self._battles = Battles()
        self._made_up: Counter[str] = Counter()
        self._first_said_in: dict[tuple[object, ...], str] = {}

    def where(self, line: Line) -> Where:
        clock = self._clock
        return Where(file=line.file, line=line.number, round=clock.turn, phase=self._phase, player=clock.side)

    def _is_title(self, line: Line) -> bool:
        """`Barbarossa: Bob v Ann`, above the `game` line at a file's top, would pass for an attack."""
        return line.is_heading and not any(map(hex_name, re.findall(r"\w+", line.text)))

    def read(self, line: Line) -> Iterator[Event | Finding]:
        parsed = _parse(line.text)
        if isinstance(parsed, Tree):
            if self._is_title(line):
                raise LineError("this stands above the `game` line, and names no hex")
            attack = AttackLine(parsed, self._clock.side)
            parsed = [] if self._is_quoted(line) else list(self._battles.read(attack))
        elif parsed and parsed[0].event is events.Heading:
            yield from self._advance(line, parsed[0])
        elif self._is_quoted(line):
            return
        for item in parsed:
            if item.event is events.CombatPhase:
                self._phase = "combat"
            place: dict[str, Any] = {**self.where(line), "column": item.column, "impulse": self._clock.impulse}
            yield item.event(**place, **self._numbered(item).fields)

    def _numbered(self, item: Draft) -> Draft:
        field = "battlegroup" if item.event is events.Remnant else "unit"
        name = item.fields.get(field)
        if not isinstance(name, MadeUpName):
            return item
        self._made_up[name] += item.event is events.Description  # which comes first of a remnant's two events
        return item.having(**{field: f"{name} {self._made_up[name]}".removesuffix(" 1")})

    def reported_move(self, line: Line, unit: str, origin: str, destination: str) -> Iterator[Event]:
        """The moves in one of VASSAL's reports; none if it hides the piece or ends on no hex."""
        end = hex_name(destination)
        if end and "?" not in unit:
            place: dict[str, Any] = {**self.where(line), "impulse": self._clock.impulse}
            for name in unit.split(", "):
                yield events.Move(**place, unit=name, origin=hex_name(origin), steps=(Step(hex=end),), reported=True)

    def _is_quoted(self, line: Line) -> bool:
        """A reply often repeats the message that it answers, and nothing happens twice for that."""
        if self._clock.turn is None:
            return False
        return self._first_said_in.setdefault((*self._clock[:3], name_key(line.text)), line.file) != line.file

    def _advance(self, line: Line, heading: Draft) -> Iterator[Finding]:
        before = self._clock
        self._clock = now = before.after(events.Heading(file=line.file, **heading.fields).clock)
        if not now.continues(before):
            self._phase = None
            self._battles.close()
        if before.turn and now.turn and now.turn < before.turn:
            message = f"{turn_name(now.turn)} comes after {turn_name(before.turn)} in the log"
            help = "correct the date, or give the files oldest first"
            yield input_finding("turn-order", Verdict.ERROR, self.where(line), message, help)
