"""Follows a fight round by round.

A log names units by type, so it can often be read in several ways. All are tried, and the one with the fewest faults
is reported.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from auditor.games.axis_and_allies.battle import endings
from auditor.games.axis_and_allies.battle.armies import MOST_READINGS, Army, TooManyReadings, capped
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.exchange import Exchange, Reading
from auditor.games.axis_and_allies.battle.faults import cannot_check, is_certain
from auditor.games.axis_and_allies.battle.log import SIDES, Round
from auditor.games.axis_and_allies.battle.nameless import hits_by_strength, is_nameless, namings
from auditor.games.axis_and_allies.battle.tables import Situation, Tables
from auditor.games.axis_and_allies.events import Damage, Retreat, Side, Volley
from auditor.games.axis_and_allies.facts import DAMAGE
from auditor.games.axis_and_allies.rules.base.battles import HITS, LOSSES, ORDER
from auditor.kit import Breach, Missing, Remark, Remarks, Rule, counted


class Review(NamedTuple):
    faults: Sequence[Remark] = ()
    hit_numbers: Mapping[Volley, tuple[int, ...]] = {}
    not_checked: Sequence[tuple[Rule, str]] = ()  # BATTLE stands for every rule that needs the dice


def follow(field: Battlefield, tables: Tables) -> Review:
    """The faults in that reading of a fight which is best for the player."""
    if tables.void:
        return Review(tables.faults)
    try:
        # Unknown damage multiplies the readings, and most fights are explained by the first.
        openings = list(islice(_openings(field, tables), MOST_READINGS + 1))
        readings = _readings(field, tables, openings[:1])
        if openings[1:] and (readings[0].faults or tables.damage_clauses):
            readings = _readings(field, tables, openings)
        hinges = list(_hinges_on_damage(field, tables, openings)) if not readings[0].faults else []
    except TooManyReadings:
        reason = "the log leaves too much open about which units were hit"
        return Review([cannot_check("fight", field.log.opening, reason)])
    agreed = {v: n for v, n in readings[0].hit_numbers.items() if all(r.hit_numbers.get(v) == n for r in readings)}
    faults = (*tables.faults, *_too_long(field, tables), *readings[0].faults, *hinges, *_left_out(field, tables))
    return Review(faults, agreed)


def _readings(field: Battlefield, tables: Tables, openings: list[Reading]) -> list[Reading]:
    readings = _best(openings)
    rounds = _rounds(field)
    for current in rounds:
        known = _losses_known(field, current)
        ways = capped((way, before) for before in readings for way in namings(field, tables, current, before.armies))
        exchanges = [Exchange(field, tables, way, before, losses_known=known) for way, before in ways]
        nameless = [] if field.traits.enforced else list(filter(is_nameless, current.all(Volley)))
        if nameless and current is not rounds[-1] and all(exchange.is_unfinished() for exchange in exchanges):
            # A first strike and the fire after it look like two rounds, so nothing more can be told.
            message = f"the dice in {field.territory} name no units, so it cannot be told where a round ends"
            stop = Missing(nameless[0], message, "name the units, or put `round 1` and so on above each round")
            return _best(Reading(each.before.armies, (*each.faults, stop), each.hit_numbers) for each in exchanges)
        readings = _best(after for exchange in exchanges for after in exchange.readings())
    return _best(r._replace(faults=(*r.faults, *endings.faults(field, tables, r.armies))) for r in readings)


def _hinges_on_damage(field: Battlefield, tables: Tables, openings: list[Reading]) -> Remarks:
    """A house clause that was kept only if the ships were less damaged than they may have been."""
    if openings[1:] and tables.damage_clauses:
        for fault in _readings(field, tables, openings[-1:])[0].faults:
            if fault.rule in tables.damage_clauses:
                message = f"this is legal only for undamaged ships, and their state in {field.territory} is not known"
                help = "add the save, or the earlier turns" if field.traits.enforced else "state the position"
                yield Missing(fault.at, message, help, rule=fault.rule, once=DAMAGE)


def _openings(field: Battlefield, tables: Tables) -> Iterator[Reading]:
    def starts(side: Side) -> Iterator[Army]:
        return field.starts(side, lambda unit: tables.profile(unit, Situation(side)).hit_points)

    for pair in product(*(islice(starts(side), MOST_READINGS + 1) for side in SIDES)):
        yield Reading(dict(zip(SIDES, pair, strict=True)))


def _best(readings: Iterable[Reading]) -> list[Reading]:
    """Those with the fewest faults, each state of the armies once."""
    best: dict[object, Reading] = {}
    lightest = None
    for reading in readings:
        weight = sum(map(is_certain, reading.faults)), len(reading.faults)
        if lightest is None or weight < lightest:
            best, lightest = {}, weight
        if weight == lightest:
            best.setdefault(tuple(frozenset(army.items()) for army in reading.armies.values()), reading)
        if len(best) > MOST_READINGS:
            raise TooManyReadings
    return list(best.values())


def _rounds(field: Battlefield) -> list[Round]:
    """Once losses that should have been listed are missing, the later rounds' numbers mean nothing."""
    log = field.log
    if not _losses_deferred(field):
        return log.rounds
    first = next((each for each in log.rounds if each.number), Round(1, []))
    others = [event for each in log.rounds for event in each.events if not isinstance(event, Volley)]
    if field.traits.states_consequences:
        # A brief summary prints its casualties last, after the retreat of those who were left.
        others = [*log.all(Damage), *log.summary, *log.all(Retreat)]
    return [Round(first.number, [*first.all(Volley), *others])]


