"""Finds the battle that a clause opens or goes on with."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import enemy_of
from auditor.games.russian_campaign.geography import hex_name
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.attacks import AttackLine
from auditor.games.russian_campaign.reader.drafts import Draft, draft
from auditor.games.russian_campaign.reader.mail import naming
from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.fighting import DETAILS, Fight, support_fields, target_key
from auditor.games.russian_campaign.reader.mail.routes import hex_of
from auditor.games.russian_campaign.reader.mail.scene import Scene
from auditor.games.russian_campaign.reader.mail.words import MOVES, NAMED, PLACES, Phrase
from auditor.games.russian_campaign.reader.phrases import fault
from auditor.kit import listed, name_key, offset_of, token_at


def attack(scene: Scene, clause: Clause, sentence: Sequence[Phrase]) -> None:
    attacking, defending = _forces(scene, clause)
    if not (attacking or defending or clause.places or clause.having(*DETAILS)):
        if scene.topic and clause.verb:  # as in `moves to P15 and attacks`
            raise fault(clause.verb.token, "the attack has no target", "name the hex or the defenders")
        return  # a heading over the attacks
    if scene.topic and clause.action == "VERSUS" and not (attacking or clause.having(*DETAILS)):
        raise clause.phrases[0].out_of_place()  # as in `3A holds P14 against 9i`
    for place in (each for each in clause.places if each.after == "TO"):
        help = f"write `moves to {place.token}` and then the attack, or `attacks {place.token}`"
        if clause.verb is None or defending:
            raise fault(place.token, f"{place.token} may be where the units go, or what they attack", help)
    _refuse_factors_like_odds(defending, clause)
    enemy = enemy_of(scene.side)
    attackers = scene.names(attacking, scene.side) if (attacking or scene.topic) and clause.action != "DEFEND" else []
    defenders = scene.names(defending, enemy) if any(each.kind in NAMED for each in defending) else []
    for last, place in pairwise(clause.places):  # as in `from P14 and P15`
        place.after = "FROM" if (last.after, place.after) == ("FROM", "AND") else place.after
    places = [*clause.places, *(place for each in defending for place in each.having(*PLACES))]
    targets = [place for place in places if place.after != "FROM"] or _promised(scene, defending, defenders, sentence)
    if defending and not (defenders or targets) and defending[0].kind == "KIND":
        raise fault(defending[0].token, "it is not clear which unit this is", "give its name or its hex")
    totals = {"attack_factors": _total_of(attacking), "defence_factors": _total_of(defending)}
    scene.items += [*naming.described(attacking, attackers, scene.side), *naming.described(defending, defenders, enemy)]
    scene.items += _starts(attacking, attackers, [place for place in places if place.after == "FROM"])
    fight = _fight(scene, clause, targets, attackers, defenders)
    forces = {"attackers": tuple(dict.fromkeys(attackers)), "defenders": tuple(dict.fromkeys(defenders))}
    fight.line.attack |= {name: value for name, value in (totals | forces).items() if value}
    for name in (*(hex_of(place) or place.token for place in targets), *defenders):
        waiting, city_hex = scene.thread.support, scene.memory.cities.get(name_key(name), "")
        if promised := waiting.get(target_key(name)) or waiting.get(target_key(city_hex)):
            fight.support(promised, clause.phrases[0])
            scene.thread.support = {aim: each for aim, each in waiting.items() if each is not promised}
    fight.add(clause, sentence)
    scene.topic, scene.thread.subjects = (), tuple(attackers) or scene.thread.subjects


def _forces(scene: Scene, clause: Clause) -> tuple[list[Phrase], list[Phrase]]:
    """The attackers and the defenders, whichever of them are the clause's subject."""
    subjects, objects = clause.subjects, clause.objects
    if cut := next((index for index, each in enumerate(subjects) if each.after == "BY"), 0):
        return subjects[cut:], subjects[:cut]
    is_bare = subjects and not objects and clause.verb is None
    if clause.action == "DEFEND" or (is_bare and _is_enemy(scene, subjects[0])):  # as in `AV 5 Cav`
        return [], subjects + objects
    return subjects, objects


