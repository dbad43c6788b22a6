"""Plays the events in order, and derives the ends of phases and turns."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import takewhile
from typing import Any

from auditor.games.axis_and_allies.events import Edit, Fight, Gap, Move, Phase, Scramble, Step
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import continuity, doubts, implied, reach
from auditor.games.axis_and_allies.replay.accounts import keeps_unplaced
from auditor.games.axis_and_allies.replay.changes import Changes
from auditor.games.axis_and_allies.replay.house import House
from auditor.games.axis_and_allies.replay.moves import plan
from auditor.games.axis_and_allies.replay.occasions import occasions
from auditor.games.axis_and_allies.replay.setup import Setup
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN, NO_MAP, State
from auditor.games.axis_and_allies.replay.turn import Engagement, PhaseEnd, Turn, TurnEnd
from auditor.games.axis_and_allies.replay.unread import hidden_by
from auditor.kit import (
    Digest,
    Doubt,
    Event,
    Fact,
    Record,
    Subscription,
    Unread,
    Unsupported,
    listed,
    missing_turns,
    unread,
)

Moments = Iterator[object]


class Table(State):
    """A game of Axis & Allies in play: `board`, the position `now`, and the `turn` so far."""

    finds_missing_turns = True

    def __init__(self, record: Record) -> None:
        setup: Setup = record.setup or Setup()
        super().__init__(record, setup, House(record.terms, setup.log))
        self.changes = Changes(self)
        self._order = continuity.turn_order(self.board) if self.board else []
        self._interleaved = continuity.interleaved(self.board) if self.board else None
        self._open: list[Turn] = []
        self._last: Event | None = None

    def why_never_run(self, handler: Subscription) -> Doubt | None:
        return reach.why_never_run(handler, self)

    def occasions(self, events: Sequence[Event]) -> dict[str, bool]:
        return super().occasions(events) | occasions(events, self)

    def position(self) -> dict[str, Any]:
        if self.board is None:
            raise Unsupported(f"the position cannot be shown, because {NO_MAP}")
        shown = self.now.copy()
        if self.bids_unseen:
            shown.ledger.doubt(UNITS, Doubt(BIDS_UNSEEN))
        return shown.to_json() | self.house.facts(self)

    def next_turn(self) -> str:
        if self.log.enforced:
            return super().next_turn()
        return str(import_module("auditor.games.axis_and_allies.skeleton").next_turn(self))

    def digest(self) -> Sequence[Digest]:
        return list(import_module("auditor.games.axis_and_allies.digest").digest(self))

    def hidden_by(self, line: Unread) -> Iterable[Fact]:
        return hidden_by(self, line)

    def moments(self) -> Moments:
        """The two halves of Britain take their phases by turns, and each time the ledger begins a turn afresh."""
        for moment in super().moments():
            for line in self.turn.of(Unread) if isinstance(moment, Step) else ():
                for fact in self.hidden_by(line):
                    if not fact.lasting:
                        self.ledger.doubt(fact, unread(line))
            yield moment

    def play(self) -> Moments:
        events = self.record.events
        for index, event in enumerate(events):
            if self.fight and _ends_fight(event, self.fight.opening):
                yield from self._end_fight()
            if isinstance(event, Step):
                yield from self._begin_phase(event)
                if event.player is None and event.phase != Phase.SETUP:
                    doubts.after_nameless_step(self, event, _following(events, index))
            elif isinstance(event, Gap):
                yield from self._break_off()
                self.turn = Turn("", None, self.now.copy())
            elif isinstance(event, Fight):
                self.fight = _engagement(event, _following(events, index))
                yield self.fight
            yield from self._imply(event)
            yield from self._happen(event, _following(events, index) if isinstance(event, Move) else ())
            if event in self.setup.checkpoints:
                yield from self._end_fight()
                self.changes = Changes(self)  # drops what was waiting: the save gives the position outright
                self.set_position(self.setup.checkpoints[event].copy())
                self.bids_unseen = False
                self.possible_losses.clear()
                self.unread_income.clear()
        # A save has the last word on its own position, and it is made before the engine ends the turn.
        final = self.now.copy() if events and events[-1] in self.setup.checkpoints else None
        yield from self._break_off()
        if final:
            self.set_position(final)

    def _imply(self, moment: object) -> Moments:
        for event in self.house.implied(moment, self):
            yield from self._happen(event)

    def _happen(self, event: Event, following: Iterable[Event] = ()) -> Moments:
        if self.board is None:
            doubts.before_unmapped(self, event)
        if isinstance(event, Move):
            self.turn.legs[event] = plan(self, event, following)
        yield event
        self.changes.apply(event)
        self.turn.add(event)
        self.house.after(event, self)
        self._last = event

    def _end_fight(self) -> Moments:
        fight = self.fight
        if fight is None:
            return
        yield from self._imply(fight)
        self.changes.combat.close(fight)
        doubts.after_air_battle(self, fight)
        self.turn.fights.append(fight)
        self.fight = None
        for event in implied.after_fight(self, fight):
            yield from self._happen(event)

    def _begin_phase(self, step: Step) -> Moments:
        previous = self.step
        resumed = previous is not None and (previous.phase, previous.player) == (step.phase, step.player)
        yield from self._end_phase(finished=True, resumed=resumed)
        for turn in list(self._open):
            if self._is_over(turn, step):
                yield from self._end_turn(turn, followed=True)
        if step.player and step.phase != Phase.SETUP:
            going_on = next((turn for turn in self._open if turn.player == step.player), None)
            begins = going_on is None and step.phase != Phase.BID
            if begins and (missing := doubts.skipped_turns(self, step, self._order, self._interleaved or set())):
                yield missing_turns(step.where(), f"the play of the {listed(missing)} before this turn")
            self.turn = going_on or self._begin_turn(step, step.player)
            doubts.before_phase(self, step)
        self.step = step

    def _begin_turn(self, step: Step, player: str) -> Turn:
        bid = step.phase == Phase.BID
        turn = Turn(player, step.round, self.now.copy(), bid=bid)
        self._open.append(turn)
        if not bid:
            self.turns.append(turn)
        return turn

    def _is_over(self, turn: Turn, step: Step) -> bool:
        if turn.round != step.round or turn.bid != (step.phase == Phase.BID):
            return True
        if turn.player == step.player:
            return turn.finished and step.phase in (Phase.RESEARCH, Phase.PURCHASE) and step.round is None
        if turn.finished or turn.bid:
            return True
        return self._interleaved is not None and frozenset((turn.player, step.player)) not in self._interleaved

    def _end_phase(self, *, finished: bool, resumed: bool = False) -> Moments:
        step = self.step
        yield from self._end_fight()
        self.changes.end_phase()
        if step is None:
            return
        for event in implied.after_typed_phase(self, step.phase) if not self.log.states_consequences else ():
            yield from self._happen(event)
        for event in implied.after_printed_phase(self, step) if self.log_at(step).drops_lines else ():
            yield from self._happen(event)
        self.turn.finished |= step.phase == Phase.INCOME
        if not resumed:
            end = PhaseEnd(step, self._last or step, finished)
            yield from self._imply(end)
            yield end
        self.step = None

    def _end_turn(self, turn: Turn, *, followed: bool) -> Moments:
        self._open.remove(turn)
        self.turn = turn
        turn.finished |= followed
        yield TurnEnd(turn, turn.events[-1])
        if turn.finished and not turn.bid and not keeps_unplaced(self):
            self.now.unplaced.pop(turn.player, None)

    def _break_off(self) -> Moments:
        """The log ends, or a part of it is missing."""
        yield from self._end_phase(finished=False)
        for turn in list(self._open):
            yield from self._end_turn(turn, followed=False)


def _following(events: Sequence[Event], index: int) -> Iterator[Event]:
    return (events[later] for later in range(index + 1, len(events)))


def _engagement(opening: Fight, following: Iterable[Event]) -> Engagement:
    return Engagement(opening, tuple(takewhile(lambda event: not _ends_fight(event, opening), following)))


def _ends_fight(event: Event, opening: Fight) -> bool:
    event = event.change if isinstance(event, Edit) and event.change else event
    return isinstance(event, Fight | Step | Gap | Scramble) or event.phase != opening.phase
