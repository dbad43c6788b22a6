"""Lets a built-in board stand in for the map of a post, unless the post shows that it is of another."""

from collections.abc import Iterator, Sequence

from auditor.core.gaps import Gap
from auditor.formats.triplea.summary.names import Names
from auditor.formats.triplea.summary.posts import Post
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.boards.posted import board_for
from auditor.games.axis_and_allies.events import Income, PriceList

_ID = "input/built-in-board"
_HELP = "add a save of this game, or give its XML with --map"


class Misfit(Exception):
    """A post names something that the built-in board lacks."""

    def __init__(self, name: str) -> None:
        reason = f"the built-in board has nothing called '{name}', so the post may be of another map"
        self.gap = Gap(_ID, reason, _HELP, "the post against the built-in board")


def assumed(game: str | None, posts: Sequence[Post]) -> Board | None:
    versions = {post.version for post in posts if post.version}
    return board_for(game, next(iter(versions), None)) if game and len(versions) <= 1 else None


def confirm(board: Board, posts: Sequence[Post], names: Names) -> Gap:
    """Call once the posts are read. Raises Misfit, or returns what the report is to say of the assumption."""
    for name in (*names.strangers, *sorted(powers_in(posts) - set(board.players)), *_rules_of_its_own(board, posts)):
        raise Misfit(name)
    reason = f"the built-in board stands in for the map of {board.name}"
    return Gap(_ID, reason, "a save would show them", "changes to the stock map", is_limit=True)


def powers_in(posts: Sequence[Post]) -> set[str]:
    return {section.player for post in posts for section in post.sections if section.player}


def _rules_of_its_own(board: Board, posts: Sequence[Post]) -> Iterator[str]:
    for event in (event for post in posts for section in post.sections for event in section.events):
        if isinstance(event, Income) and event.objective:
            yield event.objective
        elif isinstance(event, PriceList) and event.name not in board.price_lists:
            yield event.name
