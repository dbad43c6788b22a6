"""What TripleA's edits mean when they put German units in Ireland, or take them out."""

from collections import Counter
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Adjustment, Edit, Move, Phase, Units
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.rules.house_1914.edits import added, removed
from auditor.games.axis_and_allies.rules.house_1914.trains import among_edits
from auditor.games.axis_and_allies.ww1 import GERMANS, INFANTRY, IRELAND
from auditor.games.axis_and_allies.ww1.asides import round_trips
from auditor.games.axis_and_allies.ww1.lookahead import whole_turn


class TroopEdits(NamedTuple):
    raised: dict[Edit, Units]
    away: dict[Edit, Units]
    aside: dict[Edit, int]
    """The infantry that an edit takes out of the way of a battle; negative where it brings them back."""


def troop_edits(game: State) -> TroopEdits:
    """Those of the turn in progress. Casualties, and troops that come from elsewhere, are not among them."""
    edits = [event for event in whole_turn(game) if isinstance(event, Edit)]
    aside = round_trips(edits, GERMANS)
    by_train = {event for train in among_edits(game, GERMANS) for event in train.events}
    lifted = {(edit.phase, frozenset(removed(edit, GERMANS).items())) for edit in set(edits) - aside - by_train}
    found = TroopEdits({}, {}, {})
    for edit in edits:
        come, gone = _in_and_out(edit, game)
        last, is_move = next(reversed(found.raised), None), isinstance(edit.change, Move)
        if edit in aside:
            found.aside[edit] = gone.get(INFANTRY, 0) - come.get(INFANTRY, 0)
        elif come and not is_move and (edit.phase, frozenset(come.items())) not in lifted:
            found.raised[edit] = come
        elif gone and (is_move or edit in by_train):
            found.away[edit] = gone
        elif last and last.phase == edit.phase != Phase.COMBAT:
            # Too many were added, and this edit puts it right.
            found.raised[last] = Counter(found.raised[last]) - Counter(gone)
    return found


def _in_and_out(edit: Edit, game: State) -> tuple[Units, Units]:
    match edit.change:
        case Move() as move if game.turn.player == GERMANS:
            return move.units if move.destination == IRELAND else {}, move.units if move.origin == IRELAND else {}
        case Adjustment() as change if change.territory == IRELAND:
            return added(edit, GERMANS), removed(edit, GERMANS)
    return {}, {}
