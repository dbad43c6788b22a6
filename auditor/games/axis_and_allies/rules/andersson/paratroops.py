"""Air transports under fire, and the infantry that they drop."""

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.armies import Role
from auditor.games.axis_and_allies.battle.battlefield import Battlefield, overflights
from auditor.games.axis_and_allies.battle.faults import named
from auditor.games.axis_and_allies.battle.tables import EVERY_TARGET, Tables, Who, amends_battles
from auditor.games.axis_and_allies.events import Move, Phase, Volley
from auditor.games.axis_and_allies.facts import LINES, UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Table
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.games.axis_and_allies.unsaid.spaces import unavoidable
from auditor.kit import Breach, Check, Notice, Remarks, Setting, counted

GROUP = "air-transport"
_clause = clauses(ANDERSSON_RULES, "Andersson, air transports", GROUP)


MUST_FIRE = Setting(
    "airlift-aa",
    "optional",
    "Whether an AA gun must fire at an airlift that passes.",
    choices=("optional", "mandatory"),
)
AA_FIRE = _clause(
    "aa/airlift-aa-fire",
    summary="an AA gun on an airlift's path {airlift-aa:may|must} roll one die for each bomber",
    explanation="""
        The passengers draw no dice, and a 1 hits. The text says that the bombers can be fired upon, so a gun that is
        passed with no roll logged gets only a notice.
    """,
    settings=[MUST_FIRE],
)
CARGO_LOST = _clause(
    "aa/airlift-cargo-lost",
    summary="a bomber that is shot down takes its infantry with it",
    explanation="That holds over the territory of the drop too. The infantry does not fire, and pays for no hit.",
)

ATTACK = Setting("attack", 2, "The highest face on which dropped infantry hits in the first round.")
STACKS = Setting("paratroop-support-stacks", False, "Whether Assault Guns add to that.")
FIRST_ROUND = _clause(
    "aa/paratroop-first-round-attack",
    summary="dropped infantry attacks on a {attack} in the first round, and on a 1 after it",
    explanation="Where dropped and other infantry roll together, any of the dice may be the paratroops'.",
    settings=[ATTACK, STACKS],
)
PINS_ALL = Setting("paratroop-pins-all", False, "Whether living paratroops keep the whole attack from retreating.")
NO_RETREAT = _clause(
    "aa/paratroop-no-retreat",
    summary="dropped infantry cannot retreat",
    explanation="""
        The other attackers may leave, and the paratroops fight on. List those that go: a bare `retreats` means all.
        Infantry that was lost is taken to be the dropped, where that makes the retreat legal.
    """,
    settings=[PINS_ALL],
)


@amends_battles(ANDERSSON_RULES.name, GROUP)
def paratroops(tables: Tables, field: Battlefield) -> None:
    if not (jumped := field.count("attacker", "infantry", Role.DROPPED)):
        return
    dropped = Who(roles=[Role.DROPPED])
    first, later = (Who(roles=[Role.DROPPED], first_round=first_round) for first_round in (True, False))
    tables.set(FIRST_ROUND, first, strength=field[ATTACK], supportable=field[STACKS])
    tables.set(FIRST_ROUND, later, strength=field.board.units["infantry"].attack)
    tables.set(NO_RETREAT, dropped, may_retreat=False)
    # Pieces have no names, so the paratroops are known to live only while fewer infantry are lost than dropped.
    if field[PINS_ALL] and field.log.lost("attacker")["infantry"] < jumped:
        tables.set(NO_RETREAT, Who(side="attacker", types=field.types(lambda unit: unit.land)), may_retreat=False)
    tables.set(CARGO_LOST, Who(roles=[Role.AIRLIFT], first_round=True), seats=1, riders=dropped)
    aircraft = Who(types=field.types(lambda unit: unit.air), roles=list(Role))
    guns = Who(side="defender", types=field.types(lambda unit: unit.aa_in_battle), aim="")
    tables.set(AA_FIRE, guns, per_target=EVERY_TARGET, targets=aircraft)


