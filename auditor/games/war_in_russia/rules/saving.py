"""House rule 1: when a turn may be saved."""

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.events import Combat
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.turns import Replayed, TurnEnd
from auditor.games.war_in_russia.rules import other_reading
from auditor.kit import Breach, Check, Missing, Query, Remarks, Setting

EARLY_SAVES = Setting(
    "early_saves",
    "violation",
    "Whether a save before combat is a fault in itself, or only if it is the turn's last and so the one sent.",
    choices=("violation", "allowed if not sent"),
    answers=("in itself", "only if it is the one sent"),
)
SAVING = HOUSE_RULES.rule(
    "wir/save-after-combat",
    source="house rule 1",
    summary="a turn is saved only after its combat phase",
    explanation="""
        Any `save` before `combat` breaks the rule, even if another follows. A turn with no `save` is unverified. A
        turn that is played twice, or has two combat phases, needs a ruling. The log is its writer's word, so this
        cannot rule out reloading.
    """,
    settings=[EARLY_SAVES],
)


@SAVING.on(TurnEnd)
def judge_saves(end: TurnEnd, game: State, check: Check) -> Remarks:
    turn, early = end.turn, end.turn.early_saves
    if check[EARLY_SAVES] == "allowed if not sent":
        early = [] if turn.is_saved else early[-1:]
    for save in early:
        help = "run the combat phase first, and then save"
        help += other_reading(EARLY_SAVES, "allowed if not sent") if turn.is_saved else ""
        yield Breach(save, f"the {turn.side} player saves before the combat phase", help)
    if not (turn.is_saved or turn.early_saves):
        message = f"the log does not say when {turn.side} turn {turn.number} was saved"
        yield Missing(turn.line, message, "end each turn with the lines `combat` and `save`", once="save")


@SAVING.on(Replayed)
def play_a_turn_once(again: Replayed, game: State, check: Check) -> Remarks:
    line, earlier = again
    turn = f"{earlier.side} turn {earlier.number}"
    if isinstance(line, Combat):
        message, help = f"{turn} has a second combat phase", "if a new turn began above this line, add its `turn` line"
    else:
        message = f"{turn} is played twice" if line.round == earlier.number else f"this turn goes back before {turn}"
        help = "give each turn once, under its own number; leave out a log that has been replaced"
    yield Query(line, message, help)
