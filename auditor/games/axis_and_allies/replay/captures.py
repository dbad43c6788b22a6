"""A territory changes hands, and with it the units that stand there."""

from collections.abc import Iterable

from auditor.games.axis_and_allies.board import Board, UnitType
from auditor.games.axis_and_allies.events import Adjustment, Capture, Edit
from auditor.games.axis_and_allies.facts import OWNER, RELATIONSHIPS
from auditor.games.axis_and_allies.position import NEUTRAL, Piece
from auditor.games.axis_and_allies.replay.state import State


def heir(game: State, territory: str, captor: str) -> str:
    """Who receives a captured territory: an ally who first owned it and is still in the war, or else the captor."""
    space = game.space(territory)
    if space is None:
        return captor
    first = space.original_owner
    if first and first != game.now.owners.get(territory) and game.allied(captor, first):
        capitals = game.map.capitals(first)
        if territory in capitals or any(game.now.owners.get(name) in (first, None) for name in capitals):
            captor = first
    gifts = (row[1] for row in space.options.rows("whenCapturedByGoesTo") if row[0] == captor and len(row) == 2)
    return next(gifts, captor) if captor == game.turn.player else captor


def any_troops(game: State, names: Iterable[str]) -> bool:
    return any((unit := game.unit(name)) and unit.land and not unit.infrastructure for name in names)


def occupied(game: State, territory: str) -> bool:
    """Whether the mover has units there that can take it: troops, or at sea warships."""
    own = game.now.units_of(territory, game.turn.player)
    if game.at_sea(territory):
        return any((unit := game.unit(name)) and unit.sea and (unit.attack or unit.carrier_capacity) for name in own)
    return any_troops(game, own)


def falls(game: State, territory: str) -> bool:
    """Whether the mover may take this territory, and nobody is left to defend it."""
    now, player = game.now, game.turn.player
    if not game.space(territory) or now.doubt(OWNER.of(territory)):
        return False
    if territory not in now.owners or (game.at_sea(territory) and now.owners[territory] is None):
        return False
    relationship = game.map.relationship(now, player, now.owners[territory])
    if relationship.stance != "war" and relationship.options.text("canTakeOverOwnedTerritory") != "true":
        return False
    enemies = (game.unit(name) for owner, name in now.stack(territory) if game.at_war(player, owner))
    return all(unit and unit.infrastructure for unit in enemies)


def apply_capture(game: State, capture: Capture) -> None:
    battle = game.fight.opening.territory if game.fight else None
    now, territory, captor = game.now, capture.territory, game.turn.player
    known = not now.doubt(OWNER.of(territory))
    previous = now.owners.get(territory) if known else capture.previous_owner
    owner, in_result = capture.player or captor, battle is not None and game.log_at(capture).drops_lines
    # TripleA prints a capture that it had dropped in the next result that it does print, even turns later.
    if in_result and (previous or NEUTRAL) != (capture.previous_owner or previous or NEUTRAL):
        return
    if in_result and territory != battle and not (occupied(game, territory) and falls(game, territory)):
        if not game.now.known:
            game.put_in_doubt(OWNER, f"the log does not say clearly who took {territory}", territory)
        return
    # A result names the winner, who need not be the one to receive the territory.
    names_winner = owner == captor and (in_result or not game.log.states_consequences)
    if names_winner:
        owner = heir(game, territory, captor)
    now.owners[territory] = owner
    if _may_be_edited_after(game, capture):
        game.put_in_doubt(OWNER, f"the log does not say whether {territory} was taken before its edit", territory)
    elif not (names_winner and _heir_in_doubt(game, territory)):
        game.ledger.confirm(OWNER.of(territory))
    if not game.allied(captor, previous):
        game.turn.conquered.add(territory)
    if space := game.space(territory):
        _seize_units(game, territory, captor, owner, fought=battle is not None)
        if space.capital_of == owner:
            _restore(game, owner)


