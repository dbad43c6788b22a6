"""Contested land: who may leave it, and who must attack on making it so."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Battle, Move, Units
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Table, Turn, TurnEnd
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.games.axis_and_allies.rules.base.ww1 import base_rule
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import TROOPS
from auditor.games.axis_and_allies.ww1.land import contested, holders, unsure
from auditor.games.axis_and_allies.ww1.revolution import at_peace
from auditor.games.axis_and_allies.ww1.rules import breach, in_1914, neglect
from auditor.kit import Check, Finding, Setting, Unread

ERRATA = Setting("errata", True, "Whether an ally's land will do if the power has units there, as the errata allow.")
CONTESTED_MOVE = base_rule(
    "aa/contested-move",
    summary="troops leave contested land only for their own power's land, or for land where it has units",
    explanation="""
        A territory is contested while both sides have units in it. Both ends of the move are judged as the turn
        begins. The rule as first printed is stricter: land that is not the power's own must be contested too. Troops
        that board a transport may stay at sea, and are bound by the rule if they go ashore in the same turn. Fighters
        are free. In a TripleA turn with edits it is a ruling, since the map has players step out of a territory in
        which they do not mean to attack.
    """,
    settings=[ERRATA],
)


class _March(NamedTuple):
    """Troops go from one territory to another, by land or by sea."""

    origin: str
    arrival: Move
    troops: Units


@in_1914(CONTESTED_MOVE, TurnEnd)
def stay_at_the_front(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    start, player = end.turn.start, end.turn.player
    for origin, move, troops in _marches(end.turn, game, check):
        goal = move.destination
        if reason := unsure(start, origin) or (contested(start, origin) and unsure(start, goal)):
            check.not_checked(reason if game.board else NO_MAP)
        elif _pinned(origin, end.turn, game) and not _refuge(goal, end.turn, check):
            message = f"the {player} move {units_text(troops)} out of contested {origin} into {goal}"
            land = "land" if check[ERRATA] else "contested land"
            help = f"go only to land that they control, or to {land} where they already have units"
            if end.turn.edited:
                yield check.ruling(move, message, help=f"unless this turn's edits put them back, {help}")
            else:
                yield breach(check, game, move, f"{message}, which is not theirs", help=help, territory=origin)


def _pinned(origin: str, turn: Turn, game: Table) -> bool:
    return contested(turn.start, origin) and not at_peace(game, turn.start, origin)


def _refuge(goal: str, turn: Turn, check: Check) -> bool:
    start = turn.start
    joins = turn.player in holders(start, goal) and (check[ERRATA] or contested(start, goal))
    return joins or start.owners.get(goal) == turn.player


def _marches(turn: Turn, game: Table, check: Check) -> Iterator[_March]:
    boardings: list[Move] = []
    landings: list[Move] = []
    for move in turn.of(Move):
        if move.mission or not _troops(move):
            continue
        if not game.at_sea(move.destination):
            if not game.at_sea(move.origin):
                yield _March(move.origin, move, _troops(move))
            elif game.typed and boardings and boardings[-1].line == move.line:
                yield _March(boardings.pop().origin, move, _troops(move))
            else:
                landings.append(move)
        elif not game.at_sea(move.origin):
            boardings.append(move)
    yield from _ferried(boardings, landings, turn, game, check)


def _ferried(boardings: list[Move], landings: list[Move], turn: Turn, game: Table, check: Check) -> Iterator[_March]:
    """Where a log does not say which troops go ashore, they are from the front only if no others were at sea."""
    start = turn.start
    pinned = [move for move in boardings if _pinned(move.origin, turn, game)]
    if not pinned or start.doubt(UNITS):
        return
    afloat = (start.units_of(zone, turn.player) for zone in start.units if game.at_sea(zone))
    others = sum((*afloat, *(_troops(move) for move in boardings if move not in pinned)), Counter[str]())
    for landing in landings:
        if _refuge(landing.destination, turn, check):
            continue
        troops, others = _troops(landing) - others, others - _troops(landing)
        if boarding := next((move for move in pinned if troops & _troops(move)), None):
            yield _March(boarding.origin, landing, troops)


def _troops(move: Move) -> Counter[str]:
    return Counter({unit: count for unit, count in move.units.items() if unit in TROOPS})


MUST_ATTACK = base_rule(
    "aa/must-attack",
    summary="troops that enter defended land which was not contested must attack it",
    explanation="For typed logs. In land that was contested already, attacking is up to the mover.",
)


@in_1914(MUST_ATTACK, TurnEnd, typed=True)
def attack_on_entering(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    turn = end.turn
    settled = {battle.territory for battle in turn.of(Battle)} | turn.conquered
    for move in turn.of(Move) if turn.finished and not turn.of(Unread) else ():
        goal = move.destination
        if goal in settled or move.mission or game.at_sea(goal) or move.units.keys().isdisjoint(TROOPS):
            continue
        settled.add(goal)
        if (
            unsure(turn.start, goal)
            or contested(turn.start, goal)
            or not contested(game.now, goal)
            or at_peace(game, turn.start, goal)
        ):
            continue
        message = f"the {turn.player} enter {goal}, which was not contested, and do not attack it"
        yield neglect(check, game, move, message, help=f"add `battle {goal}` and its one round", territory=goal)
