"""Fighter cover: the escorts of a bombing raid, the air battle before it, and what follows from that."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.armies import Role, types_of
from auditor.games.axis_and_allies.battle.battlefield import Battlefield, interceptors
from auditor.games.axis_and_allies.battle.faults import named
from auditor.games.axis_and_allies.battle.tables import EVERY_TARGET, Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.events import (
    AirBattle,
    Battle,
    Fight,
    Landing,
    Lineup,
    Loss,
    Move,
    Phase,
    Side,
    Volley,
)
from auditor.games.axis_and_allies.facts import LINES
from auditor.games.axis_and_allies.replay import Amendment, Engagement, PhaseEnd, Question, State, Table, amends
from auditor.games.axis_and_allies.replay.moves import RANGE_RULE
from auditor.games.axis_and_allies.rules.andersson.options import PACK
from auditor.games.axis_and_allies.rules.base import movement
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.games.axis_and_allies.rules.base.enforced.overflights import OVERFLIGHTS
from auditor.games.axis_and_allies.rules.base.unenforced.landing_plan import LANDING
from auditor.games.axis_and_allies.rules.base.units import UNITS
from auditor.games.axis_and_allies.unsaid.flights import flies_on
from auditor.games.axis_and_allies.wording import unit_count
from auditor.kit import Breach, Check, Event, Remarks, Rule, Setting

GROUP = "fighter-cover"
_clause = clauses(ANDERSSON_RULES, "Andersson, fighter cover", GROUP)

NEEDS_BOMBER = _clause(
    "aa/escort-needs-bomber",
    summary="escorts are fighters that go with a bomber, and they do no damage",
    explanation="At least one bomber must fly to the same territory in that combat move.",
)
RANGE = _clause(
    "aa/escort-range",
    checked_by=movement.RANGE,
    summary="an escort must fly to the target and on to its landing within a fighter's range",
    explanation="""
        That is 4 spaces, or 6 with Long Range Aircraft. Although escorts turn back before the bombs fall, the target
        counts as a space entered.
    """,
)
NEEDS_ESCORT = Setting("intercept-needs-escort", False, "Whether only an escorted raid may be intercepted.")
ALLIED = Setting("intercept-allied", True, "Whether an ally's fighters in the territory may intercept.")
FROM_TARGET = _clause(
    "aa/intercept-from-target-only",
    summary="only fighters that stand in the raided territory intercept",
    explanation="They need not. An ally's fighters there may join, and a raid with no escort may be intercepted.",
    settings=[NEEDS_ESCORT, ALLIED],
)
INTERCEPT = Setting("hit", 3, "The highest face on which an interceptor hits.")
LOSSES = Setting(
    "intercept-losses",
    "raider-chooses",
    "Who falls to the interceptors.",
    choices=("raider-chooses", "escorts-first"),
    answers=("those that the raider chooses", "the escorts first"),
)
FIRST_ON_THREE = _clause(
    "aa/intercept-first-on-three",
    summary="interceptors fire first, and hit on a {hit}",
    explanation="The raider chooses the losses.",
    settings=[INTERCEPT, LOSSES],
)
ESCORT = Setting("escort", 4, "The highest face on which an escort hits.")
BOMBER = Setting("bomber", 1, "The highest face on which a bomber hits.")
PREEMPTIVE = Setting("intercept-preemptive", False, "Whether aircraft that the interceptors hit lose their shot.")
TECH = Setting("air-battle-tech", False, "Whether Jet Power and Heavy Bombers count in the air battle.")
RETURN_FIRE = _clause(
    "aa/escort-return-fire",
    summary="escorts return fire on a {escort}, and bombers on a {bomber}",
    explanation="Those just hit fire too, as usual. Each rolls one die, whatever its technology.",
    settings=[ESCORT, BOMBER, PREEMPTIVE, TECH],
)
ROUNDS = Setting("rounds", 1, "Rounds that the air battle lasts.")
ONE_ROUND = _clause(
    "aa/intercept-one-round",
    summary="the air battle lasts {rounds:one round|# rounds}",
    explanation="The bombers that survive it go on to the target.",
    settings=[ROUNDS],
)
AA_FIRST = Setting("sbr-aa-first", False, "Whether the AA gun fires before the air battle, and not after it.")
ON_THE_WAY = Setting("escort-enroute-aa", True, "Whether guns on the way fire at escorts.")
BOMBERS_ONLY = _clause(
    "aa/sbr-aa-bombers-only",
    summary="the target's AA gun fires at the bombers, and not at their escorts",
    explanation="It fires after the air battle, at the bombers that are left. Guns on the way fire at escorts too.",
    settings=[AA_FIRST, ON_THE_WAY],
)


MAY_DEFEND = Setting("interceptors-may-defend", False, "Whether interceptors also fight in the land battle.")
NO_DOUBLE_DUTY = _clause(
    "aa/sbr-no-double-duty",
    summary=(
        "an aircraft takes part in a raid or in the land battle there, not in both{interceptors-may-defend:, but for"
        " interceptors|}"
    ),
    explanation="""
        This holds for bombers, escorts and interceptors alike, the last because the text has them caught on the ground
        if the territory falls.
    """,
    settings=[MAY_DEFEND],
)
LOST_ON = Setting(
    "interceptors-lost-on",
    "capture",
    "What counts as winning the land battle.",
    choices=("capture", "defenders-destroyed"),
    answers=("capturing the territory", "destroying its defenders"),
)
LOST_ON_CAPTURE = _clause(
    "aa/interceptors-lost-on-capture",
    summary="interceptors are destroyed on the ground if their territory falls",
    explanation="""
        They take no part in the land battle and cannot fly off. When the territory is captured they are taken off the
        board, whether or not the log lists them.
    """,
    settings=[LOST_ON],
)


@amends_battles(PACK, GROUP)
def fighter_cover(tables: Tables, field: Battlefield) -> None:
    if field.is_air_battle:
        _air_battle(tables, field)
    elif field.is_raid:
        _raid(tables, field)
    else:
        _land_battle(tables, field)


def _air_battle(tables: Tables, field: Battlefield) -> None:
    rising = Who(side="defender", types=["fighter"])
    tables.set(FIRST_ON_THREE, rising, strength=field[INTERCEPT], dice=1, wave=Wave.INTERCEPTORS)
    tables.set(RETURN_FIRE, rising, preemptive=field[PREEMPTIVE])
    techs = field.game.now.techs_of(field.attacker) if field[TECH] else frozenset()
    jets = field.board.unit("fighter", techs).defense - field.board.unit("fighter").defense
    dice = field.board.unit("bomber", techs).attack_rolls
    tables.set(RETURN_FIRE, Who(side="attacker", types=["fighter"]), strength=field[ESCORT] + jets, dice=1)
    tables.set(RETURN_FIRE, Who(side="attacker", types=["bomber"]), strength=field[BOMBER], dice=dice)
    tables.last_round = field[ROUNDS], ONE_ROUND
    lost = field.log.lost("attacker")
    if field[LOSSES] == "escorts-first" and lost["fighter"] < field.count("attacker", "fighter"):
        tables.set(FIRST_ON_THREE, rising, targets=Who(types=["fighter"]))
    lineup, owner = field.log.lineups.get("defender"), field.game.now.owners.get(field.territory)
    at = lineup or field.log.opening
    if field[NEEDS_ESCORT] and not field.count("attacker", "fighter"):
        tables.faults.append(Breach(at, "a raid with no escort is intercepted", rule=FROM_TARGET))
    if lineup and not field[ALLIED] and (allies := sorted(lineup.forces.keys() - {owner})):
        message = f"fighters of the {allies[0]} intercept over their ally's territory"
        tables.faults.append(Breach(at, message, rule=FROM_TARGET))
    if not field[AA_FIRST] and any(volley.purpose == "aa" for fight in field.earlier for volley in fight.of(Volley)):
        message = "the air battle comes after the AA gun has fired, and should come before"
        tables.faults.append(Breach(at, message, rule=BOMBERS_ONLY))


def _raid(tables: Tables, field: Battlefield) -> None:
    guns = Who(side="defender", types=field.types(lambda unit: unit.aa_in_raid))
    if field.count("attacker", "fighter") and field.traits.declares_house_actions:
        tables.set(BOMBERS_ONLY, guns, per_target=EVERY_TARGET, targets=Who(types=["bomber"]))
        tables.set(BOMBERS_ONLY, Who(side="attacker", types=["fighter"]), shielded=True)
    if field[AA_FIRST] and field.log.dice and any(isinstance(fight.opening, AirBattle) for fight in field.earlier):
        message = "the AA gun fires after the air battle, and should fire before"
        tables.faults.append(Breach(field.log.dice[0], message, rule=BOMBERS_ONLY))
    for volley in field.log.bomb_dice:
        if "fighter" in (volley.units or {}):
            tables.set_aside(Breach(volley, "an escort rolls for damage", rule=NEEDS_BOMBER))


def _land_battle(tables: Tables, field: Battlefield) -> None:
    if risen := interceptors(field.game, field.territory):
        tables.set(LOST_ON_CAPTURE, Who(side="defender", roles=[Role.BYSTANDER]), may_retreat=False)
        for flight in field.log.all(Landing):
            message = f"interceptors fly off from {field.territory}, and must await the battle on the ground"
            tables.faults.append(Breach(flight, message, rule=LOST_ON_CAPTURE))
    if field.traits.declares_house_actions:
        _fight_twice(tables, field, "attacker", _raiders(field))
        if not field[MAY_DEFEND]:
            _fight_twice(tables, field, "defender", risen)


def _raiders(field: Battlefield) -> Counter[str]:
    """The mover's aircraft that came for the raid, and have survived it so far."""
    flown: Counter[str] = Counter()
    for move in field.arrivals:
        if move.mission in ("raid", "escort"):
            flown.update(move.units)
    on_the_way = (loss for loss in field.game.turn.of(Loss) if loss.territory == field.territory)
    for loss in on_the_way:
        flown.subtract((loss.forces or {}).get(field.attacker, {}))
    return +flown


