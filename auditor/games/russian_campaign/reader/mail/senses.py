"""Decides by its neighbours what each phrase is, and gives each unit the phrases that describe it."""

from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from auditor.games.russian_campaign.reader.mail.words import (
    ALLY,
    ATTACKS,
    MENTIONS,
    MOVES,
    NAMED,
    PLACES,
    RETREATS,
    VERBS,
    Phrase,
    is_proper_name,
)
from auditor.games.russian_campaign.reader.phrases import fault
from auditor.kit import token_at

_COMMENTS = ("RATIO", "CODE", "DISTANCE", "DOUBLED", "AUTOMATIC", "SHIFT", "TERRAIN", "WEATHER", "POINTS", "DIE")
_NO_UNIT_FOLLOWS = (*PLACES, "BACK", "PRONOUN", "TERRAIN", "DISTANCE")  # so that a bare number there is something else


class _Context(NamedTuple):
    before: list[Phrase]
    after: list[Phrase]
    last: Phrase
    next: Phrase


def settled(found: list[Phrase], is_unit: Callable[[str], bool]) -> list[Phrase]:
    for hedge in (phrase for phrase in found if phrase.kind == "HEDGE"):
        raise hedge.out_of_place()
    found, edge = list(_without_reasons(found)), Phrase("STOP", found[0].token)
    row: list[Phrase] = []
    for index, phrase in enumerate(found):
        after = found[index + 1 : index + 3]
        around = _Context(row, after, row[-1] if row else edge, after[0] if after else edge)
        if _is_idle(phrase, around):
            continue
        _refuse_aim(phrase, around)
        if phrase.kind == "AUTOMATIC" and _is_verb(phrase, around):
            row.append(Phrase("ATTACK", phrase.token))
        if (
            phrase.token.isdigit()
            and phrase.kind == "NUMBER"
            and not phrase.after
            and around.last.kind in _NO_UNIT_FOLLOWS
        ):
            raise phrase.out_of_place()
        if phrase.kind == "HEX":
            phrase.after = _way_to(phrase, around)
        if phrase.kind == "KIND" and phrase.says(ALLY) and is_unit(phrase.token):
            phrase.kind = "UNIT"
        phrase.kind = _name_kind(phrase, around, is_unit) if phrase.kind == "WORD" else _kind(phrase, around)
        row.append(phrase)
    return list(_with_losses_apart(list(_with_parts(row))))


def _without_reasons(found: list[Phrase]) -> Iterator[Phrase]:
    """A reason or a landmark, such as `to cover Moscow` or `next to 9i`, may name one unit or hex and no more."""
    skipped: Phrase | None = None
    has_landmark = False  # a unit, of which the next words might speak
    for phrase in found:
        is_bare = skipped is not None and phrase.after is None
        is_landmark = skipped and skipped.kind == "REASON" and is_bare and phrase.kind in (*MENTIONS, "HEX")
        is_wording = skipped and phrase.kind in ("WORD", "TERRAIN", "SKY", "WEATHER")
        if phrase.kind == "REASON" or is_landmark or is_wording or (is_bare and phrase.kind == "CITY"):
            skipped, has_landmark = phrase, has_landmark or phrase.kind in MENTIONS
            continue
        goes_on = phrase.kind in VERBS or (phrase.kind in PLACES and phrase.after != "AT")
        if (is_bare and phrase.kind == "HEX") or (has_landmark and (phrase.says("^wh") or (skipped and goes_on))):
            raise phrase.out_of_place()
        skipped, has_landmark = None, has_landmark and phrase.text == ","
        yield phrase


def _refuse_aim(verb: Phrase, around: _Context) -> None:
    """`is to move` and `moves up to attack` tell of an aim, which may never have been carried out."""
    if verb.kind == "ATTACK" and verb.after == "AT" and any(each.kind == "JOIN" for each in around.before):
        raise verb.out_of_place()  # as in `joins 9i in the attack`, which is no move
    is_arrival = verb.says("occupy|join|reach|enter") and around.last.kind in (*MOVES, *PLACES)
    if (
        verb.after == "TO"
        and verb.kind in (*MOVES, *ATTACKS, "DESTROY")
        and (around.last.says("going") or not is_arrival)
    ):
        raise fault(
            verb.token, f"'to {verb.token}' may be only a plan", "state what was done, in a sentence of its own"
        )


