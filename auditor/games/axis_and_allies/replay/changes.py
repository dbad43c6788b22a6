"""Applies any one event to the position."""

from auditor.games.axis_and_allies.events import (
    Adjustment,
    Capture,
    Casualties,
    Damage,
    Edit,
    Fight,
    Gap,
    Handover,
    Landing,
    Lineup,
    Loss,
    Move,
    Note,
    Phase,
    Retreat,
    Scramble,
)
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay.accounts import apply_account
from auditor.games.axis_and_allies.replay.captures import apply_capture, assign
from auditor.games.axis_and_allies.replay.doubts import after_gap, after_note, forget_everything
from auditor.games.axis_and_allies.replay.fights import Combat, pieces_of
from auditor.games.axis_and_allies.replay.moves import apply_move
from auditor.games.axis_and_allies.replay.state import State
from auditor.games.axis_and_allies.replay.unread import apply_unread
from auditor.kit import Event, Unread

_MOVING = (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE)


class Changes:
    """TripleA prints a step's moves after all its other lines, so removals there wait until the step ends."""

    def __init__(self, game: State) -> None:
        self._game = game
        self.combat = Combat(game)
        self._pending: list[Loss | Adjustment] = []

    def apply(self, event: Event, *, battle: str | None, edited: bool = False) -> None:
        game = self._game
        match event:
            case Move():
                apply_move(game, event, game.turn.legs.get(event, ()), edited=edited)
            case Loss() if battle is None and event.phase in _MOVING:
                self._pending.append(event)
                if game.log_at(event).in_order:
                    self.end_phase()
            case Fight() | Scramble() | Landing() | Lineup() | Loss() | Casualties() | Damage() | Retreat():
                self.combat.apply(event)
            case Capture():
                apply_capture(game, event, battle)
            case Adjustment():
                self._adjust(event)
            case Handover():
                self._hand_over(event)
            case Edit():
                self._edit(event, battle=battle)
            case Unread():
                apply_unread(game, event)
            case Gap():
                after_gap(game, event)
            case Note():
                after_note(game, event)
            case _:
                apply_account(game, event)

    def end_phase(self) -> None:
        self.combat.end()
        for event in self._pending:
            if isinstance(event, Adjustment):
                self._remove(event)
            elif event.cause == "aa":
                self._shoot_down(event)
            else:
                self.combat.apply(event)
        self._pending = []

    def drop_pending(self) -> None:
        """Forget what was waiting, because a save has given the position outright."""
        self.combat = Combat(self._game)
        self._pending = []

    def _edit(self, edit: Edit, *, battle: str | None) -> None:
        self._game.turn.edited = True
        if edit.change is None:
            forget_everything(self._game, f'the edit "{edit.text}" was not understood')
        else:
            self.apply(edit.change, battle=battle, edited=True)

    def _adjust(self, change: Adjustment) -> None:
        game, territory = self._game, change.territory
        if territory is None:
            for owner, units in (change.added or {}).items():
                game.now.unplaced[owner].update(units)
            return
        if change.owner:
            assign(game, territory, change.owner, change.cause)
        for piece, count in pieces_of(change.added or {}).items():
            game.now.add(territory, piece.owner, {piece.type: count})
        if change.removed and change.phase in _MOVING and not game.log_at(change).in_order:
            self._pending.append(change)
        else:
            self._remove(change)

    def _remove(self, change: Adjustment) -> None:
        for owner, units in (change.removed or {}).items():
            self._game.destroy(change.territory or "", owner, units)

    def _hand_over(self, handover: Handover) -> None:
        game, territory, giver = self._game, handover.territory, handover.player or self._game.turn.player
        heirs = game.board.attached("Player", giver).names("giveUnitControl") if game.board else ()
        for name, count in handover.units.items():
            if len(heirs) == 1:
                game.hand_over(territory, Piece(giver, name), Piece(heirs[0], name), count)
            else:
                game.put_in_doubt(
                    UNITS, f"the log does not say who received the units in {territory}", territory, unit=name
                )

    def _shoot_down(self, loss: Loss) -> None:
        """A move lists the aircraft that set out, so one that is shot down on the way is missing at its end."""
        game = self._game
        for name, count in loss.units.items():
            flights = [move for move in game.turn.of(Move, loss.phase) if name in move.units]
            if game.log_at(loss).in_order:
                flights = flights[-1:]
            ends = list(
                dict.fromkeys(move.destination for move in flights if self._may_cross(move, name, loss.territory))
            )
            if len(ends) > 1:
                game.put_in_doubt(
                    UNITS, f"the log does not say which {name} was shot down in {loss.territory}", *ends, unit=name
                )
            elif ends or loss.territory:
                game.destroy(ends[0] if ends else loss.territory or "", game.turn.player, {name: count})

    def _may_cross(self, move: Move, name: str, territory: str | None) -> bool:
        game = self._game
        leg = next((leg for leg in game.turn.legs.get(move, ()) if leg.unit.name == name), None)
        if leg is None or territory is None or game.board is None or territory not in game.board.territories:
            return True
        if move.route:
            return territory in move.route
        reach = game.mover(leg.unit, terrain_only=True).reach(territory, leg.full_range)
        return reach.get(move.origin, leg.full_range + 1) + reach.get(move.destination, leg.full_range + 1) <= max(
            leg.movement
        )
