"""Summaries that lack steps, or file lines under the wrong one."""

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.events import Located
from auditor.core.record import Replay
from auditor.core.remarks import Missing, Notice, Remarks
from auditor.core.wording import listed
from auditor.formats.triplea.record import TripleARecord
from auditor.games.axis_and_allies import events as aa

INCOMPLETE = TRIPLEA.rule(
    "triplea/incomplete",
    source="TripleA's summary",
    summary="a summary shows every step of its turn",
    explanation="""
        A summary may stop early, as a Move Summary does, or lose steps to a careless copy or a fault in TripleA.
        What is absent cannot be audited, so the turn is unverified. TripleA also leaves out each step in which
        nothing happened, so a step counts as missing only where the rest of the turn implies it: units placed and
        none bought, a battle and no combat move, aircraft that fought and never flew home. A battle or a phase that
        is pasted with no heading is checked by itself.
        """,
    only_doubts=True,
)
MISFILED = TRIPLEA.rule(
    "triplea/moves-under-combat",
    source="TripleA's summary",
    summary="moves filed under Combat are read as non-combat moves",
    explanation="""
        After an autosave is loaded, TripleA may print the non-combat moves under the Combat heading. This is a known
        effect and breaks no rule. The moves are audited as non-combat moves.
        """,
)

_HELP = "ask for the whole Turn Summary, or for the save"


@INCOMPLETE.on(TripleARecord)
def report_missing_steps(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    for post in record.posts:
        if not any(section.name for section in post.sections) and record.chain is None:
            place = Located(**post.where(post.start))
            yield Missing(place, "incomplete summary: it shows no step of the turn", help=_HELP)
    audited = set(record.events) if record.posts else set()  # a save may tell the turn in the summary's place
    for post in record.posts:
        excerpts = [section for section in post.sections if not section.headed and section.events[-1] in audited]
        if excerpts:
            message = "incomplete summary: these lines have no heading, so only what they show by themselves is audited"
            yield Missing(Located(**excerpts[0].where()), message, help=_HELP)
    for step, missing, stops_in in record.shortfalls:
        if step in audited:
            problems = [f"lacks {listed(missing)}"] if missing else []
            problems += [f"stops in {stops_in}"] if stops_in else []
            message = f"incomplete summary: the turn of {step.player} {' and '.join(problems)}"
            yield Missing(step, f"{message}, so part of it is not audited", help=_HELP)


@MISFILED.on(aa.Note)
def explain_misfiled_moves(note: aa.Note, _: Replay, check: Check) -> Remarks:
    if note.topic == "misfiled_moves":
        yield Notice(note, "moves under Combat are a known effect of loading an autosave; read as non-combat moves")
