"""A fight's events, sorted into sides and combat rounds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from auditor.games.axis_and_allies.events import (
    Adjustment,
    Casualties,
    Comment,
    Damage,
    DamageSet,
    Edit,
    Fight,
    Lineup,
    Loss,
    Move,
    Note,
    Relationship,
    Result,
    Retreat,
    Side,
    Technology,
    Treasury,
    Volley,
)
from auditor.games.axis_and_allies.position import Piece
from auditor.kit import Event, Unread, counter, listed

E = TypeVar("E", bound=Event)

SIDES: tuple[Side, Side] = ("attacker", "defender")
ENEMY: dict[Side, Side] = {"attacker": "defender", "defender": "attacker"}

_FIRE = {"combat", "aa", "air_battle", "bombard", "kamikaze"}
_AFTERMATH = {"no_landing", "consumed"}
_BOARD_EDITS = (Adjustment, DamageSet, Move, Relationship, Technology, Treasury)


@dataclass
class Round:
    """One exchange of dice. Round 0 holds the units that slip away before the first."""

    number: int
    events: list[Event] = field(default_factory=list)

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def harm(self) -> list[Loss | Damage]:
        return [event for event in self.events if isinstance(event, Loss | Damage)]


class Course:
    def __init__(self, opening: Fight, events: Sequence[Event], friends: Iterable[str] = ()) -> None:
        self.opening = opening
        self.events = events
        self._by_kind: dict[type, list[Any]] = {}
        self.territory = opening.territory
        self.lineups = {lineup.side: lineup for lineup in self.all(Lineup)}
        self.result = next(iter(self.all(Result)), None)
        onlookers = self.lineups["attacker"].forces if "attacker" in self.lineups else ()
        self._attackers = {opening.attacker, *friends, *onlookers}
        self.rounds = _rounds(events)

    def all(self, kind: type[E]) -> Sequence[E]:
        if kind not in self._by_kind:
            self._by_kind[kind] = [event for event in self.events if isinstance(event, kind)]
        return self._by_kind[kind]

    @cached_property
    def dice(self) -> list[Volley]:
        """Every volley fired at units, as opposed to bombs."""
        return [volley for each in self.rounds for volley in each.all(Volley)]

    @property
    def obscured(self) -> str | None:
        """Why nothing in this fight proves a fault, if that is so."""
        if self.all(Unread):
            return "one of its lines could not be read"
        # An edit made once the fight is over is printed under it too.
        told = [event for event in self.events if not isinstance(event, Comment | Note)]
        while told and isinstance(told[-1], Edit) and isinstance(told[-1].change, _BOARD_EDITS):
            told.pop()
        return "edit mode was used in it" if any(isinstance(event, Edit) for event in told) else None

    @property
    def paratroops_shot_down(self) -> bool:
        """TripleA lists them among the gun's victims, without saying that they were aboard."""
        return any(loss.cause == "aa" and {"bomber", "infantry"} <= loss.units.keys() for loss in self.all(Loss))

    @property
    def losses_unlisted(self) -> bool:
        """Whether units died that no round names, as in TripleA's brief summary."""
        return bool(self.all(Casualties)) and not self.all(Loss) and all(volley.hits is None for volley in self.dice)

    def side_of(self, player: str | None) -> Side:
        return "attacker" if player in self._attackers else "defender"

    def name(self, side: Side, owners: Iterable[str]) -> str:
        """A side by its powers' names, as the plural subject of a sentence."""
        powers = [self.opening.attacker] if side == "attacker" else sorted(set(owners))
        return f"the {listed(powers) or 'defenders'}"

    def firing_side(self, volley: Volley) -> Side:
        return volley.side or self.side_of(volley.player)

    def volleys(self, of: Round, side: Side) -> list[Volley]:
        return [volley for volley in of.all(Volley) if self.firing_side(volley) == side]

    def share(self, events: Iterable[Lineup | Loss | Damage | Retreat], side: Side) -> Counter[Piece]:
        """One side's units among those that these events name."""
        found: Counter[Piece] = counter()
        for event in events:
            forces = event.forces or {event.player or self.opening.attacker: getattr(event, "units", None) or {}}
            for owner, units in forces.items():
                for unit, count in units.items() if self.side_of(owner) == side else ():
                    if count > 0:
                        found[Piece(owner, unit)] += count
        return found


def takes_aircraft_along(retreat: Retreat) -> bool:
    """When TripleA's attackers fall back, their aircraft may leave too without being listed."""
    return retreat.destination is not None and (retreat.units or {}).keys() != {"submarine"}


def by_type(units: Iterable[tuple[Piece, int]]) -> Counter[str]:
    found: Counter[str] = counter()
    for piece, count in units:
        found[piece.type] += count
    return found


def _rounds(events: Sequence[Event]) -> list[Round]:
    rounds = [Round(0)]
    for event in events:
        if not _is_combat(event):
            continue
        number = getattr(event, "combat_round", None) or max(1, rounds[-1].number)
        if isinstance(event, Retreat) and len(rounds) == 1:
            number = 0
        if isinstance(event, Volley) and event.purpose == "air_battle" and event.combat_round is None:
            # TripleA does not number the rounds of an air battle.
            number += any(earlier.side == event.side for earlier in rounds[-1].all(Volley))
        if number > rounds[-1].number:
            rounds.append(Round(number))
        rounds[-1].events.append(event)
    return [each for each in rounds if each.events]


def _is_combat(event: Event) -> bool:
    if isinstance(event, Volley):
        return event.purpose in _FIRE
    if isinstance(event, Loss):
        return event.cause not in _AFTERMATH
    return isinstance(event, Damage | Retreat)
