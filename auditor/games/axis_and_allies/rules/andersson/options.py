"""What several of Andersson's groups share, the Weapons Development Benefits among it."""

from dataclasses import replace
from functools import partial

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.replay import Amendment, amends
from auditor.kit import Rule, Setting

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


@amends(PACK)
class Benefits(Amendment):
    def board(self, board: Board) -> Board:
        return with_techs(board, {"Germans": JET_POWER, "Japanese": "Super subs"}) if self.terms[BENEFITS] else board
