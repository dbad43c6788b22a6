"""What TripleA's edits mean when they put German units in Ireland, or take them out."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from auditor.games.axis_and_allies.boards import ww1
from auditor.games.axis_and_allies.events import Adjustment, Edit, Move, Phase, Units
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.rules.house_1914.trains import among_edits
from auditor.games.axis_and_allies.ww1 import GERMANS, IRELAND
from auditor.games.axis_and_allies.ww1.asides import round_trips
from auditor.games.axis_and_allies.ww1.lookahead import whole_turn
from auditor.kit import Event


class Meaning(Enum):
    ASIDE = auto()
    """Out of the way of a battle."""
    BACK = auto()
    AWAY = auto()
    RAISED = auto()


class TroopEdit(NamedTuple):
    meaning: Meaning
    units: Units


def troop_edits(game: State) -> dict[Event, TroopEdit]:
    """Those of the turn in progress. Casualties, and troops that come from elsewhere, are not among them."""
    turn = whole_turn(game)
    edits = [event for event in turn if isinstance(event, Edit)]
    aside = round_trips(edits, GERMANS)
    by_train = {event for train in among_edits(turn, GERMANS, game.board or ww1.board()) for event in train.events}
    lifted = {(edit.phase, frozenset(_removed(edit).items())) for edit in set(edits) - aside - by_train}
    found: dict[Event, TroopEdit] = {}
    raised: Edit | None = None
    for edit in edits:
        match edit.change:
            case Move() as move if game.turn.player == GERMANS:
                if move.origin == IRELAND:
                    found[edit] = TroopEdit(Meaning.ASIDE if edit in aside else Meaning.AWAY, move.units)
                elif move.destination == IRELAND and edit in aside:
                    found[edit] = TroopEdit(Meaning.BACK, move.units)
            case Adjustment() as change if change.territory == IRELAND:
                added = (change.added or {}).get(GERMANS)
                if edit in aside:
                    found[edit] = TroopEdit(Meaning.BACK, added) if added else TroopEdit(Meaning.ASIDE, _removed(edit))
                elif added and (edit.phase, frozenset(added.items())) not in lifted:
                    found[edit], raised = TroopEdit(Meaning.RAISED, added), edit
                elif not added and edit in by_train:
                    found[edit] = TroopEdit(Meaning.AWAY, _removed(edit))
                elif raised and raised.phase == edit.phase != Phase.COMBAT:
                    # Too many were added, and this edit puts it right.
                    found[raised] = TroopEdit(Meaning.RAISED, Counter(found[raised].units) - Counter(_removed(edit)))
    return {edit: troops for edit, troops in found.items() if troops.units}


def _removed(edit: Edit) -> Units:
    return (edit.change.removed or {}).get(GERMANS, {}) if isinstance(edit.change, Adjustment) else {}
