"""What an audit could not check, why, and what would let it."""

from typing import NamedTuple

from auditor.core.ledger import Doubt

_BECAUSE = ", because "
_PART_ENDS = (" was not checked", " were not checked")


class NotChecked(NamedTuple):
    rule: str
    reason: str


class Gap(NamedTuple):
    """A rule's blind spot.

    Where some of the rule was checked, the reason is "WHAT, because CAUSE"; if WHAT is "PART was not checked", reports
    name that part. A reason may close with "; REMEDY" in place of a `help`.
    """

    rule: str
    reason: str
    help: str = ""  # the one thing that would close it
    topic: str = ""  # what a player would call it, if not by its rule's topic
    is_limit: bool = False  # no more input of this kind could close it, so the audit may still be clean
    is_moot: bool = False  # the rule never runs on this format, but nothing happened on its topic either

    @classmethod
    def of(cls, rule: str, doubt: Doubt) -> "Gap":
        return cls(rule, doubt.told(), doubt.help, doubt.limit, bool(doubt.limit))

    @property
    def is_of_whole_rule(self) -> bool:
        return _BECAUSE not in self.reason

    @property
    def part(self) -> str:
        lead = self.reason.rpartition(_BECAUSE)[0]
        return next((lead.removesuffix(end) for end in _PART_ENDS if lead.endswith(end)), "")

    @property
    def cause(self) -> str:
        return self.reason.rpartition(_BECAUSE)[2].partition("; ")[0]

    @property
    def remedy(self) -> str:
        return self.help or self.reason.rpartition(_BECAUSE)[2].partition("; ")[2]
