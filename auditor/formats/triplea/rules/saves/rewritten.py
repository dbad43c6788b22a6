"""Saves that part from one another: where they do, the battles that differ, and what each then holds."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.events import Located
from auditor.core.evidence import Differences
from auditor.core.record import Replay
from auditor.core.remarks import Breach, Notice, Remark, Remarks
from auditor.core.wording import counted, listed
from auditor.formats.triplea import facts
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.rules.saves.fights import Fight, fights_of, outcome, rolls
from auditor.formats.triplea.rules.saves.reporting import doubt_from, table
from auditor.formats.triplea.save.comparison import Comparison, PlayLine, first_unshared
from auditor.formats.triplea.save.model import MONEY, Attribute, Line, Save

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
        place = Located(**(parting.entry.phase if parting else ruling.valid.now).where(ruling.valid.file))
        yield Notice(place, message, evidence=_side_by_side(saves))


def _rivals(link: Comparison, forks: Sequence[Comparison]) -> list[Save]:
    """All the saves that part from one another in the same phase as these two."""
    phase = link.only_earlier[0].entry.phase
    alike = (fork for fork in forks if fork.only_earlier and fork.only_earlier[0].entry.phase.is_step(phase))
    return list(dict.fromkeys(save for fork in alike for save in (fork.earlier, fork.later)))


def _other_lines(link: Comparison, rivals: Sequence[Save]) -> Remark:
    old, new = link.only_earlier[0], next(iter(link.only_later), None)
    message = f"this save does not continue {link.earlier.file}: they part in {old.entry.phase.turn}"
    territory = None
    if again := _rolled_again([link.earlier, link.later]):
        fight, (before, after) = again[0]
        message += f', and {fight.title} was rolled again: first "{outcome(before)}", now "{outcome(after)}"'
        message += f" (and {counted(len(again) - 1, 'more battle')})" if len(again) > 1 else ""
        territory = fight.territory
    else:
        message += f', where "{_quoted(old)}" has become "{_quoted(new)}"'
    place = link.later.at(new.entry if new and new.entry.phase.is_step(old.entry.phase) else old.entry)
    return Breach(place, message, _HELP, territory=territory, evidence=_side_by_side(rivals))


def _other_changes(link: Comparison) -> Remark:
    entry, _ = link.unshared_changes(link.earlier)[0]
    event = entry.text.strip() or entry.phase.title
    message = (
        f'this save does not continue {link.earlier.file}: both tell of "{event}" in {entry.phase.turn}, '
        "but the changes stored with it differ"
    )
    saves = [link.earlier, link.later]
    parted = [change for save in saves for change in save.changes[link.shared_changes :][:1]]
    evidence = _side_by_side(saves, parting=event)
    return Breach(link.later.at(entry), message, _HELP, rests_on=[doubt_from(parted)], evidence=evidence)


def _side_by_side(saves: Sequence[Save], parting: str = "") -> Differences:
    """`parting` names the event at which they part, if their lines do not show it."""
    rows = [("Where they part", *(parting or _quoted(each) for each in first_unshared(saves)))]
    for fight, versions in _rolled_again(saves):
        rows.append((f"Result of {fight.title}", *(outcome(lines) if lines else "not fought" for lines in versions)))
        each = zip_longest(*map(rolls, versions), fillvalue="")
        rows += [(f"Roll {number}", *made) for number, made in enumerate(each, 1)]
    rows.append(("Saved in", *(str(save.now) for save in saves)))
    held = [_held(save) for save in saves]
    for what in dict.fromkeys(what for each in held for what in each):
        if len(set(cells := [each.get(what, "none") for each in held])) > 1:
            rows.append((what, *cells))
    return table(("What", *(save.file for save in saves)), rows)


def _rolled_again(saves: Sequence[Save]) -> list[tuple[Fight, list[list[Line]]]]:
    """The battles whose dice differ, each with its lines in every save. One that merely goes further does not."""
    fights = [fights_of(save.history) for save in saves]
    found = []
    for fight in dict.fromkeys(fight for each in fights for fight in each):
        versions = [each.get(fight, []) for each in fights]
        if any(len(set(made) - {None}) > 1 for made in zip_longest(*map(rolls, versions))):
            found.append((fight, versions))
    return found


def _quoted(play: PlayLine | None) -> str:
    if play is None:
        return "(nothing more)"
    entry, line = play
    if line.dice:
        return f"{entry.text}: {rolls([line])[0]}"
    return line.text.strip() + (f" by way of {', '.join(line.route[1:-1])}" if len(line.route) > 2 else "")


def _held(save: Save) -> dict[str, str]:
    snapshot = save.snapshot
    held = {f"{MONEY} of {player}": str(snapshot.resources[player, MONEY]) for player in save.map.players}
    units = Counter(snapshot.owner_of(unit) for _, unit in snapshot.units)
    held |= {f"Units of {owner}": str(count) for owner, count in units.items()}
    return held | {f"Owner of {key.subject}": str(owner or "nobody") for key, owner in snapshot.about(Attribute.OWNER)}
