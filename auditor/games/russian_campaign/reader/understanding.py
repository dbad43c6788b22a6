"""Decides whether a line is in the notation or is a mail's sentence, and has it read as that."""

import re
from collections.abc import Iterator, Sequence

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Clock
from auditor.games.russian_campaign.geography import hex_name
from auditor.games.russian_campaign.reader.attacks import AttackLine, WrittenAttack
from auditor.games.russian_campaign.reader.battles import Battles
from auditor.games.russian_campaign.reader.drafts import Draft, MadeUpName, clock_after
from auditor.games.russian_campaign.reader.memory import Memory, Thread
from auditor.games.russian_campaign.reader.phrases import TRAITS
from auditor.games.russian_campaign.reader.statements import NO_STATEMENT, attempt, parse
from auditor.kit import Finding, Line, LineError, Record, Tree, Verdict, Where, input_finding

Items = Sequence[Draft | AttackLine]

_PLAIN_NAME = re.compile(r"\w*\d\w*|stavka|hitler|stalin|afrika")
_ARMY_GROUP = re.compile(r"army group (north|cent(re|er)|south)|ag ?[ncs]", re.IGNORECASE)
_COURTESY = re.compile(
    r"\W*(hi|hello|hey|dear(?= \w+,?$)|cheers|(best |kind )?regards|best( wishes)?|thanks|good luck"
    r"|over to you|your (turn|move))\b\W*(?-i:[A-Z][a-z]+)?\W*",
    re.IGNORECASE,
)
_NOTATION_SHAPE = re.compile(r"(?!I )[^:]{1,80}:(?!\d)")


class Understanding:
    """The notation reads a line if it can, unless it takes a sentence for a name, or the lines before bear on it."""

    def __init__(self, record: Record, battles: Battles) -> None:
        self.memory = Memory()
        self._record, self._battles = record, battles
        self._last = "", 0
        self._last_was_mail = False
        self._section_has_begun = False  # so that a blank line now ends it
        self._unused_barrages: dict[str, Finding] = {}

    def of(self, line: Line, clock: Clock) -> Items:
        if line.may_be_talk or line.is_chat:  # where a sentence is talk, and no order
            return _in_notation(line, clock)
        thread = self.memory.thread
        if self._section_has_begun and self._last != (line.file, line.number - 1):
            thread.section = None
        self._last, section = (line.file, line.number), thread.section
        try:
            items = self._read(line, clock)
        except LineError:
            # What follows may point back to this line, and so to no earlier one.
            self.memory.thread = Thread(thread.section, support=thread.support)
            if any(map(str.isdigit, line.text)):
                self._battles.lose_track()
            raise
        self._section_has_begun = section is not None and section == self.memory.thread.section
        self._watch_barrages(line, items, clock)
        return items

    def _read(self, line: Line, clock: Clock) -> Items:
        written = _if_in_notation(line, clock)
        odd = [name for name in _odd_names(written or ()) if not self.memory.knows(name)]
        if written is not None and not (odd or self._points_back(written)):
            return self._keep(written)
        if written is None and _COURTESY.fullmatch(line.text):  # which is not worth the mail reader's start-up
            raise LineError(NO_STATEMENT, help="start a remark with #")
        from auditor.games.russian_campaign.reader.mail import reading

        swallowed = {reading.swallows_words(name, self.memory) for name in odd}
        if written and swallowed <= {"no"} and not self._points_back(written):
            return self._keep(written)
        try:
            items = reading.read(line, clock, self.memory, self._battles)
        except LineError as error:
            if written and "yes" not in swallowed and not _is_loose_die(written[0]):
                return self._keep(written)
            raise _more_telling(error, _refusal(line, clock), line) from None
        self._last_was_mail = True
        return items

    def _keep(self, written: Items) -> Items:
        """A line of the notation ends a section, and leaves its units for `they` to mean."""
        movers = [item.fields["unit"] for item in written if isinstance(item, Draft) and item.event is events.Move]
        fighters = [
            name for item in written if isinstance(item, AttackLine) for name in item.attack.get("attackers", ())
        ]
        thread = self.memory.thread
        is_heading = any(isinstance(item, Draft) and item.event is events.Heading for item in written)
        earlier = {} if is_heading else thread.movers
        self.memory.thread = Thread(None, (*movers, *fighters), earlier, group=thread.group, support=thread.support)
        self._last_was_mail = False
        return written

    def _points_back(self, written: Items) -> bool:
        """Whether the line stands under `Rail moves:`, or is the attack after a Stuka, or the die after an attack."""
        thread, first = self.memory.thread, written[0] if written else None
        if first is None or isinstance(first, AttackLine):
            return bool(first and thread.support)
        if _is_loose_die(first):
            return self._last_was_mail and self._battles.last is not None and self._battles.last.is_open
        return thread.section is not None and first.event not in (events.Heading, events.CombatPhase)

    def _watch_barrages(self, line: Line, items: Items, clock: Clock) -> None:
        """A barrage is checked with its attack, so one is reported until that attack comes."""
        waiting = self.memory.thread.support
        for target in self._unused_barrages.keys() - waiting.keys():
            self._record.findings.remove(self._unused_barrages.pop(target))
        for target in {id(each): aim for aim, each in waiting.items() if each["support"] == "barrage"}.values():
            if target not in self._unused_barrages:
                message = "no attack of this impulse names the target of this barrage, so it is not checked"
                help = "name the barrage in the line of its attack"
                where = Where(file=line.file, line=line.number, round=clock.turn, player=clock.side)
                self._unused_barrages[target] = input_finding(
                    "unused-barrage", Verdict.UNVERIFIED, where, message, help
                )
                self._record.findings.append(self._unused_barrages[target])
        if not clock_after(items, clock).continues(clock):
            self.memory.thread.support, self._unused_barrages = {}, {}


