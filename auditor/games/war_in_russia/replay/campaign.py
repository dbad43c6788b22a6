"""Plays a campaign turn by turn: each event is shown to the rules, and then changes the state."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.facts import CAPTURES, CONTROL, FIRST_SIDE, PROVOCATION, WEATHER
from auditor.games.war_in_russia.replay import outlook
from auditor.games.war_in_russia.replay.apply_orders import OrderReplay
from auditor.games.war_in_russia.replay.public import Bulletin
from auditor.games.war_in_russia.replay.turns import PlayerTurn, TurnEnd, split_turns
from auditor.games.war_in_russia.replay.unread import ANY_CHANGE, changed_facts, hidden_by, is_heading_word
from auditor.games.war_in_russia.words import Side
from auditor.kit import EVERYTHING, TURN, Doubt, Event, Fact, Finding, Unread, Verdict, absent, input_finding, unread

_ATTACKS = (ev.AirMission, ev.StaticAttack)
_BEFORE_COMBAT = (*_ATTACKS, ev.ChangeHq, ev.Combat, ev.Move, ev.Plot, ev.SpecialSupply, ev.Transfer)
_ADD_HEADING = "if a new turn begins there, head it as in `turn 6, Axis`"


class Campaign(OrderReplay):
    looks_ahead = False
    finds_missing_turns = True
    position = outlook.position
    next_turn = outlook.next_turn

    @cached_property
    def _logged_sides(self) -> set[str]:
        return {player for _, player in self.record.turns() if player}

    def hidden_by(self, line: Unread) -> Iterable[Fact]:
        return hidden_by(line.text, self)

    def play(self) -> Iterator[object]:
        yield from self._apply(self.record.setup or ())
        turns = split_turns(self.record.events, may_be_heading=lambda line: EVERYTHING in self.hidden_by(line))
        for (inside, after), (coming, _) in pairwise([*turns, ([], [])]):
            if inside:
                yield from self._play_turn(inside, after, following=coming[0] if coming else None)
            if coming:
                yield from self._lead_up_to(coming[0], after)
            else:
                yield from self._apply(after)
        yield from self._take_stock(is_closing=True)

    def public_lines(self, *, with_news: bool = False) -> dict[Event, list[str]]:
        replay = Campaign(self.record)
        bulletin = Bulletin(replay, with_news=with_news)
        for moment in replay.play():
            bulletin.note(moment)
        return bulletin.turns

    def _apply(self, events: Iterable[Event]) -> Iterator[object]:
        for event in events:
            if self.turn and self.turn.is_saved and isinstance(event, _BEFORE_COMBAT):
                self.ledger.doubt(TURN, Doubt("comes after the turn's save", _ADD_HEADING, line=event))
            self.enrol(event)
            yield event
            if (apply := _APPLY.get(event.kind)) and (moments := apply(self, event)):
                yield from moments
            if self.units.newcomers:
                yield from self._query_new_units(event)
            if self.chart.newcomers:
                self._query_new_towns(event)

    def _on_turn(self, line: ev.Turn) -> None:
        """A turn's line may be repeated to add what it first left out."""
        self.date, self.weather = line.date or self.date, line.weather or self.weather
        if self.weather:
            self.ledger.confirm(WEATHER)
        else:
            help = f"write `turn {self.current.number}, {self.current.side}, clear`, or rain, snow and so on"
            self.ledger.doubt(WEATHER, absent("the turn gives no weather", help))
        if line.round is None or line.player is None:  # orders that are laid to the wrong side spoil later turns too
            self.ledger.doubt(EVERYTHING, unread(line))

    def _query_new_units(self, event: Event) -> Iterator[Finding]:
        """A slip of typing may leave a line that can be read, and is about a unit that does not exist."""
        for unit in self.units.newcomers:
            if isinstance(event, ev.Declaration):
                if not event.formation and is_heading_word(unit.name.lower().partition(" ")[0]):
                    self.ledger.doubt(EVERYTHING, Doubt("may be a turn's heading", _ADD_HEADING, line=event))
            elif other := self.units.spellings.meant_by(unit.name):
                help = f"correct the spelling or, if they are two units, declare {unit.name}"
                meant, changed = (None, (PROVOCATION,)) if isinstance(event, _ATTACKS) else (other, ANY_CHANGE)
                self._doubt(changed_facts(meant, changed, self), Doubt(f"may misspell {other.name}", help, line=event))
                if self.units.spellings.has_number(unit.name):
                    message = f"{unit.name} is counted as a new unit, not as {other.name}"
                    yield input_finding("spelling", Verdict.NOTICE, event.where(), message, help)
        self.units.newcomers.clear()

    def _query_new_towns(self, event: Event) -> None:
        for town in self.chart.newcomers:
            changes_hands = isinstance(event, ev.Capture | ev.Report | ev.Holds)
            if changes_hands and (other := self.chart.spellings.meant_by(town.name)):
                help = f"correct the spelling or, if they are two cities, put `city {town.name} X,Y` above it"
                self._doubt([CAPTURES, CONTROL], Doubt(f"may misspell {other.name}", help, line=event))
        self.chart.newcomers.clear()

    def _lead_up_to(self, heading: Event, statements: list[Event]) -> Iterator[object]:
        """What is stated between two turns is true of the second, however many turns are left out before it.

        So is a set-up above a turn's heading. One in a file of its own is true of the campaign's first turn.
        """
        if self.turn:
            self._skip_to(heading, self.now + 1)
        self.side = self._side_of(heading)
        apart = 0 if self.turn else sum(event.file != heading.file for event in statements)
        yield from self._apply(statements[:apart])
        if apart:
            self._skip_to(heading, self.half_turn(1, self.first_side))
        yield from self._apply(statements[apart:])
        self.side = self._side_of(heading)  # the set-up may have said who moves first

    def _skip_to(self, heading: Event, due: int) -> None:
        """Let the positions of each side go stale that has a turn from the half-turn `due` up to this heading."""
        if heading.round is not None and heading.player:
            for half_turn in range(due, self.half_turn(heading.round, Side(heading.player)))[:2]:
                number, side = self.turn_at(half_turn)
                self.field.go_stale(side, f"{side} turn {number}, which is not logged")
        for side in Side if self.ledger.about(FIRST_SIDE) else ():
            self.field.go_stale(side, "a turn that is not logged, if the line on who moves first says so")

    def _side_of(self, heading: Event) -> Side:
        """Where the heading does not say, the side whose turn comes next in this log."""
        if heading.player:
            return Side(heading.player)
        if self.turn is None:
            return self.first_side
        return self.turn.side if self._logged_sides == {self.turn.side} else self.turn.side.enemy

    def _play_turn(self, events: list[Event], after: list[Event], following: Event | None) -> Iterator[object]:
        line, before = events[0], self.turn
        assert isinstance(line, ev.Turn)
        guess = before.number + (self.side is self.first_side or self.side is before.side) if before else 1
        self.turn = turn = PlayerTurn(line, self.side, guess if line.round is None else line.round)
        self.last_turns[turn.side] = turn
        self.date, self.weather = line.date, line.weather
        self.finland.note_leningrad()
        if before and self.now <= self.half_turn(before.number, before.side):
            message = f"{turn.side} turn {turn.number} stands after {before.side} turn {before.number}"
            help = "give the turns oldest first, each once; if the Soviets move first, add `first side Soviet`"
            yield input_finding("turn-order", Verdict.NOTICE, line.where(), message, help)
        yield from self._apply(events)
        for event in after:
            if isinstance(event, Unread) and event.file == line.file:  # it may be a late order, and so of this turn
                self._doubt(self.hidden_by(event), unread(event))
        if following and not turn.fought and (following.round is None or following.player is None):
            self.ledger.doubt(TURN, unread(following))  # it may be no heading, and then this turn is not over
        if not turn.fought:
            yield from self._end_orders()
        yield from self._end_turn(turn, is_last=following is None)

    def _end_turn(self, turn: PlayerTurn, *, is_last: bool) -> Iterator[object]:
        for plotted in turn.plots.values():  # with no logged outcome, the corps may be anywhere along its plot
            self.field.lose_track(plotted)
        turn.plots.clear()
        if self.record.is_sealed(turn.line.file):  # a receipt tells nothing of the moves
            self.field.go_stale(turn.side, f"{turn.side} turn {turn.number}, which is sealed")
        self.finland.note_leningrad()
        yield TurnEnd(turn)
        yield from self._take_stock()
        yield from self.losses.close(self.now, is_last=is_last)
        yield from self.pockets.end_turn(turn, self.now, is_last=is_last)
        turn.rations.clear()


_APPLY = {name.removeprefix("_on_"): getattr(Campaign, name) for name in dir(Campaign) if name.startswith("_on_")}