@AA_FIRE.on(PhaseEnd)
def fire_on_the_way(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase != Phase.COMBAT_MOVE:
        return
    moves, shots = game.turn.of(Move, Phase.COMBAT_MOVE), overflights(game.turn)
    airlifts = [move for move in moves if move.mission == "airlift"]
    if not airlifts or not check.knows(LINES):
        return
    for place in dict.fromkeys(place for move in airlifts for place in _passed(move, game)):
        passing = [move for move in moves if place in _passed(move, game) and _aircraft(move, game)]
        fired = [shot for shot in shots if shot.territory == place]
        if fired and all(move.mission == "airlift" for move in passing):
            yield from _judge(fired, passing, game)
        if fired or not end.finished:
            continue
        if airlift := next((move for move in airlifts if _must_pass(move, place, game)), None):
            due = check[MUST_FIRE] == "mandatory" and airlift.route is not None and len(airlift.route) > 2
            message = f"the airlift passes the AA gun in {place}, and no roll is logged"
            help = f"add it under the move, as in `Russia rolls aa over {place}: 4`; see {MUST_FIRE.key}"
            yield (Breach if due else Notice)(airlift, message, help, territory=place)


def _passed(move: Move, game: Table) -> tuple[str, ...]:
    routes = (leg.route for leg in game.turn.legs.get(move, ()) if leg.unit.air and leg.route)
    return tuple(move.route or next(routes, ()))[1:-1]


def _must_pass(move: Move, gun: str, game: Table) -> bool:
    flights = (leg for leg in game.turn.legs.get(move, ()) if leg.unit.air)
    return _has_gun(gun, game) and any(unavoidable(game, move, leg, lambda space: space == gun) for leg in flights)


def _aircraft(move: Move, game: Table) -> int:
    return sum(count for name, count in move.units.items() if (unit := game.unit(name)) and unit.air)


def _has_gun(place: str, game: Table) -> bool:
    hostile = (piece for piece in game.turn.start.stack(place) if game.at_war(game.turn.player, piece.owner))
    return any((unit := game.unit(piece.type)) and unit.aa_overflight for piece in hostile)


def _judge(shots: list[Volley], airlifts: list[Move], game: Table) -> Remarks:
    volley, place, lost = shots[-1], shots[-1].territory or "", overflights(game.turn)
    bombers = sum(_aircraft(move, game) for move in airlifts)
    dice = sum(shot.dice or 0 for shot in shots)
    hits = sum(shot.faces.count(1) if shot.faces else shot.hits or 0 for shot in shots)
    downed, troops = (sum(lost[shot][name] for shot in shots) for name in ("bomber", "infantry"))
    elsewhere = sum(lost[shot]["bomber"] for shot in lost if shot.territory != place)
    empty = bombers - sum(sum((move.cargo or {}).values()) for move in airlifts)
    if not _has_gun(place, game) and not game.turn.start.doubt(UNITS.of(place)):
        yield Breach(volley, f"the airlift is fired at over {place}, where no enemy AA gun stands")
    elif dice > bombers or 0 < dice < bombers - elsewhere:
        message = f"{counted(dice, 'die is', 'dice are')} rolled at {named({'bomber': bombers})}"
        yield Breach(volley, message, "roll one die for each bomber, and none for its passenger")
    elif downed != hits:
        message = f"the gun in {place} scores {counted(hits, 'hit')}, but {named({'bomber': downed})} is lost"
        yield Breach(volley, message, "each 1 downs a bomber: `Germany loses 1 bmb, 1 inf`")
    elif not downed - max(0, empty) <= troops <= downed:
        message = f"{counted(downed, 'bomber is', 'bombers are')} shot down over {place}, and {troops} infantry lost"
        help = "list the passenger too, as in `Germany loses 1 bmb, 1 inf`"
        yield Breach(volley, message, help, rule=CARGO_LOST)
