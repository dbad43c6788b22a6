"""Air missions and static attacks."""

from dataclasses import replace
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail.clauses import AIR, Clause
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene
from auditor.games.war_in_russia.reader.mail.troops import is_division
from auditor.games.war_in_russia.words import direction_named

_MISSIONS = {"INTERDICT": "interdict", "AIRFIELD": "airfield", "BOMB": "bomb", "AIRLIFT": "supply"}
_AIMS = (None, "ON", "TO", "AT", "OF", "FOR", "THROUGH")


def air_mission(clause: Clause, scene: Scene) -> None:
    hq, target, times = _who_and_what(clause, scene)
    if scene.fought and scene.story.turn.has_flown:
        raise clause.start.unclear("after combat, this may be one more mission or news of one above; give each once")
    for each in target.items:
        aim = _aim(replace(each, owner=target.owner), scene, is_friend=clause.kind == "AIRLIFT")
        for flyer in hq.items * times:
            scene.tell(ev.AirMission, clause.start, hq=flyer.text, mission=_MISSIONS[str(clause.kind)], **aim)
    clause.take_all(lambda each: each.kind in ("MODEL", "STOCK") and "FACTORY" in clause.verbs)


def static_attack(clause: Clause, scene: Scene) -> None:
    if _tells_how_it_went(clause, scene):
        return
    unit, target, times = _who_and_what(clause, scene)
    if start := clause.take(lambda each: each.role == "FROM" and each.is_place):
        scene.place(unit, start)
    for each in target.items * times:
        if each.kind == "DIRECTION":
            aim = {"target": each.text, "direction": direction_named(each.text)}
        else:
            aim = _aim(each.hex if each.kind == "CITY" and each.hex else each, scene)
        scene.tell_of(unit, ev.StaticAttack, clause.start, **aim)


def attack(clause: Clause, scene: Scene) -> None:
    """A plain "attacks" is an order only where the line shows which. Otherwise it can only tell of a logged one."""
    if _tells_how_it_went(clause, scene):
        return None
    section = scene.thread.section
    if section and section.kind in ("STATIC", *AIR) and clause.verb:
        clause.verb = replace(clause.verb, kind=section.kind)
        return (static_attack if section.kind == "STATIC" else air_mission)(clause, scene)
    unit, target, times = _who_and_what(clause, scene)
    is_another = times > 1 or clause.find("AGAIN", "TOO", "PARTLY")
    if not is_another and all(scene.has_plot(each) or _has_attacked(each, target, scene) for each in unit.items):
        return None
    orders = ("interdict", "attack airfield", "bomb") if unit.kind == "HQ" else ("static attack",)
    readings = [f"{unit.text}: {order} {target.text}" for order in orders]
    readings += [] if unit.kind == "HQ" else [f"{unit.text}: plot 6"]
    raise clause.start.unclear(f"'{clause.start.text}' does not say what kind of attack this is", *readings)


def _has_attacked(unit: Phrase, target: Phrase, scene: Scene) -> bool:
    return scene.story.turn.has_attacked(unit.text) and _may_be_logged(target, scene)


def _may_be_logged(target: Phrase, scene: Scene) -> bool:
    hexes = {each.as_hex for each in target.items if each.kind == "HEX"}
    return None in scene.story.turn.targets or hexes <= scene.story.turn.targets


def _tells_how_it_went(clause: Clause, scene: Scene) -> bool:
    """After combat, an attack that is spoken of is one that the turn has ordered."""
    turn, subject = scene.story.turn, clause.subject
    unit = (
        subject if subject and subject.is_unit else next((each for each in clause.mentions if each.role == "BY"), None)
    )
    names = [each.text for each in unit.items] if unit else []
    if not scene.fought or not all(turn.has_attacked(name) or turn.has_plotted(name) for name in names):
        return False
    targets = [each for each in clause.mentions if each.role in (None, "ON")]
    is_static = clause.kind == "STATIC" or (names and not any(map(turn.has_plotted, names)))
    if clause.find("AGAIN") or (is_static and not all(_may_be_logged(each, scene) for each in targets)):
        return False
    if unit or turn.attackers or clause.kind == "ATTACK":
        scene.thread.subject = unit or scene.thread.subject
        clause.take_all(lambda each: each.is_place or each.is_unit or each.kind == "NUMBER")
        return True
    return False


