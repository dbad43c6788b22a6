"""The state of a campaign, as rules read it."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

from auditor.games.russian_campaign import settings
from auditor.games.russian_campaign.battles import Battle
from auditor.games.russian_campaign.calendar import Clock, Side, Weather, enemy_of, first_day
from auditor.games.russian_campaign.cities import CityTest
from auditor.games.russian_campaign.events import Step
from auditor.games.russian_campaign.geography import Map
from auditor.games.russian_campaign.moments import Entry, Impulse, Turn
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.units import Roster, Unit
from auditor.kit import Grid, Located, Record, Replay


class GameResult(NamedTuple):
    winner: Side
    reason: str  # "forfeit" or "resignation"
    turn: int | None
    at: Located


class State(Replay):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.clock = Clock()
        self.map = Map()
        self.units = Roster(self.ledger)
        self.impulse = Impulse()
        self.turn = Turn()
        self.barrages: list[Battle] = []
        self.replaced_in: dict[Unit, list[int]] = {}  # the turns in which each unit has returned
        self.used_up: dict[Unit, Entry] = {}  # battlegroups, with the replacement that took each one's place
        self.city_tests: dict[int, CityTest] = {}
        self.result: GameResult | None = None
        self.stated_grid: Grid | None = None

    @property
    def date(self) -> datetime.date | None:
        """The first day of the current turn."""
        return None if self.clock.turn is None else first_day(self.clock.turn)

    @property
    def weather(self) -> Weather | None:
        return self.clock.weather

    def unit(self, name: str) -> Unit | None:
        """The unit of this name; of two, the moving side's."""
        return self.units.find(name, self.clock.side)

    def enemies_along(self, steps: Iterable[Step], unit: Unit) -> list[Unit]:
        """The unit's enemies that may stand on a path or beside it."""
        side = enemy_of(unit.side)
        return self.units.around([step.hex for step in steps if step.hex], side) if side else []

    def has_placed_enemies(self, unit: Unit) -> bool:
        """Whether the hex of any of its enemies is sure."""
        side = enemy_of(unit.side)
        return side is not None and any(enemy.hex and self.units.is_sure(enemy) for enemy in self.units.on_map(side))

    @property
    def results_table(self) -> dict[Odds, list[str]]:
        return {Odds.read(odds): cells for odds, cells in self.terms[settings.RESULTS_TABLE].items()}
