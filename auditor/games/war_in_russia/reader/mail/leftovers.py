"""Each phrase that a clause's reader has not used needs a reason why it bears on no rule, or the line is refused."""

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail.clauses import AIMED, AIR, Clause
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene
from auditor.games.war_in_russia.reader.statements import Drafts

_NAMES_NOTHING = ("CLEAR", "WEATHER", "ME", "YOU", "IT", "SOMEONE", "GROUP", "SORT", "DIRECTION")


def finish(clause: Clause, scene: Scene, told_before: int) -> None:
    """Read what any clause may add about its unit, and account for the rest."""
    _describe_unit(clause, scene)
    told = scene.drafts[told_before:]
    for phrase in clause.phrases:
        if _is_of_another_turn(phrase, clause, scene) and _tells_of_this_turn(told):
            raise phrase.unclear(f"with '{phrase.text}', this may be no order or fact of this turn")
        is_harmless = _is_idle_mention if phrase.part == "mention" else _is_idle_word
        if not (phrase.is_denied or is_harmless(phrase, clause, scene)):
            raise phrase.left_over()


def _describe_unit(clause: Clause, scene: Scene) -> None:
    unit = scene.thread.subject
    if unit and clause.kind not in AIMED:
        if held := clause.take(lambda each: each.kind == "TROOPS"):
            scene.list_troops(unit, held)
        if hq := clause.take(lambda each: each.role == "UNDER" and each.is_unit):
            scene.tell_of(unit, ev.Parent, hq, hq=hq.text)
    urals = clause.take(lambda each: each.kind == "URALS" and not each.is_denied)
    is_of_target = urals and clause.kind in AIR and urals.column > clause.start.column
    if urals and (sheltered := scene.thread.target if is_of_target else unit):
        scene.tell(ev.BeyondUrals, urals, unit=sheltered.text)


def _is_of_another_turn(phrase: Phrase, clause: Clause, scene: Scene) -> bool:
    if phrase.kind == "TURN":
        return phrase.number != scene.story.turn.number and phrase.role in (None, "AT", "ON")
    return (phrase.kind == "OTHER_TURN" and phrase.role != "FROM") or (phrase.kind == "WILL" and not clause.verb)


def _tells_of_this_turn(told: Drafts) -> bool:
    """A city's factories are reported a turn late, and a notice tells of the turns to come."""
    is_notice = any(draft.event is ev.CutOff for draft in told)
    return not is_notice and any(draft.event is not ev.Report for draft in told)


def _is_idle_word(phrase: Phrase, clause: Clause, scene: Scene) -> bool:
    match phrase.kind:
        case "BEFORE_COMBAT":
            return not (scene.story.turn.fought and scene.drafts)
        case "ROUGHLY":
            return not scene.has_told(ev.AirMission)
        case "TIMES":
            return phrase.number == 1
    return phrase.kind != "ACTIVE"


def _is_idle_mention(phrase: Phrase, clause: Clause, scene: Scene) -> bool:
    match phrase.kind:
        case "NUMBER":
            return phrase.says("^(?:0|one)$")  # "hence the 0", "one each"
        case "STOCK":
            return False
        case "MODEL":
            return phrase.says("^(?:heavy|light)$")
        case "TERRAIN":
            return _is_idle_ground(phrase, clause, scene)
        case "TURN" if phrase.number < (scene.story.turn.number or 0):
            return True
    if phrase.is_vague and phrase.hex and not (phrase.role or phrase.owner == "ENEMY" or phrase.says("pocket")):
        return bool(scene.drafts) or not any(each.is_unit for each in scene.phrases)
    if phrase.role == "THROUGH" and phrase.is_place:  # "V Corps enters 21,30" is a move of some kind
        return clause.verb is not None
    if phrase.kind == "REGION":
        return phrase.role != "TO" or clause.verb is not None
    if phrase.kind in ("CITY", "DATE", "PART_DATE", "TURN"):
        return phrase.role not in (None, "TO")
    return phrase.kind in _NAMES_NOTHING or phrase.role in ("NEAR", "THROUGH")


def _is_idle_ground(ground: Phrase, clause: Clause, scene: Scene) -> bool:
    """Ground that a corps crosses belongs on the line of its plot, where the rules see it."""
    is_passed = ground.role == "NEAR" or scene.has_told(ev.Move) or scene.has_told(ev.Plot)
    is_crossed = ground.role == "THROUGH" or clause.find("SLOT")
    if ground.says("bridge") or (is_crossed and not (is_passed or scene.fought)):
        message = f"'{ground.text}' counts only on the line of its plot"
        raise ground.error(message, "write `plot 66 through bridge, clear` or the like")
    return not ground.hex or is_passed or not scene.fought
