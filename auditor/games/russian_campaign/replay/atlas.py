"""Enters what the log says of the map. What has once been said stands, unless the other side agrees to a change."""

from dataclasses import replace
from typing import TypeVar

from auditor.games.russian_campaign import events, facts, settings
from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.geography import GROUND
from auditor.games.russian_campaign.replay.state import State
from auditor.kit import Event, Grid, listed, name_key

J = TypeVar("J", bound=events.Journey)


def choose_grid(game: State) -> None:
    agreed = game.terms[settings.GRID]
    game.map.grid = game.stated_grid if agreed == "unknown" else Grid(agreed)
    if agreed != "unknown" or game.stated_grid is None:  # the pack's word stands, or else every grid is tried
        game.ledger.confirm(facts.GRID)


def state_grid(game: State, line: events.GridChoice) -> None:
    old = None if game.ledger.about(facts.GRID) else game.stated_grid
    if old and old != line.grid:
        if not game.allows(line, f"changes the grid from {old} to {line.grid}", facts.FIXED_FACTS, always=True):
            return
    elif not (game.map.grid or game.is_set_up or game.allows(line, "gives the grid in mid-game", facts.FIXED_FACTS)):
        return
    game.stated_grid = Grid(line.grid)
    game.ledger.confirm(facts.GRID)
    choose_grid(game)


def state_terrain(game: State, line: events.Terrain) -> None:
    if line.name and not _name_city(game, line, line.name):
        return
    for place in line.hexes:
        if _may_be(game, line, place, line.terrain):
            _survey(game, place, line.terrain)


def state_entry_hexes(game: State, line: events.EntryHexes) -> None:
    known = game.map.entry_hexes.get(line.side, set())
    added = [place for place in line.hexes if place not in known]
    change = f"adds {listed(added)} to the {line.side} entry hexes"
    if not (known and added) or game.is_set_up or game.allows(line, change, facts.FIXED_FACTS, always=True):
        game.map.entry_hexes.setdefault(line.side, set()).update(line.hexes)


def walk(game: State, journey: J) -> J:
    """The journey, less any terrain that it may not give. The rest is entered on the map."""
    steps = []
    for step in journey.steps:
        place, terrain = step.hex, step.terrain
        if place and terrain and terrain in GROUND:
            if not _may_be(game, journey, place, terrain):
                step = replace(step, terrain=None)
            elif terrain != "city":  # which would make an entry point of it
                _survey(game, place, terrain)
        steps.append(step)
    return journey if tuple(steps) == journey.steps else replace(journey, steps=tuple(steps))


def enter(game: State, line: events.Replacement, side: Side | None) -> events.Replacement:
    """Likewise for `(city)` or `(edge)` after a replacement's hex, where without it that hex would not do."""
    place, listed_hexes = line.hex, game.map.entry_hexes.get(side or "Axis")
    if not (place and line.terrain) or place in (listed_hexes or ()) or game.map.terrain.get(place) == "city":
        return line
    is_allowed = line.terrain not in GROUND or _may_be(game, line, place, line.terrain)
    if is_allowed and listed_hexes and line.terrain in ("city", "edge"):
        is_allowed = game.allows(line, f"makes an entry point of {place}", facts.FIXED_FACTS)
    return line if is_allowed else replace(line, terrain=None)


def mark_cities(game: State, line: events.Cities) -> events.Cities:
    """The list, less any mark on a city that has been given as minor."""
    promoted = [name for name in line.major_names if name_key(name) in game.map.minor_cities]
    if promoted and not game.allows(line, f"changes {listed(promoted)} from minor to major", facts.FIXED_FACTS):
        return replace(line, major_names=tuple(name for name in line.major_names if name not in promoted))
    if line.major_names:
        game.map.minor_cities |= set(map(name_key, line.names)) - game.map.major_cities
        game.map.minor_cities -= set(map(name_key, line.major_names))
    return line


def _name_city(game: State, line: events.Terrain, name: str) -> bool:
    key, place, chart = name_key(name), line.hexes[0], game.map
    change, is_fixed = None, not game.ledger.about(facts.PLACES)
    if chart.cities.get(key, place) != place:
        change = f"moves {name} from {chart.cities[key]} to {place}"
    elif line.major and key in chart.minor_cities:
        change = f"changes {name} from minor to major"
    elif key not in chart.cities and not game.is_set_up:
        change, is_fixed = f"adds the {'major ' * bool(line.major)}city of {name}, at {place}, to the map", False
    if change and not game.allows(line, change, facts.FIXED_FACTS, always=is_fixed):
        return False
    chart.cities[key] = place
    if line.major:
        chart.major_cities.add(key)
        chart.minor_cities.discard(key)
    elif key not in chart.major_cities:
        chart.minor_cities.add(key)
    return True


def _may_be(game: State, at: Event, place: str, terrain: str) -> bool:
    """A city may be called clear."""
    old = game.map.terrain.get(place, terrain)
    if old == terrain or {old, terrain} == {"clear", "city"} or game.ledger.about(facts.TERRAIN.of(place)):
        return True
    return game.allows(at, f"changes {place} from {old} to {terrain}", facts.FIXED_FACTS, always=True)


def _survey(game: State, place: str, terrain: str) -> None:
    old = game.map.terrain.get(place)
    if old != terrain and (old, terrain) != ("city", "clear"):
        game.map.terrain[place] = terrain
        if game.writer:
            game.map.told_by[place] = game.writer
    elif game.map.told_by.get(place) != game.writer:
        game.map.told_by.pop(place, None)  # both sides have said so
    game.ledger.confirm(facts.TERRAIN.of(place))
