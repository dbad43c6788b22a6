"""The dice server's mails, against the dice in the turn."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from auditor.catalog import TRIPLEA
from auditor.core.engine import Check
from auditor.core.events import Located, Roll
from auditor.core.evidence import Differences
from auditor.core.findings import Finding, Verdict, input_finding
from auditor.core.record import Replay
from auditor.core.rules import Rule
from auditor.core.wording import counted
from auditor.formats.triplea.record import TripleARecord

if TYPE_CHECKING:
    from auditor.dice.throws import Throw
    from auditor.formats.triplea.dice_mails import DiceMail
    from auditor.formats.triplea.rules.mail_matching import Matching, Pair


def _rule(name: str, summary: str, explanation: str, checked_by: Rule | None = None) -> Rule:
    return TRIPLEA.rule(
        f"triplea/{name}",
        source="dice server",
        summary=summary,
        explanation=explanation,
        has_examples=False,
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
    fallen back on the player's own dice. Nothing is said unless some mails are given.
    """,
    MATCHED,
)


@MATCHED.on(TripleARecord)
def reconcile(record: TripleARecord, replay: Replay, check: Check) -> Iterator[Finding]:
    if not record.dice_mails:
        return
    from auditor.dice.throws import throw
    from auditor.formats.triplea.dice_mails import read_mails
    from auditor.formats.triplea.rules.mail_matching import match

    mails = read_mails(record.dice_mails)
    yield from _damaged(mails, check.under(DIFFERS))
    throws = [throw(event, replay.hit_numbers.get(event)) for event in record.events if isinstance(event, Roll)]
    throws = [each for each in throws if each.dice]  # a roll of no dice sends no mail
    audited = {each.roll for each in throws if record.review(check.notice(each.roll, ""))}
    found = match(throws, [mail for mail in mails if mail.faces], audited)
    standing = {roll for roll in audited if not record.terms.voids(roll)}
    used = {pair.throw.roll: pair.mail for pair in found.matched}
    for pair in found.different:
        if pair.throw.roll in standing:
            yield _differs(pair, check.under(DIFFERS))
    for pair in found.repeated:
        if pair.throw.roll in standing:
            yield _repeated(pair, used.get(pair.throw.roll), check.under(SURPLUS))
    if found.left_over:
        yield _left_over(found.left_over, check.under(SURPLUS))
    yield from _totals(found, [each for each in throws if each.roll in standing], check)
    check.not_checked("the mails' signatures are not checked, so trust only those that you received yourself")


def _damaged(mails: Sequence["DiceMail"], check: Check) -> Iterator[Finding]:
    for mail in mails:
        at = Located(file=mail.file)
        if not mail.faces:
            message = "the dice in this dice-server mail cannot be read"
            yield input_finding("unreadable-file", Verdict.ERROR, at.where(), message, "save the mail again, as .eml")
        elif mail.link_faces not in (None, mail.faces):
            message = f"this mail shows {_faces(mail.faces)}, but its own link holds {_faces(mail.link_faces or ())}"
            yield check.ruling(at, message, help="compare it with the other player's copy")


def _differs(pair: "Pair", check: Check) -> Finding:
    (roll, dice, _, odds), mail = pair.throw, pair.mail
    turn = _faces(roll.faces) if roll.faces else f"{counted(roll.hits or 0, 'hit')} from {counted(dice, 'die', 'dice')}"
    message = f"{_name(roll)}: the turn has {turn}, but the server sent {_faces(mail.faces)}"
    proven = pair.certain and bool((roll.faces and roll.sides_known) or (odds and odds.exact))
    doubt = "" if pair.certain else "the mail may be of another roll; "
    help = f"{doubt}if the roll was made twice, ask for the other mail"
    return check.finding(
        Verdict.VIOLATION if proven else Verdict.RULING, roll, message, help=help, evidence=_table([mail])
    )


def _repeated(pair: "Pair", used: "DiceMail | None", check: Check) -> Finding:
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
    return check.ruling(pair.throw.roll, message, help=help, evidence=_table(mails))


def _left_over(mails: Sequence["DiceMail"], check: Check) -> Finding:
    message = f"{counted(len(mails), 'mail is', 'mails are')} left over, for no roll in these files"
    help = "ask for an explanation: it may be a test, another turn or game, or a battle that was started again"
    return check.ruling(Located(file=mails[0].file), message, help=help, evidence=_table(mails))


def _totals(found: "Matching", throws: Sequence["Throw"], check: Check) -> Iterator[Finding]:
    used, lacking = {pair.throw.roll: pair.mail for pair in found.matched}, {each.roll for each in found.missing}
    matched = [each.roll for each in throws if each.roll in used]
    missing = [each.roll for each in throws if each.roll in lacking]
    rolls = counted(len(throws), "roll")
    if matched:
        how = "" if all(roll.faces for roll in matched) else " in dice and hits (the save would show the faces)"
        verb = "matches its mail" if len(matched) == 1 else "match their mails"
        message = f"{len(matched)} of {rolls} {verb}{how}; signatures are not checked"
        table = _table([used[roll] for roll in matched], [_name(roll) for roll in matched])
        yield check.notice(Located(file=matched[-1].file), message, evidence=table)
    if missing:
        message = (
            f"{len(missing)} of {rolls} {'has' if len(missing) == 1 else 'have'} no mail: unverified, not disproved"
        )
        if not (found.matched or found.different):
            message = f"no mail matches any of the {rolls}: perhaps local dice were used"
        rows = tuple((str(roll.round or ""), _name(roll)) for roll in missing)
        help = "look in the spam folder, or ask the other player for their copies"
        table = Differences(headings=("Round", "Roll with no mail"), rows=rows)
        yield check.under(MISSING).unverified(missing[0], message, help=help, evidence=table)


def _table(mails: Sequence["DiceMail"], purposes: Sequence[str] = ()) -> Differences:
    purposes = purposes or [mail.subject or "" for mail in mails]
    rows = tuple(
        (mail.file, _time(mail), _faces(mail.faces), purpose, _link(mail))
        for mail, purpose in zip(mails, purposes, strict=True)
    )
    return Differences(headings=("Mail", "Time", "Dice", "For", "Verification link"), rows=rows)


def _link(mail: "DiceMail") -> str:
    if mail.link is None:
        return "see the mail"
    return f"{mail.link} (not one of TripleA's own servers)" if mail.foreign_link else mail.link


def _name(roll: Roll) -> str:
    return roll.description or f"a roll by {roll.player or 'an unknown player'}"


def _faces(faces: Sequence[int]) -> str:
    return ",".join(map(str, faces))


def _time(mail: "DiceMail") -> str:
    return mail.time.strftime("%Y-%m-%d %H:%M:%S %Z") if mail.time else "an unknown time"
