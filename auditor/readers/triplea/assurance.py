"""The answer to an opponent's first question: is this the save that I sent, plus the turns played since?"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from auditor.core.events import Event
from auditor.core.findings import Finding
from auditor.core.terms import Terms
from auditor.core.wording import listed
from auditor.games.axis_and_allies.events import Step

if TYPE_CHECKING:
    from auditor.readers.triplea.save.chain import Chain

_PROOFS = ("triplea/history-rewritten", "triplea/option-changed", "triplea/unexplained-change")


def continuation(chain: "Chain", events: Sequence[Event], findings: Sequence[Finding], terms: Terms) -> str | None:
    """None unless every rule that would prove otherwise has run and had nothing to say."""
    proven = all(map(terms.in_force, _PROOFS)) and not any(finding.rule in _PROOFS for finding in findings)
    if not (proven and chain.links and all(link.continues for link in chain.links)):
        return None
    first = chain.saves[0].file
    steps = [e for e in events if isinstance(e, Step) and e.player and e.line is None and e.file != first]
    return f"{chain.last.file} is {first} plus {_play(steps)}, and its history accounts for every change."


def _play(steps: Sequence[Step]) -> str:
    if not steps:
        return "no new phase"
    start, end = steps[0].round, steps[-1].round
    rounds = f"round {start}" if start == end else f"rounds {start} to {end}"
    return f"the play of the {listed(dict.fromkeys(step.player for step in steps))} in {rounds}"
