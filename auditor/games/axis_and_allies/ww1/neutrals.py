"""A neutral raises its army when it is first entered. A typed log may say so, show it in the battle, or omit it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Adjustment, Battle, Fight, Lineup, Loss, Move, Step, Units, Volley
from auditor.games.axis_and_allies.facts import OWNER
from auditor.games.axis_and_allies.replay import Question, State
from auditor.games.axis_and_allies.ww1 import ARMY, ARTILLERY, INFANTRY, NEUTRALS, usual_patron
from auditor.games.axis_and_allies.ww1.land import holders, side_of
from auditor.games.axis_and_allies.ww1.lookahead import declared, whole_turn
from auditor.kit import Event, Setting

MOBILIZATION_RULE = "aa/neutral-mobilization"
UNITS_PER_IPC = Setting("units-per-ipc", 2, "The units that a neutral raises for each IPC that it is worth.")
GUNS = Setting("artillery", 1, "How many of those units are artillery.")


class Muster(NamedTuple):
    entry: Move
    patron: str
    units: Units
    due: Units
    shown_by: Event | None
    """None where the log says nothing of the army, and `units` are those due."""


class Musters:
    def __init__(self) -> None:
        self.raised: dict[str, Muster] = {}
        self.unassigned: dict[str, str] = {}
        """The neutrals whose patron the log has not named, each with the power taken for it."""


def before_entry(game: State, move: Move) -> Iterator[Event]:
    neutral, now, musters = move.destination, game.now, game.notes(Musters)
    is_untouched = neutral in NEUTRALS and not (now.owners.get(neutral) or holders(now, neutral))
    if not is_untouched or move.units.keys().isdisjoint(ARMY):
        return
    turn = whole_turn(game)
    stated = next((line for line in declared(turn, "mobilization") if line.territory == neutral), None)
    if now.doubt(OWNER.of(neutral)) and not stated:
        return
    defence, due = _defence(game, turn, neutral), _due(game, move)
    named = stated and stated.target
    patron = named or next((event.player for event in defence if event.player), None)
    patron = patron or usual_patron(neutral, game.turn.player)
    units, shown_by = (stated.units or due, stated) if stated else _shown(defence, due)
    musters.raised[neutral] = Muster(move, patron, units, due, shown_by)
    if not (named or NEUTRALS[neutral]):
        musters.unassigned[neutral] = patron
    yield Adjustment(**move.where(), territory=neutral, owner=patron, added={patron: units}, cause="mobilization")


def _due(game: State, move: Move) -> Units:
    total = game.map.territories[move.destination].value * game.terms[UNITS_PER_IPC]
    guns = min(total, game.terms[GUNS])
    due = {
        unit: game.house.limit(Question(MOBILIZATION_RULE, move, game, unit, move.destination), count)
        for unit, count in ((INFANTRY, total - guns), (ARTILLERY, guns))
    }
    return {unit: count for unit, count in due.items() if count}


def _defence(game: State, turn: Sequence[Event], neutral: str) -> list[Event]:
    """The defender's lines in the battle there."""
    onward = dropwhile(lambda event: not (isinstance(event, Battle) and event.territory == neutral), turn)
    battle = takewhile(lambda event: not isinstance(event, Fight | Step), list(onward)[1:])
    lines = (event for event in battle if isinstance(event, Lineup | Volley | Loss))
    return [line for line in lines if side_of(line.player) != side_of(game.turn.player)]


def _shown(defence: Sequence[Event], due: Units) -> tuple[Units, Event | None]:
    if lineups := [line for line in defence if isinstance(line, Lineup)]:
        return dict(sum(map(Counter, lineups[0].forces.values()), Counter[str]())), lineups[0]
    volleys = [line for line in defence if isinstance(line, Volley) and line.units and line.combat_round == 1]
    rolled = dict(sum((Counter(volley.units) for volley in volleys), Counter[str]()))
    # The dice of a whole unit type may have been left out.
    return due if rolled.items() <= due.items() else rolled, next(iter(volleys), None)


def claim_armies(game: State) -> None:
    """A neutral army whose patron was never named belongs to the first power of its side that gives it an order."""
    player, unassigned = game.turn.player, game.notes(Musters).unassigned
    for neutral, patron in list(unassigned.items()):
        if side_of(patron) != side_of(player):
            continue
        moves = [event for event in whole_turn(game) if isinstance(event, Move)]
        attacks = any(isinstance(event, Battle) and event.territory == neutral for event in whole_turn(game))
        if any(move.destination == neutral for move in moves):
            del unassigned[neutral]
        elif attacks or any(move.origin == neutral for move in moves):
            del unassigned[neutral]
            for position in (game.now, game.turn.start):
                army = position.units_of(neutral, patron)
                position.remove(neutral, patron, army)
                position.add(neutral, player, army)
                if position.owners.get(neutral) == patron:
                    position.owners[neutral] = player
