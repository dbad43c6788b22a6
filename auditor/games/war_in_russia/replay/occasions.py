"""The topics on which something happened, so that a report claims to have checked no others."""

from collections.abc import Sequence

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.words import Side
from auditor.kit import Event, Replay

_KINDS = {
    "air missions": (ev.AirMission,),
    "plots": (ev.Plot, ev.Move),
    "the Urals": (ev.BeyondUrals, ev.EastEdge),
}


def occasions(game: Replay, events: Sequence[Event]) -> dict[str, bool]:
    kinds = set(map(type, events))
    is_soviet = any(event.player == Side.SOVIET for event in events if isinstance(event, ev.Turn))
    return {topic: not kinds.isdisjoint(wanted) for topic, wanted in _KINDS.items()} | {
        "Leningrad's garrison": is_soviet
    }
