"""Reads a line that is written as in a mail. It is loaded only for a log that has such a line.

The grammar finds the line's `phrases`. `names` and `mentions` settle what they speak of, `splitting` groups them around
their verbs, and `sentences` has each clause read by `plots`, `moves`, `attacks`, `orders` or `news`. What none of them
uses must be harmless (`leftovers`, `doubts`), or the line is an error. The `story` is what the lines above have told.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail import headings
from auditor.games.war_in_russia.reader.mail.clauses import AIMED
from auditor.games.war_in_russia.reader.mail.doubts import is_of_another_time
from auditor.games.war_in_russia.reader.mail.mentions import gathered
from auditor.games.war_in_russia.reader.mail.names import named
from auditor.games.war_in_russia.reader.mail.phrases import PARSER, Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene, Thread
from auditor.games.war_in_russia.reader.mail.sentences import read_sentences
from auditor.games.war_in_russia.reader.mail.story import Story
from auditor.games.war_in_russia.reader.statements import MOST_EVENTS_A_LINE, Drafts, Unclear
from auditor.kit import Event, Line, LineError, Record

LONGEST_LINE = 600  # characters
_LONGEST_HEADING = 6  # lines
_LONGEST_TITLE = 4  # words
_SMALL_TALK = (
    "ME",
    "YOU",
    "IT",
    "SOMEONE",
    "ALL",
    "TOO",
    "AGAIN",
    "FIRST",
    "WILL",
    "NAME",
    "NOT",
    "OTHER_TURN",
    "REMARK",
    "TURN",
    "PART_DATE",
)


class MailReader:
    def __init__(self, record: Record) -> None:
        self.story = Story(record.terms)
        self._texts = record.texts
        self._thread = Thread()
        self._last: tuple[str, int] = ("", 0)  # the last line that was read, in either way, or refused

    def catch_up(self, events: Sequence[Event]) -> None:
        """Learn of these events, whichever grammar has read them."""
        for event in events:
            self.story.note(event)
            is_read_after_all = self._thread.is_broken and (event.file, event.line) == self._last
            if (event.file, event.line) > self._last or event.file != self._last[0] or is_read_after_all:
                self._thread, self._last = self._thread_after(event), (event.file, event.line or 0)
            elif (
                self._thread.subject
                and self._thread.subject.column == 0
                and _name_in(event) != self._thread.subject.text
            ):
                self._thread.subject = None

    def _thread_after(self, event: Event) -> Thread:
        name = _name_in(event)
        kind = "HQ" if isinstance(event, ev.AirMission) else "NAMED"
        section = _in_doubt(self._thread.section) if name and event.file == self._last[0] else None
        return Thread(subject=Phrase("mention", kind, name, 0) if name else None, section=section)

    def read(self, line: Line) -> Drafts:
        above, phrases = self._thread_for(line), []
        self._last = line.file, line.number
        try:
            phrases = _phrases(line.text)
            drafts, self._thread = self._reading(line, phrases, replace(above))
        except LineError:
            self._thread = _after_refusal(above, phrases)
            raise
        return drafts

    def _reading(self, line: Line, phrases: list[Phrase], thread: Thread) -> tuple[Drafts, Thread]:
        if headings.is_heading(phrases):
            return headings.heading(phrases, self.story.turn, self._headings_below(line)), Thread()
        if _is_title(phrases):
            return [], Thread(section=replace(phrases[-1], part="verb", kind="SEVERAL"))
        phrases = gathered(named(phrases, line.text, self.story))
        is_item = bool(phrases) and (
            phrases[0].kind == "NUMBERING" or phrases[-1].kind == "COLON" or line.text.isupper()
        )
        if not is_item and all(phrase.part == "joint" or phrase.kind in _SMALL_TALK for phrase in phrases):
            raise LineError("this line says nothing of the game", help="if it is a remark, put `#` before it")
        scene, is_talk = Scene(self.story, thread, phrases), thread.is_talk
        read_sentences(scene)
        if is_talk and scene.drafts and not scene.fought:
            raise Unclear(
                "under the heading above, this may be no order of this turn", help="put a blank line above it"
            )
        thread.is_broken = False
        if len(scene.drafts) > MOST_EVENTS_A_LINE:
            raise LineError(f"a line may say at most {MOST_EVENTS_A_LINE} things", help="split it")
        return scene.drafts, scene.thread

    def _thread_for(self, line: Line) -> Thread:
        """A blank line ends all talk of a unit. It may have ended a section too, once that has had an order."""
        thread, (file, number) = self._thread, self._last
        if (file, number) == (line.file, line.number - 1):
            return replace(thread)
        section = thread.section if thread.order is None else _in_doubt(thread.section)
        return Thread(section=section if file == line.file else None, combat_is_implied=thread.combat_is_implied)

    def _headings_below(self, line: Line) -> Iterator[list[Phrase]]:
        lines = self._texts.get(line.file, ())[line.number : line.number + _LONGEST_HEADING]
        for text in islice(filter(str.strip, lines), _LONGEST_HEADING):
            phrases = PARSER.attempt(text.partition("#")[0][:LONGEST_LINE].lstrip(">\u2022 "))
            if not (phrases and headings.is_heading(phrases)):
                return
            yield phrases


def _in_doubt(section: Phrase | None) -> Phrase | None:
    """A section that may or may not have ended. A line with no verb is a move in any case, but no attack or supply."""
    matters = section and section.kind in (*AIMED, "SUPPLY", "RAIL", "MARCH")
    return replace(section, kind="SEVERAL") if section and matters else None


def _after_refusal(above: Thread, phrases: list[Phrase]) -> Thread:
    """A refused line that names no unit may have been a heading."""
    thread = Thread(section=above.section, combat_is_implied=above.combat_is_implied, is_broken=True)
    if any(phrase.is_unit for phrase in phrases):
        thread.is_talk = above.is_talk
    else:
        verb = next((phrase for phrase in phrases if phrase.part == "verb"), None)
        thread.section = _in_doubt(above.section) or _in_doubt(verb)
        thread.is_talk = len(phrases) <= _LONGEST_TITLE and any(map(is_of_another_time, phrases))
    return thread


def _is_title(phrases: list[Phrase]) -> bool:
    """A numbered heading in words that are not known. It may name an order, so the lines below must name their own."""
    words = phrases[1:]
    is_short = 0 < len(words) <= _LONGEST_TITLE and any(word.kind == "NAME" and word.text.isupper() for word in words)
    is_plain = all(word.kind in ("NAME", "REMARK", "TOPIC", "AND") for word in words)
    return is_short and is_plain and phrases[0].kind == "NUMBERING"


def _name_in(event: Event) -> str | None:
    if isinstance(event, ev.AirMission):
        return event.hq
    return event.unit if isinstance(event, ev.UnitFact | ev.UnitOrder) else None


def _phrases(text: str) -> list[Phrase]:
    if len(text) > LONGEST_LINE:
        raise LineError(f"a line of prose may hold at most {LONGEST_LINE} characters", help="split it")
    phrases = PARSER.attempt(text)
    if phrases is None:
        raise LineError("this line has a sign that is no part of an order")
    return phrases
