"""Follows the revolt through a typed log or through TripleA's edits.

Rebels are German infantry on the board. Where the log does not say which of those fell, their number is a range.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from auditor.games.axis_and_allies.events import Adjustment, Edit, Loss, Move, Payment, Phase, Step, Units, Volley
from auditor.games.axis_and_allies.facts import OWNER, UNITS
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import Amendment, PhaseEnd, State, Turn, amends
from auditor.games.axis_and_allies.rules.house_1914 import PACK
from auditor.games.axis_and_allies.rules.house_1914.edits import answer_for, gain, total
from auditor.games.axis_and_allies.rules.house_1914.ireland import COST, CRUSHED_IS_FINAL, FIRST_REBELS, REBEL_CAP
from auditor.games.axis_and_allies.rules.house_1914.ireland.troop_edits import TroopEdits, troop_edits
from auditor.games.axis_and_allies.typed_events import Declaration, Holding, Opening
from auditor.games.axis_and_allies.ww1 import AUSTRIANS, BRITISH, CENTRAL, GERMANS, INFANTRY, IRELAND, TROOPS
from auditor.games.axis_and_allies.ww1.land import doubt_about, enemies, side_of, strength
from auditor.games.axis_and_allies.ww1.lookahead import whole_turn
from auditor.kit import Doubt, Event, Unread, absent, unread


class Bounds(NamedTuple):
    least: int
    most: int

    def plus(self, number: int) -> "Bounds":
        return Bounds(max(0, self.least + number), max(0, self.most + number))


NO_REBELS = Bounds(0, 0)


class Transfer(NamedTuple):
    line: Event
    amount: int
    to: str | None = None


@dataclass
class IrishTurn:
    """How things stood as a turn began, and what it did about Ireland."""

    turn: Turn | None = None
    revolted: bool | None = False
    rebels: Bounds = NO_REBELS
    raised: int = 0
    unrolled: int | None = None
    """The round of the last investment, if no die has been rolled since."""
    investments: list[Transfer] = field(default_factory=list)
    dice: dict[Volley, int | None] = field(default_factory=dict)
    """Each with the bonus that the log claims."""
    outbreak: Event | None = None
    first_rebels: dict[Event, Units] = field(default_factory=dict)
    """Those that are placed for the outbreak."""
    new_rebels: dict[Event, Units] = field(default_factory=dict)
    tributes: list[Transfer] = field(default_factory=list)
    departures: dict[Event, int] = field(default_factory=dict)
    """Each with the fewest rebels that can be among those who leave."""

    @property
    def doubt(self) -> Doubt | None:
        return absent("the log does not show whether Ireland has revolted") if self.revolted is None else None


@dataclass
class Revolt:
    revolted: bool | None = False
    """None where the log does not show whether Ireland has revolted."""
    crushed: bool = False
    rebels: Bounds = NO_REBELS
    raised: int = 0
    this_turn: IrishTurn = field(default_factory=IrishTurn)


def irish_turn(game: State) -> IrishTurn:
    irish = game.notes(Revolt).this_turn
    return irish if irish.turn is game.turn else IrishTurn(game.turn)


def occupied(position: Position) -> bool:
    """Whether Ireland is contested, or lost to Britain's enemies."""
    return bool(enemies(position, IRELAND, BRITISH)) or side_of(position.owners.get(IRELAND)) == CENTRAL


def german_troops(position: Position) -> int:
    return strength(position, IRELAND, [GERMANS], TROOPS)


def is_active(game: State, revolted: bool | None) -> bool | None:
    """Whether there has been a revolt that can still bring tribute and rebels."""
    return False if game.notes(Revolt).crushed and game.terms[CRUSHED_IS_FINAL] else revolted


