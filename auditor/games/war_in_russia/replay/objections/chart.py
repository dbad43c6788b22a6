"""The map and the agreed game are fixed once stated. What the user's own pack says of them stands."""

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.replay.chart import region_key
from auditor.games.war_in_russia.replay.objections.objection import Objection
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.rule_ids import FIXED
from auditor.games.war_in_russia.settings import GRID, LENINGRAD, MAP
from auditor.kit import Event


def _to_change(change: str, stated: Event | None, game: State) -> Objection:
    """`stated` is the line that the new one goes against, if one does."""
    if stated and stated.file == MAP.key:
        return Objection(FIXED, change, is_overruled=True)
    return Objection(FIXED, change, always=stated is not None and game.testimony.speaker is not None)


def _to_addition(change: str, closed: Event | None, game: State) -> Objection | None:
    """`closed` is the line that gave the list as complete. Those that are written with it may still add to the list."""
    line = game.testimony.line
    if closed and (closed.file, closed.round, closed.player) == (line.file, line.round, line.player):
        closed = None
    if game.testimony.is_set_up and not (closed and closed.file == MAP.key):
        return None
    return _to_change(change, closed, game)


def to_mod(fact: ev.Mod, game: State) -> Objection | None:
    if game.mod and game.mod.is_possum != fact.is_possum:
        return _to_change(f"changes the mod from {game.mod.name} to {fact.name}", game.chart.stated[ev.Mod], game)
    return None


def to_first_side(fact: ev.FirstSide, game: State) -> Objection | None:
    stated = game.chart.stated.get(ev.FirstSide)
    if fact.side is not game.first_side and (stated or game.turn):
        return _to_change(f"changes the side that moves first from {game.first_side} to {fact.side}", stated, game)
    return None


def to_grid(fact: ev.GridStated, game: State) -> Objection | None:
    before = game.chart.stated_grid
    if before not in (None, fact.grid) and game.terms[GRID] == GRID.default:
        return _to_change(f"changes the grid from `{before}` to `{fact.grid}`", game.chart.stated[ev.GridStated], game)
    return None


def to_east_edge(fact: ev.EastEdge, game: State) -> Objection | None:
    before = game.chart.east_edge
    if before not in (None, fact.x):
        return _to_change(f"moves the east edge from {before} to {fact.x}", game.chart.stated[ev.EastEdge], game)
    if before is None and any(hq.beyond_urals for hq in game.units.all):
        return _to_addition(f"puts the east edge at {fact.x}, where HQs were only said to be sheltered", None, game)
    return None


def to_terrain(fact: ev.Terrain, game: State) -> Objection | None:
    """While the map is not complete, a hex that it gains was unknown, and no verdict rested on it."""
    closed = game.chart.stated.get(ev.ElsewhereClear)
    if closed and (hex := game.chart.terrain[fact.terrain].first_missing(fact.areas)):
        return _to_addition(f"adds {fact.terrain} at {hex}, where the map has none", closed, game)
    return None


def to_bridge(fact: ev.Bridge, game: State) -> Objection | None:
    bank, river, far_bank = fact.hexes
    if game.chart.follows_bridge(bank, river, far_bank):
        return None
    change = f"adds a bridge from {bank} over {river} to {far_bank}, where the map has none"
    return _to_addition(change, game.chart.stated.get(ev.ElsewhereClear), game)


def to_region(fact: ev.Region, game: State) -> Objection | None:
    region = game.chart.region(fact.name)
    if region and (hex := region.first_missing(fact.areas)):
        stated = game.chart.stated[region_key(fact.name)]
        return _to_addition(f"adds {hex} to the region {fact.name}, which did not hold it", stated, game)
    return None


def to_city(fact: ev.City, game: State) -> Objection | None:
    chart, town = game.chart, game.chart.town(fact.name)
    if town.hex == fact.hex if town else fact.hex in chart.towns_at:
        return None
    if town and town.hex:
        change, stated = f"moves {town.name} from {town.hex} to {fact.hex}", chart.stated.get(town)
        if stated is None and game.terms[LENINGRAD] != LENINGRAD.default:  # only Leningrad has a hex and no line
            return Objection(FIXED, change, is_overruled=True)
        return _to_change(change, stated, game) if stated else _to_addition(change, None, game)
    # A city may be bombed where an HQ may not, and its capture gives its hex away.
    has_hq = any(unit.is_hq for unit in game.units.at(fact.hex, game.side.enemy))
    if has_hq or chart.obstacles(fact.hex) or (town and town.holder):
        return _to_addition(f"adds the city {fact.name} at {fact.hex}, where the map has none", None, game)
    return None
