"""What an audit of TripleA files knows besides their events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from auditor.core.events import Event
from auditor.core.findings import Finding
from auditor.core.record import Record
from auditor.core.sources import Source
from auditor.readers.triplea.assurance import continuation
from auditor.readers.triplea.summary.merge import Overlap
from auditor.readers.triplea.summary.missing import Shortfall
from auditor.readers.triplea.summary.posts import Post

if TYPE_CHECKING:
    from auditor.readers.triplea.save.chain import Chain


@dataclass(kw_only=True)
class TripleARecord(Record):
    posts: list[Post] = field(default_factory=list)  # every summary, oldest first, each with its own events
    overlaps: list[Overlap] = field(default_factory=list)  # the posts that tell of the same turn
    shortfalls: list[Shortfall] = field(default_factory=list)  # the turns that lack steps
    dice_mails: list[Source] = field(default_factory=list)
    chain: "Chain | None" = None  # the saves, if there are any
    retold: list[list[Event]] = field(default_factory=list)  # for each post, its events that the saves tell of too

    def review(self, finding: Finding) -> Finding | None:
        return None if self.chain and self.chain.accepts(finding) else finding

    def assurance(self, findings: Sequence[Finding]) -> str | None:
        return continuation(self.chain, self.events, findings, self.terms) if self.chain else None
