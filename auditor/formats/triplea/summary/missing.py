"""Finds the steps that a summary lacks.

TripleA leaves out any step in which nothing happened, so an absent step proves nothing. It counts as missing only
where the rest of the turn shows that something must have happened in it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from auditor.core.events import Event, Unread
from auditor.formats.triplea.summary.history import phase_of
from auditor.formats.triplea.summary.posts import Section
from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.editions import Edition
from auditor.games.axis_and_allies.events import Phase

E = TypeVar("E", bound=Event)

_STEPS = {
    Phase.PURCHASE: "Purchase Units",
    Phase.COMBAT_MOVE: "Combat Move",
    Phase.COMBAT: "Combat",
    Phase.NONCOMBAT_MOVE: "Non Combat Move",
    Phase.PLACEMENT: "Place Units",
    Phase.INCOME: "its income",
}
_AIRCRAFT = re.compile("fighter|bomber", re.IGNORECASE)
_CHEAPEST_UNIT = 3  # with less money than this, TripleA skips the purchase


class Shortfall(NamedTuple):
    """What one turn lacks."""

    step: Event  # where to say so
    missing: list[str]
    stops_in: str | None


@dataclass
class Turn:
    player: str
    sections: list[Section]

    @property
    def ends_post(self) -> bool:
        return self.sections[-1] is self.sections[-1].post.sections[-1]

    def has(self, phase: Phase) -> bool:
        return any(event.phase == phase for event in self.of(aa.Step))

    def of(self, kind: type[E], phase: Phase | None = None) -> list[E]:
        events = (e.change if isinstance(e, aa.Edit) else e for section in self.sections for e in section.events)
        return [event for event in events if isinstance(event, kind) and phase in (None, event.phase)]


def mark_missing_steps(history: Sequence[Section], edition: Edition | None) -> list[Shortfall]:
    """Put a Gap wherever a step is missing, so that the replay accuses nobody for it. None is an unknown edition."""
    shortfalls = []
    for turn in _turns(history):
        # A step with a name of the map's own may be any of them, and so may a line that could not be read.
        unsure = turn.of(Unread) or any(section.lines and phase_of(section.name) is None for section in turn.sections)
        missing = [] if unsure else list(_implied(turn, edition))
        if _lacks_its_head(turn):
            missing = sorted({*missing, Phase.COMBAT_MOVE}, key=list(_STEPS).index)
        stops = turn.ends_post and turn.sections[-1].post.breaks_off
        if missing or stops:
            at = turn.sections[-1 if stops else 0]
            shortfalls.append(Shortfall(at.events[0], [_STEPS[phase] for phase in missing], at.name if stops else None))
        for phase in missing:
            if phase is not Phase.PURCHASE:  # the replay copes with that, and keeps the position
                _mark(turn, phase)
        if edition and edition.global_rules and _is_second_half(turn):
            reason = "the British turn begins in the post of UK_Pacific; add it"
            turn.sections[0].events.insert(0, aa.Gap(reason=reason, **turn.sections[0].events[0].where()))
    _set_apart(history)
    return shortfalls


def _set_apart(history: Sequence[Section]) -> None:
    """A step of no stated round need not be the game's first, and one with no heading need not follow on any other."""
    for index, section in enumerate(history):
        follows_excerpt = index and not history[index - 1].headed
        if follows_excerpt or not section.headed or (not index and section.round is None and section.events):
            reason = "the text does not say where in the game it belongs; add the whole summary"
            section.events.insert(0, aa.Gap(reason=reason, **section.where()))


def _turns(history: Sequence[Section]) -> list[Turn]:
    turns: dict[tuple[int | None, str], Turn] = {}
    for section in history:
        if section.player and section.headed:
            turns.setdefault((section.round, section.player), Turn(section.player, [])).sections.append(section)
    return list(turns.values())


def _lacks_its_head(turn: Turn) -> bool:
    """Whether the copy begins below the round's heading and after the combat move, so that anything may be cut off."""
    first, post = turn.sections[0], turn.sections[-1].post
    late = first.phase in (Phase.COMBAT, Phase.NONCOMBAT_MOVE, Phase.PLACEMENT, Phase.INCOME)
    return late and first.round is None and first is post.sections[0] and post.kind is None


