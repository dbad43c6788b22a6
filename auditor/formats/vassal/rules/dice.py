"""Dice that were taken back, and dice that were only typed."""

from collections.abc import Sequence

from auditor.catalog import VASSAL
from auditor.core.check import Check
from auditor.core.evidence import Differences
from auditor.core.ledger import beyond
from auditor.core.record import Replay
from auditor.core.remarks import Notice, Query, Remarks
from auditor.core.wording import listed
from auditor.formats.vassal import chat
from auditor.formats.vassal.events import ButtonRoll, Chat, Undo
from auditor.formats.vassal.record import TakeBack, VassalRecord

UNDO_AFTER_ROLL = VASSAL.rule(
    "vassal/undo-after-roll",
    source="fair play",
    summary="nothing is taken back once dice have been seen",
    explanation="""
    VASSAL keeps an undone step in the log. This rule reports a roll that was undone, with the roll that took its
    place, and a move that was made before a roll and taken back after it. Most undos are innocent, such as a click on
    the wrong button, so a person must judge. A move that is made and undone with no roll in between is not reported,
    nor is stepping back and forth through the opponent's log.

    A player who closes the log and records the turn again leaves no trace, and a log can be edited. Where that
    matters, use a dice server that mails both players.
    """,
)
TYPED_ROLL = VASSAL.rule(
    "vassal/typed-roll",
    source="fair play",
    summary="a roll that is typed into the chat is no roll",
    explanation="""
    A player can type a line that looks like a dice button's report. VASSAL puts the player's name in front of it, which
    is easy to miss. Such a line is never counted as a roll. It may well be a quotation, so this is only a notice.
    """,
)


@UNDO_AFTER_ROLL.on(VassalRecord)
def find_take_backs(record: VassalRecord, replay: Replay, check: Check) -> Remarks:
    reason = "a log cannot prove that the dice were rolled only once: recording the turn again leaves no trace"
    check.not_checked(beyond("whether the turn was recorded only once", reason))
    rerolls = _rerolls(record) if record.take_backs else {}
    for take_back in record.take_backs:
        again = rerolls.get(take_back.at, [])
        rows = [("undone" if take_back.rolls_undone else "seen", roll) for roll in take_back.rolls]
        rows += [("rolled afterwards", roll) for roll in again]
        table = tuple((fate, str(roll.event), roll.description or "", _result(roll)) for fate, roll in rows)
        yield Query(
            take_back.at,
            _message(take_back, again),
            player=take_back.at.player or take_back.rolls[0].player,
            help="most undos are slips: ask why, and agree on what stands",
            evidence=Differences(headings=("Roll", "Step", "Dice", "Result"), rows=table),
        )


@TYPED_ROLL.on(Chat)
def find_imitations(remark: Chat, replay: Replay, check: Check) -> Remarks:
    if chat.imitates_dice(remark.text):
        message = f"{remark.player or 'a player'} typed a line that looks like a roll; it is not counted as one"
        yield Notice(remark, message, help="roll with the module's dice button")


def _rerolls(record: VassalRecord) -> dict[Undo, list[ButtonRoll]]:
    """For each undo, the same player's next rolls in that file, as many as were undone."""
    take_backs = {take_back.at: take_back for take_back in record.take_backs if take_back.rolls_undone}
    found: dict[Undo, list[ButtonRoll]] = {undo: [] for undo in take_backs}
    waiting: dict[tuple[str, str | None], list[Undo]] = {}
    for event in record.events:
        if isinstance(event, Undo) and event in take_backs:
            for roll in take_backs[event].rolls:
                waiting.setdefault((event.file, roll.player), []).append(event)
        elif isinstance(event, ButtonRoll) and (undos := waiting.get((event.file, event.player))):
            found[undos.pop()].append(event)
    return found


def _message(take_back: TakeBack, again: Sequence[ButtonRoll]) -> str:
    moves = listed(f"'{move}'" for move in take_back.moves)
    if not take_back.rolls_undone:
        return f"{moves} was taken back after the roll of {rolls_text(take_back.rolls)} had been seen"
    message = f"{take_back.rolls[0].player or 'a player'} rolled {rolls_text(take_back.rolls)}, which was undone"
    if moves:
        message += f" together with {moves}"
    return f"{message}, and then rolled {rolls_text(again)}" if again else f"{message}, and did not roll again"


def rolls_text(rolls: Sequence[ButtonRoll]) -> str:
    return listed(f"{_result(roll)} ({roll.description or 'dice'}, step {roll.event})" for roll in rolls)


def _result(roll: ButtonRoll) -> str:
    return ",".join(map(str, roll.faces or [roll.total]))
