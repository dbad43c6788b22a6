"""Follows the revolt through a typed log or through TripleA's edits.

Rebels are German infantry on the board. Where the log does not say which of those fell, their number is a range.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from auditor.games.axis_and_allies.events import (
    Adjustment,
    Edit,
    Loss,
    Move,
    Payment,
    Phase,
    Step,
    Treasury,
    Units,
    Volley,
)
from auditor.games.axis_and_allies.facts import OWNER, UNITS
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import Amendment, PhaseEnd, State, Turn, amends
from auditor.games.axis_and_allies.rules.house_1914 import PACK
from auditor.games.axis_and_allies.rules.house_1914.edits import answer_for
from auditor.games.axis_and_allies.rules.house_1914.ireland import COST, CRUSHED_IS_FINAL, FIRST_REBELS, REBEL_CAP
from auditor.games.axis_and_allies.rules.house_1914.ireland.crossings import Crossing, Way, crossings
from auditor.games.axis_and_allies.typed import Declaration, Holding, Opening
from auditor.games.axis_and_allies.ww1 import AUSTRIANS, BRITISH, CENTRAL, GERMANS, INFANTRY, IRELAND, TROOPS
from auditor.games.axis_and_allies.ww1.land import enemies, side_of, strength, unsure
from auditor.games.axis_and_allies.ww1.lookahead import whole_turn
from auditor.kit import Event, Unread

_INITIAL, _REINFORCEMENT = "aa/ireland-initial-rebels", "aa/ireland-rebel-reinforcement"
_INVESTMENT, _TRIBUTE = "aa/ireland-investment", "aa/ireland-tribute"


class Span(NamedTuple):
    least: int
    most: int


class Sum(NamedTuple):
    events: tuple[Event, ...]
    amount: int
    to: str | None = None


class Die(NamedTuple):
    volley: Volley
    bonus: int | None
    """As the log claims it."""


class Rising(NamedTuple):
    """Rebels are placed."""

    event: Event
    units: Units
    opening: bool
    """With the outbreak of a revolt."""


class Departure(NamedTuple):
    event: Event
    rebels: int
    """The fewest that can be among those who leave."""


@dataclass
class Page:
    """One turn, and how things stood as it began."""

    turn: Turn | None = None
    revolted: bool | None = False
    rebels: Span = field(default_factory=lambda: Span(0, 0))
    raised: int = 0
    investments: list[Sum] = field(default_factory=list)
    dice: list[Die] = field(default_factory=list)
    outbreak: Event | None = None
    risings: list[Rising] = field(default_factory=list)
    tributes: list[Sum] = field(default_factory=list)
    departures: list[Departure] = field(default_factory=list)
    crossings: dict[Event, Crossing] = field(default_factory=dict)


@dataclass
class Ledger:
    revolted: bool | None = False
    """None where the log does not show whether Ireland has revolted."""
    crushed: bool = False
    rebels: Span = field(default_factory=lambda: Span(0, 0))
    raised: int = 0
    page: Page = field(default_factory=Page)


def occupied(position: Position) -> bool:
    """Whether Ireland is contested, or lost to Britain's enemies."""
    return bool(enemies(position, IRELAND, BRITISH)) or side_of(position.owners.get(IRELAND)) == CENTRAL


def german_troops(position: Position) -> int:
    return strength(position, IRELAND, [GERMANS], TROOPS)


def alive(game: State, revolted: bool | None) -> bool | None:
    """Whether there has been a revolt that can still bring tribute and rebels."""
    return False if game.notes(Ledger).crushed and game.terms[CRUSHED_IS_FINAL] else revolted


