"""What sets one edition's log apart from another's: its board, its phases and its words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Phase

Spellings = Mapping[str, Sequence[str]]
"""By the name that events use, the other ways to write it. One that two names share is refused as ambiguous."""


@dataclass(frozen=True)
class Edition:
    board: Board
    phases: Sequence[Phase]
    """Those of a turn, in order."""
    places: Spellings
    powers: Spellings
    units: Spellings
    techs: Spellings
    research_cost: int = 0
    """Of one die."""
    sides: Spellings = field(default_factory=dict)
    """The alliances, if a battle's lines may name the defenders by theirs."""
