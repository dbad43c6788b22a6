"""The clauses of a mail that tell of losses, retreats and battlegroups."""

import re

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.reader import drafts, phrases
from auditor.games.russian_campaign.reader.drafts import Draft, MadeUpName, draft
from auditor.games.russian_campaign.reader.mail import naming, orders
from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.routes import Route, own_place
from auditor.games.russian_campaign.reader.mail.scene import RETREATING, Scene
from auditor.games.russian_campaign.reader.mail.words import NAMED, PLACES, RETREATS, Phrase
from auditor.games.russian_campaign.reader.phrases import fault
from auditor.kit import listed, name_key

_LOSING = {"AE": "attacker", "A1": "attacker", "DE": "defender", "DS": "defender", "D1": "defender"}
_SPELT_OUT = {
    ("attacker", "elim"): "AE",
    ("attacker", "retr"): "AR",
    ("defender", "elim"): "DE",
    ("defender", "retr"): "DR",
    ("defender", "surr"): "DS",
}


def read(scene: Scene, clause: Clause, action: str) -> None:
    if scene.fight and clause.verb and clause.subjects and not scene.fight.code and "die" in scene.fight.result:
        code = _SPELT_OUT.get((clause.subjects[0].text.removesuffix("s"), clause.verb.text[:4]))
        if code:
            scene.fight.line.result["rolled"] = code
            if action in RETREATS and not (clause.places or clause.details):
                return
    if action in RETREATS:
        _retreat(scene, clause, action)
    elif action == "LEAVE":
        _leave(scene, clause)
    else:
        _lose(scene, clause, action)


def _add(scene: Scene, *items: Draft) -> None:
    if scene.fight:
        scene.fight.line.filling.extend(items)
    else:
        scene.items += items


def _fighters(scene: Scene) -> tuple[str, ...]:
    return (*scene.force("defender"), *scene.force("attacker"))


def _role(scene: Scene, clause: Clause, at: Phrase, by_result: dict[str, str]) -> str | None:
    """Which side of the battle a clause is about, if it names no unit."""
    fight = scene.resume(at)
    for mention in clause.subjects + clause.objects:
        if role := phrases.role(mention.text.replace("ing", "er")):
            return role
    if clause.party and not (clause.subjects or clause.objects):
        return fight.role_of(clause.party)
    return by_result.get(fight.code or ("DE" if fight.line.attack.get("automatic") else ""))


def _meant(scene: Scene, mentions: list[Phrase], by_result: dict[str, str]) -> list[str]:
    """The units that `it` or `the Guards` means. With none, the clause is about one side of the battle."""
    if not mentions or mentions[0].kind == "PRONOUN":
        return list(scene.topic)
    if mentions[0].kind != "KIND" or not scene.has_result:
        return []
    role = by_result.get(scene.resume(mentions[0]).code or "")
    force = scene.force(role) if role and scene.resume(mentions[0]).code != "EX" else _fighters(scene)
    units = [unit for unit in naming.of_kind(mentions[0], force) if unit not in scene.thread.fallen]
    is_plural = mentions[0].says("(?<![ck]orp)s$") and "SOME" not in mentions[0].marks
    are_of_one_side = any({*units} <= {*scene.force(side)} for side in ("attacker", "defender"))
    if force and (not units or (len(units) > 1 and not (is_plural and are_of_one_side))):
        raise fault(mentions[0].token, "it is not clear which unit this is", f"write {listed(units or force, 'or')}")
    return units


