"""Joins saves with the summaries and the map that are given beside them. Where they differ, the save counts."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from auditor.core.errors import MismatchedFiles
from auditor.core.events import Event
from auditor.core.record import Request
from auditor.core.sources import Source, name_key
from auditor.core.terms import Terms
from auditor.formats.triplea import maps
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.retold import split
from auditor.formats.triplea.save.chain import Chain, read_chain
from auditor.formats.triplea.save.events import read_events
from auditor.formats.triplea.save.model import changes_in
from auditor.formats.triplea.save.position import position_of
from auditor.formats.triplea.summary.posts import Post, Section
from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.log_traits import HISTORY, SAVE
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay.setup import Setup


def open_chain(saves: Sequence[Source], posts: list[Post], request: Request, terms: Terms) -> Chain:
    """Takes out of `posts` those that were mailed with a save which a judge has set aside."""
    chain = read_chain(saves, terms.waivers, everything=request.everything)
    void_mails = {save.file.rpartition("/")[0] for ruling in chain.rulings for save in ruling.set_aside}
    posts[:] = [post for post in posts if post.source.name not in void_mails]
    game = chain.last.map.name
    for post in posts:
        if post.game and name_key(post.game) != name_key(game):
            message = f"this summary is of '{post.game}', but {chain.last.file} is of '{game}'"
            raise MismatchedFiles(message, file=post.source.name, line=post.start.locate()[0])
    return replace(chain, map=maps.given_map(request.map, game, "save")) if request.map else chain


def join(record: TripleARecord, chain: Chain, sections: Sequence[Section], *, everything: bool) -> None:
    """Fills the record with the last save's history, then with whatever the summaries tell of later."""
    save, board = chain.last, chain.board
    saved, unread = read_events(save, board, chain.file_of)
    later = [event for section in sections for event in split(section, save, saved)[1]]
    record.events = saved + later
    record.findings += unread
    record.retold = [
        [event for part in post.sections for event in split(part, save, saved)[0]] for post in record.posts
    ]
    checkpoints = _checkpoints(chain, saved)
    record.setup = Setup(
        board=board,
        position=board.setup,
        checkpoints=checkpoints,
        name=board.name,
        whole_game=True,
        log=SAVE,
        posts=HISTORY,
    )
    if later and not everything:  # The save that was sent, then the summary of the reply.
        record.chain = replace(chain, first_accepted=True)


def is_idle(record: TripleARecord, chain: Chain) -> bool:
    """Whether the saves are of a game not yet begun, or the reply is the save that was sent."""
    has_news = any(link.news or not link.continues for link in chain.links)
    return not record.posts and not (has_news if chain.first_accepted else record.turns())


def _checkpoints(chain: Chain, events: Sequence[Event]) -> dict[Event, Position]:
    """The true position at the end, and where each save's new turns begin, so that an old fault does not carry over."""
    save = chain.last
    checkpoints = {}
    for link in chain.lineage(save):
        parting = link.parting(link.later)
        if parting and link.earlier.now.kind is Phase.INCOME and link.continues:
            agreed = bisect_left(events, parting.number, key=lambda event: event.event or 0)
            since = changes_in(entry for entry in save.history if entry.number >= parting.number)
            if agreed:
                checkpoints[events[agreed - 1]] = position_of(save, save.snapshot.before(since))
    return checkpoints | {events[-1]: position_of(save, save.snapshot)}
