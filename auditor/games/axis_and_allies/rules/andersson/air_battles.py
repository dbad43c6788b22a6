"""Fighter cover: the air battle before a bombing raid, and what follows from it."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.armies import Role
from auditor.games.axis_and_allies.battle.course import by_type
from auditor.games.axis_and_allies.battle.examples import log, raid
from auditor.games.axis_and_allies.battle.faults import Fault, Topic, named
from auditor.games.axis_and_allies.battle.scene import Scene, interceptors
from auditor.games.axis_and_allies.battle.tables import EVERY_TARGET, Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.events import AirBattle, Battle, Fight, Landing, Lineup, Loss, Move, Phase, Volley
from auditor.games.axis_and_allies.replay import Amendment, Engagement, PhaseEnd, Question, State, Table, amends
from auditor.games.axis_and_allies.rules.andersson.options import PACK
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.games.axis_and_allies.rules.base.typed.overflights import OVERFLIGHTS
from auditor.games.axis_and_allies.rules.base.units import UNITS
from auditor.kit import Check, Event, Finding, Rule, Setting, Unread

GROUP, _SOURCE = "fighter-cover", "Andersson, fighter cover"
_clause = clauses(ANDERSSON_RULES, _SOURCE)

_BOMBS = "UK bombs with 1 bmb: 4"


def _met(*lines: str, interceptors: str = "1 ftr") -> str:
    """A bomber and its escort are intercepted, and the bomber gets through."""
    return raid("1 bmb", "2 ftr", f"Germany intercepts with {interceptors}", *lines, _BOMBS, escorts="1 ftr", cost=4)


_NO_REPLY = "UK rolls 1 ftr: 5; 1 bmb: 2"

NEEDS_BOMBER = _clause(
    "aa/escort-needs-bomber",
    summary="escorts are fighters that go with a bomber, and they do no damage",
    explanation="At least one bomber must fly to the same territory in that combat move.",
    group="fighter-cover",
)
NEEDS_ESCORT = Setting("intercept-needs-escort", False, "Whether only an escorted raid may be intercepted.")
ALLIED = Setting("intercept-allied", True, "Whether an ally's fighters in the territory may intercept.")
FROM_TARGET = _clause(
    "aa/intercept-from-target-only",
    summary="only fighters that stand in the raided territory intercept",
    explanation="They need not. An ally's fighters there may join, and a raid with no escort may be intercepted.",
    settings=[NEEDS_ESCORT, ALLIED],
    group="fighter-cover",
)
INTERCEPT = Setting("hit", 3, "The highest face on which an interceptor hits.")
LOSSES = Setting(
    "intercept-losses", "raider-chooses", "Who falls to the interceptors.", choices=("raider-chooses", "escorts-first")
)
FIRST_ON_THREE = _clause(
    "aa/intercept-first-on-three",
    summary="interceptors fire first, and hit on a 3",
    explanation="The raider chooses the losses.",
    settings=[INTERCEPT, LOSSES],
    group="fighter-cover",
)
ESCORT = Setting("escort", 4, "The highest face on which an escort hits.")
BOMBER = Setting("bomber", 1, "The highest face on which a bomber hits.")
PREEMPTIVE = Setting("intercept-preemptive", False, "Whether aircraft that the interceptors hit lose their shot.")
TECH = Setting("air-battle-tech", False, "Whether Jet Power and Heavy Bombers count in the air battle.")
RETURN_FIRE = _clause(
    "aa/escort-return-fire",
    summary="escorts return fire on a 4, and bombers on a 1",
    explanation="Those just hit fire too, as usual. Each rolls one die, whatever its technology.",
    settings=[ESCORT, BOMBER, PREEMPTIVE, TECH],
    group="fighter-cover",
)
ROUNDS = Setting("rounds", 1, "Rounds that the air battle lasts.")
ONE_ROUND = _clause(
    "aa/intercept-one-round",
    summary="the air battle lasts one round",
    explanation="The bombers that survive it go on to the target.",
    settings=[ROUNDS],
    group="fighter-cover",
)
AA_FIRST = Setting("sbr-aa-first", False, "Whether the AA gun fires before the air battle, and not after it.")
ON_THE_WAY = Setting("escort-enroute-aa", True, "Whether guns on the way fire at escorts.")
BOMBERS_ONLY = _clause(
    "aa/sbr-aa-bombers-only",
    summary="the target's AA gun fires at the bombers, and not at their escorts",
    explanation="It fires after the air battle, at the bombers that are left. Guns on the way fire at escorts too.",
    settings=[AA_FIRST, ON_THE_WAY],
    group="fighter-cover",
)


def _overrun(*lines: str) -> str:
    position = ["East Europe: Germany, 2 arm, 1 bmb", "Karelia: Russia, 1 inf, 2 ftr, 1 ic"]
    raided = ("Russia intercepts with 2 ftr", "Russia rolls 2 ftr: 5 6", "Germany rolls 1 bmb: 4")
    bombed = ("Germany bombs with 1 bmb: 2", "Russia loses 2 IPCs")
    battle = ("battle Karelia", "Germany rolls 2 arm: 1 5", "Russia rolls 1 inf: 6", "Russia loses 1 inf")
    moves = ["1 bmb EEu > Kar raid", "2 arm EEu > Kar"]
    return log(position, "Germany", moves, "raid Karelia", *raided, *bombed, *battle, *lines, "Germany takes Kar")


LOST_ON = Setting(
    "interceptors-lost-on",
    "capture",
    "What counts as winning the land battle.",
    choices=("capture", "defenders-destroyed"),
)
LOST_ON_CAPTURE = _clause(
    "aa/interceptors-lost-on-capture",
    summary="interceptors are destroyed on the ground if their territory falls",
    explanation="""
        They take no part in the land battle and cannot fly off. When the territory is captured they are taken off the
        board, whether or not the log lists them.
    """,
    settings=[LOST_ON],
    group="fighter-cover",
)


@amends_battles(PACK, GROUP)
def fighter_cover(tables: Tables, scene: Scene) -> None:
    if scene.is_air_battle:
        _air_battle(tables, scene)
    elif scene.is_raid:
        _raid(tables, scene)
    elif interceptors(scene.game, scene.territory):
        tables.set(LOST_ON_CAPTURE, Who(side="defender", roles=[Role.BYSTANDER]), may_retreat=False)
        for flight in scene.course.all(Landing):
            message = f"interceptors fly off from {scene.territory}, and must await the battle on the ground"
            tables.objections.append(Fault(Topic.RESULT, flight, message, clause=LOST_ON_CAPTURE))


def _air_battle(tables: Tables, scene: Scene) -> None:
    rising = Who(side="defender", types=["fighter"])
    tables.set(FIRST_ON_THREE, rising, strength=scene[INTERCEPT], dice=1, wave=Wave.INTERCEPTORS)
    tables.set(RETURN_FIRE, rising, preemptive=scene[PREEMPTIVE])
    techs = scene.game.now.techs_of(scene.attacker) if scene[TECH] else frozenset()
    jets = scene.board.unit("fighter", techs).defense - scene.board.unit("fighter").defense
    dice = scene.board.unit("bomber", techs).attack_rolls
    tables.set(RETURN_FIRE, Who(side="attacker", types=["fighter"]), strength=scene[ESCORT] + jets, dice=1)
    tables.set(RETURN_FIRE, Who(side="attacker", types=["bomber"]), strength=scene[BOMBER], dice=dice)
    tables.last_round = scene[ROUNDS], ONE_ROUND
    lost = by_type(scene.course.share(scene.course.all(Loss), "attacker").items())
    if scene[LOSSES] == "escorts-first" and lost["fighter"] < scene.count("attacker", "fighter"):
        tables.set(FIRST_ON_THREE, rising, targets=Who(types=["fighter"]))
    lineup, owner = scene.course.lineups.get("defender"), scene.game.now.owners.get(scene.territory)
    at = lineup or scene.course.opening
    if scene[NEEDS_ESCORT] and not scene.count("attacker", "fighter"):
        tables.objections.append(Fault(Topic.FORCES, at, "a raid with no escort is intercepted", clause=FROM_TARGET))
    if lineup and not scene[ALLIED] and (allies := sorted(lineup.forces.keys() - {owner})):
        message = f"fighters of the {allies[0]} intercept over their ally's territory"
        tables.objections.append(Fault(Topic.FORCES, at, message, clause=FROM_TARGET))
    if not scene[AA_FIRST] and any(volley.purpose == "aa" for fight in scene.earlier for volley in fight.of(Volley)):
        message = "the air battle comes after the AA gun has fired, and should come before"
        tables.objections.append(Fault(Topic.ORDER, at, message, clause=BOMBERS_ONLY))


def _raid(tables: Tables, scene: Scene) -> None:
    guns = Who(side="defender", types=scene.types(lambda unit: unit.aa_in_raid))
    if scene.count("attacker", "fighter") and scene.game.typed:
        tables.set(BOMBERS_ONLY, guns, per_target=EVERY_TARGET, targets=Who(types=["bomber"]))
        tables.set(BOMBERS_ONLY, Who(side="attacker", types=["fighter"]), shielded=True)
    if scene[AA_FIRST] and scene.course.dice and any(isinstance(fight.opening, AirBattle) for fight in scene.earlier):
        message = "the AA gun fires after the air battle, and should fire before"
        tables.objections.append(Fault(Topic.ORDER, scene.course.dice[0], message, clause=BOMBERS_ONLY))
    for volley in scene.course.all(Volley):
        if volley.purpose == "bombing" and "fighter" in (volley.units or {}):
            tables.objections.append(Fault(Topic.BOMBS, volley, "an escort rolls for damage", clause=NEEDS_BOMBER))
            tables.void = True


@NEEDS_BOMBER.on(PhaseEnd)
def escorts_have_a_bomber(end: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    if end.step.phase != Phase.COMBAT_MOVE or game.turn.of(Unread):
        return
    moves = game.turn.of(Move, Phase.COMBAT_MOVE)
    raided = {move.destination for move in moves if "bomber" in move.units and move.mission != "airlift"}
    for move in moves:
        if move.mission not in ("escort", "raid"):
            continue
        if others := {name: count for name, count in move.units.items() if name not in ("fighter", "bomber")}:
            yield check.violation(move, f"{named(others)} cannot escort a raid", help="only fighters escort")
        elif move.destination not in raided and check.first_time(game.turn, move.destination):
            message = f"the escort to {move.destination} has no bomber with it"
            yield check.violation(move, message, help="add the bomber's move, as in `1 bmb UK > Ger raid`")


@amends(PACK, GROUP)
class Interceptors(Amendment):
    def permits(self, question: Question) -> bool:
        escorts = question.unit == "fighter" and getattr(question.event, "mission", None) in ("escort", "raid")
        return question.rule == OVERFLIGHTS.id and escorts and not self.terms[ON_THE_WAY]

    def clause(self, question: Question) -> Rule | None:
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


def _caught(game: State, territory: str, at: Event) -> Iterator[Loss]:
    risen = interceptors(game, territory)
    stack = [(piece, count, game.unit(piece.type)) for piece, count in game.now.stack(territory).items()]
    by_air = game.terms[LOST_ON] == "defenders-destroyed" and isinstance(at, Battle)
    won = any(unit and (unit.land or by_air) and piece.owner == game.turn.player for piece, _, unit in stack)
    enemies = [
        (p, n) for p, n, unit in stack if game.at_war(game.turn.player, p.owner) and unit and not unit.infrastructure
    ]
    standing = sum((Counter({piece.type: count}) for piece, count in enemies), Counter[str]())
    for piece, count in enemies if won and standing <= risen else ():
        units = {piece.type: count}
        yield Loss(**at.where(), territory=territory, units=units, forces={piece.owner: units}, cause="combat")
