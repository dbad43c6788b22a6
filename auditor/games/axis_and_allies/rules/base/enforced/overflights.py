"""AA fire at aircraft that fly over a gun on their way."""

from functools import partial

from auditor.games.axis_and_allies.events import Loss, Move, Phase, Volley
from auditor.games.axis_and_allies.facts import LINES, MAP, UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Question, Table
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import moves_at, unknown_position
from auditor.games.axis_and_allies.rules.base.enforced import without_engine
from auditor.games.axis_and_allies.rules.base.enforced.flak import BRIEF, engine_fires, unprinted_dice
from auditor.games.axis_and_allies.rules.base.kinds import only, units_in
from auditor.games.axis_and_allies.rules.base.turn_queries import sound_legs
from auditor.games.axis_and_allies.unsaid.spaces import unavoidable
from auditor.kit import Breach, Check, Missing, Remarks, counted

OVERFLIGHTS = base_rule(
    "aa/overflight-fire",
    summary="an AA gun rolls a die at each aircraft that flies over it in a combat move, and each 1 destroys one",
    explanation="""
        For Classic and Revised, and wherever else the map lets guns fire at passing aircraft. A gun may fire at several
        flights in a turn, and need not.

        In a typed log the roll follows the move, as in `Germany rolls aa over West Europe: 1 4`, and then the loss. A
        flight over a gun with no roll is unverified. No gun fires in the non-combat move.

        TripleA prints every such roll, except in a brief summary, so there a missing one is a violation. That takes the
        position, and a save's route or no way round within the aircraft's range.
    """,
)


def _is_gun(game: Table, name: str) -> bool:
    return (unit := game.unit(name)) is not None and unit.aa_overflight


def _has_gun(game: Table, space: str) -> bool:
    turn = game.turn
    return any(game.at_war(turn.player, owner) and _is_gun(game, name) for owner, name in turn.start.stack(space))


def _exposed(game: Table, move: Move) -> int:
    """The aircraft of a flight that a gun on the way may fire at."""
    aircraft = only(game, move.units, "air")
    return sum(n for name, n in aircraft.items() if not game.house.permits(Question(OVERFLIGHTS.id, move, game, name)))


def _guns_crossed(game: Table) -> dict[str, list[Move]]:
    """By the territory of each gun, the combat moves that must have flown over it."""
    crossed: dict[str, list[Move]] = {}
    for move in game.turn.of(Move, Phase.COMBAT_MOVE):
        for site in _guns_under(move, game) if move.mission != "airlift" and _exposed(game, move) else ():
            crossed.setdefault(site, []).append(move)
    return crossed


def _guns_under(move: Move, game: Table) -> list[str]:
    leg = next((leg for leg in game.turn.legs[move] if leg.unit.air and not leg.obstacle), None)
    return unavoidable(game, move, leg, lambda over: over != move.destination and _has_gun(game, over)) if leg else []


@OVERFLIGHTS.on(PhaseEnd, when=without_engine)
def judge_the_fire(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    phase = end.step.phase
    if phase not in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE):
        return
    rolls = (volley for volley in game.turn.of(Volley, phase) if volley.purpose == "aa")
    shots = [roll for roll in rolls if all(_is_gun(game, name) for name in roll.units or ())]
    crossed = _guns_crossed(game) if phase == Phase.COMBAT_MOVE else {}
    if not ((shots or crossed) and check.knows(LINES)):
        return
    if phase == Phase.NONCOMBAT_MOVE:
        for shot in shots:
            yield Breach(shot, "no gun fires at a non-combat move", "remove the roll, and its losses")
        return
    airlifts = [move for move in game.turn.of(Move, phase) if move.mission == "airlift"]
    sites = dict.fromkeys(shot.territory or "" for shot in shots)
    own = [site for site in sites if not any(_may_cross(game, move, site) for move in airlifts)]
    faults = [fault for site in own for fault in _dice(site, shots, crossed.get(site, []), game)]
    yield from faults
    if own and len(own) == len(sites) and not faults:
        yield from _losses(shots, end, game)
    for site, (move, *_) in crossed.items() if end.finished else ():
        if not any(shot.territory == site for shot in game.turn.of(Volley)):
            message = f"this flight crosses the AA gun in {site}, and the log has no roll for it"
            yield Missing(move, message, f"add `POWER rolls aa over {site}: DICE`", territory=site, once=(move, site))


