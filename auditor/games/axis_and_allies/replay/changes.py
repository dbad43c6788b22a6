"""Applies any one event to the position."""

from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.facts import MOVES, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay.accounts import apply_account
from auditor.games.axis_and_allies.replay.captures import apply_capture, assign
from auditor.games.axis_and_allies.replay.doubts import after_note, forget_everything
from auditor.games.axis_and_allies.replay.fights import Combat
from auditor.games.axis_and_allies.replay.moves import apply_move
from auditor.games.axis_and_allies.replay.state import State
from auditor.games.axis_and_allies.replay.unread import BEFORE_MOVING, apply_unread
from auditor.kit import Event, Unread

_MOVING = (aa.Phase.COMBAT_MOVE, aa.Phase.NONCOMBAT_MOVE)


class Changes:
    """TripleA prints a step's moves after all its other lines, so removals there wait until the step ends."""

    def __init__(self, game: State) -> None:
        self._game = game
        self.combat = Combat(game)
        self._pending: list[aa.Loss | aa.Adjustment] = []

    def apply(self, event: Event, *, edited: bool = False) -> None:
        game = self._game
        match event:
            case aa.Move():
                apply_move(game, event, game.turn.legs.get(event, ()), edited=edited)
            case aa.Loss() if game.fight is None and event.phase in _MOVING:
                self._pending.append(event)
                if game.log_at(event).in_order:
                    self.end_phase()
            case aa.Capture():
                apply_capture(game, event)
            case aa.Adjustment():
                self._adjust(event)
            case aa.Handover():
                self._hand_over(event)
            case aa.Edit():
                self._edit(event)
            case Unread():
                apply_unread(game, event)
            case aa.Gap():
                forget_everything(game, event.reason)
                game.put_in_doubt(MOVES, event.reason)
            case aa.Note():
                after_note(game, event)
            case _:  # each of these passes over the other's events
                self.combat.apply(event)
                apply_account(game, event)

    def end_phase(self) -> None:
        self.combat.end()
        self.combat = Combat(self._game)
        for event in self._pending:
            if isinstance(event, aa.Adjustment):
                self._remove(event)
            elif event.cause == "aa":
                self._shoot_down(event)
            else:
                self.combat.apply(event)
        self._pending = []

    def _edit(self, edit: aa.Edit) -> None:
        game = self._game
        game.turn.edited = True
        if edit.change is None:
            forget_everything(game, f'the edit "{edit.text}" was not understood')
        else:
            self.apply(edit.change, edited=True)
        if edit.phase not in BEFORE_MOVING and not isinstance(edit.change, aa.Treasury):
            game.put_in_doubt(MOVES, "this turn has edits, which may account for it")

    def _adjust(self, change: aa.Adjustment) -> None:
        game, territory = self._game, change.territory
        if territory is None:
            for owner, units in (change.added or {}).items():
                game.now.unplaced[owner].update(units)
            return
        if change.owner:
            assign(game, territory, change.owner, change.cause)
        for owner, units in (change.added or {}).items():
            game.now.add(territory, owner, units)
        if change.removed and change.phase in _MOVING and not game.log_at(change).in_order:
            self._pending.append(change)
        else:
            self._remove(change)

    def _remove(self, change: aa.Adjustment) -> None:
        for owner, units in (change.removed or {}).items():
            self._game.destroy(change.territory or "", owner, units)

    def _hand_over(self, handover: aa.Handover) -> None:
        game, territory, giver = self._game, handover.territory, handover.player or self._game.turn.player
        heirs = game.board.attached("Player", giver).names("giveUnitControl") if game.board else ()
        for name, count in handover.units.items():
            if len(heirs) == 1:
                game.hand_over(territory, Piece(giver, name), Piece(heirs[0], name), count)
            else:
                reason = f"the log does not say who received the units in {territory}"
                game.put_in_doubt(UNITS, reason, territory, unit=name)

    def _shoot_down(self, loss: aa.Loss) -> None:
        """A move lists the aircraft that set out, so one that is shot down on the way is missing at its end."""
        game = self._game
        for name, count in loss.units.items():
            flights = [move for move in game.turn.of(aa.Move, loss.phase) if name in move.units]
            if game.log_at(loss).in_order:
                flights = flights[-1:]
            crossing = (move for move in flights if self._may_cross(move, name, loss.territory))
            ends = list(dict.fromkeys(move.destination for move in crossing))
            if len(ends) > 1:
                reason = f"the log does not say which {name} was shot down in {loss.territory}"
                game.put_in_doubt(UNITS, reason, *ends, unit=name)
            elif ends or loss.territory:
                game.destroy(ends[0] if ends else loss.territory or "", game.turn.player, {name: count})

    def _may_cross(self, move: aa.Move, name: str, territory: str | None) -> bool:
        game = self._game
        leg = next((leg for leg in game.turn.legs.get(move, ()) if leg.unit.name == name), None)
        if leg is None or territory is None or not game.space(territory):
            return True
        if move.route:
            return territory in move.route
        reach = game.mover(leg.unit, terrain_only=True).reach(territory, leg.full_range)
        flown = sum(reach.get(end, leg.full_range + 1) for end in (move.origin, move.destination))
        return flown <= max(leg.movement)