def _fight_twice(tables: Tables, field: Battlefield, side: Side, engaged: Counter[str]) -> None:
    for name, count in engaged.items():
        alike = [(piece.owner, n) for piece, n in field.game.now.stack(field.territory).items() if piece.type == name]
        there = sum(n for owner, n in alike if field.game.allied(field.attacker, owner) == (side == "attacker"))
        for event in field.log.events:
            if there >= (fighting := _fighting(event, side, name)) > there - count:
                message = f"{unit_count(fighting, name)} of {there} fight in {field.territory}"
                message += f", after {count} flew in the raid"
                help = "leave those of the raid out of the battle"
                help += f", or agree on {MAY_DEFEND.key}=true" if side == "defender" else ""
                tables.faults.append(Breach(event, message, help, rule=NO_DOUBLE_DUTY))
                return


def _fighting(event: Event, side: Side, name: str) -> int:
    if isinstance(event, Volley) and event.side == side:
        return (event.units or {}).get(name, 0)
    if isinstance(event, Lineup) and event.side == side:
        return sum(units.get(name, 0) for units in event.forces.values())
    return 0


@NEEDS_BOMBER.on(PhaseEnd)
def escorts_have_a_bomber(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase != Phase.COMBAT_MOVE:
        return
    moves = game.turn.of(Move, Phase.COMBAT_MOVE)
    raided = {move.destination for move in moves if "bomber" in move.units and move.mission != "airlift"}
    for move in moves:
        if move.mission not in ("escort", "raid"):
            continue
        if others := {name: count for name, count in move.units.items() if name not in ("fighter", "bomber")}:
            yield Breach(move, f"{named(others)} cannot escort a raid", "only fighters escort")
        elif move.destination not in raided:
            message = f"the escort to {move.destination} has no bomber with it"
            help = "add the bomber's move, as in `1 bmb UK > Ger raid`"
            yield Breach(move, message, help, rests_on=[LINES], once=(game.turn, move.destination))


@amends(PACK, GROUP)
class Interceptors(Amendment):
    def permits(self, question: Question) -> bool:
        if question.rule == LANDING.id and _flies_escort(question):
            # A flight home that the log gives is judged at its own line.
            return flies_on(question.game, question.event, question.unit)
        escorts = question.unit == "fighter" and getattr(question.event, "mission", None) in ("escort", "raid")
        return question.rule == OVERFLIGHTS.id and escorts and not self.terms[ON_THE_WAY]

    def clause(self, question: Question) -> Rule | None:
        if question.rule in (RANGE_RULE, LANDING.id):
            return RANGE if _flies_escort(question) else None
        fights = question.game.turn.of(Fight)
        rising = isinstance(question.event, Lineup) and question.event.side == "defender"
        in_the_air = bool(fights) and isinstance(fights[-1], AirBattle)
        return FROM_TARGET if question.rule == UNITS.id and rising and in_the_air else None

    def implied(self, moment: object, game: State) -> Iterator[Event]:
        """They are caught on the ground once nothing else defends their field."""
        if isinstance(moment, Engagement) and isinstance(moment.opening, Battle):
            yield from _caught(game, moment.opening.territory, moment.opening)
        elif isinstance(moment, PhaseEnd) and moment.step.phase == Phase.COMBAT and moment.finished:
            for raided in game.turn.of(AirBattle):
                yield from _caught(game, raided.territory, raided)


def _flies_escort(question: Question) -> bool:
    move = question.event
    if not isinstance(move, Move) or question.unit != "fighter":
        return False
    return any(flight.mission in ("escort", "raid") for flight in (move, *question.game.turn.moves_into(move.origin)))


def _caught(game: State, territory: str, at: Event) -> Iterator[Loss]:
    risen = interceptors(game, territory)
    stack = [(piece, count, game.unit(piece.type)) for piece, count in game.now.stack(territory).items()]
    by_air = game.terms[LOST_ON] == "defenders-destroyed" and isinstance(at, Battle)
    won = any(unit and (unit.land or by_air) and piece.owner == game.turn.player for piece, _, unit in stack)
    soldiers = {piece: count for piece, count, unit in stack if unit and not unit.infrastructure}
    enemies = {piece: count for piece, count in soldiers.items() if game.at_war(game.turn.player, piece.owner)}
    for piece, count in enemies.items() if won and types_of(enemies) <= risen else ():
        units = {piece.type: count}
        yield Loss(**at.where(), territory=territory, units=units, forces={piece.owner: units}, cause="combat")
