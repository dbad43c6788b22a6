from collections.abc import Iterator

from auditor.catalog import TRIPLEA
from auditor.core.engine import Check
from auditor.core.findings import Finding
from auditor.core.record import Replay
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.rules.saves.telling import (
    accuse,
    at,
    named,
    shortened,
    shown,
    table,
    turns_in,
    unknown_caveat,
)
from auditor.formats.triplea.rules.saves.watched import is_watched
from auditor.formats.triplea.save.comparison import Comparison
from auditor.formats.triplea.save.gaps import Part
from auditor.formats.triplea.save.model import RULE_TOPICS, Fact, Setting, Topic

OPTION_CHANGED = TRIPLEA.rule(
    "triplea/option-changed",
    source="TripleA's game options",
    summary="options, prices and unit values stay as they were in the previous save",
    explanation="""
    Whoever loads a save can change its options on the start screen, and that leaves no line in the history. This rule
    compares two saves: the game's switches and numbers, the dice, prices, the values of units, territories, support
    and technologies, and the borders. What a trigger or a technology changed is in the history, and does not count.
    Nor do who plays a side, and the settings for mail, forums and the dice server, which are never printed.

    The finding goes to the first turn after the earlier save, since options are set as a game is loaded.
    """,
    has_examples=False,
)
_HELP = "if this was not agreed, ask for the turn to be played again from the last agreed save"


@OPTION_CHANGED.on(TripleARecord)
def compare_options(record: TripleARecord, _: Replay, check: Check) -> Iterator[Finding]:
    chain = record.chain
    if chain is None or not chain.links:
        check.not_checked("it needs two saves: the last agreed one, then the new one")
        return
    for link in chain.links:
        earlier, later = link.earlier, link.later
        rows = [
            (named(later, fact), *(shown(fact, save.snapshot.facts.get(fact)) for save in (earlier, later)))
            for fact in _changed(link)
        ]
        if earlier.map.dice_sides != later.map.dice_sides and Part.OPTIONS not in later.gaps:
            rows.insert(0, ("the sides of a die", str(earlier.map.dice_sides), str(later.map.dice_sides)))
        if rows:
            told = shortened([f"{what} was changed from {old} to {new}" for what, old, new in rows])
            yield accuse(
                check,
                at(later, next(iter(turns_in(link.news)), None)),
                f"{told} since {earlier.file}, with no event for it",
                unknown_caveat(later.changes[link.shared_changes :]),
                _HELP,
                table(("What", earlier.file, later.file), rows),
            )


def _changed(link: Comparison) -> list[Fact]:
    earlier, later = link.earlier, link.later
    before, after = earlier.snapshot.facts, later.snapshot.facts
    unshared = [*earlier.changes[link.shared_changes :], *later.changes[link.shared_changes :]]
    recorded = {change.fact for change in unshared if isinstance(change, Setting)}
    # Setting one option of an attachment can set others, so a recorded change answers for the whole attachment.
    excused = {_attachment(fact) for fact in recorded if fact.topic is Topic.VALUE and is_watched(later, fact)}
    changed = []
    for fact in sorted({fact for fact, _ in before.items() ^ after.items() if fact.topic in RULE_TOPICS}):
        old, new = before.get(fact), after.get(fact)
        if not (earlier.has_room_for(fact) and later.has_room_for(fact)):
            continue  # One engine has options that another lacks.
        if fact.topic is Topic.VALUE:
            if is_watched(later, fact) and _attachment(fact) not in excused:
                changed.append(fact)
        elif fact.topic is Topic.PRICE and None in (old, new):
            continue  # The offer came or went, which is a fact of its own.
        elif fact not in recorded and (old or None) != (new or None):
            changed.append(fact)
    return changed


def _attachment(fact: Fact) -> tuple[str, str]:
    return fact.subject, fact.detail.rpartition(".")[0]
