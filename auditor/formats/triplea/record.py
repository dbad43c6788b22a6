"""What an audit of TripleA files knows besides their events."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.core.events import Event, Located
from auditor.core.findings import Finding
from auditor.core.record import Record
from auditor.formats.triplea.assurance import continuation
from auditor.formats.triplea.dice_mails import DiceMail
from auditor.formats.triplea.save.chain import Chain
from auditor.formats.triplea.summary.lines import statement_at
from auditor.formats.triplea.summary.merge import Overlap
from auditor.formats.triplea.summary.missing import Shortfall
from auditor.formats.triplea.summary.posts import Post
from auditor.formats.triplea.turns import Turn, turns_played


@dataclass(kw_only=True)
class TripleARecord(Record):
    posts: list[Post] = field(default_factory=list)  # every summary, oldest first, each with its own events
    overlaps: list[Overlap] = field(default_factory=list)  # the posts that tell of the same turn
    shortfalls: list[Shortfall] = field(default_factory=list)  # the turns that lack steps
    dice_mails: list[DiceMail] = field(default_factory=list)
    chain: Chain | None = None  # the saves, if there are any
    retold: list[list[Event]] = field(default_factory=list)  # for each post, its events that the saves tell of too

    @property
    def saves(self) -> Chain:
        """The chain, for a rule that needs a save."""
        assert self.chain
        return self.chain

    def turns(self) -> list[Turn]:
        return turns_played(self.events)

    def _statement(self, line: str, column: int | None) -> str:
        return statement_at(line, column or 1)

    def is_accepted(self, at: Finding | Located) -> bool:
        chain = self.chain
        in_a_save = at.line is None and at.event is not None
        return bool(chain and chain.first_accepted and in_a_save and at.file == chain.first.file)

    def assurance(self, findings: Sequence[Finding]) -> str | None:
        return continuation(self.chain, self.events, findings, self.terms) if self.chain else None
