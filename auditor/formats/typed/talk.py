"""Tells a letter's greeting, sign-off and signature from statements that were mistyped."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from auditor.core.events import Where
from auditor.core.findings import Finding, Verdict, input_finding
from auditor.core.notation import Line
from auditor.core.sources import Source
from auditor.formats.typed.recognise import title_line

_LONGEST_SIGNATURE = 8  # lines
_GREETING = re.compile(
    r"\W*(?:hi|hello|hey|dear|howdy|greetings|(?:good )?(?:morning|afternoon|evening)|hallo|hej|salut|bonjour|hola|ciao"
    r"|here(?:'s| is| are| you go)|sorry|thanks?)\b",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"\W*(?:cheers|(?:\w+ )?regards|best|all the best|thanks?|many thanks|good (?:luck|hunting|night)|have fun|gl"
    r"|your (?:turn|move|go)|(?:over|back) to you|yours|sincerely|see you|take care|talk soon|enjoy|(?:good)?bye"
    r"|ciao|mfg|(?:\w+ )?gr(?:u|\xfc)(?:\xdf|ss)e?|cordialement|amicalement|saludos)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"\W*[A-Z][^\W\d_]*\.?(?: [A-Z][^\W\d_]*\.?){0,2}")
_LABEL = re.compile(r"\b(?:https?|tel|phone|mobile|cell|fax|e-?mail|web)\.? ?:", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(r"\W*(?:p\.?s\b|(?:note|btw|from|sent|to|cc|date|subject) ?:)", re.IGNORECASE)
_SENTENCE = re.compile(r"\W*[A-Z][a-z']*(?: [a-z',]+){3}[^\d>]*[.!?)]")
_ORDER = re.compile(r":\s*\S|\w ?-?> ?\w|^\W*(?:turn|round) \d", re.IGNORECASE)


def body_start(source: Source) -> int:
    """The number of the `game` line, or 0."""
    found = title_line(source.text)
    return source.text.count("\n", 0, found.start()) + 1 if found else 0


def signature(source: Source) -> set[int]:
    """The numbers of the last lines, where they are a short closing and a name. "Bob" and "Chase" are verbs too."""
    last = list(islice(_last_lines(source), _LONGEST_SIGNATURE + 1))[::-1]
    for index, number in enumerate(last):
        text = source.lines[number - 1].strip("> ")
        is_lone_name = number == last[-1] and " " not in text and _NAME.fullmatch(text)
        is_set_off = number > 1 and not source.lines[number - 2].strip("> ")
        if text == "--" or (_CLOSING.match(text) and len(text.split()) <= 3) or (is_lone_name and is_set_off):
            return {number, *(later for later in last[index:] if _NAME.fullmatch(source.lines[later - 1].strip()))}
    return set()


def talk_among(source: Source, unread: Sequence[Line], read: Sequence[int]) -> tuple[list[int], list[int]]:
    """The numbers of the unread lines that come before a log, and of those that follow it."""
    start, end = body_start(source), _body_end(source)
    head = [line for line in unread if read and line.number < read[0]]
    # A reply ends above the message that it quotes.
    own = [number for number in read if not source.lines[number - 1].lstrip().startswith(">")]
    tails = ([line for line in unread if line.number > last] for last in {*own[-1:], *read[-1:]})
    above = [line.number for line in unread if line.number < start] if start else _greeting(head)
    below = {number for tail in tails for number in _sign_off(source, tail, read)}
    return above, sorted(below.union(line.number for line in unread if line.number > end).difference(above))


def notices(source: Source, above: Sequence[int], below: Sequence[int]) -> Iterator[Finding]:
    for name, numbers, kind in (("heading", above, "heading or greeting"), ("signature", below, "sign-off")):
        if numbers:
            first, last = numbers[0], numbers[-1]
            lines = f"line {first} is" if first == last else f"lines {first} to {last} are"
            message = f"{lines} passed over as a {kind}, but for any statement there"
            yield input_finding(name, Verdict.NOTICE, Where(file=source.name, line=first), message)


def _body_end(source: Source) -> int:
    """The number of the `--` that opens a mail's signature, or else of the last line."""
    closing = islice(_last_lines(source), _LONGEST_SIGNATURE + 1)
    return next((number for number in closing if source.lines[number - 1].strip("> ") == "--"), len(source.lines))


def _last_lines(source: Source) -> Iterator[int]:
    return (number for number in range(len(source.lines), 0, -1) if source.lines[number - 1].strip())


def _greeting(head: Sequence[Line]) -> list[int]:
    opens_as_letter = head and (_GREETING.match(head[0].text) or _NAME.fullmatch(head[0].text.removesuffix(",")))
    return [line.number for line in head if not _may_be_order(line)] if opens_as_letter else []


def _sign_off(source: Source, tail: Sequence[Line], read: Sequence[int]) -> list[int]:
    """From a closing word or a bare name on; and plain prose before that, if a blank line sets it off."""
    until = next((number for number in read if tail and number > tail[0].number), len(source.lines) + 1)
    tail = [line for line in tail if line.number < until]

    def is_set_off(line: Line) -> bool:
        return not source.lines[line.number - 2].strip("> ")

    def closes(line: Line) -> bool:
        is_remark = _NAME.fullmatch(line.text) or _SENTENCE.fullmatch(line.text)
        return bool(_CLOSING.match(line.text) or _AFTERTHOUGHT.match(line.text) or (is_set_off(line) and is_remark))

    before = list(takewhile(lambda line: not closes(line), tail))
    closing = tail[len(before) :]
    is_prose = closing and before and is_set_off(before[0])
    prose = [line for line in before if is_prose and not any(map(str.isdigit, line.text))]
    return [line.number for line in (*prose, *closing) if not _may_be_order(line)]


def _may_be_order(line: Line) -> bool:
    is_talk = _AFTERTHOUGHT.match(line.text) or _SENTENCE.fullmatch(line.text)
    return not is_talk and _ORDER.search(_LABEL.sub("", line.text)) is not None
