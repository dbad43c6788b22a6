"""A kamikaze's attack, once it has reached its target."""

from collections import Counter
from dataclasses import replace

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.armies import Role
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import KAMIKAZE, Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.events import Loss, Move, Phase, Volley
from auditor.games.axis_and_allies.facts import LINES, UNITS
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.andersson.kamikaze_orders import DECLARED, TARGETS
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.kit import Breach, Check, Doubt, Missing, Remark, Remarks, Setting, counted

GROUP = "kamikaze"
_clause = clauses(ANDERSSON_RULES, "Andersson, kamikaze attacks", GROUP)


FIRST_ROUND = _clause(
    "aa/kamikaze-first-round-only",
    summary="kamikazes strike in the first round of a battle",
    explanation="A strike, or a shot at a kamikaze, in any later round is reported.",
)
TARGET_FIRST = _clause(
    "aa/kamikaze-target-fires-first",
    summary="the target fires first, at its defence value, and a hit stops the kamikaze",
    explanation="""
        A ship rolls once however many kamikazes fly at it, and each hit stops one. Write the shot as
        `US rolls 1 ac at kamikaze: 3`.
    """,
)
RETARGET = Setting("kamikaze-retarget", False, "Whether spare kamikazes may hit other ships once the target is sunk.")
AUTO_HIT = _clause(
    "aa/kamikaze-auto-hit",
    summary="a kamikaze that gets through hits its own target once, with no die",
    explanation="No other unit can take the hit. Hits beyond those that sink the target are wasted.",
    settings=[RETARGET],
)
IMMEDIATE = _clause(
    "aa/kamikaze-hit-immediate",
    summary="a kamikaze's hit takes effect at once",
    explanation="""
        A ship that it sinks takes no more hits. A battleship that it damages is sunk by the next one, or by the
        kamikaze itself if two-hit battleships are switched off.
    """,
)
EXPENDED = _clause(
    "aa/kamikaze-expended",
    summary="every kamikaze is lost, hit or miss",
    explanation="List it among the first round's losses, as in `Japan loses 1 kamikaze`.",
)
COVER = Setting(
    "kamikaze-cover",
    "optional",
    "Whether the fighters on a carrier must fire at a kamikaze that flies at it.",
    choices=("optional", "mandatory"),
    answers=("no", "yes"),
)
CARRIER_FIGHTERS = _clause(
    "aa/kamikaze-carrier-fighters-defend",
    summary="only the target, and a carrier's own fighters, fire at a kamikaze",
    explanation="The fighters may instead keep their shots for the other attackers.",
    settings=[COVER],
)
FIRES_ONCE = _clause(
    "aa/kamikaze-target-fires-once",
    summary="units that fire at a kamikaze fire at nothing else in that round",
    explanation="Their spare hits are lost. They fire as usual from the second round.",
)
NOT_A_CASUALTY = _clause(
    "aa/kamikaze-not-a-casualty",
    summary="a kamikaze cannot be taken as a casualty",
    explanation="It is lost in any case, so the other defenders' hits must fall on other attackers.",
)


@EXPENDED.on(Move)
def never_fly_home(move: Move, game: Table, check: Check) -> Remarks:
    """A battle with dice answers for its kamikazes itself."""
    zone = move.origin
    if move.phase != Phase.NONCOMBAT_MOVE or any(volley.territory == zone for volley in game.turn.of(Volley)):
        return
    for name, leaving in move.units.items():
        sent = sum(m.units.get(name, 0) for m in game.turn.moves_into(zone) if m.mission == KAMIKAZE)
        lost = sum(loss.units.get(name, 0) for loss in game.turn.of(Loss) if loss.player == move.player)
        there = game.now.count(zone, game.turn.player, name)
        if sent > lost and there >= leaving > there - (sent - lost):
            message = f"a {name} that flew to {zone} as a kamikaze flies on"
            facts = [LINES, game.turn.start.doubt(UNITS.of(zone, name))]
            yield Breach(move, message, "it is lost, hit or miss", rests_on=facts)


@amends_battles(ANDERSSON_RULES.name, GROUP)
def kamikazes(tables: Tables, field: Battlefield) -> None:
    if not field.at_sea:
        return
    bound: Counter[str] = Counter()
    for unit, count in field.armies["attacker"].items():
        bound[unit.aim] += count if unit.role == Role.KAMIKAZE else 0
    bound = +bound
    if fault := _undeclared(field, bound.total()) or (_beyond_judging(field, bound) if bound else None):
        tables.set_aside(fault)
    elif bound:
        _strike_home(tables, field, bound)


