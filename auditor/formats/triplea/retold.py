"""Sorts the steps of summaries into those that a save holds too, and those that come after it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from auditor.core.events import Event
from auditor.formats.triplea.save.model import Save
from auditor.formats.triplea.summary.posts import Section
from auditor.games.axis_and_allies.events import Income, Lineup, Move, Phase, Placement, Purchase, Step

_DISTINCTIVE = (Purchase, Move, Lineup, Placement, Income)


def split(section: Section, save: Save, saved: Sequence[Event]) -> tuple[list[Event], list[Event]]:
    """A section's events that the save must hold too, and those that go beyond it."""
    now, events = save.now, section.events
    if not section.headed:
        found = _counterpart(saved, events)
        return (_in_round(events, found.round), []) if found else ([], events)
    if section.round is None:  # An excerpt with no heading for its round is taken for the turn in which the save ends.
        if section.player != now.player:
            return [], events
        events = _in_round(events, now.round)
    moment = (section.round or now.round, _step(section, save))
    end = (now.round, next(index for index, step in enumerate(save.map.steps) if step.name == now.step))
    if moment > end:
        return [], events
    if moment < end or now.kind is Phase.INCOME:
        return events, []
    # The save was made during this step, and the summary may go on from there.
    numbers = {entry.number for entry in save.history if entry.phase.is_step(now)}
    held = Counter(type(event) for event in saved if event.event in numbers)
    held[Step] = 1
    covered: list[Event] = []
    beyond: list[Event] = []
    for event in events:
        held[type(event)] -= 1
        (covered if held[type(event)] >= 0 else beyond).append(event)
    return covered, beyond


def _in_round(events: Sequence[Event], game_round: int | None) -> list[Event]:
    return [replace(event, round=game_round) for event in events]


def _counterpart(saved: Sequence[Event], excerpt: Sequence[Event]) -> Event | None:
    """The save's latest event with the same units in the same place as the first of an excerpt's that has any."""
    first = next((event for event in excerpt if isinstance(event, _DISTINCTIVE)), None)
    alike = (event for event in reversed(saved) if type(event) is type(first))
    return next((event for event in alike if _marks(event) == _marks(first)), None)


def _marks(event: Event | None) -> list[object]:
    return [getattr(event, name, None) for name in ("territory", "origin", "destination", "units", "forces", "balance")]


def _step(section: Section, save: Save) -> int:
    """Its place in the sequence of play: the first step with its heading, or else its player's first."""
    own = [(index, step) for index, step in enumerate(save.map.steps) if step.player == section.player]
    named = [index for index, step in own if step.display == section.name]
    played = [index for index, step in own if "Bid" not in step.delegate]
    return next(iter(named or (played if section.player else [])), 0)
