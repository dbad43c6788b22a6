"""The answer to an opponent's first question: is this the save that I sent, plus the turns played since?"""

from collections.abc import Sequence

from auditor.core.events import Event
from auditor.core.findings import Finding
from auditor.core.terms import Terms
from auditor.core.wording import listed
from auditor.formats.triplea.save.chain import Chain
from auditor.formats.triplea.turns import turns_played
from auditor.games.axis_and_allies.events import Placement, Purchase, Step

_PROOFS = ("triplea/history-rewritten", "triplea/option-changed", "triplea/unexplained-change")


def continuation(chain: Chain, events: Sequence[Event], findings: Sequence[Finding], terms: Terms) -> str | None:
    """None unless every rule that would prove otherwise has run and had nothing to say."""
    proven = all(map(terms.in_force, _PROOFS)) and not any(finding.rule in _PROOFS for finding in findings)
    if chain.lacking or not (proven and chain.links and all(link.continues for link in chain.links)):
        return None
    first = chain.first.file
    added = [event for event in events if event.line is None and event.file != first]
    # The reply may go on in the very step in which the first save was made.
    steps = [event for event in events if isinstance(event, Step) and event.line is None and event.file == first]
    return (
        f"{chain.last.file} is {first} plus {_play([*steps[-1:], *added])}, and its history accounts for every change."
    )


def _play(events: Sequence[Event]) -> str:
    turns = turns_played(events)
    if not turns:
        return "bids" if any(isinstance(event, Purchase | Placement) for event in events) else "no new play"
    start, end = turns[0][0], turns[-1][0]
    rounds = f"round {start}" if start == end else f"rounds {start} to {end}"
    return f"the play of the {listed(dict.fromkeys(player for _, player in turns))} in {rounds}"
