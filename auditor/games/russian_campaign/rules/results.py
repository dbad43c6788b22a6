"""A result binds: it is not changed afterwards, and it is the cause of each retreat and loss."""

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.events import Loss, Result, Retreat
from auditor.games.russian_campaign.geography import locate
from auditor.games.russian_campaign.replay.moments import Battle, Impulse, Movement, Standoff, Withdrawal
from auditor.games.russian_campaign.replay.results import LOSES_ALL, LOSES_ONE, RETREATS, ROLES
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.rules import base_rule, recalled
from auditor.games.russian_campaign.rules.substitution import RETREAT
from auditor.games.russian_campaign.rules.zones import Front
from auditor.kit import Check, Event, Query, Remarks, listed

_CHECK_THE_TABLE = "what each result does is not confirmed: check your rulebook"
_DECLARED = {
    "odds": "odds",
    "shifted_odds": "odds",
    "attack_factors": "factors",
    "defence_factors": "factors",
    "support": "support",
}

BINDS = base_rule(
    "trc/results-bind",
    summary="a result stands as it was rolled, and every retreat and loss in a battle follows from it",
    explanation="""
        AE and DE eliminate a side, and DS makes the defenders surrender. A1 and D1 cost one unit and drive back the
        rest, as EX does to the defenders, while it costs the attackers one. AR and DR only drive back: defenders two
        hexes, and attackers one or two. Nobody advances after combat. None of that is confirmed, so a departure from
        it asks for a ruling. A loss or a retreat that the log leaves out is asked for only when later lines deny it.
    """,
)


@BINDS.on(Result)
def change_the_result(result: Result, game: State, check: Check) -> Remarks:
    battle = game.impulse.battles.get(result.battle)
    if not (battle and (earlier := battle.result)):
        return
    for old, new in ((earlier.rolled, result.rolled), (earlier.chosen_by and earlier.applied, result.applied)):
        if old and new != old:
            help = f"{old} stands; a DR that the defender chooses is written `defender takes DR`"
            yield Query(result, f"the result at {result.target} is changed from {old} to {new}", help)
            return


@BINDS.on(Battle)
def change_the_attack(battle: Battle, game: State, check: Check) -> Remarks:
    if battle.as_resolved is None:
        return
    then, now = battle.as_resolved, battle.attack
    changed = [what for field, what in _DECLARED.items() if getattr(then, field) not in (None, getattr(now, field))]
    fighters = {unit for unit in battle.before if battle in game.impulse.battles_of.get(unit, ())}
    if fighters - {*battle.units} or (then.attackers and {*battle.attackers} - fighters):
        changed.append("units")
    if changed:
        message = f"the attack on {now.target} has its {listed(dict.fromkeys(changed))} changed after its result"
        yield Query(now, message, "an attack stands as it was declared")


@BINDS.on(Withdrawal)
def retreat_from_nothing(withdrawal: Withdrawal, game: State, check: Check) -> Remarks:
    line, units, battle = withdrawal
    if battle or not units or not game.units.is_sure(units[0]) or units[0].is_lost:
        return
    roles = [line.role] if units[0].side and line.role else ROLES
    # It may be one of the units that an attack does not name, unless the log has it somewhere else.
    unnamed = (
        each
        for each in game.impulse.fought
        for role in roles
        if not each.is_named(role) and each.outcome in RETREATS[role]
    )
    if units[0].hex or not any(unnamed):
        message = f"{units[0].name} retreats, but the log has no result that drives it back"
        help = "log the attack and its result above; a move is written with `move`"
        yield Query(line, message, help, rests_on=[facts.BATTLES, facts.ORDERS])


@BINDS.on(Impulse)
def follow_the_results(impulse: Impulse, game: State, check: Check) -> Remarks:
    """A later line may yet change an EX to a DR, so these wait for the impulse's end."""
    for battle in impulse.fought:
        is_swap = battle.unspoken_dr is not None  # for which rule 13.8 speaks
        for withdrawal in battle.withdrawals:
            if not (is_swap and withdrawal.retreat.role == "defender"):
                yield from _retreat(withdrawal, battle, game, check)
        yield from _losses(battle, game, check)
    for debt in impulse.debts:
        battle, force = debt.battle, debt.battle.force(debt.role)
        is_owed = battle.outcome in LOSES_ONE[debt.role] and not any(unit in battle.losses for unit in force)
        if is_owed and debt.last_seen and not (battle.unspoken_dr and debt.role == "defender"):
            cost = f"the {battle.outcome} at {battle.attack.target} costs the {debt.role} a unit"
            message = f"{cost}, but {listed(unit.name for unit in force)} are all still in play"
            yield Query(debt.last_seen, message, "say which was lost: `NAME: eliminated`", rests_on=[battle.fact])


