"""All that is known of a campaign at one moment. Rules read it; the replay changes it."""

import datetime

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.chart import Chart
from auditor.games.war_in_russia.doubts import Doubts
from auditor.games.war_in_russia.field import Field
from auditor.games.war_in_russia.finland import Finland
from auditor.games.war_in_russia.maybe import Maybe
from auditor.games.war_in_russia.settings import FROZEN
from auditor.games.war_in_russia.turns import PlayerTurn
from auditor.games.war_in_russia.units import Roster, Unit
from auditor.games.war_in_russia.words import Side
from auditor.kit import Hex, Located, Record, Replay


class State(Replay):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.chart = Chart(self.terms)
        self.units = Roster()
        self.field = Field(self.chart, self.units)
        self.finland = Finland(self.terms, self.chart, self.units, self.field)
        self.doubts = Doubts()
        self.mod: str | None = None
        self.first_side = Side.AXIS
        self.side = Side.AXIS  # whose turn it is or, between turns, is about to be
        self.turn: PlayerTurn | None = None
        self.last_turns: dict[Side, PlayerTurn] = {}
        self.date: datetime.date | None = None
        self.weather: str | None = None
        self.factories: dict[Side, ev.Factories] = {}
        self.motorized: dict[str, Unit] = {}  # each minor ally's one motorized corps
        self.unplaced: dict[Unit, Located] = {}  # units whose position is in a line that could not be read

    @property
    def current(self) -> PlayerTurn:
        """The turn that an order belongs to. The reader takes no order before the first turn."""
        assert self.turn is not None
        return self.turn

    @property
    def frozen(self) -> Maybe:
        return None if self.weather is None else self.weather in self.terms[FROZEN]

    @property
    def is_possum(self) -> Maybe:
        return None if self.mod is None else "possum" in self.mod.lower()

    def unit(self, name: str) -> Unit | None:
        """Look a unit up by any name that it has had, the moving side's first."""
        return self.units.find(name, self.side, None, self.side.enemy)

    def subject(self, event: ev.UnitFact | ev.UnitOrder) -> Unit:
        """The unit that a line speaks of. Only the moving side gives orders, but facts may be told of either."""
        if event.side:
            return self.units.claim(event.unit, event.side)
        if isinstance(event, ev.UnitFact):
            return self.unit(event.unit) or self.units.claim(event.unit, None)
        if isinstance(event, ev.News):
            enemy = self.units.find(event.unit, self.side.enemy)
            own = self.units.find(event.unit, self.side)
            ends_pocket = enemy and enemy.cut_off and not isinstance(event, ev.CutOff) and not (own and own.cut_off)
            if enemy and (not own or ends_pocket):
                return enemy
        elif self.turn and self.turn.line.player is None and (known := self.unit(event.unit)):
            return known
        return self.units.claim(event.unit, self.side)

    def own(self, name: str) -> Unit:
        """The moving side's unit of this name."""
        return self.units.claim(name, self.side)

    def destination(self, order: ev.Move | ev.Reached) -> Hex | None:
        town = None if order.hex else self.chart.town(order.destination)
        return town.hex if town else order.hex

    def unlogged_capture(self, report: ev.Report) -> bool:
        """Whether a report is the only sign that its city fell, as it is in a log of the loser's turns alone."""
        town = self.chart.town(report.city)
        return self.side is Side.SOVIET and not (town and town.fall_is_logged)

    def half_turn(self, number: int, side: Side) -> int:
        """A turn's place in the order of play, counting both sides' turns."""
        return 2 * number + (side is not self.first_side)

    def turn_at(self, half_turn: int) -> tuple[int, Side]:
        return half_turn // 2, self.first_side.enemy if half_turn % 2 else self.first_side

    def hidden_unit(self, side: Side) -> Located | None:
        """An unread line that may have put one of that side's units anywhere."""
        return next((line for unit, line in self.unplaced.items() if unit.side in (side, None)), None)
