"""Looks ahead in the log, for what a turn states further down."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from auditor.games.axis_and_allies.events import Move, Phase, Step
from auditor.kit import Event, Unread

TurnKey = tuple[int | None, str | None]  # the round and the power


class Lookahead:
    """Indexes of the log's own events, each made when it is first wanted."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events

    @cached_property
    def turns(self) -> dict[TurnKey, list[Event]]:
        """The events of each turn, bids and stated positions aside."""
        turns: dict[TurnKey, list[Event]] = {}
        current: list[Event] = []
        for event in self._events:
            if isinstance(event, Step):
                playing = event.phase not in (Phase.SETUP, Phase.BID)
                current = turns.setdefault((event.round, event.player), []) if playing else []
            current.append(event)
        return turns

    def moves_from(self, origin: str, *, after: Event) -> list[Move]:
        """The moves out of a space that follow an event in its turn."""
        return self._later(after, "from", origin)

    def moves_into(self, destination: str, *, after: Event) -> list[Move]:
        return self._later(after, "into", destination)

    def next_read(self, line: Unread) -> Event | None:
        """The first event after a line that could not be read."""
        return self._next_read.get(line)

    def _later(self, event: Event, way: str, space: str) -> list[Move]:
        moves = self._moves.get((event.round, event.player, way, space), [])
        number = self._numbers.get(event, len(self._events))  # nothing follows an event that is only implied
        return moves[bisect_right(moves, number, key=self._numbers.__getitem__) :]

    @cached_property
    def _numbers(self) -> dict[Event, int]:
        return {event: number for number, event in enumerate(self._events)}

    @cached_property
    def _moves(self) -> dict[tuple[object, ...], list[Move]]:
        moves = defaultdict[tuple[object, ...], list[Move]](list)
        for move in self._events:
            if isinstance(move, Move):
                moves[move.round, move.player, "from", move.origin].append(move)
                moves[move.round, move.player, "into", move.destination].append(move)
        return moves

    @cached_property
    def _next_read(self) -> dict[Unread, Event | None]:
        found: dict[Unread, Event | None] = {}
        following = None
        for event in reversed(self._events):
            if isinstance(event, Unread):
                found[event] = following
            else:
                following = event
        return found