def assign(game: State, territory: str, owner: str, cause: str) -> None:
    """An edit or a trigger gives a territory away. TripleA does not print that some units go with it."""
    game.now.owners[territory] = None if owner == NEUTRAL else owner
    game.ledger.confirm(OWNER.of(territory))
    if not (game.log.enforced and game.space(territory)):
        return
    if cause == "edit":
        _pass_infrastructure(game, territory, owner)
    elif cause == "trigger":
        rows = (row for trigger in game.map.attachments for row in trigger.options.rows("changeOwnership"))
        if any(row[0] in (territory, "all") and row[2:] == [owner, "true"] for row in rows):
            _seize_units(game, territory, owner, owner, fought=False)


def _may_be_edited_after(game: State, capture: Capture) -> bool:
    """A summary prints a step's edits before its moves, so one that set another owner may have taken this one back."""
    if not game.turn.edited or game.fight or game.log_at(capture).in_order:
        return False
    edits = (edit.change for edit in game.turn.of(Edit, capture.phase) if isinstance(edit.change, Adjustment))
    return any(edit.territory == capture.territory and edit.owner not in (None, capture.player) for edit in edits)


def _heir_in_doubt(game: State, territory: str) -> bool:
    if not game.space(territory):
        return True
    first = game.map.territories[territory].original_owner
    if first in (None, game.turn.player):
        return False
    allied = game.allied(game.turn.player, first) or game.now.doubt(RELATIONSHIPS) is not None
    return allied and any(game.now.doubt(OWNER.of(name)) for name in game.map.capitals(first or ""))


def _seize_units(game: State, territory: str, captor: str, owner: str, *, fought: bool) -> None:
    board, flag = game.map, game.map.options.flag
    for piece, count in list(game.now.stack(territory).items()):
        unit = board.units.get(piece.type)
        if unit is None or piece.owner == owner:
            continue
        names = unit.options.names
        joins = (
            flag("Capture Units On Entering Territory")
            and not (fought and game.at_war(captor, piece.owner))
            and captor in names("canBeCapturedOnEnteringBy")
            and captor in board.attached("Player", piece.owner).names("captureUnitOnEnteringBy")
        )
        if not (joins or (unit.infrastructure and game.at_war(captor, piece.owner))):
            continue
        doomed = piece.owner in names("destroyedWhenCapturedFrom") or captor in names("destroyedWhenCapturedBy")
        if doomed and flag("Units Can Be Destroyed Instead Of Captured"):
            game.destroy(territory, piece.owner, {piece.type: count})
            continue
        game.hand_over(territory, piece, Piece(owner, _converted(board, unit, piece.owner, captor)), count)
    for piece, damage in game.now.damage.get(territory, {}).items():
        game.now.damage[territory][piece] = min(damage, damage_limit(board, territory, piece.type))


def _converted(board: Board, unit: UnitType, loser: str, captor: str) -> str:
    """What a captured unit becomes, as a major factory becomes a minor one."""
    changes = board.options.flag("Units Can Be Changed On Capture")
    for row in unit.options.rows("whenCapturedChangesInto") if changes else ():
        if len(row) > 3 and row[0] in ("any", loser) and row[1] in ("any", captor):
            return next((name for name in row[3:] if name in board.units), unit.name)
    return unit.name


def _restore(game: State, liberated: str) -> None:
    """A power whose capital is freed gets back what its allies were holding for it."""
    for name, space in game.map.territories.items():
        holder = game.now.owners.get(name)
        if space.original_owner == liberated and holder != liberated and game.allied(liberated, holder):
            game.now.owners[name] = liberated
            _pass_infrastructure(game, name, liberated)


def _pass_infrastructure(game: State, territory: str, owner: str) -> None:
    for piece, count in list(game.now.stack(territory).items()):
        if piece.owner != owner and (unit := game.unit(piece.type)) and unit.infrastructure:
            game.hand_over(territory, piece, Piece(owner, piece.type), count)


def damage_limit(board: Board, territory: str, name: str) -> int:
    """The most bombing damage that one unit can take there."""
    unit, value = board.units.get(name), board.territories[territory].value
    stated = unit.options.number("maxDamage", -1) if unit else -1
    if stated <= 0:
        return 2 * value
    return stated * value if unit and unit.factory and unit.produces is None else stated
