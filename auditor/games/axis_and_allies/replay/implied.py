"""Events that a log implies and does not state."""

from collections.abc import Iterator

from auditor.core.events import Event, Where
from auditor.games.axis_and_allies.events import Battle, Capture, Move, Payment, Phase, Result
from auditor.games.axis_and_allies.replay.captures import heir
from auditor.games.axis_and_allies.replay.moments import Engagement
from auditor.games.axis_and_allies.replay.state import State


def after_fight(game: State, fight: Engagement) -> Iterator[Event]:
    """TripleA prints no result, and so no capture, for a battle in which nobody died."""
    opening, territory = fight.opening, fight.opening.territory
    dropped = game.printed(opening) and not fight.of(Result)
    if not isinstance(opening, Battle) or game.at_sea(territory) or not (game.typed or dropped):
        return
    if _occupied(game, territory) and _falls(game, territory):
        yield _capture(game, territory, opening)
    elif (
        dropped
        and game.now.doubt("units", territory)
        and not game.allied(game.turn.player, game.now.owners.get(territory))
    ):
        game.doubt("owner", f"the log does not say how the battle in {territory} ended", territory)


def after_typed_phase(game: State, phase: str | None) -> Iterator[Event]:
    """Troops take the empty enemy land that they enter or cross, and a capital that falls is plundered."""
    for move in game.turn.of(Move):
        if move.phase == phase and any(
            (unit := game.unit(name)) and unit.land for name in move.units.keys() - (move.cargo or {})
        ):
            for territory in (move.route or ())[1:-1]:
                if _falls(game, territory):
                    yield _capture(game, territory, move)
        # A landing waits for the sea battle.
        waits = phase == Phase.COMBAT_MOVE and game.at_sea(
            move.route[-2] if move.route and move.route[1:] else move.origin
        )
        if not waits and _occupied(game, move.destination) and _falls(game, move.destination):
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


def _occupied(game: State, territory: str) -> bool:
    return any((unit := game.unit(name)) and unit.land for name in game.now.units_of(territory, game.turn.player))


def _falls(game: State, territory: str) -> bool:
    """Whether this is land that the mover may take, with nobody left to defend it."""
    now, player = game.now, game.turn.player
    if game.board is None or territory not in now.owners or game.at_sea(territory) or now.doubt("owner", territory):
        return False
    relationship = game.board.relationship(now, player, now.owners[territory])
    if relationship.stance != "war" and relationship.options.text("canTakeOverOwnedTerritory") != "true":
        return False
    enemies = (game.unit(name) for owner, name in now.stack(territory) if game.at_war(player, owner))
    return all(unit and unit.infrastructure for unit in enemies)


def _capture(game: State, territory: str, at: Event) -> Capture:
    owner = heir(game, territory, game.turn.player)
    return Capture(**_by(owner, at), territory=territory, previous_owner=game.now.owners[territory])


def _by(player: str, at: Event) -> Where:
    return {**at.where(), "player": player}
