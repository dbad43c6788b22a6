"""Where the units stand, as the events go by."""

from collections.abc import Iterator
from typing import Any

from auditor.kit import Fact, Record, Replay, Standing, absent, contested
from skirmish.events import March, Position, Turn

POSITIONS = Fact("where the units stand")


class Road(Replay):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.milestones: dict[str, int] = {}
        self.replayed: dict[str, int] = {}  # where the marches put a unit that a later line puts elsewhere
        self.marched: set[str] = set()  # in this turn
        self.round = 0

    def play(self) -> Iterator[object]:
        for event in self.record.events:
            if isinstance(event, March) and event.unit not in self.milestones:
                why = absent(f"the log does not say where {event.unit} began", f"add `{event.unit} at MILESTONE`")
                self.ledger.doubt(POSITIONS.of(event.unit), why)
            yield event  # the rules see the state just before it
            if isinstance(event, Turn):
                self.marched, self.round = set(), event.round or 0
            elif isinstance(event, Position):
                self._restate(event)
            elif isinstance(event, March):
                self.marched.add(event.unit)
                self.milestones[event.unit] = event.milestone
                self.replayed.pop(event.unit, None)
                self.ledger.confirm(POSITIONS.of(event.unit))

    def _restate(self, event: Position) -> None:
        fact, before = POSITIONS.of(event.unit), self.milestones.get(event.unit, event.milestone)
        self.milestones[event.unit] = event.milestone
        doubt = self.ledger.about(fact)
        if doubt and doubt.standing is not Standing.CONTESTED:
            self.ledger.confirm(fact)
        elif before != event.milestone:
            self.replayed.setdefault(event.unit, before)
            self.ledger.doubt(fact, contested(f"moves {event.unit} from {before} with no march", line=event))

    def position(self) -> dict[str, Any]:
        return {"milestones": self.milestones}

    def next_turn(self) -> str:
        return f"game Skirmish\nturn {self.round + 1}, Red\n"