def _lose(scene: Scene, clause: Clause, action: str) -> None:
    mentions = clause.objects if action != "LOST" and clause.objects else clause.subjects
    mentions = [each for each in mentions if each.after != "BY"]
    victors = [each for each in clause.objects if each.after == "BY"] + clause.subjects * (action == "DESTROY")
    scene.settled.update(victors, clause.places, *(each.parts for each in mentions))  # no rule asks by whom, or where
    at, causes = clause.verb or mentions[0], clause.take("UNSUPPLIED", "TRAPPED")
    clause.take("POINTS")
    for place in clause.places:
        if place.after not in ("AT", None) or len(clause.places) > 1:
            raise place.out_of_place()
    if scene.host and not any(each.kind in ("UNIT", "HQ", "NUMBER") for each in mentions):
        return  # as in `on KG1, which is removed`
    if any(each.kind in NAMED for each in mentions):
        units = scene.names(mentions, None, _fighters(scene))
        if len(units) == 1 and mentions[0].token.isdigit() and units[0] not in _fighters(scene):
            raise fault(
                mentions[0].token, f"'{mentions[0].token}' may be a count, or {units[0]}", "give the whole name"
            )
        _add(scene, *naming.described(mentions, units))
    elif mentions or (
        not clause.having("NOTHING") and (scene.topic or scene.fight or (action == "LOST" and scene.has_result))
    ):
        units = _meant(scene, mentions, _LOSING) or _lost_by_the_result(scene, clause, at)
    elif scene.battles.some_are_unread and action == "LOST" and ":" not in scene.line.text:
        raise fault(at.token, "it is not clear which unit is lost", "give its name")
    else:
        return  # a heading, or `Losses: none`
    for unit in units:
        loss = drafts.loss(unit, at.token, next((cause.token for cause in causes), None))
        if any(cause.kind == "UNSUPPLIED" for cause in causes):
            loss = loss.having(cause="supply")
        if loss.fields["fate"] != "surrendered" and (scene.fight or name_key(unit) in scene.battles.by_unit):
            loss = loss.having(fate="surrendered" if scene.fight and scene.fight.code == "DS" else "eliminated")
        _add(scene, loss)
    scene.topic = tuple(units)
    scene.thread.fallen = (*scene.thread.fallen[-8:], *units)


def _lost_by_the_result(scene: Scene, clause: Clause, at: Phrase) -> list[str]:
    """The units that `eliminated` means by itself. A result that takes a whole side need not name them."""
    role, code = _role(scene, clause, at, _LOSING), scene.resume(at).code
    says_all = any(each.says("both|all|they") for each in clause.subjects + clause.objects)
    if code == "EX" and says_all and len(scene.force("attacker")) == len(scene.force("defender")) == 1:
        return list(_fighters(scene))
    units = list(scene.force(role)) if role else []
    if role and (code not in ("A1", "D1", "EX") or len(units) == 1 or (units and says_all)):
        return units
    choices = listed(units or _fighters(scene) or ["the unit"], "or")
    raise fault(at.token, "it is not clear which unit is lost", f"name it: {choices}")


def _retreat(scene: Scene, clause: Clause, action: str) -> None:
    mentions, at = clause.subjects + clause.objects, clause.verb or clause.phrases[0]
    named = any(each.kind in NAMED for each in mentions)
    if not (mentions or clause.places or scene.in_battle or scene.topic):
        return  # a heading
    if scene.remnant and not named:
        _flee(scene, clause)
        return
    units = scene.names(mentions, None, _fighters(scene)) if named else _meant(scene, mentions, RETREATING)
    lost = [] if named else [unit for unit in units if unit in scene.thread.fallen and unit != scene.thread.group]
    units = [unit for unit in units if unit not in lost]  # as in `4A is lost, retreat to M17`
    has_fought = any(name_key(unit) in (*scene.battles.by_unit, *map(name_key, _fighters(scene))) for unit in units)
    is_own_move = not scene.has_result and not has_fought and not scene.fight
    if is_own_move or (action == "FALL_BACK" and units and not has_fought and _fighters(scene)):
        if scene.battles.some_are_unread if action == "FALL_BACK" else not scene.battles.by_number:
            help = "write `moves to` for a move of your own, or give the attack and its result first"
            raise fault(at.token, "this may be a move, or a retreat from a battle that the log does not give", help)
        if action == "FALL_BACK":
            orders.read(scene, clause, "MOVE")
            return
    route = Route(clause, scene.attacked)
    if not units and scene.thread.group and scene.thread.fallen[-1:] == (scene.thread.group,):
        units = [scene.thread.group]
    if not units:
        role = _role(scene, clause, at, RETREATING)
        if role is None or not {*lost} <= {*(scene.force(role) or lost)}:
            raise fault(at.token, "it is not clear who retreats", "write `defender retreats` or `attacker retreats`")
        force = scene.force(role)
        if route.parts:
            units = list(force)
        if not units:
            _add(scene, draft(events.Retreat, at.token, role=role, **route.fields(None, 0, len(force) or 1)))
    _add(scene, *naming.described(mentions, units if named else ()))
    for index, unit in enumerate(units):
        _add(
            scene,
            draft(events.Retreat, at.token, unit=unit, **route.fields(own_place(mentions, index), index, len(units))),
        )
    scene.topic = tuple(units)


