"""Events that a log implies and does not state."""

from collections.abc import Iterator, Sequence

from auditor.games.axis_and_allies.events import Battle, Capture, Move, Payment, Phase, Result, Step, by
from auditor.games.axis_and_allies.facts import OWNER, UNITS
from auditor.games.axis_and_allies.replay.captures import any_troops, falls, heir, occupied
from auditor.games.axis_and_allies.replay.state import State
from auditor.games.axis_and_allies.replay.turn import Engagement
from auditor.kit import Event


def after_fight(game: State, fight: Engagement) -> Iterator[Event]:
    """TripleA prints no result, and so no capture, for a battle in which nobody died."""
    opening, territory = fight.opening, fight.opening.territory
    log = game.log_at(opening)
    dropped = log.drops_lines and not fight.of(Result)
    if not isinstance(opening, Battle) or game.at_sea(territory) or (log.states_consequences and not log.drops_lines):
        return
    if occupied(game, territory) and falls(game, territory):
        yield _capture(game, territory, opening)
    elif dropped and game.now.doubt(UNITS.of(territory)) and territory not in game.turn.conquered:
        reason = f"the log does not say how the battle in {territory} ended"
        game.put_in_doubt(OWNER, f"{reason}; add each battle's result", territory)


def after_printed_phase(game: State, step: Step) -> Iterator[Event]:
    """A combat phase also takes what the mover's units already stand on: land that was contested, or that guerrillas
    appeared in, and sea zones that have an owner. TripleA prints these captures late or never."""
    now, player = game.now, game.turn.player
    if step.phase != Phase.COMBAT or game.board is None:
        return
    for territory, stack in list(now.units.items()):
        if now.owners.get(territory, player) == player or all(piece.owner != player for piece in stack):
            continue
        if not (occupied(game, territory) and falls(game, territory)):
            continue
        # Which ships can hold a sea zone depends on the game's options.
        if now.doubt(UNITS.of(territory)) or (game.at_sea(territory) and game.board.territories[territory].value):
            reason = f"the log does not say whether the {player} took {territory}"
            game.put_in_doubt(OWNER, f"{reason}; say who takes each territory", territory)
        else:
            yield _capture(game, territory, step)


def after_typed_phase(game: State, phase: str | None) -> Iterator[Event]:
    """Troops take the empty enemy land that they enter or cross, and a capital that falls is plundered."""
    for move in game.turn.of(Move):
        route = move.route or (move.origin, move.destination)
        marches = any_troops(game, move.units.keys() - (move.cargo or {}))
        for territory in _crossed(game, move) if marches and move.phase == phase and move.mission != "entrain" else ():
            if falls(game, territory):
                yield _capture(game, territory, move)
        awaits_sea_battle = phase == Phase.COMBAT_MOVE and any(map(game.at_sea, route))
        taken = not awaits_sea_battle and occupied(game, move.destination) and falls(game, move.destination)
        if taken and not (phase == Phase.COMBAT_MOVE and _gun_has_its_battle(game, move)):
            yield _capture(game, move.destination, move)
    yield from _plunder(game, phase)


def _crossed(game: State, move: Move) -> Sequence[str]:
    """The land that troops pass through. If a blitz may have gone several ways, their owners are put in doubt."""
    if move.route:
        return move.route[1:-1]
    legs = [leg for leg in game.turn.legs.get(move, ()) if leg.unit.land and leg.distance == 2]
    if not legs or game.board is None or move.phase != Phase.COMBAT_MOVE:
        return ()
    spaces, mover = game.board.territories, game.mover(legs[0].unit)
    between = sorted(spaces[move.origin].neighbours & spaces[move.destination].neighbours)
    ways = [way for way in between if not mover.fault((move.origin, way, move.destination))]
    ways = [way for way in ways if game.now.owners.get(way)] or ways  # nobody crosses a neutral unsaid
    if len(ways) == 1 and any(leg.able for leg in legs):
        return ways
    for way in (way for way in ways if falls(game, way)):
        reason = f"the log does not say which way the blitz to {move.destination} went"
        game.put_in_doubt(OWNER, f"{reason}; give each blitz's whole route", way)
    return ()


def _gun_has_its_battle(game: State, move: Move) -> bool:
    """A gun that stands alone is not captured before the battle that the log gives it."""
    enemies = any(game.at_war(game.turn.player, owner) for owner, _ in game.now.stack(move.destination))
    turn = game.ahead.turns.get((move.round, game.turn.player), ()) if enemies else ()
    return any(isinstance(event, Battle) and event.territory == move.destination for event in turn)


def _plunder(game: State, phase: str | None) -> Iterator[Event]:
    paid = {payment.player for payment in game.turn.of(Payment) if payment.reason == "capital"}
    for capture in game.turn.of(Capture, phase):
        victim = space.capital_of if (space := game.space(capture.territory)) else None
        if victim is None or victim in paid or not game.at_war(game.turn.player, victim):
            continue
        if victim in game.now.money and victim == game.turn.start.owners.get(capture.territory):
            yield Payment(**by(victim, capture), amount=game.now.money[victim], reason="capital", to=game.turn.player)
        elif victim == game.turn.start.owners.get(capture.territory, victim):
            game.now.forget_money(f"the log does not say how much was taken from the {victim}", game.turn.player)


def _capture(game: State, territory: str, at: Event) -> Capture:
    owner = heir(game, territory, game.turn.player)
    return Capture(**by(owner, at), territory=territory, previous_owner=game.now.owners[territory])
