"""What an audit of TripleA files knows besides their events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from auditor.core.events import Event, Located, Unread
from auditor.core.findings import Finding
from auditor.core.gaps import Gap
from auditor.core.record import Record
from auditor.core.wording import listed
from auditor.formats.triplea.dice_mails import DiceMail
from auditor.formats.triplea.summary.lines import statement_at
from auditor.formats.triplea.summary.merge import Overlap
from auditor.formats.triplea.summary.missing import Shortfall
from auditor.formats.triplea.summary.posts import Post
from auditor.games.axis_and_allies import events as aa

if TYPE_CHECKING:
    from auditor.formats.triplea.save.chain import Chain

Turn = tuple[int | None, str | None]  # round and player

ADD_THEIR_SAVE = "add the save that goes with the post"
ADD_YOUR_SAVE = "add the save that you sent"
_ADD_BOTH_SAVES = f"{ADD_YOUR_SAVE}, and the one that came back"

_ACTS = (aa.Purchase, aa.Research, aa.Move, aa.Fight, aa.Placement, aa.Payment, Unread)
_PROOFS = ("triplea/history-rewritten", "triplea/option-changed", "triplea/unexplained-change")


@dataclass(kw_only=True)
class TripleARecord(Record):
    posts: list[Post] = field(default_factory=list)  # every summary, oldest first, each with its own events
    overlaps: list[Overlap] = field(default_factory=list)  # the posts that tell of the same turn
    shortfalls: list[Shortfall] = field(default_factory=list)  # the turns that lack steps
    dice_mails: list[DiceMail] = field(default_factory=list)
    chain: "Chain | None" = None  # the saves, if there are any
    retold: list[list[Event]] = field(default_factory=list)  # for each post, its events that the saves tell of too

    @property
    def saves(self) -> "Chain":
        """The chain, for a rule that needs a save."""
        assert self.chain
        return self.chain

    def turns(self) -> list[Turn]:
        return _turns_played(self.events)

    def _statement(self, line: str, column: int | None) -> str:
        return statement_at(line, column or 1)

    def is_accepted(self, at: Finding | Located) -> bool:
        chain = self.chain
        in_a_save = at.line is None and at.event is not None
        return bool(chain and chain.first_accepted and in_a_save and at.file == chain.first.file)

    def review_gap(self, gap: Gap) -> Gap:
        """The saves on either side of a post show all that it leaves out."""
        if gap.is_limit or (gap.remedy and "save" not in gap.remedy):
            return gap
        if not self.chain:
            topic = "tampering" if gap.rule == "triplea/summary-differs" else gap.topic
            return gap._replace(help=_ADD_BOTH_SAVES, topic=topic)
        return gap._replace(help=ADD_THEIR_SAVE) if self.ends_with_a_post and not gap.remedy else gap

    @property
    def ends_with_a_post(self) -> bool:
        return bool(self.events) and self.events[-1].line is not None

    def assurance(self, findings: Sequence[Finding]) -> str | None:
        """Whether this is the save that was sent plus the turns since, if every rule that could disprove it has run."""
        chain = self.chain
        proven = all(map(self.terms.in_force, _PROOFS)) and not any(finding.rule in _PROOFS for finding in findings)
        if not (proven and chain and chain.links and all(link.continues for link in chain.links)) or chain.lacking:
            return None
        first, saved = chain.first.file, [event for event in self.events if event.line is None]
        # The reply may go on in the very step in which the first save was made.
        steps = [event for event in saved if isinstance(event, aa.Step) and event.file == first]
        play = _play([*steps[-1:], *(event for event in saved if event.file != first)])
        return f"{chain.last.file} is {first} plus {play}, and its history accounts for every change."


def _play(events: Sequence[Event]) -> str:
    turns = _turns_played(events)
    if not turns:
        return "bids" if any(isinstance(event, aa.Purchase | aa.Placement) for event in events) else "no new play"
    start, end = turns[0][0], turns[-1][0]
    rounds = f"round {start}" if start == end else f"rounds {start} to {end}"
    return f"the play of the {listed(dict.fromkeys(player for _, player in turns))} in {rounds}"


def _turns_played(events: Iterable[Event]) -> list[Turn]:
    """In their order. A bid is no turn; nor is what the engine, or an edit, does as a turn opens."""
    turns: dict[Turn, None] = {}
    step: Event | None = None
    for event in events:
        if isinstance(event, aa.Step):
            step = event
        elif step and step.player and step.phase not in (aa.Phase.SETUP, aa.Phase.BID) and _is_act(event):
            turns[step.round, step.player] = None
    return list(turns)


def _is_act(event: Event) -> bool:
    if isinstance(event, aa.Edit):
        return isinstance(event.change, aa.Purchase | aa.Fight | aa.Placement | aa.Income)
    return isinstance(event, _ACTS) or (isinstance(event, aa.Income) and event.phase == aa.Phase.INCOME)
