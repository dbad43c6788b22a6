"""Reports what the battle checker finds, and holds a TripleA battle's score against its casualties."""

from dataclasses import replace

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.battle.battlefield import log_of
from auditor.games.axis_and_allies.battle.faults import is_certain
from auditor.games.axis_and_allies.battle.log import FightLog
from auditor.games.axis_and_allies.battle.review import observed_options, review
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Casualties, Result, pointing
from auditor.games.axis_and_allies.facts import DAMAGE
from auditor.games.axis_and_allies.replay import Engagement, PhaseEnd, Table
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.games.axis_and_allies.rules.base.battles import BATTLE, HITS, LOSSES, ORDER
from auditor.kit import Check, Query, Record, Remark, Remarks, listed


@BATTLE.on(Engagement)
def check_fight(fight: Engagement, game: Table, check: Check) -> Remarks:
    """A fight gets at most one violation of each rule, and one finding that is less."""
    found, territory = review(fight, game), fight.opening.territory
    for rule, reason in found.not_checked:
        house = (each for each in check.terms.rules if each.checked_by is BATTLE and each.pack != BATTLE.pack)
        for each in (BATTLE, HITS, ORDER, LOSSES, *house) if rule is BATTLE else (rule,):
            check.under(each).not_checked(reason)
    for fault in found.faults:
        certain, help = is_certain(fault), fault.help
        if certain and fault.rule and (keys := listed((setting.key for setting in fault.rule.settings), "or")):
            help = f"{help and help + '; '}if your group plays this differently, see {keys}"
        # A save has no line to show which battle is meant.
        message = fault.message if fault.at.line or territory in fault.message else f"{territory}: {fault.message}"
        fault = replace(fault, message=message, help=help, territory=territory, once=fault.once or (fight, certain))
        if fault.once is DAMAGE:
            check.notes(list[Remark]).append(replace(fault, once=(game.turn, territory)))
        else:
            yield fault


@BATTLE.on(PhaseEnd, Record)
def ask_about_damage(end: PhaseEnd | Record, game: Table, check: Check) -> Remarks:
    """A question about damage waits until the fights are over, to give way to a breach that holds however it lies."""
    waiting = check.notes(list[Remark])
    yield from waiting
    waiting.clear()


SCORE = BASE_RULES.rule(
    "aa/battle-score",
    source="TripleA's summary",
    summary="a battle's score is the price of the defender's losses less the attacker's",
    explanation="""
        TripleA works out the score itself, so someone who swaps one casualty for another on every line usually leaves
        it behind. Any of the map's price lists may apply. The score decides nothing in the game, and a group may play
        with other prices, so a difference is for a person to judge. It needs the map.
    """,
)


@SCORE.on(Engagement)
def add_up(fight: Engagement, game: Table, check: Check) -> Remarks:
    results = fight.of(Result) if game.log_at(fight.opening).drops_lines else []
    if len(results) != 1 or results[0].score is None or not fight.of(Casualties):
        return
    board, result, log = game.board, results[0], log_of(fight, game)
    if board is None or "money" in board.unmodelled:
        check.not_checked(board.unmodelled["money"] if board else NO_MAP)
        return
    scores = None if log.obscured else _possible_scores(log, board)
    if scores is not None and result.score not in scores and not observed_options(game).breaks_off(fight.events[-1]):
        due = scores[0] if len(scores) == 1 else f"{scores[0]} to {scores[-1]}"
        message = f"the score in {log.territory} is given as {result.score}, but its casualties come to {due}"
        help = "ask for the save, and audit it together with this summary"
        yield Query(pointing(result, "score"), message, help)


def _possible_scores(log: FightLog, board: Board) -> range | None:
    """None if a casualty has no price."""
    # The engine leaves out the losses of a power that is not allied to the one which leads its side.
    leaders = {log.opening.attacker, *(volley.player for volley in log.dice)}
    least = most = 0
    for line in log.all(Casualties):
        sign = 1 if log.side_of(line.player) == "defender" else -1
        counts = board.edition.fixed_alliances or line.player in leaders
        for name, number in line.units.items():
            worth = [sign * number * prices[name] for prices in board.price_lists.values() if name in prices]
            if not worth:
                return None
            worth += [] if counts else [0]
            least, most = least + min(worth), most + max(worth)
    return range(least, most + 1)
