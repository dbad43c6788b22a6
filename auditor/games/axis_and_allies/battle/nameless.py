"""Dice that are given by strength alone, as `3@1`, and the units that may have rolled them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from math import ceil
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import Armies, Army, Role, Unit, capped, selections, types_of
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.firing import Firing
from auditor.games.axis_and_allies.battle.log import SIDES, Round
from auditor.games.axis_and_allies.battle.tables import Tables
from auditor.games.axis_and_allies.events import Volley
from auditor.kit import Event


def is_nameless(volley: Volley) -> bool:
    return not volley.groups and len(volley.strengths or ()) > sum((volley.units or {}).values())


def hits_by_strength(volley: Volley) -> int:
    return sum(face <= needed for face, needed in zip(volley.faces or (), volley.strengths or (), strict=False))


def namings(field: Battlefield, tables: Tables, current: Round, armies: Armies) -> Iterator[Round]:
    """The round in each way that it could be written with its units named. Dice that fit no units stay as they are."""
    if field.traits.enforced or not any(map(is_nameless, current.all(Volley))):
        yield current
        return
    sides = (Firing(field, tables, current, side, armies) for side in SIDES)
    for attack, defence in product(*map(_ways, sides)):
        parts = (*attack.parts, *defence.parts)
        events: list[Event] = []
        for event in current.events:
            events += [part for whole, part in parts if whole is event] or [event]
        yield Round(current.number, events)


class _Way(NamedTuple):
    """One side's nameless dice so far."""

    parts: tuple[tuple[Volley, Volley], ...]  # each volley of the log, with the named ones that stand for it
    used: Mapping[int, Army]  # at each strength, how many dice each type has rolled


def _ways(firing: Firing) -> list[_Way]:
    ways = as_written = [_Way((), {})]
    for volley in filter(is_nameless, firing.field.log.volleys(firing.round, firing.side)):
        if volley.hits not in (None, hits_by_strength(volley)):
            return as_written
        for strength in dict.fromkeys(volley.strengths or ()):
            ways = capped(after for before in ways for after in _extend(before, firing, volley, strength))
    return ways or as_written


def _extend(way: _Way, firing: Firing, volley: Volley, strength: int) -> Iterator[_Way]:
    dice = zip(volley.faces or (), volley.strengths or (), strict=True)
    faces = tuple(face for face, needed in dice if needed == strength)
    shooters = [each for each in firing.ranks(volley).everyone() if each.dice and each.strength == strength]
    if firing.field.is_battle:
        # Aircraft that flew in a raid there may be barred from the battle, which only their names would show.
        shooters = [shooter for shooter in shooters if shooter.unit.role != Role.BYSTANDER]
    guns = {shooter.unit.type for shooter in shooters if shooter.profile.per_target}
    available: Army = Counter()
    each_rolls: dict[str, int] = {}
    for shooter in shooters:
        name = shooter.unit.type
        at_each = sum(firing.enemy[unit] for unit in firing.reach(shooter.profile))
        each_rolls[name] = at_each if name in guns else shooter.dice
        available[Unit("", name)] += each_rolls[name]
    used = way.used.get(strength, Counter())
    available -= used
    for chosen in selections(available, list(available), len(faces)):
        units = {name: ceil(count / each_rolls[name]) for name, count in types_of(chosen).items()}
        is_flak = not guns.isdisjoint(units)
        if is_flak and len(units) > 1:
            continue
        part = replace(
            volley,
            purpose="aa" if is_flak else volley.purpose,
            units=units,
            groups=tuple((name, count, faces) for name, count in units.items()) if len(units) == 1 else None,
            faces=faces,
            dice=len(faces),
            strengths=(strength,) * len(faces),
            hits=None,
        )
        yield _Way((*way.parts, (volley, part)), {**way.used, strength: used + chosen})
