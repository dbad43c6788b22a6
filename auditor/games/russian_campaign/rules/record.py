"""What a player may not rewrite. The replay makes the claims, and the engine finds what each decides."""

from auditor.games.russian_campaign import facts, settings
from auditor.games.russian_campaign.calendar import enemy_of
from auditor.games.russian_campaign.events import Cities, Description, GridChoice, Terrain
from auditor.games.russian_campaign.replay.moments import Appearance, Battle
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.rules import record_rule
from auditor.games.russian_campaign.rules.counters import LEADER_MF
from auditor.kit import Check, Query, Remarks, listed, name_key

_PACK_STANDS = "the pack stands: correct this line, or agree on a change to the pack"

FIXED_FACTS = record_rule(
    facts.FIXED_FACTS,
    summary="the grid, the terrain, the cities and a unit's nation, kind and factors stay as they were first given",
    explanation="""
        A change asks for a ruling, which shows both values and any finding that the change clears. A fact that is only
        added in the course of play, such as a city or `SS`, asks for one if it clears a finding. Your pack outranks the
        log. The other side accepts a correction by writing `agreed:` and the same line in its next turn.
    """,
)

OWN_UNITS = record_rule(
    facts.OWN_UNITS,
    summary="a side speaks for its own units, and the enemy's move or fall only in combat",
    explanation="""
        Moving, replacing or attacking with an enemy unit asks for a ruling. So does a new hex for one, or a loss with
        no battle, if it decides a verdict. What the log had left in doubt may be restated by either side.
    """,
)

record_rule(
    facts.UNIT_NAMES,
    summary="a unit is one unit, however its name is spelt",
    explanation="""
        `39Pz`, `XXXIX Panzer Corps` and `the 39th Pz` are one, and `39i` is another. Where a new name may be a known
        unit's, as `3rd Guards Army` may be `3Gd`, and that would decide a verdict, the auditor asks. `3Gd: also called
        3rd Guards Army` answers. Making one unit of two that the log has described asks for a ruling.
    """,
    only_doubts=True,
)


@FIXED_FACTS.on(GridChoice)
def compare_the_grid(line: GridChoice, game: State, check: Check) -> Remarks:
    if (agreed := check[settings.GRID]) not in ("unknown", line.grid):
        message = f"this line gives the grid as {line.grid}, but your pack has {agreed}"
        yield Query(line, message, _PACK_STANDS, once=line.grid)


@FIXED_FACTS.on(Appearance)
def compare_a_leader(seen: Appearance, game: State, check: Check) -> Remarks:
    line, unit = seen
    agreed, stated = check[LEADER_MF], line.movement_factor if isinstance(line, Description) else None
    if unit.type == "leader" and agreed is not None and stated not in (None, agreed):
        message = f"this line gives {unit.name} a movement factor of {stated}, but your pack has {agreed}"
        yield Query(line, message, _PACK_STANDS, once=(unit, stated))


@FIXED_FACTS.on(Terrain, Cities)
def compare_major_cities(line: Terrain | Cities, game: State, check: Check) -> Remarks:
    agreed = set(map(name_key, check[settings.MAJOR_CITIES]))
    stated = line.major_names if isinstance(line, Cities) else (line.name,) if line.name and line.major else ()
    if agreed and (others := tuple(name for name in stated if name_key(name) not in agreed)):
        yield Query(line, f"this line calls {listed(others)} major, but your pack does not", _PACK_STANDS, once=others)


@OWN_UNITS.on(Battle)
def attack_out_of_turn(battle: Battle, game: State, check: Check) -> Remarks:
    """One strange name may be a namesake of the other side's unit, but hardly all of them, on both sides."""
    side = game.clock.side
    are_strangers = all(not unit.nation and len(game.units.namesakes(unit.name)) > 1 for unit in battle.units)
    enemies = [unit for unit in battle.attackers if unit.side == enemy_of(side) or are_strangers]
    if side and enemies:
        message = f"the {side} side attacks with {listed(unit.name for unit in enemies)}, of the {enemy_of(side)} side"
        help = "name the attackers before `v`; if the other side's turn has begun, put its heading above"
        yield Query(battle.attack, message, help, once=battle)
