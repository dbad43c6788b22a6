"""Gives each clause of a line to the reader for its verb, and refuses the line if any phrase is left over."""

from collections.abc import Callable
from dataclasses import replace

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail import attacks, moves, news, orders, plots
from auditor.games.war_in_russia.reader.mail.clauses import AIMED, AIR, GOING, RESULTS, Clause
from auditor.games.war_in_russia.reader.mail.doubts import refuse_if_doubtful
from auditor.games.war_in_russia.reader.mail.leftovers import finish
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene
from auditor.games.war_in_russia.reader.mail.sections import is_label, open_section, understand_verb
from auditor.games.war_in_russia.reader.mail.splitting import clauses_of
from auditor.games.war_in_russia.reader.mail.troops import is_division

_MAY_LOOK_ABOUT = ("LOSE", "FALL", "CAPTURE", "CUT_OFF")  # at the last turn, or the next
_FIGHTING = r"resist|f[io]u?ght|battle|defen|oppos|loss|casualt|me[et]t?s?$|encounter|clash"
_OF_NO_UNIT = ("COMBAT", "SAVE", "CARRIED_OUT", "FACTORY", "GARRISON")


def read_sentences(scene: Scene) -> None:
    if news.garrisons(scene):
        return
    clauses = clauses_of(scene.phrases)
    section = scene.thread.section
    labels = [clause for clause in clauses if is_label(clause, clauses, scene)]
    if len(labels) == len(clauses):
        open_section(labels, scene)
        return
    for clause in _in_order_of_play(clauses):
        if clause in labels:
            open_section([clause], scene)
        else:
            _read(clause, scene, is_last=clause is clauses[-1])
    refuse_if_doubtful(scene)
    if labels:
        scene.thread.is_talk = False
        scene.thread.section = None if any(label.verb for label in labels) else section


def _in_order_of_play(clauses: list[Clause]) -> list[Clause]:
    """ "Special supply, after changing HQ" tells the second order first. It still takes its unit from the first."""
    ordered: list[Clause] = []
    for clause in clauses:
        last = ordered[-1] if ordered else None
        is_told_late = clause.follows("AFTER") or (clause.find("FIRST") and not clause.follows("FULL_STOP", "THEN"))
        opened_with_before = last is clauses[0] and last.follows("BEFORE")
        if last and last.verb and clause.verb and (is_told_late or opened_with_before):
            named = last.subject or next((each for each in last.objects if last.kind == "SUPPLY"), None)
            if named and not (clause.subject and clause.subject.is_unit) and clause.kind not in _OF_NO_UNIT:
                clause.take_all(lambda each: each.kind == "IT")
                if not any(each.is_unit and each.role is None for each in clause.mentions):
                    clause.phrases.insert(0, replace(named, role=None, column=0))
            ordered.insert(-1, clause)
        else:
            ordered.append(clause)
    return ordered


def _read(clause: Clause, scene: Scene, *, is_last: bool) -> None:
    thread = scene.thread
    if (late := clause.find("AFTER_COMBAT")) and not clause.find("WILL", "REMARK"):
        orders.imply_combat(late, scene)
    understand_verb(clause, scene)
    verb, told = clause.verb, len(scene.drafts)
    if clause.follows("EXCEPT") and not (scene.has_told(ev.PlotsCarriedOut) and clause.objects + _hexes(clause)):
        raise clause.joints[-1].unclear("an exception is not read; give each unit its own order")
    if verb is None:
        _describe(clause, scene, is_last=is_last)
    elif _was_not_done(clause, scene, is_last=is_last):
        _pass_over(clause, scene)
        return
    else:
        order, subject = clause.copy(), clause.subject
        if verb.kind in _OF_NO_UNIT or (subject and subject.is_unit and verb.kind not in AIMED):
            thread.subject, thread.is_heading = subject if subject and subject.is_unit else None, False
        _READERS[verb.kind](clause, scene)
        if thread.section and verb.column and thread.section.kind not in (*clause.verbs, verb.kind, "SEVERAL"):
            thread.section = None
        thread.order = order
    finish(clause, scene, told)


