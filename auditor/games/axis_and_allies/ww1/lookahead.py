"""Looks ahead in the log, for what a turn states further down."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from auditor.games.axis_and_allies.events import Phase, Step
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.typed import Declaration
from auditor.kit import Event


class _Script:
    turns: dict[tuple[int | None, str | None], list[Event]] | None = None


def script(game: State) -> dict[tuple[int | None, str | None], list[Event]]:
    """The log's own events, by round and power."""
    kept = game.notes(_Script)
    if kept.turns is None:
        kept.turns, current = defaultdict(list), []
        for event in game.record.events:
            if isinstance(event, Step):
                playing = event.phase not in (Phase.SETUP, Phase.BID)
                current = kept.turns[event.round, event.player] if playing else []
            current.append(event)
    return kept.turns


def whole_turn(game: State) -> Sequence[Event]:
    """All that the log says of the turn in progress, what is still to come included."""
    return script(game).get((game.turn.round, game.turn.player), ())


def declared(events: Iterable[Event], topic: str) -> list[Declaration]:
    return [event for event in events if isinstance(event, Declaration) and event.topic == topic]