@amends(PACK, "ireland")
class RevoltTracker(Amendment):
    _infantry = 0
    """The German infantry in Ireland, as of the last event."""
    _aside = 0
    """Those of them that are edited out until combat is over."""
    _previous: Event | None = None
    """A declaration there gives the number of rebels in the event after it, or that die's bonus."""
    _stated: list[Event] | None = None
    """The lines of a position that has yet to be taken in."""
    _troops = TroopEdits({}, {}, {})

    def implied(self, moment: object, game: State) -> Iterable[Event]:
        revolt = game.notes(Revolt)
        if isinstance(moment, Event) and moment.phase == Phase.SETUP and game.log.declares_house_actions:
            self._stated = [*(self._stated or ()), moment]
            return ()
        self._count_rebels(revolt, game)
        if isinstance(moment, Step) and revolt.this_turn.turn is not game.turn:
            self._begin_turn(revolt, game)
        elif isinstance(moment, PhaseEnd):
            return () if game.log.states_consequences else self._end_phase(revolt, moment, game)
        elif isinstance(moment, Edit):
            self._read_edit(revolt, moment, game)
        elif isinstance(moment, Event):
            self._read(revolt, moment, game)
        return ()

    def facts(self, game: State) -> dict[str, Any]:
        revolt = game.notes(Revolt)
        self._count_rebels(revolt, game)
        self._take_position(revolt, game)
        return {"ireland": {"revolted": revolt.revolted, "rebels": revolt.rebels._asdict()}}

    def _count_rebels(self, revolt: Revolt, game: State) -> None:
        """Infantry that is gone since the last event may have been rebels."""
        there, (least, most) = game.now.count(IRELAND, GERMANS, INFANTRY) + self._aside, revolt.rebels
        if revolt.revolted is False:
            revolt.rebels = NO_REBELS
        elif game.now.doubt(UNITS.of(IRELAND)):
            revolt.rebels = Bounds(0, most if game.now.known else max(most, self.terms[REBEL_CAP]))
        else:
            revolt.rebels = Bounds(min(there, max(0, least - max(0, self._infantry - there))), min(most, there))
        self._infantry = there

    def _begin_turn(self, revolt: Revolt, game: State) -> None:
        opens_game = game.turn.round == 1 and game.turn.player == AUSTRIANS
        unbroken = opens_game or game.turn.bid or game.now.known or game.setup.whole_game
        if revolt.revolted is False and not unbroken:
            revolt.revolted = None
        self._take_position(revolt, game)
        self._count_rebels(revolt, game)
        revolt.crushed |= bool(revolt.revolted) and not (doubt_about(game.now, IRELAND) or occupied(game.now))
        last = revolt.this_turn
        paid = last.turn.round if last.turn and last.investments else last.unrolled
        unrolled = None if last.dice else paid
        revolt.this_turn = IrishTurn(game.turn, revolt.revolted, revolt.rebels, revolt.raised, unrolled)
        self._troops = troop_edits(game)

    def _take_position(self, revolt: Revolt, game: State) -> None:
        """German troops that are found in Ireland between turns mean that it has revolted."""
        lines, self._stated = self._stated, None
        if lines is None:
            return
        said = {line.topic: line.amount for line in lines if isinstance(line, Declaration)}
        restated = any(isinstance(line, Holding) and line.territory == IRELAND for line in lines)
        from_set_up = any(isinstance(line, Opening) and line.elsewhere == "set-up" for line in lines)
        fresh = revolt.this_turn.turn is None
        if "no-revolt" in said:
            revolt.revolted = False
        elif "revolt" in said or "rebels" in said or (german_troops(game.now) and (fresh or revolt.revolted is None)):
            revolt.revolted = True
        elif fresh and game.turn.round != 1 and not from_set_up:
            revolt.revolted = None
        self._infantry = game.now.count(IRELAND, GERMANS, INFANTRY)
        if named := said.get("rebels"):
            revolt.rebels, revolt.raised = Bounds(named, named), max(revolt.raised, named)
        elif restated and fresh:
            revolt.rebels = Bounds(0, min(self._infantry, self.terms[REBEL_CAP]))

    def _read(self, revolt: Revolt, event: Event, game: State) -> None:
        irish, previous, self._previous = revolt.this_turn, self._previous, event
        said = {previous.topic: previous.amount} if isinstance(previous, Declaration) else {}
        named = said.get("rebels") or 0
        match event:
            case Unread() if game.log.declares_house_actions:
                _doubt_after(revolt, event, game)
            case Declaration(topic="revolt"):
                irish.outbreak, revolt.revolted = irish.outbreak or event, True
            case Volley(purpose="revolt"):
                irish.dice[event] = said.get("revolt-bonus")
            case Payment(reason="investment"):
                irish.investments.append(Transfer(event, event.amount))
            case Payment(reason="tribute"):
                irish.tributes.append(Transfer(event, event.amount, event.to))
            case Adjustment(cause="rebels", added=dict(forces)):
                self._rise(revolt, event, forces[GERMANS])
            case Loss() if named:
                revolt.rebels = revolt.rebels.plus(-named)
                self._infantry -= named
            case Move() if event.origin == IRELAND and game.turn.player == GERMANS:
                self._leave(revolt, event, event.units.get(INFANTRY, 0), named)

    def _rise(self, revolt: Revolt, event: Event, units: Units) -> None:
        irish, men = revolt.this_turn, units.get(INFANTRY, 0)
        first = self.terms[FIRST_REBELS]
        provoked = irish.dice or irish.investments or self._infantry or isinstance(event, Edit)
        # With no word of a revolt, the first rebels are that word.
        if (not revolt.revolted and men == first) or (revolt.revolted is False and provoked):
            irish.outbreak = irish.outbreak or event
        is_first = irish.outbreak and total(irish.first_rebels.values()).total() < first
        (irish.first_rebels if is_first else irish.new_rebels)[event] = units
        revolt.revolted, revolt.raised, revolt.rebels = True, revolt.raised + men, revolt.rebels.plus(men)
        self._infantry += men

    def _leave(self, revolt: Revolt, event: Event, men: int, named: int) -> None:
        least, most = revolt.rebels
        men = min(men, self._infantry)
        rebels = max(named, men - (self._infantry - least))
        if rebels > 0:
            revolt.this_turn.departures[event] = rebels
        self._infantry -= men
        revolt.rebels = Bounds(max(0, least - max(0, rebels)), max(0, min(most - named, self._infantry)))

    def _read_edit(self, revolt: Revolt, edit: Edit, game: State) -> None:
        player, irish, paid = game.turn.player, revolt.this_turn, -gain(edit, game.turn.player)
        self._aside += self._troops.aside.get(edit, 0)
        if units := self._troops.away.get(edit):
            self._leave(revolt, edit, units.get(INFANTRY, 0), 0)
        elif units := self._troops.raised.get(edit):
            self._rise(revolt, edit, units)
            answer_for(game, edit)
        elif player == GERMANS and paid > 0 and paid % max(1, self.terms[COST]) == 0 and edit.phase == Phase.PURCHASE:
            irish.investments.append(Transfer(edit, paid))
            answer_for(game, edit)
        elif player == BRITISH and paid > 0 and (revolt.revolted is not False or occupied(game.turn.start)):
            receipts = [event for event in whole_turn(game) if gain(event, GERMANS) == paid]
            if receipts or occupied(game.turn.start):
                irish.tributes.append(Transfer(edit, paid, GERMANS if receipts else None))
                answer_for(game, edit, *receipts[:1])

    def _end_phase(self, revolt: Revolt, end: PhaseEnd, game: State) -> Iterator[Event]:
        outbreak, now = revolt.this_turn.outbreak, game.now
        if outbreak is None:
            return
        placed = any(isinstance(event, Adjustment) and event.cause == "rebels" for event in whole_turn(game))
        if not (placed or revolt.this_turn.revolted or revolt.raised):
            # The first rebels are no matter of choice, so a log that forgets them is told once, and then has them.
            men = self.terms[FIRST_REBELS]
            revolt.raised, revolt.rebels, self._infantry = men, Bounds(men, men), self._infantry + men
            yield Adjustment(**outbreak.where(), territory=IRELAND, added={GERMANS: {INFANTRY: men}}, cause="revolt")
        unopposed = german_troops(now) and not (enemies(now, IRELAND, GERMANS) or doubt_about(now, IRELAND))
        if unopposed and now.owners.get(IRELAND) == BRITISH:
            yield Adjustment(**end.last.where(), territory=IRELAND, owner=GERMANS, cause="revolt")


def _doubt_after(revolt: Revolt, line: Unread, game: State) -> None:
    """In any phase, a line that may be Germany's may hide a revolt or a rebel, and a British one tribute."""
    doubt = unread(line)
    if game.turn.player == GERMANS or line.player is None:
        game.put_in_doubt(UNITS, doubt, IRELAND)
        game.put_in_doubt(OWNER, doubt, IRELAND)
        revolt.revolted = revolt.revolted or None
    elif game.turn.player == BRITISH and revolt.revolted is not False:
        game.now.forget_money(doubt.told(), GERMANS)
