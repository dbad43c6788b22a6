"""Finds the entrains of a turn: in a typed log by their word, and on TripleA among the edits."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.boards import ww1
from auditor.games.axis_and_allies.events import Comment, Edit, Move, Phase, Units
from auditor.games.axis_and_allies.replay import State, shortest_route
from auditor.games.axis_and_allies.rules.house_1914.edits import added, removed, total
from auditor.games.axis_and_allies.ww1 import ARMY, CAPITALS, FIGHTER
from auditor.games.axis_and_allies.ww1.asides import round_trips
from auditor.games.axis_and_allies.ww1.lookahead import whole_turn
from auditor.kit import Event

MOST_IN_A_TURN = 100
"""Of edits to pair, and of entrains to compare. Further edits stay before the judge."""
_SAYS_SO = re.compile(r"(?i)\b(?:entrain\w*|rail\w*|by train)\b")


class Train(NamedTuple):
    events: tuple[Event, ...]
    """The lines that make it. It is judged at the first."""
    units: Units
    origin: str
    destination: str
    route: tuple[str, ...] | None = None
    foreign: tuple[str, ...] = ()
    """The other powers whose units are on it."""


def of_move(move: Move, player: str, *events: Event) -> Train:
    foreign = tuple(owner for owner in move.owners or () if owner != player)
    route = None if events else move.route
    return Train(events or (move,), move.units, move.origin, move.destination, route, foreign)


def among_edits(game: State, player: str) -> list[Train]:
    """Edits that take an army to its capital from further than it could walk, or that a comment calls an entrain."""
    turn, board = whole_turn(game), game.board or ww1.board()
    edits = [event for event in turn if isinstance(event, Edit)]
    if player not in CAPITALS or len(edits) > MOST_IN_A_TURN:
        return []
    aside = round_trips(edits, player)
    edits = [edit for edit in edits if edit not in aside]
    shifts = [train for train in (*_chained(edits, player), *_paired(edits, player)) if _may_be_one(train)]
    far = [train for train in shifts if _beyond_a_march(train, board)]
    origins = {train.origin for train in far if train.destination == CAPITALS[player]}
    if not origins and any(isinstance(event, Comment) and _SAYS_SO.search(event.text) for event in turn):
        return far
    # A fighter that could have flown home may still be on the train.
    homeward = (train for train in shifts if train in far or train.destination == CAPITALS[player])
    return [train for train in homeward if train.origin in origins]


def _may_be_one(train: Train) -> bool:
    """What is removed once battles have begun is a casualty, unless it is added elsewhere in the same step."""
    early = train.events[0].phase in (Phase.PURCHASE, Phase.COMBAT_MOVE)
    return not train.foreign and (early or len({event.phase for event in train.events}) == 1)


def _chained(edits: Sequence[Edit], player: str) -> list[Train]:
    """Edited moves, with those that take the same units on from space to space joined into one."""
    trains: list[Train] = []
    for edit in edits:
        if not isinstance(move := edit.change, Move):
            continue
        train = of_move(move, player, edit)
        first = next((each for each in trains if (each.destination, each.units) == (move.origin, move.units)), None)
        if first and first.destination != CAPITALS[player]:
            trains.remove(first)
            train = first._replace(events=(*first.events, edit), destination=move.destination)
        trains.append(train)
    return trains


def _beyond_a_march(train: Train, board: Board) -> bool:
    ends = [board.territories.get(name) for name in (train.origin, train.destination)]
    if not train.units.keys() <= set(ARMY) or any(end is None or end.water for end in ends):
        return False
    route = shortest_route(board, train.origin, train.destination, lambda here, there: True)
    return route is not None and len(route) - 1 > (2 if train.units.keys() == {FIGHTER} else 1)


def _paired(edits: Sequence[Edit], player: str) -> Iterator[Train]:
    """Units that some edits remove and others add are a move, if all go from one territory or all to one."""
    gone = {edit: units for edit in edits if _place(edit) and (units := removed(edit, player))}
    come = {edit: units for edit in edits if _place(edit) and (units := added(edit, player))}

    def train(removals: dict[Edit, Units], additions: dict[Edit, Units]) -> Train:
        events = tuple(edit for edit in edits if edit in removals or edit in additions)
        units = min(total(removals.values()), total(additions.values()), key=Counter.total)
        return Train(events, units, _place(next(iter(removals))), _place(next(iter(additions))))

    for removal in list(gone):
        alike = (edit for edit in come if come[edit] == gone[removal])
        if addition := min(alike, key=lambda edit: edit.phase != removal.phase, default=None):
            yield train({removal: gone.pop(removal)}, {addition: come.pop(addition)})
    for arrivals in ({edit: come[edit] for edit in come if _place(edit) == CAPITALS[player]}, come):
        if gone and total(gone.values()) == total(arrivals.values()):
            origins, ends = _by_place(gone), _by_place(arrivals)
            if len(origins) == 1 or len(ends) == 1:
                yield from (train(origin, end) for origin in origins for end in ends)
            return


def _place(edit: Edit) -> str:
    return getattr(edit.change, "territory", None) or ""


def _by_place(changes: dict[Edit, Units]) -> list[dict[Edit, Units]]:
    places = dict.fromkeys(map(_place, changes))
    return [{edit: units for edit, units in changes.items() if _place(edit) == place} for place in places]
