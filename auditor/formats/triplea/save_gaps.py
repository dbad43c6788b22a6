"""What an audit goes without where a part of a save cannot be read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.core.events import Where
from auditor.core.findings import Finding, Verdict, input_finding
from auditor.core.wording import listed
from auditor.formats.triplea.save.parts import Gap, Part

_BATTLES = ("aa/battle-", "aa/raid-", "aa/order-of-loss", "dice/")
_OF_THE_FILES = ("triplea/", "input/")
# These follow from the lines of the history, whatever the map.
_OF_THE_LINES = ("aa/battle-arithmetic", "dice/", *_OF_THE_FILES)
_HELP = "a newer auditor may know this version of TripleA; if you both use the same one, ask for the save again"


def gap_findings(gaps: Sequence[Gap]) -> Iterator[Finding]:
    """One for each cause."""
    for file, reason in dict.fromkeys((gap.file, gap.reason) for gap in gaps):
        parts = listed((gap.part.value for gap in gaps if (gap.file, gap.reason) == (file, reason)), "or")
        message = f"this save does not show {parts} in a known form ({reason}), so nothing that needs that is checked"
        yield input_finding("unknown-form", Verdict.UNVERIFIED, Where(file=file), message, _HELP)


def gap_under(finding: Finding, gaps: Sequence[Gap]) -> Gap | None:
    """The gap on which a breach may rest."""
    is_breach = finding.verdict in (Verdict.VIOLATION, Verdict.RULING)
    return next((gap for gap in gaps if is_breach and _needs(finding.rule, gap.part)), None)


def softened(finding: Finding, gap: Gap) -> Finding:
    message = f"{finding.message}; but {gap.file} does not show {gap.part.value} in a known form"
    help = "other findings of this rule would be as doubtful, and are left out"
    return replace(finding, verdict=Verdict.UNVERIFIED, message=message, help=help)


def _needs(rule: str, part: Part) -> bool:
    """The checks on the files, and those on the position and the prices, stand down by themselves."""
    if part is Part.DICE:
        return rule.startswith(_BATTLES)
    if part in (Part.MOVES, Part.UNIT_OWNERS):
        return not rule.startswith(_OF_THE_FILES)
    if part in (Part.OPTIONS, Part.BORDERS, Part.VALUES, Part.MAP):
        return not rule.startswith(_OF_THE_LINES)
    return False
