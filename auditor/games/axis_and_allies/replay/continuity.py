"""Whether the log starts at the beginning, and whether it skips a turn."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.editions import Edition
from auditor.games.axis_and_allies.events import Gap, Phase, Step
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay.turn import Turn
from auditor.kit import Event

_OFTEN_SILENT = ("Chinese", "UK_Pacific", "French")


def of_version(board: Board, version: str | None) -> Board:
    """A map keeps its name while its prices and set-up change, so another version of it proves less."""
    if not (version and board.version) or _numbers(version) == _numbers(board.version):
        return board
    reason = f"the log was played on version {version} of the map, and the map at hand is version {board.version}"
    return replace(board, setup=None, unmodelled={"money": reason, "placement": reason, **board.unmodelled})


def _numbers(version: str) -> list[str]:
    parts = version.strip().split(".")
    return parts + ["0"] * (4 - len(parts))


def begins_game(board: Board, events: Iterable[Event]) -> bool:
    """Whether nothing but bids can have come before these events."""
    for event in events:
        if isinstance(event, Gap):
            return False
        if isinstance(event, Step) and event.player and event.phase not in (Phase.SETUP, Phase.OTHER):
            first = event.phase == Phase.BID or event.player in turn_order(board)[:1]
            return first and event.round in (None, 1)
    return True


def turn_order(board: Board) -> list[str]:
    """The powers in the order in which their turns begin."""
    starts = [step.player for step in board.steps if step.player and "Bid" not in step.delegate]
    return [player for player in dict.fromkeys(starts or board.turn_order) if player in board.turn_order]


def interleaved(board: Board) -> set[frozenset[str]]:
    """The pairs of powers that take their turns together, as the two halves of Britain do in Global."""
    places: dict[str, list[int]] = {}
    for index, step in enumerate(board.steps):
        if step.player and "Bid" not in step.delegate:
            places.setdefault(step.player, []).append(index)
    return {
        frozenset((first, second))
        for first, own in places.items()
        for second, other in places.items()
        if own[0] < other[0] < own[-1]
    }


def skipped(order: Sequence[str], last: Turn, step: Step) -> list[str]:
    """The powers whose turns fall between the last one and the one that this step opens."""
    if last.player not in order or step.player not in order:
        return []
    ahead = order.index(step.player) - order.index(last.player)
    if last.round is None or step.round is None:
        ahead = ahead % len(order) or len(order)
    else:
        ahead += (step.round - last.round) * len(order)
    return [order[(order.index(last.player) + n) % len(order)] for n in range(1, min(ahead, len(order) + 1))]


def skipped_without_map(order: Sequence[str], turns: Sequence[Turn], step: Step) -> list[str]:
    last = turns[-1]
    if last.round is None or step.round is None:
        return []
    if last.player in order and step.player in order:
        shown = [turn.player for turn in turns[-2:] if turn.round == last.round]  # two powers may share a turn
        return [player for player in skipped(order, last, step) if player not in (*_OFTEN_SILENT, *shown)]
    is_round_skipped = step.round > last.round + (step.player != last.player)
    return ["other powers"] if is_round_skipped else []


def could_act(board: Board, position: Position, player: str) -> bool:
    """Whether a power has anything to move."""
    return any(
        owner == player and (unit not in board.units or board.units[unit].movement)
        for stack in position.units.values()
        for owner, unit in stack
    )


def full_round_since(turns: Sequence[Turn], step: Step, edition: Edition, *, whole_game: bool) -> bool:
    """With no map to give the order: whether the log shows every turn since this player's last."""
    for age, turn in enumerate(reversed(turns), 1):
        if turn.player == step.player:
            consecutive = None not in (turn.round, step.round) and step.round == (turn.round or 0) + 1
            return consecutive and (whole_game or age == edition.turns_in_round)
    return True
