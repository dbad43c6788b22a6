"""Allies defend together, and a typed log may give their losses under one name, or under that of their side."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.axis_and_allies.events import Damage, Loss, by
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.position import Piece, pieces_of
from auditor.games.axis_and_allies.replay import Engagement, State


def share_out(game: State, harm: Loss | Damage) -> Iterator[Loss | Damage]:
    """What a line names beyond its own power's units falls on the other defenders."""
    site, mover = harm.territory or "", game.turn.player
    for piece, count in pieces_of(harm.forces or {}).items():
        stack = dict(game.now.stack(site))
        surplus = 0 if game.allied(mover, piece.owner) else count - stack.pop(piece, 0)
        for ally, there in stack.items():
            if surplus > 0 and ally.type == piece.type and game.at_war(mover, ally.owner):
                units = {ally.type: min(surplus, there)}
                yield type(harm)(**by(ally.owner, harm), territory=site, units=units, forces={ally.owner: units})
                surplus -= there


def doubt_survivors(game: State, fight: Engagement) -> None:
    """Where losses were shared out among several powers, whose units are left is a guess."""
    site, start = fight.opening.territory, game.turn.start
    lost = sum((pieces_of(loss.forces or {}) for loss in fight.of(Loss)), Counter[Piece]())
    for piece in lost - Counter(start.stack(site)):
        holders = [other for other in start.stack(site) if other.type == piece.type and other != piece]
        is_open = len(holders) > 1 and any(map(game.now.stack(site).get, holders))
        if is_open and not game.allied(game.turn.player, piece.owner):
            reason = f"the log does not say whose {piece.type} fell in {site}"
            game.put_in_doubt(UNITS, f"{reason}; give each power's losses", site, unit=piece.type)
