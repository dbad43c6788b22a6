"""The attacks, losses and replacements of the latest side's turn."""

from collections.abc import Sequence

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Clock, turn_name
from auditor.kit import Digest, Event, counted, in_brief

_MOST_ATTACKS = 15


def digest(log: Sequence[Event], clock: Clock) -> Digest:
    turn = [event for event in log if (event.round, event.player) == (clock.turn, clock.side)]
    attacks = {event.battle: event for event in turn if isinstance(event, events.Attack)}
    results = {event.battle: event for event in turn if isinstance(event, events.Result)}
    movers = {event.unit for event in turn if isinstance(event, events.Move)}
    lines = {
        "Moved": counted(len(movers), "unit") if movers else "",
        "Attacks": in_brief((_told(attack, results.get(number)) for number, attack in attacks.items()), _MOST_ATTACKS),
        "Named as lost": in_brief(event.unit for event in turn if isinstance(event, events.Loss)),
        "Battlegroups": in_brief(event.battlegroup or "one" for event in turn if isinstance(event, events.Remnant)),
        "Replaced": in_brief(event.unit for event in turn if isinstance(event, events.Replacement)),
    }
    return Digest(
        ", ".join(filter(None, [clock.side, turn_name(clock.turn) if clock.turn else None])) or "The turn", lines
    )


def _told(attack: events.Attack, result: events.Result | None) -> str:
    odds = attack.shifted_odds or attack.odds
    outcome = (result.applied if result else None) or ("automatic" if attack.automatic else "no result yet")
    return f"{attack.target}{f' at {odds}' if odds else ''} ({outcome})"
