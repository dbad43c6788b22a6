"""House rule 1: when a turn may be saved."""

from collections.abc import Iterator

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.events import Save
from auditor.games.war_in_russia.rules import accuse, ask_once, other_reading
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import TurnEnd
from auditor.kit import Check, Finding, Setting

EARLY_SAVES = Setting(
    "early_saves",
    "violation",
    "Whether a save before combat is a fault in itself, or only if it is the turn's last and so the one sent.",
    choices=("violation", "allowed if not sent"),
)
SAVING = HOUSE_RULES.rule(
    "wir/save-after-combat",
    source="house rule 1",
    summary="a turn is saved only after its combat phase",
    explanation="""
        Any `save` before `combat` breaks the rule, even if another follows. A turn with no `save` is unverified. The
        log is its writer's word, so this cannot rule out reloading.
    """,
    settings=[EARLY_SAVES],
)


@SAVING.on(Save)
def note_early_save(save: Save, game: State, check: Check) -> Iterator[Finding]:
    if not game.current.fought:
        check.notes(list[Save]).append(save)
    yield from ()


@SAVING.on(TurnEnd)
def judge_saves(end: TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    turn, early = end.turn, check.notes(list[Save])
    saved_again = turn.saves > len(early)
    if check[EARLY_SAVES] == "violation" or not saved_again:
        help = "run the combat phase first, and then save"
        help += other_reading(EARLY_SAVES, "allowed if not sent") if saved_again else ""
        for save in early if check[EARLY_SAVES] == "violation" else early[-1:]:
            message = f"the {turn.side} player saves before the combat phase"
            yield accuse(check, save, message, unless=game.doubts.on(Topic.COMBAT), help=help)
    early.clear()
    if not turn.saves:
        message = f"the log does not say when {turn.side} turn {turn.number} was saved"
        yield from ask_once(check, "save", turn.line, message, help="end each turn with the lines `combat` and `save`")
