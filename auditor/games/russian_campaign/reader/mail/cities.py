"""The clauses of a mail that tell which cities are held."""

import re
from collections.abc import Iterator

from auditor.games.russian_campaign.calendar import Side, enemy_of
from auditor.games.russian_campaign.reader import phrases, statements
from auditor.games.russian_campaign.reader.drafts import Draft
from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.scene import Scene
from auditor.games.russian_campaign.reader.mail.words import Phrase
from auditor.kit import Token, offset_of, token_at

_FEWEST = 4  # a shorter list after `I hold` is more likely some of the cities than all


def are_told_in(row: list[Clause], scene: Scene) -> bool:
    if scene.thread.section == "CITIES" and row and not any(clause.subjects or clause.verb for clause in row):
        return True
    return any(clause.action == "CITIES" or clause.having("CITY_COUNT") or _is_list(clause) for clause in row)


def _is_list(clause: Clause) -> bool:
    return clause.action == "HOLD" and not clause.subjects and any(place.kind == "CITY" for place in clause.places)


def read(scene: Scene, row: list[Clause]) -> None:
    """Only all that Germany holds is an event. `I still hold Moscow` and `I took Kiev` are remarks."""
    tokens: list[Token] = []
    for clause in row:
        clause.take("LABEL")
        if clause.action == "TAKE":
            scene.finish(Clause(subjects=clause.subjects + clause.objects, details=clause.details))
        elif clause.verb and clause.action not in ("HOLD", "CITIES"):
            raise clause.verb.out_of_place()
        else:
            tokens += _city_tokens(clause)
    if not tokens:
        return
    if _holder(scene, row) != "Axis":
        if all(map(_is_list, row)) and all(token.type != "CITY_COUNT" for token in tokens):
            return
        help = "write `Germany holds 11 cities, 5 major`, or start the line with #"
        raise phrases.fault(tokens[0], "only the cities that Germany holds are counted", help)
    if len(tokens) < _FEWEST and all(map(_is_list, row)) and not re.search(r"(?i)\bcit(y|ies)", scene.line.text):
        help = "write `cities:` and the whole list, or start the line with #"
        raise phrases.fault(tokens[0], "these may be all the cities that are held, or only some", help)
    (held,) = _holdings(tokens)
    if scene.thread.section == "CITIES" and "names" in held.fields:
        lists = (*scene.thread.cities, held)
        held = held.having(**{key: tuple(name for each in lists for name in each.fields[key]) for key in held.fields})
        scene.thread.cities = (held,)
    scene.items.append(held)


def _holder(scene: Scene, row: list[Clause]) -> Side | None:
    parties = [party for clause in row for party in (clause.party, *clause.having("SIDE")) if party]
    sides = [_side_of(party, scene) for party in parties] or [scene.side or "Axis"]
    if len(set(sides)) > 1:
        raise phrases.fault(parties[-1].token, "the line speaks of both sides' cities", "give only Germany's")
    return sides[0]


def _side_of(party: Phrase, scene: Scene) -> Side | None:
    if party.token.type == "SIDE":
        return phrases.side(party.token)
    return enemy_of(scene.side) if party.says(r"^(you|u\b|he)") else scene.side


def _holdings(tokens: list[Token]) -> list[Draft]:
    counts = [token for token in tokens if token.type == "CITY_COUNT"]
    names = [token for token in tokens if token.type != "CITY_COUNT"]
    listed = statements.Statements().city_list(None, *names) if names else []
    if not counts:
        return listed
    (counted,) = statements.Statements().city_count(None, *counts)
    length = len(listed[0].fields["names"]) if listed else None
    if length and counted.fields == {"total": length, "major": None}:
        return listed
    if length and counted.fields["total"] is None and length != counted.fields["major"]:
        return [counted.having(total=length)]
    if length and length not in counted.fields.values():
        raise phrases.fault(counts[0], "this count does not agree with the cities named", "give the count or the list")
    return [counted]


def _city_tokens(clause: Clause) -> Iterator[Token]:
    """The clause's counts, names and marks, as the notation has them."""
    numbers, last = clause.subjects + clause.objects, None
    found = [*numbers, *(part for number in numbers for part in number.parts), *clause.places, *clause.details]
    for phrase in sorted(found, key=lambda each: offset_of(each.token)):
        at = offset_of(phrase.token)
        if phrase.kind in ("CITY_COUNT", "NUMBER", "STRENGTH"):
            yield token_at(
                "CITY_COUNT",
                phrase.token if "/" in phrase.token else f"{phrase.figures[0]} {phrase.text.lstrip('(0123456789')}",
                at,
            )
        elif phrase.kind == "CITY":
            yield token_at("NAME", phrase.token, at)
        elif phrase.kind == "RANK" and last == "CITY":
            yield token_at("NOTE", "minor" if phrase.says("minor") else "major", at)
        elif phrase.kind not in ("SIDE", "NOTHING"):
            raise phrase.out_of_place()
        last = phrase.kind
