"""Questions about the position at the moment of collecting, each answered as far as it is known."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar, cast

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.board.model import Relationship
from auditor.games.axis_and_allies.events import Edit, Income, Phase
from auditor.games.axis_and_allies.facts import LINES, OWNER, RELATIONSHIPS, TECHS, UNITS
from auditor.games.axis_and_allies.income.estimates import (
    CHANGED_OPTIONS,
    MANY,
    UNPRINTED,
    UNSEEN_OPTIONS,
    Estimate,
    any_of,
    doubted,
    sure,
    total,
)
from auditor.games.axis_and_allies.income.triggers import Triggers
from auditor.games.axis_and_allies.position import NEUTRAL
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.games.axis_and_allies.rules.base.doubts import UNSEEN_BID
from auditor.kit import AS_RECORDED, TURN, Check, Doubt, Event, Unread, absent, unread

T = TypeVar("T")
E = TypeVar("E", bound=Event)
Side = Callable[[str], Estimate]  # whether a power is among those asked about


def modelled_board(game: State, check: Check) -> Board | None:
    """The board, if income can be worked out from it. Otherwise the rule is listed as not checked."""
    board = game.board
    if reason := (board.unmodelled.get("money") or board.unmodelled.get("income")) if board else NO_MAP:
        check.not_checked(reason)
    return None if reason else board


def is_all_read(check: Check) -> bool:
    """Whether a payment that the turn's income does not show was surely not made."""
    return check.knows(TURN, AS_RECORDED, LINES.of(Phase.INCOME))


def unedited(event: Event) -> Event:
    """With edit mode left on, TripleA marks the lines of income too, and works them out as ever."""
    return event.change if isinstance(event, Edit) and event.change else event


def so_far(game: State, kind: type[E]) -> Iterator[E]:
    """The turn's events of one kind, whether or not edit mode was on."""
    yield from game.turn.of(kind)
    yield from (edit.change for edit in game.turn.of(Edit) if isinstance(edit.change, kind))


def collected(game: State, *sources: str) -> Iterator[Income]:
    return (income for income in so_far(game, Income) if income.source in sources)


class _Studies(dict[Callable[[State], Any], Any]):
    pass


def studied(game: State, study: Callable[[State], T]) -> T:
    """Something about the map or the whole record, worked out once in an audit."""
    studies = game.notes(_Studies)
    if study not in studies:
        studies[study] = study(game)
    return cast("T", studies[study])


def _first_unread(game: State) -> Unread | None:
    return next((event for event in game.record.events if isinstance(event, Unread)), None)


