"""The search over ships, against a plain simulation in which every ship has a name."""

import random
from collections import Counter
from itertools import combinations

import pytest

from auditor.games.axis_and_allies.sea import search
from auditor.games.axis_and_allies.sea.holds import Cargo, Hull, Limits, TooHard
from auditor.games.axis_and_allies.sea.search import Board, Convoy, Land, Sail, faults

SIZES = {"infantry": 2, "artillery": 3, "armour": 3}
TRANSPORT = Hull("transport", 5)
LIMITS = Limits(one_beach=True, stays=True)


def unit(name):
    return Cargo(name, SIZES[name])


def outcomes(ships, deed):
    """A ship is its zone, what it has aboard, the room that it has used, and its beach."""
    here = [number for number, ship in enumerate(ships) if ship[0] == deed.zone]
    if isinstance(deed, Sail):
        for chosen in combinations([number for number in here if not ships[number][3]], len(deed.hulls)):
            if sorted(name for number in chosen for name in ships[number][1]) == [each.name for each in deed.cargo]:
                yield [(deed.destination, *ship[1:]) if n in chosen else ship for n, ship in enumerate(ships)]
        return
    for number in here:
        zone, aboard, used, beach = ships[number]
        if isinstance(deed, Board) and used + deed.unit.size <= 5:
            ship = zone, tuple(sorted((*aboard, deed.unit.name))), used + deed.unit.size, beach
        elif isinstance(deed, Land) and deed.name in aboard and beach in ("", deed.beach):
            ship = zone, tuple((Counter(aboard) - Counter([deed.name])).elements()), used, deed.beach
        else:
            continue
        yield [*ships[:number], ship, *ships[number + 1 :]]


def first_impossible(ships, deeds):
    states = {tuple(ships)}
    for index, deed in enumerate(deeds):
        if not (states := {tuple(sorted(after)) for state in states for after in outcomes(state, deed)}):
            return index
    return None


def legal_turn(chance, size, zones):
    """Ships load, sail together, load again and land, each as it likes."""
    start = [(chance.choice(zones), (), 0, "") for _ in range(size)]
    ships, deeds = [[zone, []] for zone, *_ in start], []
    for _ in range(2):
        for ship in chance.sample(ships * 2, 2 * size):
            name = chance.choice(["infantry", *SIZES])
            if chance.random() < 0.6 and sum(map(SIZES.get, [*ship[1], name])) <= 5:
                ship[1].append(name)
                deeds.append(Board(ship[0], unit(name)))
        for origin in zones:
            here, destination = [ship for ship in ships if ship[0] == origin], chance.choice(zones)
            if destination != origin and (going := chance.sample(here, chance.randint(0, len(here)))):
                cargo = tuple(sorted(unit(name) for ship in going for name in ship[1]))
                deeds.append(Sail(origin, destination, (TRANSPORT,) * len(going), cargo))
                for ship in going:
                    ship[0] = destination
    landings = [Land(zone, name, beach) for zone, aboard in ships if (beach := chance.choice("xyz")) for name in aboard]
    return start, deeds + sorted(landings, key=lambda landing: (landing.zone, landing.beach, -SIZES[landing.name]))


def found(start, deeds, zones):
    fleet = [Convoy(zone, (TRANSPORT,) * sum(ship[0] == zone for ship in start), ()) for zone in zones]
    return next((fault.deed for fault in faults(fleet, deeds, LIMITS)), None)


def spoilt(chance, deeds):
    index = chance.randrange(len(deeds))
    deed, before, after = deeds[index], deeds[:index], deeds[index + 1 :]
    changed = deed._replace(beach="w") if isinstance(deed, Land) else deed
    return chance.choice([[*before, changed, *after], [*before, deed, deed, *after], [*before, *after, deed]])


def small_turns():
    chance = random.Random("small")
    for _ in range(300):
        start, deeds = legal_turn(chance, chance.randint(1, 4), "AB")
        if deeds:
            yield start, spoilt(chance, deeds)


def test_it_finds_the_very_deed_that_trying_every_ship_finds():
    verdicts = Counter()
    for start, deeds in small_turns():
        due = first_impossible(start, deeds)
        assert found(start, deeds, "AB") == due, (start, deeds)
        verdicts[due is None] += 1
    assert min(verdicts[True], verdicts[False]) > 50


def test_with_a_tight_bound_it_still_accuses_no_legal_turn(monkeypatch):
    monkeypatch.setattr(search, "_MOST_STEPS", 0)
    monkeypatch.setattr(search, "_STEPS_PER_DEED", 2)
    given_up = 0
    for start, deeds in small_turns():
        try:
            assert (found(start, deeds, "AB") is None) == (first_impossible(start, deeds) is None)
        except TooHard:
            given_up += 1
    assert given_up


@pytest.mark.parametrize("size", [8, 16])
def test_a_large_honest_fleet_stays_within_the_bound(size):
    chance = random.Random(size)
    for _ in range(20):
        assert found(*legal_turn(chance, size, "ABC"), "ABC") is None
