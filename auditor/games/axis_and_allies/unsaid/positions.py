"""Lays out a position that a typed log states, at its start or later on."""

from collections.abc import Iterator, Mapping, Sequence

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.facts import DAMAGE, OWNER, TECHS, UNITS
from auditor.games.axis_and_allies.position import Piece, Position, forces_of, pieces_of
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.replay.unread import apply_unread
from auditor.games.axis_and_allies.typed_events import Assets, Holding, Opening, Restatement
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Doubt, Event, Unread


def lay_out(game: State, lines: Sequence[Event]) -> Iterator[Restatement]:
    """Take the log's word for the position. In a game under way, say first where that differs from what is known."""
    elsewhere = [line.elsewhere for line in lines if isinstance(line, Opening)][-1]
    under_way = len(game.turns) > (game.turn in game.turns and not game.turn.events) and game.now.known
    if not under_way:
        game.set_position(_background(game.map, elsewhere))
    for line in lines:
        if under_way and isinstance(line, Holding | Assets):
            yield from _differences(game.now, line)
        if isinstance(line, Holding):
            _hold(game, line)
        elif isinstance(line, Assets):
            _endow(game.now, line)
    for line in lines:
        if isinstance(line, Unread):
            apply_unread(game, line)


def _background(board: Board, elsewhere: str) -> Position:
    assert board.setup is not None
    if elsewhere == "set-up":
        return board.setup.copy()
    position = Position(techs=dict(board.setup.techs))
    for player in board.players:
        reason = f"the opening position does not say what the {player} have"
        position.ledger.doubt(TECHS.of(player), Doubt(f"{reason}; give each power's developments there"))
        reason = f"the opening position does not say how much the {player} have"
        position.forget_money(f"{reason}; give each power's money there", player)
    if elsewhere == "empty":
        position.owners = dict(board.setup.owners)
        return position
    for name, space in board.territories.items():
        reason = f"the opening position does not list {name}; add it, or `elsewhere empty`"
        position.ledger.doubt(UNITS.of(name), Doubt(reason))
        position.ledger.doubt((DAMAGE if space.water else OWNER).of(name), Doubt(reason))
    return position


def _hold(game: State, holding: Holding) -> None:
    now, territory = game.now, holding.territory
    now.owners[territory] = holding.owner
    game.ledger.confirm(OWNER.of(territory))
    if holding.forces is not None:
        now.units[territory] = pieces_of(holding.forces)
        now.hits[territory] = pieces_of(holding.damaged or {})
        now.ledger.confirm(UNITS.of(territory))
        now.ledger.confirm(DAMAGE.of(territory))


def _endow(now: Position, assets: Assets) -> None:
    player = assets.player or ""
    if assets.money is not None:
        now.set_money(player, assets.money)
    now.techs[player] = now.techs_of(player) | set(assets.techs)
    now.ledger.confirm(TECHS.of(player))


def _differences(now: Position, line: Holding | Assets) -> Iterator[Restatement]:
    pairs = _holding_pairs(now, line) if isinstance(line, Holding) else _asset_pairs(now, line)
    subject = line.territory if isinstance(line, Holding) else line.player or ""
    for replayed, stated in pairs:
        if replayed != stated:
            yield Restatement(**line.where(), subject=subject, replayed=replayed, stated=stated)


def _holding_pairs(now: Position, holding: Holding) -> Iterator[tuple[str, str]]:
    territory = holding.territory
    if not now.doubt(OWNER.of(territory)):
        yield _held_by(now.owners.get(territory)), _held_by(holding.owner)
    if holding.forces is not None and not now.doubt(UNITS.of(territory)):
        yield _forces(now.stack(territory)), _forces(pieces_of(holding.forces))
        if not now.doubt(DAMAGE.of(territory)):
            yield f"{_forces(now.hits[territory])} damaged", f"{_forces(pieces_of(holding.damaged or {}))} damaged"


def _asset_pairs(now: Position, assets: Assets) -> Iterator[tuple[str, str]]:
    player = assets.player or ""
    if assets.money is not None and player in now.money:
        yield f"{now.money[player]} IPCs", f"{assets.money} IPCs"
    if not now.doubt(TECHS.of(player)):
        yield from ((f"no {tech}", tech) for tech in assets.techs if tech not in now.techs_of(player))


def _held_by(owner: str | None) -> str:
    return f"the {owner} as its owner" if owner else "no owner"


def _forces(pieces: Mapping[Piece, int]) -> str:
    return "; ".join(f"{units_text(units)} ({owner})" for owner, units in forces_of(pieces).items()) or "no units"
