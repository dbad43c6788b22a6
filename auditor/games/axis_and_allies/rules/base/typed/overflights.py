"""AA fire at aircraft that fly over a gun on their way."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Loss, Move, Phase, Volley
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Question, Table
from auditor.games.axis_and_allies.rules.base.typed import is_typed
from auditor.games.axis_and_allies.typed.spaces import unavoidable
from auditor.kit import Check, Finding, Unread, counted

OVERFLIGHTS = BASE_RULES.rule(
    "aa/overflight-fire",
    source="base rules",
    summary="an AA gun rolls a die at each aircraft that flies over it in a combat move, and each 1 destroys one",
    explanation="""
        For typed Classic logs. The roll follows the move, as in `Germany rolls aa over West Europe: 1 4`, and then the
        loss. A flight over a gun with no roll is unverified. No gun fires in the non-combat move. A gun may fire at
        several flights in a turn, and need not.
    """,
)


def _shots(game: Table, phase: str | None) -> list[Volley]:
    volleys = game.turn.of(Volley, phase)
    return [
        v
        for v in volleys
        if v.purpose == "aa" and all(game.board and game.board.units[n].aa_overflight for n in v.units or ())
    ]


def _has_gun(game: Table, space: str) -> bool:
    stack = game.turn.start.stack(space)
    return any(
        game.at_war(game.turn.player, owner) and (u := game.unit(name)) and u.aa_overflight for owner, name in stack
    )


def _aircraft(game: Table, units: dict[str, int]) -> int:
    return sum(count for name, count in units.items() if (unit := game.unit(name)) and unit.air)


def _exposed(game: Table, move: Move) -> int:
    """The aircraft of a flight that a gun on the way may fire at."""
    spared = {name for name in move.units if game.house.permits(Question(OVERFLIGHTS.id, move, game, name))}
    return _aircraft(game, {name: count for name, count in move.units.items() if name not in spared})


class _Flights:
    def __init__(self) -> None:
        self.over: dict[str, list[Move]] = {}
        """By the territory of each gun, this phase's flights that must have crossed it."""


@OVERFLIGHTS.on(Move, when=is_typed)
def note_guns_crossed(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if move.phase == Phase.COMBAT_MOVE and move.mission != "airlift" and _exposed(game, move):
        flown = [leg for leg in game.turn.legs[move] if leg.unit.air and not leg.obstacle]
        for leg in flown[:1]:
            for space in unavoidable(
                game, move, leg, lambda space: space != move.destination and _has_gun(game, space)
            ):
                check.notes(_Flights).over.setdefault(space, []).append(move)
    yield from ()


@OVERFLIGHTS.on(PhaseEnd, when=is_typed)
def judge_the_fire(end: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    phase, flights = end.step.phase, check.notes(_Flights)
    crossed, flights.over = flights.over, {}
    if phase not in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE) or game.turn.of(Unread):
        return
    shots = _shots(game, phase)
    if phase == Phase.NONCOMBAT_MOVE:
        for shot in shots:
            yield check.violation(shot, "no gun fires at a non-combat move", help="remove the roll, and its losses")
        return
    airlifts = [move for move in game.turn.of(Move, phase) if move.mission == "airlift"]
    own = [shot for shot in shots if not any(_may_cross(game, move, shot.territory or "") for move in airlifts)]
    faults = [
        finding
        for site in dict.fromkeys(s.territory or "" for s in own)
        for finding in _dice(site, own, crossed, game, check)
    ]
    yield from faults
    if own and len(own) == len(shots) and not faults:
        yield from _losses(shots, end, game, check)
    for site, (move, *_) in crossed.items() if end.finished else ():
        if not any(shot.territory == site for shot in game.turn.of(Volley)):
            message = f"this flight crosses the AA gun in {site}, and the log has no roll for it"
            yield check.unverified(move, message, help=f"add `POWER rolls aa over {site}: DICE`", territory=site)


def _may_cross(game: Table, move: Move, site: str) -> bool:
    if move.route:
        return site in move.route[1:]
    for leg in game.turn.legs[move]:
        if leg.unit.air:
            reach, far = game.mover(leg.unit, terrain_only=True).reach(site, leg.full_range), leg.full_range + 1
            if reach.get(move.origin, far) + reach.get(move.destination, far) <= leg.full_range:
                return True
    return False


def _dice(
    site: str, shots: list[Volley], crossed: dict[str, list[Move]], game: Table, check: Check
) -> Iterator[Finding]:
    shots = [shot for shot in shots if shot.territory == site]
    dice = sum(shot.dice or 0 for shot in shots)
    most = sum(_exposed(game, m) for m in game.turn.of(Move, Phase.COMBAT_MOVE) if _may_cross(game, m, site))
    least = min((_exposed(game, move) for move in crossed.get(site, ()) if move.route), default=0)
    least -= sum(_hits(shot) for shot in _shots(game, Phase.COMBAT_MOVE) if shot.territory != site)
    if not _has_gun(game, site) and not game.turn.start.doubt(UNITS.of(site)):
        yield check.violation(shots[0], f"there is no enemy AA gun in {site}", help="remove the roll, and its losses")
    elif any(shot.faces is None for shot in shots):
        yield check.unverified(shots[0], "the gun's dice are not given", help="add them after a colon")
    elif not least <= dice <= most:
        due = most if dice > most else least
        message = f"the gun in {site} rolls {counted(dice, 'die', 'dice')} at {counted(due, 'aircraft', 'aircraft')}"
        yield check.violation(shots[-1], message, help="roll one die for each aircraft that flies over")
    for shot in shots:
        if shot.faces and shot.hits not in (None, _hits(shot)):
            message = f"the gun claims {counted(shot.hits or 0, 'hit')}, and its dice show {_hits(shot)}"
            yield check.violation(shot, message, help="an AA gun hits on a 1")


def _hits(shot: Volley) -> int:
    return shot.faces.count(1) if shot.faces else shot.hits or 0


def _losses(shots: list[Volley], end: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    losses = game.turn.of(Loss, Phase.COMBAT_MOVE)
    hits, lost = (
        sum(map(_hits, shots)),
        _aircraft(game, dict(sum((Counter(loss.units) for loss in losses), Counter[str]()))),
    )
    if lost > hits or (lost < hits and end.finished):
        message = (
            f"AA fire on the way scores {counted(hits, 'hit')}, and {counted(lost, 'aircraft is', 'aircraft are')} lost"
        )
        yield check.violation((*shots, *losses)[-1], message, help="each 1 destroys one aircraft at once")
