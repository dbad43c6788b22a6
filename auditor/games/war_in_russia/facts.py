"""How each fact changes the state."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.doubts import Topic, hint_in
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.units import Unit
from auditor.games.war_in_russia.words import Formation, Side, troop_named
from auditor.kit import Finding, Hex, Unread, Verdict, did_you_mean, input_finding

_MOTORIZED_NATIONS = ("Hungarian", "Romanian", "Italian")


def _mod(fact: ev.Mod, game: State) -> None:
    game.mod = fact.name


def _first_side(fact: ev.FirstSide, game: State) -> None:
    game.first_side = fact.side


def _grid(fact: ev.GridStated, game: State) -> Iterator[Finding]:
    game.chart.stated_grid = fact.grid
    if game.chart.grids != (fact.grid,):
        message = f"the log says `{fact.grid}`, but the settings say `{game.chart.grids[0]}`, and they are followed"
        yield input_finding("map", Verdict.NOTICE, fact.where(), message)


def _east_edge(fact: ev.EastEdge, game: State) -> None:
    game.chart.east_edge = fact.x


def _elsewhere_clear(_: ev.ElsewhereClear, game: State) -> None:
    game.chart.complete = True


def _holds(fact: ev.Holds, game: State) -> Iterator[Finding]:
    for area in fact.areas:
        if (area.west, area.north) == (area.east, area.south):
            game.field.take(Hex(area.west, area.north), fact.side)
        else:
            game.chart.give(area, fact.side)
    for name in fact.cities:
        if game.chart.town(name) is None:
            help = did_you_mean(name, [town.name for town in game.chart.towns.values()]) or f"add `city {name} X,Y`"
            yield input_finding("map", Verdict.NOTICE, fact.where(), f"no line says where {name} lies", help)
        take_town(name, fact.side, game)


def take_town(name: str, side: Side, game: State) -> None:
    town = game.chart.name_town(name)
    town.holder = side
    if town.hex:
        game.field.take(town.hex, side)


def _declaration(fact: ev.Declaration, game: State) -> Iterator[Finding]:
    game.units.free_former_name(fact.unit, fact.side)
    unit = game.subject(fact)
    is_news = (unit.nation, unit.kind) != (fact.nation or unit.nation, fact.formation or unit.kind)
    unit.nation = fact.nation or unit.nation
    game.units.classify(unit, fact.formation or unit.kind)
    game.field.occupy(unit)
    game.finland.note_unit(unit)
    game.finland.note_position(unit)
    if is_news and unit.kind is Formation.MOTORIZED and (fault := _motorized_fault(unit, game)):
        help = "the Possum mod gives one each to Hungary, Romania and Italy; declare any other as an infantry corps"
        yield input_finding("set-up", Verdict.ERROR, fact.where(), fault, help)


def _motorized_fault(unit: Unit, game: State) -> str:
    if unit.nation is None:
        return ""
    if unit.nation not in _MOTORIZED_NATIONS:
        return f"there is no {unit.nation} motorized corps"
    first = game.motorized.get(unit.nation)
    if first and first is not unit and first.kind is Formation.MOTORIZED and not first.gone:
        return f"{unit.name} is a second {unit.nation} motorized corps, after {first.name}"
    game.motorized[unit.nation] = unit
    return ""


def _position(fact: ev.Position, game: State) -> None:
    unit = game.subject(fact)
    if fact.expected:
        whereabouts = unit.whereabouts if unit.expected == fact.hex else ()
        game.units.place(unit, None, expected=fact.hex, whereabouts=whereabouts)
        unit.stated_expected = fact.hex
    else:
        settle_plot(unit, game)
        put(unit, fact.hex, game)


def settle_plot(unit: Unit, game: State) -> None:
    """After combat, what the log says of a corps's position is the outcome of its plot."""
    if game.turn and game.turn.fought and (plotted := game.turn.plots.pop(unit, None)):
        game.field.lose_track(plotted)


