"""Where a sortie's units set out from, and how many they are, where its words leave that to the turn so far."""

from collections import Counter
from collections.abc import Mapping

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.reader.phrases import fault
from auditor.games.axis_and_allies.reader.prose.context import MOVE_MODEL, Context, count_of, known_place
from auditor.games.axis_and_allies.reader.prose.memory import Force, total
from auditor.games.axis_and_allies.reader.prose.parts import Ambiguous, Part, WordError
from auditor.games.axis_and_allies.reader.prose.sorties import Mover, Sortie
from auditor.games.axis_and_allies.reader.statements import Place, Stack
from auditor.kit import listed


def movers_of(context: Context, sortie: Sortie) -> tuple[list[Stack], list[Stack]]:
    """Those that go, and those that they carry."""
    cargo = [s for m in sortie.cargo for s in (_from(context, m, sortie) or _taken_aboard(context, m.stack, sortie))]
    port = next((stack.place for stack in cargo if stack.place), None)
    movers = [s for m in sortie.movers for s in (_from(context, m, sortie) or _found(context, m.stack, sortie, port))]
    if transports := [stack for stack in movers if context.kinds[stack.unit].transport_capacity]:
        cargo += [stack for stack in movers if context.kinds[stack.unit].land]
        movers = [*transports, *(stack for stack in movers if stack not in (*transports, *cargo))]
    ports = list({stack.place.one(): stack.place for stack in cargo if stack.place}.values())
    if ports[1:]:
        raise fault(ports[1].words, "a ship's line names one port", "give the troops of each port their own line")
    return movers, cargo


def _holding(context: Context, stack: Part, places: Mapping[str, Force] | None) -> dict[str, Force]:
    return {place: found for place, units in (places or {}).items() if (found := context.among(stack, units))}


def _from(context: Context, mover: Mover, sortie: Sortie) -> list[Stack]:
    """The stacks of units whose origins are named."""
    stack, memory = mover.stack, context.memory
    if mover.origins[1:] and "each" in sortie.signs:
        stack = stack._replace(number=count_of(stack) or 1)
    elif mover.origins[1:] and (stack.number is not None or stack.is_said("both")):
        if count_of(stack) != len(mover.origins):
            readings = "from each of these places, or from all of them together"
            raise Ambiguous(stack.word, readings, "give each place its own count")
        stack = stack._replace(number=1)
    known = memory.unmoved()
    if context.log.past(Phase.COMBAT_MOVE) and (known is not None or context.are([stack], "air")):
        known = memory.everywhere()
    places = [_origin(context, stack, origin, sortie) for origin in mover.origins]
    forces = [known[min(place.ashore)] if known and len(place.ashore) == 1 else None for place in places]
    return [each for force, place in zip(forces, places, strict=True) for each in context.stacks(stack, force, place)]


def _origin(context: Context, stack: Part, origin: Part, sortie: Sortie) -> Place:
    """A ship's is at sea. `The Karelia fighter` has its name from where it began the turn."""
    place, present = context.place(origin), set(_holding(context, stack, context.memory.everywhere()))
    troops = [mover for mover in sortie.movers if mover.origins == [origin] and context.are([mover.stack], "land")]
    is_port = bool(troops) or any(not cargo.origins for cargo in sortie.cargo)
    if context.are([stack], "sea") and not is_port:
        zones = present & (place.afloat | context.names.places.named(f"{place.words[0].text} sz"))
        return known_place(min(zones) if len(zones) == 1 else place.one(afloat=True), origin.word)
    meanings = [place.ashore]
    if context.are([stack], "air"):
        is_named_for_it = origin.word.column <= stack.word.column and context.log.past(Phase.COMBAT_MOVE)
        moves = context.log.turn.moves if is_named_for_it or sortie.signs & {"land", "home"} else ()
        flown = {m.destination for m in moves if m.origin in place.ashore and context.among(stack, Counter(m.units))}
        meanings += [flown, place.afloat]
    return next((known_place(min(found), origin.word) for m in meanings if len(found := present & m) == 1), place)


def _taken_aboard(context: Context, stack: Part, sortie: Sortie) -> list[Stack]:
    """Troops with no port are aboard already, or stand on the one coast beside their ship that has such troops."""
    log, unmoved = context.log, context.memory.unmoved()
    zones = {zone for origin in sortie.origins[:1] for zone in context.place(origin).ashore}
    is_at_sea = bool(zones) and all(map(log.is_water, zones)) and context.are([stack], "land")
    if unmoved is None or not is_at_sea or zones & set(_holding(context, stack, context.memory.everywhere())):
        return context.stacks(stack)
    coasts = {coast for zone in zones for coast in log.board.territories[zone].neighbours}
    ports = coasts & set(_holding(context, stack, unmoved))
    if len(ports) != 1:
        raise WordError(stack.word, "has no port to go aboard at", "write it as in `carrying 2 inf from UK`")
    return context.stacks(stack, None, known_place(min(ports), stack.word))


def _found(context: Context, stack: Part, sortie: Sortie, port: Place | None) -> list[Stack]:
    """Units with no origin are those that can be nowhere else."""
    log, memory, is_air = context.log, context.memory, context.are([stack], "air")
    comes_down = bool(sortie.signs & {"land", "home"}) and not sortie.landing
    flown = _holding(context, stack, memory.arrived()) if is_air and (comes_down or log.past(Phase.COMBAT_MOVE)) else {}
    if flown and memory.may_lack_moves():
        raise WordError(stack.word, "may have flown on a line above that could not be read", "mend that line first")
    holding = flown or _holding(context, stack, memory.unmoved())
    if sortie.signs & {"unload", "land"} and not (is_air or sortie.origins or port):
        holding = _at_sea(log, _holding(context, stack, memory.arrived(attacking=False)))
    elif "deck" in sortie.signs:
        holding = _at_sea(log, holding) or holding
    coast = port or next(map(context.place, sortie.origins), None)
    if coast and len(holding) != 1 and context.are([stack], "transport_capacity"):
        return context.stacks(stack, None, coast)
    if len(holding) > 1 and count_of(stack) in (None, total(holding.values()).total()):
        stack = stack._replace(number=None, traits=tuple(t for t in stack.traits if t.kind != "both")).with_trait("all")
    elif len(holding) > 1 and flown:
        raise Ambiguous(stack.word, f"from {listed(sorted(holding), 'or')}", MOVE_MODEL)
    elif len(holding) != 1:
        raise fault([stack.word], f"where '{' '.join(stack.word.typed.split())}' moves from is not said", MOVE_MODEL)
    return [s for place, there in holding.items() for s in context.stacks(stack, there, known_place(place, stack.word))]


def _at_sea(log: Log, places: Mapping[str, Force]) -> dict[str, Force]:
    return {place: units for place, units in places.items() if log.is_water(place)}
