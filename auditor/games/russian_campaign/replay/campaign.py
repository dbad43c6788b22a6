"""Plays a campaign's events: the clock, the map, the end of the game, and what the log leaves out."""

from collections.abc import Iterable, Iterator
from typing import Any

from auditor.games.russian_campaign import events, facts, settings
from auditor.games.russian_campaign.calendar import Clock, enemy_of, first_day, turn_name, turns_in_year_of
from auditor.games.russian_campaign.replay import cities, position
from auditor.games.russian_campaign.replay.forces import Forces
from auditor.games.russian_campaign.replay.state import GameResult, Impulse, Turn
from auditor.games.russian_campaign.replay.unread import gives_only_a_side, hidden_facts, is_misspelt_heading, names_in
from auditor.kit import (
    EVERYTHING,
    Doubt,
    Event,
    Fact,
    Grid,
    Record,
    Unread,
    Verdict,
    absent,
    input_finding,
    name_key,
    unread,
)


class Campaign(Forces):
    looks_ahead = False
    finds_missing_turns = True

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._names = names_in(record.events)
        self._unit_names = names_in(event for event in record.events if not gives_only_a_side(event))
        self._soviet_turns: set[int] = set()
        self._last_half_turn: int | None = None
        self._date_lost: Doubt | None = None

    def hidden_by(self, line: Unread) -> Iterable[Fact]:
        return hidden_facts(line.text, self._names)

    def play(self) -> Iterator[object]:
        self._set_clock(Clock())
        for event in self.record.events:
            if isinstance(event, events.Heading):
                yield from self._advance(self.clock.after(event.clock), event)
            elif isinstance(event, events.Claim) and event.grounds == "forfeit":
                yield from self._test_cities(only_if_due=True)
            yield event
            if isinstance(event, Unread):
                yield from self._pass_unread(event)
            elif isinstance(event, events.TurnEvent):
                in_play = self.impulse.start or self.impulse.moves or self.impulse.battles
                if in_play and gives_only_a_side(event) and names_in([event]) - self._unit_names:
                    yield from self._pass_possible_heading(event)
                self._note(event)
                yield from self._carry_out(event)
            else:
                yield from self._pass_by(event)
        yield from self._end_impulse()
        yield from self._end_turn(is_over=False)

    def position(self) -> dict[str, Any]:
        return position.as_table(self)

    def next_turn(self) -> str:
        return position.next_turn(self)

    def _advance(self, clock: Clock, at: Event) -> Iterator[object]:
        starts_afresh = self.impulse.start is None or not isinstance(at, events.Heading)
        if starts_afresh or not clock.continues(self.clock):
            yield from self._end_impulse()
            if starts_afresh or not clock.continues(self.clock, parts=2):
                yield from self._end_turn(is_over=True)
            self.impulse = Impulse(start=at)
        if isinstance(at, events.Heading):
            self._doubt_what_is_left_out(clock)
        self._set_clock(clock)

    def _doubt_what_is_left_out(self, clock: Clock) -> None:
        last, now = self._last_half_turn, clock.half_turn
        if self._date_lost:  # so there is no telling how long ago, or by whom, the lines since then were played
            self.ledger.doubt(facts.POSITIONS, self._date_lost)
            self._date_lost = None if clock.turn else self._date_lost
        elif clock.skips_from(self.clock) or (last and now and now - last not in (0, 1)):
            changeable = (unit for unit in self.units if not (unit.type == "leader" and unit.is_lost))
            self.units.doubt(changeable, "may have moved, been lost or returned in play that the log leaves out")
        elif self.clock.side and self.clock.awaits_second_impulse and not clock.continues(self.clock, parts=2):
            reason = "may have moved in a second impulse that the log leaves out"
            self.units.doubt(self.units.on_map(self.clock.side), reason)

    def _set_clock(self, clock: Clock) -> None:
        self.clock = clock
        self._last_half_turn = clock.half_turn or self._last_half_turn
        if clock.turn and clock.side == "Soviet":
            self._soviet_turns.add(clock.turn)
        for fact, doubt in (
            (facts.DATE, None if clock.turn else facts.NO_DATE),
            (facts.IMPULSE, None if clock.impulse else facts.NO_IMPULSE),
            (facts.EARLIER_TURNS, self._turns_left_out(clock.turn) if clock.turn else facts.NO_DATE),
        ):
            self.ledger.confirm(fact)
            if doubt:
                self.ledger.doubt(fact, doubt)
        self._choose_grid()

    def _turns_left_out(self, now: int) -> Doubt | None:
        missing = [turn for turn in turns_in_year_of(now) if turn < now and turn not in self._soviet_turns]
        if not missing:
            return None
        several = f"{len(missing)} earlier Soviet turns of {first_day(now).year}"
        turns = f"the Soviet turn of {turn_name(missing[0])}" if len(missing) == 1 else several
        return absent(
            f"the files leave out {turns}, in which the year's limit may have been reached", "add the earlier logs"
        )

    def _choose_grid(self) -> None:
        agreed = self.terms[settings.GRID]
        self.map.grid = self.stated_grid if agreed == "unknown" else Grid(agreed)
        if agreed != "unknown" or self.stated_grid is None:  # the pack's word stands, or else every grid is tried
            self.ledger.confirm(facts.GRID)

    def _end_turn(self, *, is_over: bool) -> Iterator[object]:
        yield from self._test_cities(only_if_due=not is_over)
        yield self.turn
        self.turn = Turn(points=None if self.impulse.start else self.turn.points)  # the set-up's are the first turn's

    def _end_impulse(self) -> Iterator[object]:
        yield from self._end_movement()
        yield self.impulse
        for battle in self.impulse.battles.values():
            if battle.applied is None and not battle.is_av:
                reason = f"fought at {battle.attack.target}, with a result that the log does not give"
                self.units.doubt((unit for unit in battle.units if not unit.is_lost), reason)

    def _note(self, event: events.TurnEvent) -> None:
        match event:
            case events.Move() | events.Attack() | events.Result() | events.Replacement():
                self.turn.city_line = None
            case events.GridChoice():
                self.stated_grid = Grid(event.grid)
                self.ledger.confirm(facts.GRID)
                self._choose_grid()
            case events.Terrain():
                for place in event.hexes:
                    self.map.terrain[place] = event.terrain
                    self.ledger.confirm(facts.TERRAIN.of(place))
                if event.name:
                    self.map.cities[name_key(event.name)] = event.hexes[0]
                    self.map.major_cities |= {name_key(event.name)} if event.major else set()
            case events.EntryHexes():
                self.map.entry_hexes.setdefault(event.side, set()).update(event.hexes)
            case events.ReplacementPoints() if self.clock.side is None or event.side in (None, self.clock.side):
                self.turn.points = event.points
            case events.Cities():
                self.turn.city_line = event
            case events.Claim(grounds="resignation") if self.result is None:
                if winner := enemy_of(event.side or self.clock.side):
                    self.result = GameResult(winner, "resignation", self.clock.turn, event)

    def _test_cities(self, *, only_if_due: bool) -> Iterator[cities.CityTest]:
        """Count the cities as a German turn ends. `only_if_due` leaves a turn alone whose last impulse is to come."""
        turn, side, impulse, weather = self.clock
        needed = cities.needs(turn, self.terms) if turn else None
        if not (turn and needed and self.impulse.start) or side != "Axis" or self.result:
            return
        is_due = impulse == 2 or weather == "mud" or (impulse is None and self.turn.city_line is not None)
        line = self.turn.city_line if is_due else None
        earlier = self.city_tests.get(turn)
        if (only_if_due and not is_due) or (earlier and line in (None, earlier.at)):
            return
        major_cities = None if self.ledger.about(facts.PLACES) else self.map.major_cities
        held = cities.holdings(line, self.terms, major_cities) if line else None
        test = self.city_tests[turn] = cities.CityTest(line or self.impulse.start, turn, needed, held)
        if test.met is False and self._is_fatal(turn) and self.terms.in_force("trc/german-city-minimum"):
            self.result = GameResult("Soviet", "forfeit", turn, test.at)
        yield test

    def _is_fatal(self, turn: int) -> bool:
        tests = map(self.city_tests.get, turns_in_year_of(turn))
        return self.terms[settings.CITY_TEST] == "every-turn" or all(test and test.met is False for test in tests)

    def _pass_unread(self, line: Unread) -> Iterator[object]:
        """Any line may have been a new city count. One that may be a heading starts a turn with no date or side."""
        self.turn.city_line = None
        if EVERYTHING in self.hidden_by(line):
            yield from self._advance(Clock(), line)
            self._date_lost = unread(line)

    def _pass_possible_heading(self, line: Event) -> Iterator[object]:
        help = f"{facts.ADD_HEADING}; if it is a unit, give its type or its hex too"
        self._date_lost = Doubt("may be a turn's heading", help, line=line)
        self.ledger.doubt(EVERYTHING, self._date_lost)
        yield input_finding("possible-heading", Verdict.NOTICE, line.where(), "this may be a heading or a unit", help)
        yield from self._advance(Clock(), line)

    def _pass_by(self, event: Event) -> Iterator[object]:
        """Another format's event, which matters only if it may be play that this game cannot follow."""
        if event.kind == "undo":
            self.units.doubt(self.units, "may have been put back when a step was undone")
        elif event.kind == "move":
            moved = filter(None, map(self.unit, getattr(event, "units", ())))
            self.units.doubt(moved, "was moved to a place that the report does not give as a hex")
        elif event.kind == "chat" and is_misspelt_heading(getattr(event, "text", "")):
            line = Unread(text="", file=event.file, event=event.event)
            yield line
            yield from self._pass_unread(line)
