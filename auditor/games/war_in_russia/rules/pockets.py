"""House rule 11: units that are cut off must be destroyed in time."""

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.facts import ARRIVALS, FATE, FIRST_SIDE
from auditor.games.war_in_russia.replay.pockets import DEADLINE, DISTANCE, HQS_ARE_FRIENDS, TURNS, ClockStopped
from auditor.games.war_in_russia.replay.state import State
from auditor.kit import Breach, Check, Missing, Notice, Remarks

POCKETS = HOUSE_RULES.rule(
    "wir/pocket-deadline",
    source="house rule 11",
    summary="a unit that is reported cut off must be destroyed by the enemy within {turns:# turn|# turns}",
    explanation="""
        `reported cut off` is taken on the owner's word, unless a friend that is not itself cut off is stated within
        {distance} hexes, then or at the end of a later turn. The duty falls on the other player, at the end of his
        second turn after the notice. A repeated notice does not restart the clock, and air supply and failed attacks
        change nothing.
    """,
    settings=[TURNS, DEADLINE, DISTANCE, HQS_ARE_FRIENDS],
)


@POCKETS.on(ClockStopped, needs=[FATE, FIRST_SIDE])
def judge_pocket(stop: ClockStopped, game: State, check: Check) -> Remarks:
    pocket, outcome = stop
    unit, notice = pocket.unit, pocket.notice
    number, side = game.turn_at(pocket.due)
    if outcome == "overdue":
        reported = f"{unit.name} was reported cut off in turn {notice.round}"
        message = f"{reported}, and is not destroyed by the end of this turn"
        help = f"destroy it; if that was done, add `{unit.name}: destroyed`, or `relieved` if it is back in supply"
        rests_on = [pocket.perhaps_void, FATE.of(unit), ARRIVALS.of(side.enemy), *pocket.neighbours]
        yield Breach(game.current.line, message, help, rests_on=rests_on)
    elif outcome == "its turn is not logged":
        message = f"{unit.name} had to be destroyed by the end of {side} turn {number}, which is not given"
        yield Missing(notice, message, "give that turn's log too")
    elif outcome == "the log ends":
        message = f"{unit.name} is cut off, and must be destroyed by the end of {side} turn {number}"
        yield Notice(notice, message, f"log `{unit.name}: destroyed` when it is")
    else:
        near = f"a friend is within {check[DISTANCE]} hexes of it"
        check.not_checked(f"no duty to destroy {unit.name} is counted, as {near}")
