"""The position after the last event."""

from typing import Any

from auditor.games.war_in_russia.facts import AIR_GROUPS, POSITION, TROOPS
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.units import Unit
from auditor.kit import Fact, Unread


def position(game: State) -> dict[str, Any]:
    turn = game.turn
    return {
        "turn": turn and turn.number,
        "side": turn and turn.side.value,
        "date": game.date and game.date.isoformat(),
        "weather": game.weather,
        "units": {plain_name(unit, game): _described(unit, game) for unit in game.units.all},
        "cities": {
            town.name: {
                "at": town.hex and str(town.hex),
                "holder": _text(game.chart.holder(town.hex) if town.hex else town.holder),
            }
            for town in game.chart.towns
        },
        "factories": {side.value: each.stated.factories for side, each in game.industries.items() if each.stated},
        "finland": {"released": game.finland.released, "provoked": game.finland.provocation},
        "doubts": [
            f"{unit.name} is expected at {unit.expected}, but no line confirms it"
            for unit in game.units.all
            if unit.expected
        ],
    }


def _described(unit: Unit, game: State) -> dict[str, Any]:
    def unless_unread(fact: Fact, value: object) -> object:
        """What is merely stale is still the last that is known."""
        doubt = game.ledger.about(fact.of(unit))
        return None if doubt and isinstance(doubt.line, Unread) else value

    return {
        "side": _text(unit.side),
        "nation": unit.nation,
        "kind": _text(unit.kind),
        "at": unless_unread(POSITION, _text(unit.hex)),
        "expected_at": _text(unit.expected),
        "under": unit.parent and unit.parent.name,
        "divisions": unless_unread(TROOPS, unit.divisions),
        "air_groups": unless_unread(AIR_GROUPS, None if unit.air_groups is None else dict(+unit.air_groups)),
        "cut_off": unit.cut_off,
    }


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def plain_name(unit: Unit, game: State) -> str:
    """A name that finds this unit in either side's turn."""
    namesake = unit.side and game.units.find(unit.name, unit.side.enemy)
    return f"{unit.side} {unit.name}" if namesake else unit.name