def put(unit: Unit, hex: Hex | None, game: State) -> None:
    game.field.put(unit, hex)
    game.unplaced.pop(unit, None)
    if game.turn and game.turn.fought:
        game.turn.lost_plots.discard(unit)
    game.finland.note_position(unit)


def _parent(fact: ev.Parent, game: State) -> None:
    unit = game.subject(fact)
    unit.parent = as_hq(game.units.claim(fact.hq, unit.side), game)


def as_hq(unit: Unit, game: State) -> Unit:
    """Only an HQ has air groups, an airfield or corps under it."""
    if unit.kind is None:
        game.units.classify(unit, Formation.HQ)
    return unit


def _divisions(fact: ev.Divisions, game: State) -> None:
    unit = game.subject(fact)
    unit.troops = Counter({troop_named(kind): count for kind, count in fact.divisions.items()})
    unit.troops_complete = True
    game.finland.note_unit(unit)


def _air_groups(fact: ev.AirGroups, game: State) -> None:
    unit = as_hq(game.subject(fact), game)
    unit.air_groups, unit.air_groups_stated = Counter(fact.groups), fact


def _beyond_urals(fact: ev.BeyondUrals, game: State) -> None:
    as_hq(game.units.claim(fact.unit, Side.SOVIET), game).beyond_urals = True


def _factories(fact: ev.Factories, game: State) -> None:
    game.factories[fact.side] = fact


def carry_doubt(line: Unread, game: State) -> None:
    """Forget what an unread line may have changed, and note what it may have excused."""
    hint = hint_in(line.text)
    for topic in hint.topics:
        game.doubts.raise_(topic, None, line)
        game.doubts.raise_(topic, game.side, line)
    if Topic.GRID in hint.topics:
        game.chart.stated_grid = None
    if Topic.TROOPS in hint.topics:
        for unit in filter(None, map(game.unit, hint.others)):
            unit.forget_troops()
    subjects = [unit for unit in map(game.unit, hint.subjects) if unit]
    if not subjects and Topic.PLACE in hint.topics and hint.subjects:
        subjects = [game.units.claim(hint.subjects[0].strip(), None)]
    for unit in subjects:
        _doubt_unit(unit, hint.topics, line, game)


def _doubt_unit(unit: Unit, topics: frozenset[Topic], line: Unread, game: State) -> None:
    for topic in topics:
        game.doubts.raise_(topic, unit, line)
    if Topic.TROOPS in topics:
        unit.forget_troops()
    if Topic.AIR_GROUPS in topics or (Topic.TROOPS in topics and "group" in line.text.lower()):
        unit.air_groups = None
    if Topic.PLACE in topics:
        game.units.place(unit, None)
        game.unplaced[unit] = line
    elif Topic.FATE in topics:
        game.field.blur(unit)
    elif Topic.PLOT in topics and game.turn:
        game.turn.lost_plots.add(unit)


APPLY_FACT: dict[type, Callable[[Any, State], Iterable[object] | None]] = {
    ev.Mod: _mod,
    ev.FirstSide: _first_side,
    ev.GridStated: _grid,
    ev.EastEdge: _east_edge,
    ev.Terrain: lambda fact, game: game.chart.add_terrain(fact.terrain, fact.areas),
    ev.Bridge: lambda fact, game: game.chart.add_bridge(*fact.hexes),
    ev.City: lambda fact, game: game.chart.place_town(fact.name, fact.hex),
    ev.Region: lambda fact, game: game.chart.add_region(fact.name, fact.areas),
    ev.ElsewhereClear: _elsewhere_clear,
    ev.Holds: _holds,
    ev.Declaration: _declaration,
    ev.Position: _position,
    ev.Parent: _parent,
    ev.Divisions: _divisions,
    ev.AirGroups: _air_groups,
    ev.BeyondUrals: _beyond_urals,
    ev.Factories: _factories,
    ev.Provoked: lambda fact, game: game.finland.provoke(None if fact.perhaps else True),
}
