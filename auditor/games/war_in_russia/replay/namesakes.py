"""Two names that may be one unit's, or one city's, are taken for two. A trial shows whether that decides a verdict."""

from functools import cached_property

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.replay.chart import Town, usual_name
from auditor.games.war_in_russia.replay.testimony import Testimony
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.rule_ids import NAMES
from auditor.kit import Claim, Replay, Standing, UnitKey, name_key, unit_key


class Namesakes:
    def __init__(self, replay: Replay, testimony: Testimony) -> None:
        self._replay, self._testimony = replay, testimony
        self.slips: list[tuple[str, Unit]] = []  # numbered names that look mistyped, since the replay last looked

    def is_another_unit(self, name: str, other: Unit) -> bool:
        key = unit_key(name)
        are_declared = key in self._declared and any(unit_key(known) in self._declared for known in other.names)
        if are_declared and (not other.whereabouts or self._has_own_hex(name, other)):
            return True
        if key.numbers and key not in self._declared and not any(key.may_be(unit_key(each)) for each in other.names):
            self.slips.append((name, other))
        help = f"if they are one, write `{other.name}: also called {name}`; if they are two, declare both"
        help += ", each with its hex" if other.whereabouts else ""
        return self._asks(f"is taken to name a new unit, {name}, and not {other.name}", help)

    def _has_own_hex(self, name: str, other: Unit) -> bool:
        """A bare declaration is too cheap a way to make a second target, or a second ration, of a unit on the map."""
        spellings = self._positioned.get(unit_key(name), set())
        return name_key(name) in spellings if unit_key(name) in map(unit_key, other.names) else bool(spellings)

    def is_another_town(self, name: str, other: Town) -> bool:
        if usual_name(name) in self._placed:
            return True
        help = f"if they are one, use one spelling; if they are two, add `city {name} X,Y`"
        return self._asks(f"is taken to name a new city, {name}, and not {other.name}", help)

    def _asks(self, change: str, help: str) -> bool:
        line, by = self._testimony.line, self._testimony.speaker
        claim = Claim(line, change, rule=NAMES, by=by and by.value, standing=Standing.IN_DOUBT, help=help)
        return self._replay.accepts(claim)

    @cached_property
    def _declared(self) -> set[UnitKey]:
        return {unit_key(event.unit) for event in self._replay.record.events if isinstance(event, ev.Declaration)}

    @cached_property
    def _positioned(self) -> dict[UnitKey, set[str]]:
        spellings: dict[UnitKey, set[str]] = {}
        for event in self._replay.record.events:
            if isinstance(event, ev.Position):
                spellings.setdefault(unit_key(event.unit), set()).add(name_key(event.unit))
        return spellings

    @cached_property
    def _placed(self) -> set[str]:
        events = (*(self._replay.record.setup or ()), *self._replay.record.events)
        return {usual_name(event.name) for event in events if isinstance(event, ev.City)}
