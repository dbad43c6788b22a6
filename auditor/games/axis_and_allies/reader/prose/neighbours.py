"""Settles the words whose class depends on their neighbours, and drops those that say nothing."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from auditor.games.axis_and_allies.reader.prose.parts import (
    PARTIES,
    PAUSES,
    Part,
    Spot,
    classes,
    first_of,
    has,
    spanning,
    spoken,
)

COLLECTIVES = ("group", "ships", "planes")

_TRAITS = classes("name all both other the damaged new") | set(PARTIES)
_UNSAID = classes("idle quality the a of new")
_LEAVING = classes("leave leaves leaving left")


def settled(parts: Sequence[Part]) -> list[Part]:
    """It goes from the line's end, since it is a unit that makes traits of the words before it."""
    rest: list[Part] = []
    for at in reversed(range(len(parts))):
        spot = Spot(parts[at], parts[:at], rest)
        part = (_in_stack(spot) if _leads_to_unit(rest) else None) or _by_neighbours(spot)
        if part.kind == "times" and part.number is None and spot.after.kind == "number":
            if spot.before.kind in ("unit", "hit"):  # `inf x3`
                part = Part("times", spanning([part, spot.after]), spot.after.number)
                rest = rest[1:]
            else:  # `8 x 3`
                part = part._replace(kind="at")
        if part.kind not in _UNSAID:
            rest = [part, *rest]
    return rest


def _leads_to_unit(parts: Iterable[Part]) -> bool:
    """Whether they begin as `two damaged battleships` does."""
    kinds = [part.kind for part in takewhile(lambda part: part.kind in ("trait", "number", "unit"), parts)]
    return "unit" in kinds and kinds[: kinds.index("unit")].count("number") < 2


def _in_stack(spot: Spot) -> Part | None:
    part = spot.part
    earlier = [each.kind for each in spot.earlier if each.kind not in _TRAITS]
    if part.kind == "number" and earlier[-2:] == ["number", "of"]:  # the 5 of `3 of the 5 infantry`
        return part._replace(kind="idle")
    if part.kind == "times" and part.number is None and spot.after.kind != "number":  # `8 x infantry`
        return part._replace(kind="idle")
    if part.kind == "a":
        return Part("number", part.word, 1)
    return Part("trait", part.word, traits=(part,)) if _is_trait(spot) else None


def _is_trait(spot: Spot) -> bool:
    """A name describes units only if it stands right before them, as in `2 UK ftr`, or owns them."""
    part, after = spot.part, spot.after
    if part.kind != "name":
        return part.kind in _TRAITS or part.text in ("defending", "attacking")
    last = first_of(each for each in reversed(spot.earlier) if each.kind not in _UNSAID)
    is_site = last.kind in ("from", "to", "in", "via", "off") and spot.before.kind != "the"
    is_next = after.kind == "unit" or (after.kind == "trait" and not after.is_said("the", "me"))
    is_possessive = part.text.endswith("s") and not part.text[-2:].isalpha()
    return is_possessive or (is_next and not is_site)


def _by_neighbours(spot: Spot) -> Part:
    part = spot.part
    if part.kind == "section" and spoken((*spot.earlier, *spot.rest)):  # Alone, it heads a part of the mail.
        return part._replace(kind="pause")
    if part.kind in COLLECTIVES:
        return Part("unit", part.word, traits=(part,))
    if part.kind == "a" and (spot.after.kind == "hit" or (part.text, spot.before.kind) == ("another", "for")):
        return Part("number", part.word, 1)
    if part.text == "r" and _is_russia(spot):
        return Part("name", part.word, name=part.word)
    if part.kind == "dash" and part.touches(spot.after) and not spot.before.touches(part):
        return part._replace(kind="minus")
    return part._replace(kind=_second_meaning(spot) or part.kind)


def _is_russia(spot: Spot) -> bool:
    """The `R` of `R loses` and `R 3 hits`, which in `R 3` begins a round."""
    has_hits = [part.kind for part in spot.rest[:2]] == ["number", "hit"] and not spot.part.touches(spot.after)
    return has_hits or spot.after.kind in ("minus", "lose", "roll")


def _second_meaning(spot: Spot) -> str | None:
    text, after = spot.part.text, spot.after.kind
    if text == "die" and spot.before.kind in ("unit", "both", "all", *COLLECTIVES, *PARTIES):
        return None if after in ("number", "colon", "roll") else "die"
    if spot.part.kind == "drop" and text.startswith("f") and (after in ("name", *PARTIES) or _leads_to_unit(spot.rest)):
        return "take"  # `falls to 2 inf`
    if spot.part.kind == "apology":
        return "barred" if has(spot.rest, "unit", "number", "name") else "idle"
    if text == "first" and spot.before.kind == "unit" and after in ("", *PAUSES) and has(spot.earlier, "lose", "take"):
        return "barred"  # `I lose infantry first` is an order of loss.
    if text in ("opening", "first") and after not in ("round", "battle"):
        return "idle"
    if text.startswith("surrender") and [part.kind for part in spot.rest[:2]] == ["number", "ipc"]:
        return "lose"
    if text == "him" and spot.before.kind in ("unload", "land"):
        return "they"
    if text == "more" and spot.before.kind in ("number", "ipc") and has(spot.earlier, "collect"):
        return "plus"
    if text.startswith(("receiv", "took", "take", "suffer")) and after == "number" and _ends_score(spot):
        return "versus"
    if text in ("mine", "ours") and first_of(p for p in reversed(spot.earlier) if p.kind != "idle").kind == "name":
        return "take"
    if text in _LEAVING and after == "name" and has(spot.rest[1:4], "for", "to"):
        return "from"
    return "left" if text in ("remaining", "surviving") else None


def _ends_score(spot: Spot) -> bool:
    """`I scored 4 hits and received 3`."""
    follows_hits = [part.kind for part in spoken(spot.earlier)[-1:]] == ["hit"]
    return follows_hits and first_of(spot.rest[1:]).kind in ("", "hit", *PAUSES)
