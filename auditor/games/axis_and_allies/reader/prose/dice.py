"""Makes volleys of a clause's throws, and works out the side and the units that it leaves unsaid."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from auditor.games.axis_and_allies.events import Battle, Side
from auditor.games.axis_and_allies.reader.infer import fights
from auditor.games.axis_and_allies.reader.phrases import fault
from auditor.games.axis_and_allies.reader.prose.context import Context, known_stack, listing
from auditor.games.axis_and_allies.reader.prose.memory import ENEMY, Force, total
from auditor.games.axis_and_allies.reader.prose.parts import PARTIES, Ambiguous, Clause, Part, Stray
from auditor.games.axis_and_allies.reader.prose.scenes import require_battle
from auditor.games.axis_and_allies.reader.prose.throws import Throw, Throws
from auditor.games.axis_and_allies.reader.statements import Group, Stack, units_of
from auditor.games.axis_and_allies.typed_events import Declaration

_MODEL = "write it as in `Germany rolls 3 inf: 1 4 6`"


def _roll(context: Context, clause: Clause) -> None:
    verb = "bombards" if clause.has("bombard") else "bombs" if clause.has("raid") else "rolls"
    is_relative = any(part.text in ("which", "who", "it") for part in clause.parts[:2]) and clause.has("number")
    if is_relative and not (clause.has("stack") or context.first_side(clause.parts)):
        clause.parts[:0] = context.fallen  # `... the sub, which misses with a 6`
    found = Throws(context, clause)
    for at, site in enumerate([site for site in found.sites if not context.is_here(context.place(site))]):
        if at or site.kind not in ("in", "name"):
            raise Stray(site)
        context.tell("battle", "raid" if verb == "bombs" else "battle", context.place(site))
    require_battle(context, clause.word)
    _check(context, clause, found, verb)
    for before, throw in pairwise(found.thrown):
        _check_reply(context, before, throw)
    for throw in found.thrown:
        throw.side = throw.side or _side(context, throw, found.thrown[: found.thrown.index(throw)])
        if clause.has("take") and not throw.faces:  # `Germany takes 2 hits`
            throw.side, throw.party = ENEMY[throw.side], None
    for _, run in groupby(found.thrown, lambda throw: (throw.side, throw.is_alone and throw)):
        _volley(context, list(run), verb)
    if found.money and not any(throw.faces for throw in found.thrown):
        context.tell("lose_money", context.speaker("defender", None, found.money.word), found.money.number)


def _check(context: Context, clause: Clause, found: Throws, verb: str) -> None:
    throws = found.thrown
    if found.idle and (throws or verb == "rolls"):
        raise Stray(found.idle[0])
    if not (throws or found.idle or found.sites or found.money):
        raise Stray(clause.whole)
    if found.money and verb != "bombs" and isinstance(context.log.turn.fight, Battle):
        raise Stray(found.money)
    for before, throw in pairwise(throws):  # `1 4 inf, 2 tank, 2 hits` has its dice before their units.
        is_total = throw.stacks and not (throw.faces or throw.is_alone) and throw.side == before.side
        if is_total and before.faces and before.hits is None:
            raise Stray(throw.stacks[0])
    is_got = any(verb.kind == "have" and figure.kind == "number" for verb, figure in pairwise(clause.parts))
    is_bare = not clause.has("miss", "hit", "hits", "stack", "dice", "raid") and (is_got or not clause.has("roll"))
    forces = (context.memory.force(throw.side or "attacker", firing=True) or Counter() for throw in throws)
    if is_bare and not any(throw.faces[1:] for throw in throws) and any(force.total() != 1 for force in forces):
        raise Ambiguous(clause.word, "dice, or counts of hits", "write `rolls 3` or `3 hits`")


def _check_reply(context: Context, before: Throw, throw: Throw) -> None:
    """In `I rolled 6 2 4, 1 hit, and the fighter missed`, the fighter is the enemy's if all of mine have rolled."""
    is_inherited = (throw.party, throw.side) == (before.party, before.side) and not context.first_side(throw.stacks)
    if not (is_inherited and before.side and before.faces[1:] and throw.stacks and not before.stacks):
        return
    force = context.memory.force(before.side, firing=True)
    if force is None and before.hits is not None:
        raise Ambiguous(throw.stacks[0].word, "the attacker's or the defender's", "say whose it is")
    if force and len(before.faces) >= force.total() and _could_roll(context, ENEMY[before.side], throw.stacks):
        throw.party, throw.side = None, ENEMY[before.side]


