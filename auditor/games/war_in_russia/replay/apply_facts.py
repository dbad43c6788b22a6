"""How each statement of fact changes the state. What is stated afresh is sure again."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia import facts
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.words import Formation, Side, troop_named
from auditor.kit import Finding, Hex, Verdict, did_you_mean, input_finding

_MOTORIZED_NATIONS = ("Hungarian", "Romanian", "Italian")


def _mod(fact: ev.Mod, game: State) -> None:
    game.mod = fact.name
    game.ledger.confirm(facts.MOD)


def _first_side(fact: ev.FirstSide, game: State) -> None:
    game.first_side = fact.side
    game.ledger.confirm(facts.FIRST_SIDE)


def _grid(fact: ev.GridStated, game: State) -> Iterator[Finding]:
    game.chart.stated_grid = fact.grid
    game.ledger.confirm(facts.GRID)
    if game.chart.grids != (fact.grid,):
        message = f"the log says `{fact.grid}`, but the settings say `{game.chart.grids[0]}`, and they are followed"
        yield input_finding("map", Verdict.NOTICE, fact.where(), message)


def _east_edge(fact: ev.EastEdge, game: State) -> None:
    game.chart.east_edge = fact.x
    game.ledger.confirm(facts.EAST_EDGE)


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
    unit = game.subject
    is_news = (unit.nation, unit.kind) != (fact.nation or unit.nation, fact.formation or unit.kind)
    unit.nation = fact.nation or unit.nation
    game.units.classify(unit, fact.formation or unit.kind)
    if fact.nation and fact.formation:
        game.ledger.confirm(facts.KIND.of(unit))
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
    unit = game.subject
    if fact.expected:
        whereabouts = unit.whereabouts if unit.expected == fact.hex else ()
        game.field.expect(unit, fact.hex, whereabouts, f"{unit.name} is only expected to be at {fact.hex}")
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
    game.finland.note_position(unit)


def _parent(fact: ev.Parent, game: State) -> None:
    unit = game.subject
    unit.parent = as_hq(game.units.claim(fact.hq, unit.side), game)
    game.ledger.confirm(facts.PARENT.of(unit))


def as_hq(unit: Unit, game: State) -> Unit:
    """Only an HQ has air groups, an airfield or corps under it."""
    if unit.kind is None:
        game.units.classify(unit, Formation.HQ)
    return unit


def _divisions(fact: ev.Divisions, game: State) -> None:
    unit = game.subject
    unit.troops = Counter({troop_named(kind): count for kind, count in fact.divisions.items()})
    unit.troops_complete = True
    game.ledger.confirm(facts.TROOPS.of(unit))
    game.finland.note_unit(unit)


def _air_groups(fact: ev.AirGroups, game: State) -> None:
    unit = as_hq(game.subject, game)
    unit.air_groups, unit.air_groups_stated = Counter(fact.groups), fact
    game.ledger.confirm(facts.AIR_GROUPS.of(unit))


def _beyond_urals(fact: ev.BeyondUrals, game: State) -> None:
    hq = as_hq(game.units.claim(fact.unit, Side.SOVIET), game)
    hq.beyond_urals = True
    if not hq.expected:
        game.field.note_sighting(hq)


def _factories(fact: ev.Factories, game: State) -> None:
    known = facts.FACTORIES.of(fact.side)
    game.industries[fact.side].restate(fact, after_a_gap=game.ledger.about(known) is not None)
    game.ledger.confirm(known)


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