def _strike_home(tables: Tables, field: Battlefield, bound: Counter[str]) -> None:
    aimed = _aimed(field)
    uncovered = "carrier" in bound and "carrier" in aimed and "fighter" not in aimed
    if field[COVER] == "mandatory" and uncovered and field.count("defender", "fighter"):
        message = "the carrier's fighters do not fire at the kamikaze"
        tables.faults.append(Breach(field.log.opening, message, rule=CARRIER_FIGHTERS))
    pilots = Who(roles=[Role.KAMIKAZE], first_round=True)
    tables.set(NOT_A_CASUALTY, pilots, shielded=True)
    tables.set(IMMEDIATE, pilots, wave=Wave.KAMIKAZES, preemptive=True)
    tables.set(EXPENDED, pilots, expended=True)
    tables.set(FIRES_ONCE, Who(side="defender", first_round=True), volleys=1)
    tables.set(CARRIER_FIGHTERS, Who(aim=KAMIKAZE), dice=0)
    tables.set(FIRST_ROUND, Who(aim=KAMIKAZE, first_round=False), dice=0)
    for target, count in bound.items():
        spare = field[RETARGET] and field.log.lost("defender")[target] >= field.count("defender", target)
        ships = Who(types=[target, *(field[TARGETS] if spare else ())])
        tables.set(AUTO_HIT, replace(pilots, bound_for=[target]), automatic=True, dice=0, targets=ships)
        # Where nothing else attacks, a plain roll can only be at the kamikazes.
        for aim in (KAMIKAZE, "") if _alone(field) and not aimed else (KAMIKAZE,):
            _defence(tables, field, target, count, aim)


def _defence(tables: Tables, field: Battlefield, target: str, kamikazes: int, aim: str) -> None:
    ship, at_them = field.board.units[target], Who(roles=[Role.KAMIKAZE], bound_for=[target])
    decks = ship.carrier_capacity * min(kamikazes, field.count("defender", target))
    for types, limit in (([target], kamikazes), (list(field.types(lambda unit: unit.carrier_cost)), decks)):
        if limit:
            who = Who(side="defender", types=types, first_round=True, aim=aim)
            tables.set(TARGET_FIRST, who, dice=1, wave=Wave.AT_KAMIKAZES, preemptive=True, targets=at_them)
            tables.set(CARRIER_FIGHTERS, who, limit=limit)
    tables.set(TARGET_FIRST, Who(side="defender", types=[target], aim=aim, damaged=False), strength=ship.defense)


def _alone(field: Battlefield) -> bool:
    return all(unit.role == Role.KAMIKAZE for unit in field.armies["attacker"])


def _shots(field: Battlefield) -> list[Volley]:
    return [volley for volley in field.log.dice if KAMIKAZE in (volley.purpose, volley.target)]


def _aimed(field: Battlefield) -> set[str]:
    """The unit types that the log shows firing at kamikazes."""
    return {name for volley in _shots(field) for name in volley.units or ()}


def _undeclared(field: Battlefield, declared: int) -> Remark | None:
    """More are lost as kamikazes than set out as such."""
    spent = [loss for loss in field.log.all(Loss) if loss.cause == KAMIKAZE and loss.player == field.attacker]
    used = sum(sum(loss.units.values()) for loss in spent)
    if used <= declared or not field.traits.declares_house_actions:
        return None
    message = f"{counted(used, 'kamikaze strikes', 'kamikazes strike')} in {field.territory}"
    help = "end the combat move of each with `kamikaze at TARGET`"
    unseen = None if field.arrivals else Doubt(f"the log has no move into {field.territory}")
    doubts = [unseen, field.game.ledger.about(LINES)]
    return Breach(spent[-1], f"{message}, of {declared} declared", help, rule=DECLARED, rests_on=doubts)


def _beyond_judging(field: Battlefield, bound: Counter[str]) -> Remark | None:
    """A strike so far out of order, or so loosely logged, that its dice cannot be judged."""
    opening, aimed = field.log.opening, _aimed(field)
    signs: list[Declaration | Volley] = [*field.declared(KAMIKAZE), *_shots(field)]
    if late := next((line for line in signs if field.log.round_of(line) > 1), None):
        return Breach(late, f"a kamikaze strikes in round {field.log.round_of(late)}", rule=FIRST_ROUND)
    if "" in bound:
        help = "name it, as in `kamikaze 1 ftr at carrier`"
        return Missing(opening, "the kamikaze's target is not named", help, rule=AUTO_HIT)
    unanswered = [target for target in bound if target not in aimed and field.count("defender", target)]
    if unanswered and field.log.dice and (aimed or not _alone(field)):
        message = f"the {unanswered[0]}'s shot at the kamikaze is not given, so the battle cannot be checked"
        help = "add it, as in `US rolls 1 ac at kamikaze: 4`"
        return Missing(opening, message, help, rule=TARGET_FIRST)
    return None
