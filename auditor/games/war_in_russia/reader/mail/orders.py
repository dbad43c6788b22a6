"""Special supply, a new name, the combat phase and the save."""

from dataclasses import replace

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail.clauses import Clause
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene


def imply_combat(at: Phrase, scene: Scene) -> None:
    if not scene.fought and scene.story.turn.has_orders | bool(scene.drafts or scene.find("SAVE")):
        scene.tell(ev.Combat, at)
        scene.thread.combat_is_implied = True


def combat(clause: Clause, scene: Scene) -> None:
    thread = scene.thread
    is_heading = not clause.start.says("ran|run|exec|resolved|did") and clause.ends_with in (None, "COLON")
    is_told = scene.has_told(ev.Combat) or (scene.fought and (thread.combat_is_implied or is_heading))
    is_said_again = is_told and not clause.find("AGAIN", "PARTLY")
    for _ in range(scene.times(clause) - is_said_again):
        scene.tell(ev.Combat, clause.start)
    thread.combat_is_implied, thread.subject = is_heading, None


def save(clause: Clause, scene: Scene) -> None:
    for _ in range(scene.times(clause)):
        scene.tell(ev.Save, clause.start)


def supply(clause: Clause, scene: Scene) -> None:
    subject = clause.subject
    if subject and subject.is_unit and any(each.is_unit and each.role != "FROM" for each in clause.objects):
        if subject.kind != "HQ" and not subject.says("army$|armee$"):
            raise clause.objects[0].left_over()
        scene.actor(clause)  # the HQ that gives it
    unit = scene.actor(clause, None, "TO", "FOR", "ON")
    if scene.thread.is_heading and unit.kind == "HQ":
        raise clause.start.error("this does not name the corps", "put its name first, as in `XXIV Pz: special supply`")
    clause.take(lambda each: each.is_unit and each.role in ("FROM", "BY"))
    is_counted = clause.find("TIMES", "AGAIN", "PARTLY") is not None
    in_passing = not is_counted and clause.follows("BEFORE", "AFTER", "OPEN")
    in_passing |= not is_counted and any(joint.says("^(?:which|who|as|since|because)$") for joint in clause.joints)
    for each in unit.items * scene.times(clause):
        if not (in_passing and scene.story.turn.has_supplied(each.text)):
            fields = {"in_passing": True} if in_passing else {}
            scene.tell_of(replace(each, others=[]), ev.SpecialSupply, clause.start, **fields)


def rename(clause: Clause, scene: Scene) -> None:
    unit = scene.actor(clause, None)
    name = clause.take(lambda each: each.is_unit or each.kind == "NAME")
    if name is None or name.others or unit.others:
        raise clause.start.error("this does not give one new name for one unit")
    scene.tell_of(unit, ev.Rename, clause.start, name=name.text)
