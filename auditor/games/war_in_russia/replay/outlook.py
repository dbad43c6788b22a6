"""The position after the last event, and the skeleton of the turn to come."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from auditor.games.war_in_russia.events import Capture, Report, Turn
from auditor.games.war_in_russia.facts import AIR_GROUPS, POSITION, TROOPS
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.words import WEATHERS, Side, report_line
from auditor.kit import Fact, Unread, listed, name_key

_ORDERS = {"interdict": "interdict", "airfield": "attack airfield", "bomb": "bomb", "supply": "air supply"}
_LAST_TURN = 999_999  # the largest number that a log can hold


def position(game: State) -> dict[str, Any]:
    turn = game.turn
    return {
        "turn": turn and turn.number,
        "side": turn and turn.side.value,
        "date": game.date and game.date.isoformat(),
        "weather": game.weather,
        "units": {_plain_name(unit, game): _described(unit, game) for unit in game.units.all},
        "cities": {
            town.name: {
                "at": town.hex and str(town.hex),
                "holder": _text(game.chart.holder(town.hex) if town.hex else town.holder),
            }
            for town in game.chart.towns.values()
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


def _plain_name(unit: Unit, game: State) -> str:
    """A name that finds this unit in either side's turn."""
    namesake = unit.side and game.units.find(unit.name, unit.side.enemy)
    return f"{unit.side} {unit.name}" if namesake else unit.name


def next_turn(game: State) -> str:
    number, side = _coming_turn(game)
    units = [(_plain_name(unit, game), unit) for unit in game.units.all]
    expected = (f"{name}: expected at {hex}" for name, unit in units if (hex := unit.expected) and max(hex) <= 999)
    pockets = (f"# {name}: destroyed" for name, unit in units if unit.cut_off)
    sections = [
        ["game War in Russia"],
        [f"{_turn_line(game, number, side)}    # add the weather: {listed(WEATHERS, 'or')}"],
        _section("Correct each hex if need be, and take away `expected` to confirm it", expected),
        _section("House rule 12 asks for these reports in this turn", _reports_due(game, side)),
        _section("Reported cut off; say so when one is destroyed or relieved", pockets),
        _section("Last turn's air missions; take away the `#` to fly one again", _missions(game, side)),
        ["# Your orders go here.", "", "combat", "# Then where each corps `reached`, and any city captured.", "save"],
    ]
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def _coming_turn(game: State) -> tuple[int, Side]:
    """The other side's turn, unless the log has held one side's turns alone."""
    if game.turn is None:
        return 1, game.first_side
    number, side = game.turn_at(game.now + 3 - len(game.last_turns))
    return min(number, _LAST_TURN), side


def _turn_line(game: State, number: int, side: Side) -> str:
    line = f"turn {number}, {side}"
    if game.turn and game.date and game.date.year < 9999:
        day = game.date + timedelta(weeks=number - game.turn.number)
        line += f", {day.day} {day:%B %Y}"
    return line


def _section(title: str, lines: Iterator[str]) -> list[str]:
    body = list(lines)
    return [f"# {title}.", *body] if body else []


def _reports_due(game: State, side: Side) -> Iterator[str]:
    taken: dict[str, Capture] = {}
    for event in game.record.events if side is Side.SOVIET else ():
        if isinstance(event, Capture) and event.side is Side.AXIS:
            taken[name_key(event.city)] = event
        elif isinstance(event, Report):
            taken.pop(name_key(event.city), None)
        elif isinstance(event, Turn) and event.player == side:
            taken.clear()
    return (report_line(capture.city, capture.factories) for capture in taken.values() if capture.factories)


def _missions(game: State, side: Side) -> Iterator[str]:
    flights = game.last_turns[side].flights if side in game.last_turns else []
    lines = Counter(f"# {hq.name}: {_ORDERS[order.mission]} {order.target}" for hq, order in flights)
    return (f"{line} x{count}" if count > 1 else line for line, count in lines.items())
