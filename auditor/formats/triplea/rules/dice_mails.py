"""The dice server's mails, against the dice in the turn."""

from collections.abc import Sequence

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.events import Located, Roll
from auditor.core.evidence import Differences
from auditor.core.ledger import beyond, contested
from auditor.core.record import Replay
from auditor.core.remarks import Breach, Missing, Notice, Query, Remark, Remarks
from auditor.core.rules import Rule
from auditor.core.wording import counted
from auditor.dice.throws import Throw, throw
from auditor.formats.triplea.dice_mails import DiceMail
from auditor.formats.triplea.facts import DICE_MAILS
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.rules.mail_matching import Matching, Pair, match
from auditor.formats.triplea.save.parts import Part


def _rule(name: str, summary: str, explanation: str, checked_by: Rule | None = None) -> Rule:
    return TRIPLEA.rule(
        f"triplea/{name}",
        source="dice server",
        summary=summary,
        explanation=explanation,
        checked_by=checked_by,
    )


MATCHED = _rule(
    "dice-mail-matched",
    "the rolls that the dice server's mails confirm are listed",
    """
    Give MARTI's mails, as .eml files or a mailbox, beside the turn. The old server's are matched by their subject and
    the new server's by their order. A save has the faces to compare; a summary has only the number of dice and of hits.

    Signatures are not checked and no link is followed, so use the mails that you received yourself. A verification
    link is shown unless it holds a player's address. Rolls that a judge has ruled void are left out, with their mails.
    """,
)
DIFFERS = _rule(
    "dice-mail-differs",
    "the dice in the turn are those that the server sent",
    """
    A roll's mail shows other dice than the turn, and no mail shows the turn's. This is a violation where the turn gives
    the faces or hit numbers and the mail is surely that roll's: by its subject, or by its place among mails that match.
    Otherwise it is a ruling, as is a mail whose text and link show different dice.
    """,
    MATCHED,
)
SURPLUS = _rule(
    "dice-mail-surplus",
    "each roll is made once",
    """
    There are two mails for one roll, or a mail for no roll. Reloading to roll again leaves this trace, but so do tests,
    crashes, retries and another game played at the same time, so a person must judge.
    """,
    MATCHED,
)
MISSING = _rule(
    "dice-mail-missing",
    "each roll has its mail",
    """
    Mails often go astray, so a roll without one is unverified, not disproved. If none matches at all, the game may have
    fallen back on the player's own dice. With no mails at all, the dice are listed as not checked.
    """,
    MATCHED,
)


@MATCHED.on(TripleARecord, needs=[DICE_MAILS])
def reconcile(record: TripleARecord, replay: Replay, check: Check) -> Remarks:
    mails = [mail for mail in record.dice_mails if mail.faces]
    yield from _against_their_links(mails)
    throws = [throw(event, replay.hit_numbers.get(event)) for event in record.events if isinstance(event, Roll)]
    throws = [each for each in throws if each.dice]  # a roll of no dice sends no mail
    audited = {each.roll for each in throws if not record.is_accepted(each.roll)}
    found = match(throws, mails, audited)
    valid = {roll for roll in audited if not record.terms.voids(roll)}
    used = {pair.throw.roll: pair.mail for pair in found.matched}
    yield from (_differs(pair) for pair in found.different if pair.throw.roll in valid)
    yield from (_repeated(pair, used.get(pair.throw.roll)) for pair in found.repeated if pair.throw.roll in valid)
    if found.left_over:
        yield _left_over(found.left_over)
    yield from _totals(found, [each for each in throws if each.roll in valid])
    reason = "the mails' signatures are not checked, so trust only those that you received yourself"
    check.not_checked(beyond("the mails' signatures", reason, "trust only mails that you received yourself"))


def _against_their_links(mails: Sequence[DiceMail]) -> Remarks:
    for mail in mails:
        if mail.link_faces not in (None, mail.faces):
            message = f"this mail shows {_faces(mail.faces)}, but its own link holds {_faces(mail.link_faces or ())}"
            yield Query(Located(file=mail.file), message, "compare it with the other player's copy", rule=DIFFERS)


