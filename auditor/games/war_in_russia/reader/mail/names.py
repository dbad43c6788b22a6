"""Settles what each name in a line is: a unit, a city, a river, or a word that is not known."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from auditor.games.war_in_russia.reader.mail import places
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.story import Story
from auditor.games.war_in_russia.reader.run_on import runs_on
from auditor.games.war_in_russia.words import Side, nation_in, nation_named, side_named, side_of
from auditor.kit import name_key


def named(phrases: list[Phrase], text: str, story: Story) -> list[Phrase]:
    phrases = _without_address(_with_named_subjects(phrases, text, story))
    return _shared_sorts(list(_names(phrases, story)), story)


def _with_named_subjects(phrases: list[Phrase], text: str, story: Story) -> list[Phrase]:
    """As in the notation, any words before a colon may be the names of units."""
    head, colon, _ = text.partition(":")
    before = [phrase for phrase in phrases if phrase.column <= len(head)]
    after = phrases[len(before) :]
    names = [" ".join(name.split()) for name in head.split(",")]
    if not (colon and all(names)) or not any(phrase.kind == "NAME" for phrase in before):
        return phrases
    has_order = any(phrase.part == "verb" for phrase in after) and not any(each.is_unit for each in after[1:2])
    is_place = any(_kind_of(each.text, story) in ("CITY", "TERRAIN", "REGION") for each in before)
    is_verbless = not any(phrase.part == "verb" for phrase in before)
    if not (
        all(map(story.knows_unit, names))
        or (has_order and not is_place and not any(map(runs_on, names)) and is_verbless)
    ):
        return phrases
    first, *others = (Phrase("mention", "NAMED", name, before[0].column) for name in names)
    first.others = others
    return [first, *after]


def _without_address(phrases: list[Phrase]) -> list[Phrase]:
    """As in "Ray, my 10th Army is cut off"."""
    name, comma, first = [*phrases[:3], None, None, None][:3]
    is_personal = first is not None and (first.owner or first.kind in ("ME", "YOU", "NOTICE"))
    is_address = name and comma and is_personal and (name.kind, name.role, comma.kind) == ("NAME", None, "COMMA")
    return (
        phrases[2:]
        if is_address and name and name.text.istitle() and name.text.lower() not in places.CITIES
        else phrases
    )


def _names(phrases: list[Phrase], story: Story) -> Iterator[Phrase]:
    for is_name, group in groupby(phrases, lambda phrase: phrase.kind == "NAME"):
        words = list(group)
        while words:
            yield from [_take_name(words, story)] if is_name else _as_known(words.pop(0), story)


def _as_known(phrase: Phrase, story: Story) -> list[Phrase]:
    """ "Italian mot corps" is a name, while "the Soviets" are the writer or his opponent."""
    if phrase.kind == "SORT" and nation_in(phrase.text) and not phrase.says("^(soviet|russian|german|ss)"):
        phrase.kind = "CORPS"
    elif phrase.kind == "CORPS" and story.turn.side is Side.SOVIET and phrase.says("(?:tank|mech|cav)\\w* corps$"):
        phrase.kind = "TROOP"  # it is of a division's size
    elif phrase.kind == "SIDE":
        phrase.kind = "ME" if side_named(phrase.text) is story.turn.side else "YOU"
    elif phrase.is_unit and story.turn.side and (nation := nation_named(phrase.text.partition(" ")[0])):
        phrase.owner = phrase.owner if side_of(nation) is story.turn.side else "ENEMY"
    elif phrase.kind == "UNSURE":
        raise phrase.unclear(f"with '{phrase.text}', it is not clear what was done; say only that")
    elif phrase.kind == "SEVERAL":
        sort = re.split(r"\d+", phrase.text)[-1].removesuffix("s")
        numbers = enumerate(re.findall(r"\d+", phrase.text))
        return [
            replace(phrase, kind="TROOP", text=f"{n}th{sort}", role=None if at else phrase.role) for at, n in numbers
        ]
    return [phrase]


def _take_name(words: list[Phrase], story: Story) -> Phrase:
    """A name is one that the log or the map has, or else a word with a capital."""
    name = words.pop(0)
    if words and not words[0].role and _kind_of(both := f"{name.text} {words[0].text}", story):
        name.text = both
        del words[0]
    if kind := _kind_of(name.text, story):
        name.kind = kind
    elif name.text == "A":  # an article, or else a unit that the line above is not about
        name.kind = "SOMEONE"
    elif not name.text.istitle():
        raise name.error(f"'{name.text}' is no word of an order or a fact", "if it is a remark, put `#` before it")
    return name


def _kind_of(name: str, story: Story) -> str | None:
    key = name_key(name).replace("-", " ")
    if key in story.cities or key in places.CITIES:
        return "CITY"
    if story.knows_unit(name):
        return "NAMED"
    return "TERRAIN" if key in places.RIVERS else "REGION" if key in places.REGIONS | places.WESTERN_FRONTS else None


def _shared_sorts(phrases: list[Phrase], story: Story) -> list[Phrase]:
    """In "the 5th and 6th Armies", the last name says what the others are. "The 5th" alone is the one so numbered."""
    model = None
    for phrase in reversed(phrases):
        is_numeral = phrase.kind == "NUMBERED" or (phrase.kind == "CORPS" and phrase.says("^[ivxl]+$"))
        if is_numeral and model:
            phrase.kind, phrase.text = model.kind, f"{phrase.text} {model.text.partition(' ')[2]}".strip()
        elif is_numeral and (name := story.unit_numbered(phrase.text)):
            phrase.kind, phrase.text = "CORPS" if phrase.kind == "CORPS" else "NAMED", name
        elif phrase.is_unit:
            if phrase.says(r"^\d+\w\w .*(?:armies|divisions)$"):
                phrase.text = re.sub("(?i)(?<=arm)ies$", "y", phrase.text).removesuffix("s")
            model = phrase
        elif phrase.kind not in ("COMMA", "AND"):
            model = None
    return phrases