def _promised(scene: Scene, defending: list[Phrase], defenders: list[str], sentence: Sequence[Phrase]) -> list[Phrase]:
    """After `Barrage on 9i in O11`, that hex is the target of an attack on 9i, on `it`, or `with the barrage`."""
    waiting = scene.thread.support
    theirs = [waiting[key] for key in map(target_key, defenders) if key in waiting]
    aims = [place for aim in waiting if (place := hex_name(aim)) and (not theirs or waiting[aim] is theirs[0])]
    points_back = theirs or any(each.kind == "SUPPORT" for each in sentence) or (defending and not defenders)
    return [Phrase("HEX", token_at("HEX", aims[0], 0))] if len(aims) == 1 and points_back else []


def _starts(attacking: list[Phrase], attackers: list[str], shared: list[Phrase]) -> Iterator[Draft]:
    """Where the attackers are said to stand."""
    for index, unit in enumerate(attackers):
        own = [place for mention in attacking[index : index + 1] for place in mention.having("HEX")]
        for place in own or (
            shared if len(shared) == 1 else shared[index : index + 1] * (len(shared) == len(attackers))
        ):
            if place.kind == "HEX":
                yield draft(events.Position, place.token, unit=unit, hex=hex_of(place))


def _is_enemy(scene: Scene, mention: Phrase) -> bool:
    return scene.side is not None and scene.memory.side_of(mention.token) == enemy_of(scene.side)


def _total_of(force: Sequence[Phrase]) -> int | None:
    """The `10 factors` of `20A and 21A (10 factors)` are those of both."""
    stated = [each for each in force if each.having("STRENGTH")]
    if len(stated) != 1 or stated[0] is not force[-1]:
        return None
    (total, *_) = stated[0].having("STRENGTH")
    stated[0].parts.remove(total)
    return total.figures[0]


def _fight(scene: Scene, clause: Clause, targets: list[Phrase], attackers: list[str], defenders: list[str]) -> Fight:
    at = min(clause.phrases, key=lambda phrase: offset_of(phrase.token))
    hexes = list(dict.fromkeys(filter(None, map(hex_of, targets))))
    cities = [phrases.tidy(place.token) for place in targets if place.kind == "CITY"]
    _refuse_stray_hex(targets, clause)
    if len(cities) > 1:
        raise fault(targets[-1].token, f"this may be one attack or two, on {listed(cities)}", "give each its own line")
    repeats = (attackers and scene.force("attacker")) or (defenders and scene.force("defender"))
    if scene.attacked and not (scene.has_result or scene.label or targets or repeats):
        return scene.resume(at)  # as in `Attackers: 39Pz, 9i`, under the hex
    target = ", ".join(hexes or cities or defenders)
    if not target:
        if not attackers:
            return scene.resume(at)
        raise fault(at.token, "the attack has no target", "name the hex or the defenders, as in `39Pz attacks Q16`")
    earlier = scene.battles.at(target) or (scene.battles.by_unit.get(name_key(defenders[0])) if defenders else None)
    if earlier and not attackers and (earlier.is_open or not clause.having("DIE")):
        return scene.resume(at, earlier)
    return scene.start_fight(AttackLine(token_at("TARGET", target, offset_of(at.token)), scene.side))


def _refuse_stray_hex(targets: Sequence[Phrase], clause: Clause) -> None:
    """Several hexes are attacked only if they are listed together, or each with its defender."""
    hexes = sorted((place for place in targets if place.kind == "HEX"), key=lambda place: offset_of(place.token))
    for index, (last, place) in enumerate(pairwise(hexes), 1):
        is_listed = place.after == "AND" or offset_of(place.token) - offset_of(last.token) <= len(last.token) + 2
        is_known = hex_of(place) in map(hex_of, hexes[:index])
        if not (is_listed or is_known) and (place in clause.places or (last in clause.places and index == 1)):
            raise fault(
                place.token, f"it is not clear whether {place.token} is attacked too", "list the hexes together"
            )


