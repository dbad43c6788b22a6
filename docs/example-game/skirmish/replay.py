"""Where the units stand, as the events go by."""

from collections.abc import Iterator
from typing import Any

from auditor.kit import Claim, Fact, Record, Replay, absent
from skirmish.events import March, Position, Turn

POSITIONS = Fact("where the units stand")


class Road(Replay):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.milestones: dict[str, int] = {}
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
                self.ledger.confirm(POSITIONS.of(event.unit))

    def _restate(self, event: Position) -> None:
        fact, before = POSITIONS.of(event.unit), self.milestones.get(event.unit, event.milestone)
        if before != event.milestone and not self.ledger.about(fact):
            change = f"moves {event.unit} from {before} to {event.milestone} with no march"
            if not self.accepts(Claim(event, change, rule="skirmish/record", by=event.player)):
                return
        self.milestones[event.unit] = event.milestone
        self.ledger.confirm(fact)

    def position(self) -> dict[str, Any]:
        return {"milestones": self.milestones}

    def next_turn(self) -> str:
        return f"game Skirmish\nturn {self.round + 1}, Red\n"