@OVERFLIGHTS.on(PhaseEnd, needs=[MAP], when=lambda game: engine_fires(game) and _fires_at_passers(game))
def miss_the_fire(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    turn, phase = game.turn, end.step.phase
    if phase != Phase.COMBAT_MOVE or not check.knows(LINES):
        return
    shots = [volley for volley in turn.of(Volley, phase) if volley.purpose == "aa"]
    if shots and not turn.edited and all(shot.hits is not None for shot in shots):
        yield from _losses(shots, end, game)
    if not (end.finished and check.knows(unknown_position(game))):
        return

    def is_silent(move: Move, space: str) -> bool:
        """A summary does not say whether a gun was overrun before the flight or after it."""
        fired = any(shot.territory == space for shot in shots) or space in turn.conquered
        on_the_way = space != move.destination and _has_gun(game, space)
        return on_the_way and not (fired or turn.start.doubt(UNITS.of(space)))

    for move in turn.of(Move, phase):
        leg = next((leg for leg in sound_legs(game, move) if leg.unit.air and leg.distance > 1), None)
        # Aircraft that are all shot down fly no further.
        if leg is None or any(_hits(shot) and _may_cross(game, move, shot.territory or "") for shot in shots):
            continue
        sites = unavoidable(game, move, leg, partial(is_silent, move))
        if sites and _exposed(game, move) and (doubt := unprinted_dice(game, move)) is not BRIEF:
            message = f"the flight from {move.origin} to {move.destination} crosses the AA gun in {sites[0]}"
            message += f"{'' if move.route else ', or another'}, and draws no fire"
            help, rests_on = "roll one die for each aircraft", [doubt, *moves_at(move, *sites)]
            yield Breach(move, message, help, territory=sites[0], once=(turn, sites[0]), rests_on=rests_on)
        elif sites:
            check.knows(unprinted_dice(game, move))


def _fires_at_passers(game: Table) -> bool:
    if game.board is None:
        return True
    reaches = game.option("AA Territory Restricted") is False or game.option("Always on AA")
    return bool(reaches) and any(unit.aa_overflight for unit in game.board.units.values())


def _may_cross(game: Table, move: Move, site: str) -> bool:
    if move.route:
        return site in move.route[1:]
    for leg in game.turn.legs[move]:
        if leg.unit.air:
            reach, far = game.mover(leg.unit, terrain_only=True).reach(site, leg.full_range), leg.full_range + 1
            if reach.get(move.origin, far) + reach.get(move.destination, far) <= leg.full_range:
                return True
    return False


def _dice(site: str, all_shots: list[Volley], flights: list[Move], game: Table) -> Remarks:
    shots = [shot for shot in all_shots if shot.territory == site]
    dice = sum(shot.dice or 0 for shot in shots)
    most = sum(_exposed(game, move) for move in game.turn.of(Move, Phase.COMBAT_MOVE) if _may_cross(game, move, site))
    least = min((_exposed(game, move) for move in flights if move.route), default=0)
    least -= sum(_hits(shot) for shot in all_shots if shot.territory != site)
    if not _has_gun(game, site) and not game.turn.start.doubt(UNITS.of(site)):
        yield Breach(shots[0], f"there is no enemy AA gun in {site}", "remove the roll, and its losses")
    elif any(shot.faces is None for shot in shots):
        yield Missing(shots[0], "the gun's dice are not given", "add them after a colon")
    elif not least <= dice <= most:
        due = most if dice > most else least
        message = f"the gun in {site} rolls {counted(dice, 'die', 'dice')} at {counted(due, 'aircraft', 'aircraft')}"
        yield Breach(shots[-1], message, "roll one die for each aircraft that flies over")
    for shot in shots:
        if shot.faces and shot.hits not in (None, _hits(shot)):
            message = f"the gun claims {counted(shot.hits or 0, 'hit')}, and its dice show {_hits(shot)}"
            yield Breach(shot, message, "an AA gun hits on a 1")


def _hits(shot: Volley) -> int:
    return shot.faces.count(1) if shot.faces else shot.hits or 0


def _losses(shots: list[Volley], end: PhaseEnd, game: Table) -> Remarks:
    losses = game.turn.of(Loss, Phase.COMBAT_MOVE)
    hits, lost = sum(map(_hits, shots)), only(game, units_in(losses), "air").total()
    if lost > hits or (lost < hits and end.finished):
        aircraft = counted(lost, "aircraft is", "aircraft are")
        message = f"AA fire on the way scores {counted(hits, 'hit')}, and {aircraft} lost"
        yield Breach((*shots, *losses)[-1], message, "each 1 destroys one aircraft at once")