def _with_losses_apart(row: list[Phrase]) -> Iterator[Phrase]:
    """In `D1 4A, retreats to M17` the unit is lost and the others retreat: supplies the verb, and a full stop."""
    ends = [_last_loss(row[index + 1 :]) for index, each in enumerate(row) if _costs_a_unit(each)]
    for phrase in row:
        yield phrase
        if phrase in ends:
            yield from (Phrase(kind, token_at(kind, "lost", phrase.offset + 1)) for kind in ("LOST", "STOP"))


def _costs_a_unit(phrase: Phrase) -> bool:
    return phrase.kind == "CODE" and phrase.says("^(ex|[ad][1l])")


def _last_loss(after_result: list[Phrase]) -> Phrase | None:
    named = list(takewhile(lambda each: each.kind in (*NAMED, "COMMA", "AND") and not each.after, after_result))
    sequel = next(iter(after_result[len(named) :]), None)
    if not named or named[0].kind not in NAMED or any(each.having(*PLACES) for each in named):
        return None
    if sequel is None or sequel.kind == "STOP":
        return named[-1] if len(named) == 1 else None
    if sequel.kind not in (*RETREATS, "BACK") and sequel.after != "TO":
        return None
    is_singular = sequel.says("s( back)?$")  # so that `9i and 10i retreats` is two clauses
    cuts = [(unit, link) for unit, link in pairwise(named) if unit.kind in NAMED and link.kind not in NAMED]
    return next((unit for unit, link in cuts[::-1] if link.text == "," or link is named[-1] or is_singular), None)


def _is_idle(phrase: Phrase, around: _Context) -> bool:
    """As are the first words of `which is 4 to 1`, `for which you took a DR` and `workers give 14 points`."""
    if phrase.kind == "KIND":
        return phrase.says("worker") and around.next.kind in ("POINTS", "COLON")
    if phrase.kind == "UNIT" and len(around.after) == 2 and around.next.text == "(" and around.after[1].kind == "UNIT":
        if not phrase.says("^[1-4] [a-z]+$"):  # a count, as in `1 armor (56 Pz)`
            raise around.after[-1].out_of_place()
        return True
    if phrase.kind == "PRONOUN" and around.last.text == "," and around.next.after == "AT":
        return phrase.says("^(both|all|each)$")  # as in `9i and 10i, both at Berlin`
    if phrase.text in ("both", "each") and around.last.kind in VERBS and around.next.after:
        return True  # as in `9i and 10i go both to O15`
    if phrase.after:
        return phrase.text == "which" and around.next.kind == "PARTY"
    return phrase.text in ("it", "which", "each") and around.next.kind in _COMMENTS and around.last.kind not in VERBS


def _is_verb(automatic: Phrase, around: _Context) -> bool:
    has_subject = automatic.says("^overr") or around.last.kind in (*MENTIONS, "AND") or around.last.text == ")"
    return has_subject and around.next.kind in (*NAMED, *PLACES, "KIND")


def _way_to(place: Phrase, around: _Context) -> str | None:
    if place.after == "AT" and around.last.kind == "TERRAIN" and around.last.after in ("TO", "FOR"):
        return "TO"  # as in `heads for the Dnepr at P16`
    is_joined = around.last.text in ("and", "&", "+", "/") and len(around.before) > 1
    return place.after or ("AND" if is_joined and around.before[-2].kind in PLACES else None)


def _kind(phrase: Phrase, around: _Context) -> str:
    last, following = around.last, around.next
    match phrase.kind:
        case "CODE" if phrase.says("^[ad]1$") and phrase.after:  # A1 and D1 are hexes as well as results
            is_hex = phrase.after in ("TO", "FROM", "AT", "VIA") or last.kind in (*NAMED, *PLACES)
            return "HEX" if is_hex else "CODE"
        case "KIND" if last.kind not in (*NAMED, "COLON") and last.text != "(":
            # `the Italian corps` and `the cavalry (2-4)` are all the name that those units get.
            is_name = _has_factors(around) or (phrase.says(ALLY) and last.kind in (*ATTACKS, "AUTOMATIC"))
            return "UNIT" if is_name else "KIND"
        case "LOST" if last.kind == "PARTY":
            return "DESTROY"
        case "SIDE" if following.kind in (*VERBS, "CHOOSE") and not following.says("^(cit|mov|attacks$|replacements)"):
            return "PARTY"
        case "ROLE" | "SIDE" if following.kind == "CHOOSE" or (phrase.kind, following.kind) == ("SIDE", "COLON"):
            return "PARTY"
        case "ROLE" if following.kind == "COLON":
            return "DEFEND" if phrase.says("defend") else "ATTACK"
    return phrase.kind