def _hexes(clause: Clause) -> list[Phrase]:
    return [each.hex for each in clause.mentions if each.hex]


def _was_not_done(clause: Clause, scene: Scene, *, is_last: bool) -> bool:
    """Whether the clause tells of no order of this turn. Where that cannot be told, the line is refused."""
    verb, subject = clause.start, clause.subject
    if verb.owner == "ENEMY" and not clause.mentions:
        raise verb.left_over()
    if clause.ends_with == "QUERY" and "FACTORY" not in clause.verbs:
        raise verb.unclear("a question is not read as an order")
    if clause.follows("AFTER", "OPEN") and verb.kind in ("CHANGE_HQ", "TRANSFER") and not clause.objects:
        return True  # "after changing HQ" recalls an order
    if verb.kind == "FACTORY" and clause.find("CITY"):
        return False
    if verb.is_denied or (clause.find("NONE") and not clause.objects and verb.kind not in ("FACTORY", "GARRISON")):
        count = clause.find("TIMES", "AGAIN", "NUMBER")
        if count or (clause.ends_with in ("BEFORE", "AFTER") and verb.kind != "SAVE"):
            raise (count or verb).unclear("it is not clear what is denied; write only what was done")
        return True
    will, failure = clause.find("WILL"), clause.find("OUTCOME")
    is_future = will is not None or (verb.role == "TO" and verb.kind in RESULTS)
    hedge = will if will and will.says("should|must|ought") else failure if verb.role == "TO" else None
    if hedge and hedge.column < verb.column and verb.kind not in RESULTS:
        raise hedge.unclear(f"with '{hedge.text}', it is not clear whether this was done; say only what was")
    if (other := clause.find("OTHER_TURN")) and other.role != "FROM" and verb.kind not in _MAY_LOOK_ABOUT:
        is_apart = scene.joint_between(verb, other, "COMMA", "AND", "FULL_STOP", "OPEN", "THEN", "SO")
        if is_apart or not (is_last and other.says("next") and verb.kind != "PLOT"):
            raise other.unclear(f"with '{other.text}', this may be no order of this turn")
        return True
    if is_future and verb.kind in ("COMBAT", "SAVE"):
        raise verb.unclear("say this once it is done", "combat", "save")
    is_enemy = verb.owner == "ENEMY" or (subject is not None and (subject.kind == "YOU" or subject.owner == "ENEMY"))
    if is_enemy and verb.kind in (*AIMED, "SUPPLY", "PLOT"):
        raise verb.unclear("the other side's orders belong in its own turn")
    return (is_future and verb.kind in RESULTS) or (is_enemy and verb.kind in (*GOING, "STAY", "STOP", "REACH"))


def _pass_over(clause: Clause, scene: Scene) -> None:
    subject = clause.subject
    if subject and subject.is_unit:
        scene.describe(subject)
        where = clause.take(lambda each: each.kind == "HEX" and each.role in ("TO", "AT"))
        if subject.owner == "ENEMY" and where and not clause.start.is_denied and not clause.find("WILL", "OTHER_TURN"):
            scene.place(subject, where)
        has_failed = clause.start.is_denied or clause.find("OUTCOME")
        if scene.fought and has_failed and clause.kind in (*GOING, "REACH") and scene.has_plot(subject):
            if where and where.role == "AT" and clause.kind != "REACH":
                scene.place(subject, where)
            else:
                stood_still = clause.kind != "REACH" and not (where or clause.mentions[1:] or clause.find("MEASURE"))
                moves.fell_short(subject, clause, scene, stood_still=stood_still)
    _note_subject(clause, scene)
    scene.thread.order = replace(clause.copy(), verb=replace(clause.start, is_denied=True))


def _note_subject(clause: Clause, scene: Scene) -> None:
    """Whom "it" will mean after a clause that gives no order: the one unit of the writer's that it names."""
    own = [each for each in clause.mentions if each.is_unit and each.owner != "ENEMY"]
    subject = clause.subject
    if own or (subject and subject.kind != "IT") or clause.find("CITY"):
        scene.thread.subject = own[0] if len(own) == 1 else None
        scene.thread.is_heading = False


