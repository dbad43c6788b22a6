"""Finds the entrains of a turn: in a typed log by their word, and on TripleA among the edits."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Adjustment, Comment, Edit, Move, Phase, Units
from auditor.games.axis_and_allies.replay import shortest_route
from auditor.games.axis_and_allies.ww1 import ARMY, CAPITALS, FIGHTER
from auditor.games.axis_and_allies.ww1.asides import round_trips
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


class _Change(NamedTuple):
    edit: Edit
    territory: str
    units: Units


def of_move(move: Move, player: str, *events: Event) -> Train:
    foreign = tuple(owner for owner in move.owners or () if owner != player)
    route = None if events else move.route
    return Train(events or (move,), move.units, move.origin, move.destination, route, foreign)


def among_edits(turn: Sequence[Event], player: str, board: Board) -> list[Train]:
    """Edits that take an army to its capital from further than it could walk, or that a comment calls an entrain."""
    if player not in CAPITALS:
        return []
    edits = [event for event in turn if isinstance(event, Edit)]
    if len(edits) > MOST_IN_A_TURN:
        return []
    aside = round_trips(edits, player)
    edits = [edit for edit in edits if edit not in aside]
    shifts = [train for train in (*_chained(edits, player), *_paired(edits, player)) if _may_be_one(train)]
    far = [train for train in shifts if _beyond_a_march(train, board)]
    origins = {train.origin for train in far if train.destination == CAPITALS[player]}
    called = not origins and any(isinstance(event, Comment) and _SAYS_SO.search(event.text) for event in turn)
    if called:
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
    """Units that one edit removes and another adds are a move."""
    gone: list[_Change] = []
    come: list[_Change] = []
    for edit in edits:
        if isinstance(change := edit.change, Adjustment) and change.territory:
            for found, forces in ((gone, change.removed), (come, change.added)):
                if forces and player in forces:
                    found.append(_Change(edit, change.territory, forces[player]))
    for removal in list(gone):
        alike = (each for each in come if each.units == removal.units)
        if addition := min(alike, key=lambda each: each.edit.phase != removal.edit.phase, default=None):
            gone.remove(removal)
            come.remove(addition)
            yield _train(edits, [removal], [addition], removal.units)
    for arrivals in ([change for change in come if change.territory == CAPITALS[player]], come):
        if gone and _total(gone) == _total(arrivals):
            yield from _shared(edits, gone, arrivals)
            return


def _shared(edits: Sequence[Edit], gone: list[_Change], come: list[_Change]) -> Iterator[Train]:
    origins, ends = _by_territory(gone), _by_territory(come)
    if len(ends) == 1:
        yield from (_train(edits, group, come, _total(group)) for group in origins)
    elif len(origins) == 1:
        yield from (_train(edits, gone, group, _total(group)) for group in ends)


def _by_territory(changes: list[_Change]) -> list[list[_Change]]:
    names = dict.fromkeys(change.territory for change in changes)
    return [[change for change in changes if change.territory == name] for name in names]


def _total(changes: list[_Change]) -> Units:
    return dict(sum((Counter(change.units) for change in changes), Counter[str]()))


def _train(edits: Sequence[Edit], gone: list[_Change], come: list[_Change], units: Units) -> Train:
    events = sorted((change.edit for change in (*gone, *come)), key=edits.index)
    return Train(tuple(events), units, gone[0].territory, come[0].territory)
