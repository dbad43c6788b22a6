"""What a heading may do to the clock. Both sides share a turn's date and weather, and an impulse is played once."""

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.calendar import SIDES, TURNS_A_YEAR, Clock, Weather, turn_name
from auditor.games.russian_campaign.events import Heading
from auditor.games.russian_campaign.replay.state import State


class Headings:
    def __init__(self, game: State) -> None:
        self._game = game
        self._redated: dict[int | None, int] = {}  # for a date that is refused, the one that stands
        self._weather: dict[tuple[int | None, Weather | None], Weather] = {}  # likewise, by turn
        self._furthest = (0, 0, 0)

    def after(self, before: Clock, heading: Heading) -> Clock:
        game, clock = self._game, before.after(heading.clock)
        if before.turn and clock.turn and self._slips(before, clock, heading):
            change = f"changes the date from {turn_name(before.turn)} to {turn_name(clock.turn)} in mid-turn"
            help = "correct the date or, if turns are left out here, add their files"
            if not game.allows(heading, change, facts.SHARED_TURN, help=help):
                self._redated[clock.turn] = before.turn
        is_same_turn = clock.turn == before.turn if clock.turn else not before.turn and clock.continues(before, 2)
        if is_same_turn and before.weather and clock.weather not in (None, before.weather):
            change = f"changes the turn's weather from {before.weather} to {clock.weather}"
            if not game.allows(heading, change, facts.SHARED_TURN, always=True):
                self._weather[clock.turn, clock.weather] = before.weather
        return clock

    def accepted(self, clock: Clock) -> Clock:
        """The clock as written, less what a trial refuses."""
        weather = self._weather.get((clock.turn, clock.weather), clock.weather)
        return clock._replace(turn=self._redated.get(clock.turn, clock.turn), weather=weather)

    def is_repeated(self, before: Clock, clock: Clock) -> bool:
        """Whether the impulse that starts now is one that play has gone past."""
        if not (clock.turn and clock.side):
            return bool(before.turn and not clock.turn and clock.side and clock.side == before.side)
        now = (clock.turn, SIDES.index(clock.side), clock.impulse or 1)
        is_past = now <= self._furthest and clock.turn == self._furthest[0]
        self._furthest = max(now, self._furthest)
        return is_past

    def _slips(self, before: Clock, clock: Clock, heading: Heading) -> bool:
        """Whether a later date comes where the same turn should go on. A longer leap is a gap in the files."""
        if not 0 < (clock.turn or 0) - (before.turn or 0) <= TURNS_A_YEAR:
            return False
        if (before.side, clock.side) == SIDES:
            return True
        if clock.side not in (None, before.side):
            return False
        impulse = self._game.impulse
        is_restated = not impulse.has_orders and impulse.start is not None and impulse.start.file == heading.file
        return before.impulse == 1 and (clock.impulse == 2 or is_restated)
