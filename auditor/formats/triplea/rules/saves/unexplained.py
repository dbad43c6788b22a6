from collections.abc import Iterable, Sequence

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.events import Located
from auditor.core.ledger import Doubt
from auditor.core.record import Replay
from auditor.core.remarks import Breach, Missing, Remark, Remarks
from auditor.formats.triplea import facts
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.rules.saves.differences import Difference, table_of
from auditor.formats.triplea.rules.saves.recorded import Unlabelled, unlabelled
from auditor.formats.triplea.rules.saves.reporting import at_most, doubt_from, shortened, turns_in, unknown_classes
from auditor.formats.triplea.rules.saves.silent import Drift, drift_between, drift_from_setup
from auditor.formats.triplea.save.balances import hidden_shortfalls, slips
from auditor.formats.triplea.save.model import MONEY, Entry, Save
from auditor.formats.triplea.save.parts import Part

UNEXPLAINED = TRIPLEA.rule(
    "triplea/unexplained-change",
    source="TripleA's history",
    summary="every change to units, money, ownership, damage and technology is told in the history",
    explanation="""
    A save holds the position, and beside each event of its history the changes that the event made. Played forward
    from the previous save, or from the map's set-up if you give --map, those changes must lead to the position
    exactly. Each recorded change must also be one that an event of its phase tells of, and the balances that the
    history states must follow from the payments. These last two need only the one save.

    An unrecorded change carries no date. It is pinned on the last turn, up to the first event that shows it, of the
    power that gains by it; the message gives the span of turns if there are several.

    Changes made in edit mode are told in the history, and are reported by triplea/edit instead.
    """,
)
_PARTS = (Part.UNITS, Part.UNIT_OWNERS, Part.DAMAGE, Part.OWNERS, Part.MONEY, Part.TECHS, Part.RELATIONSHIPS)
_HELP = "ask for the turn to be played again from the last agreed save; an agreed correction belongs in edit mode"


@UNEXPLAINED.on(TripleARecord, needs=[facts.SAVE])
def changes_without_events(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    for save, entries in record.saves.stretches():
        yield from _unknown_changes(save, entries)
        for found in at_most(unlabelled(save, entries), check):
            yield _unlabelled(save, found)


@UNEXPLAINED.on(TripleARecord, needs=[facts.SAVE, facts.FIRST_SAVE, facts.MAP_SETUP])
def changes_since_the_setup(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    save, setup = record.saves.first, record.saves.map.setup if record.saves.map else None
    assert setup
    drifts = drift_from_setup(save, setup)
    yield from _pinned(drifts, save, save.history, "since the map's set-up", doubt_from(save.changes), check)


@UNEXPLAINED.on(TripleARecord, needs=[facts.SAVE, facts.FIRST_SAVE])
def money_between_balances(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    if not check.ledger.lacks(facts.MAP_SETUP):  # against the set-up, this money shows too
        return
    save = record.saves.first
    shortfalls, doubt = hidden_shortfalls(save), doubt_from(save.changes)
    for slip in at_most((slip for slip in slips(save) if not 0 < slip.amount <= shortfalls[slip.player]), check):
        drift = Drift(Difference.of_resource(slip.player, MONEY, slip.amount), slip.player, slip.amount > 0, slip.by)
        window = save.history[save.history.index(slip.after) :]
        yield from _pinned([drift], save, window, f'since "{slip.after.text}"', doubt, check)


@UNEXPLAINED.on(TripleARecord, needs=[facts.SAVE])
def changes_between_saves(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    for link in record.saves.links:
        earlier, later, shared = link.earlier, link.later, link.shared_changes
        doubt = doubt_from([*earlier.changes[shared:], *later.changes[shared:]])
        yield from _pinned(drift_between(link), later, link.news, f"since {earlier.file}", doubt, check)


def _unknown_changes(save: Save, entries: Sequence[Entry]) -> Remarks:
    help = "look at this event in TripleA's history; a newer auditor may know the change"
    for entry in entries:
        for name in unknown_classes(entry.changes):
            message = f"TripleA {save.engine.label} recorded a change of a kind that cannot be read, {name}"
            yield Missing(save.at(entry), f"{message}, so what it did is not checked", help, once=name)


def _unlabelled(save: Save, found: Unlabelled) -> Remark:
    entry = found.entry
    doubt = doubt_from(entry.changes)
    if found.strange_line:
        doubt = Doubt(f'the event "{found.strange_line}" is not understood, and may explain it')
    place = f'after "{entry.text.strip()}"' if entry.lines else f"at the start of {entry.phase.title or 'the round'}"
    message = f"the save records a change that no event explains, {place}: {shortened(found.differences)}"
    return _breach(save.at(_acting(save, entry, found.differences)), message, found.differences, doubt)


def _acting(save: Save, entry: Entry, differences: Sequence[Difference]) -> Entry:
    """A phase with no event is dropped from the history, which leaves its changes at the end of the turn before."""
    rest = save.history[save.history.index(entry) + 1 :]
    if rest and rest[0].phase is entry.phase:
        return entry
    following = rest[0].phase if rest else save.now
    gains = any(found.how.startswith("+") and f" of {following.player}" in found.what for found in differences)
    if following.player not in (None, entry.phase.player) and (gains or entry.is_load):
        return rest[0] if rest else Entry(following, entry.number)
    return entry


def _pinned(
    drifts: Iterable[Drift], save: Save, entries: Sequence[Entry], since: str, doubt: Doubt | None, check: Check
) -> Remarks:
    """One finding for each turn that is suspected."""
    by_turn: dict[Entry | None, tuple[list[Difference], list[Entry]]] = {}
    parts = {part for part in _PARTS if check.knows(part.fact)}
    for drift in at_most((drift for drift in drifts if drift.difference.part in parts), check):
        turns = turns_in(entries, drift.by)
        suspects = [first for first in turns if (first.phase.player == drift.player) == drift.gain] or turns
        differences, span = by_turn.setdefault(suspects[-1] if suspects else None, ([], []))
        differences.append(drift.difference)
        span += turns[len(span) :]
    for suspect, (differences, span) in by_turn.items():
        message = f"the position has changed {since} in a way that the history does not account for"
        message += f": {shortened(differences)}"
        if len(span) > 1:
            message += f" (at some point from {span[0].phase.turn} to {span[-1].phase.turn})"
        yield _breach(save.at(suspect), message, differences, doubt)


def _breach(place: Located, message: str, found: Sequence[Difference], doubt: Doubt | None) -> Remark:
    territory = next((each.territory for each in found if each.territory), None)
    return Breach(place, message, _HELP, rests_on=[doubt], territory=territory, evidence=table_of(found))
