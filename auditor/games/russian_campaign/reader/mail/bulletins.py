"""The clauses of a mail that name no unit: headings and replacement points."""

import re
from collections.abc import Iterator

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.reader import statements
from auditor.games.russian_campaign.reader.drafts import Draft, draft
from auditor.games.russian_campaign.reader.mail.words import LINKS, Phrase
from auditor.kit import Token, offset_of, token_at

_OF_TIME = ("DATE", "TURN", "IMPULSE", "WEATHER", "SKY", "SIDE", "PHASE")


def split_heading(found: list[Phrase]) -> tuple[list[Draft], list[Phrase]]:
    """The heading with which a line opens, and the rest of the line."""
    end = 0
    for index, phrase in enumerate(found):
        following = found[index + 1].kind if index + 1 < len(found) else "STOP"
        is_weather_die = phrase.kind == "DIE" and any(each.kind in ("SKY", "WEATHER") for each in found)
        is_weather_die &= not any(each.kind in ("CODE", "RATIO") for each in found)
        is_subject = phrase.kind == "SIDE" and following not in (*_OF_TIME, *LINKS)
        is_subject &= not (following in ("MOVE", "ATTACK", "REPLACE") and len(found) <= index + 3)
        if (phrase.kind in _OF_TIME and not is_subject) or is_weather_die:
            end = index + 1
        elif phrase.kind not in (*LINKS, "PARTY", "PRONOUN", "LABEL") and not phrase.says("^move$"):
            break
    tokens = [_as_written(phrase) for phrase in found[:end] if phrase.kind in (*_OF_TIME, "DIE")]
    return (statements.Statements().heading(*tokens) if tokens else []), found[end:]


def gives_only_a_side(heading: list[Draft], text: str) -> bool:
    """`Russia up!` hands the move over, while `Side: Russian` and `It is the Russian turn` start a turn."""
    stated = [name for item in heading for name, value in item.fields.items() if value]
    return stated == ["side"] and not re.search(
        r"(?i)\b(turn|side|player|(?<!to )move(s|ment)?|combat)\b|^\W*\w+\W*$", text
    )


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
        if len(phrase.figures) > 1 or (phrase.figures and (is_stock or not is_tally) and "left" not in sentence):
            yield draft(events.ReplacementPoints, phrase.token, side=None, points=phrase.figures[-1])
