"""What every typed log has in common: comments, quoting, and the `game` and `rules` lines."""

import re
from collections.abc import Iterator, Sequence

from auditor.core import packs
from auditor.core.errors import LineError, MismatchedFiles, UnreadableFile, did_you_mean
from auditor.core.events import Unread, Where
from auditor.core.findings import Finding, Verdict, input_finding, line_error
from auditor.core.record import Record, Request
from auditor.core.sources import Source
from auditor.core.wording import listed
from auditor.readers.written import GAME_LINE, TITLES, Title, find_title
from auditor.readers.written.notation import Line, LineReader

_RULES_LINE = re.compile(r"^[> ]*rules(?: *:| ) *(?P<names>[^#:\n]*[^#:\s]) *(?:#.*)?$", re.IGNORECASE | re.MULTILINE)
_QUOTING = re.compile(r"[> ]*>")
_CHATTER = re.compile(r" *(?:```\w*|\[/?(?:code|quote)[^\]]*\]|[-=_*]{3,}) *", re.IGNORECASE)


def read_campaign(sources: Sequence[Source], request: Request) -> Record:
    notation = title_of(sources).notation()
    named, problems = _named_packs(sources, notation.game)
    record = Record(game=notation.game, terms=request.settle(notation.game, named=named), findings=problems)
    reader = notation.reader(record)
    for source in sources:
        record.texts[source.name] = source.lines
        body_starts = next((_line_of(match) for match in GAME_LINE.finditer(source.text) if _is_title(match)), 0)
        for line in _statements(source):
            read_line(reader, line, record, may_be_heading=line.number < body_starts)
    return record


def read_line(reader: LineReader, line: Line, record: Record, *, may_be_heading: bool = False) -> None:
    """Add a line's events to the record or, if it cannot be read, an error and the doubt that it leaves."""
    try:
        items = list(reader.read(line))
    except LineError as error:
        where = reader.where(line)
        if may_be_heading:
            message = "this line stands above the `game` line and is no statement, so it is taken as a heading"
            record.findings.append(input_finding("heading", Verdict.NOTICE, where, message))
        else:
            record.findings.append(line_error(error, where))
            record.events.append(Unread(text=line.text.strip(), **where))
        return
    for item in items:
        if isinstance(item, Finding):
            record.findings.append(item)
        else:
            record.events.append(item)


def _statements(source: Source) -> Iterator[Line]:
    for number, text in enumerate(source.lines, 1):
        text = text.partition("#")[0].rstrip()
        if quoting := _QUOTING.match(text):
            text = " " * quoting.end() + text[quoting.end() :]
        if text.strip() and not (
            _is_title(GAME_LINE.match(text)) or _RULES_LINE.match(text) or _CHATTER.fullmatch(text)
        ):
            yield Line(source.name, number, text)


def title_of(sources: Sequence[Source]) -> Title:
    stated = [(source, match) for source in sources for match in GAME_LINE.finditer(source.text)]
    known = [(source, match, title) for source, match in stated if (title := find_title(match["title"]))]
    names = [title.name for title in TITLES]
    if not known:
        source, match = stated[0]
        help = did_you_mean(match["title"], names) or f"the games are {listed(names)}"
        raise UnreadableFile(f"'{match['title']}' is no known game", file=source.name, line=_line_of(match), help=help)
    first = known[0][2]
    for source, match, title in known:
        if title != first:
            message = f"this log is of {title.name}, but the one before it is of {first.name}"
            raise MismatchedFiles(message, file=source.name, line=_line_of(match), help="audit each game by itself")
    return first


def _named_packs(sources: Sequence[Source], game: str) -> tuple[list[str], list[Finding]]:
    """A log may name this game's built-in packs and nothing else, since its writer is the one being audited."""
    named, problems = [], []
    for source in sources:
        for match in _RULES_LINE.finditer(source.text):
            allowed = [name for name in packs.builtin_names() if packs.builtin(name).game == game]
            for word in re.finditer(r"[^,;\s]+", match["names"]):
                if word[0].lower() in allowed:
                    named.append(word[0].lower())
                elif word[0].lower() != "and":
                    column = match.start("names") - match.start() + word.start() + 1
                    help = did_you_mean(word[0], allowed) or f"name {listed(allowed, 'or')}; a pack file needs --rules"
                    message = f"'{word[0]}' is not a built-in pack for this game"
                    error = LineError(message, column, width=len(word[0]), help=help)
                    problems.append(line_error(error, Where(file=source.name, line=_line_of(match))))
    return named, problems


def _is_title(match: re.Match[str] | None) -> bool:
    return match is not None and find_title(match["title"]) is not None


def _line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1
