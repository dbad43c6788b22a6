"""Tells what a clause does, where its verb is left out or says too little."""

from itertools import pairwise

from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.routes import ONWARDS
from auditor.games.russian_campaign.reader.mail.scene import Scene
from auditor.games.russian_campaign.reader.mail.words import ATTACKS, NAMED, PLACES, RETREATS, Phrase
from auditor.kit import offset_of

_ADVANCES = "advanc|occup|pursu|follow|exploit|chas"  # which no retreat does


def action_of(scene: Scene, clause: Clause, lead: str | None) -> str | None:
    """What the clause does: mostly its verb, but a few words say more than any verb."""
    units, action = clause.subjects + clause.objects, clause.action
    if _promises_support(clause):
        return "SUPPORT"
    is_remnant = scene.has_result and any(unit.kind == "GROUP" and not scene.is_old_group(unit) for unit in units)
    if is_remnant and action in (None, *RETREATS, "LEAVE", "ARRIVE", "MOVE", "STAY"):
        return "LEAVE"
    is_on_group = action in ("ARRIVE", "MOVE") and any(
        each.kind == "GROUP" and each.after == "ON" for each in clause.objects
    )
    if (
        is_on_group
        or _is_paid_for(clause)
        or (lead == "REPLACE" and clause.verb and action == "ARRIVE" and not clause.verb.says("reinf"))
    ):
        return "REPLACE"
    if action in ("MOVE", "ARRIVE") and units and not (clause.verb and clause.verb.says(_ADVANCES)):
        is_the_remnant = scene.remnant and not any(each.kind in NAMED for each in units)
        has_way = clause.places or clause.having("BACK", "DISTANCE")
        if is_the_remnant or (has_way and scene.has_result and scene.must_retreat(units)):
            return "FALL_BACK"  # as in `DR, and 3A goes to Q18`
    return action or (_implied_for_units(scene, clause, lead) if clause.subjects else _implied(scene, clause))


def _promises_support(clause: Clause) -> bool:
    if clause.subjects or not (clause.objects or clause.places) or clause.having("RATIO", "DIE", "CODE", "AUTOMATIC"):
        return False
    return bool(clause.having("SUPPORT", "SOURCE")) and clause.action in (None, *ATTACKS, "MOVE", "ARRIVE")


def _is_paid_for(clause: Clause) -> bool:
    """As in `7A at Tula, cost 3` and `3 points go on 7A`."""
    units = [unit for unit in clause.subjects + clause.objects if unit.kind in NAMED]
    if not units or not (clause.having("POINTS") or any(unit.having("POINTS") for unit in units)):
        return False
    return clause.action in (None, "ARRIVE", "STAND") or (clause.action == "MOVE" and units[0].after is not None)


def _implied(scene: Scene, clause: Clause) -> str | None:
    """The verb of a clause that has neither one nor a subject."""
    is_target = clause.places and not any(place.after in ONWARDS for place in clause.places)
    if clause.objects or (is_target and (scene.label or clause.having("RATIO", "AUTOMATIC"))):
        return "ATTACK"
    if clause.places and clause.places[-1].after in ONWARDS:
        return "RETREAT" if clause.having("CODE") or scene.fight else "MOVE"
    return "FALL_BACK" if clause.having("BACK") else None


def _is_bare_path(places: list[Phrase]) -> bool:
    """As in `9i P13 P14 P15`."""
    follow_on = all(last.offset + len(last.token) + 1 == place.offset for last, place in pairwise(places))
    return len(places) > 1 and follow_on and all(place.kind == "HEX" and place.after is None for place in places)


def _implied_for_units(scene: Scene, clause: Clause, lead: str | None) -> str:
    """The verb that is left out of `9i to P14`, `9i, 3-1` or `EX 9i`."""
    goes = any(place.after in (*ONWARDS, "VIA") for place in clause.places)
    goes |= bool(clause.having("DISTANCE")) and not clause.subjects[0].after  # not `4 hexes from STAVKA`
    goes |= len(clause.subjects) == 1 and _is_bare_path([*clause.subjects[0].having("HEX"), *clause.places])
    if outcome := clause.having("CODE", "DIE"):
        if offset_of(clause.subjects[0].token) < offset_of(outcome[0].token):
            return "ATTACK"
        return "RETREAT" if goes or clause.places or clause.having("BACK") else "NAMED"
    if lead != "REPLACE":
        if clause.having("RATIO", "AUTOMATIC", "SUPPORT") or any(each.after == "ON" for each in clause.objects):
            return "ATTACK"
        if clause.having("BACK"):
            return "FALL_BACK" if goes or scene.has_result else "REPLACE"
    has_start = any(place.after != "AT" for unit in clause.subjects for place in unit.having(*PLACES))
    fits = {"RAIL": True, "SEA": True, "RETREAT": goes, "FALL_BACK": goes}
    fits |= dict.fromkeys(("REPLACE", "ARRIVE"), not (goes and has_start))
    fits |= dict.fromkeys(("LOSE", "LOST", "DESTROY"), not goes)
    if lead and fits.get(lead):
        return lead
    if goes or clause.having("BY_RAIL", "BY_SEA"):
        return "FALL_BACK" if scene.has_result and scene.must_retreat(clause.subjects) else "MOVE"
    return "STAND"
