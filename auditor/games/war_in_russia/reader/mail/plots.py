"""A plot, and what the line says of the ground that it crosses."""

import re
from dataclasses import replace

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail import places, troops
from auditor.games.war_in_russia.reader.mail.clauses import Clause
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene

_GROUND = {"bridge": "bridge", "river": "river", "swamp|marsh": "swamp", "mountain|mtn|carpath": "mountain"}


def plot(clause: Clause, scene: Scene) -> None:
    digits = clause.take(lambda phrase: phrase.kind == "NUMBER")
    if digits is None or not re.fullmatch(r"[-, \ds]+", digits.text, re.IGNORECASE):
        raise (digits or clause.start).error("expected a plot such as 06666")
    if scene.fought and digits.column == clause.start.column:
        raise digits.left_over()
    clause.take_all(lambda each: each.kind == "HQ" and each.role is None and clause.subject is not each)
    unit = scene.actor(clause, None, "FOR", "OF", "WITH")
    if troops.is_division(unit) or (unit.kind == "HQ" and scene.thread.is_heading):
        raise digits.error("this does not name the corps", "put its name first, as in `XXIV Pz: plot 06666`")
    if start := clause.take(lambda each: each.is_place and _is_start(each, digits)):
        scene.place(unit, start)
    if held := clause.take(lambda phrase: phrase.kind == "TROOPS"):
        scene.list_troops(unit, held)
    slots = re.sub("[-, ]", "", digits.text).upper()
    moves = len(slots) - slots.count("0") - slots.count("S")
    if further := clause.take(lambda each: _is_further(each, moves)):
        raise further.unclear(f"the plot {slots} does not go '{further.text}'")
    if not clause.find("SLOT"):  # "sits in the swamp and plots 66"
        clause.take_all(lambda each: each.kind == "TERRAIN" and each.role == "AT" and each.column < digits.column)
    column = digits if slots == digits.text.upper() else replace(digits, column=clause.start.column)
    scene.tell_of(unit, ev.Plot, column, digits=slots, **_ground(clause, scene, moves))
    is_attack = "ATTACK" in clause.verbs
    # Where the plot leads, and what it meets there, follow from its digits.
    clause.take_all(lambda each: (each.is_place and (each.role or len(clause.verbs) > 1)) or each.kind == "DIRECTION")
    clause.take_all(
        lambda each: (
            each.is_unit and (each.owner == "ENEMY" or each.role == "ON" or (is_attack and each.role != "WITH"))
        )
    )


def _is_further(measure: Phrase, moves: int) -> bool:
    is_distance = measure.kind == "MEASURE" and not measure.role and measure.says(r"^\w+ (?:more )?(?:hex|square|step)")
    return is_distance and (measure.says("more") or measure.number > moves)


def _is_start(place: Phrase, digits: Phrase) -> bool:
    is_before = place.role in (None, "AT") and place.column < digits.column and place.kind != "NAME"
    return place.role == "FROM" or is_before


def _ground(clause: Clause, scene: Scene, moves: int) -> dict[str, tuple[ev.Term, ...] | None]:
    """`through` if the line gives the ground of every move, and otherwise only what the plot crosses somewhere."""
    said = clause.take_all(lambda each: each.kind in ("TERRAIN", "CLEAR"))
    said = [each for each in said if (not each.is_denied and each.role not in ("FROM", "NEAR", "TO")) or _enters(each)]
    terms = [_term(each) for each in said]
    if len(terms) == 1 and clause.find("HOSTILE"):
        terms = [terms[0]._replace(enemy=True)]
    is_list = not clause.find("SLOT", "REMARK", "IDIOM") and not any(each.role for each in said[1:])
    is_list &= not (said[1:] and scene.joint_between(said[0], said[1], "OPEN"))
    if len(terms) == 1 and terms[0].terrain == "clear" and clause.find("ALL"):
        terms *= moves
    elif not is_list or (any(each.text.lower() in places.RIVERS for each in said) and len(terms) > 1):
        moves = 1 if moves == len(terms) == 1 else -1
    if terms and len(terms) == moves:
        return {"through": tuple(terms)}
    return {"crosses": _crossings(said, terms) or None}


def _crossings(said: list[Phrase], terms: list[ev.Term]) -> tuple[ev.Term, ...]:
    """Words for one kind of ground tell of one crossing, as in "the Don (enemy river)", unless they name two rivers."""
    rivers = list({each.text.lower(): each for each in said if each.text.lower() in places.RIVERS}.values())
    crossed: dict[str, ev.Term] = {}
    for term in terms:
        if term.terrain not in crossed or term.enemy is not None:
            crossed[term.terrain] = term
    crossed.pop("clear", None)
    if rivers[1:] and ("bridge" in crossed or len(set(terms)) > 1):
        raise rivers[1].unclear("it is not clear what is said of which river", "plot 66 through bridge, enemy river")
    if "bridge" in crossed:
        crossed.pop("river", None)
    return (*crossed.values(), *[crossed["river"] for _ in rivers[1:]])


def _enters(ground: Phrase) -> bool:
    return ground.role == "TO" and not ground.is_denied and ground.says("swamp|marsh|mountain")


def _term(ground: Phrase) -> ev.Term:
    is_river = ground.text.lower() in places.RIVERS
    terrain = next((name for words, name in _GROUND.items() if ground.says(words)), "river" if is_river else "clear")
    return ev.Term(terrain, ground.owner == "ENEMY" if ground.owner else None)
