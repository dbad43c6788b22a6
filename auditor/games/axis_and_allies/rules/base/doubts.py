"""What may excuse a breach of a base rule."""

from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import MOVES, UNITS
from auditor.games.axis_and_allies.replay import State
from auditor.kit import Doubt, Fact

UNSEEN_BID = Doubt(
    "a bid may account for it",
    "a turn summary does not show bids; add a save, or the whole game's history",
)
EDITED = Doubt("this turn has edits, which may account for it")
UNFINISHED = Doubt("the log stops before the end of the turn")


def unseen_bid(game: State, territory: str, player: str) -> Doubt | None:
    """A doubt if a bid that the log does not show could have put a player's units here."""
    board = game.board
    if not game.bids_unseen or board is None or (setup := board.setup) is None or territory not in board.territories:
        return None
    space = board.territories[territory]
    near = [territory, *(space.neighbours if space.water else ())]
    possible = any(game.allied(player, setup.owners.get(name)) or setup.count(name, player) for name in near)
    return UNSEEN_BID if possible else None


def moves_at(move: Move, *places: str) -> list[Fact]:
    """The turn's moves at both ends of this one, and in these places."""
    return [MOVES.of(place) for place in (move.origin, move.destination, *places)]


def unknown_position(game: State) -> Doubt | None:
    """Why the board as a whole cannot be relied on, whatever is in doubt in single territories."""
    return game.ledger.about_whole(UNITS)
