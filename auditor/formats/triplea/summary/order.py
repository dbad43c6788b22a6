"""Puts posts in the order of play, and refuses those that are not consecutive turns of one game."""

from collections.abc import Sequence
from itertools import pairwise

from auditor.core.errors import MismatchedFiles
from auditor.core.sources import name_key
from auditor.formats.triplea.summary.merge import keyed
from auditor.formats.triplea.summary.posts import Post, Section
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.replay.continuity import turn_order


def game_of(posts: Sequence[Post]) -> str | None:
    """The game that the posts name, if any does."""
    named = [post for post in posts if post.game]
    for before, post in pairwise(named):
        if name_key(post.game or "") != name_key(before.game or ""):
            raise _refusal(post, f"this summary is of '{post.game}', but the one before it is of '{before.game}'")
    return named[0].game if named else None


def in_order(posts: Sequence[Post], board: Board | None) -> list[Post]:
    """Files come oldest first. Within one, a thread may run either way, and a reply quotes what is older."""
    players = turn_order(board) if board else []

    def moment(post: Post) -> tuple[int, int]:
        last = _last_turn(post)
        rank = players.index(last.player) if last.player in players and last.phase is not Phase.BID else 0
        return last.round or 0, rank

    dated = all(_last_turn(post).round for post in posts)
    fresh = [post for post in posts if post.start.depth == 0]
    for before, post in pairwise(fresh if dated else []):
        apart = _file_of(before) != _file_of(post) and not keyed(post).keys() & keyed(before).keys()
        if apart and moment(post) < moment(before):
            message = f"this summary ({_turn_title(post)}) comes before the one in {before.source.name}"
            raise _refusal(post, f"{message} ({_turn_title(before)})")
    files = {name: index for index, name in enumerate(dict.fromkeys(post.source.name for post in posts))}
    by_age = sorted(posts, key=lambda post: (files[post.source.name], -post.start.depth))
    return sorted(by_age, key=moment) if dated else by_age


def _turn_title(post: Post) -> str:
    last = _last_turn(post)
    return ", ".join(part for part in (last.player, last.round and f"round {last.round}") if part)


def _last_turn(post: Post) -> Section:
    return next((section for section in reversed(post.sections) if section.player), post.sections[-1])


def _file_of(post: Post) -> str:
    """The messages of a mailbox are numbered after its name."""
    return post.source.name.partition("#")[0]


def _refusal(post: Post, message: str) -> MismatchedFiles:
    help = "give the turns of one game, oldest first"
    return MismatchedFiles(message, file=post.source.name, line=post.start.locate()[0], help=help)