def _retreat(withdrawal: Withdrawal, battle: Battle, game: State, check: Check) -> Remarks:
    (line, units, _), code, target = withdrawal, battle.outcome, battle.attack.target
    role = line.role or "defender"
    who = f"{line.unit or f'the {role}'} retreats"
    is_alone = battle.is_named(role) and len(battle.force(role)) == 1 and {*units} <= {*battle.units}
    is_remnant = role == "defender" and not line.unit and battle.remnant_hexes
    if code is None:
        message, help = f"{who}, but the attack on {target} has no result", "give the result first: `die 3, DR to Q18`"
    elif is_remnant:
        return
    elif code not in RETREATS[role]:
        message, help = f"{who}, but the {code} at {target} does not drive the {role} back", _CHECK_THE_TABLE
    elif code in LOSES_ONE[role] and is_alone and not battle.left_out:
        message = f"{who}, but the {code} at {target} eliminates the only {role}"
        help = "if that leaves a battlegroup, write `battlegroup to HEX`"
    else:
        if not battle.took_dr and line.destination:  # for which rule 13.8 speaks
            for unit in units[:1] if role == "defender" else units:
                yield from _distance(line, unit, line.destination, battle, game, check)
        return
    yield Query(line, message, help, rests_on=[battle.fact], once=(battle, role))


@BINDS.on(Standoff)
def stand_fast(standoff: Standoff, game: State, check: Check) -> Remarks:
    line, unit, place, battle = standoff
    yield from _distance(line, unit, place, battle, game, check)


def _distance(line: Event, unit: Unit, end: str, battle: Battle, game: State, check: Check) -> Remarks:
    start, most = battle.hex_of(unit), check[RETREAT]
    allowed = range(1, most + 1) if unit in battle.attackers else (most,)
    if start is None or any(length in allowed for length in game.map.distances(start, end)):
        return
    result = f"the {battle.outcome} at {battle.attack.target}"
    if start == end:
        message, help = f"{unit.name} is still at {end}, although {result} drove it back", "log its retreat"
    else:
        hexes = game.map.distance(start, end)
        message = f"{result} takes {unit.name} from {start} to {end}, a distance of {hexes}"
        message, help = f"{message} and not {listed(map(str, allowed), 'or')}", recalled(RETREAT)
    evidence = game.map.picture(start, line.steps, len(line.steps) - 1) if isinstance(line, Retreat) else None
    yield Query(line, message, help, rests_on=[facts.GRID, battle.fact], once=(line.file, line.line), evidence=evidence)


def _losses(battle: Battle, game: State, check: Check) -> Remarks:
    code = battle.outcome
    for role in ROLES if code and not battle.took_dr else ():
        lost = [(unit, line) for unit, line in battle.losses.items() if unit in battle.force(role)]
        if code in RETREATS[role]:
            lost = [(unit, line) for unit, line in lost if not _is_cut_off(unit, line, battle, game, check)]
        if code not in LOSES_ALL[role] and len(lost) > (due := int(code in LOSES_ONE[role])):
            unit, line = lost[due]
            cost = f"the {code} at {battle.attack.target} costs the {role} {'only one unit' if due else 'no unit'}"
            excuse = f"if it had no way back, write `{unit.name}: eliminated, cannot retreat`"
            help = excuse if code in RETREATS[role] else _CHECK_THE_TABLE
            yield Query(line, f"{unit.name} is lost, but {cost}", help, rests_on=[battle.fact])


def _is_cut_off(unit: Unit, line: Event, battle: Battle, game: State, check: Check) -> bool:
    if "no retreat" in (line.cause if isinstance(line, Loss) else None, *battle.excuses):
        return True
    start, hexes = battle.hex_of(unit), check[RETREAT] if unit in battle.defenders else 1
    return bool(start) and not all(Front(game, unit, grid).has_retreat(locate(start), hexes) for grid in game.map.grids)


@BINDS.on(Movement)
def advance_after_combat(movement: Movement, game: State, check: Check) -> Remarks:
    move, unit, _ = movement
    for battle in () if move.reported else game.impulse.battles_of.get(unit, ())[-1:]:
        is_rolled = battle.result and not battle.is_av and unit in battle.attackers
        if is_rolled and not unit.is_lost and not game.is_approach(movement, battle):
            message = (
                f"{unit.name} moves to {move.destination or 'a new hex'} after its attack on {battle.attack.target}"
            )
            help = "nobody advances after combat; if this is the second impulse, put its heading above"
            yield Query(move, message, help, rests_on=[facts.IMPULSE, battle.fact], once=(unit, battle))
