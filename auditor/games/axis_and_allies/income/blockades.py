"""The convoy zones in which a power can lose income, and how much damage there can cost it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import permutations
from math import factorial
from typing import NamedTuple

from auditor.games.axis_and_allies.income.estimates import Estimate
from auditor.games.axis_and_allies.income.survey import Survey, studied
from auditor.games.axis_and_allies.replay import State

_MOST_ORDERS = 5_000

Coast = Mapping[str, int]  # the worth of a power's territories beside a sea zone


class Zone(NamedTuple):
    dice: Estimate
    coast: Coast  # as far as it is sure
    widest_coast: Coast  # with all that the power may hold


class _Lanes:
    """The map's convoy zones with the land of value beside each, and the dice of each unit type."""

    def __init__(self, game: State) -> None:
        board = game.map
        self.coasts = {
            name: [land for near in sorted(zone.neighbours) if (land := board.territories[near]).value > 0]
            for name, zone in board.territories.items()
            if zone.options.flag("blockadeZone")
        }
        self.unpaid = {step.player for step in board.steps if step.delegate.lower().startswith("nopuendturn")}
        self.dice = {name: unit.convoy_dice for name, unit in board.units.items() if unit.convoy_dice > 0}


def convoy_zones(survey: Survey, player: str, rolled: Collection[str | None]) -> dict[str, Zone]:
    """The convoy zones in which a power may have something to lose. Empty ones are left out unless `rolled` for."""
    board, lanes, enemies = survey.board, studied(survey.game, _Lanes), survey.side([player], "anyWar")
    if board.attached("Player", player).flag("immuneToBlockade"):
        return {}
    may_be_idle = player in lanes.unpaid or board.options.flag("Contested Territories Produce No Income")
    zones, owners = {}, survey.now.owners
    for name, lands in lanes.coasts.items():
        if survey.knows_units and not (survey.now.stack(name) or name in rolled):
            continue
        if survey.knows_owners:
            held = possible = [land for land in lands if owners.get(land.name) == player]
        else:
            possible = [land for land in lands if owners.get(land.name) == player or survey.owner_doubt(land.name)]
            held = [land for land in possible if not survey.owner_doubt(land.name)]
        if possible:
            coast = {land.name: land.value for land in held if not (land.water or may_be_idle)}
            widest = {land.name: land.value for land in possible}
            zones[name] = Zone(survey.units(name, enemies, lanes.dice), coast, widest)
    return zones


def loss_bounds(damage: Mapping[str, int], zones: Mapping[str, Zone]) -> tuple[int, int]:
    """The least and the most that this damage can cost. No territory loses more than it is worth."""
    hit = [(amount, zones[name]) for name, amount in damage.items() if amount and name in zones]
    is_sure = all(zone.coast == zone.widest_coast for _, zone in hit)
    if is_sure and (losses := possible_losses([(amount, zone.coast) for amount, zone in hit])):
        return min(losses), max(losses)
    least = max(min(amount, sum(zone.coast.values())) for amount, zone in hit)
    most = sum(min(amount, sum(zone.widest_coast.values())) for amount, zone in hit)
    return least, min(most, sum({land: n for _, zone in hit for land, n in zone.widest_coast.items()}.values()))


def possible_losses(blockades: Sequence[tuple[int, Coast]]) -> set[int]:
    """What these zones can cost together; nothing if there are too many ways to try.

    A zone's damage falls first on the land that it alone borders. TripleA then shares out the rest zone by zone, in an
    order that chance settles in part, so every order is tried.
    """
    borders = Counter(land for _, coast in blockades for land in coast)
    certain, disputed = 0, []
    for damage, coast in blockades:
        own = min(damage, sum(worth for land, worth in coast.items() if borders[land] == 1))
        certain += own
        if damage > own and (shared := [land for land in coast if borders[land] > 1]):
            disputed.append((damage - own, shared))
    orders = factorial(min(len(disputed), 20))
    for _, shared in disputed:
        orders *= factorial(min(len(shared), 20))
    if orders > _MOST_ORDERS:
        return set()
    worth = {land: n for _, coast in blockades for land, n in coast.items()}
    return {certain + loss for order in permutations(disputed) for loss in _shared_out(order, worth)}


def _shared_out(zones: Sequence[tuple[int, list[str]]], worth: Coast) -> Iterator[int]:
    if not zones:
        yield 0
        return
    damage, shared = zones[0]
    for order in permutations(shared):
        left, taken = dict(worth), 0
        for land in order:
            share = min(damage - taken, left[land])
            left[land] -= share
            taken += share
        yield from (taken + rest for rest in _shared_out(zones[1:], left))
