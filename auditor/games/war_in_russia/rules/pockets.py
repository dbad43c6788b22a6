"""House rule 11: units that are cut off must be destroyed in time."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.events import CutOff, Relieved
from auditor.games.war_in_russia.maybe import Maybe
from auditor.games.war_in_russia.rules import accuse, what_to_add
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import TurnEnd
from auditor.games.war_in_russia.units import Unit
from auditor.kit import Check, Finding, Setting

TURNS = Setting("turns", 2, "Turns in which the unit must be destroyed.")
DEADLINE = Setting(
    "pocket_deadline",
    "own turns",
    "Whether those are the obliged player's turns after the notice, or whole game turns.",
    choices=("own turns", "game turns"),
)
DISTANCE = Setting("distance", 10, "A supplied friend this near means that the unit is not cut off.")
HQS_ARE_FRIENDS = Setting("hqs_count_as_friends", True, "Whether a supplied HQ counts as such a friend.")
POCKETS = HOUSE_RULES.rule(
    "wir/pocket-deadline",
    source="house rule 11",
    summary="a unit that is reported cut off must be destroyed by the enemy within 2 turns",
    explanation="""
        `reported cut off` is taken on the owner's word, unless a friend that is not itself cut off is stated within 10
        hexes, then or at the end of a later turn. The duty falls on the other player, at the end of his second turn
        after the notice. A repeated notice does not restart the clock, and air supply and failed attacks change
        nothing.
    """,
    settings=[TURNS, DEADLINE, DISTANCE, HQS_ARE_FRIENDS],
)


@dataclass
class _Pocket:
    notice: CutOff
    due: int  # the half-turn
    perhaps_near: Unit | None = None  # a friend that may have been close enough to void the notice


@dataclass
class _Pockets:
    running: dict[Unit, _Pocket] = field(default_factory=dict)
    overdue: set[Unit] = field(default_factory=set)  # reported once, and still open
    fighting_logged: bool = False


@POCKETS.on(CutOff)
def start_the_clock(notice: CutOff, game: State, check: Check) -> Iterator[Finding]:
    unit, turn, pockets = game.subject(notice), game.current, check.notes(_Pockets)
    obliged = (unit.side or turn.side).enemy
    if check[DEADLINE] == "own turns":
        due = game.half_turn(turn.number, turn.side) + 2 * check[TURNS] - (obliged is not turn.side)
    else:
        due = game.half_turn(turn.number + check[TURNS], obliged)
    if unit not in pockets.overdue:
        pockets.running.setdefault(unit, _Pocket(notice, due))
    yield from ()


@POCKETS.on(Relieved)
def stop_the_clock(news: Relieved, game: State, check: Check) -> Iterator[Finding]:
    unit, pockets, turn = game.subject(news), check.notes(_Pockets), game.current
    pockets.overdue.discard(unit)
    if (pocket := pockets.running.pop(unit, None)) and pocket.due < game.half_turn(turn.number, turn.side):
        yield _not_given(unit, pocket, game, check)


@POCKETS.on(TurnEnd)
def watch_the_clock(end: TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    pockets, turn = check.notes(_Pockets), end.turn
    now = game.half_turn(turn.number, turn.side)
    # A player who checks his orders before running them has not yet had his last chance.
    unfinished = end.is_last and pockets.fighting_logged and not (turn.fought or turn.saves)
    pockets.fighting_logged |= turn.fought
    for unit, pocket in list(pockets.running.items()):
        if pocket.due < now:
            yield _not_given(unit, pocket, game, check)
        elif unit.gone or _has_friend(unit, pocket, game, check):
            pass
        elif pocket.due == now and not unfinished:
            pockets.overdue.add(unit)
            yield _breach(unit, pocket, game, check)
        elif end.is_last:
            number, side = game.turn_at(pocket.due)
            message = f"{unit.name} is cut off, and must be destroyed by the end of {side} turn {number}"
            yield check.notice(pocket.notice, message, help=f"log `{unit.name}: destroyed` when it is")
        else:
            continue
        del pockets.running[unit]


def _has_friend(unit: Unit, pocket: _Pocket, game: State, check: Check) -> bool:
    spot = unit.hex or unit.expected
    near: dict[Unit, Maybe] = dict(game.field.near(spot, check[DISTANCE], unit.side)) if spot else {}
    for friend, close in near.items():
        if friend is unit or friend.cut_off or (friend.is_hq and not check[HQS_ARE_FRIENDS]):
            continue
        if close and unit.hex:
            check.not_checked(
                f"no duty to destroy {unit.name} is counted, as a friend is within {check[DISTANCE]} hexes of it"
            )
            return True
        pocket.perhaps_near = friend
    return False


def _breach(unit: Unit, pocket: _Pocket, game: State, check: Check) -> Finding:
    turn = game.current
    message = (
        f"{unit.name} was reported cut off in turn {pocket.notice.round}, and is not destroyed by the end of this turn"
    )
    if friend := pocket.perhaps_near:
        message += f", but {friend.name} may have been near enough to void that"
        return check.unverified(turn.line, message, help=what_to_add(friend, unit))
    doubts = game.doubts
    doubt = (
        doubts.on(Topic.FATE, unit) or doubts.on(Topic.TURN_ORDER) or turn.doubt or game.hidden_unit(turn.side.enemy)
    )
    help = f"destroy it; if that was done, add `{unit.name}: destroyed`, or `relieved` if it is back in supply"
    return accuse(check, turn.line, message, unless=doubt, help=help)


def _not_given(unit: Unit, pocket: _Pocket, game: State, check: Check) -> Finding:
    number, side = game.turn_at(pocket.due)
    message = f"{unit.name} had to be destroyed by the end of {side} turn {number}, which is not given"
    return check.unverified(pocket.notice, message, help="give that turn's log too")
