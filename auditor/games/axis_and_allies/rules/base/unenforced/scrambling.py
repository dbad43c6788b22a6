"""Which defending aircraft could scramble to a battle."""

from auditor.games.axis_and_allies.facts import DAMAGE, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.rules.base.kinds import types_of


def scramblers(game: State, site: str, *, proven: bool = False) -> dict[str, int]:
    """How many aircraft the mover's enemies could send, by base. With `proven`, only where nothing is in doubt."""
    board = game.board
    if board is None or site not in board.territories or not board.options.flag("Scramble Rules In Effect"):
        return {}
    if not game.at_sea(site) and board.options.flag("Scramble To Sea Only"):
        return {}
    counts = {base: _ready(game, base, site, proven) for base in sorted(board.territories[site].neighbours)}
    return {base: count for base, count in counts.items() if count}


def _ready(game: State, base: str, site: str, proven: bool) -> int:
    now, places, aircraft = game.now, 0, 0
    for piece, count in now.stack(base).items():
        unit = game.unit(piece.type)
        if unit is None or not game.at_war(game.turn.player, piece.owner):
            continue
        if proven and (now.doubt(UNITS.of(base, piece.type)) or now.doubt(DAMAGE.of(base, piece.type))):
            continue
        if unit.options.flag("isAirBase"):
            most = unit.options.number("maxScrambleCount", -1)
            places += _working(game, base, piece, count) * (most if most >= 0 else now.count(base))
        aircraft += count if unit.options.flag("canScramble") else 0
    if game.at_sea(base):
        # Carriers scramble only in Path to Victory: three aircraft a zone at most, and only to help defenders.
        places = min(places, 3) if has_defenders(game, site) else 0
    return min(places, aircraft)


def _working(game: State, base: str, piece: Piece, count: int) -> int:
    bearable = game.map.units[piece.type].options.number("maxOperationalDamage", -1)
    if 0 <= bearable < game.now.damage_to(base, piece):
        return 0
    return max(0, count - game.now.hits_on(base, piece))


def has_defenders(game: State, site: str) -> bool:
    """Whether the enemy has troops or surface warships there."""
    enemies = types_of(game, (name for owner, name in game.now.stack(site) if game.at_war(game.turn.player, owner)))
    return any(unit.defense and not (unit.air or unit.submarine) and unit.sea == game.at_sea(site) for unit in enemies)
