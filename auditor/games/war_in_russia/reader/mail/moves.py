"""A unit goes to a place, to another HQ or to another corps. What goes, and where to, tell which order that is."""

from dataclasses import replace
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail import places, troops
from auditor.games.war_in_russia.reader.mail.clauses import Clause
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene
from auditor.games.war_in_russia.words import Side, direction_named, nation_in

_LAST_PANZER_DIVISION = 27  # in the east; so "39 Pz" is a corps
_BY = {"MARCH": "march", "RAIL": "rail"}


def go(clause: Clause, scene: Scene) -> None:
    is_letter = (
        clause.find("YOU") if clause.kind == "SEND" else clause.kind in ("GIVE", "RECEIVE") and clause.find("NOTICE")
    )
    if is_letter and not any(each.is_unit or each.is_place for each in clause.mentions):
        return  # "sent to you", "your notice is received"
    goal = clause.take(lambda each: each.role in ("TO", "UNDER") and (each.is_unit or _is_west(each, scene)))
    if goal is None and clause.take(lambda each: each.role == "TO" and each.kind == "IT"):
        goal = scene.actor(Clause([], [], clause.verb))
    others = [each for each in clause.mentions if _is_force(each) and each.role in (None, "WITH")][1:]
    if goal is None and others and clause.kind in ("RECEIVE", "CHANGE_HQ"):
        goal = scene.actor(clause, None) if clause.kind == "RECEIVE" else clause.take(lambda each: each is others[0])
    if goal is None and clause.kind in ("SEND", "TRANSFER") and scene.side is Side.AXIS:
        goal = clause.take(lambda each: each.kind == "DIRECTION" and each.says("^west$"))
    if goal is None:
        _travel(clause, scene)
    else:
        _pass_to(goal, clause, scene)


def _is_west(place: Phrase, scene: Scene) -> bool:
    is_front = place.kind == "HQ" and place.says("^(?:west(?:ern)?|italian) front|^ob ")
    return scene.side is Side.AXIS and (is_front or place.text.lower() in places.WESTERN_FRONTS)


def _pass_to(goal: Phrase, clause: Clause, scene: Scene) -> None:
    if goal.others or troops.is_division(goal) or (troops.is_bare_count(goal) and not goal.says("pz|panzer|tank")):
        raise goal.items[-1].left_over()
    what, source = _what_and_whence(clause, scene)
    if source and source.others:
        raise source.others[0].left_over()
    for unit in filter(None, (what, source, goal)):
        scene.describe(unit)
    if start := clause.take(lambda each: each.role == "FROM" and each.is_place):
        scene.place(what, start)
    is_part = [_is_part(each, source, goal, clause, scene) for each in what.items]
    if source and all(is_part):
        units = troops.counts_of(what.items, is_whole_corps=False)
        scene.tell_of(source, ev.Transfer, clause.start, units=units, destination=goal.text)
    elif any(is_part) and source:
        raise what.left_over()
    elif any(is_part) or (clause.kind != "CHANGE_HQ" and (_is_west(goal, scene) or not goal.is_unit)):
        for each in what.items:
            scene.tell(ev.Send, clause.start, unit=each.text, nation=nation_in(each.text), destination=goal.text)
    elif clause.kind in _BY:
        scene.tell_of(what, ev.Move, clause.start, by=_BY[clause.kind], destination=goal.text)
    else:
        scene.tell_of(what, ev.ChangeHq, clause.start, hq=goal.text)
    scene.thread.subject = (goal if goal is scene.thread.subject else None) if any(is_part) else what


def _what_and_whence(clause: Clause, scene: Scene) -> tuple[Phrase, Phrase | None]:
    source = clause.take(lambda each: each.role == "FROM" and each.is_unit)
    subject = clause.subject
    named = clause.take_all(lambda each: each is not subject and each.role in (None, "WITH") and _is_force(each))
    if not named:
        return scene.actor(clause, "FOR", "OF"), source
    if subject and (not source or subject.kind == "HQ"):
        named.insert(0, scene.actor(clause))
    if named[2:] or (named[1:] and source and named[0].kind != "HQ"):
        raise named[-1].left_over()
    if source or not named[1:]:
        return named[-1], source
    first, second = named
    return (first, second) if _comes_first(first, second, clause, scene) else (second, first)


