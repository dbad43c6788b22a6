"""What only 1914 has: a neutral's army, mines, and the revolt in Ireland."""

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader.prose.context import Context, listing
from auditor.games.axis_and_allies.reader.prose.parts import (
    NOTHING,
    PARTIES,
    Ambiguous,
    Clause,
    Part,
    Spot,
    Stray,
    classes,
    first_of,
    spoken,
    spots,
)
from auditor.games.axis_and_allies.reader.prose.placing import OF_PLACING, place_units
from auditor.games.axis_and_allies.reader.prose.throws import faces_of
from auditor.games.axis_and_allies.reader.statements import Who
from auditor.games.axis_and_allies.ww1 import IRELAND


def _muster(context: Context, clause: Clause) -> None:
    """`Serbia mobilises 3 inf, 1 art`; `..., which activates`; or else a placement."""
    is_heading = [part.kind for part in clause.parts[:2]] == ["name", "colon"]
    neutral = _take_neutral(context, clause)
    if neutral is None:
        subject, verb, *_ = (*spoken(clause.parts), NOTHING)
        if (subject.kind, verb.kind) == ("name", "muster") and not context.power(subject):
            raise Stray(subject)
        place_units(context, clause)
        return
    turn = context.log.turn
    if turn.phase == Phase.COMBAT and is_heading and not (turn.fight and turn.fight.territory == neutral):
        turn.scene = neutral
    patron = _take_patron(context, clause)
    stacks = [
        stack for part in clause.take_if(lambda p: p.kind == "stack" and p.name) for stack in context.stacks(part)
    ]
    for figure in clause.take("number", "stack"):  # `mobilises 4 units: 3 inf, 1 art`
        if figure.number not in (None, sum(stack.number for stack in stacks)):
            raise Stray(figure)
    clause.finish(OF_PLACING | classes("for with by gain they equals you defend take"))
    context.tell("muster", neutral, listing(stacks), patron)


def _take_neutral(context: Context, clause: Clause) -> str | None:
    """The one that is named, or else the one that has just been entered."""
    turn, said = context.log.turn, [*clause.parts, *(trait for part in clause.parts for trait in part.traits)]
    named = {part: who.neutral for part in said if (who := context.who(part)) and who.neutral}
    if neutral := next(iter(named.values()), None):
        clause.take_if(lambda part: named.get(part) == neutral)
        return neutral
    if any(context.is_place(part) and not context.power(part) for part in clause.parts):
        return None
    last = context.memory.last_goal() if turn.phase == Phase.COMBAT_MOVE and not turn.scene else None
    site = turn.scene or (turn.fight.territory if turn.fight and not turn.fight_has_dice else last)
    return site if site in context.log.edition.peoples.values() else None


def _take_patron(context: Context, clause: Clause) -> Who | None:
    """`for Russia`, `(Rus)`, `French pieces`. The mover may also be who activates it."""
    leads = ("for", "by", "with", "to", "pause", "dash")
    named = [
        s.part
        for s in spots(clause.parts)
        if context.power(s.part) and (s.part.kind != "name" or s.before.kind in leads)
    ]
    clause.take_if(lambda part: part in named or context.is_mover(part))
    named += [t for part in clause.parts if not part.name for t in part.traits if context.power(t)]
    if named[1:]:
        raise Stray(named[1])
    return Who((named[0].word,), context.power(named[0])) if named else None


def _mines(context: Context, clause: Clause) -> None:
    """`mines in 21 rolled 4 and 6, both fine`."""
    site = clause.one("in", "name", named=True)
    zone = next((s.part for s in spots(clause.parts) if (s.before.kind, s.part.kind) == ("in", "number")), None)
    if zone and zone.number and not site:
        clause.parts.remove(zone)
        site = zone.with_name(f"sz {zone.number}")
    faces = tuple(face for part in clause.take("number", "faces") for face in faces_of(part))
    claimed, missed = clause.one("hits"), clause.take("miss", "safe")
    if not (faces or claimed or missed):
        if not clause.one("no"):
            raise Stray(clause.whole)
        clause.finish(classes("mines there have roll"))
        return
    clause.take_if(lambda part: part.kind == "stack" or context.power(part))
    clause.finish(classes("mines roll both equals all for in have with there dice move via versus") | set(PARTIES))
    hits = claimed.number if claimed else 0 if missed else None
    context.tell("hazard", None, "mines", site and context.place(site), faces or None, hits)


def _revolt(context: Context, clause: Clause) -> None:
    """`I put 3 IPCs into the Irish revolt, and rolled a 4, so no revolt`."""
    figures: dict[str, Part] = {}
    for spot in spots(spoken(clause.parts)):
        if spot.part.kind in ("money", "number") and figures.setdefault(_role(spot), spot.part) is not spot.part:
            raise Stray(spot.part)
    clause.take("money", "number")
    clause.take_if(lambda p: context.is_mover(p) or (context.is_place(p) and context.place(p).ashore == {IRELAND}))
    is_calm = bool(clause.take("no", "miss"))
    clause.finish(classes("revolt spend place roll dice plus for in to have there"))
    cost, die, bonus = map(figures.get, ("cost", "die", "bonus"))
    if not (cost or die or is_calm) or (bonus and not die):
        raise Stray(clause.whole)
    if cost:
        context.tell("invest", None, cost.number, None)
    if die:
        context.tell("revolt_roll", None, tuple(faces_of(die)), bonus and bonus.number)
    if is_calm:
        context.tell("revolt", None, False)


def _role(spot: Spot) -> str:
    is_staked = spot.after.kind in ("in", "for", "to") and first_of(spot.rest[1:]).kind == "revolt"
    if spot.part.kind == "money" or spot.before.kind == "spend" or is_staked:
        return "cost"
    if spot.before.kind == "plus":
        return "bonus"
    if spot.before.kind in ("roll", "dice", "have") and spot.before.number is None:
        return "die"
    raise Ambiguous(spot.part.word, "the IPCs that are invested, or the die", "write it as in `invest 3: 5 +1`")


READERS = {"muster": _muster, "mines": _mines, "revolt": _revolt}
