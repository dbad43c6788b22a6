"""Cities, factories, pockets and the other things that a mail reports."""

import re
from dataclasses import replace
from functools import partial
from itertools import pairwise

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail import troops
from auditor.games.war_in_russia.reader.mail.clauses import Clause
from auditor.games.war_in_russia.reader.mail.moves import go
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene
from auditor.games.war_in_russia.words import TRAINING, UNTYPED, Side
from auditor.kit import name_key

_HEAVY = r"heav|hvy|tiger|kv|[ij]s-"
_LIGHTER = r"light|med|\blt|pz|panther|t-?\d|bt"
_AMOUNT = (
    r"^(?:\d+ ?x?|an?|no|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen)(?: |$)|[:= x]+\d+$"
)


def city_falls(clause: Clause, scene: Scene) -> None:
    """The writer takes a city, or reports what he lost with one."""
    if clause.kind == "LOSE" and any(each.role == "TO" and each.is_unit for each in clause.mentions):
        return go(clause, scene)
    if scene.side is None:
        raise clause.start.error("nothing says whose turn this is", "put `turn 1, Axis` above it")
    subject = clause.subject
    city = clause.take(lambda each: each.kind in ("CITY", "NAME") and each.role not in ("NEAR", "FROM"))
    if city is None:
        if clause.find("STOCK") or not (clause.find("MEASURE", "IDIOM", "REMARK", "NONE", "HEX")):
            raise clause.start.error("this does not name the city")
        city = clause.take(lambda each: each.kind == "HEX")
    is_loss = clause.kind == "LOSE" or any(each.kind == "YOU" for each in clause.mentions)
    is_loss |= subject is not None and subject.owner == "ENEMY"
    is_loss |= clause.kind == "FALL" and scene.side is Side.SOVIET and not scene.fought
    factories = _products(clause)
    clause.take_all(lambda each: each.kind == "MODEL" and factories)
    if city and factories and city.others:
        raise city.unclear("it is not clear which city had these factories; give each a line")
    if city and city.kind == "NAME" and city.column < clause.start.column and not clause.find("STOCK", "NO_FACTORIES"):
        city.role = None  # a sentence's first word has a capital in any case
        raise city.error(f"no city is known as '{city.text}'", f"write `{scene.side} captures {city.text}`")
    for each in city.items if city and city.kind != "HEX" else ():
        if is_loss:
            scene.tell(ev.Report, clause.start, city=each.text, factories=factories)
        else:
            scene.tell(ev.Capture, clause.start, side=scene.side, city=each.text, factories=factories)
    taker = clause.take(lambda each: each.is_unit and (each is subject or each.role in ("BY", "TO", "WITH")))
    where = clause.take(lambda each: each.kind == "HEX") or (city and (city.hex or city))
    if taker and not is_loss:
        scene.describe(taker)
        scene.thread.subject = taker
        if where and where.kind == "HEX" and scene.fought and (where is city or not scene.has_told(ev.Reached, taker)):
            scene.tell(
                ev.Holds, where, side=scene.side, areas=(ev.Area.between(where.as_hex, where.as_hex),), cities=()
            )
    return None


def _products(clause: Clause) -> dict[str, int] | None:
    if not clause.find("STOCK") and (
        clause.find("NO_FACTORIES") or (clause.find("NONE") and "FACTORY" in clause.verbs)
    ):
        return {}
    counts: dict[str, int] = {}
    for amount in clause.take_all(lambda each: each.kind in ("STOCK", "TROOPS") or each.says(r"^\w+ tanks?$")):
        for each in amount.items:
            figure = re.search(_AMOUNT, each.text.lower())
            if figure is None:
                raise each.left_over()
            product = (
                re.sub(_AMOUNT, "", each.text.lower())
                .replace("heavies", "heavy")
                .replace("hvy", "heavy")
                .removesuffix(" factories")
            )
            product = re.sub(r"\blt\b|lights", "light", re.sub(r"\bmed\b|mediums", "medium", product)) or UNTYPED
            if product.removesuffix(" tank") in {each.removesuffix(" tank") for each in counts}:
                raise each.unclear("these factories are counted twice")
            counts[product] = replace(each, text=figure[0]).number
    return {product: count for product, count in counts.items() if count} if counts else None