def _is_second_half(turn: Turn) -> bool:
    """The purchase of UK_Pacific splits the British turn, and the first half may hold edits."""
    return turn.player == "British" and not turn.has(Phase.PURCHASE) and bool(turn.of(aa.Placement, Phase.PLACEMENT))


def _mark(turn: Turn, phase: Phase) -> None:
    later = list(_STEPS)[list(_STEPS).index(phase) + 1 :]
    following = next((section for section in turn.sections if section.phase in later), None)
    events = (following or turn.sections[-1]).events
    gap = aa.Gap(reason=f"the turn of {turn.player} lacks {_STEPS[phase]}", **events[0].where())
    events.insert(0 if following else len(events), gap)


def _implied(turn: Turn, edition: Edition | None) -> Iterator[Phase]:
    """The absent steps that the turn's other lines call for."""
    ended = turn.has(Phase.INCOME)
    # These powers' steps interleave with another's, so that a post of their own holds only some of them.
    shares = turn.player in ("Chinese", "UK_Pacific") or (
        turn.player == "British" and (not edition or edition.global_rules)
    )
    if not turn.has(Phase.PURCHASE) and not shares and _could_buy(turn):
        yield Phase.PURCHASE
    stood_already = any(" creates battle in " in note.text for note in turn.of(aa.Note))
    if turn.of(aa.Lineup) and not turn.has(Phase.COMBAT_MOVE) and not stood_already:
        yield Phase.COMBAT_MOVE
    if not turn.has(Phase.COMBAT) and _aircraft_attacked(turn):
        yield Phase.COMBAT
    flies_home = not edition or edition.noncombat_phase
    if ended and not turn.has(Phase.NONCOMBAT_MOVE) and flies_home and _aircraft_survived(turn):
        yield Phase.NONCOMBAT_MOVE
    bought = any(purchase.units for purchase in turn.of(aa.Purchase, Phase.PURCHASE))
    loses_unplaced = edition and edition.must_place
    may_keep = not loses_unplaced and (turn.has(Phase.NONCOMBAT_MOVE) or turn.has(Phase.COMBAT_MOVE))
    if ended and bought and not turn.has(Phase.PLACEMENT) and not may_keep:
        yield Phase.PLACEMENT
    if bought and turn.has(Phase.PLACEMENT) and not turn.of(aa.Income) and not shares and (ended or not turn.ends_post):
        yield Phase.INCOME


def _could_buy(turn: Turn) -> bool:
    incomes = [income for income in turn.of(aa.Income) if income.balance is not None]
    windfall = any(payment.to == turn.player for payment in turn.of(aa.Payment)) or turn.of(aa.Treasury)
    held = (incomes[0].balance or 0) - incomes[0].amount if incomes and not windfall else 0
    placed = turn.of(aa.Placement, Phase.PLACEMENT) and not turn.of(aa.Grant)
    return held >= _CHEAPEST_UNIT or bool(placed) or (bool(incomes) and len(turn.sections) == 1)


def _flies(units: aa.Units | None) -> bool:
    """Aircraft with a carrier may be its cargo, or may land on it."""
    names = list(units or ())
    return any(_AIRCRAFT.search(name) for name in names) and not any("carrier" in name.lower() for name in names)


def _aircraft_attacked(turn: Turn) -> bool:
    """Aircraft flew somewhere in the combat move and left it again, though nothing was taken there."""
    targets = {move.destination for move in turn.of(aa.Move, Phase.COMBAT_MOVE) if _flies(move.units)}
    targets -= {capture.territory for capture in turn.of(aa.Capture)}
    return any(move.origin in targets and _flies(move.units) for move in turn.of(aa.Move, Phase.NONCOMBAT_MOVE))


def _aircraft_survived(turn: Turn) -> bool:
    taken = {capture.territory for capture in turn.of(aa.Capture)}
    return any(
        end.winner == turn.player and end.territory in taken and _flies(end.survivors) for end in turn.of(aa.Result)
    )
