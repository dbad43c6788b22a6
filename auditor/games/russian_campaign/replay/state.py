"""The state of the campaign, as the rules read it."""

import datetime

from auditor.games.russian_campaign import events, settings
from auditor.games.russian_campaign.calendar import Clock, Side, Weather, first_day
from auditor.games.russian_campaign.geography import Map
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.replay.cities import CityTest
from auditor.games.russian_campaign.replay.moments import Battle, Entry, GameResult, Impulse, Movement, Turn
from auditor.games.russian_campaign.replay.roster import Roster
from auditor.games.russian_campaign.replay.stays import Stays
from auditor.games.russian_campaign.replay.units import Unit
from auditor.kit import Claim, Event, Grid, Record, Replay, Standing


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
        headings = (event for event in reversed(record.events) if isinstance(event, events.Heading))
        self._forecasts = {heading.round: heading.weather for heading in headings if heading.weather}
        self.stays = Stays()
        self.writer: Side | None = None  # of the present line; None in the set-up
        self.is_set_up = True  # whether this is still the first file, above its first heading
        self.mustered: set[Side | None] = set()  # sides whose forces a whole file of set-up has given
        self.is_from_the_start = False  # whether the first heading is the game's first impulse
        self.owing: dict[Unit, Battle] = {}  # units that a result drives back, until the log says where to
        self.parents: dict[Unit, str] = {}  # lost units, with the battlegroup that each has left
        self.foundlings: dict[Unit, Event] = {}  # battlegroups that turned up in play with no parent

    def allows(
        self,
        at: Event,
        change: str,
        rule: str,
        *,
        always: bool = False,
        standing: Standing = Standing.CONTESTED,
        help: str = "",
    ) -> bool:
        """Whether to apply a line that rests on its writer's word alone. See `Claim`."""
        return self.accepts(Claim(at, change, rule=rule, by=self.writer, always=always, standing=standing, help=help))

    @property
    def date(self) -> datetime.date | None:
        """The first day of the current turn."""
        return None if self.clock.turn is None else first_day(self.clock.turn)

    @property
    def weather(self) -> Weather | None:
        return self.clock.weather

    @property
    def likely_weather(self) -> Weather | None:
        """Where the heading gives none: what a later one gives for this turn, or the snow of every Jan/Feb."""
        is_midwinter = self.date is not None and self.date.month == 1
        return self.weather or self._forecasts.get(self.clock.turn or 0) or ("snow" if is_midwinter else None)

    def unit(self, name: str) -> Unit | None:
        """The unit of this name; of two, the moving side's."""
        return self.units.find(name, self.clock.side)

    def too_far_to_attack(self, battle: Battle) -> list[Unit]:
        """The attackers that the log shows, all through the impulse, in hexes that touch no hex attacked."""
        targets = battle.attack.hexes or tuple(filter(None, [self.map.city(battle.attack.target)]))

        def is_far(place: str | None) -> bool:
            return place is not None and not any(1 in self.map.distances(place, target) for target in targets)

        return [unit for unit in battle.attackers if targets and all(map(is_far, battle.stations.get(unit, [None])))]

    def is_approach(self, movement: Movement, battle: Battle) -> bool:
        """Whether a move that is written below an attack looks like the one that led up to it."""
        start, end, targets = movement.origin, movement.move.destination, battle.attack.hexes
        if not (start and end and targets) or movement.unit in self.impulse.moves:
            return False
        was_away = all(self.map.distance(start, target).least > 1 for target in targets)
        return was_away and any(1 in self.map.distances(end, target) for target in targets)

    def trespass(self, unit: Unit, battle: Battle) -> tuple[Movement, int] | None:
        """The move and the step by which it has entered a hex of the battle, in this impulse."""
        steps = ((leg, *step) for leg in self.impulse.moves.get(unit, ()) for step in enumerate(leg.move.steps))
        return next(((leg, index) for leg, index, step in steps if step.hex in battle.attack.hexes), None)

    def barrage_turns(self, year: int) -> list[int]:
        return [battle.turn for battle in self.barrages if battle.turn and first_day(battle.turn).year == year]

    @property
    def results_table(self) -> dict[Odds, list[str]]:
        return {Odds.read(odds): cells for odds, cells in self.terms[settings.RESULTS_TABLE].items()}
