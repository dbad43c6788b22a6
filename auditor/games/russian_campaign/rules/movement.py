"""How far a unit may go: the leaders' clause, and the base rule from which it sets them apart."""

from collections.abc import Mapping

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.geography import Span
from auditor.games.russian_campaign.replay.moments import Movement
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.rules import ADD_GRID, base_rule, describe, gravest, recalled, rule_11_2, untyped
from auditor.games.russian_campaign.rules.counters import LEADER_MF
from auditor.kit import Breach, Check, HexPath, Missing, Query, Remarks, Setting, contested, counted

_ARMS = ("German Army", "SS", "Luftwaffe", "Guards", "ordinary Soviet", "Rumanian", "Hungarian", "Italian", "Finnish")
_ROUGH = ("mountain", "woods", "swamp")

IGNORED = Setting(
    "mountain-troops-ignore", ("mountain", "woods"), "Terrain that does not stop mountain troops.", choices=_ROUGH
)
LEADERS = rule_11_2(
    "trc/leaders-mountain-movement",
    summary="Hitler and Stalin cross terrain as mountain troops do",
    explanation="""
        Mountains do not stop them, and they go as far as their movement factor. That woods let mountain troops pass,
        and that a swamp stops them except in snow, is not confirmed, so going on from a swamp asks for a ruling.
    """,
    settings=[IGNORED],
)


def _allowances(table: dict[str, object]) -> dict[str, int]:
    for kind, hexes in table.items():
        if type(hexes) is not int or hexes < 0 or not kind.startswith(_ARMS):
            raise ValueError(f"'{kind} = {hexes}' is not one of {', '.join(_ARMS)} with a type and a whole number")
    return {kind: int(str(hexes)) for kind, hexes in table.items()}


STOPS_ALL = Setting("stops-all", ("swamp",), "Terrain, besides mountains, that ends any move.", choices=_ROUGH[1:])
STOPS_MOBILE = Setting(
    "stops-mobile", ("woods",), "Terrain that ends the move of all but infantry types.", choices=_ROUGH[1:]
)
MUD = Setting("mud", 2, "Hexes that a unit may move in the first impulse in mud; in the second it may move none.")
SNOW = Setting("snow", 1, "Hexes that a unit may move in the second impulse in snow; in the first, half its factor.")
SECOND_IMPULSE = Setting(
    "second-impulse",
    {"German Army infantry": 2, "German Army armor": 4, "ordinary Soviet armor": 2, "ordinary Soviet infantry": 0},
    "Hexes that these units may move in a clear second impulse.",
    parse=_allowances,
)
HEX_COST = Setting("hex-cost", 1, "How much of a movement factor one hex uses.")
MOVEMENT = base_rule(
    "trc/movement",
    summary="a unit moves no further than its movement factor, and only mountain troops go on through mountains",
    explanation="""
        A move is checked as far as the log gives the unit's factor and the terrain. A path may leave hexes out, and
        then counts as the shortest way. A new hex that a side gives its own unit, with `at` or as the start of a path,
        counts as a move, which may be spread over the impulses since the log last placed it. What a hex costs, woods,
        swamps, and the limits in mud, in snow and in the second impulse are not confirmed, and ask for a ruling. So
        does a rail move in the second impulse. How far rail and sea moves go is not checked.
    """,
    settings=[HEX_COST, STOPS_ALL, STOPS_MOBILE, MUD, SNOW, SECOND_IMPULSE],
)


@LEADERS.on(Movement)
def move_leader(movement: Movement, game: State, check: Check) -> Remarks:
    move, leader, _ = movement
    if leader.type != "leader" or move.by != "land":
        return
    factor = leader.movement_factor if check[LEADER_MF] is None else check[LEADER_MF]
    if factor is None and not isinstance(move, facts.Unlogged):
        message = f"how far {leader.name} may move is not known"
        yield Missing(move, message, f"{describe(leader, 'MF 3')}, or set {LEADER_MF.key}", once=leader)
    if not move.reported and any(game.map.terrain_of(step) is None for step in move.steps[:-1]):
        message = f"the terrain that {leader.name} crosses is not given"
        help = "end the move with one term for each hex entered: `through woods, clear`"
        yield Missing(move, message, help, once="terrain")
    stops = {terrain: recalled(IGNORED) for terrain in _ROUGH if terrain not in check[IGNORED]}
    yield from gravest([*_too_far(movement, factor, game, check), *_stopped(movement, stops, game)], check)


@MOVEMENT.on(Movement)
def move_unit(movement: Movement, game: State, check: Check) -> Remarks:
    move, unit, _ = movement
    if move.by == "rail" and game.clock.impulse == 2:
        message = f"{unit.name} moves by rail in the second impulse"
        yield Query(move, message, "a summary of the rules puts rail moves in the first: check your rulebook")
    if unit.type == "leader" or move.by != "land":
        return
    factor = unit.movement_factor
    if factor is None:
        check.not_checked(
            "the log gives no movement factor for some of the units that move", "give each unit's factors, as in `8-7`"
        )
    stops: dict[str, str | None] = dict.fromkeys(check[STOPS_ALL], recalled(STOPS_ALL))
    if unit.type in ("armor", "panzergrenadier", "cavalry"):
        stops |= dict.fromkeys(check[STOPS_MOBILE], recalled(STOPS_MOBILE))
    if unit.type != "mountain":
        stops["mountain"] = None
    yield from gravest([*_too_far(movement, factor, game, check), *_stopped(movement, stops, game)], check)


