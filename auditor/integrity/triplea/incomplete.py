"""Summaries that lack steps.

TripleA leaves out any step in which nothing happened, so an absent step proves nothing. It counts as missing only
where the rest of the turn shows that something must have happened in it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from auditor.core.engine import Check
from auditor.core.events import Event, Located, Unread
from auditor.core.findings import Finding
from auditor.core.rules import rule
from auditor.core.wording import listed
from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.replay import Table
from auditor.readers.triplea.record import TripleARecord
from auditor.readers.triplea.summary.history import phase_of
from auditor.readers.triplea.summary.posts import Post, Section

E = TypeVar("E", bound=Event)

_HEADER = """
    TripleA Turn Summary for game: World War II Revised, version: 1.4.1
    Game History
    Round: 3"""
_ENDING = """
    Place Units - Russians
    8 infantry placed in Russia
    Turn Complete - Russians
    Russians collect 24 PUs; end with 24 PUs
    """
_PURCHASE = """
    Purchase Units - Russians
    Russians buy 8 infantry; Remaining resources: 0 PUs;"""
INCOMPLETE = rule(
    "triplea/incomplete",
    pack="triplea",
    source="TripleA's summary",
    summary="a summary shows every step of its turn",
    explanation="""
        A summary may stop early, as a Move Summary does, or lose steps to a careless copy or a fault in TripleA.
        What is absent cannot be audited, so the turn is unverified. TripleA also leaves out each step in which
        nothing happened, so a step counts as missing only where the rest of the turn implies it: units placed and
        none bought, a battle and no combat move, aircraft that fought and never flew home.
        """,
    legal=_HEADER + _PURCHASE + _ENDING,
    illegal=_HEADER + _ENDING,
)
MISFILED = rule(
    "triplea/moves-under-combat",
    pack="triplea",
    source="TripleA's summary",
    summary="moves filed under Combat are read as non-combat moves",
    explanation="""
        After an autosave is loaded, TripleA may print the non-combat moves under the Combat heading. This is a known
        effect and breaks no rule. The moves are audited as non-combat moves.
        """,
    legal=_HEADER
    + _PURCHASE
    + "\n    Non Combat Move - Russians\n    1 infantry moved from Russia to Caucasus"
    + _ENDING,
    illegal=_HEADER + _PURCHASE + "\n    Combat - Russians\n    1 infantry moved from Russia to Caucasus" + _ENDING,
)

_HELP = "ask for the whole Turn Summary, or for the save"
_AIRCRAFT = re.compile("fighter|bomber", re.IGNORECASE)
_CHEAPEST_UNIT = 3  # with less money than this, TripleA skips the purchase
_LOSE_UNPLACED = ("classic", "revised")


@dataclass
class _Turn:
    player: str
    post: Post
    sections: list[Section] = field(default_factory=list)

    def has(self, phase: Phase) -> bool:
        return any(event.phase == phase for event in self.of(aa.Step))

    def of(self, kind: type[E], phase: Phase | None = None) -> list[E]:
        events = (e.change if isinstance(e, aa.Edit) else e for section in self.sections for e in section.events)
        return [event for event in events if isinstance(event, kind) and phase in (None, event.phase)]


@INCOMPLETE.on(TripleARecord)
def find_missing_steps(record: TripleARecord, table: Table, check: Check) -> Iterator[Finding]:
    audited = set(record.events)
    for post in record.posts:
        if not any(section.name for section in post.sections):
            place = Located(**post.where(post.start))
            yield check.unverified(place, "incomplete summary: it shows no step of the turn", help=_HELP)
    for turn in _turns(record.posts, audited):
        stops = turn.sections[-1] is turn.post.sections[-1] and turn.post.breaks_off
        missing = list(_implied(turn, table)) if not turn.of(Unread) else []
        problems = [f"lacks {listed(missing)}"] if missing else []
        problems += [f"stops in {turn.sections[-1].name}"] if stops else []
        if problems:
            message = (
                f"incomplete summary: the turn of {turn.player} {' and '.join(problems)}, so part of it is not audited"
            )
            yield check.unverified(turn.sections[-1 if stops else 0].events[0], message, help=_HELP)


def _turns(posts: Sequence[Post], audited: set[Event]) -> list[_Turn]:
    turns: dict[tuple[int | None, str], _Turn] = {}
    for post in posts:
        for section in post.sections:
            if section.player and section.events and section.events[0] in audited:
                turn = turns.setdefault((section.round, section.player), _Turn(section.player, post))
                turn.post = post
                turn.sections.append(section)
    return list(turns.values())


def _implied(turn: _Turn, table: Table) -> Iterator[str]:
    """The absent steps that the turn's other lines call for."""
    if any(section.lines and phase_of(section.name) is None for section in turn.sections):
        return  # a step with a name of the map's own may be any of them
    ended = turn.has(Phase.INCOME)
    shares = _shares_a_turn(turn.player, table)
    if not turn.has(Phase.PURCHASE) and not shares and _could_buy(turn):
        yield "Purchase Units"
    stood_already = any(" creates battle in " in note.text for note in turn.of(aa.Note))
    if turn.of(aa.Lineup) and not turn.has(Phase.COMBAT_MOVE) and not stood_already:
        yield "Combat Move"
    if not turn.has(Phase.COMBAT) and (ended or turn.has(Phase.NONCOMBAT_MOVE)) and _aircraft_attacked(turn):
        yield "Combat"
    if ended and not turn.has(Phase.NONCOMBAT_MOVE) and table.edition != "1914" and _aircraft_survived(turn):
        yield "Non Combat Move"
    bought = any(purchase.units for purchase in turn.of(aa.Purchase, Phase.PURCHASE))
    may_keep = table.edition not in _LOSE_UNPLACED and (turn.has(Phase.NONCOMBAT_MOVE) or turn.has(Phase.COMBAT_MOVE))
    if ended and bought and not turn.has(Phase.PLACEMENT) and not may_keep:
        yield "Place Units"
    is_last = turn.sections[-1] is turn.post.sections[-1]
    if bought and turn.has(Phase.PLACEMENT) and not turn.of(aa.Income) and not shares and (ended or not is_last):
        yield "its income"


