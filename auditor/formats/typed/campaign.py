"""Reads a game's typed logs as one run of turns: in the order of play, each turn once, under the agreed packs."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from auditor import catalog
from auditor.catalog import Title
from auditor.core.errors import did_you_mean
from auditor.core.events import Located, Unread, Where
from auditor.core.findings import Finding, Verdict, input_finding, missing_turns, no_play
from auditor.core.ledger import PACKS_AGREED, unread
from auditor.core.notation import Notation
from auditor.core.record import Record, Request, turn_openers
from auditor.core.sources import Source
from auditor.formats.named_packs import agreed_packs
from auditor.formats.typed.agreeing import Agreements
from auditor.formats.typed.log import read_file, rules_lines, title_of
from auditor.formats.typed.repeats import Skipped, repeats

_BEFORE_PLAY = ("setup", "bid")
_MOST_WORDS = 10  # of a line, to compare with the names of packs


def read_campaign(logs: Sequence[Source], request: Request, bulletins: Sequence[Source] = ()) -> Record:
    """`bulletins` are the public lines of sealed turns. Only a first reading shows whether a second is needed."""
    title = title_of([*logs, *bulletins])
    notation = title.notation()
    lines, problems = rules_lines([*logs, *bulletins], title.game)
    first_named = [name for line in lines if line.file == lines[0].file for name in line.names]
    record = _read([*logs, *bulletins], title, request, first_named, {})
    ordered = _in_order(logs, record, notation)
    if ordered != list(logs):
        problems.append(_reordered(logs, ordered))
    skipped = repeats(ordered, record.events)
    named, changes = agreed_packs(lines, [source.name for source in (*ordered, *bulletins)], record, request)
    if ordered != list(logs) or skipped or named != first_named:
        record = _read([*ordered, *bulletins], title, request, named, skipped)
    if not request.names_packs and (line := _unread_rules_line(record, title, problems)):
        record.ledger.doubt(PACKS_AGREED, unread(line))
    record.findings[:0] = [*problems, *changes, *_copies(skipped)]
    record.findings += [*_missing(record), *_without_play(ordered, record, notation, skipped, bool(bulletins))]
    record.advise = partial(_with_nearest_lines, record, notation)
    return record


def _with_nearest_lines(record: Record, notation: Notation, findings: list[Finding]) -> list[Finding]:
    if not any(finding.verdict is Verdict.ERROR for finding in findings):
        return findings
    from auditor.formats.typed.nearest import with_nearest_lines

    return with_nearest_lines(findings, record, notation)


def _read(logs: Sequence[Source], title: Title, request: Request, named: list[str], skipped: Skipped) -> Record:
    notation = title.notation()
    record = Record(game=title.game, terms=request.settle(title.game, named=named), is_secret=True)
    reader, agreements = notation.reader(record), Agreements(logs)
    for source in logs:
        record.texts[source.name] = source.lines
        read_file(source, reader, record, skipped.get(source.name, set()), agreements)
    agreements.enter_in(record)
    record.turn_order = notation.turn_order(record)
    return record


def _unread_rules_line(record: Record, title: Title, misspelt: Sequence[Finding]) -> Located | None:
    """A line that may have named a pack, above the first play. A later one could not have changed the packs."""
    game, files = catalog.game(title.game), list(record.texts)
    optional = [book.name for book in game.rulebooks if book.name not in (*game.default, *game.always)]
    suspects = [Located(file=each.file, line=each.line) for each in misspelt if each.file and each.line]
    for index, event in enumerate(record.events if optional else ()):
        if isinstance(event, Unread):
            if index == 0 or any(did_you_mean(word, optional) for word in event.text.split()[:_MOST_WORDS]):
                return event
        elif event.player and not event.opens_turn:
            play = files.index(event.file), event.line or 0
            return next((each for each in suspects if (files.index(each.file), each.line or 0) < play), None)
    return None


def _in_order(logs: Sequence[Source], record: Record, notation: Notation) -> list[Source]:
    """By each file's latest turn. A file that shows none stays behind the one that it was given after."""
    order = () if notation.either_may_begin else record.turn_order
    latest: dict[str, tuple[int, int]] = {}
    for opener in turn_openers(record.events if len(logs) > 1 else ()):
        if opener.round and opener.player and opener.phase not in _BEFORE_PLAY:
            turn = opener.round, order.index(opener.player) if opener.player in order else 0
            latest[opener.file] = max(turn, latest.get(opener.file, turn))
    age = (0, 0)
    for source in logs:
        age = latest.setdefault(source.name, age)
    return sorted(logs, key=lambda source: latest[source.name])


def _reordered(given: Sequence[Source], ordered: Sequence[Source]) -> Finding:
    moved, passed = next(pair for pair in zip(ordered, given, strict=True) if pair[0] is not pair[1])
    message = f"this file is older than {passed.name}, so the files are read in the order of their turns"
    return input_finding("turn-order", Verdict.NOTICE, Where(file=moved.name), message)


def _copies(skipped: Skipped) -> Iterator[Finding]:
    for file, numbers in skipped.items():
        message = (
            f"what lines {min(numbers)} to {max(numbers)} repeat of an earlier file or message is not played again"
        )
        yield input_finding("copy", Verdict.NOTICE, Where(file=file), message)


def _missing(record: Record) -> Iterator[Finding]:
    """In a game of two sides. With more, only the replay knows which powers are still in play."""
    order = record.turn_order
    if len(order) > 2:
        return
    openers = [each for each in turn_openers(record.events) if each.round and each.player in order]
    first = {2 * (each.round or 0) + order.index(each.player or ""): each for each in reversed(openers)}
    step = 1 if len({each.player for each in openers}) == 2 else 2  # a player may hold his own side's logs alone
    for before, after in pairwise(sorted(first)):
        if absent := range(before + step, after, step):
            turns = [f"{order[half % 2]} turn {half // 2}" for half in dict.fromkeys((absent[0], absent[-1]))]
            yield missing_turns(first[after].where(), " to ".join(turns))


def _without_play(
    logs: Sequence[Source], record: Record, notation: Notation, skipped: Skipped, has_sealed_turns: bool
) -> Iterator[Finding]:
    """The agreed map may stand in a file of its own, but not in the place of a turn."""
    with_events, has_play, in_turn = set(skipped), has_sealed_turns, False
    for event in record.events:
        opens = event.opens_turn
        in_turn |= opens
        has_play |= not opens and (in_turn or isinstance(event, Unread) or notation.is_order(event))
        with_events.add(event.file)
    idle = [source for source in logs[1:] if source.name not in with_events] if has_play else logs[-1:]
    yield from (no_play(source.name) for source in idle)
