"""What a TripleA record shows of its game's options, which a summary does not state."""

from collections import Counter
from collections.abc import Iterable

from auditor.core.events import Event
from auditor.games.axis_and_allies.events import Damage, Gap, Volley


class Habits:
    def __init__(self, events: Iterable[Event]) -> None:
        self.two_hit: set[str] = set()  # unit types that were seen to survive a hit
        self._leaning: Counter[object] = Counter()  # above zero where ordinary dice prevail
        self._last: set[Event] = set()
        previous = None
        for event in events:
            if isinstance(event, Damage):
                self.two_hit.update(event.units)
            elif isinstance(event, Volley) and event.purpose == "combat" and (vote := _vote(event)):
                self._leaning.update({_turn(event): vote, None: vote})
            if previous and (isinstance(event, Gap) or event.file != previous.file):
                self._last.add(previous)
            previous = event
        if previous:
            self._last.add(previous)

    def low_luck(self, volley: Volley) -> bool | None:
        """Whether this was rolled under Low Luck; None if nothing shows. One altered line is outvoted by the rest."""
        leaning = self._leaning[_turn(volley)]
        if abs(leaning) < 2:
            leaning = self._leaning[None]
        return leaning < 0 if leaning else None

    def breaks_off(self, event: Event) -> bool:
        """Whether the record stops here, as when a player posts in the middle of a battle."""
        return event in self._last


def _turn(volley: Volley) -> tuple[str, int | None]:
    return volley.file, volley.round


def _vote(volley: Volley) -> int:
    """Low Luck never rolls two dice, and ordinary play gives each armed unit one."""
    if volley.dice is None:
        return 0
    if volley.dice > 1:
        return 1
    armed = sum(count for name, count in (volley.units or {}).items() if name not in ("transport", "carrier", "aaGun"))
    return -1 if armed > 1 else 0
