"""Dice that fair ones would hardly ever match."""

from auditor.catalog import DICE
from auditor.core.check import Check
from auditor.core.events import Located, Roll
from auditor.core.ledger import beyond
from auditor.core.record import Record, Replay
from auditor.core.remarks import Query, Remarks
from auditor.core.settings import Setting
from auditor.core.wording import counted


def _strict_enough(odds: int) -> int:
    if odds < 1000:
        raise ValueError("it must be at least 1000, or honest players would be questioned too often")
    return odds


ONE_IN = Setting(
    "one_in", 10000, "Luck is reported if it is rarer than 1 fair game in this many.", parse=_strict_enough
)
UNLIKELY = DICE.rule(
    "dice/unlikely",
    source="fair play",
    summary="a player's dice look like fair dice",
    explanation="""
    Each player's dice, over all the files given, get up to three exact tests: hits against expected hits, the average
    face, and the face that came up most unevenly. The chance of each result is multiplied by the number of tests made
    on all the players, since the more one looks, the more one finds. The limit leaves room for a game to be audited
    again after every turn and still be questioned less than 1 time in 1,000.

    Luck is never proof, so this is never a violation. Bad luck counts like good luck, since the opponent often rolls
    for the defender. A mild bias needs hundreds of dice to show. Rolls that a judge has ruled void are left out.
    """,
    settings=[ONE_IN],
)


@UNLIKELY.on(Record)
def weigh_luck(record: Record, replay: Replay, check: Check) -> Remarks:
    if not any(isinstance(event, Roll) for event in record.events):
        return
    from auditor.dice.chances import in_words
    from auditor.dice.suspicion import suspicions
    from auditor.dice.throws import throws

    counted_throws = throws(record, replay)
    weighed = sum(bool(each.odds or (each.faces and each.roll.sides_known)) for each in counted_throws)
    if 2 * weighed < len(counted_throws):
        reason = "for most rolls the files give neither the hit numbers nor the faces of a known kind of die"
        unknown_kind = beyond("luck with dice of an unknown kind", reason)
        check.not_checked(reason if record.game else unknown_kind, "give each roll's faces, or add a save")
    for suspicion in suspicions(counted_throws):
        if suspicion.chance * check[ONE_IN] < 1:
            yield Query(
                Located(**suspicion.last.roll.where()),  # with no territory, as it is about all of his dice
                f"{suspicion.player} rolled {suspicion.oddity.what}; allowing for {counted(suspicion.tests, 'test')}, "
                f"fair dice do something as odd in {in_words(suspicion.chance)}",
                help="luck is never proof: `auditor dice` has the figures, and a dice server's mails can settle it",
            )
