"""The state of a game in play, the small changes that events are made of, and the hook for house rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from auditor.games.axis_and_allies.board import Board, Territory, UnitType
from auditor.games.axis_and_allies.editions import edition_of
from auditor.games.axis_and_allies.events import Phase, Step
from auditor.games.axis_and_allies.facts import DAMAGE, MAP, OF_POSITION, OWNER, UNITS
from auditor.games.axis_and_allies.log_traits import LogTraits
from auditor.games.axis_and_allies.position import Piece, Position
from auditor.games.axis_and_allies.replay.continuity import begins_game, of_version
from auditor.games.axis_and_allies.replay.lookahead import Lookahead
from auditor.games.axis_and_allies.replay.routes import Mover
from auditor.games.axis_and_allies.replay.setup import Setup
from auditor.games.axis_and_allies.replay.turn import Engagement, Turn
from auditor.kit import Doubt, Event, Fact, Record, Replay, Rule, Terms, absent

T = TypeVar("T")

NO_MAP = "there is no map; add a save of this game, or give its XML with --map"
NO_START = "the position at the start of the log is not known; add an earlier save, or every turn since the first"
NO_OPENING = "the log starts in the middle of a game; add the earlier turns, or an opening position"
BIDS_UNSEEN = "a turn summary does not show bids; add a save, or the whole game's history"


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

    only_unenforced = False
    """Whether it has nothing to say of a game that an engine recorded."""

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

    def answerable(self, rule: Rule, question: Question) -> Rule | None:
        """The rule that a breach falls under: the base rule, a house clause, or none if the house permits it."""
        return None if self.permits(question) else self.clause(question) or rule


class State(Replay):
    """What rules read. `now` is the position; the methods under "Changes" are for the replay and amendments."""

    def __init__(self, record: Record, setup: Setup, house: Amendment) -> None:
        super().__init__(record)
        self.setup = setup
        self.ahead = Lookahead(record.events)
        self._notes: dict[Callable[[], Any], Any] = {}
        self.log = setup.log
        self.house = house
        """All the amendments in force, as one."""
        board = setup.board
        self.board: Board | None = board and self.house.board(of_version(board, setup.version))
        self._seas = {name for name, space in self.board.territories.items() if space.water} if self.board else set()
        self.edition = board.edition if board else edition_of(setup.name or "")
        self.bids_unseen = False
        """Whether the replay began at the set-up, and bids may have added units and money to it unseen."""
        self.set_position(self._opening())
        if self.board is None:
            self.ledger.doubt(MAP, absent(NO_MAP))
        self.turn = Turn("", None, self.now.copy())
        self.turns: list[Turn] = []
        """Every turn that has begun, bids aside."""
        self.step: Step | None = None
        """The step that opened the phase in progress."""
        self.fight: Engagement | None = None
        """The battle or raid in progress."""
        self.retired: set[str] = set()
        """The powers that take no more turns."""
        self.possible_losses: Counter[str] = Counter()
        """The most that each power may have lost to raids whose victim the log does not name."""
        self.unread_income: dict[str, Event] = {}
        """For a power, a line since its last stated balance that may have changed its money, and was not understood."""

    def _opening(self) -> Position:
        board, events = self.board, self.record.events
        if self.setup.position:
            return self.setup.position.copy()
        if board is None:
            return Position.unknown(NO_MAP)
        if board.setup is None or not begins_game(board, events):
            return Position.unknown(NO_START if self.log.enforced else NO_OPENING)
        if "units" in board.unmodelled:
            return Position.unknown(board.unmodelled["units"])
        bids = any(isinstance(event, Step) and event.phase == Phase.BID for event in events)
        self.bids_unseen = bool(events) and not (self.log.shows_bids or bids)
        return board.setup.copy()

    @property
    def map(self) -> Board:
        """The board, for code that runs only where there is one."""
        assert self.board is not None
        return self.board

    def notes(self, make: Callable[[], T]) -> T:
        """The game's one object of this kind, which an amendment writes and its rules only read."""
        if make not in self._notes:
            self._notes[make] = make()
        return cast("T", self._notes[make])

    def log_at(self, event: Event) -> LogTraits:
        """What the record shows where this event stands. It differs from `log` in posts that continue a save."""
        return self.setup.posts if self.setup.posts and event.line is not None else self.log

    def unit(self, name: str, player: str | None = None) -> UnitType | None:
        """A unit type with a player's technologies; None with no map, or if the map has no such type."""
        if self.board is None or name not in self.board.units:
            return None
        techs = self.now.techs.get(player or self.turn.player)
        return self.board.unit(name, techs) if techs else self.board.units[name]

    def space(self, territory: str) -> Territory | None:
        """None with no map, or if the map has no such space."""
        return self.board.territories.get(territory) if self.board else None

    def option(self, name: str) -> bool | None:
        """Whether one of the game's options is on. None with no map, or if the players may have changed it unseen."""
        if self.board is None or (name.lower() in self.board.editable and not self.log.shows_options):
            return None
        return self.board.options.flag(name)

    def at_sea(self, territory: str | None) -> bool:
        return territory in self._seas

    def bombed_power(self, territory: str) -> str | None:
        """Who pays for a raid there in this turn, in which troops may also have taken the land. None if unknown."""
        position = self.turn.start if territory in self.turn.conquered else self.now
        return None if position.doubt(OWNER.of(territory)) else position.owners.get(territory)

    def allied(self, first: str | None, second: str | None) -> bool:
        return first == second if self.board is None else self.board.allied(self.now, first, second)

    def at_war(self, first: str | None, second: str | None) -> bool:
        return self.board is not None and self.board.at_war(self.now, first, second)

    def mover(self, unit: UnitType, *, terrain_only: bool = False) -> Mover:
        """The route search for the moving player's units of one type. It needs a board."""
        turn = self.turn
        return Mover(self.map, self.now, turn.player, unit, turn.conquered, terrain_only, self.log.shows_options)

    # Changes

    def set_position(self, position: Position) -> None:
        """The position's ledger becomes the game's, which keeps what it knows of the map and of the turn."""
        self.ledger.adopt(position.ledger, OF_POSITION)
        position.ledger = self.ledger
        self.now = position

    def put_in_doubt(self, fact: Fact, why: str | Doubt, *places: str, unit: str | None = None) -> None:
        """Doubt a fact in these territories, or for these powers. With a unit type alone: wherever that stands."""
        if unit is None:
            parts = [fact.of(place) for place in places] or [fact]
        else:
            stands = (place for place in self.now.units if self.now.count(place, unit=unit))
            parts = [fact.of(place, unit) for place in places or stands]
        for part in parts:
            self.ledger.doubt(part, Doubt(why) if isinstance(why, str) else why)

    def destroy(self, territory: str, owner: str, units: Mapping[str, int]) -> None:
        """Take units off the board. Damaged ones go first, and of the mover's, those with the least movement left."""
        for name, count in units.items():
            piece, unit = Piece(owner, name), self.unit(name)
            if hits := self.now.hits_on(territory, piece):
                self.now.hits[territory][piece] = max(0, hits - count * (unit.hit_points - 1 if unit else 1))
            if owner == self.turn.player and (territory, name) in self.turn.moved:
                self.turn.moved[territory, name] -= least(self.turn.moved[territory, name], count)
        self.now.remove(territory, owner, units)

    def carry(self, origin: str, destination: str, piece: Piece, count: int, damaged: int | None = None) -> None:
        """Move units with their damage and with any doubt about them, whether or not they are there."""
        now = self.now
        if origin == destination:
            return
        there, hits = now.stack(origin).get(piece, 0), now.hits_on(origin, piece)
        if hits:
            if damaged is None and hits < there and count < there:
                reason = f"the log does not say whether a damaged {piece.type} left {origin}"
                reason += "; say which of the ships that move are damaged"
                self.put_in_doubt(DAMAGE, reason, origin, destination, unit=piece.type)
            taken = min(hits, max(0, hits - max(0, there - count)) if damaged is None else damaged)
            now.hits[origin][piece] -= taken
            now.hits[destination][piece] += taken
        self._carry_doubts(origin, destination, piece.type)
        now.remove(origin, piece.owner, {piece.type: count})
        now.add(destination, piece.owner, {piece.type: count})

    def _carry_doubts(self, origin: str, destination: str, name: str) -> None:
        """Units that the log moves were there. Only their damage, and the owner of cargo, can stay in doubt."""
        unit = self.unit(name)
        if unit and unit.hit_points > 1 and (doubt := self.now.doubt(DAMAGE.of(origin, name))):
            self.put_in_doubt(DAMAGE, doubt, destination, unit=name)
        cargo = unit and not unit.sea and self.at_sea(origin) and self.at_sea(destination)
        if cargo and (doubt := self.now.doubt(UNITS.of(origin, name))):
            self.put_in_doubt(UNITS, doubt, destination, unit=name)

    def hand_over(self, territory: str, piece: Piece, heir: Piece, count: int) -> None:
        """Give units to another owner, or make them another type. They keep their damage."""
        damage = self.now.damage_to(territory, piece)
        self.now.remove(territory, piece.owner, {piece.type: count})
        self.now.add(territory, heir.owner, {heir.type: count})
        if damage and not self.now.stack(territory).get(piece):
            self.now.damage[territory][heir] += damage


def least(movement: Counter[int], count: int, enough: int = 0) -> Counter[int]:
    """Of units counted by movement left, the `count` with the least; those with `enough` are taken first."""
    return _first(movement, count, sorted(movement, key=lambda left: (left < enough, left)))


def most(movement: Counter[int], count: int) -> Counter[int]:
    return _first(movement, count, sorted(movement, reverse=True))


def _first(movement: Counter[int], count: int, order: list[int]) -> Counter[int]:
    taken: Counter[int] = Counter()
    for left in order:
        if share := min(count, movement[left]):
            taken[left] = share
            count -= share
    return taken
