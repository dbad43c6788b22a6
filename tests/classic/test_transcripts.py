"""Games that TripleA played, typed out again: the engine kept the rules, so the typed log must break none."""

import pytest

from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.boards.classic import board

HEADINGS = {aa.Phase.COMBAT_MOVE: "combat move", aa.Phase.NONCOMBAT_MOVE: "noncombat move"}


def units(counts, owner=""):
    return ", ".join(f"{count} {owner} {name}" for name, count in counts.items())


def forces(by_owner):
    return ", ".join(units(counts, owner) for owner, counts in by_owner.items())


def statement(event):
    """The line that a player would type for an event. Captures on the way and dice are left out."""
    match event:
        case aa.Step(phase=phase) if phase in HEADINGS:
            return HEADINGS[phase]
        case aa.Research():
            return f"research {event.dice or event.cost // 5} dice"
        case aa.Technology(change="discovered"):
            return f"develop {event.name}"
        case aa.Purchase() if event.units:
            return f"buy {units(event.units)}, save {event.balance}"
        case aa.Move():
            moving = forces(event.owners) if event.owners else units(event.units)
            return f"{moving} {' > '.join(event.route or (event.origin, event.destination))}"
        case aa.Battle() | aa.Raid():
            return f"{event.kind} {event.territory}"
        case _:
            return outcome(event)


def outcome(event):
    match event:
        case aa.Loss():
            return f"lose {forces(event.forces or {event.player: event.units})} in {event.territory}"
        case aa.Retreat(destination=str()):
            return f"{next(iter(event.forces))} retreat {forces(event.forces)} to {event.destination}"
        case aa.Result(winner=str(), survivors=dict()) if event.survivors:
            return f"{event.winner} win with {units(event.survivors)}"
        case aa.Volley(purpose="bombing"):
            return f"bombs {event.dice} bombers: {' '.join(map(str, event.faces))}"
        case aa.Bombing(rocket=True):
            return f"rocket {board().capitals(event.player)[0]} > {board().capitals(event.victim)[0]}: {event.amount}"
        case aa.Placement():
            return f"place {units(event.units)} in {event.territory}"
        case aa.Payment(reason="neutrality"):
            return f"pay {event.amount}"
        case aa.Income():
            return f"collect {event.amount}, total {event.balance}"
    return None


def transcript(events):
    lines, turn = ["game Axis & Allies Classic"], None
    for event in events:
        if isinstance(event, aa.Step) and event.player and (event.round, event.player) != turn:
            turn = event.round, event.player
            lines.append(f"round {event.round}, {event.player}")
        lines.append(statement(event))
    return "\n".join(filter(None, lines))


@pytest.mark.parametrize("game", ["classic_long", "classic_low_luck"])
def test_a_played_game_breaks_no_rule_and_ends_in_the_same_position(audit, shared, game):
    played = audit(shared / "triplea/games" / game / "final.tsvg")
    # TripleA does not say from where a rocket flew, so the transcript makes that up.
    typed = audit(transcript(played.record.events).encode(), settings={"aa/rockets.enabled": False})
    assert [finding for finding in typed.findings if finding.verdict != "unverified"] == []
    ours, theirs = typed.replay.position(), played.replay.position()
    assert (ours["territories"], ours["money"]) == (theirs["territories"], theirs["money"])
