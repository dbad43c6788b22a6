"""Turns the parse of a heading, a fact or a unit's line into drafts. Attack lines go on to attacks.py."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import turn_name
from auditor.games.russian_campaign.geography import GRIDS, hex_name
from auditor.games.russian_campaign.reader import drafts, phrases
from auditor.games.russian_campaign.reader.drafts import Draft, Named, Parts, draft
from auditor.games.russian_campaign.reader.phrases import Fields, fault
from auditor.kit import Token, Transformer, Tree, did_you_mean, listed

Children = list[Any]
_GROUNDS = {
    "sudden death": "sudden|objective",
    "resignation": "^(resign|concede)",
    "forfeit": "forfeit|cit(y|ies) minimum",
}


class Statements(Transformer[Token, Any]):
    def heading(self, children: Children) -> list[Draft]:
        parts = Parts(children)
        stated = {
            "stated_turn": _one(parts.all("TURN", "DATE"), phrases.turn, turn_name),
            "stated_impulse": _one(parts.all("IMPULSE"), lambda word: 2 if re.search("(?i)2|two|ii|sec", word) else 1),
            "side": _one(parts.all("SIDE"), phrases.side),
            "weather": _one(parts.all("WEATHER"), _weather),
        }
        found = [draft(events.Heading, parts.tokens[0], **stated)] if any(stated.values()) else []
        for die in parts.all("LOOSE_DIE"):
            purpose = next((word for word in ("weather", "Archangel") if word.lower() in die.lower()), None)
            found.append(draft(events.DieRoll, die, faces=(phrases.die(die),), dice=1, description=purpose))
        return found + [draft(events.CombatPhase, word) for word in parts.all("PHASE") if "combat" in word.lower()]

    def grid(self, children: Children) -> list[Draft]:
        name = phrases.tidy(children[0].lower().removeprefix("grid").replace(":", " ").rstrip(" .,;"))
        if name not in GRIDS:
            help = did_you_mean(name, GRIDS) or f"write {listed(GRIDS, 'or')}"
            raise fault(children[0], f"'{name}' is not a grid", help)
        return [draft(events.GridChoice, children[0], grid=name)]

    def terrain(self, children: Children) -> list[Draft]:
        word, *hexes = children
        terrain = phrases.TERRAINS[word.lower().strip(" :")]
        return [draft(events.Terrain, word, terrain=terrain, hexes=tuple(map(phrases.hex_of, hexes)))]

    def city(self, children: Children) -> list[Draft]:
        word, name, place = children
        fields = {"name": phrases.tidy(name), "hexes": (phrases.hex_of(place),), "major": "major" in word.lower()}
        return [draft(events.Terrain, word, terrain="city", **fields)]

    def entry_hexes(self, children: Children) -> list[Draft]:
        side, _, *hexes = children
        return [draft(events.EntryHexes, side, side=phrases.side(side), hexes=tuple(map(phrases.hex_of, hexes)))]

    def points(self, children: Children) -> list[Draft]:
        side, word, *_ = children
        return [draft(events.ReplacementPoints, word, side=phrases.side(side), points=phrases.numbers(children[-1])[0])]

    points_first = points

    def city_count(self, children: Children) -> list[Draft]:
        parts = _german(children)
        counts: dict[str, int] = {}
        for token in parts.all("CITY_COUNT"):
            kind = next((word for word in ("major", "minor") if word in token.lower()), "total")
            if kind in counts:
                raise fault(token, "this count is given twice", "write it as in `cities 11, 5 major`")
            counts |= zip((kind, "major"), phrases.numbers(token), strict=False)
        total, major = counts.get("total"), counts.get("major")
        if "minor" in counts and total is not None:
            major = max(total - counts["minor"], 0) if major is None else major
        elif "minor" in counts:
            if major is None:
                raise fault(parts.tokens[-1], "the major cities are missing", "write `cities 6 minor, 5 major`")
            total = counts["minor"] + major
        if total is not None and (major or 0) > total:
            help = f"count the major ones in the total, or write `cities {total} minor, {major} major`"
            raise fault(parts.tokens[-1], "there are more major cities than cities", help)
        return [draft(events.Cities, parts.tokens[0], total=total, major=major)]

    def city_list(self, children: Children) -> list[Draft]:
        parts = _german(children)
        names: dict[str, bool] = {}
        for city in Parts(parts.all("NAME", "NOTE")).names():
            mark = (city.note or "").strip("( )").lower()
            if city.note and mark not in ("major", "minor"):
                raise fault(city.note, "a city is marked (major) or (minor)")
            if any(char.isdigit() for char in city.name) and not hex_name(city.name):
                raise fault(city.token, f"'{city.name}' is neither a city nor a count", "write `cities 11, 5 major`")
            names[city.name.rstrip("*")] = mark == "major" or city.name.endswith("*")
        major = tuple(name for name in names if names[name])
        return [draft(events.Cities, parts.tokens[0], names=tuple(names), major_names=major)]

    def claim(self, children: Children) -> list[Draft]:
        side, words = children
        grounds = next((name for name, signs in _GROUNDS.items() if re.search(signs, words.lower())), "other")
        return [draft(events.Claim, side or words, side=phrases.side(side), grounds=grounds)]

    def objectives(self, children: Children) -> list[Draft]:
        return [draft(events.Objectives, children[1], side=phrases.side(children[0]))]

    def variant(self, children: Children) -> list[Draft]:
        return [draft(events.Variant, children[0], name=phrases.tidy(re.sub(r"^\w+ *:?", "", children[0])))]

    def unit_line(self, children: Children) -> list[Draft]:
        subjects = Parts(children[0].children).names()
        _refuse_misspelt_heading(subjects[0].token)
        found = [described for subject in subjects for described in subject.described()]
        for statement in children[1:]:
            if statement.data == "combination":
                found += _combination(Parts(statement.children), subjects)
                subjects = [Named(statement.children[1])]  # what follows is said of the new corps
            else:
                found += [item for subject in subjects for item in _said_of(subject.name, statement)]
        return found

    def move_line(self, children: Children) -> list[Draft]:
        return [item for pair in zip(children[::2], children[1::2], strict=True) for item in self.unit_line([*pair])]


def _refuse_misspelt_heading(subject: Token) -> None:
    """`trun 11: Soviet` or `Sep/Okt 1943: Soviet` would otherwise describe a unit, and leave the date as it was."""
    word = re.match(r"([^\W\d]{3,}) +\d+\b", subject)
    if word and (near := did_you_mean(word[1], ("turn", "impulse"))):
        raise fault(subject, f"'{subject}' does not look like a unit", near)
    if re.fullmatch(r"[^\W\d]+[/-][^\W\d]+ +194[1-5]", subject):
        raise fault(subject, f"'{subject}' is neither a unit nor a date", "turns are Jan/Feb, Mar/Apr and so on")


def _said_of(unit: str, statement: Tree[Any]) -> Iterator[Draft]:
    parts = Parts(statement.children)
    first = parts.tokens[0]
    match statement.data:
        case "description":
            yield draft(events.Description, first, unit=unit, **phrases.description(parts.tokens))
        case "placement":
            place = parts["HEX"]
            expected = "expected" in first.lower()
            yield draft(events.Position, first, unit=unit, hex=place and phrases.hex_of(place), expected=expected)
        case "move":
            verb = (parts["MOVE"] or "").lower()
            by = "rail" if "rail" in verb else "sea" if "sea" in verb or "sail" in verb else "land"
            yield draft(events.Move, first, unit=unit, by=by, **parts.path())
        case "retreat":
            yield draft(events.Retreat, first, unit=unit, **parts.path())
        case "loss":
            yield drafts.loss(first, parts["CAUSE"]).having(unit=unit)
        case "remnant":
            yield from drafts.remnant(parts, parts["NAME"], unit, unit)
        case _:
            yield draft(events.Replacement, first, unit=unit, **_replacement(statement))


def _replacement(statement: Tree[Any]) -> Fields:
    parts = Parts(statement.children)
    host, cost = parts["NAME"], parts["COST"]
    fields: Fields = {"battlegroup": host and phrases.tidy(host), "cost": cost and phrases.numbers(cost)[0]}
    for place in (child for child in statement.children if isinstance(child, Tree)):
        token = Parts(place.children).tokens[-1]
        if token.type == "PATH" and (place.data == "entry" or hex_name(token.partition("(")[0])):
            origin, (step, *_) = phrases.path([token])
            if origin:
                raise fault(token, "a replacement enters on one hex", "write its move after it: `; move A1-A2`")
            fields |= {"hex": step.hex, "terrain": step.terrain}
        else:
            fields["city" if place.data == "entry" else "battlegroup"] = phrases.tidy(token)
    return fields


def _combination(parts: Parts, subjects: list[Named]) -> list[Draft]:
    corps, place = Named(parts.tokens[1], parts["NOTE"]), parts["HEX"]
    fields = {"battlegroups": tuple(subject.name for subject in subjects), "hex": place and phrases.hex_of(place)}
    return [*corps.described(), draft(events.Combination, parts.tokens[0], unit=corps.name, **fields)]


def _german(children: Children) -> Parts:
    if phrases.side(children[0]) == "Soviet":
        raise fault(children[0], "only the cities that Germany holds are counted", "write `cities 11, 5 major`")
    return Parts(children)


def _weather(words: str) -> str:
    text = words.lower()
    return "light mud" if re.search("light|lt", text) else next(w for w in ("clear", "mud", "snow") if w in text)


def _one(tokens: Iterable[Token], read: Callable[[Token], Any], show: Callable[[Any], str] = str) -> Any:
    """What these tokens state, on which they must agree."""
    value = None
    for token in tokens:
        if value not in (None, read(token)):
            raise fault(token, f"'{token}' does not agree with the rest of the line, which means {show(value)}")
        value = read(token)
    return value
