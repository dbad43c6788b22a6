"""What the rules of 1914 have in common: when they run, and how sure they can be."""

from auditor.games.axis_and_allies.replay import State, Turn
from auditor.kit import Breach, Doubt, Query


def is_1914(game: State) -> bool:
    return game.edition.great_war_rules


def unenforced_1914(game: State) -> bool:
    """Whether this is a game of 1914 in which no engine has seen to the rules."""
    return is_1914(game) and not game.log.enforced


def breach_unless_variant(game: State) -> type[Breach]:
    """A variant of the map may have rules of its own."""
    return Breach if game.edition.as_boxed else Query


def unfinished(turn: Turn) -> Doubt | None:
    """What a turn has not done, it may yet do."""
    return None if turn.finished else Doubt("the turn is not over; check again once it is")
