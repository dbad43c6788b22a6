"""What Andersson's groups change in the unit table and the set-up."""

from dataclasses import replace

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.replay import Amendment, amends
from auditor.games.axis_and_allies.rules.andersson.options import BENEFITS, PACK

JET_POWER = "Jet Power"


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
