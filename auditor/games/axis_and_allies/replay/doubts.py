"""What is no longer known where a part of the game is missing from the log, or is told without its details."""

from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from auditor.games.axis_and_allies.events import AirBattle, Fight, Move, Note, Phase, Placement, Purchase, Step, Volley
from auditor.games.axis_and_allies.facts import DAMAGE, OWNER, UNITS, UNPLACED
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import continuity
from auditor.games.axis_and_allies.replay.state import NO_MAP, State
from auditor.games.axis_and_allies.replay.turn import Engagement
from auditor.games.axis_and_allies.usual_units import misspelt
from auditor.kit import TURN, Doubt, Event

_OPENING_PHASES = (Phase.RESEARCH, Phase.PURCHASE)


def forget_everything(game: State, reason: str) -> None:
    """Only the technologies already won, and the price lists, outlast a hole in the record."""
    old = game.now
    game.set_position(Position.unknown(reason if game.board else NO_MAP))
    game.now.techs, game.now.price_lists = old.techs, old.price_lists
    game.possible_losses.clear()
    game.bids_unseen = False


def before_unmapped(game: State, event: Event) -> None:
    """With no map to check it against, a damaged name reads as a new unit type."""
    for name in event.units if isinstance(event, Move | Purchase | Placement) else ():
        if usual := misspelt(name):
            game.ledger.doubt(TURN, Doubt(f"'{name}' may be a slip for '{usual}'", "copy the line again from TripleA"))


def after_note(game: State, note: Note) -> None:
    """Some lines tell of a change, and do not say what it was."""
    if note.topic == "unread_income":
        game.unread_income[note.player or game.turn.player] = note
    elif note.topic == "territories_returned":
        game.put_in_doubt(OWNER, "the log does not say which territories were given back")
    elif note.topic == "destroyed_on_capture" and note.territory:
        reason = f"the log does not say what was destroyed in {note.territory}"
        for _, name in game.now.stack(note.territory):
            if (unit := game.unit(name)) and unit.infrastructure:
                game.put_in_doubt(UNITS, reason, note.territory, unit=name)


def _prints_every_step(game: State) -> bool:
    """A save holds the whole game too, but the posts that follow it need not."""
    return game.setup.whole_game and not game.setup.checkpoints


def skipped_turns(game: State, step: Step, order: Sequence[str], interleaved: Collection[frozenset[str]]) -> list[str]:
    """Call when a turn begins. Returns the powers whose turns are missing before it, as none is from a save."""
    board, whole_game = game.board, _prints_every_step(game)
    if step.line is None or not game.turns:
        return []
    last = game.turns[-1]
    same_text = whole_game or (game.log.enforced and last.events[-1].file == step.file)
    if board is None:
        if not continuity.full_round_since(game.turns, step, game.edition, whole_game=whole_game):
            game.now.forget_money("the log leaves out earlier turns", step.player or "")
            game.put_in_doubt(UNPLACED, "the log leaves out earlier turns", step.player or "")
        return [] if whole_game else continuity.skipped_without_map(game.record.turn_order, game.turns, step)
    missing, silent = [], []
    for player in continuity.skipped(order, last, step):
        if player in game.retired:
            continue
        if step.phase in _OPENING_PHASES and frozenset((player, step.player)) in interleaved:
            continue
        if any((turn.player, turn.round) == (player, last.round) for turn in game.turns[-2:]):
            continue
        # A power without its capital has no income, and so no line at all in a turn in which it does not move.
        may_be_silent = not board.holds_capital(game.now, player) and not game.now.doubt(OWNER)
        if not (may_be_silent and (same_text or not continuity.could_act(board, game.now, player))):
            missing.append(player)
            silent += [player] if may_be_silent else []
    if missing:
        forget_everything(game, f"a turn of the {missing[0]} is missing before that of the {step.player}; add it")
    return [player for player in missing if player not in silent]


def before_phase(game: State, step: Step) -> None:
    """Call when a phase begins. A post can start in the middle of a turn, and a typed log can leave a phase out."""
    turn = game.turn
    if step.line is None or _prints_every_step(game) or turn.bid:
        return
    if step.phase in (Phase.PLACEMENT, Phase.INCOME) and not turn.shows(Phase.PURCHASE):
        game.possible_losses[turn.player] = game.now.money.get(turn.player, 0)
    if step.phase == Phase.PLACEMENT and not turn.shows(Phase.PURCHASE):
        reason = f"the log does not show the purchase of the {turn.player}"
        game.put_in_doubt(UNPLACED, reason, turn.player)
        # TripleA prints repairs with the purchase.
        for site, damage in game.now.damage.items() if game.log_at(step).drops_lines else ():
            if any(piece.owner == turn.player for piece in +damage):
                game.put_in_doubt(DAMAGE, reason, site)


def after_nameless_step(game: State, step: Step, following: Iterable[Event]) -> None:
    """A damaged heading names no player, and what is done under it cannot be put down to anyone."""
    under = takewhile(lambda event: not isinstance(event, Step), following)
    if step.line is not None and any(isinstance(event, Move | Fight | Placement | Purchase) for event in under):
        forget_everything(game, f"line {step.line} of {step.file} does not say whose step it opens")


def after_air_battle(game: State, fight: Engagement) -> None:
    """A brief summary leaves out the dice of an air battle, and its losses with them."""
    opening = fight.opening
    met = any(note.topic == "interceptors" and note.count for note in fight.of(Note))
    if not (isinstance(opening, AirBattle) and game.log_at(opening).drops_lines and met) or fight.of(Volley):
        return
    for _, name in list(game.now.stack(opening.territory)):
        if (unit := game.unit(name)) and (unit.air or unit.air_attack or unit.air_defense):
            reason = f"a brief summary does not show the losses of the air battle over {opening.territory}"
            game.put_in_doubt(UNITS, reason, opening.territory, unit=name)
