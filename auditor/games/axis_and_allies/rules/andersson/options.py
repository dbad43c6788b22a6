"""What several of Andersson's groups share, the Weapons Development Benefits among it."""

from dataclasses import replace
from functools import partial

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Amendment, State, amends
from auditor.kit import Check, Rule, Setting

PACK = ANDERSSON_RULES.name
JET_POWER = "Jet Power"
BENEFITS = ANDERSSON_RULES.setting(
    Setting(
        "weapons-benefits",
        False,
        "The rulebook's Weapons Development Benefits: Germany starts with Jet Power and Japan with Super Subs.",
    ),
)


def clauses_of(group: str, heading: str) -> "partial[Rule]":
    """A way to declare the rules of one group, which stand under one heading of the text."""
    return partial(ANDERSSON_RULES.rule, group=group, source=f"Andersson, {heading}")


def with_techs(board: Board, gifts: dict[str, str]) -> Board:
    """A board on which these powers start the game with these technologies."""
    if board.setup is None:
        return board
    setup = board.setup.copy()
    for player, tech in gifts.items():
        setup.techs[player] = setup.techs_of(player) | {tech}
    return replace(board, setup=setup)


def must_use(move: Move, name: str, special: int, game: State, check: Check) -> bool:
    """Whether a move cannot be made without one of the `special` units of a type that stand at its origin."""
    if not (special and move.units.get(name) and check.knows(UNITS.of(move.origin, name))):
        return False
    there = game.now.count(move.origin, game.turn.player, name)
    may_have_fallen = any(fight.opening.territory == move.origin for fight in game.turn.fights)
    return not may_have_fallen and there >= move.units[name] > there - special


@amends(PACK)
class Benefits(Amendment):
    def board(self, board: Board) -> Board:
        return with_techs(board, {"Germans": JET_POWER, "Japanese": "Super subs"}) if self.terms[BENEFITS] else board