def _length(movement: Movement, factor: int | None, game: State) -> Span:
    """The hexes that it moves in this impulse."""
    steps = movement.move.steps
    way = game.map.distance(*filter(None, (movement.origin, *(step.hex for step in steps))))
    if isinstance(movement.move, facts.Unlogged):
        earlier = movement.move.spare * (way.most if factor is None else factor)
        return Span(max(way.least - earlier, 0), max(way.least - earlier, 0))
    if movement.move.origin and all(step.hex for step in steps) and way.least <= len(steps):
        return Span(len(steps), len(steps))  # a path that leaves nothing out, on whichever grid it fits
    return Span(max(way.least, len(steps)), max(way.most, len(steps)))


def _too_far(movement: Movement, factor: int | None, game: State, check: Check) -> Remarks:
    move, unit, origin = movement
    earlier = [] if move.reported or game.clock.impulse is None else game.impulse.moves.get(unit, [])
    before = sum(_length(leg, factor, game).least for leg in earlier if leg.move.by == "land" and not leg.move.reported)
    length = _length(movement, factor, game)
    least, most = before + length.least, before + length.most
    moved = f"{unit.name} moves {'at least ' * (most > least)}{counted(least, 'hex', 'hexes')} in this impulse"
    reach = None if factor is None else factor // max(check[HEX_COST], 1)
    is_own_impulse = unit.side in (None, game.clock.side)
    allowed = _weather_allows(unit, factor, game, check) if is_own_impulse and unit.type != "hq" else None
    if isinstance(move, facts.Unlogged):
        moved = f"to be at {move.destination} after {origin}, {moved}"
    once = (move.file, move.line, move.event, unit)  # a path's start may be a move too

    def picture(limit: int) -> HexPath | None:
        return game.map.picture(origin, move.steps, max(min(limit - before, len(move.steps) - 1), 0))

    if reach is not None and least > reach:
        kind: type[Breach] = Query
        help = f"shorten the move; {recalled(HEX_COST)}"
        if unit.type == "leader" and least > (factor or 0):  # the house clause's own limit, whatever a hex costs
            kind, help = Breach, "shorten the move"
        rests_on = [*unit.traits("movement_factor"), facts.GRID, facts.really_moved(move)]
        message = f"{moved}, but its movement factor is {factor}"
        yield kind(move, message, help, rests_on=rests_on, once=once, evidence=picture(reach))
    elif allowed is not None and least > allowed and not move.reported:
        help = f"check your rulebook's table; the limits are {MUD.key} and {SNOW.key}"
        if game.likely_weather == "clear":
            help = f"check your rulebook's table; the limits are {SECOND_IMPULSE.key}"
        cause = "a clear second impulse" if game.likely_weather == "clear" else game.likely_weather
        yield Query(move, f"{moved}, but {cause} allows it {allowed}", help, once=once, evidence=picture(allowed))
    elif reach is not None and most > reach and not move.reported:
        message = f"whether {unit.name} can reach {move.destination} depends on the grid"
        yield Missing(move, message, ADD_GRID, once="grid")


def _weather_allows(unit: Unit, factor: int | None, game: State, check: Check) -> int | None:
    second = game.clock.impulse == 2
    if game.likely_weather == "mud":
        return 0 if second else check[MUD]
    if game.likely_weather == "snow":
        return check[SNOW] if second else factor and (factor + 1) // 2
    if game.likely_weather == "clear" and second and not unit.battlegroup:
        return check[SECOND_IMPULSE].get(f"{unit.arm} {unit.type}")
    return None


def _stopped(movement: Movement, stops: Mapping[str, str | None], game: State) -> Remarks:
    """`stops` has the help for each terrain whose effect is not confirmed, and None for one that is."""
    move, unit, origin = movement
    for index, step in enumerate(move.steps[:-1]):
        terrain = game.map.terrain_of(step) or ""
        if terrain not in stops or (terrain == "swamp" and game.likely_weather == "snow"):
            continue
        message = f"{unit.name} moves on after entering the {terrain}{f' at {step.hex}' if step.hex else ''}"
        evidence = game.map.picture(origin, move.steps, index + 1)
        mapped = None if step.terrain else facts.TERRAIN.of(step.hex)
        if help := stops[terrain]:
            yield Query(move, message, help, rests_on=[mapped], evidence=evidence)
        else:
            teller = None if step.terrain else game.map.told_by.get(step.hex or "")
            his_word = (
                contested(f"only the {teller} side has called it one") if teller not in (None, unit.side) else None
            )
            rests_on = [mapped, his_word, untyped(unit, "mountain"), *unit.traits("type")]
            help = "end the move there; only mountain troops go on"
            yield Breach(move, message, help, rests_on=rests_on, evidence=evidence)
        return
