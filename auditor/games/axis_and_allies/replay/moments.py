"""Moments at which a phase, a turn or a round ends."""

from dataclasses import dataclass

from auditor.games.axis_and_allies.events import Step
from auditor.games.axis_and_allies.replay.turn import Turn
from auditor.kit import Event


@dataclass(frozen=True, slots=True, eq=False)
class PhaseEnd:
    """A phase is over, or the log stops in it. All of its events have been applied."""

    step: Step
    last: Event
    finished: bool
    """False if the log stops or breaks off here, so that more may have followed."""


@dataclass(frozen=True, slots=True, eq=False)
class TurnEnd:
    """A turn is over, or the log stops in it; `turn.finished` tells which. Unplaced units are still in hand."""

    turn: Turn
    last: Event


@dataclass(frozen=True, slots=True, eq=False)
class RoundEnd:
    """The last power has finished its turn."""

    round: int
    last: Event
