"""Units that stand aside for a turn's battles.

TripleA fights wherever both sides have units. Its map's notes therefore have a player who does not mean to attack
take the units out of a contested territory, and edit them back in after combat.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Adjustment, Edit, Move
from auditor.kit import Event


class _Leg(NamedTuple):
    edit: Edit
    origin: str | None
    destination: str | None
    """None, at either end, is off the board."""
    units: Counter[str]


def round_trips(turn: Iterable[Event], player: str) -> set[Event]:
    """The edits of a turn that take a power's units from a territory, and those that put just these back."""
    shuttles: defaultdict[frozenset[str | None], list[_Leg]] = defaultdict(list)
    for leg in _legs(turn, player):
        ends = frozenset((leg.origin, leg.destination))
        # What is added before anything was removed is new.
        if leg.origin or shuttles[ends]:
            shuttles[ends].append(leg)
    return {leg.edit for legs in shuttles.values() for leg in _cancelling(legs)}


def _cancelling(legs: list[_Leg]) -> Iterator[_Leg]:
    """Of the legs between two places, those that undo each other one for one, and the rest if they do so together."""
    waiting: defaultdict[tuple[str | None, frozenset[tuple[str, int]]], list[_Leg]] = defaultdict(list)
    for leg in legs:
        units = frozenset(leg.units.items())
        if outward := waiting[leg.destination, units]:
            yield from (outward.pop(), leg)
        else:
            waiting[leg.origin, units].append(leg)
    rest, balance = [leg for unmatched in waiting.values() for leg in unmatched], Counter[str]()
    for leg in rest:
        (balance.update if leg.origin == rest[0].origin else balance.subtract)(leg.units)
    if not any(balance.values()):
        yield from rest


def _legs(events: Iterable[Event], player: str) -> Iterator[_Leg]:
    for edit in events:
        match edit:
            case Edit(change=Move() as move):
                yield _Leg(edit, move.origin, move.destination, Counter(move.units))
            case Edit(change=Adjustment(territory=str(place), removed=dict(removed))) if player in removed:
                yield _Leg(edit, place, None, Counter(removed[player]))
            case Edit(change=Adjustment(territory=str(place), added=dict(added))) if player in added:
                yield _Leg(edit, None, place, Counter(added[player]))
