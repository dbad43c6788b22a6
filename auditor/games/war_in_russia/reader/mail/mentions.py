"""Ties to each mention what describes it: "41 Pz at 33,14 (1 Pz, 6 Pz)" is one phrase."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from auditor.games.war_in_russia.reader.mail.clauses import AIMED, GOING
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.troops import is_bare_count, is_division

_DENIABLE = (
    "TERRAIN",
    "WEATHER",
    "GROUP",
    "SORT",
    "TOPIC",
    "URALS",
    "AIR_GROUPS",
    "ACTIVE",
    "STOCK",
    "MODEL",
    "NOTICE",
)
_IN_A_LIST = ("COMMA", "AND")


def gathered(phrases: list[Phrase]) -> list[Phrase]:
    return _lists(_descriptions(_denials(phrases)))


def _denials(phrases: list[Phrase]) -> list[Phrase]:
    """Mark what each `not` denies. One that denies a name or a number may be a correction, which is not read."""
    is_denying = False
    for at, phrase in enumerate(phrases):
        is_denying = phrase.part == "denial" or (is_denying and phrase.kind not in ("FULL_STOP", "AND", "SO", "THEN"))
        if phrase.kind == "OR":
            if not (is_denying and phrases[at + 1 :]):
                raise phrase.unclear(f"with '{phrase.text}', it is not clear what was done; say only that")
            phrase.kind, phrases[at + 1].is_denied = "AND", True
        if phrase.part != "denial":
            continue
        rest = [each for each in phrases[at + 1 : at + 4] if each.kind not in ("PARTLY", "IT")]
        opens_run = not phrase.role and (at == 0 or phrases[at - 1].part == "joint")
        if opens_run and rest[1:] and rest[0].is_vague and rest[1].part == "verb":
            del rest[0]
        if not rest or not (rest[0].part in ("verb", "aside") or rest[0].kind in _DENIABLE or rest[0].role == "NEAR"):
            raise phrase.unclear(f"it is not clear what '{phrase.text}' denies; write only what was done")
        rest[0].is_denied = True
    return [phrase for phrase in phrases if phrase.part != "denial"]


def _descriptions(phrases: list[Phrase]) -> list[Phrase]:
    kept: list[Phrase] = []
    rest = phrases[::-1]
    has_plot = any(each.kind in ("PLOT", "NUMBER") for each in phrases)
    while rest:
        phrase = rest.pop()
        if phrase.says("^hold") and rest and rest[-1].kind == "TROOP":
            rest[-1].role = "WITH"
            continue
        if phrase.kind == "GROUP" and phrase.role == "WITH" and phrase.says("^inf") and not phrase.is_denied:
            phrase.kind, phrase.text = "TROOP", "an infantry division"  # at least
        if _says_nothing_new(phrase, kept, rest):
            continue
        gap = _joints_at_end(kept)
        before = kept[: len(kept) - len(gap)]
        is_list = phrase.kind == "TROOP" and all(each.kind in ("TROOP", "FULL_STOP", *_IN_A_LIST) for each in rest)
        links = {"COMMA", "COLON", "OPEN", "CLOSE", *(["FULL_STOP"] if is_list and rest[1:] else [])}
        holder = before[-1] if before and set(gap) <= links else None
        if holder and holder.kind == "TERRAIN" and (holder.role == "AT" or (holder.role and not has_plot)):
            holder = None  # "in the swamp at 32,35" gives the unit's hex
        is_subject = not any(each.part == "verb" for each in _last_sentence(before))
        if phrase.kind == "TROOP" and _opens_troops(phrase, holder, gap, rest, is_subject=is_subject):
            _take_troops(phrase, rest)
        if holder and (slot := _slot_for(phrase, holder, gap, rest, is_subject=is_subject)):
            setattr(holder, slot, phrase)
            del kept[len(before) :]
            if "OPEN" in gap and rest and rest[-1].kind == "CLOSE":
                rest.pop()
            elif "OPEN" in gap and holder.is_unit and [each.kind for each in rest[-2:]] == ["TROOP", "COMMA"]:
                rest[-1].kind = "OPEN"  # "(45,16; 4 rifle)" is two brackets in one
        else:
            kept.append(phrase)
    return kept


def _says_nothing_new(phrase: Phrase, kept: list[Phrase], rest: list[Phrase]) -> bool:
    """Whether a phrase is merged into its neighbours, or left out for repeating them."""
    last, following = kept[-1] if kept else None, [each.kind for each in rest[:-4:-1]]
    if phrase.says("^pocket") and following[::2] == ["OPEN", "CLOSE"] and rest[-2].is_unit:
        if last and last.kind == "CITY":  # "the Roslavl pocket (28th Army)"
            kept.pop()
        rest[-3:] = [rest[-2]]
        return True
    if phrase.kind == "NUMBER" and following[:1] == ["TROOP"] and not (rest[-1].role or rest[-1].number):
        rest[-1].text, rest[-1].role = f"{phrase.text} {rest[-1].text}", phrase.role  # "two tired German divisions"
        return True
    if phrase.kind == "OPEN" and last and _counts_divisions(last):
        inside = list(takewhile(lambda each: each.kind in ("NUMBERED", "TROOP", *_IN_A_LIST), reversed(rest)))
        if inside and [each.kind for each in rest[: -len(inside)][-1:]] == ["CLOSE"]:
            del rest[-len(inside) - 1 :]  # their names
            return True
    return phrase.is_vague and not phrase.role and last is not None and last.kind == "CITY"  # "the Minsk pocket"


def _counts_divisions(phrase: Phrase) -> bool:
    return phrase.kind in ("TROOP", "TROOPS") and phrase.says("div(?:ision)?s$")


def _joints_at_end(phrases: list[Phrase]) -> list[str]:
    joints = []
    for phrase in reversed(phrases):
        if phrase.part != "joint":
            break
        joints.append(phrase.kind)
    return joints


def _last_sentence(phrases: list[Phrase]) -> Iterator[Phrase]:
    for phrase in reversed(phrases):
        if phrase.kind in ("FULL_STOP", "COLON"):
            return
        yield phrase


def _slot_for(phrase: Phrase, holder: Phrase, gap: list[str], rest: list[Phrase], *, is_subject: bool) -> str | None:
    is_aside = phrase.role is None and (is_subject or gap in ([], ["OPEN"]))
    if (
        phrase.kind == "HEX"
        and not holder.hex
        and (holder.is_unit or holder.is_vague or holder.kind in ("CITY", "IT", "TERRAIN"))
    ):
        is_listed = (holder.kind in ("CITY", "TERRAIN") or is_division(holder)) and "COMMA" in gap
        return (
            "hex"
            if phrase.role == "AT" or (phrase.role == holder.role == "ON") or (is_aside and not is_listed)
            else None
        )
    if not holder.is_unit:
        return None
    if phrase.kind == "SORT" and not (phrase.role or phrase.owner or holder.role or holder.hex):
        is_set_off = "COMMA" not in gap or (holder.kind != "HQ" and (not rest or rest[-1].kind == "COMMA"))
        return "sort" if is_subject and is_set_off and (phrase.says(" ") or holder.is_described) else None
    if phrase.kind == "TROOPS" and not holder.troops and (is_subject or not holder.role or "OPEN" in gap):
        return "troops" if is_subject or "OPEN" in gap else None
    is_parent = phrase.role in ("UNDER", "OF") or (gap == ["OPEN"] and phrase.role is None and not phrase.says("orps"))
    return "parent" if phrase.kind in ("HQ", "CORPS", "NAMED") and is_subject and is_parent else None


def _opens_troops(
    first: Phrase, holder: Phrase | None, gap: list[str], rest: list[Phrase], *, is_subject: bool
) -> bool:
    if first.role == "WITH":
        return True
    if first.role or not (holder and holder.is_unit and not holder.role):
        return False
    if "OPEN" in gap:
        return True
    listed = list(
        takewhile(lambda each: each.kind in _IN_A_LIST or (each.kind == "TROOP" and not each.role), reversed(rest))
    )
    after = rest[-len(listed) - 1] if len(rest) > len(listed) else None
    is_closed = (
        after is None
        or after.part == "joint"
        or any(each.part == "joint" or _is_no_corps(each) for each in listed[-1:])
    )
    is_set_off = "COLON" in gap or holder.hex is not None or not gap or is_division(first)
    return is_subject and is_set_off and is_closed and holder.kind != "HQ" and not is_division(holder)


def _take_troops(first: Phrase, rest: list[Phrase]) -> None:
    first.kind, first.role = "TROOPS", "WITH"
    while True:
        gap = next((at for at, each in enumerate(reversed(rest)) if each.kind not in _IN_A_LIST), len(rest))
        item, after = [*rest[::-1][gap : gap + 2], None, None][:2]
        is_ratio = (
            item and item.role == "TO" and is_division(replace(first, kind="TROOP")) and item.says(r"^(?:one|\d) ")
        )
        if item and gap and item.kind == "GROUP" and not (item.role or item.is_denied) and _is_last(after):
            raise item.unclear(f"this does not say how much {item.text}", "has 2 panzer, 1 infantry")
        if not (item and item.kind == "TROOP" and (item.role is None or is_ratio)) or item.is_described:
            return
        if after and _may_lead_on(item, after):
            raise item.unclear(f"'{item.text}' may be one more division or another corps; put a full stop between")
        first.others.append(item)
        del rest[-gap - 1 :]


def _may_lead_on(item: Phrase, after: Phrase) -> bool:
    """Whether what seems the last of a corps's divisions may be the subject of what follows."""
    if after.role in ("TO", "WITH") or after.kind in (*GOING, "CORPS", "HQ"):
        return True
    return not (after.part == "joint" or after.kind == "TROOP" or after.role == "AT" or _is_no_corps(item))