@amends(PACK, "ireland")
class Chronicler(Amendment):
    _counted = 0
    """The German infantry in Ireland, as of the last event."""
    _aside = 0
    """Those of them that are edited out until combat is over."""
    _named: int | None = None
    """The rebels that the log names in the event to come."""
    _bonus: int | None = None
    _stated: list[Event] | None = None

    def implied(self, moment: object, game: State) -> Iterable[Event]:
        ledger = game.notes(Ledger)
        if isinstance(moment, Event) and moment.phase == Phase.SETUP and game.typed:
            self._stated = [*(self._stated or ()), moment]
            return ()
        self._count(ledger, game)
        if isinstance(moment, Step) and ledger.page.turn is not game.turn:
            self._turn_page(ledger, game)
        elif isinstance(moment, PhaseEnd):
            return self._end_phase(ledger, moment, game) if game.typed else ()
        elif isinstance(moment, Edit):
            self._read_edit(ledger, moment, game)
        elif isinstance(moment, Event):
            self._read(ledger, moment, game)
        return ()

    def facts(self, game: State) -> dict[str, Any]:
        ledger = game.notes(Ledger)
        self._count(ledger, game)
        self._take_position(ledger, game)
        return {"ireland": {"revolted": ledger.revolted, "rebels": ledger.rebels._asdict()}}

    def _count(self, ledger: Ledger, game: State) -> None:
        """Infantry that is gone since the last event may have been rebels."""
        there, (least, most) = game.now.count(IRELAND, GERMANS, INFANTRY) + self._aside, ledger.rebels
        if ledger.revolted is False:
            ledger.rebels = Span(0, 0)
        elif game.now.doubt(UNITS.of(IRELAND)):
            ledger.rebels = Span(0, most if game.now.known else max(most, self.terms[REBEL_CAP]))
        else:
            ledger.rebels = Span(min(there, max(0, least - max(0, self._counted - there))), min(most, there))
        self._counted = there

    def _turn_page(self, ledger: Ledger, game: State) -> None:
        opens_game = game.turn.round == 1 and game.turn.player == AUSTRIANS
        unbroken = opens_game or game.turn.bid or game.now.known or game.setup.whole_game
        if ledger.revolted is False and not unbroken:
            ledger.revolted = None
        self._take_position(ledger, game)
        self._count(ledger, game)
        ledger.crushed |= bool(ledger.revolted) and not (unsure(game.now, IRELAND) or occupied(game.now))
        ledger.page = Page(game.turn, ledger.revolted, ledger.rebels, ledger.raised, crossings=crossings(game))

    def _take_position(self, ledger: Ledger, game: State) -> None:
        """German troops that are found in Ireland between turns mean that it has revolted."""
        lines, self._stated = self._stated, None
        if lines is None:
            return
        said = {line.topic: line.amount for line in lines if isinstance(line, Declaration)}
        restated = any(isinstance(line, Holding) and line.territory == IRELAND for line in lines)
        fresh = ledger.page.turn is None
        if "no-revolt" in said:
            ledger.revolted = False
        elif "revolt" in said or "rebels" in said or (german_troops(game.now) and (fresh or ledger.revolted is None)):
            ledger.revolted = True
        elif (
            fresh
            and game.turn.round != 1
            and not any(isinstance(e, Opening) and e.elsewhere == "set-up" for e in lines)
        ):
            ledger.revolted = None
        self._counted = game.now.count(IRELAND, GERMANS, INFANTRY)
        if named := said.get("rebels"):
            ledger.rebels, ledger.raised = Span(named, named), max(ledger.raised, named)
        elif restated and fresh:
            ledger.rebels = Span(0, min(self._counted, self.terms[REBEL_CAP]))

    def _read(self, ledger: Ledger, event: Event, game: State) -> None:
        page, named, self._named = ledger.page, self._named, None
        match event:
            case Unread() if game.typed:
                _mind_unread(ledger, event, game)
            case Declaration(topic="rebels"):
                self._named = event.amount
            case Declaration(topic="revolt-bonus"):
                self._bonus = event.amount
            case Declaration(topic="revolt"):
                page.outbreak, ledger.revolted = page.outbreak or event, True
            case Volley(purpose="revolt"):
                page.dice.append(Die(event, self._bonus))
                self._bonus = None
            case Payment(reason="investment"):
                page.investments.append(Sum((event,), event.amount))
            case Payment(reason="tribute"):
                page.tributes.append(Sum((event,), event.amount, event.to))
            case Adjustment(cause="rebels", added=dict(added)):
                self._rise(ledger, event, added[GERMANS])
            case Loss() if named:
                ledger.rebels = Span(*(max(0, bound - named) for bound in ledger.rebels))
                self._counted -= named
            case Move() if event.origin == IRELAND and game.turn.player == GERMANS:
                self._leave(ledger, event, event.units.get(INFANTRY, 0), named or 0)

    def _rise(self, ledger: Ledger, event: Event, units: Units) -> None:
        page, men = ledger.page, units.get(INFANTRY, 0)
        first = self.terms[FIRST_REBELS]
        provoked = page.dice or page.investments or self._counted or isinstance(event, Edit)
        # With no word of a revolt, the first rebels are that word.
        if (not ledger.revolted and men == first) or (ledger.revolted is False and provoked):
            page.outbreak = page.outbreak or event
        so_far = sum(sum(rising.units.values()) for rising in page.risings if rising.opening)
        page.risings.append(Rising(event, units, opening=page.outbreak is not None and so_far < first))
        ledger.revolted, ledger.raised = True, ledger.raised + men
        ledger.rebels = Span(*(bound + men for bound in ledger.rebels))
        self._counted += men

    def _leave(self, ledger: Ledger, event: Event, men: int, named: int) -> None:
        least, most = ledger.rebels
        men = min(men, self._counted)
        rebels = max(named, men - (self._counted - least))
        if rebels > 0:
            ledger.page.departures.append(Departure(event, rebels))
        self._counted -= men
        ledger.rebels = Span(max(0, least - max(0, rebels)), max(0, min(most - named, self._counted)))

    def _read_edit(self, ledger: Ledger, edit: Edit, game: State) -> None:
        player, page = game.turn.player, ledger.page
        if crossing := page.crossings.get(edit):
            self._read_crossing(ledger, edit, crossing, game)
        elif paid := -_gain(edit, player):
            if player == GERMANS and paid > 0 and paid % max(1, self.terms[COST]) == 0 and edit.phase == Phase.PURCHASE:
                page.investments.append(Sum((edit,), paid))
                answer_for(game, _INVESTMENT, edit)
            elif player == BRITISH and paid > 0 and (ledger.revolted is not False or occupied(game.turn.start)):
                receipts = [event for event in whole_turn(game) if _gain(event, GERMANS) == paid]
                if receipts or occupied(game.turn.start):
                    page.tributes.append(Sum((edit, *receipts[:1]), paid, GERMANS if receipts else None))
                    answer_for(game, _TRIBUTE, *page.tributes[-1].events)

    def _read_crossing(self, ledger: Ledger, edit: Edit, crossing: Crossing, game: State) -> None:
        men = crossing.units.get(INFANTRY, 0)
        match crossing.way:
            case Way.ASIDE:
                self._aside += men
            case Way.BACK:
                self._aside -= men
            case Way.AWAY:
                self._leave(ledger, edit, men, 0)
            case Way.RAISED:
                self._rise(ledger, edit, crossing.units)
                answer_for(game, _INITIAL if ledger.page.outbreak else _REINFORCEMENT, edit)

    def _end_phase(self, ledger: Ledger, end: PhaseEnd, game: State) -> Iterator[Event]:
        outbreak, now = ledger.page.outbreak, game.now
        if outbreak is None:
            return
        placed = any(isinstance(event, Adjustment) and event.cause == "rebels" for event in whole_turn(game))
        if not (placed or ledger.page.revolted or ledger.raised):
            # The first rebels are no matter of choice, so a log that forgets them is told once, and then has them.
            men = self.terms[FIRST_REBELS]
            ledger.raised, ledger.rebels, self._counted = men, Span(men, men), self._counted + men
            yield Adjustment(**outbreak.where(), territory=IRELAND, added={GERMANS: {INFANTRY: men}}, cause="revolt")
        unopposed = german_troops(now) and not (enemies(now, IRELAND, GERMANS) or unsure(now, IRELAND))
        if unopposed and now.owners.get(IRELAND) == BRITISH:
            yield Adjustment(**end.last.where(), territory=IRELAND, owner=GERMANS, cause="revolt")


def _mind_unread(ledger: Ledger, line: Unread, game: State) -> None:
    """In any phase, a German line may hide a revolt or a rebel, and a British one tribute."""
    reason = f"line {line.line} of {line.file} could not be read"
    if game.turn.player == GERMANS:
        game.put_in_doubt(UNITS, reason, IRELAND)
        game.put_in_doubt(OWNER, reason, IRELAND)
        ledger.revolted = ledger.revolted or None
    elif game.turn.player == BRITISH and ledger.revolted is not False:
        game.now.forget_money(reason, GERMANS)


def _gain(event: Event, player: str) -> int:
    """What an edit adds to a power's money."""
    change = event.change if isinstance(event, Edit) else None
    if isinstance(change, Treasury) and change.player == player and change.before is not None:
        return change.balance - change.before
    return 0