def _describe(clause: Clause, scene: Scene, *, is_last: bool) -> None:
    """A clause with no verb: what and where a unit is, or a remark."""
    subject = clause.subject
    if subject is None or not (subject.is_unit or subject.kind == "IT"):
        _note_subject(clause, scene)
        if city := clause.take(lambda each: each.kind == "CITY" and each.hex and each.role is None):
            scene.tell(ev.City, city, name=city.text, hex=scene.hex_of(city))
        return
    if subject.kind == "IT" and not (subject.hex or clause.objects or clause.find("TROOPS", "URALS")):
        return
    if is_division(subject) and not (subject.hex or clause.find("REMARK", "IDIOM") or clause.ends_with == "COLON"):
        raise subject.left_over()
    is_bare = clause.phrases == [subject] and not (subject.hex or subject.troops or subject.parent or subject.sort)
    after_order = clause.echoes is not None and clause.echoes.kind not in ("CAPTURE", "FALL", "COMBAT", "SAVE")
    after_unit = clause.follows("COLON") and any(each.is_unit for each in scene.phrases if each.column < subject.column)
    if subject.others and not any(each.hex or each.troops or each.parent for each in subject.items):
        is_bare |= not (clause.mentions[1:] or clause.find("REMARK", "IDIOM", "NOTICE", "URALS"))
    if is_bare and (subject.others or after_unit or (is_last and after_order)) and clause.ends_with != "COLON":
        raise subject.left_over()
    others = [each for each in clause.mentions if each.is_unit and each is not subject and each.owner != "ENEMY"]
    unit = scene.actor(clause)
    scene.thread.is_heading = is_bare or (is_last and clause.ends_with == "COLON")
    where = clause.take(lambda each: each.is_place and each.role in (None, "AT", "ON", "FROM") and each.kind != "NAME")
    is_battlefield = any(each.part == "aside" and each.says(_FIGHTING) for each in clause.phrases)
    if where and is_battlefield and not scene.fought:
        raise where.left_over()
    if where and not (scene.fought and (is_battlefield or where.role == "FROM")):  # "met resistance at 31,20"
        scene.place(unit, where)
    if held := clause.take(lambda each: each.role is None and is_division(each)) if unit is subject else None:
        scene.list_troops(unit, held)
    if unit.owner == "ENEMY" or any(each.role == "NEAR" for each in others):
        scene.thread.subject = others[0] if unit.owner == "ENEMY" and len(others) == 1 else None
    if scene.find("NOTICE") and not scene.find("CUT_OFF") and unit.owner != "ENEMY" and not scene.find("REMARK"):
        scene.tell_of(unit, ev.CutOff, subject)


_READERS: dict[str, Callable[[Clause, Scene], None]] = {
    **dict.fromkeys(GOING, moves.go),
    **dict.fromkeys(AIR, attacks.air_mission),
    **dict.fromkeys(("REACH", "STAY", "STOP"), moves.reach),
    **dict.fromkeys(("CAPTURE", "FALL", "LOSE"), news.city_falls),
    **dict.fromkeys(("DESTROY", "RELIEVE", "DISBAND"), news.fate),
    "PLOT": plots.plot,
    "STATIC": attacks.static_attack,
    "ATTACK": attacks.attack,
    "CUT_OFF": news.cut_off,
    "FACTORY": news.factories,
    "TRAINING": news.training,
    "GARRISON": news.garrison,
    "SUPPLY": orders.supply,
    "RENAME": orders.rename,
    "COMBAT": orders.combat,
    "SAVE": orders.save,
    "CARRIED_OUT": lambda clause, scene: scene.tell(ev.PlotsCarriedOut, clause.start),
    "CANNOT_RETREAT": lambda clause, scene: scene.tell_of(scene.actor(clause), ev.CannotRetreat, clause.start),
}
