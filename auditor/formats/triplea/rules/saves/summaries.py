from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.events import Event, Unread
from auditor.core.evidence import Differences
from auditor.core.ledger import Doubt
from auditor.core.record import Replay
from auditor.core.remarks import Breach, Remarks
from auditor.core.wording import listed
from auditor.formats.triplea import facts
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.rules.saves.reporting import table
from auditor.formats.triplea.save.parts import Part
from auditor.games.axis_and_allies import events as aa

SUMMARY_DIFFERS = TRIPLEA.rule(
    "triplea/summary-differs",
    source="TripleA's turn summary",
    summary="a summary says nothing that its save does not",
    explanation="""
    A summary is a printout of the save's history, and anyone can alter it before posting. Given both, every purchase,
    move, roll, loss, placement and income in the summary must be in the save, with the same numbers.

    A summary may leave things out, as TripleA's brief form does. That hides nothing here, because it is the save's
    events that are audited.
    """,
)
_HELP = "the save is what counts; ask for the summary to be posted again from it"
_UNCOMPARED = (aa.Step, aa.Gap, aa.Note, aa.Treasury, Unread)
# Where an event stands and how it is worded, and what a summary's reader can only infer.
_IGNORED = {"file", "line", "column", "event", "round", "phase", "spots", "description", "change", "cause", "side"}
_ROUNDING = 0.0051


@SUMMARY_DIFFERS.on(TripleARecord, needs=[facts.SUMMARY_OF_SAVE])
def compare_summaries(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    saved: defaultdict[tuple[int | None, type], list[Event]] = defaultdict(list)
    for event in record.events:
        if event.line is None:
            saved[event.round, type(event)].append(event)
    for post, retold in zip(record.posts, record.retold, strict=True):
        # Posts overlap, so each is matched against the whole save afresh.
        unused = {key: list(events) for key, events in saved.items()}
        claims = [event for event in retold if not isinstance(event, _UNCOMPARED)]
        unmatched = [claim for claim in claims if not any(_take(pool, claim) for pool in _pools(unused, claim))]
        doubt = None if post.sections[0].headed else Doubt("a text with no heading may be of another turn")
        for claim in unmatched:
            message, evidence = _difference(claim, unused.get((claim.round, type(claim)), []), record.saves.last.file)
            rests_on = (doubt, facts.HISTORY.of(claim.round), Part.MOVES.fact, Part.UNIT_OWNERS.fact)
            yield Breach(claim, message, _HELP, rests_on=rests_on, once=(claim.file, claim.line), evidence=evidence)


def _pools(unused: dict[tuple[int | None, type], list[Event]], claim: Event) -> Iterator[list[Event]]:
    """The events that a claim may tell of. A bloodless win is printed in the next result, even rounds later."""
    yield unused.get((claim.round, type(claim)), [])
    if isinstance(claim, aa.Capture | aa.Result) and _may_be_held_back(claim):
        for (game_round, kind), events in unused.items():
            if kind is type(claim) and (game_round or 0) < (claim.round or 0):
                yield events


def _may_be_held_back(claim: aa.Capture | aa.Result) -> bool:
    return claim.phase == aa.Phase.COMBAT if isinstance(claim, aa.Capture) else not claim.territory


def _take(events: list[Event], claim: Event) -> bool:
    match = next((event for event in events if not _conflicts(claim, event)), None)
    if match:
        events.remove(match)
    return match is not None


def _conflicts(claim: Event, event: Event) -> list[tuple[str, Any, Any]]:
    """The fields that both give, and on which they disagree."""
    # A summary says that the winner took a territory, even where it went back to an ally, and it may
    # print a win in another power's turn.
    skipped = _IGNORED | {"player"} if isinstance(claim, aa.Capture | aa.Result) else _IGNORED
    names = (field.name for field in fields(claim) if field.name not in skipped)
    pairs = ((name, getattr(claim, name), getattr(event, name)) for name in names)
    return [(name, said, held) for name, said, held in pairs if None not in (said, held) and not _same(said, held)]


def _same(said: Any, held: Any) -> bool:
    return abs(said - held) < _ROUNDING if isinstance(said, float) else bool(said == held or said == "")


def _difference(claim: Event, candidates: Sequence[Event], save: str) -> tuple[str, Differences]:
    kind = claim.kind.replace("_", " ")
    near = [found for event in candidates if not _elsewhere(found := _conflicts(claim, event))]
    rows = [(name.replace("_", " "), _shown(said), _shown(held)) for name, said, held in min(near, key=len, default=[])]
    if rows:
        details = listed(f"{what} {said} where the save has {held}" for what, said, held in rows)
        message = f"this {kind} is not as in {save}: the summary has {details}"
    else:
        message = f"the summary tells of this {kind}, and {save} does not"
        rows = [(kind, "told", "absent")]
    return message, table(("What", claim.file, save), rows)


def _elsewhere(conflicts: Sequence[tuple[str, Any, Any]]) -> bool:
    """Whether two events are too unlike to be versions of one."""
    names = {name for name, _, _ in conflicts}
    return "player" in names or "territory" in names or len(names & {"origin", "destination", "units"}) > 1


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        parts = (f"{_shown(n)} of {name}" if isinstance(n, dict) else f"{n} {name}" for name, n in value.items())
        return listed(parts) or "nothing"
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
