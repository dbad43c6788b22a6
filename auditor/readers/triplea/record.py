"""What an audit of TripleA files knows besides their events."""

from dataclasses import dataclass, field

from auditor.core.record import Record
from auditor.core.sources import Source
from auditor.readers.triplea.summary.merge import Overlap
from auditor.readers.triplea.summary.posts import Post


@dataclass(kw_only=True)
class TripleARecord(Record):
    posts: list[Post] = field(default_factory=list)  # every summary, oldest first, each with its own events
    overlaps: list[Overlap] = field(default_factory=list)  # the posts that tell of the same turn
    dice_mails: list[Source] = field(default_factory=list)
