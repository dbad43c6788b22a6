"""What a log of Skirmish can say."""

from dataclasses import dataclass

from auditor.kit import Event


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Turn(Event):
    """A player's turn begins."""

    kind = "turn"
    opens_turn = True


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Position(Event):
    """A unit is said to stand at a milestone."""

    kind = "position"
    unit: str
    milestone: int


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class March(Event):
    """A unit marches to a milestone."""

    kind = "march"
    unit: str
    milestone: int
