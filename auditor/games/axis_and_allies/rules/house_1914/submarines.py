"""Submarines shoot first, defend weakly, and may submerge after a round."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.course import SIDES, Course, Round, by_type
from auditor.games.axis_and_allies.battle.faults import Fault, Topic
from auditor.games.axis_and_allies.battle.scene import Scene, course_of
from auditor.games.axis_and_allies.battle.tables import Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.events import Lineup, Loss, Retreat, Side, Volley
from auditor.games.axis_and_allies.replay import Engagement, Table
from auditor.games.axis_and_allies.rules.base.battles import BATTLE
from auditor.games.axis_and_allies.rules.house_1914 import PACK, clauses
from auditor.games.axis_and_allies.typed.examples import Examples
from auditor.games.axis_and_allies.ww1 import SUBMARINE
from auditor.games.axis_and_allies.ww1.rules import examples
from auditor.kit import Check, Finding, Setting, counted

_clause = clauses("Submarine sneak attack")
_SURFACE = ("battleship", "cruiser")


def _battle(british: str, german: str, legal: list[str], illegal: list[str]) -> Examples:
    """The British attack in SZ 7."""
    log = f"setup\nSZ 8: Britain, {british}\nSZ 7: Germany, {german}\nround 2, Britain\n{british} SZ 8 > SZ 7\n"
    return examples(log + "battle SZ 7\n{}", "\n".join(legal), "\n".join(illegal))


ROUNDS = Setting("rounds", "every", "In which rounds submarines shoot first.", choices=("every", "first-round"))
FIRST_SHOT = _clause(
    "aa/sub-first-shot",
    summary="submarines, attacking or defending, fire before surface ships in every round",
    explanation="""
        So a submarine that a surface ship sinks has fired already. A dice server rolls all of one side and then all of
        the other, so it is the number of dice that is judged. TripleA's map knows no first shot: there, a round in
        which it could have mattered is a ruling.
    """,
    settings=[ROUNDS],
    checked_by=BATTLE,
    group="submarines",
)
_SUNK = ["Germany rolls 1 sub: 1", "Britain loses 1 cruiser"]
PREEMPTIVE = _clause(
    "aa/sub-hits-preemptive",
    summary="a surface ship that a submarine sinks does not fire back",
    explanation="A battleship that is only damaged does.",
    checked_by=BATTLE,
    group="submarines",
)
DEFENCE = Setting("defence", 1, "The highest face on which a defending submarine hits.")
DEFENCE_ONE = _clause(
    "aa/sub-defence-one",
    summary="a defending submarine hits only on a 1",
    explanation="""
        Its attack stays 2. TripleA's map lets it hit on a 2: a save shows where that happened, and a summary with no
        dice faces leaves it unverified.
    """,
    settings=[DEFENCE],
    checked_by=BATTLE,
    group="submarines",
)
MIXED = Setting(
    "mixed-fleets",
    "first-shot",
    "Whether submarines shoot first when the enemy has submarines too.",
    choices=("first-shot", "no-first-shot"),
)
SIMULTANEOUS = _clause(
    "aa/sub-vs-sub-simultaneous",
    summary="a submarine that is hit by a submarine still fires in that round",
    explanation="""
        In mixed fleets all submarines fire together, their victims are removed, and then the surface ships fire. If a
        side's submarine dice are missing altogether, they may only have been left out of the log, which is unverified.
    """,
    settings=[MIXED],
    checked_by=BATTLE,
    group="submarines",
)
EARLY = Setting("early", False, "Whether a submarine may also submerge instead of firing.")
SUBMERGE = _clause(
    "aa/sub-submerge-after-round",
    summary="a submarine may submerge after any whole round, and then neither fires nor takes hits",
    explanation="It may not slip away before the first round, or between its own shot and the reply.",
    settings=[EARLY],
    checked_by=BATTLE,
    group="submarines",
)


@amends_battles(PACK, "submarines")
def sneak_attack(tables: Tables, scene: Scene) -> None:
    if not (scene.at_sea and scene.game.typed):
        return
    in_force, boats = scene.game.terms.in_force, [SUBMARINE]
    if in_force(DEFENCE_ONE.id):
        tables.set(DEFENCE_ONE, Who(side="defender", types=boats), strength=scene[DEFENCE])
    if any(retreat.submerged for retreat in scene.course.all(Retreat)):
        tables.set(SUBMERGE, Who(types=boats, no_friend=boats), dice=0)
        if in_force(SUBMERGE.id) and (fault := next(_out_of_the_fight(scene), None)):
            tables.objections.append(fault)
            tables.void = True
    if not in_force(FIRST_SHOT.id):
        return
    first_round = True if scene[ROUNDS] == "first-round" else None
    striking = Who(types=boats, first_round=first_round, no_enemy=boats if scene[MIXED] == "no-first-shot" else ())
    tables.set(FIRST_SHOT, striking, wave=Wave.SUBMARINES)
    tables.set(PREEMPTIVE, striking, preemptive=in_force(PREEMPTIVE.id))
    tables.set(SIMULTANEOUS, Who(types=boats, no_enemy=_SURFACE, no_friend=_SURFACE), wave=Wave.SUBMARINES)


class _Boats(NamedTuple):
    """One side's submarines in one round."""

    fired: int
    sunk: int
    submerged: int


def _boats(course: Course, current: Round, side: Side) -> _Boats:
    fired = sum((volley.units or {}).get(SUBMARINE, 0) for volley in course.volleys(current, side))
    dives = [retreat for retreat in current.all(Retreat) if retreat.submerged]
    sunk, submerged = (by_type(course.share(each, side).items())[SUBMARINE] for each in (current.all(Loss), dives))
    return _Boats(fired, sunk, submerged)