def _losses_known(field: Battlefield, current: Round) -> bool:
    log = field.log
    if _losses_deferred(field):
        return False
    if log.result or current is not log.rounds[-1] or not field.observed.breaks_off(log.events[-1]):
        return True
    # A player may stop to ask which units the opponent gives up.
    return not field.traits.states_consequences and bool(current.harm or current.all(Retreat))


def _losses_deferred(field: Battlefield) -> bool:
    """Whether the log gives losses only at the end, or not at all."""
    log = field.log
    if field.traits.states_consequences:
        return log.is_brief and (field.is_battle or bool(log.dice))
    fought = [each for each in log.rounds if each.all(Volley)]
    if not any(each.harm for each in log.rounds):
        if log.result is None:
            return False
        if log.result.survivors is None:
            return any(_surely_hit(field, volley) for volley in log.dice)
    early = fought[:-1]
    hits = (_surely_hit(field, volley) for each in early for volley in each.all(Volley))
    return not any(each.harm for each in early) and any(hits)


def _surely_hit(field: Battlefield, volley: Volley) -> bool:
    units = field.board.units
    attacking = field.log.firing_side(volley) == "attacker"
    rolls = ((units[name], face) for name, _, faces in volley.groups or () for face in faces)
    by_faces = any(face <= (unit.attack if attacking else unit.defense) for unit, face in rolls)
    return by_faces or bool(volley.hits or hits_by_strength(volley))


def _must_fire(field: Battlefield, tables: Tables) -> bool:
    profiles = (tables.profile(unit, Situation("defender")) for unit in field.armies["defender"])
    return any(profile.fires and not profile.optional for profile in profiles)


def _too_long(field: Battlefield, tables: Tables) -> Remarks:
    if tables.last_round is None:
        return
    last, clause = tables.last_round
    extra = [volley for each in field.log.rounds if each.number > last for volley in each.all(Volley)]
    if extra:
        message = f"the fight in {field.territory} goes on after {counted(last, 'round')}, which is all that it has"
        yield Breach(extra[0], message, rule=clause or ORDER)


def _left_out(field: Battlefield, tables: Tables) -> Remarks:
    """What a typed log would have to add for its dice to be checked."""
    log = field.log
    if not field.traits.owes_dice:
        return
    volleys = log.dice
    undiced = [each for each in log.rounds if each.harm and not each.all(Volley)]
    if field.is_battle and (undiced or (not volleys and field.fighting(field.armies["defender"]))):
        at = undiced[0].events[0] if undiced and volleys else log.opening
        help = "add each round's dice, as in `Germany rolls 3 inf: 1 4 6; 2 arm: 3 5`"
        yield Missing(at, f"the dice of the battle in {field.territory} are not given", help)
    elif not field.is_battle and not volleys and log.events and _must_fire(field, tables):
        message = f"the defence's dice against the raid on {field.territory} are not given"
        yield Missing(log.opening, message, "add them, as in `Germany rolls aa: 1 4`")
    elif faceless := [volley for volley in volleys if not volley.faces and not field.low_luck(volley)]:
        message = f"hits are given without their dice in {field.territory}, so they rest on the writer's word"
        yield Missing(faceless[0], message, "add the faces, as in `3 inf: 1 4 6`", rule=HITS)
    if _losses_deferred(field):
        message = f"the losses in {field.territory} are not given round by round, so they cannot be matched to the dice"
        yield Missing(log.opening, message, "add a `loses` line after each round's dice", rule=LOSSES)
