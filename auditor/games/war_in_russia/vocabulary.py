"""What a group's own rules may say of a War in Russia campaign."""

import re
from collections.abc import Callable
from typing import Any

from auditor.games.war_in_russia import events, facts
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.words import NATIONS, WEATHERS, Formation, Side
from auditor.kit import Fact, Field, Hex, Lookup, TurnFact, Type, Vocabulary, events_in

_HEX = re.compile(r"(\d{1,3}), ?(\d{1,3})")
_OF_EITHER_SIDE = (events.Declaration, events.News)


def _of_unit(result: Field, help: str, fact: Fact, read: Callable[[Unit], Any]) -> Lookup:
    """A look-up that gives nothing, and so accuses nobody, while its fact is not sure."""

    def look_up(game: State, name: str) -> Any:
        unit = game.unit(name)
        return None if unit is None or game.ledger.about(fact.of(unit)) else read(unit)

    return Lookup(("unit",), result, help, look_up)


def _hex_of(game: State, place: str) -> Hex | None:
    if numbers := _HEX.fullmatch(place):
        return Hex(int(numbers[1]), int(numbers[2]))
    if town := game.chart.town(place):
        return town.hex
    unit = game.unit(place)
    return unit.hex if unit and not game.field.doubt_about(unit) else None


def _owner(game: State, place: str) -> Side | None:
    hex = None if game.ledger.about(facts.CONTROL) else _hex_of(game, place)
    return game.chart.holder(hex, as_last_known=True) if hex else None


def _identity(game: State, domain: str, name: str) -> Unit | None:
    if domain == "unit":
        return game.unit(name)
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
        "nation": _of_unit(Field(Type.TEXT, "nation"), "unit's nation", facts.KIND, lambda unit: unit.nation),
        "formation": _of_unit(Field(Type.TEXT, "formation"), "unit's kind", facts.KIND, lambda unit: unit.kind),
        "divisions": _of_unit(Field(Type.COUNTS), "unit's divisions", facts.TROOPS, lambda unit: unit.divisions),
        "parent": _of_unit(Field(Type.TEXT), "unit's HQ", facts.PARENT, lambda unit: unit.parent and unit.parent.name),
        "position": _of_unit(Field(Type.TEXT), "unit's hex", facts.POSITION, lambda unit: unit.hex),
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
