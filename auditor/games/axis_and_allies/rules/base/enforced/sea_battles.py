"""What transports and their troops may not do in a battle."""

from collections import Counter
from collections.abc import Iterator, Mapping

from auditor.games.axis_and_allies.battle.battlefield import log_of
from auditor.games.axis_and_allies.battle.log import ENEMY, SIDES, FightLog
from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Battle, Loss, Phase, Retreat, Side
from auditor.games.axis_and_allies.facts import LINES, MOVES, UNITS
from auditor.games.axis_and_allies.replay import Engagement, Table
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, only, troops_in
from auditor.games.axis_and_allies.unsaid.outcomes import fighting
from auditor.games.axis_and_allies.usual_units import USUAL
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Query, Remarks

LAST = base_rule(
    "aa/transports-last",
    summary="a defenceless transport is lost only to a hit that no other unit can take",
    explanation="""
        From Anniversary on, and wherever the map restricts transports as casualties. An aircraft does not shield a
        transport from a submarine, nor does a submarine that the enemy has no destroyer to find. A brief summary shows
        the breach only if a warship outlives the battle. In 1914, whose rule is known from TripleA's map alone, it is a
        ruling.
    """,
)
NO_RETREAT = base_rule(
    "aa/retreat-barred",
    summary="troops that came by sea do not retreat, and nobody retreats from defenceless transports",
    explanation="""
        For TripleA; `aa/battle-result` has the landings of a typed log. Troops that came overland may leave a landing
        where the map allows it, as it does from Anniversary on, and aircraft are not held. Transports are defenceless
        from Anniversary on: once only they are left, they are sunk. Attackers that cannot fire may still turn back.
    """,
)
_Fleets = Mapping[Side, Counter[str]]


def _kind(game: Table, name: str) -> UnitType | None:
    return (game.board.units if game.board else USUAL).get(name)


def _is_transport(game: Table, name: str) -> bool:
    if game.board is None:
        return name == "transport"
    unit = game.board.units.get(name)
    return bool(unit and unit.sea and unit.transport_capacity and not unit.options.flag("isCombatTransport"))


def _are_defenceless(game: Table) -> bool:
    if game.board is None:
        return game.edition.defenceless_transports
    return bool(game.option("Transport Casualties Restricted")) and "battle" not in game.board.unmodelled


def _sea_battle(fight: Engagement, game: Table) -> tuple[FightLog, _Fleets] | None:
    """A battle with defenceless transports in it, and who fights on each side."""
    site = fight.opening.territory
    if not (isinstance(fight.opening, Battle) and at_sea(game, site) and _are_defenceless(game)):
        return None
    log, fleets = log_of(fight, game), {}
    for side in SIDES:
        if game.log.full_lineups:
            pieces = log.share([log.lineups[side]], side) if side in log.lineups else Counter()
        else:
            pieces = Counter() if game.now.doubt(UNITS.of(site)) else fighting(game, site, enemy=side == "defender")
        fleets[side] = fleet = Counter[str]()
        for (owner, name), count in pieces.items():
            unit = _kind(game, name)
            fights = unit is None or not (unit.freight or unit.infrastructure)
            fleet[name] += count if fights and (side == "defender" or owner == fight.opening.attacker) else 0
    has_transports = any(_is_transport(game, name) for fleet in fleets.values() for name in +fleet)
    return (log, fleets) if has_transports and not log.obscured else None


@LAST.on(Engagement)
def lose_transports_last(fight: Engagement, game: Table, check: Check) -> Remarks:
    if not (battle := _sea_battle(fight, game)):
        return
    log, fleets = battle
    for side in SIDES:
        for losses, left in _after_each_round(log, fleets):
            lost = {name: n for name, n in log.by_type(losses, side).items() if _is_transport(game, name)}
            shields = _shields(game, left[side], fleets[ENEMY[side]], left[ENEMY[side]], each_round=not log.is_brief)
            if lost and shields:
                line = next(loss for loss in losses if lost.keys() & log.by_type([loss], side).keys())
                message = f"the {side} in {log.territory} gives up {units_text(lost)} and keeps {units_text(shields)}"
                if rule := answerable(LAST, line, game):
                    remark = Query if game.edition.great_war_rules else Breach
                    yield remark(line, message, "take the hit on a unit that can fight", rule=rule)
                break


