"""Who meets in a battle, and who is left: `8 inf v 3 inf`, `you defended with a fighter`, `2 tanks survive`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Phase, Side
from auditor.games.axis_and_allies.reader.infer import fights
from auditor.games.axis_and_allies.reader.phrases import WholeLineError, fault
from auditor.games.axis_and_allies.reader.prose.context import MOVE_MODEL, Context, known_stack, listing
from auditor.games.axis_and_allies.reader.prose.memory import ENEMY
from auditor.games.axis_and_allies.reader.prose.parts import Ambiguous, Clause, Part, Stray, classes, spots
from auditor.games.axis_and_allies.reader.prose.scenes import require_battle
from auditor.games.axis_and_allies.reader.statements import Place, Stack, units_of
from auditor.games.axis_and_allies.typed_events import Declaration

OF_FORCES = classes("with have there plus in left for all equals stay by other empty")
"""What may stand among a battle's forces, and says no more."""


class Troops(NamedTuple):
    stack: Part
    owner: Part | None
    side: Side


def take_site(context: Context, clause: Clause) -> Place | None:
    """The place that a clause names. `Germany` is the power, unless it is the verb's object or has been entered."""
    for spot in spots(clause.parts):
        part = spot.part
        if part.kind in ("name", "in") and context.is_place(part):
            place = context.place(part)
            is_held = clause.topic in ("take", "contest") and (not context.power(part) or context.entered(place))
            if (
                part.kind == "in"
                or not context.who(part)
                or is_held
                or spot.before.kind in ("attack", "defend", "hold")
            ):
                clause.parts.remove(part)
                return place
    return None


def take_troops(context: Context, clause: Clause, side: Side | None = None) -> list[Troops]:
    """Takes the stacks and their owners. `side` is that of the first, if nothing else tells."""
    found: list[Troops] = []
    owner, is_stated, start = None, False, 0  # `start` counts the stacks before the last verb
    for spot in spots(clause.parts):
        part = spot.part
        if part.kind == "versus":
            side, owner, is_stated, start = ENEMY[side or "attacker"], None, False, len(found)
        elif part.kind in ("attack", "defend"):
            side = "attacker" if part.kind == "attack" else "defender"
            if spot.before.kind == "stack" and not is_stated:  # `3 inf attack 2 inf`, `2 inf defending`
                found[start:] = [each._replace(side=side) for each in found[start:]]
                side = "defender"
            owner, start = owner if owner and context.side(owner) == side else None, len(found)
        elif stated := context.side(part):
            named = context.owner(part) if part.kind == "stack" else part
            owner, side, is_stated = named or (owner if side == stated else None), stated, True
        if part.kind == "stack":
            found.append(Troops(part, owner, side or "attacker"))
    clause.take_if(lambda part: part.kind in ("stack", "versus", "defend") or context.side(part))
    return found


def stacks_of(context: Context, troops: Iterable[Troops]) -> list[Stack]:
    return [
        stack._replace(owner=stack.owner or (context.power(each.owner) if each.owner else None))
        for each in troops
        for stack in context.stacks(each.stack, context.memory.force(each.side))
    ]


def _by_side(troops: Sequence[Troops]) -> Iterator[tuple[Side, list[Troops]]]:
    return ((side, own) for side in ENEMY if (own := [each for each in troops if each.side == side]))


def lineup(context: Context, clause: Clause) -> None:
    turn, place = context.log.turn, take_site(context, clause)
    says_whose = clause.has("versus", "defend", "have") or context.first_side(clause.parts)
    troops = take_troops(context, clause)
    clause.finish(OF_FORCES)
    if context.has_heading and not (says_whose or place):  # `Hawaii (carrier, sub)`: the position tells who is there.
        site = turn.fight and turn.fight.territory
        if site and site not in context.memory.reached():  # It may be a placement, under a heading that was not read.
            raise Ambiguous(clause.word, f"the defenders of {site}, or new units", "start the line with `place`")
        return
    if not (says_whose and (place or troops)):
        raise Stray(clause.whole)
    if turn.phase != Phase.COMBAT:
        _foretell(context, place, troops)
        return
    if place:
        context.tell("battle", "battle", place)
    require_battle(context, clause.word)
    if turn.fight_has_dice:
        note_left(context, troops)
    else:
        for side, own in _by_side(troops):
            _line_up(context, side, own)


def _line_up(context: Context, side: Side, troops: Sequence[Troops]) -> None:
    stacks, who = stacks_of(context, troops), troops[0].owner and context.who(troops[0].owner)
    if side == "attacker":  # A mail may leave out a type that the moves have brought, such as a transport.
        came, named = context.memory.force(side) or Counter(), units_of(stacks)
        stacks += [known_stack(unit, count, troops[0].stack.word) for unit, count in came.items() if unit not in named]
        context.tell("lineup", None, side, listing(stacks))
    elif who and not who.side:
        context.tell("lineup", who, side, listing(stacks))
    else:
        _note(context, "defenders", fights.current(context.log).territory, stacks)


def _foretell(context: Context, place: Place | None, troops: Sequence[Troops]) -> None:
    """Among the moves, the forces may sum them up, or begin the battle."""
    log, turn = context.log, context.log.turn
    site = place.one() if place else turn.scene or turn.objective or context.memory.last_goal()
    if not site or turn.phase != Phase.COMBAT_MOVE:
        raise WholeLineError("this belongs to a battle, and none has begun", "put `battle PLACE` above it")
    came, may_have_stood = context.memory.arrived()[site], log.board.edition.contested_land or log.is_water(site)
    for side, own in _by_side(troops):
        stacks = [stack for each in own for stack in context.stacks(each.stack, came if side == "attacker" else None)]
        if side == "attacker" and Counter(units_of(stacks)) - came and not (came and may_have_stood):
            raise fault([own[0].stack.word], "where these units move from is not said", MOVE_MODEL)
        _note(context, f"{side}s", site, stacks)
    turn.scene = site


def note_left(context: Context, troops: Sequence[Troops]) -> None:
    """What is left follows from the losses, so like a dice server's count this is read and not checked."""
    for side, own in _by_side(troops):
        _note(context, f"{side}s-left", fights.current(context.log).territory, stacks_of(context, own))


def _note(context: Context, topic: str, site: str, stacks: Sequence[Stack]) -> None:
    context.log.emit(Declaration, topic=topic, territory=site, units=units_of(stacks))


READERS = {"lineup": lineup}
