"""Which battle a line is about. A mail may head one with no more than its place, or not at all."""

from collections.abc import Sequence
from itertools import takewhile

from auditor.games.axis_and_allies.events import Fight, Phase
from auditor.games.axis_and_allies.reader.infer import fights
from auditor.games.axis_and_allies.reader.phrases import Word
from auditor.games.axis_and_allies.reader.prose.context import Context, known_place
from auditor.games.axis_and_allies.reader.prose.parts import (
    PAUSES,
    Part,
    classes,
    first_of,
    has,
    kinds_in,
    names_site,
    spoken,
)
from auditor.games.axis_and_allies.reader.statements import Place

_BEFORE_PLACE = classes("battle for number ordinal sea attack land")


def battle_named(context: Context, sentence: Sequence[Part]) -> Part | None:
    """The place in `The battle for China`, `Ukraine battle`, `In Egypt, ...` or `north sea vs 1 bb`."""
    turn, said = context.log.turn, spoken(sentence)
    lead = list(takewhile(lambda part: part.kind in _BEFORE_PLACE, said[:3]))
    site, rest = first_of(said[len(lead) :]), said[len(lead) + 1 :]
    if site.kind not in ("name", "in") or not context.is_place(site):
        return None
    if has([*lead, *rest[:1]], "battle"):
        return site
    if has(lead, "for", "sea", "land") or not turn.player:
        return None
    if turn.phase == Phase.COMBAT:
        is_label = not rest or sentence[sentence.index(site) + 1].kind in PAUSES
        return site if _heads_battle(context, site, rest, is_label=is_label) else None
    if turn.phase not in (Phase.PURCHASE, Phase.COMBAT_MOVE) or context.power(site):
        return None
    is_listed = kinds_in(rest) == {"stack"} and sentence[-1].text == ")"
    is_fought = (is_listed or has(rest, "versus", "roll", "hits", "you")) and not (
        lead or names_site(rest, "from", "to")
    )
    return site if not rest or (is_fought and context.entered(context.place(site))) else None


def _heads_battle(context: Context, site: Part, rest: Sequence[Part], *, is_label: bool) -> bool:
    """`Germany` and `Serbia` may also be who rolls."""
    following, place = first_of(rest), context.place(site)
    is_route = following.kind == "name" and not context.side(following)
    if is_route or has(rest[:3], "to", "muster", "mines", "land", "move", "collect"):
        return False
    if site.kind == "in" or not context.who(site):
        return is_label or following.kind not in ("take", "contest", "hold", "win", "empty")
    is_new = is_label and bool(context.entered(place)) and not context.is_here(place)
    if context.power(site):
        return is_new and not (rest and context.log.turn.fight)
    return is_new or not rest


def with_site_detached(context: Context, sentence: list[Part]) -> list[Part]:
    """In `East Med bb 3`, among the battles, the place heads one and does not describe the ship."""
    stack = first_of(sentence)
    site = first_of(stack.traits)
    if context.log.turn.phase != Phase.COMBAT or has(sentence, "land", "move", "to") or context.who(site):
        return sentence
    if site.word.column == stack.word.column and context.is_place(site) and context.entered(context.place(site)):
        return [site, stack._replace(traits=stack.traits[1:]), *sentence[1:]]
    return sentence


def begin_battle(context: Context, site: Part, sentence: Sequence[Part]) -> list[Part]:
    turn, place = context.log.turn, context.place(site)
    rest = [part for part in sentence[sentence.index(site) + 1 :] if part.kind != "battle"]
    entered = context.entered(place)
    if has(spoken(rest)[:2], "empty", "no") and not has(rest, "hits"):
        turn.scene = place.one()
    elif turn.phase == Phase.COMBAT or has(sentence, "battle", "roll", "hits"):
        if not (rest and context.is_here(place)):
            context.tell("battle", "sea" if any(map(_is_naval, sentence)) else "battle", place)
    elif entered:  # A battle, or a summary of the moves: the next lines will show which.
        turn.scene = Place(place.words, entered).one()
    else:
        context.tell("attack", None, place)
    context.has_heading = True
    return rest


def begin_unnamed_battle(context: Context, title: Part) -> None:
    """`The sea battle`. Unless only one is possible, the next line must say where it is."""
    log = context.log
    zones = list(filter(log.is_water, context.memory.reached())) if _is_naval(title) else []
    if len(zones) == 1:
        context.tell("battle", "sea", known_place(zones[0], title.word))
    else:
        log.turn.fight = log.turn.roller = None


def _is_naval(part: Part) -> bool:
    return part.kind == "battle" and part.text.startswith(("sea", "naval"))


def require_battle(context: Context, word: Word) -> Fight:
    """With no heading, it is in the place last named, or in the only one that the turn has moved to."""
    turn, reached = context.log.turn, context.memory.reached()
    is_open = turn.phase == Phase.COMBAT and not (turn.fight or turn.fight_heading_unread)
    if is_open and not turn.scene and len(reached) == 1:
        turn.scene = min(reached)
    if turn.scene and not (turn.fight and turn.fight.territory == turn.scene):
        context.tell("battle", "land", known_place(turn.scene, word))
    turn.scene = None
    return fights.current(context.log)


def new_battlefield(context: Context, sentence: Sequence[Part]) -> str | None:
    """Where the battle is that a sentence heads, if the turn has gone there and it is not the one in hand."""
    site = battle_named(context, sentence) if context.log.turn.phase in (Phase.COMBAT_MOVE, Phase.COMBAT) else None
    found = context.entered(context.place(site)) if site and not context.is_here(context.place(site)) else set()
    return min(found) if len(found) == 1 else None
