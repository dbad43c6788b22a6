"""Headings within a turn, such as "Rail moves:", and the verbs that they and earlier orders lend to later clauses."""

from dataclasses import replace

from auditor.games.war_in_russia.reader.mail.clauses import AIMED, GOING, RESULTS, Clause
from auditor.games.war_in_russia.reader.mail.doubts import is_of_another_time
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
        if not (
            phrase.kind in ("TOPIC", "FIRST", "ME", "OUTCOME", "REMARK", "OTHER_TURN") or (is_area and not clause.verb)
        ):
            return False
    verb = clause.verb
    if verb is None:
        return True
    if verb.says("^combat$") and scene.find("AND"):  # "Movement and combat"
        return all(each is clause or each.kind in (None, *GOING, "PLOT") for each in clauses)
    if verb.is_denied or verb.owner == "ENEMY" or verb.kind in ("COMBAT", "SAVE", "CARRIED_OUT", "TRAINING"):
        return False
    if clause.ends_with == "COLON" or verb.text.isupper():
        return True
    if verb.says("s$") and not clause.subject and verb.kind in GOING:
        return True
    if scene.thread.subject is None:
        is_told = verb.says(r"ed\b") or not clause.verbs.isdisjoint(("GIVE", "RECEIVE"))
        is_told |= clause.subject is not None or clause.follows("THEN", "AFTER", "COLON")
        return not (is_told and verb.kind not in RESULTS) and not (scene.thread.is_broken and verb.kind == "SUPPLY")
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
    thread.is_talk = any(is_of_another_time(each) for label in labels for each in label.phrases)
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
    again = clause.find("TOO") or clause.repeats
    echo = thread.order if again or clause.echoes else None
    model = echo.verb if echo else thread.section
    goes = any(each.role == "TO" and (each.is_unit or each.is_place) for each in clause.mentions)
    if model and model.kind in AIMED and not (echo or thread.is_heading):
        _aim_at_hex(clause)
    if again:
        if not (echo and model):
            raise again.error(f"no order stands before '{again.text}'")
        subject = _borrow_from(echo, clause)
    elif clause.find("STOCK"):
        model = replace(clause.start, kind="FACTORY")
    elif not (model and _fits(model, clause, has_goal=goes, is_echo=echo is not None)):
        model = replace(clause.start, kind="MOVE") if goes else None
    if model and model.kind == "SEVERAL":
        raise clause.start.unclear("the heading above does not show which order this is; say it")
    if model and model.is_denied:
        raise clause.start.left_over()
    if model:
        is_target = echo and not again and model.kind in AIMED and not clause.objects
        column = clause.start.column if is_target or not subject else subject.column + 1
        clause.verb = replace(model, column=column - 1 if is_target or not subject else column)
        clause.verb.column = max(clause.verb.column, 0)


def _borrow_from(order: Clause, clause: Clause) -> Phrase | None:
    """As "VI Corps too" or "same for VI Corps" has the target of the last order. Gives the clause's own subject."""
    if order.kind not in AIMED and not clause.subject:
        for each in clause.mentions:
            each.role = None if each.role == "FOR" else each.role
    subject = clause.subject
    if not clause.objects and not clause.find("NUMBER"):
        wanted = ("NUMBER", "TIMES", "DIRECTION") if subject else ("DIRECTION",)
        borrowed = [each for each in order.phrases if each.kind in wanted and not clause.find(each.kind)]
        clause.phrases += [*borrowed, *(order.objects if order.subject or order.kind != "SUPPLY" else ())]
    return subject


def _aim_at_hex(clause: Clause) -> None:
    """Under "Static attacks:", the hex of "V Corps 29,22" is its target."""
    subject = clause.subject
    if not (subject and subject.hex) or clause.objects:
        return
    if subject.hex.role:
        raise subject.hex.unclear(f"under this heading, {subject.hex.text} may be the target or the unit's hex")
    clause.phrases.append(subject.hex)
    subject.hex = None


def _is_another_attack(verb: Phrase, clause: Clause, *, is_remark: bool) -> bool:
    """Whether a clause with no verb goes on with an attack. One that may as well say something else is refused."""
    subject, objects = clause.subject, clause.objects
    is_counted = clause.find("TIMES", "NUMBER") is not None
    if clause.find("TROOPS") or (subject and (subject.is_described or subject.troops or (is_remark and not objects))):
        return False  # "..., 13th Army is at 30,20"
    if clause.ends_with == "COLON" or clause.follows("SO"):
        return False
    may_be_placed = subject and subject.hex and subject.owner != "ENEMY" and not objects
    may_be_sent = subject and any(each.role == "TO" for each in objects)
    if may_be_sent and verb.kind != "AIRLIFT" and any(each.is_unit for each in objects):
        return False
    is_apart = clause.follows("FULL_STOP") and not any(each.role == "ON" for each in objects)
    may_be_placed = may_be_placed or (subject and any(each.kind == "TROOP" and not each.role for each in objects))
    if (subject or objects) and (may_be_placed or may_be_sent or is_apart) and not is_counted:
        raise clause.start.unclear(f"it is not clear whether '{verb.text}' applies here too; say it again if it does")
    return bool(subject or objects)


def _fits(verb: Phrase, clause: Clause, *, has_goal: bool, is_echo: bool) -> bool:
    subject = clause.subject
    is_remark = clause.find("REMARK", "IDIOM") is not None
    if verb.kind in AIMED and is_echo:
        return _is_another_attack(verb, clause, is_remark=is_remark)
    if verb.kind in AIMED:
        return bool(clause.objects or (subject and not is_remark and clause.find("TIMES")))
    if verb.kind == "SEVERAL":
        is_bare = clause.phrases == [subject] and not clause.ends_with and not clause.joints
        return has_goal or bool(is_bare and subject and subject.kind != "HQ" and not (subject.hex or subject.troops))
    if verb.kind in ("RAIL", "MARCH") and is_echo:  # "..., 4th Army to 22,31" or "..., V Corps to 4th Army"
        return has_goal and not any(each.kind == "HQ" or (each.is_unit and each.role) for each in clause.mentions)
    if verb.kind in GOING:
        return has_goal
    if verb.kind in ("CAPTURE", "FALL", "LOSE"):
        return clause.find("CITY") is not None and not is_remark
    if verb.kind == "REACH":
        return bool(subject and (subject.hex or clause.objects))
    return verb.kind in ("SUPPLY", "STAY", "DESTROY") and bool(subject) and not (has_goal or is_remark or is_echo)
