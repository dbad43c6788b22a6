"""Matches aircraft to carriers, all at once. A carrier can sail to only one zone, so this is more than a matching."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

Zones = frozenset[str]
_Berths = tuple[tuple[str, int], ...]  # zones to which a carrier has been sent, with the places still free there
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
    return _Search(sorted(aircraft, key=len), useful).run()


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


class _Search:
    def __init__(self, aircraft: Sequence[Zones], decks: Sequence[Deck]) -> None:
        self._aircraft, self._decks = aircraft, decks
        self._bound = _loose_matching(aircraft, decks)
        self._best = 0
        self._seen: set[tuple[int, int, _Berths, frozenset[int]]] = set()

    def run(self) -> Landed:
        self._extend(0, 0, (), frozenset(range(len(self._decks))))
        return Landed(self._best, self._bound if len(self._seen) >= _MOST_STEPS else self._best)

    def _extend(self, index: int, landed: int, berths: _Berths, free: frozenset[int]) -> None:
        self._best = max(self._best, landed)
        state = (index, landed, berths, free)
        hopeless = min(self._bound, landed + len(self._aircraft) - index) <= self._best
        if hopeless or state in self._seen or len(self._seen) >= _MOST_STEPS:
            return
        self._seen.add(state)
        for taken, left in self._choices(self._aircraft[index], dict(berths), free):
            self._extend(index + 1, landed + 1, tuple(sorted(item for item in taken.items() if item[1])), left)
        self._extend(index + 1, landed, berths, free)

    def _choices(
        self, plane: Zones, berths: dict[str, int], free: frozenset[int]
    ) -> Iterator[tuple[dict[str, int], frozenset[int]]]:
        for zone in sorted(plane & berths.keys()):
            yield berths | {zone: berths[zone] - 1}, free
        for deck, index in {self._decks[index]: index for index in sorted(free)}.items():
            for zone in sorted(plane & deck.zones - berths.keys()):
                yield berths | {zone: deck.places - 1}, free - {index}
