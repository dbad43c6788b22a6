"""Makes one record of the summaries, saves and dice mails of a game."""

from collections.abc import Sequence

from auditor.core.errors import UnreadableFile
from auditor.core.record import Request
from auditor.core.sources import Source
from auditor.games.axis_and_allies.board import Board, MapError
from auditor.games.axis_and_allies.replay.setup import Setup
from auditor.readers.triplea import maps
from auditor.readers.triplea.record import TripleARecord
from auditor.readers.triplea.summary.history import HistoryReader
from auditor.readers.triplea.summary.merge import merge
from auditor.readers.triplea.summary.order import game_of, in_order
from auditor.readers.triplea.summary.posts import Post, find_posts
from auditor.readers.triplea.summary.steps import read_steps

GAME = "axis-and-allies"
SAVE_MAGIC = (b"\x1f\x8b", b"\xac\xed")  # gzip, or the Java stream inside it


def join(sources: Sequence[Source], request: Request) -> TripleARecord:
    record = TripleARecord(game=GAME, terms=request.settle(GAME, always=["triplea"]))
    saves = [source for source in sources if source.data.startswith(SAVE_MAGIC)]
    posts = [post for source in sources if source not in saves for post in _posts_in(source, record)]
    game = game_of(posts)
    if saves:
        from auditor.readers.triplea import with_saves  # here, so that an audit of summaries alone starts sooner

        record.chain = with_saves.open_chain(saves, posts, request)
    board = record.chain.board if record.chain else _board(request, game)
    record.posts = in_order(posts, board)
    reader = HistoryReader(board)
    for post in record.posts:
        record.findings += read_steps(post, reader)
    history, record.overlaps = merge(record.posts)
    if record.chain:
        with_saves.join(record, record.chain, [told.section for told in history], everything=request.everything)
        return record
    record.events = [event for told in history for event in told.section.events]
    version = next((post.version for post in posts if post.version), None)
    whole_game = len(posts) == 1 and len({section.player for section in posts[0].sections}) > 3 and not posts[0].kind
    record.setup = Setup(board=board, name=game, version=version, whole_game=whole_game)
    return record


def _posts_in(source: Source, record: TripleARecord) -> list[Post]:
    posts = [post for post in find_posts(source) if post.sections]
    if not posts:
        raise UnreadableFile("this text mentions TripleA, but holds no steps of a turn summary", file=source.name)
    record.texts[source.name] = source.lines
    return posts


def _board(request: Request, game: str | None) -> Board | None:
    if request.map:
        try:
            return maps.load_map(request.map, game)
        except MapError as error:
            raise UnreadableFile(f"the map cannot be used: {error}", file=str(request.map)) from None
    try:
        return maps.downloaded_map(game) if game else None
    except MapError:
        return None
