"""A unit stands where its orders took it, but for unlogged moves on friendly ground and for retreats."""

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.facts import FATE, POSITION
from auditor.games.war_in_russia.replay.field import LONGEST_RETREAT
from auditor.games.war_in_russia.replay.objections.objection import Objection
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.units import Hexes, Unit
from auditor.games.war_in_russia.rule_ids import FIXED, OWN_WORD, POSITIONS
from auditor.games.war_in_russia.settings import URALS_LAPSE_DISTANCE, URALS_ZONE
from auditor.games.war_in_russia.words import Side
from auditor.kit import Grid, Hex, Standing, unit_key

SHORT_MOVE = 5
_SAME_PLACE = 2  # a new unit so near to where its namesake stood is taken to stand in its place


def to_position(fact: ev.Position, game: State) -> Objection | None:
    unit = game.subject
    if fact.expected and unit.hex == fact.hex and not game.field.doubt_about(unit) and not game.testimony.is_set_up:
        return Objection(POSITIONS, f"only expects {unit.name} at {fact.hex}, where it is known to be")
    return _to_standing_at(fact.hex, unit, game)


def to_reaching(order: ev.Reached, game: State) -> Objection | None:
    hex = game.destination(order)
    return _to_standing_at(hex, game.subject, game) if hex and game.may_have_reached(game.subject) else None


def to_move(order: ev.Move, game: State) -> Objection | None:
    unit, hex = game.subject, game.destination(order)
    if game.testimony.is_enemy_of(unit.side):
        if hex:
            return _to_standing_at(hex, unit, game)
        return None if _may_have_retreated(unit, game) else Objection(OWN_WORD, f"moves the enemy's {unit.name}")
    if hex is None:
        return None
    is_short = any(Grid.SQUARES.distance(origin, hex) <= SHORT_MOVE for origin in game.field.origins(unit))
    return _to_entering_leningrad(hex, unit, game) or (None if is_short else _to_ending_shelter(hex, unit, game))


def _to_standing_at(hex: Hex, unit: Unit, game: State) -> Objection | None:
    if game.testimony.is_set_up:
        is_against_pack = unit.side and game.pack_gives_ground(unit.side) and game.field.must_fight_for(hex, unit, ())
        return Objection(POSITIONS, f"puts {unit.name} at {hex}, on enemy ground") if is_against_pack else None
    if hex == unit.hex:
        return None
    origins = game.field.origins(unit)
    if hex in origins or _corrects_its_outcome(hex, unit, game):
        return None
    plotted = game.field.last_plot(unit)
    if plotted and not origins and game.field.is_near_the_front(hex, unit, min(plotted.order.moves, SHORT_MOVE)):
        return _to_outcome_from_nowhere(hex, unit, game)
    if not origins or game.testimony.may_differ(POSITION.of(unit), unit.side):
        return to_appearance(hex, unit, game)
    start = origins[0]
    moves = f"moves {unit.name} from {start if len(origins) == 1 else f'its plot out of {start}'} to {hex}"
    distance = min(Grid.SQUARES.distance(origin, hex) for origin in origins)
    if game.testimony.speaker is None:
        return Objection(POSITIONS, f"{moves}, in a file that is no side's turn")
    if game.testimony.is_enemy_of(unit.side):
        if distance <= LONGEST_RETREAT and _may_have_retreated(unit, game):
            return None
        return Objection(OWN_WORD, f"{moves}, though it is the enemy's and no combat drove it there")
    return _to_unlogged_move(hex, unit, origins, moves, distance, game) or _to_entering_leningrad(hex, unit, game)


def _corrects_its_outcome(hex: Hex, unit: Unit, game: State) -> bool:
    turn = game.open_turn
    plotted = turn.plots.get(unit) if turn and turn.fought else None
    return plotted is not None and plotted.is_anchored and hex in plotted.hexes


def _to_outcome_from_nowhere(hex: Hex, unit: Unit, game: State) -> Objection | None:
    """A plot with no sure start may have led to this hex. Only a start that the log had, and lost, is asked for."""
    if unit.sightings and not unit.whereabouts and game.field.must_fight_for(hex, unit, ()):
        change = f"puts {unit.name} at {hex}, on enemy ground, and the log does not show where its plot began"
        help = f"add `{unit.name}: at X,Y` above the plot"
        return Objection(POSITIONS, change, always=True, help=help, standing=Standing.IN_DOUBT)
    return None


def _may_have_retreated(unit: Unit, game: State) -> bool:
    is_undisturbed = not unit.whereabouts or game.testimony.predates_combat(POSITION.of(unit))
    return is_undisturbed and game.has_just_fought(game.testimony.speaker) and may_have_been_attacked(unit, game)


def may_have_been_attacked(unit: Unit, game: State) -> bool:
    """Not every attack is logged, so any enemy within a plot's reach will do, as will one whose place is not known."""
    turn = game.current
    if not unit.whereabouts or any(not (each.whereabouts or each.is_hq) for each in turn.ordered):
        return True
    return bool(game.units.around(unit.whereabouts[0], SHORT_MOVE + 1, turn.side))