def _is_no_corps(item: Phrase) -> bool:
    return item.says("div") or (is_bare_count(item) and not item.says("pz|panzer|tank"))


def _is_last(after: Phrase | None) -> bool:
    return after is None or (after.part == "joint" and after.kind != "SO") or after.part == "verb"


def _lists(phrases: list[Phrase]) -> list[Phrase]:
    """Join "Minsk and Kiev", but not where the second begins a clause of its own."""
    kept: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        gap = _joints_at_end(kept)
        before = kept[: len(kept) - len(gap)]
        is_list = gap and set(gap) <= set(_IN_A_LIST) and not kept[-1].says("but|while")
        if before and is_list and _continues(before, phrase, phrases[at + 1 : at + 3]):
            before[-1].others.append(phrase)
            del kept[len(before) :]
        else:
            if is_list and before and before[-1].others and _may_share_subject(before[-1], gap, phrases[at:]):
                raise before[-1].others[-1].unclear("it is not clear where this list ends; put a full stop there")
            kept.append(phrase)
    return kept


def _may_share_subject(head: Phrase, gap: list[str], rest: list[Phrase]) -> bool:
    """As B may in "supply to A, B and C static attack"."""
    is_subject = rest[0].is_unit and any(each.part == "verb" or each.kind == "COLON" for each in rest[1:2])
    return is_subject and head.others[-1].is_unit and gap == ["AND"]


