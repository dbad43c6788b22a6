from collections.abc import Sequence

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.events import Located
from auditor.core.record import Replay
from auditor.core.remarks import Breach, Notice, Remark, Remarks
from auditor.core.wording import counted, listed
from auditor.formats.triplea import facts
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.rules.saves.branches import quoted, rolled_again, side_by_side
from auditor.formats.triplea.rules.saves.fights import outcome
from auditor.formats.triplea.rules.saves.reporting import at, doubt_from, turn
from auditor.formats.triplea.save.comparison import Comparison, first_unshared
from auditor.formats.triplea.save.model import Save
from auditor.formats.triplea.save.places import where

REWRITTEN = TRIPLEA.rule(
    "triplea/history-rewritten",
    source="TripleA's history",
    summary="a later save continues the earlier one",
    explanation="""
    Every event, die and change in the earlier save must stand in the later one, in the same order. If not, someone
    went back to an older save and played on from there. The finding shows where the two part, and both results of
    every battle that was rolled twice.

    The lines that TripleA adds when a game is loaded or a turn is posted do not count, and an undone move is no
    rewriting, since it stays in the history. Saves of different games, or in the wrong order, are an error and accuse
    nobody.

    A judge settles which of several competing saves counts with a waiver that names its `branch`. The others are then
    left out, and a notice shows them.
    """,
    has_examples=False,
)
_HELP = "unless you agreed to play this again, the earlier save stands: ask for the game to go on from it"


@REWRITTEN.on(TripleARecord, needs=[facts.SECOND_SAVE])
def compare_histories(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    forks = [link for link in record.saves.links if not link.continues]
    for link in forks:
        yield _other_lines(link, _rivals(link, forks)) if link.only_earlier else _other_changes(link)


@REWRITTEN.on(TripleARecord)
def show_branches_set_aside(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    for ruling in record.chain.rulings if record.chain else ():
        saves = [ruling.valid, *ruling.set_aside]
        parting = first_unshared(saves)[0]
        others = listed(save.file for save in ruling.set_aside)
        message = f"{ruling.valid.file} is the valid branch, so the audit leaves out {others}: {ruling.grounds}"
        # With no event's number, since the notice must show even if it lies in the part that is agreed.
        place = Located(**where(ruling.valid.file, parting.entry.phase if parting else ruling.valid.now))
        yield Notice(place, message, evidence=side_by_side(saves))


def _rivals(link: Comparison, forks: Sequence[Comparison]) -> list[Save]:
    """All the saves that part from one another in the same phase as these two."""
    phase = link.only_earlier[0].entry.phase
    alike = (fork for fork in forks if fork.only_earlier and fork.only_earlier[0].entry.phase.is_step(phase))
    return list(dict.fromkeys(save for fork in alike for save in (fork.earlier, fork.later)))


def _other_lines(link: Comparison, rivals: Sequence[Save]) -> Remark:
    old, new = link.only_earlier[0], next(iter(link.only_later), None)
    message = f"this save does not continue {link.earlier.file}: they part in {turn(old.entry.phase)}"
    territory = None
    if again := rolled_again([link.earlier, link.later]):
        fight, (before, after) = again[0]
        message += f', and {fight.title} was rolled again: first "{outcome(before)}", now "{outcome(after)}"'
        message += f" (and {counted(len(again) - 1, 'more battle')})" if len(again) > 1 else ""
        territory = fight.territory
    else:
        message += f', where "{quoted(old)}" has become "{quoted(new)}"'
    place = at(link.later, new.entry if new and new.entry.phase.is_step(old.entry.phase) else old.entry)
    return Breach(place, message, _HELP, territory=territory, evidence=side_by_side(rivals))


def _other_changes(link: Comparison) -> Remark:
    entry, _ = link.unshared_changes(link.earlier)[0]
    event = entry.text.strip() or entry.phase.title
    message = (
        f'this save does not continue {link.earlier.file}: both tell of "{event}" in {turn(entry.phase)}, '
        "but the changes stored with it differ"
    )
    saves = [link.earlier, link.later]
    parted = [change for save in saves for change in save.changes[link.shared_changes :][:1]]
    evidence = side_by_side(saves, parting=event)
    return Breach(at(link.later, entry), message, _HELP, rests_on=[doubt_from(parted)], evidence=evidence)