def _to_unlogged_move(hex: Hex, unit: Unit, origins: Hexes, moves: str, distance: int, game: State) -> Objection | None:
    turn = game.open_turn
    plotted = turn.plots.get(unit) if turn else None
    if plotted and game.field.last_plot(unit) is plotted:
        change = f"puts {unit.name} at {hex}, which is not on its plot {plotted.order.digits} from {plotted.start}"
        help = "correct the hex or the plot; if the corps marched before its plot, log that first"
        return Objection(POSITIONS, change, always=True, help=help)
    is_short, is_later = distance <= SHORT_MOVE, game.testimony.predates_combat(POSITION.of(unit))
    may_have_fallen_back = is_later and distance <= LONGEST_RETREAT and game.chart.holder(hex) is unit.side
    if not may_have_fallen_back and game.field.must_fight_for(hex, unit, origins):
        help = "log the plot that took it there; if that ground had been taken before, say so with `holds`"
        return Objection(POSITIONS, f"{moves}, through enemy ground and with no plot", always=True, help=help)
    help = f"log the move, as in `{unit.name}: march to {hex}`, before its other orders"
    if turn and (plotted or unit in turn.moves):
        return Objection(POSITIONS, f"{moves} after its orders", help=help)
    # Any two of these make it a move of the kind that players leave out.
    if (is_short and is_later) or ((is_short or is_later) and game.field.is_friendly_way(hex, unit, origins)):
        return None
    return Objection(POSITIONS, f"{moves} with no order", help=help)


def to_appearance(hex: Hex, unit: Unit, game: State) -> Objection | None:
    """The record has no hex for this unit that the speaker must keep to."""
    testimony, puts = game.testimony, f"puts {unit.name} at {hex}"
    if unit.side is None or (testimony.speaker is None and game.turn is None):
        return None
    if objection := _to_changeling(hex, unit, game):
        return objection
    if game.field.must_fight_for(hex, unit, ()) or game.units.at(hex, unit.side.enemy):
        was_lost_sight_of = not unit.whereabouts and not testimony.may_differ(POSITION.of(unit), unit.side)
        return Objection(POSITIONS, f"{puts}, on ground that was {unit.side.enemy}", always=was_lost_sight_of)
    if testimony.speaker is not unit.side and game.pockets.is_near_one(hex, unit):
        return Objection(OWN_WORD, f"{puts}, near a unit that is cut off, without its owner's word")
    if unit.side is Side.SOVIET and testimony.speaker is not Side.SOVIET and game.finland.home_soil([hex]):
        return Objection(OWN_WORD, f"{puts}, in Finland, without its owner's word")
    others = [other for other in game.units.at(hex, unit.side) if other is not unit]
    stack = list(map(POSITION.of, others))
    is_closed = not any(testimony.is_of_this_turn(fact) or testimony.predates_combat(fact) for fact in stack)
    if stack and is_closed and game.open_turn:
        return Objection(POSITIONS, f"{puts}, where the record has only other units")
    has_advanced_unseen = unit.side in game.have_fought and not (game.open_turn and game.open_turn.ordered)
    return _to_entering_leningrad(hex, unit, game) or (
        None if has_advanced_unseen else _to_ending_shelter(hex, unit, game)
    )


def _to_changeling(hex: Hex, unit: Unit, game: State) -> Objection | None:
    """A new unit that has both the name and the place of an old one may be that one, with its record wiped."""
    if unit.sightings:
        return None
    puts = f"puts a new {unit.description}, {unit.name}, at {hex},"
    for other in game.units.at(hex, unit.side):
        is_alike = any(map(unit_key(unit.name).may_be, map(unit_key, other.names)))
        if is_alike and not other.may_be(unit.nation, unit.kind if unit.is_corps and other.is_corps else None):
            return Objection(FIXED, f"{puts} where the {other.description} of that name stands", always=True)
    old = unit.namesake
    if old is None or game.testimony.is_hearsay(FATE.of(old)):
        return None
    is_near = any(Grid.SQUARES.distance(spot, hex) <= _SAME_PLACE for spot in old.last_seen)
    if is_near and (game.testimony.is_of_this_turn(FATE.of(old)) or not old.may_be(unit.nation, unit.kind)):
        change = f"{puts} close to where its owner took the {old.description} of that name off the map"
        return Objection(FIXED, change, always=True)
    return None


def _to_entering_leningrad(hex: Hex, unit: Unit, game: State) -> Objection | None:
    if unit.side is Side.AXIS and hex == game.finland.leningrad and not game.finland.released:
        return Objection(POSITIONS, f"puts {unit.name} in Leningrad, which no logged plot has taken")
    return None


def _to_ending_shelter(hex: Hex, unit: Unit, game: State) -> Objection | None:
    """The Urals are Soviet ground, whether or not the log says so."""
    edge, zone, reach = game.chart.east_edge, game.terms[URALS_ZONE], game.terms[URALS_LAPSE_DISTANCE]
    if unit.side is Side.AXIS and (edge is None or edge - hex.x <= zone + reach):
        for hq in game.units.around(hex, reach, Side.SOVIET):
            if hq.is_hq and (edge is not None or hq.beyond_urals):
                return Objection(POSITIONS, f"brings {unit.name} to {hex}, near {hq.name}, with no plot")
    return None
