"""The clauses of a mail that move, place, replace, combine or rename units."""

import re
from typing import TypeGuard

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.drafts import Draft, draft
from auditor.games.russian_campaign.reader.mail import naming
from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.routes import ONWARDS, Route, hex_of, own_place
from auditor.games.russian_campaign.reader.mail.scene import Scene
from auditor.games.russian_campaign.reader.mail.words import MOVES, NAMED, PLACES, Phrase
from auditor.games.russian_campaign.reader.phrases import Fields, fault
from auditor.kit import offset_of, token_at, unit_key


def read(scene: Scene, clause: Clause, action: str) -> None:
    if action == "REPLACE" and not clause.subjects:
        clause.subjects = [each for each in clause.objects if not _is_host(each, clause)]
        clause.objects = [each for each in clause.objects if each not in clause.subjects]
    elif action == "JOIN" and not (clause.subjects or scene.topic):
        clause.subjects, clause.objects = clause.objects, []
    goes_on = (clause.places and (scene.topic or action in MOVES)) or (action == "JOIN" and clause.objects)
    if not (clause.subjects or goes_on):
        if action != "TAKE" and (extra := clause.places + clause.objects):
            raise extra[0].out_of_place()
        if scene.topic and clause.verb and action in (*MOVES, "REPLACE", "COMBINE") and not clause.details:
            raise clause.verb.out_of_place()  # as in `moves to P14 and returns`
        return  # a heading, or a city that has changed hands
    if action in ("STAY", "HOLD") and scene.has_result and not any(each.kind in NAMED for each in clause.subjects):
        return  # as after a Contact
    if not clause.subjects and not scene.topic and not scene.items:
        raise fault(clause.places[0].token, "it is not clear which unit goes there", "start the line with its name")
    is_named = any(each.kind in NAMED for each in clause.subjects)
    side = scene.side if action in (*MOVES, "REPLACE", "TAKE") else None
    units = scene.names(clause.subjects, side, scene.force("attacker"))
    if not units:
        raise fault(clause.phrases[0].token, "it is not clear which units these are", "give their names")
    if action != "NAMED" and scene.has_result:
        scene.end_fight()
    scene.items += naming.described(clause.subjects, units if is_named else ())
    if (action == "ARRIVE" and any(p.after == "FROM" for p in clause.places)) or clause.having("BY_RAIL", "BY_SEA"):
        action = action if action in MOVES else "MOVE"
    _ORDERS.get(action, _move if action in (*MOVES, "TAKE") else _stand)(scene, clause, units, action)
    scene.topic = tuple(units)
    if action in (*MOVES, "TAKE", "REPLACE", "ARRIVE"):
        scene.thread.subjects = scene.topic


def _at(clause: Clause) -> Phrase:
    return clause.verb or (clause.places or clause.subjects)[0]


def _move(scene: Scene, clause: Clause, units: list[str], action: str) -> None:
    means = {"RAIL": "rail", "SEA": "sea", "BY_RAIL": "rail", "BY_SEA": "sea"}
    by = {means[kind] for kind in (action, *(each.kind for each in clause.take("BY_RAIL", "BY_SEA"))) if kind in means}
    if len(by) > 1:
        raise fault(_at(clause).token, "this may be a move by rail or by sea", "give each part its own line")
    for company in clause.objects:
        if action == "JOIN" or company.after == "TO":
            scene.settled.add(company)  # it is there already
            clause.places += company.having(*PLACES)
        elif company.after == "WITH" and company.kind in NAMED and not clause.places[1:]:
            help = f"write `{units[0]} and {company.token} move`, or `{units[0]} joins {company.token}`"
            raise fault(company.token, f"'{company.token}' may move too, or be there already", help)
        else:
            raise company.out_of_place()
    has_moved = scene.topic == tuple(units) and scene.last_move
    if has_moved and action in ("JOIN", "TAKE") and not any(place.kind == "HEX" for place in clause.places):
        return  # as in `moves to M14 and takes Kiev`, or `and joins 9i`
    if action == "JOIN" and not _has_goal(clause):
        clause.places += _meeting_place(scene, clause)
    if not _has_goal(clause):
        raise fault(_at(clause).token, f"the line does not say where {units[0]} goes", "give the hex or the city")
    placed = [bool(each.having(*PLACES)) for each in clause.subjects]
    if (
        len(placed) > 1
        and not placed[-1]
        and any(p.after == "AT" for each in clause.subjects for p in each.having(*PLACES))
    ):
        name = clause.subjects[placed.index(True)].token
        raise fault(name, f"{name} may stand there, or move too", "end its order with a full stop, or write `from`")
    route = Route(clause)
    for index, unit in enumerate(units):
        path = route.fields(own_place(clause.subjects, index), index, len(units))
        scene.items.append(draft(events.Move, _at(clause).token, unit=unit, by=min(by, default="land"), **path))
    scene.last_move = clause.places


