"""Makes moves of a clause's sorties."""

from collections.abc import Sequence

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader.phrases import WholeLineError, Word, fault
from auditor.games.axis_and_allies.reader.prose.context import (
    MOVE_MODEL,
    Context,
    count_of,
    distinct,
    known_place,
    known_stack,
    listing,
)
from auditor.games.axis_and_allies.reader.prose.origins import movers_of
from auditor.games.axis_and_allies.reader.prose.parts import Clause, Stray
from auditor.games.axis_and_allies.reader.prose.sorties import Sortie, sorties
from auditor.games.axis_and_allies.reader.statements import Journey, Place, Stack, Target, units_of
from auditor.games.axis_and_allies.typed_events import Declaration

_MISSIONS = {"rail": "entrain", "kamikaze": "kamikaze", "escort": "escort", "raid": "raid"}


def _move(context: Context, clause: Clause) -> None:
    log = context.log
    log.mover()
    if log.turn.phase == Phase.COMBAT and clause.has("attack"):
        raise WholeLineError("this attack stands among the battles", "list every combat move above the first battle")
    for sortie in sorties(context, clause):
        if "bombard" in sortie.signs and _leave_offshore(context, sortie):
            continue
        if sortie.movers:
            _set_out(context, sortie, clause.word)
        elif len(sortie.stops) == 1 and "attack" in sortie.signs:
            context.tell("attack", None, context.place(sortie.stops[0]))
        elif sortie.stops and sortie.signs & {"unload", "land"}:
            _unload(context, sortie, clause.word)
        elif sortie.stops or not sortie.enemies:
            raise Stray(clause.whole)
        if sortie.enemies:
            _note_enemies(context, sortie)


def _leave_offshore(context: Context, sortie: Sortie) -> bool:
    """A ship that is not said to move bombards from where it lies. Whether that is all that the sortie does."""
    if not (sortie.stops or sortie.cargo) and context.log.turn.moves and context.are(sortie.stacks, "sea"):
        return True
    if sortie.movers[1:]:
        sortie.movers = [m for m in sortie.movers if m.origins or not context.are([m.stack], "bombards")]
    return False


def _note_enemies(context: Context, sortie: Sortie) -> None:
    """`vs 3 inf, 2 arm` after a move."""
    site = (not sortie.movers and context.log.turn.objective) or context.memory.last_goal()
    if not site:
        raise Stray(sortie.enemies[0])
    if "versus" in sortie.signs and all(stack.name and count_of(stack) for stack in sortie.enemies):
        units = units_of(each for stack in sortie.enemies for each in context.stacks(stack))
        context.log.emit(Declaration, topic="defenders", territory=site, units=units)


def _unload(context: Context, sortie: Sortie, word: Word) -> None:
    """`Unload in Egypt`, of the troops that the last move left at sea."""
    last = [move for move in [context.memory.last_move()] if move and context.log.is_water(move.destination)]
    aboard = [known_stack(u, n, word, known_place(m.destination, word)) for m in last for u, n in m.units.items()]
    if not (troops := [stack for stack in aboard if context.kinds[stack.unit].land]):
        raise Stray(sortie.stops[0])
    context.tell("move", (Journey(listing(troops), stops=tuple(map(context.place, sortie.stops))),))


def _set_out(context: Context, sortie: Sortie, word: Word) -> None:
    stops = tuple(map(context.place, sortie.stops)) or _unnamed_stops(context, sortie, word)
    movers, cargo = movers_of(context, sortie)
    if context.are(sortie.stacks, "air") and not cargo and _come_down(context, sortie, movers, stops):
        return
    mission = _mission(context, sortie)
    if not (stops or context.log.turn.objective or mission == "entrain"):
        raise fault([word], "this move has no destination", MOVE_MODEL)
    journey = Journey(
        distinct(movers),
        listing(cargo),
        stops=stops,
        mission=mission,
        target=sortie.target and Target((sortie.target.word,), context.types(sortie.target)[0].name),
        landing=sortie.landing and context.place(sortie.landing),
        by_sea=bool(sortie.signs & {"sea", "carry", "unload"}) and context.are(sortie.stacks, "land"),
        via="via" in sortie.signs,
    )
    context.tell(*(("train", journey) if mission == "entrain" else ("move", (journey,))))


def _mission(context: Context, sortie: Sortie) -> str | None:
    """Only fighters on a raid escort in the sense of the rules."""
    is_raid = "raid" in sortie.signs or any(move.mission == "raid" for move in context.log.turn.moves)
    are_fighters = context.are(sortie.stacks, "air") and context.are(sortie.stacks, "carrier_cost")
    signs = sortie.signs if is_raid and are_fighters else sortie.signs - {"escort"}
    return next((mission for sign, mission in _MISSIONS.items() if sign in signs), None)


def _unnamed_stops(context: Context, sortie: Sortie, word: Word) -> tuple[Place, ...]:
    """Those of `lands on the carrier`, and of `joins them`."""
    if "deck" in sortie.signs:
        places = context.memory.everywhere().items()
        decks = [zone for zone, units in places if any(context.kinds[unit].carrier_capacity for unit in +units)]
        if len(decks) != 1:
            raise fault([word], "where the carrier lies is not known", "name its sea zone")
        return (known_place(decks[0], word),)
    follows = sortie.signs & {"there", "with", "escort"} and not context.log.turn.objective
    if not (follows and (move := context.memory.last_move())):
        return ()
    is_offshore = context.are(sortie.stacks, "sea") and not context.log.is_water(move.destination)
    if is_offshore and not context.log.is_water(move.origin):
        raise fault([word], "which sea zone these ships go to is not said", MOVE_MODEL)
    return (known_place(move.origin if is_offshore else move.destination, word),)


def _come_down(context: Context, sortie: Sortie, planes: Sequence[Stack], stops: Sequence[Place]) -> bool:
    """Land aircraft that have flown this turn, if that is what the sortie says. Before combat ends, it is a note."""
    log, arrived = context.log, context.memory.arrived()
    flights = [(stack, stack.place.one()) for stack in planes if stack.place]
    has_flown = all(arrived[origin][stack.unit] for stack, origin in flights)
    if sortie.landing or stops[1:] or not (has_flown and sortie.signs & {"land", "home"}):
        return False
    for stack, origin in flights:
        field = stops[0] if stops else _base(context, sortie, stack, origin)
        if log.turn.phase in (Phase.COMBAT_MOVE, Phase.COMBAT):
            log.emit(Declaration, topic="landing", origin=origin, territory=field.one(), units=units_of([stack]))
        elif field.one() != origin:
            context.tell("move", (Journey(listing([stack]), stops=(field,)),))
    return True


def _base(context: Context, sortie: Sortie, stack: Stack, site: str) -> Place:
    """Where aircraft that `fly home` came from."""
    bases = {move.origin for move in context.log.turn.moves if move.destination == site and stack.unit in move.units}
    if len(bases) != 1 or "home" not in sortie.signs:
        raise fault(stack.words, "this move has no destination", MOVE_MODEL)
    return known_place(min(bases), stack.words[0])


READERS = {"move": _move}
