"""A fight's events, sorted into sides and combat rounds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from auditor.games.axis_and_allies.battle.armies import types_of
from auditor.games.axis_and_allies.events import (
    Adjustment,
    Bombing,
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
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.kit import Event, Unread

E = TypeVar("E", bound=Event)

SIDES: tuple[Side, Side] = ("attacker", "defender")
ENEMY: dict[Side, Side] = {"attacker": "defender", "defender": "attacker"}

_FIRE = {"combat", "aa", "air_battle", "bombard", "kamikaze"}
_AFTERMATH = {"no_landing", "consumed"}
_BOARD_EDITS = (Adjustment, DamageSet, Move, Relationship, Technology, Treasury)


class Round(NamedTuple):
    """One exchange of dice. Round 0 holds the units that slip away before the first."""

    number: int
    events: list[Event]

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def harm(self) -> list[Loss | Damage]:
        return [event for event in self.events if isinstance(event, Loss | Damage)]


class FightLog:
    def __init__(self, opening: Fight, events: Sequence[Event], friends: Iterable[str] = (), shift: int = 0) -> None:
        """`shift` is added to the number that the record gives each round."""
        self.opening, self.events, self._shift = opening, events, shift
        self._by_kind: dict[type, list[Any]] = {}
        self.territory = opening.territory
        self.lineups = {lineup.side: lineup for lineup in self.all(Lineup)}
        self.result = next(iter(self.all(Result)), None)
        onlookers = self.lineups["attacker"].forces if "attacker" in self.lineups else ()
        self._attackers = {opening.attacker, *friends, *onlookers}
        self.rounds = _rounds(events, shift)

    def renumbered(self, shift: int) -> "FightLog":
        return FightLog(self.opening, self.events, self._attackers, self._shift + shift)

    def round_of(self, line: Volley | Declaration) -> int:
        return (line.combat_round or 1) + self._shift

    def all(self, kind: type[E]) -> Sequence[E]:
        if kind not in self._by_kind:
            self._by_kind[kind] = [event for event in self.events if isinstance(event, kind)]
        return self._by_kind[kind]

    @cached_property
    def dice(self) -> list[Volley]:
        """Every volley fired at units, as opposed to bombs."""
        return [volley for each in self.rounds for volley in each.all(Volley)]

    @cached_property
    def losses(self) -> list[Loss]:
        """Those in the rounds, as opposed to the aftermath."""
        return [loss for each in self.rounds for loss in each.all(Loss)]

    @cached_property
    def types(self) -> set[str]:
        """Every unit type that is named."""
        return {name for event in self.events for name in types_named(event)}

    @cached_property
    def bomb_dice(self) -> list[Volley]:
        return [volley for volley in self.all(Volley) if volley.purpose == "bombing" and not _is_combat(volley)]

    @cached_property
    def bombings(self) -> list[Bombing]:
        return [bombing for bombing in self.all(Bombing) if not bombing.rocket]

    @cached_property
    def summary(self) -> list[Loss]:
        """The casualties that TripleA sums up at the end. It sometimes ends a battle twice, and prints them again."""
        lines = self.all(Casualties)
        if len(self.all(Result)) > 1:
            lines = list({line.player: line for line in lines}.values())
        return [Loss(**line.where(), units=line.units) for line in lines]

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

    @cached_property
    def is_brief(self) -> bool:
        """Whether the rounds give neither hits nor losses, as in TripleA's brief summary."""
        return not self.losses and all(volley.hits is None for volley in self.dice)

    def side_of(self, player: str | None) -> Side:
        return "attacker" if player in self._attackers else "defender"

    def firing_side(self, volley: Volley) -> Side:
        return volley.side or self.side_of(volley.player)

    def volleys(self, of: Round, side: Side) -> list[Volley]:
        return [volley for volley in of.all(Volley) if self.firing_side(volley) == side]

    def share(self, events: Iterable[Lineup | Loss | Damage | Retreat], side: Side) -> Counter[Piece]:
        """One side's units among those that these events name."""
        found: Counter[Piece] = Counter()
        for event in events:
            forces = event.forces or {event.player or self.opening.attacker: getattr(event, "units", None) or {}}
            for owner, units in forces.items():
                for unit, count in units.items() if self.side_of(owner) == side else ():
                    if count > 0:
                        found[Piece(owner, unit)] += count
        return found

    def by_type(self, events: Iterable[Lineup | Loss | Damage | Retreat], side: Side) -> Counter[str]:
        return types_of(self.share(events, side))

    def lost(self, side: Side) -> Counter[str]:
        return self.by_type(self.all(Loss), side)


def types_named(event: Event) -> Iterator[str]:
    yield from getattr(event, "units", None) or ()
    yield from getattr(event, "survivors", None) or ()
    for units in (getattr(event, "forces", None) or {}).values():
        yield from units


def _rounds(events: Sequence[Event], shift: int) -> list[Round]:
    rounds = [Round(0, [])]
    for event in events:
        if not _is_combat(event):
            continue
        label = getattr(event, "combat_round", None)
        number = max(1, label + shift if label else rounds[-1].number)
        if isinstance(event, Retreat) and len(rounds) == 1:
            number = 0
        if isinstance(event, Volley) and event.purpose == "air_battle" and event.combat_round is None:
            # TripleA does not number the rounds of an air battle.
            number += any(earlier.side == event.side for earlier in rounds[-1].all(Volley))
        if number > rounds[-1].number:
            rounds.append(Round(number, []))
        rounds[-1].events.append(event)
    return [each for each in rounds if each.events]


def _is_combat(event: Event) -> bool:
    if isinstance(event, Volley):
        # In a raid, a defender's dice that name no unit are filed with the bombs.
        return event.purpose in _FIRE or (event.purpose, event.side, event.units) == ("bombing", "defender", None)
    if isinstance(event, Loss):
        return event.cause not in _AFTERMATH
    return isinstance(event, Damage | Retreat)
