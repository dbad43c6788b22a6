"""Plays a campaign's events: the clock, the map, the end of the game, and the doubt that an unread line leaves."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from auditor.games.russian_campaign import cities, events, position, settings
from auditor.games.russian_campaign.calendar import Clock, enemy_of, first_day, turns_of
from auditor.games.russian_campaign.forces import Forces
from auditor.games.russian_campaign.moments import Impulse, ImpulseEnd, TurnEnd
from auditor.games.russian_campaign.units import unit_key
from auditor.kit import Event, Fact, Grid, Located, Record, Unread, name_key

_ABOUT_UNITS = re.compile(r":|\d *- *[a-z]{1,3}\d", re.IGNORECASE)
_ABOUT_TIME = re.compile(
    r"\b(?:19\d\d|turn|imp\w*|weather|mud|snow)\b|: *(?:axis|german|soviet) *(?:,|$)", re.IGNORECASE
)
_PLAY = (events.Move, events.Attack, events.Result, events.Replacement)


class Campaign(Forces):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._city_line: events.Cities | None = None  # this turn's, unless play has gone on since
        self._last_half_turn: int | None = None
        self._last_event: Located | None = None
        self._heading: Located | None = None

    def hidden_by(self, line: Unread) -> Iterable[Fact]:
        return ()

    def play(self) -> Iterator[object]:
        self._choose_grid()
        for event in self.record.events:
            if isinstance(event, events.Heading):
                yield from self._advance(self.clock.after(event.clock), event)
            elif isinstance(event, events.Claim) and event.grounds == "forfeit":
                yield from self._test_cities(only_if_due=True)
            yield event
            if isinstance(event, Unread):
                yield from self._doubt(event)
            elif isinstance(event, events.TurnEvent):
                self._note(event)
                yield from self._apply(event)
            else:
                self._pass_by(event)
        yield from self._end_impulse()
        yield from self._end_turn(is_over=False)

    def position(self) -> dict[str, Any]:
        return position.as_table(self)

    def next_turn(self) -> str:
        return position.next_turn(self)

    def _advance(self, clock: Clock, at: Event) -> Iterator[object]:
        is_first = self._heading is None
        if is_first or not clock.continues(self.clock) or isinstance(at, Unread):
            yield from self._end_impulse()
            if is_first or not clock.continues(self.clock, parts=2) or isinstance(at, Unread):
                yield from self._end_turn(is_over=True)
            self.impulse, self._heading = Impulse(start=at), at
        self.clock = clock
        self._choose_grid()
        if clock.turn and clock.side and clock.half_turn:
            self.turns_logged.add((clock.turn, clock.side))
            if self._last_half_turn and clock.half_turn - self._last_half_turn not in (0, 1):
                self._doubt_everyone()  # a turn that the log leaves out may have moved anything
            self._last_half_turn = clock.half_turn

    def _end_turn(self, *, is_over: bool) -> Iterator[object]:
        yield from self._test_cities(only_if_due=not is_over)
        yield TurnEnd()
        self.entries, self._city_line, self.unread_this_turn = [], None, False
        if self._heading:
            self.points = None

    def _end_impulse(self) -> Iterator[object]:
        yield from self._end_movement()
        yield ImpulseEnd()
        for battle in self.impulse.battles.values():
            if battle.applied is None and not battle.is_av:
                for unit in (*battle.attackers, *battle.defenders):
                    unit.in_doubt |= not unit.is_lost

    def _note(self, event: events.TurnEvent) -> None:
        self._last_event = event
        if isinstance(event, _PLAY):
            self._city_line = None
        match event:
            case events.GridChoice():
                self.stated_grid = Grid(event.grid)
                self._choose_grid()
            case events.Terrain():
                self.map.terrain |= dict.fromkeys(event.hexes, event.terrain)
                if event.name:
                    self.map.cities[name_key(event.name)] = event.hexes[0]
                    self.map.major_cities |= {name_key(event.name)} if event.major else set()
            case events.EntryHexes():
                self.map.entry_hexes.setdefault(event.side, set()).update(event.hexes)
            case events.ReplacementPoints() if self.clock.side is None or event.side in (None, self.clock.side):
                self.points = event.points
            case events.Cities():
                self._city_line = event
            case events.Claim(grounds="resignation") if self.result is None:
                if winner := enemy_of(event.side or self.clock.side):
                    self._finish(winner, "resignation", event)

    def _test_cities(self, *, only_if_due: bool) -> Iterator[cities.CityTest]:
        """Count the cities as a German turn ends. `only_if_due` leaves a turn alone whose last impulse is to come."""
        turn, side, impulse, weather = self.clock
        needed = cities.needs(turn, self.terms) if turn else None
        if not (turn and needed and self._last_event) or side != "Axis" or self.result:
            return
        is_due = impulse == 2 or weather == "mud" or (impulse is None and self._city_line is not None)
        line = self._city_line if is_due else None
        earlier = self.city_tests.get(turn)
        if (only_if_due and not is_due) or (earlier and line in (None, earlier.at)):
            return
        held = cities.holdings(line, self.terms, self.map) if line else None
        test = cities.CityTest(
            line or self._heading or self._last_event, turn, needed, held, cities.meets(held, needed) if held else None
        )
        self.city_tests[turn] = test
        if test.met is False and self._is_fatal(turn) and self.terms.in_force("trc/german-city-minimum"):
            self._finish("Soviet", "forfeit", test.at)
        yield test

    def _is_fatal(self, turn: int) -> bool:
        if self.terms[settings.CITY_TEST] == "every-turn":
            return True
        tests = map(self.city_tests.get, turns_of(first_day(turn).year))
        return all(test and test.met is False for test in tests)

    def _doubt(self, line: Unread) -> Iterator[object]:
        """The line may have been a heading, a new count, or news of any unit that it seems to name."""
        if _ABOUT_TIME.search(line.text) or not _ABOUT_UNITS.search(line.text):
            self._note_unread(line)
            yield from self._advance(Clock(), line)
        text = unit_key(line.text)
        named = [unit for unit in self.units if unit_key(unit.name) in text]
        for unit in named or self.units:
            unit.in_doubt = True
        for unit in named:
            if unit_key(unit.name) in text.partition(":")[0] or f"{unit_key(unit.name)}(" in text:
                unit.forget_description()
        self._note_unread(line)

    def _note_unread(self, line: Unread) -> None:
        self.impulse.unread.append(line)
        self.unread_this_turn, self._city_line = True, None

    def _pass_by(self, event: Event) -> None:
        """Another format's event, which matters only if it shifts pieces in a way that this game cannot follow."""
        if event.kind == "undo":
            self._doubt_everyone()
        elif event.kind == "move":
            for unit in filter(None, map(self.unit, getattr(event, "units", ()))):
                unit.in_doubt = True

    def _doubt_everyone(self) -> None:
        for unit in self.units:
            unit.in_doubt = True
