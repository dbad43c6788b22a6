"""A TripleA battle's score, held against the casualties that it sums up."""

from collections.abc import Iterator

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.battle.course import Course
from auditor.games.axis_and_allies.battle.scene import course_of
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Casualties, Result, pointing
from auditor.games.axis_and_allies.replay import Engagement, Table
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.games.axis_and_allies.rules.base.battles import habits_of
from auditor.kit import Check, Finding

SCORE = BASE_RULES.rule(
    "aa/battle-score",
    source="TripleA's summary",
    summary="a battle's score is the price of the defender's losses less the attacker's",
    explanation="""
        TripleA works out the score itself, so someone who swaps one casualty for another on every line usually leaves
        it behind. Any of the map's price lists may apply. The score decides nothing in the game, and a group may play
        with other prices, so a difference is for a person to judge. It needs the map.
    """,
    has_examples=False,
)
_FIXED_ALLIANCES = ("classic", "revised", "anniversary", "1942")


@SCORE.on(Engagement)
def add_up(fight: Engagement, game: Table, check: Check) -> Iterator[Finding]:
    results = fight.of(Result) if game.printed(fight.opening) else []
    if len(results) != 1 or results[0].score is None or not fight.of(Casualties):
        return
    board, result, course = game.board, results[0], course_of(fight, game)
    if board is None or "money" in board.unmodelled:
        check.not_checked(board.unmodelled["money"] if board else NO_MAP)
        return
    scores = None if course.obscured else _possible_scores(course, board)
    if scores is not None and result.score not in scores and not habits_of(game, check).breaks_off(fight.events[-1]):
        due = scores[0] if len(scores) == 1 else f"{scores[0]} to {scores[-1]}"
        message = f"the score in {course.territory} is given as {result.score}, but its casualties come to {due}"
        help = "ask for the save, and audit it together with this summary"
        yield check.ruling(pointing(result, "score"), message, help=help)


def _possible_scores(course: Course, board: Board) -> range | None:
    """None if a casualty has no price."""
    # The engine leaves out the losses of a power that is not allied to the one which leads its side.
    leaders = {course.opening.attacker, *(volley.player for volley in course.dice)}
    least = most = 0
    for line in course.all(Casualties):
        sign = 1 if course.side_of(line.player) == "defender" else -1
        counts = board.edition.name in _FIXED_ALLIANCES or line.player in leaders
        for name, number in line.units.items():
            worth = [sign * number * prices[name] for prices in board.price_lists.values() if name in prices]
            if not worth:
                return None
            worth += [] if counts else [0]
            least, most = least + min(worth), most + max(worth)
    return range(least, most + 1)
