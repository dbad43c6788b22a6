"""Pairs a dice server's mails with the rolls in a history."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from difflib import SequenceMatcher
from typing import NamedTuple

from auditor.core.sources import name_key
from auditor.dice.throws import Throw
from auditor.formats.triplea.dice_mails import DiceMail

_BATTLE_ROLL = " roll dice for "
_SHORTEST_CUT = 30  # the old server cuts a long subject short; a shorter one than this is whole
_ONE_TURN = timedelta(days=3)


class Pair(NamedTuple):
    throw: Throw
    mail: DiceMail
    certain: bool = True  # that the mail is of this roll


@dataclass
class Matching:
    matched: list[Pair] = field(default_factory=list)
    different: list[Pair] = field(default_factory=list)
    repeated: list[Pair] = field(default_factory=list)  # further mails for a roll that is matched
    left_over: list[DiceMail] = field(default_factory=list)
    missing: list[Throw] = field(default_factory=list)


def match(throws: Sequence[Throw], mails: Sequence[DiceMail], audited: Collection[object]) -> Matching:
    """Both are oldest first. `audited` holds the rolls that come after any accepted save."""
    result = Matching()
    named = _by_subject(throws, mails, result)
    paired = {pair.throw.roll for pair in (*result.matched, *result.different)}
    rest = [mail for mail in mails if mail not in named]
    result.left_over += [mail for mail in rest if _names_another_roll(mail)]
    unnamed = [mail for mail in rest if not _names_another_roll(mail)]
    _by_order([each for each in throws if each.roll not in paired], unnamed, audited, result)
    return result


def agrees(throw: Throw, mail: DiceMail) -> bool:
    """Whether the mail's dice are the roll's or, where the history has no faces, could have given its hits."""
    roll = throw.roll
    if roll.faces and roll.sides_known:
        return sorted(roll.faces) == sorted(mail.faces)
    if len(mail.faces) != throw.dice:
        return False
    if throw.odds and throw.odds.exact and len(throw.odds.chances) == throw.dice:
        strengths = sorted(round(chance * roll.sides) for chance in throw.odds.chances)
        fewest = throw.dice - _most_pairs(strengths, sorted(mail.faces), gap=1)
        return fewest <= throw.odds.hits <= _most_pairs(sorted(mail.faces), strengths, gap=0)
    if roll.hits is None or roll.faces or roll.phase == "research":
        return True
    # Whatever the hit numbers, a 1 hits and the highest face misses. Low Luck's one die comes with any number more.
    most = roll.hits if throw.dice == 1 else sum(face < roll.sides for face in mail.faces)
    return (1 in mail.faces) <= roll.hits <= most


def _most_pairs(low: Sequence[int], high: Sequence[int], *, gap: int) -> int:
    """How many of `low` can each be given one of `high` that is at least `gap` greater. Both are sorted."""
    pairs = 0
    for value in high:
        pairs += pairs < len(low) and value >= low[pairs] + gap
    return pairs


def _by_subject(throws: Sequence[Throw], mails: Sequence[DiceMail], result: Matching) -> set[DiceMail]:
    """The old server's subject is the roll's line in the history. Returns the mails that name a roll."""
    rolls: dict[str, list[Throw]] = defaultdict(list)
    for each in throws:
        rolls[name_key(each.roll.description or "")].append(each)
    lines = sorted(rolls)
    groups: dict[tuple[str, ...], list[DiceMail]] = defaultdict(list)
    for mail in mails:
        if named := _lines_named(mail, lines):
            groups[named].append(mail)
    taken: set[object] = set()
    doubtful = []
    for named, group in groups.items():
        candidates = [each for line in named for each in rolls[line] if each.roll not in taken]
        matched, different, repeated = _pair_off(candidates, group)
        taken.update(pair.throw.roll for pair in (*matched, *different))
        result.matched += matched
        result.repeated += repeated
        doubtful += different
        used = {pair.mail for pair in (*matched, *different, *repeated)}
        result.left_over += [mail for mail in group if mail not in used]
    result.different += [pair._replace(certain=_is_of_this_turn(pair, result.matched)) for pair in doubtful]
    return {mail for group in groups.values() for mail in group}


def _lines_named(mail: DiceMail, lines: Sequence[str]) -> tuple[str, ...]:
    subject = name_key(mail.subject or "")
    for colon in re.finditer(":", subject):  # the game's id may hold colons too
        said = subject[colon.end() :].strip()
        first, last = bisect_left(lines, said), bisect_left(lines, said + "\U0010ffff")
        if said and first < last and lines[first] == said:
            return (said,)
        if first < last and len(said) >= _SHORTEST_CUT and not re.search(r", round \d+$", said):
            return tuple(lines[first:last])
    return ()


def _pair_off(throws: Sequence[Throw], mails: Sequence[DiceMail]) -> tuple[list[Pair], list[Pair], list[Pair]]:
    """Among rolls and mails with one description: the matches, the mismatches and the repeats. The latest go first."""
    spare = list(mails)
    matched: list[Pair] = []
    latest_unmatched = []
    for each in reversed(throws):
        mail = next((mail for mail in reversed(spare) if agrees(each, mail)), None)
        if mail:
            spare.remove(mail)
            matched.append(Pair(each, mail))
        elif not matched:
            latest_unmatched.append(each)
    # A spare mail from before a match is best explained as a repeat, even if an earlier turn had a like roll.
    last_used = max((mails.index(pair.mail) for pair in matched), default=-1)
    later = reversed(mails[last_used + 1 :])
    different = [Pair(each, mail) for each, mail in zip(latest_unmatched, later, strict=False)]
    repeats = spare[: len(spare) - len(different)] if matched else []
    return matched, different, [Pair(matched[0].throw, mail) for mail in repeats]


def _is_of_this_turn(pair: Pair, matched: Sequence[Pair]) -> bool:
    """A like roll in another turn, or in another game, has the same subject."""
    mail, roll = pair.mail, pair.throw.roll
    if not name_key(mail.subject or "").endswith(name_key(roll.description or "")):
        return False
    others = [each.mail for each in matched if each.throw.roll.round == roll.round]
    same_game = [each for each in others if _game(each) == _game(mail)]
    near = (not (each.time and mail.time) or abs(each.time - mail.time) <= _ONE_TURN for each in same_game)
    return any(near) if others else not matched


def _game(mail: DiceMail) -> str:
    return (mail.subject or "").rpartition(":")[0]


def _names_another_roll(mail: DiceMail) -> bool:
    subject = mail.subject or ""
    return _BATTLE_ROLL in subject or subject.rpartition(":")[2].strip() == "Test"


def _by_order(throws: list[Throw], mails: list[DiceMail], audited: Collection[object], result: Matching) -> None:
    """Line the two up by their faces where the history has them, and otherwise by the number of dice."""
    by_faces = sum(bool(each.roll.faces) for each in throws) * 2 > len(throws)
    # Backwards, so that where all is equal the mails go to the latest rolls, and a roll to its latest mail.
    throws, mails = throws[::-1], mails[::-1]
    ours = [tuple(sorted(each.roll.faces or ())) if by_faces else (each.dice,) for each in throws]
    theirs = [tuple(sorted(mail.faces)) if by_faces else (len(mail.faces),) for mail in mails]
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    anchored = any(tag == "equal" for tag, *_ in blocks)
    for tag, first, last, start, end in blocks:
        some, block = throws[first:last], mails[start:end]
        if tag != "equal":
            result.missing += [each for each in some if each.roll not in audited]
            some = [each for each in some if each.roll in audited]
        if anchored and [each.dice for each in some] == [len(mail.faces) for mail in block]:
            for each, mail in zip(some, block, strict=True):
                pair = Pair(each, mail, certain=by_faces and mail.subject is None)
                (result.matched if agrees(each, mail) else result.different).append(pair)
        else:
            result.missing += some
            neighbours = [] if some else throws[max(first - 1, 0) : first + 1]
            for mail in block:
                like = next((each for each in neighbours if anchored and each.dice == len(mail.faces)), None)
                if like:
                    result.repeated.append(Pair(like, mail, certain=False))
                else:
                    result.left_over.append(mail)
