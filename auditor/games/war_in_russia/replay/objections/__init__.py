"""Tests each statement against the record: is it the speaker's to make, now, and does the log show a cause for it?

An ordinary, honest line must draw no objection, since each costs a trial.
"""

from collections.abc import Callable
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.replay.objections import chart, ground, news, positions, units
from auditor.games.war_in_russia.replay.objections.objection import Objection
from auditor.games.war_in_russia.replay.state import State
from auditor.kit import Event

_TESTS: dict[type[Event], Callable[[Any, State], Objection | None]] = {
    ev.Mod: chart.to_mod,
    ev.FirstSide: chart.to_first_side,
    ev.GridStated: chart.to_grid,
    ev.EastEdge: chart.to_east_edge,
    ev.Terrain: chart.to_terrain,
    ev.Bridge: chart.to_bridge,
    ev.City: chart.to_city,
    ev.Region: chart.to_region,
    ev.Holds: ground.to_holding,
    ev.Capture: ground.to_capture,
    ev.Report: ground.to_report,
    ev.Position: positions.to_position,
    ev.Move: positions.to_move,
    ev.Reached: positions.to_reaching,
    ev.Declaration: units.to_declaration,
    ev.Alias: units.to_name,
    ev.Rename: units.to_name,
    ev.Parent: units.to_parent,
    ev.Divisions: units.to_divisions,
    ev.Transfer: units.to_transfer,
    ev.AirGroups: units.to_air_groups,
    ev.AllTraining: units.to_air_groups,
    ev.BeyondUrals: news.to_shelter,
    ev.Factories: news.to_factories,
    ev.Provoked: news.to_provocation,
    ev.Relieved: news.to_relief,
    ev.Destroyed: news.to_removal,
    ev.Disbanded: news.to_removal,
}
_SIGNS_OF_LIFE = (ev.CutOff, ev.Relieved, ev.Plot, ev.Move, ev.StaticAttack, ev.SpecialSupply, ev.Stay)
_SAID_OF_EITHER_SIDE = (ev.News, ev.Move, ev.Reached)


def objection_to(event: Event, game: State) -> Objection | None:
    is_order = isinstance(event, ev.UnitOrder) and not isinstance(event, _SAID_OF_EITHER_SIDE)
    if is_order and game.testimony.is_enemy_of(game.subject.side):
        return news.to_commanding(game)
    if game.units.newcomers and isinstance(event, _SIGNS_OF_LIFE) and (objection := news.to_revival(game)):
        return objection
    return test(event, game) if (test := _TESTS.get(type(event))) else None
