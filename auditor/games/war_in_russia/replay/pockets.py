"""The clock that runs for each unit that is reported cut off."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from auditor.games.war_in_russia.events import CutOff
from auditor.games.war_in_russia.facts import FATE
from auditor.games.war_in_russia.replay.field import Field
from auditor.games.war_in_russia.replay.turns import PlayerTurn
from auditor.games.war_in_russia.replay.units import Unit
from auditor.kit import Doubt, Fact, Grid, Hex, Setting, Terms

TURNS = Setting("turns", 2, "Turns in which the unit must be destroyed.")
DEADLINE = Setting(
    "pocket_deadline",
    "own turns",
    "Whether those are the obliged player's turns after the notice, or whole game turns.",
    choices=("own turns", "game turns"),
    answers=("his own turns", "game turns"),
)
DISTANCE = Setting("distance", 10, "A supplied friend this near means that the unit is not cut off.")
HQS_ARE_FRIENDS = Setting("hqs_count_as_friends", True, "Whether a supplied HQ counts as such a friend.")


@dataclass
class Pocket:
    unit: Unit
    notice: CutOff
    due: int  # the half-turn
    perhaps_void: Doubt | None = None  # if a friend may have been close enough to void the notice
    neighbours: tuple[Fact, ...] = ()  # the fate of the friends close by, which are no help while cut off themselves


class ClockStopped(NamedTuple):
    """A pocket is watched no longer, though its unit was not destroyed or relieved in time."""

    pocket: Pocket
    outcome: Literal["overdue", "a friend is near", "its turn is not logged", "the log ends"]


class Pockets:
    def __init__(self, terms: Terms, field: Field) -> None:
        self._terms, self._field = terms, field
        self._running: dict[Unit, Pocket] = {}
        self._overdue: set[Unit] = set()  # a further notice starts no clock for these
        self._fighting_logged = False
        self.open_at_the_end: list[Pocket] = []

    def start(self, pocket: Pocket) -> None:
        if pocket.unit not in self._overdue:
            self._running.setdefault(pocket.unit, pocket)

    def is_near_one(self, hex: Hex, friend: Unit) -> bool:
        """Whether a friend at this hex could void a notice."""
        others = (unit for unit in self._running if unit is not friend and unit.side is friend.side)
        spots = (spot for unit in others for spot in unit.whereabouts)
        return any(Grid.SQUARES.distance(spot, hex) <= self._terms[DISTANCE] for spot in spots)

    def relieve(self, unit: Unit, now: int) -> Iterator[ClockStopped]:
        self._overdue.discard(unit)
        if (pocket := self._running.pop(unit, None)) and pocket.due < now:
            yield ClockStopped(pocket, "its turn is not logged")

    def end_turn(self, turn: PlayerTurn, now: int, *, is_last: bool) -> Iterator[ClockStopped]:
        # A player who checks his orders before running them has not yet had his last chance.
        unfinished = is_last and self._fighting_logged and not (turn.fought or turn.early_saves)
        self._fighting_logged |= turn.fought
        for unit, pocket in list(self._running.items()):
            if pocket.due < now:
                yield ClockStopped(pocket, "its turn is not logged")
            elif unit.gone:
                pass
            elif self._has_friend(pocket):
                yield ClockStopped(pocket, "a friend is near")
            elif pocket.due == now and not unfinished:
                self._overdue.add(unit)
                yield ClockStopped(pocket, "overdue")
            elif is_last:
                self.open_at_the_end.append(pocket)
                yield ClockStopped(pocket, "the log ends")
            else:
                continue
            del self._running[unit]

    def _has_friend(self, pocket: Pocket) -> bool:
        unit, spot = pocket.unit, pocket.unit.hex or pocket.unit.expected
        near = dict(self._field.near(spot, self._terms[DISTANCE], unit.side)) if spot else {}
        pocket.neighbours = tuple(map(FATE.of, near))
        for friend, doubt in near.items():
            if friend is unit or friend.cut_off or (friend.is_hq and not self._terms[HQS_ARE_FRIENDS]):
                continue
            if (doubt := doubt or self._field.doubt_about(unit)) is None:
                return True
            reason = f"{friend.name} may have been near enough to void the notice"
            pocket.perhaps_void = Doubt(reason, doubt.help, doubt.standing)
        return False
