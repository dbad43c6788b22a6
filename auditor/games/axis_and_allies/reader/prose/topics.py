"""Tells what a run of parts between two pauses is about: by its verb or, among the battles, by its shape."""

from collections.abc import Sequence
from itertools import pairwise

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader.prose.parts import PARTIES, Part, classes, has, kinds_in, names_site, spoken

VERBS = {
    **dict.fromkeys(("buy", "spend"), "buy"),
    **dict.fromkeys(("move", "enter", "carry", "unload", "land", "rail", "escort"), "move"),
    **dict.fromkeys(("roll", "miss", "hit", "hits", "bombard"), "roll"),
    **dict.fromkeys(("defend", "versus"), "lineup"),
    **dict.fromkeys(("retreat", "submerge"), "retreat"),
    **dict.fromkeys(("hold", "win"), "hold"),
    **dict.fromkeys(("done", "next", "section"), "done"),
    **dict.fromkeys(("quiet", "air"), "quiet"),
    **{kind: kind for kind in ("collect", "place", "muster", "stay", "mines", "research", "press")},
    **{kind: kind for kind in ("lose", "die", "kill", "damaged", "take", "contest", "left", "attack", "raid")},
}
FIGURES = ("number", "faces", "dice")
DENIABLE = classes("cm ncm battle move attack enter land raid rail mines research buy place muster")
"""What a mail may say that there is none of."""

_MONEY = ("money", "cash", "save", "carried", "gain")
_PLAIN_VERBS = ("mines", "collect", "muster", "place", "retreat", "contest")  # which mean the same beside any other
_BY_PHASE = {
    Phase.RESEARCH: "buy",
    Phase.PURCHASE: "buy",
    Phase.COMBAT: "lineup",
    Phase.PLACEMENT: "place",
    Phase.INCOME: "collect",
}


def topic_of(chunk: Sequence[Part], phase: Phase | None, current: str | None = None) -> str | None:
    """`current` is the topic of the clause before it. None for parts that belong to a neighbour."""
    verbs = [VERBS[part.kind] for part in chunk if part.kind in VERBS]
    if "quiet" in verbs or _is_denial(chunk):
        return "quiet"
    if has(chunk, "place") and has(chunk, "by") and not has(chunk, "stack"):  # `putting 1 by`
        return "buy"
    travels = _travels(chunk, phase)
    if plain := next((verb for verb in _PLAIN_VERBS if verb in verbs), None):
        return "move" if plain == "contest" and travels else plain
    if travels and has(chunk, "stack") and not has(chunk, "lose", "die", "stay", "kill"):
        return "buy" if "buy" in verbs else "move"
    if verbs:
        return _in_battle(verbs[0], chunk) if phase == Phase.COMBAT else _out_of_battle(verbs[0], chunk, phase, current)
    return _by_shape(chunk, current) if phase == Phase.COMBAT and current not in ("collect", "buy", "mines") else None


def topic_by_phase(parts: Sequence[Part], phase: Phase | None) -> str:
    """That of a whole sentence with no verb."""
    if kinds_in(spoken(parts)) == {"empty"}:
        return "quiet"
    if not has(parts, "stack") and has(parts, *_MONEY, "number", "no"):
        return "buy" if phase in (Phase.RESEARCH, Phase.PURCHASE, Phase.COMBAT_MOVE) else "collect"
    return _BY_PHASE.get(phase, "move") if phase else "move"


def _is_denial(chunk: Sequence[Part]) -> bool:
    """`No combat this turn`, `Research: none`, `no planes`."""
    said = kinds_in(spoken(chunk)) - {"have", "there", "me"}
    said -= {"in"} if said & {"attack", "battle"} else set()
    if said - set(PARTIES) == {"no", "stack"}:
        return all(part.number is None for part in chunk) and spoken(chunk)[-1].kind != "no"
    return "no" in said and bool(said & DENIABLE) and said <= DENIABLE | {"no", "roll", "dice", "empty"}


def _travels(chunk: Sequence[Part], phase: Phase | None) -> bool:
    is_dashed = any((first.kind, second.kind) == ("dash", "name") for first, second in pairwise(chunk))
    places = sum(part.name is not None and part.kind != "stack" for part in chunk)
    sets_out = phase != Phase.COMBAT and names_site(chunk, "from")
    return (is_dashed and places > 1) or names_site(chunk, "to", "via") or sets_out


def _in_battle(verb: str, chunk: Sequence[Part]) -> str:
    if verb == "take" and has(chunk, "lose", "hit", "hits"):
        return "lose" if has(chunk, "stack") else "roll"
    if verb == "raid" or (verb in ("attack", "lineup") and has(chunk, *FIGURES, "hits", "miss")):
        return "roll"
    return "lineup" if verb == "attack" else verb


def _out_of_battle(verb: str, chunk: Sequence[Part], phase: Phase | None, current: str | None) -> str:
    has_units, has_dice = has(chunk, "stack"), has(chunk, *FIGURES, "hits", "miss")
    carries = any((first.kind, second.kind) == ("take", "stack") for first, second in pairwise(chunk))
    if carries or (has(chunk, "bombard") and not has_dice) or (verb == "left" and current == "move" and not has_units):
        return "move"
    if (
        verb in ("attack", "raid")
        and current in (None, "move", "stay")
        and not (has_dice and has(chunk, "roll", "hits"))
    ):
        return "lineup" if has(chunk, "versus") else "move"
    if verb in ("left", "take", "hold") and not has(chunk, "stack", "name") and has(chunk, "money", "number", "no"):
        return "buy" if phase in (Phase.RESEARCH, Phase.PURCHASE) else "collect"
    if verb in ("left", "hold") and has_units and phase in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE):
        return "stay"
    return "place" if verb == "move" and phase == Phase.PLACEMENT else _in_battle(verb, chunk)


def _by_shape(chunk: Sequence[Part], current: str | None) -> str | None:
    has_units, has_figures = has(chunk, "stack"), has(chunk, *FIGURES)
    if has_units and has(chunk, "drop"):  # `1 cruiser down`, `I'm down 2 inf`
        return "die" if chunk[-1].kind == "drop" else "lose"
    is_counted = any(part.kind == "stack" and part.number for part in chunk)
    is_subtracted = any((first.kind, second.kind) == ("minus", "stack") for first, second in pairwise(chunk))
    if is_subtracted or has(chunk, "off") or (is_counted and has(chunk, "each") and not (has_figures or current)):
        return "lose"
    gets = any(a.text.startswith("g") and a.kind == "have" and b.is_said("the", *PARTIES) for a, b in pairwise(chunk))
    if current == "roll" and gets and not has_figures:
        return "die"  # `which gets your fighter`
    counts_on = current in ("lose", "kill", "left", "take", "contest") and sum(p.kind == "number" for p in chunk) == 1
    is_money = has(chunk, *_MONEY) or (has(chunk, "plus") and not has_units)
    if has_figures and not (is_money or counts_on):
        return "roll"
    return "lineup" if has_units and has(chunk, "have") and current not in ("roll", "contest", "take") else None
