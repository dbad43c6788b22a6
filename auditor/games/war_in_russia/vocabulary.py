"""What a group's own rules may say of a War in Russia campaign."""

import re
from collections.abc import Callable
from typing import Any

from auditor.games.war_in_russia import events
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.units import Unit
from auditor.games.war_in_russia.words import NATIONS, WEATHERS, Formation, Side
from auditor.kit import Field, Hex, Lookup, TurnFact, Type, Vocabulary, events_in

_HEX = re.compile(r"(\d{1,3}), ?(\d{1,3})")
_OF_EITHER_SIDE = (events.Declaration, events.News)


def _of_unit(result: Field, help: str, read: Callable[[Unit], Any]) -> Lookup:
    return Lookup(("unit",), result, help, lambda game, name: (unit := game.unit(name)) and read(unit))


def _hex_of(game: State, place: str) -> Hex | None:
    if numbers := _HEX.fullmatch(place):
        return Hex(int(numbers[1]), int(numbers[2]))
    found = game.chart.town(place) or game.unit(place)
    return found.hex if found else None


def _owner(game: State, place: str) -> Side | None:
    hex = _hex_of(game, place)
    corps = hex and game.units.corps_holding(hex)
    return corps.side if corps else hex and game.chart.last_holder(hex)


def _identity(game: State, domain: str, name: str) -> Unit | None:
    if domain == "unit":
        return game.unit(name) or game.own(name)
    return game.units.find(name, game.side.enemy) if domain == "target" else None


VOCABULARY = Vocabulary(
    title="War in Russia",
    events=events_in(events),
    opens_turn=(events.Turn,),
    turn_key=lambda turn: (turn.file, turn.line, turn.event),
    closes_turn=(events.Save,),
    turn_facts={
        "date": TurnFact(Field(Type.DATE), lambda context: getattr(context.turn, "date", None)),
        "weather": TurnFact(
            Field(Type.TEXT, "weather", WEATHERS), lambda context: getattr(context.turn, "weather", None)
        ),
    },
    unsaid={"side": lambda context: None if isinstance(context.event, _OF_EITHER_SIDE) else context.event.player},
    facts={
        "nation": _of_unit(Field(Type.TEXT, "nation"), "unit's nation", lambda unit: unit.nation),
        "formation": _of_unit(Field(Type.TEXT, "formation"), "unit's kind", lambda unit: unit.kind),
        "divisions": _of_unit(Field(Type.COUNTS), "unit's divisions", lambda unit: unit.divisions),
        "parent": _of_unit(Field(Type.TEXT), "unit's HQ", lambda unit: unit.parent and unit.parent.name),
        "position": _of_unit(Field(Type.TEXT), "unit's hex", lambda unit: unit.hex),
        "owner": Lookup(("hex or city",), Field(Type.TEXT, "side"), "place's owner", _owner),
    },
    domains={
        "player": "side",
        "unit": "unit",
        "hq": "unit",
        "target": "target",
        "weather": "weather",
        "nation": "nation",
    },
    choices={"side": tuple(Side), "weather": WEATHERS, "nation": NATIONS, "formation": tuple(Formation)},
    identity=_identity,
)
