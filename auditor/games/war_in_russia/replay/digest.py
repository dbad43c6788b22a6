"""The last turn in brief: its attacks and missions against their limits, what falls due, and what changed."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.replay.skeleton import reports_due
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.turns import GROUND, PlayerTurn
from auditor.games.war_in_russia.settings import ATTACK_LIMIT, MISSION_LIMIT
from auditor.games.war_in_russia.words import MISSION_NAMES, Side
from auditor.kit import Digest, counted, in_brief

_MOST = 12
_NEWS = {ev.Destroyed: "destroyed", ev.Disbanded: "disbanded", ev.CutOff: "cut off", ev.Relieved: "relieved"}


def digest(game: State) -> list[Digest]:
    if (turn := game.turn) is None:
        return []
    lines = {
        "Plots": str(len(turn.plots) or ""),
        "Attacks by target": in_brief(_attacks(turn, game.terms[ATTACK_LIMIT]), _MOST),
        "Missions by HQ": in_brief(_missions(turn, game.terms[MISSION_LIMIT]), _MOST),
        "Falling due": "; ".join(_duties(game)),
        "Changed": in_brief(dict.fromkeys(_changes(turn, game)), _MOST),
    }
    return [Digest(f"{turn.side}, turn {turn.number}", lines)]


def _attacks(turn: PlayerTurn, limit: int) -> Iterator[str]:
    for target in sorted(turn.targets.values(), key=lambda target: -sum(turn.attacks(target).values())):
        tally = turn.attacks(target)
        on_ground = sum(count for (kind, _), count in tally.items() if kind == GROUND)
        by_air = sum(tally.values()) - on_ground
        counts = [f"{by_air} of {limit} by air"] * bool(by_air) + [f"{on_ground} on the ground"] * bool(on_ground)
        yield f"{target.name} ({', '.join(counts)})"


def _missions(turn: PlayerTurn, limit: int) -> Iterator[str]:
    flown = Counter((hq, order.mission) for hq, order in turn.flights)
    for hq in dict.fromkeys(hq for hq, _ in flown):
        counts = (f"{MISSION_NAMES[kind]} {count} of {limit}" for (by, kind), count in flown.items() if by is hq)
        yield f"{hq.name} ({', '.join(counts)})"


def _duties(game: State) -> Iterator[str]:
    for pocket in game.pockets.open_at_the_end[:_MOST]:
        number, side = game.turn_at(pocket.due)
        yield f"{pocket.unit.name} is to be destroyed by the end of {side} turn {number}"
    if reports := list(reports_due(game, Side.SOVIET)):
        yield f"the next Soviet turn owes {counted(len(reports), 'report')}: {in_brief(reports)}"


def _changes(turn: PlayerTurn, game: State) -> Iterator[str]:
    now = turn.line.round, turn.line.player
    for event in (event for event in game.record.events if (event.round, event.player) == now):
        if isinstance(event, ev.Capture):
            yield f"{event.city} is captured"
        elif isinstance(event, ev.Rename):
            yield f"{event.unit} is now {event.name}"
        elif isinstance(event, ev.ChangeHq):
            yield f"{event.unit} is under {event.hq}"
        elif isinstance(event, ev.UnitOrder) and type(event) in _NEWS:
            yield f"{event.unit} is {_NEWS[type(event)]}"
    claims = (claim for claim in game.claims if (claim.at.round, claim.at.player) == now)
    yield from (f"line {claim.at.line} {claim.change}" for claim in claims)
