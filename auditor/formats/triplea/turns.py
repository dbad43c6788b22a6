"""Which powers have played. A save made at the start of a turn names a power that has not."""

from collections.abc import Iterable

from auditor.core.events import Event, Unread
from auditor.games.axis_and_allies import events as aa

Turn = tuple[int | None, str | None]  # round and player

_ACTS = (aa.Purchase, aa.Research, aa.Move, aa.Fight, aa.Placement, aa.Payment, Unread)


def turns_played(events: Iterable[Event]) -> list[Turn]:
    """In their order. A bid is no turn; nor is what the engine, or an edit, does as a turn opens."""
    turns: dict[Turn, None] = {}
    step: Event | None = None
    for event in events:
        if isinstance(event, aa.Step):
            step = event
        elif step and step.player and step.phase not in (aa.Phase.SETUP, aa.Phase.BID) and _is_act(event):
            turns[step.round, step.player] = None
    return list(turns)


def _is_act(event: Event) -> bool:
    if isinstance(event, aa.Edit):
        return isinstance(event.change, aa.Purchase | aa.Fight | aa.Placement | aa.Income)
    return isinstance(event, _ACTS) or (isinstance(event, aa.Income) and event.phase == aa.Phase.INCOME)