def _has_goal(clause: Clause) -> bool:
    own = own_place(clause.subjects, 0)
    is_bare = own and own.after is None and clause.verb and clause.verb.offset < own.offset  # as in `Move 9i P14`
    return bool(is_bare or clause.having("DISTANCE")) or any(place.after != "FROM" for place in clause.places)


def _meeting_place(scene: Scene, clause: Clause) -> list[Phrase]:
    """Where the units that are joined have gone, if the last few lines tell."""
    if scene.last_move and any(each.kind == "PRONOUN" for each in clause.objects):
        return scene.last_move[-1:]
    reached = {unit_key(unit): place for unit, place in scene.thread.movers.items()}
    company = scene.names(clause.objects, scene.side) if clause.objects and not scene.last_move else []
    place, *others = {reached.get(unit_key(unit)) for unit in company} or {None}
    return [Phrase("HEX", token_at("HEX", place, _at(clause).offset), "TO")] if place and not others else []


def _place_of(clause: Clause, index: int) -> Phrase | None:
    """The one place that a unit is given. A city with its hex counts as one."""
    places = [*filter(None, [own_place(clause.subjects, index)]), *clause.places]
    if len({place.kind for place in places}) < len(places):
        raise places[-1].out_of_place()
    return min(places, key=lambda place: place.kind != "HEX", default=None)


def _stand(scene: Scene, clause: Clause, units: list[str], action: str) -> None:
    for extra in clause.objects:
        raise extra.out_of_place()
    for index, unit in enumerate(units):
        place = _place_of(clause, index)
        is_described = any(each.having("RATIO", "KIND", "GROUP", "STRENGTH") for each in clause.subjects)
        if place and place.after in ("FROM", "VIA", "FOR", *ONWARDS[: 2 * (action != "ARRIVE")]):
            raise place.out_of_place()
        if clause.verb is None and action == "STAND" and not scene.thread.section:
            may_move = scene.thread.movers and not re.search(r"[)\d]\W*$", scene.line.text)  # as in `9i (4-4) too`
            if place is None and not ((is_described and not may_move) or clause.having("NOTHING")):
                raise fault(_at(clause).token, f"the line does not say what {unit} does")
            if place and place.after is None and (scene.clock.impulse or not is_described):
                help = f"write `{unit} to {place.token}` or `{unit} at {place.token}`"
                raise fault(place.token, f"{unit} may move to {place.token}, or stand there", help)
        if place or clause.verb or not is_described:
            scene.items.append(draft(events.Position, _at(clause).token, unit=unit, hex=hex_of(place)))


def _name_loss(scene: Scene, clause: Clause, units: list[str], _: str) -> None:
    """A name straight after a result is its loss, as in the notation."""
    fight = scene.resume(clause.subjects[0])
    if fight.code not in ("EX", "D1", "A1", "DE", "AE"):
        raise clause.subjects[0].out_of_place()
    fight.line.filling.extend(draft(events.Loss, clause.subjects[0].token, unit=unit) for unit in units)


def _is_host(mention: Phrase, clause: Clause) -> bool:
    """Whether it is the battlegroup in `replace KG1 with 9i` or `replace 9i on KG1`."""
    if mention.after == "ON" and mention is not clause.objects[0]:
        return True
    return mention.after is None and any(each.after in ("WITH", "BY") for each in clause.objects)


def _replaces(item: object, unit: str) -> TypeGuard[Draft]:
    return isinstance(item, Draft) and item.event is events.Replacement and item.fields["unit"] == unit


def _is_cost(points: Phrase, unit: Phrase) -> bool:
    """Points before the unit may be all that the side has, as in `Replacements (22 points): 2A in Tula`."""
    return bool(points.after or unit.after) or offset_of(points.token) > offset_of(unit.token)


