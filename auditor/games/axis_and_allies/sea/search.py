"""Looks for one way in which the ships could have done all that a phase's moves say.

Ships that the log cannot tell apart are kept as a `Convoy`, and who is on which of them is left open. So there is a
choice to make only where convoys with different pasts lie in one sea zone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from auditor.games.axis_and_allies.sea.holds import MOST_UNITS, Cargo, Hull, Hulls, Limits, Load, TooHard, fits

T = TypeVar("T", Hull, Cargo)
_MOST_STEPS = 4_000
_STEPS_PER_DEED = 20


class Convoy(NamedTuple):
    zone: str
    hulls: Hulls
    cargo: Load


class Board(NamedTuple):
    zone: str
    unit: Cargo


class Land(NamedTuple):
    zone: str
    name: str
    beach: str


class Sail(NamedTuple):
    zone: str
    destination: str
    hulls: Hulls
    cargo: Load


Deed = Board | Land | Sail
Fleet = tuple[Convoy, ...]


class Fault(NamedTuple):
    deed: int
    """The index of the first that no assignment allows after those before it."""
    limit: str | None
    """The field of `Limits` that forbids it. None if it wants more room than there is."""


def faults(fleet: Sequence[Convoy], deeds: Sequence[Deed], limits: Limits) -> Iterator[Fault]:
    """The first breach of each limit, up to the first want of room. Raises TooHard past the bound.

    The fleet has a convoy for each sea zone that is known. Any ships and cargo may lie in the others.
    """
    while (index := _Search(fleet, limits).first_impossible(deeds)) is not None:
        limit = _limit_broken(fleet, deeds[: index + 1], limits)
        yield Fault(index, limit)
        if limit is None:
            return
        limits = limits._replace(**{limit: False})


def _limit_broken(fleet: Sequence[Convoy], deeds: Sequence[Deed], limits: Limits) -> str | None:
    """The limits are lifted one by one, the narrowest first, until the deeds are possible."""
    for name in reversed(Limits._fields):
        if getattr(limits, name):
            limits = limits._replace(**{name: False})
            try:
                if _Search(fleet, limits).first_impossible(deeds) is None:
                    return name
            except TooHard:
                return name  # there may be room enough, and with this limit there certainly is no way
    return None


class _Search:
    def __init__(self, fleet: Sequence[Convoy], limits: Limits) -> None:
        self._start, self._limits = tuple(sorted(fleet)), limits
        self._known = {convoy.zone for convoy in fleet}
        self._pooled = False
        self._steps_left = 0

    def first_impossible(self, deeds: Sequence[Deed]) -> int | None:
        try:
            return self._run(deeds, pooled=False)
        except TooHard:
            # What is impossible even if troops could change ships within a zone is impossible for certain.
            if (index := self._run(deeds, pooled=True)) is None:
                raise
            return index

    def _run(self, deeds: Sequence[Deed], *, pooled: bool) -> int | None:
        self._pooled, self._steps_left = pooled, _MOST_STEPS + _STEPS_PER_DEED * len(deeds)
        seen: set[tuple[int, Fleet]] = set()
        choices: list[Iterator[Fleet]] = [iter([self._start])]
        furthest = 0
        while choices:
            done, fleet = len(choices) - 1, next(choices[-1], None)
            if fleet is None:
                choices.pop()
            elif done == len(deeds):
                return None
            elif (done, fleet) not in seen:
                seen.add((done, fleet))
                furthest = max(furthest, done)
                choices.append(self._outcomes(fleet, deeds[done]))
        return furthest

    def _outcomes(self, fleet: Fleet, deed: Deed) -> Iterator[Fleet]:
        here = [convoy for convoy in fleet if convoy.zone == deed.zone]
        elsewhere = [convoy for convoy in fleet if convoy.zone != deed.zone]
        ways: Iterable[list[Convoy]]
        if isinstance(deed, Sail):
            ways = self._sailings(here, deed)
        elif deed.zone not in self._known:
            ways = [[]]
        else:
            ways = self._handlings(here, deed)
        return (self._tidy([*elsewhere, *convoys]) for convoys in ways)

    def _handlings(self, here: list[Convoy], deed: Board | Land) -> Iterator[list[Convoy]]:
        def at_this_beach(convoy: Convoy) -> bool:
            return isinstance(deed, Land) and any(unit.beach == deed.beach for unit in convoy.cargo)

        for convoy in sorted(dict.fromkeys(here), key=at_this_beach, reverse=True):
            for cargo in _cargo_after(convoy.cargo, deed):
                if self._fits(convoy.hulls, cargo):
                    others = list(here)
                    others.remove(convoy)
                    yield [*others, convoy._replace(cargo=cargo)]

    def _sailings(self, here: list[Convoy], sail: Sail) -> Iterator[list[Convoy]]:
        if sail.zone in self._known:
            wanted = _names(sail.hulls, sail.cargo)
            if not self._limits.stays:
                here = [convoy._replace(cargo=tuple(filter(_can_sail, convoy.cargo))) for convoy in here]
            yield from self._detach(here, wanted, sail.destination)
        elif self._fits(sail.hulls, sail.cargo):
            yield [Convoy(sail.destination, sail.hulls, sail.cargo)]

    def _detach(
        self, convoys: list[Convoy], wanted: Counter[str], destination: str, *, passed: Convoy | None = None
    ) -> Iterator[list[Convoy]]:
        """Each way to send off the wanted ships and troops. A convoy like the one just `passed` over stays, too."""
        if not wanted:
            yield convoys
            return
        if not convoys:
            return
        if len(convoys) > MOST_UNITS:
            raise TooHard
        convoy, rest = convoys[0], convoys[1:]
        due = wanted - _names(*(part for other in rest for part in (other.hulls, other.cargo)))
        for hulls, hulls_left in _parts(convoy.hulls, wanted, due) if convoy != passed else ():
            for cargo, cargo_left in _parts(convoy.cargo, wanted, due) if hulls else ():
                if self._fits(hulls, cargo) and self._fits(hulls_left, cargo_left):
                    parted = [Convoy(destination, hulls, cargo), Convoy(convoy.zone, hulls_left, cargo_left)]
                    sent = _names(hulls, cargo)
                    yield from ([*parted, *others] for others in self._detach(rest, wanted - sent, destination))
        if not due:
            self._step()
            yield from ([convoy, *others] for others in self._detach(rest, wanted, destination, passed=convoy))

    def _fits(self, hulls: Hulls, cargo: Load) -> bool:
        self._step()
        return fits(hulls, cargo, self._limits)

    def _step(self) -> None:
        self._steps_left -= 1
        if self._steps_left < 0:
            raise TooHard

    def _tidy(self, convoys: list[Convoy]) -> Fleet:
        """The empty ships in a zone are one convoy, as nothing tells them apart."""
        kept, joined = [], dict[str, Convoy]()
        for convoy in convoys:
            if not convoy.hulls or convoy.zone not in self._known:
                continue
            if convoy.cargo and not self._pooled:
                kept.append(convoy)
            elif other := joined.get(convoy.zone):
                hulls, cargo = sorted(other.hulls + convoy.hulls), sorted(other.cargo + convoy.cargo)
                joined[convoy.zone] = Convoy(convoy.zone, tuple(hulls), tuple(cargo))
            else:
                joined[convoy.zone] = convoy
        return tuple(sorted([*kept, *joined.values()]))


def _cargo_after(cargo: Load, deed: Board | Land) -> Iterator[Load]:
    if isinstance(deed, Board):
        yield tuple(sorted((*cargo, deed.unit)))
        return
    for unit in dict.fromkeys(cargo):
        if unit.name == deed.name and not unit.beach:
            place = cargo.index(unit)
            yield tuple(sorted((*cargo[:place], unit._replace(beach=deed.beach), *cargo[place + 1 :])))


def _parts(
    members: tuple[T, ...], most: Mapping[str, int], least: Mapping[str, int]
) -> Iterator[tuple[tuple[T, ...], tuple[T, ...]]]:
    """Each way to split sorted ships or cargo into those that sail and those that stay, by the counts of each name."""
    kinds, totals = Counter(members), _names(members)
    ranges = []
    for kind, count in kinds.items():
        fewest = max(0, least.get(kind.name, 0) - (totals[kind.name] - count))
        ranges.append(range(min(count, most.get(kind.name, 0)) if _can_sail(kind) else 0, fewest - 1, -1))
    for numbers in product(*ranges):
        going = Counter(dict(zip(kinds, numbers, strict=True)))
        names = _names(going.elements())
        if all(least.get(kind.name, 0) <= names[kind.name] <= most.get(kind.name, 0) for kind in kinds):
            yield tuple(going.elements()), tuple((kinds - going).elements())


def _names(*groups: Iterable[Hull | Cargo]) -> Counter[str]:
    return Counter(member.name for group in groups for member in group)


def _can_sail(member: Hull | Cargo) -> bool:
    return not (member.allied if isinstance(member, Hull) else member.beach)