def _has_factors(around: _Context) -> bool:
    return len(around.after) == 2 and around.next.text == "(" and around.after[1].kind == "RATIO"


def _name_kind(word: Phrase, around: _Context, is_unit: Callable[[str], bool]) -> str:
    """An unknown word is a unit if the log has shown that, and a city only where nothing else could stand."""
    is_introduced = word.token.istitle() and (around.last.kind == "GROUP" or _has_factors(around))
    if is_unit(word.token) or is_introduced or around.last.kind == "CALLED":
        return "UNIT"
    kinds = [each.kind for each in around.before]
    is_listed = "CITY" in kinds[-2:] and ("HOLD" in kinds or "CITIES" in kinds)
    if is_proper_name(word) and (is_listed or word.after in ("TO", "AT", "FROM", "VIA", "ARROW")):
        return "CITY"
    raise word.out_of_place()


def _with_parts(row: list[Phrase]) -> Iterator[Phrase]:
    """Gives each unit the description, factors and place that follow it."""
    unit: Phrase | None = None
    held: list[Phrase] = []  # brackets and colons, which do not part a unit from its description
    for index, phrase in enumerate(row):
        if unit and (phrase.kind == "COLON" or phrase.text in "()[]"):
            held.append(phrase)
        elif unit and _is_part(phrase, unit, held, row[index + 1 : index + 2]):
            unit.parts.append(phrase)
            held = [each for each in held if each.text == "("]
        elif unit and phrase.text == "," and _opens_aside(row, index):
            held.append(Phrase("COMMA", token_at("COMMA", "(", 0)))
        elif unit and phrase.text == "," and ((held and held[-1].text == "(") or _ends_brackets(row, index)):
            continue
        else:
            yield from (each for each in held if each.kind == "COLON")
            unit, held = phrase if phrase.kind in (*NAMED, "KIND") else None, []
            yield phrase


def _opens_aside(row: list[Phrase], comma: int) -> bool:
    """As in `9i and 10i, both 4-4, move`."""
    return [each.kind for each in row[comma + 1 : comma + 3]] == ["PRONOUN", "RATIO"] and row[comma + 1].says(
        "both|all|each"
    )


def _ends_brackets(row: list[Phrase], comma: int) -> bool:
    """As in `(7 Corps, 4-4)`."""
    return [each.text if each.kind == "COMMA" else each.kind for each in row[comma + 1 : comma + 3]] == ["RATIO", ")"]


def _is_part(phrase: Phrase, unit: Phrase, held: list[Phrase], following: list[Phrase]) -> bool:
    is_bracketed = bool(held) and held[-1].text == "("
    if phrase.kind == "RATIO":
        is_total = any(each.text == "=" for each in following)
        are_factors = phrase.says(r"^\d\d? ?- ?[2-9]'?s?$") and phrase.figures[0] <= 12 and not is_total
        return are_factors and phrase.after in (None, "DASH") and not unit.having("RATIO", *PLACES)
    if phrase.kind in PLACES:
        return phrase.after in (None, "AT", "FROM") and not unit.having(*PLACES)
    if phrase.kind == "UNIT":
        return unit.kind == "GROUP" and not (phrase.after or unit.parts or held)  # its name
    if phrase.kind == "PRONOUN":
        return phrase.says("^(ea|each|apiece)$") or (is_bracketed and phrase.says("both|all"))
    if phrase.kind == "SIDE":
        return is_bracketed and not phrase.says("axis|ussr|red|(many|sia|s)$")
    if phrase.kind == "GROUP":
        return not (phrase.after or unit.having("RATIO")) and unit.kind != "GROUP"
    return phrase.kind in ("KIND", "POINTS", "STRENGTH") and phrase.after in (None, "FOR") and unit.kind != "KIND"