def _replace(scene: Scene, clause: Clause, units: list[str], _: str) -> None:
    hosts = clause.objects
    if hosts and all(each.after in ("WITH", "BY") for each in hosts):  # as in `KG1 is replaced by 9i`
        clause.subjects, clause.objects = hosts, clause.subjects
        hosts, units = clause.objects, scene.names(hosts, scene.side)
        scene.items += naming.described(clause.subjects, units)
    if hosts and (len(hosts) > 1 or len(units) > 1 or hosts[0].kind not in NAMED):
        raise hosts[-1].out_of_place()
    clause.take("BACK")
    scene.items += naming.described(hosts, scene.names(hosts, scene.side) if hosts else ())
    clause.places += [place for host in hosts for place in host.having(*PLACES)]
    for index, unit in enumerate(units):
        place = _place_of(clause, index)
        fields: Fields = {"hex": hex_of(place), "battlegroup": scene.names(hosts, scene.side)[0] if hosts else None}
        fields["terrain"] = "edge" if any(each.says("edge") for each in clause.having("TERRAIN")) else None
        if clause.verb and clause.verb.says("its place"):
            fields["battlegroup"] = _vacated_by(scene, clause.verb)
        scene.host = fields["battlegroup"]
        scene.thread.group = scene.host or scene.thread.group
        _refuse_return(scene, clause, unit, place)
        fields["city"] = phrases.tidy(place.token) if place and place.kind == "CITY" else None
        costs = [cost for each in clause.subjects[index : index + 1] for cost in each.having("POINTS")]
        if len(units) == 1 and not costs:
            costs = [cost for cost in clause.having("POINTS") if _is_cost(cost, clause.subjects[0])]
            clause.details = [each for each in clause.details if each not in costs[-1:]]
        fields["cost"] = (costs[-1].figures or [1])[0] if costs else None
        if told := next((each for each in scene.items if _replaces(each, unit)), None):  # "My replacement, 9i, came in"
            scene.items.remove(told)
            fields = {name: value or told.fields[name] for name, value in fields.items()}
        scene.items.append(draft(events.Replacement, _at(clause).token, unit=unit, **fields))
    clause.details = [each for each in clause.details if not (each.kind == "POINTS" and each.after)]


def _refuse_return(scene: Scene, clause: Clause, unit: str, place: Phrase | None) -> None:
    is_vague = clause.verb.says("return|c[oa]m") if clause.verb else True
    is_explained = scene.thread.section or clause.objects or re.search(r"(?i)repl|point|pts?\b|cost", scene.line.text)
    if place and place.kind == "HEX" and place.after == "TO" and is_vague and not is_explained:
        help = f"write `{unit} moves to {place.token}` or `{unit} is replaced at {place.token}`"
        raise fault(place.token, f"{unit} may move to {place.token}, or be replaced there", help)


def _vacated_by(scene: Scene, verb: Phrase) -> str:
    if len(scene.topic) != 1:
        raise fault(verb.token, "it is not clear whose place this is", "write `9i replaces KG1`")
    return scene.topic[0]


def _combine(scene: Scene, clause: Clause, units: list[str], _: str) -> None:
    if len(clause.objects) != 1 or clause.objects[0].kind != "UNIT":
        raise fault(_at(clause).token, "the corps that is formed is not named", "write `KG1, KG2: combine into 10i`")
    (corps,) = scene.names(clause.objects, scene.side)
    clause.places += clause.objects[0].having(*PLACES)
    scene.items += naming.described(clause.objects, [corps])
    fields = {"battlegroups": tuple(units), "unit": corps, "hex": hex_of(_place_of(clause, 0))}
    scene.items.append(draft(events.Combination, _at(clause).token, **fields))


def _rename(scene: Scene, clause: Clause, units: list[str], _: str) -> None:
    if len(units) != 1 or len(clause.objects) != 1 or clause.places:
        raise _at(clause).out_of_place()
    scene.items.append(
        draft(events.Alias, _at(clause).token, unit=units[0], alias=phrases.tidy(clause.objects[0].token))
    )


_ORDERS = {"REPLACE": _replace, "COMBINE": _combine, "CALLED": _rename, "NAMED": _name_loss}
