"""What a reader tells the replay besides the events."""

from collections.abc import Mapping
from typing import NamedTuple

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.log_traits import SUMMARY, LogTraits
from auditor.games.axis_and_allies.position import Position
from auditor.kit import Event


class Setup(NamedTuple):
    """The `setup` of an Axis & Allies record."""

    board: Board | None = None
    position: Position | None = None
    """Before the first event. Left out, it is the board's set-up if the events begin the game, and else unknown."""
    checkpoints: Mapping[Event, Position] = {}
    """The true position just after an event, as a save gives it."""
    name: str | None = None
    """The game's name, as the log states it."""
    version: str | None = None
    """The map's version, as the log states it."""
    log: LogTraits = SUMMARY
    """What the record shows."""
    posts: LogTraits | None = None
    """What its lines of text show, where they continue a save."""
    detailed: frozenset[Event] = frozenset()
    """The steps of those posts whose closing tables show that they print every die."""
    whole_game: bool = False
    """The text is a game's whole history. A turn summary, by contrast, hides the bids."""
