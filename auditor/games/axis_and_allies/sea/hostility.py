"""Which enemy ships close a sea zone. A ship that is in doubt never does."""

from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Battle, Retreat
from auditor.games.axis_and_allies.facts import RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import State


def enemy_ships(game: State, zone: str) -> dict[Piece, UnitType]:
    now, player = game.now, game.turn.player
    return {
        piece: unit
        for piece in now.stack(zone)
        if piece.owner != player
        and (unit := game.map.units.get(piece.type))
        and unit.sea
        and not unit.infrastructure
        and game.at_war(player, piece.owner)
        and not (now.doubt(UNITS.of(zone, piece.type)) or now.doubt(RELATIONSHIPS))
    }


def blockers(game: State, zone: str) -> list[Piece]:
    """The enemy ships that make a zone hostile: all but those that the map lets a fleet ignore, or that have dived."""
    return [piece for piece, unit in enemy_ships(game, zone).items() if not _is_ignored(game, zone, unit)]


def is_plain_transport(unit: UnitType) -> bool:
    return bool(unit.transport_capacity) and not unit.options.flag("isCombatTransport")


def _is_ignored(game: State, zone: str, ship: UnitType) -> bool:
    flag = game.map.options.flag
    if ship.options.flag("canBeMovedThroughByEnemies"):
        return True
    if ship.submarine:
        return flag("Ignore Sub In Movement") or _may_have_dived(game, zone)
    return is_plain_transport(ship) and flag("Ignore Transport In Movement")


def _may_have_dived(game: State, zone: str) -> bool:
    """TripleA does not always print it."""
    if game.log.enforced:
        return any(battle.territory == zone for battle in game.turn.of(Battle))
    return any(retreat.submerged and retreat.territory == zone for retreat in game.turn.of(Retreat))
