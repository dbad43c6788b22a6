"""A summary's closing tables, held against the lines that they sum up."""

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.events import Located, Unread
from auditor.core.record import Replay
from auditor.core.remarks import Query, Remarks
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.summary.posts import Post
from auditor.formats.triplea.summary.trailers import Trailers
from auditor.games.axis_and_allies.events import Edit, Income, Volley

_ROUNDING = 0.0051  # each figure is printed to two decimals

TRAILER = TRIPLEA.rule(
    "triplea/trailer-differs",
    source="TripleA's summary",
    summary="the tables at a summary's end agree with the lines above them",
    explanation="""
        TripleA works out the closing tables itself, so someone who retypes a hit count or a balance usually leaves
        them behind. Two are compared: each power's `regular` row in the hit differential, and the money in hand of
        the power whose income ends the summary. A log copied while browsing the history can differ honestly, so a
        difference is for a person to judge.
        """,
)
_HELP = "ask for the save, and audit it together with this summary"


@TRAILER.on(TripleARecord)
def compare_trailers(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    for post in record.posts:
        if any(" regular : " in line.text or " / " in line.text for line in post.trailer_lines):
            trailers = post.trailers
            if not any(isinstance(event, Unread) for event in post.events):
                yield from _money(post, trailers)
                yield from _luck(post, trailers)


def _money(post: Post, trailers: Trailers) -> Remarks:
    last = next(reversed(post.events), None)
    if not isinstance(last, Income) or last.balance is None:
        return
    for row in trailers.production:
        if row.player == last.player and row.money != last.balance:
            message = f"this table gives {row.player} {row.money} PUs, but line {last.line} ends with {last.balance}"
            yield Query(Located(**post.where(row.line)), message, help=_HELP, player=row.player)


def _luck(post: Post, trailers: Trailers) -> Remarks:
    events = post.events
    if any(isinstance(event, Edit) and isinstance(event.change, Volley) for event in events):
        return
    for row in trailers.differentials:
        player, _, kind = row.label.rpartition(" ")
        volleys = [e for e in events if isinstance(e, Volley) and e.player == player and e.purpose == "combat"]
        luck = [v.hits - v.expected_hits for v in volleys if v.hits is not None and v.expected_hits is not None]
        if kind == "regular" and luck and abs(sum(luck) - row.value) > _ROUNDING * (len(luck) + 1):
            message = (
                f"this table puts {player} {row.value:+.2f} hits from expected, but their rolls give {sum(luck):+.2f}"
            )
            yield Query(Located(**post.where(row.line)), message, help=_HELP, player=player)