def _comes_first(first: Phrase, second: Phrase, clause: Clause, scene: Scene) -> bool:
    """Whether what is moved is named before its source, as in "10 Mot Div: XXIV Pz -> XLVI Pz"."""
    ranks = [_rank(each, scene) for each in (first, second)]
    if ranks[0] == ranks[1] and not (clause.verbs and first.column < clause.start.column):
        readings = (f"{a.text} from {b.text} to ..." for a, b in ((first, second), (second, first)))
        raise second.unclear("it is not clear which of these is moved", *readings)
    return ranks[0] < ranks[1]


def _rank(unit: Phrase, scene: Scene) -> int:
    if unit.kind == "TROOPS" or troops.is_division(unit):
        return 0
    if unit.kind == "TROOP" and not scene.story.knows_unit(unit.text):
        return 1
    return 2 if unit.kind == "NAMED" or _is_corps(unit, scene) else 3


def _is_force(phrase: Phrase) -> bool:
    return phrase.is_unit or phrase.kind == "TROOPS"


def _is_corps(unit: Phrase | None, scene: Scene) -> bool:
    """An Axis army is an HQ, and a Soviet one is a corps."""
    if unit is None or unit.kind not in ("CORPS", "TROOP"):
        return False
    return scene.side is Side.SOVIET or not unit.says(r"(?:army|armee|\da)$")


def _is_part(unit: Phrase, source: Phrase | None, goal: Phrase, clause: Clause, scene: Scene) -> bool:
    """Whether a division is moved between units, and not a corps between HQs."""
    if unit.kind == "TROOPS" or troops.is_division(unit):
        return True
    in_corps = _is_corps(goal, scene) or _is_corps(source, scene)
    if unit.kind != "TROOP":
        if _is_corps(goal, scene) and clause.kind != "CHANGE_HQ":
            raise goal.unclear(f"{goal.text} may be no HQ", f"{unit.text}: change hq to {goal.text}")
        return False
    if in_corps or _is_west(goal, scene):
        return in_corps
    is_panzer_corps = unit.says("pz|panzer") and unit.number > _LAST_PANZER_DIVISION
    if clause.kind == "CHANGE_HQ" or is_panzer_corps or scene.story.knows_unit(unit.text) or unit.hex:
        return False
    readings = f"{unit.text}: change hq to {goal.text}", f"send {unit.text} Division to {goal.text}"
    raise unit.unclear(f"{unit.text} may be a corps or a division", *readings)


def _travel(clause: Clause, scene: Scene) -> None:
    unit = scene.actor(clause, None)
    if clause.kind in ("GIVE", "RECEIVE", "CHANGE_HQ"):
        raise clause.start.error("this does not say from which unit to which")
    goal = clause.take(lambda each: each.role == "TO" and (each.is_place or each.kind == "REGION"))
    bare = clause.take(lambda each: each.role is None and each.is_place)
    start = clause.take(lambda each: each.role == "FROM" and each.is_place) or (goal and bare)
    if goal and not start and clause.kind == "RAIL":  # "entrained at 20,30"
        start = clause.take(lambda each: each.kind == "HEX" and each.role == "AT")
    goal = goal or bare or clause.take(lambda each: each.kind == "DIRECTION" and each.role in (None, "TO"))
    has_arrived = scene.fought or "REACH" in clause.verbs
    goal = goal or (clause.take(lambda each: each.kind == "HEX" and each.role == "AT") if has_arrived else None)
    if start and bare and bare not in (start, goal):
        raise bare.left_over()
    if start and not scene.fought:
        scene.place(unit, start)
    clause.take_all(lambda each: each.kind == "DIRECTION" or (each.role == "FROM" and _is_force(each)))
    if scene.fought and clause.kind not in _BY:
        _end_up(unit, goal, clause, scene)
    elif clause.kind == "ADVANCE" and unit.kind != "HQ":
        if not (scene.has_told(ev.Plot, unit) or (scene.has_plot(unit) and not (goal and goal.is_place))):
            readings = f"{unit.text}: march to {goal.text if goal else 'X,Y'}", f"{unit.text}: plot 66"
            raise clause.start.unclear(f"'{clause.start.text}' may be a march or a plot", *readings)
    elif not troops.is_division(unit):
        way = _way(goal) if goal else _somewhere(clause)
        scene.tell_of(unit, ev.Move, clause.start, by=_BY.get(str(clause.kind), "move"), **way)
    else:
        raise unit.unclear("a division goes only to a corps or an HQ", f"send {unit.text} to NAME")