def _continues(before: list[Phrase], item: Phrase, after: list[Phrase]) -> bool:
    head = before[-1]
    is_object = bool(head.role) or (len(before) > 1 and before[-2].part != "joint")
    is_alike = (head.is_unit and item.is_unit) or (head.is_place and item.is_place)
    is_aimed = is_object and any(each.kind in AIMED for each in _last_sentence(before))
    if not (is_alike or (is_aimed and not item.hex and all(each.is_unit or each.is_place for each in (head, item)))):
        return False
    if (
        item.role not in (None, head.role)
        or item.troops
        or head.troops
        or (is_division(item) != is_division(head) and head.role)
    ):
        return False
    if is_object and (item.is_described or (item.is_unit and item.hex and not (head.hex or item.owner))):
        return False
    if head.hex and (head.is_described or not item.hex) and not is_object:
        return False
    if not (after and is_object):
        return True
    following = after[0]
    may_lead_on = after[-1].kind in ("STATIC", "PLOT") or (after[-1].kind == "HEX" and head.is_place)
    if following.kind == "COMMA" and item.is_unit and may_lead_on and not item.hex:
        raise item.unclear(f"{item.text} may belong to either order; put a full stop between them")
    if following.is_vague and following.role == "WITH":
        return False
    if following.part == "joint":
        return following.kind != "COLON" and not (item.hex and after[-1].part == "verb")
    has_own_object = (following.role == "ON" and head.role != "BY") or (
        following.role in ("TO", "FROM") and head.role is not None
    )
    return not (following.part == "verb" or following.kind in ("NUMBER", "WILL", "TROOPS") or has_own_object)