def factories(clause: Clause, scene: Scene) -> None:
    """Only a count of them all is an event. A change among light and medium models leaves that count as it was."""
    models = clause.take_all(lambda each: each.kind == "MODEL" and not each.is_denied)
    if clause.find("STOCK"):
        models = [model for model in models if model.role in ("TO", "FROM")]
    city = clause.take(lambda each: each.is_place)
    stock = clause.find("STOCK")
    conqueror = scene.story.conquerors.get(name_key(city.text)) if city else None
    is_lost = conqueror not in (None, scene.side) or any(each.says("rule 12") for each in scene.phrases)
    if city and city.kind == "CITY" and is_lost and not models and not city.others:
        counts = {} if clause.start.is_denied else _products(clause)
        return scene.tell(ev.Report, clause.start, city=city.text, factories=counts)
    if city and stock and not models:
        raise stock.unclear("these may be all your tank factories or one city's", "factories 7 medium, 3 heavy")
    clause.take_all(lambda each: each.is_denied)
    counts = _products(clause)
    changed = next((model for model in models if model.says(_HEAVY) or not model.says(_LIGHTER)), None)
    if counts and any(re.search(_LIGHTER, product) for product in counts) and not clause.find("PARTLY", "WILL"):
        scene.tell(ev.Factories, clause.start, factories=counts)
    elif unsure := (stock if counts else changed):
        raise unsure.unclear("this does not give all your tank factories", "factories 7 medium, 3 heavy")
    return None


def cut_off(clause: Clause, scene: Scene) -> None:
    """Only the owner's notice starts the clock of a pocket."""
    subject = clause.subject
    is_unnamed = not any(each.is_unit for each in clause.mentions) and not (subject and subject.kind == "IT")
    if is_unnamed and (subject or not scene.thread.subject):
        if scene.find("NOTICE") and not (subject and subject.owner == "ENEMY"):
            raise clause.start.unclear("this does not name the unit", "13th Army: reported cut off")
        clause.take_all(lambda each: each.is_place)
        return
    is_object = subject is None and any(each.is_unit and each.role is None for each in clause.mentions)
    unit = scene.actor(clause, None, "FOR", "ON")
    if where := clause.take(lambda each: each.is_place and each.role == "AT"):
        scene.place(unit, where)
    if unit.owner == "ENEMY" or scene.has_told(ev.CutOff, unit) or (is_object and not scene.find("NOTICE")):
        return
    if any(each.kind == "NOTICE" and each.is_denied for each in scene.phrases):
        return
    if scene.find("NOTICE") or (unit.owner == "OWN" and not scene.find("AIRLIFT")):
        scene.tell_of(unit, ev.CutOff, clause.start)
    elif not scene.find("AIRLIFT") and not scene.fought:
        message = f"this may be notice that {unit.text} must be destroyed, or only news of it"
        raise clause.start.unclear(message, f"{unit.text}: reported cut off", f"your {unit.text} is cut off")


def fate(clause: Clause, scene: Scene) -> None:
    event = {"DESTROY": ev.Destroyed, "RELIEVE": ev.Relieved, "DISBAND": ev.Disbanded}[str(clause.kind)]
    named = [each for each in clause.mentions if each.is_unit and each.role in (None, "OF")]
    pocket = clause.find("GROUP", "CITY")
    if not named and pocket:
        hex = pocket.hex and pocket.hex.as_hex
        inside = [name for name in scene.story.pockets.values() if hex and scene.story.hex_of(name) == hex]
        if scene.story.pockets and not inside:
            raise pocket.unclear(
                "this does not name the units", f"{next(iter(scene.story.pockets.values()))}: destroyed"
            )
        for name in inside:
            scene.tell(event, clause.start, unit=name)
    else:
        is_active = clause.subject and any(map(partial(_is_object_of, clause), clause.phrases))
        if named[1:]:  # "5 Korps destroyed 3rd Army"
            scene.actor(clause)
        elif is_active or (clause.subject and clause.start.says("reduced|cleared") and not pocket):
            raise clause.start.unclear(f"it is not clear what is {clause.start.text}", "13th Army: destroyed")
        unit = scene.actor(clause, None, "OF")
        if not all(map(troops.is_division, unit.items)):
            scene.tell_of(unit, event, clause.start)
    clause.take_all(lambda each: each.role == "BY" or (each.is_place and each.role in (None, "AT")))