def _refuse_factors_like_odds(defending: Sequence[Phrase], clause: Clause) -> None:
    """In `9i v 3A 1-2` and `9i v 3A 8-4, 2-1`, the figures may be the attack's or the defender's own."""
    for factors in defending[-1].having("RATIO") if defending and not defending[-1].having(*PLACES) else ():
        left, right = factors.figures
        is_bare = offset_of(factors.token) == offset_of(defending[-1].token) + len(defending[-1].token) + 1
        odds = [ratio.figures[-2:] for ratio in clause.having("RATIO")]
        if is_bare and not clause.places and (odds[:1] == [[left // right, 1]] or (left == 1 and not odds)):
            unit, ratio = defending[-1].token, factors.token
            help = f"write `{unit} ({ratio})` for its factors, or `{unit}, {ratio}` for the attack's"
            raise fault(ratio, f"'{ratio}' may be the factors of {unit}, or of the attack", help)


def promise_support(scene: Scene, clause: Clause) -> None:
    """`Stuka on Q16` waits for the attack on that hex, unless the attack has been told already."""
    support = next(iter(clause.take("SUPPORT")), scene.support)
    if support is None:
        raise clause.phrases[0].out_of_place()
    scene.support, sources, ranges = support, clause.take("SOURCE"), clause.take("DISTANCE")
    units = scene.names(clause.objects, enemy_of(scene.side)) if clause.objects else []
    scene.items += naming.described(clause.objects, units, enemy_of(scene.side))
    places = [*clause.places, *(place for unit in clause.objects for place in unit.having(*PLACES))]
    for start in (place for place in places if place.after == "FROM"):
        places.remove(start)
        sources = sources or [Phrase("SOURCE", token_at("HQ", "", 0))]
        sources[0].parts.append(start)
    aims = [(hex_of(place) or str(place.token), place) for place in places]
    for index, (target, at) in enumerate(aims or zip(units[:1], clause.objects, strict=False)):
        fields = support_fields(support, sources[index : index + 1] if len(sources) > 1 else sources, ranges)
        battle = scene.battles.at(target) or scene.battles.by_unit.get(name_key(target))
        if scene.fight and target_key(target) in map(target_key, (scene.fight.line.target, *scene.force("defender"))):
            scene.fight.support(fields, at)
        elif battle:
            scene.resume(at, battle).support(fields, at)
        else:
            for name in (target, *units[index : index + 1]):
                scene.thread.support[target_key(name)] = fields
    clause.take("SHIFT")


def go_on(scene: Scene, clause: Clause, sentence: Sequence[Phrase], action: str | None) -> None:
    """Gives a die, a result or the like to the battle that the mail is telling of."""
    if action is None and clause.having("SOURCE", "DISTANCE") and scene.thread.support and not scene.fight:
        key = list(scene.thread.support)[-1]
        more = support_fields(None, clause.take("SOURCE"), clause.take("DISTANCE"))
        scene.thread.support[key] = scene.thread.support[key] | more
    details = clause.having(*DETAILS)
    is_between_battles = not scene.fight and (scene.battles.last is None or scene.has_result)
    if [each.kind for each in details] == ["SUPPORT"] and action is None and is_between_battles:
        scene.support = clause.take("SUPPORT")[0]  # as in `Stukas:`
        return
    if not details or (all(each.kind == "TRAPPED" for each in details) and not (scene.fight or scene.battles.last)):
        if scene.fight and action is None:
            scene.fight.add(clause, sentence)
        return
    battle = None
    acting = min((offset_of(each.token) for each in (*clause.subjects, clause.verb) if each), default=None)
    if action in MOVES and acting is not None and offset_of(details[-1].token) > acting:
        raise details[-1].out_of_place()
    if clause.places and (
        action is None or offset_of(clause.places[0].token) < min(offset_of(details[0].token), acting or 999)
    ):
        place = clause.places.pop(0)
        battle = scene.battles.at(place.token)
        if battle is None and scene.fight is None:
            scene.start_fight(AttackLine(place.token, scene.side))
        elif battle is None:
            raise place.out_of_place()
    elif not (scene.fight or scene.label) and clause.having("DIE"):
        waiting = [each.target for each in scene.battles.waiting()]
        if len(waiting) > 1:
            help = f"start the line with one of them, as in `{waiting[0]}: {details[0].token}`"
            raise fault(details[0].token, f"this die may be for the attack on {listed(waiting, 'or')}", help)
    if clause.having("RATIO") and not (scene.fight or battle) and (scene.last_move or scene.has_result):
        ratio = clause.having("RATIO")[0].token
        raise fault(ratio, f"no attack goes with '{ratio}'", "name the attack, as in `39Pz attacks Q16 at 3-1`")
    scene.resume(details[0], battle).add(clause, sentence)
