"""What a rule can say. It gives no verdict: the engine does, by the standing of the facts."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, TypedDict

from auditor.core.events import Located
from auditor.core.evidence import Evidence
from auditor.core.findings import Finding, Verdict
from auditor.core.ledger import Doubt, Fact, Standing

if TYPE_CHECKING:
    from auditor.core.rules import Rule


class Pointer(TypedDict, total=False):
    """Those fields of a `Remark` that point at the fault, to pass on as `**pointer`."""

    column: int | None
    width: int | None
    label: str
    evidence: Evidence | None


@dataclass(frozen=True)
class Remark:
    at: Located
    message: str
    help: str = ""
    _: KW_ONLY
    rule: "Rule | None" = None  # to speak for another rule, such as the house clause that set the value at fault
    once: Hashable = None  # after a rule's first remark with this key, only a graver one is reported
    column: int | None = None  # this, `player` and `territory` are the event's unless they are given
    player: str | None = None
    territory: str | None = None
    width: int | None = None
    label: str = ""
    evidence: Evidence | None = None

    def finding(self, rule_id: str, verdict: Verdict, doubt: Doubt | None = None) -> Finding:
        place: dict[str, Any] = {**self.at.where(), "territory": getattr(self.at, "territory", None)}
        place |= {name: value for name in ("column", "player", "territory") if (value := getattr(self, name))}
        message, help = with_doubt(self.message, self.help, doubt, self.at.file)
        shown: dict[str, Any] = {"width": self.width, "label": self.label, "evidence": self.evidence}
        return Finding(rule=rule_id, verdict=verdict, message=message, help=help, **place, **shown)


def with_doubt(message: str, help: str, doubt: Doubt | None, file: str | None) -> tuple[str, str]:
    if doubt is None:
        return message, help
    caveat = "needs a ruling" if doubt.standing is Standing.CONTESTED else "is not certain"
    return f"{message}; this {caveat}, because {doubt.told(file)}", doubt.help or help


@dataclass(frozen=True, kw_only=True)
class Breach(Remark):
    """The rule is broken, if the facts are as the state has them.

    It rests on the turn, on what its handler `needs`, and on `rests_on`. A part of a needed fact there stands in place
    of the whole. A Doubt there counts as it is, and None for nothing.

    With `cleared_by` it is no breach as things stand, but only that fact keeps it from being one. It is then reported
    only if the fact is not sure.
    """

    rests_on: Sequence[Fact | Doubt | None] = ()
    cleared_by: Fact | Doubt | None = None


class Query(Breach):
    """A breach at most on one reading of the rule, or of what the player meant, so that a person must judge it."""


class Lapse(Breach):
    """A breach of procedure that gained nothing. It is a notice, unless a pack gives the rule a `verdict`."""


class Missing(Remark):
    """The rule cannot be applied here for want of a fact. `help` gives the line to add."""


class Notice(Remark):
    """Worth knowing, and no fault."""


Remarks = Iterator[Remark]
