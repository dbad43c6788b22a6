"""What a group's own rules may say of a game of The Russian Campaign."""

from collections.abc import Hashable
from typing import Any, get_args

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Side, Weather, first_day
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import key_of
from auditor.kit import EventContext, Field, Lookup, TurnFact, Type, Vocabulary, events_in


def _of_unit(attribute: str, result: Type, help: str) -> Lookup:
    def answer(game: State, name: str) -> Any:
        unit = game.unit(name)
        return unit and (game.units.sure_hex(unit) if attribute == "hex" else getattr(unit, attribute))

    return Lookup(("unit",), Field(result), help, answer)


def _weather(context: EventContext) -> str | None:
    """A heading is shown before it is applied, so the replay may still be in the turn before."""
    game: State = context.replay
    stated = context.event.weather if isinstance(context.event, events.Heading) else None
    return stated or (game.weather if game.clock.turn == context.event.round else None)


def _identity(game: State, domain: str, name: str) -> Hashable:
    if domain != "unit":
        return None
    unit = game.unit(name)
    return unit.key if unit else key_of(name)


VOCABULARY = Vocabulary(
    title="The Russian Campaign",
    events=events_in(events),
    opens_turn=(events.Heading,),
    turn_facts={
        "date": TurnFact(Field(Type.DATE), lambda context: context.event.round and first_day(context.event.round)),
        "weather": TurnFact(Field(Type.TEXT, choices=get_args(Weather)), _weather),
    },
    facts={
        "nation": _of_unit("nation", Type.TEXT, "unit's nation"),
        "type": _of_unit("type", Type.TEXT, "unit's type"),
        "position": _of_unit("hex", Type.TEXT, "unit's hex"),
        "combat_factor": _of_unit("combat_factor", Type.NUMBER, "unit's combat factor"),
        "movement_factor": _of_unit("movement_factor", Type.NUMBER, "unit's movement factor"),
    },
    domains={"player": "side", "unit": "unit"},
    choices={"side": get_args(Side)},
    identity=_identity,
)