def _in_notation(line: Line, clock: Clock) -> Items:
    parsed = parse(line.text)
    if not isinstance(parsed, Tree):
        return parsed
    # A title such as `Barbarossa: Bob v Ann` would pass for an attack.
    if line.may_be_talk and not any(map(hex_name, re.findall(r"\w+", line.text))):
        raise LineError("this stands above the `game` line, and names no hex")
    return [WrittenAttack(parsed, clock.side)]


def _if_in_notation(line: Line, clock: Clock) -> Items | None:
    parsed = attempt(line.text)
    try:
        return [WrittenAttack(parsed, clock.side)] if isinstance(parsed, Tree) else parsed
    except LineError:
        return None


def _refusal(line: Line, clock: Clock) -> LineError | None:
    try:
        _in_notation(line, clock)
    except LineError as error:
        return error
    return None


def _more_telling(as_mail: LineError, in_notation: LineError | None, line: Line) -> LineError:
    """The notation's error is the better one where it says more than which words it expected."""
    if in_notation is None or in_notation.message.startswith(("expected", "the line ends")):
        return as_mail
    if NO_STATEMENT in (as_mail.message, in_notation.message):
        return in_notation if as_mail.message == NO_STATEMENT else as_mail
    says_more = in_notation.help or in_notation.column >= as_mail.column
    return in_notation if says_more and _NOTATION_SHAPE.match(line.text) else as_mail


def _is_loose_die(item: Draft | AttackLine) -> bool:
    return isinstance(item, Draft) and item.event is events.DieRoll and item.fields["description"] is None


def _odd_names(items: Items) -> Iterator[str]:
    """The notation takes any words for a name. These are the names that are not plainly a unit's or a city's."""
    for item in items:
        if isinstance(item, AttackLine):
            yield from _odd_names([*item.aftermath, *(order for each in item.orders.values() for order in each)])
            units = [*item.attack.get("attackers", ()), *item.attack.get("defenders", ())]
            yield from filter(_is_odd, units if item.hexes else [*units, item.target])
        else:
            fields = item.fields
            yield from filter(
                _is_odd, filter(None, (fields.get("unit"), fields.get("battlegroup") if "steps" in fields else None))
            )
            yield from (city for city in (*fields.get("names", ()), fields.get("city") or "") if " " in city)


def _is_odd(name: str) -> bool:
    first, *rest = name.lower().split()
    is_plain = _PLAIN_NAME.fullmatch(first) and all(word in TRAITS for word in rest) and not name.isdigit()
    return not (is_plain or isinstance(name, MadeUpName) or _ARMY_GROUP.fullmatch(name))
