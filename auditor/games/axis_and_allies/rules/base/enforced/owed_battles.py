"""Units that end their combat move among enemies fight."""

from collections import Counter

from auditor.games.axis_and_allies.battle.battlefield import log_of
from auditor.games.axis_and_allies.battle.log import SIDES
from auditor.games.axis_and_allies.events import (
    Battle,
    Casualties,
    Edit,
    Fight,
    Gap,
    Lineup,
    Loss,
    Move,
    Phase,
    Result,
    Retreat,
    Step,
)
from auditor.games.axis_and_allies.facts import LINES, MAP, MOVES, RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Engagement, PhaseEnd, Table
from auditor.games.axis_and_allies.replay.moves import has_lift
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable, unknown_position
from auditor.games.axis_and_allies.rules.base.enforced.flak import unprinted_dice
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, count_transports, only, troops_in, types_of
from auditor.games.axis_and_allies.rules.base.turn_queries import fought, whole_turn
from auditor.games.axis_and_allies.sea.hostility import blockers
from auditor.games.axis_and_allies.unsaid.outcomes import fighting
from auditor.games.axis_and_allies.usual_units import TROOPS
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Event, Remarks, listed

OWED = base_rule(
    "aa/battle-owed",
    summary="units that end their combat move among enemies fight them",
    explanation="""
        For TripleA, with a map and the position; a typed log may leave a battle out, which is unverified. All of the
        attacker's units there are in the line-up. On land they fight a round before they retreat, and a battle goes on
        until one side is gone, unless the map limits its rounds.

        Submarines and transports need not be fought where the map lets a fleet ignore them, and a submarine that can
        dive owes no battle unless it meets a destroyer. Aircraft may raid instead. Troops whose landing a sea battle
        may have called off owe nothing, nor does anyone in a turn that the log does not show past its combat. In 1914
        only land that was not contested must be attacked.
    """,
)
_AFTER_COMBAT = (Phase.NONCOMBAT_MOVE, Phase.PLACEMENT, Phase.INCOME)


class _Sequel:
    """What the log tells of a turn's fights, before the replay has reached them."""

    def __init__(self, game: Table) -> None:
        player = game.turn.player
        events = [each.change if isinstance(each, Edit) else each for each in whole_turn(game, player)]
        goes_on = any(isinstance(event, Step) and event.phase in _AFTER_COMBAT for event in events)
        self.is_whole = goes_on and not any(isinstance(event, Gap) for event in events)
        self.attackers: dict[str, Counter[str]] = {}  # by battle; a heading with nothing under it is none
        self.raids: set[str] = set()
        self.struck: set[str | None] = set()  # where kamikazes sank a ship; None for a place that is not given
        battles, won, sunk = set(), set(), set()
        for event in events:
            match event:
                case Battle():
                    battles.add(event.territory)
                case Fight():
                    self.raids.add(event.territory)
                case Lineup(side="attacker"):
                    self.attackers.setdefault(event.territory, Counter()).update(event.forces.get(player, {}))
                case Result() if event.winner == player:
                    won.add(event.territory)
                case Casualties() if event.player == player and count_transports(game, event.units):
                    sunk.add(event.territory)
                case Loss(cause="kamikaze"):
                    self.struck.add(event.territory)
        self._unsafe = (battles - won) | sunk | self.struck

    def may_call_off(self, landing: Move) -> bool:
        return not self._unsafe.isdisjoint((landing.origin, None))


def _tells_of_every_battle(game: Table) -> bool:
    return game.log.states_consequences and game.edition.known


