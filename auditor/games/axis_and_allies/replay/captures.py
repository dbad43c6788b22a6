"""A territory changes hands, and with it the units that stand there."""

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Capture
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay.state import State


def heir(game: State, territory: str, captor: str) -> str:
    """Who receives a captured territory: an ally who first owned it and is still in the war, or else the captor."""
    board = game.board
    if board is None or territory not in board.territories:
        return captor
    space = board.territories[territory]
    first = space.original_owner
    if first and first != game.now.owners.get(territory) and game.allied(captor, first):
        capitals = board.capitals(first)
        if territory in capitals or any(game.now.owners.get(name) in (first, None) for name in capitals):
            captor = first
    gifts = (row[1] for row in space.options.rows("whenCapturedByGoesTo") if row[0] == captor and len(row) == 2)
    return next(gifts, captor) if captor == game.turn.player else captor


def apply_capture(game: State, capture: Capture, *, in_battle: bool) -> None:
    now, territory, captor = game.now, capture.territory, game.turn.player
    previous, owner = now.owners.get(territory, capture.previous_owner), capture.player or captor
    known = not now.doubt("owner", territory)
    # A battle's result names the winner, who need not be the one to receive the territory.
    names_winner = owner == captor and (game.typed or (in_battle and game.printed(capture)))
    if names_winner and known and not game.at_war(captor, previous) and capture.previous_owner != previous:
        return  # Already applied: TripleA prints a dropped capture again in a later battle's result.
    if names_winner:
        owner = heir(game, territory, captor)
    if not known:
        previous = capture.previous_owner
    now.owners[territory] = owner
    if not (names_winner and _heir_in_doubt(game, territory)):
        now.settle("owner", territory)
    if not game.allied(captor, previous):
        game.turn.conquered.add(territory)
    if game.board and territory in game.board.territories:
        _seize_units(game, game.board, territory, owner)
        if game.board.territories[territory].capital_of == owner:
            _restore(game, game.board, owner)


def _heir_in_doubt(game: State, territory: str) -> bool:
    if game.board is None or territory not in game.board.territories:
        return True
    first = game.board.territories[territory].original_owner
    if first in (None, game.turn.player):
        return False
    allied = game.allied(game.turn.player, first) or game.now.doubt("relationships") is not None
    return allied and any(game.now.doubt("owner", name) for name in game.board.capitals(first or ""))


def _seize_units(game: State, board: Board, territory: str, owner: str) -> None:
    captor, flag = game.turn.player, board.options.flag
    for piece, count in list(game.now.stack(territory).items()):
        unit = board.units.get(piece.type)
        if unit is None or piece.owner == owner:
            continue
        names = unit.options.names
        joins = (
            flag("Capture Units On Entering Territory")
            and captor in names("canBeCapturedOnEnteringBy")
            and captor in board.attached("Player", piece.owner).names("captureUnitOnEnteringBy")
        )
        if not (joins or (unit.infrastructure and game.at_war(captor, piece.owner))):
            continue
        doomed = piece.owner in names("destroyedWhenCapturedFrom") or captor in names("destroyedWhenCapturedBy")
        if doomed and flag("Units Can Be Destroyed Instead Of Captured"):
            game.destroy(territory, piece.owner, {piece.type: count})
            continue
        changes = unit.options.rows("whenCapturedChangesInto") if flag("Units Can Be Changed On Capture") else []
        into = (
            row[3] for row in changes if len(row) > 3 and row[0] in ("any", piece.owner) and row[1] in ("any", captor)
        )
        game.hand_over(territory, piece, Piece(owner, next(into, piece.type)), count)
    for piece in game.now.damage.get(territory, ()):
        game.now.damage[territory][piece] = min(
            game.now.damage[territory][piece], damage_limit(board, territory, piece.type)
        )


def _restore(game: State, board: Board, liberated: str) -> None:
    """A power whose capital is freed gets back what its allies were holding for it."""
    for name, space in board.territories.items():
        holder = game.now.owners.get(name)
        if space.original_owner == liberated and holder != liberated and game.allied(liberated, holder):
            game.now.owners[name] = liberated
            for piece, count in list(game.now.stack(name).items()):
                if piece.type in board.units and board.units[piece.type].infrastructure:
                    game.hand_over(name, piece, Piece(liberated, piece.type), count)


def damage_limit(board: Board, territory: str, name: str) -> int:
    """The most bombing damage that one unit can take there."""
    unit, value = board.units.get(name), board.territories[territory].value
    stated = unit.options.number("maxDamage", -1) if unit else -1
    if stated <= 0:
        return 2 * value
    return stated * value if unit and unit.factory and unit.produces is None else stated
