"""A log that takes over in the middle of the one before it."""

from auditor.catalog import VASSAL
from auditor.core.check import Check
from auditor.core.events import Located
from auditor.core.ledger import Doubt
from auditor.core.record import Replay
from auditor.core.remarks import Notice, Query, Remarks
from auditor.formats.vassal.record import VassalRecord
from auditor.formats.vassal.rules.dice import rolls_text

INTERRUPTED = VASSAL.rule(
    "vassal/interrupted",
    source="fair play",
    summary="a log may be stopped midway to react, but dice that were seen stand",
    explanation="""
    The defender steps through the attacker's log, stops where he wants to react, and records his own. That is fair
    play, so a notice names the step. The steps after it are dropped, and no rule judges them.

    Whoever stops a log can have stepped on first and seen its dice, so it is a ruling where a roll is dropped. If the
    later log replays none of the earlier, only the pieces show where it starts; a roll made while they stood so may or
    may not have been dropped, which is unverified.
    """,
    has_examples=False,
)
_HELP = "agree whether the dice stand when play reaches that point again"


@INTERRUPTED.on(VassalRecord)
def name_the_step(record: VassalRecord, replay: Replay, check: Check) -> Remarks:
    for earlier, later, step, steps, dropped_rolls, doubtful_rolls in record.interruptions:
        at, message = Located(file=later), f"this log interrupts {earlier} after step {step} of {steps}"
        if rolls := dropped_rolls or doubtful_rolls:
            doubt = None if dropped_rolls else Doubt("the pieces stood alike before and after that roll")
            message += f"{' or sooner' if doubt else ''}, which throws away the roll of {rolls_text(rolls)}"
            yield Query(at, message, _HELP, rests_on=[doubt])
        else:
            yield Notice(at, f"{message}; the steps after it are dropped, and hold no dice")
