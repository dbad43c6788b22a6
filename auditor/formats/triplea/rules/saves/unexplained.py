from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from auditor.catalog import TRIPLEA
from auditor.core.engine import Check
from auditor.core.findings import Finding, Verdict
from auditor.core.record import Replay
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.rules.saves.recorded import Unlabelled, unlabelled
from auditor.formats.triplea.rules.saves.silent import Drift, drift_between, drift_from_setup
from auditor.formats.triplea.rules.saves.telling import (
    Caveat,
    Difference,
    accuse,
    at,
    at_most,
    resource_difference,
    shortened,
    table_of,
    turn,
    turns_in,
    unknown_caveat,
    unknown_classes,
)
from auditor.formats.triplea.save.balances import hidden_shortfalls, slips
from auditor.formats.triplea.save.chain import Chain, Stretch
from auditor.formats.triplea.save.model import MONEY, Entry, Save
from auditor.games.axis_and_allies.board import Board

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
    has_examples=False,
)
_HELP = "ask for the turn to be played again from the last agreed save; an agreed correction belongs in edit mode"


@UNEXPLAINED.on(TripleARecord)
def changes_without_events(record: TripleARecord, _: Replay, check: Check) -> Iterator[Finding]:
    chain = record.chain
    for save, entries in chain.stretches() if chain else ():
        yield from _unknown_changes(Stretch(save, entries), check)
        for found in at_most(unlabelled(save, entries), check):
            yield _unlabelled(save, found, check)


@UNEXPLAINED.on(TripleARecord)
def changes_without_records(record: TripleARecord, _: Replay, check: Check) -> Iterator[Finding]:
    chain = record.chain
    if chain is None:
        check.not_checked("it needs the save, and the one before it")
        return
    if not chain.first_accepted:
        yield from _first_save(chain, check)
    else:
        check.not_checked(f"all that {chain.saves[0].file} holds is taken as agreed; --all checks that too")
    for link in chain.links:
        earlier, later, shared = link.earlier, link.later, link.shared_changes
        caveat = unknown_caveat([*earlier.changes[shared:], *later.changes[shared:]])
        yield from _pinned(drift_between(link), Stretch(later, link.news), f"since {earlier.file}", caveat, check)


def _first_save(chain: Chain, check: Check) -> Iterator[Finding]:
    save, board = chain.saves[0], chain.map
    caveat = unknown_caveat(save.changes)
    if board and board.setup:
        drifts = drift_from_setup(save, board.setup)
        caveat = caveat or _version_caveat(chain.board, board)
        yield from _pinned(drifts, Stretch(save, save.history), "since the map's set-up", caveat, check)
        return
    check.not_checked(f"units slipped into {save.file} with no record show only against the save before it, or --map")
    shortfalls = hidden_shortfalls(save)
    for slip in at_most((slip for slip in slips(save) if not 0 < slip.amount <= shortfalls[slip.player]), check):
        drift = Drift(resource_difference(slip.player, MONEY, slip.amount), slip.player, slip.amount > 0, slip.by)
        window = Stretch(save, save.history[save.history.index(slip.after) :])
        yield from _pinned([drift], window, f'since "{slip.after.text}"', caveat, check)


def _version_caveat(saved: Board, board: Board) -> Caveat | None:
    if not saved.version:  # which no save of 2.7 or later states, so the map's rules must tell
        is_same = (saved.territories, saved.price_lists) == (board.territories, board.price_lists)
        reason = "the save's territories or prices are not those of --map, whose set-up may differ too"
        return None if is_same else Caveat(Verdict.RULING, reason)
    ours, theirs = (version.split(".") for version in (saved.version, board.version))
    while ours[-1:] == ["0"]:
        ours.pop()
    if theirs[: len(ours)] == ours and set(theirs[len(ours) :]) <= {"0"}:
        return None
    reason = f"the save is of version {saved.version} of the map, and --map is version {board.version}"
    return Caveat(Verdict.RULING, f"{reason}, whose set-up may differ")


def _unknown_changes(stretch: Stretch, check: Check) -> Iterator[Finding]:
    for entry in stretch.entries:
        for name in unknown_classes(entry.changes):
            if check.first_time(name):
                message = f"TripleA {stretch.save.engine.label} recorded a change of a kind that cannot be read, {name}"
                help = "look at this event in TripleA's history; a newer auditor may know the change"
                yield check.unverified(at(stretch.save, entry), f"{message}, so what it did is not checked", help=help)


def _unlabelled(save: Save, found: Unlabelled, check: Check) -> Finding:
    entry = found.entry
    caveat = unknown_caveat(entry.changes)
    if found.strange_line:
        caveat = Caveat(Verdict.UNVERIFIED, f'the event "{found.strange_line}" is not understood, and may explain it')
    place = f'after "{entry.text.strip()}"' if entry.lines else f"at the start of {entry.phase.title or 'the round'}"
    message = f"the save records a change that no event explains, {place}: {shortened(found.differences)}"
    return _accusation(check, save, _acting(save, entry, found.differences), message, found.differences, caveat)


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
    drifts: Iterable[Drift], stretch: Stretch, since: str, caveat: Caveat | None, check: Check
) -> Iterator[Finding]:
    """One finding for each turn that is suspected."""
    by_turn: dict[Entry | None, tuple[list[Difference], list[Entry]]] = {}
    for drift in at_most((drift for drift in drifts if drift.difference.part not in stretch.save.gaps), check):
        turns = turns_in(stretch.entries, drift.by)
        suspects = [first for first in turns if (first.phase.player == drift.player) == drift.gain] or turns
        differences, span = by_turn.setdefault(suspects[-1] if suspects else None, ([], []))
        differences.append(drift.difference)
        span += turns[len(span) :]
    for suspect, (differences, span) in by_turn.items():
        message = f"the position has changed {since} in a way that the history does not account for"
        message += f": {shortened(differences)}"
        if len(span) > 1:
            message += f" (at some point from {turn(span[0].phase)} to {turn(span[-1].phase)})"
        yield _accusation(check, stretch.save, suspect, message, differences, caveat)


def _accusation(
    check: Check, save: Save, entry: Entry | None, message: str, found: list[Difference], caveat: Caveat | None
) -> Finding:
    finding = accuse(check, at(save, entry), message, caveat, _HELP, table_of(found))
    return replace(finding, territory=next((each.territory for each in found if each.territory), None))
