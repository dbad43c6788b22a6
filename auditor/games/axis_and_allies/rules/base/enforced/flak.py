"""AA fire at aircraft that attack or raid, in a record that an engine wrote."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from math import ceil

from auditor.games.axis_and_allies.battle.battlefield import log_of
from auditor.games.axis_and_allies.battle.log import FightLog
from auditor.games.axis_and_allies.events import Battle, Casualties, Lineup, Raid, Volley
from auditor.games.axis_and_allies.facts import DAMAGE, MAP, MOVES, TECHS, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Engagement, State, Table
from auditor.games.axis_and_allies.replay.captures import damage_limit
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable, unknown_position
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, only
from auditor.games.axis_and_allies.rules.base.turn_queries import whole_turn
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Doubt, Event, Remarks, absent, counted

FLAK = base_rule(
    "aa/battle-flak",
    summary="aircraft that attack a territory with an AA gun, or raid one, are fired at first",
    explanation="""
        For TripleA; in a typed log such dice are `aa/battle-dice`'s. A battle needs only its line-ups. A raid needs the
        map, and the position too unless every facility has guns of its own, as in Global. Each bomber draws a die.
        A brief summary prints no AA dice, so it is not checked. Where a post's only fights are raids, and it does
        not close with the hit differential, nothing shows whether it is brief, and a missing roll is unverified.
        TripleA has let a wholly damaged factory hold its fire, which is no player's fault.
    """,
)
_MORE = "post it with the battle details, or add the save"
BRIEF = absent("a brief summary leaves out the dice", _MORE)
_MAYBE_BRIEF = Doubt("a brief summary leaves out such dice, and nothing shows whether this is one", _MORE)


def engine_fires(game: State) -> bool:
    return game.log.enforced and game.edition.second_world_war


def unprinted_dice(game: State, at: Event) -> Doubt | None:
    """Why dice may be missing here through no fault. Other battle dice in the same post rule that out."""
    if not game.log_at(at).drops_lines or game.step in game.setup.detailed:
        return None
    told = [event for event in whole_turn(game, game.turn.player) if event.file == at.file]
    if not any(map(_is_battle_roll, told)) and game.setup.whole_game and not game.setup.checkpoints:
        first = (event for event in game.record.events if _is_battle_roll(event) or isinstance(event, Casualties))
        told += islice(first, 1)
    if any(map(_is_battle_roll, told)):
        return None
    return BRIEF if any(isinstance(event, Casualties) for event in told) else _MAYBE_BRIEF


def _is_battle_roll(event: Event) -> bool:
    return isinstance(event, Volley) and event.purpose in ("combat", "aa", "air_battle")


def _shots(fight: Engagement, game: Table) -> list[Volley]:
    """A fight that is taken up again after a reload may have two headings."""
    kind, site = type(fight.opening), fight.opening.territory
    parts = (each for each in game.turn.fights if isinstance(each.opening, kind) and each.opening.territory == site)
    return [volley for each in (*parts, fight) for volley in each.of(Volley) if volley.purpose == "aa"]


@FLAK.on(Engagement, when=engine_fires)
def fire_at_attackers(fight: Engagement, game: Table, check: Check) -> Remarks:
    opening, site = fight.opening, fight.opening.territory
    if not isinstance(opening, Battle) or at_sea(game, site) or _shots(fight, game):
        return
    lineups = {lineup.side: lineup.forces for lineup in fight.of(Lineup)}
    aircraft = only(game, lineups.get("attacker", {}).get(opening.attacker, {}), "air")
    defenders = sum(map(Counter[str], lineups.get("defender", {}).values()), Counter[str]())
    if not (aircraft and (guns := _guns_for(aircraft, defenders, game))) or (log := log_of(fight, game)).obscured:
        return
    if not log.dice:
        check.knows(unprinted_dice(game, opening))
    elif log.round_of(log.dice[0]) == 1 and (rule := answerable(FLAK, opening, game, *guns)):
        message = f"no AA fire meets {units_text(aircraft)} in {site}, which is defended by {units_text(guns)}"
        yield Breach(opening, message, "roll for the guns before the first round", rule=rule)


def _guns_for(aircraft: Mapping[str, int], defenders: Counter[str], game: Table) -> dict[str, int]:
    def fires(name: str) -> bool:
        if game.board is None:
            return name == "aaGun"
        gun = game.unit(name)
        if not (gun and gun.aa_in_battle and gun.aa_strength) or gun.options.text("willNotFireIfPresent"):
            return False
        return not aircraft.keys().isdisjoint(gun.options.names("targetsAA") or aircraft)

    return {name: count for name, count in defenders.items() if fires(name)}


@FLAK.on(Engagement, needs=[MAP], when=engine_fires)
def fire_at_raiders(fight: Engagement, game: Table, check: Check) -> Remarks:
    if not isinstance(fight.opening, Raid) or not game.space(site := fight.opening.territory):
        return
    log = log_of(fight, game)
    if log.obscured or not log.bombings or not (guns := _raid_guns(log, game, check)):
        return
    shots, rule = _shots(fight, game), answerable(FLAK, fight.opening, game, *guns)
    if rule is None:
        return
    if shots:
        dice, bombers = sum(shot.dice or 0 for shot in shots), _fewest_bombers(log, game)
        some_hold_fire = set(guns) < _targets(log)
        if dice < bombers and _by_ordinary_dice(shots, game) and not some_hold_fire:
            message = f"the guns in {site} roll {counted(dice, 'die', 'dice')} at {counted(bombers, 'bomber')} or more"
            yield Breach(shots[0], message, "roll one die for each bomber", rule=rule)
    elif (doubt := unprinted_dice(game, fight.opening)) is BRIEF:
        check.not_checked(BRIEF)
    else:
        message = f"the raid on {site} draws no AA fire from its {guns[0]}"
        help = "roll one die for each bomber first"
        yield Breach(fight.opening, message, help, rule=rule, rests_on=[doubt, MOVES.of(site)])


def _targets(log: FightLog) -> set[str]:
    return {bombing.target for bombing in log.bombings if bombing.target}


def _raid_guns(log: FightLog, game: Table, check: Check) -> list[str]:
    """The kinds of unit that certainly fire at this raid."""
    now, site, units = game.now, log.territory, game.map.units
    # A facility that is bombed is there, and fires only at its own raiders.
    if own_guns := [name for name in sorted(_targets(log)) if name in units and units[name].aa_in_raid]:
        return [name for name in own_guns if not _may_be_wrecked(site, name, game)]
    if not check.knows(unknown_position(game)):
        return []
    enemies = (name for owner, name in now.stack(site) if game.at_war(game.turn.player, owner))
    guns = (name for name in enemies if name in units and units[name].aa_in_raid and not units[name].construction)
    return [name for name in guns if check.knows(UNITS.of(site, name))]


def _may_be_wrecked(site: str, name: str, game: Table) -> bool:
    """In 1942 such a factory has been seen to hold its fire."""
    if game.edition.global_rules:
        return False
    damage = sum(n for piece, n in game.now.damage.get(site, Counter[Piece]()).items() if piece.type == name)
    return bool(game.now.doubt(DAMAGE.of(site, name))) or damage >= damage_limit(game.map, site, name)


def _fewest_bombers(log: FightLog, game: Table) -> int:
    board, player = game.map, log.opening.attacker
    improved = game.now.doubt(TECHS.of(player)) or game.now.techs_of(player)
    kinds = (board.unit(name, frozenset(board.techs if improved else ())) for name in board.units)
    # How many dice a heavy bomber rolls is an option, which a summary does not show.
    most = max((unit.attack_rolls for unit in kinds if unit.strategic_bomber), default=1)
    most += most > 1 and not game.log.shows_options
    faces = sum(len(volley.faces or ()) for volley in log.bomb_dice)
    return ceil(faces / max(1, most)) + only(game, log.lost("attacker"), "air").total()


def _by_ordinary_dice(shots: list[Volley], game: Table) -> bool:
    """Low Luck rolls one die at most, for any number of bombers."""
    flag = game.map.options.flag
    if game.log_at(shots[0]).shows_options:
        return not (flag("Low Luck") or flag("Low Luck for AntiAircraft"))
    return any((shot.dice or 0) > 1 for shot in shots)
