"""A kamikaze's attack, once it has reached its target."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.armies import Role
from auditor.games.axis_and_allies.battle.examples import log
from auditor.games.axis_and_allies.battle.faults import Fault, Topic
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.tables import KAMIKAZE, Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.events import Loss, Move, Phase, Volley
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.andersson.kamikaze_orders import DECLARED, TARGETS
from auditor.games.axis_and_allies.rules.andersson.options import PACK
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.games.axis_and_allies.typed import Declaration
from auditor.kit import Check, Finding, Setting, Unread, counted

GROUP = "kamikaze"
_clause = clauses(ANDERSSON_RULES, "Andersson, kamikaze attacks")


def _strike(target: str, fleet: str, *lines: str, with_it: str = "") -> str:
    """One kamikaze, and any ships that go with it, against an American fleet."""
    position = [
        f"Wake Island Sea Zone: Japan, 1 ac, 1 ftr{with_it and ', ' + with_it}",
        f"Hawaii Sea Zone: US, {fleet}",
    ]
    moves = [
        f"1 ftr Wake SZ > Hawaii SZ kamikaze at {target}",
        *([f"{with_it} Wake SZ > Hawaii SZ"] if with_it else []),
    ]
    return log(position, "Japan", moves, "battle Hawaii SZ", *lines)


_SPENT = "Japan loses 1 kamikaze"
_MISSED = ("US rolls 1 ac at kamikaze: 4", "US loses 1 ac", _SPENT)

FIRST_ROUND = _clause(
    "aa/kamikaze-first-round-only",
    summary="kamikazes strike in the first round of a battle",
    explanation="A strike, or a shot at a kamikaze, in any later round is reported.",
    group="kamikaze",
)
TARGET_FIRST = _clause(
    "aa/kamikaze-target-fires-first",
    summary="the target fires first, at its defence value, and a hit stops the kamikaze",
    explanation="""
        A ship rolls once however many kamikazes fly at it, and each hit stops one. Write the shot as
        `US rolls 1 ac at kamikaze: 3`.
    """,
    group="kamikaze",
)
RETARGET = Setting("kamikaze-retarget", False, "Whether spare kamikazes may hit other ships once the target is sunk.")
AUTO_HIT = _clause(
    "aa/kamikaze-auto-hit",
    summary="a kamikaze that gets through hits its own target once, with no die",
    explanation="No other unit can take the hit. Hits beyond those that sink the target are wasted.",
    settings=[RETARGET],
    group="kamikaze",
)
_TWO_HITS = ("US rolls 1 bb at kamikaze: 5", "US 1 bb damaged", _SPENT)
IMMEDIATE = _clause(
    "aa/kamikaze-hit-immediate",
    summary="a kamikaze's hit takes effect at once",
    explanation="""
        A ship that it sinks takes no more hits. A battleship that it damages is sunk by the next one, or by the
        kamikaze itself if two-hit battleships are switched off.
    """,
    group="kamikaze",
)
EXPENDED = _clause(
    "aa/kamikaze-expended",
    summary="every kamikaze is lost, hit or miss",
    explanation="List it among the first round's losses, as in `Japan loses 1 kamikaze`.",
    group="kamikaze",
)
COVER = Setting(
    "kamikaze-cover",
    "optional",
    "Whether the fighters on a carrier must fire at a kamikaze that flies at it.",
    choices=("optional", "mandatory"),
)
CARRIER_FIGHTERS = _clause(
    "aa/kamikaze-carrier-fighters-defend",
    summary="only the target, and a carrier's own fighters, fire at a kamikaze",
    explanation="The fighters may instead keep their shots for the other attackers.",
    settings=[COVER],
    group="kamikaze",
)
_BEATEN_OFF = ("US rolls 1 ac at kamikaze: 2", _SPENT, "Japan rolls 1 bb: 6")
FIRES_ONCE = _clause(
    "aa/kamikaze-target-fires-once",
    summary="units that fire at a kamikaze fire at nothing else in that round",
    explanation="Their spare hits are lost. They fire as usual from the second round.",
    group="kamikaze",
)
_ESCORT_HITS = ("US rolls 1 ac at kamikaze: 2", "Japan rolls 1 sub: 6", "US rolls 1 trn: 1", _SPENT)
NOT_A_CASUALTY = _clause(
    "aa/kamikaze-not-a-casualty",
    summary="a kamikaze cannot be taken as a casualty",
    explanation="It is lost in any case, so the other defenders' hits must fall on other attackers.",
    group="kamikaze",
)


@EXPENDED.on(Move)
def never_fly_home(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    """A battle with dice answers for its kamikazes itself."""
    zone, earlier = move.origin, game.turn.of(Move)
    if move.phase != Phase.NONCOMBAT_MOVE or any(volley.territory == zone for volley in game.turn.of(Volley)):
        return
    for name, leaving in move.units.items():
        sent = sum(m.units.get(name, 0) for m in earlier if m.destination == zone and m.mission == KAMIKAZE)
        lost = sum(loss.units.get(name, 0) for loss in game.turn.of(Loss) if loss.player == move.player)
        there = game.now.count(zone, game.turn.player, name)
        if sent > lost and there >= leaving > there - (sent - lost) and not game.turn.start.doubt(UNITS.of(zone, name)):
            message = f"a {name} that flew to {zone} as a kamikaze flies on"
            yield check.violation(move, message, help="it is lost, hit or miss")


@amends_battles(PACK, GROUP)
def kamikazes(tables: Tables, scene: Scene) -> None:
    bound: Counter[str] = Counter()
    for unit, count in scene.armies["attacker"].items():
        bound[unit.aim] += count if unit.role == Role.KAMIKAZE else 0
    if not scene.at_sea:
        return
    bound = +bound
    if fault := _undeclared(scene, bound.total()) or (_beyond_judging(scene, bound) if bound else None):
        tables.objections.append(fault)
        tables.void = True
    elif bound:
        _strike_home(tables, scene, bound)


def _strike_home(tables: Tables, scene: Scene, bound: Counter[str]) -> None:
    aimed = _aimed(scene)
    uncovered = "carrier" in bound and "carrier" in aimed and "fighter" not in aimed
    if scene[COVER] == "mandatory" and uncovered and scene.count("defender", "fighter"):
        message = "the carrier's fighters do not fire at the kamikaze"
        tables.objections.append(Fault(Topic.DICE, scene.course.opening, message, clause=CARRIER_FIGHTERS))
    pilots = Who(roles=[Role.KAMIKAZE], first_round=True)
    tables.set(NOT_A_CASUALTY, pilots, shielded=True)
    tables.set(IMMEDIATE, pilots, wave=Wave.KAMIKAZES, preemptive=True)
    tables.set(EXPENDED, pilots, expended=True)
    tables.set(FIRES_ONCE, Who(side="defender", first_round=True), volleys=1)
    tables.set(CARRIER_FIGHTERS, Who(aim=KAMIKAZE), dice=0)
    tables.set(FIRST_ROUND, Who(aim=KAMIKAZE, first_round=False), dice=0)
    for target, count in bound.items():
        ships = Who(types=[target, *(scene[TARGETS] if scene[RETARGET] and _all_sunk(scene, target) else ())])
        tables.set(AUTO_HIT, replace(pilots, bound_for=[target]), automatic=True, dice=0, targets=ships)
        # Where nothing else attacks, a plain roll can only be at the kamikazes.
        for aim in (KAMIKAZE, "") if _alone(scene) and not aimed else (KAMIKAZE,):
            _defence(tables, scene, target, count, aim)


def _defence(tables: Tables, scene: Scene, target: str, kamikazes: int, aim: str) -> None:
    ship, at_them = scene.board.units[target], Who(roles=[Role.KAMIKAZE], bound_for=[target])
    decks = ship.carrier_capacity * min(kamikazes, scene.count("defender", target))
    for types, limit in (([target], kamikazes), (list(scene.types(lambda unit: unit.carrier_cost)), decks)):
        if limit:
            who = Who(side="defender", types=types, first_round=True, aim=aim)
            tables.set(TARGET_FIRST, who, dice=1, wave=Wave.AT_KAMIKAZES, preemptive=True, targets=at_them)
            tables.set(CARRIER_FIGHTERS, who, limit=limit)
    tables.set(TARGET_FIRST, Who(side="defender", types=[target], aim=aim, damaged=False), strength=ship.defense)


def _alone(scene: Scene) -> bool:
    return all(unit.role == Role.KAMIKAZE for unit in scene.armies["attacker"])


def _all_sunk(scene: Scene, target: str) -> bool:
    lost = scene.course.share(scene.course.all(Loss), "defender")
    return sum(count for piece, count in lost.items() if piece.type == target) >= scene.count("defender", target)


def _shots(scene: Scene) -> list[Volley]:
    return [volley for volley in scene.course.dice if KAMIKAZE in (volley.purpose, volley.target)]


def _aimed(scene: Scene) -> set[str]:
    """The unit types that the log shows firing at kamikazes."""
    return {name for volley in _shots(scene) for name in volley.units or ()}


def _undeclared(scene: Scene, declared: int) -> Fault | None:
    """More are lost as kamikazes than set out as such."""
    spent = [loss for loss in scene.course.all(Loss) if loss.cause == KAMIKAZE and loss.player == scene.attacker]
    used = sum(sum(loss.units.values()) for loss in spent)
    if used <= declared or not scene.game.typed:
        return None
    message = f"{counted(used, 'kamikaze strikes', 'kamikazes strike')} in {scene.territory}"
    help = "end the combat move of each with `kamikaze at TARGET`"
    proven = bool(scene.arrivals) and not scene.game.turn.of(Unread)
    return Fault(Topic.FORCES, spent[-1], f"{message}, of {declared} declared", help, DECLARED, proven)


def _beyond_judging(scene: Scene, bound: Counter[str]) -> Fault | None:
    """A strike so far out of order, or so loosely logged, that its dice cannot be judged."""
    opening, aimed = scene.course.opening, _aimed(scene)
    signs: list[Declaration | Volley] = [*scene.declared(KAMIKAZE), *_shots(scene)]
    if late := next((line for line in signs if (line.combat_round or 1) > 1), None):
        return Fault(Topic.ORDER, late, f"a kamikaze strikes in round {late.combat_round}", clause=FIRST_ROUND)
    if "" in bound:
        help = "name it, as in `kamikaze 1 ftr at carrier`"
        return Fault(Topic.DICE, opening, "the kamikaze's target is not named", help, AUTO_HIT, proven=False)
    unanswered = [target for target in bound if target not in aimed and scene.count("defender", target)]
    if unanswered and scene.course.dice and (aimed or not _alone(scene)):
        message = f"the {unanswered[0]}'s shot at the kamikaze is not given, so the battle cannot be checked"
        help = "add it, as in `US rolls 1 ac at kamikaze: 4`"
        return Fault(Topic.DICE, opening, message, help, TARGET_FIRST, proven=False)
    return None
