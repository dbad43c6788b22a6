"""What Andersson's groups change in the unit table and the set-up."""

from dataclasses import replace

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.boards import classic
from auditor.games.axis_and_allies.checks.andersson.options import BENEFITS, PACK
from auditor.games.axis_and_allies.replay import Amendment, amends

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


@amends(PACK, "assault-guns")
class SovietAssaultGuns(Amendment):
    def board(self, board: Board) -> Board:
        return with_techs(board, {"Russians": classic.ASSAULT_GUNS}) if self.terms[BENEFITS] else board


@amends(PACK, "two-hit-battleships")
class TwoHitBattleships(Amendment):
    def board(self, board: Board) -> Board:
        ship = board.units.get("battleship")
        return board.with_unit(replace(ship, hit_points=2)) if ship else board


@amends(PACK, "ss-panzers")
class SsPanzers(Amendment):
    def board(self, board: Board) -> Board:
        return board.with_unit(classic.board().units[classic.SS_PANZER], 8, discounted=7)