def _out_of_the_fight(scene: Scene) -> Iterator[Fault]:
    """Dice or losses that only submarines which have submerged could account for."""
    course = scene.course
    for side in SIDES:
        afloat, below = scene.count(side, SUBMARINE), 0
        for current in course.rounds:
            boats = _boats(course, current, side)
            for count, deed, lines in ((boats.fired, "fires", Volley), (boats.sunk, "is sunk", Loss)):
                if afloat - below < count <= afloat:
                    at = next(e for e in current.events if isinstance(e, lines) and course.side_of(e.player) == side)
                    message = f"a submarine {deed} in round {current.number}, after it has submerged"
                    yield Fault(Topic.DICE, at, message, "it has left the battle", SUBMERGE)
            afloat, below = afloat - boats.sunk, below + boats.submerged


@SUBMERGE.on(Engagement)
def finish_the_round(fight: Engagement, game: Table, check: Check) -> Iterator[Finding]:
    dives = {(r.player, r.combat_round): r for r in reversed(fight.of(Retreat)) if r.submerged}
    if not dives or (course := course_of(fight, game)).obscured:
        return
    dice, place = course.dice, {event: index for index, event in enumerate(fight.events)}
    for dive in dives.values():
        side, volleys = course.side_of(dive.player), [v for v in dice if v.combat_round == dive.combat_round]
        fired, reply = ([v for v in volleys if (place[v] < place[dive]) == before] for before in (True, False))
        shot = any(course.firing_side(volley) == side and SUBMARINE in (volley.units or {}) for volley in fired)
        message = f"the {dive.player} submerge before round {dive.combat_round} is over"
        if others := (dive.units or {}).keys() - {SUBMARINE}:
            yield check.violation(dive, f"a {min(others)} cannot submerge", help="only submarines do")
        elif check[EARLY] and not shot:
            continue
        elif any(course.firing_side(volley) != side for volley in reply) or (reply and not fired):
            help = f"let both sides fire first; {EARLY.key} lets a submarine submerge instead of firing"
            yield check.violation(dive, message, help=help)
        elif shot and not check[EARLY] and (fault := _short_of_dice(dive, course, check)):
            yield fault
        elif not dice:
            message = f"the {dive.player} submerge, and the log shows no round before it"
            yield check.unverified(dive, message, help="add the dice of the first round above this line")


def _short_of_dice(dive: Retreat, course: Course, check: Check) -> Finding | None:
    """Those that are sunk in a round, and those that submerge after it, have all fired in it."""
    current = next(each for each in course.rounds if dive in each.events)
    boats = _boats(course, current, course.side_of(dive.player))
    if not 0 < boats.fired < boats.sunk + boats.submerged:
        return None
    judge = check.under(FIRST_SHOT) if boats.sunk else check
    message = (
        f"only {boats.fired} of {counted(boats.sunk + boats.submerged, 'submarine')} fired in round {current.number}"
    )
    return judge.violation(dive, message, help="each fires before it is sunk or submerges; add its die")


@FIRST_SHOT.on(Engagement)
def mind_the_engine(fight: Engagement, game: Table, check: Check) -> Iterator[Finding]:
    """The engine rolls submarines with the rest, so ships that they sink have fired."""
    if game.typed or not (volleys := _engine_volleys(fight, check)):
        return
    for shot in volleys:
        replies = (v for v in fight.of(Volley) if v.combat_round == shot.combat_round and v.player != shot.player)
        surface = any(reply.hits and not (reply.units or {}).keys().isdisjoint(_SURFACE) for reply in replies)
        faces = _faces(shot)
        if surface and shot.hits and (not faces or min(faces) <= 2):
            message = f"in {shot.territory} ships may have fired back after a submarine sank them, as TripleA lets them"
            yield check.ruling(shot, message, help="see whether a sunk ship scored a hit, and undo it by edit")
            return


@DEFENCE_ONE.on(Engagement)
def mind_the_engines_twos(fight: Engagement, game: Table, check: Check) -> Iterator[Finding]:
    for shot in [] if game.typed else _engine_volleys(fight, check):
        if not shot.hits or course_of(fight, game).firing_side(shot) != "defender":
            continue
        faces, help = _faces(shot), "undo the loss by edit"
        if not faces:
            message = f"defending submarines in {shot.territory} may have hit on a 2, as TripleA lets them"
            yield check.unverified(shot, message, help="add the save, which shows the dice")
            return
        counted = [face for face in faces if check[DEFENCE] < face <= 2]
        if counted and not (shot.strengths and 2 not in shot.strengths):
            mended = any(event.kind == "edit" and event.round == shot.round for event in game.record.events)
            message = f"a defending submarine in {shot.territory} hits on a {counted[0]}"
            yield (check.ruling if mended else check.violation)(shot, message, help=help)
            return


def _engine_volleys(fight: Engagement, check: Check) -> list[Volley]:
    boats = any(SUBMARINE in units for lineup in fight.of(Lineup) for units in lineup.forces.values())
    if boats and not fight.of(Volley):
        check.not_checked("a brief summary leaves out the dice; post it with the battle details")
    return [volley for volley in fight.of(Volley) if SUBMARINE in (volley.units or {})]


def _faces(volley: Volley) -> list[int]:
    """Those of the submarines, where they can be told from the rest."""
    if volley.groups:
        return [face for unit, _, faces in volley.groups if unit == SUBMARINE for face in faces]
    if len(volley.units or {}) == 1:
        return list(volley.faces or ())
    # No other ship hits on a 2 at most.
    return [face for face, needed in zip(volley.faces or (), volley.strengths or (), strict=False) if needed <= 2]
