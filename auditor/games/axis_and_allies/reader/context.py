"""Where a log stands as it is read: whose turn, which phase, which battle."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, takewhile
from typing import Any, NamedTuple, TypeVar

from auditor.games.axis_and_allies.events import Fight, Gap, Move, Phase, Side, Step, Treasury
from auditor.games.axis_and_allies.reader.edition import Edition
from auditor.games.axis_and_allies.reader.names import Names
from auditor.games.axis_and_allies.reader.rounds import Rounds
from auditor.games.axis_and_allies.reader.stacks import Stack, read_stacks
from auditor.games.axis_and_allies.reader.syntax import Phrase, Phrases
from auditor.kit import Event, Line, LineError, Tree, Where

E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Callable[..., None])

HANDLERS: dict[str, Callable[..., None]] = {}
"""By the name of a statement in the grammar, the function that is given the context and the statement's parts."""

_THE_WRITER = ("i", "we")
_PHASE_NAMES = {
    Phase.BID: "Bid",
    Phase.RESEARCH: "Research",
    Phase.PURCHASE: "Purchase",
    Phase.COMBAT_MOVE: "Combat Move",
    Phase.COMBAT: "Combat",
    Phase.NONCOMBAT_MOVE: "Non Combat Move",
    Phase.PLACEMENT: "Placement",
    Phase.INCOME: "Income",
}


def statement(handler: F) -> F:
    """Register the reader of the grammar's statement of the same name."""
    HANDLERS[handler.__name__] = handler
    return handler


class Adrift(Exception):
    """The line stands under a heading that could not be read, so that there is no telling what it is part of."""


class Flight(NamedTuple):
    """Aircraft that one line sends through several places."""

    moves: tuple[Move, ...]
    stops: tuple[str, ...]


@dataclass(slots=True)
class Standing:
    """All that a line leaves for the next. A line that fails leaves none of its changes."""

    round: int | None = None
    player: str | None = None
    phase: Phase | None = None
    fight: Fight | None = None
    rounds: Rounds = field(default_factory=Rounds)
    defender: str | None = None
    roller: tuple[str | None, str] | None = None
    """Who rolled last, and with what verb."""
    objective: str | None = None
    """The place that an `attack` line named, to which moves with no destination go."""
    moves: tuple[Move, ...] = ()
    """Those of this turn."""
    flights: tuple[Flight, ...] = ()
    """Those of this turn's combat moves that may have stopped to fight on their way."""
    headed: bool = False
    """Whether a line has said that the moves in hand are combat moves."""
    gun: str | None = None
    """The territory from which a gun last fired at a passing flight."""
    lost_turn: bool = False
    lost_fight: bool = False


class Context:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.board = edition.board
        self.names = Names(edition)
        self.now = Standing()
        self.line = self.last_line = Line("", 0, "")
        self.position_stated = False
        self._stacks: dict[tuple[Phrases, bool], list[Stack]] = {}
        self.events: list[Event] = []
        """Those of the line in hand."""
        self.earlier: Sequence[Event] = ()
        """Those of the lines above it."""
        self.amendments: list[tuple[Event, Sequence[Event]]] = []
        """Events of earlier lines that the line in hand corrects, each with what takes its place."""

    def where(self, player: str | None = None) -> Where:
        now = self.now
        phase = now.phase and now.phase.value
        return Where(
            file=self.line.file, line=self.line.number, round=now.round, phase=phase, player=player or now.player
        )

    def carry_out(self, node: Tree) -> None:
        if node.data not in HANDLERS:
            raise self.error(f"{self.board.name} has no such statement", "it belongs to 1914; check the `game` line")
        HANDLERS[node.data](self, *node.children)

    def emit(self, kind: type[E], player: str | None = None, **fields: Any) -> E:
        event = kind(**self.where(player), **fields)
        self.events.append(event)
        return event

    def latest(self, *, within: type[Event] = Step) -> Iterator[Event]:
        """The events since the phase or the fight began, the last first."""
        events = chain(reversed(self.events), reversed(self.earlier))
        return takewhile(lambda event: not isinstance(event, Step | within), events)

    def begin_turn(self, round: int, player: str) -> None:
        if (round, player) == (self.now.round, self.now.player) and self.now.phase != Phase.BID:
            return  # A turn that comes in several mails repeats its heading.
        self.end_turn()
        opens_game = (round, player) == (1, self.board.turn_order[0])
        if self.now.phase == Phase.BID and not (opens_game or self.position_stated):
            self.emit(Gap, reason="the turns between the bid and this one are missing; add them, or a position")
        self.now = Standing(round, player)
        self.enter(self.edition.phases[0])

    def end_turn(self) -> None:
        """A turn that another follows has had its income, whether or not the log says so."""
        if self.now.phase in self.edition.phases and not self.now.lost_turn:
            line, self.line = self.line, self.last_line
            self.enter(self.edition.phases[-1])
            self.line = line

    def state_cash(self, amount: int, player: str | None = None) -> None:
        self.emit(Treasury, player or self.mover(), before=amount, balance=amount)

    def enter(self, phase: Phase) -> None:
        """Begin a phase of the current turn, unless it is under way."""
        self.mover()
        now = self.now
        if phase != now.phase:
            now.phase, now.fight, now.objective, now.roller, now.lost_fight = phase, None, None, None, False
            self.emit(Step, name=_PHASE_NAMES[phase])

    def reach(self, phase: Phase) -> None:
        """Go on to a phase, unless the turn is past it."""
        if not self.past(phase):
            self.enter(phase)

    def past(self, phase: Phase) -> bool:
        order = self.edition.phases
        return phase in order and self.now.phase in order and order.index(self.now.phase) > order.index(phase)

    def mover(self) -> str:
        """The power whose turn it is."""
        if self.now.lost_turn:
            raise Adrift
        if self.now.player is None or self.now.phase in (Phase.SETUP, Phase.BID):
            example = f"round 1, {self.edition.powers[self.board.turn_order[0]][0]}"
            raise LineError("no turn has begun yet", self.indent, help=f"put a line such as `{example}` above this one")
        return self.now.player

    def actor(self, who: Phrase | None) -> str:
        """The power that a statement names, or else the one whose turn it is."""
        named = who and who[0].text not in _THE_WRITER and self.names.powers.get(who)
        mover = self.mover()
        return named or mover

    def side_of(self, player: str | None) -> Side:
        """`player` may also be the name of an alliance."""
        alliances = self.board.alliances
        return "attacker" if player and alliances.get(player, {player}) & alliances[self.mover()] else "defender"

    def stacks(self, phrases: Phrases, *, placed: bool = False) -> list[Stack]:
        if (phrases, placed) not in self._stacks:
            self._stacks[phrases, placed] = read_stacks(phrases, self.names, placed=placed)
        return list(self._stacks[phrases, placed])

    def place(self, words: Phrase, *stacks: Stack) -> str:
        """The place that these words name; where ships are meant, a coast's name stands for its sea zone."""
        return self.names.places.get(words, afloat=any(self.board.units[stack.unit].sea for stack in stacks))

    def is_water(self, place: str) -> bool:
        return self.board.territories[place].water

    def error(self, message: str, help: str = "") -> LineError:
        """An error about the line as a whole."""
        return LineError(message, self.indent, width=len(self.line.text.strip()), help=help)

    @property
    def indent(self) -> int:
        return len(self.line.text) - len(self.line.text.lstrip()) + 1
