"""Contested land: who may leave it, and who must attack on making it so."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Battle, Move, Units
from auditor.games.axis_and_allies.facts import LINES, MAP, UNITS
from auditor.games.axis_and_allies.replay import Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.ww1 import base_rule
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import TROOPS
from auditor.games.axis_and_allies.ww1.land import contested, doubt_about, holders
from auditor.games.axis_and_allies.ww1.revolution import at_peace
from auditor.games.axis_and_allies.ww1.rules import breach_unless_variant, is_1914, unenforced_1914, unfinished
from auditor.kit import Breach, Check, Query, Remarks, Setting

ERRATA = Setting("errata", True, "Whether an ally's land will do if the power has units there, as the errata allow.")
CONTESTED_MOVE = base_rule(
    "aa/contested-move",
    summary=(
        "troops leave contested land only for their own power's land, or for {errata:land|contested land} where it"
        " has units"
    ),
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


@CONTESTED_MOVE.on(TurnEnd, when=is_1914)
def stay_at_the_front(end: TurnEnd, game: Table, check: Check) -> Remarks:
    turn, start = end.turn, end.turn.start
    for origin, move, troops in _marches(game, check):
        goal = move.destination
        if not _pinned(origin, game, check) or not check.knows(doubt_about(start, goal)) or _refuge(goal, game, check):
            continue
        message = f"the {turn.player} move {units_text(troops)} out of contested {origin} into {goal}"
        land = "land" if check[ERRATA] else "contested land"
        help = f"go only to land that they control, or to {land} where they already have units"
        if turn.edited:
            yield Query(move, message, f"unless this turn's edits put them back, {help}")
        else:
            # Those who go ashore may be others, who boarded in a line that could not be read.
            rests_on = [LINES] if game.at_sea(move.origin) else []
            message += ", which is not theirs"
            yield breach_unless_variant(game)(move, message, help, territory=origin, rests_on=rests_on)


def _pinned(origin: str, game: Table, check: Check) -> bool:
    start = game.turn.start
    known = check.knows(MAP, doubt_about(start, origin))
    return known and contested(start, origin) and not at_peace(game, start, origin)


def _refuge(goal: str, game: Table, check: Check) -> bool:
    start, player = game.turn.start, game.turn.player
    joins = player in holders(start, goal) and (check[ERRATA] or contested(start, goal))
    return joins or start.owners.get(goal) == player


def _marches(game: Table, check: Check) -> Iterator[_March]:
    boardings: list[Move] = []
    landings: list[Move] = []
    for move in game.turn.of(Move):
        if move.mission or not _troops(move):
            continue
        if not game.at_sea(move.destination):
            if not game.at_sea(move.origin):
                yield _March(move.origin, move, _troops(move))
            elif move.line and boardings and boardings[-1].line == move.line:
                yield _March(boardings.pop().origin, move, _troops(move))
            else:
                landings.append(move)
        elif not game.at_sea(move.origin):
            boardings.append(move)
    if landings:
        yield from _ferried(boardings, landings, game, check)


def _ferried(boardings: list[Move], landings: list[Move], game: Table, check: Check) -> Iterator[_March]:
    """Where a log does not say which troops go ashore, they are from the front only if no others were at sea."""
    start = game.turn.start
    pinned = {move: _troops(move) for move in boardings if _pinned(move.origin, game, check)}
    if not (pinned and check.knows(start.doubt(UNITS))):
        return
    afloat = (start.units_of(zone, game.turn.player) for zone in start.units if game.at_sea(zone))
    others = sum((*afloat, *(_troops(move) for move in boardings if move not in pinned)), Counter[str]())
    fronts = {unit: move.origin for move, troops in reversed(pinned.items()) for unit in troops}
    for landing in landings:
        if _refuge(landing.destination, game, check):
            continue
        troops, others = _troops(landing) - others, others - _troops(landing)
        if origin := next((fronts[unit] for unit in troops if unit in fronts), None):
            yield _March(origin, landing, troops)


def _troops(move: Move) -> Counter[str]:
    return Counter({unit: count for unit, count in move.units.items() if unit in TROOPS})


MUST_ATTACK = base_rule(
    "aa/must-attack",
    summary="troops that enter defended land which was not contested must attack it",
    explanation="For typed logs. In land that was contested already, attacking is up to the mover.",
)


@MUST_ATTACK.on(TurnEnd, when=unenforced_1914)
def attack_on_entering(end: TurnEnd, game: Table, check: Check) -> Remarks:
    turn = end.turn
    settled = {battle.territory for battle in turn.of(Battle)} | turn.conquered
    for move in turn.of(Move):
        goal = move.destination
        if goal in settled or move.mission or game.at_sea(goal) or move.units.keys().isdisjoint(TROOPS):
            continue
        settled.add(goal)
        if not check.knows(doubt_about(turn.start, goal)) or contested(turn.start, goal):
            continue
        if contested(game.now, goal) and not at_peace(game, turn.start, goal) and check.knows(unfinished(turn)):
            message = f"the {turn.player} enter {goal}, which was not contested, and do not attack it"
            yield Breach(move, message, f"add `battle {goal}` and its one round", territory=goal, rests_on=[LINES])
