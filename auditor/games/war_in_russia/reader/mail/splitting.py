"""Splits a line's phrases into clauses."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from auditor.games.war_in_russia.reader.mail.clauses import AIMED, AIR, GIVES_WAY_TO, GOING, RESULTS, Clause
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.troops import is_division

_TELLS_OF_A_PLOT = ("ATTACK", "ADVANCE", "STOP", "REACH")
_PLOT = re.compile(r"(?!194[1-5]$)(?:[0-46-9s][-, ]?){1,8}", re.IGNORECASE)


def clauses_of(phrases: list[Phrase]) -> list[Clause]:
    clauses: list[Clause] = []
    for piece in _pieces(phrases):
        last = clauses[-1] if clauses else None
        _imply_plot(piece, last)
        if any(each.role == "TO" and each.kind == "MODEL" for each in piece.phrases) or piece.verbs >= {"TRANSFER"}:
            for each in piece.phrases:  # "one T-60 to KV-1" is a change, and no part of a count
                each.kind = "MODEL" if each.kind == "STOCK" else each.kind
        if not any(each.part == "verb" for each in phrases):
            _imply_garrison(piece)
        _set_remarks_aside(piece, last)
        if last and last.verb and piece.verb and _ends_transfer(last, piece):
            last.verb = replace(piece.verb, column=last.verb.column)
            last.phrases += [each for each in piece.phrases if each.kind != "IT"]
        elif last and (_goes_on(last, piece) if piece.verb else _adds_to(last, piece)):
            last.absorb(piece)
        else:
            piece.echoes = last and (last if last.verb else last.echoes)
            clauses.append(piece)
    plots = [clause for clause in clauses if clause.kind == "PLOT"]
    for clause in clauses if len(plots) == 1 else ():  # the ground may be told anywhere in the line
        if clause.kind in (None, "STOP", "STAY") and (ground := clause.take_all(lambda each: each.kind == "TERRAIN")):
            plots[0].phrases += [*ground, replace(ground[0], part="adverb", kind="SLOT")]
    return [clause for clause in clauses if clause.verb or clause.phrases]


def _pieces(phrases: list[Phrase]) -> Iterator[Clause]:
    """Cut at each joint, and at each verb that begins a second order."""
    piece, is_purpose, has_verb = Clause([]), False, False
    for phrase in phrases:
        is_begun = bool(piece.phrases or piece.verb)
        if phrase.part == "joint":
            if is_begun:
                piece.ends_with = phrase.kind
                yield piece
                piece = Clause([])
            piece.joints.append(phrase)
            is_purpose = False
        elif phrase.part == "verb" and phrase.role == "TO" and has_verb and phrase.kind in (*RESULTS, "STAY"):
            is_purpose = True  # "... to take Minsk" is a hope
        elif phrase.part == "verb":
            if piece.verb and not _are_one(piece, phrase):
                yield piece
                piece = Clause([])
            piece.add_verb(phrase)
            is_purpose = False
        else:
            if piece.kind in ("SUPPLY", "CHANGE_HQ") and _is_plot(phrase) and len(phrase.text) > 1:
                yield piece
                piece = Clause([])
            if is_purpose and phrase.kind != "NUMBER" and phrase.role in (None, "AT"):
                phrase.role = "NEAR"
            piece.phrases.append(phrase)
        has_verb |= phrase.part in ("verb", "aside") or phrase.kind in ("NOTICE", "NUMBER")
    if piece.phrases or piece.verb:
        yield piece


def _are_one(clause: Clause, second: Phrase) -> bool:
    first = clause.verb
    assert first is not None
    if second.is_denied:
        return False
    if first.is_denied and (clause.objects or "PLOT" in (first.kind, second.kind)):
        return False
    if second.kind == "PLOT" and first.kind != "ADVANCE" and any(each.role == "TO" for each in clause.objects):
        return False
    if first.kind == second.kind:
        return not clause.objects and not clause.find("NUMBER")
    return second.kind in GIVES_WAY_TO.get(first.kind, ()) or first.kind in GIVES_WAY_TO.get(second.kind, ())


def _is_plot(phrase: Phrase) -> bool:
    return phrase.kind == "NUMBER" and _PLOT.fullmatch(phrase.text) is not None


def _imply_plot(piece: Clause, last: Clause | None) -> None:
    """Bare digits are a plot, unless the clause before them is waiting for a number."""
    digits = next(filter(_is_plot, piece.phrases), None)
    if not digits or piece.kind not in (
        None,
        "MOVE",
        "ADVANCE",
        "RETREAT",
        "MARCH",
        "GIVE",
        "RECEIVE",
        "SEND",
        "ATTACK",
    ):
        return
    is_short, is_fragment = len(digits.text) == 1, not (piece.subject or piece.verb)
    if last and last.verb and is_fragment and (is_short or last.kind in (*AIR, "STATIC", "FACTORY", "PLOT")):
        return
    if is_short and (piece.kind == "ATTACK" or (last and last.kind in AIMED)):
        return
    piece.add_verb(replace(digits, part="verb", kind="PLOT", role=None))


def _imply_garrison(piece: Clause) -> None:
    """As in "Leningrad: 42nd Army"."""
    city = piece.find("CITY", "NORTH_CITY")
    if city and piece.ends_with == "COLON" and city.role is None and city.says("leningrad|north"):
        piece.add_verb(replace(city, part="verb", kind="GARRISON"))


def _set_remarks_aside(piece: Clause, last: Clause | None) -> None:
    """A remark may name units and places. It may not lead into an order, nor stand for one or for a second target."""
    remark = next((phrase for phrase in piece.phrases if phrase.part == "aside"), None)
    if remark is None:
        return
    for ground, said in pairwise(piece.phrases):  # "the bridge is useless"
        if ground.kind == "TERRAIN" and ground.is_described and last and said.kind == "REMARK" and not said.role:
            raise said.unclear(f"with '{said.text}', it is not clear whether the {ground.text} is crossed")
    if piece.verb:
        early = [each for each in piece.phrases if each.kind == "REMARK" and each.column < piece.verb.column]
        is_fact = piece.kind in ("FACTORY", "GARRISON", "COMBAT", "TRAINING", "STOP") or piece.verb.is_denied
        is_fact |= piece.kind == "STAY" and not any(each.is_unit for each in piece.mentions)
        if early and not is_fact and not (piece.verb.kind == "PLOT" and piece.verb.text[0].isdigit()):
            raise early[0].unclear(f"with '{early[0].text}', it is not clear whether this was done; say only what was")
        return
    subject = piece.subject if piece.subject and piece.subject.column < remark.column else None
    may_be_listed = last and last.verb and not subject and not piece.follows("SO", "FULL_STOP", "OPEN")
    is_own = subject and subject.is_unit and subject.owner != "ENEMY"  # "LF1 harasses 13th Army"
    for phrase in piece.mentions:
        is_named = phrase.is_unit or phrase.is_place
        takes_part = phrase.role in (None, "ON") or (phrase.role == "BY" and last and last.kind in AIMED)
        if (may_be_listed or is_own) and is_named and takes_part and phrase.column > remark.column:
            raise phrase.left_over()
        is_move = is_named and phrase.role in ("TO", "FROM")
        is_position = subject and phrase.kind == "HEX" and phrase.role == "AT" and not phrase.owner
        is_counted = phrase.kind in ("NUMBER", "TROOPS", "STOCK", "TERRAIN", "CLEAR", "NAME", "GROUP")
        if not (phrase is subject or is_move or is_position or is_counted):
            phrase.role = "NEAR"


def _goes_on(last: Clause, piece: Clause) -> bool:
    """Whether a piece with a verb is still the last clause."""
    assert piece.verb is not None
    if piece.kind == "FACTORY" and last.kind in ("CAPTURE", "FALL", "LOSE", "FACTORY"):
        return not (last.find("STOCK") and piece.phrases and piece.verb.column < piece.phrases[0].column)
    if {piece.kind, last.kind} <= {"CAPTURE", "FALL", "LOSE"} and not any(each.is_place for each in piece.mentions):
        return piece.find("STOCK", "NO_FACTORIES") is not None
    if piece.kind in GOING and _passes_on(last, piece):
        return True
    if last.kind == "FACTORY" and piece.kind == "TRANSFER" and piece.find("MODEL"):
        return True
    if piece.subject and piece.subject.kind != "IT":
        return False
    if last.verb is None:
        is_order = last.find("TOO") or any(each.role in ("TO", "ON") for each in last.objects)
        is_heading = not last.subject and (last.ends_with == "COLON" or piece.follows("FULL_STOP", "SO"))
        is_fact = last.subject and _stands_alone(last.subject, piece)
        return not (is_order or is_heading or is_fact or piece.subject or last.find("REMARK", "IDIOM"))
    if last.verb.is_denied or piece.verb.is_denied:
        return False
    if last.kind == "PLOT":
        is_hope = piece.kind == "CAPTURE" and bool(piece.find("WILL") or piece.verb.role == "TO")
        is_manner = piece.kind in ("MOVE", "MARCH") and not (piece.objects or piece.follows("THEN"))
        return piece.kind in _TELLS_OF_A_PLOT or is_hope or is_manner
    if piece.kind == "PLOT" and not piece.follows("THEN"):  # "withdraws east, plot 66"
        is_loose = last.kind in ("GIVE", "RECEIVE", "MOVE", "RETREAT") and not last.objects
        return is_loose or last.kind in ("ATTACK", "ADVANCE")
    is_manner = not piece.mentions and not piece.follows("THEN", "AND", "FULL_STOP") and piece.kind != last.kind
    return is_manner and _are_one(last, piece.verb)


def _stands_alone(unit: Phrase, following: Clause) -> bool:
    """Whether what is said of a unit is a statement of its own, and the order that follows is about another."""
    is_whole = unit.is_described or unit.troops is not None
    others = [each for each in following.objects if each.is_unit]
    return is_whole and any(not each.role or following.kind == "SUPPLY" for each in others)


def _ends_transfer(last: Clause, piece: Clause) -> bool:
    """As in "took 10 Mot from XXIV Pz and gave it to XLVI Pz"."""
    before, after = ({each.role for each in clause.mentions if each.is_unit} for clause in (last, piece))
    is_plain = not (last.start.is_denied or piece.start.is_denied or last.subject) and piece.find("IT") is not None
    is_going = last.kind in ("CAPTURE", "TRANSFER", "RETREAT") and piece.kind in GOING
    return is_going and is_plain and before == {None, "FROM"} and after == {"TO"} and piece.follows("AND", "THEN")


def _passes_on(last: Clause, piece: Clause) -> bool:
    """As in "XXIV Pz: 10 Mot to XLVI Pz", where all three units have a part."""
    named = [each for each in last.mentions if each.is_unit or each.is_place]
    is_waiting = last.kind in (None, "TRANSFER", "MOVE", "SEND", "CHANGE_HQ") and last.ends_with in (
        "COLON",
        "COMMA",
        "OPEN",
    )
    is_named = len(named) == 1 and named[0].is_unit and named[0].role is None
    return is_waiting and is_named and any(each.role == "TO" and each.is_unit for each in piece.objects)


def _is_placed(subject: Phrase) -> bool:
    return subject.kind == "IT" and subject.hex is not None


def _adds_to(last: Clause, piece: Clause) -> bool:
    """Whether a piece with no verb only adds to the last clause."""
    is_added = piece.follows("AND", "THEN") or any(each.is_unit or each.is_place for each in piece.mentions)
    if (piece.find("TOO") and is_added) or piece.repeats:
        return False
    if _passes_on(last, piece):
        return True
    if last.kind == "GARRISON" and not any(each.is_unit for each in last.mentions):
        return True
    if last.ends_with == "THEN" and last.verb and not last.mentions and not piece.subject:
        return True
    if last.ends_with == "COLON" and not last.mentions:
        return bool(piece.find("NONE", "STOCK")) or (last.kind in ("COMBAT", "SAVE") and not piece.mentions)
    if piece.follows("OPEN") and last.objects and (city := piece.find("CITY")) and not city.role:
        city.role = "AT"  # "II Korps (Demyansk)"
        return True
    named = piece.subject if piece.subject and (piece.subject.is_unit or _is_placed(piece.subject)) else None
    if named and is_division(named) and last.subject and not piece.objects and last.kind in (None, "STAY"):
        named.kind, named.role = "TROOPS", "WITH"  # "I Corps at 33,14. Three infantry divisions."
        return True
    if not (piece.objects or named):
        return not (piece.subject and piece.subject.owner == "ENEMY")
    if last.kind in AIMED or (last.echoes and last.echoes.kind in AIMED and not last.verb):
        if not last.objects and piece.find("NUMBER", "TIMES") and (total := last.find("NUMBER", "TIMES")):
            total.part, total.kind = "adverb", "TOTAL"  # "three missions, two on Minsk and one on Kiev"
        return not last.objects
    if last.kind in ("CAPTURE", "FALL", "LOSE"):
        return not named and not (last.objects and piece.objects)
    return not named and not (piece.follows("THEN") and last.verb and last.mentions)
