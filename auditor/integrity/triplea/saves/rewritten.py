from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from auditor.core.engine import Check
from auditor.core.findings import Finding
from auditor.core.record import Replay
from auditor.core.rules import rule
from auditor.integrity.triplea.saves.fights import Fight, fights_of, outcome, rolls
from auditor.integrity.triplea.saves.telling import accuse, at, engine_caveat, table, turn, unknown_caveat
from auditor.readers.triplea.record import TripleARecord
from auditor.readers.triplea.save.comparison import Comparison, Told
from auditor.readers.triplea.save.model import Line

REWRITTEN = rule(
    "triplea/history-rewritten",
    pack="triplea",
    source="TripleA's history",
    summary="a later save continues the earlier one",
    explanation="""
    Every event, die and change in the earlier save must stand in the later one, in the same order. If not, someone
    went back to an older save and played on from there. The finding shows where the two part, and both results of
    every battle that was rolled twice.

    The lines that TripleA adds when a game is loaded or a turn is posted do not count, and an undone move is no
    rewriting, since it stays in the history. Saves of different games, or in the wrong order, are an error and accuse
    nobody.
    """,
    legal=None,
    illegal=None,
)
_HELP = "unless you agreed to play this again, the earlier save stands: ask for the game to go on from it"
_NOTHING = "(nothing more)"


@REWRITTEN.on(TripleARecord)
def compare_histories(record: TripleARecord, _: Replay, check: Check) -> Iterator[Finding]:
    chain = record.chain
    if chain is None or not chain.links:
        check.not_checked("it needs two saves: the last agreed one, then the new one")
        return
    for link in chain.links:
        if not link.continues:
            yield _other_lines(link, check) if link.only_earlier else _other_changes(link, check)


def _other_lines(link: Comparison, check: Check) -> Finding:
    old, new = link.only_earlier[0], next(iter(link.only_later), None)
    rows = [("Where they part", _quoted(old), _quoted(new))]
    message = f"this save does not continue {link.earlier.file}: they part in {turn(old.entry.phase)}"
    again = _rolled_again(link)
    for fight, before, after in again:
        rows.append((f"Result of {fight.title}", outcome(before), outcome(after)))
        both = zip_longest(rolls(before), rolls(after), fillvalue="")
        rows += [(f"Roll {number}", *pair) for number, pair in enumerate(both, 1)]
    if again:
        fight, before, after = again[0]
        message += f', and {fight.title} was rolled again: first "{outcome(before)}", now "{outcome(after)}"'
        message += f" (and {len(again) - 1} more)" if len(again) > 1 else ""
    else:
        message += f', where "{rows[0][1]}" has become "{rows[0][2]}"'
    place = at(link.later, new.entry if new and new.entry.phase.step == old.entry.phase.step else old.entry)
    evidence = table(("What", link.earlier.file, link.later.file), rows)
    return replace(
        accuse(check, place, message, None, _HELP, evidence), territory=again[0][0].territory if again else None
    )


def _other_changes(link: Comparison, check: Check) -> Finding:
    entry, _ = link.unshared_changes(link.earlier)[0]
    event = entry.text.strip() or entry.phase.title
    message = (
        f'this save does not continue {link.earlier.file}: both tell of "{event}" in {turn(entry.phase)}, '
        "but the changes stored with it differ"
    )
    parted = [change for save in (link.earlier, link.later) for change in save.changes[link.shared_changes :][:1]]
    caveat = unknown_caveat(parted) or engine_caveat(link.earlier, link.later)
    evidence = table(("What", link.earlier.file, link.later.file), [("Where they part", event, event)])
    return accuse(check, at(link.later, entry), message, caveat, _HELP, evidence)


def _rolled_again(link: Comparison) -> list[tuple[Fight, list[Line], list[Line]]]:
    earlier, later = fights_of(link.earlier.history), fights_of(link.later.history)
    return [
        (fight, lines, later[fight])
        for fight, lines in earlier.items()
        if fight in later and any(old != new for old, new in zip(rolls(lines), rolls(later[fight]), strict=False))
    ]


def _quoted(told: Told | None) -> str:
    if told is None:
        return _NOTHING
    route = told.line.route
    return told.line.text.strip() + (f" by way of {', '.join(route[1:-1])}" if len(route) > 2 else "")