def _is_object_of(clause: Clause, phrase: Phrase) -> bool:
    """As in "V Corps destroyed 20 tanks"."""
    is_thing = phrase.kind in ("MEASURE", "TERRAIN", "GROUP", "SORT", "CITY", "IT", "NUMBER") and phrase.role is None
    return is_thing and 0 < phrase.column - clause.start.column - len(clause.start.text) <= len(" some of the ")


def training(clause: Clause, scene: Scene) -> None:
    groups = clause.take(lambda each: each.says("groups?$") and each.kind in ("TROOP", "TROOPS"))
    if not any(each.is_unit for each in clause.mentions) and not (
        scene.thread.subject and (clause.joints or not clause.find("URALS"))
    ):
        clause.take_all(lambda each: each.kind == "URALS")
        return  # it names no HQ, so the rule asks about each
    if not groups and (subject := clause.subject) and subject.troops:
        groups = subject.troops
    hq = scene.actor(clause, None, "OF", "AT", "UNDER")
    if active := clause.take(lambda each: each.kind == "ACTIVE" and not each.is_denied) or clause.find("NUMBER"):
        raise active.unclear("give the count of each mode", f"{hq.text}: air groups 3 training, 1 active")
    if groups and clause.find("ALL"):
        scene.tell_of(hq, ev.AirGroups, clause.start, groups={TRAINING: groups.number})
    else:
        scene.tell_of(hq, ev.AllTraining, clause.start)


def garrisons(scene: Scene) -> bool:
    """Read a line on the divisions in Leningrad and the city north of it, if this is one."""
    story, phrases = scene.story, [each for phrase in scene.phrases for each in phrase.items]
    hexes = [scene.hex_of(each) for each in phrases if each.is_place]
    amounts = [each for each in phrases if each.kind in ("TROOP", "TROOPS", "NUMBER")]
    verbs = {each.kind for each in phrases if each.part == "verb"}
    named = [each for before, each in pairwise([None, *phrases]) if not (before and before.kind == "OPEN")]
    if any(each and (each.kind in ("HQ", "CORPS", "NAMED") or each.is_denied) for each in named) or verbs - {
        "GARRISON",
        "STAY",
    }:
        return False
    if not (amounts and hexes and set(hexes) <= {story.leningrad, story.north_city}):
        return False
    if len(set(hexes)) != len(amounts):
        raise amounts[0].unclear("it is not clear which divisions are where", "Leningrad garrison: 4 divisions")
    for hex, amount in zip(dict.fromkeys(hexes), amounts, strict=True):
        is_count = amount.kind == "NUMBER" or amount.says(r"^\d+ ?div")
        count = amount.number if is_count else sum(troops.counts_of([amount], is_whole_corps=True).values())
        scene.tell(ev.Garrison, amount, hex=hex, divisions=count)
    return True


def garrison(clause: Clause, scene: Scene) -> None:
    """A unit is said to hold a city."""
    if any(each.is_unit for each in clause.mentions):
        unit = scene.actor(clause, None, "BY")
        if troops.is_division(unit):
            raise unit.error("a garrison needs a line of its own", "write `Leningrad garrison: 4 divisions`")
        if city := clause.take(lambda each: each.is_place):
            scene.place(unit, city)
    else:
        clause.take_all(lambda each: each.is_place)