def _leave(scene: Scene, clause: Clause) -> None:
    mentions = clause.subjects + clause.objects
    groups = [each for each in mentions if each.kind == "GROUP" or each.says(r"^(kg|bg|kampf)")]
    if not groups:
        if mentions and not clause.objects and clause.places and clause.verb and clause.verb.says("^le"):
            if clause.places[0].after == "AT":
                raise clause.verb.out_of_place()
            clause.places[0].after = clause.places[0].after or "FROM"
            orders.read(scene, clause, "MOVE")  # as in `9i leaves Kiev for M14`
        elif clause.verb and not (clause.having("POINTS") or (scene.in_battle and not clause.places and not mentions)):
            raise clause.verb.out_of_place()
        return
    if len(groups) > 1:
        raise groups[1].out_of_place()
    group = groups[0]
    scene.settled.add(group)
    parents = [each for each in mentions if each is not group and each.kind in NAMED]
    if len(parents) > 1:
        raise fault(parents[1].token, "a battlegroup comes from one unit", "write `9i leaves a battlegroup`")
    parent = scene.names(parents, None, _fighters(scene))[0] if parents else _parent(scene, group, mentions)
    given = [group] if group.kind != "GROUP" else group.having("UNIT")
    source = parent or scene.resume(group).line.target
    name = phrases.tidy(given[0].token) if given else MadeUpName(f"{source} battlegroup")
    scene.remnant = draft(events.Remnant, group.token, battlegroup=name, unit=parent, origin=None, steps=())
    traits = naming.traits(group) | {"battlegroup": True}
    _add(scene, draft(events.Description, group.token, unit=name, **traits), scene.remnant)
    clause.places[:0] = group.having(*PLACES)
    _flee(scene, clause)
    scene.thread.group, scene.thread.fallen = name, (*scene.thread.fallen, name)


def _flee(scene: Scene, clause: Clause) -> None:
    """Completes the battlegroup that this line has made."""
    assert scene.remnant
    path = Route(clause, scene.attacked).fields(None)
    if path["steps"] and scene.remnant.fields["steps"]:
        raise fault(clause.phrases[0].token, "the battlegroup is given two retreats")
    scene.remnant.fields.update(path if path["steps"] else {})
    for chooser in (each for each in clause.subjects + clause.objects if each.kind == "ROLE" and each.after == "BY"):
        scene.remnant.fields["chosen_by"] = phrases.role(chooser.token)


def _parent(scene: Scene, group: Phrase, mentions: list[Phrase]) -> str | None:
    """The unit that an unnamed battlegroup comes from. With None, the replay looks among the defenders."""
    fight = scene.resume(group)
    fallen = [unit for unit in scene.topic or scene.thread.fallen if unit != scene.thread.group]
    if not fallen and fight.code in ("AE", "A1"):
        fallen = list(fight.force("attacker"))
    for kind in (each for each in mentions if each.kind == "KIND"):  # as in `the Guards leave one`
        fallen = naming.of_kind(kind, fallen or _fighters(scene))
        if not fallen:
            raise fault(kind.token, "it is not clear which unit this is", "give its name")
    soviet = fight.force("attacker" if scene.side == "Soviet" else "defender")
    able = [unit for unit in fallen if unit not in soviet or re.search(r"(?i)gd|guard", unit)]
    fallen = list(dict.fromkeys(able or fallen))
    if len(fallen) > 1:
        help = "write " + listed([f"`{unit} leaves a battlegroup`" for unit in fallen], "or")
        raise fault(group.token, f"the battlegroup may come from {listed(fallen, 'or')}", help)
    return fallen[0] if fallen else None
