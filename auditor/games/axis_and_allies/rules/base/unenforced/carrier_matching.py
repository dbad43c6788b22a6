"""Matches aircraft to carriers, all at once. A carrier can sail to only one zone, so this is more than a matching."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

Zones = frozenset[str]
_MOST_STEPS = 20_000
_MOST_AIRCRAFT = 120


class Deck(NamedTuple):
    places: int
    zones: Zones
    """Where the carrier can end the turn."""


class Landed(NamedTuple):
    """How many aircraft the best plan saves. The two differ only where the search had to be cut short."""

    at_least: int
    at_most: int


def most_landed(aircraft: Sequence[Zones], decks: Sequence[Deck]) -> Landed:
    """Each aircraft is given as the sea zones that it can reach."""
    wanted = frozenset[str]().union(*aircraft)
    useful = [Deck(deck.places, deck.zones & wanted) for deck in decks if deck.places > 0 and deck.zones & wanted]
    if len(aircraft) > _MOST_AIRCRAFT:
        return Landed(0, min(len(aircraft), sum(deck.places for deck in useful)))
    return _search(sorted(aircraft, key=len), useful)


def _loose_matching(aircraft: Sequence[Zones], decks: Sequence[Deck]) -> int:
    """The most that could land if a carrier could meet each of its aircraft in a different zone."""
    aboard: list[list[Zones]] = [[] for _ in decks]

    def seat(plane: Zones, tried: set[int]) -> bool:
        for index, deck in enumerate(decks):
            if index in tried or not plane & deck.zones:
                continue
            tried.add(index)
            if len(aboard[index]) < deck.places:
                aboard[index].append(plane)
                return True
            for place, other in enumerate(aboard[index]):
                if seat(other, tried):
                    aboard[index][place] = plane
                    return True
        return False

    return sum(seat(plane, set()) for plane in aircraft)


def _search(aircraft: Sequence[Zones], decks: Sequence[Deck]) -> Landed:
    """Try every place for each aircraft in turn, and leaving it out."""
    best, bound = 0, _loose_matching(aircraft, decks)
    seen: set[tuple[int, int, frozenset[tuple[str, int]], frozenset[int]]] = set()

    def extend(index: int, landed: int, berths: Counter[str], free: frozenset[int]) -> None:
        """`berths` are the places left in the zones to which a carrier has been sent; the `free` ones have not been."""
        nonlocal best
        best, state = max(best, landed), (index, landed, frozenset(berths.items()), free)
        if min(bound, landed + len(aircraft) - index) <= best or state in seen or len(seen) >= _MOST_STEPS:
            return
        seen.add(state)
        for zone in sorted(aircraft[index] & berths.keys()):
            extend(index + 1, landed + 1, berths - Counter([zone]), free)
        for deck, number in {decks[number]: number for number in sorted(free)}.items():
            for zone in sorted(aircraft[index] & deck.zones - berths.keys()):
                extend(index + 1, landed + 1, berths + Counter({zone: deck.places - 1}), free - {number})
        extend(index + 1, landed, berths, free)

    extend(0, 0, Counter(), frozenset(range(len(decks))))
    return Landed(best, bound if len(seen) >= _MOST_STEPS else best)
