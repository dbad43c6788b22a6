"""Plays a campaign's events: the clock, the map, the end of the game, and what the log leaves out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from auditor.games.russian_campaign import events, facts, settings
from auditor.games.russian_campaign.calendar import SIDES, Clock, Side, enemy_of, first_day, turn_name, turns_in_year_of
from auditor.games.russian_campaign.digest import digest
from auditor.games.russian_campaign.replay import atlas, cities, position
from auditor.games.russian_campaign.replay.combat import Combat
from auditor.games.russian_campaign.replay.headings import Headings
from auditor.games.russian_campaign.replay.moments import Battle, GameResult, Impulse, Turn
from auditor.games.russian_campaign.replay.occasions import occasions
from auditor.games.russian_campaign.replay.unread import gives_only_a_side, hidden_facts, is_misspelt_heading, names_in
from auditor.kit import EVERYTHING, Digest, Doubt, Event, Fact, Record, Unread, Verdict, absent, input_finding, unread

_ORDERS = (events.Journey, events.Attack, events.Replacement, events.Combination, events.Cities)
_ACTIONS: dict[type, Callable[[Combat, Any], Iterable[object]]] = {
    events.Description: Combat._describe,
    events.Alias: Combat._alias,
    events.Position: Combat._place,
    events.Move: Combat._move,
    events.CombatPhase: lambda game, _: game._end_movement(),
    events.Attack: Combat._attack,
    events.Result: Combat._settle,
    events.Excuse: Combat._excuse,
    events.Retreat: Combat._retreat,
    events.Loss: Combat._lose,
    events.Remnant: Combat._leave_battlegroup,
    events.Replacement: Combat._replace,
    events.Combination: Combat._combine,
}


class Campaign(Combat):
    looks_ahead = False
    finds_missing_turns = True

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._names = names_in(record.events)
        self._unit_names = names_in(event for event in record.events if not gives_only_a_side(event))
        self._headings = Headings(self)
        self._written = Clock()  # as the headings give it, even in a trial that refuses a date or weather
        self._soviet_turns: set[int] = set()
        self._last_half_turn: int | None = None
        self._date_lost: Doubt | None = None
        self._coming: Clock | None = None  # above a later file's first heading, that heading's clock
        self._file: str | None = None
        self._first_headings: dict[str, events.Heading] = {}  # of each file, to name a side
        self._attacks: defaultdict[tuple[object, ...], list[events.Attack]] = defaultdict(list)  # by impulse
        for event in record.events:
            if isinstance(event, events.Heading) and event.player:
                self._first_headings.setdefault(event.file, event)
            elif isinstance(event, events.Attack):
                self._attacks[event.round, event.player, event.impulse].append(event)

    def hidden_by(self, line: Unread) -> Iterable[Fact]:
        return hidden_facts(line.text, self._names, self.units)

    def play(self) -> Iterator[object]:
        self._set_clock(Clock())
        self._look_for_victories((None, None, None))
        for event in self.record.events:
            if event.file != self._file:
                self._open(event.file)
            if isinstance(event, events.Heading):
                self.is_from_the_start |= self.impulse.start is None and (event.round, event.player) == (1, "Axis")
                self.writer, self.is_set_up, self._coming = _side_of(event), False, None
                yield from self._advance(self._headings.after(self._written, event), event)
            elif isinstance(event, events.Claim) and event.grounds == "forfeit":
                yield from self._test_cities(only_if_due=True)
            elif self._coming and isinstance(event, events.Position | events.Loss):
                self._doubt_what_is_left_out(self._coming)  # since these lines tell of the time after it
                self._coming = None
            yield event
            if isinstance(event, Unread):
                yield from self._pass_unread(event)
            elif isinstance(event, events.TurnEvent):
                in_play = self.impulse.start or self.impulse.moves or self.impulse.battles
                if in_play and gives_only_a_side(event) and names_in([event]) - self._unit_names:
                    yield from self._pass_possible_heading(event)
                self._note(event)
                if action := _ACTIONS.get(type(event)):
                    yield from action(self, event)
            else:
                yield from self._pass_by(event)
        yield from self._end_impulse()
        yield from self._end_turn(is_over=False)

    def position(self) -> dict[str, Any]:
        return position.as_table(self)

    def digest(self) -> list[Digest]:
        return [digest(self.record.events, self._written)]

    def occasions(self, events: Sequence[Event]) -> dict[str, bool]:
        return super().occasions(events) | occasions(events)

    def next_turn(self) -> str:
        return position.next_turn(self)

    def next_turn_of(self, side: str) -> str:
        return position.next_turn_of(self, side)

    def _open(self, file: str) -> None:
        """What stands above a later file's first heading is written by that heading's side, and at its date."""
        is_first, self._file = self._file is None, file
        if is_first:
            return
        if self.is_set_up:
            self.is_set_up, self.mustered = False, {unit.side for unit in self.units.on_map(None)}
            self._doubt_the_set_up()
        if heading := self._first_headings.get(file):
            self.writer, self._coming = _side_of(heading), Clock(heading.round, _side_of(heading), heading.impulse)

    def _doubt_the_set_up(self) -> None:
        """In a run of the Soviet logs alone, the Germans have moved since a set-up that stands in a file of its own."""
        turns = {(each.round, each.player) for each in self.record.events if isinstance(each, events.Heading)}
        if {player for _, player in turns} == {"Soviet"} and (len(turns) > 1 or (1, "Soviet") in turns):
            changeable = (
                unit for unit in self.units if not unit.is_lost or (unit.side == "Axis" and unit.type != "leader")
            )
            self.units.doubt(changeable, "may have moved, been lost or returned in a German turn that is left out")
            self._lose_track_of(SIDES)

    def _advance(self, clock: Clock, at: Event) -> Iterator[object]:
        before, is_heading = self._written, isinstance(at, events.Heading)
        starts_afresh = self.impulse.start is None or not is_heading
        if starts_afresh or not clock.continues(before):
            yield from self._end_impulse()
            if starts_afresh or not clock.continues(before, parts=2):
                yield from self._end_turn(is_over=True)
            # What a side says of its units just above its own heading is part of the impulse below.
            early = {
                unit: legs
                for unit, legs in self.impulse.moves.items()
                if unit.side == clock.side != before.side and isinstance(legs[-1].move, facts.Unlogged)
            }
            self.impulse = Impulse(at, is_repeated=self._headings.is_repeated(before, clock), moves=early)
        if isinstance(at, events.Heading):
            self._doubt_what_is_left_out(clock)
            self._date_lost = None if clock.turn else self._date_lost
            self._look_for_victories((at.round, at.player, at.impulse))
        self._set_clock(clock)

    def _look_for_victories(self, impulse: tuple[object, ...]) -> None:
        """Moves are often written above the automatic victory that cleared their way."""
        needed = self.terms[settings.AV_ODDS]
        won = (each for each in self._attacks.pop(impulse, ()) if each.automatic or Battle(each, None).reaches(needed))
        self.impulse.overrun |= {place for attack in won for place in attack.hexes}

    def _doubt_what_is_left_out(self, clock: Clock) -> None:
        before, last, now = self._written, self._last_half_turn, clock.half_turn
        if self._date_lost:  # so there is no telling how long ago, or by whom, the lines since then were played
            self.ledger.doubt(facts.POSITIONS, self._date_lost)
            self._lose_track_of(SIDES)
        elif clock.skips_from(before) or (last and now and now - last not in (0, 1)):
            changeable = (unit for unit in self.units if not (unit.type == "leader" and unit.is_lost))
            self.units.doubt(changeable, "may have moved, been lost or returned in play that the log leaves out")
            self._lose_track_of(SIDES)
        elif before.side and before.awaits_second_impulse and not clock.continues(before, parts=2):
            reason = "may have moved in a second impulse that the log leaves out"
            self.units.doubt(self.units.on_map(before.side), reason)
            self._lose_track_of([enemy_of(before.side)])

    def _lose_track_of(self, attacked: Iterable[Side | None]) -> None:
        """These sides may have been attacked in play that the log leaves out."""
        self._may_have_remnants.update(attacked)
        self.owing.clear()
        if attacked is SIDES:
            self._debts.clear()
            self.parents.clear()

    def _set_clock(self, clock: Clock) -> None:
        self._written, self.clock, self.writer = clock, self._headings.accepted(clock), clock.side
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
        atlas.choose_grid(self)

    def _turns_left_out(self, now: int) -> Doubt | None:
        missing = [turn for turn in turns_in_year_of(now) if turn < now and turn not in self._soviet_turns]
        if not missing:
            return None
        several = f"{len(missing)} earlier Soviet turns of {first_day(now).year}"
        turns = f"the Soviet turn of {turn_name(missing[0])}" if len(missing) == 1 else several
        return absent(
            f"the files leave out {turns}, in which the year's limit may have been reached", "add the earlier logs"
        )

    def _end_turn(self, *, is_over: bool) -> Iterator[object]:
        yield from self._test_cities(only_if_due=not is_over)
        yield self.turn
        self.turn = Turn(points=None if self.impulse.start else self.turn.points)  # the set-up's are the first turn's

    def _end_impulse(self) -> Iterator[object]:
        yield from self._end_movement()
        yield self.impulse
        self._end_battles()
        self.stays.end_impulse(self.clock)

    def _note(self, event: events.TurnEvent) -> None:
        self.impulse.has_orders |= isinstance(event, _ORDERS)
        match event:
            case events.Move() | events.Attack() | events.Result() | events.Replacement():
                self.turn.city_line = None
            case events.GridChoice():
                atlas.state_grid(self, event)
            case events.Terrain():
                atlas.state_terrain(self, event)
            case events.EntryHexes():
                atlas.state_entry_hexes(self, event)
            case events.ReplacementPoints() if self.clock.side is None or event.side in (None, self.clock.side):
                change = f"changes the turn's replacement points from {self.turn.points} to {event.points}"
                if self.turn.points in (None, event.points) or self.allows(event, change, facts.SHARED_TURN):
                    self.turn.points = event.points
            case events.Cities():
                self._count_cities(event)
            case events.Claim(grounds="resignation") if self.result is None:
                if winner := enemy_of(event.side or self.clock.side):
                    self.result = GameResult(winner, "resignation", self.clock.turn, event)

    def _count_cities(self, line: events.Cities) -> None:
        earlier = self.turn.city_line
        if earlier and earlier.impulse == line.impulse and cities.told(earlier) != cities.told(line):
            change = (
                f"changes Germany's cities from {cities.told(earlier)} to {cities.told(line)}, with no play between"
            )
            averts_forfeit = line.impulse != 1 and self._falls_short(earlier) and not self._falls_short(line)
            if not self.allows(line, change, facts.SHARED_TURN, always=averts_forfeit):
                return
        self.turn.city_line = atlas.mark_cities(self, line)

    def _falls_short(self, line: events.Cities) -> bool:
        turn = self.clock.turn
        if not (turn and (needed := cities.needs(turn, self.terms))):
            return False
        return (
            cities.CityTest(line, turn, needed, cities.holdings(line, self.terms, self.map.major_cities)).met is False
        )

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


def _side_of(heading: events.Heading) -> Side | None:
    """Whose turn it is from this heading on, whether or not its own line says so."""
    return next((side for side in SIDES if side == heading.player), None)