class Survey:
    """It needs a board, and is good only until the next event."""

    def __init__(self, game: State, at: Event) -> None:
        self.game, self.board, self.now, self.at = game, game.map, game.now, at
        self.triggers = studied(game, Triggers)
        self._in_posts = at.line is not None and (bool(game.setup.posts) or not game.setup.whole_game)
        self._relations: dict[tuple[str, str, str], Estimate] = {}

    @cached_property
    def knows_owners(self) -> bool:
        """Whether the owner of every territory is sure, which spares asking about each."""
        return not (self.now.doubt(OWNER) or self._is_anything_unprinted)

    @cached_property
    def knows_units(self) -> bool:
        return not (self.now.doubt(UNITS) or self._is_anything_unprinted or self.game.bids_unseen)

    @property
    def _is_anything_unprinted(self) -> bool:
        return self._in_posts and bool(self.triggers.unprinted_targets)

    @cached_property
    def _politics_doubt(self) -> Doubt | None:
        return self.now.doubt(RELATIONSHIPS) or self._unread

    @cached_property
    def _unread(self) -> Doubt | None:
        """A trigger fires in any phase, so any line that could not be read may have been one."""
        line = studied(self.game, _first_unread)
        return unread(line) if line and (line.round or 0) <= (self.at.round or MANY) else None

    @property
    def past(self) -> Doubt | None:
        """Why the log may not tell all that has happened since the set-up."""
        return self.game.ledger.lacks(RELATIONSHIPS) or self._unread

    def unprinted(self, name: str) -> Doubt | None:
        """A doubt if this territory or condition can change where no post shows it."""
        hidden = self.triggers.unprinted_targets
        return UNPRINTED if self._in_posts and (name in hidden or "all" in hidden) else None

    @property
    def options_doubt(self) -> Doubt:
        return CHANGED_OPTIONS if self.game.log_at(self.at).shows_options else UNSEEN_OPTIONS

    def option(self, name: str) -> Estimate:
        on = self.board.options.flag(name)
        return doubted(on, self.options_doubt, f"the option '{name}' is {'on' if on else 'off'}")

    def in_rounds(self, spans: Sequence[tuple[int, int]]) -> Estimate:
        if (number := self.at.round) is None:
            return doubted(0, absent("the text does not say which round it is"))
        return sure(any(first <= number <= last for first, last in spans), f"it is round {number}")

    def has_tech(self, player: str, names: Collection[str]) -> Estimate:
        """`names` are those of one technology."""
        has = not self.now.techs_of(player).isdisjoint(names)
        why = f"the {player} {'have' if has else 'do not have'} {min(names)}"
        return doubted(has, self.now.doubt(TECHS.of(player)) or self._unread, why)

    def related(self, first: str, second: str, kind: str) -> Estimate:
        """`kind` is the name of a relationship, or anyWar, anyAllied or anyNeutral."""
        if (key := (first, second, kind)) not in self._relations:
            self._relations[key] = self._related(first, second, kind)
        return self._relations[key]

    def _related(self, first: str, second: str, kind: str) -> Estimate:
        def fits(relationship: Relationship) -> bool:
            return kind in (relationship.name, f"any{relationship.stance.title()}")

        relationship = self.board.relationship(self.now, first, second)
        holds, doubt = fits(relationship), None
        if first != second and NEUTRAL not in (first, second) and not self.game.edition.fixed_alliances:
            unseen = self.triggers.unprinted_relationships(first, second) if self._in_posts else ()
            may_differ = any(fits(other) != holds for other in unseen)
            doubt = self._politics_doubt or (UNPRINTED if may_differ else None)
        return doubted(holds, doubt, f"the relationship of the {first} and the {second} is {relationship.name}")

    def side(self, players: Sequence[str], kind: str) -> Side:
        """The powers that stand in this way to any of the players."""
        if len(players) == 1:
            return partial(self.related, players[0], kind=kind)
        return lambda power: any_of([self.related(player, power, kind) for player in players])

    def owner_doubt(self, place: str) -> Doubt | None:
        return None if self.knows_owners else self.now.doubt(OWNER.of(place)) or self.unprinted(place)

    def held(self, place: str, side: Side) -> Estimate:
        owner = self.now.owners.get(place)
        answer = side(owner) if owner else sure(0)
        doubt = self.owner_doubt(place)
        return doubted(answer.value, doubt if answer.is_firm else answer.doubt) if doubt else answer

    def holds_capital(self, player: str) -> Estimate:
        holds = self.board.holds_capital(self.now, player)
        doubt = next(filter(None, map(self.owner_doubt, self.board.capitals(player))), None)
        return doubted(holds, doubt, "" if holds else f"the {player} do not hold their capital")

    def units(self, place: str, side: Side, weights: dict[str, int]) -> Estimate:
        """A side's units in a place. Each counts for the weight of its type, and other types for nothing."""
        stack = self.now.stack(place).items()
        found = [
            (whose, n * weights[name]) for (owner, name), n in stack if name in weights and (whose := side(owner)).most
        ]
        count = total([whose.times(sure(n)) for whose, n in found]) if found else sure(0)
        if self.knows_units:
            return count
        if doubt := self._units_doubt(place, weights):
            return doubted(count.value, doubt, most=MANY)
        if self.game.bids_unseen and any(side(power).most for power in self._bidders(place)):
            return total([count, doubted(0, UNSEEN_BID, most=MANY)])
        return count

    def _units_doubt(self, place: str, names: Collection[str]) -> Doubt | None:
        if not self.now.doubt(UNITS.of(place)):
            return self.unprinted(place)
        return next(filter(None, (self.now.doubt(UNITS.of(place, name)) for name in names)), self.unprinted(place))

    def _bidders(self, place: str) -> Iterator[str]:
        """The powers whose bid may have put units here. Wherever such a unit has gone since, a move has shown it."""
        setup, space = self.board.setup, self.board.territories[place]
        assert setup, "a replay that misses the bids began at the set-up"
        yield from filter(None, map(setup.owners.get, (place, *(space.neighbours if space.water else ()))))
        yield from (piece.owner for piece in setup.stack(place))