def _after_each_round(log: FightLog, fleets: _Fleets) -> Iterator[tuple[list[Loss], _Fleets]]:
    """The losses of each round, and who is left. A brief summary is one round."""
    rounds = [(each.all(Loss), each.all(Retreat)) for each in log.rounds]
    for losses, retreats in [(log.summary, list(log.all(Retreat)))] if log.is_brief and log.summary else rounds:
        losses = [loss for loss in losses if loss.cause != "kamikaze"]
        # Transports are swept away once their escort has dived or flown off, in what reads as the same round.
        gone: list[Loss | Retreat] = [*losses, *(retreat for retreat in retreats if retreat.destination is None)]
        fleets = {side: fleet - log.by_type(gone, side) for side, fleet in fleets.items()}
        yield losses, fleets
        fled = [retreat for retreat in retreats if retreat.destination]
        fleets = {side: fleet - log.by_type(fled, side) for side, fleet in fleets.items()}


def _shields(
    game: Table, own: Counter[str], enemies: Counter[str], enemies_left: Counter[str], *, each_round: bool
) -> dict[str, int]:
    """Those of a side's units that could have taken any of the enemy's hits."""
    may_have_submarines = any(unit is None or unit.submarine for unit in (_kind(game, name) for name in +enemies))
    hunted = any(name == "destroyer" or ((unit := game.unit(name)) and unit.destroyer) for name in enemies_left)

    def shields(name: str) -> bool:
        unit = _kind(game, name)
        if unit is None or _is_transport(game, name):
            return False
        if unit.air:
            return each_round and not may_have_submarines and not game.edition.great_war_rules
        return hunted if unit.submarine else True

    return {name: count for name, count in own.items() if shields(name)}


@NO_RETREAT.on(Engagement, when=lambda game: game.log.states_consequences and not game.edition.great_war_rules)
def finish_the_transports(fight: Engagement, game: Table, check: Check) -> Remarks:
    retreats = [retreat for retreat in fight.of(Retreat) if not retreat.submerged]
    if not (retreats and (battle := _sea_battle(fight, game))):
        return
    (log, fleets), retreat = battle, retreats[0]
    before = (event for event in log.events[: log.events.index(retreat)] if isinstance(event, Loss | Retreat))
    left = fleets["defender"] - log.by_type([*before, *(log.summary if log.is_brief else ())], "defender")
    leaving = log.by_type(retreats, "attacker") & fleets["attacker"]
    armed = {name: count for name, count in leaving.items() if (unit := _kind(game, name)) and unit.attack}
    helpless = left and all(_is_transport(game, name) for name in left)
    if armed and helpless and (rule := answerable(NO_RETREAT, retreat, game)):
        message = f"the {log.opening.attacker} retreat {units_text(armed)} from {log.territory}"
        message += f", where the enemy has nothing left but {units_text(left)}"
        yield Breach(retreat, message, "defenceless transports are sunk, and the attacker stays", rule=rule)


@NO_RETREAT.on(Engagement, when=lambda game: game.log.states_consequences and game.edition.second_world_war)
def stay_on_the_beach(fight: Engagement, game: Table, check: Check) -> Remarks:
    site, retreats = fight.opening.territory, [retreat for retreat in fight.of(Retreat) if retreat.destination]
    if not (retreats and isinstance(fight.opening, Battle)) or at_sea(game, site):
        return
    log, arrivals = log_of(fight, game), game.turn.moves_into(site, Phase.COMBAT_MOVE)
    landed = troops_in(game, (move for move in arrivals if at_sea(game, move.origin)))
    if not landed or log.obscured or "attacker" not in log.lineups:
        return
    overland = troops_in(game, arrivals) - landed + game.turn.start.units_of(site, game.turn.player)
    leaving = only(game, log.by_type(retreats, "attacker"), "land")
    ashore = (only(game, log.by_type([log.lineups["attacker"]], "attacker"), "land") - overland) & landed
    if seaborne := (leaving - overland) & landed:
        message = f"the {log.opening.attacker} retreat {units_text(seaborne)} that came by sea from {site}"
        help = "troops that have landed fight to the end"
    elif leaving and ashore and game.option("Partial Amphibious Retreat") is False:
        message = f"the {log.opening.attacker} retreat {units_text(leaving)} from a landing in {site}"
        help = "in this edition no land unit retreats from a battle in which troops have landed"
    else:
        return
    if rule := answerable(NO_RETREAT, retreats[0], game):
        yield Breach(retreats[0], message, help, rule=rule, rests_on=[LINES, MOVES.of(site)])
