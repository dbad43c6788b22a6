"""What is no longer known after a line that could not be read, or a part of the game that is missing."""

from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from auditor.games.axis_and_allies.events import (
    AirBattle,
    Edit,
    Fight,
    Gap,
    Move,
    Note,
    Phase,
    Placement,
    Purchase,
    Step,
    Treasury,
    Volley,
)
from auditor.games.axis_and_allies.facts import DAMAGE, MOVES, OWNER, RELATIONSHIPS, TECHS, UNITS, UNPLACED
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import continuity
from auditor.games.axis_and_allies.replay.moments import Engagement
from auditor.games.axis_and_allies.replay.state import NO_MAP, State
from auditor.kit import Event, Unread

EDITED = "this turn has edits, which may account for it"
BEFORE_MOVING = (Phase.SETUP, Phase.BID, Phase.RESEARCH, Phase.PURCHASE, Phase.POLITICS)
_OPENING_PHASES = (Phase.RESEARCH, Phase.PURCHASE)


def forget_everything(game: State, reason: str) -> None:
    """Only the technologies already won, and the price lists, outlast a hole in the record."""
    old = game.now
    game.set_position(Position.unknown(reason if game.board else NO_MAP))
    game.now.techs, game.now.price_lists = old.techs, old.price_lists
    game.possible_losses.clear()
    game.bids_unseen = False


def after_edit(game: State, event: Event) -> None:
    if isinstance(event, Edit) and event.phase not in BEFORE_MOVING and not isinstance(event.change, Treasury):
        game.put_in_doubt(MOVES, EDITED)


def mind(game: State, event: Unread | Gap | Note) -> None:
    """Take in what an event that changes nothing may have hidden."""
    if isinstance(event, Unread):
        line = f"line {event.line}" if event.line else f"event {event.event}"
        mind_unread(game, event, f"{line} of {event.file} could not be read")
    elif isinstance(event, Gap):
        forget_everything(game, event.reason)
        game.put_in_doubt(MOVES, event.reason)
    elif event.topic == "unread_income":
        game.unread_income[event.player or game.turn.player] = event
    elif event.topic == "territories_returned":
        game.put_in_doubt(OWNER, "the log does not say which territories were given back")
    elif event.topic == "destroyed_on_capture" and event.territory:
        for _, name in game.now.stack(event.territory):
            if (unit := game.unit(name)) and unit.infrastructure:
                game.put_in_doubt(
                    UNITS, f"the log does not say what was destroyed in {event.territory}", event.territory, unit=name
                )


def mind_unread(game: State, line: Event, reason: str) -> None:
    """A line hides only what its phase can hold."""
    player = game.turn.player
    if line.phase in (Phase.RESEARCH, Phase.PURCHASE, Phase.INCOME):
        game.now.forget_money(reason, player)
        if line.phase != Phase.INCOME:
            game.put_in_doubt(TECHS if line.phase == Phase.RESEARCH else UNPLACED, reason, player)
            game.put_in_doubt(DAMAGE, reason)
        return
    game.put_in_doubt(UNITS, reason)
    game.turn.counted.clear()
    if line.phase in (Phase.PLACEMENT, Phase.BID):
        game.put_in_doubt(UNPLACED, reason, player)
        return
    game.put_in_doubt(OWNER, reason)
    game.put_in_doubt(DAMAGE, reason)
    game.now.forget_money(reason)
    if line.phase not in (Phase.COMBAT_MOVE, Phase.COMBAT, Phase.NONCOMBAT_MOVE):
        game.put_in_doubt(TECHS, reason)
        game.put_in_doubt(RELATIONSHIPS, reason)
        game.put_in_doubt(UNPLACED, reason)


def _prints_every_step(game: State) -> bool:
    """A save holds the whole game too, but the posts that follow it need not."""
    return game.setup.whole_game and not game.setup.checkpoints


def mind_skipped_turns(
    game: State, step: Step, order: Sequence[str], interleaved: Collection[frozenset[str]]
) -> list[str]:
    """Call when a turn begins. Returns the powers whose turns are missing before it, as none is from a save."""
    board, whole_game = game.board, _prints_every_step(game)
    if step.line is None or not game.turns:
        return []
    last = game.turns[-1]
    same_text = whole_game or (not game.typed and last.events[-1].file == step.file)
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


def mind_unshown_phases(game: State, step: Step) -> None:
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
        for site, damage in game.now.damage.items() if game.printed(step) else ():
            if any(piece.owner == turn.player for piece in +damage):
                game.put_in_doubt(DAMAGE, reason, site)


def mind_nameless_step(game: State, step: Step, following: Iterable[Event]) -> None:
    """A damaged heading names no player, and what is done under it cannot be put down to anyone."""
    under = takewhile(lambda event: not isinstance(event, Step), following)
    if step.line is not None and any(isinstance(event, Move | Fight | Placement | Purchase) for event in under):
        forget_everything(game, f"line {step.line} of {step.file} does not say whose step it opens")


def mind_silent_air_battle(game: State, fight: Engagement) -> None:
    """A brief summary leaves out the dice of an air battle, and its losses with them."""
    opening = fight.opening
    met = any(note.topic == "interceptors" and note.count for note in fight.of(Note))
    if not (isinstance(opening, AirBattle) and game.printed(opening) and met) or fight.of(Volley):
        return
    for _, name in list(game.now.stack(opening.territory)):
        if (unit := game.unit(name)) and (unit.air or unit.air_attack or unit.air_defense):
            reason = f"a brief summary does not show the losses of the air battle over {opening.territory}"
            game.put_in_doubt(UNITS, reason, opening.territory, unit=name)