def _side(context: Context, throw: Throw, earlier: Sequence[Throw]) -> Side:
    """Whose dice these are, where the line does not say: of the side that has such units and has yet to roll them."""
    turn, stacks = context.log.turn, [stack for stack in throw.stacks if stack.kind == "stack"]
    guns = [stack for each in earlier[-1:] for stack in each.stacks if stack.kind == "stack"]
    if guns and stacks and context.are(guns, "aa_in_battle") and context.are(stacks, "air"):
        return "attacker"
    if earlier and (side := earlier[-1].side) and (not stacks or _could_roll(context, side, stacks)):
        return side
    if context.subject and (side := context.side(context.subject)):
        return side
    if stacks and context.are(stacks, "aa_in_battle"):
        return "defender"
    last = context.log.side_of(turn.roller[0]) if turn.roller else None
    if last and not (throw.stacks or throw.faces) and context.memory.volleys(last):
        return last
    able = [side for side in ENEMY if _could_roll(context, side, stacks)]
    if len(able) == 1:
        return able[0]
    if able and (throw.stacks or not turn.rounds.ordinary):
        return turn.rounds.last or "attacker"
    raise Ambiguous(throw.word, "the attacker's dice or the defender's", "start the line with the power")


def _could_roll(context: Context, side: Side, stacks: Sequence[Part]) -> bool:
    force, fired = context.memory.force(side, firing=True), context.memory.fired(side)
    is_ashore = not context.log.is_water(fights.current(context.log).territory)
    if is_ashore and any(context.are([stack], "sea") for stack in stacks):
        return side == "attacker"  # They bombard.
    if force is None:
        return not any(context.among(stack, fired) for stack in stacks)
    return bool(force - fired) and all(context.among(stack, force - fired) for stack in stacks)


def _volley(context: Context, throws: Sequence[Throw], verb: str) -> None:
    first, last, side = throws[0], throws[-1], throws[0].side or "attacker"
    context.rollers.add(side)
    context.fired = [stack.with_trait(side) for stack in last.stacks if stack.kind == "stack"]
    context.has_missed = last.hits == 0
    if (
        first.party
        and first.party.kind in (*PARTIES, "name")
        and all(first.party not in s.traits for s in first.stacks)
    ):
        context.subject = first.party
    earlier, dice = context.memory.volleys(side), sum(len(throw.faces) for throw in throws)
    if first is last and not (first.stacks or dice) and any(volley.faces for volley in earlier):
        _total(context, last, side)
    elif earlier and dice and last.hits is not None and (last.is_total or last.hits > dice):
        _volley(context, [*throws[:-1], replace(last, hits=None)], verb)
        _total(context, last, side)
    else:
        groups, who = list(_groups(context, throws, side, verb)), context.speaker(side, first.party, first.word)
        is_nameless = who and who.side and not (context.log.edition.sides or context.log.turn.defender)
        context.tell(*(("side_roll", side) if is_nameless else ("roll", who, verb)), groups)


