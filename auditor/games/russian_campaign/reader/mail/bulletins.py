"""The clauses of a mail that name no unit: headings, replacement points and cities."""

import re
from collections.abc import Iterator

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.reader import phrases, statements
from auditor.games.russian_campaign.reader.drafts import Draft, draft
from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.words import LINKS, Phrase
from auditor.kit import Token, offset_of, token_at

_OF_TIME = ("DATE", "TURN", "IMPULSE", "WEATHER", "SKY", "SIDE", "PHASE")


def split_heading(found: list[Phrase]) -> tuple[list[Draft], list[Phrase]]:
    """The heading with which a line opens, and the rest of the line."""
    end = 0
    for index, phrase in enumerate(found):
        following = found[index + 1].kind if index + 1 < len(found) else "STOP"
        is_weather_die = phrase.kind == "DIE" and any(each.kind == "SKY" for each in found)
        is_subject = phrase.kind == "SIDE" and following not in (*_OF_TIME, *LINKS)
        is_subject &= not (following in ("MOVE", "ATTACK", "REPLACE") and len(found) <= index + 3)
        if (phrase.kind in _OF_TIME and not is_subject) or is_weather_die:
            end = index + 1
        elif phrase.kind not in (*LINKS, "PARTY", "PRONOUN", "LABEL") and not phrase.says("^move$"):
            break
    tokens = [_as_written(phrase) for phrase in found[:end] if phrase.kind in (*_OF_TIME, "DIE")]
    return (statements.Statements().heading(*tokens) if tokens else []), found[end:]


def _as_written(phrase: Phrase) -> Token:
    """The token that the notation has for this part of a heading."""
    if phrase.kind == "DIE":
        return token_at("LOOSE_DIE", f"weather die {phrase.figures[-1]}", offset_of(phrase.token))
    return token_at(phrase.kind, re.sub(r"(?i)\bof ", "", phrase.token), offset_of(phrase.token))


def points(found: list[Phrase], sentence: str) -> Iterator[Draft]:
    """The points that a side has. What it has spent or has left follows from its replacements."""
    for phrase in found:
        is_tally = re.search(
            r"spent|spend(s|ing)|\bi spend|us(e|ed|ing)\b|left|last|remain|total|wasted|balance|cost|lost", sentence
        )
        is_stock = re.search(r"\b(ha(ve|d|s)|g[eo]ts?|available)\b", sentence) and phrase is found[0]
        if len(phrase.figures) == 2 or (phrase.figures and (is_stock or not is_tally) and "left" not in sentence):
            yield draft(events.ReplacementPoints, phrase.token, side=None, points=phrase.figures[-1])


def cities(clauses: list[Clause], holder: Side | None) -> list[Draft]:
    """The cities that Germany holds. No rule counts the Soviet ones."""
    tokens = [token for clause in clauses for token in _city_tokens(clause)]
    counts = [token for token in tokens if token.type == "CITY_COUNT"]
    names = [token for token in tokens if token.type != "CITY_COUNT"]
    if holder == "Soviet" or not tokens:
        return []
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
            yield token_at("CITY_COUNT", f"{phrase.figures[0]} {re.sub(r'[0-9]', '', phrase.token)}", at)
        elif phrase.kind == "CITY":
            yield token_at("NAME", phrase.token, at)
        elif phrase.kind == "RANK" and last == "CITY":
            yield token_at("NOTE", "minor" if phrase.says("minor") else "major", at)
        elif phrase.kind not in ("SIDE", "NOTHING"):
            raise phrase.out_of_place()
        last = phrase.kind
