"""The replay of a campaign: each event is shown to the rules, and then changes the state."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.facts import APPLY_FACT, carry_doubt
from auditor.games.war_in_russia.orders import APPLY_ORDER
from auditor.games.war_in_russia.spelling import Spellings
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import OrdersEnd, PlayerTurn, TurnEnd, split_turns
from auditor.games.war_in_russia.words import Side
from auditor.kit import Event, Fact, Finding, Record, Unread, Verdict, input_finding

_APPLY: dict[type, Callable[[Any, State], Iterable[object] | None]] = {**APPLY_FACT, **APPLY_ORDER, Unread: carry_doubt}


class Campaign(State):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._spellings = Spellings()

    def hidden_by(self, line: Unread) -> Iterable[Fact]:
        return ()

    def play(self) -> Iterator[object]:
        yield from self._apply(self.record.setup or ())
        for (inside, after), (coming, _) in pairwise([*split_turns(self.record.events), ([], [])]):
            if inside:
                yield from self._play_turn(inside, is_last=not coming)
            if coming:
                self.side = self._side_of(coming[0])
            yield from self._apply(after)

    def position(self) -> dict[str, Any]:
        from auditor.games.war_in_russia.outlook import position

        return position(self)

    def next_turn(self) -> str:
        from auditor.games.war_in_russia.outlook import next_turn

        return next_turn(self)

    def public_lines(self, *, with_news: bool = False) -> dict[Event, list[str]]:
        from auditor.games.war_in_russia.public import Bulletin

        replay = Campaign(self.record)
        bulletin = Bulletin(replay, with_news=with_news)
        for moment in replay.play():
            bulletin.note(moment)
        return bulletin.turns

    def _apply(self, events: Iterable[Event]) -> Iterator[object]:
        for event in events:
            yield event
            if (apply := _APPLY.get(type(event))) and (moments := apply(event, self)):
                yield from moments
            if self.units.newcomers:
                yield from self._query_new_names(event)

    def _query_new_names(self, event: Event) -> Iterator[Finding]:
        for unit in self.units.newcomers:
            if (other := self._spellings.add(unit.name)) and not isinstance(event, ev.Declaration):
                message = f"{unit.name} is counted as a new unit, not as {other}"
                help = f"correct the spelling or, if they are two units, declare {unit.name}"
                yield input_finding("spelling", Verdict.NOTICE, event.where(), message, help)
        self.units.newcomers.clear()

    def _side_of(self, line: Event) -> Side:
        return Side(line.player) if line.player else self.turn.side.enemy if self.turn else self.first_side

    def _play_turn(self, events: list[Event], *, is_last: bool) -> Iterator[object]:
        line, before = events[0], self.turn
        assert isinstance(line, ev.Turn)
        guess = before.number + (self.side is self.first_side or self.side is before.side) if before else 1
        self.turn = turn = PlayerTurn(line, self.side, guess if line.round is None else line.round)
        self.last_turns[turn.side] = turn
        self.date, self.weather = line.date, line.weather
        self.doubts.new_turn()
        self.finland.note_leningrad()
        if before and self.half_turn(turn.number, turn.side) <= self.half_turn(before.number, before.side):
            message = f"{turn.side} turn {turn.number} stands after {before.side} turn {before.number}"
            help = "give the turns oldest first, each once; if the Soviets move first, add `first side Soviet`"
            yield input_finding("turn-order", Verdict.NOTICE, line.where(), message, help)
        yield from self._apply(events)
        if not turn.fought:
            yield OrdersEnd(turn)
        for plotted in turn.plots.values():
            self.field.lose_track(plotted)
        turn.plots.clear()
        for unit in turn.lost_plots:
            self.field.blur(unit)
        self.finland.note_leningrad()
        yield TurnEnd(turn, is_last)