def _who_and_what(clause: Clause, scene: Scene) -> tuple[Phrase, Phrase, int]:
    clause.take_all(lambda each: each.kind == "TROOPS" or (each.says("groups?$") and each.kind == "TROOP"))
    agent = clause.take(lambda each: each.is_unit and each.role in ("BY", "FROM", "WITH"))
    subject = clause.subject
    if subject and not subject.is_unit and subject.kind != "IT" and not subject.hex:
        clause.take(lambda each: each is subject)
        subject = clause.subject
    aims = [each for each in clause.mentions if each.role in _AIMS and _may_be_target(each) and each is not subject]
    aims = [each for each in aims if each.role != "FOR" or clause.kind == "AIRLIFT"]
    aims = [each for each in aims if each.kind != "DIRECTION"] or aims
    if subject and (agent or (not aims and scene.thread.is_heading)):  # "13th Army interdicted by Luftflotte 2"
        aims.insert(0, subject)
        subject = None
    elif (
        not (subject or agent)
        and aims[1:]
        and aims[0].is_unit
        and aims[0].role is None
        and aims[1].role in ("TO", "ON")
    ):
        subject = aims.pop(0)
    if not aims:
        raise clause.start.error("this does not name the target", "put a hex, a unit or a city after the order")
    target = aims[0]
    clause.take_all(lambda each: each in (subject, target) or (each in aims and _only_locates(each)))
    unit = _attacker(agent or subject, clause, scene)
    if target.kind in ("THERE", "IT"):
        if scene.thread.target is None:
            raise target.error(f"no target is named before '{target.text}'")
        target = scene.thread.target
    scene.thread.target = target
    count, extra = clause.find("TIMES", "NUMBER"), clause.find("PARTLY")
    if extra and extra.column > target.column and not clause.joints and extra.says("extra|another|more"):
        raise extra.unclear("it is not clear how many attacks these are", f"{target.text} x2")
    times = scene.times(clause, by_number=True)
    if count and times > 1 and (target.others or unit.others) and not clause.find("EACH"):
        raise count.unclear(f"'{count.text}' may be for each of these, or for all together", f"{count.text} each")
    return unit, target, times


def _attacker(named: Phrase | None, clause: Clause, scene: Scene) -> Phrase:
    thread = scene.thread
    if named is None and clause.kind in AIR and thread.subject:
        has_flown = thread.order is not None and thread.order.kind in AIR
        if not (has_flown or thread.is_heading or thread.subject.kind == "HQ" or clause.echoes or scene.drafts):
            thread.subject = None
    if named and is_division(named):
        raise named.left_over()
    doer = Clause([], [replace(named, role=None, column=0)] if named else [], clause.verb)
    doer.phrases += clause.take_all(lambda each: each.kind == "SOMEONE")
    return scene.actor(doer)


def _may_be_target(phrase: Phrase) -> bool:
    is_direction = phrase.kind == "DIRECTION" and phrase.role in (None, "TO")
    return phrase.is_unit or phrase.is_place or phrase.kind == "IT" or is_direction or phrase.hex is not None


def _only_locates(phrase: Phrase) -> bool:
    """As in "13th Army at Smolensk"."""
    return phrase.kind == "CITY" and phrase.role == "AT" and not phrase.others


def _aim(target: Phrase, scene: Scene, *, is_friend: bool = False) -> dict[str, Any]:
    if target.kind == "DIRECTION":
        raise target.left_over()
    if target.is_unit:
        scene.describe(replace(target, others=[], owner="OWN" if is_friend else "ENEMY"))
    elif target.kind in ("HEX", "NORTH_CITY") or target.is_vague:
        hex = scene.hex_of(target)
        return {"target": str(hex), "hex": hex}
    return {"target": target.text}
