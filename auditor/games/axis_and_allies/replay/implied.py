"""Events that a log implies and does not state."""

from collections.abc import Iterator

from auditor.core.events import Event, Where
from auditor.games.axis_and_allies.events import Battle, Capture, Move, Payment, Phase, Result, Step
from auditor.games.axis_and_allies.replay.captures import any_troops, falls, heir, occupied
from auditor.games.axis_and_allies.replay.moments import Engagement
from auditor.games.axis_and_allies.replay.state import State


def after_fight(game: State, fight: Engagement) -> Iterator[Event]:
    """TripleA prints no result, and so no capture, for a battle in which nobody died."""
    opening, territory = fight.opening, fight.opening.territory
    dropped = game.printed(opening) and not fight.of(Result)
    if not isinstance(opening, Battle) or game.at_sea(territory) or not (game.typed or game.printed(opening)):
        return
    if occupied(game, territory) and falls(game, territory):
        yield _capture(game, territory, opening)
    elif dropped and game.now.doubt("units", territory) and territory not in game.turn.conquered:
        game.doubt("owner", f"the log does not say how the battle in {territory} ended", territory)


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
        if now.doubt("units", territory) or (game.at_sea(territory) and game.board.territories[territory].value):
            game.doubt("owner", f"the log does not say whether the {player} took {territory}", territory)
        else:
            yield _capture(game, territory, step)


def after_typed_phase(game: State, phase: str | None) -> Iterator[Event]:
    """Troops take the empty enemy land that they enter or cross, and a capital that falls is plundered."""
    for move in game.turn.of(Move):
        route = move.route or (move.origin, move.destination)
        marches = any_troops(game, move.units.keys() - (move.cargo or {}))
        for territory in route[1:-1] if marches and move.phase == phase and move.mission != "entrain" else ():
            if falls(game, territory):
                yield _capture(game, territory, move)
        awaits_sea_battle = phase == Phase.COMBAT_MOVE and any(map(game.at_sea, route))
        if not awaits_sea_battle and occupied(game, move.destination) and falls(game, move.destination):
            yield _capture(game, move.destination, move)
    yield from _plunder(game, phase)


def _plunder(game: State, phase: str | None) -> Iterator[Event]:
    paid = {payment.player for payment in game.turn.of(Payment) if payment.reason == "capital"}
    for capture in game.turn.of(Capture, phase):
        space = game.board.territories.get(capture.territory) if game.board else None
        victim = space.capital_of if space else None
        if victim is None or victim in paid or not game.at_war(game.turn.player, victim):
            continue
        if victim in game.now.money and victim == game.turn.start.owners.get(capture.territory):
            yield Payment(**_by(victim, capture), amount=game.now.money[victim], reason="capital", to=game.turn.player)
        elif victim == game.turn.start.owners.get(capture.territory, victim):
            game.now.money.pop(game.turn.player, None)


def _capture(game: State, territory: str, at: Event) -> Capture:
    owner = heir(game, territory, game.turn.player)
    return Capture(**_by(owner, at), territory=territory, previous_owner=game.now.owners[territory])


def _by(player: str, at: Event) -> Where:
    return {**at.where(), "player": player}
