"""A claim to have won a game of Classic."""

from auditor.games.axis_and_allies.events import Victory
from auditor.games.axis_and_allies.facts import LINES, MAP, OWNER
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.replay.accounts import land_income
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.enforced import classic_without_engine
from auditor.kit import Breach, Check, Missing, Remarks, Setting

CAPITALS = Setting("capitals", 2, "Enemy capitals that a side must hold.")
INCOME = Setting("income", 84, "The joint income with which the Axis win at the end of a round.")
CLAIM = base_rule(
    "aa/classic-victory",
    summary=(
        "a side wins with {capitals:an enemy capital|# enemy capitals}, and the Axis also with {income} IPCs of"
        " income at the end of a round"
    ),
    explanation="For typed Classic logs, in which the claim is written `Axis wins` or `Allies win`.",
    settings=[CAPITALS, INCOME],
)


@CLAIM.on(Victory, needs=[MAP], when=classic_without_engine)
def win_what_is_claimed(claim: Victory, game: Table, check: Check) -> Remarks:
    board = game.map
    side = [power for power in board.turn_order if claim.side in board.alliances[power]]
    enemies = (power for power in board.turn_order if power not in side)
    held = sum(game.now.owners.get(capital) in side for power in enemies for capital in board.capitals(power))
    income = sum(sum(land_income(game, power).values()) for power in side)
    axis, round_over = claim.side == "Axis", game.turn.player == board.turn_order[-1]
    if held >= check[CAPITALS] or (axis and round_over and income >= check[INCOME]):
        return
    if game.ledger.lacks(OWNER):
        yield Missing(claim, "it is not known who holds every territory", "state the position")
        return
    message = f"the {claim.side} hold {held} of the {check[CAPITALS]} enemy capitals that they need"
    if axis:
        message += f", and have an income of {income}, where {check[INCOME]} at the end of a round would do"
    yield Breach(claim, message, "play on, or remove the claim", rests_on=[OWNER, LINES])
