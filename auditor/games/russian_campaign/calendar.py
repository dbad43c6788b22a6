"""The game's clock: two-month turns, in which each side has two impulses."""

from datetime import date
from typing import Literal, NamedTuple

Side = Literal["Axis", "Soviet"]
Weather = Literal["clear", "light mud", "mud", "snow"]

SIDES: tuple[Side, Side] = ("Axis", "Soviet")  # in the order of play
TURNS_A_YEAR = 6
LAST_TURN = 25
_FIRST_YEAR = 1941
_TURNS_BEFORE_THE_WAR = 2  # turn 1 is May/June
_MONTHS = ("Jan/Feb", "Mar/Apr", "May/June", "Jul/Aug", "Sep/Oct", "Nov/Dec")


def turn_of(year: int, month: int) -> int:
    return (year - _FIRST_YEAR) * TURNS_A_YEAR + (month + 1) // 2 - _TURNS_BEFORE_THE_WAR


def first_day(turn: int) -> date:
    years, pair = divmod(turn - 1 + _TURNS_BEFORE_THE_WAR, TURNS_A_YEAR)
    return date(_FIRST_YEAR + years, pair * 2 + 1, 1)


def turn_name(turn: int) -> str:
    """`Jul/Aug 1944`."""
    day = first_day(turn)
    return f"{_MONTHS[day.month // 2]} {day.year}"


def turns_in_year_of(turn: int) -> range:
    year = first_day(turn).year
    return range(max(turn_of(year, 1), 1), turn_of(year + 1, 1))


def enemy_of(side: Side | None) -> Side | None:
    return None if side is None else SIDES[side == "Axis"]


class Clock(NamedTuple):
    """Where play stands, as far as the log says."""

    turn: int | None = None
    side: Side | None = None
    impulse: int | None = None
    weather: Weather | None = None

    def after(self, stated: "Clock") -> "Clock":
        """The clock once a heading has stated this much. Nothing carries over into a new turn."""
        is_new_turn = stated.turn != self.turn if stated.turn and self.turn else self._goes_back_to(stated)
        if is_new_turn:
            return stated
        side = stated.side or self.side
        impulse = stated.impulse or (self.impulse if self.side in (None, side) else None)
        return Clock(stated.turn or self.turn, side, impulse, stated.weather or self.weather)

    def _goes_back_to(self, stated: "Clock") -> bool:
        if stated.side and self.side and stated.side != self.side:
            return stated.side == "Axis"
        return (stated.impulse, self.impulse) == (1, 2)

    def continues(self, earlier: "Clock", parts: int = 3) -> bool:
        """Whether this is still the earlier impulse or, with `parts=2`, still that side's turn."""
        unsaid = (self.turn, "Axis", 1)  # what went before a heading can only have been the start of it
        return all(
            (old or first) == (new or first) for old, new, first in zip(earlier[:parts], self, unsaid, strict=False)
        )

    def skips_from(self, earlier: "Clock") -> bool:
        """Whether play is left out between the two, as far as shows without both dates and both sides."""
        if earlier.side and self.side not in (None, earlier.side):
            return self.impulse == 2
        if earlier.side == "Soviet" and self.side is None:
            return False
        if earlier.turn:
            return self.turn != earlier.turn
        return (earlier.impulse, self.impulse) == (2, 1)

    @property
    def awaits_second_impulse(self) -> bool:
        return self.impulse == 1 and self.weather != "mud"

    @property
    def half_turn(self) -> int | None:
        """A count of both sides' turns, by which a gap in the log shows."""
        return None if self.turn is None or self.side is None else self.turn * 2 + SIDES.index(self.side)
