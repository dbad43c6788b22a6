"""The topics on which something happened, so that a report claims to have checked no others."""

from collections.abc import Sequence

from auditor.games.russian_campaign import events as ev
from auditor.kit import Event

_KINDS = {
    "battlegroups": (ev.Remnant, ev.Combination),
    "combat results": (ev.Result,),
    "counters": (ev.Variant,),
    "moves": (ev.Move,),
    "odds": (ev.Attack,),
    "replacements": (ev.Replacement,),
    "victory": (ev.Cities, ev.Claim, ev.Objectives),
}


def occasions(events: Sequence[Event]) -> dict[str, bool]:
    kinds = set(map(type, events))
    attacks = [event for event in events if isinstance(event, ev.Attack)]
    return {topic: not kinds.isdisjoint(wanted) for topic, wanted in _KINDS.items()} | {
        "automatic victories": any(attack.automatic for attack in attacks),
        "barrages": any(attack.support == "barrage" for attack in attacks),
    }
