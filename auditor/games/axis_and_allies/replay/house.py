"""Finds the amendments that are in force, and consults them as one."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.log_traits import LogTraits
from auditor.games.axis_and_allies.replay.state import Amendment, Question, State
from auditor.kit import Event, Rule, Terms

UNLIMITED = 1_000_000
A = TypeVar("A", bound=type[Amendment])
_REGISTERED: list[tuple[str, str | None, type[Amendment]]] = []


def amends(pack: str, group: str | None = None) -> Callable[[A], A]:
    """Apply an amendment to every game in which this pack, and this group of it, is in force."""

    def register(amendment: A) -> A:
        _REGISTERED.append((pack, group, amendment))
        return amendment

    return register


class House(Amendment):
    def __init__(self, terms: Terms, log: LogTraits) -> None:
        super().__init__(terms)
        # House rules build on the base game's own amendments, whichever was imported first.
        ordered = sorted(_REGISTERED, key=lambda entry: entry[0] != "axis-and-allies")
        in_force = (make for pack, group, make in ordered if terms.has(pack, group))
        self._amendments = [make(terms) for make in in_force if not (make.only_unenforced and log.enforced)]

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

    def implied(self, moment: object, game: State) -> Iterator[Event]:
        for amendment in self._amendments:
            yield from amendment.implied(moment, game)

    def after(self, event: Event, game: State) -> None:
        for amendment in self._amendments:
            amendment.after(event, game)

    def facts(self, game: State) -> dict[str, Any]:
        return {name: fact for amendment in self._amendments for name, fact in amendment.facts(game).items()}

    def clause(self, question: Question) -> Rule | None:
        clauses = (amendment.clause(question) for amendment in self._amendments)
        return next((clause for clause in clauses if clause and self.terms.in_force(clause.id)), None)