@OWED.on(PhaseEnd, needs=[MAP], when=_tells_of_every_battle)
def fight_where_you_stand(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    turn = game.turn
    if end.step.phase != Phase.COMBAT_MOVE or turn.shows(Phase.COMBAT) or not check.knows(unknown_position(game)):
        return
    arrivals: dict[str, Event] = {move.destination: move for move in turn.of(Move, Phase.COMBAT_MOVE)}
    # The enemy may also have placed ships beside the mover's.
    seas = (zone for zone, stack in game.now.units.items() if len(stack) > 1 and game.at_sea(zone))
    fronts = {site: enemies for site in (*arrivals, *seas) if (enemies := _enemies(site, game))}
    if not (fronts and (sequel := _Sequel(game)).is_whole):
        return
    for site, enemies in fronts.items():
        idle, at = _bound_to_fight(site, enemies, sequel, game), arrivals.get(site, end.step)
        idle -= sequel.attackers.get(site, Counter())
        if not (idle and (rule := answerable(OWED, at, game, *idle, places=[site]))):
            continue
        if site in sequel.attackers:
            message = f"the attack on {site} leaves out {units_text(idle)} that the {turn.player} have there"
            help = "every unit that ends its combat move there attacks"
        else:
            stack = game.now.stack(site)
            foes = listed(f"{unit_count(stack[piece], piece.type)} of the {piece.owner}" for piece in enemies)
            message = f"the {turn.player} end their combat move with {units_text(idle)} in {site}, among {foes}"
            message, help = f"{message}, and no battle is fought", "fight the battle there, or take the move back"
        yield Breach(at, message, help, rule=rule, territory=site, rests_on=[LINES, RELATIONSHIPS, MOVES.of(site)])


def _enemies(site: str, game: Table) -> list[Piece]:
    """Those that are certainly there, and may not be left alone."""
    at_sea, start = game.at_sea(site), game.turn.start
    if not (game.now.count(site, game.turn.player) and game.space(site)):
        return []
    if game.map.options.flag(f"{'Sea' if at_sea else 'Land'} Battles May Be Ignored"):
        return []
    if at_sea:
        return blockers(game, site)
    if game.edition.contested_land and (start.count(site, game.turn.player) or start.doubt(UNITS.of(site))):
        return []
    return [piece for piece in fighting(game, site, enemy=True) if not game.now.doubt(UNITS.of(site, piece.type))]


def _bound_to_fight(site: str, enemies: list[Piece], sequel: _Sequel, game: Table) -> Counter[str]:
    there = fighting(game, site, enemy=False).items()
    own = Counter({name: count for (_, name), count in there if not game.now.doubt(UNITS.of(site, name))})
    if game.at_sea(site):
        if not sequel.struck.isdisjoint((site, None)):
            return Counter()
        hunted = any(unit.destroyer for unit in types_of(game, (piece.type for piece in enemies)))
        may_dive = game.map.options.flag("Sub Retreat Before Battle") and not hunted
        return Counter({name: n for name, n in own.items() if not (may_dive and game.map.units[name].submarine)})
    arrivals = game.turn.moves_into(site, Phase.COMBAT_MOVE)
    called_off = troops_in(game, (move for move in arrivals if game.at_sea(move.origin) and sequel.may_call_off(move)))
    # TripleA does not line up troops that are still in their bombers.
    flights = (move for move in arrivals if only(game, move.units, "air"))
    dropped = troops_in(game, (move for move in flights if _has_passengers(move, game)))
    own -= called_off + dropped
    return only(game, own, "land") if called_off or site in sequel.raids else own


def _has_passengers(move: Move, game: Table) -> bool:
    return any(unit.land and has_lift(game, move, unit) for unit in types_of(game, move.units))


@OWED.on(PhaseEnd, needs=[MAP], when=_tells_of_every_battle)
def fight_to_the_end(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    turn, board = game.turn, game.map
    if end.step.phase != Phase.COMBAT or not end.finished or "battle" in board.unmodelled:
        return
    battles = {each.opening.territory: each for each in turn.fights if isinstance(each.opening, Battle)}
    for site, battle in battles.items():
        rounds = f"{'Sea' if game.at_sea(site) else 'Land'} Battle Rounds"
        # A winner who leaves the loser standing is a fault of the battle's arithmetic.
        is_open = battle.of(Lineup) and not any(result.winner for result in battle.of(Result))
        if not (is_open and game.option(rounds) is not None and board.options.number(rounds, -1) <= 0):
            continue
        own, enemies = (_armed(site, game, enemy=enemy) for enemy in (False, True))
        if own and enemies and _Sequel(game).is_whole and (rule := answerable(OWED, battle.opening, game)):
            message = f"the battle in {site} stops with {units_text(own)} still facing {units_text(enemies)}"
            help, rests_on = "fight on, or retreat", [LINES, RELATIONSHIPS, MOVES.of(site)]
            yield Breach(battle.opening, message, help, rule=rule, rests_on=rests_on)


def _armed(site: str, game: Table, *, enemy: bool) -> Counter[str]:
    """The troops and surface ships that are certainly there, and can fire. The rest may leave a battle in place."""
    armed = Counter[str]()
    for (_, name), count in fighting(game, site, enemy=enemy).items():
        unit = game.map.units[name]
        if (unit.defense if enemy else unit.attack) and not (unit.air or unit.submarine):
            armed[name] += 0 if game.now.doubt(UNITS.of(site, name)) else count
    return +armed


@OWED.on(Engagement, when=lambda game: game.log.states_consequences and game.edition.second_world_war)
def fight_before_retreating(fight: Engagement, game: Table, check: Check) -> Remarks:
    retreats, site = [retreat for retreat in fight.of(Retreat) if retreat.destination], fight.opening.territory
    if not (retreats and isinstance(fight.opening, Battle)) or fought(fight) or at_sea(game, site):
        return
    sides = [{name for units in lineup.forces.values() for name in units} for lineup in fight.of(Lineup)]
    if len(sides) < len(SIDES) or not all(side & TROOPS for side in sides) or log_of(fight, game).obscured:
        return
    if check.knows(unprinted_dice(game, fight.opening)) and (rule := answerable(OWED, retreats[0], game)):
        message = f"the {fight.opening.attacker} retreat from {site} before a die is rolled"
        yield Breach(retreats[0], message, "fight one round first", rule=rule, rests_on=[LINES])
