"""Walks a fight round by round. A fault stands only if no reading of the log is free of it."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from auditor.games.axis_and_allies.battle import endings
from auditor.games.axis_and_allies.battle.armies import Army
from auditor.games.axis_and_allies.battle.course import SIDES, Round
from auditor.games.axis_and_allies.battle.exchange import Exchange, Reading
from auditor.games.axis_and_allies.battle.fates import MOST_READINGS, TooManyReadings
from auditor.games.axis_and_allies.battle.faults import Fault, Topic
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.standard import tables_for
from auditor.games.axis_and_allies.battle.tables import Moment, Tables
from auditor.games.axis_and_allies.events import Loss, Retreat, Side, Volley
from auditor.kit import counted

MOST_UNITS = 2000


def review(scene: Scene) -> Reading:
    """The reading of a fight that is kindest to the player, with its faults."""
    if max(army.total() for army in scene.armies.values()) > MOST_UNITS:
        return _unjudged(scene, f"it has more than {MOST_UNITS} units on a side")
    tables = tables_for(scene)
    if tables.void:
        return Reading(scene.armies, tuple(tables.objections))
    try:
        # Unknown damage multiplies the readings, and most fights are explained by the first.
        openings = list(islice(_openings(scene, tables), MOST_READINGS + 1))
        readings = _follow(scene, tables, openings[:1])
        if openings[1:] and (readings[0].faults or tables.damage_changes_fire):
            readings = _follow(scene, tables, openings)
        hinges = list(_hinges_on_damage(scene, tables, openings)) if not readings[0].faults else []
    except TooManyReadings:
        return _unjudged(scene, "the log leaves too much open about which units were hit")
    agreed = {v: n for v, n in readings[0].hit_numbers.items() if all(r.hit_numbers.get(v) == n for r in readings)}
    faults = (*tables.objections, *_too_long(scene, tables), *readings[0].faults, *hinges, *_left_out(scene, tables))
    return Reading(readings[0].armies, faults, agreed)


def _follow(scene: Scene, tables: Tables, openings: list[Reading]) -> list[Reading]:
    readings = _kindest(openings)
    for current in _rounds(scene):
        known = _losses_known(scene, current)
        exchanges = (Exchange(scene, tables, current, before, losses_known=known) for before in readings)
        readings = _kindest(after for exchange in exchanges for after in exchange.readings())
    return _kindest(r._replace(faults=(*r.faults, *endings.faults(scene, tables, r.armies))) for r in readings)


def _hinges_on_damage(scene: Scene, tables: Tables, openings: list[Reading]) -> Iterator[Fault]:
    """A house clause that was kept only if the ships were less damaged than they may have been."""
    if openings[1:] and tables.damage_changes_fire:
        for fault in _follow(scene, tables, openings[-1:])[0].faults:
            if fault.clause and fault.topic in (Topic.DICE, Topic.HITS):
                message = f"this is legal only for undamaged ships, and their state in {scene.territory} is not known"
                help = "state the position" if scene.game.typed else "add the save, or the earlier turns"
                yield fault._replace(message=message, help=help, proven=False)


def _unjudged(scene: Scene, reason: str) -> Reading:
    message = f"the fight in {scene.territory} cannot be checked, because {reason}"
    return Reading(scene.armies, (Fault(Topic.DICE, scene.course.opening, message, proven=False),))


def _openings(scene: Scene, tables: Tables) -> Iterator[Reading]:
    def starts(side: Side) -> list[Army]:
        return list(
            islice(scene.starts(side, lambda unit: tables.profile(unit, Moment(side)).hit_points), MOST_READINGS + 1)
        )

    for pair in product(*map(starts, SIDES)):
        yield Reading(dict(zip(SIDES, pair, strict=True)))


def _kindest(readings: Iterable[Reading]) -> list[Reading]:
    """Those with the fewest faults, each state of the armies once."""
    best: dict[object, Reading] = {}
    lightest = None
    for reading in readings:
        weight = sum(fault.proven for fault in reading.faults), len(reading.faults)
        if lightest is None or weight < lightest:
            best, lightest = {}, weight
        if weight == lightest:
            best.setdefault(tuple(frozenset(army.items()) for army in reading.armies.values()), reading)
        if len(best) > MOST_READINGS:
            raise TooManyReadings
    return list(best.values())


def _rounds(scene: Scene) -> list[Round]:
    """Once losses that should have been listed are missing, the later rounds' numbers mean nothing."""
    rounds = scene.course.rounds
    if not _losses_deferred(scene):
        return rounds
    first = next(each for each in rounds if each.number)
    fallen = [event for each in rounds for event in each.events if not isinstance(event, Volley)]
    return [Round(first.number, [*first.all(Volley), *fallen])]


