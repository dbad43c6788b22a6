"""What an audit could not check, why, and what would let it."""

from typing import NamedTuple

from auditor.core.ledger import Doubt

_PART_ENDS = (" was not checked, because ", " were not checked, because ")


class NotChecked(NamedTuple):
    rule: str
    reason: str


class Gap(NamedTuple):
    """A rule's blind spot.

    The reason may open with "PART was not checked, because" where the rest of the rule was, and may close with
    "; REMEDY" in place of a `help`.
    """

    rule: str
    reason: str
    help: str = ""  # the one thing that would close it
    topic: str = ""  # what a player would call it, if not by its rule's topic
    is_limit: bool = False  # no more input of this kind could close it, so the audit may still be clean

    @classmethod
    def of(cls, rule: str, doubt: Doubt) -> "Gap":
        return cls(rule, doubt.told(), doubt.help, doubt.limit, bool(doubt.limit))

    @property
    def part(self) -> str:
        return self._split()[0]

    @property
    def cause(self) -> str:
        return self._split()[1].partition("; ")[0]

    @property
    def remedy(self) -> str:
        return self.help or self._split()[1].partition("; ")[2]

    def _split(self) -> tuple[str, str]:
        for end in _PART_ENDS:
            part, found, rest = self.reason.partition(end)
            if found:
                return part, rest
        return "", self.reason
