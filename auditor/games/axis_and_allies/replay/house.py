"""The one hook by which house rules change the base game."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from auditor.games.axis_and_allies.board import Board
from auditor.kit import Check, Event, Rule, Terms

if TYPE_CHECKING:
    from auditor.games.axis_and_allies.replay.state import State


class Question(NamedTuple):
    """What a base rule is about to judge."""

    rule: str
    """Its id, such as "aa/move-range"."""
    event: Event
    game: "State"
    unit: str | None = None
    territory: str | None = None


class Amendment:
    """Subclass this, override what the house rule changes, and register it with `@amends(pack, group)`."""

    only_typed = False
    """Whether it has nothing to say of a game that TripleA recorded."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    def board(self, board: Board) -> Board:
        """Change the tables: unit types, prices, support, the set-up. Called once, before play."""
        return board

    def limit(self, question: Question, value: int) -> int:
        """Change a number in one case.

        aa/move-range asks for a unit's full range in a Move. aa/money asks for a unit's price in a Purchase, and for
        the worth of the land in an Income. aa/placement asks for a territory's capacity, `UNLIMITED` if it has none.
        """
        return value

    def permits(self, question: Question) -> bool:
        """Whether the house allows what the base rule would report. A permitted move is not measured at all."""
        return False

    def clause(self, question: Question) -> Rule | None:
        """The house clause under which the finding is to be made, in place of the base rule."""
        return None

    def implied(self, moment: object, game: "State") -> Iterable[Event]:
        """Events that the log leaves unsaid. Each is shown to the rules and applied before the next is asked for.

        It is asked just before every event of the log and every `PhaseEnd`, and with an `Engagement` at its end.
        """
        return ()

    def after(self, event: Event, game: "State") -> None:
        """Keep a tally in `game.notes`, for rules to read. It is called once each event, implied or not, is applied."""

    def facts(self, game: "State") -> dict[str, Any]:
        """What `auditor state` is to show besides the position."""
        return {}


UNLIMITED = 1_000_000
A = TypeVar("A", bound=type[Amendment])
_REGISTERED: list[tuple[str, str | None, type[Amendment]]] = []


def amends(pack: str, group: str | None = None) -> Callable[[A], A]:
    """Apply an amendment to every game in which this pack, and this group of it, is in force."""

    def register(amendment: A) -> A:
        _REGISTERED.append((pack, group, amendment))
        return amendment

    return register


class House:
    """The amendments in force, as base rules consult them."""

    def __init__(self, terms: Terms, *, typed: bool) -> None:
        self._terms = terms
        # House rules build on the base game's own amendments, whichever was imported first.
        ordered = sorted(_REGISTERED, key=lambda entry: entry[0] != "axis-and-allies")
        in_force = (make for pack, group, make in ordered if terms.has(pack, group))
        self._amendments = [make(terms) for make in in_force if typed or not make.only_typed]

    def board(self, board: Board) -> Board:
        for amendment in self._amendments:
            board = amendment.board(board)
        return board

    def limit(self, question: Question, value: int) -> int:
        for amendment in self._amendments:
            value = amendment.limit(question, value)
        return value

    def permits(self, question: Question) -> bool:
        return any(amendment.permits(question) for amendment in self._amendments)

    def implied(self, moment: object, game: "State") -> Iterator[Event]:
        for amendment in self._amendments:
            yield from amendment.implied(moment, game)

    def after(self, event: Event, game: "State") -> None:
        for amendment in self._amendments:
            amendment.after(event, game)

    def facts(self, game: "State") -> dict[str, Any]:
        return {name: fact for amendment in self._amendments for name, fact in amendment.facts(game).items()}

    def answerable(self, rule: Rule, question: Question) -> Rule | None:
        """The rule that a breach falls under: the base rule, a house clause, or none if the house permits it."""
        if self.permits(question):
            return None
        clauses = (amendment.clause(question) for amendment in self._amendments)
        return next((clause for clause in clauses if clause and self._terms.in_force(clause.id)), rule)

    def judge(self, check: Check, question: Question) -> Check | None:
        """Who reports a breach: the base rule's own check, a house clause's, or nobody if the house permits it."""
        if self.permits(question):
            return None
        for amendment in self._amendments:
            if (clause := amendment.clause(question)) and check.terms.in_force(clause.id):
                return check.under(clause)
        return check