def _losses_known(scene: Scene, current: Round) -> bool:
    course = scene.course
    over = course.result or (scene.game.typed and current.all(Retreat))
    unfinished = current is course.rounds[-1] and scene.habits.breaks_off(course.events[-1]) and not over
    if scene.game.typed:
        # A player may stop to ask which units the opponent gives up.
        return not _losses_deferred(scene) and not (unfinished and not current.harm)
    return not (unfinished or _losses_deferred(scene))


def _losses_deferred(scene: Scene) -> bool:
    """Whether the log gives losses only at the end, or not at all."""
    course = scene.course
    if not scene.game.typed:
        return not course.all(Loss) and any(v.hits is None for v in course.dice)
    fought = [each for each in course.rounds if each.all(Volley)]
    summed_up = course.result is not None and course.result.survivors is None
    if summed_up and not any(each.harm for each in course.rounds):
        return any(_surely_hit(scene, volley) for volley in course.dice)
    listed = any(each.harm for each in fought[:-1])
    told_later = course.result or any(each.harm for each in course.rounds)
    return (
        bool(told_later)
        and not listed
        and any(_surely_hit(scene, volley) for each in fought[:-1] for volley in each.all(Volley))
    )


def _surely_hit(scene: Scene, volley: Volley) -> bool:
    units = scene.board.units
    attacking = scene.course.firing_side(volley) == "attacker"
    rolls = ((units[name], face) for name, _, faces in volley.groups or () for face in faces)
    return bool(volley.hits) or any(face <= (unit.attack if attacking else unit.defense) for unit, face in rolls)


def _must_fire(scene: Scene, tables: Tables) -> bool:
    profiles = (tables.profile(unit, Moment("defender")) for unit in scene.armies["defender"])
    return any(profile.fires and not profile.optional for profile in profiles)


def _too_long(scene: Scene, tables: Tables) -> Iterator[Fault]:
    if tables.last_round is None:
        return
    last, clause = tables.last_round
    extra = [volley for each in scene.course.rounds if each.number > last for volley in each.all(Volley)]
    if extra:
        message = f"the fight in {scene.territory} goes on after {counted(last, 'round')}, which is all that it has"
        yield Fault(Topic.ORDER, extra[0], message, clause=clause)


def _left_out(scene: Scene, tables: Tables) -> Iterator[Fault]:
    """What a typed log would have to add for its dice to be checked."""
    course = scene.course
    if not scene.game.typed:
        return
    volleys = course.dice
    undiced = [each for each in course.rounds if each.all(Loss) and not each.all(Volley)]
    if scene.is_battle and (undiced or (not volleys and endings.opposed(scene))):
        at = undiced[0].events[0] if undiced and volleys else course.opening
        help = "add each round's dice, as in `Germany rolls 3 inf: 1 4 6; 2 arm: 3 5`"
        yield Fault(Topic.DICE, at, f"the dice of the battle in {scene.territory} are not given", help, proven=False)
    elif not scene.is_battle and not volleys and course.events and _must_fire(scene, tables):
        message = f"the defence's dice against the raid on {scene.territory} are not given"
        yield Fault(Topic.DICE, course.opening, message, "add them, as in `Germany rolls aa: 1 4`", proven=False)
    elif faceless := [volley for volley in volleys if not volley.faces and not scene.low_luck(volley)]:
        message = f"hits are given without their dice in {scene.territory}, so they rest on the writer's word"
        yield Fault(Topic.HITS, faceless[0], message, "add the faces, as in `3 inf: 1 4 6`", proven=False)
    if _losses_deferred(scene):
        message = f"the losses in {scene.territory} are not given round by round, so they cannot be matched to the dice"
        yield Fault(Topic.LOSSES, course.opening, message, "add a `loses` line after each round's dice", proven=False)