def _end_up(unit: Phrase, goal: Phrase | None, clause: Clause, scene: Scene) -> None:
    if goal and goal.kind != "DIRECTION" and not (clause.kind == "RETREAT" and not scene.has_plot(unit)):
        if unit.kind == "HQ":
            scene.tell_of(unit, ev.Move, clause.start, by="move", **_way(goal))
        else:
            scene.arrive(unit, clause.start, **_way(goal))
    elif goal and goal.kind != "DIRECTION":
        scene.place(unit, goal)
    elif scene.has_plot(unit):
        fell_short(unit, clause, scene, stood_still=clause.start.says("^(?:stay|remain)"))


def fell_short(unit: Phrase, clause: Clause, scene: Scene, *, stood_still: bool) -> None:
    """How a plot ended is told without a hex."""
    if planned := clause.find("AS_PLOTTED"):
        raise planned.unclear("this does not give the hex", f"{unit.text}: reached X,Y", "all plots carried out")
    for each in unit.items if not scene.has_told(ev.Reached, unit) else ():
        hex = scene.story.hex_of(each.text) if stood_still else None
        scene.tell(ev.Reached, clause.start, unit=each.text, destination=str(hex or "an unnamed hex"), hex=hex)


def _way(goal: Phrase) -> dict[str, Any]:
    if goal.others or goal.kind in ("THERE", "NORTH_CITY"):
        raise goal.items[-1].left_over()
    if goal.kind == "DIRECTION":
        return {"destination": goal.text, "direction": direction_named(goal.text)}
    hex = goal.as_hex if goal.kind == "HEX" else goal.hex and goal.hex.as_hex
    return {"destination": str(hex), "hex": hex} if hex else {"destination": goal.text}


def _somewhere(clause: Clause) -> dict[str, Any]:
    """The unit has left its hex, and the line does not say for which."""
    near = next((each for each in clause.mentions if each.role == "NEAR"), None)
    if near is None and clause.kind != "RETREAT":
        raise clause.start.error("this does not say where to", "add `to` and a hex")
    return {"destination": f"near {near.text}" if near else "the rear"}


def reach(clause: Clause, scene: Scene) -> None:
    """Also "stopped at" and "held at". Before combat, that is only where the unit is."""
    subject = clause.subject
    is_unnamed = not (subject and subject.is_unit) and clause.kind != "REACH" and not clause.find("HEX", "IT")
    if is_unnamed and (subject or clause.find("CITY") or not scene.thread.subject or clause.kind == "STOP"):
        clause.take_all(lambda each: each.kind == "CITY")
        return  # "the Finns stay put", "Sevastopol held"
    if not (subject or clause.objects or clause.joints or clause.kind == "STAY"):
        raise clause.start.left_over()
    if subject and subject.hex and not any(each.is_place for each in clause.mentions):
        clause.phrases.append(replace(subject.hex, role="AT"))
        subject.hex = None
    unit = scene.actor(clause, None)
    goal = clause.take(lambda each: each.is_place and each.role in (None, "AT", "TO", "ON"))
    if goal and goal.kind == "CITY":
        goal = clause.take(lambda each: each.kind == "HEX" and each.role != "NEAR") or goal
    if scene.fought and (goal or clause.kind == "REACH" or scene.has_plot(unit)):
        if goal and clause.kind != "REACH" and not scene.has_plot(unit):
            scene.place(unit, goal)
        else:
            _end_up(unit, goal, clause, scene)
    elif not scene.fought and not scene.has_told(ev.Plot, unit):
        if goal and clause.kind == "REACH" and scene.has_plot(unit) and not clause.find("WILL"):
            scene.tell_of(unit, ev.Reached, clause.start, **_way(goal))
        elif goal and not scene.has_plot(unit):
            scene.place(unit, goal)
        if clause.kind == "STAY" and not (
            scene.has_told(ev.Move, unit) or scene.has_told(ev.Stay, unit) or scene.has_plot(unit)
        ):
            scene.tell_of(unit, ev.Stay, clause.start)
