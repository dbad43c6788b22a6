"""Where in a game a save's event lies, in the terms that events and findings use."""

from functools import lru_cache

from auditor.core.events import Where
from auditor.formats.triplea.save.model import Phase
from auditor.games.axis_and_allies import events

# By a word in the name of the class that runs the step. The first that fits counts.
_PHASES = {
    "Initialization": events.Phase.SETUP,
    "RandomStart": events.Phase.SETUP,
    "Bid": events.Phase.BID,
    "Tech": events.Phase.RESEARCH,
    "Purchase": events.Phase.PURCHASE,
    "Politics": events.Phase.POLITICS,
    "Move": events.Phase.COMBAT_MOVE,
    "Battle": events.Phase.COMBAT,
    "Place": events.Phase.PLACEMENT,
    "EndTurn": events.Phase.INCOME,
}


def phase_of(phase: Phase) -> events.Phase:
    return _phase_of(phase.delegate, phase.step + phase.title)


@lru_cache(maxsize=256)
def _phase_of(delegate: str, names: str) -> events.Phase:
    found = next((kind for word, kind in _PHASES.items() if word in delegate), events.Phase.OTHER)
    if found is events.Phase.COMBAT_MOVE and "noncombat" in names.lower().replace(" ", ""):
        return events.Phase.NONCOMBAT_MOVE
    return found


def where(file: str, phase: Phase, event: int | None = None) -> Where:
    return {"file": file, "round": phase.round, "phase": str(phase_of(phase)), "event": event, "player": phase.player}
