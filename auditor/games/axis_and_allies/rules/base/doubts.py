"""What may excuse a breach of a base rule."""

from collections.abc import Sequence

from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import MOVES, UNITS
from auditor.games.axis_and_allies.replay import Question, State
from auditor.kit import Doubt, Event, Fact, Rule

UNSEEN_BID = Doubt(
    "a bid may account for it",
    "a turn summary does not show bids; add a save, or the whole game's history",
)
EDITED = Doubt("this turn has edits, which may account for it")
UNFINISHED = Doubt("the log stops before the end of the turn; check again once the turn is over")


def answerable(rule: Rule, event: Event, game: State, *units: str, places: Sequence[str] = ()) -> Rule | None:
    """The rule that a breach falls under: this one, a house clause, or none if the house permits it.

    The house has its say if it has one on any of these units or places. The place is the event's unless it is given.
    """
    sites: Sequence[str | None] = places or [getattr(event, "territory", None) or getattr(event, "destination", None)]
    questions = (Question(rule.id, event, game, unit, site) for unit in units or [None] for site in sites)
    answers = (game.house.answerable(rule, question) for question in questions)
    return next((answer for answer in answers if answer is not rule), rule)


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