def _groups(context: Context, throws: Sequence[Throw], side: Side, verb: str) -> Iterator[Group]:
    force = context.memory.force(side, firing=True) or Counter()
    ready = force - context.memory.fired(side) or force
    named = [[s for stack in throw.stacks for s in _stacks(context, throw, stack, ready)] for throw in throws]
    unnamed = ready - total(map(units_of, named))
    for throw, stacks in zip(throws, named, strict=True):
        due = len(throw.faces) or sum(stack.number for stack in stacks) or (0 if throws[1:] else unnamed.total())
        if throw.dice and due and throw.dice.number != due:
            raise fault([throw.dice.word], f"there are {due} dice to this roll, and not {throw.dice.number}")
        units = stacks or _unnamed(context, throw, unnamed, verb, is_whole=not throws[1:] and ready == force)
        yield Group(listing(units, throw.word), tuple(throw.faces) or None, throw.hits, throw.strength)


def _stacks(context: Context, throw: Throw, stack: Part, ready: Force) -> list[Stack]:
    """With one kind of unit and no count, the dice say how many roll. With no dice either, all of that kind do."""
    if stack.kind == "number":
        kinds = (
            ready if len(ready) == 1 else total(v.units for v in context.memory.volleys(throw.side or "attacker")[-1:])
        )
        stack = context.repeated(stack, context.unit or (min(kinds) if len(kinds) == 1 else None))
    _check_home(context, stack)
    if not (stack.name or stack.is_said("ships", "planes") or throw.stacks[1:]):
        return []
    if not stack.name or stack.number is not None:
        return context.stacks(stack, ready)
    is_there = bool(context.among(stack, ready))
    if not throw.stacks[1:] and (throw.faces or not is_there):
        return [each._replace(counted=False) for each in context.stacks(stack._replace(number=1))]
    return context.stacks(stack.with_trait("all") if is_there and not throw.faces else stack, ready)


def _check_home(context: Context, stack: Part) -> None:
    """`The Karelia fighter` must have come from there."""
    known = {fights.current(context.log).territory, *(move.origin for move in context.log.turn.moves)}
    for trait in stack.traits:
        if trait.kind == "name" and not context.side(trait):
            place = context.place(trait)
            if known.isdisjoint(place.ashore | place.afloat):
                raise Stray(trait)


def _unnamed(context: Context, throw: Throw, left: Force, verb: str, *, is_whole: bool) -> list[Stack]:
    """Dice with no units are those of the whole side, or of the one kind that is not named."""
    dice, is_raid = len(throw.faces), verb == "bombs" or not isinstance(context.log.turn.fight, Battle)
    if is_whole and verb == "rolls" and not is_raid:
        fewest = sum(count for unit, count in left.items() if context.kinds[unit].attack)
        if dice and left and not fewest <= dice <= left.total():
            raise Ambiguous(throw.word, "the dice of some of the units, or a count of hits", _MODEL)
        if len(left) != 1 or left.total() != dice:
            return []
    units = ["bomber"] if is_raid and throw.side == "attacker" else ["battleship"] if verb == "bombards" else [*left]
    if len(units) != 1 or units[0] not in context.kinds:
        raise fault([throw.word], "which units roll is not said", _MODEL)
    return [known_stack(units[0], dice or left[units[0]] or 1, throw.word)]


def _total(context: Context, throw: Throw, side: Side) -> None:
    """Hits under the dice that scored them. Where they cannot be shared out, the losses are still held to the dice."""
    log, volleys = context.log, context.memory.volleys(side)
    claimed, unclaimed = sum(v.hits or 0 for v in volleys), [volley for volley in volleys if volley.hits is None]
    rest = (throw.hits or 0) - claimed
    if rest < 0 or (rest and not unclaimed):
        message = f"the hits above make {claimed}, and not {throw.hits}"
        raise fault([throw.word], message, "if this is a new round, put `round 2` above it")
    if unclaimed[1:]:
        log.emit(Declaration, volleys[0].player, topic="hits", territory=volleys[0].territory, amount=throw.hits)
    elif unclaimed:
        log.complete(unclaimed[0], replace(unclaimed[0], hits=rest))


READERS = {"roll": _roll}
