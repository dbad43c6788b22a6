"""Headings within a turn, such as "Rail moves:", and the verbs that they and earlier orders lend to later clauses."""

from dataclasses import replace

from auditor.games.war_in_russia.reader.mail.clauses import AIMED, GOING, RESULTS, Clause
from auditor.games.war_in_russia.reader.mail.orders import imply_combat
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene


def is_label(clause: Clause, clauses: list[Clause], scene: Scene) -> bool:
    """Whether it heads what follows, as "Rail moves:" or "In the north" does."""
    if clause.ends_with != "COLON" and any(each.subject or (each.verb and each.objects) for each in clauses):
        return False
    city = clause.find("CITY")
    if city and not city.role and clause.ends_with != "COLON" and not clause.find("TOPIC"):
        return False
    for phrase in clause.phrases:
        is_area = phrase.kind in ("DIRECTION", "REGION", "CITY", "GROUP") and not phrase.hex and phrase.role != "TO"
        if not (phrase.kind in ("TOPIC", "FIRST", "ME", "OUTCOME", "REMARK") or (is_area and not clause.verb)):
            return False
    verb = clause.verb
    if verb is None:
        return True
    if verb.is_denied or verb.owner == "ENEMY" or verb.kind in ("COMBAT", "SAVE", "CARRIED_OUT", "TRAINING"):
        return False
    if (
        clause.ends_with == "COLON"
        or verb.text.isupper()
        or (verb.says("s$") and not clause.subject and verb.kind in GOING)
        or scene.thread.subject is None
    ):
        return True
    if verb.kind == "SUPPLY" and not clause.joints and len(clause.verbs) == 1 and not clause.ends_with:
        unit = scene.thread.subject.text
        message = f"this may be an order for {unit}, or a heading"
        raise verb.unclear(message, f"{unit}: special supply", "Special supply:")
    return verb.kind not in ("SUPPLY", "STAY", *RESULTS) and not verb.says("ed$")


def open_section(labels: list[Clause], scene: Scene) -> None:
    verbs = [label.verb for label in labels if label.verb]
    section = verbs[0] if verbs else None
    if section and len({verb.kind for verb in verbs}) > 1:
        section = replace(section, kind="MOVE" if all(verb.kind in GOING for verb in verbs) else "SEVERAL")
    thread = scene.thread
    thread.section, thread.order = section, None
    if not (section and thread.is_heading):
        thread.subject = None
    if result := next(
        (each for label in labels for each in label.phrases if each.says("^(?:result|outcome|how|aftermath)")), None
    ):
        imply_combat(result, scene)


def understand_verb(clause: Clause, scene: Scene) -> None:
    """A clause without a verb has that of the clause or the heading above it, if it has the words for one."""
    if clause.verb and clause.kind == "TRANSFER" and clause.find("MODEL"):
        clause.verb = replace(clause.verb, kind="FACTORY")
    if clause.verb:
        return
    thread, subject = scene.thread, clause.subject
    again = clause.find("TOO") or (clause.follows("AND", "THEN") and clause.find("AGAIN", "PARTLY"))
    echo = thread.order if again or clause.echoes else None
    model = echo.verb if echo else thread.section
    goes = any(each.role == "TO" and (each.is_unit or each.is_place) for each in clause.mentions)
    if again:
        if not (echo and model):
            raise again.error(f"no order stands before '{again.text}'")
        if not clause.objects and not clause.find("NUMBER"):
            wanted = ("NUMBER", "TIMES", "DIRECTION") if subject else ("DIRECTION",)
            borrowed = [each for each in echo.phrases if each.kind in wanted and not clause.find(each.kind)]
            clause.phrases += [*borrowed, *(echo.objects if echo.subject or echo.kind != "SUPPLY" else ())]
    elif clause.find("STOCK"):
        model = replace(clause.start, kind="FACTORY")
    elif not (model and _fits(model, clause, has_goal=goes, is_echo=echo is not None)):
        model = replace(clause.start, kind="MOVE") if goes else None
    if model and model.kind == "SEVERAL":
        raise clause.start.unclear("the heading above names several orders; say which this is")
    if model and model.is_denied:
        raise clause.start.left_over()
    if model:
        is_target = echo and not again and model.kind in AIMED and not clause.objects
        column = clause.start.column if is_target or not subject else subject.column + 1
        clause.verb = replace(model, column=column - 1 if is_target or not subject else column)
        clause.verb.column = max(clause.verb.column, 0)


def _fits(verb: Phrase, clause: Clause, *, has_goal: bool, is_echo: bool) -> bool:
    subject = clause.subject
    is_remark = clause.find("REMARK", "IDIOM") is not None
    if verb.kind in AIMED:
        return bool(clause.objects or (subject and not is_remark and (is_echo or clause.find("TIMES"))))
    if verb.kind in (*GOING, "SEVERAL"):
        return has_goal
    if verb.kind in ("CAPTURE", "FALL", "LOSE"):
        return clause.find("CITY") is not None and not is_remark
    if verb.kind == "REACH":
        return bool(subject and (subject.hex or clause.objects))
    return verb.kind in ("SUPPLY", "STAY", "DESTROY") and bool(subject) and not (has_goal or is_remark or is_echo)
