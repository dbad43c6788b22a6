"""Two posts of one turn, such as a Move Summary sent before the dice and the Turn Summary sent after."""

from collections import Counter

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.events import Event, Located, Unread
from auditor.core.evidence import Differences
from auditor.core.record import Replay
from auditor.core.remarks import Missing, Notice, Query, Remarks
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.summary.merge import Overlap
from auditor.formats.triplea.summary.posts import Post
from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.events import Phase

CHANGED = TRIPLEA.rule(
    "triplea/turn-changed",
    source="league practice",
    summary="a turn's purchases and combat moves stay as they were first posted",
    explanation="""
        Each post reprints its turn from the start, so a Move Summary sent before the dice fixes the purchases and
        combat moves. Give both posts, and the later one is compared with the earlier as far as that goes: dice,
        losses and edits too. Moves that are only grouped or ordered differently are the same. A change may have been
        agreed, as after a question about scrambling, so it is a ruling. Where nothing changed, a notice says so.
        """,
)

_MOST_LISTED = 4
Stage = tuple[int | None, str | None, str]  # round, player and phase
Item = tuple[Stage, str]


@CHANGED.on(TripleARecord)
def compare_posts(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    for overlap in record.overlaps:
        yield from _compare(overlap)


def _compare(overlap: Overlap) -> Remarks:
    earlier, later = overlap
    stages = _shared_stages(overlap)
    with_rolls = all(any(_is_counted_roll(event) for event in post.events) for post in overlap)
    (old, _), (new, firsts) = (_totals(post, stages, with_rolls) for post in overlap)
    last = earlier.sections[-1]
    # More may honestly follow in the step in which a post stops, but the combat moves are what it is sent to fix.
    growing = (last.round, last.player, last.phase.value) if last.phase is not Phase.COMBAT_MOVE else None
    changed = [key for key in old | new if old[key] > new[key] or (old[key] < new[key] and key[0] != growing)]
    title = f"the {earlier.kind or 'log'} at {earlier.source.name}:{earlier.start.locate()[0]}"
    start = Located(**later.where(later.start))
    if any(isinstance(event, Unread) for post in overlap for event in post.events):
        yield Missing(start, f"not compared with {title}, since a line could not be read", help="mend that line")
    elif changed:
        rows = tuple((what, str(old[stage, what]), str(new[stage, what])) for stage, what in changed)
        told = "; ".join(f"{what}: {was} then, {now} now" for what, was, now in rows[:_MOST_LISTED])
        more = f"; and {len(rows) - _MOST_LISTED} more" if len(rows) > _MOST_LISTED else ""
        place = next((event for item, event in firsts.items() if item in changed), start)
        evidence = Differences(headings=("What", "First post", "Later post"), rows=rows)
        help = "ask whether the change was agreed, and whether dice had been rolled by then"
        yield Query(place, f"this turn differs from {title} ({told}{more})", help=help, evidence=evidence)
    elif earlier.breaks_off and not later.breaks_off and old:
        yield Notice(start, f"purchases and combat moves are identical to {title}")


def _shared_stages(overlap: Overlap) -> set[Stage]:
    """The phases that both posts cover: a phase absent from one counts if that post runs on both sides of it."""
    first, second = ([(s.round, s.player, s.phase.value) for s in post.sections] for post in overlap)
    both = set(first) & set(second)
    turns = {stage[:2] for stage in both}
    covered = set()
    for stages in (first, second):
        shared = [index for index, stage in enumerate(stages) if stage in both] or [0, -1]
        covered.update(stages[shared[0] : None if stages is first else shared[-1] + 1])
    return {stage for stage in covered if stage[:2] in turns}


def _is_counted_roll(event: Event) -> bool:
    """A brief summary leaves these out."""
    return isinstance(event, aa.Volley) and event.purpose == "combat" and event.hits is not None


def _totals(post: Post, stages: set[Stage], with_rolls: bool) -> tuple[Counter[Item], dict[Item, Event]]:
    """How much of each item a post tells of in these stages, and the first event that does."""
    totals: Counter[Item] = Counter()
    firsts: dict[Item, Event] = {}
    for section in post.sections:
        stage = (section.round, section.player, section.phase.value)
        for event in section.events if stage in stages else ():
            for what, number in _counts(event).items() if with_rolls or not isinstance(event, aa.Volley) else ():
                totals[stage, what] += number
                firsts.setdefault((stage, what), event)
    return totals, firsts


def _counts(event: Event) -> dict[str, int]:
    match event:
        case aa.Purchase():
            return _each(event.units, "bought")
        case aa.Repair():
            return _each(event.units or {}, "damage repaired")
        case aa.Research():
            return {"PUs spent on research": event.cost or 0}
        case aa.Move():
            return _each(event.units, f"moved from {event.origin} to {event.destination}")
        case aa.Placement():
            return _each(event.units, f"placed in {event.territory}")
        case aa.Casualties():
            return _each(event.units, f"lost by {event.player} in {event.territory}")
        case aa.Volley():
            when = f", round {event.combat_round}" if event.combat_round else ""
            what = f"hits by {event.player or 'the defender'} in {event.territory or event.purpose}{when}"
            return {what: event.hits or 0}
        case aa.Bombing():
            return {f"bombing damage in {event.territory or 'a rocket attack'}": event.amount}
        case aa.Income():
            return {f"PUs collected by {event.player}": event.amount}
        case aa.Edit():
            return {f"edit '{event.text}'": 1}
    return {}


def _each(units: aa.Units, what: str) -> dict[str, int]:
    return {f"{unit} {what}": count for unit, count in units.items()}