def _differs(pair: Pair) -> Remark:
    (roll, dice, _, odds), mail = pair.throw, pair.mail
    turn = _faces(roll.faces) if roll.faces else f"{counted(roll.hits or 0, 'hit')} from {counted(dice, 'die', 'dice')}"
    is_exact = (roll.faces and roll.sides_known) or (odds and odds.exact)
    doubts = [
        None if pair.certain else contested("the mail may be of another roll"),
        None if is_exact else contested("the turn gives neither the bare faces nor the hit numbers"),
    ]
    message = f"{_name(roll)}: the turn has {turn}, but the server sent {_faces(mail.faces)}"
    help = "if the roll was made twice, ask for the other mail"
    return Breach(roll, message, help, rule=DIFFERS, rests_on=[Part.DICE.fact, *doubts], evidence=_table([mail]))


def _repeated(pair: Pair, used: DiceMail | None) -> Remark:
    mails = [pair.mail]
    choice = "the turn used the other"
    if used:
        mails.append(used)
        if used.time and pair.mail.time and used.time != pair.mail.time:
            mails.sort(key=lambda mail: mail.time.timestamp() if mail.time else 0)
            choice = f"the turn used the {'later' if mails[1] is used else 'earlier'}"
    if not pair.throw.roll.faces:
        choice = "only the save can show which the turn used"
    both = " and ".join(f"{_faces(mail.faces)} at {_time(mail)}" for mail in mails)
    message = f"{_name(pair.throw.roll)}: {'' if pair.certain else 'perhaps '}two mails for one roll, {both}; {choice}"
    help = "ask for an explanation: a crash or a retry does this too"
    return Query(pair.throw.roll, message, help, rule=SURPLUS, rests_on=[Part.DICE.fact], evidence=_table(mails))


def _left_over(mails: Sequence[DiceMail]) -> Remark:
    message = f"{counted(len(mails), 'mail is', 'mails are')} left over, for no roll in these files"
    help = "ask for an explanation: it may be a test, another turn or game, or a battle that was started again"
    at = Located(file=mails[0].file)
    return Query(at, message, help, rule=SURPLUS, rests_on=[Part.DICE.fact], evidence=_table(mails))


def _totals(found: Matching, throws: Sequence[Throw]) -> Remarks:
    used, lacking = {pair.throw.roll: pair.mail for pair in found.matched}, {each.roll for each in found.missing}
    matched = [each.roll for each in throws if each.roll in used]
    missing = [each.roll for each in throws if each.roll in lacking]
    rolls = counted(len(throws), "roll")
    if matched:
        how = "" if all(roll.faces for roll in matched) else " in dice and hits (the save would show the faces)"
        verb = "matches its mail" if len(matched) == 1 else "match their mails"
        message = f"{len(matched)} of {rolls} {verb}{how}; signatures are not checked"
        table = _table([used[roll] for roll in matched], [_name(roll) for roll in matched])
        yield Notice(Located(file=matched[-1].file), message, evidence=table)
    if missing:
        message = (
            f"{len(missing)} of {rolls} {'has' if len(missing) == 1 else 'have'} no mail: unverified, not disproved"
        )
        if not (found.matched or found.different):
            message = f"no mail matches any of the {rolls}: perhaps local dice were used"
        rows = tuple((str(roll.round or ""), _name(roll)) for roll in missing)
        help = "look in the spam folder, or ask the other player for their copies"
        table = Differences(headings=("Round", "Roll with no mail"), rows=rows)
        yield Missing(missing[0], message, help, rule=MISSING, evidence=table)


def _table(mails: Sequence[DiceMail], purposes: Sequence[str] = ()) -> Differences:
    purposes = purposes or [mail.subject or "" for mail in mails]
    rows = tuple(
        (mail.file, _time(mail), _faces(mail.faces), purpose, _link(mail))
        for mail, purpose in zip(mails, purposes, strict=True)
    )
    return Differences(headings=("Mail", "Time", "Dice", "For", "Verification link"), rows=rows)


def _link(mail: DiceMail) -> str:
    if mail.link is None:
        return "see the mail"
    return f"{mail.link} (not one of TripleA's own servers)" if mail.foreign_link else mail.link


def _name(roll: Roll) -> str:
    return roll.description or f"a roll by {roll.player or 'an unknown player'}"


def _faces(faces: Sequence[int]) -> str:
    return ",".join(map(str, faces))


def _time(mail: DiceMail) -> str:
    return mail.time.strftime("%Y-%m-%d %H:%M:%S %Z") if mail.time else "an unknown time"
