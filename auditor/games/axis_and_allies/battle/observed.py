"""What a TripleA record shows of its game's options, which a summary does not state and players can change."""

from collections import Counter
from collections.abc import Iterable

from auditor.games.axis_and_allies.events import Damage, Fight, Gap, Step, Volley
from auditor.games.axis_and_allies.usual_units import USUAL
from auditor.kit import Event

_UNARMED = {name for name, unit in USUAL.items() if not unit.attack}  # in some editions


class ObservedOptions:
    def __init__(self, events: Iterable[Event]) -> None:
        self.two_hit: set[str] = set()  # unit types that were seen to survive a hit
        self._leaning: Counter[Event | None] = Counter()  # of each fight and phase; above zero for ordinary dice
        self._scopes: dict[Volley, tuple[Event | None, Event | None]] = {}
        self._last: set[Event] = set()
        previous: Event | None = None
        fight = step = None
        for event in events:
            if isinstance(event, Step):
                fight, step = None, event
            elif isinstance(event, Fight):
                fight = event
            elif isinstance(event, Damage):
                self.two_hit.update(event.units)
            elif isinstance(event, Volley):
                self._scopes[event] = fight, step
                for scope in {fight, step}:
                    self._leaning[scope] += _vote(event)
            if previous and (isinstance(event, Gap) or event.file != previous.file):
                self._last.add(previous)
            previous = event
        self._last.update(filter(None, [previous]))

    def low_luck(self, volley: Volley) -> bool | None:
        """Whether this was rolled under Low Luck; None if nothing shows. One altered line is outvoted by the rest."""
        fight, step = self._scopes.get(volley, (None, None))
        leaning = self._leaning[fight] if abs(self._leaning[fight]) > 1 else self._leaning[step]
        return leaning < 0 if leaning else None

    def breaks_off(self, event: Event) -> bool:
        """Whether the record stops here, as when a player posts in the middle of a battle."""
        return event in self._last


def _vote(volley: Volley) -> int:
    """Low Luck never rolls two dice, and ordinary play gives each armed unit one."""
    if volley.dice is None or volley.purpose != "combat":
        return 0
    if volley.dice > 1:
        return 1
    return -1 if sum(count for name, count in (volley.units or {}).items() if name not in _UNARMED) > 1 else 0
