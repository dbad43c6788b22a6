"""Reads moves. Troops that go by sea load, sail and unload in moves of their own, as in TripleA."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Any

from auditor.games.axis_and_allies.events import Fight, Move, Phase
from auditor.games.axis_and_allies.reader import crossings, fights, flights
from auditor.games.axis_and_allies.reader.context import Context, statement
from auditor.games.axis_and_allies.reader.stacks import Stack, forces_of, lead_of, units_of
from auditor.games.axis_and_allies.reader.syntax import Phrase, Phrases, fault, typed
from auditor.games.axis_and_allies.typed import Declaration
from auditor.kit import Token, Tree, Unread

_MISSIONS = {
    "kamikaze": "kamikaze",
    "raid": "raid",
    "sbr": "raid",
    "bomb": "raid",
    "escort": "escort",
    "airlift": "airlift",
    "paradrop": "airlift",
    "train": "entrain",
    "rail": "entrain",
}


@dataclass
class _Order:
    """One move as it is written, before its places are looked up."""

    movers: list[Stack]
    cargo: list[Stack] = field(default_factory=list)
    origin: Phrase = ()
    stops: list[Phrase] = field(default_factory=list)
    mission: str | None = None
    target: str | None = None
    landing: Phrase = ()
    by_sea: bool = False


@statement
def move(context: Context, *journeys: Tree) -> None:
    _carry_out_all(context, [_order(context, *journey.children) for journey in journeys])


@statement
def labelled_move(context: Context, label: Phrases, journeys: Tree) -> None:
    """`EEu: 3 inf > Kar`, or `Kar: 3 inf from EEu`: the label is the end that the move lacks."""
    orders = [_order(context, *journey.children) for journey in journeys.children]
    place = _one_place(label)
    for order in orders:
        if orders[-1].stops:
            order.origin = order.origin or place
        else:
            order.stops = [place]
    _carry_out_all(context, orders)


@statement
def way_first(context: Context, journey: Tree, units: Phrases) -> None:
    """`EEu > Kar: 3 inf`."""
    start, *legs = journey.children
    _carry_out(context, _order(context, units, Tree("origin", [_one_place(start)]), *legs))


def _one_place(label: Phrases) -> Phrase:
    if label[1:]:
        raise fault(label[1], "a move has one origin here", "give each origin its own line")
    return label[0][1:] if label[0][0].text == "from" and label[0][1:] else label[0]


def _carry_out_all(context: Context, orders: Sequence[_Order]) -> None:
    for order, following in reversed(list(pairwise(orders))):
        order.stops = order.stops or following.stops[-1:]
    for order in orders:
        _carry_out(context, order)


def bare_move(context: Context, units: Phrases) -> None:
    """A move with no arrow but hyphens, or with only an origin under an `attack` line."""
    _carry_out(context, _order(context, units))


@statement
def mission(context: Context, word: Token, subject: Phrases, *parts: Tree | Phrase | None) -> None:
    name, (*legs, target) = _mission_of(word), parts
    assert target is None or isinstance(target, tuple)
    travels = any(legs) or any(word.text == "-" for phrase in subject for word in phrase)
    if name == "raid" and not travels:
        fights.open_raid(context, subject[0] if target is None else target)
    elif name == "kamikaze" and not travels and context.now.phase == Phase.COMBAT:
        fights.declare_kamikaze(context, subject, target)
    elif name == "raid" and isinstance(legs[0], Tree) and context.names.places.meanings(subject[0]):
        # `SBR UK with 1 bmb from Ger`
        order = _order(context, legs[0].children[0], *(leg for leg in legs[1:] if isinstance(leg, Tree)))
        order.mission, order.stops = name, [*order.stops, subject[0]]
        _carry_out(context, order)
    else:
        order = _order(context, subject, *(leg for leg in legs if leg and not isinstance(leg, tuple)))
        order.mission, order.target = name, _target(context, name, target)
        _carry_out(context, order)


@statement
def attack(context: Context, who: Phrase | None, place: Phrase, moves: Tree | Phrases | None = None) -> None:
    context.actor(who)
    context.enter(Phase.COMBAT_MOVE)
    context.now.objective, context.now.headed = context.place(place), True
    if isinstance(moves, Tree):
        move(context, *moves.children)
    elif moves:
        bare_move(context, moves)


def _mission_of(word: str) -> str:
    return next(name for key, name in _MISSIONS.items() if key in word.lower())


def _target(context: Context, mission: str | None, words: Phrase | None) -> str | None:
    """The unit type that a kamikaze is aimed at. After `raid` or `escort` the words only repeat the place."""
    if not words:
        return None
    if mission == "kamikaze":
        return context.stacks((words,))[0].unit
    if not context.names.units.leading(words):
        context.place(words)
    return None


def _order(context: Context, units: Phrases, *parts: Tree) -> _Order:
    lead = lead_of(units[0], context.names)
    order = _Order(context.stacks((units[0][len(lead) :], *units[1:]), placed=True), origin=lead)
    if not order.movers:
        raise context.error("this move has no units", "write a count and a unit, as in 3 inf EEu > Kar")
    detour: int | None = None
    for part in parts:
        first: Any = next(iter(part.children), None)
        if part.data == "by_sea":
            order.by_sea = True
        elif part.data == "carrying":
            _load(context, order, context.stacks(first, placed=True))
        elif part.data == "origin":
            order.origin = first
        elif part.data == "landing":
            order.landing = first
        elif part.data == "purpose":
            order.mission = _mission_of(first)
            order.target = _target(context, order.mission, part.children[1])
            if order.mission in ("raid", "escort") and part.children[1] and not order.stops:
                order.stops.append(part.children[1])
        else:
            # In `A > D via B > C`, all that follows `via` comes before D.
            detour = -1 if part.data == "via" and order.stops else detour
            order.stops.insert(len(order.stops) if detour is None else detour, first)
    return order


def _load(context: Context, order: _Order, listed: Sequence[Stack]) -> None:
    """In `1 trn carrying 2 inf, 1 bb`, the battleship is no part of the cargo."""
    kinds = context.board.units
    decks = any(kinds[stack.unit].carrier_capacity for stack in order.movers)
    for stack in listed:
        kind = kinds[stack.unit]
        alongside = order.cargo and (kind.sea or not (kind.freight or (decks and kind.carrier_cost)))
        if alongside:
            order.movers.append(replace(stack, place=order.movers[-1].place))
        else:
            order.cargo.append(stack)


def _carry_out(context: Context, order: _Order) -> None:
    objective = context.now.objective
    _enter_phase_of(context, order)
    context.now.objective = objective if context.now.phase == Phase.COMBAT_MOVE else None
    shared = order.origin or next((stack.place for stack in order.cargo if stack.place), ())
    for start, group in groupby(order.movers, lambda stack: stack.place or shared):
        movers = list(group)
        if not start:
            words = movers[-1].words
            raise fault(words, f"where '{typed(words)}' moves from is not said", "write it as in 3 inf EEu > Kar")
        route = _route(context, [start, *order.stops], movers, order.cargo)
        if order.cargo and shared and start != shared:
            _collect(context, order, movers, route, context.place(shared))
        else:
            _travel(context, order, movers, route)
        if order.landing:
            landing = context.place(order.landing)
            context.emit(Declaration, topic="landing", origin=route[-1], territory=landing, units=units_of(movers))
        order.cargo = []


def _enter_phase_of(context: Context, order: _Order) -> None:
    if context.now.fight and all(isinstance(event, Unread) for event in context.latest(within=Fight)):
        raise context.error("this move stands under a battle", "list every combat move above the first `battle` line")
    enter_movement(context)
    if not context.now.headed and any(context.board.units[stack.unit].noncombat_only for stack in order.movers):
        context.enter(Phase.NONCOMBAT_MOVE)


def enter_movement(context: Context) -> None:
    late = context.past(Phase.COMBAT_MOVE) and Phase.NONCOMBAT_MOVE in context.edition.phases
    context.enter(Phase.NONCOMBAT_MOVE if late else Phase.COMBAT_MOVE)


def _route(context: Context, stops: Sequence[Phrase], movers: Sequence[Stack], cargo: Sequence[Stack]) -> list[str]:
    places = [tuple(words) for stop in stops for words in context.names.places.chain(stop)]
    ashore = any(context.board.units[stack.unit].land for stack in (*movers, *cargo))
    route = [
        context.place(words, *(() if ashore and index in (0, len(places) - 1) else movers))
        for index, words in enumerate(places)
    ]
    if len(route) == 1:
        if context.now.objective is None:
            raise fault(places[0], "this move has no destination", f"write `> PLACE` after '{typed(places[0])}'")
        escorts = not ashore and any(context.board.units[stack.unit].sea for stack in movers)
        goal = context.now.objective
        route.append(crossings.station(context, route[0], goal) if escorts and not context.is_water(goal) else goal)
        if escorts and route[0] == route[1]:
            route.pop()
    return route


def _collect(context: Context, order: _Order, movers: list[Stack], route: list[str], pick_up: str) -> None:
    """`1 bmb Ger carrying 1 inf EEu > Kar`: the carrier and its cargo start from different places."""
    if context.is_water(route[0]) and not context.is_water(pick_up):
        _travel(context, order, movers, [pick_up, *route])
        return
    if pick_up not in route:
        route.insert(1, pick_up)
    if meeting := route.index(pick_up):
        _emit(context, movers, [], route[: meeting + 1])
    _travel(context, order, movers, route[meeting:])


def _travel(context: Context, order: _Order, movers: list[Stack], route: list[str]) -> None:
    kinds = context.board.units
    ships = [stack for stack in movers if kinds[stack.unit].sea]
    troops = [stack for stack in (*movers, *order.cargo) if kinds[stack.unit].land]
    planes = [stack for stack in movers if kinds[stack.unit].air]
    flight, shippable = route, all(kinds[stack.unit].freight for stack in planes)
    if troops and shippable and order.mission is None and len(route) == 2:
        reach, afloat = min(kinds[stack.unit].movement for stack in troops), bool(ships) or order.by_sea
        route = crossings.route_of(context, route[0], route[1], reach=reach, afloat=afloat) or route
        if afloat and not any(map(context.is_water, route)):
            raise context.error("the ships' sea zones are not said", "name them, as in `UK > North Sea > Norway`")
    elif troops and not planes and order.mission is None and len(route) > 2:
        route = crossings.with_harbours(context, route)
    if order.mission == "airlift" and not (planes or order.cargo):
        raise context.error("what carries these troops is not said", "write `1 bmb carrying 1 inf Ger > Kar`")
    if ferried := _ferried(context, order, planes if troops or ships else [], flight):
        troops, planes = troops + ferried, [stack for stack in planes if stack not in ferried]
    wet = [index for index, place in enumerate(route) if context.is_water(place)]
    by_air = bool(troops and planes and not ships and (order.cargo or order.mission == "airlift"))
    if by_air:
        _emit(context, [stack for stack in movers if stack in troops] if order.cargo else [], [], route)
        _emit(context, planes, order.cargo or troops, route, "airlift")
        if order.mission not in (None, "airlift"):
            context.emit(Declaration, topic=order.mission, territory=route[-1], units=units_of(planes))
    elif troops and wet and order.mission != "entrain" and len(wet) == wet[-1] - wet[0] + 1:
        aboard = [stack for stack in order.cargo if not kinds[stack.unit].freight]
        _ship(context, ships, troops, aboard, route, slice(wet[0], wet[-1] + 1))
        _emit(context, planes, [], flight)
    else:
        _emit(context, movers, order.cargo, route, order.mission, order.target)


def _ferried(context: Context, order: _Order, planes: list[Stack], route: list[str]) -> list[Stack]:
    """The aircraft that go by transport: those said to, and those in a convoy that could not fly its route and land."""
    kinds, afloat = context.board.units, context.is_water(route[-1])
    grounded = [stack for stack in planes if afloat or len(route) - 1 > kinds[stack.unit].movement]
    return [stack for stack in (*order.cargo, *grounded) if kinds[stack.unit].air and kinds[stack.unit].freight]


def _ship(
    context: Context, ships: list[Stack], troops: list[Stack], planes: list[Stack], route: list[str], sea: slice
) -> None:
    _emit(context, troops, [], route[: sea.start + 1])
    _emit(context, ships, troops + planes, route[sea])
    _emit(context, troops, [], route[sea.stop - 1 :])


def _emit(
    context: Context,
    movers: list[Stack],
    cargo: list[Stack],
    route: list[str],
    mission: str | None = None,
    target: str | None = None,
) -> None:
    stacks = movers + cargo
    if len(route) < 2 or not stacks:
        return
    territories = context.board.territories
    whole = len(route) > 2 or route[1] in territories[route[0]].neighbours
    made = context.emit(
        Move,
        column=min(stack.words[0].column for stack in stacks),
        units=units_of(stacks),
        origin=route[0],
        destination=route[-1],
        route=tuple(route) if whole else None,
        owners=forces_of(stacks, context.mover()) if any(stack.owner for stack in stacks) else None,
        cargo=units_of(cargo) or None,
        damaged=units_of(stack for stack in stacks if stack.damaged or stack.hit) or None,
        mission=mission,
        target=target,
    )
    if Phase.NONCOMBAT_MOVE in context.edition.phases and all(context.board.units[stack.unit].air for stack in stacks):
        flights.note(context, made, route)
    else:
        context.now.moves += (made,)
