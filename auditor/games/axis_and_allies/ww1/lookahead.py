"""Finds what a turn states further down."""

from collections.abc import Iterable, Sequence

from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.kit import Event


def whole_turn(game: State) -> Sequence[Event]:
    """All that the log says of the turn in progress, what is still to come included."""
    return game.ahead.turns.get((game.turn.round, game.turn.player), ())


def declared(events: Iterable[Event], topic: str) -> list[Declaration]:
    return [event for event in events if isinstance(event, Declaration) and event.topic == topic]