def _shares_a_turn(player: str, table: Table) -> bool:
    """These powers' steps interleave with another's, so that a post of their own holds only some of them."""
    may_be_global = table.edition == "global" or not (table.board or table.setup.name)
    return player in ("Chinese", "UK_Pacific") or (player == "British" and may_be_global)


def _could_buy(turn: _Turn) -> bool:
    incomes = [income for income in turn.of(aa.Income) if income.balance is not None]
    windfall = any(payment.to == turn.player for payment in turn.of(aa.Payment)) or turn.of(aa.Treasury)
    held = (incomes[0].balance or 0) - incomes[0].amount if incomes and not windfall else 0
    placed = turn.of(aa.Placement, Phase.PLACEMENT) and not turn.of(aa.Grant)
    return held >= _CHEAPEST_UNIT or bool(placed) or (bool(incomes) and len(turn.sections) == 1)


def _flies(units: aa.Units | None) -> bool:
    """Aircraft with a carrier may be its cargo, or may land on it."""
    names = list(units or ())
    return any(_AIRCRAFT.search(name) for name in names) and not any("carrier" in name.lower() for name in names)


def _aircraft_attacked(turn: _Turn) -> bool:
    """Aircraft flew somewhere in the combat move and left it again, though nothing was taken there."""
    targets = {move.destination for move in turn.of(aa.Move, Phase.COMBAT_MOVE) if _flies(move.units)}
    targets -= {capture.territory for capture in turn.of(aa.Capture)}
    return any(move.origin in targets and _flies(move.units) for move in turn.of(aa.Move, Phase.NONCOMBAT_MOVE))


def _aircraft_survived(turn: _Turn) -> bool:
    taken = {capture.territory for capture in turn.of(aa.Capture)}
    return any(
        end.winner == turn.player and end.territory in taken and _flies(end.survivors) for end in turn.of(aa.Result)
    )


@MISFILED.on(aa.Note)
def explain_misfiled_moves(note: aa.Note, _: Table, check: Check) -> Iterator[Finding]:
    if note.topic == "misfiled_moves":
        yield check.notice(
            note, "moves under Combat are a known effect of loading an autosave; read as non-combat moves"
        )
