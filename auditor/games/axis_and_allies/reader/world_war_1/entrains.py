"""Reads an entrain, in the several orders in which players put its words."""

from typing import Any

from auditor.games.axis_and_allies.reader import moves
from auditor.games.axis_and_allies.reader.stacks import is_nothing
from auditor.games.axis_and_allies.reader.syntax import Phrases
from auditor.games.axis_and_allies.reader.world_war_1.context import ENTRAIN, NO_MISSIONS, Front, statement
from auditor.games.axis_and_allies.ww1 import CAPITALS
from auditor.kit import Token, Tree


@statement
def mission(front: Front, word: Token, subject: Phrases, *legs_and_target: Any) -> None:
    """An entrain with no destination goes to the capital."""
    _enter(front, word)
    if is_nothing(subject):
        return
    *legs, target = legs_and_target
    capital = CAPITALS[front.mover()]
    if _only_waypoints(front, legs):
        legs.append(Tree("step", [front.words(capital)]))
    objective, front.now.objective = front.now.objective, capital
    moves.mission(front, word, subject, *legs, target)
    front.now.objective = objective


@statement
def train(front: Front, word: Token, *parts: Any) -> None:
    """`entrain Alsace > Berlin: 3 inf`, or the word alone as the heading of the next line."""
    if not parts:
        _enter(front, word)
        front.train_heading = front.line, word
        return
    *legs, units = parts
    if isinstance(legs[0], tuple):
        legs[0] = Tree("origin", [legs[0][0]])
    mission(front, word, units, *legs, None)


@statement
def move(front: Front, *journeys: Tree) -> None:
    heading, word = front.train_heading or (None, None)
    if heading == front.last_line and _ends_in_capital(front, journeys[-1].children[1:]):
        journeys = tuple(Tree("journey", [*each.children, Tree("purpose", [word, None])]) for each in journeys)
    moves.move(front, *journeys)


def _enter(front: Front, word: Token) -> None:
    if not ENTRAIN.search(word):
        raise front.error(f"{front.board.name} {NO_MISSIONS}")
    moves.enter_movement(front)


def _only_waypoints(front: Front, legs: list[Tree | None]) -> bool:
    """As in `from Alsace via Ruhr, Hanover`."""
    way = [leg for leg in legs if leg and leg.data in ("via", "step")]
    open_ended = bool(way) and way[0].data == "via" and "to" not in front.line.text.lower().split()
    return open_ended and not _ends_in_capital(front, way)


def _ends_in_capital(front: Front, legs: list[Tree]) -> bool:
    steps = [leg.children[0] for leg in legs if leg.data in ("via", "step")]
    places = front.names.places
    return bool(steps) and places.meanings(places.chain(steps[-1])[-1]) == {CAPITALS[front.mover()]}
